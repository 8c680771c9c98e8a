//! Keeps a copy of an unsaved recording on disk, so that a crash loses a few seconds at most.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use borscope_debugger::Task;
use borscope_traces::Trace;

/// The least time between copies. A long recording is copied less often, in step with what a copy takes.
const INTERVAL: Duration = Duration::from_secs(2);
const IDLE_PER_BUSY: u32 = 20;

/// A place for one copy. Its lock tells other windows that its owner is still running.
pub struct Slot {
    pub trace: PathBuf,
    _lock: File,
}

#[derive(Default)]
pub struct Recovery {
    folder: Option<PathBuf>,
    own: Option<Slot>,
    /// What windows that did not close properly have left.
    pub left: Vec<Slot>,
    due: Option<Instant>,
    copying: Option<Task<std::io::Result<Duration>>>,
    copied: Option<(borscope_traces::Position, borscope_traces::About)>,
}

impl Slot {
    fn claim(trace: PathBuf) -> Option<Self> {
        let lock = File::create(trace.with_extension("lock")).ok()?;
        lock.try_lock().ok().map(|()| Self { trace, _lock: lock })
    }

    pub fn discard(self) {
        let Self { trace, _lock: lock } = self;
        _ = std::fs::remove_file(&trace);
        drop(lock);
        _ = std::fs::remove_file(trace.with_extension("lock"));
    }
}

impl Recovery {
    pub fn in_folder(folder: &Path) -> Self {
        let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let left = files
            .filter(|path| path.extension().is_some_and(|extension| extension == "bortrace"))
            .filter_map(Slot::claim)
            .collect();
        Self { folder: Some(folder.into()), left, ..Self::default() }
    }

    pub fn is_due(&self) -> bool {
        self.folder.is_some() && self.due.is_none_or(|due| Instant::now() >= due)
    }

    /// Gives the error of the copy before, if it failed.
    pub fn keep(&mut self, trace: Trace) -> std::io::Result<()> {
        self.due = Some(Instant::now() + INTERVAL);
        if let Some(copying) = &mut self.copying {
            let Some(outcome) = copying.take() else { return Ok(()) };
            self.copying = None;
            let rest = outcome? * IDLE_PER_BUSY;
            if rest > INTERVAL {
                self.due = Some(Instant::now() + rest);
                return Ok(());
            }
        }
        let state = Some((trace.end(), trace.about.clone()));
        let Some(folder) = self.folder.as_ref().filter(|_| self.copied != state) else { return Ok(()) };
        if self.own.is_none() {
            std::fs::create_dir_all(folder)?;
            let name: String = trace.about.game.chars().filter(|letter| letter.is_alphanumeric()).take(40).collect();
            let mut free =
                (1..100).map(|number| folder.join(format!("{name}-{number}.bortrace"))).filter(|path| !path.exists());
            self.own = free.find_map(Slot::claim);
        }
        let path = self.own.as_ref().ok_or(std::io::ErrorKind::PermissionDenied)?.trace.clone();
        let began = Instant::now();
        (self.copied, self.copying) = (state, Some(Task::start(move || trace.save(&path).map(|()| began.elapsed()))));
        Ok(())
    }

    /// The recording was saved or given up.
    pub fn forget(&mut self) {
        self.copying.take().into_iter().flat_map(Task::wait).for_each(drop);
        self.own.take().into_iter().for_each(Slot::discard);
        self.copied = None;
    }

    /// If `path` is a copy that was left, it is this window's from now on.
    pub fn adopt(&mut self, path: &Path) -> bool {
        let Some(slot) = self.left.extract_if(.., |slot| slot.trace == path).next() else { return false };
        self.forget();
        self.own = Some(slot);
        true
    }
}
