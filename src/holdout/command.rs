use super::Seat;
use crate::base::Dir;
use crate::data::words::{Tone, counted};
use serde::{Deserialize, Serialize};

/// All that a citizen can do. Supplies and sites are named by their ids. Journals store these, so a variant is never
/// renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// One grid. Over a zone's border it is `Go`, and at the gate `Leave` or `Enter`.
    Step(Dir),
    /// To the next zone.
    Go(Dir),
    /// The same while pinned, at the risk of a wound.
    Flee(Dir),
    Leave,
    Enter,
    /// Minutes.
    Wait(u16),
    /// Until the attack.
    Sleep,
    Use(String),
    /// To and from the bank in town, or the ground outside.
    Give(String),
    Take(String),
    /// To and from the citizen's own chest.
    Stow(String),
    Fetch(String),
    /// Turns the bank's scrap into this.
    Convert(String),
    /// With so many action points. On a finished site it repairs.
    Build(String, u8),
    Draw,
    Upgrade,
    Scan,
    Watch(bool),
    /// Opens it if it is shut, and shuts it if it is open.
    Gate,
    Steal(Seat),
    Complain(Seat),
    Assault(Seat),
    Devour(Seat),
    Cure(Seat),
    Rain,
    Vote(Office, Seat),
    Post(Call),
    Follow(Option<Seat>),
    /// Digs first, where a ruin is buried.
    Search,
    Fight,
    Camp,
    Explore,
    /// A tamer's dog, or a survivalist's foraging.
    Knack,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Office {
    Guide,
    Shaman,
}

/// Something asked of the town, on the forum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Call {
    Propose(String),
    Ration(bool),
    /// For someone who is pinned, and has said where.
    Rescue(Seat),
    Accuse(Seat),
    Expedition,
    /// To a post by its number: for or against.
    Answer(u32, bool),
}

/// What the player perceives.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Said(Tone, String),
    /// The last of the state's nights has just passed.
    Night,
}

/// Why a command was not carried out, in words for the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("This town's story is over.")]
    Over,
    #[error("You are dead.")]
    Dead,
    #[error("There is no such {0}.")]
    NoSuch(&'static str),
    #[error(
        "That takes {}, and you have {has}. Water and food each refill them once a day.",
        counted(*needed, "action point")
    )]
    Tired { needed: u8, has: u8 },
    #[error("That can only be done in town.")]
    NotInTown,
    #[error("That can only be done out in the desert.")]
    NotInDesert,
    #[error("They are not here.")]
    Elsewhere,
    #[error("The way is blocked.")]
    Blocked,
    #[error("Your bag is full.")]
    BagFull,
    #[error("{0} lacks {1}.")]
    Lacking(&'static str, String),
    #[error("The town has not built the {0}.")]
    Unbuilt(String),
    #[error(
        "You are pinned: {zombies} zombies against your side's control of {control}. Kill some, call for help, or flee."
    )]
    Pinned { zombies: u16, control: u16 },
    #[error("{0}")]
    Because(&'static str),
}

pub(super) fn unless(barred: bool, reason: &'static str) -> Result<(), Refusal> {
    if barred { Err(Refusal::Because(reason)) } else { Ok(()) }
}
