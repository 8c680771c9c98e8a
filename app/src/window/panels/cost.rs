//! Cost: hooks and lines, ranked by how much script they ran.

use borscope_debugger::{CostRow, Ranking};
use borscope_traces::{Filter, Position};
use eframe::egui::Ui;

use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};
use crate::window::memo::Memo;
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

#[derive(Default)]
pub struct CostPanel {
    ranking: Ranking,
    rows: Memo<(Position, Ranking, Filter), Vec<CostRow>>,
}

impl CostPanel {
    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        let Some(replay) = shown.replay else {
            return widgets::empty(ui, "No game", "Cost is counted by replay. Attach the game from the File menu.");
        };
        let tally = &shown.debug.tally;
        widgets::padded(ui, |ui| {
            ui.horizontal(|ui| {
                for (ranking, label) in [
                    (Ranking::Statements, "Hooks by statements"),
                    (Ranking::Calls, "Hooks by calls"),
                    (Ranking::Lines, "Lines"),
                ] {
                    self.ranking = if widgets::chip(ui, label, theme::accent(), self.ranking == ranking).clicked() {
                        ranking
                    } else {
                        self.ranking
                    };
                }
                tally.progress(replay).map(|progress| ui.weak(format!("counting {:.0}%", progress * 100.0)));
            })
        });
        let rows = self.rows.get((tally.reached(replay), self.ranking, shown.filter.clone()), || {
            tally.result.ranked(shown.trace, shown.filter, self.ranking)
        });
        if rows.is_empty() && tally.progress(replay).is_none() {
            return widgets::empty(ui, "No script has run", "Play on, or show what is hidden.");
        }
        let mut head = Row::new(ui, false);
        let calls = if self.ranking == Ranking::Lines { "" } else { "calls" };
        head.cell(80.0, "statements", theme::SMALL, theme::weak())
            .cell(70.0, calls, theme::SMALL, theme::weak())
            .trailing("share", theme::SMALL, theme::weak())
            .finish();
        let total = rows.iter().map(|row| row.cost.statements).sum::<u64>().max(1) as f64;
        widgets::list(ui, "cost", rows.len(), None, |ui, visible| {
            for CostRow { title, model, line, cost } in &rows[visible] {
                let mut row = Row::new(ui, false);
                row.trailing(format!("{:.1}%", cost.statements as f64 * 100.0 / total), theme::CODE, theme::ink());
                row.cell(80.0, cost.statements.to_string(), theme::CODE, theme::ink());
                row.cell(
                    70.0,
                    if line.is_none() { cost.calls.to_string() } else { String::new() },
                    theme::CODE,
                    theme::weak(),
                );
                if row
                    .text(title, theme::BODY, theme::ink())
                    .text(model, theme::SMALL, theme::weak())
                    .finish()
                    .clicked()
                    && let Some(line) = line
                {
                    requests.push(Request::ShowSource(line.clone()));
                }
            }
        });
    }
}
