//! Creatures: what they are, where they come from, and what they do with their turns.

mod mind;
mod moving;
mod population;
mod talents;
mod uniques;

pub use population::fitness;
pub use uniques::Fate;

use super::hero::{Traits, exposure};
use super::items::is_default;
use super::{Game, Item, Statuses, with_article};
use crate::base::GridPos;
use crate::data::{Element, GameData, Id, Kin, Perk, Ref, Species, Temper};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CreatureId(u32);

impl CreatureId {
    pub fn number(self) -> u32 {
        self.0
    }
}

/// One with no health is gone, but keeps its place in the list until the command is over.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub id: CreatureId,
    pub species: Ref<Species>,
    pub pos: GridPos,
    pub health: i32,
    pub max_health: i32,
    pub mood: Mood,
    pub(super) acts_at: u64,
    #[serde(default, skip_serializing_if = "Statuses::is_empty")]
    pub statuses: Statuses,
    /// A talent that it has given warning of, and where it is aimed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) readied: Option<(usize, GridPos)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) stolen: Vec<Item>,
    /// Bred, split off or summoned. It gives no experience, drops only what it stole, and makes no more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) conjured: bool,
    /// The grid that stands for it among the people of a place or a settlement.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) post: Option<GridPos>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_captain: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) is_angered: bool,
    /// A settler on the road.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follows: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    Asleep,
    /// Unseen, in ambush.
    Lurking,
    Idle,
    /// Until this turn, unless it sees the hero again.
    Hunting(u64),
    /// Until this turn.
    Fleeing(u64),
}

impl Creature {
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub fn is_unwary(&self) -> bool {
        matches!(self.mood, Mood::Asleep | Mood::Lurking | Mood::Idle)
    }

    pub fn is_hostile(&self, data: &GameData) -> bool {
        data.species[&self.species].temper == Temper::Hostile || self.is_angered
    }

    pub fn is_wary(&self, data: &GameData) -> bool {
        data.species[&self.species].temper == Temper::Wary && !self.is_angered
    }

    /// With no article.
    pub fn name(&self, data: &GameData) -> String {
        format!("{}{}", data.species[&self.species].name, if self.is_captain { " captain" } else { "" })
    }

    /// Whether it changes places with the hero, rather than being struck. A thief is fair game.
    pub fn makes_way(&self, data: &GameData) -> bool {
        data.species[&self.species].temper == Temper::Peaceful && self.stolen.is_empty()
    }

    pub fn can_talk(&self, data: &GameData) -> bool {
        self.makes_way(data) && data.species[&self.species].kin == Kin::Folk
    }

    pub fn traits(&self, data: &GameData) -> Traits {
        Traits::default().with(self.statuses.perks(data))
    }

    pub fn armour(&self, data: &GameData) -> i32 {
        data.rules.vitals(&data.species[&self.species]).armour + self.traits(data).armour
    }

    pub fn skill(&self, data: &GameData) -> i32 {
        data.rules.vitals(&data.species[&self.species]).skill
            + (self.traits(data).accuracy + 5 * i32::from(self.is_captain)) * data.rules.combat.skill_a_plus
    }

    /// The percentage of an element's damage that gets through.
    pub fn exposure(&self, data: &GameData, element: Element) -> i32 {
        let species = &data.species[&self.species];
        match (element, species.kin) {
            (Element::Nether, Kin::Undead) => 0,
            (Element::Light, Kin::Undead | Kin::Demon) if !species.resists.contains(&element) => 200,
            _ => exposure(
                species.resists.contains(&element) || self.traits(data).has(Perk::Resist(element)),
                species.weak_to.contains(&element),
            ),
        }
    }
}

impl Species {
    /// "a wolf", or a unique's own name.
    pub fn a(&self) -> String {
        if self.unique { self.name.clone() } else { with_article(&self.name) }
    }
}

impl Game {
    pub(super) fn creature_at(&self, pos: GridPos) -> Option<usize> {
        self.state.creatures.iter().position(|creature| creature.pos == pos && creature.is_alive())
    }

    pub(super) fn is_seen(&self, index: usize) -> bool {
        let creature = &self.state.creatures[index];
        creature.mood != Mood::Lurking && self.stage.sighting(creature.pos).visible
    }

    /// After time that is not played out, so that nothing has turns saved up.
    pub(super) fn forgo_turns(&mut self) {
        let now = self.state.clock.ticks();
        self.state.creatures.iter_mut().for_each(|creature| creature.acts_at = now);
    }

    /// What the hero would call it.
    pub(super) fn the(&self, index: usize) -> String {
        let creature = &self.state.creatures[index];
        let article = if self.data.species[&creature.species].unique { "" } else { "the " };
        if self.is_seen(index) {
            format!("{article}{}", creature.name(&self.data))
        } else {
            "something".into()
        }
    }

    /// Returns its index.
    pub(super) fn spawn(&mut self, species: Id<Species>, pos: GridPos, mood: Mood) -> usize {
        let health = self.data.rules.vitals(&self.data.species[species]).health;
        self.state.creatures_made += 1;
        self.state.creatures.push(Creature {
            id: CreatureId(self.state.creatures_made),
            species: self.data.species.refer(species),
            pos,
            health,
            max_health: health,
            mood,
            acts_at: self.state.clock.ticks(),
            statuses: Statuses::default(),
            readied: None,
            stolen: Vec::new(),
            conjured: false,
            post: None,
            is_captain: false,
            is_angered: false,
            follows: false,
        });
        self.state.creatures.len() - 1
    }

    pub(super) fn hunting(&self) -> Mood {
        Mood::Hunting(self.state.clock.turn() + u64::from(self.data.rules.life.hunt_lasts))
    }
}
