//! The commands that make up a level's entries. Each entry ends at an `at` line.

use super::{Parser, music};
use crate::commands::{Row, play, show};
use crate::text::Line;
use crate::*;

/// The entry that the next `at` completes. `spawn` and every other effect start it afresh.
#[derive(Default)]
pub(super) struct Draft {
    /// What it does in place of spawning.
    effect: Option<EntryAction>,
    spawn: Spawn,
    script: Vec<ScriptSource>,
    place: Option<Place>,
}

pub(super) const ROWS: &[Row<Parser>] = &[
    play("at", Parser::complete_entry),
    play("spawn", |file, line| {
        file.begin(line, None);
        file.entry.spawn = Spawn { model: file.needed_model(line), declared: true, ..Spawn::default() };
    }),
    play("wait", |file, line| file.begin(line, Some(EntryAction::Wait))),
    play("group", |file, line| {
        let [min, max] = line.ints();
        file.begin(line, Some(EntryAction::Group(Span::new(if min < 1 { 100 } else { min }, max.max(1)))));
    }),
    play("nojoin", |file, line| file.begin(line, Some(EntryAction::Joining(false)))),
    play("canjoin", |file, line| file.begin(line, Some(EntryAction::Joining(true)))),
    play("scrollx", |file, line| file.begin(line, Some(EntryAction::ScrollX(scroll_limits(line))))),
    play("scrollz", |file, line| file.begin(line, Some(EntryAction::ScrollZ(scroll_limits(line))))),
    play("blockade", |file, line| file.begin(line, Some(EntryAction::Blockade(line.int(1).max(0))))),
    show("setpalette", |file, line| file.begin(line, line.on(1).then(|| EntryAction::Palette(line.int(1).max(0))))),
    show("light", |file, line| {
        let [x, y] = line.ints();
        file.begin(line, Some(EntryAction::Light(Point { x, y: if y == 0 { 64 } else { y } })));
    }),
    show("shadowcolor", |file, line| file.begin(line, shadow_value(line.colour(1)).map(EntryAction::ShadowColour))),
    show("shadowopacity", |file, line| file.begin(line, shadow_value(line.int(1)).map(EntryAction::ShadowOpacity))),
    show("shadowalpha", |file, line| {
        file.begin(line, line.on(1).then(|| EntryAction::ShadowBlend(Blend(line.int(1).max(0)))));
    }),
    show("musicfade", |file, line| {
        let fade = line.float(1);
        file.begin(line, (fade != 0.0).then_some(EntryAction::Music { music: None, fade }));
    }),
    show("music", Parser::add_music),
    play("coords", |file, line| file.spawn().position = Vec3::new(line.float(1), line.float(3), line.float(2))),
    play("{2..4}pspawn", |file, line| file.spawn().extra_players = line.player() as i32),
    play("flip", |file, line| file.spawn().flip = line.int(1)),
    play("boss", |file, line| {
        file.spawn().boss = line.on(1);
        file.settings().boss_count += i32::from(line.on(1));
    }),
    play("health {2..4}phealth", |file, line| file.spawn().health[line.player()..].fill(line.int(1))),
    play("mp", |file, line| file.spawn().mp = line.int(1)),
    play("score", |file, line| {
        let spawn = file.spawn();
        [spawn.score, spawn.score_multiple] = line.ints().map(|number| if number == -1 { 0 } else { number });
    }),
    play("credit", |file, line| file.spawn().credit = line.int(1)),
    play("aggression", |file, line| file.spawn().aggression = line.int(1)),
    play("alias", |file, line| file.spawn().alias = line.has(1).then(|| line.name(1))),
    play("weapon", |file, line| file.spawn().weapon = file.needed_model(line)),
    play("item {2..4}pitem", |file, line| {
        file.spawn().item.model = file.needed_model(line);
        file.spawn().item.extra_players = line.player() as i32;
    }),
    play("itemhealth", |file, line| file.spawn().item.health = line.int(1)),
    play("itemalias", |file, line| file.spawn().item.alias = line.has(1).then(|| line.name(1))),
    show("itemmap", |file, line| file.spawn().item.map = line.int(1)),
    show("itemalpha itemtrans", |file, line| file.spawn().item.blend = Blend(line.int(1))),
    show("nolife", |file, line| file.spawn().no_life_bar = line.on(1)),
    show("map", |file, line| file.spawn().map = line.int(1)),
    show("alpha", |file, line| file.spawn().blend = Blend(line.int(1))),
    show("dying", |file, line| {
        let [slow_map, slow_below, fast_below, fast_map] = line.ints();
        file.spawn().dying = DyingFlash { slow_map, fast_map, slow_below, fast_below };
    }),
    play("faction_group_member:4", |file, line| file.spawn().faction.member = line.switches(1)),
    play("faction_group_hostile:4", |file, line| file.spawn().faction.hostile = line.switches(1)),
    play("faction_group_damage_direct:4", |file, line| file.spawn().faction.damages = line.switches(1)),
    play("faction_group_damage_indirect:4", |file, line| file.spawn().faction.damages_indirectly = line.switches(1)),
    play("faction_type_hostile:4", |file, line| file.spawn().faction.hostile_types = line.switches(1)),
    play("faction_type_damage_direct:4", |file, line| file.spawn().faction.damages_types = line.switches(1)),
    play("faction_type_damage_indirect:4", |file, line| {
        file.spawn().faction.damages_types_indirectly = line.switches(1);
    }),
    play("spawnscript", |file, line| file.entry.script = Vec::from_iter(line.script(Severity::Error))),
    play("@script", |file, line| file.entry.script.extend(line.inline_script(0))),
];

impl Parser {
    fn spawn(&mut self) -> &mut Spawn {
        &mut self.entry.spawn
    }

    fn begin(&mut self, line: &Line, effect: Option<EntryAction>) {
        if let Some(place) = self.entry.place.as_ref().filter(|_| self.entry.spawn.declared) {
            line.warn(0, format!("the `spawn` on line {} has no `at` before this line, so it is lost", place.line));
        }
        self.entry = Draft { effect, place: Some(line.place()), ..Draft::default() };
    }

    fn needed_model(&mut self, line: &Line) -> Option<ModelId> {
        let model = line.required_model(1)?;
        self.level.steps.push(LoadStep::Model { model, unload: None });
        Some(model)
    }

    /// Music is an entry only if `at` follows at once. Otherwise the level starts with it.
    fn add_music(&mut self, line: &Line) {
        if line.module().level_order().loading_music || !line.is_followed_by("at") {
            self.settings().music = Some(music(line));
        } else if let Some(EntryAction::Music { music: after_fade, .. }) = &mut self.entry.effect {
            *after_fade = Some(music(line));
        } else {
            self.begin(line, Some(EntryAction::Music { music: Some(music(line)), fade: 0.0 }));
        }
    }

    fn complete_entry(&mut self, line: &Line) {
        let Draft { effect, mut spawn, script, place } = std::mem::take(&mut self.entry);
        if !script.is_empty() {
            self.level.steps.push(LoadStep::SpawnScript { entry: self.level.entries.len(), pieces: script });
        }
        if effect.is_none() && !spawn.declared {
            line.warn(0, "this `at` has nothing to do, so OpenBOR spawns the first model of models.txt");
            spawn.model = line.module().models().first().map(|_| ModelId(0));
        }
        let action = effect.unwrap_or_else(|| EntryAction::Spawn(Box::new(spawn)));
        self.level.entries.push(SpawnEntry { at: line.int(1), action, place: place.unwrap_or_else(|| line.place()) });
    }
}

/// OpenBOR uses the sign of the lower limit to mark the entry, so a negative one comes out huge.
fn scroll_limits(line: &Line) -> Span {
    Span::new(line.int(1) & i32::MAX, line.int(2))
}

/// 0 leaves the entry without an effect, so -1 stands for 0, and -2 for -1.
fn shadow_value(number: i32) -> Option<i32> {
    (number != 0).then(|| number + i32::from(matches!(number, -2 | -1)))
}
