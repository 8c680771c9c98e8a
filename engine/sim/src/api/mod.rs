//! The functions, properties and constants that scripts use. Each name is one row of a table.

#![allow(clippy::unit_arg, reason = "`Ok(effect)` keeps a row of a table to one expression")]

mod animations;
mod arguments;
mod arrays;
mod audit;
mod axes;
mod basemaps;
mod binding;
mod canvas;
mod combat;
mod constants;
mod drawing;
mod drawmethod;
mod entities;
mod entity;
mod fields;
mod files;
mod layers;
mod levels;
mod lingering;
mod maths;
mod models;
mod players;
mod properties;
mod sound;
mod spawning;
mod strings;
mod terrain;
mod variables;
mod variants;

use std::sync::{Arc, LazyLock};

use borscope_module::{DrawMethod, Module, Spelling, Support};
use borscope_script::{Library, Literal, NativeId, Resolved, Value};
use rustc_hash::FxHashMap;

use arguments::Arguments;
pub(crate) use audit::Audit;
pub use audit::Target;
pub(crate) use audit::{NameList, script_names};
pub(crate) use constants::ANIMATION_HANDLE;
use properties::{Naming, Vocabulary};

use crate::entity::Entrance;
use crate::world::World;

/// A call's result, or why it stops the run.
type Outcome<T = Value> = Result<T, String>;

/// A file's functions, in groups.
type Functions = &'static [&'static [Function]];

type Native = fn(&mut World, Arguments) -> Outcome;

/// What scripts can set up and come back to, apart from variables.
#[derive(Clone, Default)]
pub(crate) struct Surroundings {
    spawn_entry: Entrance,
    draw_method: DrawMethod,
    plain_draw_method: DrawMethod,
    canvas: canvas::Canvas,
    streams: files::Streams,
    sounds: sound::Sounds,
    text_objects: drawing::TextObjects,
    /// Stands in for a slot of lingering damage that is not in use.
    idle_lingering: Option<crate::combat::LingeringDamage>,
    /// Properties that no rule reads, by their spellings.
    kept: FxHashMap<&'static str, Value>,
}

#[derive(Clone, Copy)]
struct Function {
    spellings: &'static str,
    support: Support,
    /// The argument that names a property. Where it is a literal, it is looked up when the script is compiled.
    key: Option<(usize, &'static dyn Vocabulary, Naming)>,
    run: Native,
}

const fn play(spellings: &'static str, run: Native) -> Function {
    Function { spellings, support: Support::Simulated, key: None, run }
}

/// A function whose effect can only be seen or heard.
const fn show(spellings: &'static str, run: Native) -> Function {
    Function { support: Support::Presentation, ..play(spellings, run) }
}

const fn unshown(spellings: &'static str) -> Function {
    show(spellings, |_, _| Ok(Value::EMPTY))
}

impl Function {
    const fn keyed(self, position: usize, vocabulary: &'static dyn Vocabulary, naming: Naming) -> Self {
        Self { key: Some((position, vocabulary, naming)), ..self }
    }
}

/// One entry for each spelling, so that a message can use the one that the script used.
struct Catalogue {
    functions: Vec<(Spelling, Function)>,
    by_name: FxHashMap<String, NativeId>,
}

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    let groups = [
        animations::FUNCTIONS,
        arrays::FUNCTIONS,
        axes::FUNCTIONS,
        lingering::FUNCTIONS,
        binding::FUNCTIONS,
        canvas::FUNCTIONS,
        layers::FUNCTIONS,
        combat::FUNCTIONS,
        constants::FUNCTIONS,
        drawing::FUNCTIONS,
        drawmethod::FUNCTIONS,
        entities::FUNCTIONS,
        entity::FUNCTIONS,
        files::FUNCTIONS,
        levels::FUNCTIONS,
        maths::FUNCTIONS,
        models::FUNCTIONS,
        players::FUNCTIONS,
        sound::FUNCTIONS,
        spawning::FUNCTIONS,
        strings::FUNCTIONS,
        terrain::FUNCTIONS,
        variables::FUNCTIONS,
        variants::FUNCTIONS,
    ];
    let spelled = |function: &'static Function| {
        Spelling::list(function.spellings).into_iter().map(|spelling| (spelling, *function))
    };
    let functions: Vec<_> = groups.into_iter().flatten().copied().flatten().flat_map(spelled).collect();
    Catalogue {
        by_name: functions
            .iter()
            .zip(0..)
            .map(|((spelling, _), index)| (spelling.name.clone(), NativeId(index)))
            .collect(),
        functions,
    }
});

/// What the compiler may ask about a game.
pub(crate) struct Builtins<'a> {
    pub module: &'a Module,
    pub audit: Option<Audit>,
}

impl Library for Builtins<'_> {
    fn read(&self, path: &str) -> Outcome<Arc<[u8]>> {
        self.module.files().read_text(path).map_err(|error| error.to_string())
    }

    fn function(&self, name: &str, arguments: &mut [Option<&mut Literal>]) -> Outcome<Option<Resolved>> {
        let Some(&native) = CATALOGUE.by_name.get(name) else { return Ok(None) };
        match (name, &*arguments) {
            ("NULL", []) => return Ok(Some(Resolved::Constant(Literal::Number(Value::EMPTY)))),
            ("openborconstant", [Some(Literal::Text(name))]) => {
                let constant = constants::find(self.module, &String::from_utf8_lossy(name))?;
                return Ok(Some(Resolved::Constant(constant)));
            }
            _ => {}
        }
        if let Some((position, vocabulary, naming)) = CATALOGUE.functions[usize::from(native.0)].1.key {
            vocabulary.resolve(arguments.get_mut(position..).unwrap_or_default(), naming)?;
        }
        Ok(Some(Resolved::Native(native)))
    }

    fn constant(&self, name: &str) -> Option<Literal> {
        constants::find_bare(self.module, name)
    }

    fn remark(&self, name: &str, arguments: Option<&[Option<&mut Literal>]>) -> Option<String> {
        self.audit?.remark(name, arguments)
    }

    fn function_names(&self) -> Vec<&str> {
        CATALOGUE.functions.iter().map(|(spelling, _)| spelling.name.as_str()).collect()
    }
}

/// The code of every function, by its number.
#[derive(Clone, Copy)]
pub(crate) struct Natives(&'static [Native]);

impl Default for Natives {
    fn default() -> Self {
        static CODE: LazyLock<Vec<Native>> =
            LazyLock::new(|| CATALOGUE.functions.iter().map(|(_, function)| function.run).collect());
        Self(&CODE)
    }
}

pub(crate) fn name_of(native: NativeId) -> &'static str {
    &CATALOGUE.functions[usize::from(native.0)].0.name
}

pub(crate) fn native(name: &str) -> NativeId {
    CATALOGUE.by_name[name]
}

impl World {
    /// Asking whether a handle is any good is no use of it.
    #[cold]
    fn note_stale_use(&mut self, native: NativeId, given: Arguments) {
        let function = name_of(native);
        let asks_if_it_exists = function.starts_with("get") && entity::ENTITY.is_named(self, given.get(1), "exists");
        if !asks_if_it_exists
            && !["log", "typeof", "isempty"].contains(&function)
            && let Some(stale) = self.staleness(given.get(0))
        {
            self.observe_script(stale);
        }
    }

    #[inline(always)]
    pub(crate) fn call_builtin(&mut self, native: NativeId, arguments: &[Value]) -> Outcome {
        let given = Arguments(arguments);
        if self.staleness(given.get(0)).is_some() {
            self.note_stale_use(native, given);
        }
        self.scripting.natives.0[usize::from(native.0)](self, given)
    }

    #[inline]
    fn bytes(&self, text: borscope_script::TextId) -> &[u8] {
        self.scripting.machine.strings.get(text)
    }

    fn text(&mut self, text: impl AsRef<[u8]>) -> Value {
        self.scripting.machine.strings.make(text.as_ref()).into()
    }

    /// Does something that counts as a change to the world, and gives a script the result.
    fn changing<T: Into<Value>>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Outcome {
        self.note_change();
        Ok(work(self).into())
    }
}
