//! What the tables say about a name: whether it is simulated, and which builds of OpenBOR have it.

use borscope_module::{Builds, Command, Spelling, Support};
use borscope_script::Literal;

use super::{ANIMATION_HANDLE, CATALOGUE, Naming, constants};

/// A build of OpenBOR that a game is meant for.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::Display, strum::EnumIter)]
pub enum Target {
    /// Build 6391.
    #[strum(serialize = "3.0")]
    Three,
    /// The build of June 2026, which borscope follows.
    #[strum(serialize = "4.0")]
    Four,
}

#[derive(Clone, Copy)]
pub(crate) struct Audit(pub Option<Target>);

/// Names of one kind, such as entity properties.
pub struct NameList {
    pub noun: &'static str,
    pub names: Vec<Command>,
}

impl Target {
    fn is_among(self, builds: Builds) -> bool {
        builds.contains(if self == Self::Three { Builds::V3_6391 } else { Builds::V4_2026 })
    }

    /// The complaint about a name that this build lacks.
    pub(crate) fn objection(self, what: &str, builds: Builds, replacement: Option<&str>) -> Option<String> {
        let advice = replacement.map(|replacement| format!("; use `{replacement}`")).unwrap_or_default();
        (!self.is_among(builds)).then(|| format!("OpenBOR {self} does not know {what}{advice}"))
    }
}

impl Audit {
    pub fn remark(self, name: &str, arguments: Option<&[Option<&mut Literal>]>) -> Option<String> {
        let Some(arguments) = arguments else {
            let is_constant =
                !name.starts_with(ANIMATION_HANDLE) && name.bytes().any(|letter| letter.is_ascii_uppercase());
            return self.0.filter(|_| is_constant)?.objection(
                &format!("the bare constant `{name}`"),
                Builds::empty(),
                Some(&format!("openborconstant(\"{name}\")")),
            );
        };
        let (spelling, function) = &CATALOGUE.functions[usize::from(CATALOGUE.by_name.get(name)?.0)];
        let text_at = |index: usize| {
            if let Some(Some(Literal::Text(text))) = arguments.get(index) {
                Some(String::from_utf8_lossy(text))
            } else {
                None
            }
        };
        let kin = Spelling::list(function.spellings);
        let replacement = kin.iter().find(|other| {
            function.support == Support::Simulated && self.0.is_some_and(|target| target.is_among(other.builds))
        });
        let lacked = self.0.and_then(|target| {
            target.objection(&format!("`{name}()`"), spelling.builds, replacement.map(|other| other.name.as_str()))
        });
        lacked.or_else(|| match function.key {
            _ if name == "openborconstant" => self.remark_on_constant(&text_at(0)?.to_ascii_uppercase()),
            Some((position, vocabulary, naming)) => {
                let key = text_at(position).filter(|_| naming == Naming::Constant && self.0 == Some(Target::Four))?;
                let constant = format!("{}{}", vocabulary.prefix(), key.to_ascii_uppercase());
                constants::builds(&constant).filter(|&builds| Target::Four.is_among(builds))?;
                let replacement = format!("openborconstant(\"{constant}\")");
                Target::Four.objection(
                    &format!("`{name}()` with the string \"{key}\""),
                    Builds::empty(),
                    Some(&replacement),
                )
            }
            None => None,
        })
    }

    fn remark_on_constant(self, name: &str) -> Option<String> {
        let builds = constants::builds(name)?;
        self.0.and_then(|target| {
            let others = [
                name.replace("_PROP_", "_PROPERTY_"),
                name.replace("_PROPERTY_", "_PROP_"),
                name.replace("_INACTIVE", "_NONE"),
            ];
            let constant = others
                .iter()
                .find(|other| constants::builds(other).is_some_and(|builds| target.is_among(builds)))
                .map(|other| format!("openborconstant(\"{other}\")"));
            let variant = name.ends_with("_Z").then(|| {
                format!(
                    "openborvariant(\"{}\")",
                    name.replace("PANEL", "_PANEL").trim_start_matches('_').to_ascii_lowercase()
                )
            });
            target.objection(&format!("the constant `{name}`"), builds, constant.or(variant).as_deref())
        })
    }
}

/// The functions, every table of properties that one of them takes, and the constants that are not simulated.
pub fn script_names() -> Vec<NameList> {
    let functions = CATALOGUE
        .functions
        .iter()
        .map(|(spelling, function)| Command { spellings: vec![spelling.clone()], support: function.support });
    let mut lists = vec![NameList { noun: "function", names: functions.collect() }];
    for (_, vocabulary, _) in CATALOGUE.functions.iter().filter_map(|(_, function)| function.key) {
        lists.extend(Some(vocabulary.names()).filter(|new| lists.iter().all(|known| known.noun != new.noun)));
    }
    lists.push(NameList { noun: "constant", names: constants::names() });
    lists
}
