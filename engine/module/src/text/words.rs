//! Arguments that are words: lists of switches, and choices by name.

use bitflags::Flags;

use super::Line;
use crate::*;

/// A set of switches that a file spells out as a list of words. Most words are the names of the bits.
pub(crate) trait Switches: Flags + Copy + 'static {
    /// The words that are not the name of a bit.
    const OTHER_WORDS: &[(&str, Self)] = &[];
    /// The bits that no word sets.
    const UNNAMED: Self = Self::NOTHING;
    /// What any other word sets.
    const FALLBACK: Self = Self::NOTHING;
    const NOTHING: Self;
}

macro_rules! switches {
    ($($type:ident { $($constant:item)* })*) => {$(
        impl Switches for $type {
            const NOTHING: Self = Self::empty();
            $($constant)*
        }
    )*};
}

switches! {
    AirControl {}
    BlockFlags {}
    Cheats {}
    PainFlags {}
    RunFlags {}
    AiMove {}
    ChildFlags {
        const UNNAMED: Self = Self::MOVE_CONFIG_PARENT.union(Self::MOVE_CONFIG_PARAMETER).union(Self::POSITION_SCREEN);
    }
    DeathFlags {
        const OTHER_WORDS: &[(&str, Self)] = &[("none", Self::NOTHING), ("default", Self::DEFAULT)];
    }
    EntityType {
        const OTHER_WORDS: &[(&str, Self)] = &[("playa", Self::PLAYER)];
        const UNNAMED: Self = Self::PANEL.union(Self::UNKNOWN);
        const FALLBACK: Self = Self::UNKNOWN;
    }
    FactionGroups {
        const OTHER_WORDS: &[(&str, Self)] = &[("none", Self::NOTHING), ("all", Self::LETTERS)];
    }
    MoveFlags {
        const UNNAMED: Self = Self::NO_COPY_FROM.union(Self::NO_COPY_TO).union(Self::RUN_LAND).union(Self::RUN_Z);
    }
    RecursiveMode {
        const OTHER_WORDS: &[(&str, Self)] = &[("none", Self::NOTHING), ("non-lethal", Self::NON_LETHAL)];
        const UNNAMED: Self = Self::NON_LETHAL;
    }
    ShadowFlags {
        const OTHER_WORDS: &[(&str, Self)] = &[("none", Self::NOTHING), ("default", Self::STATIC)];
    }
    // OpenBOR takes `none` for an unknown word here.
    WeaponLoss {
        const OTHER_WORDS: &[(&str, Self)] = &[("default", Self::DEFAULT)];
        const FALLBACK: Self = Self::DEFAULT;
    }
}

impl Line<'_> {
    /// The switches that the words from this one on name.
    pub fn switches<Set: Switches>(&self, first: usize) -> Set {
        let words = || {
            let bits = Set::FLAGS.iter().map(|bit| (bit.name(), *bit.value()));
            let named = bits.filter(|(_, bit)| !Set::UNNAMED.contains(*bit));
            named.chain(Set::OTHER_WORDS.iter().copied()).chain([("none", Set::NOTHING)])
        };
        let switch = |index| self.one_of(index, Severity::Warning, "switch", words()).unwrap_or(Set::FALLBACK);
        (first..self.count()).map(switch).fold(Set::NOTHING, Set::union)
    }

    /// The value of a word from a list. Any other word is reported.
    pub fn one_of<Value>(
        &self,
        index: usize,
        severity: Severity,
        what: &str,
        words: impl IntoIterator<Item = (&'static str, Value)> + Clone,
    ) -> Option<Value> {
        let found = words.clone().into_iter().find(|(word, _)| self.is(index, word));
        if found.is_none() {
            self.unknown(severity, index, what, words.into_iter().map(|(word, _)| word));
        }
        found.map(|(_, value)| value)
    }

    /// The number of a setting that is given by name or by number.
    pub fn choice<Setting: Choice>(&self, index: usize) -> i32 {
        let named = Setting::WORDS.iter().find(|(word, _)| self.is(index, word));
        named.map_or_else(|| self.int(index), |&(_, value)| value)
    }
}
