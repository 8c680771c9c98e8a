//! How things stand at one position, worked out from the events before it.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

use super::Position;
use crate::event::{
    AnimationNumber, Cause, Datum, EndReason, EntityId, Event, Field, Freezer, Hold, Hook, NameId, Scope, Screen, Slot,
    Tick, Write,
};

/// What one script has kept with `setlocalvar`.
pub type Locals = Arc<BTreeMap<NameId, Datum>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub position: Position,
    /// None while loading.
    pub screen: Option<Screen>,
    pub is_paused: bool,
    pub ending: Option<EndReason>,
    pub camera: (f32, f32),
    pub hold: Option<Hold>,
    pub entities: BTreeMap<EntityId, EntityState>,
    /// What is under way, outermost first, with the position just before each began.
    pub open: Vec<(Position, Scope)>,
    locals: BTreeMap<(Option<EntityId>, Hook), Locals>,
}

/// Health, nextthink and animation are as last written. The rest is as the last tick left it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EntityState {
    pub slot: Slot,
    pub model: NameId,
    pub animation: AnimationNumber,
    pub frame: u32,
    pub x: f32,
    pub z: f32,
    pub y: f32,
    pub faces_right: bool,
    pub health: i32,
    pub mp: i32,
    pub is_dead: bool,
    pub next_think: Tick,
    /// Who last set nextthink, and where.
    pub scheduled: Option<(Position, Cause)>,
    pub freezer: Option<Freezer>,
}

impl Scene {
    pub(super) fn empty(position: Position) -> Self {
        Self { position, ..Self::default() }
    }

    /// Whether it could be how things stood at a position. A stored one comes from a stranger.
    pub(super) fn fits(&self, position: Position) -> bool {
        self.position == position && self.open.iter().all(|&(began, _)| began < position)
    }

    pub fn in_list_order(&self) -> Vec<(EntityId, &EntityState)> {
        let mut list: Vec<_> = self.entities.iter().map(|(&id, state)| (id, state)).collect();
        list.sort_by_key(|(_, state)| state.slot);
        list
    }

    pub fn locals(&self, entity: Option<EntityId>, hook: Hook) -> Locals {
        self.locals.get(&(entity, hook)).cloned().unwrap_or_default()
    }

    /// The entity's hooks that keep any.
    pub fn all_locals(&self, entity: EntityId) -> impl Iterator<Item = (Hook, &Locals)> {
        self.locals
            .iter()
            .filter(move |((owner, _), locals)| *owner == Some(entity) && !locals.is_empty())
            .map(|(&(_, hook), locals)| (hook, locals))
    }

    fn running_locals(&mut self) -> Option<&mut BTreeMap<NameId, Datum>> {
        let owner = self.open.iter().rev().find_map(|(_, scope)| match *scope {
            Scope::Hook { hook, entity, .. } | Scope::Lifecycle { hook, entity, .. } => Some((entity, hook)),
            _ => None,
        })?;
        // What a script sets after its entity has gone belongs to no one.
        owner
            .0
            .is_none_or(|entity| self.entities.contains_key(&entity))
            .then(|| Arc::make_mut(self.locals.entry(owner).or_default()))
    }

    #[inline]
    pub fn apply(&mut self, event: &Event) {
        let before = self.position;
        self.position.0 += 1;
        let now = self.position;
        match *event {
            Event::Entered(scope) => self.open.push((before, scope)),
            Event::Left { .. } => _ = self.open.pop(),
            Event::Started(screen) => self.screen = Some(screen),
            Event::Paused | Event::Resumed => self.is_paused = *event == Event::Paused,
            Event::Ended(reason) => self.ending = Some(reason),
            Event::Camera { x, y } => self.camera = (x, y),
            Event::LevelHeld(hold) => self.hold = Some(hold),
            Event::LocalSet(name, Datum::Empty) => _ = self.running_locals().map(|locals| locals.remove(&name)),
            Event::LocalSet(name, value) => _ = self.running_locals().map(|locals| locals.insert(name, value)),
            Event::LocalsCleared => _ = self.running_locals().map(BTreeMap::clear),
            Event::Spawned { entity, slot, model, .. } => {
                _ = self.entities.insert(entity, EntityState { slot, model, ..EntityState::default() })
            }
            Event::Removed { entity, .. } => {
                self.entities.remove(&entity);
                self.locals.retain(|&(owner, _), _| owner != Some(entity));
            }
            Event::SlotMoved { entity, to, .. } => self.change(entity, |state| state.slot = to),
            Event::Frozen(entity, freezer) => self.change(entity, |state| state.freezer = Some(freezer)),
            Event::Thawed(entity) => self.change(entity, |state| state.freezer = None),
            Event::Wrote { entity, write, cause } => self.change(entity, |state| match write {
                Write::NextThink { new, .. } => (state.next_think, state.scheduled) = (new, Some((now, cause))),
                Write::Health { new, .. } => state.health = new,
                Write::Animation { new, .. } => state.animation = new,
            }),
            Event::State(entity, field) => self.change(entity, |state| state.set(field)),
            _ => {}
        }
    }

    fn change(&mut self, entity: EntityId, change: impl FnOnce(&mut EntityState)) {
        self.entities.get_mut(&entity).map(change);
    }
}

impl EntityState {
    fn set(&mut self, field: Field) {
        match field {
            Field::Model(model) => self.model = model,
            Field::Animation(animation) => self.animation = animation,
            Field::Frame(frame) => self.frame = frame,
            Field::X(x) => self.x = x,
            Field::Z(z) => self.z = z,
            Field::Y(y) => self.y = y,
            Field::FacesRight(faces_right) => self.faces_right = faces_right,
            Field::Health(health) => self.health = health,
            Field::Mp(mp) => self.mp = mp,
            Field::Dead(is_dead) => self.is_dead = is_dead,
            Field::NextThink(tick) => self.next_think = tick,
        }
    }
}
