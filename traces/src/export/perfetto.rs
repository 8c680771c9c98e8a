//! The JSON that Perfetto opens, with a track for each entity.

use std::io::{self, Write};

use serde_json::json;

use crate::event::{EntityId, Event, Write as Written};
use crate::{Kind, Trace};

impl Trace {
    pub(super) fn write_perfetto(&self, out: &mut dyn Write) -> io::Result<()> {
        let track = |entity: Option<EntityId>| entity.map_or(0, |entity| entity.0.get()) + 1;
        let named = |kind, track: u32, name: &str| json!({"ph": "M", "name": kind, "pid": 1, "tid": track, "args": {"name": name}});
        write!(
            out,
            "{{\"traceEvents\": [\n{},\n{}",
            named("process_name", 1, &self.about.game),
            named("thread_name", 1, "Global scripts")
        )?;
        self.index().lives.iter().try_for_each(|life| {
            write!(out, ",\n{}", named("thread_name", track(Some(life.id)), &self.entity_label(life.id)))
        })?;
        let (mut open, microseconds) = (Vec::new(), 1e6 / f64::from(self.about.constants.game_speed.max(1)));
        for (at, event) in
            self.all_events().filter(|(_, event)| event.is_listed() || matches!(event, Event::Left { .. }))
        {
            let time = (self.time(at) * microseconds * 1000.0).round() / 1000.0;
            let (phase, track) = match event {
                Event::Left { .. } => {
                    open.pop().into_iter().try_for_each(|track: u32| {
                        write!(out, ",\n{}", json!({"ph": "E", "pid": 1, "tid": track, "ts": time}))
                    })?;
                    continue;
                }
                Event::Entered(_) => ("B", *open.push_mut(track(event.entity()))),
                _ => ("I", event.entity().map_or(open.last().copied().unwrap_or(1), |entity| track(Some(entity)))),
            };
            let (wording, kind) = (self.describe(event), <&str>::from(Kind::of(event)));
            let details = json!({"tick": self.tick_at(at), "detail": wording.detail});
            write!(
                out,
                ",\n{}",
                json!({"ph": phase, "name": wording.title, "cat": kind, "pid": 1, "tid": track, "ts": time, "args": details})
            )?;
            if let Event::Wrote { entity, write: Written::Health { new, .. }, .. } = event {
                write!(
                    out,
                    ",\n{}",
                    json!({"ph": "C", "name": self.entity_label(entity), "pid": 1, "ts": time, "args": {"health": new}})
                )?;
            }
        }
        writeln!(out, "\n]}}")
    }
}
