//! All that a player can do.

use super::{ActorId, Order, Shortcut, Slot};
use crate::base::{Dir, GridPos};
use crate::world::MouthId;
use serde::{Deserialize, Serialize};

/// One action of the player's. Journals store these, so a variant is never renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Also attacks, opens a gate, or goes in at a door.
    Step(Dir),
    /// A command that was refused with a question, to which the answer is yes.
    Insist(Box<Command>),
    Wait,
    Descend,
    Ascend,
    /// All that lies underfoot. A chest is opened.
    PickUp,
    Drop(Slot, u32),
    Wear(Slot),
    Remove(Slot),
    Use(Slot, Target),
    Throw(Slot, GridPos),
    Fire(GridPos),
    /// By the spell's id.
    Cast(String, Target),
    /// Takes a talent that is on offer, by its id.
    Learn(String),
    /// Makes a move, by its talent's id.
    Perform(String, Target),
    /// Puts a move or a spell at an index of the quick bar.
    Arrange(Shortcut, usize),
    Talk(GridPos),
    /// A barrel, a brazier or an open door beside the hero.
    Kick(GridPos),
    /// A slow step, which does not slide on ice.
    Creep(Dir),
    /// To one ally, or to all.
    Order(Order, Option<ActorId>),
    /// One of the jobs in hand.
    Abandon(usize),
    /// An option of the open dialog.
    Choose(usize),
    /// The same, in a quantity.
    Trade(usize, u32),
    Leave,
    /// From a holdout: having held it, or with the cause of death there.
    Return(Option<String>),
    /// From a holdout that cannot be played on: alive, with the job failed.
    ReturnUnpaid,
    Wizard(Wizard),
}

/// What a power is used on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Nothing,
    Grid(GridPos),
    Item(Slot),
    Dungeon(MouthId),
}

/// A command for testing. Content is named by its id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wizard {
    Goto(GridPos),
    Gold(u32),
    Hurt(u32),
    /// The minute of the day.
    Time(u16),
    /// Lets so many days go by, with the hero idle.
    Days(u16),
    Peace,
    /// A kind of weather, "clear", or "natural".
    Weather(String),
    Heal,
    Level(u8),
    Give(String, u32),
    Spawn(String),
    Mutate,
    /// A dungeon, and a depth in it.
    Delve(String, u8),
    Reveal,
    /// To the first set piece of a kind.
    Piece(String),
    /// A hazard, or a prop by its feature.
    Hazard(String, GridPos),
}
