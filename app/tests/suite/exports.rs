//! Excerpts, exports, searches and comparisons.

use borscope_traces::event::EntityId;
use borscope_traces::{Format, Step, Trace};
use proptest::prelude::*;

use crate::support::{Project, SAMPLES, borscope, events, seeded, transcript};

const HOSTILE: &str = "<script>*a*[b](http://c)`d`|\u{1b}[31m\u{7}*/";

fn exported(trace: &Trace, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    trace.export(format, &mut bytes).unwrap();
    bytes
}

#[test]
fn a_game_s_text_stays_text() {
    let trace = Project::subject("", "onspawnscript", &format!("log(\"{HOSTILE}\\n\");")).play(3);
    let [markdown, ron, perfetto] = [Format::Markdown, Format::Ron, Format::Perfetto]
        .map(|format| String::from_utf8(exported(&trace, format)).unwrap());
    let markup = |event: &pulldown_cmark::Event| {
        use pulldown_cmark::{Event::*, Tag};
        matches!(event, Html(_) | InlineHtml(_) | Code(_) | Start(Tag::Link { .. } | Tag::Emphasis))
    };
    assert!(
        markdown.contains("script") && !pulldown_cmark::Parser::new(&markdown).any(|event| markup(&event)),
        "{markdown}"
    );
    assert_eq!(transcript(&Trace::read_ron(ron.as_bytes()).unwrap().trace), transcript(&trace));
    let json: serde_json::Value = serde_json::from_str(&perfetto).unwrap();
    assert!(json["traceEvents"].as_array().unwrap().iter().any(|event| event["name"] == HOSTILE));

    let file = tempfile::NamedTempFile::new().unwrap();
    trace.save(file.path()).unwrap();
    let terminal = borscope(&[&"query", &file.path(), &"kind:log"]).output;
    assert!(terminal.contains("<script>"));
    for text in [markdown, ron, perfetto, terminal] {
        assert!(!text.chars().any(|letter| letter.is_control() && letter != '\n'), "{text}");
    }
}

#[test]
fn a_saved_trace_has_no_script_text_and_no_path_of_the_machine() {
    let scratch = tempfile::tempdir().unwrap();
    let (game, trace, text) =
        (scratch.path().join("game"), scratch.path().join("run.bortrace"), scratch.path().join("text"));
    Project::subject("", "script", "if (now == 3) getentityproperty(7, \"x\"); /* a private remark */").write_to(&game);
    assert!(borscope(&[&"run", &game, &"--out", &trace]).errors.contains("a private remark"));
    for format in ["ron", "markdown", "perfetto"] {
        borscope(&[&"export", &trace, &"--format", &format, &"--out", &text]);
        let text = std::fs::read_to_string(&text).unwrap();
        assert!(text.contains("subject") || text.contains("hook"));
        assert!(
            !text.contains("private remark") && !text.contains(scratch.path().file_name().unwrap().to_str().unwrap()),
            "{format}"
        );
    }
}

#[test]
fn a_trace_is_a_regression_test_and_so_is_an_excerpt() {
    let scratch = tempfile::tempdir().unwrap();
    let [game, whole, part, later] =
        ["game", "whole.bortrace", "part.bortrace", "later.bortrace"].map(|name| scratch.path().join(name));
    let every = |ticks| {
        Project::subject(
            "",
            "thinkscript",
            &format!(r#"changeentityproperty(self, "nextthink", now + (now < 80 ? 40 : {ticks}));"#),
        )
    };
    every(40).write_to(&game);
    borscope(&[&"run", &game, &"--frames", &"60", &"--out", &whole]);
    borscope(&[
        &"export",
        &whole,
        &"--format",
        &"trace",
        &"--from",
        &"50",
        &"--to",
        &"150",
        &"--entity",
        &"2",
        &"--out",
        &part,
    ]);
    assert_eq!([&whole, &part].map(|trace| borscope(&[&"replay", trace, &game]).status), [Some(0); 2]);
    every(25).write_to(&game);
    borscope(&[&"run", &game, &"--frames", &"60", &"--out", &later]);
    for finished in [
        borscope(&[&"replay", &whole, &game]),
        borscope(&[&"replay", &part, &game]),
        borscope(&[&"diff", &whole, &later]),
    ] {
        assert_eq!(finished.status, Some(1));
        assert!(
            ["first differ at tick 81", "hook.c:3", "subject #2 differs"]
                .iter()
                .all(|words| finished.output.contains(words)),
            "{}",
            finished.output
        );
    }
}

#[test]
fn a_filter_picks_events() {
    let trace = Project::sample("lethal-hits").play(420);
    let count = |filter: &str| trace.search(&filter.parse().unwrap()).count();
    assert_eq!(
        [
            "hook:ondeathscript",
            "hook:ondeathscript -model:troll",
            "#3 kind:log shrugs",
            "kind:health file:troll_death tick:..500"
        ]
        .map(count),
        [5, 2, 2, 1]
    );
    assert!("kind:helth".parse::<borscope_traces::Search>().unwrap_err().contains("health"));
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn both_forms_open_as_the_same_trace(name in prop::sample::select(&SAMPLES), seed: u64, frames in 0..200u32) {
        let trace = Project::sample(name).with(|setup| setup.seed = seed).play(frames);
        for opened in [Trace::read(&exported(&trace, Format::Trace)[..]), Trace::read_ron(&exported(&trace, Format::Ron))] {
            let opened = opened.unwrap().trace;
            prop_assert!(opened.about == trace.about && events(&opened) == events(&trace) && transcript(&opened) == transcript(&trace));
        }
    }

    #[test]
    fn an_excerpt_shows_its_entity_as_the_whole_does(first in 1..900u32, length in 0..300u32, number in 3..5u32) {
        let (whole, entity) = (Project::sample("lethal-hits").play(400), EntityId(number.try_into().unwrap()));
        let part = whole.excerpt(Step(first)..=Step(first + length), &[entity].into());
        let seen = |trace: &Trace, step| {
            let state = trace.scene(trace.span_of(step).end).entities.get(&entity).map(|state| (state.x, state.health, state.next_think));
            (trace.clock(step), state)
        };
        prop_assert_eq!(seen(&part, Step(length)), seen(&whole, Step(first + length)));
        prop_assert!(part.index().lives.len() <= 1);
    }
}
