//! Fighting. Whoever fights whom, it goes through one [`attack`](attack::attack), one [`damage`](damage::damage) and
//! one [`kill`](death::kill).

mod attack;
pub mod damage;
mod death;
pub mod melee;
pub mod missiles;
mod modifiers;

pub use attack::odds;

use super::{Item, Statuses};
use crate::data::{Feature, Hazard, ItemKind, Ref, SetPiece, Species, Spell, Status, Talent, Trap};
use serde::{Deserialize, Serialize};

/// What a hit or an effect comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// A weapon in hand, or fists. `hits` is how many of a turn's blows landed.
    Weapon {
        hits: u32,
        is_ambush: bool,
    },
    /// One of a creature's natural blows.
    Blow {
        verb: String,
    },
    Missile(Ref<ItemKind>),
    Ability,
    Spell(Ref<Spell>),
    Talent(Ref<Talent>),
    Item(Item),
    Trap(Ref<Trap>),
    SetPiece(Ref<SetPiece>),
    Hazard(Ref<Hazard>),
    /// The blast of a barrel.
    Prop(Ref<Feature>),
    /// The end of a push.
    Collision,
    Lava,
    /// A trigger.
    Reaction,
    Poison,
    Bleeding,
    Hunger,
    Drowning,
    BloodMagic,
    Wizard,
    /// A clause of a dungeon's rule, in that clause's words.
    DungeonRule(String),
    /// A death in an inn's holdout, in that mode's words.
    Holdout(String),
    /// A cause of death that format 1 stored as words.
    Recorded(String),
}

impl Source {
    /// What is taking health from one who is poisoned or cut.
    pub fn of_wasting(statuses: &Statuses) -> Source {
        if statuses.has(Status::Poisoned) { Source::Poison } else { Source::Bleeding }
    }
}

/// How the hero died.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Death {
    pub killer: Option<Ref<Species>>,
    pub source: Source,
}
