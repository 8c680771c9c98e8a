//! A parsed script.

use crate::operators::{Binary, Unary};
use crate::source::Position;
use crate::{Literal, NativeId};

pub type Name<'a> = &'a [u8];

pub enum Item<'a> {
    Variable(Declaration<'a>),
    Function(Function<'a>),
}

pub struct Function<'a> {
    pub name: Name<'a>,
    pub parameters: Vec<Name<'a>>,
    pub body: Vec<Statement<'a>>,
    pub at: Position,
}

pub struct Declaration<'a> {
    pub name: Name<'a>,
    pub value: Option<Expression<'a>>,
}

pub enum Statement<'a> {
    Declare(Declaration<'a>),
    Evaluate(Expression<'a>),
    Block(Vec<Self>),
    /// An `if` with all of its `else if`s.
    If {
        arms: Vec<(Expression<'a>, Self)>,
        otherwise: Option<Box<Self>>,
    },
    /// `while` and `for`.
    Loop {
        start: Option<Box<Expression<'a>>>,
        condition: Expression<'a>,
        step: Option<Box<Expression<'a>>>,
        body: Box<Self>,
    },
    DoWhile(Box<Self>, Expression<'a>),
    Switch(Expression<'a>, Vec<Self>),
    /// `case`, or with no value `default`. It stands directly in a switch.
    Label(Option<Literal>),
    Break(Position),
    Continue(Position),
    Return(Position, Option<Expression<'a>>),
}

pub struct Expression<'a> {
    pub form: Form<'a>,
    pub at: Position,
    /// Whether evaluating it can write to a slot that is not its own. The compiler fills this in.
    pub has_effects: bool,
}

pub enum Form<'a> {
    Literal(Literal),
    Variable(Name<'a>),
    Unary(Unary, Box<Expression<'a>>),
    /// `~` before a number changes the literal itself, so `~5` alternates (`unary-on-literals`).
    ComplementInPlace(crate::Value),
    Binary(Binary, Box<[Expression<'a>; 2]>),
    /// `?:`
    Choice(Box<[Expression<'a>; 3]>),
    Assign(Name<'a>, Box<Expression<'a>>),
    /// `x++` and `x--`.
    StepAfter(Name<'a>, Unary),
    /// Evaluates both, and gives the second.
    Sequence(Box<[Expression<'a>; 2]>),
    Call(Callee<'a>, Vec<Expression<'a>>),
}

#[derive(Clone, Copy)]
pub enum Callee<'a> {
    /// As parsed. The compiler replaces it with one of the others.
    Named(Name<'a>),
    Script(crate::program::FunctionRef),
    Native(NativeId),
}

impl<'a> Expression<'a> {
    pub fn new(form: Form<'a>, at: Position) -> Self {
        Self { form, at, has_effects: false }
    }

    pub fn parts(&mut self) -> &mut [Self] {
        match &mut self.form {
            Form::Literal(_) | Form::ComplementInPlace(_) | Form::Variable(_) | Form::StepAfter(..) => &mut [],
            Form::Unary(_, operand) | Form::Assign(_, operand) => std::slice::from_mut(operand),
            Form::Binary(_, parts) | Form::Sequence(parts) => parts.as_mut_slice(),
            Form::Choice(parts) => parts.as_mut_slice(),
            Form::Call(_, arguments) => arguments,
        }
    }
}
