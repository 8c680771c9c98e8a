//! Something wrong with a module, found while loading, checking or running it.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::text::Printable;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    /// A path within the module, such as `data/chars/hero.txt`.
    pub file: Option<String>,
    /// Counted from 1.
    pub line: Option<u32>,
    /// Counted in characters, from 1.
    pub column: Option<u32>,
    pub source_line: Option<String>,
    /// The files and lines that led to `file`, the nearest first.
    pub included_from: Vec<(String, u32)>,
    /// The script functions that were running, the innermost first.
    pub stack: Vec<StackFrame>,
    /// The running hook's locals, as names and printed values.
    pub locals: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Note,
    Warning,
    #[default]
    Error,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct StackFrame {
    pub function: String,
    pub file: String,
    pub line: u32,
    /// Names and printed values.
    pub variables: Vec<(String, String)>,
}

impl Problem {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), ..Self::default() }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    #[must_use]
    pub fn at(self, file: impl Into<String>, line: u32) -> Self {
        Self { file: Some(file.into()), line: Some(line), ..self }
    }

    /// `data/path:line:column`, as far as those are known.
    pub fn place(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(match (self.line.filter(|&line| line != 0), self.column) {
            (Some(line), Some(column)) => format!("{file}:{line}:{column}"),
            (Some(line), None) => format!("{file}:{line}"),
            (None, _) => file.clone(),
        })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(out, "{}: ", Printable(&place))?;
        }
        write!(out, "{}: {}", <&str>::from(self.severity), Printable(&self.message))?;
        if let Some(source) = &self.source_line {
            let source = source.trim_end();
            write!(out, "\n    {}", Printable(source))?;
            if let Some(column) = self.column {
                // Tabs are kept, so that the mark lines up at any tab width.
                let before = source.chars().take(column.saturating_sub(1) as usize);
                let indent: String = before.map(|letter| if letter == '\t' { '\t' } else { ' ' }).collect();
                write!(out, "\n    {indent}^")?;
            }
        }
        for (file, line) in &self.included_from {
            write!(out, "\n  included from {}:{line}", Printable(file))?;
        }
        for frame in &self.stack {
            write!(out, "\n  in {}() at {}:{}", Printable(&frame.function), Printable(&frame.file), frame.line)?;
            write_values(out, &frame.variables)?;
        }
        if !self.locals.is_empty() {
            write!(out, "\n  locals")?;
            write_values(out, &self.locals)?;
        }
        Ok(())
    }
}

impl std::error::Error for Problem {}

fn write_values(out: &mut fmt::Formatter<'_>, values: &[(String, String)]) -> fmt::Result {
    values.iter().try_for_each(|(name, value)| write!(out, "\n      {} = {}", Printable(name), Printable(value)))
}
