//! The figures of play. Times are in turns, which are minutes; distances are in grids; chances are in percent.

use super::positional::positional;
use super::{Category, PushRules, Span, Species};
use crate::base::{Dice, along_curve};
use serde::Deserialize;

/// Points in rising order, read along straight lines.
pub type Curve = Vec<(f32, f32)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub start_minute: u16,
    /// Daylight from 0 to 1, by the minute of the day.
    pub daylight: Curve,
    pub day_sight: u8,
    pub dungeon_sight: u8,
    /// Treetops and crags are made out this far behind one that is in sight.
    pub skyline: u8,
    /// In blocks.
    pub charting: u8,
    pub gate_closes_after: u16,
    /// What a step on slow ground or in water takes, in percent of a turn.
    pub slow_step: u16,
    /// A hostile creature this near interrupts a walk even if it has not seen the hero.
    pub alarm_distance: u8,
    /// Words for the country, each up to a danger level.
    pub order: Vec<(u8, String)>,
    pub autosave_seconds: u16,
    pub hero: HeroRules,
    pub combat: CombatRules,
    #[serde(default)]
    pub pushes: PushRules,
    pub life: LifeRules,
    pub loot: LootRules,
    pub trade: TradeRules,
    pub frontier: FrontierRules,
    pub jobs: JobRules,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeroRules {
    pub top_level: u8,
    /// The experience needed, by level.
    pub experience: Curve,
    pub pack_lines: usize,
    pub carrying: Carrying,
    pub healing: Recovery,
    pub mana_return: Recovery,
    /// The percentages of health, mana and spell power that a point of a stat above 10 adds.
    pub stat_worth: f32,
    pub food: Food,
    /// Turns of light at the start.
    pub fuel: i32,
    pub bare_armour: i32,
    pub fists: Dice,
    /// Percentages of full health lost each turn.
    pub starving: f32,
    pub drowning: f32,
    pub recall_delay: Span,
    /// The health that blood magic takes for each point of mana.
    pub blood_price: i32,
    pub searching: Searching,
    /// The levels at which a talent is picked.
    #[serde(default)]
    pub picks: Vec<u8>,
    /// The percentage that a talent's dice grow by with each level.
    #[serde(default)]
    pub talent_growth: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CombatRules {
    pub odds: OddsLimits,
    /// The skill that a plus of accuracy adds.
    pub skill_a_plus: i32,
    /// The percentage of force that the hero's armour stops, by armour.
    pub soak: Curve,
    pub range: ShotRange,
    pub saving: Saving,
    /// The chance that ammunition breaks when it hits.
    pub breakage: f32,
    /// The chance that unresisted chaos mutates or confuses.
    pub chaos: f32,
    /// The chances that a confused step goes astray, and that a stunned hero fumbles a spell.
    pub stumbling: f32,
    pub fumbling: f32,
    /// The percentage that a trap's damage grows by with each depth.
    pub trap_growth: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LifeRules {
    /// By a creature's level.
    pub health: Curve,
    pub armour: Curve,
    pub skill: Curve,
    pub experience: Curve,
    /// The percentage that is added to the dice of its blows and abilities.
    #[serde(default)]
    pub ferocity: Curve,
    /// How far off a hero with no stealth is noticed.
    pub notice: i32,
    /// The chances each turn that one who is awake, and one asleep close by, notices such a hero.
    pub heeding: f32,
    pub waking: f32,
    pub healing: CreatureHealing,
    /// A hunter gives up after this long without sight of the hero.
    pub hunt_lasts: u16,
    /// How many times as many creatures there are after dark.
    pub night: f32,
    /// The chances that a group on the surface is each of these.
    pub harmless: f32,
    pub crossing_water: f32,
    pub uniques: f32,
    /// In a block of a place, by day. A garrison is a third of this.
    pub townsfolk: u8,
    /// The percentage of them who are out after dark.
    pub out_at_night: f32,
    /// Turns for each percent that a remembered unique heals.
    pub unique_heals_every: u16,
    /// The chance that a remembered unique is met on a floor instead.
    pub unique_follows: f32,
    /// Groups on a floor, by depth; the share of them that sleep; and the turns between newcomers.
    pub groups: Curve,
    pub asleep: f32,
    pub newcomer_every: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LootRules {
    pub categories: Vec<(Category, f32)>,
    /// The mean of a heap, by depth.
    pub gold: Curve,
    /// The mean plus of enchanted gear, and the chances that gear is enchanted and has an ego, by depth.
    pub plus: Curve,
    pub enchanted: Curve,
    pub ego: Curve,
    pub artifact: ArtifactChances,
    /// On a floor.
    pub items: Span,
    pub heaps: Span,
    pub traps: Span,
    pub chests: Span,
    pub vault: f32,
    pub trapped_chest: f32,
    /// Of a dropped thing, by the population from 0 to 1.
    pub half_life: Curve,
    pub most_plus: i8,
    pub recharge_risk: RechargeRisk,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TradeRules {
    /// From plain to Arcane.
    pub rungs: [RungWares; 4],
    /// What a shop pays, in percent of value; and at most, for a potion or scroll that is not known.
    pub pays: u32,
    pub pays_for_unknown: u32,
    /// The value of a plus and of a charge. A shop must pay less for one than any way of adding it costs.
    pub plus_value: u32,
    pub charge_value: u32,
    pub house_lines: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RungWares {
    pub level: u8,
    /// In percent of the shop's own.
    pub lines: u16,
    pub mean_plus: f32,
    pub ego: f32,
}

positional! {
    /// How often each kind of job is offered.
    pub struct JobWeights {
        pub bounty: f32,
        pub hunt: f32,
        pub fetch: f32,
        pub letter: f32,
        /// Winning a place back.
        pub restore: f32,
        /// Killing a dungeon's keeper.
        pub keeper: f32,
    }
}

/// What jobs ask and pay.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JobRules {
    pub most: usize,
    pub kinds: JobWeights,
    pub heads: Span,
    /// In blocks: how far from the place the quarry lives, and how far round that spot.
    pub reach: i32,
    pub range: i32,
    /// The chance for each block there that it holds one.
    pub plenty: f32,
    /// The pay for one head, by level; the other jobs pay so many heads.
    pub pay: Curve,
    pub hunt_heads: u32,
    pub fetch_heads: u32,
    pub restore_heads: u32,
    pub letter_a_block: u32,
    pub parcels: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FrontierRules {
    /// At a place won back.
    pub restoring: LawRise,
    /// The rise along that place's road home.
    pub road: f32,
    /// At a dungeon whose keeper is killed.
    pub keeper: LawRise,
    pub return_after: u16,
    /// Winning a place back is worth as much experience as this many of the local creatures.
    pub glory: f32,
    /// The health of a captain or a den, in percent of a local creature's.
    pub captain: u16,
    /// In a wild place, from village to great city.
    pub dens: [u8; 4],
    pub settlers: u8,
    /// A settlement's goods are of the local danger level, up to this.
    pub best_goods: u8,
}

positional! {
    /// The pounds that can be carried without slowing.
    pub struct Carrying {
        pub base: f32,
        pub per_might: f32,
    }
}

positional! {
    /// What comes back each turn: points, and a percentage of the whole.
    pub struct Recovery {
        pub points: f32,
        pub percent: f32,
    }
}

positional! {
    /// Turns of food.
    pub struct Food {
        pub at_start: i32,
        pub most: i32,
    }
}

positional! {
    /// A hidden trap this near may be noticed each turn, with this chance and 3 more for each point of wits.
    pub struct Searching {
        pub reach: u8,
        pub chance: f32,
    }
}

positional! {
    /// The limits of the chance that a blow lands.
    pub struct OddsLimits {
        pub least: f32,
        pub most: f32,
    }
}

positional! {
    /// How far shots and spells fly.
    pub struct ShotRange {
        pub hero: u8,
        pub creature: u8,
    }
}

positional! {
    /// The chance of a saving throw between equals, and what each level of difference adds.
    pub struct Saving {
        pub base: f32,
        pub per_level: f32,
    }
}

positional! {
    /// The percentage of a creature's health that comes back each turn.
    pub struct CreatureHealing {
        pub usual: f32,
        pub regenerating: f32,
    }
}

positional! {
    /// The chances that a find is an artifact.
    pub struct ArtifactChances {
        pub ordinary: f32,
        pub fine: f32,
    }
}

positional! {
    /// The chance that recharging destroys, and what each charge left adds.
    pub struct RechargeRisk {
        pub base: f32,
        pub per_charge: f32,
    }
}

positional! {
    /// How much the law, from 0 to 255, rises at a deed, and how many blocks off that is still felt.
    pub struct LawRise {
        pub amount: f32,
        pub reach: f32,
    }
}

/// A kind of creature's figures, from its level and its percentages.
pub struct Vitals {
    pub health: i32,
    pub armour: i32,
    pub skill: i32,
    pub experience: u32,
}

impl Rules {
    /// The word for country of this danger level.
    pub fn order_word(&self, danger: u8) -> &str {
        self.order.get(self.order_rank(danger)).map_or("", |(_, word)| word)
    }

    /// Which of the words for country goes with this danger level, from 0 for the most orderly.
    pub fn order_rank(&self, danger: u8) -> usize {
        self.order.iter().take_while(|(limit, _)| danger > *limit).count()
    }

    pub fn is_orderly(&self, danger: u8) -> bool {
        self.order.first().is_some_and(|(limit, _)| danger <= *limit)
    }

    pub fn vitals(&self, species: &Species) -> Vitals {
        self.vitals_at(species, species.level)
    }

    /// The percentage of their dice that a species' blows and abilities do.
    pub fn strength_of(&self, species: &Species) -> i32 {
        self.strength_at(species.level)
    }

    pub fn strength_at(&self, level: u8) -> i32 {
        100 + along_curve(&self.life.ferocity, level.into()) as i32
    }

    /// As if the species were of another level.
    pub fn vitals_at(&self, species: &Species, level: u8) -> Vitals {
        let read =
            |curve, percent: u16| (along_curve(curve, level.into()) * f32::from(percent) / 100.0).round();
        Vitals {
            health: (read(&self.life.health, species.health) as i32).max(1),
            armour: read(&self.life.armour, species.armour) as i32,
            skill: read(&self.life.skill, 100) as i32,
            experience: read(&self.life.experience, species.experience) as u32,
        }
    }

    /// The chance in percent that a blow lands.
    pub fn odds(&self, skill: i32, armour: i32) -> f32 {
        let skill = skill.max(1) as f32;
        (100.0 * skill / (skill + armour.max(0) as f32))
            .max(self.combat.odds.least)
            .min(self.combat.odds.most)
    }
}
