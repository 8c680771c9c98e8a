//! Stepping, breakpoints, evaluation and branches.

use borscope_debugger::source::definition;
use borscope_debugger::{
    Breakpoint, Breakpoints, Counting, Direction, Hit, Nesting, Painter, Question, Run, Sampling, Stride, Trigger, Who,
};
use borscope_sim::view::Place;
use borscope_traces::event::{EntityId, Hook};
use borscope_traces::{Filter, Moment, Position};
use proptest::prelude::*;

use crate::support::{Project, SAMPLES, logged, seeded, transcript};

const SUBJECT: EntityId = EntityId(std::num::NonZero::new(2).unwrap());

const COUNTER: &str = "int twice(int number) {
    return number * 2;
}
void main() {
    int now = openborvariant(\"elapsed_time\");
    int double_now = twice(now);
    if (now == 5)
        setglobalvar(
            \"seen\", double_now);
    log(double_now + \"\\n\");
}";

fn counter() -> Project {
    Project::empty().spawn("subject", "type enemy\nscript data/count.c").add("data/count.c", COUNTER)
}

fn hits(run: &Run, trigger: Trigger, change: impl FnOnce(&mut Breakpoint)) -> Vec<Hit> {
    let mut breakpoint = Breakpoint::new(trigger, Who::All);
    change(&mut breakpoint);
    run.replay().survey(Breakpoints(vec![breakpoint]))
}

fn on_line(line: u32) -> Trigger {
    Trigger::Line("DATA\\count.c".into(), line)
}

fn line_at(run: &mut Run, moment: Moment) -> Option<u32> {
    run.stop_at(moment).world.statement().map(|(_, line)| line)
}

#[test]
fn steps_go_in_over_and_out_both_ways() {
    use {Direction::*, Stride::*};
    let mut run = counter().run(10);
    let mut moment =
        hits(&run, on_line(5), |it| it.condition = "openborvariant(\"elapsed_time\") == 5".into())[0].moment;
    let steps = [
        (Over, Forwards, 6),
        (In, Forwards, 2),
        (Out, Forwards, 7),
        (Over, Forwards, 8),
        (Over, Backwards, 7),
        (In, Backwards, 2),
        (Out, Backwards, 6),
    ];
    for (stride, direction, line) in steps {
        moment = run.step(moment, stride, direction, &Filter::default()).unwrap();
        assert_eq!(line_at(&mut run, moment), Some(line), "{stride:?} {direction:?}");
    }
}

#[test]
fn a_log_point_prints_each_past_hit() {
    let found = hits(&counter().run(5), on_line(10), |it| {
        (it.message, it.condition) = ("double_now + 1".into(), "now > 2".into())
    });
    assert_eq!(found.into_iter().map(|hit| hit.text).collect::<Vec<_>>(), [Some(Ok("7".into())), Some(Ok("9".into()))]);
}

#[test]
fn a_breakpoint_is_for_one_entity_one_model_or_all() {
    let run = counter().spawn("other", "type enemy\nscript data/count.c").run(4);
    let count = |who| hits(&run, Trigger::Hook(Hook::UpdateEntity), |it| it.who = who).len();
    assert_eq!(
        [Who::All, Who::Model("OTHER".into()), Who::Entity(SUBJECT), Who::Model("hero".into())].map(count),
        [6, 3, 3, 0]
    );
}

#[test]
fn lines_are_counted_and_a_watch_is_sampled() {
    let run = counter().run(10);
    let tally = run.replay().survey(Counting);
    assert_eq!([2, 8, 9].map(|line| tally.count("data/count.c", line, Some(SUBJECT))), [9, 1, 0]);
    let samples = run.replay().survey(Sampling { code: "getglobalvar(\"seen\")".into(), entity: None });
    assert_eq!(samples.iter().map(|point| point[1]).collect::<Vec<_>>(), [10.0, 10.0]);
}

#[test]
fn why_leads_to_the_line_that_wrote_a_value() {
    let mut run = counter().run(10);
    let search = run.replay().last_change(Place::Global("seen".into()), None, run.trace().end().into());
    assert_eq!(line_at(&mut run, search.wait().flatten().next().unwrap()), Some(8));
}

#[test]
fn a_cmd_line_is_a_statement_of_its_model() {
    let project = Project::empty()
        .spawn("actor", "type none")
        .add("data/actor.txt", "anim spawn\ndelay 2\nframe data/box.png\n@cmd log \"x\"\nframe data/box.png\n");
    let line = String::from_utf8_lossy(&project.files["data/actor.txt"])
        .lines()
        .position(|line| line.starts_with("@cmd"))
        .unwrap();
    assert_eq!(hits(&project.run(8), Trigger::Line("data/actor.txt".into(), line as u32 + 1), |_| ()).len(), 1);
}

#[test]
fn the_stack_has_scripts_and_rules_together() {
    let project = Project::subject(
        "ondeathscript data/death.c",
        "thinkscript",
        "if (now == 5) damageentity(self, self, 50, 0, ATK_NORMAL);",
    );
    let mut run = project.add("data/death.c", "void main() { log(1); }").run(8);
    let moment = Some(hits(&run, Trigger::Hook(Hook::OnDeath), |_| ())[0].moment);
    let view = run.view(&Question { moment, ..Question::default() }, &mut Painter::default());
    let name = |nesting: &Nesting| match nesting {
        Nesting::Call(call) => call.file.to_string(),
        Nesting::Scope(_, scope) => format!("{scope:?}").split([' ', '(']).next().unwrap().into(),
    };
    assert_eq!(
        view.stack.iter().map(name).collect::<Vec<_>>(),
        ["data/death.c", "Hook", "Damage", "data/hook.c", "Hook", "Think"]
    );
}

#[test]
fn a_change_of_a_variable_is_part_of_the_replay() {
    let original = counter().run(5);
    let moment = hits(&original, on_line(10), |_| ())[1].moment;
    let edit = original.trace().edit_at(moment, None, "double_now = 99".into());
    let mut branch = counter().with(|setup| setup.edits = vec![edit]).run(5);
    assert_eq!(logged(branch.trace()), ["2", "99", "6", "8"]);
    let difference = branch.trace().difference(original.trace()).unwrap();
    assert_eq!(difference.tick, 2);
    assert_eq!(branch.stop_at(difference.at[0].into()).world.evaluate("double_now", None).unwrap().text, "99");
}

#[test]
fn faulty_code_is_answered_with_its_fault() {
    let mut world = counter().run(2).stop_at(Position(u64::MAX).into()).world;
    for (code, words) in [
        ("nothing", "not declared"),
        ("1 +", "expected"),
        ("while (1) {}", "still running"),
        ("getentityproperty(3, \"x\")", "entity"),
    ] {
        assert!(world.evaluate(code, None).unwrap_err().contains(words), "{code}");
    }
}

#[test]
fn a_hunt_finds_a_seed_under_which_the_breakpoint_hits() {
    let project = Project::subject("", "onspawnscript", "if (rand() % 16 == 3)\nlog(\"rare\\n\");");
    let rare = Breakpoints(vec![Breakpoint::new(Trigger::Line("data/hook.c".into(), 4), Who::All)]);
    let (seed, _) = project.run(2).replay().hunt(rare).wait().flatten().next().unwrap();
    assert_eq!(logged(&project.with(|setup| setup.seed = seed).play(2)), ["rare"]);
}

#[test]
fn a_definition_is_found_through_includes() {
    let game = counter().add("data/main.c", "#include \"data/count.c\"").game();
    assert_eq!(definition(game.module(), "data/main.c", "main"), Some(("data/count.c".into(), 4)));
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn steps_forward_and_as_many_back_return(name in prop::sample::select(&SAMPLES), start in 0..8000u64, count in 1..60) {
        let (mut run, filter) = (Project::sample(name).run(300), Filter::default());
        let start = Position(start % (run.trace().end().0 / 2));
        let first = run.step(start.into(), Stride::In, Direction::Forwards, &filter).unwrap();
        let world = |run: &mut Run, moment| {
            let mut world = run.stop_at(moment).world;
            (world.fingerprint(), world.calls().collect::<Vec<_>>(), world.inspect(Some(SUBJECT)))
        };
        let (before, mut moment) = (world(&mut run, first), first);
        for direction in [Direction::Forwards, Direction::Backwards] {
            (0..count).for_each(|_| moment = run.step(moment, Stride::In, direction, &filter).unwrap());
            prop_assert_eq!(moment == first, direction == Direction::Backwards);
        }
        prop_assert_eq!(world(&mut run, moment), before);
    }

    #[test]
    fn looking_never_changes_a_transcript(name in prop::sample::select(&SAMPLES), stops in prop::collection::btree_set(1..300u32, 4), back in 0..200u64) {
        const HAVOC: &str = "rand(); setglobalvar(\"a\" + rand(), array(3)); killentity(getentity(1)); return 1;";
        let project = Project::sample(name);
        let mut run = project.run(0);
        for frames in stops {
            run.play(&project.keys, frames);
            let moment = Position(run.trace().end().0.saturating_sub(back)).into();
            _ = run.stop_at(moment).world.evaluate(HAVOC, Some(SUBJECT));
            _ = run.stop_at(run.trace().end().into()).world.evaluate(HAVOC, Some(SUBJECT));
            run.step(moment, Stride::Over, Direction::Backwards, &Filter::default());
            prop_assert_eq!(hits(&run, Trigger::Spawn, |it| it.condition = HAVOC.into()).len(), run.trace().index().lives.len());
        }
        run.play(&project.keys, 320);
        prop_assert!(transcript(run.trace()) == transcript(&project.play(320)));
    }
}
