//! What things are called and look like, as far as the hero knows.

use super::Item;
use crate::data::words::{counted, with_article};
use crate::data::{Category, GameData, Id, Ref, SpriteSet};
use crate::world::World;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A viewer's name, which is shown in place of a companion's or a captain's own. The rules never read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LentName {
    /// What the viewer is known by in chat.
    pub key: String,
    pub name: String,
    pub in_place_of: String,
}

/// How this game shows things that the rules know by other names.
pub struct Looks {
    /// For each kind of potion and scroll, the look that this world gives it.
    flavours: Vec<Option<(String, Ref<SpriteSet>)>>,
    pub lent_names: Vec<LentName>,
}

impl Looks {
    /// What is shown for the companion or captain who has this name.
    pub fn called<'a>(&'a self, name: &'a str) -> &'a str {
        self.lent_names.iter().find(|lent| lent.in_place_of == name).map_or(name, |lent| &lent.name)
    }

    pub fn deal(world: &World) -> Looks {
        let data = &world.data;
        let seed = world.spec.seed;
        let mut random = seed.part("flavours").stream();
        // Dealt from the end. Looks added since the world's generator go last, so that they change no other.
        let mut deck = |known: &[(String, Ref<SpriteSet>)], all: &[(String, Ref<SpriteSet>)]| {
            let mut added = all.get(known.len()..).unwrap_or_default().to_vec();
            seed.part("added flavours").stream().shuffle(&mut added);
            let mut known = known.to_vec();
            random.shuffle(&mut known);
            [added, known].concat()
        };
        let mut potions = deck(&world.tables().flavours.potions, &data.flavours.potions);
        let mut scrolls = deck(&world.tables().flavours.scrolls, &data.flavours.scrolls);
        let looks = data.items.iter().map(|(_, kind)| match kind.category {
            Category::Potion => potions.pop(),
            Category::Scroll => scrolls.pop(),
            _ => None,
        });
        Looks { flavours: looks.collect(), lent_names: Vec::new() }
    }
}

/// Names items, as far as the hero knows them.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    data: &'a GameData,
    looks: &'a Looks,
    /// The ids of the kinds learned.
    learned: &'a BTreeSet<String>,
    /// As on a shop's shelf: a kind not yet learned shows its true name, and not its look.
    is_labelled: bool,
}

impl<'a> Names<'a> {
    pub(in crate::adventure) fn new(
        data: &'a GameData,
        looks: &'a Looks,
        learned: &'a BTreeSet<String>,
    ) -> Self {
        Self { data, looks, learned, is_labelled: false }
    }

    /// For one who knows every kind, or none.
    pub(in crate::adventure) fn knowing(data: &'a GameData, looks: &'a Looks, knows_all: bool) -> Self {
        Self { data, looks, learned: const { &BTreeSet::new() }, is_labelled: knows_all }
    }

    pub fn labelled(self) -> Self {
        Self { is_labelled: true, ..self }
    }

    fn disguise(self, item: &Item) -> Option<&'a str> {
        let (name, _) = self.looks.flavours[item.kind.id().index()].as_ref()?;
        (!self.is_labelled && !self.learned.contains(item.kind.name())).then_some(name.as_str())
    }

    pub fn is_known(self, item: &Item) -> bool {
        self.disguise(item).is_none()
    }

    pub fn sprite(self, item: &Item) -> Id<SpriteSet> {
        let artifact = item.artifact.as_ref().map(|artifact| &self.data.artifacts[artifact].sprite);
        let look = self.looks.flavours[item.kind.id().index()].as_ref().map(|(_, sprite)| sprite);
        if look.is_some() && self.is_labelled && !self.learned.contains(item.kind.name()) {
            // Its look would name the unknown ones in the hero's pack.
            let is_potion = item.category(self.data) == Category::Potion;
            let labelled = if is_potion { "potion_labelled" } else { "scroll_labelled" };
            return self.data.sprites.find(labelled).unwrap_or(self.data.kit.parcel.id());
        }
        artifact
            .or(look)
            .or(self.data.items[&item.kind].sprite.as_ref())
            .unwrap_or(&self.data.kit.parcel)
            .id()
    }

    /// The name of one, with its plusses and charges, and no article.
    pub fn bare(self, item: &Item) -> String {
        let kind = &self.data.items[&item.kind];
        let mut name = match &item.artifact {
            Some(artifact) => self.data.artifacts[artifact].name.clone(),
            None => self.disguise(item).unwrap_or(&kind.name).to_string(),
        };
        if let Some(ego) = &item.ego {
            name += &format!(" {}", self.data.egos[ego].name);
        }
        if item.accuracy != 0 || item.damage != 0 {
            name += &format!(" ({:+}, {:+})", item.accuracy, item.damage);
        }
        if item.armour != 0 {
            name += &format!(" [{:+}]", item.armour);
        }
        if kind.category.is_charged() {
            name += &format!(" ({})", counted(item.charges, "charge"));
        }
        name
    }

    /// As in a list: "arrow ×12".
    pub fn counted(self, item: &Item) -> String {
        match (item.category(self.data), item.count) {
            (Category::Gold, count) => format!("{count} gold"),
            (_, 1) => self.bare(item),
            (_, count) => format!("{} ×{count}", self.bare(item)),
        }
    }

    /// With an article, where it takes one.
    pub fn in_sentence(self, item: &Item) -> String {
        let name = self.counted(item);
        let category = item.category(self.data);
        let stands_alone =
            item.count > 1 || item.artifact.is_some() || matches!(category, Category::Book | Category::Gold);
        if stands_alone { name } else { with_article(&name) }
    }
}
