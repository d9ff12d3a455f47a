//! One citizen's state.

use super::desert::ZoneNotes;
use super::event::Crime;
use super::life::{Life, Ties, Vices};
use super::minds::Mind;
use super::shared::Shared;
use super::sharing::Tenant;
use super::town::ByOffice;
use super::{Controller, Inventory, Profession, Seat, SeatSet, Side, WatchOrder};
use crate::base::{BlockPos, GridPos};
use crate::data::{
    Bulk, Factor, Factors, GameData, HoldoutRules, Minutes, Supply, SupplyEffect, Tally, Temperament,
    TimeOfDay,
};
use serde::{Deserialize, Serialize};

/// The hunger at which a ghoul dies.
pub const FATAL_HUNGER: u8 = 100;
/// The most action points that modifiers and choices can give.
pub(super) const MOST_POINTS: u8 = 99;
/// What each complaint takes off a citizen's standing.
const COMPLAINT_PENALTY: i32 = 8;

/// Where a citizen is. Citizens in the same place see each other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    Town,
    Desert(BlockPos),
    /// Inside a zone's great ruin.
    Ruin(BlockPos),
}

/// How long a citizen has gone without water. A dry night when dehydrated kills.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub enum Thirst {
    #[default]
    Quenched,
    Thirsty,
    Dehydrated,
}

/// What killed a citizen. How each is stored is in `stored.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeathCause {
    EatenByGhoul,
    GhoulHunger,
    NightOutside,
    ExposedAsGhoul,
    Infection,
    Watch,
    Gallows,
    Horde,
    Thirst,
    Misadventure,
    Poison,
    Withdrawal,
}

/// When and how a citizen died.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(u16, DeathCause)", into = "(u16, DeathCause)")]
pub struct Death {
    pub day: u16,
    pub cause: DeathCause,
}

/// The part of a citizen's state that each morning clears.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Today {
    /// The rations drawn from the well.
    pub drawn: u8,
    /// The supplies taken from the bank.
    pub withdrawn: u8,
    pub drank: bool,
    pub ate: bool,
    pub stole: bool,
    pub scanned: bool,
    pub used_knack: bool,
    /// The rites performed as shaman.
    pub rites: u8,
    /// What is left of a technician's points, which only build.
    pub building_points: u8,
    #[serde(rename = "camps")]
    pub is_camping: bool,
    #[serde(rename = "watches")]
    pub is_on_watch: bool,
    /// Whom this citizen follows.
    pub leader: Option<Seat>,
    pub votes: ByOffice,
    /// The steps left in a great ruin.
    pub air: u16,
    /// Was left behind in a zone that had been held, and is not pinned until they next stop to search.
    #[serde(rename = "has_opening")]
    pub may_retreat: bool,
    /// In a shared town: whether the person is ready for the attack, and the time that their own commands have taken.
    #[serde(default)]
    pub is_ready: bool,
    #[serde(default)]
    pub spent: Minutes,
    /// The posts written in their own words.
    #[serde(default)]
    pub posts: u8,
    /// Their wall, if they are on the watch.
    #[serde(default)]
    pub post: Side,
    /// What they do about each wave after the first, unless they give another order for it.
    #[serde(default)]
    pub standing_order: WatchOrder,
    #[serde(default)]
    pub next_order: Option<WatchOrder>,
    /// Whether the attack stops between its waves, for their order.
    #[serde(default)]
    pub keeps_vigil: bool,
    /// Their vote on the day's event, and whether a viewer chose it.
    #[serde(default)]
    pub choice: Option<u8>,
    /// Whether a viewer or an argument has settled it, so that their mind leaves it alone.
    #[serde(default)]
    pub is_choice_ordered: bool,
    /// The index of the site that they would upgrade tonight.
    #[serde(default)]
    pub upgrade: Option<u8>,
    /// Something other than a ration has stood in for today's water.
    #[serde(default)]
    pub is_quenched: bool,
    #[serde(default)]
    pub has_framed: bool,
}

/// One of the town's people.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Citizen {
    pub name: Shared<String>,
    /// Which of the citizens' sprites is theirs.
    pub face: u8,
    pub temperament: Temperament,
    pub profession: Option<Profession>,
    /// What they had on arriving.
    pub soul_points: u32,
    pub place: Place,
    pub pos: GridPos,
    #[serde(rename = "points")]
    pub action_points: u8,
    pub bag: Inventory,
    pub chest: Inventory,
    /// An index into the rules' houses.
    pub house: u8,
    pub thirst: Thirst,
    pub wounded: bool,
    pub infected: bool,
    pub terrified: bool,
    /// Only a ghoul has one.
    #[serde(rename = "ghoul")]
    pub ghoul_hunger: Option<u8>,
    pub death: Option<Death>,
    pub nights_camped: u8,
    /// Each night on the watch adds one, and each night off it takes one away.
    pub nights_watched: u8,
    pub today: Today,
    /// The worth of the goods and labour that they have given to the town.
    pub given: u32,
    /// The worth of what they have taken from it.
    pub taken: u32,
    /// Those who have complained of them.
    pub complaints: SeatSet,
    /// Those who have seen them at a crime.
    pub witnesses: SeatSet,
    /// The people whom they came with, have followed or were freed by.
    #[serde(rename = "is_friend", with = "super::stored::friend_of")]
    pub friend_of: SeatSet,
    /// What they have seen and not yet brought home to the town's map.
    pub notes: Shared<ZoneNotes>,
    /// When their last command ends. A person's can be later than the town's clock.
    #[serde(rename = "free_at")]
    pub busy_until: TimeOfDay,
    /// What the computer remembers of playing this seat. It is kept while a person plays it.
    pub(super) mind: Option<Mind>,
    #[serde(default)]
    pub controller: Controller,
    /// None for the computer's own citizens, and for the one person in a town that is not shared.
    #[serde(default)]
    pub tenant: Option<Tenant>,
    #[serde(default)]
    pub life: Shared<Life>,
    #[serde(default)]
    pub vices: Vices,
    #[serde(default)]
    pub ties: Ties,
    /// The action points that the next morning will be short of.
    #[serde(default)]
    pub fatigue: u8,
    /// The last that their witnesses saw.
    #[serde(default)]
    pub crime: Option<Crime>,
}

impl Citizen {
    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    pub fn is_ghoul(&self) -> bool {
        self.ghoul_hunger.is_some()
    }

    pub fn is_person(&self) -> bool {
        self.controller == Controller::Person
    }

    pub fn is_in_town(&self) -> bool {
        self.place == Place::Town
    }

    pub fn is_out_with_no_camp(&self) -> bool {
        !self.is_in_town() && !self.today.is_camping
    }

    pub fn is_shunned(&self, rules: &HoldoutRules) -> bool {
        self.complaints.len() >= rules.complaints_to_shun
    }

    /// What the town thinks of them. The computer's citizens follow those whose standing is high enough.
    pub fn standing(&self) -> i32 {
        self.given as i32 - self.taken as i32 - COMPLAINT_PENALTY * self.complaints.len() as i32
    }

    pub fn bag_size(rules: &HoldoutRules, factors: &Factors) -> usize {
        rules.bag_size.saturating_add_signed(factors[Factor::Bag].into())
    }

    pub fn has_room(&self, rules: &HoldoutRules, factors: &Factors) -> bool {
        self.bag.len() < Citizen::bag_size(rules, factors)
    }

    /// The one thing in the bag that is not light.
    pub fn load<'a>(&self, data: &'a GameData) -> Option<&'a Supply> {
        self.bag.supplies(data).find(|supply| supply.bulk != Bulk::Light)
    }

    /// A thief passes for a hoarder.
    pub fn seeming_temperament(&self) -> Temperament {
        if self.temperament == Temperament::Thief { Temperament::Hoarder } else { self.temperament }
    }

    pub fn is_hurt(&self) -> bool {
        self.wounded || self.infected
    }

    /// The zombies that their house keeps out.
    pub fn door(&self, rules: &HoldoutRules, factors: &Factors) -> u32 {
        factors.added_to(Factor::Door, rules.houses[usize::from(self.house)].defence.into())
    }

    pub(super) fn count(&mut self, tally: Tally, more: u32) {
        let count = self.life.tallies.entry(tally).or_default();
        *count = count.saturating_add(more);
    }

    pub fn nights_survived(&self, today: u16) -> u16 {
        self.death.map_or(today, |death| death.day).saturating_sub(1)
    }

    /// A latecomer does not count those before they came.
    pub fn own_nights(&self, today: u16) -> u16 {
        let missed = self.tenant.as_ref().map_or(0, |tenant| tenant.since.saturating_sub(1));
        self.nights_survived(today).saturating_sub(missed)
    }

    /// For nights survived, most of all in town, and for all that they have given it.
    pub fn score(&self, data: &GameData, today: u16) -> u32 {
        let rules = &data.holdout.life.score;
        let nights = u32::from(self.own_nights(today));
        let outside = nights.min(self.nights_camped.into());
        let for_nights =
            u32::from(rules.night_inside) * (nights - outside) + u32::from(rules.night_outside) * outside;
        (for_nights + self.given).saturating_sub(self.taken)
    }

    /// The action points that a morning, a drink or a meal gives.
    pub fn max_action_points(&self, rules: &HoldoutRules, factors: &Factors) -> u8 {
        let points =
            factors.added_to(Factor::Points, rules.action_points.into()).min(MOST_POINTS.into()) as u8;
        points.saturating_sub(self.wounded.into())
    }

    /// What in the bag would refill today's action points, with the water first.
    pub fn refills<'a>(&self, data: &'a GameData) -> impl Iterator<Item = &'a Supply> + use<'a> {
        let water_refills = !self.today.drank && self.thirst != Thirst::Dehydrated;
        let water = self.bag.first_with(data, SupplyEffect::Water).filter(|_| water_refills);
        let food = self.bag.first_with(data, SupplyEffect::Food).filter(|_| !self.today.ate);
        water.into_iter().chain(food)
    }

    /// Today's action points, with those that the bag's water and food would give.
    pub fn points_in_reach(&self, data: &GameData, factors: &Factors) -> i32 {
        let refill = i32::from(self.max_action_points(&data.holdout.rules, factors));
        i32::from(self.action_points) + refill * self.refills(data).count() as i32
    }

    /// The percent chance that a search finds something.
    pub fn search_chance(&self, rules: &HoldoutRules, factors: &Factors) -> f32 {
        let is_scavenger = self.profession == Some(Profession::Scavenger);
        factors.chance(
            Factor::Search,
            rules.search.chance + if is_scavenger { rules.professions.scavenger } else { 0.0 },
        )
    }
}
