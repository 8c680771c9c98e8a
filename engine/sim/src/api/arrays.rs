//! Arrays and keyed lists.

use borscope_script::Value;

use super::variables::key;
use super::{Arguments, Functions, Outcome, play};
use crate::scripting::{Array, Key, Object};
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[&[
    play("array", |world, given| {
        let length = given.read(0, "a size of 0 or more", |size| usize::try_from(size.int()?).ok())?;
        world.scripting.heap.reserve(length)?;
        world.scripting.heap.allocate(Object::Array(Array::of_length(length)))
    }),
    play("isarray:4", |world, given| Ok(array(world, given.at_least(1)?).is_ok().into())),
    play("size", |world, given| {
        array(world, given)
            .map(|array| (if array.names() > 0 { array.names() } else { array.indexed.len() } as i32).into())
    }),
    play("get", |world, given| match key(given.from(1))? {
        Key::Index(index) => Ok(array(world, given)?.indexed.get(index as usize).copied().into()),
        Key::Name(name) => Ok(array_mut(world, given)?.find(name).copied().into()),
    }),
    play("set", |world, given| {
        let index = given.at_least(3)?.get(1).exact_int();
        match index.and_then(|index| array_mut(world, given).ok()?.indexed.get_mut(index as usize)) {
            Some(element) => *element = given.get(2),
            None => return put(world, given, false),
        }
        world.changing(|_| ())
    }),
    play("add", |world, given| put(world, given, true)),
    play("delete", |world, given| {
        let array = array_mut(world, given)?;
        let removed = match key(given.from(1))? {
            Key::Index(index) => {
                ((index as usize) < array.indexed.len()).then(|| _ = array.indexed.remove(index as usize))
            }
            Key::Name(name) => array.remove(name),
        };
        removed.ok_or_else(|| format!("the array has no element {}", world.describe(given.get(1))))?;
        world.changing(|world| world.scripting.heap.release(1))
    }),
    play("reset", |world, given| move_cursor(world, given, |array| array.first)),
    play("next", |world, given| move_cursor(world, given, |array| array.neighbour(true))),
    play("previous", |world, given| move_cursor(world, given, |array| array.neighbour(false))),
    play("isfirst", |world, given| array(world, given).map(|array| (array.cursor == array.first).into())),
    play("islast", |world, given| array(world, given).map(|array| (array.cursor == array.last).into())),
    play("key", |world, given| Ok(array(world, given)?.cursor.into())),
    play("value", |world, given| {
        array_mut(world, given).map(|array| array.cursor.and_then(|name| array.find(name).copied()).into())
    }),
]];

const WANTED: &str = "an array that has not been freed";

#[inline(always)]
fn array<'a>(world: &'a World, given: Arguments) -> Outcome<&'a Array> {
    given.read(0, WANTED, |pointer| {
        if let Object::Array(array) = world.scripting.heap.get(pointer)? { Some(array) } else { None }
    })
}

#[inline(always)]
fn array_mut<'a>(world: &'a mut World, given: Arguments) -> Outcome<&'a mut Array> {
    given.read(0, WANTED, |pointer| {
        if let Object::Array(array) = world.scripting.heap.get_mut(pointer)? { Some(array) } else { None }
    })
}

fn move_cursor(
    world: &mut World,
    given: Arguments,
    destination: fn(&Array) -> Option<borscope_script::TextId>,
) -> Outcome {
    let array = array_mut(world, given)?;
    let next = destination(array);
    array.cursor = next.or(array.cursor);
    Ok(next.is_some().into())
}

fn put(world: &mut World, given: Arguments, inserts: bool) -> Outcome {
    let (key, value, length) = (key(given.from(1))?, given.get(2), array(world, given)?.indexed.len());
    match key {
        Key::Index(index) if inserts && index as usize > length => {
            return Err(format!("index {index} is outside an array of {length}"));
        }
        _ if !key.is_usable() => {}
        Key::Index(index) if inserts => {
            world.scripting.heap.reserve(1)?;
            array_mut(world, given)?.indexed.insert(index as usize, value);
        }
        Key::Index(index) => {
            let needed = length.max(index as usize + 1);
            world.scripting.heap.reserve(needed - length)?;
            let elements = &mut array_mut(world, given)?.indexed;
            elements.resize(needed, Value::EMPTY);
            elements[index as usize] = value;
        }
        Key::Name(name) => match array_mut(world, given)?.find(name) {
            Some(old) => *old = value,
            None => {
                world.scripting.heap.reserve(1)?;
                array_mut(world, given)?.insert(name, value);
            }
        },
    }
    world.changing(|_| ())
}
