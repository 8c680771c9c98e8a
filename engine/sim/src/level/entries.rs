//! A level's list of entries, taken as the players get to them.

use std::sync::Arc;

use borscope_module::{EntityType, EntryAction, SpawnEntry};
use borscope_traces::event::{Event, Hold, Rule, Supplied, Tick};

use crate::entity::{Entrance, SpawnKind};
use crate::world::World;

impl World {
    /// The level's part of a tick, which comes before any entity's.
    pub(crate) fn update_level(&mut self) {
        (self.camera.moved_x, self.camera.moved_y) = (0.0, 0.0);
        if self.now >= self.camera.updated_at && !self.all_frozen() {
            self.camera.updated_at = self.now;
            if !self.level.completed {
                self.because(Rule::LevelEntry, Self::take_due_entries);
                self.release_wait();
                self.move_camera();
            }
        }
        self.note_hold();
        if !self.all_frozen() {
            self.because(Rule::OutOfPlay, Self::count_down);
        }
        self.update_scenery();
        if !self.level.is_cutscene() {
            self.because(Rule::PlayerEntry, Self::admit_players);
            self.announce_time();
        }
    }

    fn take_due_entries(&mut self) {
        let has = |world: &Self, kinds| world.entities.first_of(kinds).is_some();
        let enemies = |world: &Self| world.entities.count_of(EntityType::ENEMY);
        let is_cleared = self.level.next_entry >= self.level.entries.len() && !has(self, EntityType::ENEMY);
        if is_cleared && self.player_entities().any(|player| !self[player].is_dead()) {
            let is_bonus_done = self.level.is_bonus() && !has(self, EntityType::ITEM | EntityType::OBSTACLE);
            self.level.completed |=
                (self.level.settings.kind == 0 || is_bonus_done) && !has(self, EntityType::END_LEVEL);
        } else if self.has_due_entry() && enemies(self) < self.level.group.min {
            while self.has_due_entry() && enemies(self) < self.level.group.max && self.ending.is_none() {
                let (entries, index) = (Arc::clone(&self.level.entries), self.level.next_entry);
                self.take_entry(index, &entries[index]);
                self.level.next_entry += 1;
            }
        }
    }

    fn has_due_entry(&self) -> bool {
        self.level.entries.get(self.level.next_entry).is_some_and(|entry| entry.at <= self.level.progress)
    }

    pub(crate) fn take_entry(&mut self, index: usize, entry: &SpawnEntry) {
        let (level, camera) = (&mut self.level, &mut self.camera);
        match entry.action {
            EntryAction::Spawn(ref spawn) => {
                let entrance = Entrance { spawn: (**spawn).clone(), kind: SpawnKind::Level, ..Entrance::default() };
                if let Some(entity) = self.spawn_entrance(&entrance) {
                    let at = spawn.position;
                    let locals = [
                        (Supplied::SpawnX, at.x.into()),
                        (Supplied::SpawnZ, at.z.into()),
                        (Supplied::SpawnA, at.y.into()),
                        (Supplied::SpawnAt, entry.at.into()),
                    ];
                    self.run_spawn_hook(index, entity, &locals);
                }
            }
            EntryAction::Wait => (level.waiting, level.go_until) = (true, Tick(0)),
            EntryAction::Group(sizes) => level.group = sizes,
            EntryAction::Joining(is_open) => level.no_joining = !is_open,
            EntryAction::ScrollX(span) => camera.limits_x = span.into(),
            EntryAction::ScrollZ(span) => {
                camera.limits_y = span.into();
                camera.y = if self.now == Tick(0) { camera.limits_y.min } else { camera.y };
            }
            EntryAction::Blockade(at) => camera.blockade = at as f32,
            EntryAction::Palette(palette) => level.scenery.palette = palette,
            EntryAction::Light(light) => level.scenery.light = light,
            EntryAction::ShadowColour(colour) => level.scenery.shadow_colour = colour,
            EntryAction::ShadowBlend(blend) => level.scenery.shadow_blend = blend,
            EntryAction::ShadowOpacity(opacity) => level.scenery.shadow_opacity = opacity,
            EntryAction::Music { .. } => {}
        }
    }

    fn release_wait(&mut self) {
        if self.level.waiting && self.entities.first_of(EntityType::ENEMY).is_none() {
            (self.level.waiting, self.level.go_until) = (false, self.now + self.second() * 3);
            if self.level.settings.no_time_reset <= 1 {
                self.restart_timer();
            }
        }
    }

    /// Records who keeps the level from going on.
    fn note_hold(&mut self) {
        let is_ending = self.level.completed || self.level.next_entry >= self.level.entries.len();
        let holder = (is_ending || self.level.waiting).then(|| self.entities.first_of(EntityType::ENEMY)).flatten();
        let hold = holder.map_or(Hold::Nothing, |enemy| {
            if is_ending { Hold::End(self[enemy].id) } else { Hold::Wait(self[enemy].id) }
        });
        if std::mem::replace(&mut self.level.hold, hold) != hold {
            self.record(Event::LevelHeld(hold));
        }
    }
}
