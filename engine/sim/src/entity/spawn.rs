//! Bringing an entity into being.

use std::sync::Arc;

use borscope_module::{DrawFlags, DrawMethod, EntityType, ModelId, Vec3};
use borscope_traces::Problem;
use borscope_traces::event::{Event, Hook, RemovalTrigger, Rule};

use super::{AutoKill, Colours, Direction, Entities, Entity, EntityRef, SpawnKind};
use crate::World;

impl World {
    /// Creates an entity of a loaded model. Its onspawnscript is left to the caller, who may have more to set first.
    pub(crate) fn spawn(&mut self, model: ModelId, position: Vec3, direction: Direction) -> Option<EntityRef> {
        let settings = self.models.get(model).filter(|_| self.ending.is_none())?.settings.clone();
        if self.entities.count() >= Entities::LIMIT {
            let message = format!("spawning `{}` makes more than {} entities", settings.name, Entities::LIMIT);
            self.fail(Problem { file: Some(settings.path.to_string()), ..Problem::error(message) });
            return None;
        }
        let order = self.module().level_order();
        let crowded = self.entities.count() as i64 >= i64::from(order.spawn_override);
        let yields = |old: &Entity| crowded && old.settings.priority < 0 && old.settings.priority <= settings.priority;
        let entity = self.entities.vacancy(order.max_entities, yields)?;
        while self[entity].exists && self.ending.is_none() {
            self.remove(entity, RemovalTrigger::SpawnOverride);
        }

        let is_player = settings.kind.contains(EntityType::PLAYER);
        let newcomer = Entity {
            name: Arc::clone(&settings.name),
            spawned_at: self.now,
            model,
            default_model: model,
            player_index: if is_player { self.campaign.last_entered as i32 } else { 0 },
            position,
            direction,
            speed_multiplier: 1.0,
            next_move: self.now + 1,
            health: settings.health,
            mp: settings.mp,
            knockdown_left: settings.knockdown_count,
            lifespan_left: settings.lifespan,
            colours: Colours { model, map: 0 },
            draw_method: DrawMethod { flags: DrawFlags::empty(), ..DrawMethod::default() },
            shadow_flags: settings.shadow_flags,
            settings: borscope_script::Shared::new(settings),
            ..Entity::default()
        };
        self.entities.occupy(entity, newcomer);
        if self[entity].is(EntityType::TEXT_BOX) {
            self.text_box = Some(entity);
        }
        self.attach_scripts(entity);

        self.note_change();
        let (model, cause) = (self.name(&*Arc::clone(&self[entity].name)), self.cause());
        self.record(Event::Spawned { entity: self[entity].id, slot: self[entity].slot, model, cause });
        self.record_equipment(entity);
        self.because(Rule::Spawn, |world| {
            world.set_next_think(entity, world.now + 1);
            world.take_up_role(entity);
        });
        Some(entity)
    }

    pub(crate) fn spawn_named(&mut self, name: &str, position: Vec3, direction: Direction) -> Option<EntityRef> {
        self.spawn(self.module().find_model(name)?, position, direction)
    }

    /// Spawns dust at an entity's feet, which goes when its animation ends.
    pub(crate) fn spawn_effect(&mut self, model: Option<ModelId>, at: EntityRef, kind: SpawnKind) {
        if let Some(effect) = model.and_then(|model| self.spawn(model, self[at].position, self[at].direction)) {
            self[effect].spawn_kind = kind;
            self[effect].base = self[at].position.y;
            self[effect].auto_kill |= AutoKill::ANIMATION_END;
            self.run_onspawn(effect);
        }
    }

    pub(crate) fn run_onspawn(&mut self, entity: EntityRef) {
        self.run_entity_hook(entity, Hook::OnSpawn, &[]);
    }

    /// Tells the trace the entity's type and which scripts it has.
    pub(super) fn record_equipment(&mut self, entity: EntityRef) {
        let kind = self.name(kind_name(self[entity].settings.kind));
        self.record(Event::Equipped { entity: self[entity].id, kind, hooks: self.hooks_of(entity) });
    }
}

/// A type as a model's `type` line spells it.
pub(crate) fn kind_name(kind: EntityType) -> &'static str {
    match kind {
        EntityType::PLAYER => "player",
        EntityType::ENEMY => "enemy",
        EntityType::NPC => "npc",
        EntityType::ITEM => "item",
        EntityType::OBSTACLE => "obstacle",
        EntityType::PROJECTILE => "projectile",
        EntityType::STEAMER => "steamer",
        EntityType::SHOT => "pshot",
        EntityType::TRAP => "trap",
        EntityType::TEXT_BOX => "text",
        EntityType::END_LEVEL => "endlevel",
        EntityType::PANEL => "panel",
        _ => "none",
    }
}
