//! `borscope check`.

use std::io::Write;
use std::path::PathBuf;

use borscope_sim::Target;
use borscope_traces::{Problem, Severity};

use super::Verdict;
use crate::source::OpenGame;

#[derive(clap::Args)]
pub struct Options {
    /// A game's folder, its data folder or a .pak
    module: PathBuf,
    /// Also list what this build of OpenBOR would refuse or pass over
    #[arg(long, value_name = "3.0|4.0")]
    target: Option<Target>,
    /// Print an array of objects on standard output
    #[arg(long)]
    json: bool,
}

pub fn check(options: &Options) -> anyhow::Result<Verdict> {
    let problems = borscope_sim::check(OpenGame::open(&options.module)?.game.module(), options.target);
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    if options.json {
        writeln!(std::io::stdout(), "{:#}", problems.iter().map(as_json).collect::<serde_json::Value>())?;
    } else {
        let mut out = std::io::BufWriter::new(std::io::stderr());
        problems.iter().try_for_each(|problem| writeln!(out, "{problem}"))?;
        writeln!(out, "Errors: {errors}. Warnings: {}.", problems.len() - errors)?;
    }
    Ok(if errors == 0 { Verdict::Fine } else { Verdict::Faulty })
}

fn as_json(problem: &Problem) -> serde_json::Value {
    let included_from: Vec<_> =
        problem.included_from.iter().map(|(file, line)| serde_json::json!({ "file": file, "line": line })).collect();
    serde_json::json!({
        "severity": <&str>::from(problem.severity),
        "message": problem.message,
        "file": problem.file,
        "line": problem.line,
        "column": problem.column,
        "source": problem.source_line,
        "included_from": included_from,
    })
}
