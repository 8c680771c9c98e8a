//! The ids of numbered animations and attack types, which depend on the `max...` limits in models.txt.

use strum::{EnumCount, EnumIter, IntoEnumIterator};

use crate::{AnimationId, AttackType};

/// Animations that a model numbers from 1, such as `follow3`. They are listed in the order in which they get ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumCount)]
pub enum Series {
    Down,
    Up,
    BackWalk,
    Walk,
    Idle,
    FreeSpecial,
    Attack,
    Follow,
}

/// Animations that a model has one of for each attack type. They get their ids after every [`Series`], in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumCount)]
pub enum Reaction {
    Pain,
    BackPain,
    Fall,
    BackFall,
    Rise,
    BackRise,
    RiseAttack,
    BackRiseAttack,
    BlockPain,
    BackBlockPain,
    Die,
    BackDie,
}

/// Gives every animation and attack type of one module its number and its constant's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbering {
    series: [Vec<AnimationId>; Series::COUNT],
    reactions: [Vec<AnimationId>; Reaction::COUNT],
    animation_count: usize,
}

impl Default for Numbering {
    fn default() -> Self {
        Self::new([0; Series::COUNT], 0)
    }
}

impl Numbering {
    /// Takes the limit of each [`Series`] and `maxattacktypes`. A limit below the built-in one changes nothing.
    pub fn new(series_limits: [usize; Series::COUNT], attack_types: usize) -> Self {
        let mut animation_count = AnimationId::NAMES.len();
        let mut extended = |mut ids: Vec<AnimationId>, limit: usize| {
            let added = limit.saturating_sub(ids.len());
            ids.extend((animation_count..animation_count + added).map(|id| AnimationId(id as i32)));
            animation_count += added;
            ids
        };
        let mut series: [Vec<_>; Series::COUNT] = Default::default();
        for kind in Series::iter() {
            series[kind as usize] = extended(kind.built_in(), series_limits[kind as usize]);
        }
        let mut reactions: [Vec<_>; Reaction::COUNT] = Default::default();
        for kind in Reaction::iter() {
            reactions[kind as usize] = extended(kind.built_in(), attack_types + AttackType::TIMEOVER.index());
        }
        Self { series, reactions, animation_count }
    }

    /// One more than the highest animation id.
    pub fn animation_count(&self) -> usize {
        self.animation_count
    }

    /// One more than the highest attack type, and so the length of defense and offense tables.
    pub fn attack_type_count(&self) -> usize {
        self.reactions[0].len()
    }

    /// Every member of a series; the one numbered 1 comes first.
    pub fn series(&self, series: Series) -> &[AnimationId] {
        &self.series[series as usize]
    }

    /// The member of a series with this number, counted from 1.
    pub fn numbered(&self, series: Series, number: i32) -> Option<AnimationId> {
        self.series(series).get(usize::try_from(number).ok()?.checked_sub(1)?).copied()
    }

    /// The animation that answers an attack type, if that type exists.
    pub fn reaction(&self, reaction: Reaction, attack_type: AttackType) -> Option<AnimationId> {
        self.reactions[reaction as usize].get(attack_type.index()).copied()
    }

    /// The value of an `ANI_` or `ATK_` constant, in any letter case.
    pub fn constant(&self, name: &str) -> Option<i32> {
        let name = name.to_ascii_uppercase();
        if let Some(name) = name.strip_prefix("ATK_") {
            let numbered = || Some(AttackType::numbered(number_after(name, "NORMAL")?).0);
            return position(AttackType::NAMES, name).or_else(numbered);
        }
        let name = name.strip_prefix("ANI_")?;
        let in_series = |series: Series| self.numbered(series, number_after(name, series.name())?);
        let in_reaction = |reaction: Reaction| {
            let number = number_after(name, reaction.names()[0])?;
            // OpenBOR counts the constants of blocks and of hits from behind as if they were a plain series, so
            // ANI_BACKPAIN11 does not name the animation `backpain11`.
            use Reaction::{Die, Fall, Pain, Rise, RiseAttack};
            let by_type = matches!(reaction, Pain | Fall | Rise | RiseAttack | Die);
            self.reaction(reaction, if by_type { AttackType::numbered(number) } else { AttackType(number - 1) })
        };
        position(AnimationId::NAMES, name)
            .or_else(|| Some(Series::iter().find_map(in_series).or_else(|| Reaction::iter().find_map(in_reaction))?.0))
    }

    /// The constant for each animation, such as `ANI_FOLLOW7`; its bare number if it has none.
    pub fn animation_names(&self) -> Vec<String> {
        let mut names: Vec<_> = AnimationId::NAMES.iter().map(|name| Some(format!("ANI_{name}"))).collect();
        names.resize(self.animation_count(), None);
        let in_series = Series::iter().flat_map(|series| {
            self.series(series).iter().zip(1..).map(move |(id, number)| (id, series.name(), number))
        });
        let in_reactions = Reaction::iter().flat_map(|reaction| {
            let places = self.reactions[reaction as usize].iter().zip(0..);
            places.filter_map(move |(id, place)| Some((id, reaction.names()[0], AttackType(place).number()?)))
        });
        for (id, name, number) in in_series.chain(in_reactions) {
            names.get_mut(id.index()).map(|known| known.get_or_insert_with(|| format!("ANI_{name}{number}")));
        }
        names.into_iter().enumerate().map(|(id, name)| name.unwrap_or_else(|| id.to_string())).collect()
    }

    /// The constant for an attack type, such as `ATK_BURN`; its bare number if it has none.
    pub fn attack_type_name(&self, attack_type: AttackType) -> String {
        match (AttackType::NAMES.get(attack_type.index()), attack_type.number()) {
            (Some(name), _) => format!("ATK_{name}"),
            (None, Some(number)) => format!("ATK_NORMAL{number}"),
            (None, None) => attack_type.0.to_string(),
        }
    }
}

impl Series {
    /// The name without a number, as both model files and constants spell it.
    pub(crate) fn name(self) -> &'static str {
        ["DOWN", "UP", "BACKWALK", "WALK", "IDLE", "FREESPECIAL", "ATTACK", "FOLLOW"][self as usize]
    }

    fn built_in(self) -> Vec<AnimationId> {
        let name = self.name();
        let first = fixed(&format!("{name}1")).or_else(|| fixed(name));
        first.into_iter().chain((2..).map_while(|number| fixed(&format!("{name}{number}")))).collect()
    }
}

impl Reaction {
    /// The constants for a plain hit, a burn and a shock.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Pain => ["PAIN", "BURNPAIN", "SHOCKPAIN"],
            Self::BackPain => ["BACKPAIN", "BACKBURNPAIN", "BACKSHOCKPAIN"],
            Self::Fall => ["FALL", "BURN", "SHOCK"],
            Self::BackFall => ["BACKFALL", "BACKBURN", "BACKSHOCK"],
            Self::Rise => ["RISE", "RISEB", "RISES"],
            Self::BackRise => ["BACKRISE", "BACKRISEB", "BACKRISES"],
            Self::RiseAttack => ["RISEATTACK", "RISEATTACKB", "RISEATTACKS"],
            Self::BackRiseAttack => ["BACKRISEATTACK", "BACKRISEATTACKB", "BACKRISEATTACKS"],
            Self::BlockPain => ["BLOCKPAIN", "BLOCKPAINB", "BLOCKPAINS"],
            Self::BackBlockPain => ["BACKBLOCKPAIN", "BACKBLOCKPAINB", "BACKBLOCKPAINS"],
            Self::Die => ["DIE", "BURNDIE", "SHOCKDIE"],
            Self::BackDie => ["BACKDIE", "BACKBURNDIE", "BACKSHOCKDIE"],
        }
    }

    fn built_in(self) -> Vec<AnimationId> {
        let [plain, burn, shock] = self.names();
        let answer = |attack_type: AttackType| match (attack_type, attack_type.number(), self) {
            (AttackType::BURN, ..) => fixed(burn),
            (AttackType::SHOCK, ..) => fixed(shock),
            (AttackType::LOSE, _, Self::Fall | Self::BackFall) => Some(AnimationId::FALLLOSE),
            (AttackType::LOSE, _, Self::Die | Self::BackDie) => Some(AnimationId::LOSE),
            (_, Some(number @ 2..), _) => fixed(&format!("{plain}{number}")),
            _ => fixed(plain),
        };
        (0..AttackType::NAMES.len() as i32).filter_map(|value| answer(AttackType(value))).collect()
    }
}

fn fixed(name: &str) -> Option<AnimationId> {
    position(AnimationId::NAMES, name).map(AnimationId)
}

fn position(names: &[&str], name: &str) -> Option<i32> {
    names.iter().position(|&other| other == name).map(|place| place as i32)
}

fn number_after(name: &str, prefix: &str) -> Option<i32> {
    name.strip_prefix(prefix).filter(|rest| rest.starts_with(|first| matches!(first, '1'..='9')))?.parse().ok()
}
