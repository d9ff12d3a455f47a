//! King Nobody's hosts: when they muster, how large they are, and whom they march on.

use super::party::{PartySpec, pick_kind_for};
use super::traffic::muster_ground;
use super::{Campaign, DAY, Party, Situation, What, random_wait};
use crate::base::along_curve;
use crate::data::Role;
use crate::world::{Landmark, PlaceId, World};

/// A host camps this far from the walls.
const CAMP_DISTANCE: i32 = 24;
/// A place whose danger is this far from the hero's level is half as likely to be struck as one that suits them.
const LEVELS_TO_HALVE: f32 = 6.0;
/// The weight of the last place struck, against any other.
const LAST_TARGET_WEIGHT: f32 = 0.1;

impl Campaign {
    pub(super) fn plan_muster(&mut self, world: &World) {
        self.next_muster = self.clock + random_wait(&mut self.war_random, world.data.campaign.war.pause);
    }

    pub(super) fn tick_war(&mut self, situation: &Situation) {
        let is_at_war = self.parties.iter().any(|party| party.role == Role::Host);
        if !is_at_war && self.next_muster <= self.clock {
            self.plan_muster(situation.world);
            let days = (self.clock - self.last_fall) as f32 / DAY as f32;
            let rules = &situation.world.data.campaign.war;
            let size = match self.last_target {
                None => rules.first_host.into(),
                Some(_) => along_curve(&rules.host, days) as usize,
            };
            if let Some(place) = self.choose_target(situation) {
                self.muster(situation, place, size);
            }
        }
        let has_come = |party: &&Party| {
            party.role == Role::Host && party.has_halted() && self.siege_by(party.id).is_none()
        };
        for host in self.parties.iter().filter(has_come).map(|party| party.id).collect::<Vec<_>>() {
            if self.lay_siege(situation, host).is_none() {
                self.disband(host);
            }
        }
        self.settle_assaults(situation);
    }

    /// The first siege is laid near the hero. Later ones lean toward places that suit their level.
    fn choose_target(&mut self, situation: &Situation) -> Option<PlaceId> {
        let mut places = self.living_places(situation);
        places.retain(|&place| place != PlaceId::HOME);
        let Some(last) = self.last_target else {
            let steps =
                |&place: &PlaceId| situation.world.place(place).rect.centre().steps_to(situation.hero.pos);
            return places.into_iter().min_by_key(steps);
        };
        let weight = |place: PlaceId| {
            let gap = f32::from(situation.danger_of(place).abs_diff(situation.hero.level));
            (if place == last { LAST_TARGET_WEIGHT } else { 1.0 }) / (1.0 + gap / LEVELS_TO_HALVE)
        };
        self.war_random.pick_weighted(places.iter().map(|&place| (place, weight(place))))
    }

    /// Sends a host of `size` against a place, unless one is on its way there or no keeper lives to muster it.
    pub fn muster(&mut self, situation: &Situation, to: PlaceId, size: usize) -> Option<()> {
        let world = situation.world;
        if to == PlaceId::HOME || self.parties.iter().any(|party| party.role == Role::Host && party.to == to)
        {
            return None;
        }
        let rect = world.place(to).rect;
        let mouth = muster_ground(situation, rect.centre())?;
        let from = Landmark::Mouth(mouth);
        let way = world.way(from, to)?;
        let camp = (0..way.end()).rfind(|&index| !rect.grown(CAMP_DISTANCE).contains(way.grid(index)))?;
        let kind = pick_kind_for(&world.data, &mut self.war_random, Role::Host)?;
        let level = self.warband_level(situation, way.grid(camp)).min(situation.danger_of(to));
        let host = self.raise(world, PartySpec { kind, from, to, size, level })?;
        host.halt = camp;
        let host = host.clone();
        self.last_target = Some(to);
        self.record(world, What::Mustered(mouth), &host, host.captain);
        Some(())
    }
}
