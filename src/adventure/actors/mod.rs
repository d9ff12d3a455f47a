//! Everyone who stands on a grid and takes turns is an actor: the hero and every creature.

mod arena;
pub mod factions;
pub mod movement;
mod stats;

pub use arena::{ActorId, Actors, HERO, Position, are_in_order};
pub use stats::ActorStats;

use super::allies::Ally;
use super::clock::Ticks;
use super::items::is_default;
use super::parties::Membership;
use super::winning::chiefs::Rank;
use super::{Item, Statuses};
use crate::base::GridPos;
use crate::data::{Faction, GameData, Id, Ref, Species};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Actor {
    pub id: ActorId,
    pub body: Body,
    /// The side that it has joined. With none, it is on its body's usual side: see [`Actor::faction`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: Option<Faction>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub controller: Controller,
    /// With this it is on the hero's side, whatever its faction and temper.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ally: Option<Ally>,
    /// Whom it hunts or flees.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<ActorId>,
    #[serde(rename = "pos")]
    pub position: Position,
    /// With none it is gone, though it stays in the arena until the action in hand is over.
    pub health: i32,
    pub max_health: i32,
    #[serde(default, skip_serializing_if = "Statuses::is_empty")]
    pub statuses: Statuses,
    /// Who poisoned or cut a creature, and is credited if that kills it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub afflicted_by: Option<ActorId>,

    // Only the computer uses the rest.
    pub mood: Mood,
    /// When its next turn is due.
    pub acts_at: Ticks,
    #[serde(default, skip_serializing_if = "is_default")]
    pub readied: Option<Readied>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stolen: Vec<Item>,
    /// The grid that stands for it among the people of a place or a settlement.
    #[serde(default, skip_serializing_if = "is_default")]
    pub post: Option<GridPos>,
    /// Bred, split off or summoned. It gives no experience, drops only what it stole, and makes no more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_summoned: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_captain: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<Rank>,
    /// For a chief, or a keeper that has a lair, how many of its phases it has begun.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phases_begun: Option<u8>,
    /// The hero has wronged it, so it fights the hero's side whatever its faction and temper.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_angered: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub membership: Option<Membership>,
}

/// Where an actor's figures come from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Body {
    /// From the character sheet.
    Hero,
    Creature(Ref<Species>),
}

/// Who chooses what an actor does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Controller {
    Player,
    #[default]
    Computer,
    /// The computer, which keeps it near the hero when it has nothing to fight.
    Follower,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    Asleep,
    /// Unseen, in ambush.
    Lurking,
    Idle,
    /// Until this turn, unless it sees its target again.
    Hunting(u64),
    /// Until this turn.
    Fleeing(u64),
}

/// An ability that a creature has given warning of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Readied {
    /// Its index among the species' abilities.
    pub ability: usize,
    pub aim: GridPos,
}

impl Actor {
    pub fn new(id: ActorId, body: Body, pos: GridPos, health: i32) -> Actor {
        Actor {
            id,
            body,
            faction: None,
            controller: Controller::Computer,
            ally: None,
            target: None,
            position: pos.into(),
            health,
            max_health: health,
            statuses: Statuses::default(),
            afflicted_by: None,
            mood: Mood::Idle,
            acts_at: Ticks::NONE,
            readied: None,
            stolen: Vec::new(),
            post: None,
            is_summoned: false,
            is_captain: false,
            rank: None,
            phases_begun: None,
            is_angered: false,
            membership: None,
        }
    }

    pub fn hero(pos: GridPos, health: i32) -> Actor {
        Actor { controller: Controller::Player, ..Actor::new(HERO, Body::Hero, pos, health) }
    }

    #[inline]
    pub fn pos(&self) -> GridPos {
        self.position.get()
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Takes it out of the game without its dying: nothing is dropped, and nobody is credited.
    pub fn dismiss(&mut self) {
        self.health = 0;
    }

    pub fn species_id(&self) -> Option<Id<Species>> {
        match &self.body {
            Body::Hero => None,
            Body::Creature(species) => Some(species.id()),
        }
    }

    #[inline]
    pub fn species<'d>(&self, data: &'d GameData) -> Option<&'d Species> {
        self.species_id().map(|id| &data.species[id])
    }

    pub fn is_unique(&self, data: &GameData) -> bool {
        self.species(data).is_some_and(|species| species.unique)
    }

    /// Whether it has noticed no enemy.
    pub fn is_unwary(&self) -> bool {
        self.controller != Controller::Player
            && matches!(self.mood, Mood::Asleep | Mood::Lurking | Mood::Idle)
    }

    pub fn hunt(&mut self, target: ActorId, until_turn: u64) {
        self.mood = Mood::Hunting(until_turn);
        self.target = Some(target);
    }

    pub fn flee(&mut self, from: ActorId, until_turn: u64) {
        self.mood = Mood::Fleeing(until_turn);
        self.target = Some(from);
    }

    /// Gives it a mood that has no target.
    pub fn calm(&mut self, mood: Mood) {
        self.mood = mood;
        self.target = None;
    }
}
