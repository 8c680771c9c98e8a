//! What a parser has to say about a file.

use std::fmt;

use crate::Place;

/// The problems of one file, and the names in it that only some builds of OpenBOR know.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub diagnostics: Vec<Diagnostic>,
    /// The first use of each such name.
    pub build_specific: Vec<BuildSpecificName>,
}

impl Report {
    /// The first problem at which OpenBOR would stop.
    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error)
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.diagnostics.extend(other.diagnostics);
        self.build_specific.extend(other.build_specific);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// The game goes on, but not as its creator meant.
    Warning,

    /// OpenBOR stops here.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// Its line is 0 if the problem is with the whole file.
    pub place: Place,
    /// Counted from 1, in bytes.
    pub column: u32,
    pub source_line: String,
    /// The name that was probably meant.
    pub suggestion: Option<String>,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.place.file)?;
        if self.place.line > 0 {
            write!(out, ":{}:{}", self.place.line, self.column)?;
        }
        write!(out, ": {}: {}", self.severity, self.message)?;
        if let Some(suggestion) = &self.suggestion {
            write!(out, "; did you mean `{suggestion}`?")?;
        }
        if !self.source_line.is_empty() {
            write!(out, "\n    {}", self.source_line)?;
        }
        Ok(())
    }
}

bitflags::bitflags! {
    /// The builds of OpenBOR that know a name. Empty for a name that only the manual has.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Builds: u8 {
        const V3_6391 = 1 << 0;
        const V4_7533 = 1 << 1;
        const V4_2026 = 1 << 2;
    }
}

impl Builds {
    pub const V4: Self = Self::V4_7533.union(Self::V4_2026);
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildSpecificName {
    pub name: &'static str,
    /// The builds in which it has the effect that borscope gives it.
    pub builds: Builds,
    /// A spelling with the same effect that more builds know.
    pub replacement: Option<&'static str>,
    pub place: Place,
}
