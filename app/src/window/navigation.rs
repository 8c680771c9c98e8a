//! Carries out the requests that move the cursor or change what is shown.

use borscope_traces::{Filter, Moment, Outcome, Position, Step};

use super::command::Command;
use super::panels::{Drawer, Tab};
use super::playback::Motion;
use super::request::Request;
use super::session::Session;
use crate::samples::{Sample, Topic};

impl Session {
    pub fn act(&mut self, request: Request) {
        match request {
            Request::Command(command) => self.obey(command),
            Request::Seek(position) => {
                self.debug.history.scrub_from(self.moment());
                self.seek(position);
            }
            Request::Reveal(moment) => self.jump(moment),
            Request::Debug(request) => self.debug(request),
            Request::ShowSource(line) => {
                self.panels.source.open(line);
                self.panels.tab = Tab::Source;
            }
            Request::Propose(code) => {
                self.panels.watches.propose(code);
                self.panels.drawer = Some(Drawer::Watches);
            }
            Request::Select(entity) => self.selected = entity,
            Request::ShowWound(index, position) => self.show_wound(index, position),
            Request::ToggleModel(model) => {
                _ = self.filter.hidden_models.remove(&model) || self.filter.hidden_models.insert(model)
            }
            Request::ToggleHook(hook) if self.filter.shows_hook(hook) => self.filter.hidden_hooks.insert(hook),
            Request::ToggleHook(hook) => self.filter.hidden_hooks.remove(hook),
            Request::SetSpeed(speed) => self.playback.speed = speed,
            Request::Open(_)
            | Request::Start(_)
            | Request::Check(_)
            | Request::Branch(_)
            | Request::SwitchBranch(_)
            | Request::Notify(..)
            | Request::DiscardLeft(_) => {}
        }
    }

    pub fn obey(&mut self, command: Command) {
        let Some(command) = self.obey_debugger(command) else { return };
        let time = self.trace.time(self.cursor);
        match command {
            Command::PlayPause if self.is_loading => self.stop_loading(),
            Command::PlayPause | Command::PlayBackwards if self.playback.is_playing() => self.pause(),
            Command::PlayPause => {
                if self.cursor == self.trace.end() && !self.can_record() {
                    self.obey(Command::GoToStart);
                }
                self.playback.set(Motion::Forwards);
            }
            Command::PlayBackwards => self.playback.set(Motion::Backwards),
            Command::TakeControls if self.has_keyboard => self.pause(),
            Command::TakeControls => {
                self.seek(self.trace.end());
                self.playback.set(Motion::Forwards);
                self.has_keyboard = true;
            }
            Command::GoToStart => self.seek(self.trace.span_of(Step(0)).end),
            Command::GoToEnd => (self.cursor, self.statements, self.follows_end) = (self.trace.end(), 0, true),
            Command::PreviousTick => self.step_by(-1),
            Command::NextTick => self.step_by(1),
            Command::BackTenTicks => self.step_by(-10),
            Command::ForwardTenTicks => self.step_by(10),
            Command::PreviousEvent | Command::NextEvent => {
                let next = self.trace.neighbouring_event(
                    self.cursor,
                    command == Command::NextEvent,
                    self.selected,
                    &self.filter,
                );
                next.into_iter().for_each(|position| self.seek(position));
            }
            Command::PreviousLethalHit | Command::NextLethalHit => {
                self.go_to_lethal_hit(command == Command::NextLethalHit)
            }
            Command::Slower => self.playback.slower(),
            Command::Faster => self.playback.faster(),
            Command::ZoomIn => self.timeline.zoom(2.0, time, &self.trace),
            Command::ZoomOut => self.timeline.zoom(0.5, time, &self.trace),
            Command::ZoomToTick => self.timeline.fit_step(self.step()),
            Command::Fit => self.timeline.fit(&self.trace),
            Command::Deselect => (self.selected, self.timeline.range) = (None, None),
            Command::OnlyChanges => self.filter.only_changes ^= true,
            Command::ShowEverything => self.filter = Filter::default(),
            _ => self.panels.obey(command),
        }
    }

    pub fn seek(&mut self, position: Position) {
        self.go_to(position.into());
    }

    pub fn go_to(&mut self, moment: Moment) {
        self.pause();
        Moment { position: self.cursor, statements: self.statements } = moment.min(self.trace.end().into());
        self.follows_end = self.cursor == self.trace.end();
    }

    /// Goes to the end of a tick. Past the last one, it records more.
    fn step_by(&mut self, ticks: i32) {
        let step = self.step();
        if ticks > 0 && self.cursor == self.trace.end() && self.can_record() {
            self.seek(self.cursor);
            return self.record_frame();
        }
        self.seek(self.trace.span_of(Step(step.0.saturating_add_signed(ticks))).end);
    }

    fn show_wound(&mut self, index: usize, position: Position) {
        self.debug.history.leave(self.moment());
        self.seek(position);
        self.selected = self.trace.index().wounds.get(index).map(|wound| wound.target);
        self.panels.tab = Tab::LethalHit;
        self.panels.lethal_hit.pin(index, self.cursor);
    }

    fn go_to_lethal_hit(&mut self, forwards: bool) {
        let wounds = self.trace.index().wounds.iter().enumerate();
        let lethal = wounds
            .filter(|(_, wound)| wound.outcome.is_lethal() && self.filter.shows_entity(&self.trace, wound.target))
            .map(|(index, wound)| (wound.span.end, index));
        let next = if forwards {
            lethal.filter(|&(end, _)| end > self.cursor).min()
        } else {
            lethal.filter(|&(end, _)| end < self.cursor).max()
        };
        next.into_iter().for_each(|(end, index)| self.show_wound(index, end));
    }

    /// Opens a sample on what its README tells to look at.
    pub(super) fn introduce(&mut self, sample: &Sample) {
        let index = self.trace.index().clone();
        let Some(life) = index.lives.iter().find(|life| self.trace.name(life.model) == sample.focus) else { return };
        let mut wounds = index.wounds.iter().enumerate().filter(|(_, wound)| wound.target == life.id);
        let moment = match sample.topic {
            Topic::LethalHits => {
                wounds.find(|(_, wound)| wound.outcome == Outcome::Survived).map(|(_, wound)| wound.span.end)
            }
            Topic::Cadence | Topic::Findings => wounds.next().map(|(_, wound)| wound.span.end),
            Topic::Order => life.slots.get(1).map(|&(at, ..)| at),
        };
        self.seek(self.trace.span_of(self.trace.step_at(moment.unwrap_or(life.spawned))).end);
        (self.selected, self.panels.tab) = (Some(life.id), Tab::first_for(sample));
    }
}
