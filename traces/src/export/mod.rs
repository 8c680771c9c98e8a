//! Forms of a trace for other people and other tools.

mod excerpt;
mod markdown;
mod perfetto;

use std::io::{self, Write};

pub use excerpt::Excerpt;

use crate::Trace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Trace,
    Ron,
    Transcript,
    Input,
    Perfetto,
    Markdown,
}

impl Trace {
    pub fn export(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Trace => self.write(out),
            Format::Ron => self.write_ron(out),
            Format::Transcript => self.write_transcript(out),
            Format::Input => write!(out, "{}", self.about.input),
            Format::Perfetto => self.write_perfetto(out),
            Format::Markdown => self.write_markdown(out),
        }
    }
}
