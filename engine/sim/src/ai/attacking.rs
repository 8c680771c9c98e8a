//! Whether a fighter goes on the attack, and in which way.

use borscope_module::{AiAttack, AnimationId, EntityType};
use borscope_traces::event::{Action, AttackReason, Decision, Tick};

use crate::entity::{Attacking, Ducking, EntityRef, Idling, Running, SpawnKind};
use crate::numbers::{apart, scaled, within};
use crate::tick::THINK_INTERVAL;
use crate::world::World;

impl World {
    /// One think event in four is left for walking.
    pub(super) fn look_for_attack(&mut self, entity: EntityRef) -> bool {
        let style = self[entity].settings.ai_attack & AiAttack::STYLES;
        let is_passive = [AiAttack::LONG, AiAttack::MELEE, AiAttack::NOATTACK].contains(&style);
        if (self.now.0 / THINK_INTERVAL.cast_unsigned()).is_multiple_of(4) || is_passive || self[entity].in_air() {
            return false;
        }
        let openings = [
            Self::open_with_duck_attack,
            Self::open_with_grab,
            Self::open_with_upper,
            Self::open_with_guard,
            Self::open_with_run_attack,
            Self::open_with_attack,
            Self::open_with_jump_attack,
        ];
        let attacks = openings.into_iter().any(|opening| opening(self, entity).is_some());
        if attacks {
            self[entity].running = Running::empty();
        }
        attacks
    }

    fn open_with_duck_attack(&mut self, entity: EntityRef) -> Option<()> {
        (self[entity].ducking.contains(Ducking::ACTIVE) && self.has_animation(entity, AnimationId::DUCKATTACK))
            .then_some(())?;
        let target = self.chosen_target(entity).filter(|&target| self.can_damage_indirectly(entity, target))?;
        (self.is_rested(entity, target) && self[target].ducking.contains(Ducking::ACTIVE)).then_some(())?;
        self.hesitate(entity)?;
        self.start_attack(entity, AnimationId::DUCKATTACK);
        self.explain_attack(entity, Some(target), AttackReason::DuckingTarget, 1);
        Some(())
    }

    fn open_with_grab(&mut self, entity: EntityRef) -> Option<()> {
        self.rolls_for_grab(entity).then_some(())?;
        let prey = self.entities_beside(entity, EntityType::all()).next()?;
        (self.is_hostile(entity, prey) && self.try_grab(entity, prey))
            .then(|| self.decide(entity, Decision::Grab(self[prey].id)))
    }

    fn open_with_upper(&mut self, entity: EntityRef) -> Option<()> {
        self.has_animation(entity, AnimationId::UPPER).then_some(())?;
        self.find_target_for(entity, AnimationId::UPPER).filter(|&target| self[target].jumping)?;
        self.hesitate(entity)?;
        self.square_up(entity, Action::PrepareUpper);
        Some(())
    }

    fn open_with_guard(&mut self, entity: EntityRef) -> Option<()> {
        (self.has_animation(entity, AnimationId::BLOCK) && self.decides_to_block(entity)).then_some(())?;
        let threat = self.find_threat(entity)?;
        self.decide(entity, Decision::Guard(self[threat].id));
        self.raise_guard(entity);
        Some(())
    }

    fn open_with_run_attack(&mut self, entity: EntityRef) -> Option<()> {
        (!self[entity].running.is_empty() && self.has_animation(entity, AnimationId::RUNATTACK)).then_some(())?;
        let target = self.find_target_for(entity, AnimationId::RUNATTACK).filter(|&target| self.is_exposed(target))?;
        self.start_attack(entity, AnimationId::RUNATTACK);
        self.explain_attack(entity, Some(target), AttackReason::Running, 1);
        Some(())
    }

    fn open_with_attack(&mut self, entity: EntityRef) -> Option<()> {
        let target = self.find_target(entity, None, 0)?;
        // Impatience counts double for an ordinary attack.
        self.is_rested(entity, target);
        let is_rising = self[target].action == Some(Action::Rise) && !self.frame(target).vulnerable;
        (self.is_rested(entity, target) && self.is_exposed(target) && !is_rising).then_some(())?;
        self.imagine_attack(entity, Some(target))?;
        if self[entity].combo_steps[0] != 0 && self[entity].combo_until > self.now {
            self[entity].stall_until = self.now + 1;
        } else {
            self.hesitate(entity)?;
        }
        self.note_target(entity, Some(target));
        self.square_up(entity, Action::PrepareAttack);
        Some(())
    }

    fn open_with_jump_attack(&mut self, entity: EntityRef) -> Option<()> {
        let (forward, upright) = (AnimationId::JUMPATTACK, AnimationId::JUMPATTACK2);
        let first = self.first_animation(entity, [forward, upright])?;
        let id = if first == forward && self.has_animation(entity, upright) && self.random.draw() & 1 == 1 {
            upright
        } else {
            first
        };
        let (boldness, speed) = if id == forward { (0.4, self[entity].direction.ahead(1.3)) } else { (0.5, 0.0) };
        let target = self.find_target_for(entity, id)?;
        (self.is_rested(entity, target) && self.is_exposed(target)).then_some(())?;
        self.dare(entity, 0.05, boldness)?;
        let this = &mut self[entity];
        this.wind_up();
        (this.action, this.jumping, this.velocity.x, this.velocity.z) = (Some(Action::Jump), true, speed, 0.0);
        self.toss(entity, self[entity].settings.jump_height);
        self.spawn_effect(self[entity].settings.dust.jump_start, entity, SpawnKind::JumpDust);
        self.play(entity, id);
        self.explain_attack(entity, Some(target), AttackReason::JumpAttack, 1);
        Some(())
    }

    fn square_up(&mut self, entity: EntityRef, action: Action) {
        self[entity].action = Some(action);
        self[entity].halt();
        self.become_idle(entity);
        (self[entity].idling, self[entity].attacking) = (Idling::empty(), Attacking::Prepared);
    }

    fn is_exposed(&self, target: EntityRef) -> bool {
        self.frame(target).vulnerable || !(self[target].knocked_down || self[target].attacking != Attacking::No)
    }

    /// Whether its pause between attacks is over. Each look at a busy target shortens the pause.
    fn is_rested(&mut self, entity: EntityRef, target: EntityRef) -> bool {
        let (its, until) = (&self[target], self[entity].next_attack.0);
        self[entity].next_attack = Tick(match until {
            _ if its.blocking => 0,
            5.. if its.attacking != Attacking::No => until - 4,
            17.. if its.jumping => until - 16,
            _ => until,
        });
        self[entity].next_attack <= self.now
    }

    /// Rolls for an attack from standing, and then for how long to wait before it.
    fn hesitate(&mut self, entity: EntityRef) -> Option<()> {
        let chance = 1.0 - self.settings.restraint.min_chance;
        self.dare(entity, chance, chance)?;
        let longest = (self.second() * 3 / 4).wrapping_sub(self[entity].settings.aggression).max(1);
        self[entity].stall_until = self.now + self.random.up_to(longest as f32) as i32;
        Some(())
    }

    /// Rolls for an attack, which is less likely in a crowd, in mid-walk and off screen. Failing starts a pause.
    fn dare(&mut self, entity: EntityRef, least: f32, most: f32) -> Option<()> {
        let (this, restraint) = (&self[entity], self.settings.restraint);
        if this.settings.ai_attack.contains(AiAttack::ALWAYS) {
            return Some(());
        }
        let to_go = apart(this.position.x, this.destination_x) + apart(this.position.z, this.destination_z);
        let walking = to_go / (self.screen_width() + self.screen_height()) as f32 * restraint.move_factor;
        let crowd = (self.entities.count_of(this.settings.kind) - 1) as f32 * restraint.group_factor;
        let mut chance = within((1.0 - walking.min(1.0)) * (1.0 - crowd.min(1.0)), least, most);
        chance = scaled(chance, 1.0 - f64::from(this.settings.attack_throttle));
        if this.position.x < self.camera.x - 10.0 || this.position.x > self.camera.x + self.screen_width() as f32 + 10.0
        {
            let own = this.settings.offscreen_no_attack_factor;
            chance = scaled(chance, 1.0 - f64::from(if own == 0.0 { restraint.offscreen_factor } else { own }));
        }
        if self.random.up_to(1.0) <= chance {
            return Some(());
        }
        let pause = self.random.up_to(self[entity].settings.attack_throttle_time);
        self[entity].next_attack = Tick((self.now.0 as f32 + pause) as u32);
        None
    }
}
