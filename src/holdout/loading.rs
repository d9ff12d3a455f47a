//! Makes a loaded state fit to play, or says why it is not.

use super::desert::ZoneNotes;
use super::generator::layout;
use super::{Citizen, Controller, Place, Post, Seat, Site, State, WAVES};
use crate::base::{BLOCK, Rect};
use crate::data::{Fault, GameData, MAX_CITIZENS, Minutes};

/// No count gets near this in play, and sums of counts below it cannot overflow.
pub(super) const MAX_COUNT: u32 = 1 << 24;
/// The same for counts that are one byte.
const MAX_SMALL_COUNT: u8 = 100;
pub(super) const MAX_DAY: u16 = 999;
pub(super) const MAX_SIDE: i32 = 60;
pub(super) const MAX_ZOMBIES: u16 = 10_000;

impl State {
    /// Links a state that has been read to the data, checks it, and fills in what an older release did not save.
    pub(super) fn prepare(&mut self, data: &GameData) -> Result<(), Fault> {
        self.link(data)?;
        self.match_sites_to(data);
        Fault::ensure(self.is_valid(data), "", "it describes things that cannot be in its town")?;
        self.fill_in_after_release_1();
        Ok(())
    }

    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        for inventory in self.inventories_mut() {
            inventory.link(data)?;
        }
        data.holdout.ruins.link(self.zones.iter_mut().flat_map(|zone| &mut zone.ruin))?;
        data.holdout.constructions.link(self.town.sites.iter_mut().map(|site| &mut site.kind))?;
        let own_notes = self.citizens.iter_mut().flat_map(|citizen| citizen.notes.values_mut());
        for landmark in own_notes.chain(self.town.map.values_mut()).flat_map(|note| &mut note.landmark) {
            landmark.link(data)?;
        }
        Ok(())
    }

    /// Gives the town a site for each construction in the data. Those that its generator does not know come last, so
    /// they move nothing.
    pub(super) fn match_sites_to(&mut self, data: &GameData) {
        let constructions = &data.holdout.constructions;
        let known = std::mem::take(&mut self.town.sites);
        for (id, construction) in constructions.iter() {
            let site = match known.iter().find(|site| site.kind.id() == id) {
                Some(site) => Site {
                    labour: site.labour.min(construction.labour),
                    damage: site.damage.min(100),
                    level: site.level.min(construction.upgrade.as_ref().map_or(0, |it| it.levels)),
                    ..site.clone()
                },
                None => Site::new(constructions.refer(id), construction.blueprint.is_none()),
            };
            self.town.sites.push(site);
        }
        self.town.bar_rivals(data);
    }

    /// Changes nothing in a later release's save.
    fn fill_in_after_release_1(&mut self) {
        // Release 1 had no controllers: its one person was the founder, who had no mind and was never ahead of time.
        let now = self.time;
        let founder = &mut self[Seat::FOUNDER];
        if founder.mind.is_none() && !founder.is_person() {
            founder.controller = Controller::Person;
            founder.busy_until = now;
        }

        // Its notes had no landmarks. No landmark ever appears or vanishes, so a note that lacks one is release 1's.
        let landmarks = self.bounds.zones().filter_map(|zone| Some((zone, self[zone].landmark()?)));
        for (zone, landmark) in landmarks.collect::<Vec<_>>() {
            let own_notes = self.citizens.iter_mut().filter_map(|citizen| citizen.notes.get_mut(&zone));
            for note in own_notes.chain(self.town.map.get_mut(&zone)) {
                note.landmark.get_or_insert_with(|| landmark.clone());
            }
        }
    }

    fn is_valid(&self, data: &GameData) -> bool {
        let town = &self.town;
        let side = self.bounds.side;
        let counts =
            [town.well, town.souls_washed, self.attack, self.posts_made, self.items_made, self.items_used];
        let attacked = self.nights.iter().flat_map(|night| &night.break_ins).map(|it| it.seat);
        let logged = town.log.iter().map(|entry| entry.seat);
        (1..=MAX_SIDE).contains(&side)
            && self.zones.len() as i32 == side * side
            && self.zones.iter().all(|zone| zone.zombies < MAX_ZOMBIES)
            && (1..=usize::from(MAX_CITIZENS)).contains(&self.citizens.len())
            && (1..=MAX_DAY).contains(&self.day)
            && self.time.since_midnight() < Minutes::DAY
            && self.commands < u64::from(u32::MAX)
            && counts.iter().all(|&count| count < MAX_COUNT)
            && self.are_valid_seats(
                town.officers.seats().chain(town.last_standing).chain(attacked).chain(logged),
            )
            && self.are_valid_notes(&town.map)
            && town.affairs.is_valid(self.citizens.len())
            && self.are_valid_seats(self.sequels.iter().flat_map(|it| [it.who, it.other]))
            && self.has_valid_waves(data)
            && self
                .zones
                .iter()
                .flat_map(|zone| &zone.maze)
                .flat_map(|it| &it.zombies)
                .all(|&pos| layout::RUIN.contains(pos))
            && town.forum.iter().all(|post| self.is_valid_post(post))
            && self.citizens.iter().all(|citizen| self.is_valid_citizen(data, citizen))
    }

    fn has_valid_waves(&self, data: &GameData) -> bool {
        let is_on_time =
            |fought| fought + self.later_waves.len() < WAVES && self.time == data.holdout.rules.day.attack;
        self.waves_fought().is_none_or(is_on_time) && self.later_waves.iter().all(|it| it.zombies < MAX_COUNT)
    }

    pub(super) fn are_valid_seats(&self, seats: impl IntoIterator<Item = Seat>) -> bool {
        seats.into_iter().all(|seat| seat.index() < self.citizens.len())
    }

    fn are_valid_notes(&self, notes: &ZoneNotes) -> bool {
        notes.iter().all(|(&zone, note)| self.bounds.contains(zone) && note.day <= self.day)
    }

    fn is_valid_post(&self, post: &Post) -> bool {
        self.are_valid_seats(post.seats()) && post.zones().all(|zone| self.bounds.contains(zone))
    }

    fn is_valid_citizen(&self, data: &GameData, citizen: &Citizen) -> bool {
        let side = self.bounds.side;
        let is_placed = match citizen.place {
            Place::Town => layout::TOWN.contains(citizen.pos),
            Place::Desert(zone) => {
                self.bounds.contains(zone)
                    && Rect::new(0, 0, side * BLOCK, side * BLOCK).contains(citizen.pos)
            }
            Place::Ruin(zone) => {
                self.bounds.contains(zone)
                    && !self[zone].rooms.is_empty()
                    && layout::RUIN.contains(citizen.pos)
            }
        };
        let today = &citizen.today;
        let tenant = citizen.tenant.as_ref();
        let small_counts =
            [citizen.action_points, today.building_points, citizen.nights_camped, citizen.nights_watched];
        is_placed
            && usize::from(citizen.house) < data.holdout.rules.houses.len()
            && [citizen.given, citizen.taken, citizen.soul_points].iter().all(|&count| count < MAX_COUNT)
            && small_counts.iter().all(|&count| count < MAX_SMALL_COUNT)
            && citizen.death.is_none_or(|death| death.day <= self.day)
            && self.are_valid_seats(today.votes.seats().chain(today.leader))
            && self.are_valid_seats(citizen.ties.friend.into_iter().chain(Vec::from(citizen.ties.grudges)))
            && self.are_valid_seats(citizen.life.seats())
            && self.are_valid_seats(tenant.and_then(|it| it.suspect))
            && self.are_valid_seats(tenant.and_then(|it| it.deed?.named_seat()))
            && self.are_valid_notes(&citizen.notes)
            && citizen.mind.as_ref().is_none_or(|mind| mind.is_valid_in(self))
    }
}
