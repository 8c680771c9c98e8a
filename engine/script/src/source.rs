//! Where a script's text comes from, and what can be wrong with it.

use std::sync::Arc;

/// A run of source text, and where in the module it stands.
#[derive(Clone, Debug)]
pub struct Segment {
    pub file: Arc<str>,
    /// The line on which the text begins.
    pub line: u32,
    pub text: Arc<[u8]>,
}

/// The text of one script. Its segments are read as if they were one file.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub segments: Vec<Segment>,
    pub main: Option<MainAdditions>,
}

/// Statements to put into `main`, which is made if the script has none.
#[derive(Clone, Debug)]
pub struct MainAdditions {
    pub at_start: Segment,
    pub at_end: Vec<Segment>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: Arc<str>,
    pub line: u32,
    /// Counted in bytes from 1; 0 if the text does not stand in the file as it was compiled.
    pub column: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError {
    pub message: String,
    pub at: Location,
    /// The `#include` and `#import` lines that led there, the nearest first.
    pub included_from: Vec<Location>,
}

/// A place in one of a program's [`Files`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

/// A mistake whose place is not spelled out yet.
#[derive(Debug)]
pub struct Mistake(pub Position, pub String);

pub type Outcome<T> = Result<T, Mistake>;

/// The files that a program was read from, each with the line that included it.
#[derive(Debug, Default)]
pub struct Files(Vec<(Arc<str>, Option<Position>)>);

impl Files {
    pub fn start(&self) -> Option<Location> {
        self.0.first().map(|(file, _)| Location { file: Arc::clone(file), line: 1, column: 1 })
    }

    pub fn add(&mut self, path: &Arc<str>, included_at: Option<Position>) -> u32 {
        if self.0.last().is_none_or(|last| (&last.0, last.1) != (path, included_at)) {
            self.0.push((Arc::clone(path), included_at));
        }
        self.0.len() as u32 - 1
    }

    pub fn path(&self, at: Position) -> &Arc<str> {
        &self.0[at.file as usize].0
    }

    pub fn locate(&self, at: Position) -> Location {
        Location { file: Arc::clone(self.path(at)), line: at.line, column: at.column }
    }

    /// A place, and then the lines that included its file.
    pub fn chain(&self, at: Position) -> impl Iterator<Item = Location> {
        std::iter::successors(Some(at), |at| self.0[at.file as usize].1).map(|at| self.locate(at))
    }

    pub fn explain(&self, Mistake(at, message): Mistake) -> CompileError {
        CompileError { message, at: self.locate(at), included_from: self.chain(at).skip(1).collect() }
    }
}

/// The end of a message that proposes the closest known name, or nothing if none is close.
pub fn suggestion(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let wanted = name.to_ascii_lowercase();
    let distance = |other: &str| strsim::osa_distance(&wanted, &other.to_ascii_lowercase());
    let similar = known.into_iter().filter(|other| other.as_ref().len().abs_diff(name.len()) <= 3);
    let best = similar.map(|other| (distance(other.as_ref()), other.as_ref().to_owned())).min();
    let close = best.filter(|(distance, _)| *distance <= (name.len() / 3).clamp(1, 3));
    close.map(|(_, other)| format!("; did you mean `{other}`?")).unwrap_or_default()
}
