//! Models and their animations.

use std::sync::Arc;

use borscope_module::{EntityType, ModelId, ModelSettings};
use borscope_script::Value;

use super::fields::Field;
use super::properties::{Table, accessors, decoration, fields, opaque, readable};
use super::{Arguments, Functions, Outcome, play};

use crate::scripting::Handle;
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[
    &[
        play("loadmodel", |world, given| {
            let model = world.known_model(&given.string(0, world)?)?;
            world.game.prepare([model]);
            world.load_model(model, given.int_or(1, 0)?);
            if given.len() > 2 {
                world.allow_choice(model, given.get(2).is_true());
            }
            world.changing(|_| Handle::Model(model))
        }),
        play("unload_model:4", |world, given| {
            let model = world.known_model(&given.string(0, world)?)?;
            world.changing(|world| world.unload_model(model))
        }),
        play("getmodelproperty", |world, given| {
            let model = listed_model(world, given)?;
            let entry = world.module().models()[model.index()].clone();
            Ok(match given.int(1)? {
                0 => entry.preload.into(),
                1 => world.models.get(model).map_or(Value::NULL, |_| Handle::Model(model).into()),
                2 => world.text(&*entry.name),
                3 => world.text(&*entry.path),
                4 => world.allowed_choices().contains(&model).into(),
                _ => Value::EMPTY,
            })
        }),
        play("changemodelproperty", |world, given| {
            let (model, is_about_choice) = (listed_model(world, given)?, given.int(1)? == 4);
            world.changing(|world| {
                given.get(2).int().filter(|_| is_about_choice).map(|on| world.allow_choice(model, on != 0))
            })
        }),
    ],
    &accessors!("get_model_property:4", "set_model_property:4", MODEL, Constant, |_, given| given.get(0)),
    &accessors!("get_colorset_property:4", "set_colorset_property:4", COLORSET, Constant, |_, given| given.get(0)),
];

static MODEL: Table<Value> = Table::new(
    "model property",
    "MODEL_PROPERTY_",
    &[
        fields![|world, pointer| settings(world, pointer)?;
            "TYPE" => kind; "SUBTYPE" => subtype; "HP" => health; "MP" => mp; "SCORE" => score; "MULTIPLE" => score_multiple;
            "ACTION_FREEZE" => smart_bomb_freezes; "AIR_CONTROL" => air_control; "ANTI_GRAVITY" => antigravity; "BOUNCE" => bounce;
            "BLOCK_CONFIG_FLAGS" => block; "BLOCK_ODDS" => block_odds; "BLOCK_PAIN" => block_pain; "BLOCK_THRESHOLD" => block_threshold;
            "DEATH_CONFIG_FLAGS" => death; "MOVE_CONFIG_FLAGS" => movement; "PAIN_CONFIG_FLAGS" => pain; "RUN_CONFIG_FLAGS" => run;
            "ENHANCED_DELAY_CAP_MAX" => delay.cap.max; "ENHANCED_DELAY_CAP_MIN" => delay.cap.min;
            "ENHANCED_DELAY_RANGE_MAX" => delay.range.max; "ENHANCED_DELAY_RANGE_MIN" => delay.range.min;
            "ENHANCED_DELAY_MODIFIER" => delay.modifier; "ENHANCED_DELAY_MULTIPLIER" => delay.factor;
            "GROUND" => ground; "GUARD_POINTS" => guard_points; "GUARD_RATE" => guard_rate; "PRIORITY" => priority;
            "MAKE_INVINCIBLE" => spawn_invincibility; "RISE_INVINCIBLE" => rise_invincibility; "REMOVE_CONFIG" => remove_on_hit;
            "OFF_SCREEN_KILL" => offscreen_kill; "OFF_SCREEN_NO_ATTACK" => offscreen_no_attack_factor; "SCROLL" => scroll;
            "RUN_JUMP_HEIGHT" => run_jump_height; "RUN_JUMP_LENGTH" => run_jump_distance; "RUN_SPEED" => run_speed;
            "BLEND_MODE" => blend; "FLIP" => to_flip; "HUD_DISABLE" => no_life_bar; "LAYER" => layer; "QUAKE_CONFIG" => quake;
            "SHADOW_CONFIG_FLAGS" => shadow_flags; "SHADOW_INDEX" => shadow;
        ],
        &[
            readable("NAME TEST_FIXED TEST_POINTER", |world, pointer, _| {
                settings(world, pointer).map(|settings| settings.name.clone()).map(|name| world.text(&*name))
            }),
            readable("PATH", |world, pointer, _| {
                settings(world, pointer).map(|settings| settings.path.clone()).map(|path| world.text(&*path))
            }),
            readable("INDEX", |world, pointer, _| {
                settings(world, pointer)
                    .map(|settings| settings.name.clone())
                    .map(|name| world.module().find_model(&name).read(world))
            }),
            // Their own functions find these parts through the model.
            readable("COLORSET FACTION", |_, pointer, _| Ok(pointer)),
            opaque("CHILD_FOLLOW WEAPON"),
            decoration("HUD_POPUP ICON SPAWN_HUD"),
        ],
    ],
);

static COLORSET: Table<Value> = Table::new(
    "colorset property",
    "COLORSET_PROPERTY_",
    &[fields![|world, pointer| settings(world, pointer)?.maps;
        "BURN" => burn; "FROZEN" => frozen; "SHOCK" => shock; "KO" => knock_out; "KO_CONFIG" => knock_out_when;
        "HIDE_START" => hidden.min; "HIDE_END" => hidden.max;
    ]],
);

pub(super) fn settings(world: &mut World, pointer: Value) -> Outcome<&mut ModelSettings> {
    let found = match Handle::of(pointer) {
        Some(Handle::Settings(entity)) => Some(&mut *world.entities[entity].settings),
        Some(Handle::Model(model)) => world.models.get_mut(model).map(|model| &mut model.settings),
        _ => None,
    };
    found.ok_or_else(|| "expected a loaded model".into())
}

/// By its name or by its place in models.txt.
fn listed_model(world: &World, given: Arguments) -> Outcome<ModelId> {
    match given.get(0).int() {
        Some(index) if (index as usize) < world.module().models().len() => Ok(ModelId(index.cast_unsigned())),
        Some(index) => Err(format!("there is no model number {index}")),
        None => world.known_model(&given.string(0, world)?),
    }
}

impl World {
    pub(crate) fn known_model(&self, name: &str) -> Outcome<ModelId> {
        let known = self.module().models().iter().map(|entry| &entry.name);
        self.module()
            .find_model(name)
            .ok_or_else(|| format!("the game has no model `{name}`{}", borscope_script::suggestion(name, known)))
    }

    pub(super) fn loaded_model(&self, name: &str) -> Outcome<ModelId> {
        Some(self.known_model(name)?)
            .filter(|&model| self.models.get(model).is_some())
            .ok_or_else(|| format!("the model `{name}` is not loaded"))
    }

    pub(super) fn model_name(&mut self, model: ModelId) -> Value {
        let name = self.models.get(model).map_or("", |model| &model.settings.name);
        self.scripting.machine.strings.make(name.as_bytes()).into()
    }

    fn allowed_choices(&self) -> Arc<[ModelId]> {
        let players = || {
            self.models
                .all()
                .filter(|(_, model)| model.settings.kind == EntityType::PLAYER)
                .map(|(model, _)| model)
                .collect()
        };
        self.campaign.allowed.clone().unwrap_or_else(players)
    }

    fn allow_choice(&mut self, model: ModelId, is_allowed: bool) {
        self.campaign.allowed = Some(
            self.allowed_choices()
                .iter()
                .copied()
                .filter(|&other| other != model)
                .chain(is_allowed.then_some(model))
                .collect(),
        );
    }
}
