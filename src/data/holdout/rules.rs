//! The numbers of `holdout.ron`. Chances are in percent.

use super::{Construction, LootEntry, MAX_CITIZENS, Minutes, Supply, SupplyCount, TimeOfDay};
use crate::data::positional::positional;
use crate::data::table::{Fault, Ref, Table};
use crate::data::{Country, Dungeon, Feature, Ground, Span, SpriteSet};
use serde::Deserialize;
use std::num::NonZeroU8;

/// The numbers that every kind of town shares.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoldoutRules {
    pub citizens: u8,
    pub day: DayRules,
    /// What a citizen has each morning.
    pub action_points: u8,
    #[serde(rename = "bag")]
    pub bag_size: usize,
    /// The most that a citizen may take from the bank in a day.
    pub withdrawals: u8,
    #[serde(rename = "complaints")]
    pub complaints_to_shun: usize,
    /// The action points that an assault takes.
    #[serde(rename = "assault")]
    pub assault_cost: u8,
    pub base_defence: u32,
    /// What each guardian in town adds to its defence.
    #[serde(rename = "guardian")]
    pub guardian_defence: u32,
    /// The percentage of the houses' defence that counts for the town.
    pub house_share: u32,
    pub watch: WatchRules,
    /// The levels of a house, lowest first.
    pub houses: Vec<House>,
    /// The action points that converting one scrap takes.
    #[serde(rename = "converting")]
    pub convert_cost: u8,
    /// What the workshop can make from scrap.
    pub converts_to: Vec<Ref<Supply>>,
    pub search: SearchRules,
    /// How many good finds a zone starts with.
    pub good_finds: Span,
    /// What a good find is.
    pub finds: Vec<LootEntry>,
    /// How many finds a ruin holds.
    pub ruin_finds: Span,
    pub buried: BuriedRules,
    /// The chests that every desert hides.
    pub chests: Vec<SupplyCount>,
    pub great_ruin: GreatRuinRules,
    /// The chance of killing a zombie with no weapon.
    #[serde(rename = "bare_hands")]
    pub unarmed_kill_chance: f32,
    #[serde(rename = "fleeing")]
    pub flee_wound_chance: f32,
    pub camping: CampingRules,
    pub ghoul: GhoulRules,
    pub rain: RainRules,
    pub called_rain: RainDanceRules,
    /// The percentage that each unwashed soul adds to the attack.
    #[serde(rename = "soul")]
    pub attack_per_soul: u32,
    /// The scans that it takes to get an estimate, in a town that is not told one.
    #[serde(rename = "scans")]
    pub scans_for_estimate: u8,
    /// The rites that a shaman has each day.
    pub rites: u8,
    /// What a meal of flesh takes off a ghoul's hunger.
    #[serde(rename = "flesh")]
    pub flesh_nourishment: u8,
    pub witnesses: WitnessRules,
    /// How long before the attack a portal lock keeps the gate from opening.
    pub locked_for: Minutes,
    pub growth: ZombieGrowth,
    /// The chance each night that the search tower refills an empty zone.
    #[serde(rename = "refill")]
    pub refill_chance: f32,
    #[serde(rename = "battering")]
    pub building_damage: BuildingDamage,
    pub professions: ProfessionRules,
    pub habits: Habits,
    /// The numbers of small, distant and hardcore towns.
    pub kinds: [KindRules; 3],
    /// How many small, distant and hardcore towns the menu offers.
    pub offers: [u8; 3],
    /// The hero days in a new profile.
    pub hero_days: u32,
    /// The days to be played as a hero before becoming a Mayor.
    pub mayor: u32,
    pub job: InnJobRules,
    /// The countries that a desert can look like.
    pub themes: Vec<Ref<Country>>,
    pub street: Ref<Ground>,
    pub moat: Ref<Ground>,
    /// What stands about between the houses, each equally likely. One listed twice is twice as likely.
    pub clutter: Vec<Ref<Feature>>,
    /// The town's wall with no rampart built, with one, and so on.
    pub walls: Vec<WallLook>,
    /// The dungeon whose walls and floor a great ruin has.
    pub great_ruin_look: Ref<Dungeon>,
}

/// The numbers that set one kind of town apart.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct KindRules {
    /// The zones along a side of the desert.
    pub zones: Span,
    pub ruins: u8,
    pub great_ruins: u8,
    /// The rations in the well at the start.
    pub well: Span,
    /// The zombies in a zone at the start, for each zone of its distance from the town.
    pub zombies: f32,
    #[serde(rename = "wounds")]
    pub assault_wound_chance: f32,
    /// The chance that an infection kills, each night.
    #[serde(rename = "infection")]
    pub infection_death_chance: f32,
    /// The soul points needed to join.
    pub points: u32,
    pub prebuilt: Vec<Ref<Construction>>,
    /// The constructions that need no blueprint here.
    pub unlocked: Vec<Ref<Construction>>,
    /// Whether there is an estimate before anybody scans.
    pub told_estimate: bool,
    pub assault_needs_ghoul: bool,
    /// Whether the shaman can only call rain, once a day.
    pub one_rite: bool,
    /// Each day after this one gives a hero a spiritual guide point.
    pub guide_after: Option<u16>,
    /// Whether the dead leave souls.
    pub souls: bool,
    /// Whether attacks damage buildings, and break the bank's defensive objects.
    pub damages: bool,
    /// Added to the chance of living through a night outside.
    pub camping: i16,
    /// Whether reports for outsiders leave out the zone and the town's defence.
    pub secretive: bool,
    /// How many times the usual hero days the last one standing earns, with a distinction.
    pub last_standing: Option<u8>,
}

/// One level of a citizen's house.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct House {
    pub name: String,
    pub sprite: Ref<SpriteSet>,
    pub defence: u16,
    /// The action points that building it takes.
    pub labour: u8,
    /// The materials that it takes from its owner's bag.
    pub needs: Vec<SupplyCount>,
}

/// The inside of a ruin that can be explored.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GreatRuinRules {
    /// The steps that a citizen can take inside.
    pub air: u16,
    /// How many of its rooms are locked.
    pub locked: u8,
    pub loot: Vec<LootEntry>,
    pub locked_loot: Vec<LootEntry>,
}

/// What an attack does, in a kind of town where it `damages`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingDamage {
    /// The percentage of a building that an attack as strong as the defence takes off.
    pub damage: Span,
    /// The percentage that an action point repairs.
    #[serde(rename = "mends")]
    pub repair: NonZeroU8,
    /// The chance that a defensive object breaks.
    #[serde(rename = "breaks")]
    pub break_chance: f32,
}

/// What the professions give.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProfessionRules {
    /// Added to a scavenger's chance of a find.
    pub scavenger: f32,
    pub control: ControlRules,
    /// A technician's building points each day.
    pub technician: u8,
    pub survivalist: SurvivalistRules,
}

/// How the computer's citizens behave when nobody leads them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Habits {
    /// One for each temperament, in their order.
    pub days: [DailyHabits; 6],
    /// The minutes before the attack by which a citizen means to be home.
    pub home_by: Span,
    pub scepticism: Scepticism,
    pub water: WaterThresholds,
    #[serde(rename = "ration")]
    pub ration_value: RationValue,
    #[serde(rename = "worthwhile")]
    pub site_choice: SiteChoice,
    /// The share of its worth that a site keeps while the bank cannot pay for it.
    pub patience: f32,
}

positional! {
    /// When a day starts and ends.
    pub struct DayRules {
        pub dawn: TimeOfDay,
        pub attack: TimeOfDay,
    }
}

positional! {
    /// The night watch on the battlements.
    pub struct WatchRules {
        /// What each watcher adds, apart from weapons.
        pub defence: u32,
        /// The chance of dying, for each night that a watcher has stood.
        pub death_chance: f32,
    }
}

positional! {
    /// One search of a zone.
    pub struct SearchRules {
        pub chance: f32,
        pub duration: Minutes,
    }
}

positional! {
    /// Ruins that must be dug out.
    pub struct BuriedRules {
        /// The chance that a ruin is buried.
        pub chance: f32,
        /// The action points that digging it out takes.
        pub digs: Span,
    }
}

positional! {
    /// The chance of living through a night outside.
    pub struct CampingRules {
        pub first_night: i32,
        /// What each earlier night outside takes off.
        pub loss_per_night: i32,
    }
}

positional! {
    /// Becoming a ghoul, and staying alive as one.
    pub struct GhoulRules {
        /// The chance that a meal of flesh makes one.
        pub chance: f32,
        /// At a hunger of 100 a ghoul dies.
        pub hunger_per_night: u8,
    }
}

positional! {
    /// The rain that may fall each night.
    pub struct RainRules {
        pub chance: f32,
        pub rations: Span,
    }
}

positional! {
    /// The rain that a shaman may bring.
    pub struct RainDanceRules {
        pub chance: f32,
        pub rations: u32,
    }
}

positional! {
    /// Who sees a crime.
    pub struct WitnessRules {
        /// The chance that it is seen at all.
        pub chance: f32,
        /// How many then see it.
        pub count: usize,
    }
}

positional! {
    /// What a zone's zombies may do each night.
    pub struct ZombieGrowth {
        pub multiply_chance: f32,
        pub spread_chance: f32,
    }
}

positional! {
    /// What a citizen counts for in the control of a zone.
    pub struct ControlRules {
        pub usual: u16,
        pub guardian: u16,
    }
}

positional! {
    /// What a survivalist does better.
    pub struct SurvivalistRules {
        pub forage_chance: f32,
        /// Added to the chance of living through a night outside.
        pub camping_bonus: i32,
    }
}

positional! {
    /// One temperament's chances, each morning, of planning these.
    pub struct DailyHabits {
        pub go_out_chance: f32,
        pub mind_gate_chance: f32,
    }
}

positional! {
    /// The standing that a citizen asks of a leader.
    pub struct Scepticism {
        /// What the most trusting citizen asks on the first day.
        pub least: i16,
        /// What the least trusting asks.
        pub most: i16,
        /// What each later day adds.
        pub daily: i16,
    }
}

positional! {
    /// Levels of the well, in days of water for everyone alive.
    pub struct WaterThresholds {
        /// Below this, citizens drink only when thirsty.
        pub ration_below: f32,
        /// Below this, they build for water.
        pub build_below: f32,
    }
}

positional! {
    /// The defence that citizens think one ration of water worth.
    pub struct RationValue {
        pub usual: f32,
        /// While they are building for water.
        pub when_dry: f32,
    }
}

positional! {
    /// How citizens weigh a site, in defence for each material.
    pub struct SiteChoice {
        /// The least that it must seem worth.
        pub least_worth: f32,
        /// How far either way they may misjudge it.
        pub error: f32,
    }
}

positional! {
    /// An inn's job of holding a town.
    #[derive(Clone, Copy)]
    pub struct InnJobRules {
        pub nights: Span,
        pub pay_per_night: u32,
    }
}

positional! {
    /// The pieces of one style of town wall.
    pub struct WallLook {
        pub east_west: Ref<Feature>,
        pub north_south: Ref<Feature>,
        pub corner: Ref<Feature>,
    }
}

impl WallLook {
    pub(in crate::data) fn pieces(&mut self) -> [&mut Ref<Feature>; 3] {
        [&mut self.east_west, &mut self.north_south, &mut self.corner]
    }
}

impl HoldoutRules {
    pub(in crate::data) fn link(
        &mut self,
        sprites: &Table<SpriteSet>,
        supplies: &Table<Supply>,
        constructions: &Table<Construction>,
    ) -> Result<(), Fault> {
        for loot in [&mut self.finds, &mut self.great_ruin.loot, &mut self.great_ruin.locked_loot] {
            supplies.link(loot.iter_mut().map(|entry| &mut entry.supply))?;
        }
        supplies.link(&mut self.converts_to)?;
        supplies.link(self.chests.iter_mut().map(|chests| &mut chests.supply))?;
        for house in &mut self.houses {
            supplies.link(house.needs.iter_mut().map(|need| &mut need.supply))?;
            sprites.link([&mut house.sprite])?;
        }
        for kind in &mut self.kinds {
            constructions.link(kind.prebuilt.iter_mut().chain(&mut kind.unlocked))?;
        }
        self.check()
    }

    fn check(&self) -> Result<(), Fault> {
        Fault::ensure(
            (6..=MAX_CITIZENS).contains(&self.citizens),
            "citizens",
            format!("a town has 6 to {MAX_CITIZENS} citizens"),
        )?;
        Fault::ensure(
            self.day.dawn < self.day.attack && self.day.attack.since_midnight() < Minutes::DAY,
            "day",
            "the attack comes after the morning, and before midnight",
        )?;
        for kind in &self.kinds {
            let (least, most) = kind.zones.ends();
            Fault::ensure(least >= 9 && most <= 60, "zones", "a desert is 9 to 60 zones a side")?;
        }
        Fault::ensure(!self.houses.is_empty(), "houses", "this list is empty")?;
        Fault::ensure(!self.themes.is_empty(), "themes", "this list is empty")?;
        Fault::ensure(!self.walls.is_empty(), "walls", "this list is empty")
    }
}
