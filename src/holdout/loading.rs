//! Makes a loaded state fit to play, or says why it is not.

use super::state::{Note, Site};
use super::{Call, Citizen, Place, Post, Seat, State, ground};
use crate::base::{BLOCK, BlockPos, Rect};
use crate::data::{Construction, Fault, GameData, MOST_CITIZENS};
use std::collections::BTreeMap;

/// No count gets near this in play, and sums of counts below it cannot overflow.
const ABSURD: u32 = 1 << 24;
const LAST_DAY: u16 = 999;
const DAY: u16 = 24 * 60;

impl State {
    pub(super) fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let holdout = &data.holdout;
        holdout.supplies.link(self.heaps_mut().flat_map(|heap| &mut heap.0))?;
        holdout.ruins.link(self.zones.iter_mut().flat_map(|zone| &mut zone.ruin))?;
        holdout.constructions.link(self.town.sites.iter_mut().map(|site| &mut site.kind))?;
        // The data may have gained constructions since the save was made.
        let saved = std::mem::take(&mut self.town.sites);
        let site = |(id, it): (_, &Construction)| {
            let (kind, unlocked) = (holdout.constructions.refer(id), it.blueprint.is_none());
            let fresh = Site { kind, unlocked, labour: 0, built: false, damage: 0 };
            let site = saved.iter().find(|site| site.kind.id() == id).cloned().unwrap_or(fresh);
            Site { labour: site.labour.min(it.labour), damage: site.damage.min(100), ..site }
        };
        self.town.sites = holdout.constructions.iter().map(site).collect();
        Fault::unless(self.is_sound(data), "", "it describes things that cannot be in its town")
    }

    fn is_sound(&self, data: &GameData) -> bool {
        let town = &self.town;
        let counts = [town.well, town.souls_washed, self.attack, self.posts_made, self.made, self.used];
        let visited = self.nights.iter().flat_map(|night| night.visits.iter().map(|(seat, _)| *seat));
        (1..=60).contains(&self.side)
            && self.zones.len() as i32 == self.side * self.side
            && self.zones.iter().all(|zone| zone.zombies < 10_000)
            && (1..=usize::from(MOST_CITIZENS)).contains(&self.citizens.len())
            && (1..=LAST_DAY).contains(&self.day)
            && self.minute < DAY
            && self.commands < u64::from(u32::MAX)
            && counts.iter().all(|&count| count < ABSURD)
            && self.seats_all(town.officers.into_iter().flatten().chain(town.last_standing).chain(visited))
            && self.has_seen(&town.chart)
            && town.forum.iter().all(|post| self.could_hold(post))
            && self.citizens.iter().all(|citizen| self.could_house(data, citizen))
    }

    pub(super) fn seats_all(&self, seats: impl IntoIterator<Item = Seat>) -> bool {
        seats.into_iter().all(|seat| seat.index() < self.citizens.len())
    }

    fn has_seen(&self, notes: &BTreeMap<BlockPos, Note>) -> bool {
        notes.iter().all(|(&zone, note)| self.holds(zone) && note.day <= self.day)
    }

    fn could_hold(&self, post: &Post) -> bool {
        let named =
            if let Some(Call::Rescue(seat) | Call::Accuse(seat)) = post.call { seat } else { post.seat };
        self.seats_all([post.seat, named]) && post.zone.is_none_or(|zone| self.holds(zone))
    }

    fn could_house(&self, data: &GameData, it: &Citizen) -> bool {
        let (zone, grids) = match it.place {
            Place::Town => (self.centre(), ground::TOWN),
            Place::Desert(zone) => (zone, Rect::new(0, 0, self.side * BLOCK, self.side * BLOCK)),
            Place::Ruin(zone) => (zone, ground::RUIN),
        };
        self.holds(zone)
            && grids.contains(it.pos)
            && usize::from(it.house) < data.holdout.rules.houses.len()
            && it.given.max(it.taken).max(it.soul_points) < ABSURD
            && [it.points, it.today.building_points, it.nights_camped, it.nights_watched]
                .iter()
                .all(|&it| it < 100)
            && self.seats_all(it.today.votes.into_iter().flatten().chain(it.today.leader))
            && self.has_seen(&it.notes)
            && it.mind.as_ref().is_none_or(|mind| mind.belongs_in(self))
    }
}
