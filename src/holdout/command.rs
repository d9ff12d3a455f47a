//! What can be asked of a holdout.

use super::{Channel, Controller, Newcomer, Order, Phase, Seat, Side, WatchOrder};
use crate::base::{BlockPos, Dir};
use crate::data::Minutes;
use serde::{Deserialize, Serialize};

/// One entry of a holdout's journal: every change to a game is one of these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// Carries out a person's command at once, and charges its time to that seat. The town's clock stays.
    Act(Seat, Command),
    /// Moves the town's clock, no further than the attack. The computer's citizens act, and the night may pass.
    Advance(Minutes),
    /// An `Act`, and then an `Advance` for as long as every living person is busy. This is solo play.
    Turn(Seat, Command),
    /// Hands a seat to a person or to the computer.
    SetController(Seat, Controller),
    /// An `Act` that came from another computer, with its number. It is refused unless that is higher than the last.
    Request(Seat, u64, Command),
    /// Gives a seat to a newcomer, or changes the name and profession of the one who has it.
    Seat(Seat, Newcomer),
    /// Takes a seat from whoever has it.
    Unseat(Seat),
    /// The same, and they may never have another.
    Ban(Seat),
    Order(Seat, Order),
    /// Makes the site that has this id chat's choice.
    Acclaim(String),
    SetPhase(Phase),
    /// Makes this choice of the day's event chat's.
    AcclaimChoice(u8),
    /// Makes the site that has this id the one that chat would upgrade.
    AcclaimUpgrade(String),
}

/// All that a citizen can do. Supplies and sites are named by their ids. Journals store these, so a variant is never
/// renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Moves one grid. Over a zone's border it is `Go`, and at the gate `Leave` or `Enter`.
    Step(Dir),
    /// Moves to the next zone.
    Go(Dir),
    /// Moves to the next zone even if pinned, at the risk of a wound.
    Flee(Dir),
    /// Goes out through the gate.
    Leave,
    /// Comes in through the gate.
    Enter,
    Wait(Minutes),
    /// Waits until the attack, and sleeps through it. In a shared town it takes no time, and means that the person is ready for it.
    Sleep,
    /// Drinks, eats, reads or opens something in the bag.
    Use(String),
    /// Moves a supply from the bag to the bank in town, or to the ground outside.
    Give(String),
    /// Moves a supply from the bank or the ground to the bag.
    Take(String),
    /// Moves a supply from the bag to the citizen's own chest.
    Stow(String),
    /// Moves a supply from that chest to the bag.
    Fetch(String),
    /// Turns one of the bank's scrap into this supply.
    Convert(String),
    /// Puts up to so many action points into a site. On a finished site it repairs.
    Build(String, u8),
    /// Draws a ration from the well.
    Draw,
    /// Raises the citizen's house by a level.
    Upgrade,
    /// Looks out from the watchtower, which narrows the estimate.
    Scan,
    /// Joins or leaves tonight's watch.
    Watch(bool),
    /// Opens the gate if it is shut, and shuts it if it is open.
    Gate,
    /// Takes something from the chest of a citizen who is out or dead.
    Steal(Seat),
    Complain(Seat),
    Assault(Seat),
    /// Kills and eats a citizen, as a ghoul.
    Devour(Seat),
    /// Cures a citizen, as the shaman.
    Cure(Seat),
    /// Dances for rain, as the shaman.
    Rain,
    Vote(Office, Seat),
    /// Puts a call on the forum.
    Post(Call),
    /// Follows a leader, or stops following.
    Follow(Option<Seat>),
    /// Searches the zone, or digs if its ruin is buried.
    Search,
    Fight,
    /// Prepares to spend the night in this zone.
    Camp,
    /// Goes into this zone's great ruin.
    Explore,
    /// Sends a tamer's dog home, or forages as a survivalist.
    Knack,
    Say(Channel, String),
    /// Shows everyone a zone of the map.
    Point(BlockPos),
    /// Answers the citizen's scene, or with none is `Cast`.
    Choose(u8),
    /// One of the choices of the caller at the citizen's door.
    Answer(u8),
    /// One of the choices of one of the day's odd jobs.
    OddJob(String, u8),
    /// Votes on the day's event.
    Cast(u8),
    /// Votes for the building that is to be upgraded tonight.
    Back(String),
    /// Follows a recipe, with what is in the bag and then what is at hand.
    Craft(String),
    /// Joins tonight's watch on one wall. It needs no battlements.
    Guard(Side),
    /// As `Sleep`, but the attack stops between its waves for a watcher's order.
    Vigil,
    /// Between waves it is for the next, and by day it is the standing order.
    Order(WatchOrder),
    /// Gives a citizen the supply that they wish for.
    Offer(Seat),
    /// Puts poison in a citizen's water.
    Poison(Seat),
    /// Plants a clue that fits another citizen, as a ghoul.
    Frame(Seat),
    /// Picks a hero's skill.
    Learn(String),
    /// Uses its feat.
    Perform(String),
    /// Wins some of the computer's citizens over to one of the choices of the day's event.
    Argue(u8),
}

impl Command {
    /// Whether it is only a word to other people.
    pub fn is_talk(&self) -> bool {
        matches!(self, Command::Say(..) | Command::Point(_))
    }
}

/// A position that the town elects a citizen to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Office {
    Guide,
    Shaman,
}

impl Office {
    pub const ALL: [Office; 2] = [Office::Guide, Office::Shaman];
}

/// Something asked of the town, on the forum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Call {
    /// Asks for a site to be built next.
    Propose(String),
    /// Asks for water rationing to start, or to end.
    Ration(bool),
    /// Asks for help for a pinned citizen: the author, or one who has already said where they are.
    Rescue(Seat),
    Accuse(Seat),
    /// Asks for followers.
    Expedition,
    /// Speaks for or against the post that has this number.
    Answer(u32, bool),
    /// Asks everybody to stand tonight's watch.
    Muster,
    /// Asks everybody to go out and search today.
    AllHands,
}
