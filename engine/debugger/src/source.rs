//! A game's script text: its lines in colours, and where a name is defined.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use borscope_module::Module;
use regex::Regex;

use crate::Line;

const KEYWORDS: &str =
    "break case char const continue default do double else float for if int long return switch unsigned void while";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Comment,
    Text,
    Directive,
    Number,
    Keyword,
    Function,
    Name,
}

pub struct SourceText {
    pub text: String,
    lines: Vec<Range<usize>>,
    tokens: Vec<(Range<usize>, Token)>,
}

static SCRIPT: LazyLock<Regex> = LazyLock::new(|| tokens(r"//.*|(?s:/\*.*?(?:\*/|$))", r"#\s*\w+"));
/// In a model or a level, `#` begins a comment unless it begins a script's directive.
static SETTINGS: LazyLock<Regex> = LazyLock::new(|| tokens(r"//.*|(?s:/\*.*?\*/)|#(?:[^dei].*|\B)", r"[@#]\w+"));

fn tokens(comment: &str, directive: &str) -> Regex {
    Regex::new(&format!(r#"({comment})|("(?:\\.|[^"\\\n])*"?)|({directive})|(\b\d[\w.]*)|(\w+)"#))
        .expect("the pattern is valid")
}

pub fn file_key(path: &str) -> String {
    path.to_ascii_lowercase().replace('\\', "/")
}

pub fn is_same_file(first: &str, second: &str) -> bool {
    first.len() == second.len() && file_key(first) == file_key(second)
}

/// The files that can hold script.
pub fn source_files(module: &Module) -> Vec<Arc<str>> {
    module
        .files()
        .paths()
        .into_iter()
        .filter(|path| [".c", ".h", ".txt"].iter().any(|ending| file_key(path).ends_with(ending)))
        .collect()
}

impl SourceText {
    pub fn read(module: &Module, file: &str) -> Option<Self> {
        let text = String::from_utf8_lossy(&module.read(file)?).replace("\r\n", "\n").replace('\t', "    ");
        let ends = text.match_indices('\n').map(|(at, _)| at).chain([text.len()]);
        let lines = ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end)).collect();
        let token = |found: regex::Captures| {
            let (group, whole) = found.iter().skip(1).enumerate().find_map(|(group, whole)| Some((group, whole?)))?;
            let token = match [Token::Comment, Token::Text, Token::Directive, Token::Number].get(group) {
                Some(&token) => token,
                None if KEYWORDS.split(' ').any(|keyword| keyword == whole.as_str()) => Token::Keyword,
                None if text[whole.end()..].trim_start_matches(' ').starts_with('(') => Token::Function,
                None => Token::Name,
            };
            Some((whole.range(), token))
        };
        let tokens = if file_key(file).ends_with(".txt") { &SETTINGS } else { &SCRIPT }
            .captures_iter(&text)
            .filter_map(token)
            .collect();
        Some(Self { text, lines, tokens })
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// A line, counted from 0, in pieces that each have one colour.
    pub fn pieces(&self, index: usize) -> Vec<(&str, Option<Token>)> {
        let (line, mut pieces) = (self.lines[index].clone(), Vec::new());
        let mut at = line.start;
        let tokens = &self.tokens[self.tokens.partition_point(|(range, _)| range.end <= line.start)..];
        for (range, token) in tokens.iter().take_while(|(range, _)| range.start < line.end) {
            let range = range.start.max(at)..range.end.min(line.end);
            pieces.extend([(&self.text[at..range.start], None), (&self.text[range.clone()], Some(*token))]);
            at = range.end;
        }
        pieces.push((&self.text[at..line.end], None));
        pieces
    }

    /// The numbers of the lines that have `words` in any letter case.
    pub fn find(&self, words: &str) -> Vec<u32> {
        let words = words.to_lowercase();
        (1..)
            .zip(&self.lines)
            .filter(|(_, line)| self.text[(*line).clone()].to_lowercase().contains(&words))
            .map(|(number, _)| number)
            .collect()
    }
}

/// Where a function or a macro is defined: in `from`, else in what that brings in, else in any script.
pub fn definition(module: &Module, from: &str, name: &str) -> Option<Line> {
    let name = regex::escape(name);
    let defines = regex::bytes::Regex::new(&format!(
        r"(?m)^[ \t]*(?:#[ \t]*define[ \t]+{name}\b|(?:void|int|float|char|double|long)[ \t]+{name}[ \t]*\()"
    ))
    .ok()?;
    let brings_in =
        regex::bytes::Regex::new(r#"(?im)^[ \t]*(?:#[ \t]*(?:include|import)|animationscript)[ \t]+"?([^"\s]+)"#)
            .ok()?;
    let (mut files, mut next) = (vec![module.files().find(from).ok()?.clone()], 0);
    while let Some(text) = files.get(next).map(|file| module.read(file).unwrap_or_default()) {
        for found in brings_in.captures_iter(&text) {
            files.extend(
                module
                    .files()
                    .find(&String::from_utf8_lossy(&found[1]))
                    .ok()
                    .filter(|file| !files.contains(file))
                    .cloned(),
            );
        }
        next += 1;
    }
    files.into_iter().chain(source_files(module).into_iter().filter(|file| !file_key(file).ends_with(".txt"))).find_map(
        |file| {
            let text = module.read(&file)?;
            Some((file, 1 + text[..defines.find(&text)?.start()].iter().filter(|&&byte| byte == b'\n').count() as u32))
        },
    )
}
