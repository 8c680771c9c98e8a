//! What the operators do. None of them fails: what makes no sense gives empty (`division-and-modulo`).

use std::cmp::Ordering;

use crate::{Strings, Value, Variant};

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

/// Each value has a bit for every ordering that it accepts: less, equal and greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less = 0b0001,
    Equal = 0b0010,
    AtMost = 0b0011,
    Greater = 0b0100,
    AtLeast = 0b0110,
    Unequal = 0b0101,
}

impl Unary {
    #[inline(always)]
    pub fn apply(self, value: Value) -> Value {
        match (self, value.exact_int()) {
            (Self::Not, _) => (!value.is_true()).into(),
            (Self::Increment, Some(number)) => number.wrapping_add(1).into(),
            (Self::Decrement, Some(number)) => number.wrapping_sub(1).into(),
            _ => self.on_others(value),
        }
    }

    #[inline(never)]
    fn on_others(self, value: Value) -> Value {
        use Variant::{Decimal, Int, Long, Unsigned};
        let step = if self == Self::Increment { 1 } else { -1 };
        let unchanged = value.variant();
        Value::from(match (self, unchanged) {
            (Self::Negate, Int(number)) => Int(number.wrapping_neg()),
            (Self::Negate, Long(number)) => Long(number.wrapping_neg()),
            (Self::Negate, Decimal(number)) => Decimal(-number),
            (Self::Negate, _) => value.long().map_or(unchanged, |number| Long(-number)),
            (Self::Complement, Int(number)) => Int(!number),
            (Self::Complement, Long(number)) => Long(!number),
            (Self::Complement, Unsigned(number)) => Unsigned(!number),
            (Self::Complement, _) => unchanged,
            (_, Long(number)) => Long(number.saturating_add(step.into())),
            (_, Unsigned(number)) => Unsigned(number.saturating_add_signed(step.into())),
            (_, Decimal(number)) => Decimal(number + f64::from(step)),
            _ => unchanged,
        })
    }
}

impl Binary {
    #[inline(always)]
    pub fn apply(self, left: Value, right: Value, strings: &mut Strings) -> Value {
        match self {
            Self::Arithmetic(operator) => operator.apply(left, right, strings),
            Self::Compare(comparison) => comparison.holds(left, right, strings).into(),
            Self::And => (left.is_true() & right.is_true()).into(),
            Self::Or => (left.is_true() | right.is_true()).into(),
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
        if let (Some(left), Some(right)) = (left.exact_int(), right.exact_int()) {
            self.on_ints(left, right)
        } else if self != Self::Remainder
            && let (Some(left), Some(right)) = (left.plain_number(), right.plain_number())
        {
            self.on_decimals(left, right)
        } else {
            self.on_others(left, right, strings)
        }
    }

    /// Results wrap (`integer-overflow`).
    #[inline(always)]
    fn on_ints(self, left: i32, right: i32) -> Value {
        match self {
            Self::Add => left.wrapping_add(right).into(),
            Self::Subtract => left.wrapping_sub(right).into(),
            Self::Multiply => left.wrapping_mul(right).into(),
            Self::Divide => (right != 0).then(|| left.wrapping_div(right)).into(),
            Self::Remainder => (right != 0).then(|| left.wrapping_rem(right)).into(),
        }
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
    fn on_others(self, left: Value, right: Value, strings: &mut Strings) -> Value {
        use Variant::{Decimal, Int, Long, Text, Unsigned};
        let numbers = || match (left.variant(), right.variant()) {
            (Decimal(_), _) | (_, Decimal(_)) if self != Self::Remainder => {
                Some(self.on_decimals(left.decimal()?, right.decimal()?).variant())
            }
            (Unsigned(_), _) | (_, Unsigned(_)) => checked!(self, left.unsigned()?, right.unsigned()?).map(Unsigned),
            (Long(_), _) | (_, Long(_)) => checked!(self, left.long()?, right.long()?).map(Long),
            _ => checked!(self, left.long()?, right.long()?).map(|wide| Int(wide as i32)),
        };
        match (left.variant(), right.variant()) {
            (Text(_), _) | (_, Text(_)) if self == Self::Add => strings.join(left, right).into(),
            _ => numbers().into(),
        }
    }
}

impl Comparison {
    #[inline(always)]
    pub fn holds(self, left: Value, right: Value, strings: &Strings) -> bool {
        let by =
            |is_less: bool, is_greater: bool| self as u8 >> (1 + u8::from(is_greater) - u8::from(is_less)) & 1 == 1;
        if let (Some(left), Some(right)) = (left.exact_int(), right.exact_int()) {
            by(left < right, left > right)
        } else if let (Some(left), Some(right)) = (left.plain_number(), right.plain_number())
            && !left.is_nan()
            && !right.is_nan()
        {
            by(left < right, left > right)
        } else if let (Self::Equal | Self::Unequal, Some(left), Some(right)) = (self, left.text(), right.text()) {
            (left == right) == (self == Self::Equal)
        } else {
            self.order(left, right, strings).map_or(self == Self::Unequal, |order| by(order.is_lt(), order.is_gt()))
        }
    }

    #[inline(never)]
    fn order(self, left: Value, right: Value, strings: &Strings) -> Option<Ordering> {
        let for_equality = matches!(self, Self::Equal | Self::Unequal);
        let whole = |value: Value| value.exact_unsigned().map(i128::from).or(value.long().map(i128::from));
        if let (Some(left), Some(right)) = (left.text(), right.text()) {
            Some(strings.get(left).cmp(strings.get(right)))
        } else if let (Some((left, _)), Some((right, _))) = (left.pointer(), right.pointer()) {
            Some(left.cmp(&right))
        } else if left.is_empty() || right.is_empty() {
            (for_equality && left == right).then_some(Ordering::Equal)
        } else if [left, right].iter().any(|value| matches!(value.variant(), Variant::Decimal(_))) {
            left.decimal()?.partial_cmp(&right.decimal()?)
        } else {
            Some(whole(left)?.cmp(&whole(right)?))
        }
    }
}

#[inline(always)]
fn bitwise(left: Value, right: Value, combine: impl Fn(u64, u64) -> u64) -> Option<Value> {
    use Variant::{Long, Unsigned};
    let bits = |value: Value| value.unsigned().or_else(|| value.long().map(i64::cast_unsigned));
    let narrow = |left: i32, right: i32| Value::from(combine(left as u64, right as u64) as i32);
    if let (Some(left), Some(right)) = (left.exact_int(), right.exact_int()) {
        return Some(narrow(left, right));
    }
    Some(match (left.variant(), right.variant()) {
        (Unsigned(_), _) | (_, Unsigned(_)) => Unsigned(combine(bits(left)?, bits(right)?)).into(),
        (Long(_), _) | (_, Long(_)) => Long(combine(bits(left)?, bits(right)?).cast_signed()).into(),
        _ => narrow(left.int()?, right.int()?),
    })
}

/// Zeros come in from either side (`shifts`).
#[inline(always)]
fn shift(value: Value, count: Value, slide: impl Fn(u64, u64) -> u64) -> Option<Value> {
    let count = count.exact_int().map(|count| count as u64).or_else(|| count.unsigned()).filter(|&count| count < 64)?;
    match value.variant() {
        Variant::Unsigned(bits) => Some(Variant::Unsigned(slide(bits, count)).into()),
        Variant::Long(bits) => Some(Variant::Long(slide(bits.cast_unsigned(), count).cast_signed()).into()),
        _ if count < 32 => Some((slide(value.int()?.cast_unsigned().into(), count) as i32).into()),
        _ => None,
    }
}
