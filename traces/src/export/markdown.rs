//! A summary to paste into a bug report.

use std::io::{self, Write};

use crate::{Printable, Step, Trace};

/// How many rows a list has at most.
const MOST_ROWS: usize = 20;

/// Text from a game or a stranger, made so that no renderer takes any of it for markup or a link.
fn text(text: impl AsRef<str>) -> String {
    let escape = |letter: char| match letter {
        '&' | '<' | '>' => format!("&#{};", u32::from(letter)),
        _ if letter.is_ascii_punctuation() && !",;?%'\"/".contains(letter) => format!("\\{letter}"),
        _ => letter.into(),
    };
    Printable(text.as_ref().trim()).to_string().chars().map(escape).collect()
}

impl Trace {
    pub(super) fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let (about, setup) = (&self.about, &self.about.setup);
        writeln!(out, "# Bug report: {}\n", text(&about.game))?;
        about.description.lines().try_for_each(|line| writeln!(out, "{}\n", text(line)))?;
        let level = setup.level.as_ref().map_or_else(
            || {
                format!(
                    "entry {} of set {}",
                    setup.entry.map_or("one".into(), |entry| entry.to_string()),
                    setup.set.unwrap_or(0)
                )
            },
            text,
        );
        let level = if setup.level.is_none() && setup.entry.is_none() { "the first level".into() } else { level };
        let players: Vec<_> = setup.players.iter().filter_map(|player| player.model.as_ref()).map(text).collect();
        let players = if players.is_empty() { "the default player".into() } else { players.join(" and ") };
        writeln!(
            out,
            "## Steps\n\n1. Start {level} as {players}, with seed {}, at {} frames a second.",
            setup.seed, setup.fps
        )?;
        setup
            .arena
            .iter()
            .flatten()
            .try_for_each(|entity| writeln!(out, "   - In place of the level's entries: {}", text(&entity.model)))?;
        setup
            .health
            .iter()
            .try_for_each(|(model, health)| writeln!(out, "   - {} has {health} health", text(model)))?;
        setup.edits.iter().try_for_each(|edit| {
            writeln!(
                out,
                "   - A what-if change in frame {}: {}",
                edit.frame.map_or(0, |frame| frame.0),
                text(&edit.code)
            )
        })?;
        let cursor = about.cursor.unwrap_or(self.end());
        writeln!(
            out,
            "2. Play the input that the trace holds. It covers ticks {} to {}.",
            self.clock(Step(0)).0,
            self.tick_at(self.end())
        )?;
        writeln!(out, "3. Look at tick {}.", self.tick_at(cursor))?;
        let mut list = |heading: &str, rows: Vec<String>| {
            (!rows.is_empty()).then(|| writeln!(out, "\n## {heading}\n")).transpose()?;
            rows.iter().take(MOST_ROWS).try_for_each(|row| writeln!(out, "- {row}"))?;
            (rows.len() > MOST_ROWS).then(|| writeln!(out, "- and {} more", rows.len() - MOST_ROWS)).transpose()
        };
        list(
            "Error",
            about
                .failure
                .iter()
                .map(|failure| text(format!("{}: {}", failure.place().unwrap_or_default(), failure.message)))
                .collect(),
        )?;
        let finding = |finding: crate::Finding| {
            let place = finding.line.map(|line| format!(", {}", text(self.short_place(line)))).unwrap_or_default();
            format!("**{}** at tick {}{place}: {}", finding.id, self.tick_at(finding.at), text(finding.message))
        };
        list("Findings", self.findings().into_iter().map(finding).collect())?;
        let lethal = self.index().wounds.iter().filter(|wound| wound.outcome.is_lethal());
        if let Some(wound) = lethal.min_by_key(|wound| wound.span.end.0.abs_diff(cursor.0)) {
            let pipeline = self.pipeline(wound);
            let stages = pipeline.stages.iter().flat_map(|report| {
                report.notes.iter().map(|(_, note)| text(format!("{}: {note}", <&str>::from(report.stage))))
            });
            list(
                &format!("The lethal hit at tick {}", self.tick_at(wound.span.end)),
                [text(&pipeline.verdict)].into_iter().chain(stages).collect(),
            )?;
        }
        if let Some(entity) = about.selected {
            list(
                &format!("The schedule of {}", text(self.entity_label(entity))),
                vec![text(self.think_verdict(entity, self.step_at(cursor)))],
            )?;
        }
        list(
            "Bookmarks",
            about
                .bookmarks
                .iter()
                .map(|mark| format!("Tick {}: {}", self.tick_at(mark.position), text(&mark.note)))
                .collect(),
        )?;
        let logs = self.index().messages.iter().rev().filter(|&&(at, _)| at <= cursor).take(MOST_ROWS / 2);
        let mut logs: Vec<_> = logs
            .map(|&(at, event)| format!("Tick {}: {}", self.tick_at(at), text(self.describe(event).to_string())))
            .collect();
        logs.reverse();
        list("The last lines of the log", logs)?;
        let exactness = if self.index().inexact_from.is_some() {
            " The game uses a name that it does not simulate, so OpenBOR may differ."
        } else {
            ""
        };
        writeln!(
            out,
            "\nRecorded with borscope {}. This is borscope's simulation of the game, not a run of OpenBOR.{exactness}",
            text(&about.borscope_version)
        )
    }
}
