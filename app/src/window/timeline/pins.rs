//! Marks on the ruler: breakpoint hits, bookmarks, and where a branch parts from the other run.

use borscope_traces::Position;
use eframe::egui::{Align2, Painter, Rect, Stroke, pos2};

use super::span::Scale;
use crate::window::look::{theme, widgets};
use crate::window::session::Shown;

pub fn paint(painter: &Painter, ruler: Rect, scale: Scale, shown: &Shown) {
    let (trace, hits) = (shown.trace, &shown.debug.hits.result);
    let x = |position: Position| scale.x(trace.time(position));
    // One hit is drawn for each few pixels, however many there are.
    let after = |x: f32| {
        let position = trace.position_at(scale.tick(x));
        hits.get(hits.partition_point(|hit| hit.moment.position <= position))
    };
    let spaced = std::iter::successors(after(ruler.left()), |hit| after(x(hit.moment.position) + 3.0).filter(|next| next.moment > hit.moment));
    for hit in spaced.take_while(|hit| x(hit.moment.position) <= ruler.right()) {
        painter.circle_filled(pos2(x(hit.moment.position), ruler.bottom() - 3.0), 2.5, if shown.debug.stops(hit) { theme::DANGER } else { theme::ACCENT });
    }
    for finding in shown.findings {
        let (centre, severity) = (pos2(x(finding.at), ruler.center().y), finding.severity);
        painter.circle_filled(centre, 7.0, theme::PANEL);
        crate::window::look::icon::Icon::Severity(severity).paint(painter, centre, theme::severity(severity));
    }
let flag = |position, text: &str, color| {
        painter.vline(x(position), painter.clip_rect().y_range(), Stroke::new(1.0, color));
        widgets::plate(painter, pos2(x(position) + 6.0, ruler.bottom() + 4.0), Align2::LEFT_TOP, text.chars().take(40).collect(), color);
    };
    for bookmark in &shown.debug.bookmarks {
        flag(bookmark.position, if bookmark.note.is_empty() { "bookmark" } else { &bookmark.note }, theme::GOOD);
    }
    if let Some(difference) = shown.debug.comparison.as_ref().and_then(|comparison| comparison.difference.as_ref()?.as_ref()) {
        flag(difference.at[0], "the runs part here", theme::WARNING);
    }
}
