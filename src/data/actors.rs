//! What all actors share: factions, and triggers.

use super::words::Tone;
use super::{Power, Requirement};
use serde::{Deserialize, Serialize};

/// A side in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Faction {
    Hero,
    /// The people of the towns.
    Law,
    /// Animals and other mindless life.
    Wild,
    Lawless,
    Rilmani,
}

impl Faction {
    pub const ALL: [Faction; 5] =
        [Faction::Hero, Faction::Law, Faction::Wild, Faction::Lawless, Faction::Rilmani];
}

/// `actors.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActorRules {
    /// The pairs of factions whose fighters attack each other on sight.
    pub enemies: Vec<(Faction, Faction)>,
    /// What the habits `Frenzies`, `Coward` and `Splits` stand for.
    pub frenzy: Trigger,
    pub cowardice: Trigger,
    pub splitting: Trigger,
}

impl ActorRules {
    pub fn are_enemies(&self, first: Faction, second: Faction) -> bool {
        self.enemies.iter().any(|&pair| pair == (first, second) || pair == (second, first))
    }
}

/// A reaction: when something happens to its owner, and if its requirements are met, then the owner uses a power.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub when: When,
    #[serde(rename = "if", default)]
    pub requires: Vec<Requirement>,
    /// It is aimed at the other party, if there is one. `Smite` reaches them wherever they are.
    pub then: Power,
    /// For a creature, as in "The wolf howls." For the hero, a whole sentence.
    pub text: Option<String>,
    #[serde(default = "notable")]
    pub tone: Tone,
}

fn notable() -> Tone {
    Tone::Notable
}

impl Trigger {
    pub fn new(when: When, then: Power) -> Trigger {
        Trigger { when, requires: Vec::new(), then, text: None, tone: notable() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum When {
    /// Each turn.
    Turn,
    /// Its melee attack has landed on the other party.
    Hits,
    /// The other party's melee attack has landed on it.
    Struck,
    /// The other party has brought it down to a third of its health.
    BadlyHurt,
    Kills,
    /// The power catches its own side too.
    Dies,
    /// The other party's melee attack has missed it.
    Dodges,
    /// It has pushed the other party into something.
    Slams,
    /// It has come onto a grid, by any means. Only a dungeon's rule answers this.
    Moves,

    // The rest happen only to the hero.
    Steps,
    Waits,
    /// The other party is whoever the spell was aimed at.
    Casts,
    /// A spell has damaged the other party.
    Harms,
    /// A shot or a throw has hit the other party.
    Shoots,
    /// A move has been made. The other party is whoever it was aimed at.
    Performs,
    /// The other party, an enemy, has stepped up beside the hero.
    Approached,
    /// The other party is the one who died.
    AllyKills,
    AllyDies,
    /// The hero is left with 1 health instead. Only a talent with a cooldown can answer this.
    WouldDie,
}
