//! Breakpoints and log points, and all their hits.

use borscope_debugger::{Breakpoint, MOST_HITS, Trigger, Who};
use borscope_traces::event::{Hook, Phase};
use eframe::egui::{ComboBox, Popup, ScrollArea, Ui};
use strum::IntoEnumIterator;

use crate::window::command::Command;
use crate::window::debugging::DebugRequest;
use crate::window::look::icon::Icon;
use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};
use crate::window::request::{Request, Requests};
use crate::window::session::Shown;

pub fn show(ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
    let (hits, breakpoints) = (&shown.debug.hits, &shown.desk.breakpoints);
    let Some(replay) = shown.replay else {
        return widgets::empty(ui, "No game", "Breakpoints need the game. Attach it from the File menu.");
    };
    widgets::padded(ui, |ui| {
        ui.horizontal(|ui| {
            Popup::menu(&widgets::chip(ui, "Break on…", theme::accent(), true))
                .show(|ui| show_choices(ui, shown, requests));
            if breakpoints.is_empty() {
                ui.weak("or click beside a line in Source");
                return;
            }
            if widgets::chip(ui, "Hunt", theme::accent(), true).on_hover_text(Command::Hunt.label()).clicked() {
                requests.command(Command::Hunt);
            }
            widgets::from_right(ui, |ui| match hits.progress(replay) {
                None if hits.result.len() == MOST_HITS => _ = ui.weak(format!("the first {MOST_HITS} hits")),
                None => _ = ui.weak(widgets::count(hits.result.len(), "hit", "hits")),
                Some(progress) => {
                    if widgets::chip(ui, if hits.is_cancelled() { "Go on" } else { "Cancel" }, theme::accent(), true)
                        .clicked()
                    {
                        requests.debug(DebugRequest::CancelSearch(!hits.is_cancelled()));
                    }
                    ui.weak(format!("{} so far, {:.0}% searched", hits.result.len(), progress * 100.0));
                }
            });
        });
        ScrollArea::vertical()
            .id_salt("breakpoints")
            .max_height(ui.available_height() / 2.0)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                for (index, known) in breakpoints.iter().enumerate() {
                    let edited = ui.push_id(index, |ui| ui.horizontal(|ui| edit(ui, shown, known.clone())).inner).inner;
                    if edited.as_ref() != Some(known) {
                        requests.debug(DebugRequest::ReplaceBreakpoint(index, edited));
                    }
                }
            });
    });
    let current = hits.result.partition_point(|hit| hit.moment <= shown.moment).checked_sub(1);
    widgets::list(ui, "hits", hits.result.len(), current, |ui, visible| {
        for index in visible {
            let (hit, mut row) = (&hits.result[index], Row::new(ui, Some(index) == current));
            row.number(44.0, shown.trace.tick_at(hit.moment.position))
                .icon(Icon::Dot, if shown.debug.stops(hit) { theme::danger() } else { theme::accent() });
            row.text(format!("At {}", hits.job.0[hit.breakpoint].trigger), theme::BODY, theme::ink());
            row.text(
                hit.entity.map(|entity| shown.trace.entity_label(entity)).unwrap_or_default(),
                theme::SMALL,
                theme::weak(),
            );
            match &hit.text {
                Some(Ok(text)) => row.text(text, theme::CODE, theme::strong()),
                Some(Err(fault)) => row.text(fault, theme::SMALL, theme::danger()),
                None => &mut row,
            };
            if row.finish().clicked() {
                requests.push(Request::Reveal(hit.moment));
            }
        }
    });
}

fn show_choices(ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
    let mut offer = |ui: &mut Ui, trigger: Trigger| {
        if ui.button(trigger.to_string()).clicked() {
            requests.debug(DebugRequest::ToggleBreakpoint(Breakpoint::new(trigger, Who::All)));
        }
    };
    [Trigger::LethalHit, Trigger::Survival, Trigger::Death, Trigger::Spawn, Trigger::Removal]
        .into_iter()
        .for_each(|trigger| offer(ui, trigger));
    ui.menu_button("a phase", |ui| Phase::iter().for_each(|phase| offer(ui, Trigger::Phase(phase))));
    ui.separator();
    let is_used =
        |hook: Hook| hook >= Hook::Spawn || shown.trace.index().lives.iter().any(|life| life.hooks.contains(hook));
    let (own, global): (Vec<_>, Vec<_>) =
        Hook::iter().filter(|&hook| is_used(hook)).partition(|&hook| hook < Hook::Spawn);
    own.into_iter().for_each(|hook| offer(ui, Trigger::Hook(hook)));
    ui.menu_button("a global hook", |ui| global.into_iter().for_each(|hook| offer(ui, Trigger::Hook(hook))));
}

/// The breakpoint as the creator leaves it.
fn edit(ui: &mut Ui, shown: &Shown, mut breakpoint: Breakpoint) -> Option<Breakpoint> {
    let name = |who: &Who| match who {
        Who::All => "all".into(),
        Who::Model(model) => format!("each {model}"),
        Who::Entity(entity) => shown.trace.entity_label(*entity),
    };
    let width = ((ui.available_width() - 300.0) / 2.0).max(50.0);
    widgets::from_right(ui, |ui| {
        let is_kept = !widgets::icon_button(ui, Icon::Close, "Remove the breakpoint", false).clicked();
        ui.add(widgets::field(&mut breakpoint.message, "log, and go on").desired_width(width))
            .accessible_name("Message");
        ui.add(widgets::field(&mut breakpoint.condition, "if").desired_width(width)).accessible_name("Condition");
        let selected = shown.selected.and_then(|entity| shown.trace.index().life(entity));
        let choices = selected
            .into_iter()
            .flat_map(|life| [Who::Model(shown.trace.name(life.model).into()), Who::Entity(life.id)]);
        ComboBox::from_id_salt("who").width(80.0).truncate().selected_text(name(&breakpoint.who)).show_ui(ui, |ui| {
            [Who::All]
                .into_iter()
                .chain(choices)
                .for_each(|who| _ = ui.selectable_value(&mut breakpoint.who, who.clone(), name(&who)));
        });
        widgets::from_left(ui, |ui| {
            ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Truncate);
            ui.checkbox(&mut breakpoint.is_enabled, breakpoint.trigger.to_string());
        });
        is_kept.then_some(breakpoint)
    })
}
