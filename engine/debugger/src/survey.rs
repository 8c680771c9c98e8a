//! A question that is put to a whole recording, and kept answered as the recording grows.

use std::ops::Range;
use std::sync::Arc;

use borscope_traces::Position;

use crate::replay::{Leg, Replay};
use crate::task::Task;

pub trait Job: Send + Sync + 'static {
    type Result: Default + Send + 'static;

    fn run(self: &Arc<Self>, replay: &Replay, legs: Range<Leg>) -> Self::Result;

    fn merge(result: &mut Self::Result, later: Self::Result);
}

pub struct Survey<J: Job> {
    pub job: Arc<J>,
    pub result: J::Result,
    done: Leg,
    task: Option<Task<(Leg, J::Result)>>,
    is_cancelled: bool,
}

impl<J: Job + Default> Default for Survey<J> {
    fn default() -> Self {
        Self::new(J::default())
    }
}

impl<J: Job> Survey<J> {
    pub fn new(job: J) -> Self {
        Self { job: Arc::new(job), result: J::Result::default(), done: Leg::default(), task: None, is_cancelled: false }
    }

    /// Takes what has been found, and starts on what has been recorded since. It never waits.
    pub fn keep_up(&mut self, replay: &Replay) {
        while let Some((done, found)) = self.task.as_mut().and_then(Task::take) {
            J::merge(&mut self.result, found);
            self.done = done;
        }
        self.task.take_if(|task| task.is_over());
        if self.task.is_none() && !self.is_cancelled && self.progress(replay).is_some() {
            let (job, parts, replay) = (Arc::clone(&self.job), replay.parts(self.done..replay.end()), replay.clone());
            self.task = Some(Task::over(parts, move |legs| (legs.end, job.run(&replay, legs.clone()))));
        }
    }

    /// The share of the recording that has been gone through, unless it is all of it.
    pub fn progress(&self, replay: &Replay) -> Option<f32> {
        (self.done < replay.end()).then(|| self.done.0 as f32 / replay.end().0 as f32)
    }

    /// The result is whole up to here.
    pub fn reached(&self, replay: &Replay) -> Position {
        self.done.start(&replay.trace)
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled
    }

    pub fn set_cancelled(&mut self, is_cancelled: bool) {
        (self.is_cancelled, self.task) = (is_cancelled, None);
    }
}

impl Replay {
    /// Runs a job over the whole recording, and waits for it.
    pub fn survey<J: Job>(&self, job: J) -> J::Result {
        let (job, mut result) = (Arc::new(job), J::Result::default());
        self.parts(Leg::default()..self.end()).into_iter().for_each(|legs| J::merge(&mut result, job.run(self, legs)));
        result
    }
}
