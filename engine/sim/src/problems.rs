//! Turns what a parser found into the problems and events of a run.

use borscope_module::{Diagnostic, Module, Severity};
use borscope_script::{CompileError, Location};
use borscope_traces::Problem;
use borscope_traces::event::{Event, SourceLine};

use crate::World;

pub(crate) fn problem_from(diagnostic: &Diagnostic) -> Problem {
    let mut message = diagnostic.message.clone();
    if let Some(suggestion) = &diagnostic.suggestion {
        message += &format!("; did you mean `{suggestion}`?");
    }
    let problem =
        if diagnostic.severity == Severity::Error { Problem::error(message) } else { Problem::warning(message) };
    let has_line = diagnostic.place.line > 0;
    Problem {
        file: Some(diagnostic.place.file.to_string()),
        line: has_line.then_some(diagnostic.place.line),
        column: has_line.then_some(diagnostic.column),
        source_line: Some(diagnostic.source_line.clone()).filter(|line| !line.is_empty()),
        ..problem
    }
}

impl World {
    /// Records a problem of a file that the run has loaded.
    pub(crate) fn report_from_file(&mut self, diagnostic: &Diagnostic) {
        self.report_at(&problem_from(diagnostic).message, &diagnostic.place.file, diagnostic.place.line);
    }

    pub(crate) fn report_at(&mut self, message: &str, file: &str, line: u32) {
        if self.is_first_report(message) {
            let line = Some(SourceLine { file: self.name(file), line });
            let message = self.name(message);
            self.record(Event::Warning { message, line });
        }
    }
}

/// An error at a place in a script, with the line that is there.
pub(crate) fn problem_at(module: &Module, message: &str, at: &Location) -> Problem {
    let text = module.read(&at.file).unwrap_or_default();
    let line =
        text.split(|&byte| byte == b'\n').nth(at.line.saturating_sub(1) as usize).filter(|line| line.len() < 1000);
    let source_line = line.map(|line| String::from_utf8_lossy(line).into_owned());
    Problem { column: Some(at.column), source_line, ..Problem::error(message).at(&*at.file, at.line) }
}

pub(crate) fn problem_from_compiler(module: &Module, error: &CompileError) -> Problem {
    let included_from = error.included_from.iter().map(|at| (at.file.to_string(), at.line)).collect();
    Problem { included_from, ..problem_at(module, &error.message, &error.at) }
}
