//! `borscope diff` and `borscope replay`: whether two runs are the same.

use std::io::Write;
use std::path::PathBuf;

use borscope_debugger::Run;
use borscope_traces::{Printable, Trace};

use super::Verdict;
use super::export::open;
use super::run::record;
use crate::source::OpenGame;

#[derive(clap::Args)]
pub struct DiffOptions {
    #[arg(value_name = "TRACE")]
    first: PathBuf,
    #[arg(value_name = "TRACE")]
    second: PathBuf,
}

#[derive(clap::Args)]
pub struct ReplayOptions {
    trace: PathBuf,
    /// The game's folder or .pak
    module: PathBuf,
}

pub fn diff(options: &DiffOptions) -> anyhow::Result<Verdict> {
    compare([&open(&options.first)?, &open(&options.second)?], ["first", "second"])
}

pub fn replay(options: &ReplayOptions) -> anyhow::Result<Verdict> {
    let (recorded, OpenGame { game, name, .. }) = (open(&options.trace)?, OpenGame::open(&options.module)?);
    game.module()
        .files()
        .differing(&recorded.about.files)
        .into_iter()
        .for_each(|file| eprintln!("note: {} has changed", Printable(file)));
    let mut run = Run::start(game, &name, &recorded.about.setup);
    record(&mut run, &recorded.about.input, recorded.frames_played());
    let replayed =
        recorded.about.excerpt.as_ref().map_or_else(|| run.trace().clone(), |excerpt| excerpt.of(run.trace()));
    compare([&recorded, &replayed], ["recorded", "replayed"])
}

fn compare(traces: [&Trace; 2], names: [&str; 2]) -> anyhow::Result<Verdict> {
    let (mut out, ticks) = (std::io::stdout().lock(), traces.map(Trace::tick_count));
    let Some(difference) = traces[0].difference(traces[1]) else {
        writeln!(out, "The runs are the same for {} ticks.", ticks[0].min(ticks[1]))?;
        if ticks[0] == ticks[1] {
            return Ok(Verdict::Fine);
        }
        writeln!(
            out,
            "The {} goes on for {} more.",
            names[usize::from(ticks[1] > ticks[0])],
            ticks[0].abs_diff(ticks[1])
        )?;
        return Ok(Verdict::Faulty);
    };
    let within = difference.within.map(|scope| format!(", in {scope}")).unwrap_or_default();
    writeln!(out, "The runs first differ at tick {}{}.", difference.tick, Printable(&within))?;
    names
        .iter()
        .zip(&difference.events)
        .try_for_each(|(name, event)| writeln!(out, "  {name}: {}", Printable(event)))?;
    for entity in &difference.entities {
        let fates = if entity.fates[0] == entity.fates[1] {
            String::new()
        } else {
            format!("; {}: {}; {}: {}", names[0], entity.fates[0], names[1], entity.fates[1])
        };
        writeln!(out, "{} differs from tick {}{fates}", Printable(&entity.label), traces[0].clock(entity.from).0)?;
    }
    Ok(Verdict::Faulty)
}
