//! The commands, as a user types them.

use crate::support::{Project, borscope, sample_folder};

#[test]
fn a_saved_run_exports_what_replays_it() {
    let (scratch, game) = (tempfile::tempdir().unwrap(), sample_folder("lethal-hits"));
    let file = |name: &str| scratch.path().join(name);
    let text = |name: &str| std::fs::read_to_string(file(name)).unwrap();
    borscope(&[
        &"run",
        &game,
        &"--frames",
        &"400",
        &"--input",
        &game.join("input.txt"),
        &"--out",
        &file("run.bortrace"),
    ]);
    for format in ["ron", "transcript", "input"] {
        assert_eq!(
            borscope(&[&"export", &file("run.bortrace"), &"--format", &format, &"--out", &file(format)]).status,
            Some(0)
        );
    }
    assert!(ron::from_str::<serde::de::IgnoredAny>(&text("ron")).is_ok() && text("ron").contains("troll_death.c"));
    borscope(&[&"run", &game, &"--frames", &"400", &"--input", &file("input"), &"--transcript", &file("again")]);
    assert!(text("again") == text("transcript"));
}

#[test]
fn a_setup_file_is_taken_and_its_mistakes_have_a_line() {
    let (scratch, game) = (tempfile::tempdir().unwrap(), sample_folder("lethal-hits"));
    let (setup, transcript) = (scratch.path().join("setup.ron"), scratch.path().join("transcript.txt"));
    std::fs::write(&setup, "(arena: [(model: \"ogre\", x: 200)],\nhealth: [(\"ogre\", 3)])").unwrap();
    borscope(&[&"run", &game, &"--setup", &setup, &"--frames", &"2", &"--transcript", &transcript]);
    let transcript = std::fs::read_to_string(transcript).unwrap();
    assert!(
        transcript.contains("spawn #2 ogre") && transcript.contains(" hp=3 ") && !transcript.contains("troll"),
        "{transcript}"
    );

    std::fs::write(&setup, "(\nhelth: [])").unwrap();
    let finished = borscope(&[&"run", &game, &"--setup", &setup]);
    assert!(finished.status == Some(2) && finished.errors.contains("setup.ron:2"), "{}", finished.errors);
}

#[test]
fn check_exits_with_1_for_an_error_and_can_answer_in_json() {
    assert_eq!(borscope(&[&"check", &sample_folder("entity-order")]).status, Some(0));
    let scratch = tempfile::tempdir().unwrap();
    Project::subject("", "script", "nothing();").write_to(scratch.path());
    let finished = borscope(&[&"check", &scratch.path(), &"--json"]);
    let problems: serde_json::Value = serde_json::from_str(&finished.output).unwrap();
    assert_eq!(
        (finished.status, &problems[0]["file"], &problems[0]["line"]),
        (Some(1), &"data/hook.c".into(), &3.into())
    );
}
