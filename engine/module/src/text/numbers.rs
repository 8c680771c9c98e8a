//! Numbers as C reads and converts them, on which files and scripts alike rely.

/// The whole number that a text begins with, or 0. One that is too large wraps.
pub fn leading_int(text: &[u8]) -> i32 {
    let (negative, digits) = sign(text.trim_ascii_start());
    let step = if negative { i64::saturating_sub } else { i64::saturating_add };
    let digits = digits.iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold(0, |value: i64, digit| step(value.saturating_mul(10), i64::from(digit - b'0'))) as i32
}

/// The decimal number that a text begins with, or 0.
pub fn leading_float(text: &[u8]) -> f64 {
    let text = text.trim_ascii_start();
    let length = text.iter().take(400).take_while(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte)).count();
    (1..=length).rev().find_map(|end| str::from_utf8(&text[..end]).ok()?.parse().ok()).unwrap_or(0.0)
}

/// Drops the fraction. As on x86, a number that does not fit gives the least integer.
pub fn truncate(value: f32) -> i32 {
    if value < 2_147_483_648.0 { value as i32 } else { i32::MIN }
}

/// Whether OpenBOR takes a word for a number: `.5` is none.
pub(super) fn is_numeric(word: &[u8]) -> bool {
    sign(word).1.first().is_some_and(u8::is_ascii_digit)
}

fn sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}
