//! The settings of a model for its points, its computer control, its grabs and its weapons.

use std::sync::Arc;

use super::{Parser, axis};
use crate::commands::{Row, inert, play};
use crate::text::Line;
use crate::*;

pub(super) const ROWS: &[Row<Parser>] = &[
    play("health", |file, line| file.settings().health = line.int(1)),
    play("mp", |file, line| file.settings().mp = line.int(1)),
    play("mprate", |file, line| {
        file.settings().mp_rate = line.int(1);
        file.model.sets_mp_rate = true;
    }),
    play("mpset", |file, line| {
        let ModelSettings { mp, mp_stable, mp_stable_value, mp_rate, mp_drop_rate, charge_rate, .. } = file.settings();
        [*mp, *mp_stable, *mp_stable_value, *mp_rate, *mp_drop_rate, *charge_rate] = line.ints();
        file.model.sets_mp_rate = true;
    }),
    play("chargerate", |file, line| file.settings().charge_rate = line.int(1)),
    play("guardpoints", |file, line| file.settings().guard_points = line.int(1)),
    play("guardrate", |file, line| file.settings().guard_rate = line.int(1)),
    play("jugglepoints", |file, line| file.settings().juggle_points = line.int(1)),
    play("score", |file, line| [file.settings().score, file.settings().score_multiple] = line.ints()),
    play("credit", |file, line| file.settings().credit = line.int(1)),
    play("secret", |file, line| (file.settings().secret, file.settings().clear_count) = (line.on(1), line.int(2))),
    play("branch", |file, line| file.settings().branch = Some(line.name(1))),
    play("priority", |file, line| file.settings().priority = line.int(1)),
    play("lifespan", |file, line| file.settings().lifespan = line.seconds(1)),
    play("offscreenkill", |file, line| file.settings().offscreen_kill = line.int(1)),
    play("summonkill", |file, line| file.settings().summon_kill = line.int(1)),
    play("instantitemdeath", |file, line| file.settings().instant_item_death = line.on(1)),
    play("remove", |file, line| {
        let number = line.word(1).parse::<u64>();
        file.settings().remove_on_hit = !line.is(1, "none") && !number.is_ok_and(|number| number % 2 == 0);
    }),
    play("modelflag", |file, line| {
        let flag = |index| match line.lower(index).as_str() {
            "none" => CopyFlags::empty(),
            word => CopyFlags::from_name(&word.to_ascii_uppercase())
                .unwrap_or_else(|| CopyFlags::from_modelflag(line.int(index))),
        };
        file.settings().copy = (1..line.count()).map(flag).collect();
    }),
    play("sleepwait", |file, line| file.settings().sleep_wait = line.int(1)),
    play("edelay", |file, line| {
        let delay = &mut file.settings().delay;
        match line.int(1) {
            1 => delay.factor = line.float(2),
            _ => delay.modifier = line.int(2),
        }
        (delay.cap, delay.range) = (line.span(3), line.span(5));
    }),
    play("enhanced_delay_modifer:4", |file, line| file.settings().delay.modifier = line.int(1)),
    play("enhanced_delay_multiplier:4", |file, line| file.settings().delay.factor = line.float(1)),
    play("enhanced_delay_cap_{min,max}:4", |file, line| set_bound(&mut file.settings().delay.cap, line)),
    play("enhanced_delay_range_{min,max}:4", |file, line| set_bound(&mut file.settings().delay.range, line)),
    // Whom it fights.
    play("hostile faction_type_hostile:4", |file, line| file.settings().faction.hostile_types = line.switches(1)),
    play("candamage faction_type_damage_direct:4", |file, line| {
        file.settings().faction.damages_types = line.switches(1)
    }),
    play("projectilehit faction_type_damage_indirect:4", |file, line| {
        file.settings().faction.damages_types_indirectly = line.switches(1);
    }),
    play("faction_group_member:4", |file, line| file.settings().faction.member = line.switches(1)),
    play("faction_group_hostile:4", |file, line| file.settings().faction.hostile = line.switches(1)),
    play("faction_group_damage_direct:4", |file, line| file.settings().faction.damages = line.switches(1)),
    play("faction_group_damage_indirect:4", |file, line| file.settings().faction.damages_indirectly = line.switches(1)),
    play("hitenemy", |file, line| {
        let ModelSettings { faction, ground, .. } = file.settings();
        *ground = line.on(2);
        let types = match line.int(1) {
            1 => EntityType::PLAYER | EntityType::ENEMY,
            2 => EntityType::PLAYER,
            _ => return,
        };
        (faction.hostile_types, faction.damages_types) = (types, types);
    }),
    // How the computer plays it.
    play("aimove", |file, line| file.settings().ai_move = AiMove::NORMAL | line.switches(1)),
    play("aiattack", |file, line| {
        let styles = [("normal", AiAttack::empty()), ("always", AiAttack::ALWAYS), ("noattack", AiAttack::NOATTACK)];
        file.settings().ai_attack |= line.one_of(1, Severity::Warning, "attack style", styles).unwrap_or_default();
    }),
    play("aggression", |file, line| file.settings().aggression = line.int(1)),
    play("attackthrottle", |file, line| {
        file.settings().attack_throttle = line.float(1);
        file.settings().attack_throttle_time = line.float(2) * line.module().settings().game_speed as f32;
    }),
    play("offscreen_noatk_factor", |file, line| file.settings().offscreen_no_attack_factor = line.float(1)),
    play("pfstep", |file, line| file.settings().path_step = line.float(1)),
    play("stealth", |file, line| [file.settings().stealth, file.settings().detect] = line.ints()),
    play("child_follow_direction_adjust_config:4", |file, line| {
        file.following().direction = DirectionAdjust(line.choice::<DirectionAdjust>(1));
    }),
    play("child_follow_direction_adjust_range_{x,y,z}_{min,max}:4", |file, line| {
        set_reach(&mut file.following().direction_range, line);
    }),
    play("child_follow_range_{x,y,z}_{min,max}:4", |file, line| set_reach(&mut file.following().range, line)),
    play("child_follow_range_run_{x,y,z}_{min,max}:4", |file, line| set_reach(&mut file.following().run_range, line)),
    play("child_follow_range_recall_{x,y,z,base}_{min,max}:4", |file, line| {
        set_reach(&mut file.following().recall_range, line);
    }),
    play("child_follow_offset_{x,y,z}:4", |file, line| *axis(&mut file.following().offset, line) = line.int(1)),
    play("child_follow_recall_offset_{x,y,z}:4", |file, line| {
        *axis(&mut file.following().recall_offset, line) = line.int(1);
    }),
    inert("child_follow_recall_animation:4"),
    // Chains and grabs.
    play("atchain", |file, line| {
        let attacks = line.module().numbering().series(Series::Attack).len() as i32;
        let chain = line.ints().map(|number| number.clamp(0, attacks));
        file.settings().attack_chain = chain;
        file.settings().chain_length = chain.iter().rposition(|&number| number != 0).map_or(0, |last| last as i32 + 1);
    }),
    play("combostyle", |file, line| file.settings().combo_style = line.int(1)),
    play("grabdistance", |file, line| file.settings().grab_distance = line.float(1)),
    play("grabforce", |file, line| file.settings().grab_force = line.int(1)),
    play("antigrab", |file, line| file.settings().grab_resistance = line.int(1)),
    play("cantgrab notgrab", |file, line| match line.int(1) {
        2 => file.settings().grab_force = -999_999,
        _ => file.settings().grab_resistance = 1,
    }),
    inert("nograb"),
    play("grabback", |file, line| file.settings().grab_back = line.on(1)),
    play("grabfinish", |file, line| file.settings().grab_finish = line.on(1)),
    play("grabflip", |file, line| file.settings().grab_flip = line.int(1)),
    play("grabturn", |file, line| file.settings().grab_turn = line.on(1)),
    play("grabwalk", |file, line| file.settings().grab_walk_speed = (line.float(1) / 10.0).max(0.5)),
    play("paingrab", |file, line| file.settings().pain_grab = line.on(1)),
    play("throw", |file, line| {
        (file.settings().throw_distance, file.settings().throw_height) = (line.float(1), line.float(2));
    }),
    play("throwdamage", |file, line| file.settings().throw_damage = line.int(1)),
    play("throwframewait", |file, line| file.settings().throw_frame_wait = line.int(1).try_into().ok()),
    // Weapons, and the other models that it uses.
    play("weapons", |file, line| {
        if line.has(1) {
            file.settings().weapon.list = Some((1..line.count()).map(|index| line.model(index)).collect());
            file.settings().weapon.flags |= WeaponFlags::HAS_LIST;
        }
    }),
    play("weapnum", |file, line| file.settings().weapon.number = line.int(1)),
    play("weaploss", |file, line| {
        file.settings().weapon.loss = WeaponLoss::from_weaploss(line.int(1));
        file.settings().weapon.loss_index = line.int(2);
    }),
    play("weapon_loss_config:4", |file, line| {
        file.settings().weapon.loss = line.switches(1);
        if let Some(index) = (1..line.count()).find(|&index| line.is(index, "none")) {
            line.warn(index, "OpenBOR 4.0 reads `none` here as `default`, so the weapon is lost in every usual way");
            file.settings().weapon.loss |= WeaponLoss::DEFAULT;
        }
    }),
    play("weapon_loss_index:4", |file, line| file.settings().weapon.loss_index = line.int(1)),
    play("counter", |file, line| file.settings().weapon.loss_count = line.int(1)),
    play("shootnum", |file, line| file.settings().weapon.uses = line.int(1)),
    play("reload", |file, line| file.settings().weapon.reload = line.int(1)),
    play("typeshot", |file, line| file.settings().weapon.flags.extend(line.on(1).then_some(WeaponFlags::LIMITED_USE))),
    play("animal", |file, line| file.settings().weapon.flags.extend(line.on(1).then_some(WeaponFlags::ANIMAL))),
    play("project", |file, line| file.settings().project = line.model(1)),
    play("rider", |file, line| file.settings().rider = line.model(1)),
    play("knife fireb playshot playshotw", |file, line| file.settings().knife = line.model(1)),
    play("playshotno", |file, line| file.settings().floor_shot = line.model(1)),
    play("star", |file, line| file.settings().star = line.model(1)),
    play("bomb playbomb", |file, line| file.settings().bomb = line.model(1)),
    play("flash", |file, line| file.settings().flash.hit = line.model(1)),
    play("bflash", |file, line| file.settings().flash.block = line.model(1)),
    play("noatflash", |file, line| file.settings().no_attack_flash = line.on(1)),
    play("toflip", |file, line| file.settings().to_flip = line.on(1)),
    play("dust", |file, line| {
        file.settings().dust = Dust { fall_land: line.model(1), jump_land: line.model(2), jump_start: line.model(3) };
    }),
];

impl Parser {
    fn following(&mut self) -> &mut Following {
        Arc::make_mut(self.settings().follow.get_or_insert_default())
    }
}

/// For a command that ends like `_x_min`.
fn set_reach(reach: &mut Reach, line: &Line) {
    let span = match line.command().rsplit('_').nth(1) {
        Some("x") => &mut reach.x,
        Some("y") => &mut reach.y,
        Some("z") => &mut reach.z,
        _ => &mut reach.base,
    };
    set_bound(span, line);
}

fn set_bound(span: &mut Span, line: &Line) {
    *(if line.command().ends_with("min") { &mut span.min } else { &mut span.max }) = line.int(1);
}
