//! The bar at the top, and the line at the bottom.

use borscope_traces::event::{EndReason, Screen, Tick};
use eframe::egui::{Button, ComboBox, DragValue, Label, MenuBar, Panel, RichText, Ui};

use super::Window;
use super::command::Command::{self, *};
use super::debugging::{DebugRequest, Pursuit};
use super::look::icon::Icon;
use super::look::{theme, widgets};
use super::playback::{Motion, Playback};
use super::request::{Request, Requests, Source};
use super::session::Session;
use crate::samples::SAMPLES;

const MENUS: [(&str, &[&[Command]]); 5] = [
    (
        "File",
        &[
            &[OpenGame, OpenFile, OpenPath],
            &[AttachGame, Compare],
            &[SaveTrace, ExportReport, ExportRon, ExportTranscript, ExportInput, ExportPerfetto],
            &[Close, Quit],
        ],
    ),
    (
        "Run",
        &[
            &[PlayPause, PlayBackwards, TakeControls, Slower, Faster],
            &[GoToStart, GoToEnd, PreviousTick, NextTick, PreviousEvent, NextEvent, PreviousLethalHit, NextLethalHit],
            &[Restart, EditSetup],
        ],
    ),
    (
        "Debug",
        &[
            &[Continue, StepIn, StepOver, StepOut],
            &[ContinueBackwards, StepInBackwards, StepOverBackwards, StepOutBackwards],
            &[ToggleBreakpoint, Hunt, PlayFromHere],
            &[Bookmark, JumpBack, JumpForward],
        ],
    ),
    (
        "View",
        &[
            &[ShowTick, ShowLethalHit, ShowCadence, ShowOrder, ShowSource, ShowFindings, ShowProblems, ShowCost],
            &[ShowLog, ShowBreakpoints, ShowWatches, ShowBookmarks, ShowBranches],
            &[ZoomIn, ZoomOut, ZoomToTick, Fit],
            &[OnlyChanges, ShowEverything],
            &[SwitchTheme],
        ],
    ),
    ("Help", &[&[Guide, Palette]]),
];

impl Window {
    pub(super) fn offer_what_was_left(&self, ui: &mut Ui, requests: &mut Requests) {
        let Some(slot) = self.recovery.left.first() else { return };
        Panel::top("left").frame(theme::panel().fill(theme::wash(theme::warning())).inner_margin([10, 5])).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    let name = slot.trace.file_stem().unwrap_or_default().to_string_lossy();
                    ui.label(format!("borscope did not close properly. It kept an unsaved recording, {name}."));
                    if widgets::primary_button(ui, "Recover").clicked() {
                        requests.push(Request::Open(Source::Path(slot.trace.clone())));
                    }
                    if ui.button("Throw it away").clicked() {
                        requests.push(Request::DiscardLeft(0));
                    }
                })
            },
        );
    }

    pub(super) fn show_top_bar(&self, ui: &mut Ui, requests: &mut Requests) {
        MenuBar::new().ui(ui, |ui| {
            for (name, groups) in MENUS {
                ui.menu_button(name, |ui| self.show_menu(ui, groups, requests));
            }
            if let Some(session) = &self.session {
                ui.separator();
                transport(ui, session, requests);
                ui.separator();
                clock(ui, session, requests);
                widgets::from_right(ui, |ui| badges(ui, session, requests));
            }
        });
    }

    fn show_menu(&self, ui: &mut Ui, groups: &[&[Command]], requests: &mut Requests) {
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in *group {
                if ui
                    .add_enabled(
                        self.allows(command),
                        Button::new(command.label()).shortcut_text(command.keys(ui.ctx())),
                    )
                    .clicked()
                {
                    requests.command(command);
                }
            }
            if group.contains(&OpenPath) {
                ui.menu_button("Open a sample", |ui| {
                    SAMPLES
                        .iter()
                        .filter(|sample| ui.button(sample.title).clicked())
                        .for_each(|sample| requests.push(Request::Open(Source::Sample(sample))));
                });
            }
        }
    }

    pub(super) fn show_status(&mut self, ui: &mut Ui) {
        if self.job.is_none() && self.notice.is_none() {
            return;
        }
        Panel::bottom("status").frame(theme::panel().fill(theme::raised()).inner_margin([10, 4])).show(ui, |ui| {
            ui.horizontal(|ui| match (&self.job, self.notice.clone()) {
                (Some(job), _) => _ = (ui.spinner(), ui.label(&job.label)),
                (None, Some((text, is_failure))) => widgets::from_right(ui, |ui| {
                    self.notice.take_if(|_| widgets::icon_button(ui, Icon::Close, "Dismiss", false).clicked());
                    widgets::from_left(ui, |ui| {
                        ui.add(
                            Label::new(RichText::new(text).color(if is_failure {
                                theme::danger()
                            } else {
                                theme::good()
                            }))
                            .truncate(),
                        )
                    });
                }),
                (None, None) => {}
            })
        });
    }
}

pub fn command_button(ui: &mut Ui, icon: Icon, command: Command, lit: bool, requests: &mut Requests) {
    let hint = format!("{}   {}", command.label(), command.keys(ui.ctx()));
    if widgets::icon_button(ui, icon, command.label(), lit).on_hover_text(hint).clicked() {
        requests.command(command);
    }
}

fn transport(ui: &mut Ui, session: &Session, requests: &mut Requests) {
    let (motion, gap) = (session.playback.motion, std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0));
    for (icon, command, lit) in [
        (Icon::Start, GoToStart, false),
        (Icon::TickBack, PreviousTick, false),
        (Icon::EventBack, PreviousEvent, false),
        (Icon::PlayBackwards, PlayBackwards, motion == Motion::Backwards),
        (if motion == Motion::Paused { Icon::Play } else { Icon::Pause }, PlayPause, motion == Motion::Forwards),
        (Icon::EventForward, NextEvent, false),
        (Icon::TickForward, NextTick, false),
        (Icon::End, GoToEnd, false),
    ] {
        command_button(ui, icon, command, lit, requests);
    }
    ui.spacing_mut().item_spacing.x = gap;
    ui.add_space(gap);
    let speeds = ComboBox::from_id_salt("speed")
        .width(58.0)
        .selected_text(format!("{}×", session.playback.speed))
        .show_ui(ui, |ui| {
            let chosen = Playback::speeds()
                .filter(|&speed| ui.selectable_label(speed == session.playback.speed, format!("{speed}×")).clicked());
            chosen.for_each(|speed| requests.push(Request::SetSpeed(speed)));
        });
    speeds.response.accessible_name("Speed");
}

fn clock(ui: &mut Ui, session: &Session, requests: &mut Requests) {
    let (trace, step) = (&session.trace, session.step());
    let mut tick = trace.clock(step).0;
    ui.weak("tick");
    ui.spacing_mut().interact_size.x = 62.0;
    if ui.add(DragValue::new(&mut tick).update_while_editing(false)).accessible_name("Tick at the cursor").changed() {
        requests.push(Request::Seek(trace.span_of(trace.step_of(Tick(tick), step)).end));
    }
    let seconds = f64::from(step.0) / f64::from(trace.about.constants.game_speed.max(1));
    ui.weak(
        trace
            .frame_at(session.cursor)
            .map_or("loading".into(), |(frame, _)| format!("frame {}   {seconds:.2} s", frame.0)),
    );
}

fn badges(ui: &mut Ui, session: &Session, requests: &mut Requests) {
    let (about, index) = (&session.trace.about, session.trace.index());
    let start = match about.setup.screen {
        Screen::Level => "Logos, menus and the select screen were skipped.",
        Screen::Select => "Logos and menus were skipped.",
    };
    if widgets::chip(ui, &about.game.chars().take(40).collect::<String>(), theme::strong(), true)
        .on_hover_text(start)
        .clicked()
    {
        requests.command(EditSetup);
    }
    let search = match &session.debug.pursuit {
        Some(Pursuit::Change(_, task)) => Some(task.progress()),
        Some(Pursuit::Seed(task)) => Some(task.progress()),
        Some(Pursuit::Hit(..)) => session
            .replay
            .as_ref()
            .and_then(|replay| session.debug.hits.progress(replay))
            .filter(|_| !session.is_recording()),
        None => None,
    };
    if search.is_some_and(|progress| {
        widgets::chip(ui, &format!("Searching, {:.0}%. Cancel", progress * 100.0), theme::accent(), true).clicked()
    }) {
        requests.debug(DebugRequest::CancelSearch(false));
    }
    let findings = &session.findings.list;
    let found = widgets::count(findings.len(), "finding", "findings");
    let gravity = findings.first().map_or(theme::weak(), |gravest| theme::severity(gravest.severity));
    let badges = [
        (!findings.is_empty(), found.as_str(), gravity, "Mistakes and pitfalls that this run shows.", ShowFindings),
        (session.debug.comparison.is_some(), "Compared", theme::accent(), session.label.as_str(), ShowBranches),
        (session.is_recording(), "Recording", theme::danger(), "Every event goes into the trace.", PlayPause),
        (
            session.game.is_none(),
            "Trace only",
            theme::weak(),
            "Without its game there are no sprites, and nothing more can be recorded. Click to attach the game.",
            AttachGame,
        ),
        (
            about.failure.is_some(),
            "Stopped by an error",
            theme::danger(),
            "All that came before it can still be looked at.",
            ShowProblems,
        ),
        (
            index.ending == Some(EndReason::Level),
            "Level over",
            theme::good(),
            "The run has reached the end of its level.",
            GoToEnd,
        ),
        (
            index.inexact_from.is_some(),
            "Inexact",
            theme::warning(),
            "The game used something that is not simulated, so OpenBOR may differ from there.",
            ShowProblems,
        ),
    ];
    for (_, label, color, hint, command) in badges.into_iter().filter(|badge| badge.0) {
        if widgets::chip(ui, label, color, true).on_hover_text(hint).clicked() {
            requests.command(command);
        }
    }
}
