//! What the operators do. None of them fails: what makes no sense gives empty (`division-and-modulo`).

use std::cmp::Ordering;

use crate::{Strings, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Complement,
    Increment,
    Decrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Arithmetic(Arithmetic),
    Compare(Comparison),
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    /// Both sides are always evaluated (`no-short-circuit`).
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// Each value has a bit for every ordering that it accepts: less, equal, greater and unordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less = 0b0001,
    Equal = 0b0010,
    AtMost = 0b0011,
    Greater = 0b0100,
    AtLeast = 0b0110,
    Unequal = 0b1101,
}

impl Unary {
    #[inline]
    pub fn apply(self, value: Value) -> Value {
        use Value::{Decimal, Int, Long, Unsigned};
        let step = if self == Self::Increment { 1 } else { -1 };
        match (self, value) {
            (Self::Not, _) => (!value.is_true()).into(),
            (Self::Negate, Int(number)) => Int(number.wrapping_neg()),
            (Self::Negate, Long(number)) => Long(number.wrapping_neg()),
            (Self::Negate, Decimal(number)) => Decimal(-number),
            (Self::Negate, _) => value.long().map_or(value, |number| Long(-number)),
            (Self::Complement, Int(number)) => Int(!number),
            (Self::Complement, Long(number)) => Long(!number),
            (Self::Complement, Unsigned(number)) => Unsigned(!number),
            (Self::Complement, _) => value,
            (_, Int(number)) => Int(number.wrapping_add(step)),
            (_, Long(number)) => Long(number.saturating_add(step.into())),
            (_, Unsigned(number)) => Unsigned(number.saturating_add_signed(step.into())),
            (_, Decimal(number)) => Decimal(number + f64::from(step)),
            _ => value,
        }
    }
}

impl Binary {
    #[inline]
    pub fn apply(self, left: Value, right: Value, strings: &mut Strings) -> Value {
        match self {
            Self::Arithmetic(operator) => operator.apply(left, right, strings),
            Self::Compare(comparison) => comparison.holds(left, right, strings).into(),
            Self::And => (left.is_true() && right.is_true()).into(),
            Self::Or => (left.is_true() || right.is_true()).into(),
            Self::BitAnd => bitwise(left, right, |left, right| left & right).into(),
            Self::BitOr => bitwise(left, right, |left, right| left | right).into(),
            Self::BitXor => bitwise(left, right, |left, right| left ^ right).into(),
            Self::ShiftLeft => shift(left, right, |bits, count| bits << count).into(),
            Self::ShiftRight => shift(left, right, |bits, count| bits >> count).into(),
        }
    }
}

macro_rules! checked {
    ($operator:expr, $left:expr, $right:expr) => {
        match $operator {
            Arithmetic::Add => $left.checked_add($right),
            Arithmetic::Subtract => $left.checked_sub($right),
            Arithmetic::Multiply => $left.checked_mul($right),
            Arithmetic::Divide => $left.checked_div($right),
            Arithmetic::Remainder => $left.checked_rem($right),
        }
    };
}

impl Arithmetic {
    #[inline(always)]
    pub fn apply(self, left: Value, right: Value, strings: &mut Strings) -> Value {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => self.on_ints(left, right).into(),
            (Value::Decimal(left), Value::Decimal(right)) if self != Self::Remainder => self.on_decimals(left, right),
            _ => self.on_others(left, right, strings).into(),
        }
    }

    #[inline(always)]
    fn on_ints(self, left: i32, right: i32) -> Option<i32> {
        // Results wrap (`integer-overflow`).
        checked!(self, left, right)
            .or_else(|| checked!(self, i64::from(left), i64::from(right)).map(|wide| wide as i32))
    }

    #[inline(always)]
    fn on_decimals(self, left: f64, right: f64) -> Value {
        match self {
            Self::Add => (left + right).into(),
            Self::Subtract => (left - right).into(),
            Self::Multiply => (left * right).into(),
            _ => (right != 0.0).then(|| left / right).into(),
        }
    }

    #[inline(never)]
    fn on_others(self, left: Value, right: Value, strings: &mut Strings) -> Option<Value> {
        use Value::{Decimal, Long, Text, Unsigned};
        match (left, right) {
            (Text(_), _) | (_, Text(_)) if self == Self::Add => join(left, right, strings),
            (Decimal(_), _) | (_, Decimal(_)) if self != Self::Remainder => {
                Some(self.on_decimals(left.decimal()?, right.decimal()?))
            }
            (Unsigned(_), _) | (_, Unsigned(_)) => checked!(self, left.unsigned()?, right.unsigned()?).map(Unsigned),
            (Long(_), _) | (_, Long(_)) => checked!(self, left.long()?, right.long()?).map(Long),
            _ => checked!(self, left.long()?, right.long()?).map(|wide| Value::Int(wide as i32)),
        }
    }
}

fn join(left: Value, right: Value, strings: &mut Strings) -> Option<Value> {
    // The interpreter stops the script at its next check; until then, nothing more is made.
    if strings.is_full() {
        return None;
    }
    let mut joined = Vec::with_capacity(64);
    left.print(strings, &mut joined);
    right.print(strings, &mut joined);
    Some(strings.make(&joined).into())
}

impl Comparison {
    #[inline(always)]
    pub fn holds(self, left: Value, right: Value, strings: &Strings) -> bool {
        let ordering = match (left, right) {
            (Value::Int(left), Value::Int(right)) => Some(left.cmp(&right)),
            _ => self.order(left, right, strings),
        };
        self as u8 >> ordering.map_or(3, |ordering| ordering as i8 + 1) & 1 == 1
    }

    #[inline(never)]
    fn order(self, left: Value, right: Value, strings: &Strings) -> Option<Ordering> {
        let for_equality = matches!(self, Self::Equal | Self::Unequal);
        let whole = |value| match value {
            Value::Unsigned(number) => Some(i128::from(number)),
            _ => value.long().map(i128::from),
        };
        match (left, right) {
            (Value::Decimal(_), _) | (_, Value::Decimal(_)) => left.decimal()?.partial_cmp(&right.decimal()?),
            (Value::Text(left), Value::Text(right)) if for_equality => (left == right).then_some(Ordering::Equal),
            (Value::Text(left), Value::Text(right)) => Some(strings.get(left).cmp(strings.get(right))),
            (Value::Pointer { address: left, .. }, Value::Pointer { address: right, .. }) => Some(left.cmp(&right)),
            (Value::Empty, Value::Empty) => for_equality.then_some(Ordering::Equal),
            _ => Some(whole(left)?.cmp(&whole(right)?)),
        }
    }
}

#[inline(always)]
fn bitwise(left: Value, right: Value, combine: impl Fn(u64, u64) -> u64) -> Option<Value> {
    use Value::{Int, Long, Unsigned};
    let bits = |value: Value| value.unsigned().or_else(|| value.long().map(i64::cast_unsigned));
    Some(match (left, right) {
        (Unsigned(_), _) | (_, Unsigned(_)) => Unsigned(combine(bits(left)?, bits(right)?)),
        (Long(_), _) | (_, Long(_)) => Long(combine(bits(left)?, bits(right)?).cast_signed()),
        _ => Int(combine(left.int()? as u64, right.int()? as u64) as i32),
    })
}

/// Zeros come in from either side (`shifts`).
#[inline(always)]
fn shift(value: Value, count: Value, slide: impl Fn(u64, u64) -> u64) -> Option<Value> {
    let count = count.unsigned().filter(|&count| count < 64)?;
    match value {
        Value::Unsigned(bits) => Some(Value::Unsigned(slide(bits, count))),
        Value::Long(bits) => Some(Value::Long(slide(bits.cast_unsigned(), count).cast_signed())),
        _ if count < 32 => Some(Value::Int(slide(value.int()?.cast_unsigned().into(), count) as i32)),
        _ => None,
    }
}
