//! Global, entity and local variables.

use std::ops::{Index, IndexMut};

use borscope_script::{Marks, Shared, TextId, Value};
use borscope_traces::event::Supplied;
use hashbrown::HashTable;
use strum::EnumCount;

use super::Scripting;
use crate::entity::EntityRef;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StoreId(u32);

impl StoreId {
    pub const GLOBALS: Self = Self(0);
}

/// The key `1` is not the key `"1"`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Key {
    Index(i32),
    Name(TextId),
}

impl Key {
    #[inline(always)]
    pub fn of(value: Value) -> Option<Self> {
        value.text().map(Self::Name).or_else(|| value.int().map(Self::Index))
    }

    /// Nothing can be stored under a negative index or an empty name.
    pub fn is_usable(self) -> bool {
        !matches!(self, Self::Index(..0) | Self::Name(TextId::EMPTY))
    }

    /// The supplied names are the first literals.
    #[inline(always)]
    fn is_supplied(self) -> bool {
        matches!(self, Self::Name(name) if name.number() <= Supplied::COUNT as u32)
    }

    #[inline(always)]
    pub(super) fn spread(self) -> u64 {
        let number = match self {
            Self::Index(index) => !index.cast_unsigned(),
            Self::Name(name) => name.number(),
        };
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, number)
    }

    pub fn value(self) -> Value {
        match self {
            Self::Index(index) => index.into(),
            Self::Name(name) => name.into(),
        }
    }
}

/// Holds only what is set, since an unset variable and an empty one read the same.
#[derive(Clone, Default)]
pub(crate) struct Variables {
    /// Those with the names that hooks supply, which come and go at each invocation.
    supplied: Vec<(Key, Value)>,
    others: HashTable<(Key, Value)>,
}

impl Variables {
    pub const LIMIT: usize = 1_000_000;
    /// Lower, as a trace keeps locals for every moment.
    pub const LOCAL_LIMIT: usize = 50_000;

    #[inline(always)]
    pub fn get(&self, key: Key) -> Value {
        let found = match key.is_supplied() {
            true => self.supplied.iter().find(|entry| entry.0 == key),
            false => self.others.find(key.spread(), |entry| entry.0 == key),
        };
        found.map_or(Value::EMPTY, |entry| entry.1)
    }

    /// Gives what it held before.
    #[inline(always)]
    pub fn set(&mut self, key: Key, value: Value) -> Value {
        if key.is_supplied() {
            match self.supplied.iter().rposition(|entry| entry.0 == key) {
                Some(place) if value.is_empty() => return self.supplied.swap_remove(place).1,
                Some(place) => return std::mem::replace(&mut self.supplied[place].1, value),
                None if value.is_empty() => {}
                None => self.supplied.push((key, value)),
            }
            return Value::EMPTY;
        }
        match self.others.find_entry(key.spread(), |entry| entry.0 == key) {
            Ok(entry) if value.is_empty() => return entry.remove().0.1,
            Ok(entry) => return std::mem::replace(&mut entry.into_mut().1, value),
            Err(_) if value.is_empty() => {}
            Err(_) => _ = self.others.insert_unique(key.spread(), (key, value), |entry| entry.0.spread()),
        }
        Value::EMPTY
    }

    pub fn len(&self) -> usize {
        self.supplied.len() + self.others.len()
    }

    fn entries(&self) -> impl Iterator<Item = (Key, Value)> {
        self.supplied.iter().chain(&self.others).copied()
    }

    pub fn sorted(&self) -> Vec<(Key, Value)> {
        let mut entries: Vec<_> = self.entries().collect();
        entries.sort_by_key(|&(key, _)| key);
        entries
    }

    pub(super) fn mark(&self, marks: &mut Marks) {
        self.entries().flat_map(|(key, value)| [key.value(), value]).for_each(|value| marks.keep(value));
    }
}

impl Scripting {
    #[cold]
    pub(super) fn new_store(&mut self) -> StoreId {
        self.stores.push(Shared::default());
        StoreId(self.stores.len() as u32 - 1)
    }

    /// The store in one of a record's places, which is made on first use.
    #[inline]
    pub(super) fn record_store(
        &mut self,
        record: EntityRef,
        place: impl Fn(&mut super::RecordStores) -> &mut Option<StoreId>,
    ) -> StoreId {
        if self.records.len() <= record.index() {
            self.records.resize_with(record.index() + 1, Default::default);
        }
        place(&mut self.records[record.index()]).unwrap_or_else(|| {
            let store = self.new_store();
            *place(&mut self.records[record.index()]).insert(store)
        })
    }

    /// An entity's locals for a hook, or else its variables, if it has had any.
    pub fn store_of(&self, record: EntityRef, hook: Option<borscope_traces::event::Hook>) -> Option<StoreId> {
        let stores = self.records.get(record.index())?;
        hook.map_or(stores.variables, |hook| *stores.locals.get(hook as usize)?)
    }

    #[inline]
    pub fn entity_store(&mut self, record: EntityRef) -> StoreId {
        self.record_store(record, |stores| &mut stores.variables)
    }

    /// The locals of the script that is running.
    pub fn local_store(&self) -> StoreId {
        self.running.last().map_or(StoreId::GLOBALS, |running| running.store)
    }

    /// Says whether there was anything to clear.
    pub fn clear(&mut self, store: StoreId) -> bool {
        let had_any = self[store].len() > 0;
        if had_any {
            self[store] = Variables::default();
        }
        had_any
    }
}

impl Index<StoreId> for Scripting {
    type Output = Variables;

    #[inline(always)]
    fn index(&self, store: StoreId) -> &Variables {
        &self.stores[store.0 as usize]
    }
}

impl IndexMut<StoreId> for Scripting {
    #[inline(always)]
    fn index_mut(&mut self, store: StoreId) -> &mut Variables {
        &mut self.stores[store.0 as usize]
    }
}
