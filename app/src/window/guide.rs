//! The page behind F1: what the marks mean, and what the mouse does.

use borscope_traces::event::Phase;
use eframe::egui::{Color32, Context, Grid, RichText, Ui};
use strum::IntoEnumIterator;

use super::controls;
use super::look::icon::Icon;
use super::look::{theme, widgets};
use super::prompt::{self, Answer};

fn marks() -> [(Icon, Color32, &'static str, &'static str); 5] {
    [
        (Icon::Hit, theme::warning(), "Hit", "The entity took damage."),
        (Icon::Death, theme::danger(), "Lethal hit", "Its health ran out, and it died."),
        (Icon::Death, theme::good(), "Survived", "Its health ran out, and something saved it."),
        (Icon::Frozen, theme::frozen(), "Frozen", "It sits out every tick, and its timers wait."),
        (Icon::Skip, theme::weak(), "Skipped", "Something did not run. Tick says why."),
    ]
}

const MOUSE: [(&str, &str); 5] = [
    ("Click", "Go to whatever shows a moment or an entity"),
    ("Drag on the ruler", "Scrub"),
    ("Drag on the lanes", "Select a range, which F fits"),
    ("Ctrl+wheel", "Zoom at the pointer, down to the phases of one tick"),
    ("Shift+wheel, right drag", "Pan"),
];

pub fn show(context: &Context) -> Answer<()> {
    prompt::dialog(context, "How to read the window", 620.0, |ui| {
        Grid::new("guide").spacing([18.0, 0.0]).min_row_height(20.0).show(ui, |ui| {
            heading(ui, "Phases, in the order of a tick");
            for phase in Phase::iter() {
                mark(ui, Icon::Phase(phase), theme::phase(phase), &widgets::sentence_case(phase), meaning(phase));
            }
            heading(ui, "Marks");
            for (icon, color, name, meaning) in marks() {
                mark(ui, icon, color, name, meaning);
            }
            heading(ui, "Mouse");
            for (input, effect) in MOUSE {
                ui.label(input);
                ui.weak(effect);
                ui.end_row();
            }
        });
        widgets::note(ui, format!("While you play: {}", controls::REMINDER));
        ui.horizontal(|ui| widgets::from_right(ui, |ui| ui.button("Close").clicked())).inner.then_some(())
    })
}

pub fn meaning(phase: Phase) -> &'static str {
    match phase {
        Phase::Global => "Scripts outside any entity's update: keys, the level and drawing.",
        Phase::UpdateEntity => "The updateentityscript, in every tick that the entity is not frozen.",
        Phase::Action => "First in a think event: the handler of what it is in the middle of.",
        Phase::NativeThink => "Second: OpenBOR's own AI or player control, unless AI is disabled.",
        Phase::Thinkscript => "Third: the thinkscript, which has the last word on nextthink.",
        Phase::Animation => "The animation moves on, and its script runs.",
        Phase::Collision => "Its attack boxes are tested, and hits run their hooks.",
        Phase::Movement => "Gravity and movement, after every entity has had its update.",
    }
}

fn heading(ui: &mut Ui, text: &str) {
    ui.end_row();
    ui.label(RichText::new(text).font(theme::TITLE).color(theme::strong()));
    ui.end_row();
}

fn mark(ui: &mut Ui, icon: Icon, color: Color32, name: &str, meaning: &str) {
    ui.horizontal(|ui| {
        widgets::icon(ui, icon, color);
        ui.label(name);
    });
    ui.weak(meaning);
    ui.end_row();
}
