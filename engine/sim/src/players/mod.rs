//! The players: their keys, lives and scores, and how they enter the game.

mod entry;
mod input;
mod joining;
mod lives;
mod roster;
mod select;

use std::sync::Arc;

use borscope_module::{Keys, LevelSet, ModelId};
use borscope_traces::event::Tick;

pub(crate) use roster::{BUTTONS, is_selectable};
pub(crate) use select::SelectScreen;

use crate::World;
use crate::entity::EntityRef;

/// How many presses a player's history holds.
pub const HISTORY_LENGTH: usize = 27;

#[derive(Clone, Debug, Default)]
pub struct Player {
    /// The model that the player enters as.
    pub name: Arc<str>,
    pub entity: Option<EntityRef>,
    pub map: i32,
    pub score: u32,
    /// Unsigned, as in OpenBOR: a corpse that falls out of the level after the last life wraps it round.
    pub lives: u32,
    pub credits: i32,
    /// The weapon to enter with.
    pub weapon: i32,
    /// Health and MP to enter with; 0 for full.
    pub entry_health: i32,
    pub entry_mp: i32,
    pub longest_rush: i32,
    /// Whether the player is choosing a model in mid-level.
    pub joining: bool,
    pub has_played: bool,
    /// Whether the player has touched an `endlevel` entity.
    pub reached_exit: bool,

    pub held: Keys,
    /// Pressed in this frame.
    pub pressed: Keys,
    /// Let go in this frame.
    pub released: Keys,
    /// Pressed, still held, and not yet acted on. Scripts know these as `playkeys`.
    pub unused: Keys,
    pub disabled: Keys,
    /// What the controller held in the last frame, before scripts had a say.
    controller: Keys,
    /// A ring of the latest presses, in which `history_next` is the oldest.
    pub history: [Press; HISTORY_LENGTH],
    pub history_next: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Press {
    pub keys: Keys,
    pub at: Tick,
}

impl Player {
    /// The press that came `age` presses before the latest.
    pub fn press(&self, age: usize) -> Press {
        self.history[(self.history_next + HISTORY_LENGTH - 1 - age % HISTORY_LENGTH) % HISTORY_LENGTH]
    }

    pub fn forget_last_press(&mut self) {
        self.history_next = (self.history_next + HISTORY_LENGTH - 1) % HISTORY_LENGTH;
    }

    fn forget_presses(&mut self) {
        (self.history, self.history_next) = Default::default();
    }
}

/// Where the players are in the game, and what they share.
#[derive(Clone, Debug, Default)]
pub struct Campaign {
    pub set: usize,
    pub entry: usize,
    pub stage: i32,
    /// The shared credits.
    pub credits: i32,
    /// The branch of levels.txt to go on with.
    pub branch: Option<Arc<str>>,
    /// The model that `skipselect` gives each player.
    pub forced_models: Vec<Arc<str>>,
    /// The models that `allowselect` leaves; `None` leaves every player model.
    pub allowed: Option<Arc<[ModelId]>>,
    /// The keys that any player holds.
    pub any_held: Keys,
    /// The keys that any player pressed in this frame. The first animation to change frame uses them up.
    pub any_pressed: Keys,
    /// The player who entered last. Any player-type entity that is spawned gets this index.
    pub last_entered: usize,
    /// From then on, the setup no longer says where and how a level starts.
    pub has_left_first_level: bool,
    /// No set lists the level, so none follows it.
    pub is_unlisted: bool,
}

impl World {
    pub(crate) fn level_set(&self) -> &LevelSet {
        self.game.level_set(self.campaign.set)
    }

    pub(crate) fn max_players(&self) -> usize {
        usize::try_from(self.level_set().max_players).unwrap_or(0).clamp(1, self.players.len())
    }

    /// The entities of the players who are in play.
    pub(crate) fn player_entities(&self) -> impl Iterator<Item = EntityRef> + Clone {
        self.players.iter().filter_map(|player| player.entity)
    }
}
