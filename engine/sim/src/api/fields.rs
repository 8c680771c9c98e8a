//! How the world's own types look to a script.

use borscope_module as module;
use borscope_script::Value;
use borscope_traces::event::Tick;
use strum::IntoEnumIterator;

use crate::entity::{self, Attacking, Direction, EntityRef, Playback, SpawnKind};
use crate::scripting::Handle;
use crate::world::World;

pub(super) trait Field: Copy + PartialEq {
    fn read(self, world: &World) -> Value;

    /// None for a value of the wrong kind, which OpenBOR passes over without a word.
    fn written(value: Value) -> Option<Self>;
}

/// Says whether the place changed.
pub(super) fn store<T: Field>(place: &mut T, value: Value) -> bool {
    T::written(value).is_some_and(|new| std::mem::replace(place, new) != new)
}

impl Field for f32 {
    fn read(self, _: &World) -> Value {
        self.into()
    }

    fn written(value: Value) -> Option<Self> {
        value.decimal().map(|number| number as f32)
    }
}

impl Field for Option<EntityRef> {
    fn read(self, world: &World) -> Value {
        world.handle(self)
    }

    fn written(value: Value) -> Option<Self> {
        Some(Handle::entity_in(value))
    }
}

macro_rules! integers {
    ($([$($type:ty),+] $read:expr, $written:expr;)*) => {$($(
        impl Field for $type {
            fn read(self, _: &World) -> Value {
                let read: fn(Self) -> i32 = $read;
                read(self).into()
            }

            fn written(value: Value) -> Option<Self> {
                value.int().map($written)
            }
        }
    )+)*};
}

integers! {
    [i32] |number| number, |number| number;
    [u8] i32::from, |number| number as u8;
    [u32] u32::cast_signed, i32::cast_unsigned;
    [usize] |index| index as i32, |number| number.max(0) as usize;
    [bool] i32::from, |number| number != 0;
    [Tick] |tick| tick.0.cast_signed(), |number| Tick(number.cast_unsigned());
    [Option<usize>] |frame| frame.map_or(-1, |frame| frame as i32), |number| number.try_into().ok();
    [Option<module::ModelId>] |model| model.map_or(-1, |model| model.0.cast_signed()), |number| number.try_into().ok().map(module::ModelId);
    [Direction] |direction| direction as i32, |number| Direction::right_if(number > 0);
    [Playback] |playback| playback as i32, |number| [Playback::Backward, Playback::Stopped, Playback::Forward][(number.signum() + 1) as usize];
    [Attacking] |state| state as i32, |number| [Attacking::No, Attacking::Prepared, Attacking::Active][number.cast_unsigned().min(2) as usize];
    [SpawnKind] |kind| kind as i32, |number| SpawnKind::iter().find(|&kind| kind as i32 == number).unwrap_or_default();
    [
        module::Placement, module::AnimationId, module::AttackType, module::Blend, module::BlockType, module::CostType, module::DirectionAdjust,
        module::Facing, module::ForcedMap, module::GroundHit, module::KnockOutMap, module::SpecialKey, module::WaterMode
    ] |choice| choice.0, Self;
    [
        module::CounterCondition, module::FollowCondition, module::RecursiveMode, module::AiAttack, module::AiMove, module::AirControl, module::BlockFlags, module::Cheats, module::DeathFlags,
        module::DrawFlags, module::EntityType, module::FactionGroups, module::Keys, module::MoveFlags, module::PainFlags,
        module::QuakeFlags, module::RunFlags, module::Scroll, module::ShadowFlags, module::Subtype, module::WeaponFlags,
        entity::AutoKill, entity::Blast, entity::Death, entity::Ducking, entity::Edge, entity::Fuse, entity::Idling,
        entity::Invincible, entity::Launch, entity::Pain, entity::Rising, entity::Running, entity::Visited, crate::movement::BindFlags
    ] |flags| flags.bits().cast_signed(), |number| Self::from_bits_retain(number.cast_unsigned());
}
