//! The entries of a level, which take effect in turn as it scrolls.

use std::sync::Arc;

use crate::{Blend, Faction, ModelId, Music, Place, Point, Span, Vec3};

/// The commands up to one `at` line.
#[derive(Clone, Debug, PartialEq)]
pub struct SpawnEntry {
    /// The scroll position at which it takes effect.
    pub at: i32,
    pub action: EntryAction,
    /// The line that begins it.
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EntryAction {
    Spawn(Box<Spawn>),
    /// Scrolling stops until the enemies are gone.
    Wait,
    /// Once `max` enemies are present, no more appear until fewer than `min` are left.
    Group(Span),
    /// Whether players may join from here on.
    Joining(bool),
    ScrollX(Span),
    ScrollZ(Span),
    /// The x behind which players cannot go back; 0 lifts it.
    Blockade(i32),
    Palette(i32),
    Light(Point),
    ShadowColour(i32),
    ShadowBlend(Blend),
    ShadowOpacity(i32),
    Music {
        music: Option<Music>,
        fade: f32,
    },
}

/// An entity to create, and how it differs from its model. A 0 leaves the model's value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spawn {
    pub model: Option<ModelId>,
    /// False for an `at` with no `spawn` or other effect before it. OpenBOR then spawns the first model of
    /// models.txt, if that is loaded, and gives it no spawn type.
    pub declared: bool,
    /// `x` is measured from the screen's left edge.
    pub position: Vec3,
    /// It appears only with more players than this.
    pub extra_players: i32,
    /// Non-zero faces it to the right.
    pub flip: i32,
    pub boss: bool,
    pub alias: Option<Arc<str>>,
    /// For one to four players.
    pub health: [i32; 4],
    pub mp: i32,
    pub score: i32,
    pub score_multiple: i32,
    pub credit: i32,
    pub aggression: i32,
    pub no_life_bar: bool,
    pub map: i32,
    pub blend: Blend,
    pub dying: DyingFlash,
    /// Each empty set leaves the model's.
    pub faction: Faction,
    pub item: CarriedItem,
    pub weapon: Option<ModelId>,
}

/// The colour maps that an entity flashes with when its health is low.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DyingFlash {
    pub slow_map: i32,
    pub fast_map: i32,
    pub slow_below: i32,
    pub fast_below: i32,
}

/// What an entity drops when it is defeated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CarriedItem {
    pub model: Option<ModelId>,
    /// It is dropped only with more players than this.
    pub extra_players: i32,
    pub alias: Option<Arc<str>>,
    pub health: i32,
    pub map: i32,
    pub blend: Blend,
}
