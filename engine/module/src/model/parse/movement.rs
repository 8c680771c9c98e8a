//! The settings of a model for walking, running and jumping.

use super::Parser;
use crate::commands::{Row, play};
use crate::*;

const RUN_Z: RunFlags = RunFlags::Z_DOWN_ENABLED.union(RunFlags::Z_UP_ENABLED);

pub(super) const ROWS: &[Row<Parser>] = &[
    play("speed", |file, line| file.settings().speed.x = (line.plain_float(1) / 10.0).clamp(0.5, 30.0)),
    play("speedf", |file, line| file.settings().speed.x = line.plain_float(1)),
    play("height", |file, line| file.settings().height = line.int(1)),
    play("antigravity", |file, line| file.settings().antigravity = line.plain_float(1) / 100.0),
    play("bounce", |file, line| file.settings().bounce = line.on(1)),
    play("scroll", |file, line| file.settings().scroll = line.plain_float(1)),
    play("facing", |file, line| file.settings().facing = Facing(line.int(1))),
    play("turndelay", |file, line| file.settings().turn_delay = line.int(1)),
    play("edgerange", |file, line| {
        (file.settings().edge_range_x, file.settings().edge_range_z) = (line.float(1), line.float(2));
    }),
    play("entitypushing", |file, line| file.settings().pushes = line.on(1)),
    play("pushingfactor", |file, line| file.settings().pushing_factor = line.float(1)),
    play("hitwalltype", |file, line| file.settings().hit_wall_type = line.int(1)),
    play("jumpheight jump_height:4", |file, line| file.settings().jump_height = line.float(1)),
    play("jumpspeed", |file, line| file.settings().jump_speed = line.plain_float(1) / 10.0),
    play("jumpspeedf jump_speed:4", |file, line| file.settings().jump_speed = line.plain_float(1)),
    play("jumpspecial:4", |file, line| file.settings().jump_special = line.int(1)),
    play("air_control:4", |file, line| file.settings().air_control = line.switches(1)),
    play("jumpmove", |file, line| {
        let control = &mut file.settings().air_control;
        *control = control.with_jumpmove_x(line.int(1)).with_jumpmove_z(line.int(2));
    }),
    play("walkoffmove", |file, line| {
        let control = &mut file.settings().air_control;
        *control = control.with_walkoffmove_x(line.int(1)).with_walkoffmove_z(line.int(2));
    }),
    play("running", |file, line| {
        let settings = file.settings();
        settings.run_speed = line.float(1) / 10.0;
        (settings.run_jump_height, settings.run_jump_distance) = (line.float(2), line.float(3));
        settings.run |= RunFlags::X_LEFT_ENABLED | RunFlags::X_LEFT_INITIAL;
        settings.run |= RunFlags::X_RIGHT_ENABLED | RunFlags::X_RIGHT_INITIAL;
        settings.run.set(RUN_Z, line.on(4));
        settings.run.set(RunFlags::LAND, line.on(5));
    }),
    play("run_config:4", |file, line| file.settings().run = line.switches(1)),
    play("run.speed.x", |file, line| file.settings().run_speed = line.float(1)),
    play("run.jump.x", |file, line| file.settings().run_jump_distance = line.float(1)),
    play("run.jump.y", |file, line| file.settings().run_jump_height = line.float(1)),
    play("run.jump.continue", |file, line| file.settings().run.set(RunFlags::LAND, line.on(1))),
    play("run.move.z", |file, line| file.settings().run.set(RUN_Z, line.on(1))),
    play("move_config:4", |file, line| file.settings().movement = line.switches(1)),
    play("subject_to_basemap", |file, line| file.limit(MoveFlags::SUBJECT_TO_BASEMAP, line.int(1) > 0)),
    play("subject_to_gravity", |file, line| file.limit(MoveFlags::SUBJECT_TO_GRAVITY, line.int(1) > 0)),
    play("subject_to_hole", |file, line| file.limit(MoveFlags::SUBJECT_TO_HOLE, line.on(1))),
    play("subject_to_maxz", |file, line| file.limit(MoveFlags::SUBJECT_TO_MAX_Z, line.on(1))),
    play("subject_to_minz", |file, line| file.limit(MoveFlags::SUBJECT_TO_MIN_Z, line.on(1))),
    play("subject_to_obstacle", |file, line| file.limit(MoveFlags::SUBJECT_TO_OBSTACLE, line.on(1))),
    play("subject_to_platform", |file, line| file.limit(MoveFlags::SUBJECT_TO_PLATFORM, line.on(1))),
    play("subject_to_screen", |file, line| file.limit(MoveFlags::SUBJECT_TO_SCREEN, line.on(1))),
    play("subject_to_wall", |file, line| file.limit(MoveFlags::SUBJECT_TO_WALL, line.on(1))),
    play("no_adjust_base", |file, line| file.limit(MoveFlags::NO_ADJUST_BASE, line.int(1) > 0)),
    play("nohithead", |file, line| file.limit(MoveFlags::NO_HIT_HEAD, line.on(1))),
    play("nomove", |file, line| {
        let settings = file.settings();
        settings.movement.extend(line.on(1).then_some(MoveFlags::NO_MOVE));
        settings.pain.extend(line.on(1).then_some(PainFlags::FALL_DISABLE));
        settings.movement.extend(line.on(2).then_some(MoveFlags::NO_FLIP));
    }),
];

impl Parser {
    fn limit(&mut self, flag: MoveFlags, on: bool) {
        self.settings().movement.set(flag, on);
    }
}
