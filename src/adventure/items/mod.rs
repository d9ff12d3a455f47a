//! Items: what they are, and how they are made, named, carried, used and left lying.

pub mod ground;
mod making;
mod naming;
mod pack;
pub mod using;

pub use ground::{GroundItem, Piles};
pub use making::{Maker, Quality};
pub use naming::{LentName, Looks, Names};
pub use pack::{Pack, Slot, add_to_stack};

use crate::data::{Artifact, Category, Ego, Enchantment, GameData, Id, ItemKind, Perk, Power, Ref};
use serde::{Deserialize, Serialize};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One thing, or a stack. Only things with no plusses and no charges ever have a count above one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub kind: Ref<ItemKind>,
    pub count: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub accuracy: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armour: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ego: Option<Ref<Ego>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub artifact: Option<Ref<Artifact>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub charges: u8,
    /// The turn from which a tool or an artifact can be used again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ready_at: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub worn: bool,
}

impl Item {
    pub fn plain(data: &GameData, kind: Id<ItemKind>, count: u32) -> Item {
        Item {
            kind: data.items.refer(kind),
            count: if data.items[kind].category.stacks() { count } else { 1 },
            accuracy: 0,
            damage: 0,
            armour: 0,
            ego: None,
            artifact: None,
            charges: data.items[kind].charges.map_or(0, |span| span.min),
            ready_at: 0,
            worn: false,
        }
    }

    pub fn gold(data: &GameData, amount: u32) -> Option<Item> {
        let (kind, _) = data.items.iter().find(|(_, kind)| kind.category == Category::Gold && amount > 0)?;
        Some(Item::plain(data, kind, amount))
    }

    /// So many of it, not worn.
    pub fn with_count(&self, count: u32) -> Item {
        Item { count, worn: false, ..self.clone() }
    }

    pub fn category(&self, data: &GameData) -> Category {
        data.items[&self.kind].category
    }

    pub fn perks<'a>(&self, data: &'a GameData) -> impl Iterator<Item = &'a Perk> + use<'a> {
        let ego = self.ego.as_ref().map(|ego| &data.egos[ego].perks);
        let artifact = self.artifact.as_ref().map(|artifact| &data.artifacts[artifact].perks);
        data.items[&self.kind].perks.iter().chain(ego.into_iter().chain(artifact).flatten())
    }

    /// What using it does, and the turns before it can be used again.
    pub fn power<'a>(&self, data: &'a GameData) -> Option<(&'a Power, u16)> {
        let kind = &data.items[&self.kind];
        let own = self.artifact.as_ref().and_then(|artifact| data.artifacts[artifact].power.as_ref());
        own.map(|(power, cooldown)| (power, *cooldown))
            .or(kind.power.as_ref().map(|power| (power, kind.cooldown)))
    }

    /// The value of one, before any shop's markup.
    pub fn value(&self, data: &GameData) -> u32 {
        let trade = &data.rules.trade;
        let plusses =
            (i32::from(self.accuracy) + i32::from(self.damage) + i32::from(self.armour)).max(0) as u32;
        let base = self
            .artifact
            .as_ref()
            .map_or(data.items[&self.kind].price, |artifact| data.artifacts[artifact].price);
        let ego = self.ego.as_ref().map_or(0, |ego| data.egos[ego].price);
        let extras = [
            ego,
            plusses.saturating_mul(trade.plus_value),
            u32::from(self.charges).saturating_mul(trade.charge_value),
        ];
        extras.into_iter().fold(base, u32::saturating_add)
    }

    pub fn can_take(&self, data: &GameData, enchantment: Enchantment) -> bool {
        let category = self.category(data);
        let (suits, plus) = match enchantment {
            Enchantment::Accuracy => (category.is_weapon(), self.accuracy),
            Enchantment::Damage => (category.is_weapon(), self.damage),
            Enchantment::Armour => (category.is_armour(), self.armour),
        };
        suits && plus < data.rules.loot.most_plus
    }

    pub(super) fn enchant(&mut self, data: &GameData, enchantment: Enchantment) {
        let by = i8::from(self.can_take(data, enchantment));
        match enchantment {
            Enchantment::Accuracy => self.accuracy += by,
            Enchantment::Damage => self.damage += by,
            Enchantment::Armour => self.armour += by,
        }
    }

    /// The chance in percent that recharging destroys it.
    pub fn recharge_risk(&self, data: &GameData) -> f32 {
        let risk = &data.rules.loot.recharge_risk;
        (risk.base + risk.per_charge * f32::from(self.charges)).min(95.0)
    }
}
