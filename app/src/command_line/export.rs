//! `borscope export`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use borscope_traces::{Trace, write_atomically};

use super::Verdict;

#[derive(clap::Args)]
pub struct Options {
    /// A .bortrace file
    trace: PathBuf,
    #[arg(long)]
    format: Format,
    /// Where to write it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Format {
    /// Every event, each with a comment in plain words
    Ron,
    /// The lines that recordings of OpenBOR are compared with
    Transcript,
    /// The keys that were played, as a file for --input
    Input,
}

fn open(path: &Path) -> anyhow::Result<Trace> {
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
    let trace = open(&options.trace)?;
    let written = write_atomically(&options.out, |out| match options.format {
        Format::Ron => trace.write_ron(out),
        Format::Transcript => trace.write_transcript(out),
        Format::Input => write!(out, "{}", trace.about.input),
    });
    written.map(|()| Verdict::Fine).with_context(|| format!("cannot write {}", options.out.display()))
}
