//! `anim`, and the commands that apply to a whole animation.

use std::sync::Arc;

use super::Parser;
use super::animation_names::{apply_name, named_animation};
use crate::commands::{Row, play, show};
use crate::text::Line;
use crate::*;

pub(super) const ROWS: &[Row<Parser>] = &[
    play("anim", Parser::begin_animation),
    play("loop", |file, line| {
        file.animation(line).looping = Looping { enabled: line.on(1), start: line.int(2), end: line.int(3) };
    }),
    play("sync", |file, line| file.animation(line).sync = named_animation(line, Severity::Warning)),
    play("animheight", |file, line| file.animation(line).height = line.int(1)),
    play("bouncefactor", |file, line| file.animation(line).bounce_factor = line.float(1)),
    play("chargetime", |file, line| file.animation(line).charge_time = line.int(1)),
    play("attackone", |file, line| file.animation(line).attack_one = line.on(1)),
    play("range", |file, line| {
        let [min, max] = line.ints();
        file.animation(line).range.x = Span::new(min.wrapping_sub(i32::from(min == max)), max);
    }),
    play("rangea", |file, line| file.animation(line).range.y = line.span(1)),
    play("rangez", |file, line| file.animation(line).range.z = line.span(1)),
    play("rangeb", |file, line| file.animation(line).range.base = line.span(1)),
    play("energycost mpcost energy_cost:4", |file, line| file.animation(line).cost = energy_cost(line)),
    play("mponly", |file, line| file.animation(line).cost.paid_with = CostType(line.int(1))),
    play("followanim", |file, line| {
        let follows = line.module().numbering().series(Series::Follow).len() as i32;
        file.animation(line).follow_up.number = line.int(1).min(follows);
    }),
    // OpenBOR goes on to read the same line as `counterrange`.
    play("followcond", |file, line| {
        file.animation(line).follow_up.condition = follow_condition(line.int(1));
        file.set_counter(line);
    }),
    play("counterrange", Parser::set_counter),
    play("jumpframe", |file, line| {
        let (velocity, dust) = (jump_velocity(line, &file.model.settings), line.model(5));
        file.animation(line).jump = JumpFrame { frame: file.frame_argument(line), velocity, dust };
    }),
    play("dive", |file, line| file.dive(line, line.float(1), -line.float(2))),
    play("dive1", |file, line| file.dive(line, line.float(1), 0.0)),
    play("dive2", |file, line| file.dive(line, 0.0, -line.float(2))),
    play("landframe", |file, line| file.animation(line).land = file.effect_frame(line, file.animation.land)),
    play("dropframe", |file, line| file.animation(line).drop = file.effect_frame(line, file.animation.drop)),
    play("flipframe", |file, line| file.animation(line).flip_frame = file.frame_argument(line)),
    play("weaponframe", |file, line| {
        let change = |frame| WeaponFrame { frame, weapon: line.int(2), keep_animation: line.on(3) };
        file.animation(line).weapon = file.frame_argument(line).map(change);
    }),
    show("quakeframe", |file, line| {
        let start = file.frame_number(line, 1);
        file.animation(line).quake = QuakeFrame { start, repeat: line.int(2), strength: line.int(3) };
    }),
];

impl Parser {
    /// The animation that a command applies to. OpenBOR stops or crashes if there is none yet.
    pub(super) fn animation(&mut self, line: &Line) -> &mut Animation {
        if self.animation_count == 0 {
            line.error(0, format!("`{}` needs an `anim` line before it", line.command()));
        }
        &mut self.animation
    }

    /// The frame that the first argument names, unless it is negative.
    pub(super) fn frame_argument(&self, line: &Line) -> Option<usize> {
        self.frame_number(line, 1).try_into().ok()
    }

    pub(super) fn store_animation(&mut self) {
        let mut animation = std::mem::take(&mut self.animation);
        if animation.frames.iter().all(|frame| frame.shadow < Some(0)) {
            animation.frames.iter_mut().for_each(|frame| frame.shadow = None);
        }
        if let Some(id) = self.animation_id.take() {
            self.model.animations[id.index()] = Some(Arc::new(animation));
        }
    }

    fn begin_animation(&mut self, line: &Line) {
        self.store_animation();
        let ModelSettings { grab_distance, jump_height, .. } = self.model.settings;
        let (depth, height) = (truncate(grab_distance) / 3, truncate(jump_height));
        let vertical = Span::new(height.wrapping_mul(-10), height.wrapping_mul(20));
        self.animation = Animation {
            model: Some(self.model.id),
            ordinal: self.animation_count,
            place: line.place(),
            range: Reach { x: Span::new(-10, vertical.max), y: vertical, z: Span::new(-depth, depth), base: vertical },
            movement: MoveFlags::SUBJECT_TO_GRAVITY,
            charge_time: 2,
            ..Animation::default()
        };
        apply_name(&line.lower(1), &mut self.animation, jump_height);
        self.animation_id = named_animation(line, Severity::Error);
        self.animation_count += 1;
        self.next_frame = Default::default();
        self.model.steps.push(LoadStep::Animation);
    }

    /// `this` is the frame that comes next.
    fn frame_number(&self, line: &Line, index: usize) -> i32 {
        if line.is(index, "this") { self.animation.frames.len() as i32 } else { line.int(index) }
    }

    fn effect_frame(&self, line: &Line, earlier: EffectFrame) -> EffectFrame {
        let dust = if line.has(2) { line.model(2) } else { earlier.dust };
        EffectFrame { frame: self.frame_argument(line), dust }
    }

    fn dive(&mut self, line: &Line, x: f32, y: f32) {
        let animation = self.animation(line);
        animation.movement -= MoveFlags::SUBJECT_TO_GRAVITY;
        animation.jump = JumpFrame { frame: Some(0), velocity: Vec3::new(x, y, 0.0), dust: None };
    }

    fn set_counter(&mut self, line: &Line) {
        use CounterCondition as When;
        let hostile = When::LETHAL_FALSE | When::HOSTILE_TARGET_TRUE;
        let condition = match line.int(3) {
            2 => hostile,
            3 => hostile | When::BACK_TRUE | When::BLOCK_TRUE | When::FREEZE_FALSE,
            4 => When::ANY,
            _ => When::LETHAL_FALSE,
        };
        let frames = Span::new(self.frame_number(line, 1), self.frame_number(line, 2));
        self.animation(line).counter = Counter { frames, condition, damaged: line.int(4) };
    }
}

fn energy_cost(line: &Line) -> EnergyCost {
    let [cost, paid_with, disabled] = line.ints();
    let named = match disabled {
        1 => EntityType::PLAYER | EntityType::ENEMY | EntityType::NPC,
        2 => EntityType::ENEMY | EntityType::NPC,
        3 => EntityType::PLAYER | EntityType::NPC,
        4 => EntityType::PLAYER | EntityType::ENEMY,
        _ => EntityType::empty(),
    };
    EnergyCost {
        cost,
        paid_with: CostType(paid_with),
        disabled_for: named | EntityType::from_bits_retain(disabled as u32),
    }
}

fn follow_condition(number: i32) -> FollowCondition {
    use FollowCondition as When;
    let survived = When::HOSTILE_TARGET_TRUE | When::LETHAL_FALSE;
    match number {
        2 => When::HOSTILE_TARGET_TRUE,
        3 => survived | When::BLOCK_FALSE,
        4 => survived | When::BLOCK_FALSE | When::GRAB_TRUE,
        5 => survived | When::BLOCK_TRUE,
        _ => When::ANY,
    }
}

/// A line that gives no speed along x gets one by the model's type, and by whether it gives a lift.
fn jump_velocity(line: &Line, settings: &ModelSettings) -> Vec3 {
    let lift = line.float(2);
    match settings.kind {
        _ if line.has(3) => Vec3::new(line.float(3), lift, line.float(4)),
        EntityType::PLAYER if lift <= 0.0 => Vec3::new(2.0, settings.jump_height / 2.0, 0.0),
        _ if lift <= 0.0 => Vec3::new(0.0, settings.jump_height, 0.0),
        EntityType::ENEMY | EntityType::NPC => Vec3::new(1.3, lift, 0.0),
        _ => Vec3::new(0.0, lift, 0.0),
    }
}
