//! What a creator has chosen not to see.

use std::collections::BTreeSet;

use crate::event::{EntityId, Event, Hook, HookSet, NameId};
use crate::{Activity, Doing, Position, Trace};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub hidden_models: BTreeSet<NameId>,
    pub hidden_hooks: HookSet,
    /// Leaves out the invocations after which the world was as before.
    pub only_changes: bool,
}

impl Filter {
    pub fn shows_entity(&self, trace: &Trace, entity: EntityId) -> bool {
        self.hidden_models.is_empty()
            || trace.index().life(entity).is_none_or(|life| !self.hidden_models.contains(&life.model))
    }

    pub fn shows_hook(&self, hook: Hook) -> bool {
        !self.hidden_hooks.contains(hook)
    }

    /// Whoever does it.
    pub fn shows_activity(&self, doing: Doing) -> bool {
        (doing.changed || !self.only_changes)
            && !matches!(doing.activity, Activity::Hook(hook, _) if !self.shows_hook(hook))
    }

    pub fn shows(&self, trace: &Trace, doing: Doing) -> bool {
        self.shows_activity(doing) && doing.entity.is_none_or(|entity| self.shows_entity(trace, entity))
    }
}

impl Trace {
    /// The next or previous event that an outline would list, about one entity or about any.
    pub fn neighbouring_event(
        &self,
        from: Position,
        forwards: bool,
        entity: Option<EntityId>,
        filter: &Filter,
    ) -> Option<Position> {
        let life = entity.and_then(|entity| self.index().life(entity));
        let (first, last) = (
            life.map_or(Position(0), |life| Position(life.spawned.0 - 1)),
            life.and_then(|life| life.removed).map_or(self.end(), |(at, _)| at),
        );
        let fits = |&(at, event): &(Position, Event)| {
            let is_about = event.is_listed() && entity.is_none_or(|entity| event.concerns(entity));
            is_about
                && event.entity().is_none_or(|entity| filter.shows_entity(self, entity))
                && match event {
                    Event::Entered(scope) => Doing::of(scope, !filter.only_changes || self.scope_end(at).1)
                        .is_none_or(|doing| filter.shows_activity(doing)),
                    _ => true,
                }
        };
        let found = match forwards {
            true => self.events(from.max(first)..last).find(fits),
            false => self.events(first..Position(from.0.saturating_sub(1)).min(last)).rfind(fits),
        };
        found.map(|(at, _)| at)
    }

    /// Where the scope that was entered just before `inside` is left, and whether it changed anything.
    pub fn scope_end(&self, inside: Position) -> (Position, bool) {
        let mut depth = 1;
        let mut ends = self.events(inside..self.end()).filter_map(|(at, event)| {
            depth += i32::from(matches!(event, Event::Entered(_))) - i32::from(matches!(event, Event::Left { .. }));
            (depth == 0).then_some((at, event == Event::Left { changed: true }))
        });
        ends.next().unwrap_or((self.end(), true))
    }
}
