//! The questions that panels ask of a trace.

mod cadence;
mod difference;
mod filter;
mod invocation;
mod outline;
mod pipeline;
mod search;

pub use cadence::{Cadence, Scheduling, Setter};
pub use difference::{Difference, EntityDifference};
pub use filter::Filter;
pub use invocation::Invocation;
pub use outline::{Line, Subject};
pub use pipeline::{Pipeline, Stage, StageReport};
pub use search::{Kind, Match, Search};
