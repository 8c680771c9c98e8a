//! A call's arguments, read as what the function needs.

use borscope_module::AnimationId;
use borscope_script::{TextId, Value, Variant};

use super::Outcome;
use crate::entity::EntityRef;
use crate::scripting::Handle;
use crate::world::World;

#[derive(Clone, Copy)]
pub(super) struct Arguments<'a>(pub &'a [Value]);

impl Arguments<'_> {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.len()
    }

    /// Empty if there are not that many.
    #[inline(always)]
    pub fn get(self, index: usize) -> Value {
        if index < self.0.len() { self.0[index] } else { Value::EMPTY }
    }

    #[inline(always)]
    pub fn from(self, index: usize) -> Self {
        Self(self.0.get(index..).unwrap_or_default())
    }

    #[inline(always)]
    pub fn at_least(self, count: usize) -> Outcome<Self> {
        if self.len() < count { Err(self.shortfall(count)) } else { Ok(self) }
    }

    #[cold]
    fn shortfall(self, count: usize) -> String {
        format!("expected at least {count} arguments, but got {}", self.len())
    }

    #[inline(always)]
    pub fn read<T>(self, index: usize, wanted: &str, convert: impl FnOnce(Value) -> Option<T>) -> Outcome<T> {
        convert(self.get(index)).ok_or_else(|| self.mismatch(index, wanted))
    }

    #[cold]
    fn mismatch(self, index: usize, wanted: &str) -> String {
        let found = match self.0.get(index).map(|&value| (value.variant(), Handle::of(value))) {
            None => "nothing",
            Some((Variant::Empty, _)) => "an empty value",
            Some((Variant::Text(_), _)) => "a string",
            Some((Variant::Decimal(_), _)) => "a decimal number",
            Some((_, Some(Handle::Entity(_)))) => "an entity",
            Some((_, Some(_))) => "a pointer to something else",
            Some((Variant::Pointer { .. }, _)) => "a null pointer",
            Some(_) => "an integer",
        };
        format!("expected {wanted}, but got {found}")
    }

    #[inline(always)]
    pub fn int(self, index: usize) -> Outcome<i32> {
        self.read(index, "a number", Value::int)
    }

    /// An argument that may be left out, but not be anything other than a number.
    #[inline(always)]
    pub fn int_or(self, index: usize, default: i32) -> Outcome<i32> {
        if index < self.len() { self.int(index) } else { Ok(default) }
    }

    #[inline(always)]
    pub fn decimal(self, index: usize) -> Outcome<f64> {
        self.read(index, "a number", Value::decimal)
    }

    #[inline(always)]
    pub fn float(self, index: usize) -> Option<f32> {
        self.get(index).decimal().map(|number| number as f32)
    }

    #[inline(always)]
    pub fn animation(self, index: usize) -> Outcome<AnimationId> {
        self.read(index, "an animation, such as openborconstant(\"ANI_IDLE\")", Value::int).map(AnimationId)
    }

    #[inline(always)]
    pub fn text(self, index: usize) -> Outcome<TextId> {
        self.read(index, "a string", Value::text)
    }

    pub fn string(self, index: usize, world: &World) -> Outcome<String> {
        Ok(String::from_utf8_lossy(world.bytes(self.text(index)?)).into_owned())
    }

    #[inline(always)]
    pub fn entity(self, index: usize) -> Outcome<EntityRef> {
        self.read(index, "an entity", Handle::entity_in)
    }

    /// An entity, or an empty value or null pointer for none.
    #[inline(always)]
    pub fn entity_or_none(self, index: usize) -> Outcome<Option<EntityRef>> {
        self.read(index, "an entity", |value| {
            Handle::entity_in(value).map(Some).or((value.is_empty() || value == Value::NULL).then_some(None))
        })
    }
}
