//! One line of a list, filled from both ends. Text that does not fit ends in an ellipsis and shows whole on hover.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align, Color32, FontId, Painter, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::icon::Icon;
use super::theme;

const GAP: f32 = 7.0;

pub struct Row {
    painter: Painter,
    response: Response,
    /// What is still empty.
    free: Rect,
    selected: bool,
    /// The texts added from the left, which name the row for screen readers.
    words: Vec<String>,
    elided: bool,
}

impl Row {
    pub fn new(ui: &mut Ui, selected: bool) -> Self {
        let response = ui.allocate_response(vec2(ui.available_width(), theme::ROW_HEIGHT), Sense::CLICK);
        Self::over(ui, response, selected)
    }

    /// A row in a place that the caller has already claimed.
    pub fn over(ui: &Ui, response: Response, selected: bool) -> Self {
        let painter = ui.painter().clone();
        if selected {
            painter.rect_filled(response.rect, 0, theme::selected());
        } else if response.hovered() {
            painter.rect_filled(response.rect, 0, theme::hovered());
        }
        let free = response.rect.shrink2(vec2(theme::PADDING, 0.0));
        Self { painter, response, free, selected, words: Vec::new(), elided: false }
    }

    /// Dims all that is added from here on.
    pub fn dim(&mut self, dimmed: bool) -> &mut Self {
        self.painter.set_opacity(if dimmed { 0.5 } else { 1.0 });
        self
    }

    /// Leaves room for `depth` levels of nesting, with a guide line for each.
    pub fn indent(&mut self, depth: usize) -> &mut Self {
        for _ in 0..depth.min(10) {
            let guide = self.take(Align::Min, Icon::SIZE - GAP).left() + Icon::SIZE / 2.0;
            self.painter.vline(self.painter.round_to_pixel_center(guide), self.free.y_range(), theme::hairline());
        }
        self
    }

    pub fn icon(&mut self, icon: Icon, color: Color32) -> &mut Self {
        let place = self.take(Align::Min, Icon::SIZE);
        icon.paint(&self.painter, place.center(), color);
        self
    }

    pub fn text(&mut self, text: impl Into<String>, font: FontId, color: Color32) -> &mut Self {
        self.put(Align::Min, None, text.into(), font, color)
    }

    /// Text in a column of a fixed width.
    pub fn cell(&mut self, width: f32, text: impl Into<String>, font: FontId, color: Color32) -> &mut Self {
        self.put(Align::Min, Some((width, Align::Min)), text.into(), font, color)
    }

    /// A number, right-aligned in a column of a fixed width.
    pub fn number(&mut self, width: f32, number: impl ToString) -> &mut Self {
        self.put(Align::Min, Some((width, Align::Max)), number.to_string(), theme::CODE, theme::faint())
    }

    /// Text at the right end. Add it before the text that may be cut short to make room for it.
    pub fn trailing(&mut self, text: impl Into<String>, font: FontId, color: Color32) -> &mut Self {
        self.put(Align::Max, None, text.into(), font, color)
    }

    /// A bar at the right end, filled to `fraction`, with its reading before it.
    pub fn meter(&mut self, reading: impl ToString, fraction: f32) -> &mut Self {
        let place = self.take(Align::Max, 34.0);
        super::widgets::meter(
            &self.painter,
            Rect::from_center_size(place.center(), vec2(place.width(), 4.0)),
            fraction,
        );
        self.trailing(reading.to_string(), theme::CODE, theme::ink())
    }

    pub fn width(&self) -> f32 {
        self.free.width()
    }

    pub fn finish(&mut self) -> Response {
        let name = self.words.join(" ");
        self.response.widget_info(|| WidgetInfo::selected(Role::ListItem, true, self.selected, &name));
        if self.elided { self.response.clone().on_hover_text(name) } else { self.response.clone() }
    }

    fn put(
        &mut self,
        end: Align,
        column: Option<(f32, Align)>,
        text: String,
        font: FontId,
        color: Color32,
    ) -> &mut Self {
        if text.is_empty() && column.is_none() {
            return self;
        }
        let room = column.map_or(f32::INFINITY, |(width, _)| width).min(self.free.width());
        let mut job = LayoutJob::simple_singleline(text.clone(), font, color);
        job.wrap = TextWrapping::truncate_at_width(room);
        let galley = self.painter.layout_job(job);
        self.elided |= galley.elided;
        let (width, align) = column.unwrap_or((galley.size().x, Align::Min));
        let place = self.take(end, width);
        // With no room for a letter or two, a lone ellipsis would only be clutter.
        if !galley.elided || room > 24.0 {
            let left = align.align_size_within_range(galley.size().x, place.x_range()).min;
            self.painter.galley(pos2(left, place.center().y - galley.size().y / 2.0), galley, color);
        }
        if end == Align::Min {
            self.words.push(text);
        }
        self
    }

    fn take(&mut self, end: Align, width: f32) -> Rect {
        let place = Rect::from_x_y_ranges(end.align_size_within_range(width, self.free.x_range()), self.free.y_range());
        if end == Align::Min {
            self.free.min.x = (place.right() + GAP).min(self.free.max.x);
        } else {
            self.free.max.x = (place.left() - GAP).max(self.free.min.x);
        }
        place
    }
}
