//! One run of a hook, with its locals.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::event::{Datum, EntityId, Event, Hook, NameId, Phase, Scope, Slot, SourceLine, Supplied};
use crate::{Position, Trace};

#[derive(Clone, Debug, PartialEq)]
pub struct Invocation {
    pub span: Range<Position>,
    pub hook: Hook,
    pub entity: Option<EntityId>,
    pub slot: Option<Slot>,
    pub phase: Phase,
    pub script: SourceLine,
    /// How many scopes it is inside.
    pub depth: usize,
    pub supplied: Vec<(Supplied, Datum)>,
    /// The script's own locals, as it found them and as it left them.
    pub own: Vec<(NameId, Datum, Datum)>,
}

impl Trace {
    /// The innermost hook that is running at a position.
    pub fn invocation_at(&self, position: Position) -> Option<Invocation> {
        let open = self.scene(position).open;
        let depth = open.iter().rposition(|(_, scope)| matches!(scope, Scope::Hook { .. }))?;
        let (start, Scope::Hook { hook, entity, slot, phase, script }) = open[depth] else { return None };
        let inside = Position(start.0 + 1);
        let end = self.scope_end(inside).0;
        let supplied = self
            .events(inside..end)
            .map_while(|(_, event)| if let Event::Supplied(name, datum) = event { Some((name, datum)) } else { None });
        let [before, after] = [start, end].map(|at| self.scene(at).locals(entity, hook));
        let value = |locals: &crate::Locals, name| locals.get(&name).copied().unwrap_or(Datum::Empty);
        let names: BTreeSet<NameId> = before.keys().chain(after.keys()).copied().collect();
        let own = names.into_iter().map(|name| (name, value(&before, name), value(&after, name))).collect();
        Some(Invocation {
            span: start..end,
            hook,
            entity,
            slot,
            phase,
            script,
            depth,
            supplied: supplied.collect(),
            own,
        })
    }
}
