//! Lists a game that lies unpacked. Only its data folder belongs to the module.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Files, Location, MAX_FILES, OpenError, unreadable};

pub(super) fn list(path: &Path) -> Result<Files, OpenError> {
    let root = data_folder(path)?;
    let mut files = Files::default();
    let mut walk = WalkDir::new(&root).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    for _ in 0..MAX_FILES {
        let Some(found) = walk.next() else { return Ok(files) };
        // A broken link, a loop of links or a folder that cannot be listed shows later as a missing file.
        let Ok(entry) = found else { continue };
        let name = Path::new("data").join(entry.path().strip_prefix(&root).unwrap_or(entry.path()));
        let name = name.to_string_lossy();
        if entry.path_is_symlink() && !entry.path().canonicalize().is_ok_and(|target| target.starts_with(&root)) {
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
            files.add(&name, Location::Outside);
        } else if entry.file_type().is_file() {
            files.add(&name, Location::Disk(entry.into_path()));
        }
    }
    Err(OpenError::TooManyFiles { path: path.into() })
}

fn data_folder(path: &Path) -> Result<PathBuf, OpenError> {
    let folder = path.canonicalize().map_err(unreadable(path))?;
    if let Some(data) = child(&folder, "data")?.filter(|data| data.is_dir())
        && is_data_folder(&data)?
    {
        let target = data.canonicalize().map_err(unreadable(&data))?;
        return if target.starts_with(&folder) { Ok(target) } else { Err(OpenError::LinkedOutside { path: data }) };
    }
    if is_data_folder(&folder)? { Ok(folder) } else { Err(OpenError::NotAGame { path: path.into() }) }
}

/// video.txt can give the list of models another name.
fn is_data_folder(folder: &Path) -> Result<bool, OpenError> {
    Ok(child(folder, "models.txt")?.is_some() || child(folder, "video.txt")?.is_some())
}

fn child(folder: &Path, name: &str) -> Result<Option<PathBuf>, OpenError> {
    let entries = folder.read_dir().map_err(unreadable(folder))?.flatten();
    Ok(entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path()).min())
}
