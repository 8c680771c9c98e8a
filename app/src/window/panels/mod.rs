//! The panels, each of which shows the answer to one query.

mod cadence;
pub mod entities;
mod inspector;
mod lethal_hit;
mod messages;
mod order;
mod problem;
pub mod stage;
mod tick;

use eframe::egui::Ui;

pub use lethal_hit::mark as wound_mark;

use super::command::Command;
use super::look::widgets;
use super::request::Requests;
use super::session::Shown;
use super::timeline::Span;
use crate::samples::{Sample, Topic};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Tick,
    LethalHit,
    Cadence,
    Order,
    Log,
    Problems,
}

const TABS: [(Tab, &str, Command); 6] = [
    (Tab::Tick, "Tick", Command::ShowTick),
    (Tab::LethalHit, "Lethal hit", Command::ShowLethalHit),
    (Tab::Cadence, "Cadence", Command::ShowCadence),
    (Tab::Order, "Order", Command::ShowOrder),
    (Tab::Log, "Log", Command::ShowLog),
    (Tab::Problems, "Problems", Command::ShowProblems),
];

impl Tab {
    pub fn shown_by(command: Command) -> Option<Self> {
        TABS.iter().find(|tab| tab.2 == command).map(|tab| tab.0)
    }

    pub fn first_for(sample: &Sample) -> Self {
        match sample.topic {
            Topic::Cadence => Self::Cadence,
            Topic::LethalHits => Self::LethalHit,
            Topic::Order => Self::Order,
        }
    }
}

#[derive(Default)]
pub struct Panels {
    pub tab: Tab,
    pub stage: stage::Stage,
    pub inspector: inspector::Inspector,
    pub lethal_hit: lethal_hit::LethalHit,
    tick: tick::TickPanel,
    cadence: cadence::CadencePanel,
    pub messages: messages::Messages,
}

impl Panels {
    /// Cadence and Order cover the same `span` of time as the timeline.
    pub fn show_tabs(&mut self, ui: &mut Ui, shown: &Shown, span: Span, requests: &mut Requests) {
        widgets::title_bar(ui, |ui| {
            TABS.into_iter()
                .filter(|&(tab, label, _)| widgets::tab(ui, label, tab == self.tab).clicked())
                .for_each(|(.., command)| requests.command(command));
        });
        match self.tab {
            Tab::Tick => self.tick.show(ui, shown, requests),
            Tab::LethalHit => self.lethal_hit.show(ui, shown, requests),
            Tab::Cadence => self.cadence.show(ui, shown, span, requests),
            Tab::Order => order::show(ui, shown, span, requests),
            Tab::Log => self.messages.show_log(ui, shown, requests),
            Tab::Problems => self.messages.show_problems(ui, shown, requests),
        }
    }
}
