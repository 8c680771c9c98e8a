//! Every colour, font and size of the window. Other files ask for them by purpose.

use borscope_traces::Severity;
use borscope_traces::event::Phase;
use eframe::egui::{
    Color32, Context, CornerRadius, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow, Stroke, Style,
    TextStyle, Theme, Visuals, vec2,
};

thread_local! {
    static CURRENT: std::cell::Cell<Theme> = const { std::cell::Cell::new(Theme::Dark) };
}

fn is_light() -> bool {
    CURRENT.get() == Theme::Light
}

const fn rgb(color: u32) -> Color32 {
    let [_, red, green, blue] = color.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

fn pick(dark: u32, light: u32) -> Color32 {
    rgb(if is_light() { light } else { dark })
}

/// Each colour in the dark theme and in the light one.
macro_rules! colors {
    ($($(#[$note:meta])* $name:ident: $dark:literal, $light:literal;)*) => {
        $($(#[$note])* pub fn $name() -> Color32 { pick($dark, $light) })*
    };
}

colors! {
    /// Behind the stage, the lanes and the plots.
    canvas: 0x0d0f13, 0xf3f4f7;
    surface: 0x14171c, 0xffffff;
    /// Title bars, cards and menus.
    raised: 0x1b1f26, 0xf0f2f5;
    control: 0x262b35, 0xe2e5eb;
    control_hovered: 0x323946, 0xd0d5de;
    selected: 0x1a2c49, 0xd6e6ff;
    rule: 0x282d37, 0xd5d9e0;
    grid: 0x191d24, 0xe6e9ee;
    strong: 0xf4f6f9, 0x10141b;
    ink: 0xcdd2db, 0x2b313c;
    weak: 0x8f97a6, 0x59616f;
    faint: 0x626a79, 0x838b99;
    accent: 0x6aa8ff, 0x1d63d1;
    good: 0x6fcf8f, 0x1c8746;
    warning: 0xf0c05a, 0xa66b00;
    danger: 0xff6b72, 0xd2303c;
    frozen: 0x8fd8f5, 0x1a8fb8;
}

pub fn hovered() -> Color32 {
    strong().gamma_multiply(0.05)
}

/// Behind words that lie over a picture.
pub fn shade() -> Color32 {
    canvas().gamma_multiply(0.8)
}

pub fn hairline() -> Stroke {
    Stroke::new(1.0, rule())
}

/// Leaves an image's colours as they are.
pub const UNTINTED: Color32 = Color32::WHITE;

pub const ACCENT_FILL: Color32 = Color32::from_rgb(0x2a, 0x66, 0xd0);

pub const BODY_BOX: Color32 = rgb(0x6aa8ff);
pub const ATTACK_BOX: Color32 = rgb(0xff6b72);
pub const RANGE_BOX: Color32 = rgb(0xf0c05a);
pub const TERRAIN: Color32 = rgb(0x6fcf8f);
pub const AI_TARGET: Color32 = Color32::from_rgb(0xf5, 0x8f, 0xd0);

pub const ROW_HEIGHT: f32 = 22.0;
pub const BAR_HEIGHT: f32 = 30.0;
/// The space between a panel's edge and its content.
pub const PADDING: f32 = 10.0;
pub const RADIUS: u8 = 4;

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
        Phase::Global => pick(0x9aa4b8, 0x5f6a80),
        Phase::UpdateEntity => pick(0x45b8ac, 0x14887c),
        Phase::Action => pick(0xeea552, 0xc26a0a),
        Phase::NativeThink => pick(0x5f97f0, 0x2b6cd4),
        Phase::Thinkscript => pick(0xc792ff, 0x8a45d9),
        Phase::Animation => pick(0x9ccc65, 0x4f8a12),
        Phase::Collision => pick(0xf57f8f, 0xd23f57),
        Phase::Movement => pick(0xd4c49a, 0x8c7a45),
    }
}

pub fn token(token: Option<borscope_debugger::source::Token>) -> Color32 {
    use borscope_debugger::source::Token;
    match token {
        Some(Token::Comment) => faint(),
        Some(Token::Text) => phase(Phase::Animation),
        Some(Token::Directive) => phase(Phase::Collision),
        Some(Token::Number) => phase(Phase::Action),
        Some(Token::Keyword) => phase(Phase::Thinkscript),
        Some(Token::Function) => accent(),
        Some(Token::Name) | None => ink(),
    }
}

pub fn severity(severity: Severity) -> Color32 {
    match severity {
        Severity::Note => accent(),
        Severity::Warning => warning(),
        Severity::Error => danger(),
    }
}

/// The colour of a health bar that is filled this far.
pub fn health(fraction: f32) -> Color32 {
    match fraction {
        ..0.25 => danger(),
        ..0.5 => warning(),
        _ => good(),
    }
}

/// Tells entities apart where only their identity matters.
pub fn series(number: u32) -> Color32 {
    // Steps of the golden ratio keep neighbouring numbers far apart in hue.
    let hue = (f64::from(number) * 0.618_034).fract() as f32;
    eframe::egui::ecolor::HsvaGamma {
        h: hue,
        s: if is_light() { 0.75 } else { 0.45 },
        v: if is_light() { 0.65 } else { 0.9 },
        a: 1.0,
    }
    .into()
}

/// A colour as a background for text of that same colour.
pub fn wash(color: Color32) -> Color32 {
    color.gamma_multiply(0.15)
}

pub fn panel() -> Frame {
    Frame::new().fill(surface())
}

pub fn padded() -> Frame {
    Frame::new().inner_margin(PADDING)
}

pub fn card() -> Frame {
    padded().fill(raised()).stroke(hairline()).corner_radius(6)
}

pub fn dialog() -> Frame {
    card().inner_margin(18).corner_radius(8).shadow(SHADOW)
}

const SHADOW: Shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: Color32::from_black_alpha(120) };

/// Gives the context our fonts and style.
pub fn install(context: &Context) {
    context.set_fonts(fonts());
    for theme in [Theme::Light, Theme::Dark] {
        CURRENT.set(theme);
        context.style_mut_of(theme, style);
    }
}

/// Takes up the theme that egui has, which follows the system's until the creator chooses one.
pub fn follow(context: &Context) {
    CURRENT.set(context.theme());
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
        panel_fill: surface(),
        window_fill: raised(),
        window_stroke: Stroke::new(1.0, control_hovered()),
        extreme_bg_color: pick(0x0d0f13, 0xe6e9ee),
        faint_bg_color: raised(),
        weak_text_color: Some(weak()),
        hyperlink_color: accent(),
        warn_fg_color: warning(),
        error_fg_color: danger(),
        popup_shadow: SHADOW,
        menu_corner_radius: CornerRadius::same(6),
        ..if is_light() { Visuals::light() } else { Visuals::dark() }
    };
    style.visuals.selection.bg_fill = ACCENT_FILL;
    style.visuals.selection.stroke = Stroke::new(1.0, UNTINTED);
    let widgets = &mut style.visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, surface(), ink()),
        (&mut widgets.inactive, control(), ink()),
        (&mut widgets.hovered, control_hovered(), strong()),
        (&mut widgets.active, control_hovered(), strong()),
        (&mut widgets.open, control(), strong()),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke = Stroke::new(1.2, text);
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = hairline();
}
