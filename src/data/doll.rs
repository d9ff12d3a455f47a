//! `doll.ron`: the parts that the hero's figure is put together from.

use super::table::{Fault, Name, Ref, Table};
use super::{Category, ItemKind, SpriteSet};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Doll {
    /// A clear sprite, as large as every part. The figure is drawn into its place on the atlas.
    pub canvas: Ref<SpriteSet>,
    /// A people that is not listed has the first.
    pub peoples: Vec<PeopleParts>,
    pub classes: Vec<ClassParts>,
    pub gear: Vec<GearPart>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PeopleParts {
    pub id: String,
    pub head: Ref<SpriteSet>,
    pub hands: Ref<SpriteSet>,
    /// The pixels by which all but the legs and boots are raised.
    pub stature: i8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassParts {
    /// The class's sprite, which these stand in for. A class with any other is drawn as that alone.
    pub id: String,
    pub torso: Ref<SpriteSet>,
    pub legs: Ref<SpriteSet>,
    /// Shown when no helm is worn.
    pub hat: Ref<SpriteSet>,
}

/// How some kinds of item look when worn. A kind that is not listed has the first of its category.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GearPart {
    pub category: Category,
    pub sprite: Ref<SpriteSet>,
    pub items: Vec<Name<ItemKind>>,
}

impl Doll {
    pub(super) fn link(&mut self, sprites: &Table<SpriteSet>) -> Result<(), Fault> {
        sprites.link([&mut self.canvas])?;
        sprites.link(self.peoples.iter_mut().flat_map(|it| [&mut it.head, &mut it.hands]))?;
        sprites.link(self.classes.iter_mut().flat_map(|it| [&mut it.torso, &mut it.legs, &mut it.hat]))?;
        sprites.link(self.gear.iter_mut().map(|it| &mut it.sprite))
    }

    pub fn part_for(&self, kind: &ItemKind) -> Option<&Ref<SpriteSet>> {
        let alike = || self.gear.iter().filter(|it| it.category == kind.category);
        let own = alike().find(|it| it.items.iter().any(|item| item.as_str() == kind.id));
        own.or(alike().next()).map(|it| &it.sprite)
    }
}
