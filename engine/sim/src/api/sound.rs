//! Sound, without a device: samples get their ids and nothing is heard.

use std::sync::Arc;

use borscope_script::Value;

use super::{Functions, show, unshown};
use crate::world::World;

/// In the order of loading, which gives them their ids.
const ENGINE_SOUNDS: &str = "go beat1 block fall get money jump indirect punch 1up timeover beep beep2 pause bike";

#[derive(Clone, Default)]
pub(super) struct Sounds {
    ids: Arc<rustc_hash::FxHashMap<Arc<str>, i32>>,
    pub plays: i32,
}

pub(super) static FUNCTIONS: Functions = &[&[
    show("loadsample", |world, given| Ok(world.load_sound(&given.string(0, world)?).into())),
    // Each sound is over at once, so the first channel is always free.
    show("playsample", |world, given| {
        let sounds = &mut world.scripting.surroundings.sounds;
        let exists = (given.int_or(0, -1)? as usize) < sounds.ids.len();
        sounds.plays = sounds.plays.wrapping_add(exists.into());
        Ok(if exists { 0 } else { -1 }.into())
    }),
    show("querychannel sampleid", |_, _| Ok(Value::from(-1))),
    show("isactivesample get_music_channel_property:2026", |_, _| Ok(Value::from(0))),
    unshown(
        "playmusic fademusic pausemusic setmusicvolume setmusictempo unloadsample pausesample pausesamples stopchannel",
    ),
    unshown("set_music_channel_property:2026"),
]];

impl World {
    pub(crate) fn load_engine_sounds(&mut self) {
        ENGINE_SOUNDS.split(' ').for_each(|name| _ = self.load_sound(&format!("data/sounds/{name}.wav")));
    }

    pub(super) fn engine_sound(&self, name: &str) -> i32 {
        let path = self.module().files().find(&format!("data/sounds/{name}.wav"));
        path.ok().and_then(|path| self.scripting.surroundings.sounds.ids.get(path)).copied().unwrap_or(-1)
    }

    /// The sample's id, or -1 if there is no such file.
    pub(crate) fn load_sound(&mut self, path: &str) -> i32 {
        let Ok(path) = self.game.module().files().find(path) else { return -1 };
        let ids = &mut self.scripting.surroundings.sounds.ids;
        ids.get(path).copied().unwrap_or_else(|| {
            let id = ids.len() as i32;
            *Arc::make_mut(ids).entry(path.clone()).or_insert(id)
        })
    }
}
