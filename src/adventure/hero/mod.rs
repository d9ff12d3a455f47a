//! The hero: what is stored of them here, and what follows from it in the [`Sheet`].

mod growth;
mod moving;
mod sheet;
mod upkeep;

pub use sheet::{Attack, Sheet, Traits, exposure};

use super::items::{Item, Pack};
use super::{Beginning, Statuses};
use crate::base::{GridPos, along_curve};
use crate::data::{Class, GameData, Id, Mutation, People, Ref, Spell};
use crate::world::MouthId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hero {
    pub name: String,
    pub class: Ref<Class>,
    pub people: Ref<People>,
    pub pos: GridPos,
    pub health: i32,
    pub mana: i32,
    /// The fractions of a point of health and of mana that are on their way.
    pub(super) recovering: (f32, f32),
    pub gold: u32,
    pub experience: u32,
    pub peak_experience: u32,
    /// Points of each stat won from potions, and lost to drains.
    pub gained: [i16; 5],
    pub drained: [i16; 5],
    pub statuses: Statuses,
    pub mutations: Vec<Ref<Mutation>>,
    pub pack: Pack,
    /// Turns of each.
    pub food: f32,
    pub fuel: i32,
    /// Turns until Word of Recall acts, and the dungeon that it was read for.
    pub recall: Option<(u16, MouthId)>,
}

impl Hero {
    pub fn new(data: &GameData, beginning: &Beginning, pos: GridPos) -> Hero {
        let mut hero = Hero {
            name: beginning.name.clone(),
            class: data.classes.refer(beginning.class),
            people: data.peoples.refer(beginning.people),
            pos,
            health: 0,
            mana: 0,
            recovering: (0.0, 0.0),
            gold: data.classes[beginning.class].gold,
            experience: 0,
            peak_experience: 0,
            gained: [0; 5],
            drained: [0; 5],
            statuses: Statuses::default(),
            mutations: Vec::new(),
            pack: Pack::default(),
            food: data.rules.hero.food.0 as f32,
            fuel: data.rules.hero.fuel,
            recall: None,
        };
        for (kind, count) in &data.classes[beginning.class].kit {
            let worn = data.items[kind].category.is_worn();
            hero.pack.add(data, Item { worn, ..Item::plain(data, kind.id(), *count) });
        }
        let sheet = Sheet::of(data, &hero);
        Hero { health: sheet.max_health, mana: sheet.max_mana, ..hero }
    }

    /// As they would be with `item` put on.
    pub fn wearing(&self, data: &GameData, item: &Item) -> Hero {
        Hero { pack: self.pack.wearing(data, item), ..self.clone() }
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

    /// Those of the hero's school in the books carried, easiest first, whether or not the hero is ready for them.
    pub fn spells(&self, data: &GameData) -> Vec<Id<Spell>> {
        let school = data.classes[&self.class].magic.as_ref().map(|magic| magic.school);
        let written = self.pack.iter().flat_map(|(_, item)| &data.items[&item.kind].spells).map(Ref::id);
        let mut spells: Vec<_> = written.filter(|&spell| Some(data.spells[spell].school) == school).collect();
        spells.sort_by_key(|&spell| (data.spells[spell].level, spell.index()));
        spells.dedup();
        spells
    }
}
