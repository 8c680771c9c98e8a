//! Tables of properties. One row serves a property's old name and its constant alike.

use std::sync::OnceLock;

use borscope_module::{Spelling, Support};
use borscope_script::{Literal, Value, Variant, suggestion};
use rustc_hash::FxHashMap;

use super::{Arguments, Outcome, constants};
use crate::world::World;

/// How a function names properties.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    /// By a word, such as `"nextthink"`. These are in lower case in a row.
    Word,
    /// By a word, or by that word's place in alphabetical order. The parts of a property are named so.
    Part,
    /// By a constant, such as `ENTITY_PROPERTY_THINK_TIME`, or in 3.0 by its ending as a string. In upper case in a row.
    Constant,
}

type Getter<Subject> = fn(&mut World, Subject, Arguments) -> Outcome;
type Setter<Subject> = fn(&mut World, Subject, Arguments) -> Outcome<()>;

pub(super) struct Property<Subject: 'static> {
    spellings: &'static str,
    access: Access<Subject>,
    /// Asked for by word, no entity reads as empty and not as a null pointer.
    is_optional: bool,
    /// With fewer arguments after its name, it reads as empty.
    needs: usize,
}

enum Access<Subject: 'static> {
    Code(Option<Getter<Subject>>, Option<Setter<Subject>>),
    /// The next argument names a part of it.
    Parts(&'static Table<Subject>),
    /// A number that no rule reads, with its first value.
    Kept(i32),
    /// A pointer that no function can look into.
    Opaque,
    /// A pointer to a part of the HUD or the sound, which a run does not have.
    Decoration,
}

const fn row<Subject>(spellings: &'static str, access: Access<Subject>) -> Property<Subject> {
    Property { spellings, access, is_optional: false, needs: 0 }
}

pub(super) const fn both<Subject>(
    spellings: &'static str,
    get: Getter<Subject>,
    set: Setter<Subject>,
) -> Property<Subject> {
    row(spellings, Access::Code(Some(get), Some(set)))
}

pub(super) const fn readable<Subject>(spellings: &'static str, get: Getter<Subject>) -> Property<Subject> {
    row(spellings, Access::Code(Some(get), None))
}

pub(super) const fn writable<Subject>(spellings: &'static str, set: Setter<Subject>) -> Property<Subject> {
    row(spellings, Access::Code(None, Some(set)))
}

pub(super) const fn parts<Subject>(spellings: &'static str, table: &'static Table<Subject>) -> Property<Subject> {
    row(spellings, Access::Parts(table))
}

pub(super) const fn kept<Subject>(spellings: &'static str, first: i32) -> Property<Subject> {
    row(spellings, Access::Kept(first))
}

pub(super) const fn opaque<Subject>(spellings: &'static str) -> Property<Subject> {
    row(spellings, Access::Opaque)
}

pub(super) const fn decoration<Subject>(spellings: &'static str) -> Property<Subject> {
    row(spellings, Access::Decoration)
}

impl<Subject> Property<Subject> {
    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub const fn needing(self, needs: usize) -> Self {
        Self { needs, ..self }
    }
}

/// Rows for plain fields: `"spellings" => path.to.field`, from the place that the head names.
macro_rules! fields {
    (|$world:ident, $subject:pat_param| $root:expr; $($spellings:literal => $($part:ident).+ $([$index:literal])? $(, $option:ident)?;)*) => {
        &[$($crate::api::properties::both(
            $spellings,
            |$world, $subject, _| Ok($crate::api::fields::Field::read($root.$($part).+ $([$index])?, $world)),
            |$world, $subject, given| {
                if $crate::api::fields::store(&mut $root.$($part).+ $([$index])?, given.get(0)) {
                    $world.note_change();
                }
                Ok(())
            },
        )$(.$option())?),*]
    };
}

/// Rows for single flags. A flag reads as its own bit, not as 1.
macro_rules! flags {
    (|$world:ident, $subject:pat_param| $root:expr; $($spellings:literal => $($part:ident).+, $flag:expr;)*) => {
        &[$($crate::api::properties::both(
            $spellings,
            |$world, $subject, _| Ok($crate::api::fields::Field::read($root.$($part).+ & $flag, $world)),
            |$world, $subject, given| {
                if let Some(on) = given.get(0).int().map(|number| number != 0).filter(|&on| on != $root.$($part).+.contains($flag)) {
                    $root.$($part).+.set($flag, on);
                    $world.note_change();
                }
                Ok(())
            },
        )),*]
    };
}

/// Sets each place from the argument in the same position, where that is a number.
macro_rules! assign {
    ($world:ident, $given:expr => $($place:expr),+) => {{
        let mut given: $crate::api::Arguments = $given;
        let mut changed = false;
        $(
            changed |= $crate::api::fields::store(&mut $place, given.get(0));
            given = given.from(1);
        )+
        let _ = given;
        if changed {
            $world.note_change();
        }
        Ok(())
    }};
}

pub(super) use {assign, fields, flags};

pub(super) struct Table<Subject: 'static> {
    /// What its rows are, for messages.
    noun: &'static str,
    /// What its constants begin with.
    prefix: &'static str,
    groups: &'static [&'static [Property<Subject>]],
    index: OnceLock<Index<Subject>>,
}

struct Index<Subject: 'static> {
    rows: Vec<(String, &'static Property<Subject>)>,
    by_name: FxHashMap<String, usize>,
    by_constant: FxHashMap<i32, usize>,
    alphabetical: Vec<usize>,
}

/// A table as the compiler sees it.
pub(super) trait Vocabulary: Sync {
    /// Replaces a literal name at the head of `arguments` with the number of its row.
    fn resolve(&self, arguments: &mut [Option<&mut Literal>], naming: Naming) -> Outcome<()>;

    fn names(&self) -> super::NameList;

    fn prefix(&self) -> &'static str;
}

impl<Subject> Vocabulary for Table<Subject> {
    fn names(&self) -> super::NameList {
        let names = self.groups.iter().copied().flatten().map(|property| {
            let support = match property.access {
                Access::Code(..) | Access::Parts(_) | Access::Opaque => Support::Simulated,
                Access::Kept(_) | Access::Decoration => Support::Presentation,
            };
            borscope_module::Command { spellings: Spelling::list(property.spellings), support }
        });
        super::NameList { noun: self.noun, names: names.collect() }
    }

    fn prefix(&self) -> &'static str {
        self.prefix
    }

    fn resolve(&self, arguments: &mut [Option<&mut Literal>], naming: Naming) -> Outcome<()> {
        let [Some(key), rest @ ..] = arguments else { return Ok(()) };
        let Literal::Text(name) = &**key else { return Ok(()) };
        let row = self.find_name(name, naming)?;
        **key = Literal::Number(Variant::Unsigned(row as u64).into());
        if let Access::Parts(table) = self.index().rows[row].1.access {
            table.resolve(rest, Naming::Word)
        } else {
            Ok(())
        }
    }
}

impl<Subject> Table<Subject> {
    pub const fn new(
        noun: &'static str,
        prefix: &'static str,
        groups: &'static [&'static [Property<Subject>]],
    ) -> Self {
        Self { noun, prefix, groups, index: OnceLock::new() }
    }

    fn index(&self) -> &Index<Subject> {
        self.index.get_or_init(|| {
            let spelled = |property: &'static Property<Subject>| {
                Spelling::list(property.spellings).into_iter().map(move |spelling| (spelling.name, property))
            };
            let rows: Vec<_> = self.groups.iter().copied().flatten().flat_map(spelled).collect();
            let names = rows.iter().enumerate().map(|(row, (name, _))| (name.clone(), row));
            let by_constant = names
                .clone()
                .filter_map(|(name, row)| Some((constants::fixed(&format!("{}{name}", self.prefix))?, row)))
                .collect();
            let mut alphabetical: Vec<usize> = (0..rows.len()).collect();
            alphabetical.sort_by_key(|&row| &rows[row].0);
            Index { by_name: names.collect(), by_constant, alphabetical, rows }
        })
    }

    fn find_name(&self, name: &[u8], naming: Naming) -> Outcome<usize> {
        let (name, index) = (String::from_utf8_lossy(name), self.index());
        let spelling = if naming != Naming::Constant { name.to_ascii_lowercase() } else { name.to_ascii_uppercase() };
        index.by_name.get(&spelling).copied().ok_or_else(|| {
            let alike = index.by_name.keys().filter(|known| {
                known.bytes().any(|letter| letter.is_ascii_lowercase()) == (naming != Naming::Constant)
            });
            format!(
                "there is no {} `{name}`{}",
                self.noun,
                suggestion(&name, alike.map(|known| known.to_ascii_lowercase()))
            )
        })
    }

    /// A name that was looked up when its script was compiled has become the number of its row.
    #[inline(always)]
    fn find(&self, world: &World, key: Value, naming: Naming) -> Outcome<&(String, &'static Property<Subject>)> {
        key.exact_unsigned()
            .and_then(|row| self.index.get()?.rows.get(row as usize))
            .map_or_else(|| self.look_up(world, key, naming), Ok)
    }

    #[inline(never)]
    fn look_up(&self, world: &World, key: Value, naming: Naming) -> Outcome<&(String, &'static Property<Subject>)> {
        let row = match key.variant() {
            Variant::Text(name) => Some(self.find_name(world.bytes(name), naming)?),
            Variant::Int(constant) if naming == Naming::Constant => self.index().by_constant.get(&constant).copied(),
            Variant::Int(place) if naming == Naming::Part => self.index().alphabetical.get(place as usize).copied(),
            _ => None,
        };
        row.and_then(|row| self.index().rows.get(row))
            .ok_or_else(|| format!("{} names no {}", world.describe(key), self.noun))
    }

    /// `given` begins with the property's name. Most reads need only their row's own code.
    #[inline(always)]
    pub fn get(&self, world: &mut World, subject: Subject, given: Arguments, naming: Naming) -> Outcome {
        match given.get(0).exact_unsigned().and_then(|row| self.index.get()?.rows.get(row as usize)) {
            Some((_, Property { access: Access::Code(Some(get), _), is_optional: false, .. })) => {
                get(world, subject, given.from(1))
            }
            _ => self.get_any(world, subject, given, naming),
        }
    }

    #[inline(never)]
    fn get_any(&self, world: &mut World, subject: Subject, given: Arguments, naming: Naming) -> Outcome {
        let (name, property) = self.find(world, given.get(0), naming)?;
        match property.access {
            Access::Code(Some(get), _) => {
                let value = get(world, subject, given.from(1))?;
                Ok(if property.is_optional && naming != Naming::Constant && value == Value::NULL {
                    Value::EMPTY
                } else {
                    value
                })
            }
            Access::Code(None, _) => Err(format!("the {} `{name}` can be changed but not read", self.noun)),
            Access::Parts(_) if given.len() <= property.needs => Ok(Value::EMPTY),
            Access::Parts(table) => table.get(world, subject, given.from(1), Naming::Part),
            Access::Kept(first) => {
                Ok(world.scripting.surroundings.kept.get(name.as_str()).copied().unwrap_or(first.into()))
            }
            Access::Opaque | Access::Decoration => Ok(crate::scripting::Handle::Opaque(()).into()),
        }
    }

    pub fn is_named(&self, world: &World, key: Value, name: &str) -> bool {
        self.find(world, key, Naming::Constant).is_ok_and(|row| row.0.eq_ignore_ascii_case(name))
    }

    /// A row that needs no arguments.
    pub fn read(&self, world: &mut World, subject: Subject, name: &str) -> Option<Value> {
        let Access::Code(Some(get), _) = self.index().rows[*self.index().by_name.get(name)?].1.access else {
            return None;
        };
        get(world, subject, Arguments(&[])).ok()
    }

    /// The rows that have a word for a name and need no arguments.
    pub fn read_all(&self, world: &mut World, subject: Subject) -> Vec<(&'static str, Value)>
    where
        Subject: Copy,
    {
        let rows = self.groups.iter().copied().flatten().filter_map(|property| {
            let name = property
                .spellings
                .split(' ')
                .next()
                .filter(|name| name.starts_with(|letter: char| letter.is_ascii_lowercase()))?;
            let Access::Code(Some(get), _) = property.access else { return None };
            Some((name, get(world, subject, Arguments(&[])).ok()?))
        });
        rows.collect()
    }

    pub fn set(&'static self, world: &mut World, subject: Subject, given: Arguments, naming: Naming) -> Outcome {
        let (name, property) = self.find(world, given.get(0), naming)?;
        match property.access {
            Access::Code(_, Some(set)) => set(world, subject, given.from(1))?,
            // Writing to a constant's property that is read only is a line in OpenBOR's log, and no more.
            Access::Code(_, None) if naming == Naming::Constant => {
                world.warn(&format!("the {} `{name}` cannot be changed", self.noun))
            }
            Access::Code(_, None) => return Err(format!("the {} `{name}` can be read but not changed", self.noun)),
            Access::Parts(table) => _ = table.set(world, subject, given.from(1), Naming::Part)?,
            Access::Kept(_) => world
                .scripting
                .surroundings
                .kept
                .extend(given.get(1).int().map(|number| (name.as_str(), number.into()))),
            Access::Opaque => world.unsupported(&format!("replacing the pointer of the {} `{name}`", self.noun)),
            Access::Decoration => {}
        }
        Ok(Value::EMPTY)
    }
}

/// The getter and setter functions of a table whose subject is the first argument.
macro_rules! accessors {
    ($get:literal, $set:literal, $table:path, $naming:ident, |$world:pat_param, $given:ident| $subject:expr) => {
        [
            $crate::api::play($get, |world, $given| {
                let $world = &*world;
                let subject = $subject;
                $table.get(world, subject, $given.from(1), $crate::api::Naming::$naming)
            })
            .keyed(1, &$table, $crate::api::Naming::$naming),
            $crate::api::play($set, |world, $given| {
                let $world = &*world;
                let subject = $subject;
                $table.set(world, subject, $given.at_least(3)?.from(1), $crate::api::Naming::$naming)
            })
            .keyed(1, &$table, $crate::api::Naming::$naming),
        ]
    };
}

pub(super) use accessors;
