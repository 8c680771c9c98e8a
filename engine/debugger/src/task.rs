//! Long work on a thread of its own. Dropping the task cancels it.

use crossbeam_channel::{Receiver, Sender, TryRecvError, unbounded};
use rayon::prelude::*;

use crate::STACK_SIZE;

pub struct Task<T> {
    inbox: Receiver<(f32, T)>,
    progress: f32,
    is_over: bool,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::spawn(move |outbox| _ = outbox.send((1.0, work())))
    }

    /// Works through `parts` on every core, and delivers what each gives, in order.
    pub fn over<Part: Send + Sync + 'static>(
        parts: Vec<Part>,
        work: impl Fn(&Part) -> T + Send + Sync + 'static,
    ) -> Self {
        Self::spawn(move |outbox| {
            let batches = parts.chunks(2 * rayon::current_num_threads());
            let results = batches.flat_map(|batch| batch.par_iter().map(&work).collect::<Vec<_>>());
            _ = results.zip(1..).try_for_each(|(result, done)| outbox.send((done as f32 / parts.len() as f32, result)));
        })
    }

    fn spawn(work: impl FnOnce(Sender<(f32, T)>) + Send + 'static) -> Self {
        let (outbox, inbox) = unbounded();
        std::thread::Builder::new()
            .stack_size(STACK_SIZE)
            .spawn(|| work(outbox))
            .expect("the system can start a thread");
        Self { inbox, progress: 0.0, is_over: false }
    }

    /// The next result that has come.
    pub fn take(&mut self) -> Option<T> {
        let (progress, result) =
            self.inbox.try_recv().map_err(|error| self.is_over = error == TryRecvError::Disconnected).ok()?;
        self.progress = progress;
        Some(result)
    }

    /// Waits for each result in turn.
    pub fn wait(self) -> impl Iterator<Item = T> {
        self.inbox.into_iter().map(|(_, result)| result)
    }

    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// Whether every result has been taken.
    pub fn is_over(&self) -> bool {
        self.is_over
    }
}
