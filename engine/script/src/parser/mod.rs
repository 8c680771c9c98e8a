//! Declarations and statements.

mod expression;
mod number;

use crate::Literal;
use crate::lexer::{Kind, Token};
use crate::source::{Mistake, Outcome};
use crate::syntax::{Declaration, Expression, Function, Item, Name, Statement};

/// How deep statements and expressions may nest. Each link of a chain such as `a + b + c` counts.
const MAX_DEPTH: u32 = 400;
const TYPES: [&str; 7] = ["void", "int", "float", "char", "double", "long", "short"];

/// The tokens end with [`Kind::End`].
pub fn script<'a>(tokens: &[Token<'a>]) -> Outcome<(Vec<Item<'a>>, Vec<Mistake>)> {
    let mut parser = Parser { tokens, depth: 0, slips: Vec::new() };
    match items(&mut parser) {
        Ok(items) => Ok((items, parser.slips.into_iter().map(|(slip, _)| slip).collect())),
        // What goes wrong right after a slip, or anywhere after a lost brace, is that slip's doing.
        Err(mistake) => {
            let is_cause = |(slip, is_brace): &(Mistake, bool)| {
                *is_brace || (slip.0.file, slip.0.line) == (mistake.0.file, mistake.0.line)
            };
            Err(parser.slips.into_iter().find(is_cause).map_or(mistake, |(slip, _)| slip))
        }
    }
}

fn items<'a>(parser: &mut Parser<'a, '_>) -> Outcome<Vec<Item<'a>>> {
    let mut items = Vec::new();
    while parser.peek().kind != Kind::End {
        if !parser.take_type()? {
            return parser.expected("a variable or a function");
        }
        if parser.tokens.get(1).is_some_and(|next| next.is("(")) {
            items.push(Item::Function(parser.function()?));
        } else {
            items.extend(parser.declarations()?.into_iter().map(Item::Variable));
        }
    }
    Ok(items)
}

pub fn lone_expression<'a>(tokens: &[Token<'a>]) -> Outcome<Expression<'a>> {
    let mut parser = Parser { tokens, depth: 0, slips: Vec::new() };
    let expression = parser.expression()?;
    if parser.peek().kind == Kind::End { Ok(expression) } else { parser.expected("an operator") }
}

struct Parser<'a, 'b> {
    /// Tokens that were taken for missing punctuation, and whether each was a closing brace.
    slips: Vec<(Mistake, bool)>,
    tokens: &'b [Token<'a>],
    depth: u32,
}

fn is_reserved(token: &Token) -> bool {
    matches!(
        token.text,
        b"void"
            | b"int"
            | b"float"
            | b"char"
            | b"double"
            | b"long"
            | b"short"
            | b"const"
            | b"signed"
            | b"unsigned"
            | b"if"
            | b"else"
            | b"switch"
            | b"case"
            | b"default"
            | b"while"
            | b"do"
            | b"for"
            | b"break"
            | b"continue"
            | b"return"
    )
}

impl<'a, 'b> Parser<'a, 'b> {
    fn peek(&self) -> &'b Token<'a> {
        &self.tokens[0]
    }

    fn advance(&mut self) -> &'b Token<'a> {
        let token = self.peek();
        if token.kind != Kind::End {
            self.tokens = &self.tokens[1..];
        }
        token
    }

    fn take(&mut self, text: &str) -> bool {
        self.peek().is(text) && self.advance().kind != Kind::End
    }

    fn expected<T>(&self, what: &str) -> Outcome<T> {
        Err(Mistake(self.peek().at, format!("expected {what}, found {}", self.peek().described())))
    }

    fn require(&mut self, text: &str) -> Outcome<()> {
        if self.take(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    /// After an expression, OpenBOR takes whatever comes next for the mark that it expects (`unchecked-punctuation`).
    fn close(&mut self, text: &str) -> Outcome<()> {
        let found = self.peek();
        if found.kind == Kind::End {
            return self.require(text);
        } else if ![";", ")", ",", ":"].into_iter().any(|mark| found.is(mark)) {
            let message = format!("expected `{text}`, found {}", found.described());
            self.slips.push((Mistake(found.at, message), found.is("}")));
        }
        self.advance();
        Ok(())
    }

    fn deepen(&mut self) -> Outcome<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Mistake(self.peek().at, format!("this nests more than {MAX_DEPTH} deep")));
        }
        Ok(())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let depth = self.depth;
        self.deepen()?;
        let parsed = parse(self);
        self.depth = depth;
        parsed
    }

    fn take_type(&mut self) -> Outcome<bool> {
        if self.peek().kind != Kind::Word {
            return Ok(false);
        }
        let qualified = self.take("const") | (self.take("signed") || self.take("unsigned"));
        let typed = TYPES.into_iter().any(|name| self.take(name));
        if qualified && !typed { self.expected("a type") } else { Ok(typed) }
    }

    fn name(&mut self) -> Outcome<Name<'a>> {
        if self.peek().kind != Kind::Word || is_reserved(self.peek()) {
            return self.expected("a name");
        }
        Ok(self.advance().text)
    }

    fn function(&mut self) -> Outcome<Function<'a>> {
        let (at, name) = (self.peek().at, self.name()?);
        self.require("(")?;
        let mut parameters = Vec::new();
        while !self.take(")") {
            if !parameters.is_empty() {
                self.require(",")?;
            }
            if !self.take_type()? {
                return self.expected("a parameter's type");
            }
            parameters.push(if self.peek().kind == Kind::Word { self.name()? } else { b"" });
        }
        Ok(Function { name, parameters, body: self.block(false)?, at })
    }

    /// What follows a type, up to the semicolon.
    fn declarations(&mut self) -> Outcome<Vec<Declaration<'a>>> {
        let mut declarations = Vec::new();
        loop {
            let name = self.name()?;
            declarations.push(Declaration { name, value: self.take("=").then(|| self.expression()).transpose()? });
            if !self.take(",") {
                self.require(";")?;
                return Ok(declarations);
            }
        }
    }

    fn block(&mut self, has_labels: bool) -> Outcome<Vec<Statement<'a>>> {
        let open = self.peek().at;
        self.require("{")?;
        let mut statements = Vec::new();
        while !self.take("}") {
            if self.peek().kind == Kind::End {
                return Err(Mistake(open, "this `{` is never closed".into()));
            } else if self.take_type()? {
                statements.extend(self.declarations()?.into_iter().map(Statement::Declare));
            } else if has_labels && (self.peek().is("case") || self.peek().is("default")) {
                statements.push(self.label()?);
            } else {
                statements.push(self.statement()?);
            }
        }
        Ok(statements)
    }

    fn label(&mut self) -> Outcome<Statement<'a>> {
        let value = match (self.advance().is("case"), self.peek()) {
            (false, _) => None,
            (_, token) if token.kind == Kind::Text => Some(Literal::Text(self.advance().unescaped().into())),
            (_, token) if token.kind == Kind::Integer && !number::is_hexadecimal(token.text) => {
                Some(Literal::Number(number::Number::new(self.advance()).value()))
            }
            _ => return self.expected("a string or a plain whole number"),
        };
        self.close(":")?;
        Ok(Statement::Label(value))
    }

    fn statement(&mut self) -> Outcome<Statement<'a>> {
        self.nested(|parser| match parser.peek().text {
            b"{" => parser.block(false).map(Statement::Block),
            b"if" => parser.conditional(),
            b"switch" | b"while" | b"do" | b"for" => parser.breakable(),
            _ => parser.simple_statement(),
        })
    }

    fn simple_statement(&mut self) -> Outcome<Statement<'a>> {
        let at = self.peek().at;
        let statement = if self.take("break") {
            Statement::Break(at)
        } else if self.take("continue") {
            Statement::Continue(at)
        } else if self.take("return") {
            Statement::Return(at, (!self.peek().is(";")).then(|| self.expression()).transpose()?)
        } else {
            Statement::Evaluate(self.expression()?)
        };
        self.close(";")?;
        Ok(statement)
    }

    fn bracketed(&mut self) -> Outcome<Expression<'a>> {
        self.require("(")?;
        self.closed_expression(")")
    }

    fn closed_expression(&mut self, mark: &str) -> Outcome<Expression<'a>> {
        let expression = self.expression()?;
        self.close(mark)?;
        Ok(expression)
    }

    fn conditional(&mut self) -> Outcome<Statement<'a>> {
        let mut arms = Vec::new();
        while self.take("if") {
            arms.push((self.bracketed()?, self.statement()?));
            if !self.take("else") {
                return Ok(Statement::If { arms, otherwise: None });
            }
        }
        Ok(Statement::If { arms, otherwise: Some(self.statement()?.into()) })
    }

    fn breakable(&mut self) -> Outcome<Statement<'a>> {
        Ok(match self.advance().text {
            b"switch" => Statement::Switch(self.bracketed()?, self.block(true)?),
            b"while" => Statement::Loop {
                start: None,
                condition: self.bracketed()?,
                step: None,
                body: self.statement()?.into(),
            },
            b"do" => {
                let body = self.statement()?;
                self.require("while")?;
                let condition = self.bracketed()?;
                self.close(";")?;
                Statement::DoWhile(body.into(), condition)
            }
            _ => {
                self.require("(")?;
                let (start, condition) = (self.closed_expression(";")?, self.closed_expression(";")?);
                let step = (!self.take(")")).then(|| self.closed_expression(")").map(Box::new)).transpose()?;
                Statement::Loop { start: Some(start.into()), condition, step, body: self.statement()?.into() }
            }
        })
    }
}
