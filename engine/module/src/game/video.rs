//! video.txt.

use std::sync::LazyLock;

use crate::commands::{Table, play, unshown};
use crate::text::{Line, Reader};
use crate::{DepthLimits, Module, Report, Video, leading_int};

/// Width, height, the two shifts, and the least and greatest depth.
const MODES: [[i32; 6]; 7] = [
    [320, 240, 0, 0, 160, 232],
    [480, 272, 80, 20, 182, 264],
    [640, 480, 160, 35, 321, 465],
    [720, 480, 200, 35, 321, 465],
    [800, 480, 240, 35, 321, 465],
    [800, 600, 240, 44, 401, 582],
    [960, 540, 320, 40, 362, 524],
];
const CUSTOM_MODE: i32 = 255;
const MAX_SIDE: i32 = 8192;

pub(crate) static TABLE: LazyLock<Table<Video>> = LazyLock::new(|| {
    Table::new(&[&[
        play("video", set_mode),
        play("models", |video, line| video.models_file = format!("data/{}", line.word(1)).into()),
        play("levels", |video, line| video.levels_file = format!("data/{}", line.word(1)).into()),
        unshown("scenes backgrounds colourdepth forcemode"),
    ]])
});

pub(crate) fn parse(module: &Module, report: &mut Report) -> Video {
    let mut video = Video::default();
    if let Some(path) = ["data/videopc.txt", "data/video.txt"].into_iter().find(|path| module.exists(path)) {
        let reader = Reader::new(module, path);
        reader.read(&TABLE, &mut video);
        report.append(reader.finish());
    }
    video
}

impl Default for Video {
    fn default() -> Self {
        Self::in_mode(0, MODES[0])
    }
}

impl Video {
    fn in_mode(mode: i32, [width, height, shift_x, shift_y, min, max]: [i32; 6]) -> Self {
        let depth = DepthLimits { min, max, background_height: min };
        let (models_file, levels_file) = ("data/models.txt".into(), "data/levels.txt".into());
        Self { mode, width, height, shift_x, shift_y, depth, models_file, levels_file }
    }
}

fn set_mode(video: &mut Video, line: &Line) {
    let chosen = if let Some((width, height)) = line.word(1).split_once('x') {
        let [width, height] = [width, height].map(|side| leading_int(side.as_bytes()));
        let fits = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        fits.then(|| Video { width, height, ..Video::in_mode(CUSTOM_MODE, MODES[0]) })
    } else {
        let mode = line.int(1);
        MODES.get(mode as usize).map(|&numbers| Video::in_mode(mode, numbers))
    };
    match chosen {
        Some(chosen) => {
            *video = Video { models_file: video.models_file.clone(), levels_file: video.levels_file.clone(), ..chosen }
        }
        None => line.error(1, format!("expected a mode from 0 to 6, or WIDTHxHEIGHT with sides up to {MAX_SIDE}")),
    }
}
