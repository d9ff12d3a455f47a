//! What happens in a holdout, and who learns of it. The sentences are in `text`.

use super::affairs::{Luck, Mark};
use super::{DeathCause, Deed, Place, Post, Refusal, Seat, Side};
use crate::base::BlockPos;
use serde::{Deserialize, Serialize};

/// Who learns of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Audience {
    Seat(Seat),
    /// The living who are there when it happens.
    Place(Place),
    /// Every citizen, wherever they are, alive or dead.
    Town,
    Dead,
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

    /// A person or a viewer has taken a seat.
    Arrived(Seat),
    /// The caretaker has taken a person's seat, or given it back.
    Away {
        seat: Seat,
        is_away: bool,
    },
    /// A person or a viewer has died.
    Fell {
        seat: Seat,
        cause: DeathCause,
    },
    Spoke {
        by: Seat,
        text: String,
    },
    Pointed {
        by: Seat,
        zone: BlockPos,
    },
    Obeyed {
        seat: Seat,
        deed: Deed,
    },
    Acclaimed {
        site: String,
    },

    /// A wave has just been fought. It is the latest in the view's battle.
    Wave,
    /// The vote on this day's event has closed.
    Decided {
        day: u16,
    },
    /// A search has ended in the view's scene.
    Encountered,
    /// What came of something that the citizen did.
    Befell {
        source: Source,
        follower: Option<Seat>,
        luck: Luck,
    },
    Crafted {
        recipe: String,
        is_banked: bool,
    },
    RecipeLearnt {
        recipe: String,
    },
    SkillLearnt {
        skill: String,
    },
    SiteUpgraded {
        site: String,
    },
    RuinMapped {
        zone: BlockPos,
    },
    FollowerFound {
        follower: Seat,
        supply: String,
    },
    /// Another citizen in the same zone has struck at its zombies.
    SawFight {
        fighter: Seat,
        kills: u16,
    },
    /// A zombie in a maze has taken so much of the citizen's air.
    Struggled {
        air: u16,
    },
    TookPost(Side),
    BecameDependent,
    Poisoned(Seat),
    ClueFound(Mark),
    Befriended(Seat),
    Resented(Seat),
}

/// What has consequences. Each is named by its id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// With the index of the choice.
    Scene(String, u8),
    Supply(String),
    Recipe(String),
    Feat(String),
}

impl Event {
    /// Those whom it names. A post's are its own to list.
    pub(super) fn seats(&self) -> Vec<Seat> {
        match *self {
            Event::SawCrime { culprit: first, victim, .. }
            | Event::Assault { attacker: first, victim, .. } => {
                vec![first, victim]
            }
            Event::Obeyed { seat, deed } => [seat].into_iter().chain(deed.named_seat()).collect(),
            Event::Befell { follower, ref luck, .. } => luck.seats().chain(follower).collect(),
            Event::GateMoved { by: seat, .. }
            | Event::FollowerFound { follower: seat, .. }
            | Event::SawFight { fighter: seat, .. }
            | Event::Poisoned(seat)
            | Event::Befriended(seat)
            | Event::Resented(seat)
            | Event::ComplainedOf { by: seat }
            | Event::Shunned(seat)
            | Event::GainedFollower(seat)
            | Event::LostFollower(seat)
            | Event::Relieved { by: seat }
            | Event::Arrived(seat)
            | Event::Away { seat, .. }
            | Event::Fell { seat, .. }
            | Event::Spoke { by: seat, .. }
            | Event::Pointed { by: seat, .. } => vec![seat],
            _ => Vec::new(),
        }
    }

    /// The person whose own words or gesture it is.
    pub fn speaker(&self) -> Option<Seat> {
        match self {
            Event::Spoke { by, .. } | Event::Pointed { by, .. } => Some(*by),
            Event::Posted(post) if post.is_written() => Some(post.seat),
            _ => None,
        }
    }
}

/// Something that a witness may see.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Crime {
    Theft,
    Devouring,
    Poisoning,
    Assault,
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
