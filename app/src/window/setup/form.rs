//! The parts of a setup other than its level: players, arena, health, variables and the run's own numbers.

use borscope_traces::event::Screen;
use borscope_traces::{ArenaEntity, PLAYERS, PlayerSetup, Rules, Setup, SetupValue};
use eframe::egui::emath::Numeric;
use eframe::egui::{DragValue, Label, Popup, PopupCloseBehavior, RichText, TextEdit, Ui, vec2};

use crate::window::look::icon::Icon;
use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};
use crate::window::palette::contains_words;

const NAME_WIDTH: f32 = 170.0;
const LABEL_WIDTH: f32 = 120.0;

pub fn show(ui: &mut Ui, setup: &mut Setup, players: &[String], models: &[String]) {
    let about = "With none, player 1 joins as the game would have it.";
    let new = (setup.players.len() < PLAYERS).then(PlayerSetup::default);
    entries(ui, ("Players", "Add a player", about), &mut setup.players, new, |ui, player| {
        let mut model = player.model.take().unwrap_or_default();
        model_field(ui, "Player's model", "The game's choice", &mut model, players, models);
        player.model = Some(model).filter(|model| !model.is_empty());
        optional_number(ui, "weapon", &mut player.weapon, 1, 1);
    });

    let about = "Models that take the place of the level's own spawn entries.";
    let mut arena = setup.arena.clone().unwrap_or_default();
    let listed = arena.len();
    entries(ui, ("Arena", "Add a model", about), &mut arena, Some(ArenaEntity::default()), |ui, entity| {
        model_field(ui, "Arena model", "Model", &mut entity.model, models, &[]);
        optional_number(ui, "x", &mut entity.x, 200.0, f32::MIN);
        optional_number(ui, "z", &mut entity.z, 200.0, f32::MIN);
    });
    // A setup file may ask for an arena with nobody in it, which editing something else must not undo.
    if listed > 0 || !arena.is_empty() {
        setup.arena = Some(arena).filter(|arena| !arena.is_empty());
    }

    let about = "What the entities of a model start with.";
    let last_in_arena = setup.arena.iter().flatten().last().map(|entity| entity.model.clone());
    let new = Some((last_in_arena.unwrap_or_default(), 10));
    entries(ui, ("Health", "Add a health", about), &mut setup.health, new, |ui, (model, health)| {
        model_field(ui, "Model to set health for", "Model", model, models, &[]);
        ui.add(DragValue::new(health).range(1..=i32::MAX)).accessible_name("Starting health");
    });

    let about = "Set before the level starts, as a menu's script would have.";
    let new = Some((String::new(), SetupValue::Integer(0)));
    entries(ui, ("Global variables", "Add a variable", about), &mut setup.globals, new, |ui, (name, value)| {
        ui.add(field(name, "Name")).accessible_name("Variable's name");
        value_field(ui, value);
    });

    ui.label(RichText::new("Run").font(theme::TITLE).color(theme::strong()));
    run(ui, setup);
}

fn run(ui: &mut Ui, setup: &mut Setup) {
    labelled(ui, "Starts on", |ui| {
        choice(ui, &mut setup.screen, [(Screen::Level, "the level"), (Screen::Select, "the select screen")]);
    });
    labelled(ui, "Ends with", |ui| choice(ui, &mut setup.whole_set, [(false, "this level"), (true, "the whole set")]));
    labelled(ui, "Scrolled by", |ui| {
        let mut scroll = setup.scroll.unwrap_or_default();
        if ui.add(DragValue::new(&mut scroll).range(0.0..=1e6).suffix(" px")).accessible_name("Scroll").changed() {
            setup.scroll = Some(scroll).filter(|&scroll| scroll > 0.0);
        }
    });
    labelled(ui, "Frames a second", |ui| {
        let fps = DragValue::new(&mut setup.fps).range(4..=1000).clamp_existing_to_range(false);
        ui.add(fps).accessible_name("Frames a second");
    });
    labelled(ui, "Random seed", |ui| {
        // A drag value would round the seed to the precision of a float.
        let mut digits = setup.seed.to_string();
        if ui.add(field(&mut digits, "")).accessible_name("Random seed").changed() {
            setup.seed = if digits.is_empty() { 0 } else { digits.parse().unwrap_or(setup.seed) };
        }
    });
    labelled(ui, "Rules of", |ui| {
        choice(ui, &mut setup.rules, [(Rules::Engine, "the engine"), (Rules::Manual, "the manual")]);
        ui.label(RichText::new("where the two disagree").font(theme::SMALL).color(theme::faint()));
    });
}

/// A titled list whose lines can be added and removed.
fn entries<T>(
    ui: &mut Ui,
    (heading, add, about): (&str, &str, &str),
    items: &mut Vec<T>,
    new: Option<T>,
    mut line: impl FnMut(&mut Ui, &mut T),
) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(heading).font(theme::TITLE).color(theme::strong()));
        widgets::from_right(ui, |ui| {
            if new.is_some() && widgets::chip(ui, add, theme::accent(), true).clicked() {
                items.extend(new);
            }
        });
    });
    ui.add_space(-6.0);
    ui.label(RichText::new(about).font(theme::SMALL).color(theme::weak()));
    let mut index = 0;
    items.retain_mut(|item| {
        index += 1;
        let with_remove = |ui: &mut Ui| {
            line(ui, item);
            !widgets::from_right(ui, |ui| widgets::icon_button(ui, Icon::Close, "Remove", false).clicked())
        };
        ui.push_id((heading, index), |ui| ui.horizontal(with_remove).inner).inner
    });
    ui.separator();
}

fn labelled(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let width = ui.add(Label::new(RichText::new(label).color(theme::weak()))).rect.width();
        ui.add_space(LABEL_WIDTH - width);
        content(ui);
    });
}

fn choice<T: PartialEq, const N: usize>(ui: &mut Ui, current: &mut T, options: [(T, &str); N]) {
    for (option, label) in options {
        if widgets::chip(ui, label, theme::accent(), *current == option).clicked() {
            *current = option;
        }
    }
}

fn field<'a>(text: &'a mut String, hint: &'a str) -> TextEdit<'a> {
    widgets::field(text, hint).desired_width(NAME_WIDTH)
}

/// A model's name, with the matching names offered below it. `others` are offered once something is typed.
fn model_field(ui: &mut Ui, name: &str, hint: &str, model: &mut String, likely: &[String], others: &[String]) {
    let known = |model: &str| likely.iter().chain(others).any(|other| other.eq_ignore_ascii_case(model));
    let ink = if known(model) { theme::strong() } else { theme::warning() };
    let response = ui.add(field(model, hint).text_color(ink)).accessible_name(name);
    let id = Popup::default_response_id(&response);
    if response.gained_focus() || response.changed() {
        Popup::open_id(ui.ctx(), id);
    }
    let popup = Popup::from_response(&response).open_memory(None).close_behavior(PopupCloseBehavior::IgnoreClicks);
    let shown = popup.show(|ui| {
        let query = if known(model) && !response.changed() { "" } else { model.as_str() };
        let others = others.iter().filter(|other| !query.is_empty() && !likely.contains(other));
        let matches: Vec<_> = likely.iter().chain(others).filter(|other| contains_words(other, query)).collect();
        ui.set_width(NAME_WIDTH + 30.0);
        if matches.is_empty() {
            widgets::note(ui, "The game has no such model.");
        }
        ui.allocate_ui(vec2(ui.available_width(), matches.len().min(9) as f32 * theme::ROW_HEIGHT), |ui| {
            let current = matches.iter().position(|other| other.eq_ignore_ascii_case(model));
            widgets::list(ui, "models", matches.len(), current, |ui, visible| {
                for index in visible {
                    let mut row = Row::new(ui, Some(index) == current);
                    if row.text(matches[index], theme::BODY, theme::ink()).finish().clicked() {
                        model.clone_from(matches[index]);
                        Popup::close_id(ui.ctx(), id);
                    }
                }
            });
        });
    });
    if !response.has_focus() && shown.is_some_and(|shown| !shown.response.contains_pointer()) {
        Popup::close_id(ui.ctx(), id);
    }
}

/// A number that is left to the game until its chip is clicked.
fn optional_number<T: Numeric>(ui: &mut Ui, name: &str, number: &mut Option<T>, at_first: T, least: T) {
    let chip = widgets::chip(ui, name, theme::accent(), number.is_some());
    if chip.on_hover_text(if number.is_some() { "Leave it to the game" } else { "Choose it" }).clicked() {
        *number = number.xor(Some(at_first));
    }
    if let Some(number) = number {
        ui.add(DragValue::new(number).range(least..=T::MAX).max_decimals(1)).accessible_name(name);
    }
}

fn value_field(ui: &mut Ui, value: &mut SetupValue) {
    let (kind, next) = match value {
        SetupValue::Integer(number) => ("integer", SetupValue::Decimal(*number as f64)),
        SetupValue::Decimal(number) => ("decimal", SetupValue::Text(number.to_string())),
        SetupValue::Text(text) => ("text", SetupValue::Integer(text.parse().unwrap_or_default())),
    };
    if widgets::chip(ui, kind, theme::accent(), true).on_hover_text("Change its type").clicked() {
        *value = next;
    }
    let response = match value {
        SetupValue::Integer(number) => ui.add(DragValue::new(number)),
        SetupValue::Decimal(number) => ui.add(DragValue::new(number).speed(0.1)),
        SetupValue::Text(text) => ui.add(field(text, "Text").desired_width(120.0)),
    };
    response.accessible_name("Variable's value");
}
