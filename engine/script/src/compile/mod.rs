//! From source text to a program.

mod emit;
mod expression;
mod resolve;
mod statement;

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use typed_arena::Arena;

use crate::preprocessor::Preprocessor;
use crate::source::{CompileError, Files, Mistake, Position};
use crate::{Literal, NativeId, Program, Segment, Source, parser};

pub(crate) use emit::DISCARD;

const MAX_IMPORT_DEPTH: usize = 64;

/// What the engine offers to scripts while they are compiled.
pub trait Library {
    /// A file's bytes, or what is wrong with it, worded to follow its path.
    fn read(&self, path: &str) -> Result<Arc<[u8]>, String>;

    /// What a call to a function that no script defines does; `Ok(None)` if there is no such function.
    ///
    /// Arguments that are literals are given, and may be replaced: a property's name by its number, for one.
    fn function(&self, name: &str, arguments: &mut [Option<&mut Literal>]) -> Result<Option<Resolved>, String>;

    /// The value of a name that is not a variable.
    fn constant(&self, name: &str) -> Option<Literal>;

    fn function_names(&self) -> Vec<&str>;

    /// Something to warn of where a name is used: called with these literal arguments, or with None as a bare word.
    fn remark(&self, _name: &str, _arguments: Option<&[Option<&mut Literal>]>) -> Option<String> {
        None
    }
}

pub enum Resolved {
    Native(NativeId),
    /// The call always gives this, so it is left out.
    Constant(Literal),
}

pub type Compiled = Result<Arc<Program>, Vec<CompileError>>;

/// Compiles one module's scripts, from any number of threads. An imported file is compiled once.
#[derive(Debug, Default)]
pub struct Compiler {
    imports: Mutex<FxHashMap<Arc<str>, Compiled>>,
}

impl Compiler {
    pub fn compile(&self, source: &Source, library: &dyn Library) -> Compiled {
        self.compile_within(source, library, &[])
    }

    /// `importing` lists the imports that are under way.
    fn compile_within(&self, source: &Source, library: &dyn Library, importing: &[Arc<str>]) -> Compiled {
        let texts = Arena::new();
        let mut preprocessor = Preprocessor::new(library, &texts);
        let parsed = preprocessor.run(source, !importing.is_empty()).and_then(|tokens| parser::script(&tokens));
        let files = preprocessor.files;
        let (items, slips) = parsed.map_err(|mistake| vec![files.explain(mistake)])?;
        let slipped = |Mistake(at, message)| {
            files.explain(Mistake(at, format!("{message}; OpenBOR drops it in place of the missing mark")))
        };
        let warnings = slips.into_iter().map(slipped).collect();
        let import = |(path, at): &(String, Position)| self.import(path, *at, &files, library, importing);
        let imports = preprocessor.imports.iter().map(import).collect::<Result<_, _>>()?;
        emit::program(items, Program { imports, files, warnings, ..Program::default() }, library).map(Arc::new)
    }

    fn import(
        &self,
        path: &str,
        at: Position,
        files: &Files,
        library: &dyn Library,
        importing: &[Arc<str>],
    ) -> Result<(Arc<str>, Arc<Program>), Vec<CompileError>> {
        let refusal = |problem: &str| vec![files.explain(Mistake(at, format!("{path} {problem}")))];
        let key: Arc<str> = path.to_ascii_lowercase().replace('\\', "/").into();
        if importing.contains(&key) {
            return Err(refusal("imports itself without end"));
        } else if importing.len() == MAX_IMPORT_DEPTH {
            return Err(refusal(&format!("is over {MAX_IMPORT_DEPTH} imports deep")));
        }
        let cache = || self.imports.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = cache().get(&key).cloned();
        let compiled = match cached {
            Some(compiled) => compiled,
            None => {
                let text = library.read(path).map_err(|problem| refusal(&problem))?;
                let source = Source { segments: vec![Segment { file: path.into(), line: 1, text }], main: None };
                let compiled = self.compile_within(&source, library, &[importing, &[Arc::clone(&key)]].concat());
                // A failure is not kept, since a cycle reads differently from each of its files.
                if compiled.is_ok() {
                    cache().insert(Arc::clone(&key), compiled.clone());
                }
                compiled
            }
        };
        compiled.map(|program| (key, program)).map_err(|mut errors| {
            errors.iter_mut().for_each(|error| error.included_from.extend(files.chain(at)));
            errors
        })
    }
}
