//! Events in a creator's words: `grunt #7`, `ATK_BURN`, "AI is disabled".

mod damage;
mod reasons;

use crate::Trace;
use crate::event::{
    AnimationNumber, AttackTypeNumber, Cause, Datum, Decision, EntityId, Event, Field, Hold, Scope, Screen, Skippable,
    SourceLine, Supplied, Write,
};

pub use reasons::{plain, removal_reason};
pub(crate) use reasons::{skip as skip_reason, source as source_text};

/// An event as a few words, and what there is to add.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wording {
    pub title: String,
    pub detail: String,
}

fn words(title: impl Into<String>, detail: impl Into<String>) -> Wording {
    Wording { title: title.into(), detail: detail.into() }
}

impl std::fmt::Display for Wording {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}{}{}", self.title, if self.detail.is_empty() { "" } else { ", " }, self.detail)
    }
}

impl Trace {
    pub fn entity_label(&self, entity: EntityId) -> String {
        format!("{} #{}", self.index().life(entity).map_or("?".into(), |life| self.name(life.model)), entity.0)
    }

    pub fn animation_name(&self, animation: AnimationNumber) -> String {
        self.about.constants.animation_name(animation)
    }

    pub fn attack_type_name(&self, attack_type: AttackTypeNumber) -> String {
        self.about.constants.attack_types.get(&attack_type).cloned().unwrap_or_else(|| attack_type.0.to_string())
    }

    /// The file's name alone, which is enough beside an event.
    pub fn short_place(&self, line: SourceLine) -> String {
        format!("{}:{}", self.name(line.file).rsplit(['/', '\\']).next().unwrap_or_default(), line.line)
    }

    pub fn cause_text(&self, cause: Cause) -> String {
        match cause {
            Cause::Action(action) => format!("the {} action", plain(action)),
            Cause::Routine(routine) => format!("the {} routine", plain(routine)),
            Cause::Rule(rule) => reasons::rule(rule).into(),
            Cause::Script(line) => self.short_place(line),
        }
    }

    pub fn datum_text(&self, datum: Datum) -> String {
        match datum {
            Datum::Empty => "empty".into(),
            Datum::Integer(number) => number.to_string(),
            Datum::Decimal(number) => format!("{:?}", number as f32),
            Datum::Text(text) => format!("{:?}", self.name(text)),
            Datum::Entity(entity) => self.entity_label(entity),
            Datum::Null => "null".into(),
            Datum::Pointer => "pointer".into(),
        }
    }

    /// A supplied local, with a constant's name in place of its number.
    pub fn supplied_text(&self, name: Supplied, datum: Datum) -> String {
        match (name, datum) {
            (Supplied::AttackType, Datum::Integer(number)) => self.attack_type_name(AttackTypeNumber(number as i16)),
            (Supplied::AnimNum, Datum::Integer(number)) => self.animation_name(AnimationNumber(number as u16)),
            _ => self.datum_text(datum),
        }
    }

    pub fn describe(&self, event: Event) -> Wording {
        let who = |entity| self.entity_label(entity);
        let at = |line: Option<SourceLine>| line.map(|line| self.short_place(line)).unwrap_or_default();
        match event {
            Event::Started(Screen::Level) => words("the level starts", ""),
            Event::LevelBegan(path) => words("the level is", self.name(path)),
            Event::Started(Screen::Select) => words("the select screen opens", ""),
            Event::FrameStarted(frame) => words(format!("frame {}", frame.0), ""),
            Event::TickStarted => words("the tick begins", ""),
            Event::TickEnded => words("the tick ends", ""),
            Event::ClockSet(tick) => words(format!("a script sets the clock to {}", tick.0), ""),
            Event::Paused => words("the game is paused", "no tick runs until it resumes"),
            Event::Resumed => words("the game resumes", ""),
            Event::Ended(reason) => words("the run ends", reasons::ending(reason)),
            Event::Entered(scope) => self.describe_scope(scope),
            Event::Left { changed } => words("done", if changed { "" } else { "changed nothing" }),
            Event::Supplied(name, datum) => {
                words(format!("{} = {}", <&str>::from(name), self.supplied_text(name, datum)), "")
            }
            Event::LocalSet(name, datum) => {
                words(format!("local {} = {}", self.name(name), self.datum_text(datum)), "")
            }
            Event::LocalsCleared => words("all locals are cleared", ""),
            Event::Skipped { entity, what, reason } => {
                let what = match what {
                    Skippable::Update => "its update",
                    Skippable::ThinkEvent => "its think event",
                    Skippable::NativeThink => "native think",
                    Skippable::Hook(hook) => hook.into(),
                };
                words(format!("{} skips {what}", who(entity)), reasons::skip(reason))
            }
            Event::Frozen(entity, freezer) => words(format!("{} is frozen", who(entity)), reasons::freezer(freezer)),
            Event::Thawed(entity) => words(format!("{} thaws", who(entity)), ""),
            Event::Wrote { entity, write, cause } => {
                words(format!("{} {}", who(entity), self.write_text(write)), format!("by {}", self.cause_text(cause)))
            }
            Event::Decided(entity, decision) => self.describe_decision(entity, decision),
            Event::LevelHeld(Hold::Nothing) => words("nothing holds the level up", ""),
            Event::LevelHeld(Hold::Wait(entity)) => words(
                format!("{} holds a wait", who(entity)),
                "the level goes on when no enemy is left, dead ones included",
            ),
            Event::LevelHeld(Hold::End(entity)) => words(
                format!("{} keeps the level open", who(entity)),
                "it ends when no enemy is left, dead ones included",
            ),
            Event::HitRejected { attacker, target, reason } => {
                words(format!("{} touches {} to no effect", who(attacker), who(target)), reasons::rejection(reason))
            }
            Event::Damage { step, health } => self.describe_damage(step, health),
            Event::Spawned { entity, slot, cause, .. } => {
                words(format!("{} spawns in slot {}", who(entity), slot.0), format!("by {}", self.cause_text(cause)))
            }
            Event::Equipped { entity, kind, hooks } => words(
                format!("{} is of type {}", who(entity), self.name(kind)),
                hooks.iter().map(<&str>::from).collect::<Vec<_>>().join(", "),
            ),
            Event::Removed { entity, trigger, cause: Cause::Script(line) } => words(
                format!("{} is removed", who(entity)),
                format!("{}, at {}", removal_reason(trigger), self.short_place(line)),
            ),
            Event::Removed { entity, trigger, .. } => {
                words(format!("{} is removed", who(entity)), removal_reason(trigger))
            }
            Event::SlotMoved { entity, from, to, lost_move } => words(
                format!("{} moves from slot {} to {}", who(entity), from.0, to.0),
                if lost_move { "and loses this tick's movement" } else { "the list closes up" },
            ),
            Event::Settled { slots } => words(format!("the list has {slots} slots"), ""),
            Event::State(entity, field) => words(format!("{} {}", who(entity), self.field_text(field)), ""),
            Event::Camera { x, y } => words(format!("the camera is at {x}, {y}"), ""),
            Event::Random(state) => words(format!("the random generator is at {state:016x}"), ""),
            Event::Log(text) => words(self.name(text), ""),
            Event::BecameCorpse(entity) => words(format!("{} becomes a corpse", self.entity_label(entity)), ""),
            Event::Observed { what, line, .. } => words(format!("finding: {}", <&str>::from(what)), at(line)),
            Event::Unsupported { name, line } => words(format!("not simulated: {}", self.name(name)), at(line)),
            Event::Warning { message, line } => words(self.name(message), at(line)),
        }
    }

    fn describe_scope(&self, scope: Scope) -> Wording {
        match scope {
            Scope::Think { entity, slot } => {
                words(format!("{} thinks", self.entity_label(entity)), format!("slot {}", slot.0))
            }
            Scope::Action(_, action) => words(format!("action: {}", plain(action)), ""),
            Scope::NativeThink(_, routine) => words(format!("native think: {}", plain(routine)), ""),
            Scope::Hook { hook, entity, .. } => {
                words(<&str>::from(hook), entity.map(|entity| self.entity_label(entity)).unwrap_or_default())
            }
            Scope::Lifecycle { creates, script, .. } => {
                words(if creates { "oncreate" } else { "ondestroy" }, self.name(script.file))
            }
            Scope::Hit { attacker, target, attack_type, force, .. } => words(
                format!("{} hits {}", self.entity_label(attacker), self.entity_label(target)),
                format!("{}, force {force}", self.attack_type_name(attack_type)),
            ),
            Scope::Damage { target, source, attack_type, force, .. } => {
                let detail =
                    format!("{}, {}, force {force}", reasons::source(source), self.attack_type_name(attack_type));
                words(format!("damage to {}", self.entity_label(target)), detail)
            }
        }
    }

    fn describe_decision(&self, entity: EntityId, decision: Decision) -> Wording {
        let (who, label) = (self.entity_label(entity), |other| self.entity_label(other));
        match decision {
            Decision::Target(None) => words(format!("{who} has no target"), "nothing hostile is alive and in sight"),
            Decision::Target(Some(target)) => words(
                format!("{who} targets {}", label(target)),
                "the first hostile in the list, unless a nearer one is in front",
            ),
            Decision::Guard(threat) => words(
                format!("{who} raises its guard"),
                format!("{}'s attack is within its block range", label(threat)),
            ),
            Decision::Grab(prey) => words(
                format!("{who} grabs {}", label(prey)),
                "it is within grab distance, and the roll of 1 in 8 came up",
            ),
            Decision::Attack { animation, reason, choices, .. } => {
                let among = if choices > 1 { format!(", drawn from {choices}") } else { String::new() };
                words(
                    format!("{who} picks {}", self.animation_name(animation)),
                    format!("{}{among}", reasons::attack(reason)),
                )
            }
        }
    }

    pub fn write_text(&self, write: Write) -> String {
        match write {
            Write::NextThink { old, new } => format!("nextthink {} → {}", old.0, new.0),
            Write::Health { old, new } => format!("health {old} → {new}"),
            Write::Animation { old, new } => format!("{} → {}", self.animation_name(old), self.animation_name(new)),
        }
    }

    fn field_text(&self, field: Field) -> String {
        match field {
            Field::Model(model) => format!("model = {}", self.name(model)),
            Field::Animation(animation) => format!("animation = {}", self.animation_name(animation)),
            Field::Frame(frame) => format!("frame = {frame}"),
            Field::X(x) => format!("x = {x}"),
            Field::Z(z) => format!("z = {z}"),
            Field::Y(y) => format!("y = {y}"),
            Field::FacesRight(faces_right) => format!("faces {}", if faces_right { "right" } else { "left" }),
            Field::Health(health) => format!("health = {health}"),
            Field::Mp(mp) => format!("mp = {mp}"),
            Field::Dead(is_dead) => format!("is {}", if is_dead { "dead" } else { "alive" }),
            Field::NextThink(tick) => format!("nextthink = {}", tick.0),
        }
    }
}
