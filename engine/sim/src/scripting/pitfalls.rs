//! Notices where a script falls into a known pitfall. Nothing here changes the game.

use std::sync::Arc;

use borscope_script::{InstanceId, TextId, Value};
use borscope_traces::event::{EntityId, Event, Hook, Observation, SourceLine, Supplied};
use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use super::{Handle, Key, StoreId};
use crate::entity::EntityRef;
use crate::world::World;

/// A script that is running.
#[derive(Clone, Copy)]
pub struct Running {
    pub instance: InstanceId,
    pub store: StoreId,
    /// None in `oncreate` and `ondestroy`.
    pub hook: Option<Hook>,
    pub entity: Option<EntityId>,
    /// A bit for each local that it was given.
    pub supplied: u64,
}

#[derive(Clone, Default)]
pub struct Lookout {
    /// In whose turn of this tick each shared variable was last changed.
    writers: FxHashMap<(StoreId, Key), EntityId>,
    /// The one entity that has written on this tick, unless others have too. What it reads then needs no lookup.
    sole_writer: Option<EntityId>,
    /// Whether a script has any way to set a local.
    settable: Arc<FxHashMap<(InstanceId, TextId), bool>>,
}

impl Lookout {
    pub fn end_tick(&mut self) {
        self.writers.clear();
    }
}

impl World {
    /// An observation about the running script's line.
    pub(crate) fn observe_script(&mut self, what: Observation) {
        let line = self.script_line();
        self.observe(what, self.scripting.running.last().and_then(|running| running.entity), line);
    }

    pub(crate) fn observe(&mut self, what: Observation, entity: Option<EntityId>, line: Option<SourceLine>) {
        self.record(Event::Observed { what, entity, line });
    }

    /// Where one of an entity's scripts begins.
    pub(crate) fn start_of_script(&mut self, script: Option<super::Script>) -> Option<SourceLine> {
        script.map(|script| SourceLine { file: self.name(&*script.file), line: script.line })
    }

    pub(crate) fn running_hook(&self) -> Option<Hook> {
        self.scripting.running.last()?.hook
    }

    /// The entity in whose turn of the list the running scripts were set off.
    #[inline]
    fn whose_turn(&self) -> Option<EntityId> {
        let outermost = self.scripting.running.first()?;
        outermost.entity.filter(|_| {
            matches!(outermost.hook, Some(Hook::UpdateEntity | Hook::Think | Hook::Animation))
                && self.phase != borscope_traces::event::Phase::Global
        })
    }

    #[inline(always)]
    pub(crate) fn note_shared_write(&mut self, store: StoreId, key: Key) {
        match self.whose_turn() {
            Some(writer) => {
                let Lookout { writers, sole_writer, .. } = &mut self.scripting.lookout;
                *sole_writer = Some(writer).filter(|_| writers.is_empty() || *sole_writer == Some(writer));
                writers.insert((store, key), writer);
            }
            None if self.scripting.lookout.writers.is_empty() => {}
            None => _ = self.scripting.lookout.writers.remove(&(store, key)),
        }
    }

    #[inline(always)]
    pub(crate) fn note_shared_read(&mut self, store: StoreId, key: Key) {
        if !self.scripting.lookout.writers.is_empty()
            && let Some(reader) = self.whose_turn().filter(|&reader| Some(reader) != self.scripting.lookout.sole_writer)
        {
            self.note_foreign_read(store, key, reader);
        }
    }

    fn note_foreign_read(&mut self, store: StoreId, key: Key, reader: EntityId) {
        if let Some(&writer) = self.scripting.lookout.writers.get(&(store, key)).filter(|&&writer| writer != reader)
            // An entity that the writer has just spawned comes after it whatever the order.
            && self.entities.find(reader).is_some_and(|reader| self[reader].spawned_at != self.now)
        {
            let line = self.script_line();
            self.observe(Observation::OrderDependent { writer }, Some(reader), line);
        }
    }

    fn supplied_as(&self, name: TextId) -> Option<Supplied> {
        Supplied::iter().nth(self.scripting.supplied_names.iter().position(|&known| known == name)?)
    }

    fn was_given(&self, name: TextId) -> bool {
        self.scripting
            .running
            .last()
            .zip(self.supplied_as(name))
            .is_some_and(|(running, name)| running.supplied & 1 << name as u32 != 0)
    }

    pub(crate) fn note_local_set(&mut self, name: Value) {
        if self.running_hook() == Some(Hook::OnDeath)
            && let Some(name) = name.text().filter(|&name| self.was_given(name))
        {
            let name = self.journal.name(self.scripting.machine.strings.get(name));
            self.observe_script(Observation::LocalAssignmentIgnored(name));
        }
    }

    /// Each script is looked at once for each name that it spells out.
    pub(crate) fn note_empty_local(&mut self, name: Value) {
        let (Some(text), Some(&running)) =
            (name.text().filter(|text| text.is_literal()), self.scripting.running.last())
        else {
            return;
        };
        if running.hook.is_none() || self.scripting.lookout.settable.contains_key(&(running.instance, text)) {
            return;
        }
        let sets = |setter| {
            self.scripting.machine.may_call_with(
                running.instance,
                crate::api::native(setter),
                name,
                self.supplied_as(text).is_none(),
            )
        };
        let is_settable = self.was_given(text) || sets("setlocalvar") || sets("setscriptvar");
        Arc::make_mut(&mut self.scripting.lookout.settable).insert((running.instance, text), is_settable);
        if let (false, Some(hook)) = (is_settable, running.hook) {
            let name = self.journal.name(self.scripting.machine.strings.get(text));
            self.observe_script(Observation::LocalNotSupplied(hook, name));
        }
    }

    /// The entity that a handle was made for, and the one that it names now, if it has outlived the first.
    #[inline(always)]
    pub(crate) fn staleness(&self, handle: Value) -> Option<Observation> {
        let (stamp, entity) = (handle.pointer()?.1, Handle::entity_in(handle)?);
        let (was, this) = (EntityId(stamp.try_into().ok().filter(|_| entity != EntityRef::COPY)?), &self[entity]);
        match this.id == was {
            true => (!this.exists && this.noted.removed_at < self.now)
                .then_some(Observation::StaleHandle { was, now: None }),
            false => Some(Observation::StaleHandle { was, now: Some(this.id) }),
        }
    }
}
