//! The level property `basemap`: an index, a part, and for the part `map` a column and a row.

use std::sync::Arc;

use borscope_module::Basemap;

use super::properties::{Table, both, fields};
use super::{Arguments, Naming, Outcome};
use crate::world::World;

static PART: Table<usize> = Table::new(
    "part of a base map",
    "",
    &[
        fields![|world, index| basemap(world, index); "x" => x; "z" => z; "xsize" => width; "zsize" => depth;],
        &[both(
            "map",
            |world, index, given| {
                let map = basemap(world, index);
                Ok(map.heights.get(cell(map, given)?).copied().unwrap_or_default().into())
            },
            |world, index, given| {
                let (height, map) = (given.decimal(2)? as f32, basemap(world, index));
                let (cell, area) = (cell(map, given)?, map.width as usize * map.depth as usize);
                if map.heights.len() < area {
                    let others: usize = world.level.basemaps.iter().map(|map| map.heights.len()).sum();
                    if others + area > Basemap::MAX_AREA {
                        return Err(format!("the base maps would cover more than {} pixels", Basemap::MAX_AREA));
                    }
                    let map = basemap(world, index);
                    map.heights = map.heights.iter().copied().chain(std::iter::repeat(0.0)).take(area).collect();
                }
                Ok(Arc::make_mut(&mut basemap(world, index).heights)[cell] = height)
            },
        )],
    ],
);

pub(super) fn read(world: &mut World, (): (), given: Arguments) -> Outcome {
    let count = world.level.basemaps.len();
    let index =
        given.read(0, "the index of a base map", |index| Some(index.int()? as usize).filter(|&index| index < count))?;
    PART.get(world, index, given.from(1), Naming::Word)
}

pub(super) fn write(world: &mut World, (): (), given: Arguments) -> Outcome<()> {
    PART.set(world, index_in(given)?, given.from(1), Naming::Word).map(drop)
}

pub(super) fn index_in(given: Arguments) -> Outcome<usize> {
    given.read(0, "an index from 0 to 255", |index| u8::try_from(index.int()?).ok()).map(usize::from)
}

/// Naming one past the last makes it, and those between.
pub(super) fn basemap(world: &mut World, index: usize) -> &mut Basemap {
    let maps = Arc::make_mut(&mut world.level.basemaps);
    maps.resize_with(maps.len().max(index + 1), Basemap::default);
    &mut maps[index]
}

fn cell(map: &Basemap, given: Arguments) -> Outcome<usize> {
    let within = |index, size: i32| {
        given.read(index, "a place within the base map", |value| value.int().filter(|place| (0..size).contains(place)))
    };
    Ok(within(0, map.width)? as usize + within(1, map.depth)? as usize * map.width as usize)
}
