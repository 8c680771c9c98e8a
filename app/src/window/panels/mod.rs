//! The panels, each of which shows the answer to one query.

mod bookmarks;
mod branches;
mod breakpoints;
mod cadence;
mod cost;
pub mod entities;
pub mod findings;
mod histogram;
mod inspector;
mod lethal_hit;
mod messages;
mod order;
mod problem;
mod source;
pub mod stage;
mod tick;
mod watches;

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
    Source,
    Findings,
    Problems,
    Cost,
}

/// The panels under the stage.
#[derive(Clone, Copy, PartialEq)]
pub enum Drawer {
    Log,
    Breakpoints,
    Watches,
    Bookmarks,
    Branches,
}

const DRAWERS: [(Drawer, &str, Command); 5] = [
    (Drawer::Log, "Log", Command::ShowLog),
    (Drawer::Breakpoints, "Breakpoints", Command::ShowBreakpoints),
    (Drawer::Watches, "Watches", Command::ShowWatches),
    (Drawer::Bookmarks, "Bookmarks", Command::ShowBookmarks),
    (Drawer::Branches, "Branches", Command::ShowBranches),
];

const TABS: &[(Tab, &str, Command)] = &[
    (Tab::Tick, "Tick", Command::ShowTick),
    (Tab::LethalHit, "Lethal hit", Command::ShowLethalHit),
    (Tab::Cadence, "Cadence", Command::ShowCadence),
    (Tab::Order, "Order", Command::ShowOrder),
    (Tab::Source, "Source", Command::ShowSource),
    (Tab::Findings, "Findings", Command::ShowFindings),
    (Tab::Problems, "Problems", Command::ShowProblems),
    (Tab::Cost, "Cost", Command::ShowCost),
];

impl Tab {
    pub fn first_for(sample: &Sample) -> Self {
        match sample.topic {
            Topic::Cadence => Self::Cadence,
            Topic::LethalHits => Self::LethalHit,
            Topic::Order => Self::Order,
            Topic::Findings => Self::Findings,
        }
    }
}

#[derive(Default)]
pub struct Panels {
    pub tab: Tab,
    pub drawer: Option<Drawer>,
    pub source: source::SourcePanel,
    pub watches: watches::Watches,
    cost: cost::CostPanel,
    pub stage: stage::Stage,
    pub inspector: inspector::Inspector,
    pub lethal_hit: lethal_hit::LethalHit,
    tick: tick::TickPanel,
    cadence: cadence::CadencePanel,
    pub messages: messages::Messages,
}

impl Panels {
    /// Shows the panel that a command names. A drawer that is open shuts.
    pub fn obey(&mut self, command: Command) {
        self.tab = TABS.iter().find(|tab| tab.2 == command).map_or(self.tab, |tab| tab.0);
        if let Some(&(drawer, ..)) = DRAWERS.iter().find(|drawer| drawer.2 == command) {
            self.drawer = Some(drawer).filter(|_| self.drawer != Some(drawer));
        }
    }

    pub fn show_drawer(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        widgets::title_bar(ui, |ui| {
            let clicked = DRAWERS
                .into_iter()
                .filter(|&(drawer, label, _)| widgets::tab(ui, label, Some(drawer) == self.drawer).clicked());
            clicked.for_each(|(.., command)| requests.command(command));
        });
        match self.drawer {
            Some(Drawer::Log) => self.messages.show_log(ui, shown, requests),
            Some(Drawer::Breakpoints) => breakpoints::show(ui, shown, requests),
            Some(Drawer::Watches) => self.watches.show(ui, shown, requests),
            Some(Drawer::Bookmarks) => bookmarks::show(ui, shown, requests),
            Some(Drawer::Branches) => branches::show(ui, shown, requests),
            None => {}
        }
    }

    /// Cadence and Order cover the same `span` of time as the timeline.
    pub fn show_tabs(&mut self, ui: &mut Ui, shown: &Shown, span: Span, requests: &mut Requests) {
        widgets::title_bar(ui, |ui| {
            TABS.iter()
                .copied()
                .filter(|&(tab, label, _)| widgets::tab(ui, label, tab == self.tab).clicked())
                .for_each(|(.., command)| requests.command(command));
        });
        self.source.follow(shown);
        match self.tab {
            Tab::Tick => self.tick.show(ui, shown, requests),
            Tab::LethalHit => self.lethal_hit.show(ui, shown, requests),
            Tab::Cadence => self.cadence.show(ui, shown, span, requests),
            Tab::Order => order::show(ui, shown, span, requests),
            Tab::Source => self.source.show(ui, shown, requests),
            Tab::Findings => findings::show(ui, shown, requests),
            Tab::Cost => self.cost.show(ui, shown, requests),
            Tab::Problems => self.messages.show_problems(ui, shown, requests),
        }
    }
}
