//! `type` and `subtype`. Each also sets other things, over whatever the lines before it said.

use std::sync::Arc;

use super::Parser;
use crate::commands::{Row, play};
use crate::text::Line;
use crate::*;

pub(super) const ROWS: &[Row<Parser>] = &[play("type", set_type), play("subtype", set_subtype)];

const TYPES: [(&str, EntityType); 13] = [
    ("none", EntityType::NONE),
    ("player", EntityType::PLAYER),
    ("enemy", EntityType::ENEMY),
    ("npc", EntityType::NPC),
    ("item", EntityType::ITEM),
    ("obstacle", EntityType::OBSTACLE),
    ("steamer", EntityType::STEAMER),
    ("projectile", EntityType::PROJECTILE),
    ("pshot", EntityType::SHOT),
    ("trap", EntityType::TRAP),
    ("text", EntityType::TEXT_BOX),
    ("endlevel", EntityType::END_LEVEL),
    ("panel", EntityType::PANEL),
];

const SUBTYPES: [(&str, Subtype); 11] = [
    ("biker", Subtype::BIKER),
    ("arrow", Subtype::ARROW),
    ("notgrab", Subtype::NOTGRAB),
    ("touch", Subtype::TOUCH),
    ("weapon", Subtype::WEAPON),
    ("noskip", Subtype::NOSKIP),
    ("flydie", Subtype::FLYDIE),
    ("both", Subtype::BOTH),
    ("project", Subtype::PROJECTILE),
    ("follow", Subtype::FOLLOW),
    ("chase", Subtype::CHASE),
];

const GRAVITY: MoveFlags = MoveFlags::SUBJECT_TO_GRAVITY;
const HOLES: MoveFlags = MoveFlags::SUBJECT_TO_HOLE;
const OBSTACLES: MoveFlags = MoveFlags::SUBJECT_TO_OBSTACLE;
const SCREEN: MoveFlags = MoveFlags::SUBJECT_TO_SCREEN;
const OWN_BASE: MoveFlags = MoveFlags::NO_ADJUST_BASE;
const DEPTH: MoveFlags = MoveFlags::SUBJECT_TO_MIN_Z.union(MoveFlags::SUBJECT_TO_MAX_Z);
const TERRAIN: MoveFlags =
    MoveFlags::SUBJECT_TO_BASEMAP.union(MoveFlags::SUBJECT_TO_PLATFORM).union(MoveFlags::SUBJECT_TO_WALL).union(HOLES);
const GROUNDED: MoveFlags = GRAVITY.union(TERRAIN).union(DEPTH);

fn set_type(file: &mut Parser, line: &Line) {
    let Some(kind) = line.one_of(1, Severity::Error, "type", TYPES) else { return };
    let settings = file.settings();
    settings.kind = if kind == EntityType::PROJECTILE { settings.kind | kind } else { kind };

    let (bounces_off_walls, nothing) = (MoveFlags::PROJECTILE_WALL_BOUNCE, MoveFlags::empty());
    let (gained, lost) = match kind {
        EntityType::NONE => (GRAVITY | OWN_BASE, TERRAIN | DEPTH | OBSTACLES | SCREEN),
        EntityType::PLAYER => (GROUNDED | OBSTACLES | SCREEN, OWN_BASE),
        EntityType::ENEMY | EntityType::NPC | EntityType::ITEM => (GROUNDED | OBSTACLES, OWN_BASE),
        EntityType::OBSTACLE | EntityType::TRAP => (GROUNDED, OWN_BASE),
        EntityType::PROJECTILE => (GROUNDED | bounces_off_walls | MoveFlags::PROJECTILE_BASE_DIE, SCREEN),
        EntityType::SHOT => (GRAVITY | DEPTH | OWN_BASE | bounces_off_walls, TERRAIN | SCREEN),
        EntityType::TEXT_BOX => (DEPTH, GRAVITY),
        EntityType::END_LEVEL => (GRAVITY | TERRAIN | OBSTACLES, nothing),
        EntityType::PANEL => (GRAVITY | OWN_BASE, nothing),
        _ => (nothing, nothing),
    };
    settings.movement = (settings.movement | gained) - lost;
    settings.bounce |= kind.intersects(EntityType::PLAYER | EntityType::ENEMY | EntityType::NPC);

    match kind {
        EntityType::PLAYER => {
            settings.block |= BlockFlags::ACTIVE;
            settings.attack_chain = [1, 1, 2, 3, 1, 1, 1, 1, 1, 1, 1, 1];
            settings.chain_length = 4;
        }
        // OpenBOR means to set the attack style `noattack` here, and sets the movement style with the same bit.
        EntityType::OBSTACLE => add_style(settings, AiMove::NOMOVE | AiMove::CHASEZ, 0),
        EntityType::PROJECTILE => add_style(settings, AiMove::empty(), line.module().video().width / 2),
        EntityType::SHOT => add_style(settings, AiMove::ARROW, 200),
        EntityType::STEAMER => settings.offscreen_kill = 80,
        EntityType::PANEL => settings.antigravity = 1.0,
        _ => {}
    }
}

fn set_subtype(file: &mut Parser, line: &Line) {
    let Some(subtype) = line.one_of(1, Severity::Error, "subtype", SUBTYPES) else { return };
    let settings = file.settings();
    settings.subtype = subtype;
    let flying = (settings.movement | GRAVITY | DEPTH) - TERRAIN - SCREEN;
    match subtype {
        Subtype::BIKER => {
            add_style(settings, AiMove::BIKER, 300);
            settings.movement = (flying | HOLES) - OWN_BASE;
            Arc::make_mut(&mut settings.defense).iter_mut().for_each(|defense| defense.damage.factor = 2.0);
        }
        Subtype::ARROW => {
            add_style(settings, AiMove::ARROW, 200);
            settings.movement = flying | OWN_BASE;
        }
        Subtype::FOLLOW => _ = settings.follow.get_or_insert_default(),
        _ => {}
    }
}

fn add_style(settings: &mut ModelSettings, style: AiMove, offscreen_kill: i32) {
    settings.ai_move = style | if settings.ai_move.is_empty() { AiMove::NORMAL } else { settings.ai_move };
    if settings.offscreen_kill == 0 {
        settings.offscreen_kill = offscreen_kill;
    }
}
