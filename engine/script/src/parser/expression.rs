//! Expressions.

use super::number::Number;
use super::{Parser, is_reserved};
use crate::Literal;
use crate::lexer::{Kind, Token};
use crate::operators::{Arithmetic, Binary, Comparison, Unary};
use crate::source::{Mistake, Outcome};
use crate::syntax::{Callee, Expression, Form, Name};

/// The most arguments that a call may have.
const MAX_ARGUMENTS: usize = 255;

/// An operator, and how tightly it binds.
fn binary_operator(spelling: &[u8]) -> Option<(Binary, u8)> {
    use Binary::{Arithmetic as Math, Compare};
    Some(match spelling {
        b"||" => (Binary::Or, 1),
        b"&&" => (Binary::And, 2),
        b"|" => (Binary::BitOr, 3),
        b"^" => (Binary::BitXor, 4),
        b"&" => (Binary::BitAnd, 5),
        b"==" => (Compare(Comparison::Equal), 6),
        b"!=" => (Compare(Comparison::Unequal), 6),
        b"<" => (Compare(Comparison::Less), 7),
        b"<=" => (Compare(Comparison::AtMost), 7),
        b">" => (Compare(Comparison::Greater), 7),
        b">=" => (Compare(Comparison::AtLeast), 7),
        b"<<" => (Binary::ShiftLeft, 8),
        b">>" => (Binary::ShiftRight, 8),
        b"+" => (Math(Arithmetic::Add), 9),
        b"-" => (Math(Arithmetic::Subtract), 9),
        b"*" => (Math(Arithmetic::Multiply), 10),
        b"/" => (Math(Arithmetic::Divide), 10),
        b"%" => (Math(Arithmetic::Remainder), 10),
        _ => return None,
    })
}

fn step_operator(token: &Token) -> Option<Unary> {
    match token.text {
        b"++" => Some(Unary::Increment),
        b"--" => Some(Unary::Decrement),
        _ => None,
    }
}

/// An expression, and its spelling for as long as it is a lone number.
type Operand<'a> = (Expression<'a>, Option<Number<'a>>);

impl<'a> Parser<'a, '_> {
    pub(super) fn expression(&mut self) -> Outcome<Expression<'a>> {
        Ok(self.assignment()?.0)
    }

    /// Compound assignments group from the left, so `a += b += 5` leaves `b` alone (`compound-assignment`).
    fn assignment(&mut self) -> Outcome<Operand<'a>> {
        self.nested(|parser| {
            let mut left = parser.choice()?;
            while let (Kind::Symbol, Some(combining)) = (parser.peek().kind, parser.peek().text.strip_suffix(b"=")) {
                parser.deepen()?;
                let (at, name) = (left.0.at, target(&left.0, parser.advance())?);
                let value = match binary_operator(combining) {
                    None => parser.expression()?,
                    Some((operator, _)) => {
                        let sides = [Expression::new(Form::Variable(name), at), parser.choice()?.0];
                        Expression::new(Form::Binary(operator, sides.into()), at)
                    }
                };
                left = (store(left.0, name, value), None);
            }
            Ok(left)
        })
    }

    fn choice(&mut self) -> Outcome<Operand<'a>> {
        let condition = self.binary(1)?;
        if !self.take("?") {
            return Ok(condition);
        }
        let (at, first) = (condition.0.at, self.expression()?);
        self.require(":")?;
        let parts = [condition.0, first, self.nested(Self::choice)?.0];
        Ok((Expression::new(Form::Choice(parts.into()), at), None))
    }

    fn binary(&mut self, loosest: u8) -> Outcome<Operand<'a>> {
        let (depth, mut left) = (self.depth, self.unary()?);
        while let Some((operator, binding)) =
            binary_operator(self.peek().text).filter(|&(_, binding)| binding >= loosest)
        {
            self.deepen()?;
            self.advance();
            let (at, sides) = (left.0.at, [left.0, self.binary(binding + 1)?.0]);
            left = (Expression::new(Form::Binary(operator, sides.into()), at), None);
        }
        self.depth = depth;
        Ok(left)
    }

    fn unary(&mut self) -> Outcome<Operand<'a>> {
        let token = self.peek();
        let operator = match token.text {
            b"+" => None,
            b"-" => Some(Unary::Negate),
            b"!" => Some(Unary::Not),
            b"~" => Some(Unary::Complement),
            b"++" | b"--" => step_operator(token),
            _ => return self.primary(),
        };
        self.advance();
        let (operand, number) = self.nested(Self::unary)?;
        let form = match (operator, number, &operand.form) {
            (None, ..) => return Ok((operand, number)),
            (Some(Unary::Negate), Some(number), _) => return Ok(literal(number.negated(), token)),
            (Some(Unary::Not), Some(number), _) => return Ok(literal(number.denied(), token)),
            (Some(Unary::Complement), Some(number), _) => Form::ComplementInPlace(number.value()),
            (Some(Unary::Not), _, Form::Literal(Literal::Text(text))) => {
                Form::Literal(Literal::Text([b"!", &**text].concat().into()))
            }
            (Some(step @ (Unary::Increment | Unary::Decrement)), ..) => {
                let name = target(&operand, token)?;
                let stepped = Form::Unary(step, Expression::new(Form::Variable(name), token.at).into());
                return Ok((store(operand, name, Expression::new(stepped, token.at)), None));
            }
            (Some(operator), ..) => Form::Unary(operator, operand.into()),
        };
        Ok((Expression::new(form, token.at), None))
    }

    fn primary(&mut self) -> Outcome<Operand<'a>> {
        let token = self.peek();
        let mut operand = match token.kind {
            Kind::Integer | Kind::Decimal => literal(Number::new(self.advance()), token),
            Kind::Text => {
                (Expression::new(Form::Literal(Literal::Text(self.advance().unescaped().into())), token.at), None)
            }
            Kind::Word if !is_reserved(token) => {
                self.advance();
                let form = if self.take("(") {
                    Form::Call(Callee::Named(token.text), self.arguments()?)
                } else {
                    Form::Variable(token.text)
                };
                (Expression::new(form, token.at), None)
            }
            _ if self.take("(") => {
                let inner = self.assignment()?;
                self.close(")")?;
                inner
            }
            _ => return self.expected("a value"),
        };
        if let (Some(step), &Form::Variable(name)) = (step_operator(self.peek()), &operand.0.form) {
            self.advance();
            operand.0.form = Form::StepAfter(name, step);
        }
        Ok(operand)
    }

    fn arguments(&mut self) -> Outcome<Vec<Expression<'a>>> {
        let mut arguments = Vec::new();
        while !self.take(")") {
            if !arguments.is_empty() && !self.take(",") {
                return self.expected("`,` or `)`");
            } else if arguments.len() == MAX_ARGUMENTS {
                return self.expected(&format!("at most {MAX_ARGUMENTS} arguments"));
            }
            arguments.push(self.expression()?);
        }
        Ok(arguments)
    }
}

fn literal<'a>(number: Number<'a>, token: &Token) -> Operand<'a> {
    (Expression::new(Form::Literal(Literal::Number(number.value())), token.at), Some(number))
}

/// The variable that an expression ends up naming.
fn target<'a>(expression: &Expression<'a>, operator: &Token) -> Outcome<Name<'a>> {
    match &expression.form {
        Form::Variable(name) | Form::Assign(name, _) => Ok(name),
        Form::Sequence(parts) => target(&parts[1], operator),
        _ => Err(Mistake(operator.at, format!("{} needs a variable to change", operator.described()))),
    }
}

fn store<'a>(target: Expression<'a>, name: Name<'a>, value: Expression<'a>) -> Expression<'a> {
    let (at, assignment) = (target.at, Expression::new(Form::Assign(name, value.into()), target.at));
    match target.form {
        Form::Variable(_) => assignment,
        _ => Expression::new(Form::Sequence([target, assignment].into()), at),
    }
}
