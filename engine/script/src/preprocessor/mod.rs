//! Directives: includes, imports, conditions and macro definitions.

mod condition;
mod macros;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use typed_arena::Arena;

use crate::Library;
use crate::lexer::{self, Kind, Token};
use crate::source::{Files, MainAdditions, Mistake, Outcome, Position, Segment, Source};
use macros::Macro;

/// Included before every script that is not an import, if the module has it.
const COMMON_HEADER: &str = "data/scripts/openbor.h";
const MAX_INCLUDE_DEPTH: usize = 64;
/// The most tokens that one script may grow to, with its includes and macros.
const MAX_TOKENS: usize = 8_000_000;

pub struct Preprocessor<'a> {
    pub files: Files,
    pub imports: Vec<(String, Position)>,
    library: &'a dyn Library,
    texts: &'a Arena<Arc<[u8]>>,
    macros: FxHashMap<&'a [u8], std::rc::Rc<Macro<'a>>>,
    conditions: Vec<Branch>,
    tokens_read: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    Taken,
    Waiting,
    Passed,
}

impl<'a> Preprocessor<'a> {
    pub fn new(library: &'a dyn Library, texts: &'a Arena<Arc<[u8]>>) -> Self {
        let (files, macros) = Default::default();
        Self { files, imports: Vec::new(), library, texts, macros, conditions: Vec::new(), tokens_read: 0 }
    }

    /// The script's tokens, which end with [`Kind::End`].
    pub fn run(&mut self, source: &Source, is_import: bool) -> Outcome<Vec<Token<'a>>> {
        let mut input: Vec<_> = source.segments.iter().flat_map(|segment| self.lex(segment, None)).collect();
        if let Some(additions) = &source.main {
            self.add_to_main(&mut input, additions);
        }
        let mut output = Vec::with_capacity(input.len());
        if let Some(text) = self.library.read(COMMON_HEADER).ok().filter(|_| !is_import) {
            let header = self.lex(&Segment { file: COMMON_HEADER.into(), line: 1, text }, None);
            self.process(&header, 0, &mut output)?;
        }
        self.process(&input, 0, &mut output)?;
        let at = input.last().or(output.last()).map(|token| token.at).unwrap_or_default();
        output.push(Token { kind: Kind::End, text: b"", at, after_space: true, starts_line: true });
        Ok(output)
    }

    fn keep(&self, text: impl Into<Arc<[u8]>>) -> &'a [u8] {
        self.texts.alloc(text.into())
    }

    fn lex(&mut self, segment: &Segment, included_at: Option<Position>) -> Vec<Token<'a>> {
        let file = self.files.add(&segment.file, included_at);
        // A piece of a model's line has been reworded, so its columns would mislead.
        let column = u32::from(segment.line == 1 || segment.text.contains(&b'\n'));
        lexer::tokens(self.keep(Arc::clone(&segment.text)), Position { file, line: segment.line, column })
    }

    fn add_to_main(&mut self, tokens: &mut Vec<Token<'a>>, additions: &MainAdditions) {
        const OPENING: [&str; 5] = ["void", "main", "(", ")", "{"];
        let opens_main = |run: &[Token]| {
            run.iter().zip(OPENING).all(|(token, text)| token.text.eq_ignore_ascii_case(text.as_bytes()))
        };
        let start =
            OPENING.len()
                + tokens.windows(OPENING.len()).position(opens_main).unwrap_or_else(|| {
                    let start = tokens.len();
                    tokens.extend(self.lex(
                        &Segment { text: b"void main() {}".as_slice().into(), ..additions.at_start.clone() },
                        None,
                    ));
                    start
                });
        let mut depth = 1;
        let closes_main = |token: &Token| {
            depth += i32::from(token.is("{")) - i32::from(token.is("}"));
            depth == 0
        };
        if let Some(length) = tokens[start..].iter().position(closes_main) {
            let ending: Vec<_> = additions.at_end.iter().flat_map(|segment| self.lex(segment, None)).collect();
            tokens.splice(start + length..start + length, ending);
        }
        tokens.splice(start..start, self.lex(&additions.at_start, None));
    }

    fn spend(&mut self, tokens: usize, at: Position) -> Outcome<()> {
        self.tokens_read += tokens + 1;
        if self.tokens_read > MAX_TOKENS {
            return Err(Mistake(at, format!("includes and macros make this script longer than {MAX_TOKENS} tokens")));
        }
        Ok(())
    }

    fn is_skipping(&self) -> bool {
        self.conditions.last().is_some_and(|&branch| branch != Branch::Taken)
    }

    fn process(&mut self, mut input: &[Token<'a>], depth: usize, output: &mut Vec<Token<'a>>) -> Outcome<()> {
        let is_directive = |token: &Token| token.starts_line && token.is("#");
        while let Some(first) = input.first() {
            let ends_run = |token: &Token| if is_directive(first) { token.starts_line } else { is_directive(token) };
            let run;
            (run, input) = input.split_at(1 + input[1..].iter().take_while(|token| !ends_run(token)).count());
            self.spend(run.len(), first.at)?;
            match run {
                [_, name, rest @ ..] if is_directive(first) => self.directive(name, rest, depth, output)?,
                _ if is_directive(first) || self.is_skipping() => {}
                _ => self.expand(run, None, 0, output)?,
            }
        }
        Ok(())
    }

    fn directive(
        &mut self,
        name: &Token<'a>,
        rest: &[Token<'a>],
        depth: usize,
        output: &mut Vec<Token<'a>>,
    ) -> Outcome<()> {
        let mistake = |message: String| Err(Mistake(name.at, message));
        match (name.text, rest) {
            (b"if" | b"ifdef" | b"ifndef", _) => {
                let branch = if self.is_skipping() { Branch::Passed } else { self.test(name, rest)? };
                self.conditions.push(branch);
            }
            (b"elif" | b"else" | b"endif", _) => match self.conditions.pop() {
                None => return mistake(format!("`#{}` has no `#if` before it", name.spelling())),
                Some(_) if name.is("endif") => {}
                Some(Branch::Waiting) => {
                    let branch = self.test(name, rest)?;
                    self.conditions.push(branch);
                }
                Some(_) => self.conditions.push(Branch::Passed),
            },
            _ if self.is_skipping() => {}
            (b"include" | b"import", [path, rest @ ..]) if path.kind == Kind::Text => {
                let file = String::from_utf8_lossy(&path.text[1..path.text.len() - 1]).into_owned();
                if name.is("import") {
                    self.imports.push((file, path.at));
                } else {
                    self.include(file, path.at, depth, output)?;
                }
                self.expand(rest, None, 0, output)?;
            }
            (b"include" | b"import", _) => {
                return mistake(format!("`#{}` takes a path in double quotes", name.spelling()));
            }
            (b"define", [defined, body @ ..]) if defined.kind == Kind::Word => {
                self.macros.insert(defined.text, Macro::parse(body)?.into());
            }
            (b"undef", [defined, ..]) => {
                self.macros.remove(defined.text);
            }
            (b"define" | b"undef", _) => return mistake(format!("`#{}` takes a name", name.spelling())),
            (b"error", _) => return mistake(format!("#error {}", String::from_utf8_lossy(&macros::spelled_out(rest)))),
            (b"warning", _) => {}
            _ => return mistake(format!("OpenBOR has no directive `#{}`", name.spelling())),
        }
        Ok(())
    }

    fn include(&mut self, path: String, at: Position, depth: usize, output: &mut Vec<Token<'a>>) -> Outcome<()> {
        if depth == MAX_INCLUDE_DEPTH {
            let in_cycle = self.files.chain(at).any(|including| including.file.eq_ignore_ascii_case(&path));
            let problem =
                if in_cycle { "includes itself without end".into() } else { format!("is over {depth} includes deep") };
            return Err(Mistake(at, format!("{path} {problem}")));
        }
        let text = self.library.read(&path).map_err(|problem| Mistake(at, format!("{path} {problem}")))?;
        self.spend(text.len() / 16, at)?;
        let tokens = self.lex(&Segment { file: path.into(), line: 1, text }, Some(at));
        self.process(&tokens, depth + 1, output)
    }

    fn test(&mut self, directive: &Token<'a>, rest: &[Token<'a>]) -> Outcome<Branch> {
        // `#ifdef` misses macros that take arguments (`ifdef-nesting`).
        let is_defined = || rest.first().is_some_and(|name| self.plain_macro(name).is_some());
        let holds = match directive.text {
            b"ifdef" => is_defined(),
            b"ifndef" => !is_defined(),
            b"else" => true,
            _ => self.condition(directive, rest)?,
        };
        Ok(if holds { Branch::Taken } else { Branch::Waiting })
    }
}
