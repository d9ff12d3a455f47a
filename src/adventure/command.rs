use crate::base::{Dir, GridPos};
use serde::{Deserialize, Serialize};

/// All that a player can do. Journals store these, so a variant is never renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Also attacks, opens a gate, or goes in at a door.
    Step(Dir),
    Wait,
    Descend,
    /// An option of the open dialog.
    Choose(usize),
    Leave,
    Wizard(Wizard),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wizard {
    Goto(GridPos),
    Gold(u32),
    Hurt(u32),
    /// The minute of the day.
    Time(u16),
    Peace,
}

/// Why a command was not carried out, in words for the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("You are dead.")]
    Dead,
    #[error("The way is blocked: {0}.")]
    Blocked(String),
    #[error("That is molten rock. You would not survive the step.")]
    Lava,
    #[error("There is only open sea beyond, and nobody has ever come back from it.")]
    WorldsEdge,
    #[error("That is outside the world.")]
    OutsideWorld,
    #[error("The {0} is boarded up. Nobody will work here while {1} is {2}.")]
    Boarded(String, String, &'static str),
    #[error("There is no way down here.")]
    NoWayDown,
    #[error("The way into {0} is sealed.")]
    Sealed(String),
    #[error("You are not inside a building.")]
    NotInside,
    #[error("There is no option {0}.")]
    NoSuchOption(usize),
    #[error("That costs {price} gold, and you have {gold}.")]
    TooDear { price: u32, gold: u32 },
    #[error("Wizard commands need a game begun with --wizard.")]
    NotWizard,
    #[error("You know of no way there.")]
    NoRoute,
    #[error("You are already there.")]
    AlreadyThere,
    #[error("You are unhurt, and it is broad day.")]
    NoNeedToRest,
    #[error("You cannot rest with an enemy so near.")]
    EnemyNear,
}
