//! One display frame: input, update scripts, key scripts, any number of ticks, ondraw scripts and updated scripts.

use borscope_module::Keys;
use borscope_traces::event::{EndReason, Event, Hook, Rule, Tick};
use borscope_traces::{Input, Recorder};
use smallvec::SmallVec;

use crate::World;

/// The pause menu, which the start key opens.
#[derive(Clone, Copy, Debug)]
pub struct Pause {
    player: usize,
    on_end_game: bool,
}

/// In slow motion, only one frame of every `duration + 1` has ticks.
#[derive(Clone, Copy, Debug)]
pub struct SlowMotion {
    /// 1 turns it on; more also becomes the duration.
    pub switch: i32,
    pub duration: i32,
    counter: i32,
}

impl Default for SlowMotion {
    fn default() -> Self {
        Self { switch: 0, duration: 2, counter: 0 }
    }
}

impl World {
    /// Plays one frame, unless the run is over.
    pub fn advance(&mut self, input: Input, recorder: Option<&mut Recorder>) {
        if self.ending.is_none() {
            self.reporting_to(recorder, |world| {
                world.with_edits(Some(world.frame_number), |world| world.run_frame(input))
            });
        }
    }

    /// Ends a run that has had all the frames that it was asked for.
    pub fn finish(&mut self, recorder: Option<&mut Recorder>) {
        self.reporting_to(recorder, |world| world.end(EndReason::Limit));
    }

    /// A copy that shares as much memory with this world as it can.
    pub fn checkpoint(&mut self) -> Self {
        self.scripting.share();
        self.entities.share();
        self.clone()
    }

    /// Ends the run for a reason that is not the game's.
    pub fn refuse(&mut self, problem: borscope_traces::Problem, recorder: &mut Recorder) {
        self.reporting_to(Some(recorder), |world| world.fail(problem));
    }

    /// About how many bytes a checkpoint made now would hold that the one before it does not.
    pub fn checkpoint_weight(&self) -> usize {
        size_of::<Self>() + self.entities.weight() + self.scripting.weight()
    }

    fn run_frame(&mut self, input: Input) {
        self.record(Event::FrameStarted(self.frame_number));
        self.because(Rule::SelectScreen, Self::step_select_screen);

        self.read_input(input);
        let (playing, always) = (self.pause.is_none(), self.module().script_settings().always_update);
        if (playing && self.level.active) || always {
            self.run_global_hook(Hook::Update, 0, &[]);
            self.run_global_hook(Hook::LevelUpdate, 0, &[]);
        }
        if playing {
            self.run_key_scripts();
            self.run_ticks();
            self.expire_text_objects();
            self.run_ondraw_scripts();
        }
        if self.level.active || always {
            self.run_global_hook(Hook::Updated, 0, &[]);
            self.run_global_hook(Hook::LevelUpdated, 0, &[]);
        }
        self.present_drawings();
        self.work_pause_menu();
        if self.level.active && self.pause.is_none() {
            self.because(Rule::LevelEnd, Self::end_level_if_over);
        }

        self.frame_number.0 += 1;
    }

    fn run_ticks(&mut self) {
        let (speed, fps) = (self.second().max(1) as u64, u64::from(self.setup.fps.max(1)));
        let frame = u64::from(self.frame_number.0);
        let offered = ((frame + 1) * speed / fps - frame * speed / fps).min((speed / 4).clamp(1, 100));
        let level = &self.level;
        let slow = &mut self.slow_motion;
        let is_slow = slow.switch > 0 || (level.completed && level.settings.boss_slow && !level.boss_landed);
        let until = if is_slow && slow.counter != slow.duration { Tick(0) } else { self.now + offered as i32 };
        slow.counter = slow.counter.wrapping_add(1);
        if slow.counter == slow.duration.wrapping_add(1) {
            slow.counter = 0;
            slow.duration = if slow.switch > 1 { slow.switch } else { slow.duration };
        }
        // A script that keeps setting the clock back would hold OpenBOR in this frame for good.
        for _ in 0..100_000 {
            if self.now >= until || self.ending.is_some() {
                return;
            }
            self.record(Event::TickStarted);
            if self.level.active {
                self.update_level();
            }
            self.update_entities();
            self.record(Event::TickEnded);
            self.now += 1;
        }
        self.fail(borscope_traces::Problem::error("scripts keep setting the clock back, so this frame never ends"));
    }

    fn run_ondraw_scripts(&mut self) {
        let drawing = self.entities.existing().filter(|&(entity, _)| self.hooks_of(entity).contains(Hook::OnDraw));
        for entity in drawing.map(|(entity, _)| entity).collect::<SmallVec<[_; 32]>>() {
            self.run_entity_hook(entity, Hook::OnDraw, &[]);
        }
    }

    fn work_pause_menu(&mut self) {
        let Some(mut pause) = self.pause else {
            let asks =
                |player: &crate::players::Player| player.entity.is_some() && player.pressed.contains(Keys::START);
            if let Some(player) =
                self.players.iter().position(asks).filter(|_| self.level.active && !self.level.settings.no_pause)
            {
                self.pause = Some(Pause { player, on_end_game: false });
                self.record(Event::Paused);
            }
            return;
        };
        let pressed = self.players[pause.player].pressed;
        pause.on_end_game ^= pressed.intersects(Keys::UP | Keys::DOWN);
        self.pause = Some(pause);
        if pressed.contains(Keys::START) && pause.on_end_game {
            self.players.iter_mut().for_each(|player| player.lives = 0);
            self.level.over = true;
        }
        if pressed.intersects(Keys::START | Keys::ESCAPE) {
            self.pause = None;
            self.record(Event::Resumed);
        }
    }
}
