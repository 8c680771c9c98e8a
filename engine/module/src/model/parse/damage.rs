//! The settings of a model for blocking, pain and death, and for scaling damage.

use std::sync::Arc;

use super::Parser;
use super::attack::named_attack_type;
use crate::commands::{Row, play};
use crate::text::Line;
use crate::*;

pub(super) const ROWS: &[Row<Parser>] = &[
    play("block_config:4", |file, line| file.settings().block = line.switches(1)),
    play("blockback", |file, line| file.settings().block.set(BlockFlags::BACK, line.on(1))),
    play("nopassiveblock", |file, line| file.settings().block.set(BlockFlags::ACTIVE, line.on(1))),
    play("holdblock", |file, line| {
        file.settings().block.set(BlockFlags::HOLD_IMPACT, matches!(line.int(1), 1 | 2));
        file.settings().block.set(BlockFlags::HOLD_INFINITE, line.int(1) == 2);
    }),
    play("blockodds", |file, line| file.settings().block_odds = line.int(1)),
    play("blockpain", |file, line| file.settings().block_pain = line.int(1)),
    play("thold", |file, line| file.settings().block_threshold = line.int(1)),
    play("pain_config:4", |file, line| file.settings().pain = line.switches(1)),
    play("backpain", |file, line| file.settings().pain.set(PainFlags::BACK_PAIN, line.on(1))),
    play("nopain", |file, line| file.settings().pain.set(PainFlags::PAIN_DISABLE, line.on(1))),
    play("nodrop", |file, line| file.settings().pain = file.settings().pain.with_nodrop(line.int(1))),
    play("knockdowncount", |file, line| file.settings().knockdown_count = line.float(1)),
    play("escapehits", |file, line| file.settings().escape_hits = line.int(1)),
    play("risetime", |file, line| file.settings().rise_time = StayDown { rise: line.int(1), rise_attack: line.int(2) }),
    play("riseattacktype", |file, line| file.settings().rise_attack_type = line.int(1)),
    play("makeinv", |file, line| file.settings().spawn_invincibility = invincibility(line)),
    play("riseinv", |file, line| file.settings().rise_invincibility = invincibility(line)),
    play("death_config:4", |file, line| file.settings().death = line.switches(1)),
    play("falldie death", |file, line| file.settings().death = file.settings().death.with_falldie(line.int(1))),
    play("nodieblink", |file, line| file.settings().death = file.settings().death.with_nodieblink(line.int(1))),
    play("defense", |file, line| file.defend(line, set_defense)),
    play("defense.factor:4", |file, line| file.defend(line, |defense, line| defense.damage.factor = line.float(2))),
    play("defense.pain:4", |file, line| file.defend(line, |defense, line| defense.pain = line.truncated(2))),
    play("defense.knockdown:4", |file, line| file.defend(line, |defense, line| defense.knockdown = line.float(2))),
    play("defense.damage.adjust:4", |file, line| {
        file.defend(line, |defense, line| defense.damage.adjust = line.int(2))
    }),
    play("defense.damage.min:4", |file, line| file.defend(line, |defense, line| defense.damage.min = line.int(2))),
    play("defense.damage.max:4", |file, line| file.defend(line, |defense, line| defense.damage.max = line.int(2))),
    play("defense.death.config:4", |file, line| file.defend(line, |defense, line| defense.death = line.switches(2))),
    play("defense.block.power:4", |file, line| {
        file.defend(line, |defense, line| defense.block_power = line.truncated(2));
    }),
    play("defense.block.threshold:4", |file, line| {
        file.defend(line, |defense, line| defense.block_threshold = line.truncated(2));
    }),
    play("defense.block.ratio:4", |file, line| {
        file.defend(line, |defense, line| defense.block_ratio = Some(line.float(2)));
    }),
    play("defense.block.type:4", |file, line| {
        file.defend(line, |defense, line| defense.block_type = BlockType(line.int(2)));
    }),
    play("defense.block.damage.adjust:4", |file, line| {
        file.defend(line, |defense, line| defense.block_adjust = line.int(2));
    }),
    play("defense.block.damage.min:4", |file, line| file.defend(line, |defense, line| defense.block_min = line.int(2))),
    play("defense.block.damage.max:4", |file, line| file.defend(line, |defense, line| defense.block_max = line.int(2))),
    play("offense offense.factor:4", |file, line| {
        if line.float(2) != line.int(2) as f32 {
            line.warn(2, format!("OpenBOR 4.0 reads this factor as the whole number {}", line.int(2)));
        }
        file.offend(line, |offense, line| offense.factor = line.int(2) as f32);
    }),
    play("offense.damage.adjust:4", |file, line| file.offend(line, |offense, line| offense.adjust = line.truncated(2))),
    play("offense.damage.min:4", |file, line| file.offend(line, |offense, line| offense.min = line.truncated(2))),
    play("offense.damage.max:4", |file, line| file.offend(line, |offense, line| offense.max = line.truncated(2))),
];

impl Parser {
    fn defend(&mut self, line: &Line, change: fn(&mut Defense, &Line)) {
        for_attack_types(&mut self.settings().defense, line, change);
    }

    fn offend(&mut self, line: &Line, change: fn(&mut Offense, &Line)) {
        for_attack_types(&mut self.settings().offense, line, change);
    }
}

/// Changes the entries of the attack type that the first argument names, which may be `all`.
fn for_attack_types<Entry: Clone>(table: &mut Arc<[Entry]>, line: &Line, change: fn(&mut Entry, &Line)) {
    let table = Arc::make_mut(table);
    if line.is(1, "all") {
        let ordinary = table.iter_mut().zip(0..).filter(|&(_, number)| !AttackType(number).is_special());
        ordinary.for_each(|(entry, _)| change(entry, line));
    } else if let Some(entry) = named_attack_type(&line.lower(1)).and_then(|kind| table.get_mut(kind.index())) {
        change(entry, line);
    } else {
        line.unknown(Severity::Warning, 1, "attack type", AttackType::NAMES.iter().copied());
    }
}

/// OpenBOR miscounts the arguments, so the first value that is left out becomes 0; only later ones are kept.
fn set_defense(defense: &mut Defense, line: &Line) {
    for index in 2..=line.count().min(8) {
        match index {
            2 => defense.damage.factor = line.float(index),
            3 => defense.pain = line.truncated(index),
            4 => defense.knockdown = line.float(index),
            5 => defense.block_power = line.truncated(index),
            6 => defense.block_threshold = line.truncated(index),
            7 => defense.block_ratio = Some(line.float(index)),
            _ => defense.block_type = BlockType(line.truncated(index)),
        }
    }
}

fn invincibility(line: &Line) -> i32 {
    if line.on(2) { line.seconds(1).wrapping_neg() } else { line.seconds(1) }
}
