//! How long an entity waits between think events.

use borscope_traces::{Cadence, Trace};
use eframe::egui::{Label, RichText, Ui, vec2};

use super::cadence::look;
use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};

pub fn show(ui: &mut Ui, trace: &Trace, cadence: &Cadence) {
    let summary = match cadence.catching_up(trace) {
        (0, _) => "No frame caught up more than one think event.".into(),
        (frames, most) => {
            format!("{} caught up several think events, {most} at most.", widgets::count(frames, "frame", "frames"))
        }
    };
    widgets::padded(ui, |ui| ui.add(Label::new(RichText::new(summary).color(theme::weak())).wrap()));
    let rows: Vec<_> = cadence.histogram(trace).into_iter().collect();
    let most = rows.iter().map(|&(_, count)| count).max().unwrap_or(1) as f32;
    widgets::list(ui, "histogram", rows.len(), None, |ui, visible| {
        for &((ticks, setter), count) in &rows[visible] {
            let (mut row, milliseconds) =
                (Row::new(ui, false), u64::from(ticks) * 1000 / u64::from(trace.about.constants.game_speed.max(1)));
            row.cell(66.0, widgets::count(ticks as usize, "tick", "ticks"), theme::BODY, theme::ink());
            row.cell(60.0, format!("{milliseconds} ms"), theme::SMALL, theme::weak());
            row.cell(96.0, borscope_traces::plain(setter), theme::SMALL, look(setter).0).number(40.0, count);
            let (room, rect) = (row.width(), row.finish().rect);
            let bar = eframe::egui::Rect::from_min_size(
                rect.right_top() + vec2(-theme::PADDING - room, 6.0),
                vec2((room * count as f32 / most).max(2.0), 10.0),
            );
            ui.painter().rect_filled(bar, 2, look(setter).0);
        }
    });
}
