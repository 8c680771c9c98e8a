//! Every colour, font and size of the window. Other files ask for them by purpose.

use borscope_traces::Severity;
use borscope_traces::event::Phase;
use eframe::egui::{
    Color32, Context, CornerRadius, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow, Stroke, Style,
    TextStyle, Theme, Visuals, vec2,
};

/// Behind the stage, the lanes and the plots.
pub const CANVAS: Color32 = Color32::from_rgb(0x0d, 0x0f, 0x13);
pub const PANEL: Color32 = Color32::from_rgb(0x14, 0x17, 0x1c);
/// Title bars, cards and menus.
pub const RAISED: Color32 = Color32::from_rgb(0x1b, 0x1f, 0x26);
pub const CONTROL: Color32 = Color32::from_rgb(0x26, 0x2b, 0x35);
pub const CONTROL_HOVERED: Color32 = Color32::from_rgb(0x32, 0x39, 0x46);
pub const HOVERED: Color32 = Color32::from_rgba_premultiplied(10, 11, 13, 12);
pub const SELECTED: Color32 = Color32::from_rgb(0x1a, 0x2c, 0x49);
pub const LINE: Color32 = Color32::from_rgb(0x28, 0x2d, 0x37);
pub const GRID: Color32 = Color32::from_rgb(0x19, 0x1d, 0x24);
/// Dims whatever lies under it.
pub const SHADE: Color32 = Color32::from_rgba_premultiplied(6, 7, 9, 190);
/// Leaves an image's colours as they are.
pub const UNTINTED: Color32 = Color32::WHITE;

pub const STRONG: Color32 = Color32::from_rgb(0xf4, 0xf6, 0xf9);
pub const TEXT: Color32 = Color32::from_rgb(0xcd, 0xd2, 0xdb);
pub const WEAK: Color32 = Color32::from_rgb(0x8f, 0x97, 0xa6);
pub const FAINT: Color32 = Color32::from_rgb(0x62, 0x6a, 0x79);

pub const ACCENT: Color32 = Color32::from_rgb(0x6a, 0xa8, 0xff);
pub const ACCENT_FILL: Color32 = Color32::from_rgb(0x2a, 0x66, 0xd0);
pub const CURSOR: Color32 = STRONG;
pub const GOOD: Color32 = Color32::from_rgb(0x6f, 0xcf, 0x8f);
pub const WARNING: Color32 = Color32::from_rgb(0xf0, 0xc0, 0x5a);
pub const DANGER: Color32 = Color32::from_rgb(0xff, 0x6b, 0x72);
pub const FROZEN: Color32 = Color32::from_rgb(0x8f, 0xd8, 0xf5);

pub const BODY_BOX: Color32 = ACCENT;
pub const ATTACK_BOX: Color32 = DANGER;
pub const RANGE_BOX: Color32 = WARNING;
pub const TERRAIN: Color32 = GOOD;
pub const AI_TARGET: Color32 = Color32::from_rgb(0xf5, 0x8f, 0xd0);

pub const ROW_HEIGHT: f32 = 22.0;
pub const BAR_HEIGHT: f32 = 30.0;
/// The space between a panel's edge and its content.
pub const PADDING: f32 = 10.0;
pub const RADIUS: u8 = 4;
pub const HAIRLINE: Stroke = Stroke { width: 1.0, color: LINE };

pub const BANNER: FontId = FontId::proportional(34.0);
pub const HEADING: FontId = FontId::proportional(17.0);
pub const TITLE: FontId = FontId::proportional(13.5);
pub const BODY: FontId = FontId::proportional(13.0);
pub const SMALL: FontId = FontId::proportional(11.5);
pub const CODE: FontId = FontId::monospace(11.5);
pub const SMALL_CODE: FontId = FontId::monospace(10.0);

/// A phase has this colour in every panel.
pub fn phase(phase: Phase) -> Color32 {
    match phase {
        Phase::Global => Color32::from_rgb(0x9a, 0xa4, 0xb8),
        Phase::UpdateEntity => Color32::from_rgb(0x45, 0xb8, 0xac),
        Phase::Action => Color32::from_rgb(0xee, 0xa5, 0x52),
        Phase::NativeThink => Color32::from_rgb(0x5f, 0x97, 0xf0),
        Phase::Thinkscript => Color32::from_rgb(0xc7, 0x92, 0xff),
        Phase::Animation => Color32::from_rgb(0x9c, 0xcc, 0x65),
        Phase::Collision => Color32::from_rgb(0xf5, 0x7f, 0x8f),
        Phase::Movement => Color32::from_rgb(0xd4, 0xc4, 0x9a),
    }
}

pub fn token(token: Option<borscope_debugger::source::Token>) -> Color32 {
    use borscope_debugger::source::Token;
    match token {
        Some(Token::Comment) => FAINT,
        Some(Token::Text) => phase(Phase::Animation),
        Some(Token::Directive) => phase(Phase::Collision),
        Some(Token::Number) => phase(Phase::Action),
        Some(Token::Keyword) => phase(Phase::Thinkscript),
        Some(Token::Function) => ACCENT,
        Some(Token::Name) | None => TEXT,
    }
}

pub fn severity(severity: Severity) -> Color32 {
    match severity {
        Severity::Note => ACCENT,
        Severity::Warning => WARNING,
        Severity::Error => DANGER,
    }
}

/// The colour of a health bar that is filled this far.
pub fn health(fraction: f32) -> Color32 {
    match fraction {
        ..0.25 => DANGER,
        ..0.5 => WARNING,
        _ => GOOD,
    }
}

/// Tells entities apart where only their identity matters.
pub fn series(number: u32) -> Color32 {
    // Steps of the golden ratio keep neighbouring numbers far apart in hue.
    let hue = (f64::from(number) * 0.618_034).fract() as f32;
    eframe::egui::ecolor::HsvaGamma { h: hue, s: 0.45, v: 0.9, a: 1.0 }.into()
}

/// A colour as a background for text of that same colour.
pub fn wash(color: Color32) -> Color32 {
    color.gamma_multiply(0.15)
}

pub fn panel() -> Frame {
    Frame::new().fill(PANEL)
}

pub fn padded() -> Frame {
    Frame::new().inner_margin(PADDING)
}

pub fn card() -> Frame {
    padded().fill(RAISED).stroke(HAIRLINE).corner_radius(6)
}

pub fn dialog() -> Frame {
    card().inner_margin(18).corner_radius(8).shadow(SHADOW)
}

const SHADOW: Shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: Color32::from_black_alpha(120) };

/// Gives the context our fonts and style.
pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.all_styles_mut(style);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    // The code font has the arrows and the letters that the text font lacks.
    let code = fonts.families[&FontFamily::Monospace].clone();
    fonts.families.entry(FontFamily::Proportional).or_default().extend(code.into_iter().take(1));
    fonts
}

fn style(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, SMALL),
        (TextStyle::Body, BODY),
        (TextStyle::Button, BODY),
        (TextStyle::Monospace, CODE),
        (TextStyle::Heading, HEADING),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(9.0, 3.0);
    spacing.interact_size = vec2(36.0, ROW_HEIGHT);
    spacing.menu_margin = Margin::same(6);
    spacing.extra_text_line_spacing = 2.0;
    spacing.tooltip_width = 420.0;
    spacing.combo_height = 360.0;
    spacing.scroll.bar_width = 7.0;

    style.visuals = Visuals {
        panel_fill: PANEL,
        window_fill: RAISED,
        window_stroke: Stroke::new(1.0, CONTROL_HOVERED),
        extreme_bg_color: CANVAS,
        faint_bg_color: RAISED,
        weak_text_color: Some(WEAK),
        hyperlink_color: ACCENT,
        warn_fg_color: WARNING,
        error_fg_color: DANGER,
        popup_shadow: SHADOW,
        menu_corner_radius: CornerRadius::same(6),
        ..Visuals::dark()
    };
    style.visuals.selection.bg_fill = ACCENT_FILL;
    style.visuals.selection.stroke = Stroke::new(1.0, STRONG);
    let widgets = &mut style.visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, CONTROL, TEXT),
        (&mut widgets.hovered, CONTROL_HOVERED, STRONG),
        (&mut widgets.active, CONTROL_HOVERED, STRONG),
        (&mut widgets.open, CONTROL, STRONG),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.2, text);
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = HAIRLINE;
}
