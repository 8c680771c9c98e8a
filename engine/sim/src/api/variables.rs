//! Variables, and the functions of the language itself.

use borscope_module::{Place, ScriptSource};
use borscope_script::{Value, Variant};
use borscope_traces::SetupValue;
use borscope_traces::event::{Event, Hook};

use super::{Arguments, Functions, Outcome, play};
use crate::scripting::{Key, Object, StoreId, Variables};
use crate::world::World;

pub(super) static FUNCTIONS: Functions = &[&[
    play("getglobalvar getindexedvar", |world, given| get_shared(world, StoreId::GLOBALS, given)),
    play("setglobalvar setindexedvar", |world, given| set_shared(world, StoreId::GLOBALS, given)),
    play("getlocalvar getscriptvar", |world, given| {
        let value = world.scripting[world.scripting.local_store()].get(key(given)?);
        if value.is_empty() {
            world.note_empty_local(given.get(0));
        }
        Ok(value)
    }),
    play("setlocalvar setscriptvar", |world, given| {
        let changed = set(world, world.scripting.local_store(), given, Variables::LOCAL_LIMIT)?;
        world.note_local_set(given.get(0));
        if changed == Some(true) {
            let name = match given.get(0).text() {
                Some(name) => world.journal.name(world.scripting.machine.strings.get(name)),
                None => world.name(format!("[{}]", given.get(0).int().unwrap_or(0))),
            };
            let datum = world.datum(given.get(1));
            world.record(Event::LocalSet(name, datum));
        }
        Ok(changed.is_some().into())
    }),
    play("getentityvar", |world, given| {
        let store = world.scripting.entity_store(given.entity(0)?);
        get_shared(world, store, given.from(1))
    }),
    play("setentityvar", |world, given| {
        let store = world.scripting.entity_store(given.entity(0)?);
        set_shared(world, store, given.from(1))
    }),
    play("clearglobalvar", |world, _| world.changing(|world| _ = world.scripting.clear(StoreId::GLOBALS))),
    play("clearlocalvar", |world, _| {
        Ok(world.scripting.clear(world.scripting.local_store()).then(|| world.record(Event::LocalsCleared)).into())
    }),
    play("NULL", |_, _| Ok(Value::EMPTY)),
    play("isempty", |_, given| Ok((given.at_least(1)?.get(0) == Value::EMPTY).into())),
    play("typeof", |_, given| Ok(type_number(given.at_least(1)?.get(0)).into())),
    play("exit", |world, _| Ok(world.exit_script().into())),
    play("log", |world, given| {
        let &[value] = given.0 else { return Err(format!("expected one argument, but got {}", given.len())) };
        world.changing(|world| world.log(value))
    }),
    play("free", |world, given| {
        given
            .read(0, "something that a script allocated and has not freed", |pointer| {
                world.scripting.heap.free(pointer)
            })
            .map(Value::from)
    }),
    play("allocscript", |world, _| world.scripting.heap.allocate(Object::Script(Vec::new(), None))),
    play("loadscript", |world, given| {
        let path = world.module().files().find(&given.string(1, world)?).cloned();
        let pieces = script_in(world, given)?.0;
        pieces.extend(path.map(|path| ScriptSource::File { path, named_at: Place::default() }));
        Ok(Value::EMPTY)
    }),
    play("compilescript", |world, given| {
        let pieces = script_in(world, given)?.0.clone();
        let script = world.load_script(Hook::Executed, &pieces);
        *script_in(world, given)?.1 = script;
        Ok(Value::EMPTY)
    }),
    play("executescript", |world, given| {
        let script = script_in(world, given)?.1.clone().ok_or("this script has not been compiled")?;
        Ok(world.run_unowned(&script, Hook::Executed, &[]).into())
    }),
]];

#[inline(always)]
pub(super) fn key(given: Arguments) -> Outcome<Key> {
    given.read(0, "a name or an index", Key::of)
}

#[inline(always)]
fn get_shared(world: &mut World, store: StoreId, given: Arguments) -> Outcome {
    let key = key(given)?;
    world.note_shared_read(store, key);
    Ok(world.scripting[store].get(key))
}

#[inline(always)]
fn set_shared(world: &mut World, store: StoreId, given: Arguments) -> Outcome {
    let changed = set(world, store, given, Variables::LIMIT)?;
    world.note_shared_write(store, key(given)?);
    Ok(changed.is_some().into())
}

/// Says whether the variable changed; None if nothing can be stored under that key.
#[inline(always)]
fn set(world: &mut World, store: StoreId, given: Arguments, limit: usize) -> Outcome<Option<bool>> {
    let (key, value) = (key(given.at_least(2)?)?, given.get(1));
    let changes = key.is_usable() && world.scripting[store].set(key, value) != value;
    if changes {
        world.note_change();
        if world.scripting[store].len() > limit {
            return Err(format!("more than {limit} variables are set"));
        }
    }
    Ok(key.is_usable().then_some(changes))
}

fn type_number(value: Value) -> i32 {
    match value.variant() {
        Variant::Empty => 0,
        Variant::Int(_) => 1,
        Variant::Decimal(_) => 2,
        Variant::Long(_) => 3,
        Variant::Unsigned(_) => 4,
        Variant::Pointer { .. } => 5,
        Variant::Text(_) => 6,
    }
}

fn script_in<'a>(
    world: &'a mut World,
    given: Arguments,
) -> Outcome<(&'a mut Vec<ScriptSource>, &'a mut Option<crate::scripting::Script>)> {
    given.read(0, "a script from allocscript()", |pointer| match world.scripting.heap.get_mut(pointer)? {
        Object::Script(pieces, script) => Some((pieces, script)),
        _ => None,
    })
}

impl World {
    pub(crate) fn set_global(&mut self, name: &str, value: &SetupValue) {
        let value = match value {
            &SetupValue::Integer(number) => i32::try_from(number).map_or(Variant::Long(number), Variant::Int).into(),
            &SetupValue::Decimal(number) => number.into(),
            SetupValue::Text(text) => self.text(text),
        };
        let key =
            name.parse().map_or_else(|_| Key::Name(self.scripting.machine.strings.make(name.as_bytes())), Key::Index);
        self.scripting[StoreId::GLOBALS].set(key, value);
    }
}
