//! Whether an attack box touches a body box, and whether that may become a hit.

use borscope_module::{Attack, AttackType, Cheats, GroundHit, Hitbox, Vec3};
use borscope_traces::event::{Action, Event, Rejection};

use super::{BoxRef, LastHit};
use crate::World;
use crate::entity::{Entity, EntityRef, Invincible};

/// A box in the level: its least and greatest x, y and z.
struct Volume([(i32, i32); 3]);

impl Volume {
    fn new(entity: &Entity, area: Hitbox) -> Self {
        let (y, z) = (entity.position.y as i32, entity.position.z as i32);
        Self([
            entity.direction.span_from(entity.position.x as i32, area.left, area.right),
            (y.wrapping_sub(area.bottom), y.wrapping_sub(area.top)),
            (z.wrapping_sub(area.behind), z.wrapping_add(area.in_front)),
        ])
    }

    /// The middle of what two boxes share.
    fn meeting(&self, other: &Self) -> Option<Vec3> {
        let middle = |axis: usize| {
            let (own, its) = (self.0[axis], other.0[axis]);
            (own.0 <= its.1 && own.1 >= its.0).then(|| (own.0.max(its.0).wrapping_add(own.1.min(its.1)) / 2) as f32)
        };
        Some(Vec3::new(middle(0)?, middle(1)?, middle(2)?))
    }
}

impl World {
    /// The first of the attacker's boxes that touches the target.
    pub(super) fn touch(&self, attacker: EntityRef, target: EntityRef) -> Option<LastHit> {
        let bodies = &Some(self.frame(target)).filter(|frame| frame.vulnerable && attacker != target)?.bodies;
        let place = |entity: EntityRef, index: usize| {
            Some(BoxRef { animation: self[entity].animation, frame: self[entity].frame as u16, index: index as u8 })
        };
        self.frame(attacker).attacks.iter().enumerate().find_map(|(attack_index, attack)| {
            let reach = Volume::new(&self[attacker], attack.area);
            bodies.iter().enumerate().find_map(|(body_index, body)| {
                Some(LastHit {
                    position: reach.meeting(&Volume::new(&self[target], body.area))?,
                    attacker: Some(attacker),
                    target: Some(target),
                    attack_box: place(attacker, attack_index),
                    body_box: place(target, body_index),
                    loose_attack: None,
                    confirmed: 1,
                })
            })
        })
    }

    /// The first test that keeps a touch from being offered to scripts.
    pub(super) fn objection(
        &self,
        attacker: EntityRef,
        target: EntityRef,
        attack: &Attack,
        attack_id: u32,
    ) -> Option<Rejection> {
        let this = &self[target];
        let remembered =
            if self.settings.cheats.contains(Cheats::MULTIHIT_ACTIVE) { &this.hit_by[..1] } else { &this.hit_by };
        let lies = this.action == Some(Action::Lie);
        let is_tied =
            self.animation(attacker).attack_one && self[attacker].last_target_hit.is_some_and(|first| first != target);
        Some(match () {
            () if this.is_dead() => Rejection::TargetDead,
            () if this.invincible.contains(Invincible::INTANGIBLE) && attack.attack_type != AttackType::ITEM => {
                Rejection::Intangible
            }
            () if is_tied => Rejection::AttackOne,
            () if !self.can_hit(attacker, target) => Rejection::Faction,
            // The switch that is meant to let an attack hit again keeps it from hitting at all.
            () if attack.ignore_attack_id || remembered.contains(&attack_id) => Rejection::AlreadyHit,
            () if this.safe_until >= self.now => Rejection::Recovering,
            () if this.damage_handler.is_none() => Rejection::NoDamageHandler,
            () if lies && attack.ground == GroundHit::NONE => Rejection::LyingDown,
            () if !lies && attack.ground == GroundHit::GROUND_ONLY => Rejection::NotLyingDown,
            () if this.in_air() && attack.juggle_cost > this.juggle_points => Rejection::JuggleCost,
            () => return None,
        })
    }

    pub(super) fn note_rejection(&mut self, attacker: EntityRef, target: EntityRef, attack_id: u32, reason: Rejection) {
        // A swing that has hit goes on touching its target, which nobody wonders about.
        let is_sequel = self[target].hit_by[0] == attack_id;
        if !is_sequel && self[target].noted.rejection.replace((attack_id, reason)) != Some((attack_id, reason)) {
            self.record(Event::HitRejected { attacker: self[attacker].id, target: self[target].id, reason });
        }
    }
}
