//! OpenBOR Script: preprocessor, parser, compiler and interpreter.
//!
//! The language looks like C, but all of its storage is static: each variable and each intermediate result has one
//! slot for each loaded script. A [`Compiler`] turns a [`Source`] into a [`Program`] over such slots, and a
//! [`Machine`] holds the slots of every loaded program. This crate knows no entity: the functions that scripts call
//! come from a [`Library`] at compile time and from a [`Host`] at run time.

mod compile;
mod interpreter;
mod lexer;
mod machine;
mod operators;
mod parser;
mod preprocessor;
mod program;
mod shared;
mod source;
mod strings;
mod syntax;
mod traps;
mod value;

pub use compile::{Compiler, Library, Resolved};
pub use interpreter::{Fault, Host, run};
pub use machine::{Activation, InstanceId, Machine, VariableRef};
pub use program::{Entry, Literal, NativeId, Program};
pub use shared::Shared;
pub use source::{CompileError, Location, MainAdditions, Segment, Source, suggestion};
pub use strings::{Marks, Strings, TextId};
pub use traps::Trap;
pub use value::{Value, Variant};
