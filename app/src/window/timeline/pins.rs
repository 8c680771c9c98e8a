//! Marks on the ruler: breakpoint hits, bookmarks, and where a branch parts from the other run.

use borscope_traces::Position;
use eframe::egui::{Align2, Painter, Rect, Stroke, pos2};

use super::span::Scale;
use crate::window::look::{theme, widgets};
use crate::window::session::Shown;

const LEVEL_NAME_WIDTH: f32 = 110.0;

/// Whether a tick's label that begins at `x` would run into the name of a level.
pub fn is_under_level_name(x: f32, ruler: Rect, scale: Scale, trace: &borscope_traces::Trace) -> bool {
    let mut lefts = trace.index().levels.iter().map(|&(start, _)| scale.x(trace.time(start)).max(ruler.left()));
    lefts.any(|left| (left - super::LABEL_WIDTH..left + LEVEL_NAME_WIDTH).contains(&x))
}

pub fn paint(painter: &Painter, ruler: Rect, scale: Scale, shown: &Shown, matches: &[borscope_traces::Match]) {
    let trace = shown.trace;
    let x = |position: Position| scale.x(trace.time(position));
    for found in spaced(matches, |found| found.at, ruler, scale, trace) {
        painter.vline(x(found.at), ruler.bottom() - 3.0..=ruler.bottom(), Stroke::new(2.0, theme::strong()));
    }
    for hit in spaced(&shown.debug.hits.result, |hit| hit.moment.position, ruler, scale, trace) {
        painter.circle_filled(
            pos2(x(hit.moment.position), ruler.bottom() - 3.0),
            2.5,
            if shown.debug.stops(hit) { theme::danger() } else { theme::accent() },
        );
    }
    for finding in shown.findings {
        let (centre, severity) = (pos2(x(finding.at), ruler.bottom() + 9.0), finding.severity);
        painter.circle_filled(centre, 7.0, theme::surface());
        crate::window::look::icon::Icon::Severity(severity).paint(painter, centre, theme::severity(severity));
    }
    let flag = |position, text: &str, color| {
        painter.vline(x(position), painter.clip_rect().y_range(), Stroke::new(1.0, color));
        widgets::plate(
            painter,
            pos2(x(position) + 6.0, ruler.bottom() + 4.0),
            Align2::LEFT_TOP,
            text.chars().take(40).collect(),
            color,
        );
    };
    let levels = &trace.index().levels;
    for (index, &(start, path)) in levels.iter().enumerate() {
        // The name stays in sight for as long as any of its level does.
        let end = levels.get(index + 1).map_or(ruler.right(), |&(next, _)| x(next).min(ruler.right()));
        let name = trace.name(path).rsplit(['/', '\\']).next().unwrap_or_default().into();
        let within = painter
            .with_clip_rect(painter.clip_rect().with_max_x(end.min(x(start).max(ruler.left()) + LEVEL_NAME_WIDTH)));
        painter.vline(x(start), painter.clip_rect().y_range(), Stroke::new(1.0, theme::accent()));
        let (left, name) =
            (x(start).max(ruler.left()) + 1.0, painter.layout_no_wrap(name, theme::SMALL, theme::accent()));
        within.galley(pos2(left + 5.0, ruler.center().y - name.size().y / 2.0), name, theme::accent());
    }
    for bookmark in &shown.debug.bookmarks {
        flag(bookmark.position, if bookmark.note.is_empty() { "bookmark" } else { &bookmark.note }, theme::good());
    }
    if let Some(difference) =
        shown.debug.comparison.as_ref().and_then(|comparison| comparison.difference.as_ref()?.as_ref())
    {
        flag(difference.at[0], "the runs part here", theme::warning());
    }
}

/// One of the items in sight for each few pixels, however many there are.
fn spaced<'a, T>(
    mut items: &'a [T],
    at: fn(&T) -> Position,
    ruler: Rect,
    scale: Scale,
    trace: &'a borscope_traces::Trace,
) -> impl Iterator<Item = &'a T> {
    let mut left = ruler.left();
    std::iter::from_fn(move || {
        let from = trace.position_at(scale.tick(left));
        let item;
        (item, items) = items[items.partition_point(|item| at(item) < from)..].split_first()?;
        left = scale.x(trace.time(at(item))).max(left) + 3.0;
        (left <= ruler.right() + 3.0).then_some(item)
    })
}
