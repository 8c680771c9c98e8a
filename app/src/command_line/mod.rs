//! The command line.

mod check;
mod compare;
mod export;
mod listing;
mod run;
mod start;

use std::path::PathBuf;
use std::process::ExitCode;

use borscope_traces::Printable;
use clap::{Parser, Subcommand};

pub use start::StartOptions;

const EXAMPLES: &str = "\
Examples:
  borscope                                   open the window
  borscope MyGame --level lv1.txt            open a game in the window, at a level
  borscope run MyGame --input keys.txt --out bug.bortrace
  borscope check MyGame --target 4.0
  borscope export bug.bortrace --format markdown --out bug.md
  borscope findings bug.bortrace
  borscope query bug.bortrace \"model:grunt kind:health\"
  borscope replay bug.bortrace MyGame

Exit status: 0 if all went well, 1 if the game has an error or the runs differ, 2 for bad usage or a file that cannot be read.";

/// A time-travel debugger and timeline inspector for OpenBOR games.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A game's folder, its data folder, a .pak or a trace, to open in the window
    path: Option<PathBuf>,
    #[command(flatten)]
    start: StartOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Run a game without the window, and record it
    Run(run::Options),
    /// Load every model, level and script without running, and list all problems
    Check(check::Options),
    /// Write a trace in another format
    Export(export::Options),
    /// List the mistakes that a recorded run shows
    Findings(listing::Options),
    /// List the events of a trace that match a filter
    Query(listing::QueryOptions),
    /// Show where two traces first differ
    Diff(compare::DiffOptions),
    /// Play a trace's input in a game, and say whether it still does the same
    Replay(compare::ReplayOptions),
}

/// What a command found, once it could be carried out.
#[derive(PartialEq)]
enum Verdict {
    Fine,
    Faulty,
}

fn with_engine_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(borscope_debugger::STACK_SIZE).spawn_scoped(scope, work);
        thread.expect("the system can start a thread").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // Compiling a deeply nested script recurses as far as running one.
    _ = rayon::ThreadPoolBuilder::new().stack_size(borscope_debugger::STACK_SIZE).build_global();
    let result = match arguments.command {
        Some(Command::Run(options)) => with_engine_stack(|| run::run(&options)),
        Some(Command::Check(options)) => check::check(&options),
        Some(Command::Export(options)) => export::export(&options),
        Some(Command::Findings(options)) => listing::findings(&options),
        Some(Command::Query(options)) => listing::query(&options),
        Some(Command::Diff(options)) => compare::diff(&options),
        Some(Command::Replay(options)) => with_engine_stack(|| compare::replay(&options)),
        None => open_window(arguments.path, &arguments.start),
    };
    match result {
        Ok(verdict) => u8::from(verdict == Verdict::Faulty).into(),
        // Whoever reads the output, such as `head`, has had enough.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            match error.downcast_ref::<Box<borscope_traces::Problem>>() {
                Some(problem) => eprintln!("{problem}"),
                None => eprintln!("error: {}", Printable(&format!("{error:#}"))),
            }
            ExitCode::from(2)
        }
    }
}

#[cfg(feature = "window")]
fn open_window(path: Option<PathBuf>, start: &StartOptions) -> anyhow::Result<Verdict> {
    let chosen =
        (*start != StartOptions::default()).then(|| anyhow::Ok((start.setup()?, start.keys()?))).transpose()?;
    crate::window::open(path, chosen).map_err(|error| anyhow::anyhow!("cannot open the window: {error}"))?;
    Ok(Verdict::Fine)
}

#[cfg(not(feature = "window"))]
fn open_window(_path: Option<PathBuf>, _start: &StartOptions) -> anyhow::Result<Verdict> {
    anyhow::bail!("this build has no window; see `borscope --help` for its commands")
}
