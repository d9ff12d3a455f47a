//! The supplies in a bag, a chest, the bank or a zone.

use super::shared::Shared;
use crate::data::{Fault, GameData, Id, Ref, Supply, SupplyCount, SupplyEffect};
use serde::{Deserialize, Serialize};

/// Some supplies, in the order in which they were added.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Inventory(Shared<Vec<Ref<Supply>>>);

impl Inventory {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id<Supply>> + Clone {
        self.0.iter().map(Ref::id)
    }

    pub fn supplies<'a>(&self, data: &'a GameData) -> impl Iterator<Item = &'a Supply> {
        self.ids().map(|id| &data.holdout.supplies[id])
    }

    pub fn count(&self, id: Id<Supply>) -> u16 {
        self.ids().filter(|&held| held == id).count() as u16
    }

    pub fn count_with(&self, data: &GameData, effect: SupplyEffect) -> usize {
        self.supplies(data).filter(|supply| supply.effect == effect).count()
    }

    /// The first supply whose effect is wanted.
    pub fn find<'a>(&self, data: &'a GameData, wanted: impl Fn(SupplyEffect) -> bool) -> Option<&'a Supply> {
        self.supplies(data).find(|supply| wanted(supply.effect))
    }

    /// The first supply that has this effect.
    pub fn first_with<'a>(&self, data: &'a GameData, effect: SupplyEffect) -> Option<&'a Supply> {
        self.find(data, |it| it == effect)
    }

    pub fn first_id_with(&self, data: &GameData, effect: SupplyEffect) -> Option<Id<Supply>> {
        self.ids().find(|&id| data.holdout.supplies[id].effect == effect)
    }

    /// Each kind that is here with its count, in the data's order.
    pub fn stacks<'a>(&'a self, data: &'a GameData) -> impl Iterator<Item = (&'a Supply, u16)> {
        let counts = data.holdout.supplies.iter().map(|(id, supply)| (supply, self.count(id)));
        counts.filter(|(_, count)| *count > 0)
    }

    pub fn covers(&self, needs: &[SupplyCount]) -> bool {
        needs.iter().all(|need| self.count(need.supply.id()) >= need.count)
    }

    pub(super) fn push(&mut self, item: Ref<Supply>) {
        self.0.push(item);
    }

    /// Takes out the one that was added last.
    pub(super) fn pop(&mut self) -> Option<Ref<Supply>> {
        self.0.pop()
    }

    /// Takes out the last added of those that are wanted.
    pub(super) fn pop_where(&mut self, wanted: impl Fn(Id<Supply>) -> bool) -> Option<Ref<Supply>> {
        let index = self.0.iter().rposition(|held| wanted(held.id()))?;
        Some(self.0.remove(index))
    }

    /// Takes out the oldest of one kind.
    pub(super) fn remove(&mut self, id: Id<Supply>) -> Option<Ref<Supply>> {
        let index = self.ids().position(|held| held == id)?;
        Some(self.0.remove(index))
    }

    /// Takes out all that are wanted, asking about each once and in order.
    pub(super) fn remove_where(&mut self, mut wanted: impl FnMut(Id<Supply>) -> bool) -> Inventory {
        self.0.extract_if(.., |item| wanted(item.id())).collect()
    }

    pub(super) fn append(&mut self, other: Inventory) {
        self.0.extend_from_slice(&other.0);
    }

    pub(super) fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        data.holdout.supplies.link(self.0.iter_mut())
    }
}

impl FromIterator<Ref<Supply>> for Inventory {
    fn from_iter<I: IntoIterator<Item = Ref<Supply>>>(items: I) -> Self {
        Inventory(Vec::from_iter(items).into())
    }
}
