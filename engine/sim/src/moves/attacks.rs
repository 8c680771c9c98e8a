//! Starting and ending attacks: chains, specials and moves that cost energy.

use borscope_module::{AnimationId, MoveFlags, Series, Subtype, WeaponFlags};
use borscope_traces::event::Action;

use crate::World;
use crate::entity::{Attacking, Ducking, Entity, EntityRef, Idling, Pain, Rising, Running};
use crate::numbers::apart;

impl Entity {
    pub fn wind_up(&mut self) {
        (self.action, self.attacking, self.idling) = (Some(Action::Attack), Attacking::Prepared, Idling::empty());
    }

    /// Forgets where it is in its chain and in each kind of grab attack.
    pub fn reset_combos(&mut self) {
        self.combo_steps[..5].fill(0);
    }
}

impl World {
    pub(crate) fn start_attack(&mut self, entity: EntityRef, id: AnimationId) {
        self[entity].wind_up();
        self[entity].halt();
        self.play(entity, id);
    }

    pub(crate) fn can_throw_weapon(&self, entity: EntityRef) -> bool {
        self[entity].weapon.is_some_and(|weapon| self[weapon].has_subtype(Subtype::PROJECTILE))
            && self.has_animation(entity, AnimationId::THROWATTACK)
    }

    /// The attack that `atchain` names for a step, counted from 1.
    pub(crate) fn chain_link(&self, entity: EntityRef, step: i32) -> Option<AnimationId> {
        let number = *self[entity].settings.attack_chain.get(usize::try_from(step.wrapping_sub(1)).ok()?)?;
        self.numbering().numbered(Series::Attack, number)
    }

    /// Starts the next attack of the chain, and gives it.
    pub(crate) fn continue_chain(&mut self, entity: EntityRef) -> Option<AnimationId> {
        let this = &self[entity];
        let (length, style) = (this.settings.chain_length, this.settings.combo_style);
        if length <= 0 {
            return None;
        }
        let next = this.combo_steps[0].wrapping_add(1);
        let step = if this.combo_until > self.now && self.chain_link(entity, next).is_some() { next } else { 1 };
        let chosen = self.choose_link(entity, step);
        self[entity].combo_steps[0] = chosen.map_or(0, |(step, _)| step);
        if let Some((_, id)) = chosen {
            self[entity].wind_up();
            self.replay(entity, id);
        }
        if self[entity].combo_steps[0] > length {
            self[entity].combo_steps[0] = 0;
        }
        if style & 2 != 0 {
            self[entity].combo_until = self.now + self.settings.combo_delay;
        }
        chosen.map(|(_, id)| id)
    }

    /// Under `combostyle 1`, steps whose range holds no target are passed over.
    fn choose_link(&self, entity: EntityRef, step: i32) -> Option<(i32, AnimationId)> {
        let this = &self[entity];
        let (length, skips) = (this.settings.chain_length, this.settings.combo_style & 1 != 0);
        let link = |step| Some((step, self.chain_link(entity, step).filter(|&id| self.has_animation(entity, id))?));
        let has_target = |step| link(step).is_some_and(|(_, id)| self.find_target_for(entity, id).is_some());
        let first = link(step)?;
        if (this.is_player() && (step == 1 || !skips)) || has_target(if skips { step } else { 1 }) {
            return Some(first);
        }
        (step + 1..=length).filter(|&later| skips && step != 1 && (later == length || has_target(later))).find_map(link)
    }

    pub(crate) fn specials_allowed(&self) -> bool {
        matches!(self.level.settings.no_special, 0 | 3)
    }

    /// The break-out special, which also frees the entity from a grab.
    pub(crate) fn try_special(&mut self, entity: EntityRef) -> bool {
        if !self.specials_allowed() || !self.can_afford(entity, AnimationId::SPECIAL) {
            return false;
        }
        self[entity].wind_up();
        self[entity].reset_combos();
        if let Some(other) = self[entity].link {
            self.unlink(entity);
            self.finish_action(other);
        }
        if let Some(attack) =
            self[entity].settings.smart_bomb.clone().filter(|_| !self[entity].settings.smart_bomb_freezes)
        {
            self.set_off_smart_bomb(entity, *attack);
        }
        self[entity].running = Running::empty();
        self[entity].halt();
        self.play(entity, AnimationId::SPECIAL);
        if self[entity].settings.smart_bomb_freezes {
            self.smart_bomber = Some(entity);
        }
        self.pay_in_advance(entity, AnimationId::SPECIAL);
        true
    }

    pub(crate) fn try_second_special(&mut self, entity: EntityRef) -> bool {
        self.specials_allowed() && self.try_costly_move(entity, AnimationId::SPECIAL2, Some(Action::Attack))
    }

    /// In a jump, the jump stays the action.
    pub(crate) fn try_free_special(&mut self, entity: EntityRef, id: AnimationId, in_jump: bool) -> bool {
        self.level.settings.no_special < 2
            && self.try_costly_move(entity, id, if in_jump { self[entity].action } else { Some(Action::Attack) })
    }

    fn try_costly_move(&mut self, entity: EntityRef, id: AnimationId, action: Option<Action>) -> bool {
        if !self.can_afford(entity, id) {
            return false;
        }
        self.pay_in_advance(entity, id);
        let this = &mut self[entity];
        this.wind_up();
        this.halt();
        this.reset_combos();
        (this.action, this.running) = (action, Running::empty());
        (this.pain, this.rising, this.hit_from_behind) = (Pain::empty(), Rising::empty(), false);
        self.unlink(entity);
        self.play(entity, id);
        true
    }

    /// An attack is not over until the entity is near its base (`anim-seta`).
    pub(crate) fn finish_attack(&mut self, entity: EntityRef) {
        if apart(self[entity].position.y, self[entity].base) >= 4.0 {
            return;
        }
        if std::mem::take(&mut self[entity].owes_energy) {
            self.pay(entity, self[entity].animation_id);
        }
        if self.smart_bomber == Some(entity) {
            if let Some(attack) = self[entity].settings.smart_bomb.clone() {
                self.set_off_smart_bomb(entity, *attack);
            }
            self.smart_bomber = None;
        }
        if self[entity].weapon_flags.contains(WeaponFlags::DEDUCT_USE) {
            self.use_ammunition(entity);
            self[entity].weapon_flags -= WeaponFlags::DEDUCT_USE;
        }
        let this = &mut self[entity];
        this.attacking = Attacking::No;
        this.halt();
        let is_player = this.is_player();
        if is_player || !self.try_backing_off(entity) {
            if self[entity].ducking.contains(Ducking::ACTIVE) {
                self.stay_down(entity)
            } else {
                self.finish_action(entity)
            }
        }
        if !is_player {
            self[entity].stall_until =
                self.now + self.second().wrapping_sub(self[entity].settings.aggression).max(self.second() / 2);
        }
    }

    /// Three times out of four, the computer steps away from an opponent who is close.
    fn try_backing_off(&mut self, entity: EntityRef) -> bool {
        let this = &self[entity];
        let Some(opponent) = this.opponent.filter(|_| !this.obeys(MoveFlags::NO_MOVE) && this.ducking.is_empty())
        else {
            return false;
        };
        let (x, its_x) = (this.position.x, self[opponent].position.x);
        if apart(x, its_x) >= 80.0 || self.random.draw() & 3 == 0 {
            return false;
        }
        let this = &mut self[entity];
        let speed = this.settings.speed.x;
        (this.destination_x, this.velocity.x) =
            if x > its_x { ((x + 40.0).min(its_x + 80.0), speed) } else { ((x - 40.0).max(its_x - 80.0), -speed) };
        (this.destination_z, this.action) = (this.position.z, None);
        self.walk_towards(entity, Some(opponent));
        self[entity].idling = Idling::PREPARED;
        true
    }
}
