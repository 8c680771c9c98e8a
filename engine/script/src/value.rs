//! What a variable can hold. Declared types mean nothing: any variable takes any value.

use std::io::Write;

use crate::{Strings, TextId};

/// A [`Variant`] as two plain words.
///
/// Those travel in registers. An enum is written in pieces and copied whole, which stalls the processor each time.
#[derive(Clone, Copy, Default)]
pub struct Value {
    /// The kind, and above it a pointer's stamp. Were it as wide as `bits`, the compiler would copy the two as one.
    tag: u32,
    bits: u64,
}

const KIND: u32 = 0b111;
const INT: u32 = 1;
const DECIMAL: u32 = 2;
const LONG: u32 = 3;
const UNSIGNED: u32 = 4;
const TEXT: u32 = 5;
const POINTER: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    Empty,
    Int(i32),
    Long(i64),
    Unsigned(u64),
    Decimal(f64),
    Text(TextId),
    /// What the address means is up to the host; 0 is null. Scripts cannot see the stamp, so the host can use it to
    /// tell that a pointer has outlived what it named. It has 29 bits.
    Pointer {
        address: u64,
        stamp: u32,
    },
}

impl Value {
    pub const EMPTY: Self = Self::new(0, 0);
    pub const NULL: Self = Self::new(POINTER, 0);

    const fn new(kind: u32, bits: u64) -> Self {
        Self { tag: kind, bits }
    }

    #[inline(always)]
    fn bits_of(self, kind: u32) -> Option<u64> {
        (self.tag == kind).then_some(self.bits)
    }

    #[inline(always)]
    pub fn variant(self) -> Variant {
        match self.tag & KIND {
            INT => Variant::Int(self.bits as i32),
            DECIMAL => Variant::Decimal(f64::from_bits(self.bits)),
            LONG => Variant::Long(self.bits.cast_signed()),
            UNSIGNED => Variant::Unsigned(self.bits),
            TEXT => Variant::Text(TextId(self.bits as u32)),
            POINTER => Variant::Pointer { address: self.bits, stamp: self.tag >> KIND.count_ones() },
            _ => Variant::Empty,
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.tag == 0
    }

    /// Of every kind, what is false has no bit set, but for a negative zero.
    #[inline(always)]
    pub fn is_true(self) -> bool {
        self.bits != 0 && self.bits_of(DECIMAL) != Some((-0.0_f64).to_bits())
    }

    /// A [`Variant::Int`], and no other number.
    #[inline(always)]
    pub fn exact_int(self) -> Option<i32> {
        self.bits_of(INT).map(|bits| bits as i32)
    }

    #[inline(always)]
    pub fn exact_unsigned(self) -> Option<u64> {
        self.bits_of(UNSIGNED)
    }

    /// One of the two kinds of number that games use.
    #[inline(always)]
    pub(crate) fn plain_number(self) -> Option<f64> {
        match self.tag {
            DECIMAL => Some(f64::from_bits(self.bits)),
            INT => Some((self.bits as i32).into()),
            _ => None,
        }
    }

    /// Any number as 32 bits. A decimal that does not fit gives the least integer, as on x86.
    #[inline]
    pub fn int(self) -> Option<i32> {
        self.exact_int().or_else(|| match self.variant() {
            Variant::Decimal(number) => Some(if number < 2_147_483_648.0 { number as i32 } else { i32::MIN }),
            _ => self.long().map(|number| number as i32),
        })
    }

    pub fn long(self) -> Option<i64> {
        match self.variant() {
            Variant::Int(number) => Some(number.into()),
            Variant::Long(number) => Some(number),
            Variant::Unsigned(number) => number.try_into().ok(),
            Variant::Decimal(number) => Some(if number < i64::MAX as f64 { number as i64 } else { i64::MIN }),
            _ => None,
        }
    }

    pub fn unsigned(self) -> Option<u64> {
        self.exact_unsigned().or_else(|| self.long()?.try_into().ok())
    }

    #[inline]
    pub fn decimal(self) -> Option<f64> {
        self.plain_number().or_else(|| match self.variant() {
            Variant::Long(number) => Some(number as f64),
            Variant::Unsigned(number) => Some(number as f64),
            _ => None,
        })
    }

    #[inline(always)]
    pub fn text(self) -> Option<TextId> {
        self.bits_of(TEXT).map(|bits| TextId(bits as u32))
    }

    /// A pointer's address and stamp.
    #[inline(always)]
    pub fn pointer(self) -> Option<(u64, u32)> {
        (self.tag & KIND == POINTER).then_some((self.bits, self.tag >> KIND.count_ones()))
    }

    /// Appends the value as `log()` and `+` print it.
    pub fn print(self, strings: &Strings, out: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        match self.variant() {
            // The misspelling is what games see.
            Variant::Empty => out.extend(b"<VT_EMPTY> Unitialized"),
            Variant::Int(number) => out.extend(digits.format(number).as_bytes()),
            Variant::Long(number) => out.extend(digits.format(number).as_bytes()),
            Variant::Unsigned(number) => out.extend(digits.format(number).as_bytes()),
            Variant::Decimal(number) if number.is_nan() => {
                out.extend(if number.is_sign_negative() { "-nan" } else { "nan" }.as_bytes());
            }
            Variant::Decimal(number) => write!(out, "{number:.6}").expect("writing to memory cannot fail"),
            Variant::Text(text) => out.extend(strings.get(text)),
            Variant::Pointer { address, .. } => out.extend(b"#".iter().chain(digits.format(address).as_bytes())),
        }
    }
}

impl PartialEq for Value {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let decimals = |bits| f64::from_bits(bits) == f64::from_bits(other.bits);
        self.tag == other.tag && self.bits_of(DECIMAL).map_or(self.bits == other.bits, decimals)
    }
}

impl std::fmt::Debug for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.variant().fmt(out)
    }
}

impl From<Variant> for Value {
    #[inline(always)]
    fn from(variant: Variant) -> Self {
        match variant {
            Variant::Empty => Self::EMPTY,
            Variant::Int(number) => Self::new(INT, number.cast_unsigned().into()),
            Variant::Decimal(number) => Self::new(DECIMAL, number.to_bits()),
            Variant::Long(number) => Self::new(LONG, number.cast_unsigned()),
            Variant::Unsigned(number) => Self::new(UNSIGNED, number),
            Variant::Text(text) => Self::new(TEXT, text.0.into()),
            Variant::Pointer { address, stamp } => Self { tag: stamp << KIND.count_ones() | POINTER, bits: address },
        }
    }
}

impl From<i32> for Value {
    #[inline(always)]
    fn from(number: i32) -> Self {
        Variant::Int(number).into()
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        Variant::Int(truth.into()).into()
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(number: f64) -> Self {
        Variant::Decimal(number).into()
    }
}

impl From<f32> for Value {
    #[inline(always)]
    fn from(number: f32) -> Self {
        Variant::Decimal(number.into()).into()
    }
}

impl From<TextId> for Value {
    #[inline(always)]
    fn from(text: TextId) -> Self {
        Variant::Text(text).into()
    }
}

impl From<()> for Value {
    #[inline(always)]
    fn from((): ()) -> Self {
        Self::EMPTY
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    #[inline(always)]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::EMPTY, Into::into)
    }
}
