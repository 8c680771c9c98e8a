//! Knives, bombs and stars.

mod flight;
mod launch;
