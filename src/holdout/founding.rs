//! A new town and its desert, from a charter.

use super::ground::{self, Spot};
use super::minds::Mind;
use super::state::{Room, Site, Today, Town, Zone};
use super::{Arrival, Citizen, Heap, Place, Seat, State};
use crate::base::{BlockPos, Random};
use crate::data::{Does, GameData, Loot, Temperament};

/// In every twenty citizens.
const TEMPERAMENTS: [(Temperament, usize); 6] = [
    (Temperament::Scavenger, 7),
    (Temperament::Builder, 5),
    (Temperament::Daredevil, 3),
    (Temperament::Hoarder, 2),
    (Temperament::Shirker, 2),
    (Temperament::Thief, 1),
];

/// In moves from zone to zone, which are never diagonal.
pub fn distance(from: BlockPos, to: BlockPos) -> i32 {
    (from.x - to.x).abs() + (from.y - to.y).abs()
}

fn citizens(data: &GameData, arrival: &Arrival, random: &mut Random) -> Vec<Citizen> {
    let (holdout, charter) = (&data.holdout, &arrival.charter);
    let mut names: Vec<&String> = holdout.words.citizens.iter().collect();
    random.shuffle(&mut names);
    let is_free =
        |name: &&String| **name != arrival.name && arrival.friends.iter().all(|it| it.name != **name);
    let mut names = charter
        .citizens
        .iter()
        .chain(names.into_iter().filter(|name| !charter.citizens.contains(name)))
        .filter(is_free);
    let temperaments: Vec<Temperament> =
        TEMPERAMENTS.iter().flat_map(|&(it, count)| [it].repeat(count)).collect();
    let citizen = |seat: Seat| {
        let friend = seat.index().checked_sub(1).and_then(|index| arrival.friends.get(index));
        let (face, temperament) =
            (random.below(200) as u8, temperaments[seat.index() * 7 % temperaments.len()]);
        let points = holdout.rules.kinds[charter.kind as usize].points + random.below(130) as u32;
        let name = if seat == Seat::PLAYER {
            Some(&arrival.name)
        } else {
            friend.map(|it| &it.name).or_else(|| names.next())
        };
        Citizen {
            name: name.cloned().unwrap_or(format!("Stranger {}", seat.0)),
            face: friend.map_or(face, |it| it.face),
            temperament: friend.map_or(temperament, |it| it.temperament),
            profession: arrival.profession.filter(|_| seat == Seat::PLAYER),
            soul_points: friend.map_or(points, |it| it.points),
            place: Place::Town,
            pos: if seat == Seat::PLAYER { Spot::Forum } else { Spot::House(seat) }.doorstep(),
            points: 0,
            bag: Heap::default(),
            chest: Heap::default(),
            house: 0,
            thirst: Default::default(),
            wounded: false,
            infected: false,
            terrified: false,
            ghoul: None,
            death: None,
            nights_camped: 0,
            nights_watched: 0,
            today: Today::default(),
            given: 0,
            taken: 0,
            complaints: Default::default(),
            witnesses: Default::default(),
            is_friend: friend.is_some(),
            notes: Default::default(),
            free_at: 0,
            mind: (seat != Seat::PLAYER)
                .then(|| Mind::new(charter.seed.part("minds").at((seat.0.into(), 0)))),
        }
    };
    (0..holdout.rules.citizens).map(Seat).map(citizen).collect()
}

impl State {
    pub(super) fn found(data: &GameData, arrival: &Arrival) -> State {
        let (holdout, charter) = (&data.holdout, &arrival.charter);
        let (kind, mut random) =
            (&holdout.rules.kinds[charter.kind as usize], charter.seed.part("desert").stream());
        let site = |(id, construction): (_, &crate::data::Construction)| {
            let built = kind.prebuilt.iter().any(|it| it.id() == id);
            let unlocked = construction.blueprint.is_none() || kind.unlocked.iter().any(|it| it.id() == id);
            Site { kind: holdout.constructions.refer(id), unlocked, labour: 0, built, damage: 0 }
        };
        let side = random.within(kind.zones.ends());
        let mut state = State {
            id: arrival.id.clone(),
            charter: charter.clone(),
            commands: 0,
            day: 1,
            minute: 0,
            nights_agreed: arrival.nights,
            random: charter.seed.part("holdout").stream(),
            citizens: citizens(data, arrival, &mut charter.seed.part("citizens").stream()),
            town: Town {
                name: charter.town_name(data),
                well: 0,
                bank: Heap::default(),
                gate_open: false,
                sites: holdout.constructions.iter().map(site).collect(),
                officers: [None; 2],
                scans: 0,
                souls_washed: 0,
                chart: Default::default(),
                log: Vec::new(),
                forum: Vec::new(),
                fell_on: None,
                last_standing: None,
            },
            side,
            zones: vec![Zone::default(); (side * side) as usize],
            attack: 0,
            nights: Vec::new(),
            posts_made: 0,
            made: 0,
            used: 0,
        };
        state.fill_well(random.within(kind.well.ends()) as u32 * u32::from(charter.water) / 10);
        state.lay_out_desert(data, &mut random);
        let food = holdout.supplies.iter().find(|(_, it)| it.does == Does::Food).map(|(id, _)| id);
        for seat in state.seats() {
            let food = food.map(|id| state.make(data, id));
            state[seat].bag.0.extend(food);
        }
        state
    }

    fn heap_of(&mut self, data: &GameData, loot: &Loot, count: usize, random: &mut Random) -> Heap {
        let picks: Vec<_> = (0..count)
            .filter_map(|_| random.pick_weighted(loot.iter().map(|(it, weight)| (it.id(), *weight))))
            .collect();
        Heap(picks.into_iter().map(|id| self.make(data, id)).collect())
    }

    fn lay_out_desert(&mut self, data: &GameData, random: &mut Random) {
        let (holdout, centre) = (&data.holdout, self.centre());
        let (rules, kind) = (&holdout.rules, &holdout.rules.kinds[self.charter.kind as usize]);
        for zone in self.all_zones().filter(|&zone| zone != centre) {
            let crowd = (distance(zone, centre) - 1).min(8) as f32 * kind.zombies;
            self[zone].zombies =
                (crowd * 3.0 * random.fraction() * random.fraction() + random.fraction()) as u16;
            self[zone].finds = random.within(rules.good_finds.ends()) as u8;
        }
        let mut far: Vec<BlockPos> =
            self.all_zones().filter(|&zone| (3..=13).contains(&distance(zone, centre))).collect();
        random.shuffle(&mut far);
        let kinds: Vec<_> = holdout.ruins.iter().collect();
        for (zone, &(id, ruin)) in far
            .split_off(far.len().saturating_sub(kind.ruins.into()))
            .into_iter()
            .zip(kinds.iter().cycle().skip(random.below(kinds.len())))
        {
            self[zone].ruin = Some(holdout.ruins.refer(id));
            self[zone].buried =
                if random.percent(rules.buried.0) { random.within(rules.buried.1.ends()) as u8 } else { 0 };
            self[zone].hidden =
                self.heap_of(data, &ruin.loot, random.within(rules.ruin_finds.ends()) as usize, random);
        }
        far.sort_by_key(|&zone| !(4..=7).contains(&distance(zone, centre)));
        let key = holdout.supplies.iter().find(|(_, it)| it.does == Does::Key).map(|(id, _)| id);
        for zone in far.drain(..usize::from(kind.great_ruins).min(far.len())).collect::<Vec<_>>() {
            let (great, locks) = (&rules.great_ruin, usize::from(rules.great_ruin.locked));
            for number in 0..ground::RUIN_ROOMS {
                let locked = number < locks;
                let mut cache = self.heap_of(
                    data,
                    if locked { &great.locked_loot } else { &great.loot },
                    if locked { 2 } else { 1 },
                    random,
                );
                cache.0.extend(
                    key.filter(|_| (locks..2 * locks).contains(&number)).map(|id| self.make(data, id)),
                );
                self[zone].rooms.push(Room { locked, cache });
            }
            random.shuffle(&mut self[zone].rooms);
        }
        random.shuffle(&mut far);
        let chests = rules.chests.iter().flat_map(|(chest, count)| [chest.id()].repeat((*count).into()));
        for (zone, chest) in far.into_iter().filter(|&zone| distance(zone, centre) <= 8).zip(chests) {
            let chest = self.make(data, chest);
            self[zone].hidden.0.push(chest);
        }
    }
}
