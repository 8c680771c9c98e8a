//! The borscope program: its command line and its window.

pub mod command_line;
pub mod samples;
pub mod source;
#[cfg(feature = "window")]
pub mod window;

/// Recording frees on one thread what another has allocated, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
