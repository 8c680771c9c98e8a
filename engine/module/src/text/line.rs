//! One command with its arguments. Word 0 is the command; a word that is not there is empty, and reads as 0.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use super::numbers::is_numeric;
use super::split::{LAST_COLUMN, MAX_WORDS, split};
use super::{Reader, closest_name, leading_float, leading_int, truncate};
use crate::{Diagnostic, ModelId, Module, Place, Point, ScriptSource, Severity, Span, pack_colour};

pub(crate) struct Line<'a> {
    reader: &'a Reader<'a>,
    file: &'a Arc<str>,
    number: u32,
    text: &'a [u8],
    /// The file from this line's start.
    rest: &'a [u8],
    words: Vec<Range<usize>>,
    cut: bool,
    /// How much of the file lies after what the command has taken.
    left: Cell<usize>,
}

impl<'a> Line<'a> {
    pub(super) fn new(reader: &'a Reader<'a>, file: &'a Arc<str>, number: u32, rest: &'a [u8]) -> Self {
        let text = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
        let (words, cut) = split(text);
        Self { reader, file, number, text, rest, words, cut, left: Cell::new(rest.len()) }
    }

    pub fn module(&self) -> &'a Module {
        self.reader.module
    }

    pub fn place(&self) -> Place {
        Place { file: self.file.clone(), line: self.number }
    }

    pub fn number(&self) -> u32 {
        self.number
    }

    /// How many words there are, the command included.
    pub fn count(&self) -> usize {
        self.words.len()
    }

    pub fn has(&self, index: usize) -> bool {
        index < self.words.len()
    }

    pub fn bytes(&self, index: usize) -> &'a [u8] {
        self.words.get(index).map_or(&[], |word| &self.text[word.clone()])
    }

    pub fn word(&self, index: usize) -> Cow<'a, str> {
        String::from_utf8_lossy(self.bytes(index))
    }

    pub fn lower(&self, index: usize) -> String {
        self.word(index).to_ascii_lowercase()
    }

    /// In lower case.
    pub fn command(&self) -> String {
        self.lower(0)
    }

    pub fn name(&self, index: usize) -> Arc<str> {
        self.word(index).into()
    }

    pub fn is(&self, index: usize, word: &str) -> bool {
        self.bytes(index).eq_ignore_ascii_case(word.as_bytes())
    }

    pub fn is_numeric(&self, index: usize) -> bool {
        is_numeric(self.bytes(index))
    }

    /// The player, from 0, whom the one digit in a command such as `spawn2` stands for; 0 if it has none.
    pub fn player(&self) -> usize {
        self.bytes(0).iter().find(|byte| (b'1'..=b'4').contains(byte)).map_or(0, |digit| usize::from(digit - b'1'))
    }

    pub fn int(&self, index: usize) -> i32 {
        leading_int(self.number_word(index))
    }

    pub fn ints<const COUNT: usize>(&self) -> [i32; COUNT] {
        std::array::from_fn(|place| self.int(place + 1))
    }

    pub fn on(&self, index: usize) -> bool {
        self.int(index) != 0
    }

    pub fn float(&self, index: usize) -> f32 {
        let word = self.number_word(index);
        (leading_float(word) / if word.ends_with(b"%") { 100.0 } else { 1.0 }) as f32
    }

    /// For the few commands that do take `.5`, and no `%`.
    pub fn plain_float(&self, index: usize) -> f32 {
        leading_float(self.bytes(index)) as f32
    }

    /// A decimal number, with its fraction dropped.
    pub fn truncated(&self, index: usize) -> i32 {
        truncate(self.float(index))
    }

    /// Seconds, as ticks.
    pub fn seconds(&self, index: usize) -> i32 {
        truncate(self.float(index) * self.module().settings().game_speed as f32)
    }

    /// Seconds without their fraction, as ticks.
    pub fn whole_seconds(&self, index: usize) -> i32 {
        self.int(index).wrapping_mul(self.module().settings().game_speed)
    }

    pub fn point(&self, index: usize) -> Point {
        Point { x: self.int(index), y: self.int(index + 1) }
    }

    pub fn span(&self, index: usize) -> Span {
        Span::new(self.int(index), self.int(index + 1))
    }

    /// `red_green_blue`, or one number.
    pub fn colour(&self, index: usize) -> i32 {
        match self.bytes(index).split(|&byte| byte == b'_').map(leading_int).collect::<Vec<_>>()[..] {
            [red, green, .., blue] => pack_colour(red, green, blue),
            _ => leading_int(self.bytes(index)),
        }
    }

    /// A model that may be left out or given as `none`.
    pub fn model(&self, index: usize) -> Option<ModelId> {
        let absent = !self.has(index) || self.is(index, "none");
        if absent { None } else { self.listed_model(index, Severity::Warning) }
    }

    /// A model without which OpenBOR stops.
    pub fn required_model(&self, index: usize) -> Option<ModelId> {
        self.listed_model(index, Severity::Error)
    }

    /// The path of a file as the module spells it. If there is no such file, that is reported.
    pub fn file(&self, index: usize, severity: Severity) -> Option<Arc<str>> {
        let found = self.module().files().find(&self.word(index));
        found.inspect_err(|error| self.report(severity, index, format!("`{}` {error}", self.word(index)))).ok().cloned()
    }

    /// The path of an image or palette. A missing one keeps the name that it has here, and is drawn as a placeholder.
    pub fn image(&self, index: usize) -> Arc<str> {
        self.module().files().find_image(&self.word(index)).cloned().unwrap_or_else(|error| {
            self.warn(index, format!("the image `{}` {error}", self.word(index)));
            self.name(index)
        })
    }

    /// The script that a command such as `thinkscript` gives: a file, or a block that begins on this line.
    pub fn script(&self, if_missing: Severity) -> Option<ScriptSource> {
        if self.is(1, "@script") {
            return self.inline_script(1);
        }
        self.file(1, if_missing).map(|path| ScriptSource::File { path, named_at: self.place() })
    }

    pub fn inline_script(&self, index: usize) -> Option<ScriptSource> {
        self.block(index).map(|text| ScriptSource::Inline { text, start: self.place() })
    }

    /// Takes the text from this word, which is `@script`, to `@end_script`.
    pub fn block(&self, index: usize) -> Option<Arc<[u8]>> {
        const END: &[u8] = b"@end_script";
        let body = &self.rest[self.words.get(index)?.end..];
        let is_end = |&at: &usize| body.get(at..at + END.len()).is_some_and(|word| word.eq_ignore_ascii_case(END));
        let end = memchr::memchr_iter(b'@', body).find(is_end);
        self.left.set(end.map_or(0, |end| body.len() - end - END.len()));
        if end.is_none() {
            self.error(index, "this `@script` has no `@end_script`");
        }
        Some(body[..end?].into())
    }

    /// Whether the next line that is not quite empty has this command.
    pub fn is_followed_by(&self, command: &str) -> bool {
        let after = &self.rest[self.text.len()..];
        let start = after.iter().take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
        Self::new(self.reader, self.file, self.number, &after[start..]).is(0, command)
    }

    pub fn warn(&self, index: usize, message: impl Into<String>) {
        self.report(Severity::Warning, index, message);
    }

    pub fn error(&self, index: usize, message: impl Into<String>) {
        self.report(Severity::Error, index, message);
    }

    pub fn report(&self, severity: Severity, index: usize, message: impl Into<String>) {
        self.reader.add(severity, || self.diagnostic(severity, index, message.into()));
    }

    /// Reports a word that is none of the names that could stand there.
    pub fn unknown<'b>(&self, severity: Severity, index: usize, what: &str, names: impl IntoIterator<Item = &'b str>) {
        self.reader.add(severity, || {
            let word = self.word(index);
            let message =
                if self.has(index) { format!("unknown {what} `{word}`") } else { format!("the {what} is missing") };
            let suggestion = closest_name(&word, names).map(str::to_ascii_lowercase);
            Diagnostic { suggestion, ..self.diagnostic(severity, index, message) }
        });
    }

    pub(super) fn extent(&self) -> usize {
        self.left.get()
    }

    pub(super) fn warn_if_cut(&self) {
        if self.cut {
            let message = format!("OpenBOR reads at most {MAX_WORDS} words and {LAST_COLUMN} characters of a line");
            self.warn(self.count(), message);
        }
    }

    fn listed_model(&self, index: usize, severity: Severity) -> Option<ModelId> {
        let model = self.module().find_model(&self.word(index));
        if model.is_none() {
            self.unknown(severity, index, "model", self.module().models().iter().map(|entry| &*entry.name));
        }
        model
    }

    fn number_word(&self, index: usize) -> &[u8] {
        let word = self.bytes(index);
        if word.is_empty() || is_numeric(word) {
            return word;
        }
        self.warn(index, format!("`{}` does not begin with a digit, so it counts as 0", self.word(index)));
        &[]
    }

    fn diagnostic(&self, severity: Severity, index: usize, message: String) -> Diagnostic {
        let after_last = self.words.last().map_or(0, |word| word.end);
        let column = self.words.get(index).map_or(after_last, |word| word.start) as u32 + 1;
        let source_line = String::from_utf8_lossy(&self.text[..self.text.len().min(LAST_COLUMN)]).into_owned();
        Diagnostic { severity, message, place: self.place(), column, source_line, suggestion: None }
    }
}
