//! Loading: the ordered changes that a parsed file makes to the world.

use std::sync::Arc;

use borscope_module::{LoadStep, Model, ModelId, Report};

use super::{AnimationRef, Listed, LoadedModel};
use crate::World;
use crate::problems::problem_from;
use crate::scripting::{ScriptOwner, Scripts};

impl World {
    /// Loads a model unless it is loaded, and says whether it now is.
    pub(crate) fn load_model(&mut self, model: ModelId, unload: i32) -> bool {
        if self.models.get(model).is_some() {
            return true;
        }
        if self.ending.is_some() || model.index() >= self.models.loaded.len() {
            return false;
        }
        let parsed = self.module().model(model);
        if !self.accept(&parsed.report) {
            return false;
        }
        let mut settings = parsed.settings.clone();
        if !parsed.sets_mp_rate && self.campaign.stage > 0 && self.level_set().mp_type == 1 {
            settings.mp_rate = 1;
        }
        // It counts as loaded from here, so that models can load each other.
        let loaded = LoadedModel {
            parsed: Arc::clone(&parsed),
            settings,
            animations: Vec::new(),
            declared: Vec::new(),
            scripts: Scripts::default(),
            unload,
            series: Default::default(),
            family: model,
        };
        Arc::make_mut(&mut self.models.loaded)[model.index()] = Some(Arc::new(loaded));
        self.nested(self.acting, |world| world.take_steps(ScriptOwner::Model(model), &parsed.steps));
        self.list_animations(&parsed);
        self.work += 1000;
        self.ending.is_none()
    }

    /// Ends the run at a file's first error, or else passes on what is unsupported in it.
    pub(crate) fn accept(&mut self, report: &Report) -> bool {
        if let Some(error) = report.first_error() {
            self.fail(problem_from(error));
            return false;
        }
        for diagnostic in &report.diagnostics {
            self.report_from_file(diagnostic);
        }
        true
    }

    pub(crate) fn take_steps(&mut self, owner: ScriptOwner, steps: &[LoadStep]) {
        for step in steps {
            match (step, owner) {
                _ if self.ending.is_some() => return,
                (&LoadStep::Model { model, unload }, _) => {
                    self.load_model(model, unload.unwrap_or(0));
                    if let Some(unload) = unload
                        && self.models.get(model).is_some_and(|loaded| loaded.unload != unload)
                        && let Some(loaded) = self.models.get_mut(model)
                    {
                        loaded.unload = unload;
                    }
                }
                (LoadStep::Animation, ScriptOwner::Model(model)) => self.declare_animation(model),
                (LoadStep::AllowSelect(models), _) => self.campaign.allowed = Some(models.as_slice().into()),
                (LoadStep::Sound(path), _) => {
                    self.load_sound(path);
                }
                _ => _ = self.load_script_step(owner, step),
            }
        }
    }

    /// Takes the next handle. The animation itself follows when the model's steps are through.
    fn declare_animation(&mut self, model: ModelId) {
        let blank = Arc::clone(self.models.animation(AnimationRef::BLANK));
        let animations = Arc::make_mut(&mut self.models.animations);
        let declared = AnimationRef(animations.len() as u32);
        animations.push(blank);
        if let Some(loaded) = self.models.get_mut(model) {
            loaded.declared.push(declared);
        }
    }

    fn list_animations(&mut self, parsed: &Model) {
        let mut table = vec![Listed::Absent; parsed.animations.len()];
        for (listed, animation) in table.iter_mut().zip(&parsed.animations) {
            let Some(animation) = animation else { continue };
            let home = animation.model.unwrap_or(parsed.id);
            let declared = self.models.get(home).and_then(|home| home.declared.get(animation.ordinal as usize));
            *listed = match declared {
                Some(&declared) if !animation.frames.is_empty() => {
                    let slot = &mut Arc::make_mut(&mut self.models.animations)[declared.0 as usize];
                    if slot.model.is_none() {
                        *slot = Arc::clone(animation);
                    }
                    Listed::Playable(declared)
                }
                _ => Listed::Empty,
            };
        }
        let inherits =
            |step: &LoadStep| if let LoadStep::Inherit(parent) = *step { self.models.get(parent) } else { None };
        let family = parsed.steps.iter().rev().find_map(inherits).map_or(parsed.id, |parent| {
            // What the subclass does not declare is as its relatives have left it.
            for ((listed, &shared), animation) in table.iter_mut().zip(&parent.animations).zip(&parsed.animations) {
                *listed =
                    if animation.as_ref().is_some_and(|own| own.model == Some(parsed.id)) { *listed } else { shared };
            }
            parent.family
        });
        let relatives = self.models.all().filter(|(_, loaded)| family != parsed.id && loaded.family == family);
        for member in relatives.map(|(model, _)| model).chain([parsed.id]).collect::<Vec<_>>() {
            if let Some(loaded) = self.models.get_mut(member) {
                (loaded.animations, loaded.family) = (table.clone(), family);
            }
        }
    }

    pub(crate) fn unload_model(&mut self, model: ModelId) {
        if self.models.get(model).is_some() {
            self.unload_model_scripts(model);
            Arc::make_mut(&mut self.models.loaded)[model.index()] = None;
        }
    }
}
