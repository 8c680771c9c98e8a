//! The locals that rules hand to scripts.

use borscope_module::Attack;
use borscope_traces::event::{Hook, Supplied};
use smallvec::SmallVec;

use crate::World;
use crate::entity::EntityRef;

/// The value of a supplied local.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Given {
    Integer(i32),
    Decimal(f64),
    Entity(Option<EntityRef>),
    /// This entity's binding.
    Binding(EntityRef),
    /// The box with which this entity pushes others.
    EntityBox(EntityRef),
}

impl From<i32> for Given {
    fn from(value: i32) -> Self {
        Self::Integer(value)
    }
}

impl From<f32> for Given {
    fn from(value: f32) -> Self {
        Self::Decimal(value.into())
    }
}

impl From<EntityRef> for Given {
    fn from(entity: EntityRef) -> Self {
        Self::Entity(Some(entity))
    }
}

impl World {
    /// Runs a hook that is told of an attack and of the other party to it. Says whether the entity has that hook.
    pub(crate) fn run_attack_hook(
        &mut self,
        entity: EntityRef,
        hook: Hook,
        (role, other): (Supplied, EntityRef),
        attack: &Attack,
        more: &[(Supplied, Given)],
    ) -> bool {
        let mut locals: SmallVec<[(Supplied, Given); 12]> = smallvec::smallvec![
            (role, other.into()),
            (Supplied::Damage, attack.force.into()),
            (Supplied::Drop, attack.drop.into()),
            (Supplied::AttackType, attack.attack_type.0.into()),
            (Supplied::NoBlock, attack.no_block.into()),
            (Supplied::GuardCost, attack.guard_cost.into()),
            (Supplied::JuggleCost, attack.juggle_cost.into()),
            (Supplied::PauseAdd, attack.pause.into()),
            (Supplied::Tag, attack.tag.into()),
        ];
        locals.extend_from_slice(more);
        self.run_entity_hook(entity, hook, &locals)
    }
}
