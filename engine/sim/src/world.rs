//! Everything that a run can change, as one value.

use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use borscope_module::{GameSettings, Module, Numbering};
use borscope_traces::event::{EndReason, Event, FrameNumber, Phase, Tick};
use borscope_traces::{PLAYERS, Problem, Rules, Setup};
use rustc_hash::{FxHashSet, FxHasher};

use crate::Game;
use crate::combat::LastHit;
use crate::entity::{Entities, Entity, EntityRef};
use crate::frame::{Pause, SlowMotion};
use crate::journal::Journal;
use crate::level::{Camera, LevelState};
use crate::models::Models;
use crate::players::{Campaign, Player, SelectScreen};
use crate::random::Random;
use crate::scripting::Scripting;

/// How deep native rules may call each other, as when a model's first frame spawns that same model.
const MAX_NESTING: u32 = 200;

/// A game at one moment. A copy is a checkpoint: it goes on exactly as the original would.
#[derive(Clone)]
pub struct World {
    pub(crate) game: Arc<Game>,
    pub(crate) setup: Arc<Setup>,
    /// The settings of models.txt, some of which scripts change.
    pub(crate) settings: GameSettings,

    /// The game's clock, which scripts know as `elapsed_time`.
    pub(crate) now: Tick,
    /// The next display frame.
    pub(crate) frame_number: FrameNumber,
    pub(crate) slow_motion: SlowMotion,
    pub(crate) pause: Option<Pause>,
    pub(crate) random: Random,

    pub(crate) models: Models,
    pub(crate) entities: Entities,
    /// The entity whose turn it is. A few rules and script functions use it where one would expect their argument.
    pub(crate) acting: EntityRef,
    /// The text entity that holds all others still.
    pub(crate) text_box: Option<EntityRef>,
    /// The player whose smart bomb holds all others still.
    pub(crate) smart_bomber: Option<EntityRef>,
    pub(crate) last_hit: LastHit,
    pub(crate) last_attack_id: u32,
    /// A wall this high cannot be stood on.
    pub(crate) max_wall_height: i32,

    pub(crate) level: LevelState,
    pub(crate) camera: Camera,
    pub(crate) players: [Player; PLAYERS],
    pub(crate) campaign: Campaign,
    pub(crate) select_screen: Option<SelectScreen>,

    pub(crate) scripting: Scripting,

    pub(crate) phase: Phase,
    pub(crate) journal: Journal,
    pub(crate) last_reported: LastReported,
    /// The warnings and unsupported names that the trace already holds.
    pub(crate) reported: Arc<FxHashSet<Box<str>>>,
    pub(crate) ending: Option<EndReason>,
    pub(crate) work: u64,
    pub(crate) failure: Option<Arc<Problem>>,
    nesting: u32,
}

/// The values that the trace last saw, so that only changes are recorded.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LastReported {
    pub random: Option<u64>,
    pub camera: Option<(f32, f32)>,
}

impl World {
    pub(crate) fn empty(game: Arc<Game>, setup: &Setup) -> Self {
        let module = game.module();
        Self {
            setup: Arc::new(setup.clone()),
            settings: module.settings().clone(),
            now: Tick(0),
            frame_number: FrameNumber(0),
            slow_motion: SlowMotion::default(),
            pause: None,
            random: Random { state: setup.seed },
            models: Models::new(module.models().len()),
            entities: Entities::default(),
            acting: EntityRef::COPY,
            text_box: None,
            smart_bomber: None,
            last_hit: LastHit::default(),
            last_attack_id: 1,
            max_wall_height: module.level_order().max_wall_height,
            level: LevelState::outside(module),
            camera: Camera::default(),
            players: Default::default(),
            campaign: Campaign::default(),
            select_screen: None,
            scripting: Scripting::new(),
            phase: Phase::Global,
            journal: Journal::default(),
            last_reported: LastReported::default(),
            reported: Arc::default(),
            ending: None,
            work: 0,
            failure: None,
            nesting: 0,
            game,
        }
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    pub fn tick(&self) -> Tick {
        self.now
    }

    /// Why the run is over, if it is.
    /// The number of the frame that `advance` will run.
    pub fn next_frame(&self) -> FrameNumber {
        self.frame_number
    }

    pub fn ending(&self) -> Option<EndReason> {
        self.ending
    }

    /// The error that ended the run.
    pub fn failure(&self) -> Option<&Problem> {
        self.failure.as_deref()
    }

    /// A count that grows with the time that the run has taken to simulate, and is the same on every machine.
    pub fn work(&self) -> u64 {
        self.work + self.scripting.machine.steps() / 2
    }

    /// A hash of the state that decides how the run goes on.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        (self.now, self.frame_number, self.random, self.last_attack_id, self.level.next_entry).hash(&mut hasher);
        (self.camera.x.to_bits(), self.camera.y.to_bits(), self.level.time_left).hash(&mut hasher);
        for player in &self.players {
            (player.score, player.lives, player.held, player.unused).hash(&mut hasher);
        }
        for (_, entity) in self.entities.existing() {
            let (position, velocity) = (entity.position, entity.velocity);
            [position.x, position.y, position.z, velocity.x, velocity.y, velocity.z]
                .map(f32::to_bits)
                .hash(&mut hasher);
            (entity.id, entity.model, entity.animation_id, entity.frame, entity.action).hash(&mut hasher);
            (entity.health, entity.mp, entity.next_think, entity.next_frame, entity.stall_until).hash(&mut hasher);
        }
        self.scripting.fingerprint(&mut hasher);
        hasher.finish()
    }

    pub(crate) fn module(&self) -> &Module {
        self.game.module()
    }

    pub(crate) fn numbering(&self) -> &Numbering {
        self.module().numbering()
    }

    /// The ticks in one second.
    pub(crate) fn second(&self) -> i32 {
        self.settings.game_speed
    }

    pub(crate) fn screen_width(&self) -> i32 {
        self.module().video().width
    }

    pub(crate) fn screen_height(&self) -> i32 {
        self.module().video().height
    }

    pub(crate) fn follows_manual(&self) -> bool {
        self.setup.rules == Rules::Manual
    }

    /// Runs `work` with `entity` as the acting entity.
    pub(crate) fn acting_as<T>(&mut self, entity: EntityRef, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.acting, entity);
        let result = work(self);
        self.acting = outer;
        result
    }

    /// Runs `work`, which may come back to its caller, unless rules are already nested too deep.
    #[inline]
    pub(crate) fn nested(&mut self, entity: EntityRef, work: impl FnOnce(&mut Self)) {
        if self.ending.is_some() {
            return;
        }
        if self.nesting == MAX_NESTING {
            return self.fail_of_nesting(entity);
        }
        self.nesting += 1;
        work(self);
        self.nesting -= 1;
    }

    #[cold]
    fn fail_of_nesting(&mut self, entity: EntityRef) {
        let settings = &self[entity].settings;
        let message = format!("`{}` sets off a chain of over {MAX_NESTING} steps within one tick", settings.name);
        self.fail(Problem::error(message).at(&*settings.path, self.frame(entity).line));
    }

    /// Ends the run with an error. The rules that are under way unwind, but nothing more is recorded or run.
    pub(crate) fn fail(&mut self, problem: Problem) {
        if self.ending.is_none() {
            self.failure = Some(Arc::new(problem));
            self.end(EndReason::Error);
        }
    }

    pub(crate) fn end(&mut self, reason: EndReason) {
        if self.ending.is_none() {
            self.flush_log();
            self.record(Event::Ended(reason));
            self.ending = Some(reason);
        }
    }
}

impl Index<EntityRef> for World {
    type Output = Entity;

    #[inline]
    fn index(&self, entity: EntityRef) -> &Entity {
        &self.entities[entity]
    }
}

impl IndexMut<EntityRef> for World {
    #[inline]
    fn index_mut(&mut self, entity: EntityRef) -> &mut Entity {
        &mut self.entities[entity]
    }
}
