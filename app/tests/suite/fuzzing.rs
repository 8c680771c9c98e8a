//! The recorded cases, damaged at random, load and run with no panic and no hang.

use std::sync::LazyLock;
use std::time::Duration;

use borscope_debugger::Painter;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestCaseError;

use crate::support::{Project, case_folders, seeded};

/// Far more than any case needs. It turns a hang into a failure that shows its input.
const WATCHDOG: Duration = Duration::from_secs(60);

static CORPUS: LazyLock<Vec<Project>> =
    LazyLock::new(|| case_folders("cases").iter().map(|folder| Project::read(folder)).collect());
static PAGE: LazyLock<String> = LazyLock::new(borscope_sim::compatibility_page);

const NUMBERS: &[&str] =
    &["0", "1", "2", "3", "-1", "7", "40", "300", "0.5", "-300", "65536", "2147483647", "-2147483648", "99999999999"];
const WORDS: &[&str] = &[
    "hero",
    "none",
    "idle",
    "player",
    "enemy",
    "normal",
    "data/sprites/box.png",
    "../x",
    "nan",
    "1e40",
    "\"",
    "@script",
];
const VALUES: &[&str] = &[
    "getlocalvar(\"self\")",
    "getplayerproperty(0, \"entity\")",
    "NULL()",
    "array(2)",
    "\"\"",
    "\"hero\"",
    "\"data/sprites/box.png\"",
    "allocscreen(8, 8)",
    "loadsprite(\"data/sprites/box.png\")",
    "createfilestream()",
];
const TOKENS: &[&str] = &[
    "(",
    ")",
    "{",
    "}",
    ";",
    ",",
    "\"",
    "'",
    "/*",
    "\\",
    "##",
    "#",
    "?",
    ":",
    "=",
    "<<",
    "%",
    "/",
    "++",
    "-",
    "!",
    "0x",
    "\n#if ",
    "\n#else\n",
    "\n#endif\n",
    "\n#define a(b) ",
    "\n#import ",
    "case 1:",
    "break;",
    "return ",
    "switch",
    "for",
    "int ",
    "\0",
    "é",
];

/// The names in those sections of the compatibility page whose heading has `heading` in it.
fn names(heading: &str) -> Vec<&'static str> {
    let sections = PAGE.split("\n## ").skip(1).filter(|section| section.lines().next().unwrap().contains(heading));
    sections.flat_map(|section| section.split('`').skip(1).step_by(2)).collect()
}

#[derive(Clone, Debug)]
enum Edit {
    InsertLine(String),
    ReplaceWord(&'static str),
    Delete(usize),
}

impl Edit {
    fn apply(&self, text: &mut Vec<u8>, at: usize) {
        let after = |ends: fn(&u8) -> bool| text[at..].iter().position(ends).map_or(text.len(), |offset| at + offset);
        let (range, new) = match self {
            Self::InsertLine(line) => (after(|&byte| byte == b'\n')..after(|&byte| byte == b'\n'), format!("\n{line}")),
            Self::ReplaceWord(word) => (at..after(u8::is_ascii_whitespace), format!(" {word}")),
            Self::Delete(length) => (at..text.len().min(at + length), String::new()),
        };
        text.splice(range, new.into_bytes());
    }
}

fn edits(
    line: impl Strategy<Value = String>,
    words: &'static [&'static str],
) -> impl Strategy<Value = Vec<(Index, Index, Edit)>> {
    let edit = prop_oneof![
        8 => line.prop_map(Edit::InsertLine),
        1 => select(words).prop_map(Edit::ReplaceWord),
        1 => (1..30usize).prop_map(Edit::Delete),
    ];
    prop::collection::vec((any::<Index>(), any::<Index>(), edit), 1..8)
}

fn command(heading: &str) -> impl Strategy<Value = String> + use<> {
    let arguments = prop::collection::vec(prop_oneof![5 => select(NUMBERS), 1 => select(WORDS)], 0..12);
    (select(names(heading)), arguments).prop_map(|(name, arguments)| format!("{name} {}", arguments.join(" ")))
}

fn call() -> impl Strategy<Value = String> {
    let arguments = || {
        prop::collection::vec(prop_oneof![3 => select(NUMBERS), 1 => select(VALUES)], 0..7)
            .prop_map(|list| list.join(", "))
    };
    let any_call = (select(names("function")), prop::option::of(select(VALUES)), arguments());
    let accessors = ["getentityproperty", "changeentityproperty", "get_entity_property", "set_entity_property"];
    let property = (select(accessors.to_vec()), select(names("entity property")), arguments());
    prop_oneof![
        any_call.prop_map(|(name, first, rest)| format!("{name}({}, {rest});", first.unwrap_or("0"))),
        property.prop_map(|(name, property, rest)| format!("{name}({}, \"{property}\", {rest});", VALUES[1])),
    ]
    .prop_map(|call| call.replace(", )", ")"))
}

fn survives(case: Index, folder: &str, edits: &[(Index, Index, Edit)]) -> Result<(), TestCaseError> {
    let mut project = case.get(&CORPUS).clone();
    let mut texts: Vec<_> =
        project.files.iter_mut().filter(|(path, _)| path.contains(folder)).map(|(_, text)| text).collect();
    for (file, place, edit) in edits.iter().take(texts.len() * edits.len()) {
        let text = file.get_mut(&mut texts);
        edit.apply(text, place.index(text.len() + 1));
    }
    let (sender, receiver) = crossbeam_channel::bounded(1);
    std::thread::spawn(move || {
        let (problems, run) = (project.check(None), project.run(60));
        Painter::default().paint(run.live().game().module(), &run.live().display_list());
        _ = sender.send(
            problems.into_iter().chain(run.trace().about.failure.clone()).all(|problem| !problem.message.is_empty()),
        );
    });
    prop_assert_eq!(receiver.recv_timeout(WATCHDOG), Ok(true));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn fuzzed_models(case: Index, edits in edits(command("model command"), NUMBERS)) {
        survives(case, "/chars/", &edits)?;
    }

    #[test]
    fn fuzzed_levels(case: Index, edits in edits(prop_oneof![command("level command"), command("levels.txt")], NUMBERS)) {
        survives(case, "/levels", &edits)?;
    }

    #[test]
    fn fuzzed_scripts(case: Index, edits in edits(prop::collection::vec(select(TOKENS), 1..5).prop_map(|tokens| tokens.concat()), TOKENS)) {
        survives(case, "/scripts/", &edits)?;
    }

    #[test]
    fn fuzzed_calls(case: Index, edits in edits(call(), NUMBERS)) {
        survives(case, "/scripts/", &edits[..edits.len().min(2)])?;
    }
}
