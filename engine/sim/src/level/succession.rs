//! From the end of one level to the start of the next entry of its set.

use std::sync::Arc;

use borscope_module::{AfterEntry, SetEntryKind};
use borscope_traces::event::{EndReason, Event, Tick};

use super::{Camera, LevelState};
use crate::world::World;

/// The bit of a `load` line's number that frees the model when its level ends.
const UNLOADS_WITH_LEVEL: i32 = 1;

impl World {
    pub(super) fn leave_level(&mut self) {
        let has_survivors = self.players.iter().any(|player| player.lives > 0) || self.level.is_cutscene();
        if !self.setup.whole_set || !has_survivors || self.level.ends_game || self.campaign.is_unlisted {
            return self.end(EndReason::Level);
        }
        for player in &mut self.players {
            if let Some(entity) = player.entity.map(|entity| &self.entities[entity]) {
                (player.longest_rush, player.entry_health, player.entry_mp) =
                    (entity.rush.longest, entity.health, entity.mp);
            }
            (player.weapon, player.reached_exit) = (0, false);
        }
        self.unload_level();
        self.campaign.has_left_first_level = true;
        self.take_next_entry();
    }

    /// Global variables, scripts and the generator stay as they are.
    fn unload_level(&mut self) {
        self.remove_all();
        self.now = Tick(0);
        self.record(Event::ClockSet(self.now));
        self.unload_level_scripts();
        let leaving = self.models.all().filter(|(_, loaded)| loaded.unload & UNLOADS_WITH_LEVEL != 0);
        for model in leaving.map(|(model, _)| model).collect::<Vec<_>>() {
            self.unload_model(model);
        }
        self.forget_text_objects();
        self.level = LevelState { last_count: self.level.last_count, ..LevelState::outside(self.module()) };
        self.camera = Camera { lift_is_due: self.camera.lift_is_due, ..Camera::default() };
    }

    /// Closes the current entry, and goes on to the first that takes time. Scenes are passed over.
    pub(crate) fn take_next_entry(&mut self) {
        let game = Arc::clone(&self.game);
        let entries = &game.level_set(self.campaign.set).entries;
        // A branch is taken once, and otherwise this only goes forwards.
        while let Some(closed) = entries.get(self.campaign.entry).filter(|_| self.ending.is_none()) {
            if closed.then == AfterEntry::NextStage {
                self.complete_stage();
            }
            self.campaign.entry += 1;
            if closed.then == AfterEntry::End || self.campaign.entry == entries.len() {
                break;
            }
            if let Some(branch) = self.campaign.branch.take() {
                let starts_branch = |name: &Arc<str>| name.eq_ignore_ascii_case(&branch);
                let first = entries.iter().position(|entry| entry.branch.as_ref().is_some_and(starts_branch));
                self.campaign.entry = first.unwrap_or(self.campaign.entry);
            }
            let kind = &entries[self.campaign.entry].kind;
            self.offer_models(kind);
            match kind {
                SetEntryKind::Level { path, depth } => {
                    self.load_level(path, *depth);
                    return self.begin_level();
                }
                SetEntryKind::Select(_) => {
                    self.refresh_players();
                    return self.open_select_screen();
                }
                SetEntryKind::SkipSelect(names) => {
                    self.refresh_players();
                    self.players.iter_mut().zip(names).for_each(|(player, name)| player.name = Arc::clone(name));
                }
                SetEntryKind::Scene(_) => {}
            }
        }
        self.end(EndReason::Level);
    }

    /// The tally screen is not shown. Its bonuses come at once, as when a player skips it.
    fn complete_stage(&mut self) {
        let order = self.module().level_order();
        let ([clear, life, rush, by_stage], counts_rush) = (order.bonuses, order.rush && order.show_rush_bonus);
        let clear = if by_stage == 1 { clear.wrapping_mul(self.campaign.stage) } else { clear };
        for index in 0..if self.level_set().no_show_complete { 0 } else { self.max_players() } {
            let player = &self.players[index];
            let bonuses = [
                counts_rush.then(|| player.longest_rush.wrapping_mul(rush)),
                Some(clear),
                Some(player.lives.cast_signed().wrapping_mul(life)),
            ];
            if player.lives > 0 {
                bonuses.into_iter().flatten().for_each(|points| self.add_score(index as i32, points));
            }
        }
        self.refresh_players();
        self.campaign.stage = self.campaign.stage.wrapping_add(1);
    }

    /// The players will enter the next level with full health.
    fn refresh_players(&mut self) {
        self.players.iter_mut().for_each(|player| (player.entry_health, player.entry_mp) = (0, 0));
    }
}
