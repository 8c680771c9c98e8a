//! `cargo bench` times the samples and the script benchmarks.
//! `cargo bench -- GAME SETUP INPUT FRAMES` times a game, and the debugger and the window on that run.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use borscope_debugger::{Breakpoint, Breakpoints, Direction, Painter, Question, Run, Stride, Survey, Trigger, Who};
use borscope_module::Module;
use borscope_sim::Game;

use borscope_traces::event::FrameNumber;
use borscope_traces::{Edit, Filter, InputLog, Offset, Position, Setup, Trace};
#[cfg(feature = "window")]
use eframe::egui::Key;

const TRIES: u64 = 500;

fn timed<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let (began, result) = (Instant::now(), work());
    println!("{what:44} {:>10.2?}", began.elapsed());
    result
}

fn percentiles(what: &str, mut work: impl FnMut(u64)) {
    let mut time = |round| {
        // Other threads go on between frames, as they do under a real screen.
        std::thread::sleep(Duration::from_millis(3));
        let began = Instant::now();
        work(round);
        began.elapsed()
    };
    let mut times: Vec<Duration> = (0..TRIES).map(&mut time).collect();
    times.sort();
    println!(
        "{what:44} {:>10.2?} median, {:.2?} at the 99th percentile",
        times[times.len() / 2],
        times[times.len() * 99 / 100]
    );
}

/// Only Linux tells it.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .filter_map(|line| line.strip_prefix("VmHWM:"))
        .map(|peak| format!("peak memory {}", peak.trim()))
        .collect()
}

fn start(game: &Path, setup: &Setup) -> Run {
    Run::start(Arc::new(Game::new(Module::open(game).expect("the game opens"))), "bench", setup)
}

fn keys(path: &Path) -> InputLog {
    InputLog::parse("input", &std::fs::read(path).expect("the input file reads")).expect("the input file is valid")
}

fn scripts(project: &Path) {
    for name in ["arithmetic", "calls", "entity-scan", "strings-arrays", "variables"] {
        let folder = project.join("tests/bench").join(name);
        let case: toml::Table = std::fs::read_to_string(folder.join("case.toml")).unwrap().parse().unwrap();
        let number = |key: &str| case[key].as_integer().unwrap() as u32;
        timed(&format!("script benchmark {name}"), || {
            start(&folder, &Setup { fps: number("fps"), ..Setup::default() })
                .play(&InputLog::default(), number("frames"))
        });
    }
}

fn debugger(game: &Path, setup: Setup, keys: InputLog, frames: u32) {
    let mut run = timed("load", || start(game, &setup));
    timed("record", || run.play(&keys, frames));
    let (trace, mut painter) = (run.trace().clone(), Painter::default());
    println!("{} ticks, {} entities, {} events", trace.tick_count(), trace.index().lives.len(), trace.end().0);
    let loaded = trace.start_of(Default::default()).0;
    let scattered = |round: u64| {
        Position(loaded + 1 + round.wrapping_mul(0x9e37_79b9_7f4a_7c15) % (trace.end().0 - loaded - 1)).into()
    };
    percentiles("seek, and draw", |round| {
        _ = run.view(&Question { moment: Some(scattered(round)), ..Question::default() }, &mut painter)
    });
    percentiles("step back from a new place", |round| {
        _ = run.step(scattered(round + TRIES), Stride::In, Direction::Backwards, &Filter::default())
    });
    for filter in ["kind:health", "hook:ondeathscript", "#2 kind:nextthink", "tick:9000..9100", "invincible"] {
        // As many as the window keeps.
        timed(&format!("filter {filter}"), || trace.search(&filter.parse().unwrap()).take(100_000).count());
    }
    timed("all findings", || trace.findings());
    let condition = "openborvariant(\"elapsed_time\") % 2 == 1".into();
    let mut search =
        Survey::new(Breakpoints(vec![Breakpoint { condition, ..Breakpoint::new(Trigger::Death, Who::All) }]));
    let mut wait = |is_enough: fn(usize) -> bool| {
        while search.progress(run.replay()).is_some() && !is_enough(search.result.len()) {
            search.keep_up(run.replay());
            std::thread::sleep(Duration::from_millis(1));
        }
    };
    timed("conditional breakpoint, first hit", || wait(|hits| hits > 0));
    timed("conditional breakpoint, the rest", || wait(|_| false));
    println!("{}", peak_memory());
    let minute = frames.min(60 * setup.fps);
    let edit =
        Edit { frame: Some(FrameNumber(minute - 1)), offset: Offset::default(), entity: None, code: "log(1)".into() };
    let edited = Setup { edits: setup.edits.iter().cloned().chain([edit]).collect(), ..setup.clone() };
    timed("edit and replay, a minute in", || start(game, &edited).play(&keys, minute));
    drop(run);
    let file = tempfile::Builder::new().suffix(".bortrace").tempfile().unwrap();
    timed("save", || trace.save(file.path()).unwrap());
    println!("{} bytes", std::fs::metadata(file.path()).unwrap().len());
    drop(trace);
    timed("open", || Trace::open(file.path()).unwrap());
    #[cfg(feature = "window")]
    {
        let mut saved = timed("first picture of the saved trace", || window(file.path(), None));
        percentiles("a frame, at rest", |_| saved.step());
        percentiles("a frame, zooming", |round| zoom(&mut saved, round));
        panels(&mut saved);
        drop(saved);
        let mut live = timed("first picture of the game", || window(game, Some((setup, keys))));
        percentiles("a frame, zooming while recording", |round| zoom(&mut live, round));
    }
}

#[cfg(feature = "window")]
type Harness = egui_kittest::Harness<'static, borscope::window::Window>;

/// The window without a graphics card, once it shows a timeline.
#[cfg(feature = "window")]
fn window(path: &Path, start: Option<(Setup, InputLog)>) -> Harness {
    use egui_kittest::kittest::Queryable;
    let build =
        |creation: &mut eframe::CreationContext| borscope::window::Window::new(creation, Some(path.into()), start);
    let mut window = egui_kittest::Harness::builder().with_size([1440.0, 900.0]).build_eframe(build);
    while window.query_by_label("Ruler").is_none() {
        window.step();
        std::thread::sleep(Duration::from_millis(5));
    }
    window
}

#[cfg(feature = "window")]
fn press(window: &mut Harness, key: Key) {
    let (physical_key, modifiers) = (None, Default::default());
    window.input_mut().events.push(eframe::egui::Event::Key {
        key,
        physical_key,
        pressed: true,
        repeat: false,
        modifiers,
    });
    window.step();
}

/// A frame that zooms the timeline in or out, by turns.
#[cfg(feature = "window")]
fn zoom(window: &mut Harness, round: u64) {
    press(window, if (round / 20).is_multiple_of(2) { Key::Equals } else { Key::Minus });
}

/// Each panel while the cursor goes back a tick at a time, with the entity of a lethal hit selected.
#[cfg(feature = "window")]
fn panels(window: &mut Harness) {
    [Key::F, Key::Home, Key::L, Key::End].into_iter().for_each(|key| press(window, key));
    let names = ["Tick", "Lethal hit", "Cadence", "Order", "Source", "Findings", "Problems", "Cost", "Log"];
    for (name, number) in names.into_iter().zip(1..) {
        press(window, Key::from_name(&number.to_string()).unwrap());
        percentiles(&format!("a frame, stepping in {name}"), |_| press(window, Key::ArrowLeft));
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [game, setup, input, frames] = &arguments[..] {
        return debugger(
            game.as_ref(),
            Setup::open(setup.as_ref()).unwrap(),
            keys(input.as_ref()),
            frames.parse().expect("FRAMES is a number"),
        );
    }
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    scripts(project);
    let sample = project.join("sample-projects/think-patterns");
    debugger(&sample, Setup::default(), keys(&sample.join("input.txt")), 3600);
}
