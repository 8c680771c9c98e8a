//! The engine's own thread. The window sends it orders and takes its reports, and never waits for either.

use std::sync::Arc;
use std::time::{Duration, Instant};

use borscope_picture::Painter;
use borscope_sim::Game;
use borscope_sim::view::Reading;
use borscope_traces::event::EntityId;
use borscope_traces::{Filter, Input, InputLog, Moment, Setup};
use crossbeam_channel::{Receiver, Sender, unbounded};

use crate::{Direction, Question, Replay, Run, Stride, View};

/// How long recording goes on before the thread looks at its orders and reports.
const SLICE: Duration = Duration::from_millis(12);

/// Scripts and rules call each other up to a limit, which a thread's usual stack is too small for.
pub const STACK_SIZE: usize = 64 << 20;

pub enum Order {
    /// Record up to this many frames in all.
    RecordTo(u32, Keys),
    /// Give up what is left of a `RecordTo`.
    Stop,
    /// Show this from now on.
    Look(Question),
    Step(Moment, Stride, Direction, Filter),
    Evaluate(Moment, Option<EntityId>, String),
}

#[derive(Clone)]
pub enum Keys {
    Held(Input),
    Scripted(InputLog),
}

pub enum Report {
    Recorded(Box<Replay>),
    Shown(Box<View>),
    /// Where a step leads, if anywhere.
    Stepped(Option<Moment>),
    Evaluated(String, Result<Reading, String>),
}

/// The thread ends when this is dropped.
pub struct Worker {
    orders: Sender<Order>,
    reports: Receiver<Report>,
}

struct Engine {
    run: Run,
    painter: Painter,
    recording: Option<(u32, Keys)>,
    looking: Question,
    shown: Option<(Moment, Question)>,
}

impl Worker {
    /// `wake` is called after each report.
    pub fn start(game: Arc<Game>, name: String, setup: Setup, wake: impl Fn() + Send + 'static) -> Self {
        let ((orders, inbox), (outbox, reports)) = (unbounded(), unbounded());
        let work = move || {
            let report = |report| outbox.send(report).map(|()| wake()).ok();
            let mut engine = Engine {
                run: Run::start(game, &name, &setup),
                painter: Painter::default(),
                recording: None,
                looking: Question::default(),
                shown: None,
            };
            report(Report::Recorded(engine.run.replay().clone().into()));
            while engine.take_orders(&inbox, &report).and_then(|()| engine.work(&report)).is_some() {}
        };
        std::thread::Builder::new()
            .name("engine".into())
            .stack_size(STACK_SIZE)
            .spawn(work)
            .expect("the system can start a thread");
        Self { orders, reports }
    }

    pub fn send(&self, order: Order) {
        // If the thread has gone, `reports` says so.
        _ = self.orders.send(order);
    }

    /// What has come in since the last call, or None if the thread has failed.
    pub fn reports(&self) -> Option<Vec<Report>> {
        let reports: Vec<_> = self.reports.try_iter().collect();
        match self.reports.try_recv() {
            Ok(late) => Some(reports.into_iter().chain([late]).collect()),
            Err(error) => (error.is_empty() || !reports.is_empty()).then_some(reports),
        }
    }
}

impl Engine {
    /// Waits only when there is nothing to do. A later order replaces an earlier one of its kind.
    fn take_orders(&mut self, inbox: &Receiver<Order>, report: &impl Fn(Report) -> Option<()>) -> Option<()> {
        let first = if self.recording.is_none() && self.shown.is_some() { Some(inbox.recv().ok()?) } else { None };
        for order in first.into_iter().chain(inbox.try_iter()) {
            match order {
                Order::RecordTo(frames, keys) => self.recording = Some((frames, keys)),
                Order::Stop => self.recording = None,
                Order::Look(question) => self.looking = question,
                Order::Step(from, stride, direction, filter) => {
                    report(Report::Stepped(self.run.step(from, stride, direction, &filter)))?
                }
                Order::Evaluate(moment, entity, code) => {
                    let result = self.run.stop_at(moment).world.evaluate(&code, entity);
                    report(Report::Evaluated(code, result))?;
                }
            }
        }
        Some(())
    }

    fn work(&mut self, report: &impl Fn(Report) -> Option<()>) -> Option<()> {
        if let Some((frames, keys)) = self.recording.take() {
            let (began, next) = (Instant::now(), self.run.live().next_frame());
            let inputs: &mut dyn Iterator<Item = Input> = match &keys {
                Keys::Held(input) => &mut std::iter::repeat(*input),
                Keys::Scripted(log) => &mut log.from(next),
            };
            self.run
                .record(inputs.take(frames.saturating_sub(next.0) as usize).take_while(|_| began.elapsed() < SLICE));
            let is_due = self.run.trace().frame_count() < frames && !self.run.has_ended();
            self.recording = is_due.then(|| (frames, keys.clone()));
            report(Report::Recorded(self.run.replay().clone().into()))?;
        }
        let wanted = (self.looking.moment.unwrap_or(self.run.trace().end().into()), self.looking.clone());
        if self.shown.replace(wanted.clone()) != Some(wanted) {
            report(Report::Shown(self.run.view(&self.looking, &mut self.painter).into()))?;
        }
        Some(())
    }
}
