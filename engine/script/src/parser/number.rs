//! Number literals. OpenBOR applies `-` and `!` to a literal's spelling, not to its value (`unary-on-literals`).

use crate::lexer::{Kind, Token};
use crate::{Value, Variant};

#[derive(Clone, Copy)]
pub struct Number<'a> {
    digits: &'a [u8],
    is_decimal: bool,
    minus_signs: u32,
}

pub fn is_hexadecimal(digits: &[u8]) -> bool {
    matches!(digits, [b'0', b'x' | b'X', ..])
}

impl<'a> Number<'a> {
    pub fn new(token: &Token<'a>) -> Self {
        Self { digits: token.text, is_decimal: token.kind == Kind::Decimal, minus_signs: 0 }
    }

    pub fn negated(self) -> Self {
        Self { minus_signs: self.minus_signs + 1, ..self }
    }

    /// Only the digits before a point or an `x` count, so `!0.5` and `!0x10` are true.
    pub fn denied(self) -> Self {
        let is_zero = self.digits.iter().take_while(|byte| byte.is_ascii_digit()).all(|&digit| digit == b'0');
        Self { digits: if is_zero || self.minus_signs > 1 { b"1" } else { b"0" }, minus_signs: 0, ..self }
    }

    pub fn value(self) -> Value {
        let text = str::from_utf8(self.digits).unwrap_or_default();
        if !self.is_decimal {
            return self.whole(text).unwrap_or(Variant::Int(0)).into();
        }
        let magnitude: f64 = text.trim_end_matches(char::is_alphabetic).parse().unwrap_or_default();
        Value::from(match self.minus_signs {
            0 | 2 => magnitude,
            1 => -magnitude,
            _ => -0.0,
        })
    }

    fn whole(self, text: &str) -> Option<Variant> {
        let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
        let suffix = text[digits.len()..].to_ascii_lowercase();
        let magnitude =
            if is_hexadecimal(self.digits) { u64::from_str_radix(&digits[2..], 16) } else { digits.parse() }.ok()?;
        match self.minus_signs {
            0 if !suffix.contains("ll")
                && let Ok(small) = magnitude.try_into() =>
            {
                Some(Variant::Int(small))
            }
            0 if !suffix.contains('u')
                && let Ok(long) = magnitude.try_into() =>
            {
                Some(Variant::Long(long))
            }
            0 => Some(Variant::Unsigned(magnitude)),
            1 => {
                let long = i64::try_from(-i128::from(magnitude)).ok()?;
                Some(long.try_into().map_or(Variant::Long(long), Variant::Int))
            }
            _ => None,
        }
    }
}
