//! Every problem in a game's files, found without running it.

use borscope_module::{LoadStep, ModelId, Module, Report, SetEntryKind};
use borscope_traces::{Problem, Severity};
use rayon::prelude::*;

use crate::api::{Audit, Target};
use crate::problems::{problem_from, problem_from_compiler};
use crate::scripting::{ScriptCache, global_scripts};

struct Checker<'a> {
    module: &'a Module,
    target: Option<Target>,
    scripts: ScriptCache,
}

/// Errors come first, and then each file's problems in order. With a target, what that build lacks is listed too.
pub fn check(module: &Module, target: Option<Target>) -> Vec<Problem> {
    let checker = Checker { module, target, scripts: ScriptCache::auditing(Audit(target)) };
    let globals: Vec<_> = global_scripts(module)
        .into_iter()
        .map(|(hook, _, source)| LoadStep::Script { hook: hook.into(), source })
        .collect();
    let models = (0..module.models().len() as u32).into_par_iter().flat_map_iter(|index| {
        let model = module.model(ModelId(index));
        checker.file(&model.report, &model.steps)
    });
    let entries =
        module.level_order().sets.par_iter().flat_map(|set| &set.entries).flat_map_iter(|entry| match &entry.kind {
            SetEntryKind::Level { path, depth } => {
                let level = module.level(path, *depth);
                checker.file(&level.report, &level.steps)
            }
            SetEntryKind::Select(path) => checker.file(&module.select_file(path).report, &[]),
            _ => Vec::new(),
        });
    let mut problems: Vec<_> = models.chain(entries).collect();
    problems.extend(checker.file(module.report(), &globals));
    let key = |problem: &Problem| {
        (
            std::cmp::Reverse(problem.severity),
            problem.file.as_ref().map(|file| file.to_ascii_lowercase()),
            problem.line,
            problem.message.clone(),
        )
    };
    problems.sort_by_cached_key(key);
    problems.dedup_by_key(|problem| key(problem));
    problems
}

impl Checker<'_> {
    fn file(&self, report: &Report, steps: &[LoadStep]) -> Vec<Problem> {
        let mut problems: Vec<_> = report.diagnostics.iter().map(problem_from).collect();
        for name in &report.build_specific {
            let objection = self.target.and_then(|target| {
                target.objection(
                    &format!("the command `{}`, and passes over it", name.name),
                    name.builds,
                    name.replacement,
                )
            });
            problems.extend(objection.map(|message| Problem::warning(message).at(&*name.place.file, name.place.line)));
        }
        for compiled in steps.iter().filter_map(|step| self.scripts.for_step(self.module, step)) {
            match compiled {
                Err(errors) => problems.extend(errors.iter().map(|error| problem_from_compiler(self.module, error))),
                Ok(program) => problems.extend(program.warnings().into_iter().map(|warning| Problem {
                    severity: Severity::Warning,
                    ..problem_from_compiler(self.module, warning)
                })),
            }
        }
        problems
    }
}
