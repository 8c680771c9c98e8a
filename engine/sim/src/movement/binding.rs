//! An entity that is bound to another follows its place, its facing and its animation.

use borscope_module::{AnimationId, DirectionAdjust, Vec3};
use borscope_traces::event::{Hook, RemovalTrigger, Rule, Supplied};

use crate::World;
use crate::entity::EntityRef;
use crate::hooks::Given;

bitflags::bitflags! {
    /// Each has the value of its `BIND_CONFIG_` constant.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct BindFlags: u32 {
        const ANIMATION_OF_TARGET = 1 << 0;
        const FRAME_OF_TARGET = 1 << 1;
        const REMOVE_WITHOUT_ANIMATION = 1 << 2;
        const REMOVE_WITHOUT_FRAME = 1 << 3;
        const GIVEN_ANIMATION = 1 << 4;
        const GIVEN_FRAME = 1 << 5;
        const X_IN_LEVEL = 1 << 6;
        const X_FROM_TARGET = 1 << 7;
        const Y_IN_LEVEL = 1 << 8;
        const Y_FROM_TARGET = 1 << 9;
        const Z_IN_LEVEL = 1 << 10;
        const Z_FROM_TARGET = 1 << 11;
        const OVERRIDE_FALL_LAND = 1 << 12;
        const OVERRIDE_DROP_FRAME = 1 << 13;
        const OVERRIDE_LAND_FRAME = 1 << 14;
        const OVERRIDE_AI_SPECIAL = 1 << 15;
        const OVERRIDE_PLAYER_SPECIAL = 1 << 16;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Binding {
    pub target: Option<EntityRef>,
    pub flags: BindFlags,
    pub offset: Vec3<i32>,
    pub direction: DirectionAdjust,
    pub animation: AnimationId,
    pub frame: i32,
    pub sort_offset: i32,
    pub tag: i32,
}

impl Binding {
    pub fn overrides(&self, rule: BindFlags) -> bool {
        self.target.is_some() && self.flags.intersects(rule)
    }
}

impl World {
    /// Scripts run at several points here, and each may end the binding.
    pub(crate) fn follow_binding(&mut self, entity: EntityRef) {
        self.because(Rule::Binding, |world| {
            let locals = |other: EntityRef| [(Supplied::Other, other.into()), (Supplied::Bind, Given::Binding(entity))];
            world.run_entity_hook(world[entity].binding.target?, Hook::OnBindOtherToSelf, &locals(entity));
            world.run_entity_hook(entity, Hook::OnBindSelfToOther, &locals(world[entity].binding.target?));
            world.match_bound_animation(entity)?;
            world.match_bound_place(entity)
        });
    }

    fn match_bound_animation(&mut self, entity: EntityRef) -> Option<()> {
        let binding = self[entity].binding;
        let has = |flags| binding.flags.intersects(flags);
        let follows_frame = has(BindFlags::GIVEN_FRAME | BindFlags::FRAME_OF_TARGET);
        if !follows_frame && !has(BindFlags::GIVEN_ANIMATION | BindFlags::ANIMATION_OF_TARGET) {
            return Some(());
        }
        let animation =
            if has(BindFlags::GIVEN_ANIMATION) { binding.animation } else { self[binding.target?].animation_id };
        if self[entity].animation_id != animation {
            if !self.has_animation(entity, animation) {
                if has(BindFlags::REMOVE_WITHOUT_ANIMATION) {
                    self.remove(entity, RemovalTrigger::BindAnimationMissing);
                }
                self[entity].binding.target = None;
                return None;
            }
            self.replay(entity, animation);
        }
        let frame = if has(BindFlags::GIVEN_FRAME) {
            usize::try_from(binding.frame).ok()
        } else {
            Some(self[self[entity].binding.target?].frame)
        };
        if let Some(frame) = frame.filter(|&frame| follows_frame && frame != self[entity].frame) {
            if frame >= self.animation(entity).frames.len() && has(BindFlags::REMOVE_WITHOUT_FRAME) {
                self.remove(entity, RemovalTrigger::BindFrameMissing);
                return None;
            }
            self.enter_frame(entity, frame);
        }
        Some(())
    }

    fn match_bound_place(&mut self, entity: EntityRef) -> Option<()> {
        let Binding { target, flags, offset, direction, sort_offset, .. } = self[entity].binding;
        let target = target?;
        self[entity].sort_id = self[target].sort_id.wrapping_add(sort_offset);
        self[entity].direction = self[entity].adjusted_direction(&self[target], direction);
        let (anchor, ahead) = (self[target].position, self[target].direction.ahead(offset.x as f32));
        let position = &mut self[entity].position;
        for (coordinate, from_target, beside, in_level, fixed) in [
            (&mut position.x, BindFlags::X_FROM_TARGET, anchor.x + ahead, BindFlags::X_IN_LEVEL, offset.x),
            (&mut position.y, BindFlags::Y_FROM_TARGET, anchor.y + offset.y as f32, BindFlags::Y_IN_LEVEL, offset.y),
            (&mut position.z, BindFlags::Z_FROM_TARGET, anchor.z + offset.z as f32, BindFlags::Z_IN_LEVEL, offset.z),
        ] {
            if flags.contains(from_target) {
                *coordinate = beside;
            } else if flags.contains(in_level) {
                *coordinate = fixed as f32;
            }
        }
        Some(())
    }
}
