//! A trace as RON for people to read: every event, indented by its nesting, with a comment in plain words.

use std::io::{self, Write};

use crate::event::Event;
use crate::{FORMAT_VERSION, Printable, Step, Trace};

#[derive(serde::Deserialize)]
struct Version {
    format: u32,
}

#[derive(serde::Deserialize)]
struct Readable {
    about: crate::About,
    names: Vec<serde_bytes::ByteBuf>,
    events: Vec<Event>,
}

impl Trace {
    pub fn read_ron(text: &[u8]) -> Result<crate::Opened, crate::OpenError> {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let Readable { about, names, events } =
            ron::de::from_bytes(text).map_err(|error| match ron::de::from_bytes(text) {
                Ok(Version { format }) if format > FORMAT_VERSION => crate::OpenError::TooNew(format),
                _ => crate::OpenError::Ron(error.into()),
            })?;
        let mut trace = Self::new(about);
        trace.names = names.iter().map(|name| name[..].into()).collect();
        trace.extend(&events);
        Ok(crate::Opened { trace, is_whole: true })
    }

    pub fn write_ron(&self, mut out: impl Write) -> io::Result<()> {
        let style = ron::ser::PrettyConfig::new().depth_limit(2);
        let about = ron::ser::to_string_pretty(&self.about.stored(), style).map_err(io::Error::other)?;
        writeln!(
            out,
            "// A borscope trace.\n(\nformat: {FORMAT_VERSION},\nabout: {about},\n// Events give these by their number.\nnames: ["
        )?;
        for (number, name) in self.names.iter().enumerate() {
            writeln!(out, "    /* {number} */ b\"{}\",", name.escape_ascii())?;
        }
        writeln!(out, "],\nevents: [")?;
        let (mut depth, mut step, mut text) = (1, Step(0), String::new());
        let options = ron::Options::default();
        for (_, event) in self.all_events() {
            if event == Event::TickStarted {
                writeln!(out, "\n    // Tick {}", self.clock(step).0)?;
            }
            step.0 += u32::from(event == Event::TickEnded);
            depth -= usize::from(matches!(event, Event::Left { .. }) && depth > 1);
            text.clear();
            options.to_writer(&mut text, &event).map_err(io::Error::other)?;
            write!(out, "{:indent$}{text},", "", indent = depth.min(20) * 4)?;
            if event.is_listed() || matches!(event, Event::Supplied(..)) {
                write!(out, " // {}", Printable(&self.describe(event).to_string()))?;
            }
            writeln!(out)?;
            depth += usize::from(matches!(event, Event::Entered(_)));
        }
        writeln!(out, "],\n)")
    }
}
