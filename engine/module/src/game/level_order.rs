//! levels.txt.

use std::sync::{Arc, LazyLock};

use crate::commands::{Row, Table, play, show, unshown};
use crate::text::{Line, Reader};
use crate::*;

const PLAYERS: i32 = 4;

#[derive(Default)]
pub(crate) struct Parser {
    order: LevelOrder,
    /// Takes what comes before the first `set`.
    before_sets: LevelSet,
    branch: Option<Arc<str>>,
    /// The last `z` line, which lasts into later sets.
    depth: [i32; 3],
}

pub(crate) static TABLE: LazyLock<Table<Parser>> = LazyLock::new(|| Table::new(&[ROWS]));

const ROWS: &[Row<Parser>] = &[
    play("set", |file, line| {
        let max_players = file.before_sets.max_players;
        file.order.sets.push(LevelSet { name: line.name(1), max_players, save: 1, ..LevelSet::default() });
        file.branch = None;
    }),
    play("file", |file, line| {
        let standard = line.module().video().depth;
        let given = |index: usize, standard| if file.depth[index] > 0 { file.depth[index] } else { standard };
        let (min, max) = (given(0, standard.min), given(1, standard.max));
        let depth = DepthLimits { min, max, background_height: given(2, standard.min) };
        file.add(line, SetEntryKind::Level { path: named_file(line), depth });
    }),
    show("scene", |file, line| file.add(line, SetEntryKind::Scene(line.name(1)))),
    play("select", |file, line| file.add(line, SetEntryKind::Select(named_file(line)))),
    play("skipselect", |file, line| {
        let names = (1..line.count()).take(PLAYERS as usize).map(|index| line.name(index));
        file.add(line, SetEntryKind::SkipSelect(names.collect()));
    }),
    play("z", |file, line| {
        file.set(line);
        file.depth = line.ints();
    }),
    play("branch", |file, line| {
        file.set(line);
        file.branch = line.has(1).then(|| line.name(1));
    }),
    play("next", |file, line| file.after_entry(line, AfterEntry::NextStage)),
    play("end", |file, line| file.after_entry(line, AfterEntry::End)),
    play("single", |file, _| file.set_players(1)),
    play("maxplayers", |file, line| {
        if !(1..=PLAYERS).contains(&line.int(1)) {
            line.warn(1, format!("expected from 1 to {PLAYERS} players"));
        }
        file.set_players(line.int(1).clamp(1, PLAYERS));
    }),
    play("lives", |file, line| file.set(line).lives = line.int(1)),
    play("credits", |file, line| file.set(line).credits = line.int(1)),
    play("typemp", |file, line| file.set(line).mp_type = line.int(1)),
    play("continuescore", |file, line| file.set(line).continue_score = line.int(1)),
    play("nosame", |file, line| file.set(line).no_same |= i32::from(line.on(1)) | i32::from(line.on(2)) << 1),
    play("ifcomplete", |file, line| file.set(line).if_complete = line.int(1)),
    play("noshowcomplete", |file, line| file.set(line).no_show_complete = line.on(1)),
    show("cansave", |file, line| file.set(line).save = line.int(1)),
    show("disablehof", |file, line| file.set(line).no_hall_of_fame = line.on(1)),
    show("disablegameover", |file, line| file.set(line).no_game_over = line.on(1)),
    show("custfade", |file, line| file.set(line).music_fade = line.int(1)),
    show("musicoverlap", |file, line| file.set(line).music_overlap = line.on(1)),
    play("skiptoset", |file, line| file.order.skip_to_set = line.int(1).try_into().ok()),
    play("spawnoverride", |file, line| file.order.spawn_override = line.int(1)),
    play("maxentities", |file, line| file.order.max_entities = line.int(1)),
    play("maxwallheight", |file, line| file.order.max_wall_height = if line.int(1) < 0 { 1000 } else { line.int(1) }),
    play("gravity", |Parser { order, .. }, line| {
        (order.gravity, order.max_fall_speed, order.max_toss_speed) = (line.float(1), line.float(2), line.float(3));
    }),
    play("noshare", |file, _| file.order.no_share = true),
    play("equalairpause", |file, _| file.order.equal_air_pause = true),
    play("rush", |file, line| (file.order.rush, file.order.rush_seconds) = (line.on(1), line.int(2))),
    play("scbonuses", |file, line| overwrite(&mut file.order.bonuses, line)),
    play("showrushbonus", |file, _| file.order.show_rush_bonus = true),
    play("loadingmusic", |file, line| file.order.loading_music = line.on(1)),
    show("p{1..4}smenu", |file, line| overwrite(&mut file.order.select_positions[line.player()], line)),
    unshown("p{1..4}{icon,iconw,life,lifen,lifex,mp,namej,rush,score,shoot} mp{1..4}icon e{1..4}{icon,life,name}"),
    unshown("lbarsize lbartext mpbarsize mpbartext olbarsize bgicon olicon timeicon timeloc scoreformat pauseoffset"),
    unshown("showcomplete clearbonus lifebonus rushbonus totalscore completebg hiscorebg unlockbg"),
    unshown("loadingbg loadingbg2 blendfx noslowfx"),
];

pub(crate) fn parse(module: &Module, report: &mut Report) -> LevelOrder {
    let mut file = Parser::default();
    file.set_players(2);
    let reader = Reader::new(module, &module.video().levels_file);
    let readable = reader.read(&TABLE, &mut file);
    match file.order.sets.last() {
        Some(set) => place_players(&mut file.order.select_positions, set.max_players, module.video()),
        None if readable => reader.whole_file(Severity::Error, "it has no `set` of levels"),
        None => {}
    }
    report.append(reader.finish());
    file.order
}

impl Parser {
    fn set(&mut self, line: &Line) -> &mut LevelSet {
        self.order.sets.last_mut().unwrap_or_else(|| {
            line.error(0, format!("`{}` needs a `set` line before it", line.command()));
            &mut self.before_sets
        })
    }

    fn set_players(&mut self, count: i32) {
        self.order.sets.last_mut().unwrap_or(&mut self.before_sets).max_players = count;
    }

    fn add(&mut self, line: &Line, kind: SetEntryKind) {
        let entry = SetEntry { kind, branch: self.branch.clone(), then: AfterEntry::GoOn, place: line.place() };
        self.set(line).entries.push(entry);
    }

    fn after_entry(&mut self, line: &Line, then: AfterEntry) {
        if let Some(entry) = self.set(line).entries.last_mut() {
            entry.then = then;
        }
    }
}

/// The path as written, which is what scripts see. A missing file stops the game only when its turn comes.
fn named_file(line: &Line) -> Arc<str> {
    line.file(1, Severity::Warning);
    line.name(1)
}

/// Numbers that the line leaves out keep their value.
fn overwrite(numbers: &mut [i32], line: &Line) {
    numbers.iter_mut().zip(1..line.count()).for_each(|(number, index)| *number = line.int(index));
}

/// Spreads the players over the select screen, unless the file has placed the first.
fn place_players(positions: &mut [[i32; 4]; 4], players: i32, video: &Video) {
    if positions[0][..2] != [0, 0] {
        return;
    }
    for (position, player) in positions.iter_mut().zip(0..players) {
        let x = if players > 2 {
            111 - players * 14 + player * (320 - 166 / players) / players + video.shift_x
        } else {
            83 + video.shift_x / 2 + player * (155 + video.shift_x)
        };
        *position = [x, 230 + video.shift_y, x - 16, 225 + video.shift_y];
    }
}
