//! Keeps a stranger's text from acting on a terminal.

use std::fmt::{self, Write};

/// Displays text with its control characters escaped, tabs excepted.
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| {
            if letter.is_control() && letter != '\t' {
                write!(out, "{}", letter.escape_default())
            } else {
                out.write_char(letter)
            }
        })
    }
}
