//! script.txt.

use std::sync::LazyLock;

use crate::commands::{Table, play};
use crate::text::Reader;
use crate::{Module, Report, ScriptSettings};

const PATH: &str = "data/script.txt";

pub(crate) static TABLE: LazyLock<Table<ScriptSettings>> = LazyLock::new(|| {
    Table::<ScriptSettings>::new(&[&[
        play("maxscriptvars", |settings, line| settings.script_variables = line.int(1).max(0) as usize),
        play("maxentityvars", |settings, line| settings.entity_variables = line.int(1).max(0) as usize),
        play("maxindexedvars", |settings, line| settings.indexed_variables = line.int(1).max(0) as usize),
        // Global variables have had no limit since before 3.0, but most games still set one.
        play("maxglobalvars", |_, _| ()),
        play("keyscriptrate", |settings, line| settings.key_script_rate = line.on(1)),
        play("alwaysupdate", |settings, line| settings.always_update = line.on(1)),
        play("nonestedscript", |settings, line| settings.no_nested_script = line.on(1)),
        play("nocmdcompatible", |settings, line| settings.no_cmd_compatible = line.on(1)),
    ]])
});

pub(crate) fn parse(module: &Module, report: &mut Report) -> ScriptSettings {
    let mut settings = ScriptSettings::default();
    if module.exists(PATH) {
        let reader = Reader::new(module, PATH);
        reader.read(&TABLE, &mut settings);
        report.append(reader.finish());
    }
    settings
}
