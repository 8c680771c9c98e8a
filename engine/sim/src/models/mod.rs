//! The models that are loaded. Rules and scripts write to them, so they are part of the world, shared until written.

mod loading;

use std::sync::{Arc, OnceLock};

use borscope_module::Series;
use strum::{EnumCount, IntoEnumIterator};

use borscope_module::{Animation, AnimationId, Frame, Model, ModelId, ModelSettings};

use crate::World;
use crate::entity::EntityRef;
use crate::scripting::Scripts;

/// A loaded animation. The default is a blank one, which an entity has until its first is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AnimationRef(pub u32);

impl AnimationRef {
    pub const BLANK: Self = Self(0);

    /// The number that scripts know as `animhandle`.
    pub fn handle(self) -> i32 {
        self.0.cast_signed() - 1
    }
}

/// What a model has under one animation id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listed {
    #[default]
    Absent,
    /// An `anim` with no frames, which keeps a weapon model from taking over its holder's.
    Empty,
    Playable(AnimationRef),
}

#[derive(Clone)]
pub struct LoadedModel {
    pub parsed: Arc<Model>,
    /// What the next entity of this model starts with.
    pub settings: ModelSettings,
    /// Indexed by [`AnimationId`].
    pub animations: Vec<Listed>,
    /// One for each `anim` line of its file.
    pub declared: Vec<AnimationRef>,
    pub scripts: Scripts,
    /// Bit 0 unloads it when the level ends.
    pub unload: i32,
    /// The first model of a line of subclasses, which all share one table of animations.
    pub family: ModelId,
    /// What it has of each series, with their places in it. A game can have hundreds of each, and a model has few.
    pub series: OnceLock<[Vec<(AnimationId, u32)>; Series::COUNT]>,
}

/// What changes in an animation while it plays. Every entity that plays it shares these.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    pub hits: i32,
    pub quake_step: i32,
}

#[derive(Clone)]
pub struct Models {
    loaded: Arc<Vec<Option<Arc<LoadedModel>>>>,
    animations: Arc<Vec<Arc<Animation>>>,
    /// Only those that are not zero, since few are.
    counters: rustc_hash::FxHashMap<AnimationRef, Counters>,
}

impl Models {
    pub fn new(count: usize) -> Self {
        let blank = Animation { frames: vec![Frame { base: -1, ..Frame::default() }], ..Animation::default() };
        Self {
            loaded: Arc::new(vec![None; count]),
            animations: Arc::new(vec![Arc::new(blank)]),
            counters: Default::default(),
        }
    }

    #[inline]
    pub fn get(&self, model: ModelId) -> Option<&LoadedModel> {
        self.loaded.get(model.index())?.as_deref()
    }

    pub fn get_mut(&mut self, model: ModelId) -> Option<&mut LoadedModel> {
        self.get(model)?;
        let loaded = Arc::make_mut(Arc::make_mut(&mut self.loaded)[model.index()].as_mut()?);
        loaded.series.take();
        Some(loaded)
    }

    /// Every loaded model, in the order of models.txt.
    pub fn all(&self) -> impl Iterator<Item = (ModelId, &LoadedModel)> {
        self.loaded.iter().zip(0..).filter_map(|(loaded, index)| Some((ModelId(index), loaded.as_deref()?)))
    }

    #[inline]
    pub fn playable(&self, model: ModelId, id: AnimationId) -> Option<AnimationRef> {
        match self.get(model)?.animations.get(id.index())? {
            Listed::Playable(animation) => Some(*animation),
            Listed::Absent | Listed::Empty => None,
        }
    }

    #[inline]
    pub fn animation(&self, animation: AnimationRef) -> &Arc<Animation> {
        &self.animations[animation.0 as usize]
    }

    pub fn animation_mut(&mut self, animation: AnimationRef) -> &mut Animation {
        Arc::make_mut(&mut Arc::make_mut(&mut self.animations)[animation.0 as usize])
    }

    pub fn counters(&self, animation: AnimationRef) -> Counters {
        self.counters.get(&animation).copied().unwrap_or_default()
    }

    pub fn change_counters(&mut self, animation: AnimationRef, change: impl FnOnce(&mut Counters)) {
        let mut counters = self.counters(animation);
        change(&mut counters);
        if counters.hits == 0 && counters.quake_step == 0 {
            self.counters.remove(&animation);
        } else {
            self.counters.insert(animation, counters);
        }
    }
}

impl World {
    /// The animations of a series that an entity can play, each with its place in the series.
    pub(crate) fn playable_series(&self, entity: EntityRef, series: Series) -> &[(AnimationId, u32)] {
        let gather = || {
            let mut kinds = Series::iter();
            std::array::from_fn(|_| {
                let all = kinds.next().into_iter().flat_map(|series| self.numbering().series(series)).copied().zip(0..);
                all.filter(|&(id, _)| self.has_animation(entity, id)).collect()
            })
        };
        self.models.get(self[entity].model).map_or(&[], |loaded| &loaded.series.get_or_init(gather)[series as usize])
    }

    /// The model with this name, if it is loaded.
    pub(crate) fn loaded_named(&self, name: &str) -> Option<ModelId> {
        self.module().find_model(name).filter(|&model| self.models.get(model).is_some())
    }
}
