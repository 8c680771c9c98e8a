//! All that the window shows of the game at one moment.

use std::sync::Arc;

use borscope_picture::{Painter, Picture};
use borscope_sim::view::{Call, Outlines, Reading, Section};
use borscope_traces::event::{EntityId, Scope};
use borscope_traces::{Moment, Position};

use crate::run::{Line, Run, Stopped};

/// Deeper stacks are runaway recursion, of which the top says enough.
const MOST_CALLS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    /// None is the live end.
    pub moment: Option<Moment>,
    pub entity: Option<EntityId>,
    pub watches: Vec<String>,
}

pub struct View {
    pub moment: Moment,
    pub picture: Arc<Picture>,
    pub outlines: Outlines,
    pub inspected: Option<EntityId>,
    pub sections: Vec<Section>,
    /// Scripts and native rules together, innermost first.
    pub stack: Vec<Nesting>,
    pub lines_run: Vec<Line>,
    pub watches: Vec<Result<Reading, String>>,
}

pub enum Nesting {
    Call(Call),
    /// With the position before it was entered.
    Scope(Position, Scope),
}

impl View {
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.stack.iter().filter_map(|nesting| if let Nesting::Call(call) = nesting { Some(call) } else { None })
    }
}

impl Run {
    pub fn view(&mut self, question: &Question, painter: &mut Painter) -> View {
        let moment = question.moment.unwrap_or(self.trace().end().into());
        let Stopped { mut world, lines_run } = self.stop_at(moment);
        let (mut calls, mut stack) = (world.calls().take(MOST_CALLS).collect::<Vec<_>>(), Vec::new());
        let scopes = if question.moment.is_none() && calls.is_empty() {
            Vec::new()
        } else {
            self.trace().scene(moment.position).open
        };
        let is_script = |scope: &Scope| matches!(scope, Scope::Hook { .. } | Scope::Lifecycle { .. });
        // The innermost hook may not have begun its script yet.
        let mut unstarted = scopes
            .iter()
            .filter(|(_, scope)| is_script(scope))
            .count()
            .saturating_sub(calls.iter().filter(|call| call.is_entry).count())
            .min(1);
        for (at, scope) in scopes.into_iter().rev() {
            if is_script(&scope) && (std::mem::take(&mut unstarted) == 0 || calls.len() == MOST_CALLS) {
                let own = calls.iter().position(|call| call.is_entry).map_or(calls.len(), |entry| entry + 1);
                stack.extend(calls.drain(..own).map(Nesting::Call));
            }
            stack.push(Nesting::Scope(at, scope));
        }
        View {
            moment,
            picture: Arc::new(painter.paint(world.game().module(), &world.display_list())),
            outlines: world.outlines(),
            inspected: question.entity,
            sections: world.inspect(question.entity),
            watches: question.watches.iter().map(|code| world.evaluate(code, question.entity)).collect(),
            stack,
            lines_run,
        }
    }
}
