//! Scheduling, and the rules of time that no recorded case covers.

use borscope_traces::event::{
    Cause, Datum, EntityId, Event, Hook, Phase, Scope, Screen, SkipReason, Skippable, Supplied, Tick,
};
use borscope_traces::{Rules, Setter, Step, Trace};

use crate::support::{Project, events, logged};

const SUBJECT: EntityId = EntityId(std::num::NonZero::new(2).unwrap());
const LOG_NOW: &str = r#"log(now + "\n");"#;

fn was_skipped(trace: &Trace, what: Skippable, reason: SkipReason) -> bool {
    events(trace).contains(&Event::Skipped { entity: SUBJECT, what, reason })
}

fn five_times_a_second() -> Project {
    let reschedule =
        r#"set_entity_property(self, ENTITY_PROPERTY_THINK_TIME, now + openborvariant("game_speed") / 5);"#;
    Project::subject("", "thinkscript", &format!("{LOG_NOW} {reschedule}"))
}

#[test]
fn cadence_names_who_set_each_think_time() {
    let trace = five_times_a_second().play(100);
    assert_eq!(logged(&trace), ["1", "41", "81"]);
    let cadence = trace.cadence(SUBJECT, Step(0)..trace.last_step());
    let scheduling = cadence.thinks[1].1.unwrap();
    assert_eq!((scheduling.setter(), scheduling.next_think, scheduling.interval()), (Setter::Script, Tick(41), 40));
    let Cause::Script(line) = scheduling.cause else { panic!("{:?}", scheduling.cause) };
    assert_eq!((&*trace.name(line.file), line.line), ("data/hook.c", 3));
}

#[test]
fn the_game_speed_sets_the_ticks_in_a_second() {
    let trace = five_times_a_second().add("data/models.txt", "global_config_game_speed 100\n").play(100);
    assert_eq!(trace.clock(trace.last_step()), Tick(49));
    assert_eq!(logged(&trace), ["1", "21", "41"]);
}

#[test]
fn the_start_key_stops_the_clock_and_starts_it_again() {
    let trace = Project::subject("", "script", LOG_NOW).keys("10 start\n12\n40 start\n42").play(60);
    let clocks: Vec<u32> = logged(&trace).iter().map(|line| line.parse().unwrap()).collect();
    assert!((28..=31).contains(&clocks.len()), "{clocks:?}");
    assert!(clocks.iter().copied().eq(1..=clocks.len() as u32), "{clocks:?}");
    assert!(events(&trace).contains(&Event::Paused) && events(&trace).contains(&Event::Resumed));
}

#[test]
fn a_thinkscript_runs_on_the_select_screen() {
    let mut project = Project::empty().with(|setup| setup.screen = Screen::Select);
    project.files.retain(|path, _| !["data/hero.txt", "data/models.txt"].contains(&path.as_str()));
    let script =
        r#"void main() { log((openborvariant("in_selectscreen") != 0) + " " + openborvariant("in_level") + "\n"); }"#;
    let trace = project.model("hero", "type player\nthinkscript data/think.c").add("data/think.c", script).play(20);
    assert!(events(&trace).contains(&Event::Started(Screen::Select)));
    assert_eq!(logged(&trace)[0], "1 0");
}

#[test]
fn an_invocation_has_its_phase_and_its_locals_before_and_after() {
    let trace = Project::subject("", "thinkscript", r#"setlocalvar("last", now);"#).play(4);
    let is_thinkscript = |event: &Event| matches!(event, Event::Entered(Scope::Hook { hook: Hook::Think, .. }));
    let (mut position, _) = trace.all_events().filter(|(_, event)| is_thinkscript(event)).nth(1).unwrap();
    position.0 += 1;
    let invocation = trace.invocation_at(position).unwrap();
    assert_eq!((invocation.entity, invocation.phase), (Some(SUBJECT), Phase::Thinkscript));
    assert_eq!(invocation.supplied, [(Supplied::This, Datum::Entity(SUBJECT))]);
    let [(name, before, after)] = invocation.own[..] else { panic!("{:?}", invocation.own) };
    assert_eq!((&*trace.name(name), before, after), ("last", Datum::Integer(1), Datum::Integer(3)));
}

#[test]
fn what_is_skipped_has_its_reason() {
    let trace =
        Project::subject("", "onspawnscript", "set_entity_property(self, ENTITY_PROPERTY_AI_DISABLE, 1);").play(4);
    assert!(was_skipped(&trace, Skippable::Update, SkipReason::SpawnTick));
    assert!(was_skipped(&trace, Skippable::NativeThink, SkipReason::AiDisabled));
}

#[test]
fn only_the_manual_runs_a_thinkscript_after_removal() {
    let project = Project::subject(
        "script data/vanish.c",
        "thinkscript",
        r#"log(get_entity_property(self, ENTITY_PROPERTY_EXISTS) + "\n");"#,
    )
    .add("data/vanish.c", r#"void main() { changeentityproperty(getlocalvar("self"), "takeaction", "suicide"); }"#);
    let by_engine = project.play(4);
    assert!(logged(&by_engine).is_empty());
    assert!(was_skipped(&by_engine, Skippable::Hook(Hook::Think), SkipReason::Removed));
    assert_eq!(logged(&project.with(|setup| setup.rules = Rules::Manual).play(4)), ["0"]);
}
