//! The players and their keys.

use borscope_module::{Keys, ModelSettings};
use borscope_script::{Value, suggestion};
use borscope_traces::PLAYERS;

use super::fields::Field;
use super::properties::{Table, accessors, assign, both, fields, readable, writable};
use super::{Arguments, Functions, Outcome, play};
use crate::players::BUTTONS;
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[
    &accessors!("getplayerproperty", "changeplayerproperty", PLAYER, Word, |_, given| index(given)?),
    // It gives the last key's bit if all are down, and else 0.
    &[play("playerkeys", |world, given| {
        let player = &world.players[index(given.at_least(3)?)?];
        let keys = [player.held, player.pressed, player.released]
            .get(given.get(1).int().unwrap_or(0) as usize)
            .copied()
            .unwrap_or(player.held);
        let mut found = Keys::all();
        for &name in given.from(2).0 {
            found = if found.is_empty() { found } else { keys & key_named(world, name)? };
        }
        Ok(found.read(world))
    })],
];

const KEYS: &[(&str, Keys)] = &[
    ("attack", Keys::ATTACK),
    ("jump", Keys::JUMP),
    ("special", Keys::SPECIAL),
    ("moveleft", Keys::LEFT),
    ("moveright", Keys::RIGHT),
    ("moveup", Keys::UP),
    ("movedown", Keys::DOWN),
    ("attack2", Keys::ATTACK2),
    ("attack3", Keys::ATTACK3),
    ("attack4", Keys::ATTACK4),
    ("start", Keys::START),
    ("esc", Keys::ESCAPE),
    ("screenshot", Keys::SCREENSHOT),
    ("anybutton", BUTTONS),
];

static PLAYER: Table<usize> = Table::new(
    "player property",
    "",
    &[
        fields![|world, index| player(world, index);
            "entity ent" => entity, optional; "colourmap" => map; "lives" => lives; "weapnum" => weapon;
            "hasplayed" => has_played; "joining" => joining; "spawnhealth" => entry_health; "spawnmp" => entry_mp;
            "keys" => held; "newkeys" => pressed; "releasekeys" => released; "playkeys" => unused; "disablekeys" => disabled;
        ],
        &[
            both(
                "name",
                |world, index, _| Ok(world.scripting.machine.strings.make_shared(&world.players[index].name).into()),
                |world, index, given| Ok(world.players[index].name = given.string(0, world)?.into()),
            ),
            both(
                "score",
                |world, index, _| Ok(world.players[index].score.read(world)),
                |world, index, given| {
                    let score = [given.int(0)?.clamp(0, 999_999_999).into()];
                    assign!(world, Arguments(&score) => world.players[index].score)
                },
            ),
            both(
                "credits",
                |world, index, _| Ok((*world.credits_mut(index)).into()),
                |world, index, given| assign!(world, given => *world.credits_mut(index)),
            ),
            writable("weapon", |world, index, given| {
                let (number, keeps) = (given.int(0)?, given.int_or(1, 0)? == 0);
                Ok(world.players[index]
                    .entity
                    .into_iter()
                    .for_each(|entity| world.set_weapon_with(entity, number, keeps)))
            }),
            both(
                "combostep",
                |world, index, _| Ok(world.players[index].history_next.read(world)),
                |world, index, given| {
                    Ok(world.players[index].history_next = given.int(0)? as usize % world.players[index].history.len())
                },
            ),
            both(
                "combokey",
                |world, index, given| Ok(press(world, index, given)?.keys.read(world)),
                |world, index, given| assign!(world, given.from(1) => press(world, index, given)?.keys),
            ),
            both(
                "inputtime",
                |world, index, given| Ok(press(world, index, given)?.at.read(world)),
                |world, index, given| assign!(world, given.from(1) => press(world, index, given)?.at),
            ),
            readable("numweapons", |world, index, _| {
                of_model(world, index, |model| model.weapon.list.as_ref().map_or(0, |list| list.len() as i32))
            }),
            readable("hmapl", |world, index, _| of_model(world, index, |model| model.maps.hidden.min)),
            readable("hmapu", |world, index, _| of_model(world, index, |model| model.maps.hidden.max)),
            readable("mapcount", |world, index, _| {
                Ok(world.loaded_named(&world.players[index].name).map_or(0, |model| world.map_count(model) + 1).into())
            }),
        ],
    ],
);

fn player(world: &mut World, index: usize) -> &mut crate::players::Player {
    &mut world.players[index]
}

/// What is not a number means the first player.
fn index(given: Arguments) -> Outcome<usize> {
    let index = given.get(0).int().unwrap_or(0);
    usize::try_from(index)
        .ok()
        .filter(|&index| index < PLAYERS)
        .ok_or_else(|| format!("expected a player from 0 to {}, but got {index}", PLAYERS - 1))
}

fn key_named(world: &World, name: Value) -> Outcome<Keys> {
    let Some(text) = name.text().map(|name| world.bytes(name)) else { return Ok(Keys::empty()) };
    let found = KEYS.iter().find(|(known, _)| known.as_bytes().eq_ignore_ascii_case(text)).map(|&(_, keys)| keys);
    found.ok_or_else(|| {
        format!(
            "there is no key {}{}",
            world.describe(name),
            suggestion(&world.printed(name), KEYS.iter().map(|(known, _)| known))
        )
    })
}

fn press<'a>(world: &'a mut World, index: usize, given: Arguments) -> Outcome<&'a mut crate::players::Press> {
    given.read(0, "a place in the history of keys", |place| world.players[index].history.get_mut(place.int()? as usize))
}

fn of_model(world: &World, index: usize, part: fn(&ModelSettings) -> i32) -> Outcome {
    Ok(world
        .loaded_named(&world.players[index].name)
        .and_then(|model| world.models.get(model))
        .map_or(0, |model| part(&model.settings))
        .into())
}
