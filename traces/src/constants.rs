//! The facts about a module that reading its trace takes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::event::{AnimationNumber, AttackTypeNumber};

/// Constants' values depend on the module's limits, so each trace carries its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Constants {
    /// Names as scripts spell them, such as `ANI_FALL`.
    pub animations: BTreeMap<AnimationNumber, String>,
    /// Names as scripts spell them, such as `ATK_BURN`.
    pub attack_types: BTreeMap<AttackTypeNumber, String>,
    /// Ticks a second.
    pub game_speed: u32,
    /// Width and height in pixels.
    pub screen_size: (u32, u32),
}

impl Default for Constants {
    fn default() -> Self {
        Self { animations: BTreeMap::new(), attack_types: BTreeMap::new(), game_speed: 200, screen_size: (320, 240) }
    }
}

impl Constants {
    /// Its bare number if it has no name.
    pub fn animation_name(&self, animation: AnimationNumber) -> String {
        self.animations.get(&animation).cloned().unwrap_or_else(|| animation.0.to_string())
    }
}
