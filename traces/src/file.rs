//! The `.bortrace` file. docs/trace-format.md specifies it.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use crate::store::Contents;
use crate::{About, Trace};

const MAGIC: &[u8; 8] = b"BORTRACE";
pub const FORMAT_VERSION: u32 = 1;

/// The most that a record other than events may unpack to.
const LARGEST_RECORD: u64 = 256 << 20;
/// Chunks are unpacked this many at a time, on every core.
const BATCH: usize = 16;

const ABOUT: u8 = b'A';
const NAMES: u8 = b'N';
const EVENTS: u8 = b'E';
const GUIDE: u8 = b'G';
const END: u8 = b'.';

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("this is not a borscope trace")]
    NotATrace,
    #[error("this trace is in format {0}, and this borscope reads up to format {FORMAT_VERSION}; a newer one opens it")]
    TooNew(u32),
    #[error("this trace is damaged before its first event")]
    Damaged,
    #[error("this trace would unpack to an absurd size")]
    TooLarge,
    #[error("this is not a trace in RON: {0}")]
    Ron(Box<ron::error::SpannedError>),
}

pub struct Opened {
    pub trace: Trace,
    /// False if the file was cut short or damaged, and the trace is what came before that.
    pub is_whole: bool,
}

/// Writes beside `path` and then takes its place, so that a failure leaves the old file as it was.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A pipe or a device cannot be replaced, and a link should stay one.
    let path = &path.canonicalize().unwrap_or_else(|_| path.into());
    if path.exists() && !path.is_file() {
        let mut out = BufWriter::new(File::create(path)?);
        return write(&mut out).and_then(|()| out.flush());
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut out = BufWriter::new(tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?);
    write(&mut out)?;
    let file = out.into_inner().map_err(io::IntoInnerError::into_error)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|error| error.error)
}

fn write_record(out: &mut dyn Write, kind: u8, payload: &[u8]) -> io::Result<()> {
    let length = u32::try_from(payload.len()).map_err(io::Error::other)?;
    [&[kind], &length.to_le_bytes()[..], &checksum(kind, payload).to_le_bytes(), payload]
        .into_iter()
        .try_for_each(|part| out.write_all(part))
}

fn checksum(kind: u8, payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(kind.into());
    hasher.update(payload);
    hasher.finalize()
}

/// None where the file ends or is damaged.
fn read_record(from: &mut impl Read) -> Option<(u8, Vec<u8>)> {
    let (mut head, mut payload) = ([0; 9], Vec::new());
    from.read_exact(&mut head).ok()?;
    let [length, sum] = [1, 5].map(|at| u32::from_le_bytes(std::array::from_fn(|byte| head[at + byte])));
    from.take(length.into()).read_to_end(&mut payload).ok()?;
    (payload.len() == length as usize && checksum(head[0], &payload) == sum).then_some((head[0], payload))
}

fn read_unpacked(from: &mut impl Read, wanted: u8) -> Result<Vec<u8>, OpenError> {
    let (_, payload) = read_record(from).filter(|&(kind, _)| kind == wanted).ok_or(OpenError::Damaged)?;
    let mut plain = Vec::new();
    zstd::Decoder::new(&payload[..])?
        .take(LARGEST_RECORD + 1)
        .read_to_end(&mut plain)
        .map_err(|_| OpenError::Damaged)?;
    if plain.len() as u64 > LARGEST_RECORD { Err(OpenError::TooLarge) } else { Ok(plain) }
}

impl Trace {
    pub fn save(&self, path: &Path) -> io::Result<()> {
        write_atomically(path, |out| self.write(out))
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(MAGIC)?;
        out.write_all(&FORMAT_VERSION.to_le_bytes())?;
        let about = ron::to_string(&self.about.stored()).map_err(io::Error::other)?;

        write_record(out, ABOUT, &zstd::bulk::compress(about.as_bytes(), 3)?)?;
        let names = postcard::to_stdvec(&self.names).map_err(io::Error::other)?;
        write_record(out, NAMES, &zstd::bulk::compress(&names, 3)?)?;
        self.chunks.iter().try_for_each(|chunk| write_record(out, EVENTS, &chunk.events))?;
        write_record(out, EVENTS, &self.tail.pack())?;
        self.guide().map_or(Ok(()), |guide| write_record(out, GUIDE, &guide))?;
        write_record(out, END, &[])
    }

    pub fn open(path: &Path) -> Result<Opened, OpenError> {
        match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
            true => Self::read_ron(&std::fs::read(path)?),
            false => Self::read(BufReader::new(File::open(path)?)),
        }
    }

    pub fn read(mut from: impl Read) -> Result<Opened, OpenError> {
        let (mut magic, mut version) = ([0; 8], [0; 4]);
        from.read_exact(&mut magic)
            .and_then(|()| from.read_exact(&mut version))
            .ok()
            .filter(|()| magic == *MAGIC)
            .ok_or(OpenError::NotATrace)?;
        if u32::from_le_bytes(version) == 0 {
            return Err(OpenError::Damaged);
        } else if u32::from_le_bytes(version) > FORMAT_VERSION {
            return Err(OpenError::TooNew(u32::from_le_bytes(version)));
        }
        let about: About = ron::de::from_bytes(&read_unpacked(&mut from, ABOUT)?).map_err(|_| OpenError::Damaged)?;
        let mut trace = Self::new(about);
        trace.names = postcard::from_bytes::<Vec<Arc<[u8]>>>(&read_unpacked(&mut from, NAMES)?)
            .map_err(|_| OpenError::Damaged)?
            .into();
        let is_whole = trace.read_events(&mut from)?;
        Ok(Opened { trace, is_whole })
    }

    /// Records of other kinds are passed over, which lets later releases add some.
    fn read_events(&mut self, from: &mut impl Read) -> Result<bool, OpenError> {
        let (mut packed, mut guide, mut has_end) = (Vec::new(), None, false);
        while !has_end && let Some((kind, payload)) = read_record(from) {
            match kind {
                EVENTS => packed.push(payload),
                GUIDE => guide = Some(payload),
                _ => has_end = kind == END,
            }
        }
        guide.and_then(|guide| self.follow_guide(&guide, &mut packed));
        for batch in packed.chunks(BATCH) {
            self.check_size()?;
            for events in batch.par_iter().map(|payload| Contents::unpack(payload)).collect::<Vec<_>>() {
                let Some(events) = events else { return Ok(false) };
                self.extend(&events);
            }
        }
        self.check_size().map(|()| has_end)
    }

    fn check_size(&self) -> Result<(), OpenError> {
        if self.is_implausible() { Err(OpenError::TooLarge) } else { Ok(()) }
    }
}
