//! A player's way into the level.

use borscope_module::{Keys, Scroll, Spawn, Vec3};
use borscope_traces::Problem;
use borscope_traces::event::Rule;

use crate::entity::{Entrance, SpawnKind};
use crate::world::World;

impl World {
    pub(crate) fn bring_in_players(&mut self) {
        for index in 0..self.max_players() {
            let chosen = self
                .setup
                .players
                .get(index)
                .and_then(|player| player.weapon)
                .filter(|_| !self.campaign.has_left_first_level);
            let player = &mut self.players[index];
            if player.lives > 0 {
                (player.disabled, player.pressed, player.unused) = (Keys::empty(), Keys::empty(), Keys::empty());
                (player.weapon, player.joining, player.has_played) =
                    (chosen.unwrap_or(self.level.settings.weapon), false, true);
                self.because(Rule::PlayerEntry, |world| world.spawn_player(index));
                // Unlike a new life, a new level always starts the longest combo afresh.
                self.players[index].entity.into_iter().for_each(|entity| self[entity].rush.longest = 0);
            }
        }
    }

    pub(crate) fn spawn_player(&mut self, index: usize) {
        let (name, flip) = (self.players[index].name.clone(), i32::from(!self.level.scrolls(Scroll::LEFT)));
        let (position, map) = (self.find_start(index), self.players[index].map);
        let spawn =
            Spawn { model: self.loaded_named(&name), position, flip, map, extra_players: -1, ..Spawn::default() };
        self.campaign.last_entered = index;
        let Some(entity) = self.spawn_entrance(&Entrance { spawn, kind: SpawnKind::Player, ..Entrance::default() })
        else {
            return self.fail(Problem::error(format!(
                "player {} cannot enter as `{name}`, which is not a loaded model",
                index + 1
            )));
        };
        let (player, this) = (&mut self.players[index], &mut self.entities[entity]);
        player.entity = Some(entity);
        player.forget_presses();
        this.player_index = index as i32;
        this.rush.longest = if self.settings.no_max_rush_reset >= 1 { player.longest_rush } else { 0 };
        // What is carried over from the last life or level comes with a little extra.
        let carried = |kept: i32, extra: i32, now: i32, most: i32| {
            if kept == 0 { now } else { kept.wrapping_add(extra) }.min(most)
        };
        this.mp = carried(player.entry_mp, 2, this.mp, this.settings.mp);
        let health = carried(player.entry_health, 5, this.health, this.settings.health);
        let weapon = if player.weapon == 0 { self.level.settings.weapon } else { player.weapon };
        if health != this.health {
            self.set_health(entity, health);
        }
        self.set_weapon(entity, weapon);
    }

    /// The level's start for this player, or the first spot on from it that is neither a pit nor a barrier.
    fn find_start(&self, index: usize) -> Vec3 {
        let (given, depth, width) =
            (self.level.settings.player_starts[index], self.level.depth, self.screen_width() as f32);
        let (far, near, is_leftward) = (depth.min as f32, depth.max as f32, self.level.scrolls(Scroll::LEFT));
        let inset = if given.x == 0.0 { (20 + 30 * index) as f32 } else { given.x };
        let mut x = if is_leftward { width - inset } else { inset };
        let z = match given.z {
            0.0 => {
                if near - far > 5.0 {
                    far + 5.0
                } else {
                    far
                }
            }
            z if self.level.scrolls(Scroll::INWARD | Scroll::OUTWARD) => z,
            z => far + z,
        };
        let mut z = crate::numbers::within(z, far, near);
        let can_stand = |x: f32, z: f32| match self.wall_at(self.camera.x + x, z) {
            Some(wall) => self.level.walls[wall].height < self.max_wall_height as f32,
            None => self.hole_under(self.camera.x + x, z, 0.0).is_none(),
        };
        let (rows, row_gap) =
            if self.level.is_flat() { (1, 0.0) } else { (((near - far) as i32 / 3).min(10_000), 3.0) };
        for _ in 0..self.screen_width() / 4 {
            x += if x >= width {
                -width
            } else if x < 0.0 {
                width
            } else {
                0.0
            };
            for _ in 0..rows {
                z -= if z > near { near - far } else { 0.0 };
                if can_stand(x, z) {
                    return Vec3::new(x, 0.0, z);
                }
                z += row_gap;
            }
            x += if is_leftward { -4.0 } else { 4.0 };
        }
        Vec3::new(x, 0.0, z)
    }
}
