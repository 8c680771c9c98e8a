//! Putting an entity into a stance: idle, in pain, falling, rising or dying. Each sets an animation and its flags.

use borscope_module::{AnimationId, Attack, AttackType, Keys, LandingDamage, Reaction, RunFlags, Vec3};
use borscope_traces::event::{Action, Hook, Supplied, Tick};

use super::{Attacking, Blast, Ducking, Entity, EntityRef, Idling, Pain, Rising, Running};
use crate::World;
use crate::animation::Restart;

/// A kind of reaction, from the front and from behind.
#[derive(Clone, Copy)]
struct Sides(Reaction, Reaction);

const PAIN: Sides = Sides(Reaction::Pain, Reaction::BackPain);
const FALL: Sides = Sides(Reaction::Fall, Reaction::BackFall);
const RISE: Sides = Sides(Reaction::Rise, Reaction::BackRise);
const RISE_ATTACK: Sides = Sides(Reaction::RiseAttack, Reaction::BackRiseAttack);
const BLOCK_PAIN: Sides = Sides(Reaction::BlockPain, Reaction::BackBlockPain);
const DEATH: Sides = Sides(Reaction::Die, Reaction::BackDie);

impl World {
    pub(crate) fn become_idle(&mut self, entity: EntityRef) {
        let this = &mut self[entity];
        this.idling = Idling::PREPARED;
        this.attacking = Attacking::No;
        this.pain = Pain::empty();
        this.rising = Rising::empty();
        this.ducking = Ducking::empty();
        (this.hit_from_behind, this.falling, this.jumping, this.blocking) = (false, false, false, false);
        self.play_idle(entity);
        let this = &mut self.entities[entity];
        let steering = self.players[this.player()].held.intersects(Keys::LEFT | Keys::RIGHT);
        if this.settings.run.contains(RunFlags::LAND) && !steering {
            this.running = Running::empty();
        }
    }

    /// Ends the entity's action, and leaves it idle.
    pub(crate) fn finish_action(&mut self, entity: EntityRef) {
        self[entity].action = None;
        self.become_idle(entity);
    }

    /// Makes the entity flinch from a type of attack, or with none, from being grabbed.
    pub(crate) fn start_pain(&mut self, entity: EntityRef, attack_type: Option<AttackType>, restart: bool) {
        let this = &mut self[entity];
        this.velocity = Vec3::default();
        let special = if this.is_guard_broken() {
            this.guard_points = this.settings.guard_points;
            Some(AnimationId::GUARDBREAK)
        } else {
            attack_type.is_none().then_some(AnimationId::GRABBED)
        };
        let chosen = special.filter(|&id| self.has_animation(entity, id));
        let Some(id) = chosen.or_else(|| self.choose_pain(entity, attack_type, special.is_some())) else { return };
        self.set_animation(entity, id, Restart::when(restart));

        let this = &mut self[entity];
        this.interrupt();
        (this.blast, this.knocked_down) = (Blast::empty(), false);
        if special == Some(AnimationId::GRABBED) {
            this.turn_to_hit();
        } else {
            this.pain = Pain::HIT;
        }
        self.thaw_if_frozen(entity);
        let locals = [
            (Supplied::AttackType, attack_type.map_or(-1, |attack_type| attack_type.0).into()),
            (Supplied::Reset, i32::from(restart).into()),
        ];
        self.run_entity_hook(entity, Hook::OnPain, &locals);
    }

    fn choose_pain(
        &mut self,
        entity: EntityRef,
        attack_type: Option<AttackType>,
        generic: bool,
    ) -> Option<AnimationId> {
        let attack_type = attack_type.unwrap_or_default();
        let from_behind = if generic { AttackType::NORMAL } else { attack_type };
        self.choose_by_side(entity, PAIN, from_behind, attack_type).or_else(|| {
            let idle = self.first_animation(entity, [AnimationId::IDLE])?;
            self[entity].turn_to_hit();
            Some(idle)
        })
    }

    /// Knocks the entity down, and says whether it has an animation for that.
    pub(crate) fn start_fall(
        &mut self,
        entity: EntityRef,
        attacker: EntityRef,
        attack: &Attack,
        restart: bool,
    ) -> bool {
        if !self.react(entity, FALL, attack.attack_type, restart) {
            return false;
        }
        let this = &mut self[entity];
        this.interrupt();
        (this.knocked_down, this.falling, this.no_grab) = (true, true, true);
        this.running = Running::empty();
        self.thaw_if_frozen(entity);
        self.run_attack_hook(entity, Hook::OnFall, (Supplied::Attacker, attacker), attack, &[]);
        true
    }

    pub(crate) fn start_rise(&mut self, entity: EntityRef) {
        if self.react(entity, RISE, self[entity].last_damage_type, false) {
            let this = &mut self[entity];
            this.get_up(Rising::RISE, Action::Rise);
            this.blast = Blast::empty();
            this.velocity = Vec3::default();
        }
    }

    pub(crate) fn start_rise_attack(&mut self, entity: EntityRef) -> bool {
        let this = &self[entity];
        let has_own = self.reaction_of(entity, Reaction::RiseAttack, this.last_damage_type).is_some();
        let attack_type = match this.settings.rise_attack_type {
            0 => AttackType::NORMAL,
            1 if !has_own => AttackType::NORMAL,
            _ => this.last_damage_type,
        };
        if !self.react(entity, RISE_ATTACK, attack_type, false) {
            return false;
        }
        let this = &mut self[entity];
        this.get_up(Rising::ATTACK, Action::Attack);
        this.rise_attack_at = Tick(0);
        this.attacking = Attacking::Prepared;
        (this.idling, this.pain, this.ducking) = (Idling::empty(), Pain::empty(), Ducking::empty());
        true
    }

    pub(crate) fn start_block_pain(&mut self, entity: EntityRef, attack_type: AttackType) {
        if self.react(entity, BLOCK_PAIN, attack_type, true) {
            let this = &mut self[entity];
            (this.action, this.blocking, this.pain) = (Some(Action::Block), true, Pain::BLOCK);
            (this.idling, this.rising, this.ducking) = (Idling::empty(), Rising::empty(), Ducking::empty());
            // The frontal animation starts as well, so its first frame's scripts run twice.
            if let Some(id) = self.reaction_of(entity, Reaction::BlockPain, attack_type) {
                self.replay(entity, id);
            }
        }
    }

    pub(crate) fn start_death(&mut self, entity: EntityRef, attack_type: AttackType) {
        if self[entity].blocking && self.has_animation(entity, AnimationId::CHIPDEATH) {
            self.play(entity, AnimationId::CHIPDEATH);
            self[entity].interrupt();
        } else if self.react(entity, DEATH, attack_type, false) {
            self[entity].interrupt();
            self.thaw_if_frozen(entity);
        }
    }

    /// Ends a throw with the entity on its feet.
    pub(crate) fn land_on_feet(&mut self, entity: EntityRef) {
        let this = &mut self[entity];
        this.halt();
        (this.knocked_down, this.blast, this.landing_damage) = (false, Blast::empty(), LandingDamage::default());
        if self.has_animation(entity, AnimationId::LAND) {
            self[entity].action = Some(Action::Land);
            self[entity].direction = self[entity].direction.opposite();
            self.play(entity, AnimationId::LAND);
        } else {
            self.finish_action(entity);
        }
    }

    fn thaw_if_frozen(&mut self, entity: EntityRef) {
        if self[entity].frozen {
            self.thaw(entity);
        }
    }

    /// Plays the entity's best answer to a type of attack, and says whether it has any.
    fn react(&mut self, entity: EntityRef, sides: Sides, attack_type: AttackType, restart: bool) -> bool {
        let chosen = self.choose_by_side(entity, sides, attack_type, attack_type);
        chosen.map(|id| self.set_animation(entity, id, Restart::when(restart))).is_some()
    }

    /// An entity that is hit from behind and has no animation for it turns, and reacts as if hit from the front.
    fn choose_by_side(
        &mut self,
        entity: EntityRef,
        Sides(front, back): Sides,
        back_type: AttackType,
        front_type: AttackType,
    ) -> Option<AnimationId> {
        let best = |reaction, attack_type| {
            let generic = || self.reaction_of(entity, reaction, AttackType::NORMAL);
            self.reaction_of(entity, reaction, attack_type).or_else(generic)
        };
        if self[entity].hit_from_behind
            && let Some(id) = best(back, back_type)
        {
            return Some(id);
        }
        let id = best(front, front_type)?;
        self[entity].turn_to_hit();
        Some(id)
    }

    fn reaction_of(&self, entity: EntityRef, reaction: Reaction, attack_type: AttackType) -> Option<AnimationId> {
        self.numbering().reaction(reaction, attack_type).filter(|&id| self.has_animation(entity, id))
    }
}

impl Entity {
    /// Clears whatever it was doing.
    fn interrupt(&mut self) {
        self.attacking = Attacking::No;
        (self.idling, self.pain) = (Idling::empty(), Pain::empty());
        (self.rising, self.ducking) = (Rising::empty(), Ducking::empty());
        (self.getting, self.jumping, self.charging) = (false, false, false);
        (self.blocking, self.falling) = (false, false);
    }

    fn get_up(&mut self, rising: Rising, action: Action) {
        (self.rising, self.action) = (rising, Some(action));
        (self.knocked_down, self.falling) = (false, false);
        self.no_grab = self.no_grab_default;
        self.juggle_points = self.settings.juggle_points;
    }

    /// Makes a hit from behind an ordinary one.
    fn turn_to_hit(&mut self) {
        if std::mem::take(&mut self.hit_from_behind) {
            self.direction = self.ordinary_direction;
            self.velocity.x = self.direction.ahead(-self.velocity.x.abs());
        }
    }
}
