//! An open game.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::Point;
use crate::game::{level_order, model_list, script_settings, select, video};
use crate::*;

/// A game's files and what they say. The game-wide files are parsed on opening; each model and level when first
/// asked for.
#[derive(Debug, Default)]
pub struct Module {
    files: Files,
    video: Video,
    level_order: LevelOrder,
    script_settings: ScriptSettings,
    settings: GameSettings,
    numbering: Numbering,
    entries: Vec<ModelEntry>,
    /// By name in lower case.
    model_ids: FxHashMap<String, ModelId>,
    report: Report,
    models: Vec<OnceLock<Arc<Model>>>,
    levels: Mutex<FxHashMap<(String, DepthLimits), Arc<Level>>>,
    visible_areas: Mutex<FxHashMap<Arc<str>, (Point, Point)>>,
    /// The image that `visible_index` last read, as scripts go through one pixel by pixel.
    last_probed: Mutex<Option<(Arc<str>, Option<Image>)>>,
}

impl Module {
    /// Opens a game folder, its data folder or a .pak. What is wrong within its files is left to the reports.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        Files::open(path).map(Self::new)
    }

    pub fn new(files: Files) -> Self {
        let mut module = Self { files, ..Self::default() };
        let mut report = Report::default();
        module.video = video::parse(&module, &mut report);
        module.level_order = level_order::parse(&module, &mut report);
        module.script_settings = script_settings::parse(&module, &mut report);
        (module.settings, module.numbering, module.entries) = model_list::parse(&module, &mut report);
        for (index, entry) in module.entries.iter().enumerate() {
            module.model_ids.entry(entry.name.to_ascii_lowercase()).or_insert(ModelId(index as u32));
        }
        module.models.resize_with(module.entries.len(), OnceLock::new);
        Self { report, ..module }
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn read(&self, path: &str) -> Option<Arc<[u8]>> {
        self.files.read(path).ok()
    }

    pub fn exists(&self, path: &str) -> bool {
        self.files.find(path).is_ok()
    }

    /// Decodes an image, anew on each call.
    pub fn image(&self, path: &str) -> Result<Image, ImageError> {
        self.files.image(path)
    }

    /// The corner and size of what is not transparent in an image, which is all that OpenBOR keeps of a sprite.
    pub fn visible_area(&self, path: &Arc<str>) -> (Point, Point) {
        let mut known = self.visible_areas.lock().unwrap_or_else(PoisonError::into_inner);
        *known
            .entry(Arc::clone(path))
            .or_insert_with(|| self.image(path).map(|image| image.visible_area()).unwrap_or_default())
    }

    /// The colour index at a point of an image's visible area. Outside it, 0.
    pub fn visible_index(&self, path: &Arc<str>, at: Point) -> u8 {
        let ((corner, size), mut last) =
            (self.visible_area(path), self.last_probed.lock().unwrap_or_else(PoisonError::into_inner));
        last.take_if(|(probed, _)| probed != path);
        match &last.get_or_insert_with(|| (Arc::clone(path), self.image(path).ok())).1 {
            Some(Image { width, pixels: crate::Pixels::Indexed { indices, .. }, .. })
                if (0..size.x).contains(&at.x) && (0..size.y).contains(&at.y) =>
            {
                indices[(corner.y + at.y) as usize * width + (corner.x + at.x) as usize]
            }
            _ => 0,
        }
    }

    pub fn settings(&self) -> &GameSettings {
        &self.settings
    }

    pub fn script_settings(&self) -> &ScriptSettings {
        &self.script_settings
    }

    pub fn video(&self) -> &Video {
        &self.video
    }

    pub fn level_order(&self) -> &LevelOrder {
        &self.level_order
    }

    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    /// The problems of the game-wide files.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Indexed by [`ModelId`].
    pub fn models(&self) -> &[ModelEntry] {
        &self.entries
    }

    /// The first model with this name, in any letter case.
    pub fn find_model(&self, name: &str) -> Option<ModelId> {
        self.model_ids.get(&name.to_ascii_lowercase()).copied()
    }

    /// The models that are loaded at the start, in order. A `load` line loads the first model that has its name.
    pub fn preloaded_models(&self) -> impl Iterator<Item = ModelId> {
        self.entries.iter().filter(|entry| entry.preload).filter_map(|entry| self.find_model(&entry.name))
    }

    /// # Panics
    ///
    /// If the id is not one of this module's.
    pub fn model(&self, id: ModelId) -> Arc<Model> {
        self.models[id.index()].get_or_init(|| Arc::new(model::parse::parse(self, id, &[]))).clone()
    }

    /// Parses these models, and all that they load, side by side, so that [`Self::model`] has them ready.
    pub fn prepare_models(&self, ids: impl IntoIterator<Item = ModelId>) {
        let mut seen = vec![false; self.entries.len()];
        let mut wave: Vec<_> = ids.into_iter().collect();
        while !wave.is_empty() {
            wave.retain(|id| !std::mem::replace(&mut seen[id.index()], true));
            let models: Vec<_> = wave.par_iter().map(|&id| self.model(id)).collect();
            wave = models.iter().flat_map(|model| &model.steps).filter_map(LoadStep::model).collect();
        }
    }

    /// The depths of a level's layers and of its exit depend on the limits that levels.txt gives it.
    pub fn level(&self, path: &str, depth: DepthLimits) -> Arc<Level> {
        let levels = || self.levels.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let key = (path.to_owned(), depth);
        if let Some(level) = levels().get(&key) {
            return level.clone();
        }
        let level = Arc::new(level::parse::parse(self, path, depth));
        levels().entry(key).or_insert(level).clone()
    }

    pub fn select_file(&self, path: &str) -> SelectFile {
        select::parse(self, path)
    }
}
