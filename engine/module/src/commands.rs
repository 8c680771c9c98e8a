//! The tables in which each command of a game's text files is declared once.

use rustc_hash::FxHashMap;

use crate::text::Line;
use crate::{Builds, game, level, model};

/// The kinds of text file, each with commands of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter)]
pub enum FileKind {
    #[strum(to_string = "models.txt")]
    ModelList,
    #[strum(to_string = "levels.txt")]
    LevelOrder,
    #[strum(to_string = "script.txt")]
    ScriptSettings,
    #[strum(to_string = "video.txt")]
    Video,
    #[strum(to_string = "model")]
    Model,
    #[strum(to_string = "level")]
    Level,
    #[strum(to_string = "select screen")]
    Select,
}

/// What borscope does with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Support {
    #[strum(to_string = "simulated")]
    Simulated,
    /// It changes only what is seen or heard.
    #[strum(to_string = "presentation only")]
    Presentation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// In lower case.
    pub spellings: Vec<Spelling>,
    pub support: Support,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spelling {
    pub name: String,
    pub builds: Builds,
}

impl FileKind {
    /// Every command that such a file can hold.
    pub fn commands(self) -> &'static [Command] {
        match self {
            Self::ModelList => &game::model_list::TABLE.commands,
            Self::LevelOrder => &game::level_order::TABLE.commands,
            Self::ScriptSettings => &game::script_settings::TABLE.commands,
            Self::Video => &game::video::TABLE.commands,
            Self::Model => &model::parse::TABLE.commands,
            Self::Level => &level::parse::TABLE.commands,
            Self::Select => &game::select::TABLE.commands,
        }
    }
}

impl Spelling {
    /// Expands a list of names separated by spaces.
    ///
    /// `p{1,2}mp` and `p{1..2}mp` each stand for two names. Every build knows a name unless it ends in a tag: `:3` for
    /// 3.0 alone, `:4` for 4.0 and later, `:2026` for the latest, `:old` for all but the latest, `:none` for a name
    /// that only the manual or a build between these has.
    pub fn list(patterns: &str) -> Vec<Self> {
        let spell = |pattern: &str| {
            let (pattern, builds) = match pattern.rsplit_once(':') {
                Some((pattern, "3")) => (pattern, Builds::V3_6391),
                Some((pattern, "4")) => (pattern, Builds::V4),
                Some((pattern, "2026")) => (pattern, Builds::V4_2026),
                Some((pattern, "7533")) => (pattern, Builds::V4_7533),
                Some((pattern, "old")) => (pattern, Builds::V3_6391 | Builds::V4_7533),
                Some((pattern, "none")) => (pattern, Builds::empty()),
                _ => (pattern, Builds::all()),
            };
            expand(pattern).into_iter().map(move |name| Self { name, builds })
        };
        patterns.split_whitespace().flat_map(spell).collect()
    }
}

fn expand(pattern: &str) -> Vec<String> {
    let braces = pattern.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
    let Some((before, (choices, after))) = braces else { return vec![pattern.into()] };
    let range =
        choices.split_once("..").and_then(|(first, last)| Some(first.parse::<u32>().ok()?..=last.parse().ok()?));
    let choices: Vec<String> = match range {
        Some(numbers) => numbers.map(|number| number.to_string()).collect(),
        None => choices.split(',').map(String::from).collect(),
    };
    choices.iter().flat_map(|choice| expand(&format!("{before}{choice}{after}"))).collect()
}

pub(crate) type Apply<Parser> = fn(&mut Parser, &Line);

/// One command: its spellings, as [`Spelling::list`] takes them, and its effect.
pub(crate) struct Row<Parser> {
    spellings: &'static str,
    support: Support,
    apply: Apply<Parser>,
}

/// A command that affects play.
pub(crate) const fn play<Parser>(spellings: &'static str, apply: Apply<Parser>) -> Row<Parser> {
    Row { spellings, support: Support::Simulated, apply }
}

/// A command that affects only what is seen or heard.
pub(crate) const fn show<Parser>(spellings: &'static str, apply: Apply<Parser>) -> Row<Parser> {
    Row { spellings, support: Support::Presentation, apply }
}

/// Commands for menus, music and the status display, none of which borscope presents.
pub(crate) const fn unshown<Parser>(spellings: &'static str) -> Row<Parser> {
    show(spellings, |_, _| ())
}

/// Commands that OpenBOR accepts and then does nothing with.
pub(crate) const fn inert<Parser>(spellings: &'static str) -> Row<Parser> {
    play(spellings, |_, line| line.warn(0, format!("OpenBOR does nothing with `{}`", line.command())))
}

pub(crate) struct Table<Parser> {
    pub commands: Vec<Command>,
    effects: Vec<Apply<Parser>>,
    /// The command, and which of its spellings.
    by_name: FxHashMap<Vec<u8>, (usize, usize)>,
    /// Whether such a file can `@include` another.
    pub includes: bool,
}

impl<Parser> Table<Parser> {
    pub fn new(groups: &[&[Row<Parser>]]) -> Self {
        let mut table =
            Self { commands: Vec::new(), effects: Vec::new(), by_name: FxHashMap::default(), includes: false };
        for (index, row) in groups.iter().copied().flatten().enumerate() {
            let spellings = Spelling::list(row.spellings);
            for (place, spelling) in spellings.iter().enumerate() {
                table.by_name.insert(spelling.name.clone().into_bytes(), (index, place));
            }
            table.commands.push(Command { spellings, support: row.support });
            table.effects.push(row.apply);
        }
        table
    }

    pub fn with_includes(self) -> Self {
        Self { includes: true, ..self }
    }

    /// Takes a name in lower case.
    pub fn find(&self, name: &[u8]) -> Option<(&Command, &Spelling, Apply<Parser>)> {
        let &(index, place) = self.by_name.get(name)?;
        Some((&self.commands[index], &self.commands[index].spellings[place], self.effects[index]))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.commands.iter().flat_map(|command| &command.spellings).map(|spelling| spelling.name.as_str())
    }
}
