//! Sets of switches. Each bit has the value that scripts see, and is named by the word that model files use for it.

bitflags::bitflags! {
    /// What an entity is, or the kinds of entity that a faction rule names. Empty means not declared.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct EntityType: u32 {
        const NONE = 1 << 0;
        const NO_COPY = 1 << 1;
        const PLAYER = 1 << 2;
        const ENEMY = 1 << 3;
        const ITEM = 1 << 4;
        const OBSTACLE = 1 << 5;
        const PROJECTILE = 1 << 6;
        const STEAMER = 1 << 7;
        const SHOT = 1 << 8;
        const TRAP = 1 << 9;
        const TEXT_BOX = 1 << 10;
        const END_LEVEL = 1 << 11;
        const NPC = 1 << 12;
        const PANEL = 1 << 13;
        const UNKNOWN = 1 << 14;
    }

    /// A variation on an entity type. Empty when the model declares none.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Subtype: u32 {
        const NONE = 1 << 0;
        const BIKER = 1 << 1;
        const NOTGRAB = 1 << 2;
        const ARROW = 1 << 3;
        const TOUCH = 1 << 4;
        const WEAPON = 1 << 5;
        const NOSKIP = 1 << 6;
        const FLYDIE = 1 << 7;
        const BOTH = 1 << 8;
        const PROJECTILE = 1 << 9;
        const FOLLOW = 1 << 10;
        const CHASE = 1 << 11;
    }

    /// Buttons. `FORWARD` and `BACKWARD` appear only in command sequences.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Keys: u32 {
        const UP = 1 << 0;
        const DOWN = 1 << 1;
        const LEFT = 1 << 2;
        const RIGHT = 1 << 3;
        const ATTACK = 1 << 4;
        const ATTACK2 = 1 << 5;
        const ATTACK3 = 1 << 6;
        const ATTACK4 = 1 << 7;
        const JUMP = 1 << 8;
        const SPECIAL = 1 << 9;
        const START = 1 << 10;
        const SCREENSHOT = 1 << 11;
        const ESCAPE = 1 << 12;
        const FORWARD = 1 << 30;
        const BACKWARD = 1 << 31;
    }

    /// How the computer moves an entity.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AiMove: u32 {
        const NORMAL = 1 << 0;
        const CHASE = 1 << 1;
        const CHASEZ = 1 << 2;
        const CHASEX = 1 << 3;
        const AVOID = 1 << 4;
        const AVOIDZ = 1 << 5;
        const AVOIDX = 1 << 6;
        const WANDER = 1 << 7;
        const BIKER = 1 << 8;
        const ARROW = 1 << 9;
        const STAR = 1 << 10;
        const BOMB = 1 << 11;
        const NOMOVE = 1 << 12;
        const IGNOREHOLES = 1 << 16;
        const NOTARGETIDLE = 1 << 17;
        const DEFAULT = 1 << 18;
    }

    /// How the computer attacks with an entity. Empty is the normal way.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AiAttack: u32 {
        const LONG = 1 << 0;
        const MELEE = 1 << 1;
        const NOATTACK = 1 << 2;
        const ALWAYS = 1 << 3;
        const DODGE = 1 << 16;
        const DODGEMOVE = 1 << 17;
    }

    /// What limits an entity's movement.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct MoveFlags: u32 {
        const NO_ADJUST_BASE = 1 << 0;
        const NO_COPY_FROM = 1 << 1;
        const NO_COPY_TO = 1 << 2;
        const NO_FLIP = 1 << 3;
        const NO_HIT_HEAD = 1 << 4;
        const NO_MOVE = 1 << 5;
        const PROJECTILE_BASE_DIE = 1 << 6;
        const PROJECTILE_WALL_BOUNCE = 1 << 7;
        const RUN_LAND = 1 << 8;
        const RUN_Z = 1 << 9;
        const SUBJECT_TO_BASEMAP = 1 << 10;
        const SUBJECT_TO_GRAVITY = 1 << 11;
        const SUBJECT_TO_HOLE = 1 << 12;
        const SUBJECT_TO_MAX_Z = 1 << 13;
        const SUBJECT_TO_MIN_Z = 1 << 14;
        const SUBJECT_TO_OBSTACLE = 1 << 15;
        const SUBJECT_TO_PLATFORM = 1 << 16;
        const SUBJECT_TO_SCREEN = 1 << 17;
        const SUBJECT_TO_WALL = 1 << 18;
    }

    /// The stages of dying, apart for a death in the air and one on the ground.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct DeathFlags: u32 {
        const BLINK_DEATH_AIR = 1 << 0;
        const BLINK_DEATH_GROUND = 1 << 1;
        const BLINK_FALL_AIR = 1 << 2;
        const BLINK_FALL_GROUND = 1 << 3;
        const BLINK_REMOVE_AIR = 1 << 4;
        const BLINK_REMOVE_GROUND = 1 << 5;
        const DEATH_AIR = 1 << 6;
        const DEATH_GROUND = 1 << 7;
        const FALL_LAND_AIR = 1 << 8;
        const FALL_LAND_GROUND = 1 << 9;
        const FALL_LIE_AIR = 1 << 10;
        const FALL_LIE_GROUND = 1 << 11;
        const REMOVE_CORPSE_AIR = 1 << 12;
        const REMOVE_CORPSE_GROUND = 1 << 13;
        const REMOVE_VANISH_AIR = 1 << 14;
        const REMOVE_VANISH_GROUND = 1 << 15;
        const SOURCE_MODEL = 1 << 16;
    }

    /// How an entity blocks.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct BlockFlags: u32 {
        const ACTIVE = 1 << 0;
        const BACK = 1 << 1;
        const DISABLED = 1 << 2;
        const HOLD_IMPACT = 1 << 3;
        const HOLD_INFINITE = 1 << 4;
    }

    /// How an entity reacts to being hit.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct PainFlags: u32 {
        const BACK_PAIN = 1 << 0;
        const PAIN_DISABLE = 1 << 1;
        const FALL_DISABLE = 1 << 2;
        const FALL_DISABLE_AIR = 1 << 3;
    }

    /// The directions in which a run can start and go on.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct RunFlags: u32 {
        const LAND = 1 << 0;
        const X_LEFT_DASH_COMMAND = 1 << 1;
        const X_LEFT_DASH_FIXED = 1 << 2;
        const X_LEFT_ENABLED = 1 << 3;
        const X_LEFT_INITIAL = 1 << 4;
        const X_RIGHT_DASH_COMMAND = 1 << 5;
        const X_RIGHT_DASH_FIXED = 1 << 6;
        const X_RIGHT_ENABLED = 1 << 7;
        const X_RIGHT_INITIAL = 1 << 8;
        const Z_DOWN_DASH_COMMAND = 1 << 9;
        const Z_DOWN_DASH_FIXED = 1 << 10;
        const Z_DOWN_ENABLED = 1 << 11;
        const Z_DOWN_INITIAL = 1 << 12;
        const Z_UP_DASH_COMMAND = 1 << 13;
        const Z_UP_DASH_FIXED = 1 << 14;
        const Z_UP_ENABLED = 1 << 15;
        const Z_UP_INITIAL = 1 << 16;
    }

    /// What a player can steer while jumping or dropping off an edge.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AirControl: u32 {
        const JUMP_DISABLE = 1 << 0;
        const JUMP_TURN = 1 << 1;
        const JUMP_X_ADJUST = 1 << 2;
        const JUMP_X_MOVE = 1 << 3;
        const JUMP_X_STOP = 1 << 4;
        const JUMP_Y_STOP = 1 << 5;
        const JUMP_Z_ADJUST = 1 << 6;
        const JUMP_Z_INITIAL = 1 << 7;
        const JUMP_Z_MOVE = 1 << 8;
        const JUMP_Z_STOP = 1 << 9;
        const WALKOFF_TURN = 1 << 10;
        const WALKOFF_X_ADJUST = 1 << 11;
        const WALKOFF_X_MOVE = 1 << 12;
        const WALKOFF_X_STOP = 1 << 13;
        const WALKOFF_Z_ADJUST = 1 << 14;
        const WALKOFF_Z_MOVE = 1 << 15;
        const WALKOFF_Z_STOP = 1 << 16;
    }

    /// Exemptions from screen shakes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct QuakeFlags: u32 {
        const DISABLE_SCREEN = 1 << 0;
        const DISABLE_SELF = 1 << 1;
    }

    /// Which shadow an entity casts, and on what.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ShadowFlags: u32 {
        const BASE_STATIC = 1 << 0;
        const BASE_PLATFORM = 1 << 1;
        const DISABLED = 1 << 2;
        const REPLICA_AIR = 1 << 3;
        const REPLICA_GROUND = 1 << 4;
        const STATIC_AIR = 1 << 5;
        const STATIC_GROUND = 1 << 6;
    }

    /// What an entity does not take over from its old model when it changes to this one.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct CopyFlags: u32 {
        const NO_BASIC = 1 << 0;
        const NO_WEAPON = 1 << 1;
        const NO_SCRIPT = 1 << 2;
    }

    /// The events that make an entity drop its weapon.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct WeaponLoss: u32 {
        const DAMAGE = 1 << 0;
        const DEATH = 1 << 1;
        const FALL = 1 << 2;
        const GRABBED = 1 << 3;
        const GRABBING = 1 << 4;
        const LAND_DAMAGE = 1 << 5;
        const PAIN = 1 << 6;
        const STAGE = 1 << 7;
    }

    /// What kind of weapon a model is, and whether a use is waiting to be counted.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct WeaponFlags: u32 {
        const ANIMAL = 1 << 1;
        const DEDUCT_USE = 1 << 2;
        const HAS_LIST = 1 << 3;
        const LIMITED_USE = 1 << 4;
    }

    /// The groups that an entity belongs to, hunts or can hurt, and how types count beside them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct FactionGroups: u32 {
        const NEUTRAL = 1 << 0;
        const NO_COPY = 1 << 1;
        const PLAYER_VERSES = 1 << 2;
        const TYPE_EXCLUSIVE = 1 << 3;
        const TYPE_INCLUSIVE = 1 << 4;
        const A = 1 << 5;
        const B = 1 << 6;
        const C = 1 << 7;
        const D = 1 << 8;
        const E = 1 << 9;
        const F = 1 << 10;
        const G = 1 << 11;
        const H = 1 << 12;
        const I = 1 << 13;
        const J = 1 << 14;
        const K = 1 << 15;
        const L = 1 << 16;
        const M = 1 << 17;
        const N = 1 << 18;
        const O = 1 << 19;
        const P = 1 << 20;
        const Q = 1 << 21;
        const R = 1 << 22;
        const S = 1 << 23;
        const T = 1 << 24;
        const U = 1 << 25;
        const V = 1 << 26;
        const W = 1 << 27;
        const X = 1 << 28;
        const Y = 1 << 29;
        const Z = 1 << 30;
    }

    /// What must be true of a hit for the attacker to go on to its follow-up animation.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct FollowCondition: u32 {
        const ANY = 1 << 0;
        const BLOCK_FALSE = 1 << 1;
        const BLOCK_TRUE = 1 << 2;
        const GRAB_FALSE = 1 << 3;
        const GRAB_TRUE = 1 << 4;
        const HOSTILE_ATTACKER_FALSE = 1 << 5;
        const HOSTILE_ATTACKER_TRUE = 1 << 6;
        const HOSTILE_TARGET_FALSE = 1 << 7;
        const HOSTILE_TARGET_TRUE = 1 << 8;
        const LETHAL_FALSE = 1 << 9;
        const LETHAL_TRUE = 1 << 10;
    }

    /// What must be true of a hit for its target to counter it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct CounterCondition: u32 {
        const ANY = 1 << 0;
        const BACK_FALSE = 1 << 1;
        const BACK_TRUE = 1 << 2;
        const BLOCK_FALSE = 1 << 3;
        const BLOCK_TRUE = 1 << 4;
        const LETHAL_FALSE = 1 << 5;
        const LETHAL_TRUE = 1 << 6;
        const FREEZE_FALSE = 1 << 7;
        const FREEZE_TRUE = 1 << 8;
        const HOSTILE_ATTACKER_FALSE = 1 << 9;
        const HOSTILE_ATTACKER_TRUE = 1 << 10;
        const HOSTILE_TARGET_FALSE = 1 << 11;
        const HOSTILE_TARGET_TRUE = 1 << 12;
    }

    /// What damage over time drains.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct RecursiveMode: u32 {
        const HP = 1 << 0;
        const MP = 1 << 1;
        const NON_LETHAL = 1 << 2;
    }

    /// How a child spawn is placed, launched and related to its parent.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ChildFlags: u32 {
        const AUTOKILL_ANIMATION = 1 << 0;
        const AUTOKILL_HIT = 1 << 1;
        const BEHAVIOR_BOMB = 1 << 2;
        const BEHAVIOR_SHOT = 1 << 3;
        const EXPLODE = 1 << 4;
        const FACTION_DAMAGE_PARAMETER = 1 << 5;
        const FACTION_DAMAGE_PARENT = 1 << 6;
        const FACTION_HOSTILE_PARAMETER = 1 << 7;
        const FACTION_HOSTILE_PARENT = 1 << 8;
        const FACTION_INDIRECT_PARAMETER = 1 << 9;
        const FACTION_INDIRECT_PARENT = 1 << 10;
        const FACTION_MEMBER_PARAMETER = 1 << 11;
        const FACTION_MEMBER_PARENT = 1 << 12;
        const GRAVITY_OFF = 1 << 13;
        const LAUNCH_THROW = 1 << 14;
        const LAUNCH_TOSS = 1 << 15;
        const OFFENSE_PARENT = 1 << 16;
        const MOVE_CONFIG_PARENT = 1 << 17;
        const MOVE_CONFIG_PARAMETER = 1 << 18;
        const POSITION_LEVEL = 1 << 19;
        const POSITION_SCREEN = 1 << 20;
        const TAKEDAMAGE_PARAMETER = 1 << 21;
        const RELATIONSHIP_CHILD = 1 << 22;
        const RELATIONSHIP_OWNER = 1 << 23;
        const RELATIONSHIP_PARENT = 1 << 24;
    }

    /// The switches of a draw method.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct DrawFlags: u32 {
        const BACKGROUND_TRANSPARENCY = 1 << 1;
        const ENABLED = 1 << 2;
        const FLIP_ROTATE = 1 << 3;
        const FLIP_X = 1 << 4;
        const FLIP_Y = 1 << 5;
    }

    /// The way a level scrolls. `BACK` lets the players return; `UP` and `DOWN` are lifts.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Scroll: u32 {
        const BACK = 1 << 0;
        const RIGHT = 1 << 1;
        const DOWN = 1 << 2;
        const LEFT = 1 << 3;
        const UP = 1 << 4;
        const INWARD = 1 << 5;
        const OUTWARD = 1 << 6;
        const UPWARD = 1 << 7;
        const DOWNWARD = 1 << 8;
    }

    /// The cheats that are on, and those that the menu offers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Cheats: u32 {
        const CREDITS_ACTIVE = 1 << 0;
        const CREDITS_MENU = 1 << 1;
        const ENERGY_ACTIVE = 1 << 2;
        const ENERGY_MENU = 1 << 3;
        const HEALTH_ACTIVE = 1 << 4;
        const HEALTH_MENU = 1 << 5;
        const IMPLACABLE_ACTIVE = 1 << 6;
        const IMPLACABLE_MENU = 1 << 7;
        const MASTER_MENU = 1 << 8;
        const LIVES_ACTIVE = 1 << 9;
        const LIVES_MENU = 1 << 10;
        const MULTIHIT_ACTIVE = 1 << 11;
        const MULTIHIT_MENU = 1 << 12;
        const TOUCH_OF_DEATH_ACTIVE = 1 << 13;
        const TOUCH_OF_DEATH_MENU = 1 << 14;
    }
}

impl AiMove {
    /// The bits that choose a way of moving; the others only adjust it.
    pub const STYLES: Self = Self::from_bits_retain(0xFFFF);
}

impl AiAttack {
    /// The bits that choose a way of attacking; the others only adjust it.
    pub const STYLES: Self = Self::from_bits_retain(0xFFFF);
}

impl DeathFlags {
    pub const BLINK_REMOVE: Self = Self::BLINK_REMOVE_AIR.union(Self::BLINK_REMOVE_GROUND);
    pub const BLINK: Self = Self::from_bits_retain(0b11_1111);
    pub const DEATH: Self = Self::DEATH_AIR.union(Self::DEATH_GROUND);
    pub const FALL_LAND: Self = Self::FALL_LAND_AIR.union(Self::FALL_LAND_GROUND);
    pub const FALL_LIE: Self = Self::FALL_LIE_AIR.union(Self::FALL_LIE_GROUND);
    pub const FALL: Self = Self::FALL_LAND.union(Self::FALL_LIE);
    pub const REMOVE_CORPSE: Self = Self::REMOVE_CORPSE_AIR.union(Self::REMOVE_CORPSE_GROUND);
    pub const REMOVE_VANISH: Self = Self::REMOVE_VANISH_AIR.union(Self::REMOVE_VANISH_GROUND);
    pub const REMOVE: Self = Self::REMOVE_CORPSE.union(Self::REMOVE_VANISH);
    pub const DEFAULT: Self =
        Self::BLINK_REMOVE.union(Self::FALL_LAND).union(Self::REMOVE_VANISH).union(Self::SOURCE_MODEL);
}

impl ShadowFlags {
    pub const STATIC: Self = Self::STATIC_AIR.union(Self::STATIC_GROUND);
    pub const REPLICA: Self = Self::REPLICA_AIR.union(Self::REPLICA_GROUND);
}

impl WeaponLoss {
    pub const DEFAULT: Self = Self::all().difference(Self::STAGE);
}

impl FactionGroups {
    /// The groups `A` to `Z`, without the bits that say how to compare them.
    pub const LETTERS: Self = Self::from_bits_retain(Self::all().bits() & !(Self::A.bits() - 1));
    pub const DEFAULT: Self = Self::A.union(Self::TYPE_INCLUSIVE);
}
