//! The transcript: a narrow view of a run, one line an event, made for comparing with OpenBOR.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::event::{Datum, EndReason, EntityId, Event, Field, Hook, Scope, Supplied};
use crate::{Scene, Trace};

const ATTACK: [Supplied; 8] = [
    Supplied::Damage,
    Supplied::Drop,
    Supplied::AttackType,
    Supplied::NoBlock,
    Supplied::GuardCost,
    Supplied::JuggleCost,
    Supplied::PauseAdd,
    Supplied::Tag,
];

/// The locals that a hook's line shows, in order. None for a hook that has no line.
fn shown_locals(hook: Hook) -> Option<Vec<Supplied>> {
    use Supplied::*;
    let with_attack = |other, more: &[Supplied]| [&[This, other], &ATTACK[..], more].concat();
    Some(match hook {
        Hook::Loading | Hook::Executed => return None,
        Hook::TakeDamage | Hook::OnDeath | Hook::OnFall | Hook::DidBlock => with_attack(Attacker, &[]),
        Hook::OnDoAttack => with_attack(Other, &[Which, AttackId]),
        Hook::DidHit => with_attack(DamageTaker, &[Blocked]),
        Hook::Animation => vec![This, AnimNum, Frame],
        Hook::OnKill => vec![This, Trigger],
        Hook::Key => vec![This, Player],
        Hook::OnModelCopy => vec![This, Old],
        Hook::OnBlockWall => vec![This, Index, Plane],
        Hook::InHole => vec![This, Index],
        Hook::OnBlockPlatform => vec![This, Plane, Platform],
        Hook::OnBlockObstacle => vec![This, Plane, Obstacle],
        Hook::OnBlockAbove => vec![This, Obstacle],
        Hook::OnEntityCollision => vec![This, Target],
        Hook::OnBindOtherToSelf | Hook::OnBindSelfToOther => vec![This, Other],
        Hook::LevelKey | Hook::KeyAll | Hook::InputAll => vec![Player],
        Hook::TimeTick => vec![Time, GoTime],
        Hook::Score => vec![Score],
        _ if hook as u8 <= Hook::Spawn as u8 => vec![This],
        _ => Vec::new(),
    })
}

fn decimal(number: f64) -> String {
    format!("{:.3}", if number.abs() < 0.0005 { 0.0 } else { number })
}

struct Transcriber<'a, Out> {
    trace: &'a Trace,
    out: Out,
    scene: Scene,
    clock: Option<crate::event::Tick>,
    order: Vec<EntityId>,
    /// The text that each entity's fields were last printed as.
    fields: FxHashMap<EntityId, [String; 11]>,
}

impl Trace {
    pub fn write_transcript(&self, out: impl Write) -> io::Result<()> {
        let mut transcriber = Transcriber {
            trace: self,
            out,
            scene: Scene::default(),
            clock: None,
            order: Vec::new(),
            fields: FxHashMap::default(),
        };
        let mut events = self.all_events().map(|(_, event)| event).peekable();
        while let Some(event) = events.next() {
            transcriber.scene.apply(&event);
            match event {
                Event::Entered(Scope::Hook { hook, .. }) => {
                    let supplied = std::iter::from_fn(|| events.next_if(|next| matches!(next, Event::Supplied(..))));
                    transcriber.hook(hook, &supplied.collect::<Vec<_>>())?;
                }
                Event::State(entity, _) => {
                    let more = std::iter::from_fn(|| {
                        events.next_if(|next| matches!(next, Event::State(other, _) if *other == entity))
                    });
                    transcriber.state(entity, std::iter::once(event).chain(more))?;
                }
                _ => transcriber.other(event)?,
            }
        }
        transcriber.out.flush()
    }
}

impl<Out: Write> Transcriber<'_, Out> {
    fn line(&mut self, text: std::fmt::Arguments) -> io::Result<()> {
        self.clock.map_or(Ok(()), |clock| writeln!(self.out, "{} {text}", clock.0))
    }

    /// A line that appears before the level starts, too.
    fn early_line(&mut self, kind: &str, text: &[u8]) -> io::Result<()> {
        write!(self.out, "{} {kind} ", self.clock.map_or("-".into(), |clock| clock.0.to_string()))?;
        self.out.write_all(text)?;
        writeln!(self.out)
    }

    fn other(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Started(_) => self.clock = Some(Default::default()),
            Event::ClockSet(tick) => self.clock = self.clock.and(Some(tick)),
            Event::TickEnded => self.clock = self.clock.map(|clock| clock + 1),
            Event::Spawned { entity, model, .. } => {
                self.line(format_args!("spawn #{} {}", entity.0, self.trace.name(model)))?
            }
            Event::Removed { entity, .. } => {
                self.fields.remove(&entity);
                self.line(format_args!("remove #{}", entity.0))?;
            }
            Event::Entered(Scope::Action(entity, _)) => self.line(format_args!("action #{}", entity.0))?,
            Event::Entered(Scope::NativeThink(entity, _)) => self.line(format_args!("think #{}", entity.0))?,
            Event::Random(state) => self.line(format_args!("rng {state:016x}"))?,
            Event::Log(text) => self.early_line("log", self.trace.name_bytes(text))?,
            Event::Ended(EndReason::Limit) => self.early_line("end", b"limit")?,
            Event::Ended(EndReason::Level) => self.early_line("end", b"level")?,
            Event::Ended(EndReason::Error) => self.early_line("end", b"error")?,
            Event::Settled { .. } => {
                let order: Vec<_> = self.scene.in_list_order().into_iter().map(|(entity, _)| entity).collect();
                if order != self.order {
                    self.line(format_args!(
                        "order{}",
                        order.iter().map(|entity| format!(" #{}", entity.0)).collect::<String>()
                    ))?;
                    self.order = order;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn hook(&mut self, hook: Hook, supplied: &[Event]) -> io::Result<()> {
        let Some(names) = shown_locals(hook) else { return Ok(()) };
        let locals = names.into_iter().map(|name| {
            let value = supplied.iter().find_map(|event| {
                if let Event::Supplied(given, value) = *event
                    && given == name
                {
                    Some(value)
                } else {
                    None
                }
            });
            let value = match value.unwrap_or(Datum::Empty) {
                Datum::Empty => "empty".into(),
                Datum::Integer(number) => number.to_string(),
                Datum::Decimal(number) => decimal(number),
                Datum::Entity(entity) => format!("#{}", entity.0),
                Datum::Null => "null".into(),
                Datum::Pointer | Datum::Text(_) => "ptr".into(),
            };
            format!(" {}={value}", <&str>::from(name))
        });
        self.line(format_args!("hook {}{}", <&str>::from(hook), locals.collect::<String>()))
    }

    fn state(&mut self, entity: EntityId, events: impl Iterator<Item = Event>) -> io::Result<()> {
        let (printed, mut line) = (self.fields.entry(entity).or_default(), String::new());
        for event in events {
            let Event::State(_, field) = event else { continue };
            let (place, name, text) = match field {
                Field::Model(model) => (0, "model", self.trace.name(model).into_owned()),
                Field::Animation(animation) => (1, "anim", animation.0.to_string()),
                Field::Frame(frame) => (2, "frame", frame.to_string()),
                Field::X(x) => (3, "x", decimal(x.into())),
                Field::Z(z) => (4, "z", decimal(z.into())),
                Field::Y(y) => (5, "y", decimal(y.into())),
                Field::FacesRight(faces_right) => (6, "dir", if faces_right { "R" } else { "L" }.into()),
                Field::Health(health) => (7, "hp", health.to_string()),
                Field::Mp(mp) => (8, "mp", mp.to_string()),
                Field::Dead(is_dead) => (9, "dead", u8::from(is_dead).to_string()),
                Field::NextThink(tick) => (10, "nextthink", tick.0.to_string()),
            };
            if printed[place] != text {
                line.extend([" ", name, "=", &text]);
                printed[place] = text;
            }
        }
        if line.is_empty() { Ok(()) } else { self.line(format_args!("state #{}{line}", entity.0)) }
    }
}
