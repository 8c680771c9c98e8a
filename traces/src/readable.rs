//! A trace as RON for people to read: every event, indented by its nesting, with a comment in plain words.

use std::io::{self, Write};

use crate::event::Event;
use crate::{FORMAT_VERSION, Printable, Step, Trace};

impl Trace {
    pub fn write_ron(&self, mut out: impl Write) -> io::Result<()> {
        let style = ron::ser::PrettyConfig::new().depth_limit(2);
        let about = ron::ser::to_string_pretty(&self.about, style).map_err(io::Error::other)?;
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
