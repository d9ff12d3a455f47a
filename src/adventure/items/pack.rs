//! What the hero carries and wears.

use super::Item;
use crate::adventure::Refusal;
use crate::data::{Category, GameData};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A line of the pack, counted from 0, as it stands between commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Slot(pub usize);

/// The hero's inventory. A line that is used up keeps its place, with a count of 0, until the command is over.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pack(Vec<Item>);

/// Adds an item to a list, in the same line as its like if it has one.
pub fn add_to_stack(data: &GameData, list: &mut Vec<Item>, item: Item) {
    match list.iter_mut().find(|line| line.stacks_with(data, &item)) {
        Some(line) => line.count = line.count.saturating_add(item.count),
        None => list.push(item),
    }
}

impl Item {
    pub fn stacks_with(&self, data: &GameData, other: &Item) -> bool {
        self.kind == other.kind && self.category(data).stacks()
    }
}

impl Pack {
    pub fn iter(&self) -> impl Iterator<Item = (Slot, &Item)> + Clone {
        self.0.iter().enumerate().filter(|(_, item)| item.count > 0).map(|(index, item)| (Slot(index), item))
    }

    pub(in crate::adventure) fn items_mut(&mut self) -> impl Iterator<Item = &mut Item> {
        self.0.iter_mut()
    }

    pub fn get(&self, slot: Slot) -> Option<&Item> {
        self.0.get(slot.0).filter(|item| item.count > 0)
    }

    pub(in crate::adventure) fn require(&self, slot: Slot) -> Result<&Item, Refusal> {
        self.get(slot).ok_or(Refusal::NoSuchItem)
    }

    pub fn worn(&self, data: &GameData, category: Category) -> Option<(Slot, &Item)> {
        self.iter().find(|(_, item)| item.worn && item.category(data) == category)
    }

    /// The lines in use. What is worn takes none.
    pub fn lines(&self) -> usize {
        self.iter().filter(|(_, item)| !item.worn).count()
    }

    pub fn is_full(&self, data: &GameData) -> bool {
        self.lines() >= data.rules.hero.pack_lines
    }

    pub fn has_room(&self, data: &GameData, item: &Item) -> bool {
        !self.is_full(data) || self.iter().any(|(_, line)| line.stacks_with(data, item))
    }

    pub fn weight(&self, data: &GameData) -> f32 {
        self.0.iter().map(|item| data.items[&item.kind].weight * item.count as f32).sum()
    }

    /// The launcher in hand, and the best ammunition for it.
    pub fn loaded(&self, data: &GameData) -> Option<(&Item, Option<Slot>)> {
        let (_, launcher) = self.worn(data, Category::Launcher)?;
        let fits = |item: &Item| {
            item.category(data) == Category::Ammunition
                && data.items[&item.kind].shot == data.items[&launcher.kind].shot
        };
        let best =
            self.iter().filter(|(_, item)| fits(item)).max_by_key(|(_, item)| data.items[&item.kind].level);
        Some((launcher, best.map(|(slot, _)| slot)))
    }

    /// What must come off for `item` to go on.
    pub fn displaced_by(&self, data: &GameData, item: &Item) -> Vec<Slot> {
        let kind = &data.items[&item.kind];
        let clashes = self.iter().filter(|(_, other)| {
            let other_kind = &data.items[&other.kind];
            let needs_hand = (kind.two_handed && other_kind.category == Category::Shield)
                || (other_kind.two_handed && kind.category == Category::Shield);
            other.worn && (other_kind.category == kind.category || needs_hand)
        });
        let mut clashes: Vec<_> = clashes.collect();
        // There are two ring fingers, and the better ring stays on.
        clashes.sort_by_key(|(_, other)| std::cmp::Reverse(other.value(data)));
        clashes.into_iter().skip(usize::from(kind.category == Category::Ring)).map(|(slot, _)| slot).collect()
    }

    pub fn wear(&mut self, data: &GameData, slot: Slot) {
        for other in self.displaced_by(data, &self[slot]) {
            self[other].worn = false;
        }
        self[slot].worn = true;
    }

    /// As it would be with `item` put on.
    pub fn wearing(&self, data: &GameData, item: &Item) -> Pack {
        let mut pack = self.clone();
        let slot = self.iter().find(|(_, line)| *line == item).map_or(Slot(self.0.len()), |(slot, _)| slot);
        if slot == Slot(self.0.len()) {
            pack.0.push(item.with_count(1));
        }
        if !item.worn {
            pack.wear(data, slot);
        }
        pack
    }

    pub(in crate::adventure) fn add(&mut self, data: &GameData, item: Item) {
        add_to_stack(data, &mut self.0, item);
    }

    pub(in crate::adventure) fn take(&mut self, slot: Slot, count: u32) -> Item {
        self[slot].count -= count;
        self[slot].with_count(count)
    }

    /// Drops the empty lines and sorts the rest, which changes their slots.
    pub(in crate::adventure) fn tidy(&mut self, data: &GameData) {
        self.0.retain(|item| item.count > 0);
        self.0.sort_by_key(|item| (item.worn, item.category(data)));
    }
}

impl Index<Slot> for Pack {
    type Output = Item;
    fn index(&self, slot: Slot) -> &Item {
        &self.0[slot.0]
    }
}

impl IndexMut<Slot> for Pack {
    fn index_mut(&mut self, slot: Slot) -> &mut Item {
        &mut self.0[slot.0]
    }
}
