//! Creatures, and traps.

use super::defaults::hundred;
use super::positional::positional;
use super::table::{Ref, entry};
use super::words::Tone;
use super::{
    ActorRules, Dungeon, Effect, Element, Faction, Hazard, Kin, Name, Power, Span, SpriteSet, Status,
    Terrain, Trigger, When,
};
use crate::base::Dice;
use serde::Deserialize;

/// A kind of creature.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    pub id: String,
    /// Lower case, unless it is a unique's own name.
    pub name: String,
    pub description: String,
    pub sprite: Ref<SpriteSet>,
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
    /// Left out, it follows from temper and kin.
    pub faction: Option<Faction>,
    /// With this, inns offer it for hire, at this percentage of the fee in `allies.ron`.
    pub fee: Option<u16>,
    /// What one may be called as the hero's companion.
    #[serde(default)]
    pub names: Vec<String>,
    /// It strikes with all of these each turn.
    #[serde(default)]
    pub blows: Vec<Blow>,
    #[serde(default, rename = "talents")]
    pub abilities: Vec<Ability>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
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
    #[serde(default)]
    pub loot: LootChances,
}
entry!(Species, "creature");

positional! {
    /// The chances in percent that a creature carries each. A unique always has both.
    #[derive(Default)]
    pub struct LootChances {
        pub gold: u8,
        pub item: u8,
    }
}

/// Whether a creature fights.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Temper {
    /// Strolls about, and makes way for the hero.
    Peaceful,
    /// Runs from the hero.
    Shy,
    /// Keeps to itself, until it or its settlement is struck or robbed.
    Wary,
    /// Attacks the enemies of its faction on sight.
    #[default]
    Hostile,
}

/// A natural attack.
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
#[serde(rename = "Talent", deny_unknown_fields)]
pub struct Ability {
    /// As in "The drake breathes fire."
    pub text: String,
    /// It is used on about one in so many of the turns when it would do any good.
    pub one_in: u8,
    pub power: Power,
    /// As in "The drake draws a deep breath." With this, the ability takes a turn to ready, and then strikes the
    /// grids that it was aimed at, which the hero is shown.
    pub warning: Option<String>,
}

impl Ability {
    /// The mean over the turns when it would do any good.
    pub fn damage_a_turn(&self) -> f32 {
        self.power.mean_damage() / f32::from(self.one_in)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Habit {
    /// Comes in a group of this size, which wakes together.
    Pack(Span),
    /// Comes with lesser creatures.
    Escort(Kin, Span),
    /// Backs away from its target, to use its abilities.
    KeepsRange,
    /// Runs when badly hurt.
    Coward,
    /// Lies unseen until an enemy is two grids away.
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
    /// As an ally, it is attacked before anyone else, by all but uniques.
    Lures,
    /// Never moves.
    Rooted,
    /// While it hunts, it sometimes makes another. The young give no experience and do not breed.
    Breeds,
    /// A melee blow that does not kill it cuts it in two. The new half gives no experience and does not split.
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
    /// Turns its enemies' bolts back.
    Reflects,
    /// Uses this power as it dies.
    Explodes(Power),
    /// Though peaceful, it uses its blows on a hero who stands beside it.
    Pilfers,
    /// A hazard does nothing to it.
    Unharmed(Name<Hazard>),
    /// Kicks a barrel or a brazier at its target, when it stands by one that is in line.
    KicksProps,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Habitat {
    Wild(Terrain),
    /// A place with people.
    Streets,
    /// Only where a settlement's rooms or the rules put it.
    Outland,
}

/// The species that the rules themselves place.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roles {
    pub den: Ref<Species>,
    pub settler: Ref<Species>,
}

impl Species {
    /// For a habit that holds no value.
    #[inline(always)]
    pub fn has(&self, habit: Habit) -> bool {
        self.habits.iter().any(|own| std::mem::discriminant(own) == std::mem::discriminant(&habit))
    }

    pub fn enters_deep_water(&self) -> bool {
        self.habits.iter().any(|habit| matches!(habit, Habit::Swims | Habit::Flies | Habit::Aquatic))
    }

    /// Whether it can be summoned, or come as an escort.
    pub fn can_be_summoned(&self) -> bool {
        !self.unique
            && self.temper == Temper::Hostile
            && matches!(self.faction(), Faction::Wild | Faction::Lawless)
            && !self.has(Habit::Rooted)
            && !self.habitat.contains(&Habitat::Outland)
    }

    pub fn is_living(&self) -> bool {
        self.kin.is_living()
    }

    pub fn faction(&self) -> Faction {
        self.faction.unwrap_or(match (self.temper, self.kin) {
            (Temper::Peaceful, _) => Faction::Law,
            (Temper::Wary, _) => Faction::Rilmani,
            (Temper::Shy, _) | (_, Kin::Beast | Kin::Vermin | Kin::Plant | Kin::Ooze) => Faction::Wild,
            (Temper::Hostile, _) => Faction::Lawless,
        })
    }

    /// Its triggers for an occasion: those that its habits stand for, and its own. One that frenzies never runs.
    pub fn triggers_on(&self, when: When, rules: &ActorRules) -> Vec<Trigger> {
        let shared = self.habits.iter().filter_map(|habit| match habit {
            Habit::Frenzies => Some(&rules.frenzy),
            Habit::Coward if !self.has(Habit::Frenzies) => Some(&rules.cowardice),
            Habit::Splits => Some(&rules.splitting),
            _ => None,
        });
        let explosions = self.habits.iter().filter_map(|habit| match habit {
            Habit::Explodes(power) if when == When::Dies => Some(Trigger {
                text: Some("bursts".into()),
                tone: Tone::Danger,
                ..Trigger::new(when, power.clone())
            }),
            _ => None,
        });
        shared
            .chain(&self.triggers)
            .filter(|trigger| trigger.when == when)
            .cloned()
            .chain(explosions)
            .collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trap {
    pub id: String,
    pub name: String,
    /// Said when the hero sets it off.
    pub text: String,
    pub sprite: Ref<SpriteSet>,
    pub depths: Span,
    /// On whoever sets it off. Damage grows with depth.
    pub effects: Vec<Effect>,
}
entry!(Trap, "trap");
