//! What a script's pointers point to. Scripts cannot make one up, so each names something that was there.

use borscope_module::ModelId;
use borscope_script::{Value, Variant};
use borscope_traces::event::Datum;

use crate::combat::BoxRef;
use crate::entity::EntityRef;
use crate::hooks::Given;
use crate::models::AnimationRef;
use crate::world::World;

/// How a handle's subject fits into the low bits of an address.
trait Packed {
    fn pack(self) -> u64;
    fn unpack(bits: u64) -> Self;
}

macro_rules! packed {
    ($($type:ty: |$subject:pat_param| $pack:expr, |$bits:pat_param| $unpack:expr;)*) => {$(
        impl Packed for $type {
            fn pack(self) -> u64 {
                let $subject = self;
                $pack
            }

            fn unpack($bits: u64) -> Self {
                $unpack
            }
        }
    )*};
}

packed! {
    (): |()| 0, |_| ();
    u32: |number| number.into(), |bits| bits as u32;
    ModelId: |model| model.0.into(), |bits| ModelId(bits as u32);
    EntityRef: |entity| entity.index() as u64, |bits| EntityRef::from_index(bits as u16);
    AnimationRef: |animation| animation.0.into(), |bits| AnimationRef(bits as u32);
    (EntityRef, u8): |(entity, slot)| entity.pack() << 8 | u64::from(slot), |bits| (EntityRef::unpack(bits >> 8), bits as u8);
    (ModelId, u8): |(model, map)| model.pack() << 8 | u64::from(map), |bits| (ModelId::unpack(bits >> 8), bits as u8);
    BoxRef: |place| place.animation.pack() << 24 | u64::from(place.frame) << 8 | u64::from(place.index),
        |bits| BoxRef { animation: AnimationRef::unpack(bits >> 24), frame: (bits >> 8) as u16, index: bits as u8 };
}

/// No more of a text than this is shown.
const LONGEST_DESCRIPTION: usize = 10_000;

const KIND_SHIFT: u32 = 56;

macro_rules! handles {
    ($($(#[$note:meta])* $name:ident($subject:ty) = $kind:literal,)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Handle {
            $($(#[$note])* $name($subject),)*
        }

        impl Handle {
            pub fn of(value: Value) -> Option<Self> {
                let (address, _) = value.pointer()?;
                let bits = address & ((1 << KIND_SHIFT) - 1);
                match address >> KIND_SHIFT {
                    $($kind => Some(Self::$name(Packed::unpack(bits))),)*
                    _ => None,
                }
            }

            #[inline(always)]
            fn address(self) -> u64 {
                match self {
                    $(Self::$name(subject) => $kind << KIND_SHIFT | subject.pack(),)*
                }
            }
        }
    };
}

handles! {
    Entity(EntityRef) = 1,
    Object(u32) = 2,
    Binding(EntityRef) = 3,
    EntityBox(BoxRef) = 4,
    Faction(EntityRef) = 5,
    /// An entity's own copy of its model's settings.
    Settings(EntityRef) = 6,
    DrawMethod(EntityRef) = 7,
    CommonDrawMethod(()) = 8,
    PlainDrawMethod(()) = 9,
    Model(ModelId) = 10,
    Colours((ModelId, u8)) = 11,
    Animation(AnimationRef) = 12,
    /// The image of a frame.
    Sprite(BoxRef) = 13,
    Icon((ModelId, u8)) = 14,
    Attack(BoxRef) = 15,
    /// The last hit's attack when it came from no box.
    LooseAttack(()) = 16,
    Set(u32) = 17,
    Screen(()) = 18,
    Configuration(()) = 19,
    Opaque(()) = 20,
    /// How hard a box's attack throws.
    DropVelocity(BoxRef) = 22,
    Bodies(BoxRef) = 23,
    Body(BoxRef) = 24,
    /// The attack boxes of a frame.
    Attacks(BoxRef) = 21,
    Action(u32) = 25,
    Routine(u32) = 26,
    DamageHandler(u32) = 27,
    MoveTest(()) = 28,
    Energy(EntityRef) = 29,
    Position(EntityRef) = 30,
    BindOffset(EntityRef) = 31,
    /// An entity's lingering damage in one slot.
    Lingering((EntityRef, u8)) = 32,
    SpawnFrame(AnimationRef) = 33,
    SummonFrame(AnimationRef) = 34,
}

/// The commonest handles are told apart without a look at every kind.
impl Handle {
    #[inline(always)]
    fn subject<T: Packed>(value: Value, handle: impl Fn(T) -> Self) -> Option<T> {
        let (address, _) = value.pointer()?;
        (address >> KIND_SHIFT == handle(T::unpack(0)).address() >> KIND_SHIFT).then(|| T::unpack(address))
    }

    #[inline(always)]
    pub fn entity_in(value: Value) -> Option<EntityRef> {
        Self::subject(value, Self::Entity)
    }

    #[inline(always)]
    pub fn object_in(value: Value) -> Option<u32> {
        Self::subject(value, Self::Object)
    }
}

impl From<Handle> for Value {
    #[inline]
    fn from(handle: Handle) -> Self {
        Variant::Pointer { address: handle.address(), stamp: 0 }.into()
    }
}

impl World {
    /// The stamp remembers which entity the record held, so that a stale handle can be told from a live one.
    #[inline]
    pub(crate) fn handle(&self, entity: Option<EntityRef>) -> Value {
        entity.map_or(Value::NULL, |entity| {
            Variant::Pointer {
                address: Handle::Entity(entity).address(),
                // One that is made for an empty record cannot go stale.
                stamp: if self[entity].exists { self[entity].id.0.get() } else { 0 },
            }
            .into()
        })
    }

    pub(super) fn given_value(&self, given: Given) -> Value {
        match given {
            Given::Integer(number) => number.into(),
            Given::Decimal(number) => number.into(),
            Given::Entity(entity) => self.handle(entity),
            Given::Binding(entity) => Handle::Binding(entity).into(),
            Given::EntityBox(entity) => Handle::EntityBox(BoxRef {
                animation: self[entity].animation,
                frame: self[entity].frame as u16,
                index: 0,
            })
            .into(),
        }
    }

    /// A value as the trace keeps it.
    pub(crate) fn datum(&mut self, value: Value) -> Datum {
        match (value.variant(), Handle::of(value)) {
            (_, Some(Handle::Entity(EntityRef::COPY))) => Datum::Pointer,
            (_, Some(Handle::Entity(entity))) => Datum::Entity(self[entity].id),
            (_, Some(_)) => Datum::Pointer,
            (Variant::Pointer { .. }, _) => Datum::Null,
            (Variant::Decimal(number), _) => Datum::Decimal(number),
            (Variant::Text(text), _) => Datum::Text(self.journal.name(self.scripting.machine.strings.get(text))),
            (Variant::Unsigned(number), _) => Datum::Integer(number.cast_signed()),
            _ => value.long().map_or(Datum::Empty, Datum::Integer),
        }
    }

    /// A value as a creator would like to read it.
    pub(crate) fn describe(&self, value: Value) -> String {
        match (value.variant(), Handle::of(value)) {
            (_, Some(Handle::Entity(entity))) => format!("{} #{}", self[entity].settings.name, self[entity].id.0),
            (Variant::Empty, _) => "empty".into(),
            (Variant::Pointer { .. }, handle) => handle.map_or("null", |_| "pointer").into(),
            (Variant::Text(text), _) if self.scripting.machine.strings.get(text).len() > LONGEST_DESCRIPTION => {
                format!(
                    "{:?}…",
                    String::from_utf8_lossy(&self.scripting.machine.strings.get(text)[..LONGEST_DESCRIPTION])
                )
            }
            (Variant::Text(_), _) => format!("{:?}", self.printed(value)),
            (Variant::Decimal(number), _) => format!("{:?}", number as f32),
            _ => self.printed(value),
        }
    }

    pub(crate) fn printed(&self, value: Value) -> String {
        let mut bytes = Vec::new();
        value.print(&self.scripting.machine.strings, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}
