//! Faulty and hostile games get a message that names the place.

use borscope_traces::Problem;

use crate::support::{Project, logged};

fn with_script(source: &str) -> Project {
    Project::empty().spawn("subject", "type enemy\nscript data/main.c").add("data/main.c", source)
}

#[track_caller]
fn assert_names(problem: &Problem, place: &str, words: &str) {
    assert!(problem.place().unwrap_or_default().starts_with(place) && problem.message.contains(words), "{problem}");
}

#[test]
fn a_script_error_has_its_stack_and_locals_and_keeps_the_recording() {
    let source = "void inner(int depth) {\ngetentityproperty(depth, \"health\");\n}\nvoid main() {\nsetlocalvar(\"mine\", 5);\nif (openborvariant(\"elapsed_time\") == 7) inner(3);\n}";
    let run = with_script(source).run(20);
    let failure = run.trace().about.failure.as_ref().unwrap();
    assert_names(failure, "data/main.c:2", "entity");
    let stack: Vec<_> = failure.stack.iter().map(|frame| (frame.function.as_str(), frame.line)).collect();
    assert_eq!(stack, [("inner", 2), ("main", 6)]);
    assert_eq!(failure.stack[0].variables, [("depth".into(), "3".into())]);
    assert!(failure.locals.contains(&("mine".into(), "5".into())));
    assert_eq!(run.trace().frame_count(), 8);
}

#[test]
fn scripts_that_cannot_end_are_stopped() {
    let doubling: String = (1..40).map(|level| format!("#define M{level} M{0} M{0}\n", level - 1)).collect();
    for (source, words) in [
        ("void main() { while (1) {} }".into(), "loop"),
        ("#include \"data/main.c\"\nvoid main() {}".into(), "include"),
        (format!("#define M0 1;\n{doubling}void main() {{ M39 }}"), "macro"),
        (format!("void main() {{ int a = {}1; }}", "(".repeat(100_000)), "nest"),
        (format!("void main() {}", "{".repeat(100_000)), "nest"),
        ("void main() { main(); }".into(), "deep"),
    ] {
        assert_names(&with_script(&source).failure(4), "data/main.c:", words);
    }
}

#[test]
fn check_gives_the_include_chain_and_a_suggestion() {
    let project = with_script("\n#include \"data/part.h\"\nvoid main() {}")
        .add("data/part.h", "void part() {\ngetlocalvra(\"self\");\n}");
    let problems = project.add("data/hero.txt", "heatlh 5\n").check(None);
    let about = |file: &str| problems.iter().find(|problem| problem.file.as_deref() == Some(file)).unwrap();
    assert_names(about("data/part.h"), "data/part.h:2", "did you mean `getlocalvar`");
    assert_eq!(about("data/part.h").included_from, [("data/main.c".into(), 2)]);
    assert_names(about("data/hero.txt"), "data/hero.txt:", "did you mean `health`");
}

#[test]
fn a_target_lists_what_that_build_would_refuse() {
    let project = Project::subject("", "script", r#"setentityproperty(self, "health", ATK_BURN);"#);
    assert_eq!(project.check(None), []);
    let report: Vec<_> = project.check("4.0".parse().ok()).into_iter().map(|problem| problem.message).collect();
    for replacement in ["changeentityproperty", "openborconstant"] {
        assert!(report.iter().any(|message| message.contains(replacement)), "{report:?}");
    }
}

#[test]
fn a_game_reads_nothing_outside_its_folder_and_writes_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("game");
    std::fs::write(scratch.path().join("secret.h"), "void secret() {}").unwrap();
    with_script("#include \"data/../../secret.h\"\nvoid main() {}").write_to(&folder);
    let finished = crate::support::borscope(&[&"run", &folder]);
    assert!(finished.errors.contains("data/main.c:1") && finished.errors.contains("outside"), "{}", finished.errors);

    let body = r#"int file = createfilestream(); filestreamappend(file, "kept", 1); savefilestream(file, "note.txt");
        log(getfilestreamargument(openfilestream("note.txt", 1), 0, "string") + "\n");"#;
    assert_eq!(logged(&Project::subject("", "onspawnscript", body).play(2)), ["kept"]);
    assert!(walkdir::WalkDir::new(".").into_iter().flatten().all(|entry| entry.file_name() != "note.txt"));
}
