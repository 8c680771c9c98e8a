//! Source: the script at the cursor, with what ran, how often, and the breakpoints.

use std::sync::Arc;

use borscope_debugger::source::{self, SourceText, Token};
use borscope_debugger::{Breakpoint, Line, Trigger, Who};
use borscope_module::Module;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align2, Key, Popup, PopupCloseBehavior, Role, ScrollArea, Sense, TextFormat, Ui, WidgetInfo, pos2, vec2,
};

use crate::window::command::Command;
use crate::window::debugging::DebugRequest;
use crate::window::look::row::Row;
use crate::window::look::{theme, widgets};
use crate::window::memo::Memo;
use crate::window::palette::contains_words;
use crate::window::request::Requests;
use crate::window::session::Shown;

const LINE_HEIGHT: f32 = 18.0;
const COUNT_END: f32 = 62.0;
const NUMBER_END: f32 = 96.0;
const GUTTER: f32 = 108.0;

#[derive(Default)]
pub struct SourcePanel {
    /// The file that is shown, and the line that F9 and the search start from.
    chosen: Option<Line>,
    /// The running line, as last followed.
    followed: Option<Line>,
    must_scroll: bool,
    text: Memo<Arc<str>, Option<Arc<SourceText>>>,
    files: Memo<String, Vec<Arc<str>>>,
    /// The scripts that came inside a trace.
    included: Option<Arc<Module>>,
    file_query: String,
    query: String,
    counts_selected_only: bool,
}

impl SourcePanel {
    pub fn chosen_line(&self) -> Option<Line> {
        self.chosen.clone()
    }

    pub fn open(&mut self, line: Line) {
        (self.chosen, self.must_scroll) = (Some(line), true);
    }

    /// Goes to the running line when that has changed.
    pub fn follow(&mut self, shown: &Shown) {
        let running = shown.view.and_then(|view| view.calls().next()).map(|call| (call.file.clone(), call.line));
        if running != self.followed {
            self.followed.clone_from(&running);
            running.into_iter().for_each(|line| self.open(line));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
        let sources = &shown.trace.about.sources;
        let from_trace = || {
            Arc::new(Module::new(borscope_module::Files::from_memory(sources.iter().map(|(path, text)| (path, text)))))
        };
        let included = (!sources.is_empty()).then(|| self.included.get_or_insert_with(from_trace).clone());
        let Some(module) = shown.replay.map(|replay| replay.game().module()).or(included.as_deref()) else {
            return widgets::empty(
                ui,
                "No source",
                "This trace holds no script text. Attach its game from the File menu.",
            );
        };
        widgets::padded(ui, |ui| {
            ui.horizontal(|ui| steps(ui, requests));
            ui.horizontal(|ui| self.show_bar(ui, shown, module));
        });
        let Some((file, chosen)) = self.chosen.clone() else {
            return widgets::empty(
                ui,
                "No script is running here",
                "Step in with F11, double-click a hook in Tick, or choose a file.",
            );
        };
        let Some(text) = self.text.get(file.clone(), || SourceText::read(module, &file).map(Arc::new)).clone() else {
            return widgets::empty(ui, "No source", "This is code that was typed for a what-if branch.");
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::both().id_salt("source").auto_shrink(false);
        let (top, height) = (chosen.saturating_sub(1) as f32 * LINE_HEIGHT, ui.available_height());
        let offset = ui.data(|data| data.get_temp::<f32>(ui.scope_id())).unwrap_or(0.0);
        if std::mem::take(&mut self.must_scroll) && !(offset..offset + height - 3.0 * LINE_HEIGHT).contains(&top) {
            area = area.vertical_scroll_offset((top - height / 3.0).max(0.0));
        }
        let scrolled = area.show_rows(ui, LINE_HEIGHT, text.line_count(), |ui, visible| {
            visible.for_each(|index| {
                self.show_line(ui, shown, (file.clone(), index as u32 + 1), &text.pieces(index), requests)
            });
        });
        ui.data_mut(|data| data.insert_temp(ui.scope_id(), scrolled.state.clamped_offset().y));
    }

    fn show_bar(&mut self, ui: &mut Ui, shown: &Shown, module: &Module) {
        let name = self.chosen.as_ref().and_then(|(file, _)| file.rsplit('/').next()).unwrap_or("Choose a file");
        let chip = widgets::chip(ui, &name.chars().take(26).collect::<String>(), theme::strong(), true)
            .on_hover_text("Choose a file");
        Popup::menu(&chip)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| self.show_files(ui, module));
        widgets::from_right(ui, |ui| {
            let field = ui.add(widgets::field(&mut self.query, "Find").desired_width(110.0)).accessible_name("Find");
            let is_repeated = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if (field.changed() || is_repeated)
                && let Some((file, line)) = self.chosen.clone()
                && let Some(text) = SourceText::read(module, &file)
            {
                let found = text.find(&self.query);
                found
                    .iter()
                    .find(|&&at| at >= line + u32::from(is_repeated))
                    .or(found.first())
                    .into_iter()
                    .for_each(|&at| self.open((file.clone(), at)));
                field.request_focus();
            }
            if let Some(entity) = shown.selected {
                widgets::switch(
                    ui,
                    &mut self.counts_selected_only,
                    &format!("Count #{} only", entity.0),
                    theme::accent(),
                );
            }
            if let Some(progress) = shown.replay.and_then(|replay| shown.debug.tally.progress(replay)) {
                ui.weak(format!("counting {:.0}%", progress * 100.0));
            }
        });
    }

    fn show_files(&mut self, ui: &mut Ui, module: &Module) {
        ui.set_width(420.0);
        ui.add(widgets::field(&mut self.file_query, "Search the game's files").desired_width(f32::INFINITY))
            .accessible_name("File")
            .request_focus();
        let matching =
            || source::source_files(module).into_iter().filter(|file| contains_words(file, &self.file_query)).collect();
        let (files, mut picked) = (self.files.get(self.file_query.clone(), matching), None);
        ui.allocate_ui(vec2(420.0, 12.0 * theme::ROW_HEIGHT), |ui| {
            widgets::list(ui, "files", files.len(), None, |ui, visible| {
                picked = files[visible]
                    .iter()
                    .filter(|&file| Row::new(ui, false).text(&**file, theme::BODY, theme::ink()).finish().clicked())
                    .max()
                    .cloned();
            });
        });
        if let Some(file) =
            picked.or(files.first().filter(|_| ui.input(|input| input.key_pressed(Key::Enter))).cloned())
        {
            self.open((file, 1));
            ui.close();
        }
    }

    fn show_line(
        &mut self,
        ui: &mut Ui,
        shown: &Shown,
        line: Line,
        pieces: &[(&str, Option<Token>)],
        requests: &mut Requests,
    ) {
        let is_here = |file: &str, number: u32| number == line.1 && source::is_same_file(file, &line.0);
        let mut job = LayoutJob::default();
        pieces
            .iter()
            .for_each(|&(text, token)| job.append(text, 0.0, TextFormat::simple(theme::CODE, theme::token(token))));
        let galley = ui.painter().layout_job(job);
        let (rect, response) = ui.allocate_exact_size(
            vec2(ui.available_width().max(GUTTER + galley.size().x + 20.0), LINE_HEIGHT),
            Sense::click(),
        );
        let (painter, at) = (ui.painter(), |x: f32| pos2(rect.left() + x, rect.center().y));
        let is_running = self.followed.as_ref().is_some_and(|(file, number)| is_here(file, *number));
        response.widget_info(|| {
            WidgetInfo::selected(
                Role::ListItem,
                true,
                is_running,
                format!("{}Line {}: {}", if is_running { "Running " } else { "" }, line.1, galley.text().trim()),
            )
        });
        if is_running || self.chosen.as_ref() == Some(&line) {
            painter.rect_filled(rect, 0, if is_running { theme::wash(theme::warning()) } else { theme::selected() });
        }
        if shown.view.is_some_and(|view| view.lines_run.iter().any(|(file, number)| is_here(file, *number))) {
            painter.vline(at(GUTTER - 6.0).x, rect.y_range(), (2.0, theme::good()));
        }
        let on_line =
            |known: &&Breakpoint| matches!(&known.trigger, Trigger::Line(file, number) if is_here(file, *number));
        let breakpoint = shown.desk.breakpoints.iter().find(on_line);
        let pointer = response.hover_pos().map(|pointer| pointer.x - rect.left());
        if breakpoint.is_some() || pointer.is_some_and(|x| x < GUTTER) {
            painter.circle_filled(
                at(10.0),
                4.5,
                if breakpoint.is_some_and(|known| known.is_enabled) { theme::danger() } else { theme::faint() },
            );
        }
        let count =
            shown.debug.tally.result.count(&line.0, line.1, shown.selected.filter(|_| self.counts_selected_only));
        if count > 0 {
            painter.text(at(COUNT_END), Align2::RIGHT_CENTER, format!("{count}×"), theme::SMALL_CODE, theme::weak());
        }
        painter.text(
            at(NUMBER_END),
            Align2::RIGHT_CENTER,
            line.1,
            theme::CODE,
            if is_running { theme::warning() } else { theme::faint() },
        );
        let index = pointer
            .filter(|x| (GUTTER..GUTTER + galley.size().x).contains(x))
            .map(|x| ((x - GUTTER) / galley.size().x * galley.text().chars().count() as f32) as usize);
        painter.galley(at(GUTTER) - vec2(0.0, galley.size().y / 2.0), galley, theme::ink());
        let word =
            index.and_then(|index| pieces.iter().flat_map(|piece| piece.0.chars().map(move |_| piece)).nth(index));
        let word = word.filter(|piece| matches!(piece.1, Some(Token::Name | Token::Function))).map(|piece| piece.0);
        if response.clicked() && pointer.is_some_and(|x| x < GUTTER) {
            let new = || Breakpoint::new(Trigger::Line(line.0.to_string(), line.1), Who::All);
            requests.debug(DebugRequest::ToggleBreakpoint(breakpoint.cloned().unwrap_or_else(new)));
        } else if let Some(word) = word
            .filter(|_| response.double_clicked() || (response.clicked() && ui.input(|input| input.modifiers.command)))
        {
            shown
                .replay
                .and_then(|replay| source::definition(replay.game().module(), &line.0, word))
                .into_iter()
                .for_each(|line| self.open(line));
        } else if response.clicked() {
            self.chosen = Some(line.clone());
        }
        let call = shown.view.and_then(|view| view.calls().find(|call| source::is_same_file(&call.file, &line.0)));
        if let Some(variable) =
            call.and_then(|call| call.variables.iter().find(|variable| Some(variable.name.as_str()) == word))
        {
            response.on_hover_text_at_pointer(format!("{} = {}", variable.name, variable.reading.text));
        }
    }
}

fn steps(ui: &mut Ui, requests: &mut Requests) {
    use Command::*;
    ui.spacing_mut().item_spacing.x = 3.0;
    for (heading, commands) in [
        ("Back", [ContinueBackwards, StepOutBackwards, StepOverBackwards, StepInBackwards]),
        ("Forward", [Continue, StepOut, StepOver, StepIn]),
    ] {
        ui.weak(heading);
        for (label, command) in ["run", "out", "over", "in"].into_iter().zip(commands) {
            let hint = format!("{}   {}", command.label(), command.keys(ui.ctx()));
            if widgets::chip(ui, label, theme::accent(), true)
                .accessible_name(command.label())
                .on_hover_text(hint)
                .clicked()
            {
                requests.command(command);
            }
        }
        ui.add_space(14.0);
    }
}
