//! Expanding macros. Unlike C's, a macro may expand to itself, and a body never joins up with what follows it.

use std::borrow::Cow;

use super::Preprocessor;
use crate::lexer::{self, Kind, Token};
use crate::source::{Mistake, Outcome, Position};

const MAX_DEPTH: usize = 200;

pub struct Macro<'a> {
    parameters: Option<Vec<&'a [u8]>>,
    body: Vec<Token<'a>>,
}

impl<'a> Macro<'a> {
    /// Takes what follows the name in a `#define`.
    pub fn parse(tokens: &[Token<'a>]) -> Outcome<Self> {
        let Some(open) = tokens.first().filter(|first| first.is("(") && !first.after_space) else {
            return Ok(Self { parameters: None, body: tokens.to_vec() });
        };
        let length = tokens[1..].iter().take_while(|token| token.kind == Kind::Word || token.is(",")).count();
        let (list, [close, body @ ..]) = tokens[1..].split_at(length) else {
            return Err(Mistake(open.at, "this macro's parameters have no closing `)`".into()));
        };
        if !close.is(")") {
            return Err(Mistake(close.at, format!("expected a parameter's name, found {}", close.described())));
        }
        let parameters = list.iter().filter(|token| !token.is(",")).map(|token| token.text).collect();
        Ok(Self { parameters: Some(parameters), body: body.to_vec() })
    }
}

impl<'a> Preprocessor<'a> {
    /// The body of the macro with this name, if it takes no arguments.
    pub(super) fn plain_macro(&self, name: &Token) -> Option<&[Token<'a>]> {
        self.macros.get(name.text).filter(|found| found.parameters.is_none()).map(|found| found.body.as_slice())
    }

    /// What comes out of a macro has the position of `used_at`, so that a debugger stays on the creator's line.
    pub(super) fn expand(
        &mut self,
        mut input: &[Token<'a>],
        used_at: Option<Position>,
        depth: usize,
        output: &mut Vec<Token<'a>>,
    ) -> Outcome<()> {
        while let Some((&token, rest)) = input.split_first() {
            input = rest;
            let token = Token { at: used_at.unwrap_or(token.at), ..token };
            let Some(found) = (token.kind == Kind::Word).then(|| self.macros.get(token.text).cloned()).flatten() else {
                output.push(self.built_in(token));
                continue;
            };
            if depth >= MAX_DEPTH {
                return Err(Mistake(token.at, format!("the macro `{}` expands without end", token.spelling())));
            }
            let mut body = Cow::from(&found.body);
            if let Some(parameters) = &found.parameters {
                if !input.first().is_some_and(|next| next.is("(")) {
                    output.push(token);
                    continue;
                }
                let arguments = take_arguments(&token, &mut input, parameters.len())?;
                body = self.substitute(&body, parameters, &arguments, token.at, depth)?.into();
            }
            if body.iter().any(|token| token.is("##")) {
                body = self.paste(&body, token.at)?.into();
            }

            self.spend(body.len(), token.at)?;
            self.expand(&body, Some(token.at), depth + 1, output)?;
        }
        Ok(())
    }

    fn built_in(&self, token: Token<'a>) -> Token<'a> {
        let (kind, text) = match token.text {
            b"__LINE__" => (Kind::Integer, token.at.line.to_string()),
            b"__FILE__" => (Kind::Text, format!("\"{}\"", self.files.path(token.at))),
            // Fixed, so that a run does not depend on when it was compiled.
            b"__DATE__" => (Kind::Text, "\"Jan  1 2000\"".into()),
            b"__TIME__" => (Kind::Text, "\"00:00:00\"".into()),
            _ => return token,
        };
        Token { kind, text: self.keep(text.as_bytes()), ..token }
    }

    fn substitute(
        &mut self,
        mut body: &[Token<'a>],
        parameters: &[&[u8]],
        arguments: &[&[Token<'a>]],
        at: Position,
        depth: usize,
    ) -> Outcome<Vec<Token<'a>>> {
        let mut output = Vec::new();
        while let Some((token, rest)) = body.split_first() {
            body = rest;
            // `#` quotes a macro, not a parameter (`paste-and-stringify`).
            if token.is("#") && rest.first().is_some_and(|name| self.plain_macro(name).is_some()) {
                let (mut text, mut quoted) = (vec![b'"'], Vec::new());
                self.expand(&rest[..1], Some(at), depth + 1, &mut quoted)?;
                for byte in spelled_out(&quoted) {
                    text.extend(matches!(byte, b'"' | b'\\').then_some(b'\\').into_iter().chain([byte]));
                }
                text.push(b'"');
                self.spend(text.len(), at)?;
                output.push(Token { kind: Kind::Text, text: self.keep(text), ..*token });
                body = &rest[1..];
            } else if let Some(index) = parameters.iter().position(|&name| name == token.text) {
                self.spend(arguments[index].len(), at)?;
                output.extend(arguments[index]);
            } else {
                output.push(*token);
            }
        }
        Ok(output)
    }

    /// Macros on either side of `##` are expanded first.
    fn paste(&mut self, body: &[Token<'a>], at: Position) -> Outcome<Vec<Token<'a>>> {
        let mut output: Vec<Token> = Vec::new();
        let mut tokens = body.iter();
        while let Some(&token) = tokens.next() {
            if !token.is("##") {
                output.push(token);
                continue;
            }
            let (Some(left), Some(&right)) = (output.pop(), tokens.next()) else {
                return Err(Mistake(at, "`##` needs something on each side".into()));
            };
            let joined = [left, right].map(|side| {
                let mut meaning = vec![side];
                for _ in 0..MAX_DEPTH {
                    let [only] = meaning[..] else { break };
                    let Some(body) = self.plain_macro(&only) else { break };
                    meaning = body.to_vec();
                }
                spelled_out(&meaning)
            });
            let joined = self.keep(joined.concat());
            self.spend(joined.len(), at)?;
            output.extend(lexer::tokens(joined, at).into_iter().map(|token| Token { starts_line: false, ..token }));
        }
        Ok(output)
    }
}

/// Takes a bracketed list off the front of `input`.
fn take_arguments<'a, 'b>(name: &Token, input: &mut &'b [Token<'a>], expected: usize) -> Outcome<Vec<&'b [Token<'a>]>> {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 1, 0);
    let tokens = *input;
    for (index, token) in tokens.iter().enumerate().take_while(|(_, token)| !token.starts_line) {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        if (depth == 0 && index > 1) || (depth == 1 && token.is(",")) {
            arguments.push(&tokens[start..index]);
            start = index + 1;
        }
        if depth == 0 && arguments.len() == expected {
            *input = &tokens[index + 1..];
            return Ok(arguments);
        } else if depth == 0 {
            let message =
                format!("the macro `{}` takes {expected} arguments, not {}", name.spelling(), arguments.len());
            return Err(Mistake(name.at, message));
        }
    }
    Err(Mistake(name.at, format!("the arguments of the macro `{}` must end on its line", name.spelling())))
}

pub fn spelled_out(tokens: &[Token]) -> Vec<u8> {
    let mut text = Vec::new();
    for token in tokens {
        if token.after_space && !text.is_empty() {
            text.push(b' ');
        }
        text.extend(token.text);
    }
    text
}
