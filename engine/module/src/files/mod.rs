//! A game's files, wherever they are kept. Paths match in any letter case and with either slash.

mod folder;
mod pak;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

/// The largest file that is read, in bytes.
pub const MAX_FILE_SIZE: u64 = 256 << 20;
/// The most files that a module may have.
pub const MAX_FILES: usize = 1_000_000;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("cannot read {}: {source}", path.display())]
    Unreadable { path: PathBuf, source: io::Error },
    #[error("{} is not a game: expected a folder with data/models.txt, that data folder, or a .pak", path.display())]
    NotAGame { path: PathBuf },
    #[error("{} is a link that leaves the game's folder; open the folder that it points to", path.display())]
    LinkedOutside { path: PathBuf },
    #[error("{} is damaged at byte {offset}: {reason}", path.display())]
    DamagedArchive { path: PathBuf, offset: u64, reason: &'static str },
    #[error("{} has more than {MAX_FILES} files", path.display())]
    TooManyFiles { path: PathBuf },
}

/// Why a file could not be read. It is worded to follow the file's path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("is missing")]
    Missing,
    #[error("lies outside the module")]
    Outside,
    #[error("is larger than {} MiB", MAX_FILE_SIZE >> 20)]
    TooLarge,
    #[error("cannot be read: {0}")]
    Failed(String),
}

/// The files are listed once, and each keeps the contents that it had when first read, so that saving in an editor
/// cannot change a run under way.
#[derive(Debug, Default)]
pub struct Files {
    entries: FxHashMap<String, Entry>,
}

#[derive(Debug)]
struct Entry {
    spelling: Arc<str>,
    location: Location,
    contents: OnceLock<Result<Arc<[u8]>, ReadError>>,
}

#[derive(Debug)]
enum Location {
    Disk(PathBuf),
    Archive {
        file: Arc<Mutex<File>>,
        offset: u64,
        length: u64,
    },
    Memory(Arc<[u8]>),
    /// The target of a link that leaves the module.
    Outside,
}

impl Files {
    fn texts_read(&self) -> impl Iterator<Item = (&Entry, &Arc<[u8]>)> {
        let texts =
            self.entries.iter().filter(|(key, _)| [".txt", ".c", ".h"].iter().any(|ending| key.ends_with(ending)));
        texts.filter_map(|(_, entry)| Some((entry, entry.contents.get()?.as_ref().ok()?)))
    }

    /// The text files that were read, and that someone has saved with other contents since `time`.
    pub fn changed_since(&self, time: std::time::SystemTime) -> Vec<Arc<str>> {
        let changed = self.texts_read().filter(|&(entry, as_read)| {
            let Location::Disk(path) = &entry.location else { return false };
            path.metadata().and_then(|file| file.modified()).is_ok_and(|saved| saved >= time)
                && entry.location.read().is_ok_and(|now| now != *as_read)
        });
        changed.map(|(entry, _)| entry.spelling.clone()).collect()
    }

    /// Of each text file that has been read, by path.
    pub fn checksums(&self) -> Vec<(String, u32)> {
        let mut checksums: Vec<_> =
            self.texts_read().map(|(entry, text)| (entry.spelling.to_string(), crc32fast::hash(text))).collect();
        checksums.sort();
        checksums
    }

    /// Which of the files in `checksums` are different here, or missing.
    pub fn differing<'a>(&self, checksums: &'a [(String, u32)]) -> Vec<&'a str> {
        let differs = |(path, checksum): &&(String, u32)| {
            self.read(path).map(|text| crc32fast::hash(&text)).ok() != Some(*checksum)
        };
        checksums.iter().filter(differs).map(|(path, _)| path.as_str()).collect()
    }

    /// Opens a game folder, its data folder or a .pak.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        let path = path.as_ref();
        let metadata = path.metadata().map_err(unreadable(path))?;
        if metadata.is_dir() {
            folder::list(path)
        } else if metadata.is_file() {
            pak::list(path)
        } else {
            Err(OpenError::NotAGame { path: path.into() })
        }
    }

    /// Takes paths such as `data/models.txt`, each with its contents.
    pub fn from_memory(files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Self {
        let mut listed = Self::default();
        for (path, contents) in files {
            listed.add(path.as_ref(), Location::Memory(contents.as_ref().into()));
        }
        listed
    }

    pub fn read(&self, path: &str) -> Result<Arc<[u8]>, ReadError> {
        let entry = self.entry(path)?;
        entry.contents.get_or_init(|| entry.location.read()).clone()
    }

    /// As [`Self::read`], for a text file or a script.
    pub fn read_text(&self, path: &str) -> Result<Arc<[u8]>, ReadError> {
        let text = self.read(path)?;
        if text.starts_with(&[0xFF, 0xFE]) || text.starts_with(&[0xFE, 0xFF]) {
            return Err(ReadError::Failed("it is saved as UTF-16, and OpenBOR needs ANSI or UTF-8".into()));
        }
        Ok(text)
    }

    /// The path as the folder or archive spells it, with forward slashes.
    pub fn find(&self, path: &str) -> Result<&Arc<str>, ReadError> {
        Ok(&self.entry(path)?.spelling)
    }

    /// Every file's path, sorted.
    pub fn paths(&self) -> Vec<Arc<str>> {
        let inside = self.entries.values().filter(|entry| !matches!(entry.location, Location::Outside));
        let mut paths: Vec<_> = inside.map(|entry| entry.spelling.clone()).collect();
        paths.sort();
        paths
    }

    fn entry(&self, path: &str) -> Result<&Entry, ReadError> {
        let mut key = tidy(path).ok_or(ReadError::Outside)?;
        key.make_ascii_lowercase();
        match self.entries.get(&key) {
            Some(Entry { location: Location::Outside, .. }) => Err(ReadError::Outside),
            Some(entry) => Ok(entry),
            None => Err(ReadError::Missing),
        }
    }

    /// Of two files with one name, the first counts, as in OpenBOR's search of an archive.
    fn add(&mut self, path: &str, location: Location) {
        if let Some(spelling) = tidy(path) {
            let key = spelling.to_ascii_lowercase();
            self.entries.entry(key).or_insert(Entry { spelling: spelling.into(), location, contents: OnceLock::new() });
        }
    }
}

impl Location {
    fn read(&self) -> Result<Arc<[u8]>, ReadError> {
        match self {
            Self::Disk(path) => {
                let mut file = File::open(path)?;
                let length = file.metadata()?.len();
                read_part(&mut file, 0, length)
            }
            Self::Archive { file, offset, length } => {
                read_part(&mut file.lock().unwrap_or_else(|poisoned| poisoned.into_inner()), *offset, *length)
            }
            Self::Memory(contents) => Ok(contents.clone()),
            Self::Outside => Err(ReadError::Outside),
        }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

fn read_part(file: &mut File, offset: u64, length: u64) -> Result<Arc<[u8]>, ReadError> {
    if length > MAX_FILE_SIZE {
        return Err(ReadError::TooLarge);
    }
    let mut contents = vec![0; length as usize];
    file.seek(SeekFrom::Start(offset))?;
    file.read_exact(&mut contents)?;
    Ok(contents.into())
}

/// The path with forward slashes and without `.` and `..`, or `None` if it leaves the game's folder.
fn tidy(path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.as_bytes().get(1) == Some(&b':') {
        return None;
    }
    let mut tidied = String::with_capacity(path.len());
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if tidied.is_empty() => return None,
            ".." => tidied.truncate(tidied.rfind('/').unwrap_or(0)),
            _ if tidied.is_empty() => tidied.push_str(part),
            _ => tidied.extend(["/", part]),
        }
    }
    Some(tidied)
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> OpenError {
    move |source| OpenError::Unreadable { path: path.into(), source }
}
