//! Questions about the ground.

use borscope_module::{Basemap, Ramp};
use borscope_script::Value;

use super::{Arguments, Functions, Outcome, play};
use crate::movement::ANY_HEIGHT;
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[&[
    play("checkhole", |world, given| Ok(open_hole(world, given)?.is_some().into())),
    // OpenBOR runs the one function under both names.
    play("checkholeindex checkwallindex", |world, given| Ok(index(open_hole(world, given)?))),
    play("checkwall", |world, given| Ok(wall(world, given)?.map_or(0.0, |wall| world.level.walls[wall].height).into())),
    play("checkbase", |world, given| {
        let except = given.at_least(3)?.entity_or_none(3)?;
        Ok(numbers(given).map_or(-1.0, |[x, z, y]| world.ground_at(x, z, y, except).max(-1.0)).into())
    }),
    play("checkplatformbelow", |world, given| {
        Ok(world.handle(numbers(given).and_then(|[x, z, y]| world.platform_below(x, z, y, None))))
    }),
    play("checkplatformabove", |world, given| {
        Ok(world.handle(numbers(given).and_then(|[x, z, y]| world.platform_above(x, z, y, None))))
    }),
    play("checkplatformbetween", |world, given| {
        Ok(world.handle(numbers(given).and_then(|[x, z, low, high]| world.platform_between(x, z, low, high, None))))
    }),
    play("checkbasemap", |world, given| Ok(numbers(given).map_or(0.0, |[x, z]| world.basemap_at(x, z).1).into())),
    play("checkbasemapindex", |world, given| {
        Ok(numbers(given).map_or(0.0, |[x, z]| world.basemap_at(x, z).0.map_or(-1.0, |index| index as f32)).into())
    }),
    play("generatebasemap", |world, given| {
        let index = super::basemaps::index_in(given)?;
        let [x, z, width, depth, left_height, right_height] =
            numbers(given.from(1)).ok_or("expected an index and six numbers")?;
        let ramp = Ramp { x, z, width, depth, left_height, right_height, level_from: given.int_or(7, 0)? };
        *super::basemaps::basemap(world, index) = Basemap::ramp(ramp).ok_or("this base map is too large")?;
        world.changing(|_| ())
    }),
]];

/// A place that is not all numbers has nothing at it.
fn numbers<const COUNT: usize>(given: Arguments) -> Option<[f32; COUNT]> {
    let numbers: [_; COUNT] = std::array::from_fn(|index| given.float(index));
    numbers.iter().all(Option::is_some).then(|| numbers.map(Option::unwrap_or_default))
}

fn index(found: Option<usize>) -> Value {
    found.map_or(-1, |index| index as i32).into()
}

fn open_hole(world: &World, given: Arguments) -> Outcome<Option<usize>> {
    let uncovered = numbers(given.at_least(2)?).filter(|&[x, z]| world.wall_at(x, z).is_none());
    Ok(uncovered
        .and_then(|[x, z]| if given.len() > 2 { world.hole_under(x, z, given.float(2)?) } else { world.hole_at(x, z) }))
}

fn wall(world: &World, given: Arguments) -> Outcome<Option<usize>> {
    Ok(numbers(given.at_least(2)?)
        .and_then(|[x, z]| world.wall_below(x, z, if given.len() > 2 { given.float(2)? } else { ANY_HEIGHT })))
}
