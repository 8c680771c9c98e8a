//! A run that steps both ways, and the thread that keeps it off the window's.

mod run;
mod worker;

pub use borscope_picture::{Painter, Picture};
pub use run::Run;
pub use worker::{Keys, Order, Report, STACK_SIZE, View, Worker};
