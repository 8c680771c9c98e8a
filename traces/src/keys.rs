//! The keys that players hold.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};

/// How many players a game can have.
pub const PLAYERS: usize = 4;

bitflags! {
    /// A set of one player's keys. Each has the value of its `FLAG_` constant, because scripts read them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(transparent)]
    pub struct Keys: u32 {
        const UP = 1;
        const DOWN = 1 << 1;
        const LEFT = 1 << 2;
        const RIGHT = 1 << 3;
        const ATTACK = 1 << 4;
        const ATTACK2 = 1 << 5;
        const ATTACK3 = 1 << 6;
        const ATTACK4 = 1 << 7;
        const JUMP = 1 << 8;
        const SPECIAL = 1 << 9;
        const START = 1 << 10;
        const SCREENSHOT = 1 << 11;
        const ESC = 1 << 12;
        /// Left or right, whichever way the fighter faces. Only command sequences use it.
        const FORWARD = 1 << 30;
        const BACKWARD = 1 << 31;
    }
}

/// The keys that each player holds during one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Input(pub [Keys; PLAYERS]);

impl Input {
    /// Player 1 holds these keys, and the others hold none.
    pub fn first_player(keys: Keys) -> Self {
        let mut input = Self::default();
        input.0[0] = keys;
        input
    }
}
