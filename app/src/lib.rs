//! The borscope program: its command line and its window.

pub mod command_line;
pub mod samples;
pub mod source;
#[cfg(feature = "window")]
pub mod window;
