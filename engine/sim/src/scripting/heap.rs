//! What scripts allocate and `free`.

use std::sync::Arc;

use borscope_module::{DrawMethod, Point, ScriptSource};
use borscope_script::{Marks, Shared, TextId, Value};
use rustc_hash::FxHashMap;

use super::{Handle, Script};

#[derive(Clone, Default)]
pub(crate) struct Heap {
    objects: Vec<Shared<Object>>,
    vacant: Vec<u32>,
    /// The objects and array elements that are held, towards `LIMIT`.
    cells: usize,
}

#[derive(Clone, Default)]
pub(crate) enum Object {
    #[default]
    Freed,
    Array(Array),
    Screen(Point, Arc<Vec<crate::view::Drawn>>),
    Sprite(Arc<str>),
    DrawMethod(Box<DrawMethod>),
    Script(Vec<ScriptSource>, Option<Script>),
}

/// A list by index and, beside it, an ordered one by name with a cursor.
#[derive(Clone, Default)]
pub(crate) struct Array {
    pub indexed: Vec<Value>,
    named: FxHashMap<TextId, Link>,
    pub first: Option<TextId>,
    pub last: Option<TextId>,
    pub cursor: Option<TextId>,
}

#[derive(Clone, Copy)]
struct Link {
    value: Value,
    previous: Option<TextId>,
    next: Option<TextId>,
}

impl Heap {
    const LIMIT: usize = 1 << 24;

    pub fn len(&self) -> usize {
        self.objects.len()
    }

    /// Accounts for room that is about to be taken.
    #[inline]
    pub fn reserve(&mut self, cells: usize) -> Result<(), String> {
        self.cells = Some(self.cells + cells)
            .filter(|&total| total <= Self::LIMIT)
            .ok_or_else(|| format!("scripts would hold more than {} array elements", Self::LIMIT))?;
        Ok(())
    }

    pub fn release(&mut self, cells: usize) {
        self.cells = self.cells.saturating_sub(cells);
    }

    pub fn allocate(&mut self, object: Object) -> Result<Value, String> {
        self.reserve(Object::OVERHEAD)?;
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.objects.push(Shared::default());
            self.objects.len() as u32 - 1
        });
        self.objects[index as usize] = Shared::new(object);
        Ok(Handle::Object(index).into())
    }

    #[inline]
    pub fn get(&self, pointer: Value) -> Option<&Object> {
        let index = Handle::object_in(pointer)?;
        self.objects.get(index as usize).map(|object| &**object)
    }

    #[inline]
    pub fn get_mut(&mut self, pointer: Value) -> Option<&mut Object> {
        let index = Handle::object_in(pointer)?;
        self.objects.get_mut(index as usize).map(|object| &mut **object)
    }

    pub fn free(&mut self, pointer: Value) -> Option<()> {
        let index = Handle::object_in(pointer)?;
        let elements = match self.get(pointer)? {
            Object::Freed => return None,
            Object::Array(array) => array.indexed.len() + array.named.len(),
            _ => 0,
        };
        self.release(elements + Object::OVERHEAD);
        self.objects[index as usize] = Shared::default();
        self.vacant.push(index);
        Some(())
    }

    pub(super) fn weight(&self) -> usize {
        let weigh = |object: &Object| match object {
            Object::Array(array) => {
                size_of_val(&array.indexed[..]) + array.named.capacity() * size_of::<(TextId, Link)>()
            }
            _ => 0,
        };
        self.objects.iter().map(|object| object.weight(weigh)).sum()
    }

    pub(super) fn share(&mut self) {
        self.objects.iter_mut().for_each(Shared::share);
    }

    pub(super) fn mark(&self, marks: &mut Marks) {
        for object in &self.objects {
            if let Object::Array(array) = &**object {
                let named = array.named.iter().flat_map(|(&name, link)| [name.into(), link.value]);
                array.indexed.iter().copied().chain(named).for_each(|value| marks.keep(value));
            }
        }
    }
}

impl Object {
    /// What an object weighs, in array elements.
    const OVERHEAD: usize = 8;
}

impl Array {
    pub fn of_length(length: usize) -> Self {
        Self { indexed: vec![Value::EMPTY; length], ..Self::default() }
    }

    pub fn names(&self) -> usize {
        self.named.len()
    }

    /// Finding a name moves the cursor to it.
    pub fn find(&mut self, name: TextId) -> Option<&mut Value> {
        let link = self.named.get_mut(&name)?;
        self.cursor = Some(name);
        Some(&mut link.value)
    }

    /// A new name goes in after the cursor, wherever the last lookup left that (`keyed-lists`).
    pub fn insert(&mut self, name: TextId, value: Value) {
        let (previous, next) = (self.cursor, self.neighbour(true));
        self.named.insert(name, Link { value, previous, next });
        self.join(previous, Some(name));
        self.join(Some(name), next);
        self.cursor = Some(name);
    }

    pub fn remove(&mut self, name: TextId) -> Option<()> {
        let Link { previous, next, .. } = self.named.remove(&name)?;
        self.join(previous, next);
        self.cursor = next.or(previous);
        Some(())
    }

    pub fn neighbour(&self, forwards: bool) -> Option<TextId> {
        self.named.get(&self.cursor?).and_then(|link| if forwards { link.next } else { link.previous })
    }

    fn join(&mut self, before: Option<TextId>, after: Option<TextId>) {
        *before.and_then(|name| self.named.get_mut(&name)).map_or(&mut self.first, |link| &mut link.next) = after;
        *after.and_then(|name| self.named.get_mut(&name)).map_or(&mut self.last, |link| &mut link.previous) = before;
    }
}

impl Array {
    /// Its keys and values: those by index, and then those by name in their order.
    pub fn entries(&self) -> impl Iterator<Item = (Value, Value)> {
        let names = std::iter::successors(self.first, |name| self.named.get(name)?.next);
        let named = names.filter_map(|name| Some((name.into(), self.named.get(&name)?.value)));
        (0..).map(Value::from).zip(self.indexed.iter().copied()).chain(named)
    }
}
