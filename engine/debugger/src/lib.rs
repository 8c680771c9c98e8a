//! A run that steps both ways: checkpoints, seeking, stepping, breakpoints and searches.

mod breakpoints;
mod checkpoints;
mod replay;
mod run;
mod searches;
pub mod source;
mod stepping;
mod survey;
mod tallies;
mod task;
mod view;
mod worker;

pub use borscope_picture::{Painter, Picture};
pub use breakpoints::{Breakpoint, Breakpoints, Hit, MOST_HITS, Trigger, Who};
pub use replay::Replay;
pub use run::{Line, Run, Stopped};
pub use searches::HUNTED_SEEDS;
pub use stepping::{Direction, Stride};
pub use survey::{Job, Survey};
pub use tallies::{Cost, CostRow, Counting, Ranking, Sampling, Tally};
pub use task::Task;
pub use view::{Nesting, Question, View};
pub use worker::{Keys, Order, Report, STACK_SIZE, Worker};
