//! Small games to test with, and ways to run them.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use borscope_debugger::{Run, STACK_SIZE};
use borscope_module::{Files, Module};
use borscope_sim::Game;
use borscope_traces::event::Event;
use borscope_traces::{InputLog, Problem, Setup, Trace};
use proptest::test_runner::{Config, RngSeed};

pub const SAMPLES: [&str; 5] = ["ai-cadence", "lethal-hits", "entity-order", "think-patterns", "death-patterns"];

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn sample_folder(name: &str) -> PathBuf {
    project().join("sample-projects").join(name)
}

/// Every folder under `tests/` that holds a recorded case.
pub fn case_folders(under: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(project().join("tests").join(under)).sort_by_file_name().into_iter().flatten();
    entries
        .filter(|entry| entry.file_name() == "case.toml")
        .map(|entry| entry.path().parent().unwrap().into())
        .collect()
}

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or a different search.
pub fn seeded(cases: u32) -> Config {
    let given = Config::default();
    let is_set = |name| std::env::var_os(name).is_some();
    Config {
        cases: if is_set("PROPTEST_CASES") { given.cases } else { cases },
        rng_seed: if is_set("PROPTEST_RNG_SEED") { given.rng_seed } else { RngSeed::Fixed(1) },
        failure_persistence: None,
        ..given
    }
}

pub struct Finished {
    pub status: Option<i32>,
    pub output: String,
    pub errors: String,
}

pub fn borscope(arguments: &[&dyn AsRef<OsStr>]) -> Finished {
    let finished =
        Command::new(env!("CARGO_BIN_EXE_borscope")).args(arguments.iter().map(AsRef::as_ref)).output().unwrap();
    let [output, errors] = [finished.stdout, finished.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Finished { status: finished.status.code(), output, errors }
}

/// A game's files, and how to start it.
#[derive(Clone, Debug)]
pub struct Project {
    pub files: BTreeMap<String, Vec<u8>>,
    pub setup: Setup,
    pub keys: InputLog,
}

const POSES: &str = "
anim idle\nloop 1\ndelay 10\noffset 16 63\nbbox 4 4 24 60\nframe data/box.png
anim walk\nloop 1\ndelay 10\noffset 16 63\nbbox 4 4 24 60\nframe data/box.png
anim pain\ndelay 5\noffset 16 63\nframe data/box.png
anim fall\ndelay 5\noffset 16 63\nframe data/box.png\nframe data/box.png
";

impl Project {
    pub fn read(folder: &Path) -> Self {
        let entries =
            walkdir::WalkDir::new(folder.join("data")).into_iter().flatten().filter(|entry| entry.path().is_file());
        let name = |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
        let files = entries.map(|entry| (name(entry.path()), std::fs::read(entry.path()).unwrap())).collect();
        let keys = InputLog::parse("input.txt", &std::fs::read(folder.join("input.txt")).unwrap_or_default()).unwrap();
        Self { files, setup: Setup::default(), keys }
    }

    pub fn sample(name: &str) -> Self {
        Self::read(&sample_folder(name))
    }

    /// A player in an empty level, at one tick a frame.
    pub fn empty() -> Self {
        let image =
            |name| std::fs::read(project().join("tests/cases/death/pit-death/data/sprites").join(name)).unwrap();
        Self { files: BTreeMap::new(), setup: Setup { fps: 200, ..Setup::default() }, keys: InputLog::default() }
            .add("data/box.png", image("box.png"))
            .add("data/floor.png", image("floor.png"))
            .add("data/levels.txt", "set main\nz 160 230\nfile data/level.txt\n")
            .add("data/level.txt", "settime 0\npanel data/floor.png\norder a\nspawn1 60 30\nwait\nat 900000\n")
            .model("hero", "type player\nhealth 100\natchain 1")
    }

    /// Appends to a file, or makes it.
    pub fn add(mut self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.files.entry(path.into()).or_default().extend(contents.as_ref());
        self
    }

    pub fn model(self, name: &str, header: &str) -> Self {
        let path = format!("data/{name}.txt");
        // With a walk, a thing of no type would stroll about.
        let poses = if header.contains("type none") { POSES.split("anim walk").next().unwrap() } else { POSES };
        self.add("data/models.txt", format!("load {name} {path}\n"))
            .add(&path, format!("name {name}\n{header}\n{poses}"))
    }

    /// A model that the level spawns at its start.
    pub fn spawn(self, name: &str, header: &str) -> Self {
        let mut project = self.model(name, header);
        let level = project.files.get_mut("data/level.txt").unwrap();
        *level =
            String::from_utf8_lossy(level).replace("wait", &format!("spawn {name}\ncoords 200 190\nat 0\nwait")).into();
        project
    }

    /// An enemy named `subject` whose `hook` runs `body`, which is line 3 of `data/hook.c`.
    pub fn subject(header: &str, hook: &str, body: &str) -> Self {
        let script = format!(
            "void main() {{\nvoid self = getlocalvar(\"self\"); int now = openborvariant(\"elapsed_time\");\n{body}\n}}\n"
        );
        Self::empty()
            .spawn("subject", &format!("type enemy\nhealth 10\n{header}\n{hook} data/hook.c"))
            .add("data/hook.c", script)
            // With no spawn animation it would drop in from the sky.
            .add("data/subject.txt", "anim spawn\ndelay 1\nframe data/box.png\n")
    }

    pub fn keys(self, text: &str) -> Self {
        Self { keys: InputLog::parse("keys", text.as_bytes()).unwrap(), ..self }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Setup)) -> Self {
        change(&mut self.setup);
        self
    }

    pub fn game(&self) -> Arc<Game> {
        Arc::new(Game::new(Module::new(Files::from_memory(&self.files))))
    }

    pub fn write_to(&self, folder: &Path) {
        for (path, contents) in &self.files {
            std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            std::fs::write(folder.join(path), contents).unwrap();
        }
    }

    pub fn check(&self, target: Option<borscope_sim::Target>) -> Vec<Problem> {
        on_engine_stack(|| borscope_sim::check(self.game().module(), target))
    }

    pub fn run(&self, frames: u32) -> Run {
        on_engine_stack(|| {
            let mut run = Run::start(self.game(), "test", &self.setup);
            run.play(&self.keys, frames);
            run
        })
    }

    /// The trace of a run that must not fail.
    pub fn play(&self, frames: u32) -> Trace {
        let trace = self.run(frames).trace().clone();
        assert_eq!(trace.about.failure, None);
        trace
    }

    pub fn failure(&self, frames: u32) -> Problem {
        let trace = self.run(frames).trace().clone();
        trace.about.failure.clone().unwrap_or_else(|| panic!("the run goes on for {} ticks", trace.tick_count()))
    }
}

fn on_engine_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    _ = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).build_global();
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

pub fn transcript(trace: &Trace) -> String {
    let mut text = Vec::new();
    trace.write_transcript(&mut text).unwrap();
    String::from_utf8_lossy(&text).into_owned()
}

pub fn events(trace: &Trace) -> Vec<Event> {
    trace.all_events().map(|(_, event)| event).collect()
}

/// What scripts gave to `log()`, a line each.
pub fn logged(trace: &Trace) -> Vec<String> {
    let text = |event| if let Event::Log(text) = event { Some(trace.name(text).into_owned()) } else { None };
    events(trace).into_iter().filter_map(text).collect()
}
