//! Small widgets that several panels share.

use std::ops::Range;

use eframe::egui::{
    Align, Align2, Button, Color32, Label, Layout, Painter, Rect, Response, RichText, Role, ScrollArea, Sense, Stroke,
    TextEdit, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::icon::Icon;
use super::row::Row;
use super::theme;

/// The strip at the top of a panel. Its content runs from left to right.
pub fn title_bar<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.spacing_mut().item_spacing.y = 0.0;
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::BAR_HEIGHT));
    ui.painter().rect_filled(rect, 0, theme::raised());
    let inside = rect.shrink2(vec2(theme::PADDING, 0.0));
    let mut bar = ui.new_child(UiBuilder::new().max_rect(inside).layout(Layout::left_to_right(Align::Center)));
    bar.shrink_clip_rect(rect);
    content(&mut bar)
}

pub fn title(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).font(theme::TITLE).color(theme::strong())).truncate());
}

/// Lays `content` out from the right end of the line.
pub fn from_right<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), content).inner
}

/// Goes back to laying out from the left, in the room that [`from_right`] has left.
pub fn from_left<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), content).inner
}

/// Content with a margin, inside a panel whose lists run from edge to edge.
pub fn padded<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let inside = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.take_available_width();
        content(ui)
    };
    theme::padded().show(ui, inside).inner
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).color(theme::weak())).wrap());
}

/// What a panel says in place of content: what is missing, and how to get it.
pub fn empty(ui: &mut Ui, headline: &str, advice: &str) {
    let room = ui.available_rect_before_wrap();
    let width = (room.width() - 3.0 * theme::PADDING).clamp(0.0, 340.0);
    let place = Rect::from_center_size(room.center(), vec2(width, room.height().min(70.0)));
    let mut inside = ui.new_child(UiBuilder::new().max_rect(place).layout(Layout::top_down(Align::Center)));
    inside.spacing_mut().item_spacing.y = 4.0;
    inside.label(RichText::new(headline).font(theme::TITLE));
    note(&mut inside, advice);
    ui.advance_cursor_after_rect(room);
}

/// A heading inside a list, which folds what follows it. Returns whether that is to be shown.
pub fn section(ui: &mut Ui, heading: &str, aside: &str, open_at_first: bool) -> bool {
    let id = ui.make_persistent_id(heading);
    let open = ui.data(|data| data.get_temp(id)).unwrap_or(open_at_first);
    let mut row = Row::new(ui, false);
    row.icon(if open { Icon::Unfolded } else { Icon::Folded }, theme::weak());
    row.text(heading, theme::BODY, theme::strong()).trailing(aside, theme::SMALL, theme::faint());
    if row.finish().clicked() {
        ui.data_mut(|data| data.insert_temp(id, !open));
    }
    open
}

/// A name and its value, in two columns.
pub fn value_row(ui: &mut Ui, depth: usize, name: &str, value: &str, color: Color32) -> Response {
    let mut row = Row::new(ui, false);
    let column = (row.width() * 0.5).min((name.len() as f32 * 7.0).max(170.0)) - depth as f32 * Icon::SIZE;
    row.indent(depth).cell(column, name, theme::BODY, theme::weak()).text(value, theme::CODE, color).finish()
}

/// A scrolling list that lays out only the rows in sight. It scrolls to `current` whenever that changes.
pub fn list(ui: &mut Ui, name: &str, length: usize, current: Option<usize>, rows: impl FnOnce(&mut Ui, Range<usize>)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let id = ui.make_persistent_id((name, "followed"));
    let (followed, offset) = ui.data(|data| data.get_temp::<(Option<usize>, f32)>(id)).unwrap_or_default();
    let mut area = ScrollArea::vertical().id_salt(name).auto_shrink(false).min_scrolled_height(0.0);
    if let Some(index) = current.filter(|_| current != followed) {
        let (top, height) = (index as f32 * theme::ROW_HEIGHT, ui.available_height());
        if top < offset || top + theme::ROW_HEIGHT > offset + height {
            let last = length as f32 * theme::ROW_HEIGHT - height;
            area = area.vertical_scroll_offset((top - height / 2.0).min(last).max(0.0));
        }
    }
    let offset = area.show_rows(ui, theme::ROW_HEIGHT, length, rows).state.clamped_offset().y;
    ui.data_mut(|data| data.insert_temp(id, (current, offset)));
}

pub fn icon(ui: &mut Ui, icon: Icon, color: Color32) {
    let (_, rect) = ui.allocate_space(vec2(Icon::SIZE, Icon::SIZE));
    icon.paint(ui.painter(), rect.center(), color);
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, lit: bool) -> Response {
    let response = ui.allocate_response(vec2(26.0, theme::ROW_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if lit || response.hovered() {
        let fill = if lit { theme::ACCENT_FILL } else { theme::control_hovered() };
        ui.painter().rect_filled(response.rect, theme::RADIUS, fill);
    }
    icon.paint(ui.painter(), response.rect.center(), if lit { theme::strong() } else { theme::ink() });
    response
}

/// A line of text to edit, as high as a button.
pub fn field<'a>(text: &'a mut String, hint: &'a str) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(hint).margin(vec2(7.0, 3.0))
}

/// The button for what most people came to do.
pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(RichText::new(label).color(theme::UNTINTED)).fill(theme::ACCENT_FILL))
}

/// A small label that can be clicked. It is tinted while `lit`, so it serves as a switch too.
pub fn chip(ui: &mut Ui, label: &str, color: Color32, lit: bool) -> Response {
    let ink = if lit { color } else { theme::weak() };
    let galley = ui.painter().layout_no_wrap(label.to_owned(), theme::SMALL, ink);
    let response = ui.allocate_response(vec2(galley.size().x + 14.0, 19.0), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), lit, label));
    if lit {
        ui.painter().rect_filled(response.rect, theme::RADIUS, theme::wash(color));
    }
    if response.hovered() {
        ui.painter().rect_filled(response.rect, theme::RADIUS, theme::hovered());
    }
    ui.painter().galley(response.rect.center() - galley.size() / 2.0, galley, ink);
    response
}

/// A chip that flips `on`.
pub fn switch(ui: &mut Ui, on: &mut bool, label: &str, color: Color32) -> Response {
    let response = chip(ui, label, color, *on);
    *on ^= response.clicked();
    response
}

pub fn tab(ui: &mut Ui, label: &str, current: bool) -> Response {
    let width = ui.painter().layout_no_wrap(label.to_owned(), theme::BODY, theme::ink()).size().x;
    let response = ui.allocate_response(vec2(width + 10.0, theme::BAR_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, current, label));
    let rect = response.rect;
    let ink = if current || response.hovered() { theme::strong() } else { theme::weak() };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, theme::BODY, ink);
    if current {
        ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, Stroke::new(2.0, theme::accent()));
    }
    response
}

/// A health bar.
pub fn meter(painter: &Painter, rect: Rect, fraction: f32) {
    painter.rect_filled(rect, 2, theme::control_hovered());
    if fraction > 0.0 {
        let filled = rect.with_max_x(rect.left() + (rect.width() * fraction.min(1.0)).max(2.0));
        painter.rect_filled(filled, 2, theme::health(fraction));
    }
}

/// Text on a dark plate, which reads well over any picture. Returns the plate.
pub fn plate(painter: &Painter, at: eframe::egui::Pos2, anchor: Align2, text: String, color: Color32) -> Rect {
    let galley = painter.layout_no_wrap(text, theme::SMALL, color);
    let rect = anchor.anchor_size(at, galley.size() + vec2(10.0, 4.0));
    painter.rect_filled(rect, theme::RADIUS, theme::shade());
    painter.galley(rect.center() - galley.size() / 2.0, galley, color);
    rect
}

/// `1 hook`, `2 hooks`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// A variant's name as a label: `Native Think` becomes `Native think`.
pub fn sentence_case(name: impl Into<&'static str>) -> String {
    let name = name.into();
    let (first, rest) = name.split_at(name.len().min(1));
    first.to_owned() + &rest.to_lowercase()
}
