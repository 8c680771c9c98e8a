//! What findings are made from, gathered as a run is recorded so that no finding needs a pass over its events.

use std::borrow::Cow;

use imbl::{OrdMap, Vector};
use serde::{Deserialize, Serialize};

use crate::event::{Cause, EntityId, Event, Hold, Hook, NameId, Observation, Scope, SourceLine, Write};
use crate::{Position, Scene};

/// A finding's id, file and line, and the local or the model that it is about.
type Group = (Cow<'static, str>, Option<NameId>, u32, Option<NameId>);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Signs {
    /// By kind, and by line or else model: the first observation, and how many there were.
    pub observed: OrdMap<Group, (Position, Event, u64)>,
    /// The hooks that should run by themselves and have not yet: of listed entities, and of removed ones.
    pub waiting: Vec<(EntityId, Hook)>,
    pub never_ran: Vector<(EntityId, Hook)>,
    /// Each time that a script took an entity's health to 0 or less.
    pub zeroed: Vector<(Position, EntityId, SourceLine)>,
    /// Where one entity's script read what another's had just written: the writer, then the reader.
    pub crossings: Vector<(Position, EntityId, EntityId)>,
    pub holds: Vector<(Position, Hold)>,
}

impl Signs {
    /// `scene` is how things stood before the event.
    #[inline]
    pub fn note(&mut self, scene: &Scene, event: &Event) {
        let after = Position(scene.position.0 + 1);
        match *event {
            Event::Entered(Scope::Hook { hook, entity: Some(entity), .. }) if !self.waiting.is_empty() => {
                self.waiting.retain(|&waiting| waiting != (entity, hook))
            }
            Event::Equipped { entity, hooks, .. } => {
                self.waiting.retain(|waiting| waiting.0 != entity);
                self.waiting.extend(
                    [Hook::UpdateEntity, Hook::Think]
                        .into_iter()
                        .filter(|&hook| hooks.contains(hook))
                        .map(|hook| (entity, hook)),
                );
            }
            Event::Removed { entity, .. } => {
                self.never_ran.extend(self.waiting.extract_if(.., |waiting| waiting.0 == entity))
            }
            Event::Wrote { entity, write: Write::Health { old: 1.., new: ..=0 }, cause: Cause::Script(line) } => {
                self.zeroed.push_back((after, entity, line))
            }
            Event::LevelHeld(hold) => self.holds.push_back((after, hold)),
            Event::Observed { what, entity, line } => {
                if let (Observation::OrderDependent { writer }, Some(reader)) = (what, entity) {
                    self.crossings.push_back((after, writer, reader));
                }
                let subject = match (what, line) {
                    (Observation::LocalNotSupplied(_, name) | Observation::LocalAssignmentIgnored(name), _) => {
                        Some(name)
                    }
                    (_, None) => entity.and_then(|entity| Some(scene.entities.get(&entity)?.model)),
                    _ => None,
                };
                let key =
                    (Cow::Borrowed(what.into()), line.map(|line| line.file), line.map_or(0, |line| line.line), subject);
                self.observed.entry(key).or_insert((after, *event, 0)).2 += 1;
            }
            _ => {}
        }
    }
}
