//! Reports what differs at the end of a tick.

use borscope_module::{AnimationId, ModelId, Vec3};
use borscope_traces::event::{Event, Field, Rule, Tick};

use crate::World;
use crate::animation::animation_number;
use crate::entity::{Entity, EntityRef, Pass};

/// The fields of an entity that the trace follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settled {
    model: ModelId,
    animation: AnimationId,
    frame: usize,
    position: Vec3<u32>,
    faces_right: bool,
    health: i32,
    mp: i32,
    dead: bool,
    next_think: Tick,
}

impl Settled {
    fn of(entity: &Entity) -> Self {
        let Vec3 { x, y, z } = entity.position;
        Self {
            model: entity.model,
            animation: entity.animation_id,
            frame: entity.frame,
            position: Vec3::new(x.to_bits(), y.to_bits(), z.to_bits()),
            faces_right: entity.faces_right(),
            health: entity.health,
            mp: entity.mp,
            dead: entity.is_dead(),
            next_think: entity.next_think,
        }
    }
}

impl World {
    pub(crate) fn settle(&mut self) {
        if !self.setup.health.is_empty() {
            self.apply_setup_health();
        }
        self.record(Event::Settled { slots: self.entities.length() as u32 });
        let mut pass = Pass::default();
        while let Some(entity) = pass.next(&self.entities) {
            self.report_changes(entity);
        }
        let camera = (self.camera.x, self.camera.y);
        if self.last_reported.camera.replace(camera) != Some(camera) {
            self.record(Event::Camera { x: camera.0, y: camera.1 });
        }
        if self.last_reported.random.replace(self.random.state) != Some(self.random.state) {
            self.record(Event::Random(self.random.state));
        }
    }

    /// It waits for the end of an entity's first tick, since spawn entries and scripts set health too.
    fn apply_setup_health(&mut self) {
        let mut pass = Pass::default();
        while let Some(entity) = pass.next(&self.entities) {
            let this = &self[entity];
            let chosen = || self.setup.health.iter().find(|(model, _)| model.eq_ignore_ascii_case(&this.settings.name));
            if this.noted.settled.is_none()
                && let Some(&(_, health)) = chosen()
            {
                self[entity].settings.health = self[entity].settings.health.max(health);
                self.because(Rule::Setup, |world| world.set_health(entity, health));
            }
        }
    }

    fn report_changes(&mut self, entity: EntityRef) {
        let (id, new) = (self[entity].id, Settled::of(&self[entity]));
        let old = self[entity].noted.settled.replace(new);
        macro_rules! report {
            ($($($part:ident).+ => $field:expr,)*) => {$(
                if old.is_none_or(|old| old.$($part).+ != new.$($part).+) {
                    let field = $field;
                    self.record(Event::State(id, field));
                }
            )*};
        }
        report! {
            model => Field::Model(self.name(&*self[entity].settings.name.clone())),
            animation => Field::Animation(animation_number(new.animation)),
            frame => Field::Frame(new.frame as u32),
            position.x => Field::X(f32::from_bits(new.position.x)),
            position.z => Field::Z(f32::from_bits(new.position.z)),
            position.y => Field::Y(f32::from_bits(new.position.y)),
            faces_right => Field::FacesRight(new.faces_right),
            health => Field::Health(new.health),
            mp => Field::Mp(new.mp),
            dead => Field::Dead(new.dead),
            next_think => Field::NextThink(new.next_think),
        }
    }
}
