//! The names of animations in a model file. Most are the name of their constant.

use strum::IntoEnumIterator;

use crate::text::Line;
use crate::*;

const RENAMED: [(&str, AnimationId); 14] = [
    ("waiting", AnimationId::SELECT),
    ("select", AnimationId::PICK),
    ("special1", AnimationId::SPECIAL),
    ("special3", AnimationId::JUMPSPECIAL),
    ("spain", AnimationId::SHOCKPAIN),
    ("bpain", AnimationId::BURNPAIN),
    ("backspain", AnimationId::BACKSHOCKPAIN),
    ("backbpain", AnimationId::BACKBURNPAIN),
    ("sdie", AnimationId::SHOCKDIE),
    ("bdie", AnimationId::BURNDIE),
    ("backsdie", AnimationId::BACKSHOCKDIE),
    ("backbdie", AnimationId::BACKBURNDIE),
    // OpenBOR stores these two in the place of the grabber's.
    ("grabbedwalkup", AnimationId::GRABWALKUP),
    ("grabbedwalkdown", AnimationId::GRABWALKDOWN),
];

const REACTIONS: [(&str, Reaction); 12] = [
    ("pain", Reaction::Pain),
    ("backpain", Reaction::BackPain),
    ("fall", Reaction::Fall),
    ("backfall", Reaction::BackFall),
    ("rise", Reaction::Rise),
    ("backrise", Reaction::BackRise),
    ("riseattack", Reaction::RiseAttack),
    ("backriseattack", Reaction::BackRiseAttack),
    ("blockpain", Reaction::BlockPain),
    ("backblockpain", Reaction::BackBlockPain),
    ("death", Reaction::Die),
    ("backdeath", Reaction::BackDie),
];

/// The animation that the first argument names. Any other word is reported.
pub(super) fn named_animation(line: &Line, severity: Severity) -> Option<AnimationId> {
    let (name, numbering) = (line.lower(1), line.module().numbering());
    let in_series = |series: Series| Some(numbering.numbered(series, number_after(&name, series.name())?));
    let in_reactions = |(prefix, reaction): (&str, Reaction)| {
        Some(numbering.reaction(reaction, attack_type(reaction, number_after(&name, prefix)?)))
    };
    if let Some(numbered) = Series::iter().find_map(in_series).or_else(|| REACTIONS.into_iter().find_map(in_reactions))
    {
        if numbered.is_none() {
            line.report(severity, 1, format!("`{name}` is past its `max...` limit in models.txt"));
        }
        return numbered;
    }
    let constants = AnimationId::NAMES.iter().copied().zip((0..).map(AnimationId));
    let names = RENAMED.into_iter().chain(constants.filter(|(name, _)| is_also_a_word(name)));
    line.one_of(1, severity, "animation", names)
}

/// The number in a name such as `follow3`; 1 for the prefix alone.
pub(super) fn number_after(name: &str, prefix: &str) -> Option<i32> {
    let (start, digits) = name.as_bytes().split_at_checked(prefix.len())?;
    let numbered = matches!(digits.first(), None | Some(b'1'..=b'9'));
    (numbered && start.eq_ignore_ascii_case(prefix.as_bytes())).then(|| leading_int(digits).max(1))
}

/// OpenBOR stores `riseattack6` as number 5, and `riseattack5` among the types that `maxattacktypes` adds.
fn attack_type(reaction: Reaction, number: i32) -> AttackType {
    match (reaction, number) {
        (Reaction::RiseAttack | Reaction::BackRiseAttack, 5) => AttackType(AttackType::TIMEOVER.0 + 4),
        (Reaction::RiseAttack | Reaction::BackRiseAttack, 6) => AttackType::NORMAL5,
        _ => AttackType::numbered(number),
    }
}

fn is_also_a_word(constant: &str) -> bool {
    let renamed = constant.contains("DIE") || constant.ends_with("SHOCKPAIN") || constant.ends_with("BURNPAIN");
    !renamed && !matches!(constant, "NONE" | "PICK" | "FALLLOSE")
}

/// Gives an animation what follows from its name, which is in lower case.
pub(super) fn apply_name(name: &str, animation: &mut Animation, jump_height: f32) {
    let is_numbered = |prefixes: &[&str]| prefixes.iter().any(|prefix| number_after(name, prefix).is_some());
    match name {
        "jump" => animation.range.x = Span::new(50, 60),
        "jumpattack" if jump_height == 4.0 => animation.range.x = Span::new(150, 200),
        "upper" => animation.range.x = Span::new(-10, 120),
        "block" => animation.range.x = Span::new(1, 100),
        "special" | "special1" => animation.cost.cost = 6,
        "shock" | "backshock" | "burn" | "backburn" => animation.bounce_factor = 4.0,
        "grabwalk" | "grabwalkup" | "grabwalkdown" | "grabbackwalk" => animation.sync = Some(AnimationId::GRABWALK),
        "grabbedwalk" | "grabbedwalkup" | "grabbedwalkdown" | "grabbedbackwalk" => {
            animation.sync = Some(AnimationId::GRABBEDWALK);
        }
        _ if is_numbered(&["fall", "backfall"]) => animation.bounce_factor = 4.0,
        _ if is_numbered(&["walk", "up", "down", "backwalk"]) => animation.sync = Some(AnimationId::WALK),
        _ => animation.attack_one = is_numbered(&["grabattack", "grabforward", "grabbackward", "grabup", "grabdown"]),
    }
}
