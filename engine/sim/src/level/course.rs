//! A level's beginning and end.

use std::sync::Arc;

use borscope_module::{AnimationId, DepthLimits, EntityType, Scroll};
use borscope_traces::PLAYERS;
use borscope_traces::event::{Event, Hook, RemovalTrigger, Screen, Supplied, Tick};

use super::{Camera, LevelState};
use crate::entity::{Idling, Playback};
use crate::scripting::ScriptOwner;
use crate::world::World;

impl World {
    pub(crate) fn load_level(&mut self, path: &str, depth: DepthLimits) {
        self.level.depth = depth;
        self.run_global_hook(Hook::Loading, 0, &[(Supplied::Value, (-1).into()), (Supplied::Max, 1.into())]);
        let parsed = self.module().level(path, depth);
        if !self.accept(&parsed.report) {
            return;
        }
        self.game.prepare(parsed.steps.iter().filter_map(borscope_module::LoadStep::model));
        self.level = LevelState {
            active: true,
            settings: parsed.settings.clone(),
            depth,
            walls: Arc::new(parsed.walls.clone()),
            holes: Arc::new(parsed.holes.clone()),
            basemaps: Arc::new(parsed.basemaps.clone()),
            layers: Arc::new(parsed.layers.clone()),
            palettes: parsed.palettes.as_slice().into(),
            entries: Arc::new(parsed.entries.clone()),
            bosses_left: parsed.settings.boss_count,
            last_count: self.level.last_count,
            ..LevelState::outside(self.module())
        };
        self.take_steps(ScriptOwner::Level, &parsed.steps);
        self.campaign.stage = parsed.settings.stage_number.unwrap_or(self.campaign.stage);
        self.restart_timer();
        let (room, height) = ((parsed.settings.width - self.screen_width()) as f32, parsed.settings.panel_size.y);
        self.camera = Camera { lift_is_due: self.camera.lift_is_due, ..Camera::default() };
        (self.camera.limits_x.max, self.camera.limits_y.max) = (room, height as f32);
        if self.level.scrolls(Scroll::LEFT) {
            self.camera.x = room;
        } else if self.level.scrolls(Scroll::INWARD) {
            self.camera.y = (height - self.screen_height()) as f32;
        }
    }

    /// Each screen starts the clock afresh. The seed holds for the run's first level, whatever came before it.
    pub(crate) fn open_screen(&mut self, screen: Screen) {
        self.flush_log();
        self.now = Tick(0);
        if !self.campaign.has_left_first_level {
            (self.random.state, self.last_reported.random) = (self.setup.seed, Some(self.setup.seed));
        }
        self.record(Event::Started(screen));
    }

    pub(crate) fn begin_level(&mut self) {
        self.open_screen(Screen::Level);
        if self.setup.whole_set {
            let path = self.name(&*Arc::clone(&self.level.settings.path));
            self.record(Event::LevelBegan(path));
        }
        self.bring_in_players();
        self.run_global_hook(Hook::Start, 0, &[]);
        self.run_global_hook(Hook::LevelStart, 0, &[]);
    }

    /// A completed level still waits for its last enemy to go, and for the victory poses.
    pub(crate) fn end_level_if_over(&mut self) {
        if std::mem::take(&mut self.level.force_finish) {
            (self.level.completed, self.level.over) = (true, true);
        }
        if std::mem::take(&mut self.level.force_game_over) {
            self.end_all_lives();
        }
        if self.level.completed {
            let has = |kind| self.entities.first_of(kind).is_some();
            self.level.over |= !has(EntityType::ENEMY) || self.level.settings.kind != 0 || has(EntityType::END_LEVEL);
            self.level.over &= !(self.level.over && self.level.completed_by_boss && self.celebrate());
        }
        if self.level.over || self.level.ends_game {
            self.run_global_hook(Hook::End, 0, &[]);
            self.run_global_hook(Hook::LevelEnd, 0, &[]);
            self.leave_level();
        }
    }

    fn end_all_lives(&mut self) {
        for index in 0..PLAYERS {
            (self.players[index].lives, *self.credits_mut(index)) = (0, 0);
            if let Some(player) = self.players[index].entity {
                self.remove(player, RemovalTrigger::GameOver);
            }
        }
        self.level.over = true;
    }

    /// Says whether somebody's victory pose is still to come or playing.
    fn celebrate(&mut self) -> bool {
        let mut is_waiting = false;
        for player in self.players.each_ref().map(|player| player.entity).into_iter().flatten() {
            let this = &self[player];
            if this.animation_id == AnimationId::VICTORY {
                is_waiting |= this.playback != Playback::Stopped;
            } else if self.has_animation(player, AnimationId::VICTORY) {
                is_waiting = true;
                let stands =
                    this.idling.contains(Idling::ACTIVE) && this.position.y <= this.base && this.rising.is_empty();
                // OpenBOR's test for pain is the wrong way round, so a player who was never hurt never poses.
                if stands && !this.pain.is_empty() && !this.falling && !this.is_dead() {
                    (self[player].action, self[player].idling) = (None, Idling::empty());
                    self[player].halt();
                    self.play(player, AnimationId::VICTORY);
                }
            }
        }
        is_waiting
    }
}
