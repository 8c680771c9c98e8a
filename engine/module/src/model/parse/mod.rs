//! Reads a model file.

mod animation;
mod animation_names;
mod appearance;
mod attack;
mod boxes;
mod damage;
mod defaults;
mod frame;
mod header;
mod kind;
mod movement;
mod scripts;
mod sequence;
mod spawning;

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use crate::commands::{Row, Table, play};
use crate::text::{Line, Reader};
use crate::*;

/// The most models in a chain of `subclass` lines.
const MAX_ANCESTORS: usize = 32;

pub(crate) struct Parser {
    model: Model,
    /// The models that are being parsed because they take this one as their `subclass`.
    heirs: Vec<ModelId>,
    has_parent: bool,
    sequences: Vec<Sequence>,
    sound_indices: FxHashMap<Arc<str>, u32>,
    /// After `palette none`.
    own_palettes: bool,
    /// The animation that is being read, and its id once there has been an `anim` line.
    animation: Animation,
    animation_id: Option<AnimationId>,
    animation_count: u32,
    next_frame: frame::Draft,
    /// Hundredths of a second. Unlike the rest of a frame, it lasts into later animations.
    delay: i32,
    script: AnimationScript,
}

pub(crate) static TABLE: LazyLock<Table<Parser>> = LazyLock::new(|| {
    let groups = [
        ROWS,
        kind::ROWS,
        header::ROWS,
        movement::ROWS,
        damage::ROWS,
        appearance::ROWS,
        sequence::ROWS,
        scripts::ROWS,
        animation::ROWS,
        frame::ROWS,
        boxes::ROWS,
        attack::ROWS,
        spawning::ROWS,
    ];
    Table::new(&groups).with_includes()
});

const ROWS: &[Row<Parser>] = &[
    play("load", |file, line| file.model.steps.extend(LoadStep::load(line))),
    play("subclass", Parser::inherit),
    play("name", |file, line| {
        file.settings().name = line.module().models()[file.model.id.index()].name.clone();
        if file.model.settings.name.eq_ignore_ascii_case("steam") {
            file.settings().blend = Blend::SCREEN;
        }
    }),
];

pub(crate) fn parse(module: &Module, id: ModelId, heirs: &[ModelId]) -> Model {
    let reader = Reader::new(module, &module.models()[id.index()].path);
    let model = Model {
        id,
        settings: defaults::before_parsing(module, id, reader.file().clone()),
        animations: vec![None; module.numbering().animation_count()],
        palette: None,
        maps: Vec::new(),
        sounds: Vec::new(),
        sets_mp_rate: false,
        steps: Vec::new(),
        report: Report::default(),
    };
    let mut file = Parser {
        model,
        heirs: heirs.to_vec(),
        has_parent: false,
        sequences: Vec::new(),
        sound_indices: FxHashMap::default(),
        own_palettes: false,
        animation: Animation::default(),
        animation_id: None,
        animation_count: 0,
        next_frame: frame::Draft::default(),
        delay: 0,
        script: AnimationScript::default(),
    };
    reader.read(&TABLE, &mut file);
    file.store_animation();
    file.complete_sequences();
    defaults::after_parsing(&mut file.model, module.settings());
    if file.has_parent && file.animation_count > 0 {
        reader.whole_file(Severity::Warning, "OpenBOR gives the animations of a `subclass` to its parent too");
    }
    if module.files().read(reader.file()).is_ok_and(|text| text.trim_ascii().is_empty()) {
        reader.whole_file(Severity::Warning, "the file is empty");
    }
    if file.script != AnimationScript::default() {
        file.model.steps.push(LoadStep::AnimationScript(file.script));
    }
    Model { report: reader.finish(), ..file.model }
}

impl Parser {
    fn settings(&mut self) -> &mut ModelSettings {
        &mut self.model.settings
    }

    fn inherit(&mut self, line: &Line) {
        let Some(id) = line.required_model(1) else { return };
        let heirs = [&self.heirs[..], &[self.model.id]].concat();
        if self.has_parent {
            return line.error(0, "a model can have only one `subclass` line");
        }
        if heirs.contains(&id) || heirs.len() > MAX_ANCESTORS {
            return line
                .error(1, format!("the `subclass` lines form a circle, or a chain of more than {MAX_ANCESTORS}"));
        }
        // The parent is parsed anew, because two threads that each waited for the other's model would never wake.
        let parent = parse(line.module(), id, &heirs);
        if let Some(error) = parent.report.first_error() {
            line.error(1, format!("{}:{}: {}", error.place.file, error.place.line, error.message));
        }

        // Even the name is taken over, unless a `name` line follows.
        self.sequences = parent.settings.sequences.to_vec();
        self.model.settings = ModelSettings { path: self.model.settings.path.clone(), ..parent.settings };
        self.model.animations = parent.animations;
        (self.model.palette, self.model.maps, self.model.sets_mp_rate) =
            (parent.palette, parent.maps, parent.sets_mp_rate);
        self.model.steps.push(LoadStep::Inherit(id));
        self.has_parent = true;
    }

    /// The sound that a line's first argument names.
    fn sound(&mut self, line: &Line) -> Sound {
        let path = if line.is(1, "none") { None } else { line.file(1, Severity::Warning) };
        let Some(path) = path else { return Sound::Silent };
        let index = *self.sound_indices.entry(path.clone()).or_insert_with(|| {
            self.model.steps.push(LoadStep::Sound(path.clone()));
            self.model.sounds.push(path);
            self.model.sounds.len() as u32 - 1
        });
        Sound::Listed { model: self.model.id, index }
    }
}

/// The component that a command such as `projectile_velocity_x` sets, by its last letter.
fn axis<'a, Number>(vector: &'a mut Vec3<Number>, line: &Line) -> &'a mut Number {
    match line.bytes(0).last().map(u8::to_ascii_lowercase) {
        Some(b'x') => &mut vector.x,
        Some(b'y') => &mut vector.y,
        _ => &mut vector.z,
    }
}
