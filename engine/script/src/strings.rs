//! The texts that scripts hold. Equal texts have equal ids, so comparing and looking up never reads their bytes.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::{Shared, Value};

/// Set in the id of a text that was made at run time.
const MADE: u32 = 1 << 31;
/// What a text costs besides its bytes.
const OVERHEAD: usize = 40;
/// The fewest bytes of new texts that are worth a collection.
const COLLECT_AFTER: usize = 128 << 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextId(pub(crate) u32);

impl TextId {
    /// Whether some script spells it out.
    pub fn is_literal(self) -> bool {
        self.0 & MADE == 0
    }

    /// Literals are numbered from 1 as they are first seen.
    #[inline]
    pub fn number(self) -> u32 {
        self.0
    }

    pub const EMPTY: Self = Self(0);
}

#[derive(Clone, Debug)]
pub struct Strings {
    /// The texts of source code, which stay for good.
    literals: Shared<Table>,
    made: Shared<Table>,
    made_bytes: usize,
    collect_at: usize,
    /// Where texts are joined, so that one that is known already needs no memory.
    joining: Vec<u8>,
    /// The host's own texts that scripts asked for lately, by their addresses.
    lent: [Option<(Arc<str>, TextId)>; 8],
}

#[derive(Clone, Debug, Default)]
struct Table {
    texts: Vec<Option<Arc<[u8]>>>,
    /// Each id with its hash, which spares reading texts that cannot match.
    index: HashTable<(u32, u64)>,
    free: Vec<u32>,
}

/// The texts that are still in use.
pub struct Marks(Vec<bool>);

impl Marks {
    #[inline]
    pub fn keep(&mut self, value: Value) {
        if let Some(TextId(id)) = value.text()
            && id & MADE != 0
            && let Some(mark) = self.0.get_mut((id & !MADE) as usize)
        {
            *mark = true;
        }
    }
}

impl Default for Strings {
    fn default() -> Self {
        let mut strings = Self {
            literals: Shared::default(),
            made: Shared::default(),
            made_bytes: 0,
            collect_at: COLLECT_AFTER,
            joining: Vec::new(),
            lent: Default::default(),
        };
        strings.literal(b"");
        strings
    }
}

impl Strings {
    /// The most bytes that the texts made at run time may take up together.
    pub const MAX_BYTES: usize = 256 << 20;

    #[inline]
    pub fn get(&self, TextId(id): TextId) -> &[u8] {
        let table = if id & MADE == 0 { &self.literals } else { &self.made };
        table.get(id & !MADE)
    }

    /// The id of a text that lasts for as long as something [`Marks::keep`]s it.
    pub fn make(&mut self, text: &[u8]) -> TextId {
        let hash = FxBuildHasher.hash_one(text);
        self.find(hash, text).unwrap_or_else(|| {
            self.made_bytes += text.len() + OVERHEAD;
            TextId(self.made.add(hash, text) | MADE)
        })
    }

    /// As [`Self::make`], for a text that is asked for again and again, such as an entity's name.
    #[inline]
    pub fn make_shared(&mut self, text: &Arc<str>) -> TextId {
        let place = FxBuildHasher.hash_one(text.as_ptr().addr()) as usize % self.lent.len();
        match &self.lent[place] {
            Some((known, id)) if Arc::ptr_eq(known, text) => *id,
            _ => {
                let id = self.make(text.as_bytes());
                self.lent[place].insert((Arc::clone(text), id)).1
            }
        }
    }

    /// When the strings are full, the interpreter stops the script at its next check; until then, nothing is made.
    pub(crate) fn join(&mut self, left: Value, right: Value) -> Option<TextId> {
        if self.is_full() {
            return None;
        }
        let mut joined = std::mem::take(&mut self.joining);
        left.print(self, &mut joined);
        right.print(self, &mut joined);
        let text = self.make(&joined);
        joined.clear();
        self.joining = joined;
        Some(text)
    }

    /// As [`Self::make`], but a text that is new lasts for good.
    pub fn literal(&mut self, text: &[u8]) -> TextId {
        let hash = FxBuildHasher.hash_one(text);
        self.find(hash, text).unwrap_or_else(|| TextId(self.literals.add(hash, text)))
    }

    #[inline]
    fn find(&self, hash: u64, text: &[u8]) -> Option<TextId> {
        self.literals.find(hash, text).or_else(|| Some(self.made.find(hash, text)? | MADE)).map(TextId)
    }

    /// The id of a text, if anything has it.
    pub fn known(&self, text: &[u8]) -> Option<TextId> {
        self.find(FxBuildHasher.hash_one(text), text)
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.made_bytes > Self::MAX_BYTES
    }

    /// Begins a collection, if enough has been made since the last.
    #[inline]
    pub fn marks_if_due(&self) -> Option<Marks> {
        (self.made_bytes >= self.collect_at).then(|| Marks(vec![false; self.made.texts.len()]))
    }

    /// Frees every made text that is not marked.
    pub fn sweep(&mut self, Marks(marks): Marks) {
        self.lent = Default::default();
        let table = &mut *self.made;
        // Removing them in place would leave the index full of gaps.
        let kept: Vec<_> = table.index.drain().filter(|&(id, _)| marks[id as usize]).collect();
        kept.into_iter().for_each(|entry| _ = table.index.insert_unique(entry.1, entry, |entry| entry.1));
        for (id, _) in marks.iter().enumerate().filter(|(_, kept)| !**kept) {
            if let Some(text) = table.texts[id].take() {
                self.made_bytes -= text.len() + OVERHEAD;
                table.free.push(id as u32);
            }
        }
        self.collect_at = (self.made_bytes * 2 + COLLECT_AFTER).min(Self::MAX_BYTES / 4 * 3);
    }

    pub(crate) fn weight(&self) -> usize {
        self.literals.weight(|table| table.texts.len() * OVERHEAD)
            + self.made.weight(|table| table.texts.len() * OVERHEAD + self.made_bytes)
    }

    pub(crate) fn share(&mut self) {
        self.literals.share();
        self.made.share();
    }
}

impl Table {
    #[inline]
    fn get(&self, id: u32) -> &[u8] {
        self.texts.get(id as usize).and_then(Option::as_deref).unwrap_or_default()
    }

    #[inline]
    fn find(&self, hash: u64, text: &[u8]) -> Option<u32> {
        self.index.find(hash, |&(id, known)| known == hash && self.get(id) == text).map(|&(id, _)| id)
    }

    fn add(&mut self, hash: u64, text: &[u8]) -> u32 {
        let id = self.free.pop().unwrap_or_else(|| {
            self.texts.push(None);
            self.texts.len() as u32 - 1
        });
        self.texts[id as usize] = Some(text.into());
        self.index.insert_unique(hash, (id, hash), |entry| entry.1);
        id
    }
}
