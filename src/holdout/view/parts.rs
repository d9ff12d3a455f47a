//! A view in the two parts that are sent to another computer, and the checks on one that has come from there.

use super::{Knowledge, SeatView};
use crate::base::{BLOCK, Rect};
use crate::data::{Fault, GameData, MAX_CITIZENS, MAX_SITES};
use crate::holdout::desert::ZoneNotes;
use crate::holdout::generator::layout;
use crate::holdout::loading::{MAX_COUNT, MAX_DAY, MAX_SIDE, MAX_ZOMBIES};
use crate::holdout::shared::Shared;
use crate::holdout::town::Town;
use crate::holdout::{Event, Night, Place, Seat, ZoneNote};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The part of a view that is the same for every seat, and seldom changes.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Common {
    town: Shared<Town>,
    nights: Shared<Vec<Night>>,
    names: Shared<Vec<String>>,
}

impl Common {
    /// Whether nothing can have changed between the two, which is known without reading them.
    pub fn is_same_as(&self, other: &Common) -> bool {
        self.town.is_same_as(&other.town)
            && self.nights.is_same_as(&other.nights)
            && self.names.is_same_as(&other.names)
    }
}

/// The rest of a view.
#[derive(Serialize, Deserialize)]
pub struct Own(Knowledge);

impl Knowledge {
    fn swap(&mut self, common: &mut Common) {
        std::mem::swap(&mut self.town, &mut common.town);
        std::mem::swap(&mut self.nights, &mut common.nights);
        std::mem::swap(&mut self.names, &mut common.names);
    }

    fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        let Knowledge { me, town, here, nearby_landmarks, at_hand, .. } = self;
        let town = &mut **town;
        for inventory in [&mut me.bag, &mut me.chest, &mut town.bank].into_iter().chain(at_hand) {
            inventory.link(data)?;
        }
        let notes = me.notes.values_mut().chain(town.map.values_mut()).chain([here]);
        for landmark in notes.map(|note| &mut note.landmark).chain(nearby_landmarks).flatten() {
            landmark.link(data)?;
        }
        data.holdout.constructions.link(town.sites.iter_mut().map(|site| &mut site.kind))
    }
}

impl SeatView {
    pub fn into_parts(mut self) -> (Own, Common) {
        let mut common = Common::default();
        self.knowledge.swap(&mut common);
        (Own(self.knowledge), common)
    }

    /// Fails for a view that no town could have given, so that nothing which reads one need doubt it.
    pub fn from_parts(
        data: Arc<GameData>,
        Own(mut knowledge): Own,
        mut common: Common,
    ) -> Result<Self, Fault> {
        knowledge.swap(&mut common);
        knowledge.link(&data)?;
        let view = SeatView { data, knowledge };
        let is_valid = view.has_valid_figures() && view.has_valid_seats() && view.has_valid_places();
        Fault::ensure(is_valid, "", "it describes things that cannot be in a town")?;
        Ok(view)
    }

    fn has_valid_figures(&self) -> bool {
        let Knowledge { me, town, defence, .. } = &self.knowledge;
        let attacks =
            [self.usual_attack(self.day)].into_iter().chain(self.estimate).flat_map(|it| [it.least, it.most]);
        let nights = self.nights.iter().flat_map(|it| [it.attack, it.defence, it.rain, it.alive]);
        let break_ins = self.nights.iter().flat_map(|it| &it.break_ins).map(|it| it.zombies);
        let parts =
            [defence.fence, defence.buildings, defence.bank_objects, defence.makeshift, defence.reserve];
        let mut counts = (attacks.chain(nights).chain(break_ins).chain(parts)).chain([
            defence.guardians,
            defence.watch,
            defence.houses,
            town.well,
            me.given,
            me.taken,
        ]);
        let houses = self.rules().houses.len();
        let day = &self.rules().day;
        (1..=MAX_DAY).contains(&self.day)
            && (day.dawn..=day.attack).contains(&self.time)
            && (1..=MAX_SIDE).contains(&self.bounds.side)
            && counts.all(|count| count < MAX_COUNT)
            && self.control < MAX_ZOMBIES
            && self.alive as usize == self.roll.iter().filter(|it| it.is_alive()).count()
            && self.roll.iter().map(|it| it.house).chain([me.house]).all(|it| usize::from(it) < houses)
            && self.nights.iter().map(|it| it.day).chain(me.death.map(|it| it.day)).all(|it| it <= self.day)
            && self
                .roll
                .iter()
                .all(|it| it.score < 2 * MAX_COUNT && it.standing.unsigned_abs() < 2 * MAX_COUNT)
            && me.nights_watched < u8::MAX
            && town.sites.len() <= MAX_SITES
            && town
                .sites
                .iter()
                .enumerate()
                .all(|(index, it)| it.kind.id().index() == index && it.damage <= 100)
    }

    fn has_seats(&self, seats: impl IntoIterator<Item = Seat>) -> bool {
        seats.into_iter().all(|seat| seat.index() < self.roll.len())
    }

    fn has_valid_seats(&self) -> bool {
        let town = &self.town;
        let attacked = self.nights.iter().flat_map(|night| &night.break_ins).map(|it| it.seat);
        let deeds = self.roll.iter().filter_map(|it| it.deed?.named_seat());
        self.roll.len() <= usize::from(MAX_CITIZENS)
            && self.roll.len() == self.names.len()
            && self.roll.iter().enumerate().all(|(index, it)| it.seat.index() == index)
            && self.has_seats(town.officers.seats().chain(town.last_standing).chain([self.seat]))
            && self.has_seats(town.log.iter().map(|entry| entry.seat).chain(attacked).chain(deeds))
            && self.has_seats(self.roll.iter().filter_map(|it| it.leader).chain(self.me.today.leader))
            && self.has_seats(self.roll.iter().flat_map(|it| [it.friend, it.enemy]).flatten())
            && self.has_seats(self.encounter.iter().chain(&self.caller).filter_map(|it| it.follower))
            && self.has_seats(self.me.life.seats())
            && town.affairs.is_valid(self.roll.len())
            && self.has_seats(town.forum.iter().flat_map(|post| post.seats()))
    }

    fn has_valid_places(&self) -> bool {
        let side = self.bounds.side * BLOCK;
        let ground = match self.me.place {
            Place::Town => layout::TOWN,
            Place::Desert(_) => Rect::new(0, 0, side, side),
            Place::Ruin(_) => layout::RUIN,
        };
        let is_valid = |note: &ZoneNote| note.day <= self.day && note.zombies < MAX_ZOMBIES;
        let are_valid =
            |notes: &ZoneNotes| notes.iter().all(|(&at, note)| self.bounds.contains(at) && is_valid(note));
        self.bounds.contains(self.zone())
            && self.roll.iter().filter_map(|it| it.pos).chain([self.me.pos]).all(|pos| ground.contains(pos))
            && self
                .maze
                .iter()
                .flat_map(|it| it.lit.iter().chain(&it.zombies))
                .all(|&pos| layout::RUIN.contains(pos))
            && self.rooms.len() <= layout::RUIN_ROOMS
            && is_valid(&self.here)
            && are_valid(&self.me.notes)
            && are_valid(&self.town.map)
            && self.town.forum.iter().flat_map(|post| post.zones()).all(|zone| self.bounds.contains(zone))
    }

    /// Whether all that an event names is in this town.
    pub fn can_read(&self, event: &Event) -> bool {
        match event {
            Event::Night => !self.nights.is_empty(),
            Event::Posted(post) => {
                self.has_seats(post.seats()) && post.zones().all(|it| self.bounds.contains(it))
            }
            Event::Pointed { zone, .. } | Event::RuinMapped { zone } if !self.bounds.contains(*zone) => false,
            _ => self.has_seats(event.seats()),
        }
    }
}
