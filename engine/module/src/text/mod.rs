//! Reads a text file of commands, one on each line.

mod line;
mod numbers;
mod split;
mod words;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

pub(crate) use line::Line;
pub use numbers::*;

use crate::commands::{Command, Spelling, Table};
use crate::{BuildSpecificName, Builds, Diagnostic, Module, Place, ReadError, Report, Severity};

/// The most problems of each severity that are reported for one file.
pub const MAX_DIAGNOSTICS: usize = 500;
/// The most `@include` lines that are followed for one file.
pub const MAX_INCLUDES: usize = 200;
/// The most bytes in one text file with all that it includes.
pub const MAX_TEXT_SIZE: usize = 16 << 20;

/// Reads one file, with those that it includes, and gathers what there is to say about it.
pub(crate) struct Reader<'a> {
    module: &'a Module,
    file: Arc<str>,
    report: RefCell<Report>,
    reported: [Cell<usize>; 3],
    includes: Cell<usize>,
    size: Cell<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(module: &'a Module, path: &str) -> Self {
        let file = module.files().find(path).cloned().unwrap_or_else(|_| path.into());
        let (report, reported, includes, size) = Default::default();
        Self { module, file, report, reported, includes, size }
    }

    /// The path as the module spells it.
    pub fn file(&self) -> &Arc<str> {
        &self.file
    }

    /// Applies each line to the parser. False if the file cannot be read, which is then reported.
    pub fn read<Parser>(&self, table: &'static Table<Parser>, parser: &mut Parser) -> bool {
        let text =
            self.text(&self.file).inspect_err(|error| self.whole_file(Severity::Error, format!("the file {error}")));
        text.map(|text| self.apply(&[&self.file], &text, table, parser)).is_ok()
    }

    /// The first argument of the first line with this command.
    pub fn first_argument(&self, command: &str) -> Option<Arc<str>> {
        let text = self.text(&self.file).ok()?;
        let mut lines = self.lines(&self.file, &text);
        std::iter::from_fn(|| lines.next()).find(|line| line.is(0, command)).map(|line| line.name(1))
    }

    pub fn whole_file(&self, severity: Severity, message: impl Into<String>) {
        self.add(severity, || Diagnostic {
            severity,
            message: message.into(),
            place: Place { file: self.file.clone(), line: 0 },
            column: 0,
            source_line: String::new(),
            suggestion: None,
        });
    }

    pub fn finish(self) -> Report {
        self.report.into_inner()
    }

    fn text(&self, path: &str) -> Result<Arc<[u8]>, ReadError> {
        let text = self.module.files().read_text(path)?;
        self.size.set(self.size.get() + text.len());
        if self.size.get() > MAX_TEXT_SIZE {
            return Err(ReadError::Failed(format!("it makes more than {} MiB of text", MAX_TEXT_SIZE >> 20)));
        }
        Ok(text)
    }

    fn lines<'b>(&'b self, file: &'b Arc<str>, text: &'b [u8]) -> Lines<'b> {
        Lines { reader: self, file, rest: text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text), number: 1 }
    }

    /// `chain` is the files that include each other, down to the one that holds `text`.
    fn apply<Parser>(&self, chain: &[&Arc<str>], text: &[u8], table: &'static Table<Parser>, parser: &mut Parser) {
        let mut lines = self.lines(chain[chain.len() - 1], text);
        while let Some(line) = lines.next() {
            match table.find(&line.bytes(0).to_ascii_lowercase()) {
                Some((command, spelling, apply)) => {
                    self.note_builds(command, spelling, &line);
                    line.warn_if_cut();
                    apply(parser, &line);
                    lines.skip(line.extent());
                }
                None if table.includes && line.is(0, "@include") => self.include(chain, &line, table, parser),
                None if table.includes && line.is(0, "@end") => return,
                None => line.unknown(Severity::Warning, 0, "command", table.names()),
            }
        }
    }

    fn include<Parser>(&self, chain: &[&Arc<str>], line: &Line, table: &'static Table<Parser>, parser: &mut Parser) {
        let Some(file) = line.file(1, Severity::Error) else { return };
        self.includes.set(self.includes.get() + 1);
        if chain.contains(&&file) {
            line.error(1, format!("`{file}` includes itself"));
        } else if self.includes.get() > MAX_INCLUDES {
            line.error(0, format!("more than {MAX_INCLUDES} files are included"));
        } else {
            match self.text(&file) {
                Ok(text) => self.apply(&[chain, &[&file]].concat(), &text, table, parser),
                Err(error) => line.error(1, format!("`{file}` {error}")),
            }
        }
    }

    fn note_builds(&self, command: &'static Command, spelling: &'static Spelling, line: &Line) {
        let names = &mut self.report.borrow_mut().build_specific;
        if !spelling.builds.is_all() && names.iter().all(|noted| noted.name != spelling.name) {
            let replacement = command.spellings.iter().find(|other| other.builds == Builds::all());
            let replacement = replacement.map(|other| other.name.as_str());
            names.push(BuildSpecificName {
                name: &spelling.name,
                builds: spelling.builds,
                replacement,
                place: line.place(),
            });
        }
    }

    fn add(&self, severity: Severity, diagnostic: impl FnOnce() -> Diagnostic) {
        let reported = &self.reported[severity as usize];
        reported.set(reported.get() + 1);
        if reported.get() <= MAX_DIAGNOSTICS {
            let mut diagnostic = diagnostic();
            if reported.get() == MAX_DIAGNOSTICS {
                diagnostic.message += " (no more of this severity are listed for this file)";
            }
            let diagnostics = &mut self.report.borrow_mut().diagnostics;
            if diagnostics.last() != Some(&diagnostic) {
                diagnostics.push(diagnostic);
            }
        }
    }
}

/// The lines that have words. A line ends at LF, CR or both.
struct Lines<'a> {
    reader: &'a Reader<'a>,
    file: &'a Arc<str>,
    rest: &'a [u8],
    number: u32,
}

impl<'a> Lines<'a> {
    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let line = Line::new(self.reader, self.file, self.number, self.rest);
            self.rest = &self.rest[line_length(self.rest)..];
            self.number += 1;
            if line.count() > 0 {
                return Some(line);
            }
        }
        None
    }

    /// Passes the further lines that the last command took, up to the one in which it left this much of the file.
    fn skip(&mut self, left: usize) {
        while self.rest.len() > left {
            self.rest = &self.rest[line_length(self.rest)..];
            self.number += 1;
        }
    }
}

/// The length of the first line, with its ending.
fn line_length(text: &[u8]) -> usize {
    match memchr::memchr2(b'\n', b'\r', text) {
        Some(end) if text[end..].starts_with(b"\r\n") => end + 2,
        Some(end) => end + 1,
        None => text.len(),
    }
}

/// The candidate that a misspelt name most probably stands for.
pub fn closest_name<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_ascii_lowercase();
    let most_edits = (name.len() / 3).min(3);
    let near = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(name.len()) <= most_edits);
    let scored = near.map(|candidate| (strsim::osa_distance(&name, &candidate.to_ascii_lowercase()), candidate));
    scored.filter(|&(edits, _)| edits <= most_edits).min().map(|(_, candidate)| candidate)
}
