//! What ran in the tick at the cursor, and what did not.

use borscope_traces::event::{Event, Phase, Scope};
use borscope_traces::{Filter, Line, Position, Severity, Subject};
use eframe::egui::{Color32, Ui};

use crate::window::look::icon::Icon;
use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};
use crate::window::memo::Memo;
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

#[derive(Default)]
pub struct TickPanel {
    lines: Memo<(std::ops::Range<Position>, Filter), Vec<Line>>,
}

impl TickPanel {
    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        let span = shown.trace.span_of(shown.step);
        let lines =
            self.lines.get((span.clone(), shown.filter.clone()), || shown.trace.outline(shown.step, shown.filter));
        if lines.is_empty() {
            return widgets::empty(
                ui,
                "Nothing to show in this tick",
                "Step on with the arrow keys, or show what is hidden.",
            );
        }
        let is_recorded = |line: &Line| matches!(line.subject, Subject::Event(_));
        let current = lines
            .iter()
            .rposition(|line| is_recorded(line) && line.span.start <= shown.cursor)
            .filter(|_| shown.cursor < span.end);
        let followed = current.or_else(|| {
            lines.iter().position(|line| shown.selected.is_some() && line.subject.entity() == shown.selected)
        });
        widgets::list(ui, "tick", lines.len(), followed, |ui, visible| {
            for index in visible {
                let (line, mut row) = (&lines[index], Row::new(ui, Some(index) == current));
                let (wording, (icon, color)) = (shown.trace.describe_line(line), mark(line.subject));
                let ink = match line.subject.entity() {
                    Some(entity) if Some(entity) == shown.selected => theme::strong(),
                    _ if icon == Icon::Skip || !line.changed => theme::weak(),
                    _ => theme::ink(),
                };
                row.dim(is_recorded(line) && line.span.start > shown.cursor).indent(line.depth).icon(icon, color);
                if let Subject::Event(Event::Entered(Scope::Hook { script, .. })) = line.subject {
                    row.trailing(shown.trace.short_place(script), theme::SMALL_CODE, theme::faint());
                }
                let response = row
                    .text(wording.title, theme::BODY, ink)
                    .text(wording.detail, theme::SMALL, theme::weak())
                    .finish();
                if let (true, Subject::Event(event)) = (response.double_clicked(), line.subject)
                    && let Some(place) = event.source_line()
                {
                    requests.push(Request::ShowSource((shown.trace.name(place.file).into(), place.line)));
                } else if response.clicked() {
                    let scheduled = if let Subject::NotDue(_, state) = line.subject {
                        state.scheduled.map(|(at, _)| at)
                    } else {
                        None
                    };
                    requests.go(scheduled.unwrap_or(line.span.start), line.subject.entity());
                }
            }
        });
    }
}

fn mark(subject: Subject) -> (Icon, Color32) {
    let phase = |phase| (Icon::Phase(phase), theme::phase(phase));
    let Subject::Event(event) = subject else { return (Icon::Skip, theme::faint()) };
    match event {
        Event::Entered(Scope::Action(..)) => phase(Phase::Action),
        Event::Entered(Scope::NativeThink(..)) => phase(Phase::NativeThink),
        Event::Entered(Scope::Hook { phase: during, .. }) => phase(during),
        Event::Entered(Scope::Think { entity, .. }) => (Icon::Dot, theme::series(entity.0.get())),
        Event::Entered(Scope::Hit { .. } | Scope::Damage { .. }) => (Icon::Hit, theme::warning()),
        Event::Skipped { .. } | Event::HitRejected { .. } => (Icon::Skip, theme::weak()),
        Event::Frozen(..) | Event::Thawed(_) => (Icon::Frozen, theme::frozen()),
        Event::Wrote { .. } | Event::LocalSet(..) | Event::LocalsCleared => (Icon::Write, theme::faint()),
        Event::Spawned { .. } => (Icon::Spawn, theme::good()),
        Event::Removed { .. } => (Icon::Close, theme::danger()),
        Event::Warning { .. } | Event::Unsupported { .. } | Event::SlotMoved { lost_move: true, .. } => {
            (Icon::Severity(Severity::Warning), theme::warning())
        }
        _ => (Icon::Dot, theme::faint()),
    }
}
