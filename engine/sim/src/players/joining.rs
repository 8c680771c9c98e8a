//! Joining or continuing in mid-level.

use borscope_module::{Cheats, Keys};
use borscope_traces::event::Hook;

use super::Player;
use super::roster::BUTTONS;
use crate::world::World;

impl World {
    pub(crate) fn admit_players(&mut self) {
        for index in 0..self.max_players() {
            let player = &self.players[index];
            let has_own_credits = player.credits != 0 || (!player.has_played && self.module().level_order().no_share);
            if player.entity.is_some() {
                continue;
            } else if player.joining {
                self.go_on_choosing(index);
            } else if player.unused.contains(Keys::START)
                && !self.level.no_joining
                && (has_own_credits || self.campaign.credits != 0)
            {
                self.start_choosing(index);
            }
        }
    }

    fn forced_model(&self, index: usize) -> Option<borscope_module::ModelId> {
        self.loaded_named(self.campaign.forced_models.get(index)?)
    }

    fn start_choosing(&mut self, index: usize) {
        let Some(model) = self.forced_model(index).or_else(|| self.next_model(index, None, false)) else { return };
        self.choose_model(index, model);
        self.spend_credit(index);
        let penalty =
            if self.settings.cheats.contains(Cheats::CREDITS_ACTIVE) { 0 } else { self.level_set().continue_score };
        let player = &mut self.players[index];
        (player.lives, player.joining) = (0, true);
        player.score = match penalty {
            1 => 0,
            2 => player.score.wrapping_add(1),
            _ => player.score,
        };
        player.swallow_keys();
        if self.level.settings.no_time_reset == 0 {
            self.restart_timer();
        }
    }

    fn go_on_choosing(&mut self, index: usize) {
        let keys = self.players[index].unused;
        if (keys.intersects(BUTTONS) || self.forced_model(index).is_some())
            && !self.all_frozen()
            && !self.level.no_joining
        {
            let (lives, player) = (self.starting_lives(), &mut self.players[index]);
            (player.lives, player.joining, player.has_played, player.entry_health, player.entry_mp) =
                (lives, false, true, 0, 0);
            self.come_back(index, Hook::Join);
            return self.players[index].swallow_keys();
        }
        if let Some(model) = self.browse(index, keys) {
            self.choose_model(index, model);
        }
        self.players[index].unused &= BUTTONS;
    }
}

impl Player {
    fn swallow_keys(&mut self) {
        [self.disabled, self.unused, self.pressed, self.released] = [Keys::empty(); 4];
    }
}
