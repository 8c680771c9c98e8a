//! Moves that players and the computer make alike.

mod attacks;
mod grabs;
mod jumps;
mod stances;
mod throws;

pub use grabs::GrabAttack;
pub use stances::wanted;
