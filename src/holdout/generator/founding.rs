//! A new town's citizens, works and desert. The order of every random draw is part of the generator.

use super::layout::{GATE, RUIN_ROOMS, Spot};
use super::{character, maze};
use crate::base::{BlockPos, Random};
use crate::data::{GameData, LootEntry, SupplyEffect, Temperament, TimeOfDay};
use crate::holdout::charter::USUAL_TENTHS;
use crate::holdout::desert::{DesertBounds, Room, Zone};
use crate::holdout::minds::Mind;
use crate::holdout::town::Town;
use crate::holdout::{Arrival, Charter, Citizen, Controller, Inventory, Place, Seat, SeatSet, Site, State};
use std::ops::RangeInclusive;

/// How many of every twenty citizens have each temperament.
const TEMPERAMENTS: [(Temperament, usize); 6] = [
    (Temperament::Scavenger, 7),
    (Temperament::Builder, 5),
    (Temperament::Daredevil, 3),
    (Temperament::Hoarder, 2),
    (Temperament::Shirker, 2),
    (Temperament::Thief, 1),
];
/// Shares no factor with twenty, so that stepping by it meets each of them and neighbours differ.
const TEMPERAMENT_STRIDE: usize = 7;
const FACES: usize = 200;
/// The most soul points that a stranger has above what the town asks.
const SPARE_SOUL_POINTS: usize = 130;

// Distances from the town, in zones.
const RUIN_DISTANCES: RangeInclusive<i32> = 3..=13;
/// Generator 2 puts most ruins where a day's walk can reach.
const NEAR_RUIN_DISTANCES: RangeInclusive<i32> = 2..=5;
const MOST_NEAR_RUINS: usize = 7;
const GREAT_RUIN_DISTANCES: RangeInclusive<i32> = 4..=7;
const FURTHEST_CHEST: i32 = 8;

impl Charter {
    pub fn town_name(&self, data: &GameData) -> String {
        if !self.name.is_empty() {
            return self.name.clone();
        }
        let names = &data.for_generator(self.generator).holdout.words.towns;
        let mut random = self.seed.part("town's name").stream();
        let first = random.pick(&names.first).map_or("", String::as_str);
        let second = random.pick(&names.second).map_or("", String::as_str);
        format!("{first} {second}")
    }
}

/// The town as it is before its first dawn.
pub fn found(data: &GameData, arrival: &Arrival) -> State {
    let charter = &arrival.charter;
    // Generator 2's ruins, plans and traits are all in patches.
    let data = if charter.generator.is_first() { data.for_generator(charter.generator) } else { data };
    let kind = charter.kind.rules(data);
    let mut random = charter.seed.part("desert").stream();
    let side = random.within(kind.zones.ends());
    let mut state = State {
        id: arrival.id.clone(),
        charter: charter.clone(),
        commands: 0,
        day: 1,
        time: TimeOfDay::default(),
        nights_agreed: arrival.nights,
        random: charter.seed.part("holdout").stream(),
        citizens: citizens(data, arrival),
        town: town(data, charter).into(),
        bounds: DesertBounds { side },
        zones: vec![Zone::default(); (side * side) as usize],
        attack: 0,
        nights: Default::default(),
        posts_made: 0,
        items_made: 0,
        items_used: 0,
        sharing: None,
        banned: Default::default(),
        sequels: Vec::new(),
        wave_sides: Default::default(),
        later_waves: Vec::new(),
    };
    if !charter.generator.is_first() {
        character::give(data, arrival, &mut state);
    }
    let plan = state.town.plan(data);
    for seat in state.seats() {
        state[seat].pos = if seat == Seat::FOUNDER { Spot::Forum } else { Spot::House(seat) }.doorstep(plan);
    }
    let usual_rations = random.within(kind.well.ends()) as u32;
    state.fill_well(usual_rations * u32::from(charter.water) / u32::from(USUAL_TENTHS));
    DesertMaker { data, state: &mut state, random }.make();
    if let Some(food) = data.holdout.supply_with(SupplyEffect::Food) {
        for seat in state.seats() {
            let meal = state.create(data, food);
            state[seat].bag.push(meal);
        }
    }
    state
}

/// The mind with which the computer plays a seat.
pub fn new_mind(charter: &Charter, seat: Seat) -> Mind {
    Mind::new(charter.seed.part("minds").at((seat.0.into(), 0)))
}

fn town(data: &GameData, charter: &Charter) -> Town {
    let kind = charter.kind.rules(data);
    let constructions = &data.holdout.constructions;
    let sites = constructions.iter().map(|(id, construction)| {
        let unlocked = construction.blueprint.is_none() || kind.unlocked.iter().any(|it| it.id() == id);
        Site {
            built: kind.prebuilt.iter().any(|it| it.id() == id),
            ..Site::new(constructions.refer(id), unlocked)
        }
    });
    Town {
        name: charter.town_name(data),
        well: 0,
        bank: Inventory::default(),
        gate_open: false,
        sites: sites.collect(),
        officers: Default::default(),
        scans: 0,
        souls_washed: 0,
        map: Default::default(),
        old_log: Vec::new(),
        forum: Vec::new(),
        fell_on: None,
        last_standing: None,
        log: Vec::new(),
        acclaimed: None,
        affairs: Default::default(),
    }
}

/// The founder, their friends, and then strangers.
fn citizens(data: &GameData, arrival: &Arrival) -> Vec<Citizen> {
    let charter = &arrival.charter;
    let mut random = charter.seed.part("citizens").stream();
    let mut stock_names: Vec<&String> = data.holdout.words.citizens.iter().collect();
    random.shuffle(&mut stock_names);
    stock_names.retain(|name| !charter.citizens.contains(name));
    let is_free =
        |name: &&String| **name != arrival.name && arrival.friends.iter().all(|it| it.name != **name);
    let mut names = charter.citizens.iter().chain(stock_names).filter(is_free);
    let mut friends = arrival.friends.iter();

    let mut citizens = Vec::new();
    for seat in (0..data.holdout.rules.citizens).map(Seat) {
        let mut citizen = stranger(data, charter, seat, &mut random);
        if seat == Seat::FOUNDER {
            citizen.name = arrival.name.clone().into();
            citizen.profession = arrival.profession;
            citizen.life.days_as_hero = arrival.past.days_as_hero;
            citizen.life.met_before = arrival.past.met.clone();
            citizen.controller = Controller::Person;
            citizen.mind = None;
        } else if let Some(friend) = friends.next() {
            citizen.name = friend.name.clone().into();
            citizen.face = friend.face;
            citizen.temperament = friend.temperament;
            citizen.soul_points = friend.points;
            citizen.friend_of = SeatSet::of(Seat::FOUNDER);
        } else if let Some(name) = names.next() {
            citizen.name = name.clone().into();
        }
        citizens.push(citizen);
    }
    citizens
}

fn stranger(data: &GameData, charter: &Charter, seat: Seat, random: &mut Random) -> Citizen {
    let temperaments: Vec<_> = TEMPERAMENTS.iter().flat_map(|&(it, count)| [it].repeat(count)).collect();
    let face = random.below(FACES) as u8;
    let soul_points = charter.kind.rules(data).points + random.below(SPARE_SOUL_POINTS) as u32;
    Citizen {
        name: format!("Stranger {}", seat.0).into(),
        face,
        temperament: temperaments[seat.index() * TEMPERAMENT_STRIDE % temperaments.len()],
        profession: None,
        soul_points,
        place: Place::Town,
        pos: GATE[0],
        action_points: 0,
        bag: Inventory::default(),
        chest: Inventory::default(),
        house: 0,
        thirst: Default::default(),
        wounded: false,
        infected: false,
        terrified: false,
        ghoul_hunger: None,
        death: None,
        nights_camped: 0,
        nights_watched: 0,
        today: Default::default(),
        given: 0,
        taken: 0,
        complaints: SeatSet::default(),
        witnesses: SeatSet::default(),
        friend_of: SeatSet::default(),
        notes: Default::default(),
        busy_until: TimeOfDay::default(),
        mind: Some(new_mind(charter, seat)),
        controller: Controller::Computer,
        tenant: None,
        life: Default::default(),
        vices: Default::default(),
        ties: Default::default(),
        fatigue: 0,
        crime: None,
    }
}

/// Fills an empty desert.
struct DesertMaker<'a> {
    data: &'a GameData,
    state: &'a mut State,
    random: Random,
}

impl DesertMaker<'_> {
    fn make(mut self) {
        let bounds = self.state.bounds;
        let kind = self.state.charter.kind.rules(self.data);
        self.scatter_zombies_and_finds();

        let mut free: Vec<BlockPos> =
            bounds.zones().filter(|&zone| RUIN_DISTANCES.contains(&bounds.distance_home(zone))).collect();
        self.random.shuffle(&mut free);
        let near_zones = self.near_ruin_zones(usize::from(kind.ruins));
        free.retain(|zone| !near_zones.contains(zone));
        let mut ruin_zones =
            free.split_off(free.len().saturating_sub(usize::from(kind.ruins) - near_zones.len()));
        ruin_zones.extend(near_zones);
        self.place_ruins(ruin_zones);

        free.sort_by_key(|&zone| !GREAT_RUIN_DISTANCES.contains(&bounds.distance_home(zone)));
        for zone in free.drain(..usize::from(kind.great_ruins).min(free.len())) {
            self.place_great_ruin(zone);
        }

        self.random.shuffle(&mut free);
        free.retain(|&zone| bounds.distance_home(zone) <= FURTHEST_CHEST);
        self.hide_chests(free);
    }

    /// The zones of two in three of so many ruins. Generator 1 keeps none near on purpose.
    fn near_ruin_zones(&mut self, ruins: usize) -> Vec<BlockPos> {
        let bounds = self.state.bounds;
        if self.state.charter.generator.is_first() {
            return Vec::new();
        }
        let mut zones: Vec<BlockPos> = bounds
            .zones()
            .filter(|&zone| NEAR_RUIN_DISTANCES.contains(&bounds.distance_home(zone)))
            .collect();
        self.random.shuffle(&mut zones);
        zones.truncate((2 * ruins).div_ceil(3).min(MOST_NEAR_RUINS));
        zones
    }

    fn scatter_zombies_and_finds(&mut self) {
        let bounds = self.state.bounds;
        let zombies_per_zone_out = self.state.charter.kind.rules(self.data).zombies;
        let random = &mut self.random;
        for pos in bounds.zones().filter(|&zone| zone != bounds.town_zone()) {
            let crowd = (bounds.distance_home(pos) - 1).min(8) as f32 * zombies_per_zone_out;
            let zone = &mut self.state[pos];
            zone.zombies = (crowd * 3.0 * random.fraction() * random.fraction() + random.fraction()) as u16;
            zone.finds = random.within(self.data.holdout.rules.good_finds.ends()) as u8;
        }
    }

    /// Takes the kinds of ruin in turn, from a random first one. Generator 2 shuffles them first.
    fn place_ruins(&mut self, zones: Vec<BlockPos>) {
        let holdout = &self.data.holdout;
        let mut kinds: Vec<_> = holdout.ruins.iter().collect();
        if !self.state.charter.generator.is_first() {
            self.random.shuffle(&mut kinds);
        }
        let first = self.random.below(kinds.len());
        for (zone, &(id, ruin)) in zones.into_iter().zip(kinds.iter().cycle().skip(first)) {
            self.state[zone].ruin = Some(holdout.ruins.refer(id));
            if self.random.percent(holdout.rules.buried.chance) {
                self.state[zone].buried = self.random.within(holdout.rules.buried.digs.ends()) as u8;
            }
            let finds = self.random.within(holdout.rules.ruin_finds.ends());
            self.state[zone].hidden = self.roll_loot(&ruin.loot, finds);
        }
    }

    /// Each locked room has a key in a room that is not locked.
    fn place_great_ruin(&mut self, zone: BlockPos) {
        let rules = &self.data.holdout.rules.great_ruin;
        let locks = usize::from(rules.locked);
        for number in 0..RUIN_ROOMS {
            let locked = number < locks;
            let mut loot =
                if locked { self.roll_loot(&rules.locked_loot, 2) } else { self.roll_loot(&rules.loot, 1) };
            if (locks..2 * locks).contains(&number)
                && let Some(key) = self.data.holdout.supply_with(SupplyEffect::Key)
            {
                loot.push(self.state.create(self.data, key));
            }
            self.state[zone].rooms.push(Room { locked, loot });
        }
        self.random.shuffle(&mut self.state[zone].rooms);
        if !self.state.charter.generator.is_first() {
            self.state[zone].maze = Some(maze::make(self.data, &mut self.random));
        }
    }

    fn hide_chests(&mut self, zones: Vec<BlockPos>) {
        let chests =
            self.data.holdout.rules.chests.iter().flat_map(|it| [it.supply.id()].repeat(it.count.into()));
        for (zone, id) in zones.into_iter().zip(chests) {
            let chest = self.state.create(self.data, id);
            self.state[zone].hidden.push(chest);
        }
    }

    fn roll_loot(&mut self, table: &[LootEntry], count: i32) -> Inventory {
        let mut loot = Inventory::default();
        for _ in 0..count {
            if let Some(id) = self.random.pick_weighted(table.iter().map(|it| (it.supply.id(), it.weight))) {
                loot.push(self.state.create(self.data, id));
            }
        }
        loot
    }
}
