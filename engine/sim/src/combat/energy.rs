//! Paying for moves with MP or health.

use borscope_module::{AnimationId, Cheats, CostType, EntityType};
use borscope_traces::event::Rule;

use crate::World;
use crate::entity::EntityRef;
use crate::movement::BindFlags;

/// Only the negative numbers name groups. The masks that `energycost` makes of 1 to 4 equal no one type, so they bar nobody.
fn is_barred(kind: EntityType, disabled_for: EntityType) -> bool {
    match disabled_for.bits().cast_signed() {
        -1 => true,
        -2 => kind.intersects(EntityType::ENEMY | EntityType::NPC),
        -3 => kind.intersects(EntityType::PLAYER | EntityType::NPC),
        -4 => kind.intersects(EntityType::PLAYER | EntityType::ENEMY),
        _ => kind == disabled_for,
    }
}

impl World {
    /// The cost of a move that the entity has and is allowed to use.
    fn open_cost(&self, entity: EntityRef, id: AnimationId) -> Option<(i32, CostType)> {
        let (this, cost) = (&self[entity], self.animation_of(entity, id)?.cost);
        let is_held_back = match this.is(EntityType::ENEMY | EntityType::NPC) {
            true => this.binding.overrides(BindFlags::OVERRIDE_AI_SPECIAL),
            false => this.is_player() && this.binding.overrides(BindFlags::OVERRIDE_PLAYER_SPECIAL),
        };
        let is_sealed = this.seal != 0 && this.seal < cost.cost;
        (!is_held_back && !is_sealed && !is_barred(this.settings.kind, cost.disabled_for))
            .then_some((cost.cost, cost.paid_with))
    }

    pub(crate) fn has_mp_for(&self, entity: EntityRef, id: AnimationId) -> bool {
        self.open_cost(entity, id).is_some_and(|(cost, with)| with != CostType::HP_ONLY && self[entity].mp >= cost)
    }

    pub(crate) fn can_afford(&self, entity: EntityRef, id: AnimationId) -> bool {
        let has_health = |(cost, with)| with != CostType::MP_ONLY && self[entity].health > cost;
        self.has_mp_for(entity, id) || self.open_cost(entity, id).is_some_and(has_health)
    }

    pub(crate) fn cost_of(&self, entity: EntityRef, id: AnimationId) -> i32 {
        self.animation_of(entity, id).map_or(0, |animation| animation.cost.cost)
    }

    /// Takes the cost from MP if there is enough, and else from health.
    pub(crate) fn pay(&mut self, entity: EntityRef, id: AnimationId) {
        let cost = self.cost_of(entity, id);
        if self.has_mp_for(entity, id) {
            self[entity].mp = self[entity].mp.wrapping_sub(cost);
        } else if cost != 0 && !self.has_endless_health(entity) {
            self.because(Rule::EnergyCost, |world| world.set_health(entity, world[entity].health.wrapping_sub(cost)));
        }
    }

    /// Under `nocost`, a move is paid for only once it has hit.
    pub(crate) fn pay_in_advance(&mut self, entity: EntityRef, id: AnimationId) {
        if !self.settings.no_cost {
            self.pay(entity, id);
        }
    }

    pub(crate) fn has_endless_health(&self, entity: EntityRef) -> bool {
        self[entity].is_player() && self.settings.cheats.contains(Cheats::HEALTH_ACTIVE)
    }

    /// A fighter pays when its attack ends; a projectile's owner pays at once, and never with its last point.
    pub(super) fn pay_for_hit(&mut self, attacker: EntityRef, owner: EntityRef, cost: borscope_module::EnergyCost) {
        if cost.cost <= 0 || !self.settings.no_cost || self.settings.cheats.contains(Cheats::HEALTH_ACTIVE) {
            return;
        }
        if !std::mem::replace(&mut self[attacker].owes_energy, true) && attacker != owner {
            if cost.paid_with != CostType::MP_THEN_HP && self[owner].mp > 0 {
                self[owner].mp = (self[owner].mp - cost.cost).max(0);
            } else {
                self.because(Rule::EnergyCost, |world| {
                    world.set_health(owner, world[owner].health.wrapping_sub(cost.cost).max(1))
                });
            }
        }
    }
}
