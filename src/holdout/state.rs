//! All that a holdout's save holds.

use super::affairs::Sequel;
use super::battle::Approach;
use super::desert::{DesertBounds, Zone};
use super::shared::Shared;
use super::town::Town;
use super::{Charter, Citizen, Inventory, Night, Pace, Place, Seat, Sharing, Side, WAVES};
use crate::base::{BlockPos, Random};
use crate::data::{GameData, Id, Ref, Supply, TimeOfDay};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

/// A whole holdout, secrets included. It is indexed by a seat for a citizen, and by a position for a zone.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    /// What the game is stored under.
    pub id: String,
    pub charter: Charter,
    /// How many inputs have been applied.
    pub commands: u64,
    /// Counts from 1.
    pub day: u16,
    /// The town's clock.
    #[serde(rename = "minute")]
    pub time: TimeOfDay,
    /// The nights that the founder must survive, if this is an inn's job.
    pub nights_agreed: Option<u16>,
    pub(super) random: Random,
    pub(super) citizens: Vec<Citizen>,
    pub(super) town: Shared<Town>,
    #[serde(rename = "side")]
    pub(super) bounds: DesertBounds,
    /// Row by row.
    pub(super) zones: Vec<Zone>,
    /// Tonight's zombies, before souls add to them.
    pub(super) attack: u32,
    pub(super) nights: Shared<Vec<Night>>,
    pub(super) posts_made: u32,
    /// Every supply and ration that has come to be. Less `items_used`, it is all that exist, which tests check.
    #[serde(rename = "made")]
    pub(super) items_made: u32,
    #[serde(rename = "used")]
    pub(super) items_used: u32,
    /// None for a town that one person plays.
    #[serde(default)]
    pub sharing: Option<Sharing>,
    /// The keys of those who may not have a seat.
    #[serde(default)]
    pub banned: BTreeSet<String>,
    #[serde(default)]
    pub(super) sequels: Vec<Sequel>,
    /// The sides that tonight's waves are making for. A later one may veer.
    #[serde(default)]
    pub(super) wave_sides: [Side; WAVES],
    /// The waves behind the one that the town can see coming. The last comes first.
    #[serde(default)]
    pub(super) later_waves: Vec<Approach>,
}

impl Index<Seat> for State {
    type Output = Citizen;
    fn index(&self, seat: Seat) -> &Citizen {
        &self.citizens[seat.index()]
    }
}

impl IndexMut<Seat> for State {
    fn index_mut(&mut self, seat: Seat) -> &mut Citizen {
        &mut self.citizens[seat.index()]
    }
}

impl Index<BlockPos> for State {
    type Output = Zone;
    fn index(&self, zone: BlockPos) -> &Zone {
        &self.zones[(zone.y * self.bounds.side + zone.x) as usize]
    }
}

impl IndexMut<BlockPos> for State {
    fn index_mut(&mut self, zone: BlockPos) -> &mut Zone {
        &mut self.zones[(zone.y * self.bounds.side + zone.x) as usize]
    }
}

impl State {
    /// None if there is no such seat, as in a state that has been read and not yet checked.
    pub fn citizen(&self, seat: Seat) -> Option<&Citizen> {
        self.citizens.get(seat.index())
    }

    /// Whether this is an inn's job, and the founder has survived its nights.
    pub fn is_job_done(&self) -> bool {
        self.nights_agreed.is_some_and(|nights| self[Seat::FOUNDER].nights_survived(self.day) >= nights)
    }

    /// Whether nothing more can happen in the town.
    pub fn is_over(&self) -> bool {
        self.is_job_done() || !self.citizens.iter().any(Citizen::is_alive)
    }

    /// The seat of the person or viewer who is known by a key.
    pub fn seat_of(&self, key: &str) -> Option<Seat> {
        self.seats().find(|&seat| self[seat].tenant.as_ref().is_some_and(|tenant| tenant.key == key))
    }

    /// The seats that a newcomer could have, with those in town first.
    pub fn free_seats(&self) -> Vec<Seat> {
        let mut seats = self.living(|it| it.tenant.is_none() && !it.is_person());
        seats.sort_by_key(|&seat| !self[seat].is_in_town());
        seats
    }

    /// Whether the vote on the day's event is open.
    pub fn is_voting(&self) -> bool {
        self.town.affairs.open_ballot().is_some()
    }

    /// Chat's choice in it.
    pub fn acclaimed_choice(&self) -> Option<u8> {
        self.town.affairs.open_ballot()?.acclaimed
    }

    pub fn is_under_attack(&self) -> bool {
        self.town.affairs.ongoing_battle().is_some()
    }

    /// Whether it is a shared town that runs at this pace.
    pub(super) fn has_pace(&self, pace: Pace) -> bool {
        self.sharing.is_some_and(|it| it.terms.pace == pace)
    }

    /// Whether the next wave waits for a person. In a slow town nobody is waited for.
    pub fn awaits_orders(&self) -> bool {
        let is_due = |it: &Citizen| {
            it.is_person() && it.today.is_on_watch && it.today.keeps_vigil && it.today.next_order.is_none()
        };
        self.is_under_attack() && !self.has_pace(Pace::Slow) && self.citizens.iter().any(is_due)
    }

    /// How many of tonight's waves have been fought, while it is under attack.
    pub fn waves_fought(&self) -> Option<usize> {
        self.town.affairs.ongoing_battle().map(|it| it.waves.len())
    }

    /// Those who follow a citizen and are in the same place.
    pub(super) fn followers(&self, leader: Seat) -> Vec<Seat> {
        self.living(|it| it.today.leader == Some(leader) && it.place == self[leader].place)
    }

    /// Whether a citizen has a leader or a follower at hand.
    pub(super) fn has_company(&self, seat: Seat) -> bool {
        self[seat].today.leader.is_some_and(|leader| self[leader].place == self[seat].place)
            || !self.followers(seat).is_empty()
    }

    pub fn town_name(&self) -> &str {
        &self.town.name
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.citizens.len() as u8).map(Seat)
    }

    /// The seats of the living for whom `wanted` holds.
    pub(super) fn living(&self, wanted: impl Fn(&Citizen) -> bool) -> Vec<Seat> {
        self.seats().filter(|&seat| self[seat].is_alive() && wanted(&self[seat])).collect()
    }

    pub(super) fn living_count(&self) -> u32 {
        self.citizens.iter().filter(|citizen| citizen.is_alive()).count() as u32
    }

    /// The zone that a citizen is in. In town it is the town's.
    pub(super) fn zone_of(&self, seat: Seat) -> BlockPos {
        match self[seat].place {
            Place::Town => self.bounds.town_zone(),
            Place::Desert(zone) | Place::Ruin(zone) => zone,
        }
    }

    /// Brings a supply into being.
    pub(super) fn create(&mut self, data: &GameData, id: Id<Supply>) -> Ref<Supply> {
        self.items_made += 1;
        data.holdout.supplies.refer(id)
    }

    /// Brings rations into being, in the well.
    pub(super) fn fill_well(&mut self, rations: u32) {
        self.items_made += rations;
        self.town.well += rations;
    }

    /// Takes no more than the well has.
    pub(super) fn change_well(&mut self, rations: i32) {
        let lost = rations.min(0).unsigned_abs().min(self.town.well);
        self.items_used += lost;
        self.town.well -= lost;
        self.fill_well(rations.max(0) as u32);
    }

    /// Every bag, chest, zone's finds and room's loot, and the bank.
    pub(super) fn inventories_mut(&mut self) -> impl Iterator<Item = &mut Inventory> {
        let owned = self.citizens.iter_mut().flat_map(|citizen| [&mut citizen.bag, &mut citizen.chest]);
        let outside = self.zones.iter_mut().flat_map(|zone| {
            let in_rooms = zone.rooms.iter_mut().map(|room| &mut room.loot);
            [&mut zone.hidden, &mut zone.ground_items].into_iter().chain(in_rooms)
        });
        owned.chain(outside).chain([&mut self.town.bank])
    }
}
