//! The numbers by which models, animations and attack types are known.

/// A model's place in models.txt, which is also the index that scripts see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct ModelId(pub u32);

impl ModelId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An animation, by the value of its `ANI_` constant. Those past the fixed ones come from [`crate::Numbering`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AnimationId(pub i32);

/// A kind of damage, by the value of its `ATK_` constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AttackType(pub i32);

/// Gives a newtype one constant for each name, counting from 0, and the list of those names.
macro_rules! counted_constants {
    ($type:ident, $counter:ident: $($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "spelled as scripts spell them")]
        enum $counter { $($name),* }

        impl $type {
            $(pub const $name: Self = Self($counter::$name as i32);)*
            /// The names of the fixed constants, without their prefix, in order of value.
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];
        }
    };
}

counted_constants! {
    AnimationId, FixedAnimation:
    NONE IDLE WALK JUMP LAND PAIN FALL RISE ATTACK ATTACK1 ATTACK2 ATTACK3 ATTACK4 UPPER BLOCK BLOCKRELEASE
    BLOCKSTART JUMPATTACK JUMPATTACK2 GET GRAB BACKGRAB VAULT VAULT2 GRABATTACK GRABATTACK2 THROW SPECIAL
    FREESPECIAL SPAWN DIE PICK FREESPECIAL2 JUMPATTACK3 FREESPECIAL3 UP DOWN SHOCK BURN SHOCKPAIN BURNPAIN GRABBED
    SPECIAL2 RUN RUNATTACK RUNJUMPATTACK ATTACKUP ATTACKDOWN ATTACKFORWARD ATTACKBACKWARD FREESPECIAL4
    FREESPECIAL5 FREESPECIAL6 FREESPECIAL7 FREESPECIAL8 RISEATTACK DODGE ATTACKBOTH GRABFORWARD GRABFORWARD2
    JUMPFORWARD GRABDOWN GRABDOWN2 GRABUP GRABUP2 SELECT SELECTIN SELECTOUT DUCK FAINT CANT THROWATTACK
    CHARGEATTACK JUMPCANT JUMPSPECIAL BURNDIE SHOCKDIE PAIN2 PAIN3 PAIN4 FALL2 FALL3 FALL4 DIE2 DIE3 DIE4 CHARGE
    BACKWALK SLEEP FOLLOW1 FOLLOW2 FOLLOW3 FOLLOW4 PAIN5 PAIN6 PAIN7 PAIN8 PAIN9 PAIN10 FALL5 FALL6 FALL7 FALL8
    FALL9 FALL10 DIE5 DIE6 DIE7 DIE8 DIE9 DIE10 TURN RESPAWN FORWARDJUMP RUNJUMP JUMPLAND JUMPDELAY HITOBSTACLE
    HITPLATFORM HITWALL GRABBACKWARD GRABBACKWARD2 GRABWALK GRABBEDWALK GRABWALKUP GRABBEDWALKUP GRABWALKDOWN
    GRABBEDWALKDOWN GRABTURN GRABBEDTURN GRABBACKWALK GRABBEDBACKWALK SLIDE RUNSLIDE BLOCKPAIN DUCKATTACK RISE2
    RISE3 RISE4 RISE5 RISE6 RISE7 RISE8 RISE9 RISE10 RISEB RISES BLOCKPAIN2 BLOCKPAIN3 BLOCKPAIN4 BLOCKPAIN5
    BLOCKPAIN6 BLOCKPAIN7 BLOCKPAIN8 BLOCKPAIN9 BLOCKPAIN10 BLOCKPAINB BLOCKPAINS CHIPDEATH GUARDBREAK RISEATTACK2
    RISEATTACK3 RISEATTACK4 RISEATTACK5 RISEATTACK6 RISEATTACK7 RISEATTACK8 RISEATTACK9 RISEATTACK10 RISEATTACKB
    RISEATTACKS WALKOFF BACKPAIN BACKPAIN2 BACKPAIN3 BACKPAIN4 BACKPAIN5 BACKPAIN6 BACKPAIN7 BACKPAIN8 BACKPAIN9
    BACKPAIN10 BACKFALL BACKFALL2 BACKFALL3 BACKFALL4 BACKFALL5 BACKFALL6 BACKFALL7 BACKFALL8 BACKFALL9 BACKFALL10
    BACKDIE BACKDIE2 BACKDIE3 BACKDIE4 BACKDIE5 BACKDIE6 BACKDIE7 BACKDIE8 BACKDIE9 BACKDIE10 BACKRUN BACKBURNPAIN
    BACKSHOCKPAIN BACKBURN BACKSHOCK BACKBURNDIE BACKSHOCKDIE BACKRISEB BACKRISES BACKRISE BACKRISE2 BACKRISE3
    BACKRISE4 BACKRISE5 BACKRISE6 BACKRISE7 BACKRISE8 BACKRISE9 BACKRISE10 BACKRISEATTACKB BACKRISEATTACKS
    BACKRISEATTACK BACKRISEATTACK2 BACKRISEATTACK3 BACKRISEATTACK4 BACKRISEATTACK5 BACKRISEATTACK6 BACKRISEATTACK7
    BACKRISEATTACK8 BACKRISEATTACK9 BACKRISEATTACK10 BACKBLOCKPAINB BACKBLOCKPAINS BACKBLOCKPAIN BACKBLOCKPAIN2
    BACKBLOCKPAIN3 BACKBLOCKPAIN4 BACKBLOCKPAIN5 BACKBLOCKPAIN6 BACKBLOCKPAIN7 BACKBLOCKPAIN8 BACKBLOCKPAIN9
    BACKBLOCKPAIN10 EDGE BACKEDGE DUCKING DUCKRISE VICTORY FALLLOSE LOSE
}

counted_constants! {
    AttackType, FixedAttackType:
    NORMAL NORMAL2 NORMAL3 NORMAL4 BLAST BURN FREEZE SHOCK STEAL NORMAL5 NORMAL6 NORMAL7 NORMAL8 NORMAL9 NORMAL10
    BOSS_DEATH ITEM LAND LIFESPAN LOSE PIT SUB_ENTITY_PARENT_KILL SUB_ENTITY_UNSUMMON TIMEOVER
}

impl AnimationId {
    /// The place in a model's table of animations. A negative id gives a place past any table.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl AttackType {
    /// No type: damage over time then takes the type of the attack that caused it.
    pub const NONE: Self = Self(-1);

    /// The place in a defense or offense table. [`Self::NONE`] gives a place past any table.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The type that `attackN` deals and `painN` answers.
    pub fn numbered(number: i32) -> Self {
        match number {
            ..=1 => Self::NORMAL,
            2..=4 => Self(number - 1),
            5..=10 => Self(Self::NORMAL5.0 + number - 5),
            _ => Self(number.saturating_add(Self::TIMEOVER.0 - 1)),
        }
    }

    /// The N of `attackN`, for the types that have one.
    pub fn number(self) -> Option<i32> {
        let candidates = [self.0.saturating_add(1), self.0.saturating_sub(4), self.0.saturating_sub(22)];
        candidates.into_iter().find(|&number| number >= 1 && Self::numbered(number) == self)
    }

    /// Whether the engine deals this type to clean up, so that `defense all` leaves it alone.
    pub fn is_special(self) -> bool {
        (Self::BOSS_DEATH..=Self::TIMEOVER).contains(&self) && self != Self::LAND
    }
}
