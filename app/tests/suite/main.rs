//! The tests of the whole product. They are one program, so that the window is linked once.

mod archives;
mod bad_input;
mod command_line;
mod conformance;
mod damage;
mod debugging;
mod docs;
mod exports;
mod findings;
mod fuzzing;
mod long_runs;
mod rules;
mod seeking;
mod support;
mod thinking;
mod trace_files;
#[cfg(feature = "window")]
mod window;
