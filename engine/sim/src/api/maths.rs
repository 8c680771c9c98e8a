//! Numbers. Angles are in degrees.

use std::f64::consts::PI;

use borscope_script::{Value, Variant};

use super::{Arguments, Functions, Outcome, play};

pub(super) static FUNCTIONS: Functions = &[&[
    play("rand", |world, _| Ok(world.random.draw().cast_signed().into())),
    play("srand", |world, given| {
        let seed = given.int(0)?;
        world.changing(|world| world.random.state = i64::from(seed).cast_unsigned())
    }),
    play("sin", |_, given| tabulated(given, f64::sin)),
    play("cos", |_, given| tabulated(given, f64::cos)),
    play("ssin", |_, given| Ok(radians(given.decimal(0)?).sin().into())),
    play("scos", |_, given| Ok(radians(given.decimal(0)?).cos().into())),
    play("asin", |_, given| Ok(degrees(given.decimal(0)?.clamp(-1.0, 1.0).asin()).into())),
    play("acos", |_, given| Ok(degrees(given.decimal(0)?.clamp(-1.0, 1.0).acos()).into())),
    play("atan", |_, given| Ok(degrees(given.decimal(0)?.atan()).into())),
    play("atan2:2026", |_, given| bearing(given).map(Value::from)),
    play("angle:2026", |_, given| bearing(given).map(|angle| if angle < 0.0 { angle + 360.0 } else { angle }.into())),
    play("sqrt", |_, given| {
        given
            .read(0, "a number of 0 or more", |value| value.decimal().filter(|&number| number >= 0.0))
            .map(|number| number.sqrt().into())
    }),
    play("pow", |_, given| {
        let exact = whole(given.get(0))
            .zip(whole(given.get(1)))
            .and_then(|(base, exponent)| narrowest(base.checked_pow(exponent.try_into().ok()?)?));
        Ok(exact.unwrap_or(given.decimal(0)?.powf(given.decimal(1)?).into()))
    }),
    play("round", |_, given| Ok(given.decimal(0)?.round().into())),
    play("trunc", |_, given| to_whole(given, f64::trunc)),
    play("floor:2026", |_, given| to_whole(given, f64::floor)),
    play("ceil:2026", |_, given| to_whole(given, f64::ceil)),
    play("abs:2026", |_, given| {
        Ok(whole(given.get(0)).and_then(|number| narrowest(number.abs())).unwrap_or(given.decimal(0)?.abs().into()))
    }),
]];

// The order of the operations shows in the last digit, so these are not `to_radians` and `to_degrees`.
fn radians(degrees: f64) -> f64 {
    degrees * PI / 180.0
}

fn degrees(radians: f64) -> f64 {
    radians * 180.0 / PI
}

fn bearing(given: Arguments) -> Outcome<f64> {
    Ok(degrees(given.decimal(0)?.atan2(given.decimal(1)?)))
}

/// `sin` and `cos` know whole degrees only, and in single precision.
fn tabulated(given: Arguments, function: fn(f64) -> f64) -> Outcome {
    let angle = given.read(0, "a number", |value| whole(value).or(value.long().map(i128::from)))?;
    Ok((function(radians(angle.rem_euclid(360) as f64)) as f32).into())
}

fn whole(value: Value) -> Option<i128> {
    match value.variant() {
        Variant::Decimal(_) => None,
        Variant::Unsigned(number) => Some(number.into()),
        _ => value.long().map(i128::from),
    }
}

fn narrowest(number: i128) -> Option<Value> {
    number
        .try_into()
        .map(Variant::Int)
        .or_else(|_| number.try_into().map(Variant::Long))
        .or_else(|_| number.try_into().map(Variant::Unsigned))
        .ok()
        .map(Value::from)
}

fn to_whole(given: Arguments, rounding: fn(f64) -> f64) -> Outcome {
    given.read(0, "a number that fits an integer", |value| {
        narrowest(
            whole(value)
                .or(value.decimal().filter(|number| number.is_finite()).map(|number| rounding(number) as i128))?,
        )
    })
}
