//! What is saved opens again.

use std::sync::LazyLock;

use borscope_traces::event::FrameNumber;
use borscope_traces::{FORMAT_VERSION, Input, InputLog, Keys, OpenError, Trace};
use proptest::prelude::*;

use crate::support::{Project, events, seeded, transcript};

/// Long enough to fill several records of events.
static SAVED: LazyLock<(Trace, Vec<u8>)> = LazyLock::new(|| {
    let (trace, mut bytes) = (Project::sample("ai-cadence").play(2500), Vec::new());
    trace.write(&mut bytes).unwrap();
    (trace, bytes)
});

#[test]
fn a_trace_opens_whole_without_its_game() {
    let (trace, bytes) = &*SAVED;
    let opened = Trace::read(&bytes[..]).unwrap();
    assert!(
        opened.is_whole && events(&opened.trace) == events(trace) && transcript(&opened.trace) == transcript(trace)
    );
    assert_eq!((&opened.trace.about.setup, &opened.trace.about.input), (&trace.about.setup, &trace.about.input));
}

#[test]
fn a_newer_format_is_refused_by_its_number() {
    let mut bytes = SAVED.1.clone();
    bytes[8..12].copy_from_slice(&(FORMAT_VERSION + 1).to_le_bytes());
    assert!(matches!(Trace::read(&bytes[..]), Err(OpenError::TooNew(version)) if version == FORMAT_VERSION + 1));
}

#[test]
fn a_mistake_in_an_input_file_has_its_line() {
    let problem = InputLog::parse("keys.txt", b"1 left\n2 atack\n").unwrap_err();
    assert_eq!(problem.place().as_deref(), Some("keys.txt:2"));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_damaged_trace_opens_as_far_as_it_is_whole(place: prop::sample::Index, is_cut: bool) {
        let (trace, mut bytes) = SAVED.clone();
        let place = place.index(bytes.len());
        if is_cut { bytes.truncate(place) } else { bytes[place] ^= 0x10 }
        if let Ok(opened) = Trace::read(&bytes[..]) {
            prop_assert!(!opened.is_whole && events(&trace).starts_with(&events(&opened.trace)));
        }
    }

    #[test]
    fn input_survives_its_file(changes in prop::collection::btree_map(0..10_000u32, prop::array::uniform4(0..2048u32), 0..30)) {
        let mut log = InputLog::default();
        changes.into_iter().for_each(|(frame, keys)| log.hold(FrameNumber(frame), Input(keys.map(Keys::from_bits_truncate))));
        prop_assert_eq!(InputLog::parse("keys.txt", log.to_string().as_bytes()).unwrap(), log);
    }
}
