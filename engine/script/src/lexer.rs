//! Splits source bytes into tokens. It never fails: what is not a token becomes a stray, which only the parser minds.

use std::borrow::Cow;

use crate::source::Position;

const OPERATORS: [&str; 22] = [
    "<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "*=", "/=", "%=", "+=", "-=", "&=", "^=",
    "|=", "##", "->",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Integer,
    Decimal,
    /// With its quotes.
    Text,
    Symbol,
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a [u8],
    pub at: Position,
    pub after_space: bool,
    pub starts_line: bool,
}

impl<'a> Token<'a> {
    #[inline]
    pub fn is(&self, text: &str) -> bool {
        self.text == text.as_bytes()
    }

    pub fn spelling(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.text)
    }

    /// How a message names the token.
    pub fn described(&self) -> String {
        match (self.kind, self.text) {
            (Kind::End, _) => "the end of the script".into(),
            (Kind::Stray, b"\"") => "a string that is never closed".into(),
            (Kind::Stray, [byte]) if !byte.is_ascii_graphic() => format!("the byte 0x{byte:02X}"),
            _ => format!("`{}`", self.spelling().chars().take(40).collect::<String>()),
        }
    }

    /// The bytes that a string literal stands for (`string-escapes`).
    pub fn unescaped(&self) -> Vec<u8> {
        let mut bytes = self.text[1..].iter().copied();
        let mut text = Vec::with_capacity(self.text.len());
        // Only a double quote ends it, so 'a' keeps its closing quote.
        while let Some(byte) = bytes.next().filter(|&byte| byte != b'"') {
            match if byte == b'\\' { bytes.next() } else { None } {
                None => text.push(byte),
                Some(b'0') => break,
                Some(b's') => text.push(b' '),
                Some(b'r') => text.push(b'\r'),
                Some(b'n') => text.push(b'\n'),
                Some(b't') => text.push(b'\t'),
                Some(quoted @ (b'"' | b'\'' | b'\\')) => text.push(quoted),
                Some(other) => text.extend([b'\\', other, other]),
            }
        }
        text
    }
}

/// The tokens of a text that begins at `start`. With a column of 0 there, no token has a column.
pub fn tokens(text: &[u8], start: Position) -> Vec<Token<'_>> {
    let text = text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text);
    let mut found = Vec::with_capacity(text.len() / 6);
    let (mut offset, mut line, mut line_start) = (0, start.line, 0);
    let (mut after_space, mut starts_line) = (false, true);
    while offset < text.len() && text[offset] != 0 {
        let rest = &text[offset..];
        let (kind, length) = next(rest);
        if let Some(kind) = kind {
            let column = if start.column == 0 { 0 } else { (offset - line_start) as u32 + 1 };
            found.push(Token {
                kind,
                text: &rest[..length],
                at: Position { line, column, ..start },
                after_space,
                starts_line,
            });
        }
        after_space = kind.is_none();
        starts_line = kind.is_none() && (starts_line || line_break(rest) > 0);
        if matches!(kind, None | Some(Kind::Text)) {
            for index in (0..length).filter(|&index| line_break(&rest[index..]) == 1) {
                (line, line_start) = (line.saturating_add(1), offset + index + 1);
            }
        }
        offset += length;
    }
    found
}

/// The length of the line break at the start, or 0.
#[inline]
fn line_break(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\n' | b'\r', ..] => 1,
        _ => 0,
    }
}

fn run_of(text: &[u8], from: usize, belongs: impl Fn(u8) -> bool) -> usize {
    from + text[from..].iter().take_while(|&&byte| belongs(byte)).count()
}

/// The kind and length of what the text begins with. Spaces and comments have no kind.
#[inline]
fn next(text: &[u8]) -> (Option<Kind>, usize) {
    let (kind, length) = match text {
        [b' ' | b'\t', ..] => return (None, run_of(text, 1, |byte| matches!(byte, b' ' | b'\t'))),
        [b'\r' | b'\n', ..] => return (None, line_break(text)),
        [0x0C | 0xA0, ..] => return (None, 1),
        [0xC2, 0xA0, ..] => return (None, 2),
        [b'\\', b'\r' | b'\n', ..] => return (None, 1 + line_break(&text[1..])),
        [b'/', b'/', ..] => return (None, line_comment(text)),
        [b'/', b'*', rest @ ..] => {
            return (None, rest.windows(2).position(|pair| pair == b"*/").map_or(text.len(), |end| end + 4));
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            (Kind::Word, run_of(text, 1, |byte| byte.is_ascii_alphanumeric() || byte == b'_'))
        }
        [b'0'..=b'9', ..] => number(text),
        [b'"', ..] => string(text),
        [b'\'', b'\\', _, b'\'', ..] => (Kind::Text, 4),
        [b'\'', _, b'\'', ..] => (Kind::Text, 3),
        [b'(' | b')' | b'{' | b'}' | b',' | b';' | b'?' | b':' | b'~' | b'[' | b']' | b'.', ..] => (Kind::Symbol, 1),
        [first, ..] if b"<>=!&|*/%+-^#".contains(first) => (
            Kind::Symbol,
            OPERATORS
                .iter()
                .find(|operator| text.starts_with(operator.as_bytes()))
                .map_or(1, |operator| operator.len()),
        ),
        _ => (Kind::Stray, 1),
    };
    (Some(kind), length)
}

/// A backslash carries the comment on into the next line.
fn line_comment(text: &[u8]) -> usize {
    let mut end = 2;
    loop {
        end = run_of(text, end, |byte| !matches!(byte, b'\r' | b'\n'));
        if end == text.len() || text[end - 1] != b'\\' {
            return end;
        }
        end += line_break(&text[end..]);
    }
}

fn string(text: &[u8]) -> (Kind, usize) {
    let mut end = 1;
    while let Some(&byte) = text.get(end) {
        if byte == b'"' {
            return (Kind::Text, end + 1);
        }
        end += if byte == b'\\' { 2 } else { 1 };
    }
    (Kind::Stray, 1)
}

/// An exponent has no sign, so `1e-2` is a subtraction (`float-literals`).
fn number(text: &[u8]) -> (Kind, usize) {
    let digits = |from| run_of(text, from, |byte| byte.is_ascii_digit());
    let is_at = |index: usize, letters: &[u8]| text.get(index).is_some_and(|byte| letters.contains(byte));
    let integer = |end| (Kind::Integer, run_of(text, end, |byte| b"uUlL".contains(&byte)));
    if text[0] == b'0' && is_at(1, b"xX") {
        return integer(run_of(text, 2, |byte| byte.is_ascii_hexdigit()));
    }
    let whole = digits(0);
    let mut end = if is_at(whole, b".") { digits(whole + 1) } else { whole };
    if is_at(end, b"eE") {
        end = digits(end + 1);
        end += usize::from(is_at(end, b"fFlL"));
    }
    if end == whole { integer(end) } else { (Kind::Decimal, end) }
}
