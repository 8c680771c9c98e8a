//! Values and the places that hold them, as a debugger shows them.

use borscope_script::{Value, VariableRef};
use borscope_traces::event::{EntityId, Hook};
use serde::{Deserialize, Serialize};

use crate::scripting::{Handle, Key, Object, StoreId};
use crate::world::World;

/// How many items of an array are read, and how deep.
const MOST_ITEMS: usize = 100;
const DEEPEST: u8 = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub text: String,
    pub is_true: bool,
    pub number: Option<f64>,
    pub entity: Option<EntityId>,
    /// An array's first items.
    pub items: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    pub reading: Reading,
    pub place: Option<Place>,
}

/// Where a value is kept. The first three are an entity's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Property(String),
    EntityVariable(String),
    Local(Hook, String),
    Global(String),
    #[serde(skip)]
    Function(String, VariableRef),
}

impl Variable {
    /// One that is only words.
    pub fn told(name: impl Into<String>, text: impl Into<String>, place: Option<Place>) -> Self {
        Self { name: name.into(), reading: Reading { text: text.into(), ..Reading::default() }, place }
    }
}

impl Place {
    pub fn is_an_entity_s(&self) -> bool {
        !matches!(self, Self::Global(_) | Self::Function(..))
    }

    pub fn name(&self) -> &str {
        let (Self::Property(name)
        | Self::EntityVariable(name)
        | Self::Local(_, name)
        | Self::Global(name)
        | Self::Function(name, _)) = self;
        name
    }

    /// The script that would give it `value`.
    pub fn assignment(&self, value: &str) -> String {
        let key = self.name().parse::<i32>().map_or_else(|_| format!("{:?}", self.name()), |index| index.to_string());
        match self {
            Self::Property(_) => format!("changeentityproperty(self, {key}, {value})"),
            Self::EntityVariable(_) => format!("setentityvar(self, {key}, {value})"),
            Self::Local(..) => format!("setlocalvar({key}, {value})"),
            Self::Global(_) => format!("setglobalvar({key}, {value})"),
            Self::Function(name, _) => format!("{name} = {value}"),
        }
    }
}

impl World {
    pub(crate) fn reading(&self, value: Value) -> Reading {
        self.reading_within(value, DEEPEST)
    }

    fn reading_within(&self, value: Value, depth: u8) -> Reading {
        let entity = if let Some(Handle::Entity(entity)) = Handle::of(value) { Some(self[entity].id) } else { None };
        let mut reading = Reading {
            text: self.describe(value),
            is_true: value.is_true(),
            number: value.decimal(),
            entity,
            items: Vec::new(),
        };
        if let Some(Object::Array(array)) = self.scripting.heap.get(value) {
            reading.text = format!("array of {}", array.entries().count());
            let item = |(key, item)| Variable {
                name: self.printed(key),
                reading: self.reading_within(item, depth - 1),
                place: None,
            };
            reading.items = array.entries().take(if depth == 0 { 0 } else { MOST_ITEMS }).map(item).collect();
        }
        reading
    }

    pub(crate) fn variables_in(&self, store: StoreId, place: impl Fn(String) -> Place) -> Vec<Variable> {
        let mut entries = self.scripting[store].sorted();
        entries.sort_by_cached_key(|(key, _)| key.value().text().map(|_| self.printed(key.value())));
        let variable = |(key, value): (Key, Value)| {
            let name = self.printed(key.value());
            Variable { place: Some(place(name.clone())), name, reading: self.reading(value) }
        };
        entries.into_iter().map(variable).collect()
    }

    /// What `place` holds, for each entity that has one. Values compare only within one replay.
    pub fn peek(&mut self, place: &Place, is_wanted: impl Fn(EntityId) -> bool) -> Vec<(Option<EntityId>, Value)> {
        let key = place
            .name()
            .parse()
            .map(Key::Index)
            .ok()
            .or_else(|| self.scripting.machine.strings.known(place.name().as_bytes()).map(Key::Name));
        let stored = |world: &Self, store: Option<StoreId>| {
            store.zip(key).map_or(Value::EMPTY, |(store, key)| world.scripting[store].get(key))
        };
        let entities: Vec<_> = match *place {
            Place::Global(_) => return vec![(None, stored(self, Some(StoreId::GLOBALS)))],
            Place::Function(_, variable) => return vec![(None, self.scripting.machine.get(variable))],
            _ => self
                .entities
                .existing()
                .filter(|(_, this)| is_wanted(this.id))
                .map(|(entity, this)| (entity, this.id))
                .collect(),
        };
        let peek = |(entity, id)| {
            let value = match *place {
                Place::Local(hook, _) => stored(self, self.scripting.store_of(entity, Some(hook))),
                Place::EntityVariable(_) => stored(self, self.scripting.store_of(entity, None)),
                _ => self.property(entity, place.name()).unwrap_or_default(),
            };
            (Some(id), value)
        };
        entities.into_iter().map(peek).collect()
    }
}
