//! Splits a line into words.

use std::ops::Range;

/// OpenBOR reads no word that ends later in its line than this.
pub(super) const LAST_COLUMN: usize = 510;
/// Nor more words than this.
pub(super) const MAX_WORDS: usize = 64;

/// The words of a line up to its `#` comment, and whether OpenBOR would lose any.
///
/// A quote of either kind that begins a word, other than the line's first, protects spaces and `#` until its twin.
/// The quotes stay in the word.
pub(super) fn split(line: &[u8]) -> (Vec<Range<usize>>, bool) {
    let is_space = |byte: u8| matches!(byte, b' ' | b'\t' | 0);
    let mut words = Vec::new();
    let mut end = 0;
    while let Some(gap) = line[end..].iter().position(|&byte| !is_space(byte)) {
        let start = end + gap;
        if line[start] == b'#' {
            break;
        }
        end = start;
        if start > 0 && matches!(line[start], b'"' | b'\'') {
            let twin = (start + 1..line.len()).find(|&at| line[at] == line[start] && line[at - 1] != b'\\');
            end = twin.unwrap_or(line.len());
        }
        end += line[end..].iter().take_while(|&&byte| !is_space(byte) && byte != b'#').count();
        if end > LAST_COLUMN || words.len() == MAX_WORDS {
            return (words, true);
        }
        words.push(start..end);
    }
    (words, false)
}
