//! Why a command is not carried out. The sentences are in `text`.

use crate::data::TimeOfDay;
use serde::{Deserialize, Serialize};

/// A reason for refusing an input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    Over,
    Dead,
    /// The computer plays the seat.
    NotAPerson,
    /// The seat's commands already fill the time until the attack.
    DayIsSpent,
    NoSuch(Unknown),
    Tired {
        needed: u8,
        has: u8,
    },
    NotInTown,
    NotInDesert,
    /// The other citizen is in another place.
    Elsewhere,
    Shunned,
    Terrified,

    BagFull,
    /// There is none of the supply that has this name.
    Lacks(Store, String),
    LacksMaterials(Store, Vec<Shortage>),
    NoScrap,
    NothingInCorridor,
    NotUsable,
    AlreadyDrank,
    AlreadyAte,
    NotWounded,
    NotInfected,
    NotTerrified,

    AlreadyDrew,
    WellIsDry,
    WithdrawalLimit,
    HouseAtTopLevel,
    /// The town lacks the building that has this name.
    Unbuilt(String),
    SiteIsSound,
    NeedsBlueprint,
    NotConvertible,
    AlreadyScanned,
    GateIsFar,
    GateIsBroken,
    GateIsLocked,
    GateShutFromInside,
    GateShutFromOutside,

    OwnerAtHome,
    AlreadyStole,
    /// Nobody in town is a ghoul. This is a secret, so only trying an assault gives it.
    NoGhoulAbout,
    NotAGhoul,
    NotHungry,
    NotShaman,
    NoRitesLeft,
    RainOnly,
    NothingToCure,

    AlreadySaid,
    SiteNotOpen,
    NotPinned,
    NoCryForHelp,
    ComplaintWithShunned,
    AlreadyComplained,
    OfficeFilled,

    Blocked,
    DiagonalMove,
    EdgeOfDesert,
    TownIsFar,
    Pinned {
        zombies: u16,
        control: u16,
    },
    PartyFull,
    LeaderIsFollowing,
    HasFollowers,
    NothingByGate,
    NoZombies,
    TooTerrifiedToFight,
    AlreadyCamping,
    NoKnack,
    AlreadyUsedKnack,
    NoLootForDog,
    NoGreatRuin,
    UnfitToExplore,
    DoorLocked,

    NotStarted,
    /// The seat is too far ahead of the town's clock, which must first reach this time.
    Ahead(TimeOfDay),
    ForbiddenByHost,
    BadText,
    TooManyPosts,
    TooTalkative,
    /// The request has been carried out before.
    Repeated,
    SeatTaken,
    NotShared,

    UnderAttack,
    NotOnWatch,
    NothingToThrow,
    WellIsLow,
    Unarmed,
    TooFewFollowers(u8),
    AlreadyLaden,
    /// The supply that has this name is a load for two.
    TooHeavy(String),
    /// The building that has this name is of the same branch.
    RivalStands(String),
    NotUpgradable,
    NobodyToWinOver,
    RecipeIsSecret,
    NotAHero,
    AlreadyLearnt,
    SkillIsLocked {
        needed: u32,
        has: u32,
    },
    NoPickLeft,
    FeatIsUsed,
    NoWishForSupply,
    NoPoison,
    AlreadyFramed,
    HadEnoughToDrink,
    NoLastWords,
    AlreadyCalled,
}

/// What a command named that does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unknown {
    Seat,
    Supply,
    Site,
    OtherCitizen,
    LivingCitizen,
    Call,
    Post,
    Zone,
    Tenant,
    Choice,
    Recipe,
    Skill,
    Feat,
    OddJob,
}

/// Where supplies were looked for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Store {
    Bag,
    Chest,
    Bank,
    Ground,
    BagAndBank,
}

/// How many more are needed of the supply that has this name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortage {
    pub name: String,
    pub count: u16,
}
