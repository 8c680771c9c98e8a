//! Which sorts of event a chunk holds, so that a search unpacks only the chunks that it must.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Contents;
use crate::event::{EntityId, Event, Hook, NameId, Phase, Scope};
use crate::queries::Kind;

/// Of a class with no more events than this in a chunk, the digest keeps them all.
const FEW: usize = 16;

const MOST_CLASSES: usize = 1000;

/// All that a search can ask about an event, but for its tick and its words.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Class {
    pub kind: Kind,
    /// Whom it is about, or in whose script it happened.
    pub entity: Option<EntityId>,
    pub hook: Option<Hook>,
    pub phase: Option<Phase>,
    pub file: Option<NameId>,
}

/// Events with their places in the chunk.
type Few = Vec<(u16, Event)>;

/// Each class, and its events if they are few.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Digest(pub Vec<(Class, Option<Few>)>);

impl Contents {
    /// The events that an outline would list, each with its place in the chunk.
    pub fn classify(&self) -> impl Iterator<Item = (Class, u16, Event)> {
        let mut owners: Vec<_> = self.opening.open.iter().map(|&(_, scope)| Event::Entered(scope).entity()).collect();
        self.events.iter().zip(0..).filter_map(move |(&event, place)| {
            match event {
                Event::Entered(_) => owners.push(event.entity()),
                Event::Left { .. } => _ = owners.pop(),
                _ => {}
            }
            event.is_listed().then(|| (Class::of(event, owners.last().copied().flatten()), place, event))
        })
    }
}

impl Class {
    #[inline]
    fn of(event: Event, owner: Option<EntityId>) -> Self {
        let (hook, phase) = match event {
            Event::Entered(Scope::Hook { hook, phase, .. }) => (Some(hook), Some(phase)),
            Event::Entered(Scope::Action(..)) => (None, Some(Phase::Action)),
            Event::Entered(Scope::NativeThink(..)) => (None, Some(Phase::NativeThink)),
            _ => (None, None),
        };
        Self {
            kind: Kind::of(event),
            entity: event.entity().or(owner),
            hook,
            phase,
            file: event.source_line().map(|line| line.file),
        }
    }
}

impl Digest {
    /// None in a crowd, where it would be as large as the chunk.
    pub fn of(contents: &Contents) -> Option<Self> {
        let mut classes = FxHashMap::<Class, Option<Few>>::default();
        for (class, place, event) in contents.classify() {
            let few = classes.entry(class).or_insert(Some(Vec::new()));
            few.take_if(|few| few.len() == FEW);
            few.iter_mut().for_each(|few| few.push((place, event)));
            if classes.len() > MOST_CLASSES {
                return None;
            }
        }
        Some(Self(classes.into_iter().collect()))
    }
}
