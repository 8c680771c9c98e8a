//! The questions that panels ask of a trace.

mod cadence;
mod filter;
mod invocation;
mod outline;
mod pipeline;

pub use cadence::{Cadence, Scheduling, Setter};
pub use filter::Filter;
pub use invocation::Invocation;
pub use outline::{Line, Subject};
pub use pipeline::{Pipeline, Stage, StageReport};
