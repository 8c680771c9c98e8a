//! Taking hold of another fighter, and attacking from that hold.

use borscope_module::{AnimationId, Attack, WeaponFlags, WeaponLoss};
use borscope_traces::event::{Action, Tick};

use crate::World;
use crate::entity::{Attacking, Direction, Ducking, EntityRef, Idling, Invincible, Pain, Running, STEP_HEIGHT};
use crate::movement::Passage;
use crate::numbers::apart;

/// Each kind has its own count in an entity's `combo_steps`, at the index of its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrabAttack {
    Plain,
    Backward,
    Forward,
    Down,
    Up,
}

impl GrabAttack {
    pub const ALL: [Self; 5] = [Self::Plain, Self::Backward, Self::Forward, Self::Down, Self::Up];

    /// The animation of the first two blows, and that of the third.
    pub fn animations(self) -> (AnimationId, AnimationId) {
        match self {
            Self::Plain => (AnimationId::GRABATTACK, AnimationId::GRABATTACK2),
            Self::Backward => (AnimationId::GRABBACKWARD, AnimationId::GRABBACKWARD2),
            Self::Forward => (AnimationId::GRABFORWARD, AnimationId::GRABFORWARD2),
            Self::Down => (AnimationId::GRABDOWN, AnimationId::GRABDOWN2),
            Self::Up => (AnimationId::GRABUP, AnimationId::GRABUP2),
        }
    }
}

impl World {
    pub(crate) fn grab_stall(&self) -> Tick {
        self.now + self.second() * 8 / 10
    }

    /// One try in eight succeeds, for an idle entity that can grab or throw.
    pub(crate) fn rolls_for_grab(&mut self, entity: EntityRef) -> bool {
        self.random.draw() & 7 == 0
            && self[entity].is_idle()
            && self.first_animation(entity, [AnimationId::THROW, AnimationId::GRAB]).is_some()
    }

    pub(crate) fn can_be_grabbed(&self, holder: EntityRef, target: EntityRef) -> bool {
        let (this, step) = (&self[target], self.frame(holder).step);
        let is_mount =
            self.models.get(this.model).is_some_and(|model| model.settings.weapon.flags.contains(WeaponFlags::ANIMAL));
        let is_ally = this.is_player() && self[holder].is_player() && self.settings.versus_damage == Some(false);
        let is_out_of_reach =
            this.no_grab || this.invincible.contains(Invincible::INTANGIBLE) || this.link.is_some() || this.in_air();
        self.frame(target).vulnerable && (step.x, step.z) == (0, 0) && !is_out_of_reach && !is_mount && !is_ally
    }

    pub(crate) fn can_grab(&self, holder: EntityRef, target: EntityRef) -> bool {
        let (this, prey) = (&self[holder], &self[target]);
        let resistance = prey
            .settings
            .grab_resistance
            .wrapping_add(i32::from(prey.settings.pain_grab && !prey.pain.contains(Pain::HIT)));
        self.can_be_grabbed(holder, target)
            && !this.well_in_air()
            && apart(prey.position.y, this.position.y) <= STEP_HEIGHT
            && resistance <= this.settings.grab_force
    }

    /// Sets two entities a distance apart, if both have room. Unless the holder stays, they meet halfway.
    pub(crate) fn pull_into_grab(
        &mut self,
        holder: EntityRef,
        target: EntityRef,
        distance: f32,
        holder_stays: bool,
    ) -> bool {
        let (own, its) = (self[holder].position, self[target].position);
        let gap = Direction::right_if(its.x > own.x).ahead(distance);
        let (middle, z) = ((own.x + its.x) / 2.0, if holder_stays { own.z } else { (own.z + its.z) / 2.0 });
        let (own_x, its_x) = if holder_stays { (own.x, own.x + gap) } else { (middle - gap / 2.0, middle + gap / 2.0) };
        let fits = apart(own.y, its.y) <= STEP_HEIGHT
            && apart(self[holder].base, self[target].base) <= STEP_HEIGHT
            && self.test_move(holder, (own.x, own.z), (own_x, z)) == Passage::Open
            && self.test_move(target, (its.x, its.z), (its_x, z)) == Passage::Open;
        if fits {
            (self[holder].position.x, self[holder].position.z) = (own_x, z);
            (self[target].position.x, self[target].position.z) = (its_x, z);
            self[target].sort_id = self[holder].sort_id + if self[holder].settings.grab_back { 1 } else { -1 };
        }
        fits
    }

    /// False if the attack would grab but there is no room.
    pub(crate) fn seize_with_attack(&mut self, attacker: EntityRef, target: EntityRef, attack: &Attack) -> bool {
        if attack.grab != 0 && attacker != target && self.can_grab(attacker, target) {
            if !self.pull_into_grab(attacker, target, attack.grab_distance as f32, attack.grab == 1) {
                return false;
            }
            self.link_grab(attacker, target);
            self[target].position.y = self[attacker].position.y;
        }
        true
    }

    pub(crate) fn try_grab(&mut self, holder: EntityRef, target: EntityRef) -> bool {
        let holds = self.can_grab(holder, target)
            && self.pull_into_grab(holder, target, self[holder].settings.grab_distance, false);
        if holds {
            self.take_hold(holder, target);
        }
        holds
    }

    /// One that has no `grab` animation throws at once.
    pub(crate) fn take_hold(&mut self, holder: EntityRef, target: EntityRef) {
        let flips = self[holder].settings.grab_flip;
        if flips & 1 != 0 {
            self[holder].direction = Direction::right_if(self[holder].position.x < self[target].position.x);
        }
        self.set_opponent(target, holder);
        self.link_grab(holder, target);
        self[target].attacking = Attacking::No;
        self[target].halt();
        let this = &mut self[holder];
        (this.idling, this.running, this.ducking, this.hit_from_behind) =
            (Idling::empty(), Running::empty(), Ducking::empty(), false);
        this.halt();
        let holds = self.has_animation(self.acting, AnimationId::GRAB);
        if !holds && self[holder].settings.throw_frame_wait.is_none() {
            return self.let_fly(holder);
        }
        if flips & 2 != 0 {
            self[target].direction = self[holder].direction.opposite();
        }
        if holds {
            self[holder].attacking = Attacking::No;
            self[holder].reset_combos();
            (self[target].stall_until, self[holder].release_at) = (self.grab_stall(), self.now + self.second() / 2);
        }
        let (own, its, id) = if holds {
            (Action::Grab, Action::Grabbed, AnimationId::GRAB)
        } else {
            (Action::AwaitThrow, Action::PrepareThrow, AnimationId::THROW)
        };
        (self[holder].action, self[target].action) = (Some(own), Some(its));
        self.play(holder, id);
        self.start_pain(target, None, false);
    }

    /// Under `grabfinish`, nothing happens until the grab's animation has played.
    fn is_settling_grab(&self, holder: EntityRef) -> bool {
        let this = &self[holder];
        this.settings.grab_finish && this.is_animating() && !this.grab_walking
    }

    pub(crate) fn keep_holding(&mut self, holder: EntityRef) {
        if self[holder].link.is_none() && !self.is_settling_grab(holder) {
            self[holder].reset_combos();
            self.finish_action(holder);
        }
    }

    /// Whom the holder can act on now. One that stands on other ground is let go.
    pub(crate) fn secure_hold(&mut self, holder: EntityRef) -> Option<EntityRef> {
        let held = self[holder].link.filter(|_| !self.is_settling_grab(holder))?;
        if self[holder].base != self[held].base {
            self.let_go(holder);
            return None;
        }
        Some(held)
    }

    pub(crate) fn free_hands(&mut self, holder: EntityRef) {
        if !self.settings.no_lost {
            self.lose_weapon_on(holder, WeaponLoss::GRABBING);
        }
    }

    pub(crate) fn let_go(&mut self, holder: EntityRef) {
        self.unlink(holder);
        self.finish_action(holder);
    }

    /// With no kind, it goes straight to the finishing blow.
    pub(crate) fn attack_from_grab(&mut self, holder: EntityRef, kind: Option<GrabAttack>) {
        if let Some(held) = self[holder].link {
            self[held].halt();
        }
        let this = &mut self[holder];
        (this.action, this.attacking) = (Some(Action::GrabAttack), Attacking::Active);
        this.halt();
        let (blow, finisher) = kind.unwrap_or(GrabAttack::Plain).animations();
        let goes_on = kind.is_some_and(|kind| {
            this.combo_steps[kind as usize] += 1;
            this.combo_steps[kind as usize] < 3
        });
        if !(goes_on && self.play_first(holder, [blow])) {
            self[holder].reset_combos();
            self.play_first(holder, [finisher, AnimationId::ATTACK3]);
        }
    }

    /// Commits the holder to something after which the grab is over.
    pub(crate) fn start_last_grab_move(&mut self, holder: EntityRef) {
        let this = &mut self[holder];
        (this.action, this.attacking) = (Some(Action::GrabAttack), Attacking::Active);
        this.reset_combos();
    }

    pub(crate) fn finish_grab_attack(&mut self, holder: EntityRef) {
        self[holder].attacking = Attacking::No;
        match self[holder].link.filter(|_| self[holder].combo_steps[..5] != [0; 5]) {
            Some(held) => {
                (self[holder].action, self[held].action) = (Some(Action::Grab), Some(Action::Grabbed));
                self.resume_hold(holder, held);
            }
            None => {
                self[holder].reset_combos();
                self.let_go(holder);
            }
        }
    }

    /// Puts both on the last frame of the hold.
    pub(crate) fn resume_hold(&mut self, holder: EntityRef, held: EntityRef) {
        self.play(holder, AnimationId::GRAB);
        self.start_pain(held, None, false);
        for side in [holder, held] {
            self.enter_frame(side, self.animation(side).frames.len() - 1);
        }
    }
}
