//! `borscope export`: a trace in another form.

use std::path::{Path, PathBuf};

use anyhow::Context;
use borscope_traces::event::{EntityId, Tick};
use borscope_traces::{Format, Step, Trace, write_atomically};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use super::Verdict;

#[derive(clap::Args)]
pub struct Options {
    trace: PathBuf,
    #[arg(long, value_parser = PossibleValuesParser::new(Format::VARIANTS).try_map(|name| name.parse::<Format>()))]
    format: Format,
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The first tick to keep
    #[arg(long, value_name = "TICK")]
    from: Option<u32>,
    /// The last tick to keep
    #[arg(long, value_name = "TICK")]
    to: Option<u32>,
    /// Keep only this entity, by its number; may be given again
    #[arg(long, value_name = "ID")]
    entity: Vec<std::num::NonZero<u32>>,
}

pub fn open(path: &Path) -> anyhow::Result<Trace> {
    let opened = Trace::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    if !opened.is_whole {
        eprintln!(
            "warning: {} is damaged; only its first {} frames are whole",
            path.display(),
            opened.trace.frame_count()
        );
    }
    Ok(opened.trace)
}

pub fn export(options: &Options) -> anyhow::Result<Verdict> {
    let mut trace = open(&options.trace)?;
    if options.from.is_some() || options.to.is_some() || !options.entity.is_empty() {
        let first = options.from.map_or(Step(0), |tick| trace.step_of(Tick(tick), Step(0)));
        let last = options.to.map_or(trace.last_step(), |tick| trace.step_of(Tick(tick), first));
        anyhow::ensure!(first <= last, "--from comes after --to");
        let entities = options.entity.iter().map(|&number| {
            Some(EntityId(number))
                .filter(|&entity| trace.index().life(entity).is_some())
                .with_context(|| format!("the trace has no entity #{number}"))
        });
        trace = trace.excerpt(first..=last, &entities.collect::<Result<_, _>>()?);
    }
    let written = write_atomically(&options.out, |out| trace.export(options.format, out));
    written.map(|()| Verdict::Fine).with_context(|| format!("cannot write {}", options.out.display()))
}
