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

#[test]
fn input_files_and_setups_read_the_same_however_they_are_saved() {
    let savings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.chars().map(|letter| letter as u8).collect(),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for save in savings {
        let keys = InputLog::parse("keys", &save("# café\n0 right\n5 JUMP\n")).unwrap();
        assert_eq!([4, 5].map(|frame| keys.at(FrameNumber(frame))), [Keys::RIGHT, Keys::JUMP].map(Input::first_player));
        std::fs::write(&file, save("(\n// café\nseed: 7,\n)\n")).unwrap();
        assert_eq!(borscope_traces::Setup::open(file.path()).unwrap().seed, 7);
    }
}

#[test]
fn the_examples_of_format_1_replay_as_they_were_recorded() {
    for name in crate::support::SAMPLES {
        let stored = Trace::read(&example(name)[..]).unwrap().trace;
        let project =
            Project { setup: stored.about.setup.clone(), keys: stored.about.input.clone(), ..Project::sample(name) };
        assert_eq!(project.play(stored.frame_count()).about.fingerprints, stored.about.fingerprints, "{name}");
    }
}

fn example(name: &str) -> Vec<u8> {
    std::fs::read(crate::support::project().join(format!("traces/examples/{name}.bortrace"))).unwrap()
}

/// Puts every question to a trace that the window or a command could.
fn look_through(trace: &Trace) {
    use borscope_traces::{Filter, Format, Step};
    for format in [Format::Markdown, Format::Transcript] {
        trace.export(format, &mut std::io::sink()).unwrap();
    }
    let middle = Step(trace.last_step().0 / 2);
    trace.outline(middle, &Filter::default()).iter().for_each(|line| _ = trace.describe_line(line));
    trace.index().wounds.iter().take(20).for_each(|wound| _ = trace.pipeline(wound));
    for life in trace.index().lives.iter().take(3) {
        _ = (trace.cadence(life.id, Step(0)..middle).histogram(trace), trace.think_verdict(life.id, middle));
    }
    trace.visit_marks(Default::default()..trace.end(), |_| true, |_| ());
    _ = trace.difference(&trace.excerpt(middle..=trace.last_step(), &Default::default()));
}

#[test]
fn the_examples_of_format_1_open_whole() {
    let facts = |name| {
        let opened = Trace::read(&example(name)[..]).unwrap();
        let lethal = opened.trace.index().wounds.iter().filter(|wound| wound.outcome.is_lethal()).count();
        assert!(opened.is_whole && lethal > 0, "{name}");
        (opened.trace.about.game.clone(), lethal)
    };
    crate::support::SAMPLES.into_iter().chain(["common-mistakes"]).for_each(|name| assert_eq!(facts(name).0, name));
    assert_eq!(facts("lethal-hits").1, 6);
}

#[test]
fn each_truncation_and_a_thousand_corruptions_are_noticed() {
    let bytes = example("entity-order");
    let is_noticed =
        |bytes: &[u8]| Trace::read(bytes).map_or_else(|error| !error.to_string().is_empty(), |opened| !opened.is_whole);
    assert!((0..bytes.len()).all(|length| is_noticed(&bytes[..length])));
    for round in 0..1000 {
        let (mut damaged, place) = (bytes.clone(), round * 7919 % bytes.len());
        damaged[place] ^= 1 << (round % 8);
        assert!(is_noticed(&damaged), "byte {place}");
    }
}

/// Where each record of a trace file is.
pub fn records(bytes: &[u8]) -> Vec<std::ops::Range<usize>> {
    let record_at =
        |start: usize| Some(start..start + 9 + u32::from_le_bytes(*bytes.get(start + 1..)?.first_chunk()?) as usize);
    std::iter::successors(record_at(12), |record| record_at(record.end)).collect()
}

/// Checksums stop chance damage, so this damages what a record unpacks to, and packs it again.
pub fn repack(bytes: &[u8], record: usize, edits: Vec<(prop::sample::Index, u8)>) -> Vec<u8> {
    let std::ops::Range { start, end } = records(bytes).remove(record);
    let mut plain = zstd::decode_all(&bytes[start + 9..end]).unwrap();
    edits.into_iter().for_each(|(place, byte)| *place.get_mut(&mut plain) = byte);
    let (payload, mut checksum) =
        (zstd::bulk::compress(&plain, 1).unwrap(), crc32fast::Hasher::new_with_initial(bytes[start].into()));
    checksum.update(&payload);
    [
        &bytes[..=start],
        &(payload.len() as u32).to_le_bytes(),
        &checksum.finalize().to_le_bytes(),
        &payload,
        &bytes[end..],
    ]
    .concat()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn fuzzed_traces_open_or_are_refused(record in prop::sample::select(&[0, 1, 2, 2, 2, 2]), edits in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..30u8, any::<u8>()]), 1..6)) {
        let repacked = repack(&example("entity-order"), record, edits);
        match Trace::read(&repacked[..]) {
            Ok(opened) => look_through(&opened.trace),
            Err(error) => prop_assert!(matches!(error, OpenError::Damaged | OpenError::TooLarge), "{error}"),
        }
    }
}
