//! The names inside events.

use super::{Cause, Datum, EndReason, Event, Field, NameId, Scope, SourceLine};

impl Event {
    /// The same event with each of its names and source lines replaced.
    pub(crate) fn renamed(
        mut self,
        name: &impl Fn(NameId) -> NameId,
        place: &impl Fn(SourceLine) -> SourceLine,
    ) -> Self {
        if let Self::Supplied(_, Datum::Text(text)) | Self::LocalSet(_, Datum::Text(text)) = &mut self {
            *text = name(*text);
        }
        if let Self::LocalSet(text, _)
        | Self::Spawned { model: text, .. }
        | Self::Equipped { kind: text, .. }
        | Self::State(_, Field::Model(text))
        | Self::Log(text)
        | Self::LevelBegan(text)
        | Self::Observed {
            what: super::Observation::LocalAssignmentIgnored(text) | super::Observation::LocalNotSupplied(_, text),
            ..
        }
        | Self::Unsupported { name: text, .. }
        | Self::Warning { message: text, .. } = &mut self
        {
            *text = name(*text);
        }
        if let Some(line) = self.source_line_mut() {
            *line = place(*line);
        }
        self
    }

    /// The script that it enters, or the line that caused it.
    pub fn source_line(mut self) -> Option<SourceLine> {
        self.source_line_mut().copied()
    }

    fn source_line_mut(&mut self) -> Option<&mut SourceLine> {
        match self {
            Self::Entered(Scope::Hook { script: line, .. } | Scope::Lifecycle { script: line, .. })
            | Self::Wrote { cause: Cause::Script(line), .. }
            | Self::Spawned { cause: Cause::Script(line), .. }
            | Self::Removed { cause: Cause::Script(line), .. }
            | Self::Unsupported { line: Some(line), .. }
            | Self::Observed { line: Some(line), .. }
            | Self::Warning { line: Some(line), .. } => Some(line),
            _ => None,
        }
    }

    /// Whether it is something that the game did, and not borscope's remark on it.
    pub(crate) fn is_behaviour(self) -> bool {
        !matches!(
            self,
            Self::Warning { .. }
                | Self::Observed { .. }
                | Self::Unsupported { .. }
                | Self::Left { .. }
                | Self::Ended(EndReason::Limit)
        )
    }
}
