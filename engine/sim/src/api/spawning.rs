//! New entities by script.

use borscope_module::{Projectile, Vec3};
use borscope_script::Value;

use super::properties::{Table, assign, fields, writable};
use super::{Arguments, Functions, Naming, Outcome, play};
use crate::entity::{Direction, Entrance, Launch};
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[&[
    play("clearspawnentry", |world, _| Ok((*entry(world) = Entrance::default()).into())),
    play("setspawnentry", |world, given| {
        ENTRY.set(world, (), given.at_least(2)?, Naming::Word)?;
        let wants_number = ENTRY.get(world, (), given, Naming::Word).is_ok_and(|value| value.exact_int().is_some());
        Ok((!wants_number || given.get(1).int().is_some()).into())
    })
    .keyed(0, &ENTRY, Naming::Word),
    play("spawn", |world, _| {
        let entrance = entry(world).clone();
        let bosses = i32::from(entrance.spawn.boss);
        (world.level.bosses_left, world.level.settings.boss_count) =
            (world.level.bosses_left + bosses, world.level.settings.boss_count + bosses);
        Ok(world.spawn_entrance(&entrance).map(|entity| world.handle(Some(entity))).into())
    }),
    play("projectile", projectile),
]];

static ENTRY: Table<()> = Table::new(
    "spawn entry property",
    "",
    &[
        fields![|world, ()| entry(world);
            "health" => spawn.health[0]; "2phealth" => spawn.health[1]; "3phealth" => spawn.health[2]; "4phealth" => spawn.health[3];
            "mp" => spawn.mp; "map" => spawn.map; "alpha" => spawn.blend; "multiple" => spawn.score_multiple; "nolife" => spawn.no_life_bar;
            "boss" => spawn.boss; "flip" => spawn.flip; "credit" => spawn.credit; "aggression" => spawn.aggression;
            "itemhealth" => spawn.item.health; "itemmap" => spawn.item.map; "parent" => parent; "type" => entity_type;
        ],
        &[
            writable("name", |world, (), given| {
                Ok(entry(world).spawn.model = world.loaded_named(&given.string(0, world)?))
            }),
            writable("weapon", |world, (), given| {
                Ok(entry(world).spawn.weapon = world.loaded_named(&given.string(0, world)?))
            }),
            writable("alias", |world, (), given| {
                Ok(entry(world).spawn.alias =
                    Some(given.string(0, world)?).filter(|alias| !alias.is_empty()).map(Into::into))
            }),
            writable("itemalias", |world, (), given| {
                Ok(entry(world).spawn.item.alias = Some(given.string(0, world)?.into()))
            }),
            writable("item", |world, (), given| carry(world, given, 0)),
            writable("2pitem", |world, (), given| carry(world, given, 1)),
            writable("3pitem", |world, (), given| carry(world, given, 2)),
            writable("4pitem", |world, (), given| carry(world, given, 3)),
            writable("coords", |world, (), given| {
                let at = &mut world.scripting.surroundings.spawn_entry.spawn.position;
                let given = Arguments(&given.0[..given.0.iter().take_while(|value| value.decimal().is_some()).count()]);
                assign!(world, given => at.x, at.z, at.y)
            }),
            writable("dying", |world, (), given| {
                let dying = &mut world.scripting.surroundings.spawn_entry.spawn.dying;
                assign!(world, given => dying.slow_map, dying.slow_below, dying.fast_below)
            }),
        ],
    ],
);

fn entry(world: &mut World) -> &mut Entrance {
    &mut world.scripting.surroundings.spawn_entry
}

fn carry(world: &mut World, given: Arguments, extra_players: i32) -> Outcome<()> {
    let model = world.loaded_named(&given.string(0, world)?);
    let item = &mut entry(world).spawn.item;
    Ok((item.model, item.extra_players) = (model, extra_players))
}

/// `projectile([relative,] name, x, z, y, direction, stationary, is_bomb, map)`, thrown by the acting entity.
fn projectile(world: &mut World, given: Arguments) -> Outcome {
    let is_relative = given.get(0).exact_int().is_some_and(|number| number != 0);
    let (given, thrower) = (given.from(is_relative.into()), world.acting);
    let Some(model) = given.string(0, world).ok().and_then(|name| world.module().find_model(&name)) else {
        return Ok(Value::NULL);
    };
    let mut command = Projectile::default();
    let thrown = if given.get(6).int() == Some(1) {
        (command.bomb, command.velocity.y) = (Some(model), Projectile::MODEL_LIFT);
        world.throw_bomb(thrower, &mut command)
    } else {
        command.knife = Some(model);
        world.throw_knife(thrower, &mut command)
    };
    let Some(thrown) = thrown else { return Ok(Value::NULL) };
    let (from, facing, hand) = (
        world[thrower].position,
        world[thrower].direction,
        world.animation(thrower).projectile.map(|own| own.position.y),
    );
    let (x, z, y) = (given.float(1), given.float(2), given.float(3));
    let (base, this) = (world[thrower].base, &mut world[thrown]);
    (this.base, this.position) = (
        base,
        match is_relative {
            true => Vec3::new(
                from.x + facing.ahead(x.unwrap_or(0.0)),
                from.y + y.or(hand).unwrap_or(0.0),
                from.z + z.unwrap_or(0.0),
            ),
            false => Vec3::new(
                x.unwrap_or(from.x),
                y.or(hand.map(|hand| from.y + hand)).unwrap_or(command.position.y),
                z.unwrap_or(from.z),
            ),
        },
    );
    this.direction =
        given.get(4).int().filter(|_| !is_relative).map_or(facing, |number| Direction::right_if(number > 0));
    this.launch |= Launch::BY_SCRIPT
        | match given.get(5).int() {
            None => Launch::empty(),
            Some(0) => Launch::BASE_AT_HEIGHT | Launch::MOVING,
            Some(_) => Launch::BASE_ON_FLOOR | Launch::STATIONARY,
        };
    world.set_map(thrown, given.get(7).int().unwrap_or(0));
    Ok(world.handle(Some(thrown)))
}
