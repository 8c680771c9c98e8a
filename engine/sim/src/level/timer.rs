//! The level's countdown.

use borscope_module::{AnimationId, AttackType, DeathFlags, Vec3};
use borscope_traces::PLAYERS;
use borscope_traces::event::{DamageSource, Hook, Supplied};

use crate::world::World;

impl World {
    /// The ticks that one count on the display lasts.
    pub(crate) fn count_length(&self) -> i32 {
        self.second() * 2
    }

    pub(crate) fn restart_timer(&mut self) {
        self.level.time_left = self.level.settings.time.wrapping_mul(self.count_length());
    }

    /// It also runs in a level without a time limit, while nobody is left and somebody might still continue.
    pub(super) fn count_down(&mut self) {
        let is_timed = self.level.settings.time > 0;
        if !is_timed && (self.level.is_cutscene() || self.player_entities().next().is_some()) {
            return;
        }
        if self.level.time_left > 0 {
            self.level.time_left -= 1;
        } else if !self.players.iter().any(|player| player.joining) && (is_timed || !self.anyone_has_credit()) {
            self.run_out_of_time();
        }
    }

    fn run_out_of_time(&mut self) {
        self.level.completed |= self.level.is_bonus();
        if self.level.completed {
            return;
        }
        self.level.over = self.players.iter().all(|player| player.entity.is_none());
        for index in 0..PLAYERS {
            let Some(player) = self.players[index].entity else { continue };
            let mut blow = self.finishing_blow(player, AttackType::TIMEOVER, DamageSource::TimeOver);
            if self.has_animation(player, AnimationId::LOSE) {
                let falls = self[player].in_air() && self.has_animation(player, AnimationId::FALLLOSE);
                self[player].settings.death |=
                    if falls { DeathFlags::DEATH | DeathFlags::FALL_LAND } else { DeathFlags::DEATH };
                (blow.attack.attack_type, blow.defended_as) = (AttackType::LOSE, AttackType::LOSE);
                blow.attack.drop_velocity = if falls { blow.attack.drop_velocity } else { Vec3::default() };
            }
            self.take_damage(player, player, blow);
        }
        if !self.level.out_of_time {
            self.restart_timer();
            let goes_on = |player: &crate::players::Player| {
                player.entity.is_some_and(|entity| player.lives > u32::from(self[entity].health <= 0))
            };
            self.level.out_of_time = !self.anyone_has_credit() && !self.players.iter().any(goes_on);
            self.level.no_joining |= self.level.out_of_time;
        }
    }

    /// Runs timetick.c when the display drops, and on every tick while it reads 0 or 99 and more.
    pub(super) fn announce_time(&mut self) {
        let count = (self.level.time_left / self.count_length()).clamp(0, 99);
        let before = if count == 0 || count == 99 { 99 } else { self.level.last_count };
        let shown = if self.level.out_of_time { 0 } else { count };
        self.level.last_count = before;
        if shown < before || before == 0 {
            self.run_global_hook(
                Hook::TimeTick,
                0,
                &[(Supplied::Time, shown.into()), (Supplied::GoTime, self.level.go_until.0.cast_signed().into())],
            );
            self.level.last_count = shown;
        }
        let left = self.level.go_until - self.now;
        self.level.shows_go = left > 0 && left % self.second() < self.second() / 2;
    }
}
