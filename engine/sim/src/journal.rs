//! How rules report what they do, and why.
//!
//! Events are counted whether or not anything records them, so that a replay can stop at the same moment.

use borscope_traces::Recorder;
use borscope_traces::event::{Action, Cause, Event, NameId, Routine, Rule, Scope, SourceLine};

use crate::World;
use crate::probe::{Stop, Watch};

/// The reporting state of a world. A copy of the world starts with nobody listening.
pub(crate) struct Journal {
    recorder: Option<Recorder>,
    /// Events so far in this frame.
    count: u32,
    pub watch: Option<Watch>,
    origin: Origin,
    /// Grows with each write to the game, which tells a scope whether it changed anything.
    changes: u32,
}

/// Who is acting now. It becomes the cause of each write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Action(Action),
    Routine(Routine),
    Rule(Rule),
    /// The running script, whose line is looked up only when a write needs it.
    Script,
}

impl From<Rule> for Origin {
    fn from(rule: Rule) -> Self {
        Self::Rule(rule)
    }
}

impl World {
    #[inline(always)]
    pub(crate) fn record(&mut self, event: Event) {
        if self.ending.is_some() {
            return;
        }
        if let Some(recorder) = &mut self.journal.recorder {
            recorder.push(event);
        }
        self.journal.count += 1;
        if self.journal.watch.is_some() {
            self.stop_at(Stop::Event(event));
        }
    }

    /// Runs `work` inside a scope of the trace.
    #[inline]
    pub(crate) fn within<T>(&mut self, scope: Scope, work: impl FnOnce(&mut Self) -> T) -> T {
        self.record(Event::Entered(scope));
        let changes = self.journal.changes;
        let result = work(self);
        self.record(Event::Left { changed: self.journal.changes != changes });
        result
    }

    /// Runs `work` with `origin` as the cause of what it writes.
    #[inline]
    pub(crate) fn because<T>(&mut self, origin: impl Into<Origin>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.journal.origin, origin.into());
        let result = work(self);
        self.journal.origin = outer;
        result
    }

    pub(crate) fn cause(&mut self) -> Cause {
        match self.journal.origin {
            Origin::Action(action) => Cause::Action(action),
            Origin::Routine(routine) => Cause::Routine(routine),
            Origin::Rule(rule) => Cause::Rule(rule),
            Origin::Script => Cause::Script(self.script_line().unwrap_or_default()),
        }
    }

    /// Marks every open scope as one that changed something.
    #[inline]
    pub(crate) fn note_change(&mut self) {
        self.journal.changes = self.journal.changes.wrapping_add(1);
    }

    /// The trace's id for a text. It means nothing while no recorder listens, so the world never keeps one.
    pub(crate) fn name(&mut self, text: impl AsRef<[u8]>) -> NameId {
        self.journal.name(text.as_ref())
    }

    /// Reports a name that is not simulated, the first time that the run reaches it.
    pub(crate) fn unsupported(&mut self, name: &str) {
        if self.is_first_report(name) {
            let event = Event::Unsupported { name: self.name(name), line: self.script_line() };
            self.record(event);
        }
    }

    /// Tells the creator of a problem that the run survives, once for each message.
    pub(crate) fn warn(&mut self, message: &str) {
        if self.is_first_report(message) {
            let event = Event::Warning { message: self.name(message), line: self.script_line() };
            self.record(event);
        }
    }

    pub(crate) fn is_first_report(&mut self, text: &str) -> bool {
        !self.reported.contains(text) && std::sync::Arc::make_mut(&mut self.reported).insert(text.into())
    }

    /// Runs one frame's worth of `work`, reporting to `recorder`.
    pub(crate) fn reporting_to(&mut self, mut recorder: Option<&mut Recorder>, work: impl FnOnce(&mut Self)) {
        self.journal.recorder = recorder.as_deref_mut().map(std::mem::take);
        self.journal.count = 0;
        work(self);
        self.work += u64::from(self.journal.count);
        if let (Some(owner), Some(filled)) = (recorder, self.journal.recorder.take()) {
            *owner = filled;
        }
    }
}

impl Journal {
    pub fn events(&self) -> u32 {
        self.count
    }

    #[inline]
    pub fn line(&mut self, file: &std::sync::Arc<str>, line: u32) -> SourceLine {
        SourceLine { file: self.recorder.as_mut().map(|recorder| recorder.name_shared(file)).unwrap_or_default(), line }
    }

    pub fn name(&mut self, text: &[u8]) -> NameId {
        self.recorder.as_mut().map(|recorder| recorder.name(text)).unwrap_or_default()
    }
}

impl Default for Journal {
    fn default() -> Self {
        Self { recorder: None, count: 0, watch: None, origin: Rule::Setup.into(), changes: 0 }
    }
}

impl Clone for Journal {
    fn clone(&self) -> Self {
        Self::default()
    }
}
