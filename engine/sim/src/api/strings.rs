//! Strings, which are bytes.

use borscope_module::{leading_float, leading_int};
use borscope_script::Value;

use super::{Arguments, Functions, Outcome, play, show};
use crate::world::World;

type Piece = smallvec::SmallVec<[u8; 64]>;

/// Fonts are not loaded, so every letter is taken to be this wide.
const LETTER_WIDTH: i32 = 6;

pub(super) static FUNCTIONS: Functions = &[&[
    play("strlength", |world, given| Ok((world.bytes(given.text(0)?).len() as i32).into())),
    show("strwidth", |world, given| Ok((world.bytes(given.text(0)?).len() as i32).wrapping_mul(LETTER_WIDTH).into())),
    play("strleft", |world, given| {
        let length = position(given)?;
        part(world, given, |text| Some(&text[..length.min(text.len())]))
    }),
    play("strright", |world, given| {
        let start = position(given)?;
        part(world, given, |text| (!text.is_empty()).then(|| &text[start.min(text.len())..]))
    }),
    play("strinfirst", |world, given| {
        let sought = Piece::from_slice(world.bytes(given.text(1)?));
        part(world, given, |text| Some(&text[memchr::memmem::find(text, &sought)?..]))
    }),
    // OpenBOR looks for a byte that depends on its memory. This is what the function is meant to do.
    play("strinlast", |world, given| {
        let sought = Piece::from_slice(world.bytes(given.text(1)?));
        part(world, given, |text| Some(&text[memchr::memmem::rfind(text, &sought)?..]))
    }),
    play("string_to_int:4", |world, given| Ok(leading_int(world.bytes(given.text(0)?)).into())),
    play("string_to_float:4", |world, given| Ok((leading_float(world.bytes(given.text(0)?)) as f32).into())),
]];

fn position(given: Arguments) -> Outcome<usize> {
    given.read(1, "an integer", |value| value.exact_int().map(|position| position.max(0) as usize))
}

/// A part of the first argument, or -1 where there is none.
fn part(world: &mut World, given: Arguments, choose: impl FnOnce(&[u8]) -> Option<&[u8]>) -> Outcome {
    let chosen = choose(world.bytes(given.text(0)?)).map(Piece::from_slice);
    Ok(chosen.map_or(Value::from(-1), |text| world.text(text)))
}
