//! Lists a .pak archive from its table alone.
//!
//! An archive is `PACK`, a 32-bit version, the files' bytes, the table, and the table's offset. Each entry of the table
//! is its own size, a file's offset and length, and a name that ends in NUL. Numbers are little-endian. Offsets and
//! lengths have 32 bits in version 0 and 64 in version 1.

use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::{Files, Location, MAX_FILES, OpenError, read_part, unreadable};

const HEADER_SIZE: u64 = 8;

pub(super) fn list(path: &Path) -> Result<Files, OpenError> {
    let damaged = |offset, reason| OpenError::DamagedArchive { path: path.into(), offset, reason };
    let mut file = File::open(path).map_err(unreadable(path))?;
    let size = file.metadata().map_err(unreadable(path))?.len();
    if !read_part(&mut file, 0, 4).is_ok_and(|magic| *magic == *b"PACK") {
        return Err(OpenError::NotAGame { path: path.into() });
    }
    let mut read =
        |offset, length| read_part(&mut file, offset, length).map_err(|_| damaged(offset, "it is cut short"));
    let width = match number(&read(4, 4)?) {
        0 => 4,
        1 => 8,
        _ => return Err(damaged(4, "its version is neither 0 nor 1")),
    };
    let table_end = size - width as u64;
    let table_start = number(&read(table_end, width as u64)?);
    if !(HEADER_SIZE..=table_end).contains(&table_start) {
        return Err(damaged(table_end, "its table of files is not where it should be; is it cut short?"));
    }
    let table = read(table_start, table_end - table_start)?;

    let file = Arc::new(Mutex::new(file));
    let mut files = Files::default();
    let mut rest = &table[..];
    for _ in 0..MAX_FILES {
        if rest.is_empty() {
            return Ok(files);
        }
        let here = table_end - rest.len() as u64;
        let name_start = 4 + 2 * width;
        let entry_size = rest.get(..4).map(|bytes| number(bytes) as usize).filter(|&size| size > name_start);
        let Some((entry, after)) = entry_size.and_then(|size| rest.split_at_checked(size)) else {
            return Err(damaged(here, "an entry of its table has an impossible size"));
        };
        let (offset, length) = (number(&entry[4..4 + width]), number(&entry[4 + width..name_start]));
        if offset.checked_add(length).is_none_or(|end| end > size) {
            return Err(damaged(here, "a file reaches past its end"));
        }
        let name = entry[name_start..].split(|&byte| byte == 0).next().unwrap_or_default();
        files.add(&String::from_utf8_lossy(name), Location::Archive { file: file.clone(), offset, length });
        rest = after;
    }
    Err(OpenError::TooManyFiles { path: path.into() })
}

fn number(little_endian: &[u8]) -> u64 {
    little_endian.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}
