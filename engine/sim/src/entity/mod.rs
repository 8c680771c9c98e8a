//! Entities: their state, their list, and how they come, change and go.

mod flags;
mod list;
mod model_change;
mod placement;
mod poses;
mod removal;
mod roles;
mod spawn;
mod vitals;
mod writes;

use std::sync::Arc;

use borscope_module::{
    AnimationId, AttackType, CarriedItem, DrawMethod, DyingFlash, EntityType, Faction, LandingDamage, ModelId,
    ModelSettings, MoveFlags, ShadowFlags, StayDown, Subtype, Vec3, WeaponFlags,
};
use borscope_traces::event::{Action, EntityId, Freezer, HookSet, Rejection, Routine, Slot, Tick};

pub use flags::*;
pub use list::{Entities, EntityRef, Pass};
pub use model_change::WeaponDrop;
pub use placement::Entrance;

use crate::combat::LingeringDamage;
use crate::models::AnimationRef;
use crate::movement::Binding;
use crate::scripting::Scripts;
use crate::settle::Settled;

/// A height difference up to this is a step; more is a drop.
pub const STEP_HEIGHT: f32 = 2.0;
/// Used items and held weapons are parked at this depth.
pub const HIDDEN_Z: f32 = 100_000.0;
/// A frame whose time is this never ends.
pub const NEVER: Tick = Tick(1 << 31);

/// One record of the entity list. It outlives its entity, and stale script handles still read it.
#[derive(Clone, Default)]
pub struct Entity {
    pub id: EntityId,
    pub slot: Slot,
    pub exists: bool,
    /// The model's name, or the entry's `alias`.
    pub name: Arc<str>,
    pub spawned_at: Tick,
    pub spawn_kind: SpawnKind,
    pub model: ModelId,
    /// The model that it was spawned as, and returns to when it loses a weapon.
    pub default_model: ModelId,
    /// Its own copy of its model's settings.
    pub settings: borscope_script::Shared<ModelSettings>,
    /// The faction that rules use. The one in `settings` only seeds it.
    pub faction: Faction,
    pub(crate) scripts: Scripts,
    pub player_index: i32,
    pub boss: bool,
    pub tag: i32,

    pub action: Option<Action>,
    pub routine: Option<Routine>,
    pub damage_handler: Option<DamageHandler>,
    /// Whether its moves are tested against the terrain and the screen at all.
    pub tests_moves: bool,
    pub ai_disabled: bool,
    /// Write it with [`crate::World::set_next_think`].
    pub next_think: Tick,
    pub visited: Visited,

    pub position: Vec3,
    pub velocity: Vec3,
    pub direction: Direction,
    /// The height of the ground under it.
    pub base: f32,
    pub previous_base: f32,
    /// How far `movea` has raised its base.
    pub lift: f32,
    /// Movement gathered during the tick and applied after it.
    pub move_x: f32,
    pub move_z: f32,
    pub speed_multiplier: f32,
    pub next_move: Tick,
    /// When gravity next acts on it.
    pub next_fall: Tick,
    pub edge: Edge,
    pub standing_on: Option<EntityRef>,
    pub hit_head: Option<EntityRef>,
    pub pushing_against: Option<EntityRef>,
    pub hit_wall: bool,
    pub binding: Binding,
    /// The jump that it is winding up for.
    pub jump_velocity: Vec3,
    pub jump_animation: AnimationId,

    pub animation: AnimationRef,
    pub animation_id: AnimationId,
    pub previous_animation_id: AnimationId,
    pub frame: usize,
    pub playback: Playback,
    pub next_frame: Tick,
    /// A number from 1 forces that member of the idle series.
    pub idle_mode: i32,
    pub walk_mode: i32,

    /// Write it with [`crate::World::set_health`].
    pub health: i32,
    pub mp: i32,
    /// What the health bar shows, which follows `health` one point a tick.
    pub shown_health: i32,
    pub shown_mp: i32,
    /// Whether MP is on its way down, under `mpstable 4`.
    pub mp_draining: Option<bool>,
    pub next_mp: Tick,
    pub next_charge: Tick,
    pub guard_points: i32,
    pub next_guard: Tick,
    pub juggle_points: i32,
    pub lifespan_left: i32,
    pub death: Death,
    pub auto_kill: AutoKill,

    pub idling: Idling,
    pub attacking: Attacking,
    pub ducking: Ducking,
    pub pain: Pain,
    pub rising: Rising,
    pub running: Running,
    pub walking: bool,
    pub jumping: bool,
    pub blocking: bool,
    pub charging: bool,
    pub getting: bool,
    pub turning: bool,
    pub grab_walking: bool,
    /// Whether it is in the air from a knock-down.
    pub falling: bool,
    /// Whether it is knocked down, from the hit until it rises.
    pub knocked_down: bool,
    pub hit_from_behind: bool,
    pub blast: Blast,
    pub fuse: Fuse,
    pub launch: Launch,
    pub weapon_flags: WeaponFlags,
    /// Whether a move that costs energy only on a hit has hit.
    pub owes_energy: bool,

    pub frozen: bool,
    pub frozen_until: Tick,
    pub invincible: Invincible,
    pub invincible_until: Tick,
    /// It cannot use moves that cost more than this.
    pub seal: i32,
    pub sealed_until: Tick,
    /// The end of whatever wait its action or its AI is in.
    pub stall_until: Tick,
    pub hit_pause_until: Tick,
    /// It cannot be hit again until after this.
    pub safe_until: Tick,
    pub release_at: Tick,
    pub sleep_at: Tick,
    pub turn_at: Tick,
    pub next_attack: Tick,
    pub combo_until: Tick,
    /// When the player's remembered keys are forgotten.
    pub keys_expire_at: Tick,

    /// Where it is in its attack chain, and then in each kind of grab attack.
    pub combo_steps: [i32; 27],
    /// The id of its current swing; 0 between swings.
    pub attack_id: u32,
    /// The swings that last hit it, the newest first.
    pub hit_by: [u32; 4],
    pub last_damage_type: AttackType,
    /// The way it would have turned, had the hit from behind been an ordinary one.
    pub ordinary_direction: Direction,
    pub knockdown_left: f32,
    pub knockdown_resets_at: Tick,
    pub escape_count: i32,
    pub landing_damage: LandingDamage,
    pub dies_on_landing: bool,
    pub stay_down: StayDown,
    pub rise_attack_at: Tick,
    pub lingering: Vec<LingeringDamage>,
    pub rush: Rush,
    pub no_grab: bool,
    pub no_grab_default: bool,

    pub opponent: Option<EntityRef>,
    pub last_target_hit: Option<EntityRef>,
    pub custom_target: Option<EntityRef>,
    /// Whom it holds. Both sides of a grab have `link`.
    pub grabbing: Option<EntityRef>,
    pub link: Option<EntityRef>,
    /// Who launched it.
    pub owner: Option<EntityRef>,
    pub parent: Option<EntityRef>,
    pub summon: Option<EntityRef>,
    /// The item that it holds as a weapon.
    pub weapon: Option<EntityRef>,
    pub item: Option<CarriedItem>,

    pub destination_x: f32,
    pub destination_z: f32,
    /// Grows while the terrain keeps it from where it is going.
    pub path_blocked: u32,
    /// Places to walk through as x and z, the next one last.
    pub waypoints: Option<Vec<(f32, f32)>>,

    /// Its own colour map.
    pub map: i32,
    /// The colours that it shows, which a hit can replace for a while.
    pub colours: Colours,
    pub colours_until: Tick,
    pub dying: DyingFlash,
    pub draw_method: DrawMethod,
    pub shadow_flags: ShadowFlags,
    /// Decides the drawing order of entities at the same depth.
    pub sort_id: i32,
    pub blink: bool,
    pub shows_arrow: bool,

    pub noted: Noted,
}

/// What the trace has been told of an entity. No rule depends on it.
#[derive(Clone, Copy, Default)]
pub struct Noted {
    pub settled: Option<Settled>,
    pub freezer: Option<Freezer>,
    pub target: Option<EntityRef>,
    /// The swing that it last turned away, and why.
    pub rejection: Option<(u32, Rejection)>,
    pub hooks_at_removal: HookSet,
    pub removed_at: Tick,
}

/// A colour map of a model. Map 0 is the model's own palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colours {
    pub model: ModelId,
    pub map: i32,
}

/// Hits in a row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rush {
    pub count: i32,
    pub longest: i32,
    pub until: Tick,
}

impl Entity {
    /// Whether it is of any of these types.
    pub fn is(&self, kinds: EntityType) -> bool {
        self.settings.kind.intersects(kinds)
    }

    pub fn is_player(&self) -> bool {
        self.is(EntityType::PLAYER)
    }

    pub fn has_subtype(&self, subtype: Subtype) -> bool {
        self.settings.subtype == subtype
    }

    /// Whether any of these limits applies to its movement.
    pub fn obeys(&self, flags: MoveFlags) -> bool {
        self.settings.movement.intersects(flags)
    }

    pub fn is_dead(&self) -> bool {
        self.death.contains(Death::DEAD)
    }

    pub fn is_idle(&self) -> bool {
        !self.idling.is_empty()
    }

    pub fn is_animating(&self) -> bool {
        self.playback != Playback::Stopped
    }

    pub fn is_mounted(&self) -> bool {
        self.settings.weapon.flags.contains(WeaponFlags::ANIMAL)
    }

    pub fn is_guard_broken(&self) -> bool {
        self.settings.guard_points > 0 && self.guard_points <= 0
    }

    pub fn faces_right(&self) -> bool {
        self.direction == Direction::Right
    }

    pub fn in_air(&self) -> bool {
        (self.position.y - self.base).abs() >= 0.1
    }

    /// Whether it is further from the ground than a step.
    pub fn well_in_air(&self) -> bool {
        (self.position.y - self.base).abs() > STEP_HEIGHT
    }

    pub fn is_at_rest(&self) -> bool {
        self.position.y == self.base && self.velocity.y == 0.0
    }

    /// Whether, as an item, it is held and not used up.
    pub fn is_weapon(&self) -> bool {
        matches!(self.settings.subtype, Subtype::WEAPON | Subtype::PROJECTILE)
    }

    /// Makes it mind holes, walls and platforms, and whatever `more` adds.
    pub fn obey_terrain(&mut self, more: MoveFlags) {
        self.settings.movement |=
            more | MoveFlags::SUBJECT_TO_HOLE | MoveFlags::SUBJECT_TO_PLATFORM | MoveFlags::SUBJECT_TO_WALL;
        self.settings.movement -= MoveFlags::NO_ADJUST_BASE;
    }

    /// Stops it along the ground.
    pub fn halt(&mut self) {
        self.velocity.x = 0.0;
        self.velocity.z = 0.0;
    }

    /// The player whose keys and score it uses.
    pub fn player(&self) -> usize {
        (self.player_index & 3) as usize
    }
}
