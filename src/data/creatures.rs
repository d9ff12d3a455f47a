//! Creatures, and traps.

use super::table::{Ref, entry};
use super::{Dungeon, Effect, Element, Family, Kin, Power, Span, Status, Terrain};
use crate::base::Dice;
use serde::Deserialize;

pub(super) fn hundred() -> u16 {
    100
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    pub id: String,
    /// Lower case, unless it is a unique's own name.
    pub name: String,
    pub description: String,
    pub sprite: Ref<Family>,
    pub kin: Kin,
    /// The danger level or depth at which it is at home. Harmless creatures have 0.
    pub level: u8,
    #[serde(default)]
    pub unique: bool,
    /// The dungeon on whose last floor this unique waits.
    pub keeps: Option<Ref<Dungeon>>,
    /// These three are percentages of what `rules.ron` gives for its level.
    #[serde(default = "hundred")]
    pub health: u16,
    #[serde(default = "hundred")]
    pub armour: u16,
    #[serde(default = "hundred")]
    pub experience: u16,
    /// In percent of the hero's.
    #[serde(default = "hundred")]
    pub speed: u16,
    /// Its weight against the others that could appear.
    #[serde(default = "hundred")]
    pub commonness: u16,
    #[serde(default)]
    pub temper: Temper,
    /// It strikes with all of these each turn.
    #[serde(default)]
    pub blows: Vec<Blow>,
    #[serde(default)]
    pub talents: Vec<Talent>,
    #[serde(default)]
    pub habits: Vec<Habit>,
    #[serde(default)]
    pub resists: Vec<Element>,
    #[serde(default)]
    pub weak_to: Vec<Element>,
    #[serde(default)]
    pub immune: Vec<Status>,
    /// Where it lives on the surface.
    #[serde(default)]
    pub habitat: Vec<Habitat>,
    /// Percentages of warmth, on the surface.
    #[serde(default)]
    pub warmth: Span,
    #[serde(default)]
    pub dungeons: Vec<Ref<Dungeon>>,
    /// The chances in percent that it carries gold, and an item. A unique always has both.
    #[serde(default)]
    pub loot: (u8, u8),
}
entry!(Species, "creature");

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Temper {
    /// Strolls about, and makes way for the hero.
    Peaceful,
    /// Runs from the hero.
    Shy,
    /// Keeps to itself, until it or its settlement is struck or robbed.
    Wary,
    #[default]
    Hostile,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    /// As in "The wolf bites you."
    pub verb: String,
    pub damage: Option<Dice>,
    #[serde(default)]
    pub element: Element,
    /// What else happens when it lands.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// A shot, spell or breath.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talent {
    /// As in "The drake breathes fire."
    pub text: String,
    /// It is used on about one in so many of the turns when it would do any good.
    pub one_in: u8,
    pub power: Power,
    /// As in "The drake draws a deep breath." With this, the talent takes a turn to ready, and then strikes the
    /// grids that it was aimed at, which the hero is shown.
    pub warning: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Habit {
    /// Comes in a group of this size, which wakes together.
    Pack(Span),
    /// Comes with lesser creatures.
    Escort(Kin, Span),
    /// Backs away from the hero, to use its talents.
    KeepsRange,
    /// Runs when badly hurt.
    Coward,
    /// Lies unseen until the hero is two grids away.
    Ambusher,
    /// Heals quickly.
    Regenerates,
    /// Crosses deep water.
    Swims,
    /// Crosses deep water, lava and slow ground.
    Flies,
    /// Never leaves the water.
    Aquatic,
    /// Half of its steps are at random.
    Erratic,
    /// Never moves.
    Rooted,
    /// While it hunts, it sometimes makes another. The young give no experience and do not breed.
    Breeds,
    /// A melee blow that does not kill it cuts it in two.
    Splits,
    /// Steps back after it strikes.
    HitAndRun,
    /// Is hasted when badly hurt.
    Frenzies,
    /// Passes through dungeon walls.
    PassesWalls,
    Sleepless,
    /// On the surface, appears only after dark.
    Nocturnal,
    /// Turns the hero's bolts back.
    Reflects,
    /// Uses this power as it dies.
    Explodes(Power),
    /// Though peaceful, it uses its blows on a hero who stands beside it.
    Pilfers,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Habitat {
    Wild(Terrain),
    /// A place with people.
    Streets,
    /// Only where a settlement's rooms or the rules put it.
    Outland,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roles {
    pub den: Ref<Species>,
    pub settler: Ref<Species>,
}

impl Species {
    pub fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    pub fn enters_deep_water(&self) -> bool {
        self.habits.iter().any(|habit| matches!(habit, Habit::Swims | Habit::Flies | Habit::Aquatic))
    }

    /// Whether it can be summoned, or come as an escort.
    pub fn answers_calls(&self) -> bool {
        !self.unique
            && self.temper == Temper::Hostile
            && !self.has(Habit::Rooted)
            && !self.habitat.contains(&Habitat::Outland)
    }

    pub fn is_living(&self) -> bool {
        !matches!(self.kin, Kin::Undead | Kin::Construct | Kin::Elemental)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trap {
    pub id: String,
    pub name: String,
    /// Said when it goes off.
    pub text: String,
    pub sprite: Ref<Family>,
    pub depths: Span,
    /// On the hero. Damage grows with depth.
    pub effects: Vec<Effect>,
}
entry!(Trap, "trap");
