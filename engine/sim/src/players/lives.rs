//! Score, lives and credits.

use borscope_module::{Cheats, DeathFlags, WeaponLoss};
use borscope_traces::event::{Hook, RemovalTrigger, Rule, Supplied};

use crate::entity::{Death, EntityRef};
use crate::world::World;

const HIGHEST_SCORE: u32 = 999_999_999;

impl World {
    pub(crate) fn starting_lives(&self) -> u32 {
        Some(self.level_set().lives.cast_unsigned()).filter(|&lives| lives != 0).unwrap_or(3)
    }

    pub(crate) fn starting_credits(&self) -> i32 {
        Some(self.level_set().credits).filter(|&credits| credits != 0).unwrap_or(5)
    }

    /// The player's own credits, or the pool that all share.
    pub(crate) fn credits_mut(&mut self, index: usize) -> &mut i32 {
        if self.module().level_order().no_share { &mut self.players[index].credits } else { &mut self.campaign.credits }
    }

    pub(crate) fn anyone_has_credit(&self) -> bool {
        if self.module().level_order().no_share {
            self.players.iter().any(|player| player.credits > 0)
        } else {
            self.campaign.credits > 0
        }
    }

    pub(crate) fn spend_credit(&mut self, index: usize) {
        if !self.players[index].has_played && self.module().level_order().no_share {
            self.players[index].credits = self.starting_credits();
        }
        if !self.settings.cheats.contains(Cheats::CREDITS_ACTIVE) {
            *self.credits_mut(index) = self.credits_mut(index).wrapping_sub(1);
        }
    }

    /// Passing a multiple of `lifescore` earns a life.
    pub(crate) fn add_score(&mut self, player_index: i32, points: i32) {
        let Ok(index) = usize::try_from(player_index).map(|index| index & 3) else { return };
        let player = &mut self.players[index];
        let score = player.score.wrapping_add_signed(points).min(HIGHEST_SCORE);
        if let Ok(step @ 1..) = u32::try_from(self.settings.life_score) {
            player.lives =
                player.lives.wrapping_add((score.saturating_sub(1) / step).saturating_sub(player.score / step));
        }
        player.score = score;
        self.run_global_hook(Hook::Score, index, &[(Supplied::Score, points.into())]);
    }

    pub(crate) fn lose_life(&mut self, entity: EntityRef) {
        let index = self[entity].player();
        if !self.settings.cheats.contains(Cheats::LIVES_ACTIVE) {
            self.players[index].lives = self.players[index].lives.wrapping_sub(1);
        }
        self.run_global_hook(Hook::Die, index, &[]);
        let (player, this) = (&mut self.players[index], &mut self.entities[entity]);
        (player.entity, player.longest_rush) = (None, this.rush.longest);
        (player.entry_health, player.entry_mp) = (this.settings.health, this.settings.mp);
        if this.settings.death.intersects(DeathFlags::REMOVE_CORPSE) {
            (this.routine, this.action, this.death) = (None, None, this.death | Death::CORPSE);
        } else {
            self.remove(entity, RemovalTrigger::PlayerDied);
        }
        if self.players[index].lives > 0 {
            self.because(Rule::Respawn, |world| world.come_back(index, Hook::Respawn));
        } else {
            self.retire(index, entity);
        }
    }

    /// Brings the player in with room to breathe: enemies are floored, and the time starts again.
    pub(super) fn come_back(&mut self, index: usize, hook: Hook) {
        self.spawn_player(index);
        self.run_global_hook(hook, index, &[]);
        self.knock_enemies_down();
        if self.level.settings.no_time_reset == 0 {
            self.restart_timer();
        }
    }

    /// With the last player gone, the timer counts the time that is left to continue in.
    fn retire(&mut self, index: usize, entity: EntityRef) {
        if self.player_entities().next().is_none() {
            let has_hope = self.anyone_has_credit() || self.players.iter().any(|player| player.joining);
            self.level.time_left = if has_hope { self.count_length() * 10 } else { self.count_length() / 2 };
        }
        if self[entity].settings.weapon.loss.contains(WeaponLoss::STAGE) {
            self.players[index].weapon = self.level.settings.weapon;
        }
        if self.settings.no_max_rush_reset != 2 {
            self.players[index].longest_rush = 0;
        }
    }
}
