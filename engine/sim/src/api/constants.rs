//! `openborconstant`.

use std::sync::LazyLock;

use borscope_module::{Builds, Command, ModelId, Module, Spelling, Support};
use borscope_script::{Literal, Value, suggestion};
use rustc_hash::FxHashMap;

use super::{Functions, Outcome, play};
use crate::world::World;

/// With a number after it, the handle that a model's animation gets when it is loaded.
pub(crate) const ANIMATION_HANDLE: &str = "__animation_";

static TABLE: LazyLock<FxHashMap<String, (Option<i32>, Builds)>> = LazyLock::new(|| {
    let (mut table, mut prefix) = (FxHashMap::default(), "");
    for word in
        include_str!("constants.txt").lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)
    {
        if let Some(next) = word.strip_prefix('[').and_then(|word| word.strip_suffix(']')) {
            prefix = next;
        } else {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            table.extend(
                Spelling::list(name)
                    .into_iter()
                    .map(|spelling| (format!("{prefix}{}", spelling.name), (value.parse().ok(), spelling.builds))),
            );
        }
    }
    table
});

type Bound = (&'static str, fn(&World) -> i32);

/// Constants that take their value when a script is loaded, and keep it through later levels.
const BOUND: &[Bound] = &[
    ("PLAYER_MIN_Z", |world| world.level.depth.min),
    ("PLAYER_MAX_Z", |world| world.level.depth.max),
    ("BGHEIGHT", |world| world.level.depth.background_height),
    ("FRONTPANEL_Z", |world| world.level.depth.front_panel_z()),
    ("SCREENPANEL_Z", |world| world.level.depth.screen_panel_z()),
    ("NEONPANEL_Z", |world| world.level.depth.neon_panel_z()),
    ("PANEL_Z", |world| world.level.depth.panel_z()),
    ("HOLE_Z", |world| world.level.depth.panel_z() + 4),
    ("SHADOW_Z", |world| world.level.depth.panel_z() + 3),
    ("MIRROR_Z", |world| world.level.depth.panel_z() + 45),
    ("MAX_WALL_HEIGHT", |world| world.max_wall_height),
    ("COUNTER_SPEED", World::count_length),
    ("GRAB_STALL", |world| world.grab_stall() - world.now),
    ("SAMPLE_GO", |world| world.engine_sound("go")),
    ("SAMPLE_BEAT", |world| world.engine_sound("beat1")),
    ("SAMPLE_BLOCK", |world| world.engine_sound("block")),
    ("SAMPLE_FALL", |world| world.engine_sound("fall")),
    ("SAMPLE_GET", |world| world.engine_sound("get")),
    ("SAMPLE_GET2", |world| world.engine_sound("money")),
    ("SAMPLE_JUMP", |world| world.engine_sound("jump")),
    ("SAMPLE_INDIRECT", |world| world.engine_sound("indirect")),
    ("SAMPLE_PUNCH", |world| world.engine_sound("punch")),
    ("SAMPLE_1UP", |world| world.engine_sound("1up")),
    ("SAMPLE_TIMEOVER", |world| world.engine_sound("timeover")),
    ("SAMPLE_BEEP", |world| world.engine_sound("beep")),
    ("SAMPLE_BEEP2", |world| world.engine_sound("beep2")),
    ("SAMPLE_BIKE", |world| world.engine_sound("bike")),
];

pub(super) static FUNCTIONS: Functions = &[&[play("openborconstant", |world, given| {
    let Some(name) = given.get(0).text().map(|_| given.string(0, world)).transpose()? else {
        return given.int(0).map(Value::from);
    };
    Ok(match find(world.module(), &name)? {
        Literal::Number(number) => number,
        Literal::Bound(key) => world.bound_constant(key, None),
        Literal::Text(text) => world.text(text),
    })
})]];

/// A constant that is the same in every game.
pub(super) fn fixed(name: &str) -> Option<i32> {
    TABLE.get(name)?.0
}

pub(super) fn builds(name: &str) -> Option<Builds> {
    Some(TABLE.get(name)?.1)
}

pub(super) fn names() -> Vec<Command> {
    TABLE
        .iter()
        .map(|(name, &(_, builds))| Command {
            spellings: vec![Spelling { name: name.clone(), builds }],
            support: Support::Simulated,
        })
        .collect()
}

fn simulated(module: &Module, name: &str) -> Option<Literal> {
    let number = fixed(name).or_else(|| module.numbering().constant(name)).map(|number| Literal::Number(number.into()));
    number.or_else(|| Some(Literal::Bound(BOUND.iter().position(|&(known, _)| known == name)? as u32)))
}

/// None for a name that OpenBOR knows but that is not simulated.
pub(super) fn find(module: &Module, name: &str) -> Outcome<Literal> {
    if let Some(constant) = simulated(module, &name.to_ascii_uppercase()) {
        return Ok(constant);
    }
    let animations = borscope_module::AnimationId::NAMES.iter().map(|name| format!("ANI_{name}"));
    let attack_types = borscope_module::AttackType::NAMES.iter().map(|name| format!("ATK_{name}"));
    Err(format!(
        "there is no constant `{name}`{}",
        suggestion(name, TABLE.keys().cloned().chain(animations).chain(attack_types))
    ))
}

/// A constant without `openborconstant` around it, as the manual writes them.
pub(super) fn find_bare(module: &Module, name: &str) -> Option<Literal> {
    match name.strip_prefix(ANIMATION_HANDLE) {
        Some(ordinal) => ordinal.parse::<u32>().ok()?.checked_add(BOUND.len() as u32).map(Literal::Bound),
        None => simulated(module, name),
    }
}

impl World {
    pub(crate) fn bound_constant(&self, key: u32, model: Option<ModelId>) -> Value {
        let handle = || Some(self.models.get(model?)?.declared.get(key as usize - BOUND.len())?.handle());
        BOUND.get(key as usize).map(|(_, value)| value(self)).or_else(handle).into()
    }
}
