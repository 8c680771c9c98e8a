//! What a panel can ask for.

use std::path::PathBuf;

use borscope_traces::Position;
use borscope_traces::event::{EntityId, Hook, NameId};

use super::command::Command;
use super::debugging::DebugRequest;
use super::debugging::branching::Fork;
use super::session::Setting;
use crate::samples::Sample;

pub enum Request {
    Command(Command),
    Open(Source),
    Start(Box<Setting>),
    Seek(Position),
    /// Go to a moment and show the code that runs there.
    Reveal(borscope_traces::Moment),
    ShowSource(borscope_debugger::Line),
    Debug(DebugRequest),
    /// Put script in the console, for the creator to finish.
    Propose(String),
    Branch(Box<Fork>),
    SwitchBranch(usize),
    /// Throw away a recording that a crash left.
    DiscardLeft(usize),
    /// A line for the status bar, and whether it tells of a failure.
    Notify(String, bool),
    Select(Option<EntityId>),
    /// Go to a position, and keep showing the wound with this index.
    ShowWound(usize, Position),
    ToggleModel(NameId),
    ToggleHook(Hook),
    SetSpeed(f64),
    /// List the problems of the whole game, for a build of OpenBOR or for none in particular.
    Check(Option<borscope_sim::Target>),
}

#[derive(Clone)]
pub enum Source {
    Sample(&'static Sample),
    Path(PathBuf),
}

#[derive(Default)]
pub struct Requests(Vec<Request>);

impl Requests {
    pub fn debug(&mut self, request: DebugRequest) {
        self.push(Request::Debug(request));
    }

    pub fn push(&mut self, request: Request) {
        self.0.push(request);
    }

    pub fn command(&mut self, command: Command) {
        self.push(Request::Command(command));
    }

    /// Goes to a moment, and to the entity that it is about if there is one.
    pub fn go(&mut self, position: Position, entity: Option<EntityId>) {
        self.push(Request::Seek(position));
        self.0.extend(entity.map(|entity| Request::Select(Some(entity))));
    }
}

impl IntoIterator for Requests {
    type Item = Request;
    type IntoIter = std::vec::IntoIter<Request>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Source {
    pub fn is_trace(&self) -> bool {
        matches!(self, Self::Path(path) if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bortrace") || extension.eq_ignore_ascii_case("ron")))
    }

    pub fn name(&self) -> String {
        match self {
            Self::Sample(sample) => sample.title.into(),
            Self::Path(path) => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned(),
        }
    }
}
