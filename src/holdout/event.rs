//! What happens in a holdout, and who learns of it. The sentences are in `text`.

use super::{DeathCause, Place, Post, Refusal, Seat};
use serde::{Deserialize, Serialize};

/// Who learns of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    Seat(Seat),
    /// The living who are there when it happens.
    Place(Place),
    /// Every citizen, wherever they are, alive or dead.
    Town,
}

/// An event on its way to one person. The computer's citizens get none: they read their views.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub seat: Seat,
    pub event: Event,
}

/// Something that a citizen perceives. One that names no seat happened to the citizen who gets it. Supplies and sites
/// are named by their ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// The last of the view's nights has just passed.
    Night,
    /// A command was tried, and failed for a reason that the seat could not have known.
    Failed(Refusal),

    Drank {
        is_still_thirsty: bool,
    },
    Ate,
    AteFlesh {
        became_ghoul: bool,
    },
    TookTonic,
    Bandaged,
    InfectionCured,
    Calmed,
    CuredByShaman,
    Wounded,
    Died(DeathCause),

    DrewRation,
    OpenedChest {
        supply: String,
    },
    ReadBlueprint {
        unlocked: Option<String>,
    },
    UpgradedHouse {
        level: u8,
    },
    DancedForRain {
        rations: u32,
    },
    SiteFinished {
        site: String,
    },
    GateMoved {
        by: Seat,
        is_open: bool,
    },
    Posted(Post),

    Stole {
        supply: Option<String>,
    },
    SawCrime {
        culprit: Seat,
        victim: Seat,
        crime: Crime,
    },
    Assault {
        attacker: Seat,
        victim: Seat,
        outcome: AssaultOutcome,
    },
    ComplainedOf {
        by: Seat,
    },
    Shunned(Seat),

    GainedFollower(Seat),
    LostFollower(Seat),
    Pinned {
        zombies: u16,
        control: u16,
    },
    Relieved {
        by: Seat,
    },
    /// The others have left a zone that they held.
    LeftBehind,
    Dug {
        is_cleared: bool,
    },
    FoundNothing,
    Found {
        supply: String,
        fits_in_bag: bool,
    },
    Fought {
        kills: u16,
    },
    WeaponBroke {
        supply: String,
    },
    Camped {
        chance: i32,
    },
    SentDog,
    Foraged {
        supply: Option<String>,
    },

    EnteredRuin {
        air: u16,
    },
    UnlockedDoor,
    RanOutOfAir,
}

/// Something done in secret, which a witness may see.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Crime {
    Theft,
    Devouring,
}

/// What an assault came to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AssaultOutcome {
    /// The town allows none while it has no ghoul.
    Stopped,
    Unhurt,
    Wounded,
    /// The victim was a ghoul, and is dead.
    KilledGhoul,
}
