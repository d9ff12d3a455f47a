//! Rolling loot and wares.

use super::Item;
use crate::base::{Random, along_curve};
use crate::data::{Artifact, Category, GameData, Id, ItemKind};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    Ordinary,
    Fine,
}

/// A fine find is rolled this many levels deeper.
const FINE_LEVELS: u8 = 5;
/// What is added to a fine find's chance in percent of an ego.
const FINE_EGO_BONUS: f32 = 40.0;

/// Rolls items from a random stream.
pub struct Maker<'a> {
    pub data: &'a GameData,
    pub random: &'a mut Random,
    /// The ids of the artifacts that exist, or have.
    pub artifacts: &'a mut BTreeSet<String>,
}

impl Maker<'_> {
    /// Gear that has been outgrown is rare. What is used up stays worth finding for longer.
    fn kind(&mut self, category: Category, level: u8) -> Option<Id<ItemKind>> {
        let falloff_levels = if category.is_worn() { 10.0 } else { 22.0 };
        let kinds =
            self.data.items.iter().filter(|(_, kind)| kind.category == category && kind.level <= level);
        self.random.pick_weighted(kinds.map(|(id, kind)| {
            let behind = f32::from(level - kind.level) / falloff_levels;
            (id, f32::from(kind.commonness) / (1.0 + behind * behind))
        }))
    }

    /// An item of one of the categories, with plusses of about `mean_plus`, and an ego with a chance in percent.
    pub fn ware(
        &mut self,
        categories: &[(Category, f32)],
        level: u8,
        mean_plus: f32,
        ego: f32,
    ) -> Option<Item> {
        let data = self.data;
        let exists = |category| {
            data.items
                .iter()
                .any(|(_, kind)| kind.category == category && kind.level <= level && kind.commonness > 0)
        };
        let category = self
            .random
            .pick_weighted(categories.iter().copied().filter(|(category, _)| exists(*category)))?;
        let id = self.kind(category, level)?;
        let kind = &data.items[id];
        let mut item =
            Item::plain(data, id, kind.pile.map_or(1, |pile| self.random.within(pile.ends()) as u32));
        item.charges = kind.charges.map_or(0, |span| self.random.within(span.ends()) as u8);
        let mut plus = || {
            ((mean_plus * (1.0 + self.random.jitter(0.6)) + self.random.fraction()) as i8)
                .min(data.rules.loot.most_plus)
        };
        if category.is_weapon() {
            item.accuracy = plus();
            item.damage = plus();
        } else if category.is_armour() {
            item.armour = plus();
        }
        if category.is_worn() && self.random.percent(ego) {
            let egos = data.egos.iter().filter(|(_, ego)| ego.fits.contains(&category) && ego.level <= level);
            item.ego = self
                .random
                .pick_weighted(egos.map(|(id, ego)| (data.egos.refer(id), f32::from(ego.level) + 5.0)));
        }
        Some(item)
    }

    /// An item such as lies on a floor of this depth.
    pub fn find(&mut self, depth: u8, quality: Quality) -> Option<Item> {
        let loot = &self.data.rules.loot;
        let fine = quality == Quality::Fine;
        let level = depth.max(1).saturating_add(if fine { FINE_LEVELS } else { self.random.below(3) as u8 });
        if self.random.percent(if fine { loot.artifact.fine } else { loot.artifact.ordinary })
            && let Some(artifact) = self.artifact(0..=level)
        {
            return Some(artifact);
        }
        let read = |curve| along_curve(curve, level.into());
        let plus = if fine || self.random.percent(read(&loot.enchanted)) { read(&loot.plus) } else { 0.0 };
        let suits = |(category, _): &(Category, f32)| !fine || !category.stacks();
        let categories: Vec<_> = loot.categories.iter().copied().filter(suits).collect();
        self.ware(&categories, level, plus, read(&loot.ego) + if fine { FINE_EGO_BONUS } else { 0.0 })
    }

    /// One that has not yet been made.
    pub fn artifact(&mut self, levels: RangeInclusive<u8>) -> Option<Item> {
        let data = self.data;
        let unmade = data
            .artifacts
            .iter()
            .filter(|(_, it)| levels.contains(&it.level) && !self.artifacts.contains(&it.id));
        let (id, artifact) =
            self.random.pick_weighted(unmade.map(|(id, it)| ((id, it), f32::from(it.level) + 1.0)))?;
        self.artifacts.insert(artifact.id.clone());
        Some(Item::artifact(data, id))
    }

    /// A heap of gold.
    pub fn heap(&mut self, depth: u8) -> Option<Item> {
        let mean = along_curve(&self.data.rules.loot.gold, depth.into());
        Item::gold(self.data, (mean * (1.0 + self.random.jitter(0.6))) as u32)
    }

    pub fn chest(&mut self, depth: u8) -> Option<Item> {
        self.kind(Category::Chest, depth).map(|kind| Item::plain(self.data, kind, 1))
    }
}

impl Item {
    pub fn artifact(data: &GameData, id: Id<Artifact>) -> Item {
        let artifact = &data.artifacts[id];
        let category = data.items[&artifact.kind].category;
        let attack = if category.is_weapon() { artifact.plus } else { 0 };
        let armour = if category.is_weapon() { 0 } else { artifact.plus };
        Item {
            accuracy: attack,
            damage: attack,
            armour,
            artifact: Some(data.artifacts.refer(id)),
            ..Item::plain(data, artifact.kind.id(), 1)
        }
    }
}
