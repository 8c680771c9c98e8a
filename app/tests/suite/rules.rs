//! What real games rely on, and no recorded case shows.

use borscope_traces::event::Event;
use borscope_traces::{ArenaEntity, SetupValue};

use crate::support::{Project, SAMPLES, events, logged, transcript};

#[test]
fn a_part_of_a_property_may_be_given_by_number() {
    let body = r#"log(getentityproperty(self, "icon", 0) + " " + getentityproperty(self, "maps", 0) + "\n");"#;
    assert_eq!(logged(&Project::subject("", "onspawnscript", body).play(2)), ["-1 1"]);
}

#[test]
fn a_property_without_its_part_reads_as_empty() {
    let body = r#"log(isempty(getentityproperty(self, "landframe", ANI_IDLE)) + " " + isempty(getentityproperty(self, "aiflag")) + "\n");"#;
    assert_eq!(logged(&Project::subject("", "onspawnscript", body).play(2)), ["1 1"]);
}

#[test]
fn the_dropped_dot_command_does_no_damage() {
    let attack = "anim attack1\ndelay 5\noffset 16 63\nattack 0 0 300 60 1\ndot 1 100 1 3 10\nframe data/box.png\n";
    let trace = Project::subject("", "script", "").add("data/hero.txt", attack).keys("4 attack\n8").play(200);
    assert_eq!(trace.index().wounds.iter().map(|wound| wound.health).collect::<Vec<_>>(), [(10, 9)]);
}

#[test]
fn an_animation_script_needs_no_main() {
    let trace = Project::empty()
        .spawn("actor", "type none\nanimationscript data/library.c")
        .add("data/actor.txt", "anim spawn\ndelay 5\n@cmd say 4\nframe data/box.png\n")
        .add("data/library.c", r#"void say(int number) { log(number + "\n"); }"#)
        .play(4);
    assert_eq!(logged(&trace), ["4"]);
}

#[test]
fn a_missing_image_is_a_warning() {
    let project = Project::empty().add("data/hero.txt", "anim jump\nframe data/lost.png\n");
    let trace = project.play(4);
    let is_warning =
        |event: &Event| matches!(*event, Event::Warning { message, .. } if trace.name(message).contains("lost.png"));
    assert!(events(&trace).iter().any(is_warning));
}

#[test]
fn replacing_one_of_the_engine_s_own_pointers_marks_the_run() {
    let trace = Project::subject(
        "",
        "thinkscript",
        r#"set_entity_property(self, openborconstant("ENTITY_PROPERTY_DEFENSE"), NULL());"#,
    )
    .play(4);
    assert!(trace.index().inexact_from.is_some());
    let is_report = |event: &Event| matches!(*event, Event::Unsupported { name, line: Some(_) } if trace.name(name).contains("DEFENSE"));
    assert_eq!(events(&trace).iter().filter(|event| is_report(event)).count(), 1);
}

#[test]
fn a_broken_file_that_the_level_does_not_use_stops_nothing() {
    let project = Project::empty().add("data/models.txt", "know unused data/unused.txt\n");
    let project =
        project.add("data/unused.txt", "name unused\nscript data/broken.c\n").add("data/broken.c", "void main( {");
    assert_eq!(project.play(4).frame_count(), 4);
    assert!(project.check(None).iter().any(|problem| problem.file.as_deref() == Some("data/broken.c")));
}

#[test]
fn a_setup_chooses_the_arena_the_health_and_the_globals() {
    let body = r#"log(getglobalvar("mode") + " " + getentityproperty(self, "health") + " " + getentityproperty(self, "x") + "\n");"#;
    let project = Project::subject("", "script", body).spawn("extra", "type enemy").with(|setup| {
        setup.arena = Some(vec![ArenaEntity { model: "subject".into(), x: Some(150.0), z: None }]);
        setup.health = vec![("subject".into(), 3)];
        setup.globals = vec![("mode".into(), SetupValue::Text("hard".into()))];
    });
    let trace = project.play(2);
    assert_eq!(logged(&trace), ["hard 3 150.000000"]);
    assert_eq!(trace.index().lives.len(), 2);
}

#[test]
fn files_as_creators_save_them_play_the_same() {
    for name in SAMPLES {
        let clean = Project::sample(name);
        let untidy = |(path, contents): (&String, &Vec<u8>)| {
            let text = String::from_utf8_lossy(contents).replace('\n', "\r\n");
            let contents = match path.rsplit('.').next() {
                Some("txt") => {
                    [b"\xef\xbb\xbf", text.replace(' ', "\t").replace("data/", "DATA\\").as_bytes(), b"\r\n# caf\xe9"]
                        .concat()
                }
                Some("c" | "h") => [b"\xef\xbb\xbf", text.as_bytes(), b"// caf\xe9"].concat(),
                _ => contents.clone(),
            };
            (path.to_uppercase(), contents)
        };
        let saved = Project { files: clean.files.iter().map(untidy).collect(), ..clean.clone() };
        assert!(transcript(&saved.play(400)) == transcript(&clean.play(400)), "{name}");
    }
}

#[test]
fn the_samples_are_faultless_for_stock_openbor() {
    for name in SAMPLES {
        assert_eq!(Project::sample(name).check("4.0".parse().ok()), [], "{name}");
    }
}

#[test]
fn a_word_is_dropped_in_place_of_a_missing_semicolon() {
    let project = Project::subject("", "onspawnscript", r#"log("first\n") log("second\n");"#);
    assert_eq!(logged(&project.play(2)), ["first"]);
    assert!(project.check(None).iter().any(|problem| problem.line == Some(3)));
}
