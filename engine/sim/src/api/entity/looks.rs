//! Colours, shadows and icons.

use borscope_module::ShadowFlags;
use borscope_script::Value;

use crate::api::Outcome;
use crate::api::properties::{Property, Table, assign, both, fields, parts, readable, writable};
use crate::entity::{Colours, EntityRef};
use crate::scripting::Handle;
use crate::world::World;

pub(super) static FIELDS: &[Property<EntityRef>] = fields![|world, entity| world[entity];
    "alpha" => settings.blend; "setlayer" => settings.layer; "sortid SORT_ID" => sort_id; "blink BLINK" => blink;
    "shadow" => settings.shadow; "SHADOW_CONFIG_FLAGS" => shadow_flags; "nolife" => settings.no_life_bar; "ARROW_STATE ARROW_ON" => shows_arrow;
    "mapdefault COLORSET_DEFAULT" => map; "maptime COLORSET_TIME" => colours_until;
    "hmapl" => settings.maps.hidden.min; "hmapu" => settings.maps.hidden.max;
    "COLORSET_DYING_INDEX_1" => dying.slow_map; "COLORSET_DYING_INDEX_2" => dying.fast_map;
    "COLORSET_DYING_HEALTH_1" => dying.slow_below; "COLORSET_DYING_HEALTH_2" => dying.fast_below;
];

pub(super) static COMPUTED: &[Property<EntityRef>] = &[
    both(
        "map",
        |world, entity, _| shown_map(world, entity),
        |world, entity, given| Ok(given.get(0).int().into_iter().for_each(|map| world.set_map(entity, map))),
    ),
    readable("mapcount", |world, entity, _| Ok((world.map_count(world[entity].model) + 1).into())),
    both(
        "colourmap",
        |world, entity, _| Ok(table(world[entity].colours)),
        |world, entity, given| Ok(given.get(0).int().into_iter().for_each(|map| world.show_map(entity, map))),
    ),
    both(
        "COLORSET_TABLE",
        |world, entity, _| Ok(table(world[entity].colours)),
        |world, entity, given| {
            let (model, map) = if let Some(Handle::Colours(chosen)) = Handle::of(given.get(0)) {
                chosen
            } else {
                (world[entity].model, 0)
            };
            Ok(world[entity].colours = Colours { model, map: map.into() })
        },
    ),
    readable("colourtable", |world, entity, given| {
        Ok(table(Colours { model: world[entity].model, map: given.get(0).int().unwrap_or(0).wrapping_add(1) }))
    }),
    both(
        "komap",
        |world, entity, _| Ok(world[entity].settings.maps.knock_out.into()),
        |world, entity, given| assign!(world, given => world[entity].settings.maps.knock_out, world[entity].settings.maps.knock_out_when),
    ),
    both(
        "gfxshadow",
        |world, entity, _| Ok(world[entity].shadow_flags.contains(ShadowFlags::REPLICA).into()),
        |world, entity, given| {
            Ok(given
                .get(0)
                .int()
                .into_iter()
                .for_each(|on| world[entity].shadow_flags = world[entity].shadow_flags.with_gfxshadow(on != 0)))
        },
    ),
    both(
        "shadowbase",
        |world, entity, _| {
            Ok((world[entity].shadow_flags & (ShadowFlags::BASE_STATIC | ShadowFlags::BASE_PLATFORM))
                .bits()
                .cast_signed()
                .into())
        },
        |world, entity, given| {
            Ok(given
                .get(0)
                .int()
                .into_iter()
                .for_each(|number| world[entity].shadow_flags = world[entity].shadow_flags.with_shadowbase(number)))
        },
    ),
    // These place parts of the game's own display, which is not drawn.
    writable("iconposition lifeposition nameposition", |_, _, _| Ok(())),
    readable("DRAWMETHOD", |_, entity, _| Ok(Handle::DrawMethod(entity).into())),
    parts("maps", &MAPS),
    parts("icon", &ICON),
];

static MAPS: Table<EntityRef> = Table::new(
    "part of maps",
    "",
    &[
        fields![|world, entity| world[entity];
            "default" => map; "time" => colours_until; "frozen" => settings.maps.frozen;
            "ko" => settings.maps.knock_out; "kotype" => settings.maps.knock_out_when;
            "hide_start" => settings.maps.hidden.min; "hide_end" => settings.maps.hidden.max;
            "dying" => dying.fast_map; "dying_low" => dying.slow_below; "dying_critical" => dying.fast_below;
        ],
        &[
            readable("count", |world, entity, _| Ok((world.map_count(world[entity].model) + 1).into())),
            readable("current", |world, entity, _| shown_map(world, entity)),
            readable("table", |world, entity, _| Ok(table(world[entity].colours))),
        ],
    ],
);

macro_rules! icons {
    ($($number:literal $spellings:literal => $field:ident;)*) => {
        &[$(readable($spellings, |world, entity: EntityRef, _| {
            Ok(world[entity].settings.icons.$field.as_ref().map_or(Value::from(-1), |_| Handle::Icon((world[entity].model, $number)).into()))
        })),*]
    };
}

static ICON: Table<EntityRef> = Table::new(
    "icon",
    "",
    &[
        icons![
            0 "default" => normal; 1 "pain" => pain; 2 "die" => die; 3 "get" => get; 4 "weapon" => weapon;
            5 "mplow" => mp_low; 6 "mpmed" => mp_half; 7 "mphigh" => mp_high;
        ],
        &[
            readable("x", |world, entity, _| Ok(world[entity].settings.icons.position.x.into())),
            readable("y", |world, entity, _| Ok(world[entity].settings.icons.position.y.into())),
        ],
    ],
);

fn shown_map(world: &World, entity: EntityRef) -> Outcome {
    let Colours { model, map } = world[entity].colours;
    Ok(if model == world[entity].model { map } else { 0 }.into())
}

fn table(colours: Colours) -> Value {
    Handle::Colours((colours.model, colours.map as u8)).into()
}
