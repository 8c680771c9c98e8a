//! Lays out a program: its functions, its slots and its code.

use rustc_hash::FxHashMap;

use crate::program::{Address, Function, FunctionRef, Instruction, Slot};
use crate::source::{CompileError, Mistake, Position};
use crate::syntax::{self, Expression, Form, Item, Name};
use crate::{Entry, Library, Literal, Program, Variant};

/// Takes the results that nothing reads.
pub const DISCARD: Slot = 0;
const MAX_ERRORS: usize = 100;

pub struct Emitter<'a> {
    pub program: Program,
    pub library: &'a dyn Library,
    pub functions: FxHashMap<Name<'a>, FunctionRef>,
    pub scopes: Vec<FxHashMap<Name<'a>, Slot>>,
    pub breakables: Vec<Breakable>,
    /// Slots for results that are used before any call can intervene, which is why all functions can share them.
    scratch: Vec<Slot>,
    pub scratch_in_use: usize,
    constants: FxHashMap<ConstantKey, Slot>,
    mistakes: Vec<Mistake>,
    /// The statement that the next instruction begins.
    beginning: Option<Position>,
}

/// The jumps of a loop or a switch whose targets are still to come.
#[derive(Default)]
pub struct Breakable {
    pub breaks: Vec<Address>,
    /// `None` in a switch.
    pub continues: Option<Vec<Address>>,
}

#[derive(PartialEq, Eq, Hash)]
enum ConstantKey {
    Int(i32),
    Decimal(u64),
    Text(Box<[u8]>),
}

/// Fills in a program that has its files and its imports.
pub fn program<'a>(
    items: Vec<Item<'a>>,
    program: Program,
    library: &'a dyn Library,
) -> Result<Program, Vec<CompileError>> {
    let imports = program.imports.clone();
    let mut emitter = Emitter {
        program: Program { slot_count: DISCARD + 1, ..program },
        library,
        functions: FxHashMap::default(),
        scopes: vec![FxHashMap::default()],
        breakables: Vec::new(),
        scratch: Vec::new(),
        scratch_in_use: 0,
        constants: FxHashMap::default(),
        mistakes: Vec::new(),
        beginning: None,
    };
    // A script's own first function of a name wins, and then that of its last import (`import-override-order`).
    let own =
        items.iter().filter_map(|item| if let Item::Function(function) = item { Some(function.name) } else { None });
    emitter.list_functions(0, own);
    for (index, (_, import)) in imports.iter().enumerate().rev() {
        emitter.list_functions(index + 1, import.functions.iter().map(|function| function.name.as_bytes()));
    }
    emitter.items(items);
    emitter.program.arguments.extend([DISCARD; crate::interpreter::FEW_ARGUMENTS]);
    let Emitter { program, mistakes, .. } = emitter;
    if mistakes.is_empty() {
        Ok(program)
    } else {
        Err(mistakes.into_iter().map(|mistake| program.files.explain(mistake)).collect())
    }
}

impl<'a> Emitter<'a> {
    fn list_functions(&mut self, unit: usize, names: impl Iterator<Item = Name<'a>>) {
        for (index, name) in names.enumerate() {
            let (Ok(unit), Ok(index)) = (unit.try_into(), index.try_into()) else {
                return self.report(Position::default(), || {
                    format!("a script can have at most {} functions and imports", u16::MAX)
                });
            };
            self.functions.entry(name).or_insert(FunctionRef { unit, index });
        }
    }

    fn items(&mut self, items: Vec<Item<'a>>) {
        // File-level initialisers run before every `main`, so they form a chain of jumps that ends there.
        let (mut first, mut last_link) = (None, None);
        for item in items {
            match item {
                Item::Function(function) => self.function(function),
                Item::Variable(declaration) => {
                    let (start, at) = (self.here(), declaration.value.as_ref().map(|value| value.at));
                    self.declaration(declaration);
                    if let Some(at) = at {
                        first.get_or_insert(start);
                        let link = self.emit(Instruction::Jump { target: 0 }, at);
                        self.aim(last_link.replace(link), start);
                    }
                }
            }
        }
        for (entry, name) in [(Entry::Main, "main"), (Entry::OnCreate, "oncreate"), (Entry::OnDestroy, "ondestroy")] {
            let own = self.functions.get(name.as_bytes()).filter(|function| function.unit == 0);
            self.program.entries[entry as usize] =
                own.map(|function| self.program.functions[usize::from(function.index)].start);
        }
        if let (Some(main), Some(first)) = (self.program.entries[Entry::Main as usize], first) {
            self.aim(last_link, main);
            self.program.entries[Entry::Main as usize] = Some(first);
        }
    }

    fn function(&mut self, function: syntax::Function<'a>) {
        let first = self.program.slot_count;
        let parameters = first..first + function.parameters.len() as Slot;
        let name = String::from_utf8_lossy(function.name).into();
        self.program.functions.push(Function { name, start: self.here(), end: 0, parameters, variables: Vec::new() });
        self.scopes.push(FxHashMap::default());
        for name in function.parameters {
            let slot = self.new_slot();
            self.name_slot(name, slot);
        }
        self.block(function.body);
        self.scopes.pop();
        let last = self.emit(Instruction::Return { value: None }, function.at);
        self.program.functions.last_mut().into_iter().for_each(|function| function.end = last + 1);
    }

    /// A second declaration in one scope names the same variable.
    pub fn declaration(&mut self, syntax::Declaration { name, value }: syntax::Declaration<'a>) {
        if self.scopes.last().is_some_and(|scope| !scope.contains_key(name)) {
            let slot = self.new_slot();
            self.name_slot(name, slot);
        }
        if let Some(value) = value {
            let at = value.at;
            self.perform(Expression::new(Form::Assign(name, value.into()), at));
        }
    }

    /// Makes the next instruction a place where a debugger can stop. Text with no columns is the engine's own glue
    /// around `@cmd` lines, in which only the calls are the creator's.
    pub fn begin_statement(&mut self, at: Position, is_call: bool) {
        self.beginning = Some(at).filter(|at| is_call || at.column != 0);
    }

    fn name_slot(&mut self, name: Name<'a>, slot: Slot) {
        let (depth, here) = (self.scopes.len() - 1, self.here());
        self.scopes[depth].entry(name).or_insert(slot);
        if let Some(function) = self.program.functions.last_mut().filter(|_| depth > 0 && !name.is_empty()) {
            function.variables.push((String::from_utf8_lossy(name).into(), slot, here));
        }
    }

    pub fn variable(&self, name: Name) -> Option<Slot> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name)).copied()
    }

    pub fn report(&mut self, at: Position, message: impl FnOnce() -> String) {
        if self.mistakes.len() < MAX_ERRORS {
            self.mistakes.push(Mistake(at, message()));
        }
    }

    pub fn new_slot(&mut self) -> Slot {
        self.program.slot_count += 1;
        self.program.slot_count - 1
    }

    pub fn scratch_slot(&mut self) -> Slot {
        if self.scratch_in_use == self.scratch.len() {
            let slot = self.new_slot();
            self.scratch.push(slot);
        }
        self.scratch_in_use += 1;
        self.scratch[self.scratch_in_use - 1]
    }

    pub fn constant(&mut self, literal: Literal) -> Slot {
        let key = match &literal {
            Literal::Number(value) if let Variant::Int(number) = value.variant() => ConstantKey::Int(number),
            Literal::Number(value) if let Variant::Decimal(number) = value.variant() => {
                ConstantKey::Decimal(number.to_bits())
            }
            Literal::Text(text) => ConstantKey::Text(text.clone()),
            _ => return self.slot_holding(literal),
        };
        self.constants.get(&key).copied().unwrap_or_else(|| {
            let slot = self.slot_holding(literal);
            self.constants.insert(key, slot);
            slot
        })
    }

    pub fn slot_holding(&mut self, literal: Literal) -> Slot {
        let slot = self.new_slot();
        self.program.constants.push((slot, literal));
        slot
    }

    pub fn here(&self) -> Address {
        self.program.code.len() as Address
    }

    pub fn emit(&mut self, instruction: Instruction, at: Position) -> Address {
        self.program.code.push(instruction);
        self.program.positions.push(at);
        let line = self.beginning.take().map_or(0, |start| if start.file == at.file { start.line } else { at.line });
        self.program.statement_lines.push(line);
        self.here() - 1
    }

    /// Points jumps at their target.
    pub fn aim(&mut self, jumps: impl IntoIterator<Item = Address>, to: Address) {
        use Instruction::{Jump, JumpIf, JumpIfCompared};
        for jump in jumps {
            if let Jump { target } | JumpIf { target, .. } | JumpIfCompared { target, .. } =
                &mut self.program.code[jump as usize]
            {
                *target = to;
            }
        }
    }

    pub fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        self.aim(jumps, self.here());
    }
}
