//! What a model has when its file does not say.

use std::sync::Arc;

use crate::*;

pub(super) fn before_parsing(module: &Module, id: ModelId, path: Arc<str>) -> ModelSettings {
    let game = module.settings();
    let attack_types = module.numbering().attack_type_count();
    let groups = FactionGroups::DEFAULT;
    let flash = module.find_model("flash");
    ModelSettings {
        name: module.models()[id.index()].name.clone(),
        path,
        faction: Faction {
            member: groups,
            hostile: groups,
            damages: groups,
            damages_indirectly: groups,
            ..Faction::default()
        },
        mp_rate: 2,
        charge_rate: 2,
        guard_rate: 2,
        lifespan: ModelSettings::ENDLESS,
        summon_kill: 1,
        remove_on_hit: true,
        jump_height: game.jump_height,
        jump_speed: game.jump_speed,
        run_jump_height: game.jump_height,
        run_jump_distance: 1.0,
        hit_wall_type: -1,
        sleep_wait: 1000,
        attack_throttle_time: game.restraint.duration * game.game_speed as f32,
        sight: Reach::ALL,
        priority: 1,
        attack_chain: [1; ModelSettings::MAX_CHAIN],
        chain_length: 1,
        offense: vec![Offense::default(); attack_types].into(),
        defense: vec![Defense::default(); attack_types].into(),
        death: DeathFlags::DEFAULT,
        rise_time: StayDown { rise: -1, rise_attack: 0 },
        grab_distance: game.grab_distance,
        grab_flip: 3,
        throw_damage: 21,
        throw_distance: game.jump_height * 0.625,
        weapon: Weapon { loss: WeaponLoss::DEFAULT, loss_count: 3, loss_index: -1, ..Weapon::default() },
        // The bikers of the first OpenBOR game carried a model of this name.
        rider: module.find_model("K'"),
        flash: Flash { hit: flash, block: flash, ..Flash::default() },
        shadow_flags: ShadowFlags::STATIC,
        ..ModelSettings::default()
    }
}

/// Fills in what depends on the model's type and speed.
pub(super) fn after_parsing(model: &mut Model, game: &GameSettings) {
    let has_rise_attack = model.animations[AnimationId::RISEATTACK.index()].is_some();
    let settings = &mut model.settings;
    if settings.ai_move.is_empty() {
        settings.ai_move = AiMove::NORMAL;
    }
    if settings.jump_speed < 0.0 {
        settings.jump_speed = settings.speed.x.max(1.0);
    }
    if settings.rise_time.rise == -1 {
        settings.rise_time.rise = match settings.kind {
            EntityType::PLAYER if has_rise_attack => game.game_speed / 2,
            EntityType::PLAYER => game.game_speed,
            EntityType::ENEMY | EntityType::NPC => 0,
            _ => -1,
        };
    }
    let standard = standard_targets(settings.kind, settings.subtype);
    let Faction { hostile_types, damages_types, damages_types_indirectly, .. } = &mut settings.faction;
    for (types, standard) in [hostile_types, damages_types, damages_types_indirectly].into_iter().zip(standard) {
        if types.is_empty() {
            *types = standard;
        }
    }
}

/// The types that a type hunts, hurts, and hurts by being thrown into them.
fn standard_targets(kind: EntityType, subtype: Subtype) -> [EntityType; 3] {
    let (player, enemy, obstacle) = (EntityType::PLAYER, EntityType::ENEMY, EntityType::OBSTACLE);
    let (nobody, all) = (EntityType::empty(), player | enemy | obstacle);
    match kind {
        EntityType::PLAYER => [all, all, player | obstacle],
        EntityType::ENEMY if subtype == Subtype::ARROW => {
            [player, player | EntityType::SHOT | obstacle, enemy | obstacle]
        }
        EntityType::ENEMY => [player, player | EntityType::SHOT, enemy | obstacle],
        EntityType::NPC => [enemy, enemy | obstacle, all],
        EntityType::SHOT => [enemy, all, all],
        EntityType::TRAP | EntityType::OBSTACLE => [nobody, all, all],
        EntityType::ITEM => [nobody, player, nobody],
        _ => [nobody; 3],
    }
}
