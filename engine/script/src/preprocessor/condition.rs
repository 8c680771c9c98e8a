//! The conditions of `#if` and `#elif`.

use super::Preprocessor;
use crate::lexer::{Kind, Token};
use crate::source::{Mistake, Outcome};
use crate::syntax::{Expression, Form};
use crate::{Literal, Strings, Value, parser};

impl<'a> Preprocessor<'a> {
    pub(super) fn condition(&mut self, directive: &Token<'a>, mut input: &[Token<'a>]) -> Outcome<bool> {
        let number = |token: &Token<'a>, text| Token { kind: Kind::Integer, text, ..*token };
        let mut answered = Vec::new();
        while let Some((first, rest)) = input.split_first() {
            let asked = match rest {
                _ if !first.is("defined") => None,
                [open, name, _close, rest @ ..] if open.is("(") => Some((name, rest)),
                _ => rest.split_first(),
            };
            input = asked.map_or(rest, |(_, rest)| rest);
            answered.push(match asked {
                Some((name, _)) => number(first, if self.macros.contains_key(name.text) { b"1" } else { b"0" }),
                None => *first,
            });
        }
        let mut tokens = Vec::new();
        self.expand(&answered, None, 0, &mut tokens)?;
        for token in &mut tokens {
            if token.kind == Kind::Word {
                *token = number(token, b"0");
            } else if token.text.starts_with(b"0")
                && let Ok(octal) = u64::from_str_radix(&token.spelling(), 8)
            {
                // Only here does a leading zero mean octal (`if-expressions`).
                *token = number(token, self.keep(octal.to_string().as_bytes()));
            }
        }
        tokens.push(Token { kind: Kind::End, text: b"", ..*directive });
        Ok(evaluate(&parser::lone_expression(&tokens)?, &mut Strings::default())?.is_true())
    }
}

fn evaluate(expression: &Expression, strings: &mut Strings) -> Outcome<Value> {
    Ok(match &expression.form {
        Form::Literal(Literal::Number(number)) => *number,
        Form::ComplementInPlace(number) => crate::operators::Unary::Complement.apply(*number),
        Form::Unary(operator, operand) => operator.apply(evaluate(operand, strings)?),
        Form::Binary(operator, sides) => {
            operator.apply(evaluate(&sides[0], strings)?, evaluate(&sides[1], strings)?, strings)
        }
        Form::Choice(parts) => evaluate(&parts[if evaluate(&parts[0], strings)?.is_true() { 1 } else { 2 }], strings)?,
        _ => return Err(Mistake(expression.at, "a condition of `#if` can hold only numbers and macros".into())),
    })
}
