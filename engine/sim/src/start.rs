//! From a setup to a world that is ready for its first frame.

use std::sync::Arc;

use borscope_module::{AfterEntry, DepthLimits, EntryAction, Scroll, SetEntryKind, Spawn, Vec3};
use borscope_traces::event::{Hook, Screen, Supplied};
use borscope_traces::{ArenaEntity, Problem, Recorder, Setup};

use crate::entity::{Entrance, SpawnKind};
use crate::game::Game;
use crate::world::World;

impl World {
    /// Loads the game and the level. If that fails the world has ended, and `failure` says why.
    pub fn start(game: Arc<Game>, setup: &Setup, recorder: Option<&mut Recorder>) -> Self {
        let mut world = Self::empty(game, setup);
        world.load(recorder);
        world
    }

    pub(crate) fn load(&mut self, recorder: Option<&mut Recorder>) {
        let set_up = |world: &mut Self| world.set_up().unwrap_or_else(|problem| world.fail(Problem::error(problem)));
        self.reporting_to(recorder, |world| world.with_edits(None, set_up));
    }

    fn set_up(&mut self) -> Result<(), String> {
        let (game, setup) = (Arc::clone(&self.game), Arc::clone(&self.setup));
        self.accept(game.module().report());
        self.load_global_scripts();
        self.preload_models();
        let forwarded = self
            .loaded_named("global_model")
            .and_then(|model| self.models.get(model)?.scripts.get(borscope_traces::event::Hook::OnDeath))
            .cloned();
        if let Some(line) = self.start_of_script(forwarded) {
            self.observe(borscope_traces::event::Observation::GlobalModelOnDeath, None, Some(line));
        }
        self.find_chosen_level()?;
        self.campaign.credits = if game.module().level_order().no_share { 0 } else { self.starting_credits() };
        for (name, value) in &setup.globals {
            self.set_global(name, value);
        }
        self.take_earlier_entries();
        for index in 0..setup.players.len().clamp(1, self.max_players()) {
            self.cast_player(index)?;
        }
        match setup.screen {
            Screen::Level => self.enter_chosen_level(),
            Screen::Select => self.open_select_screen(),
        }
        Ok(())
    }

    /// OpenBOR runs loading.c by the wall clock. Here it runs when it is sure to: at the start and at the end.
    fn preload_models(&mut self) {
        let models: Vec<_> = self.module().preloaded_models().collect();
        let progress = |value: i32, max: i32| [(Supplied::Value, value.into()), (Supplied::Max, max.into())];
        self.run_global_hook(Hook::Loading, 0, &progress(-1, 1));
        self.game.prepare(models.iter().copied());
        for &model in &models {
            self.load_model(model, 0);
        }
        self.run_global_hook(Hook::Loading, 0, &progress(models.len() as i32, models.len() as i32));
    }

    fn find_chosen_level(&mut self) -> Result<(), String> {
        let (setup, files) = (&self.setup, self.module().files());
        let wanted = setup.level.as_deref().map(|path| self.level_file(path)).transpose()?;
        let fitting = self.game.levels().find(|level| {
            let is_wanted = wanted.as_ref().is_none_or(|wanted| files.find(&level.path) == Ok(wanted));
            is_wanted
                && setup.set.is_none_or(|set| set == level.set)
                && setup.entry.is_none_or(|entry| entry == level.entry)
        });
        let (set, entry) = match fitting.map(|level| (level.set, level.entry)) {
            Some(found) => found,
            None if wanted.is_some() => {
                self.campaign.is_unlisted = true;
                (setup.set.unwrap_or(0), 0)
            }
            None if setup.set.or(setup.entry).is_some() => {
                return Err("the set and entry of the setup name no level".into());
            }
            None => return Err(format!("{} lists no level", self.module().video().levels_file)),
        };
        (self.campaign.set, self.campaign.entry) = (set, entry);
        Ok(())
    }

    /// A level can be named by its path, or by the end of it.
    fn level_file(&self, name: &str) -> Result<Arc<str>, String> {
        let files = self.module().files();
        let plain = |path: &str| format!("/{}", path.replace('\\', "/").to_ascii_lowercase());
        let listed =
            || self.game.levels().find(|level| plain(&level.path).ends_with(&plain(name))).map(|level| level.path);
        let path = if files.find(name).is_ok() { name.into() } else { listed().unwrap_or_else(|| name.into()) };
        files.find(&path).cloned().map_err(|error| {
            format!(
                "the level `{name}` {error}{}",
                borscope_script::suggestion(name, self.game.levels().filter_map(|level| files.find(&level.path).ok()))
            )
        })
    }

    /// What the set's earlier entries would have left: the stage number, and the models on offer.
    fn take_earlier_entries(&mut self) {
        let game = Arc::clone(&self.game);
        let earlier = &game.level_set(self.campaign.set).entries[..self.campaign.entry];
        self.campaign.stage = 1 + earlier.iter().filter(|entry| entry.then == AfterEntry::NextStage).count() as i32;
        if self.setup.screen == Screen::Level && self.setup.players.first().is_some_and(|player| player.model.is_some())
        {
            return;
        }
        earlier.iter().for_each(|entry| self.offer_models(&entry.kind));
    }

    /// Applies what an entry says about the models that players can choose.
    pub(crate) fn offer_models(&mut self, kind: &SetEntryKind) {
        match kind {
            SetEntryKind::Select(path) => {
                let file = self.module().select_file(path);
                self.game.prepare(file.loads.iter().copied());
                file.loads.iter().for_each(|&model| _ = self.load_model(model, 0));
                if !file.allowed.is_empty() {
                    self.campaign.allowed = Some(file.allowed.into());
                }
                self.campaign.forced_models.clear();
            }
            SetEntryKind::SkipSelect(names) => self.campaign.forced_models.clone_from(names),
            SetEntryKind::Level { .. } | SetEntryKind::Scene(_) => {}
        }
    }

    fn cast_player(&mut self, index: usize) -> Result<(), String> {
        let chosen = self.setup.players.get(index).and_then(|player| player.model.clone());
        let model = match chosen.or_else(|| self.campaign.forced_models.get(index).map(ToString::to_string)) {
            Some(name) => self.load_by_name(&name)?,
            None => self
                .next_model(index, None, false)
                .ok_or("the game loads no model of type player; name one to play as")?,
        };
        self.choose_model(index, model);
        self.enrol(index);
        Ok(())
    }

    fn load_by_name(&mut self, name: &str) -> Result<borscope_module::ModelId, String> {
        let model = self.known_model(name)?;
        self.game.prepare([model]);
        self.load_model(model, 0);
        Ok(model)
    }

    pub(crate) fn enter_chosen_level(&mut self) {
        let (path, depth) = self.chosen_level();
        self.load_level(&path, depth);
        let setup = Arc::clone(&self.setup);
        if let Some(progress) = setup.scroll {
            self.skip_to(progress);
        }
        self.begin_level();
        if let Some(Err(problem)) = setup.arena.as_deref().map(|fighters| self.fill_arena(fighters)) {
            self.fail(Problem::error(problem));
        }
    }

    fn chosen_level(&self) -> (Arc<str>, DepthLimits) {
        let given = self.setup.level.as_deref().and_then(|name| self.level_file(name).ok());
        match self.level_set().entries.get(self.campaign.entry).map(|entry| &entry.kind) {
            Some(SetEntryKind::Level { path, depth }) => (given.unwrap_or_else(|| path.clone()), *depth),
            _ => (given.unwrap_or_default(), self.module().video().depth),
        }
    }

    /// Puts the camera that far along. Earlier entries take effect, except those that spawn or wait.
    fn skip_to(&mut self, progress: f32) {
        let entries = Arc::clone(&self.level.entries);
        for entry in entries.iter().take_while(|entry| (entry.at as f32) < progress) {
            match &entry.action {
                EntryAction::Spawn(spawn) => self.level.bosses_left -= i32::from(spawn.boss),
                EntryAction::Wait => {}
                _ => self.take_entry(self.level.next_entry, entry),
            }
            self.level.next_entry += 1;
        }
        let (level, room) = (&mut self.level, self.camera.limits_x.max);
        level.progress = progress as i32;
        match level.settings.scroll - Scroll::BACK {
            Scroll::RIGHT => self.camera.x = progress.min(room).max(0.0),
            Scroll::LEFT => self.camera.x = (self.camera.x - progress).min(self.camera.x).max(0.0),
            Scroll::INWARD => self.camera.y = (self.camera.y - progress).max(0.0),
            _ => self.camera.y = progress.max(0.0),
        }
    }

    /// Empties the level of its own entries, keeps it from ending, and lines the fighters up on the right.
    fn fill_arena(&mut self, fighters: &[ArenaEntity]) -> Result<(), String> {
        let never = borscope_module::SpawnEntry { at: i32::MAX, action: EntryAction::Wait, place: Default::default() };
        (self.level.entries, self.level.next_entry, self.level.bosses_left) = (Arc::new(vec![never]), 0, 0);
        let line = self.player_entities().next().map_or(self.level.depth.min as f32, |player| self[player].position.z);
        for (fighter, place) in fighters.iter().zip(0..) {
            let x = fighter.x.unwrap_or((self.screen_width() * 3 / 5 + place * 30) as f32);
            let spawn = Spawn {
                model: Some(self.load_by_name(&fighter.model)?),
                position: Vec3::new(x, 0.0, fighter.z.unwrap_or(line)),
                ..Spawn::default()
            };
            self.spawn_entrance(&Entrance { spawn, kind: SpawnKind::Level, ..Entrance::default() });
        }
        Ok(())
    }
}
