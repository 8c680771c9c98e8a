//! The commands that say what an attack does.

use std::sync::Arc;

use super::boxes::set_rectangle;
use super::{Parser, axis};
use crate::commands::{Row, play, show};
use crate::text::Line;
use crate::*;

/// How much farther than other attacks a blast throws.
const BLAST_REACH: f32 = 2.083;

pub(super) const ROWS: &[Row<Parser>] = &[
    play("attack attack{1..99}", |file, line| _ = file.declare_attack(line, attack_type(line, 0))),
    play("shock", |file, line| _ = file.declare_attack(line, AttackType::SHOCK)),
    play("burn", |file, line| _ = file.declare_attack(line, AttackType::BURN)),
    play("itembox", |file, line| _ = file.declare_attack(line, AttackType::ITEM)),
    play("steal", |file, line| {
        if let Some(attack) = file.declare_attack(line, AttackType::STEAL) {
            attack.steal = true;
        }
    }),
    play("lose", |file, line| {
        if let Some(attack) = file.declare_attack(line, AttackType::LOSE) {
            attack.drop = 0;
        }
    }),
    play("freeze", |file, line| {
        if let Some(attack) = file.declare_attack(line, AttackType::FREEZE) {
            stun(attack, line.seconds(6));
            attack.force_map = ForcedMap::FREEZE;
        }
    }),
    play("blast", |file, line| {
        let AttackBox { area, attack, .. } = file.attack_box(line);
        set_rectangle(area, line);
        (attack.force, attack.drop) = (line.int(5), 1);
        set_last_arguments(area, attack, line, 6);
        (attack.attack_type, attack.drop_velocity) = (AttackType::BLAST, line.module().settings().drop_velocity);
        blast(attack);
    }),
    play("smartbomb", Parser::add_smart_bomb),
    // Above the first animation, these apply to the smart bomb.
    play("dropv", |file, line| {
        file.attack_or_bomb(line).drop_velocity = Vec3::new(line.float(2), line.float(1), line.float(3));
    }),
    play("stun", |file, line| stun(file.attack_or_bomb(line), line.seconds(1))),
    play("grabin", |file, line| {
        let attack = file.attack_or_bomb(line);
        (attack.grab, attack.grab_distance) = (line.int(1), line.truncated(2));
    }),
    play("noreflect", |file, line| file.attack_or_bomb(line).no_pain = line.on(1)),
    play("nokill", |file, line| file.attack_or_bomb(line).no_kill = line.on(1)),
    play("forcedirection", |file, line| file.attack_or_bomb(line).force_direction = direction(line)),
    play("damageonlanding", |file, line| {
        let attack = file.attack_or_bomb(line);
        attack.landing = LandingDamage { force: line.int(1), attack_type: landing_type(line) };
        attack.blast = line.int(2);
    }),
    play("seal", |file, line| {
        let attack = file.attack_or_bomb(line);
        (attack.seal_time, attack.seal) = (line.whole_seconds(1), line.int(2));
    }),
    play("staydown", |file, line| {
        file.attack_or_bomb(line).stay_down = StayDown { rise: line.int(1), rise_attack: line.int(2) };
    }),
    play("hitflash", |file, line| file.attack_or_bomb(line).flash.hit = line.model(1)),
    show("forcemap", |file, line| {
        let attack = file.attack_or_bomb(line);
        (attack.force_map, attack.map_time) = (forced_map(line), line.seconds(2));
    }),
    // These never do.
    play("fastattack", |file, line| {
        if line.on(1) {
            file.attack(line).next_hit_time = line.module().settings().game_speed / 20;
        }
    }),
    play("ignoreattackid", |file, line| {
        if line.on(1) {
            file.attack(line).ignore_attack_id = true;
        }
    }),
    play("jugglecost", |file, line| file.attack(line).juggle_cost = line.int(1)),
    play("guardcost attack.block.cost", |file, line| file.attack(line).guard_cost = line.int(1)),
    play("otg attack.ground.mode", |file, line| file.attack(line).ground = GroundHit(line.int(1))),
    play("counterattack attack.counter", |file, line| file.attack(line).counter = line.int(1)),
    play("attack.block.penetrate", |file, line| file.attack(line).no_block = line.int(1)),
    play("attack.damage.force", |file, line| file.attack(line).force = line.int(1)),
    play("attack.damage.type", |file, line| file.attack(line).attack_type = attack_type(line, 1)),
    play("attack.damage.steal", |file, line| file.attack(line).steal = line.on(1)),
    play("attack.damage.lethal.disable", |file, line| file.attack(line).no_kill = line.on(1)),
    play("attack.damage.land.force", |file, line| file.attack(line).landing.force = line.int(1)),
    play("attack.damage.land.mode", |file, line| file.attack(line).blast = line.int(1)),
    play("attack.reaction.fall.force", |file, line| file.attack(line).drop = line.int(1)),
    play("attack.reaction.fall.velocity.{x,y,z}", |file, line| {
        *axis(&mut file.attack(line).drop_velocity, line) = line.float(1);
    }),
    play("attack.reaction.freeze.mode", |file, line| file.attack(line).freeze = line.on(1)),
    play("attack.reaction.freeze.time", |file, line| file.attack(line).freeze_time = line.int(1)),
    play("attack.reaction.invincible.time", |file, line| file.attack(line).next_hit_time = line.int(1)),
    play("attack.reaction.pain.disable", |file, line| file.attack(line).no_pain = line.on(1)),
    play("attack.reaction.pause.time", |file, line| file.attack(line).pause = line.int(1)),
    play("attack.reaction.reposition.direction", |file, line| file.attack(line).force_direction = direction(line)),
    play("attack.reaction.reposition.distance", |file, line| file.attack(line).grab_distance = line.int(1)),
    play("attack.reaction.reposition.mode", |file, line| file.attack(line).grab = line.int(1)),
    play("attack.seal.cost", |file, line| file.attack(line).seal = line.int(1)),
    play("attack.seal.time", |file, line| file.attack(line).seal_time = line.int(1)),
    play("attack.staydown.rise.time", |file, line| file.attack(line).stay_down.rise = line.int(1)),
    play("attack.staydown.attack.time", |file, line| file.attack(line).stay_down.rise_attack = line.int(1)),
    // 4.0 accepts the command and stores nothing. The manual, like 3.0, has it stored.
    play("attack.tag:3", |file, line| file.attack(line).tag = line.int(1)),
    play("attack.effect.hit.flash.model", |file, line| file.attack(line).flash.hit = line.model(1)),
    play("blockflash attack.effect.block.flash.model", |file, line| file.attack(line).flash.block = line.model(1)),
    play("attack.effect.hit.flash.disable", |file, line| file.attack(line).no_flash = line.on(1)),
    play("attack.effect.hit.flash.z.source:4", |file, line| file.attack(line).flash.z_source = line.int(1)),
    show("attack.effect.hit.flash.layer.adjust:4", |file, line| file.attack(line).flash.layer_adjust = line.int(1)),
    show("attack.effect.hit.flash.layer.source:4", |file, line| file.attack(line).flash.layer_source = line.int(1)),
    show("hitfx attack.effect.hit.sound.path", |file, line| file.attack(line).hit_sound = file.sound(line)),
    show("blockfx attack.effect.block.sound.path", |file, line| file.attack(line).block_sound = file.sound(line)),
    show("attack.map.index", |file, line| file.attack(line).force_map = forced_map(line)),
    show("attack.map.time", |file, line| file.attack(line).map_time = line.int(1)),
    // Damage over time.
    play("attack.damage.recursive.force", |file, line| file.recursive(line).force = line.int(1)),
    play("attack.damage.recursive.index", |file, line| file.recursive(line).slot = slot(line)),
    play("attack.damage.recursive.rate", |file, line| file.recursive(line).rate = duration(line, 1)),
    play("attack.damage.recursive.time", |file, line| file.recursive(line).duration = duration(line, 1)),
    play("attack.damage.recursive.tag:4", |file, line| file.recursive(line).tag = line.int(1)),
    play("attack.damage.recursive.type:4", |file, line| file.recursive(line).attack_type = attack_type(line, 1)),
    play("attack.damage.recursive.mode", |file, line| {
        let numbered = line.is_numeric(1).then(|| RecursiveMode::from_number(line.int(1)));
        file.recursive(line).mode = numbered.unwrap_or_else(|| line.switches(1));
    }),
    play("dot:old", |_, line| {
        line.warn(0, "OpenBOR 4.0 no longer reads `dot`; use the `attack.damage.recursive` commands")
    }),
];

impl Attack {
    /// What an attack box does before any command has changed it.
    pub fn standard(game: &GameSettings) -> Self {
        Self { drop_velocity: game.drop_velocity, hit_sound: Sound::Beat, ..Self::default() }
    }
}

impl Parser {
    fn attack(&mut self, line: &Line) -> &mut Attack {
        &mut self.attack_box(line).attack
    }

    fn attack_or_bomb(&mut self, line: &Line) -> &mut Attack {
        if self.animation_count == 0 && self.model.settings.smart_bomb.is_some() {
            return Arc::make_mut(self.settings().smart_bomb.get_or_insert_default());
        }
        self.attack(line)
    }

    fn recursive(&mut self, line: &Line) -> &mut RecursiveDamage {
        self.attack(line).recursive.get_or_insert_default()
    }

    /// Reads the arguments that most kinds of attack share. What they do not cover stays as earlier lines left it.
    fn declare_attack(&mut self, line: &Line, attack_type: AttackType) -> Option<&mut Attack> {
        let AttackBox { area, attack, .. } = self.attack_box(line);
        set_rectangle(area, line).then(|| {
            (attack.attack_type, attack.force, attack.drop) = (attack_type, line.int(5), line.int(6));
            set_last_arguments(area, attack, line, 7);
            attack
        })
    }

    fn add_smart_bomb(&mut self, line: &Line) {
        let settings = self.settings();
        let mut bomb = Attack::standard(line.module().settings());
        (bomb.force, bomb.attack_type, bomb.drop) = (line.int(1), AttackType(line.int(2)), 1);
        match bomb.attack_type {
            AttackType::BLAST => blast(&mut bomb),
            AttackType::FREEZE => (bomb.freeze, bomb.force_map, bomb.drop) = (true, ForcedMap::FREEZE, 0),
            AttackType::STEAL => bomb.steal = true,
            _ => {}
        }
        let is_item = settings.kind == EntityType::ITEM;
        settings.smart_bomb_freezes = !is_item && line.on(3);
        bomb.freeze_time = line.whole_seconds(if is_item { 3 } else { 4 });
        if settings.smart_bomb.replace(Arc::new(bomb)).is_some() {
            line.error(0, "the model already has a smart bomb");
        }
    }
}

fn set_last_arguments(area: &mut Hitbox, attack: &mut Attack, line: &Line, first: usize) {
    (attack.no_block, attack.no_flash, attack.pause) = (line.int(first), line.on(first + 1), line.int(first + 2));
    area.behind = line.int(first + 3);
    area.in_front = area.behind;
}

fn stun(attack: &mut Attack, ticks: i32) {
    (attack.freeze, attack.freeze_time, attack.drop) = (true, ticks, 0);
}

fn blast(attack: &mut Attack) {
    attack.blast = 1;
    attack.drop_velocity.x *= BLAST_REACH;
}

/// A type by the name of its constant in lower case, such as `burn` or `normal12`.
pub(super) fn named_attack_type(name: &str) -> Option<AttackType> {
    let fixed = AttackType::NAMES.iter().position(|constant| constant.eq_ignore_ascii_case(name));
    let numbered = || Some(AttackType::numbered(name.strip_prefix("normal")?.parse::<u16>().ok()?.into()));
    fixed.map(|number| AttackType(number as i32)).or_else(numbered)
}

/// Here `attack12` and `12` also name the type `normal12`. A type that does not exist counts as the normal one.
fn attack_type(line: &Line, index: usize) -> AttackType {
    let word = line.lower(index);
    let named =
        named_attack_type(&word).or_else(|| named_attack_type(&format!("normal{}", word.trim_start_matches("attack"))));
    match named {
        Some(named) if named.index() < line.module().numbering().attack_type_count() => return named,
        Some(_) => {
            line.warn(index, format!("`{word}` is past `maxattacktypes` in models.txt, so it counts as `attack`"))
        }
        None => line.unknown(Severity::Warning, index, "attack type", AttackType::NAMES.iter().copied()),
    }
    AttackType::NORMAL
}

/// The type of landing damage is given as an attack command. From `attack11` on, OpenBOR numbers it twice over.
fn landing_type(line: &Line) -> AttackType {
    match line.lower(3).as_str() {
        "itembox" => AttackType::ITEM,
        "shock" | "burn" | "steal" | "freeze" | "lose" | "attack" => attack_type(line, 3),
        word => match word.strip_prefix("attack").and_then(|number| number.parse().ok()) {
            Some(number @ 1..=10) => AttackType::numbered(number),
            Some(11..=99) => AttackType(attack_type(line, 3).0.max(2) + AttackType::TIMEOVER.0 - 1),
            _ => AttackType::NONE,
        },
    }
}

pub(super) fn direction(line: &Line) -> DirectionAdjust {
    DirectionAdjust(line.choice::<DirectionAdjust>(1))
}

/// OpenBOR takes the word `ko` for `shock`.
fn forced_map(line: &Line) -> ForcedMap {
    if line.is(1, "ko") { ForcedMap::SHOCK } else { ForcedMap(line.choice::<ForcedMap>(1)) }
}

fn slot(line: &Line) -> usize {
    let slot = usize::try_from(line.int(1)).ok().filter(|&slot| slot < RecursiveDamage::SLOTS);
    slot.unwrap_or_else(|| {
        line.error(1, format!("expected an index from 0 to {}", RecursiveDamage::SLOTS - 1));
        0
    })
}

fn duration(line: &Line, index: usize) -> i32 {
    if line.int(index) < 0 {
        line.error(index, "a time cannot be negative");
    }
    line.int(index).max(0)
}
