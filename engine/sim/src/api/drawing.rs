//! Screens, sprites and text objects, as far as a script can read them back.

use std::collections::BTreeMap;
use std::sync::Arc;

use borscope_module::{Point, pack_colour};
use borscope_script::Value;
use borscope_traces::event::Tick;

use super::fields::Field;
use super::properties::{Table, accessors, both, fields, kept, opaque, readable};
use super::{Functions, Naming, Outcome, show, unshown};
use crate::scripting::{Handle, Object};
use crate::world::World;

pub(super) type TextObjects = BTreeMap<u16, TextObject>;

#[derive(Clone, Default)]
pub(super) struct TextObject {
    x: i32,
    y: i32,
    z: i32,
    font: i32,
    until: Tick,
    text: Arc<str>,
}

pub(super) static FUNCTIONS: Functions = &[
    &[
        unshown("fadeout playgif playwebm"),
        show("openanigif get_layer_handle {allocate,load}_palette:2026", |_, _| Ok(Handle::Opaque(()).into())),
        unshown("copy_palette:2026 set_palette_property:2026 set_{icon,spawn_hud,status_dial}_property:4"),
        show("decodeanigif get_palette_property:2026 get_{icon,spawn_hud,status_dial}_property:4", |_, _| Ok(0.into())),
        // A film is over at once, so that a script that waits for it goes on.
        show("getanigifinfo", |world, given| Ok(given.string(1, world)?.eq_ignore_ascii_case("done").into())),
        show("rgbcolor", |_, given| Ok(pack_colour(given.int(0)?, given.int(1)?, given.int(2)?).into())),
        show("loadsprite", |world, given| match world.module().files().find_image(&given.string(0, world)?).cloned() {
            Ok(path) => world.scripting.heap.allocate(Object::Sprite(path)),
            Err(_) => Ok(Value::NULL),
        }),
        show("getgfxproperty", |world, given| GRAPHIC.get(world, given.get(0), given.from(1), Naming::Word)).keyed(
            1,
            &GRAPHIC,
            Naming::Word,
        ),
        show("changepalette", |world, given| {
            Ok((world.level.scenery.palette = given.int(0)?.clamp(0, world.level.palettes.len() as i32)).into())
        }),
        show("changelight", |world, given| {
            let light = &mut world.level.scenery.light;
            *light = Point { x: given.get(0).int().unwrap_or(light.x), y: given.get(1).int().unwrap_or(light.y) };
            Ok(Value::EMPTY)
        }),
        show("changeshadowcolor", |world, given| Ok((world.level.scenery.shadow_colour = given.int(0)?).into())),
        show("settextobj", |world, given| {
            let (index, text) = (text_index(given.at_least(6)?)?, world.printed(given.get(5)).into());
            let until = Tick(given.int_or(6, 0)?.cast_unsigned());
            *text_object(world, index) =
                TextObject { x: given.int(1)?, y: given.int(2)?, font: given.int(3)?, z: given.int(4)?, until, text };
            Ok(Value::EMPTY)
        }),
        show("cleartextobj", |world, given| {
            Ok((_ = world.scripting.surroundings.text_objects.remove(&(given.int(0)? as u16))).into())
        }),
    ],
    &accessors!("gettextobjproperty", "changetextobjproperty", TEXT, Word, |_, given| text_index(given)?),
];

static TEXT: Table<u16> = Table::new(
    "text object property",
    "",
    &[
        fields![|world, index| text_object(world, index); "x" => x; "y a" => y; "z" => z; "font" => font; "time" => until;],
        &[both(
            "text",
            |world, index, _| {
                let text = text_object(world, index).text.clone();
                Ok(world.text(&*text))
            },
            |world, index, given| Ok(text_object(world, index).text = world.printed(given.get(0)).into()),
        )],
    ],
);

static GRAPHIC: Table<Value> = Table::new(
    "graphic property",
    "",
    &[&[
        readable("width srcwidth", |world, graphic, _| Ok(measure(world, graphic)?.0.x.into())),
        readable("height srcheight", |world, graphic, _| Ok(measure(world, graphic)?.0.y.into())),
        readable("centerx", |world, graphic, _| Ok(measure(world, graphic)?.1.x.into())),
        readable("centery", |world, graphic, _| Ok(measure(world, graphic)?.1.y.into())),
        readable("pixel", |world, graphic, given| {
            let (x, y) = (given.int(0)?, given.int(1)?);
            // A script's screen has no pixels until it is painted, so it reads as empty.
            let file = super::canvas::sprite_file(world, graphic).ok().and_then(|(file, _)| file);
            Ok(file.map_or(0, |file| world.module().visible_index(&file, Point { x, y })).read(world))
        }),
        kept("pixelformat", 1),
        opaque("palette"),
    ]],
);

fn text_index(given: super::Arguments) -> Outcome<u16> {
    given.read(0, "an index from 0 to 65535", |index| index.int()?.try_into().ok())
}

fn text_object(world: &mut World, index: u16) -> &mut TextObject {
    world.scripting.surroundings.text_objects.entry(index).or_default()
}

/// A graphic's size and centre.
fn measure(world: &World, graphic: Value) -> Outcome<(Point, Point)> {
    Ok(match (Handle::of(graphic), world.scripting.heap.get(graphic)) {
        (_, Some(&Object::Screen(size, _))) => (size, Point::default()),
        (Some(Handle::Screen(())), _) => {
            (Point { x: world.screen_width(), y: world.screen_height() }, Point::default())
        }
        _ => {
            let (path, centre) = super::canvas::sprite_file(world, graphic)?;
            let (corner, size) = path.map(|path| world.module().visible_area(&path)).unwrap_or_default();
            (size, centre.relative_to(corner))
        }
    })
}

impl TextObject {
    pub fn drawn(&self) -> crate::view::Drawn {
        let text = crate::view::Figure::Text { font: self.font, text: self.text.clone() };
        super::canvas::drawn(Point { x: self.x, y: self.y }, self.z, text, Default::default())
    }
}

impl World {
    pub(crate) fn expire_text_objects(&mut self) {
        self.scripting.surroundings.text_objects.retain(|_, object| object.until == Tick(0) || object.until > self.now);
    }

    pub(crate) fn forget_text_objects(&mut self) {
        self.scripting.surroundings.text_objects.clear();
    }
}
