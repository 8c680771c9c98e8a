//! A part of a trace, as a trace of its own.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::event::{
    AnimationNumber, Cause, Datum, Decision, EntityId, Event, Field, Rule, SourceLine, Supplied, Write,
};
use crate::{About, Bookmark, Position, Recorder, Scene, Step, Trace};

/// What it takes to find an excerpt again in a replay of its run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub steps: RangeInclusive<u32>,
    pub entities: BTreeSet<EntityId>,
    frames: u32,
}

impl Excerpt {
    /// The same part of a whole run.
    pub fn of(&self, whole: &Trace) -> Trace {
        whole.excerpt(Step(*self.steps.start())..=Step(*self.steps.end()), &self.entities)
    }
}

impl Trace {
    /// How many frames a replay must play to have all of it.
    pub fn frames_played(&self) -> u32 {
        self.about.excerpt.as_ref().map_or(self.frame_count(), |excerpt| excerpt.frames)
    }

    /// Those steps, for those entities or, if there are none, for all.
    pub fn excerpt(&self, steps: RangeInclusive<Step>, entities: &BTreeSet<EntityId>) -> Self {
        let range = self.span_of(*steps.start()).start..self.span_of(*steps.end()).end;
        let is_wanted = |entity: EntityId| entities.is_empty() || entities.contains(&entity);
        let outer = self.about.excerpt.as_ref();
        let offset = outer.map_or(0, |outer| *outer.steps.start());
        let excerpt = Some(Excerpt {
            steps: offset + steps.start().0..=offset + steps.end().0,
            entities: outer.map(|outer| &outer.entities).filter(|_| entities.is_empty()).unwrap_or(entities).clone(),
            frames: outer.map_or(self.frame_at(range.end).map_or(0, |(frame, _)| frame.0 + 1), |outer| outer.frames),
        });
        let failure = self.about.failure.clone().filter(|_| range.end == self.end());
        let mut part = Self::new(About { excerpt, failure, bookmarks: Vec::new(), cursor: None, ..self.about.clone() });
        // The keys after it are of no use to a replay.
        part.about.input.hold(crate::event::FrameNumber(part.frames_played()), Default::default());
        let recorder = RefCell::new(Recorder::default());
        let name = |name| recorder.borrow_mut().name(self.name_bytes(name));
        let keep = |event: Event| {
            let renamed = event.renamed(&name, &|line| SourceLine { file: name(line.file), ..line });
            recorder.borrow_mut().push(renamed);
        };
        let opening = self.opening(&self.scene(range.start), *steps.start());
        let events = opening.into_iter().map(|event| (range.start, event)).chain(self.events(range.clone()));
        let (mut kept_scopes, mut count, mut bookmarks) =
            (Vec::new(), 0, self.about.bookmarks.iter().filter(|mark| mark.position > range.start).peekable());
        for (at, event) in events {
            let is_inside = kept_scopes.last() == Some(&true);
            let is_kept = match event {
                Event::Entered(_) => {
                    kept_scopes.push(
                        is_inside || entities.is_empty() || entities.iter().any(|&entity| event.concerns(entity)),
                    );
                    kept_scopes[kept_scopes.len() - 1]
                }
                Event::Left { .. } => kept_scopes.pop() == Some(true),
                Event::Random(_) => entities.is_empty(),
                Event::Supplied(..) | Event::LocalSet(..) | Event::LocalsCleared | Event::Damage { .. } => is_inside,
                Event::Log(_) | Event::Warning { .. } | Event::Observed { entity: None, .. } => {
                    is_inside || entities.is_empty()
                }
                _ => event.entity().is_none_or(is_wanted),
            };
            if is_kept {
                keep(event);
                count += 1;
                if count % 4096 == 0 {
                    part.append(&mut recorder.borrow_mut());
                }
            }
            part.about.cursor = if self.about.cursor == Some(at) { Some(Position(count)) } else { part.about.cursor };
            let here = std::iter::from_fn(|| bookmarks.next_if(|mark| mark.position <= at));
            part.about
                .bookmarks
                .extend(here.map(|mark| Bookmark { position: Position(count), note: mark.note.clone() }));
        }
        part.append(&mut recorder.borrow_mut());
        // A large game numbers thousands of animations, whose names would be most of the file.
        let used: BTreeSet<_> = part.all_events().flat_map(|(_, event)| animations_in(event)).flatten().collect();
        std::sync::Arc::make_mut(&mut part.about.constants).animations.retain(|number, _| used.contains(number));
        part
    }

    /// Events that set a scene up.
    fn opening(&self, scene: &Scene, step: Step) -> Vec<Event> {
        let Some(screen) = scene.screen else { return Vec::new() };
        let mut events = vec![
            Event::Started(screen),
            Event::ClockSet(self.clock(step)),
            Event::Camera { x: scene.camera.0, y: scene.camera.1 },
        ];
        for (life, state) in
            scene.entities.iter().filter_map(|(&entity, state)| Some((self.index().life(entity)?, state)))
        {
            let entity = life.id;
            events.push(Event::Spawned {
                entity,
                slot: state.slot,
                model: life.model,
                cause: Cause::Rule(Rule::Setup),
            });
            events.extend(life.kind.map(|kind| Event::Equipped { entity, kind, hooks: life.hooks }));
            events.extend(state.freezer.map(|freezer| Event::Frozen(entity, freezer)));
            use Field::*;
            let fields = [
                Model(state.model),
                Animation(state.animation),
                Frame(state.frame),
                X(state.x),
                Z(state.z),
                Y(state.y),
                FacesRight(state.faces_right),
                Health(state.health),
                Mp(state.mp),
                Dead(state.is_dead),
                NextThink(state.next_think),
            ];
            events.extend(fields.map(|field| Event::State(entity, field)));
        }
        let unsupported = self
            .index()
            .messages
            .iter()
            .filter(|&&(at, event)| at <= scene.position && matches!(event, Event::Unsupported { .. }));
        events.extend(scene.hold.map(Event::LevelHeld).into_iter().chain(unsupported.map(|&(_, event)| event)));
        events
    }
}

fn animations_in(event: Event) -> [Option<AnimationNumber>; 2] {
    match event {
        Event::Wrote { write: Write::Animation { old, new }, .. } => [Some(old), Some(new)],
        Event::State(_, Field::Animation(animation)) | Event::Decided(_, Decision::Attack { animation, .. }) => {
            [Some(animation), None]
        }
        Event::Supplied(Supplied::AnimNum, Datum::Integer(number)) => {
            [number.try_into().ok().map(AnimationNumber), None]
        }
        _ => [None; 2],
    }
}
