//! docs/compatibility.md, from the tables that the engine itself reads.

use std::fmt::Write;

use borscope_module::{Command, FileKind, Support};
use strum::IntoEnumIterator;

use crate::api::script_names;

const INTRODUCTION: &str = "\
# Compatibility

<!-- Generated from the name tables. To update: UPDATE_DOCS=1 cargo test -p borscope docs -->

borscope follows OpenBOR 4.0 as built in June 2026, and also takes the names of 3.0 and of the builds between.
No name of those builds is unsupported. Each is one of two kinds:

- **Simulated**: it does what it does in OpenBOR.
- **Presentation only**: it affects only picture or sound. There is no sound, and the game's own HUD is not drawn.

In a property table, names in upper case are the endings of constants, which 3.0 takes as strings.
[Differences](differences.md) lists what is known to differ, and the one thing that marks a run inexact.
";

pub fn compatibility_page() -> String {
    let files = FileKind::iter().map(|kind| (format!("{kind} command"), kind.commands().to_vec()));
    let lists: Vec<_> =
        files.chain(script_names().into_iter().map(|list| (list.noun.to_owned(), list.names))).collect();
    let kinds = [Support::Simulated, Support::Presentation];
    let mut page = format!("{INTRODUCTION}\n| Kind of name | Simulated | Presentation only |\n|---|--:|--:|\n");
    for (noun, names) in &lists {
        let [simulated, presentation] = kinds.map(|support| spellings(names, support).len());
        _ = writeln!(page, "| {noun} | {simulated} | {presentation} |");
    }
    for (noun, names) in &lists {
        _ = write!(page, "\n## Each {noun}\n");
        // The simulated constants would only bury the rest.
        for support in kinds.into_iter().filter(|&support| noun != "constant" || support != Support::Simulated) {
            let listed = spellings(names, support);
            if !listed.is_empty() {
                _ = write!(
                    page,
                    "\n**{support}:**\n{}\n",
                    listed.chunks(6).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n")
                );
            }
        }
    }
    page
}

fn spellings(names: &[Command], support: Support) -> Vec<String> {
    let mut listed: Vec<_> = names
        .iter()
        .filter(|name| name.support == support)
        .flat_map(|name| &name.spellings)
        .map(|spelling| format!("`{}`", spelling.name))
        .collect();
    listed.sort();
    listed
}
