//! Keys, from the controller to the scripts that hear of them.

use borscope_module::Keys;
use borscope_traces::event::{Hook, Supplied};
use borscope_traces::{Input, PLAYERS};

use super::{HISTORY_LENGTH, Press};
use crate::world::World;

impl World {
    pub(crate) fn read_input(&mut self, input: Input) {
        (self.campaign.any_held, self.campaign.any_pressed) = (Keys::empty(), Keys::empty());
        for index in 0..PLAYERS {
            let (down, player) = (Keys::from_bits_retain(input.0[index].bits()), &mut self.players[index]);
            player.released = player.held - down - player.disabled;
            player.pressed = down - std::mem::replace(&mut player.controller, down) - player.disabled;
            player.held = down - player.disabled;
            player.unused = (player.unused | player.pressed) & player.held;
            // OpenBOR looks at the first player's held and released keys, whoever's turn it is.
            if self.has_news(index, 0) {
                self.run_global_hook(Hook::InputAll, 0, &[(Supplied::Player, (index as i32).into())]);
            }
            self.remember_press(index);
            self.campaign.any_held |= self.players[index].held;
            self.campaign.any_pressed |= self.players[index].pressed;
        }
    }

    fn has_news(&self, presser: usize, holder: usize) -> bool {
        let repeats = self.module().script_settings().key_script_rate && !self.players[holder].held.is_empty();
        repeats || !(self.players[presser].pressed | self.players[holder].released).is_empty()
    }

    /// A sequence is forgotten after a quarter of a second without a press.
    fn remember_press(&mut self, index: usize) {
        let (expiry, player) = (self.now + self.second() / 4, &mut self.players[index]);
        let mut keys = player.pressed;
        if let Some(entity) = player.entity.map(|entity| &mut self.entities[entity]) {
            if entity.keys_expire_at < self.now {
                player.forget_presses();
            }
            if !keys.is_empty() {
                entity.keys_expire_at = expiry;
            }
            if keys.intersects(Keys::LEFT | Keys::RIGHT) {
                keys |= if keys.contains(Keys::LEFT) == entity.faces_right() { Keys::BACKWARD } else { Keys::FORWARD };
            }
        }
        if !keys.is_empty() {
            player.history[player.history_next] = Press { keys, at: self.now };
            player.history_next = (player.history_next + 1) % HISTORY_LENGTH;
        }
    }

    pub(crate) fn run_key_scripts(&mut self) {
        for index in 0..self.max_players() {
            if self.has_news(index, index) {
                let locals = [(Supplied::Player, (index as i32).into())];
                self.run_global_hook(Hook::LevelKey, 0, &locals);
                if let Some(entity) = self.players[index].entity {
                    self.run_entity_hook(entity, Hook::Key, &[(Supplied::Player, self[entity].player_index.into())]);
                }
                self.run_global_hook(Hook::PlayerKey, index, &[]);
                self.run_global_hook(Hook::KeyAll, 0, &locals);
            }
        }
    }
}
