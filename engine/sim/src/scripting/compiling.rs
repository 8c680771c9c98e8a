//! From a model's or a level's script sources to programs, each compiled once for all runs.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use borscope_module::{AnimationPiece, AnimationScript, LoadStep, Model, Module, PieceCode, Place, ScriptSource};
use borscope_script::{CompileError, Compiler, Location, MainAdditions, Program, Segment, Source};
use rustc_hash::FxHashMap;

use crate::api::{ANIMATION_HANDLE, Audit, Builtins};

pub(crate) type Compiled = Result<Arc<Program>, Vec<CompileError>>;

/// Where each of a script's pieces begins, which is enough to tell scripts apart.
type Origin = Vec<(Arc<str>, u32)>;

#[derive(Default)]
pub(crate) struct ScriptCache {
    compiler: Compiler,
    /// Set when scripts are compiled to be checked and not to be run.
    audit: Option<Audit>,
    programs: Mutex<FxHashMap<Origin, Arc<OnceLock<Compiled>>>>,
}

pub(super) fn start_of(source: &ScriptSource) -> (Arc<str>, u32) {
    match source {
        ScriptSource::File { path, .. } => (path.clone(), 1),
        ScriptSource::Inline { start, .. } => (start.file.clone(), start.line),
    }
}

fn segment(place: &Place, text: impl AsRef<[u8]>) -> Segment {
    Segment { file: place.file.clone(), line: place.line, text: text.as_ref().into() }
}

fn read(module: &Module, source: &ScriptSource) -> Result<Segment, Vec<CompileError>> {
    match source {
        ScriptSource::Inline { text, start } => Ok(segment(start, text)),
        ScriptSource::File { path, named_at } => match module.files().read_text(path) {
            Ok(text) => Ok(Segment { file: path.clone(), line: 1, text }),
            Err(error) => {
                let at = Location { file: named_at.file.clone(), line: named_at.line, column: 1 };
                Err(vec![CompileError { message: format!("{path} {error}"), at, included_from: Vec::new() }])
            }
        },
    }
}

/// `@cmd` and `@script` become the end of `main`, one branch for each animation.
///
/// Each `@cmd` tests the frame anew, which a nested run may have changed, unless `joins_calls` (`nocmdcompatible`).
fn additions(script: &AnimationScript, joins_calls: bool) -> Option<MainAdditions> {
    let mut at_end = Vec::new();
    for pieces in script.pieces.chunk_by(|first, second| first.ordinal == second.ordinal) {
        let (first, last) = (&pieces[0], &pieces[pieces.len() - 1]);
        at_end.push(segment(&first.place, format!("if (animhandle == {ANIMATION_HANDLE}{}) {{", first.ordinal)));
        let frame_of =
            |piece: &AnimationPiece| if let PieceCode::Call { frame, .. } = piece.code { Some(frame) } else { None };
        for run in pieces.chunk_by(|first, second| joins_calls && frame_of(first) == frame_of(second)) {
            at_end.extend(frame_of(&run[0]).map(|frame| segment(&run[0].place, format!("if (frame == {frame}) {{"))));
            at_end.extend(run.iter().map(|piece| match &piece.code {
                PieceCode::Block(text) | PieceCode::Call { text, .. } => segment(&piece.place, text),
            }));
            at_end.extend(frame_of(&run[0]).map(|_| segment(&run[run.len() - 1].place, "}")));
        }
        at_end.push(segment(&last.place, "return; }"));
    }
    let locals = r#"int frame = getlocalvar("frame"); int animhandle = getlocalvar("animhandle");"#;
    let start = script.pieces.first().map(|piece| (piece.place.file.clone(), piece.place.line));
    let (file, line) = start.or(script.base.as_ref().map(start_of))?;
    Some(MainAdditions { at_start: segment(&Place { file, line }, locals), at_end })
}

impl ScriptCache {
    /// A script that a creator typed. Its text stands in for its origin.
    pub fn typed(&self, module: &Module, text: String) -> Compiled {
        let source =
            ScriptSource::Inline { text: text.as_bytes().into(), start: Place { file: "what-if".into(), line: 1 } };
        self.compile(module, vec![(text.into(), u32::MAX)], &[source], || None)
    }

    pub fn auditing(audit: Audit) -> Self {
        Self { audit: Some(audit), ..Self::default() }
    }

    fn compile(
        &self,
        module: &Module,
        origin: Origin,
        files: &[ScriptSource],
        main: impl FnOnce() -> Option<MainAdditions>,
    ) -> Compiled {
        let entry = Arc::clone(self.programs.lock().unwrap_or_else(PoisonError::into_inner).entry(origin).or_default());
        let compiled = entry.get_or_init(|| {
            let segments = files.iter().map(|source| read(module, source)).collect::<Result<_, _>>()?;
            self.compiler.compile(&Source { segments, main: main() }, &Builtins { module, audit: self.audit })
        });
        compiled.clone()
    }

    pub fn script(&self, module: &Module, pieces: &[ScriptSource]) -> Compiled {
        self.compile(module, pieces.iter().map(start_of).collect(), pieces, || None)
    }

    pub fn animation_script(&self, module: &Module, script: &AnimationScript) -> Compiled {
        // Line 0 sets it apart from the same file used as another hook.
        let own = [(script.pieces.first().map(|piece| piece.place.file.clone()).unwrap_or_default(), 0)];
        self.compile(module, script.base.iter().map(start_of).chain(own).collect(), script.base.as_slice(), || {
            additions(script, module.script_settings().no_cmd_compatible)
        })
    }

    /// The program that a step loads, if it loads one.
    pub fn for_step(&self, module: &Module, step: &LoadStep) -> Option<Compiled> {
        match step {
            LoadStep::Script { source, .. } => Some(self.script(module, std::slice::from_ref(source))),
            LoadStep::SpawnScript { pieces, .. } => Some(self.script(module, pieces)),
            LoadStep::AnimationScript(script) => Some(self.animation_script(module, script)),
            _ => None,
        }
    }

    pub fn prepare(&self, module: &Module, model: &Model) {
        model.steps.iter().for_each(|step| _ = self.for_step(module, step));
    }
}
