//! A compiled script: three-address code over numbered slots.

use std::ops::Range;
use std::sync::Arc;

use crate::Value;
use crate::operators::{Binary, Comparison, Unary};
use crate::source::{Files, Position};

/// A function of the host, by the number that its [`crate::Library`] gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NativeId(pub u16);

/// A value that is known before the script runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// Anything but a text.
    Number(Value),
    Text(Box<[u8]>),
    /// A key that the host turns into a value when it loads the program.
    Bound(u32),
}

/// The functions that the engine calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The file's initialisers, and then `main`.
    Main,
    OnCreate,
    OnDestroy,
}

#[derive(Debug, Default)]
pub struct Program {
    /// What is wrong with it but does not keep it from compiling.
    pub(crate) warnings: Vec<crate::CompileError>,
    pub(crate) code: Vec<Instruction>,
    /// One for each instruction.
    pub(crate) positions: Vec<Position>,
    /// For each instruction, the line of the statement that it begins, or else 0.
    pub(crate) statement_lines: Vec<u32>,
    /// The slots that calls pass.
    pub(crate) arguments: Vec<Slot>,
    /// In the order of their code.
    pub(crate) functions: Vec<Function>,
    pub(crate) constants: Vec<(Slot, Literal)>,
    pub(crate) slot_count: u32,
    /// Indexed by [`Entry`].
    pub(crate) entries: [Option<Address>; 3],
    /// Each with the path under which it is shared.
    pub(crate) imports: Vec<(Arc<str>, Arc<Self>)>,
    pub(crate) files: Files,
}

pub type Slot = u32;
pub type Address = u32;

#[derive(Debug)]
pub struct Function {
    pub name: Box<str>,
    pub start: Address,
    pub end: Address,
    pub parameters: Range<Slot>,
    /// Its parameters and its variables.
    pub variables: Vec<(Box<str>, Slot, Address)>,
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionRef {
    /// The import that has it, counted from 1; 0 for the program itself.
    pub unit: u16,
    pub index: u16,
}

#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    Copy {
        to: Slot,
        from: Slot,
    },
    Unary {
        operator: Unary,
        to: Slot,
        from: Slot,
    },
    Add {
        to: Slot,
        left: Slot,
        right: Slot,
    },
    Subtract {
        to: Slot,
        left: Slot,
        right: Slot,
    },
    Multiply {
        to: Slot,
        left: Slot,
        right: Slot,
    },
    Remainder {
        to: Slot,
        left: Slot,
        right: Slot,
    },
    Binary {
        operator: Binary,
        to: Slot,
        left: Slot,
        right: Slot,
    },
    Jump {
        target: Address,
    },
    JumpIf {
        truth: bool,
        value: Slot,
        target: Address,
    },
    JumpIfCompared {
        truth: bool,
        comparison: Comparison,
        left: Slot,
        right: Slot,
        target: Address,
    },
    Native {
        native: NativeId,
        count: u8,
        arguments: u32,
        to: Slot,
    },
    Call {
        function: FunctionRef,
        count: u8,
        arguments: u32,
        to: Slot,
    },
    /// Without a value, the call's slot keeps what it last held (`function-without-return`).
    Return {
        value: Option<Slot>,
    },
}

const _: () = assert!(size_of::<Instruction>() == 16 && size_of::<Value>() == 16);

impl Function {
    /// A parameter that is passed nothing is empty.
    #[inline(always)]
    pub(crate) fn receive(&self, passed: &[Value], slots: &mut [Value]) {
        for (index, slot) in self.parameters.clone().enumerate() {
            slots[slot as usize] = passed.get(index).copied().unwrap_or_default();
        }
    }
}

impl Program {
    pub(crate) fn statement_line(&self, address: Address) -> u32 {
        let begun = self.statement_lines[..=address as usize].iter().rfind(|&&line| line != 0);
        begun.copied().unwrap_or(self.positions[address as usize].line)
    }

    #[inline]
    pub fn has(&self, entry: Entry) -> bool {
        self.entries[entry as usize].is_some()
    }

    /// Its warnings, and those of the files that it imports.
    pub fn warnings(&self) -> Vec<&crate::CompileError> {
        let (mut programs, mut next) = (vec![self], 0);
        while let Some(&program) = programs.get(next) {
            for (_, import) in &program.imports {
                programs.extend(
                    Some(&**import).filter(|&import| !programs.iter().any(|&known| std::ptr::eq(known, import))),
                );
            }
            next += 1;
        }
        programs.into_iter().flat_map(|program| &program.warnings).collect()
    }

    /// The top of its first file.
    pub fn start(&self) -> Option<crate::Location> {
        self.files.start()
    }

    pub(crate) fn function_at(&self, address: Address) -> Option<&Function> {
        self.functions[..self.functions.partition_point(|function| function.start <= address)].last()
    }
}
