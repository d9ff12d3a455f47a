//! Figures worked out from the whole state, for the rules and for the function that builds a view.

mod circumstances;
mod factors;
mod honours;

use super::charter::USUAL_TENTHS;
use super::desert::Maze;
use super::generator::layout::{Footing, RuinShape};
use super::watch::Watcher;
use super::{Citizen, Inventory, Landmark, Office, Place, Profession, Seat, Side, State, WAVES, ZoneNote};
use crate::base::{BlockPos, GridPos};
use crate::data::{BuildingEffect, Factor, Factors, GameData, HoldoutRules, KindRules, SupplyEffect};
use serde::{Deserialize, Serialize};

/// The equal slices that a day's range of attacks is cut into. Each scan rules one out.
const ESTIMATE_SLICES: u32 = 16;
const FEWEST_SLICES_LEFT: u32 = 3;

/// Camping is less safe at fewer zones than this from the town.
const SAFE_CAMPING_DISTANCE: i32 = 4;
// Points of the percent chance of living through a night outside.
const CAMPING_LOSS_PER_ZONE_NEARER: i32 = 8;
const CAMPING_LOSS_PER_ZOMBIE: i32 = 3;
const BEST_CAMPING_CHANCE: i32 = 95;

/// The least and the most zombies that an attack can have.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackRange {
    pub least: u32,
    pub most: u32,
}

impl AttackRange {
    /// Before a charter or souls change it. This formula is fixed.
    pub fn of_day(day: u16) -> AttackRange {
        let cube = |root: f64| root * root * root;
        let day = f64::from(day);
        let rate = if day <= 3.0 { 0.75 } else { 1.1 };
        let least = rate * cube(0.75 * (day - 1.0).max(1.0) + 2.5);
        let most = if day == 1.0 { 0.5 } else { rate } * cube(0.75 * day + 3.5);
        AttackRange { least: least.round() as u32, most: most.round() as u32 }
    }

    /// At a charter's strength, in tenths of the usual.
    pub fn at_strength(self, tenths: u8) -> AttackRange {
        let scaled = |zombies: u32| zombies.saturating_mul(tenths.into()) / u32::from(USUAL_TENTHS);
        AttackRange { least: scaled(self.least), most: scaled(self.most) }
    }
}

/// The parts of the town's defence, as they would be with the gate shut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Defence {
    pub fence: u32,
    pub buildings: u32,
    pub bank_objects: u32,
    pub guardians: u32,
    pub watch: u32,
    pub houses: u32,
    /// What events and special things in the bank add.
    pub makeshift: u32,
    pub reserve: u32,
}

impl Defence {
    pub fn total(self) -> u32 {
        self.walls() + self.watch
    }

    /// All but the watch. It holds wherever the horde comes from.
    pub fn walls(self) -> u32 {
        self.fence
            + self.buildings
            + self.bank_objects
            + self.guardians
            + self.houses
            + self.makeshift
            + self.reserve
    }
}

/// A state with its data, for reading.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub data: &'a GameData,
    pub state: &'a State,
}

impl<'a> Query<'a> {
    fn rules(self) -> &'a HoldoutRules {
        &self.data.holdout.rules
    }

    fn kind(self) -> &'a KindRules {
        self.state.charter.kind.rules(self.data)
    }

    // The night.

    /// Today's, with the charter's strength but before souls.
    pub fn attack_range(self) -> AttackRange {
        AttackRange::of_day(self.state.day).at_strength(self.state.charter.attack)
    }

    /// Souls draw more zombies, wherever they are, until they are washed.
    pub fn with_souls(self, attack: u32) -> u32 {
        if !self.kind().souls {
            return attack;
        }
        let dead = self.state.citizens.len() as u32 - self.state.living_count();
        let unwashed = dead.saturating_sub(self.state.town.souls_washed);
        attack + (u64::from(attack) * u64::from(self.rules().attack_per_soul * unwashed) / 100) as u32
    }

    /// What the town knows of tonight's attack, if anything.
    ///
    /// Each scan takes a slice off one end of the range, chosen at random among the slices that do not hold the
    /// attack. Bounds that closed in on it in proportion could be solved for it.
    pub fn estimate(self) -> Option<AttackRange> {
        let state = self.state;
        let scans_needed = if self.kind().told_estimate { 0 } else { self.rules().scans_for_estimate };
        let narrowing_scans = u32::from(state.town.scans.checked_sub(scans_needed)?);
        let range = self.attack_range();
        let width = u64::from(range.most.saturating_sub(range.least)) + 1;
        let slice_start =
            |slice: u32| range.least + (width * u64::from(slice) / u64::from(ESTIMATE_SLICES)) as u32;
        let true_slice =
            (1..ESTIMATE_SLICES).filter(|&slice| slice_start(slice) <= state.attack).count() as u32;

        let mut random = state.charter.seed.part("estimate").at((state.day.into(), 0)).stream();
        let mut slices = 0..ESTIMATE_SLICES;
        for _ in 0..narrowing_scans.min(ESTIMATE_SLICES - FEWEST_SLICES_LEFT) {
            let wrong_slice = slices.start + random.below(slices.len() - 1) as u32;
            if wrong_slice < true_slice {
                slices.start += 1;
            } else {
                slices.end -= 1;
            }
        }
        let least = slice_start(slices.start);
        let most = slice_start(slices.end).saturating_sub(1);
        Some(AttackRange { least: self.with_souls(least), most: self.with_souls(most) })
    }

    /// The sides that tonight's waves are making for, if the town has a tower and an estimate.
    pub fn sighted_sides(self) -> Option<[Side; WAVES]> {
        let is_seen = self.kind().told_estimate || self.state.town.scans >= self.rules().scans_for_estimate;
        (is_seen && self.state.town.has(self.data, BuildingEffect::Watchtower))
            .then_some(self.state.wave_sides)
    }

    pub fn watcher(self, town_factors: Factors, citizen: &'a Citizen) -> Watcher<'a> {
        let has_battlements = self.state.town.has(self.data, BuildingEffect::Battlements);
        Watcher {
            data: self.data,
            citizen,
            factors: self.factors_with(town_factors, citizen),
            has_battlements,
        }
    }

    pub fn defence(self) -> Defence {
        self.defence_with(&self.town_factors())
    }

    /// A devastated town has none. Each watcher counts for one wave, unless none is expected at their wall.
    pub fn defence_with(self, town_factors: &Factors) -> Defence {
        let rules = self.rules();
        let town = &self.state.town;
        if town.fell_on.is_some() {
            return Defence::default();
        }
        let built = town.sites.iter().filter(|site| site.built).map(|site| site.defence(self.data)).sum();
        let flat = i32::from(town_factors[Factor::Defence]);
        let mut defence = Defence {
            fence: rules.base_defence,
            buildings: town_factors.scaled(Factor::Walls, built).saturating_add_signed(flat.min(0)),
            bank_objects: town.bank.count_with(self.data, SupplyEffect::Defence) as u32,
            makeshift: flat.max(0) as u32,
            reserve: town.affairs.reserve.into(),
            ..Defence::default()
        };
        let sighted = std::cell::LazyCell::new(|| self.sighted_sides());
        let mut all_houses = 0;
        for citizen in self.state.citizens.iter().filter(|it| it.is_alive()) {
            all_houses += u32::from(rules.houses[usize::from(citizen.house)].defence);
            if citizen.profession == Some(Profession::Guardian) && citizen.is_in_town() {
                defence.guardians += rules.guardian_defence;
            }
            if citizen.today.is_on_watch
                && citizen.is_in_town()
                && sighted.is_none_or(|sides| sides.contains(&citizen.today.post))
            {
                defence.watch += self.watcher(*town_factors, citizen).strength();
            }
        }
        defence.houses = all_houses * rules.house_share / 100;
        defence
    }

    /// The percent chance that a citizen who camped where they are would live through the night.
    pub fn camping_chance(self, seat: Seat, factors: &Factors) -> i32 {
        let rules = self.rules();
        let citizen = &self.state[seat];
        let pos = self.state.zone_of(seat);
        let zone = &self.state[pos];
        let covers = citizen.bag.supplies(self.data).filter_map(|it| match it.effect {
            SupplyEffect::Cover { bonus } => Some(bonus),
            _ => None,
        });
        let zones_too_near = (SAFE_CAMPING_DISTANCE - self.state.bounds.distance_home(pos)).max(0);

        let mut chance =
            rules.camping.first_night + i32::from(self.kind().camping) + i32::from(factors[Factor::Camping]);
        chance += i32::from(covers.max().unwrap_or(0));
        if let Some(ruin) = &zone.ruin {
            chance += i32::from(self.data.holdout.ruins[ruin].cover);
        }
        if citizen.profession == Some(Profession::Survivalist) {
            chance += rules.professions.survivalist.camping_bonus;
        }
        chance -= rules.camping.loss_per_night * i32::from(citizen.nights_camped);
        chance -= CAMPING_LOSS_PER_ZONE_NEARER * zones_too_near;
        chance -= CAMPING_LOSS_PER_ZOMBIE * i32::from(zone.zombies);
        chance.clamp(0, BEST_CAMPING_CHANCE)
    }

    // The desert.

    /// What the citizens in a zone count for against its zombies.
    pub fn control(self, zone: BlockPos) -> u16 {
        self.control_with(&self.town_factors(), zone)
    }

    pub fn control_with(self, town_factors: &Factors, zone: BlockPos) -> u16 {
        let counts = &self.rules().professions.control;
        let holds_zone = |it: &Citizen| it.place == Place::Desert(zone) && it.is_alive() && !it.terrified;
        let guide = self.state.town.officers[Office::Guide];
        let guide_bonus = u16::from(guide.is_some_and(|guide| holds_zone(&self.state[guide])));
        let count = |it: &Citizen| {
            let own =
                if it.profession == Some(Profession::Guardian) { counts.guardian } else { counts.usual };
            self.factors_with(*town_factors, it).added_to(Factor::Control, (own + guide_bonus).into())
        };
        let all: u32 = self.state.citizens.iter().filter(|it| holds_zone(it)).map(count).sum();
        all.min(u16::MAX.into()) as u16
    }

    pub fn is_pinned(self, seat: Seat) -> bool {
        self.is_pinned_by(seat, || self.control(self.state.zone_of(seat)))
    }

    pub fn is_pinned_by(self, seat: Seat, control: impl FnOnce() -> u16) -> bool {
        let citizen = &self.state[seat];
        let Place::Desert(zone) = citizen.place else { return false };
        let zombies = self.state[zone].zombies;
        let slips_past = citizen.profession == Some(Profession::Scout) || citizen.today.may_retreat;
        zombies > 0 && !slips_past && zombies > control()
    }

    pub fn landmark(self, zone: BlockPos) -> Option<Landmark> {
        if zone == self.state.bounds.town_zone() { Some(Landmark::Town) } else { self.state[zone].landmark() }
    }

    /// What somebody standing in a zone sees of it now.
    pub fn note(self, pos: BlockPos) -> ZoneNote {
        let zone = &self.state[pos];
        ZoneNote {
            day: self.state.day,
            time: self.state.time,
            zombies: zone.zombies,
            searched_out: zone.is_searched_out(),
            ground_items: zone.ground_items.len().min(99) as u8,
            has_soul: zone.ground_items.first_with(self.data, SupplyEffect::Soul).is_some(),
            landmark: self.landmark(pos),
        }
    }

    pub fn maze(self, place: Place) -> Option<&'a Maze> {
        if let Place::Ruin(zone) = place { self.state[zone].maze.as_ref() } else { None }
    }

    pub fn is_walkable(self, place: Place, pos: GridPos) -> bool {
        let maze = self.maze(place).map(|maze| &maze.floor);
        let footing = Footing { plan: self.state.town.plan(self.data), bounds: self.state.bounds, maze };
        footing.is_walkable(place, pos, |zone| self.landmark(zone).is_some())
    }

    /// The grids that a citizen sees in a maze.
    pub fn sight(self, factors: &Factors) -> u32 {
        factors.added_to(Factor::Sight, self.data.holdout.life.maze.sight.into()).max(1)
    }

    /// What a citizen can take from and give to: the bank, the ground, or a room's loot. A corridor has none.
    pub fn at_hand(self, seat: Seat) -> Option<&'a Inventory> {
        let citizen = &self.state[seat];
        match citizen.place {
            Place::Town => Some(&self.state.town.bank),
            Place::Desert(zone) => Some(&self.state[zone].ground_items),
            Place::Ruin(zone) => Some(
                &self.state[zone]
                    .rooms
                    .get(RuinShape::of(self.maze(citizen.place)).room_with_floor(citizen.pos)?)?
                    .loot,
            ),
        }
    }

    // Citizens.

    /// How many of the computer's living citizens would do as `leader` asks.
    pub fn trusted_by(self, leader: Seat) -> u32 {
        let standing = self.state[leader].standing() + i32::from(self.factors(leader)[Factor::Sway]);
        let nights = self.state[leader].own_nights(self.state.day);
        let trusts = |citizen: &Citizen| {
            citizen
                .mind
                .as_ref()
                .is_some_and(|mind| mind.would_trust(self.rules(), citizen, (leader, standing, nights)))
        };
        let others = self.state.seats().filter(|&seat| seat != leader).map(|seat| &self.state[seat]);
        others.filter(|it| it.is_alive() && !it.is_person() && trusts(it)).count() as u32
    }
}
