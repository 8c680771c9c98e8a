//! The settings of a model for its colours, shadow and portraits.

use std::sync::Arc;

use super::Parser;
use crate::commands::{Row, show, unshown};
use crate::*;

pub(super) const ROWS: &[Row<Parser>] = &[
    show("palette", |file, line| match file.model.palette {
        Some(_) => {}
        None if line.is(1, "none") => file.own_palettes = true,
        None => file.model.palette = Some(line.image(1)),
    }),
    show("alternatepal", |file, line| file.model.maps.push(ColourMap::Palette(line.image(1)))),
    show("remap", |file, line| {
        if line.is(1, &line.word(2)) {
            return line.warn(2, "both images are the same, so this makes no colour map");
        }
        let (from, to) = (line.image(1), line.image(2));
        file.model.palette.get_or_insert_with(|| from.clone());
        file.model.maps.push(ColourMap::Remap { from, to });
    }),
    show("globalmap", |file, line| file.settings().global_map = line.on(1)),
    show("fmap palette.freeze.index:4", |file, line| file.settings().maps.frozen = line.int(1)),
    show("palette.burn.index:4", |file, line| file.settings().maps.burn = line.int(1)),
    show("palette.shock.index:4", |file, line| file.settings().maps.shock = line.int(1)),
    show("palette.ko.index:4", |file, line| file.settings().maps.knock_out = line.int(1)),
    show("palette.ko.type:4", |file, line| {
        file.settings().maps.knock_out_when = KnockOutMap(line.choice::<KnockOutMap>(1));
    }),
    show("komap", |file, line| {
        file.settings().maps.knock_out = line.int(1);
        file.settings().maps.knock_out_when = KnockOutMap(line.choice::<KnockOutMap>(2));
    }),
    show("hmap", |file, line| file.settings().maps.hidden = line.span(1)),
    show("alpha", |file, line| file.settings().blend = Blend(line.int(1))),
    show("setlayer", |file, line| file.settings().layer = line.int(1)),
    show("noquake", |file, line| {
        file.settings().quake.extend(line.on(1).then_some(QuakeFlags::DISABLE_SCREEN));
        file.settings().quake.extend(line.on(2).then_some(QuakeFlags::DISABLE_SELF));
    }),
    show("shadow", |file, line| {
        file.settings().shadow = line.int(1);
        file.settings().shadow_flags = file.settings().shadow_flags.with_shadowbase(line.int(2));
    }),
    show("gfxshadow", |file, line| {
        let flags = &mut file.settings().shadow_flags;
        *flags = flags.with_gfxshadow(line.on(1)).with_shadowbase(line.int(2));
    }),
    show("aironly", |file, line| file.settings().shadow_flags = file.settings().shadow_flags.with_aironly(line.on(1))),
    show("shadow_config:4", |file, line| file.settings().shadow_flags = line.switches(1)),
    show("diesound", |file, line| file.settings().die_sound = file.sound(line)),
    show("nolife", |file, line| file.settings().no_life_bar = line.on(1)),
    show("icon", |file, line| {
        let (icons, image) = (file.icons(), Some(line.image(1)));
        if icons.normal.is_some() {
            line.error(0, "the model already has an icon");
        }
        (icons.normal, icons.pain, icons.die, icons.get) = (image.clone(), image.clone(), image.clone(), image);
        icons.uses_map = line.on(2);
    }),
    show("iconpain", |file, line| file.icons().pain = Some(line.image(1))),
    show("icondie", |file, line| file.icons().die = Some(line.image(1))),
    show("iconget", |file, line| file.icons().get = Some(line.image(1))),
    show("iconw", |file, line| file.icons().weapon = Some(line.image(1))),
    show("iconmpnone:2026", |file, line| file.icons().mp_none = Some(line.image(1))),
    show("iconmplow", |file, line| file.icons().mp_low = Some(line.image(1))),
    show("iconmphalf", |file, line| file.icons().mp_half = Some(line.image(1))),
    show("iconmphigh", |file, line| file.icons().mp_high = Some(line.image(1))),
    show("iconmpmax:2026", |file, line| file.icons().mp_max = Some(line.image(1))),
    show("iconposition", |file, line| file.icons().position = line.point(1)),
    unshown("parrow parrow{2..4} lifeposition lifebarstatus nameposition"),
];

impl Parser {
    fn icons(&mut self) -> &mut Icons {
        Arc::make_mut(&mut self.settings().icons)
    }
}
