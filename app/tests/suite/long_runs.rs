//! Runs that are long enough for checkpoints, packed chunks and a stored guide, and runs that outgrow a limit.

use std::sync::LazyLock;

use borscope_sim::World;
use borscope_traces::event::FrameNumber;
use borscope_traces::{Kind, Position, Trace};
use proptest::prelude::*;

use crate::support::{Project, seeded};
use crate::trace_files::{records, repack};

const FRAMES: u32 = 3000;

/// Over two million events, among which a few are rare.
fn busy() -> Project {
    let body = r#"int i; for (i = 0; i < 1500; i++) setlocalvar("count", now + i);
        setglobalvar("last", "tick " + now);
        if (now % 100 == 1) damageentity(getentity(0), self, 1, 0);"#;
    Project::subject("nomove 1", "thinkscript", body)
}

static RECORDED: LazyLock<Trace> = LazyLock::new(|| busy().play(FRAMES));
static SAVED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut bytes = Vec::new();
    RECORDED.write(&mut bytes).unwrap();
    bytes
});

fn guide() -> usize {
    records(&SAVED).iter().position(|record| SAVED[record.start] == b'G').expect("a long trace has a guide")
}

fn found(trace: &Trace, search: &str) -> Vec<Position> {
    trace.search(&search.parse().unwrap()).map(|found| found.at).collect()
}

#[test]
fn a_long_trace_opens_the_same_with_its_guide_and_without() {
    let record = records(&SAVED).remove(guide());
    for bytes in [SAVED.clone(), [&SAVED[..record.start], &SAVED[record.end..]].concat()] {
        let opened = Trace::read(&bytes[..]).unwrap();
        assert!(opened.is_whole && opened.trace.all_events().eq(RECORDED.all_events()));
        assert_eq!((opened.trace.tick_count(), &opened.trace.index().wounds), (FRAMES, &RECORDED.index().wounds));
        for at in (0..=RECORDED.end().0).step_by(99_991).map(Position) {
            assert_eq!(opened.trace.scene(at), RECORDED.scene(at));
        }
    }
}

#[test]
fn a_search_finds_what_reading_every_event_does() {
    let trace = Trace::read(&SAVED[..]).unwrap().trace;
    let read = |kinds: &[Kind], keeps: fn(u32) -> bool| {
        let events =
            trace.all_events().filter(|&(at, event)| kinds.contains(&Kind::of(event)) && keeps(trace.tick_at(at)));
        events.map(|(at, _)| at).collect::<Vec<_>>()
    };
    assert_eq!(found(&trace, "kind:health").len(), 30);
    assert_eq!(found(&trace, "kind:health"), read(&[Kind::Health], |_| true));
    assert_eq!(found(&trace, "kind:local tick:100..190"), read(&[Kind::Local], |tick| (100..=190).contains(&tick)));
    assert_eq!(found(&trace, "kind:hook,damage -tick:500.."), read(&[Kind::Hook, Kind::Damage], |tick| tick < 500));
    assert_eq!(found(&trace, "kind:health 99"), found(&trace, "kind:health tick:..200"));
}

#[test]
fn every_checkpoint_goes_on_as_the_straight_run_does() {
    let project = busy();
    let (mut run, mut straight) = (project.run(600), World::start(project.game(), &project.setup, None));
    let mut prints = Vec::new();
    for _ in 0..600 {
        prints.push(straight.fingerprint());
        straight.advance(Default::default(), None);
    }
    for frame in (0..600).rev().step_by(23) {
        assert_eq!(run.world_before(FrameNumber(frame)).fingerprint(), prints[frame as usize]);
    }
}

#[test]
fn a_game_that_outgrows_a_limit_is_stopped_with_its_name() {
    let spawning = r#"while (1) { clearspawnentry(); setspawnentry("name", "subject"); spawn(); }"#;
    for (body, message) in [
        (spawning, "more than 5000 entities"),
        ("int i; for (i = 0; 1; i++) setlocalvar(i, 1);", "more than 50000 variables"),
        ("int i; for (i = 0; 1; i++) setglobalvar(i, 1);", "more than 1000000 variables"),
        (
            r#"char text = "."; int i; for (i = 0; i < 22; i++) text += text; log(text + now);"#,
            "bytes of different texts",
        ),
    ] {
        let script = format!("{body} int turn; for (turn = 0; turn < 200000; turn++) {{}}");
        let failure = Project::subject("", "thinkscript", &script).failure(1000);
        assert!(failure.message.contains(message), "{failure:?}");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_forged_guide_does_no_harm(edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..3), at: u32) {
        let trace = Trace::read(&repack(&SAVED, guide(), edits)[..]).unwrap().trace;
        let at = Position(u64::from(at) % trace.end().0);
        prop_assert_eq!((trace.end(), trace.scene(at).position), (RECORDED.end(), at));
        _ = (trace.findings(), trace.time(at), trace.outline(trace.step_at(at), &Default::default()), found(&trace, "kind:health"));
    }
}
