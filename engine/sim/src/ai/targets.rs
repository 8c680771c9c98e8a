//! Whom or what a fighter goes for.

use borscope_module::{AnimationId, EntityType, Subtype};
use borscope_traces::event::Decision;

use crate::entity::{Attacking, EntityRef, Invincible};
use crate::world::World;

/// Nothing further away than this is noticed.
const SIGHT: f32 = 9999.0;

impl World {
    /// The closest entity that `accepts` takes, given its distance; the earlier in the list on a tie.
    pub(crate) fn nearest(&self, entity: EntityRef, accepts: impl Fn(EntityRef, f32) -> bool) -> Option<EntityRef> {
        let others = self.entities.existing().filter(|&(other, _)| other != entity);
        let measured = others.map(|(other, its)| (other, self[entity].distance_to(its)));
        let accepted = measured.filter(|&(other, distance)| accepts(other, distance));
        accepted.reduce(|best, next| if next.1 < best.1 { next } else { best }).map(|(other, _)| other)
    }

    pub(crate) fn find_target_for(&self, entity: EntityRef, id: AnimationId) -> Option<EntityRef> {
        self.find_target(entity, Some(id), 0)
    }

    /// The first hostile entity in the list, unless it cannot be hurt or a nearer one is in front.
    pub(crate) fn find_target(
        &self,
        entity: EntityRef,
        reach: Option<AnimationId>,
        keenness: i32,
    ) -> Option<EntityRef> {
        let this = &self[entity];
        let mut best: Option<(EntityRef, f32)> = None;
        for (other, its) in self.entities.existing() {
            if other == entity || !self.is_hostile(entity, other) || its.is_dead() {
                continue;
            }
            let distance = this.distance_to(its);
            let is_seen = distance > 0.0
                && distance < SIGHT
                && its.settings.stealth <= this.settings.detect.wrapping_add(keenness);
            let is_better = best.is_none_or(|(rival, gap)| {
                let is_safe = !self.frame(rival).vulnerable || self[rival].invincible.contains(Invincible::INTANGIBLE);
                is_safe || (distance < gap && self.side_of(entity, other) == this.direction)
            });
            if is_seen && is_better && reach.is_none_or(|id| self.in_range(entity, other, id)) {
                best = Some((other, distance));
            }
        }
        best.map(|(target, _)| target)
    }

    /// The target that a script has set, or else the natural one.
    pub(super) fn chosen_target(&self, entity: EntityRef) -> Option<EntityRef> {
        self[entity].custom_target.filter(|&target| self[target].exists).or_else(|| self.find_target(entity, None, 0))
    }

    pub(super) fn note_target(&mut self, entity: EntityRef, target: Option<EntityRef>) {
        if std::mem::replace(&mut self[entity].noted.target, target) != target {
            self.decide(entity, Decision::Target(target.map(|target| self[target].id)));
        }
    }

    /// Somebody within block range whose attack is out and can be blocked.
    pub(super) fn find_threat(&self, entity: EntityRef) -> Option<EntityRef> {
        self.nearest(entity, |other, distance| {
            self[other].attacking != Attacking::No
                && self.frame(other).attacks.iter().any(|swing| swing.attack.no_block < 1)
                && self.can_damage(other, entity)
                && self.in_range(entity, other, AnimationId::BLOCK)
                && !self[other].is_dead()
                && distance <= SIGHT
                && self[other].settings.stealth <= self[entity].settings.detect
        })
    }

    /// A weapon that it can use or food that it needs. It looks for ten seconds in every fifteen.
    pub(crate) fn find_item(&self, entity: EntityRef) -> Option<EntityRef> {
        let this = &self[entity];
        let beat = (self.now.0 / self.second().cast_unsigned()).wrapping_add_signed(this.health / 3 + 1000);
        if beat % 15 >= 10 {
            return None;
        }
        self.nearest(entity, |item, distance| {
            let thing = &self[item];
            let is_wanted = || match thing.settings.subtype {
                Subtype::WEAPON | Subtype::PROJECTILE => true,
                _ => thing.health != 0 && this.health < this.settings.health,
            };
            thing.is(EntityType::ITEM)
                && thing.settings.stealth <= this.settings.detect
                && distance < (self.screen_width() / 2) as f32
                && is_wanted()
                && self.can_take(entity, item)
        })
    }
}
