//! Any moment that is sought is the moment that was played.

use borscope_sim::World;
use borscope_traces::event::FrameNumber;
use borscope_traces::{Input, InputLog, Keys, Step};
use proptest::prelude::*;

use crate::support::{Project, SAMPLES, events, seeded};

const FRAMES: u32 = 1500;

/// A sample under random keys and a random seed, at one tick a frame.
fn played_sample() -> impl Strategy<Value = Project> {
    let presses = prop::collection::vec((1..60u32, 0..Keys::START.bits()), 40);
    (prop::sample::select(&SAMPLES), presses, any::<u64>()).prop_map(|(name, presses, seed)| {
        let (mut keys, mut frame) = (InputLog::default(), 0);
        for (wait, held) in presses {
            frame += wait;
            keys.hold(FrameNumber(frame), Input::first_player(Keys::from_bits_truncate(held)));
        }
        Project { keys, ..Project::sample(name) }.with(|setup| (setup.fps, setup.seed) = (200, seed))
    })
}

fn described(world: &mut World) -> (u64, String) {
    (world.fingerprint(), format!("{:?} {:?}", world.tick(), world.inspect(None)))
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn seeking_gives_the_world_of_a_straight_run(project in played_sample(), stops in prop::collection::vec(0..FRAMES, 8)) {
        let mut run = project.run(FRAMES);
        for stop in stops {
            let frame = FrameNumber(stop % run.trace().frame_count());
            let mut straight = World::start(project.game(), &project.setup, None);
            (0..frame.0).for_each(|frame| straight.advance(project.keys.at(FrameNumber(frame)), None));
            prop_assert_eq!(described(&mut run.world_before(frame)), described(&mut straight));
        }
    }

    /// At 60 frames a second most ticks end in the middle of a frame.
    #[test]
    fn the_world_at_any_tick_is_what_the_trace_says(project in played_sample(), stops in prop::collection::vec(any::<u32>(), 8)) {
        let project = project.with(|setup| setup.fps = 60);
        let mut run = project.run(FRAMES / 3);
        for stop in stops {
            let step = Step(1 + stop % (run.trace().last_step().0 - 1));
            let position = run.trace().span_of(step).end;
            let frames = run.trace().frame_at(position).unwrap().0.0 + 2;
            let (mut sought, mut straight) = (run.stop_at(position.into()).world, project.run(frames).stop_at(position.into()).world);
            prop_assert_eq!(sought.tick(), run.trace().clock(step));
            prop_assert_eq!(described(&mut sought), described(&mut straight));
        }
    }

    #[test]
    fn two_runs_record_the_same(project in played_sample()) {
        prop_assert!(events(project.run(FRAMES).trace()) == events(project.run(FRAMES).trace()));
    }
}
