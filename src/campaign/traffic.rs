//! The roads: who sets out, how they fare, and the raiders who lie in wait.

use super::party::{PartySpec, pick_kind, pick_kind_for};
use super::{Campaign, Captain, DAY, Minute, Party, PartyId, Situation, TICK, What, random_wait};
use crate::base::{GridPos, along_curve};
use crate::data::{GameData, Role};
use crate::world::{Landmark, MouthId, PlaceId, World};

/// A party that comes this near to a warband has met it.
const MEETING_REACH: i32 = 12;
/// Raiders keep at least this far from any place's walls.
const RAIDERS_CLEARANCE: i32 = 45;
/// How much likelier a place with a watch is to send a patrol than one without.
const WATCH_PATROL_WEIGHT: f32 = 4.0;
/// The percentage of their health that members regain in a tick.
const HEALING: u8 = 2;

/// Whether parties are on the move at this time of day.
fn is_marching_time(data: &GameData, now: Minute) -> bool {
    let hours = data.campaign.traffic.hours;
    (hours.min..hours.max).contains(&((now % DAY / 60) as u8))
}

impl Campaign {
    /// Whether parties are camped for the night.
    pub fn is_night(&self, data: &GameData) -> bool {
        !is_marching_time(data, self.clock)
    }

    /// Puts on the roads those who set out before the campaign began.
    pub(super) fn open_roads(&mut self, situation: &Situation) {
        for place in self.living_places(situation) {
            for _ in 0..departures(situation, place).round() as u32 {
                let share = self.road_random.fraction();
                if let Some(party) = self.depart(situation, place) {
                    party.progress = (party.halt as f32 * share) as u32;
                }
            }
        }
        self.plan_raid(&situation.world.data);
    }

    pub(super) fn tick_traffic(&mut self, situation: &Situation) {
        let data = &*situation.world.data;
        let is_marching = is_marching_time(data, self.clock);
        for party in self.parties.iter_mut().filter(|party| party.afield == 0) {
            if is_marching && !party.has_halted() {
                let stride = TICK as u32 * u32::from(data.parties[&party.kind].pace) / 100;
                party.progress = (party.progress + stride).min(party.halt);
            }
            for member in &mut party.members {
                member.wounds = member.wounds.saturating_sub(HEALING);
            }
        }
        if is_marching {
            self.send_out(situation);
            self.meet_warbands(situation);
        }
        let has_arrived = |party: &&Party| party.role.is_traffic() && party.has_halted() && party.afield == 0;
        for id in self.parties.iter().filter(has_arrived).map(|party| party.id).collect::<Vec<_>>() {
            self.arrive(situation.world, id);
        }
        self.tick_raids(situation);
    }

    fn send_out(&mut self, situation: &Situation) {
        let hours = situation.world.data.campaign.traffic.hours;
        let ticks = f32::from(hours.max - hours.min) * 60.0 / TICK as f32;
        for place in self.living_places(situation) {
            if self.road_random.fraction() * ticks < departures(situation, place) {
                self.depart(situation, place);
            }
        }
    }

    /// Where a party could go from a place, each with the grids to it. No way leads through a place without people.
    fn destinations(&self, situation: &Situation, from: PlaceId) -> Vec<(PlaceId, u32)> {
        let is_open = |place: PlaceId| self.is_living(situation, place) && self.siege_of(place).is_none();
        let reach = |to: PlaceId| {
            let way = situation.world.way(Landmark::Place(from), to)?;
            (is_open(to) && way.places_crossed().all(is_open)).then(|| (to, way.end()))
        };
        situation.world.places.iter().filter_map(|place| reach(place.id)).collect()
    }

    fn depart(&mut self, situation: &Situation, from: PlaceId) -> Option<&mut Party> {
        let world = situation.world;
        if self.siege_of(from).is_some() {
            return None;
        }
        let destinations = self.destinations(situation, from);
        let nearness = |&(to, grids): &(PlaceId, u32)| (to, 1e6 / (grids as f32 * grids as f32).max(1.0));
        let to = self.road_random.pick_weighted(destinations.iter().map(nearness))?;
        let has_watch = self.defences_of(from).has_watch;
        let kind = pick_kind(&world.data, &mut self.road_random, |role| match role {
            Role::Patrol if has_watch => WATCH_PATROL_WEIGHT,
            Role::Caravan | Role::Pilgrims | Role::Patrol => 1.0,
            _ => 0.0,
        })?;
        let size = self.road_random.within(world.data.parties[kind].size.ends()) as usize;
        let level = situation.danger_of(from).max(situation.danger_of(to)).saturating_add(1);
        self.raise(world, PartySpec { kind, from: Landmark::Place(from), to, size, level })
    }

    /// Where those who flee a place go: to the nearest with people, by an open road if there is one.
    fn refuge_from(&self, situation: &Situation, from: PlaceId) -> PlaceId {
        let nearest = self.destinations(situation, from).into_iter().min_by_key(|&(_, grids)| grids);
        nearest.map_or(PlaceId::HOME, |(place, _)| place)
    }

    /// Those who got out of a place that has fallen take to the road.
    pub(super) fn send_refugees(&mut self, situation: &Situation, from: PlaceId) -> Option<()> {
        let world = situation.world;
        let to = self.refuge_from(situation, from);
        let way = world.way(Landmark::Place(from), to)?;
        let walls = world.place(from).rect.grown(MEETING_REACH);
        let outside = (0..way.end()).find(|&index| !walls.contains(way.grid(index)))?;
        for lead in [0, 2 * RAIDERS_CLEARANCE as u32] {
            let kind = pick_kind_for(&world.data, &mut self.road_random, Role::Refugees)?;
            let size = self.road_random.within(world.data.parties[kind].size.ends()) as usize;
            let level = situation.danger_of(from);
            let party =
                self.raise(world, PartySpec { kind, from: Landmark::Place(from), to, size, level })?;
            party.progress = (outside + lead).min(party.halt);
        }
        Some(())
    }

    /// Those bound for a place that is besieged or has fallen make for another. Any who are in play go on to a siege.
    pub(super) fn turn_back_from(&mut self, situation: &Situation, place: PlaceId) {
        let refuge = self.refuge_from(situation, place);
        let has_fallen = self.holds(place);
        for index in 0..self.parties.len() {
            let party = &self.parties[index];
            if party.role.is_traffic() && party.to == place && (has_fallen || party.afield == 0) {
                let to = match party.from {
                    Landmark::Place(from) if self.is_living(situation, from) => from,
                    _ => refuge,
                };
                self.parties[index].reroute(situation.world, place, to);
            }
        }
    }

    /// A party has come to the place that it was bound for.
    pub fn arrive(&mut self, world: &World, id: PartyId) {
        let Some(party) = self.disband(id) else { return };
        if matches!(party.role, Role::Caravan | Role::Refugees) {
            self.record(world, What::Arrived(party.role), &party, None);
        }
    }

    /// A lawful party is no more.
    pub fn lose(&mut self, world: &World, id: PartyId, victor: Option<Captain>) {
        if let Some(party) = self.disband(id) {
            self.record(world, What::Lost(party.role), &party, victor);
        }
    }

    /// A warband that was laying no siege is no more.
    pub fn break_warband(&mut self, world: &World, id: PartyId, by_hero: bool) {
        let Some(party) = self.disband(id) else { return };
        self.record(world, What::WarbandBroken { by_hero }, &party, party.captain);
        if party.role == Role::Host {
            self.last_fall = self.clock;
            self.plan_muster(world);
        }
    }

    /// Settles each meeting on the road that the hero is not there for.
    fn meet_warbands(&mut self, situation: &Situation) {
        let world = situation.world;
        let spotted = |is_wanted: fn(Role) -> bool| -> Vec<(PartyId, GridPos)> {
            let folded = self.parties.iter().filter(|party| is_wanted(party.role) && party.afield == 0);
            folded.map(|party| (party.id, party.pos(world))).collect()
        };
        let warbands = spotted(Role::is_warband);
        if warbands.is_empty() {
            return;
        }
        for (id, pos) in spotted(Role::is_traffic) {
            let near = warbands.iter().find(|(_, at)| at.steps_to(pos) <= MEETING_REACH);
            if let Some(&(warband, _)) = near.filter(|_| world.place_at(pos).is_none()) {
                self.meet(world, id, warband);
            }
        }
    }

    fn meet(&mut self, world: &World, id: PartyId, warband_id: PartyId) -> Option<()> {
        let party = self.party(id).filter(|party| party.slipped != Some(warband_id))?;
        let warband = self.party(warband_id)?;
        let captain = warband.captain;
        let gives_battle = party.role == Role::Patrol && warband.role == Role::Raiders;
        let odds = party.strength() as f32 / (party.strength() + warband.strength()).max(1) as f32;
        if gives_battle && self.road_random.fraction() < odds {
            self.break_warband(world, warband_id, false);
        } else if self.road_random.percent(world.data.campaign.traffic.loss) {
            self.lose(world, id, captain);
        } else {
            self.party_mut(id)?.slipped = Some(warband_id);
        }
        Some(())
    }

    fn plan_raid(&mut self, data: &GameData) {
        self.next_raid = self.clock + random_wait(&mut self.road_random, data.campaign.traffic.raids_every);
    }

    fn tick_raids(&mut self, situation: &Situation) {
        let world = situation.world;
        if self.next_raid <= self.clock {
            self.plan_raid(&world.data);
            self.muster_raiders(situation);
        }
        let clock = self.clock;
        let has_come =
            |party: &Party| party.role == Role::Raiders && party.has_halted() && party.camped_until.is_none();
        while let Some(party) = self.parties.iter_mut().find(|party| has_come(party)) {
            party.camped_until = Some(clock + Minute::from(world.data.campaign.traffic.raids_last) * DAY);
            let party = party.clone();
            self.record(world, What::RaidersCamped, &party, party.captain);
        }
        self.parties.retain(|party| party.afield > 0 || party.camped_until.is_none_or(|until| clock < until));
    }

    /// Raiders make for where some traveller is now, which is a road worth robbing.
    fn muster_raiders(&mut self, situation: &Situation) -> Option<()> {
        let world = situation.world;
        let prey = self.parties.iter().filter(|party| party.role.is_traffic());
        let prey: Vec<_> = prey.map(|party| (party.pos(world), party.to)).collect();
        let first = self.road_random.below(prey.len());
        let (mouth, to, halt) = prey.iter().cycle().skip(first).take(prey.len()).find_map(|&(pos, to)| {
            let mouth = muster_ground(situation, pos)?;
            let way = world.way(Landmark::Mouth(mouth), to)?;
            let halt = way.index_nearest(pos);
            let is_on_its_road = way.grid(halt).steps_to(pos) <= MEETING_REACH;
            (is_on_its_road && is_far_from_places(world, way.grid(halt))).then_some((mouth, to, halt))
        })?;
        self.raise_raiders(situation, Landmark::Mouth(mouth), to, halt).map(|_| ())
    }

    fn raise_raiders(
        &mut self,
        situation: &Situation,
        from: Landmark,
        to: PlaceId,
        halt: u32,
    ) -> Option<&mut Party> {
        let world = situation.world;
        let kind = pick_kind_for(&world.data, &mut self.road_random, Role::Raiders)?;
        let size = self.road_random.within(world.data.parties[kind].size.ends()) as usize;
        let level = self.warband_level(situation, world.way(from, to)?.grid(halt));
        let party = self.raise(world, PartySpec { kind, from, to, size, level })?;
        party.halt = halt;
        Some(party)
    }

    /// A warband that is on what is left of a party's way.
    pub fn warband_ahead(&self, world: &World, party: &Party) -> Option<&Party> {
        let way = party.way(world)?;
        self.parties.iter().filter(|other| other.role.is_warband()).find(|other| {
            let pos = other.pos(world);
            let mut ahead = (party.progress..way.end()).step_by(MEETING_REACH as usize);
            ahead.any(|index| way.grid(index).steps_to(pos) <= MEETING_REACH)
        })
    }

    /// Raiders who have heard of a party wait for it, halfway along what is left of its way.
    pub fn lay_ambush(&mut self, situation: &Situation, prey: PartyId) -> Option<()> {
        let world = situation.world;
        let &Party { from, to, progress, halt, .. } = self.party(prey)?;
        let way = world.way(from, to)?;
        let is_unseen = |pos: GridPos| pos.steps_to(situation.hero.pos) > RAIDERS_CLEARANCE;
        let spot = ((progress + halt) / 2..halt)
            .find(|&index| is_unseen(way.grid(index)) && is_far_from_places(world, way.grid(index)))?;
        muster_ground(situation, way.grid(spot))?;
        self.raise_raiders(situation, from, to, spot)?.progress = spot;
        Some(())
    }

    /// No higher than the law allows where it is going, nor than the war has had time for.
    pub(super) fn warband_level(&self, situation: &Situation, at: GridPos) -> u8 {
        let by_day = along_curve(&situation.world.data.campaign.war.level, self.day() as f32) as u8;
        (situation.danger_at)(at.block()).min(by_day)
    }
}

fn departures(situation: &Situation, place: PlaceId) -> f32 {
    along_curve(&situation.world.data.campaign.traffic.departures, situation.danger_of(place).into())
}

fn is_far_from_places(world: &World, pos: GridPos) -> bool {
    world.places.iter().all(|place| !place.rect.grown(RAIDERS_CLEARANCE).contains(pos))
}

/// Where a warband musters: the nearest dungeon whose keeper lives.
pub(super) fn muster_ground(situation: &Situation, near: GridPos) -> Option<MouthId> {
    let mouths = situation.world.mouth_ids().filter(|&mouth| (situation.keeper_lives)(mouth));
    mouths.min_by_key(|&mouth| situation.world.mouth(mouth).pos.steps_to(near))
}
