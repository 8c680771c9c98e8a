//! From an attack box's touch to a death.

mod blocking;
mod collision;
mod damage;
mod death;
mod effects;
mod energy;
mod faction;
mod flash;
mod follow_up;
mod handlers;
mod hit;
mod items;
mod lingering;
mod range;
mod reaction;
mod sweeping;

use borscope_module::{Attack, AttackType, Defense, Flash, Vec3};
use borscope_traces::event::{AttackTypeNumber, DamageSource, DamageStep, Event};

pub use faction::adopt_faction;
pub use lingering::LingeringDamage;

use crate::World;
use crate::entity::EntityRef;
use crate::models::AnimationRef;

/// Below this height, an entity has fallen down a pit.
pub const PIT_DEPTH: f32 = -250.0;

/// One of the attack or body boxes of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxRef {
    pub animation: AnimationRef,
    pub frame: u16,
    pub index: u8,
}

/// The latest touch of an attack, whether or not it became a hit. Scripts know it as `lasthit...`.
#[derive(Clone, Debug, Default)]
pub struct LastHit {
    pub position: Vec3,
    pub attacker: Option<EntityRef>,
    pub target: Option<EntityRef>,
    pub attack_box: Option<BoxRef>,
    pub body_box: Option<BoxRef>,
    /// The attack, if it came from no box.
    pub loose_attack: Option<Attack>,
    /// An ondoattackscript clears this to cancel the hit.
    pub confirmed: i32,
}

/// An attack on its way through the damage pipeline.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub attack: Attack,
    pub source: DamageSource,
    /// Whose defense applies, if not the target's.
    pub defender: Option<EntityRef>,
    /// The attack type whose defense applies. It is settled before any script can change the attack.
    pub defended_as: AttackType,
    /// The box that it came from, in which scripts may change it while it is under way.
    pub origin: Option<BoxRef>,
    /// Whether a target that is knocked down stays as it is, in place of being thrown.
    pub leaves_lying: bool,
}

impl Blow {
    pub fn new(attack: Attack, source: DamageSource) -> Self {
        Self { attack, source, defender: None, defended_as: attack.attack_type, origin: None, leaves_lying: false }
    }
}

pub fn attack_type_number(attack_type: AttackType) -> AttackTypeNumber {
    AttackTypeNumber(attack_type.0 as i16)
}

impl World {
    pub(crate) fn attack_in(&self, place: BoxRef) -> Option<&Attack> {
        let frame = self.models.animation(place.animation).frames.get(usize::from(place.frame))?;
        Some(&frame.attacks.get(usize::from(place.index))?.attack)
    }

    pub(crate) fn last_attack(&self) -> Option<&Attack> {
        self.last_hit.loose_attack.as_ref().or_else(|| self.attack_in(self.last_hit.attack_box?))
    }

    fn last_body_flash(&self) -> Flash {
        let body = |place: BoxRef| {
            self.models
                .animation(place.animation)
                .frames
                .get(usize::from(place.frame))?
                .bodies
                .get(usize::from(place.index))
        };
        self.last_hit.body_box.and_then(body).map(|body| body.flash).unwrap_or_default()
    }

    /// Takes up what scripts have written to the blow's box.
    fn refresh(&self, blow: &mut Blow) {
        if let Some(attack) = blow.origin.and_then(|place| self.attack_in(place)) {
            blow.attack = *attack;
        }
    }

    pub(crate) fn defense(&self, entity: EntityRef, attack_type: AttackType) -> Defense {
        self[entity].settings.defense.get(attack_type.index()).copied().unwrap_or_default()
    }

    fn defense_against(&self, target: EntityRef, blow: &Blow) -> Defense {
        self.defense(blow.defender.unwrap_or(target), blow.defended_as)
    }

    fn step(&mut self, target: EntityRef, step: DamageStep) {
        self.record(Event::Damage { step, health: self[target].health });
    }
}
