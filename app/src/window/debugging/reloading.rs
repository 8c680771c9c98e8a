//! Edit and replay: notices when a game's file is saved.

use std::time::{Duration, Instant, SystemTime};

use borscope_debugger::Task;
use borscope_debugger::source::is_same_file;
use borscope_traces::{Problem, Severity};
use eframe::egui::Context;

use super::branching::Fork;
use crate::source::OpenGame;
use crate::window::request::{Request, Requests};
use crate::window::session::{Session, Setting};

const INTERVAL: Duration = Duration::from_millis(400);
/// Some file systems round the time of a save down by this much.
const SLACK: Duration = Duration::from_secs(2);

type Reloaded = Result<(Setting, String), String>;

pub struct Reloader {
    looked: (Instant, SystemTime),
    task: Option<Task<Option<Reloaded>>>,
}

impl Default for Reloader {
    fn default() -> Self {
        Self { looked: (Instant::now(), SystemTime::now()), task: None }
    }
}

fn reload(setting: Setting, since: SystemTime) -> Option<Reloaded> {
    let changed = setting.open.game.module().files().changed_since(since);
    let name = changed.iter().min()?.rsplit('/').next()?.to_owned();
    let open = match OpenGame::open(setting.open.path.as_ref()?) {
        Ok(open) => open,
        Err(error) => return Some(Err(error.to_string())),
    };
    let is_new = |problem: &Problem| {
        let mut files = problem.file.iter().chain(problem.included_from.iter().map(|(file, _)| file));
        problem.severity == Severity::Error && files.any(|file| changed.iter().any(|saved| is_same_file(saved, file)))
    };
    Some(match borscope_sim::check(open.game.module(), None).into_iter().find(is_new) {
        Some(problem) => {
            Err(format!("{}: {}. The run is left as it was.", problem.place().unwrap_or_default(), problem.message))
        }
        None => Ok((Setting::new(open, (setting.setup, setting.keys)), name)),
    })
}

impl Session {
    pub(super) fn watch_files(&mut self, context: &Context, requests: &mut Requests) {
        let Some(setting) = self.game.as_ref().filter(|setting| setting.open.path.is_some() && !self.is_loading) else {
            return;
        };
        let Reloader { looked, task } = &mut self.debug.reloader;
        match task.as_mut().and_then(Task::take).flatten() {
            Some(Ok((setting, file))) => requests.push(Request::Branch(Fork::Reload(setting.into(), file).into())),
            Some(Err(message)) => requests.push(Request::Notify(message, true)),
            None => {}
        }
        if task.as_ref().is_none_or(Task::is_over) && looked.0.elapsed() >= INTERVAL {
            let (setting, (_, since)) =
                (setting.clone(), std::mem::replace(looked, (Instant::now(), SystemTime::now())));
            *task = Some(Task::start(move || reload(setting, since - SLACK)));
        }
        context.request_repaint_after(INTERVAL / 4);
    }
}
