//! Spawning from an entry, which places an entity by the camera and changes its model's values.

use borscope_module::{CarriedItem, EntityType, Scroll, Spawn, Vec3};

use super::{Direction, EntityRef, HIDDEN_Z, SpawnKind};
use crate::World;
use crate::combat::adopt_faction;

/// A spawn entry, with what only the engine and scripts can add to one.
#[derive(Clone, Debug, Default)]
pub struct Entrance {
    pub spawn: Spawn,
    pub kind: SpawnKind,
    /// Replaces the model's type unless it is empty.
    pub entity_type: EntityType,
    pub parent: Option<EntityRef>,
}

impl World {
    /// Spawns an entry and runs the entity's onspawnscript.
    pub(crate) fn spawn_entrance(&mut self, entrance: &Entrance) -> Option<EntityRef> {
        let entry = &entrance.spawn;
        let players = self.entities.count_of(EntityType::PLAYER).max(1);
        if entry.extra_players >= players {
            self.level.bosses_left -= i32::from(entry.boss);
            return None;
        }
        let mut position = entry.position;
        if self.level.scrolls(Scroll::INWARD | Scroll::OUTWARD) {
            position.z += self.camera.y;
        } else {
            position.x += self.camera.x;
        }
        let entity = self.spawn(entry.model?, position, Direction::right_if(entry.flip != 0))?;
        self.apply_entry(entity, entry, players);
        if entrance.kind != SpawnKind::Unknown {
            self[entity].spawn_kind = entrance.kind;
        }

        let hidden = Vec3::new(self[entity].position.x, 0.0, HIDDEN_Z);
        if let Some(weapon) = entry.weapon.and_then(|model| self.spawn(model, hidden, Direction::Left)) {
            self.set_weapon(entity, self[weapon].settings.weapon.number);
            self[entity].weapon = Some(weapon);
            self[weapon].spawn_kind = SpawnKind::Weapon;
        }
        if !entrance.entity_type.is_empty() {
            self[entity].settings.kind = entrance.entity_type;
        }
        self[entity].parent = entrance.parent.or(self[entity].parent);
        self.run_onspawn(entity);
        Some(entity)
    }

    fn apply_entry(&mut self, entity: EntityRef, entry: &Spawn, players: i32) {
        let health = entry.health[players.min(4) as usize - 1];
        if health != 0 {
            self[entity].settings.health = health;
            self.set_health(entity, health);
        }
        if self[entity].map == 0 && entry.map != 0 {
            self.set_map(entity, entry.map);
        }
        let this = &mut self[entity];
        if let Some(alias) = &entry.alias {
            this.name = alias.clone();
        }
        if entry.item.model.is_some() {
            this.item = Some(entry.item.clone());
        }
        adopt_faction(&mut this.settings.faction, &entry.faction);
        adopt_faction(&mut this.faction, &entry.faction);
        let settings = &mut *this.settings;
        for (field, value) in [
            (&mut this.mp, entry.mp),
            (&mut settings.mp, entry.mp),
            (&mut settings.score, entry.score),
            (&mut settings.score_multiple, entry.score_multiple),
            (&mut settings.aggression, entry.aggression),
            (&mut settings.blend.0, entry.blend.0),
        ] {
            if value != 0 {
                *field = value;
            }
        }
        settings.no_life_bar |= entry.no_life_bar;
        if entry.dying.slow_map != 0 {
            this.dying = entry.dying;
        }
        this.boss = entry.boss;
    }

    /// Lets go of the item that a defeated entity carries, somewhere on the screen.
    pub(crate) fn drop_item(&mut self, carrier: EntityRef) -> Option<EntityRef> {
        let this = &self[carrier];
        let CarriedItem { model, alias, health, map, blend, .. } = this.item.clone()?;
        let spawn = Spawn {
            model,
            alias,
            map,
            blend,
            health: [health, 0, 0, 0],
            position: Vec3::new(0.0, (f64::from(this.position.y) + 0.01) as f32, 0.0),
            flip: this.faces_right().into(),
            ..Spawn::default()
        };
        let item = self.spawn_entrance(&Entrance { spawn, ..Entrance::default() })?;

        let (from, camera) = (self[carrier].position, self.camera);
        let onto_screen = |value: f32, seen_at: f32, start: f32, size: i32| match start + size as f32 {
            _ if seen_at < start => start + 10.0,
            end if seen_at > end => end - 10.0,
            _ => value,
        };
        self[item].position.x = onto_screen(from.x, from.x, camera.x, self.screen_width());
        self[item].position.z = match self.level.is_lift() {
            true => from.z,
            false => onto_screen(from.z, from.z - self[item].position.y, camera.y, self.screen_height()),
        };
        self[item].spawn_kind = SpawnKind::Item;
        if self[carrier].boss && self[item].is(EntityType::ENEMY) {
            self[item].boss = true;
        }
        Some(item)
    }

    /// Puts a bike's rider where the bike is. It has the bike's health, not its own.
    pub(crate) fn drop_rider(&mut self, bike: EntityRef) -> Option<EntityRef> {
        let this = &self[bike];
        let spawn = Spawn {
            model: Some(this.settings.rider?),
            position: Vec3::new(0.0, this.position.y + 10.0, 0.0),
            alias: Some(this.name.clone()),
            map: this.map,
            health: [this.settings.health; 4],
            boss: this.boss,
            ..Spawn::default()
        };
        let rider = self.spawn_entrance(&Entrance { spawn, ..Entrance::default() })?;
        self[rider].spawn_kind = SpawnKind::Rider;
        self[rider].position = self[bike].position;
        Some(rider)
    }
}
