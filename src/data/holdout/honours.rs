//! What a hero can learn, and what any citizen can be remembered for.

use super::{Choice, Consequence, Modifier};
use crate::data::SpriteSet;
use crate::data::table::{Ref, entry};
use serde::{Deserialize, Serialize};

/// Something that a hero can pick in a town.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeroSkill {
    pub id: String,
    pub name: String,
    pub description: String,
    pub sprite: Ref<SpriteSet>,
    /// The days that must have been played as a hero.
    #[serde(default)]
    pub days: u32,
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// What picking it does.
    #[serde(default)]
    pub then: Vec<Consequence>,
    /// What it lets the hero do, once in a town.
    pub feat: Option<Choice>,
}
entry!(HeroSkill, "hero skill");

/// Something that is counted of a citizen. Saves hold these, so a variant is never renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tally {
    /// Nights survived.
    Nights,
    NightsOutside,
    /// Nights with no drink.
    DryNights,
    Score,
    /// The level of their house, from 0.
    House,
    /// Action points put into sites.
    Labour,
    /// Sites on which they did the last of the work.
    Finished,
    /// Things given to the bank.
    Banked,
    Withdrawn,
    /// Heavy things given to the bank.
    Loads,
    Blueprints,
    Crafts,
    Finds,
    /// Zones entered.
    Zones,
    /// The most zones that they have been from the town.
    Farthest,
    /// Ruins on which they did the last of the digging.
    Unearthed,
    Scenes,
    /// Visits to a great ruin.
    Delves,
    /// Zombies killed outside.
    Kills,
    Fled,
    Wounds,
    Rescues,
    /// Citizens who have set out behind them.
    Led,
    /// Nights on the watch.
    Watches,
    WatchKills,
    Throws,
    Mends,
    FallBacks,
    /// Nights on which zombies came to their door, and they lived.
    Sieges,
    GatesShut,
    Scans,
    VotesWon,
    VotesLost,
    Wishes,
    Complaints,
    Thefts,
    Assaults,
    Poisonings,
    /// Citizens eaten.
    Devoured,
    GhoulsKilled,
    Doses,
    Drinks,
}

/// Something that must be true of a citizen at the end of their stay.
#[derive(Deserialize)]
pub enum Merit {
    AtLeast(Tally, u32),
    AtMost(Tally, u32),
    /// The cause as `holdout-sim` names it, such as "thirst".
    DiedOf(String),
    /// Nobody died on an earlier day.
    FirstToDie,
    LastStanding,
    Shunned,
    Ghoul,
    Dependent,
    Officer,
}

/// A mark in the profile. The first in the table that a citizen earns gives their title.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Distinction {
    pub id: String,
    pub name: String,
    /// What follows a name, as in "the Tireless".
    pub title: String,
    /// How it is earned.
    pub description: String,
    pub when: Vec<Merit>,
}
entry!(Distinction, "distinction");
