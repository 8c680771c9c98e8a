//! What a variable can hold. Declared types mean nothing: any variable takes any value.

use std::io::Write;

use crate::{Strings, TextId};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Empty,
    Int(i32),
    Long(i64),
    Unsigned(u64),
    Decimal(f64),
    Text(TextId),
    /// What the address means is up to the host; 0 is null. Scripts cannot see the stamp, so the host can use it to
    /// tell that a pointer has outlived what it named.
    Pointer {
        address: u64,
        stamp: u32,
    },
}

impl Value {
    pub const NULL: Self = Self::Pointer { address: 0, stamp: 0 };

    #[inline]
    pub fn is_true(self) -> bool {
        match self {
            Self::Int(number) => number != 0,
            Self::Empty => false,
            Self::Long(number) => number != 0,
            Self::Unsigned(number) | Self::Pointer { address: number, .. } => number != 0,
            Self::Decimal(number) => number != 0.0,
            Self::Text(text) => text != TextId::EMPTY,
        }
    }

    /// Any number as 32 bits. A decimal that does not fit gives the least integer, as on x86.
    #[inline]
    pub fn int(self) -> Option<i32> {
        match self {
            Self::Int(number) => Some(number),
            Self::Decimal(number) => Some(if number < 2_147_483_648.0 { number as i32 } else { i32::MIN }),
            _ => self.long().map(|number| number as i32),
        }
    }

    pub fn long(self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(number.into()),
            Self::Long(number) => Some(number),
            Self::Unsigned(number) => number.try_into().ok(),
            Self::Decimal(number) => Some(if number < i64::MAX as f64 { number as i64 } else { i64::MIN }),
            _ => None,
        }
    }

    pub fn unsigned(self) -> Option<u64> {
        match self {
            Self::Unsigned(number) => Some(number),
            _ => self.long()?.try_into().ok(),
        }
    }

    #[inline]
    pub fn decimal(self) -> Option<f64> {
        match self {
            Self::Decimal(number) => Some(number),
            Self::Int(number) => Some(number.into()),
            Self::Long(number) => Some(number as f64),
            Self::Unsigned(number) => Some(number as f64),
            _ => None,
        }
    }

    #[inline]
    pub fn text(self) -> Option<TextId> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Appends the value as `log()` and `+` print it.
    pub fn print(self, strings: &Strings, out: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        match self {
            // The misspelling is what games see.
            Self::Empty => out.extend(b"<VT_EMPTY> Unitialized"),
            Self::Int(number) => out.extend(digits.format(number).as_bytes()),
            Self::Long(number) => out.extend(digits.format(number).as_bytes()),
            Self::Unsigned(number) => out.extend(digits.format(number).as_bytes()),
            Self::Decimal(number) if number.is_nan() => {
                out.extend(if number.is_sign_negative() { "-nan" } else { "nan" }.as_bytes());
            }
            Self::Decimal(number) => write!(out, "{number:.6}").expect("writing to memory cannot fail"),
            Self::Text(text) => out.extend(strings.get(text)),
            Self::Pointer { address, .. } => out.extend(b"#".iter().chain(digits.format(address).as_bytes())),
        }
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Int(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Decimal(number)
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Decimal(number.into())
    }
}

impl From<TextId> for Value {
    fn from(text: TextId) -> Self {
        Self::Text(text)
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::Empty
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
