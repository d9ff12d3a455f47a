//! Kinds of item, their egos and artifacts, and the shops that sell them.

use super::defaults::hundred;
use super::table::{Ref, entry};
use super::{Aim, Effect, Hazard, Name, Perk, Power, Span, Spell, SpriteSet};
use crate::base::Dice;
use serde::Deserialize;

/// In the order that the pack is sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Category {
    Book,
    Potion,
    Scroll,
    Wand,
    Staff,
    Tool,
    /// And fuel: whatever is used up without being a potion or a scroll.
    Food,
    /// Shot from a launcher.
    Ammunition,
    /// Made to be thrown.
    Missile,
    Weapon,
    Launcher,
    Shield,
    Body,
    Helm,
    Cloak,
    Gloves,
    Boots,
    Ring,
    Amulet,
    Light,
    /// Opened where it lies.
    Chest,
    Gold,
}

impl Category {
    pub fn is_worn(self) -> bool {
        (Category::Weapon..=Category::Light).contains(&self)
    }

    pub fn is_armour(self) -> bool {
        (Category::Shield..=Category::Boots).contains(&self)
    }

    pub fn is_weapon(self) -> bool {
        matches!(self, Category::Weapon | Category::Launcher)
    }

    pub fn is_charged(self) -> bool {
        matches!(self, Category::Wand | Category::Staff)
    }

    pub fn stacks(self) -> bool {
        matches!(
            self,
            Self::Potion | Self::Scroll | Self::Food | Self::Ammunition | Self::Missile | Self::Gold
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Shot {
    Stone,
    Arrow,
    Quarrel,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ItemKind {
    pub id: String,
    /// Singular, such as "long sword" or "potion of Speed".
    pub name: String,
    pub description: String,
    pub category: Category,
    /// Potions and scrolls have none: each world deals them a look from `flavours.ron`.
    pub sprite: Option<Ref<SpriteSet>>,
    /// The depth from which it is found.
    pub level: u8,
    /// Its weight against the others of its category. With 0 it is never found, only sold as a staple.
    #[serde(default = "hundred")]
    pub commonness: u16,
    pub price: u32,
    /// In pounds.
    pub weight: f32,
    /// How many are found together.
    pub pile: Option<Span>,
    /// A shot does the launcher's and the ammunition's together.
    pub damage: Option<Dice>,
    #[serde(default)]
    pub armour: u8,
    #[serde(default)]
    pub two_handed: bool,
    /// What a launcher shoots, or ammunition is.
    pub shot: Option<Shot>,
    /// A light that needs fuel.
    #[serde(default)]
    pub burns: bool,
    /// While worn; for a tool, while carried.
    #[serde(default)]
    pub perks: Vec<Perk>,
    /// When used. A thrown potion or missile has it where it lands.
    pub power: Option<Power>,
    /// What a thrown potion also leaves, within a grid of where it breaks.
    pub splash: Option<Name<Hazard>>,
    /// Of a new wand or staff.
    pub charges: Option<Span>,
    /// Turns before a tool can be used again.
    #[serde(default)]
    pub cooldown: u16,
    #[serde(default)]
    pub spells: Vec<Ref<Spell>>,
}
entry!(ItemKind, "item");

impl ItemKind {
    pub const SPLASH_RADIUS: u8 = 1;

    /// Its splash, as a power.
    pub fn splash_power(&self) -> Option<Power> {
        Some(Power { aim: Aim::Ball(Self::SPLASH_RADIUS), effects: vec![Effect::Lay(self.splash.clone()?)] })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ego {
    pub id: String,
    /// Follows the item's name, such as "of Frost".
    pub name: String,
    pub fits: Vec<Category>,
    pub level: u8,
    /// Added to the item's.
    pub price: u32,
    pub perks: Vec<Perk>,
}
entry!(Ego, "ego");

/// There is at most one of each in a game.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Artifact {
    pub id: String,
    pub name: String,
    pub description: String,
    pub kind: Ref<ItemKind>,
    pub sprite: Ref<SpriteSet>,
    pub level: u8,
    pub price: u32,
    /// To a weapon's accuracy and damage, or to armour.
    pub plus: i8,
    pub perks: Vec<Perk>,
    /// With the turns before it can be used again.
    pub power: Option<(Power, u16)>,
}
entry!(Artifact, "artifact");

/// Each is the name of one that is not yet known, and its look.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flavours {
    pub potions: Vec<(String, Ref<SpriteSet>)>,
    pub scrolls: Vec<(String, Ref<SpriteSet>)>,
}

/// What a trade deals in. Its id is the trade's; a trade with no entry stores things instead.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shop {
    pub id: String,
    /// It buys and sells these, each with its weight in the stock.
    pub wares: Vec<(Category, f32)>,
    /// Never run out, unless they are rationed.
    pub staples: Vec<Ref<ItemKind>>,
    /// Staples that are listed last of all, so that adding one moves no other option.
    #[serde(default)]
    pub sundries: Vec<Ref<ItemKind>>,
    /// Staples of which all its shops together sell only one, and one more for every `ration_every` depths reached.
    #[serde(default)]
    pub rationed: Vec<Ref<ItemKind>>,
    #[serde(default)]
    pub ration_every: u8,
    /// Lines of other stock, at the plain rung.
    pub lines: u8,
    /// Of an item's value, in percent.
    #[serde(default = "hundred")]
    pub markup: u16,
    /// Its item level is the hero's greatest depth.
    #[serde(default)]
    pub follows_depth: bool,
}
entry!(Shop, "shop");
