//! The borscope program: its command line and its window.

pub mod command_line;
pub mod source;
