//! The file of a select screen.

use std::sync::LazyLock;

use crate::commands::{Table, play, unshown};
use crate::text::{Line, Reader};
use crate::{ModelId, Module, Report};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SelectFile {
    /// The models of its last `allowselect`; empty if it has none.
    pub allowed: Vec<ModelId>,
    pub loads: Vec<ModelId>,
    pub report: Report,
}

pub(crate) static TABLE: LazyLock<Table<SelectFile>> = LazyLock::new(|| {
    Table::<SelectFile>::new(&[&[
        play("allowselect", |file, line| file.allowed = allowed_models(line)),
        play("load", |file, line| file.loads.extend(line.required_model(1))),
        unshown("music background"),
    ]])
});

pub(crate) fn parse(module: &Module, path: &str) -> SelectFile {
    let mut file = SelectFile::default();
    let reader = Reader::new(module, path);
    reader.read(&TABLE, &mut file);
    SelectFile { report: reader.finish(), ..file }
}

pub(crate) fn allowed_models(line: &Line) -> Vec<ModelId> {
    (1..line.count()).filter_map(|index| line.required_model(index)).collect()
}
