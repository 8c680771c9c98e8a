//! `borscope findings` and `borscope query`: lists from a trace.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use borscope_traces::event::{EntityId, SourceLine};
use borscope_traces::{Kind, Position, Printable, Search, Trace};
use serde_json::{Value, json};

use super::Verdict;
use super::export::open;

#[derive(clap::Args)]
pub struct Options {
    trace: PathBuf,
    /// Print an array of objects
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct QueryOptions {
    #[command(flatten)]
    listing: Options,
    /// Terms that must all hold, such as "model:grunt kind:health tick:100..200"
    #[arg(allow_hyphen_values = true)]
    filter: Search,
}

/// `fields`, and those of the moment, the entity and the line that apply.
fn located(
    mut fields: Value,
    trace: &Trace,
    at: Position,
    entity: Option<EntityId>,
    line: Option<SourceLine>,
) -> Value {
    fields["tick"] = trace.tick_at(at).into();
    entity.into_iter().for_each(|entity| fields["entity"] = entity.0.get().into());
    line.into_iter()
        .for_each(|line| (fields["file"], fields["line"]) = (trace.name(line.file).into(), line.line.into()));
    fields
}

fn print<Row>(
    options: &Options,
    rows: impl Iterator<Item = Row>,
    json: impl Fn(Row) -> Value,
    text: impl Fn(Row) -> String,
) -> anyhow::Result<Verdict> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    if options.json {
        serde::Serializer::collect_seq(&mut serde_json::Serializer::pretty(&mut out), rows.map(json))
            .map_err(std::io::Error::from)?;
        writeln!(out)?;
    } else {
        rows.into_iter().try_for_each(|row| writeln!(out, "{}", Printable(&text(row))))?;
    }
    Ok(out.flush().map(|()| Verdict::Fine)?)
}

pub fn findings(options: &Options) -> anyhow::Result<Verdict> {
    let trace = open(&options.trace)?;
    let json = |it: borscope_traces::Finding| {
        located(
            json!({"id": it.id, "severity": <&str>::from(it.severity), "message": it.message, "count": it.count}),
            &trace,
            it.at,
            it.entity,
            it.line,
        )
    };
    print(options, trace.findings().into_iter(), json, |it| {
        let place = it.line.map(|line| format!("{}:{}: ", trace.name(line.file), line.line)).unwrap_or_default();
        let repeats = if it.count > 1 { format!(", {} times", it.count) } else { String::new() };
        format!(
            "{place}{} [{}] at tick {}{repeats}: {}",
            <&str>::from(it.severity),
            it.id,
            trace.tick_at(it.at),
            it.message
        )
    })
}

pub fn query(QueryOptions { listing, filter }: &QueryOptions) -> anyhow::Result<Verdict> {
    let trace = open(&listing.trace)?;
    let json = |it: borscope_traces::Match| {
        let fields = json!({"kind": <&str>::from(Kind::of(it.event)), "message": trace.describe(it.event).to_string()});
        located(fields, &trace, it.at, it.entity, it.event.source_line())
    };
    print(listing, trace.search(filter), json, |it| format!("{} {}", trace.tick_at(it.at), trace.describe(it.event)))
}
