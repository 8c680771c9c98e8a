//! A run that steps both ways.

mod run;

pub use run::Run;
