//! The level's layers.

use std::sync::Arc;

use borscope_module::{DrawFlags, Layer, LayerKind};

use super::properties::{Table, fields, flags};
use super::{Arguments, Functions, Naming, Outcome, show};
use crate::world::World;

pub(super) static FUNCTIONS: Functions =
    &[&[
        show("getlayerproperty", |world, given| LAYER.get(world, find(world, given)?, given.from(2), Naming::Word))
            .keyed(2, &LAYER, Naming::Word),
        show("changelayerproperty", |world, given| {
            LAYER.set(world, find(world, given.at_least(4)?)?, given.from(2), Naming::Word)
        })
        .keyed(2, &LAYER, Naming::Word),
    ]];

const KINDS: [(&str, LayerKind); 8] = [
    ("background", LayerKind::Background),
    ("bglayer", LayerKind::BackLayer),
    ("fglayer", LayerKind::FrontLayer),
    ("frontpanel", LayerKind::FrontPanel),
    ("generic", LayerKind::Generic),
    ("neon", LayerKind::Panel),
    ("panel", LayerKind::Panel),
    ("water", LayerKind::Water),
];

static LAYER: Table<usize> = Table::new(
    "layer property",
    "",
    &[
        fields![|world, index| layer(world, index);
            "enabled" => enabled; "z" => z; "neon" => neon; "quake" => quakes; "bgspeedratio" => speed_ratio; "alpha" => draw_method.blend;
            "xoffset" => offset.x; "zoffset" => offset.y; "xratio" => ratio_x; "zratio" => ratio_z;
            "xspacing" => spacing.x; "zspacing" => spacing.y; "xrepeat" => draw_method.repeat.x; "zrepeat" => draw_method.repeat.y;
            "watermode" => draw_method.water.mode; "amplitude" => draw_method.water.amplitude;
            "wavelength" => draw_method.water.wavelength; "wavespeed" => draw_method.water.wave_speed;
        ],
        flags![|world, index| layer(world, index); "transparency" => draw_method.flags, DrawFlags::BACKGROUND_TRANSPARENCY;],
    ],
);

fn layer(world: &mut World, index: usize) -> &mut Layer {
    &mut Arc::make_mut(&mut world.level.layers)[index]
}

/// By its kind, and its place among the layers of that kind.
fn find(world: &World, given: Arguments) -> Outcome<usize> {
    let (name, place) = (given.string(0, world)?.to_ascii_lowercase(), given.int(1)?);
    let &(_, kind) =
        KINDS.iter().find(|(known, _)| *known == name).ok_or_else(|| format!("there is no kind of layer `{name}`"))?;
    let is_meant = |layer: &Layer| {
        layer.kind == kind
            && (kind != LayerKind::Panel
                || (layer.neon == (name == "neon") && layer.z != world.level.depth.screen_panel_z()))
    };
    let mut fitting = world.level.layers.iter().enumerate().filter(|(_, layer)| is_meant(layer));
    fitting
        .nth(if kind == LayerKind::Background { 0 } else { place as usize })
        .map(|(index, _)| index)
        .ok_or_else(|| format!("the level has no {name} {place}"))
}
