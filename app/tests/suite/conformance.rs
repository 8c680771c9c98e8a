//! Each recorded case gives the transcript that OpenBOR gave.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;

use rayon::prelude::*;
use regex::Regex;

use crate::support::{borscope, case_folders};

/// Cases, by folder name, that do not match yet. One that begins to match fails the suite until it is taken off.
const KNOWN_FAILURES: &[&str] = &[];

#[derive(serde::Deserialize)]
struct Case {
    frames: u32,
    fps: u32,
    /// The place that the error must name.
    #[serde(default)]
    blames: String,
}

/// A pointer that a script logs is an address in OpenBOR, so it cannot match.
fn lines(path: &Path, pointer: &Regex) -> Vec<String> {
    let text = String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned();
    let mask = |line: &str| match line.split(' ').nth(1) {
        Some("log") => pointer.replace_all(line, "#pointer").into_owned(),
        _ => line.into(),
    };
    text.lines().map(mask).collect()
}

fn fault(folder: &Path, pointer: &Regex) -> Option<String> {
    let case: Case = toml::from_str(&std::fs::read_to_string(folder.join("case.toml")).unwrap()).unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let transcript = scratch.path().join("transcript.txt");
    let (input, setup) = (folder.join("input.txt"), folder.join("setup.ron"));
    let (frames, fps) = (case.frames.to_string(), case.fps.to_string());
    let mut arguments: Vec<&dyn AsRef<OsStr>> =
        vec![&"run", &folder, &"--frames", &frames, &"--fps", &fps, &"--transcript", &transcript];
    for (option, file) in [(&"--input", &input), (&"--setup", &setup)] {
        if file.exists() {
            arguments.extend([option as &dyn AsRef<OsStr>, file]);
        }
    }
    let finished = borscope(&arguments);
    let (expected, actual) = (lines(&folder.join("expected.txt"), pointer), lines(&transcript, pointer));
    if let Some(line) = (0..expected.len().max(actual.len())).find(|&line| expected.get(line) != actual.get(line)) {
        return Some(format!("line {}: expected {:?}, got {:?}", line + 1, expected.get(line), actual.get(line)));
    }
    let status = i32::from(expected.last().unwrap().ends_with("end error"));
    (finished.status != Some(status) || !finished.errors.contains(&case.blames))
        .then(|| format!("status {:?}: {}", finished.status, finished.errors))
}

#[test]
fn every_case_matches_its_recording() {
    let (folders, pointer) = (case_folders(""), Regex::new(r"#-?\d+").unwrap());
    assert!(folders.len() > 300, "only {} cases were found", folders.len());
    let faults: BTreeMap<_, _> = folders
        .par_iter()
        .filter_map(|folder| Some((folder.file_name()?.to_str()?, fault(folder, &pointer)?)))
        .collect();
    assert_eq!(faults.keys().copied().collect::<Vec<_>>(), KNOWN_FAILURES, "{faults:#?}");
}
