//! The commands with which an animation creates other entities.

use super::attack::direction;
use super::boxes::numbered;
use super::{Parser, axis};
use crate::commands::{Row, play, show};
use crate::text::Line;
use crate::*;

pub(super) const ROWS: &[Row<Parser>] = &[
    play("subentity custentity", |file, line| {
        if line.has(1) {
            file.animation(line).sub_entity = line.model(1);
        }
    }),
    play("spawnframe", |file, line| file.animation(line).spawn = file.sub_entity_frame(line)),
    play("summonframe", |file, line| file.animation(line).summon = file.sub_entity_frame(line)),
    play("unsummonframe", |file, line| file.animation(line).unsummon_frame = file.frame_argument(line)),
    // Projectiles.
    play("throwframe pshotframe pshotframew pshotframeno", |file, line| {
        file.launch(line).throw_frame = file.frame_argument(line);
    }),
    play("shootframe", |file, line| file.launch(line).shoot_frame = file.frame_argument(line)),
    play("tossframe pbombframe", |file, line| {
        file.launch(line).toss_frame = file.frame_argument(line);
        file.projectile(line).velocity.y = Projectile::MODEL_LIFT;
    }),
    play("custknife custpshot custpshotw", |file, line| file.projectile(line).knife = line.model(1)),
    play("custpshotno", |file, line| file.projectile(line).flash = line.model(1)),
    play("custbomb custpbomb", |file, line| file.projectile(line).bomb = line.model(1)),
    play("custstar", |file, line| file.projectile(line).star = line.model(1)),
    play("starvelocity", |file, line| file.projectile(line).star_velocity = [1, 2, 3].map(|index| line.float(index))),
    play("projectile_position_{x,y,z}:4", |file, line| {
        *axis(&mut file.projectile(line).position, line) = line.int(1) as f32;
    }),
    play("projectile_velocity_{x,y,z}:4", |file, line| {
        *axis(&mut file.projectile(line).velocity, line) = line.float(1)
    }),
    play("projectile_direction_adjust:4", |file, line| file.projectile(line).direction = direction(line)),
    play("projectile_offense:4", |file, line| {
        let of_parent = line.one_of(1, Severity::Warning, "source", [("parent", true), ("self", false)]);
        file.projectile(line).parent_offense = of_parent.unwrap_or_default();
    }),
    show("projectile_color_set_adjust:4", |file, line| {
        file.projectile(line).map = match line.lower(1).as_str() {
            "none" => MapAdjust::NONE,
            _ => map_adjust(line),
        };
    }),
    // Children.
    play("child_spawn_index:4", |file, line| file.next_frame.child_index = line.int(1)),
    play("child_spawn_model:4", |file, line| file.child(line).model = line.model(1)),
    play("child_spawn_config:4", |file, line| file.child(line).flags = line.switches(1)),
    play("child_spawn_aimove:4", |file, line| file.child(line).ai_move = line.switches(1)),
    play("child_spawn_move_config:4", |file, line| file.child(line).movement = line.switches(1)),
    play("child_spawn_hostile:4", |file, line| file.child(line).hostile = line.switches(1)),
    play("child_spawn_candamage:4", |file, line| file.child(line).damages = line.switches(1)),
    play("child_spawn_projectilehit:4", |file, line| file.child(line).damages_indirectly = line.switches(1)),
    play("child_spawn_direction_adjust:4", |file, line| file.child(line).direction = direction(line)),
    play("child_spawn_offset_{x,y,z}:4", |file, line| *axis(&mut file.child(line).offset, line) = line.int(1)),
    play("child_spawn_velocity_{x,y,z}:4", |file, line| *axis(&mut file.child(line).velocity, line) = line.float(1)),
    play("child_spawn_takedamage:4", |file, line| {
        file.child(line).takes_damage = line.one_of(1, Severity::Warning, "damage handler", HANDLERS).flatten();
    }),
    show("child_spawn_color:4", |file, line| file.child(line).map = map_adjust(line)),
    play("child_spawn_preset_bomb:4", |file, line| {
        preset(file.child(line), AiMove::BOMB, ChildFlags::BEHAVIOR_BOMB | ChildFlags::LAUNCH_TOSS);
    }),
    play("child_spawn_preset_shot:4", |file, line| {
        let flags = ChildFlags::BEHAVIOR_SHOT | ChildFlags::LAUNCH_THROW | ChildFlags::GRAVITY_OFF;
        preset(file.child(line), AiMove::ARROW, flags);
        file.child(line).takes_damage = Some(DamageStyle::Arrow);
    }),
];

const HANDLERS: [(&str, Option<DamageStyle>); 6] = [
    ("none", None),
    ("arrow", Some(DamageStyle::Arrow)),
    ("biker", Some(DamageStyle::Biker)),
    ("common", Some(DamageStyle::Common)),
    ("obstacle", Some(DamageStyle::Obstacle)),
    ("player", Some(DamageStyle::Player)),
];

impl Parser {
    fn sub_entity_frame(&self, line: &Line) -> Option<SubEntityFrame> {
        let position = Vec3::new(line.float(2), line.float(4), line.float(3));
        self.frame_argument(line).map(|frame| SubEntityFrame { frame, position, placement: Placement(line.int(5)) })
    }

    fn projectile(&mut self, line: &Line) -> &mut Projectile {
        self.animation(line).projectile.get_or_insert_default()
    }

    /// Takes the height from the second argument, unless that is 0.
    fn launch(&mut self, line: &Line) -> &mut Projectile {
        let projectile = self.projectile(line);
        if line.on(2) {
            projectile.position.y = line.int(2) as f32;
        }
        projectile
    }

    /// A child that is given no model is the first of models.txt.
    fn child(&mut self, line: &Line) -> &mut ChildSpawn {
        let index = self.next_frame.child_index;
        let fresh = ChildSpawn { index, model: Some(ModelId(0)), ai_move: AiMove::DEFAULT, ..ChildSpawn::default() };
        numbered(&mut self.next_frame.children, line, |child| child.index == index, fresh)
    }
}

fn map_adjust(line: &Line) -> MapAdjust {
    match line.lower(1).as_str() {
        "parent_index" => MapAdjust::PARENT_INDEX,
        "parent_table" => MapAdjust::PARENT_TABLE,
        _ => MapAdjust(line.int(1)),
    }
}

fn preset(child: &mut ChildSpawn, ai_move: AiMove, flags: ChildFlags) {
    let on_its_side =
        ChildFlags::FACTION_DAMAGE_PARENT | ChildFlags::FACTION_HOSTILE_PARENT | ChildFlags::FACTION_INDIRECT_PARENT;
    child.flags = flags | on_its_side | ChildFlags::AUTOKILL_HIT;
    child.flags |= ChildFlags::MOVE_CONFIG_PARAMETER | ChildFlags::RELATIONSHIP_OWNER;
    child.movement = MoveFlags::SUBJECT_TO_HOLE | MoveFlags::SUBJECT_TO_PLATFORM | MoveFlags::SUBJECT_TO_WALL;
    child.movement |= MoveFlags::NO_ADJUST_BASE | MoveFlags::SUBJECT_TO_MIN_Z | MoveFlags::SUBJECT_TO_MAX_Z;
    (child.ai_move, child.direction) = (ai_move, DirectionAdjust::SAME);
}
