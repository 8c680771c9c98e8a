//! `borscope run`.

use std::path::PathBuf;

use anyhow::Context;
use borscope_debugger::Run;
use borscope_traces::event::{EndReason, Event};
use borscope_traces::{Problem, Trace, write_atomically};

use super::{StartOptions, Verdict};
use crate::source::OpenGame;

/// How long a run goes on after its last key, unless it is told otherwise.
const DEFAULT_SECONDS: u32 = 10;

#[derive(clap::Args)]
pub struct Options {
    /// A game's folder, its data folder or a .pak
    module: PathBuf,
    #[command(flatten)]
    start: StartOptions,
    /// How many frames to run [default: until 10 seconds after the last key]
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Save the trace here
    #[arg(long, value_name = "TRACE")]
    out: Option<PathBuf>,
    /// Write the transcript here
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,
}

pub fn run(options: &Options) -> anyhow::Result<Verdict> {
    let (setup, keys) = (options.start.setup()?, options.start.keys()?);
    let OpenGame { game, name, .. } = OpenGame::open(&options.module)?;
    let frames = options.frames.unwrap_or(
        keys.last_change().map_or(0, |frame| frame.0).saturating_add(DEFAULT_SECONDS.saturating_mul(setup.fps)),
    );
    let mut run = Run::start(game, &name, &setup);
    record(&mut run, &keys, frames);
    run.finish();
    let trace = run.trace();
    report(trace);
    if let Some(path) = &options.out {
        run.replay().trace_with_checksums().save(path).with_context(|| format!("cannot save {}", path.display()))?;
    }
    if let Some(path) = &options.transcript {
        write_atomically(path, |out| trace.write_transcript(out))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let verdict = if trace.about.failure.is_some() { Verdict::Faulty } else { Verdict::Fine };
    // Freeing a large game piece by piece would only hold up the exit.
    std::mem::forget(run);
    Ok(verdict)
}

fn report(trace: &Trace) {
    for &(_, event) in &trace.index().messages {
        let (message, line) = match event {
            Event::Warning { message, line } => (trace.name(message).into_owned(), line),
            Event::Unsupported { name, line } => {
                (format!("not simulated, so the run is inexact from here: {}", trace.name(name)), line)
            }
            _ => continue,
        };
        let (file, line) = line.map(|line| (trace.name(line.file).into_owned(), line.line)).unzip();
        eprintln!("{}", Problem { file, line, ..Problem::warning(message) });
    }
    if let Some(failure) = &trace.about.failure {
        eprintln!("{failure}");
    }
    let ending = match trace.index().ending {
        Some(EndReason::Level) => ", to the end of the level",
        Some(EndReason::Error) => ", up to the error",
        _ => "",
    };
    let (frames, ticks, entities) = (trace.frame_count(), trace.tick_count(), trace.index().lives.len());
    eprintln!("Recorded {frames} frames, {ticks} ticks, {entities} entities and {} events{ending}.", trace.end().0);
}

/// Plays with a progress bar, which shows only on a terminal.
pub fn record(run: &mut Run, keys: &borscope_traces::InputLog, frames: u32) {
    const FRAMES_BETWEEN_UPDATES: u32 = 500;
    let bar = indicatif::ProgressBar::new(frames.into());
    while run.trace().frame_count() < frames && !run.has_ended() {
        run.play(keys, frames.min(run.trace().frame_count().saturating_add(FRAMES_BETWEEN_UPDATES)));
        bar.set_position(run.trace().frame_count().into());
    }
    bar.finish_and_clear();
}
