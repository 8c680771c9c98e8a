//! A .pak opens like its folder.

use std::path::Path;

use borscope_module::Module;
use proptest::prelude::*;

use crate::support::{Project, borscope, sample_folder, seeded};

/// `width` is the size of an offset: 4 bytes in the old format and 8 in the new.
fn packed(project: &Project, width: usize) -> Vec<u8> {
    let number = |number: usize, width: usize| (number as u64).to_le_bytes()[..width].to_vec();
    let (mut archive, mut table) = ([b"PACK".to_vec(), number(width / 8, 4)].concat(), Vec::new());
    for (path, contents) in &project.files {
        let name = format!("{}\0", path.replace('/', "\\")).into_bytes();
        table.extend(
            [number(4 + 2 * width + name.len(), 4), number(archive.len(), width), number(contents.len(), width), name]
                .concat(),
        );
        archive.extend(contents);
    }
    let table_start = number(archive.len(), width);
    [archive, table, table_start].concat()
}

#[test]
fn both_formats_give_the_transcript_of_the_folder() {
    let (scratch, folder) = (tempfile::tempdir().unwrap(), sample_folder("lethal-hits"));
    let transcript = |module: &Path| {
        let out = scratch.path().join("transcript.txt");
        let finished = borscope(&[&"run", &module, &"--input", &folder.join("input.txt"), &"--transcript", &out]);
        assert_eq!(finished.status, Some(0), "{}", finished.errors);
        std::fs::read_to_string(out).unwrap()
    };
    let expected = transcript(&folder);
    assert!(expected.contains("hook ondeathscript"));
    for width in [4, 8] {
        let path = scratch.path().join("game.pak");
        std::fs::write(&path, packed(&Project::read(&folder), width)).unwrap();
        assert!(transcript(&path) == expected, "offsets of {width} bytes");
    }
}

#[test]
fn a_truncated_archive_is_named_with_the_byte() {
    let (file, archive) = (tempfile::NamedTempFile::new().unwrap(), packed(&Project::empty(), 4));
    std::fs::write(&file, &archive[..archive.len() - 30]).unwrap();
    let finished = borscope(&[&"run", &file.path()]);
    assert_eq!(finished.status, Some(2));
    assert!(finished.errors.contains("is damaged at byte"), "{}", finished.errors);
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Edits are counted from the end, where the table of files is.
    #[test]
    fn fuzzed_archives_open_or_are_refused(
        width in prop::sample::select(&[4, 8]),
        edits in prop::collection::vec((prop_oneof![0..200usize, any::<usize>()], any::<u8>()), 0..6),
        cut in prop_oneof![3 => Just(0), 1 => any::<usize>()],
    ) {
        let (file, mut archive) = (tempfile::NamedTempFile::new().unwrap(), packed(&Project::empty(), width));
        let length = archive.len();
        edits.into_iter().for_each(|(back, byte)| archive[length - 1 - back % length] = byte);
        std::fs::write(&file, &archive[..length - cut % length]).unwrap();
        match Module::open(file.path()) {
            Ok(module) => prop_assert!(module.files().paths().iter().filter_map(|path| module.read(path)).all(|read| read.len() <= length)),
            Err(error) => prop_assert!(error.to_string().contains(file.path().to_str().unwrap()), "{error}"),
        }
    }
}
