//! Findings: each mistake that the run shows, with its moment, its entity and its line.

use borscope_debugger::Task;
use borscope_traces::{Finding, Position, Trace};
use eframe::egui::{Context, Label, RichText, ScrollArea, Ui};

use crate::window::look::icon::Icon;
use crate::window::look::{theme, widgets};
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

const MOST_SHOWN: usize = 200;
/// While a run is recorded, its findings are made again after this many seconds.
const REFRESH: f64 = 0.5;

#[derive(Default)]
pub struct Findings {
    pub list: Vec<Finding>,
    /// How far the run went when they were asked for, and when that was.
    asked: Option<(Position, f64)>,
    task: Option<Task<Vec<Finding>>>,
}

impl Findings {
    pub fn keep_up(&mut self, context: &Context, trace: &Trace) {
        if let Some(list) = self.task.as_mut().and_then(Task::take) {
            (self.list, self.task) = (list, None);
        }
        let (now, is_stale) = (context.input(|input| input.time), self.asked.is_none_or(|(end, _)| end != trace.end()));
        if is_stale
            && self.task.is_none()
            && self.asked.is_none_or(|(_, time)| self.list.is_empty() || now - time >= REFRESH)
        {
            let trace = trace.clone();
            (self.asked, self.task) = (Some((trace.end(), now)), Some(Task::start(move || trace.findings())));
        }
        if is_stale || self.task.is_some() {
            context.request_repaint_after_secs(0.05);
        }
    }
}

pub fn show(ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
    if shown.findings.is_empty() {
        return widgets::empty(
            ui,
            "No findings",
            "Mistakes with nextthink, lethal hits, handles and list order appear here as they happen.",
        );
    }
    ScrollArea::vertical().id_salt("findings").auto_shrink(false).show(ui, |ui| {
        widgets::padded(ui, |ui| {
            for finding in shown.findings.iter().take(MOST_SHOWN) {
                let fill = if finding.at == shown.cursor { theme::selected() } else { theme::raised() };
                theme::card().fill(fill).show(ui, |ui| show_finding(ui, shown, finding, requests));
            }
            (shown.findings.len() > MOST_SHOWN).then(|| {
                ui.weak(format!("and {} more, which `borscope findings` lists", shown.findings.len() - MOST_SHOWN))
            });
        })
    });
}

fn show_finding(ui: &mut Ui, shown: &Shown, finding: &Finding, requests: &mut Requests) {
    let color = theme::severity(finding.severity);
    ui.take_available_width();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        widgets::icon(ui, Icon::Severity(finding.severity), color);
        ui.label(RichText::new(finding.id).font(theme::CODE).color(color));
        (finding.count > 1).then(|| ui.weak(format!("{} times", finding.count)));
        if widgets::chip(ui, &format!("tick {}", shown.trace.tick_at(finding.at)), theme::accent(), true).clicked() {
            requests.go(finding.at, finding.entity);
        }
        if let Some(line) = finding
            .line
            .filter(|&line| widgets::chip(ui, &shown.trace.short_place(line), theme::accent(), true).clicked())
        {
            requests.go(finding.at, finding.entity);
            requests.push(Request::ShowSource((shown.trace.name(line.file).into(), line.line)));
        }
    });
    ui.add(Label::new(&finding.message).wrap());
}
