//! The hero's character: what is stored of it here, and what follows from it in the [`Sheet`]. Their grid, health and
//! statuses are their actor's.

pub mod growth;
pub mod keepsakes;
pub mod movement;
mod sheet;
mod traits;
pub mod upkeep;

pub use sheet::{Attack, Sheet, exposure};
pub use traits::Traits;

use super::context::Reader;
use super::items::{Item, Pack, is_default};
use super::talents::Talents;
use super::{Beginning, Refusal, Statuses};
use crate::base::along_curve;
use crate::data::{Category, Class, GameData, Id, Mutation, People, Ref, Spell, Status, Talent, Work};
use crate::world::MouthId;
use keepsakes::Keepsakes;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub name: String,
    pub class: Ref<Class>,
    pub people: Ref<People>,
    pub mana: i32,
    pub(super) recovering: Recovering,
    pub gold: u32,
    pub experience: u32,
    /// The most experience ever held, which a drain does not lower.
    pub peak_experience: u32,
    /// Points of each stat won from potions, and lost to drains.
    pub gained: [i16; 5],
    pub drained: [i16; 5],
    pub mutations: Vec<Ref<Mutation>>,
    pub pack: Pack,
    /// Turns left of each.
    pub food: f32,
    pub fuel: i32,
    pub recall: Option<Recall>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub talents: Talents,
    /// One for each place won, by the work chosen there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boons: Vec<Ref<Work>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub keepsakes: Keepsakes,
}

/// The fractions of a point that carry over to the next turn. Health's is negative while it is being lost.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recovering {
    pub health: f32,
    pub mana: f32,
}

/// A Word of Recall that has been read and has yet to act.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recall {
    pub turns_left: u16,
    /// The dungeon that it leads to, if it was read on the surface.
    pub mouth: MouthId,
}

impl Hero {
    pub fn new(data: &GameData, beginning: &Beginning) -> Hero {
        let class = &data.classes[beginning.class];
        let mut hero = Hero {
            name: beginning.name.clone(),
            class: data.classes.refer(beginning.class),
            people: data.peoples.refer(beginning.people),
            mana: 0,
            recovering: Recovering::default(),
            gold: class.gold,
            experience: 0,
            peak_experience: 0,
            gained: [0; 5],
            drained: [0; 5],
            mutations: Vec::new(),
            pack: Pack::default(),
            food: data.rules.hero.food.at_start as f32,
            fuel: data.rules.hero.fuel,
            recall: None,
            talents: Talents::default(),
            boons: Vec::new(),
            keepsakes: Keepsakes::default(),
        };
        for (kind, count) in &class.kit {
            let worn = data.items[kind].category.is_worn();
            hero.pack.add(data, Item { worn, ..Item::plain(data, kind.id(), *count) });
        }
        hero.mana = Sheet::of(data, &hero, &Statuses::default()).max_mana;
        hero
    }

    /// As they would be with `item` put on.
    pub fn wearing(&self, data: &GameData, item: &Item) -> Hero {
        Hero { pack: self.pack.wearing(data, item), ..self.clone() }
    }

    /// As they would be on reaching a level.
    pub fn at_level(&self, data: &GameData, level: u8) -> Hero {
        Hero { experience: self.experience_for(data, level), ..self.clone() }
    }

    pub fn experience_for(&self, data: &GameData, level: u8) -> u32 {
        let learning = f32::from(data.peoples[&self.people].learning) / 100.0;
        (along_curve(&data.rules.hero.experience, level.into()) * learning) as u32
    }

    pub fn level_at(&self, data: &GameData, experience: u32) -> u8 {
        let reached = (2..=data.rules.hero.top_level)
            .take_while(|&level| self.experience_for(data, level) <= experience);
        reached.last().unwrap_or(1)
    }

    /// Whether a talent is of the hero's class, and they have picked any that it needs.
    pub fn can_have(&self, talent: &Talent) -> bool {
        let is_picked = |name: &str| self.talents.picked.iter().any(|picked| picked.name() == name);
        talent.class.as_ref().is_some_and(|class| class.as_str() == self.class.name())
            && talent.needs.as_ref().is_none_or(|needed| is_picked(needed.as_str()))
    }

    /// Whether a spell is of the hero's school.
    pub fn can_learn(&self, data: &GameData, spell: Id<Spell>) -> bool {
        data.classes[&self.class]
            .magic
            .as_ref()
            .is_some_and(|magic| magic.school == data.spells[spell].school)
    }

    /// Those of the hero's school in the books carried, easiest first, whether or not the hero is ready for them.
    pub fn spells(&self, data: &GameData) -> Vec<Id<Spell>> {
        let written = self.pack.iter().flat_map(|(_, item)| &data.items[&item.kind].spells).map(Ref::id);
        let mut spells: Vec<_> = written.filter(|&spell| self.can_learn(data, spell)).collect();
        spells.sort_by_key(|&spell| (data.spells[spell].level, spell.index()));
        spells.dedup();
        spells
    }

    pub(super) fn can_receive(&self, data: &GameData, item: &Item) -> bool {
        match item.category(data) {
            Category::Gold => true,
            Category::Chest => false,
            _ => self.pack.has_room(data, item),
        }
    }

    /// Puts an item into the purse or the pack. There must be room for it.
    pub(super) fn receive(&mut self, data: &GameData, item: Item) {
        if item.category(data) == Category::Gold {
            self.gold = self.gold.saturating_add(item.count);
        } else {
            self.pack.add(data, item);
        }
    }
}

/// Refuses while the hero has any of these statuses.
pub fn refuse_while(cx: Reader, statuses: &[Status]) -> Result<(), Refusal> {
    match statuses.iter().find(|&&status| cx.state.actors.hero().statuses.has(status)) {
        Some(&status) => Err(Refusal::Hindered(cx.data.status(status).word.clone())),
        None => Ok(()),
    }
}
