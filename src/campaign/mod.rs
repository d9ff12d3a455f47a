//! The war for the towns and the traffic between them, as parties on the road graph. It knows no grids or actors: it is
//! told a [`Situation`] and the time, and writes what happens in its chronicle.

mod chronicle;
mod party;
mod siege;
#[cfg(test)]
mod tests;
mod traffic;
mod war;

pub use chronicle::{Happening, Relief, What};
pub use party::{Captain, Member, Party, PartyId, Rank};
pub use siege::{Defences, Help, Odds, Siege};

use crate::base::{BlockPos, GridPos, Random, Seed};
use crate::data::{Fault, GameData, Span};
use crate::world::{MouthId, Place, PlaceId, World};
use chronicle::Chronicle;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A time, in minutes from the game's first midnight.
pub type Minute = u64;

pub const DAY: Minute = 1440;
/// The campaign moves in steps of this long.
pub const TICK: Minute = 20;
/// Any more time than this is passed over unplayed.
const LONGEST_ADVANCE: Minute = 1000 * DAY;
/// A saved time must be before this, so that no sum of times can overflow.
const TIME_LIMIT: Minute = 1 << 50;

/// Counted from 1, as the hero's clock counts them.
pub fn day_of(minute: Minute) -> u64 {
    minute / DAY + 1
}

/// A time within a span of days, in whole hours.
fn random_wait(random: &mut Random, days: Span) -> Minute {
    let (least, most) = days.ends();
    random.between(least * 24, most * 24) as Minute * 60
}

/// What the campaign needs to know of the rest of the game.
pub struct Situation<'a> {
    pub world: &'a World,
    /// The danger level of a block, as the law now stands.
    pub danger_at: &'a dyn Fn(BlockPos) -> u8,
    /// Whether a place would have people, had it not fallen in the campaign.
    pub has_people: &'a dyn Fn(&Place) -> bool,
    pub keeper_lives: &'a dyn Fn(MouthId) -> bool,
    pub hero: Hero,
}

/// The hero, as the campaign takes account of them.
#[derive(Clone, Copy)]
pub struct Hero {
    /// On the surface, or where they left it.
    pub pos: GridPos,
    pub level: u8,
    /// Whether they are up and about on the surface, and so could take part in an assault.
    pub is_about: bool,
    /// They can hear of nothing before this time.
    pub away_until: Minute,
    /// A place that cannot fall now.
    pub shelters: Option<PlaceId>,
}

impl Hero {
    /// A new hero who stays at home.
    pub fn idle(world: &World) -> Hero {
        Hero {
            pos: world.home().layout.meeting_point,
            level: 1,
            is_about: false,
            away_until: 0,
            shelters: None,
        }
    }
}

impl Situation<'_> {
    fn danger_of(&self, place: PlaceId) -> u8 {
        (self.danger_at)(self.world.place(place).rect.centre().block())
    }
}

/// All that is saved of the campaign.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    /// When it joined the game, and how far it has been played.
    began: Minute,
    clock: Minute,
    /// The war has a stream of its own, so that what the hero meets on the road does not change whom it strikes.
    war_random: Random,
    road_random: Random,
    /// In order of id.
    parties: Vec<Party>,
    parties_made: u32,
    sieges: Vec<Siege>,
    /// The places that it has taken and still holds, and who took each.
    held: BTreeMap<PlaceId, Captain>,
    places_lost: u32,
    defences: BTreeMap<PlaceId, Defences>,
    next_muster: Minute,
    next_raid: Minute,
    /// When a place last fell.
    last_fall: Minute,
    last_target: Option<PlaceId>,
    chronicle: Chronicle,
}

impl Campaign {
    pub fn new(seed: Seed, now: Minute) -> Campaign {
        let began = now - now % TICK;
        Campaign {
            began,
            clock: began,
            war_random: seed.part("war").stream(),
            road_random: seed.part("traffic").stream(),
            parties: Vec::new(),
            parties_made: 0,
            sieges: Vec::new(),
            held: BTreeMap::new(),
            places_lost: 0,
            defences: BTreeMap::new(),
            next_muster: began,
            next_raid: began,
            last_fall: began,
            last_target: None,
            chronicle: Chronicle::default(),
        }
    }

    /// Whether [`Campaign::advance`] has anything to do.
    pub fn is_due(&self, now: Minute) -> bool {
        self.clock + TICK <= now
    }

    /// Plays every tick up to `now`.
    pub fn advance(&mut self, situation: &Situation, now: Minute) {
        if self.clock == self.began && self.is_due(now) {
            self.open_roads(situation);
            self.plan_muster(situation.world);
        }
        self.clock = self.clock.max((now - now % TICK).saturating_sub(LONGEST_ADVANCE));
        while self.is_due(now) {
            self.clock += TICK;
            self.tick_traffic(situation);
            self.tick_war(situation);
        }
    }

    /// Plays on in a world where the hero does nothing.
    pub fn advance_idly(&mut self, world: &World, now: Minute) {
        let situation = Situation {
            world,
            danger_at: &|block| world.danger(block),
            has_people: &|place| !place.inhabitants.is_fallen(),
            keeper_lives: &|_| true,
            hero: Hero::idle(world),
        };
        self.advance(&situation, now);
    }

    /// Whether King Nobody has taken a place, and still has it.
    pub fn holds(&self, place: PlaceId) -> bool {
        self.held.contains_key(&place)
    }

    /// The captain who took such a place.
    pub fn taker_of(&self, place: PlaceId) -> Option<Captain> {
        self.held.get(&place).copied()
    }

    /// How many times a place has fallen.
    pub fn places_lost(&self) -> u32 {
        self.places_lost
    }

    /// Counted from 1, on the day that the campaign joined the game.
    fn day(&self) -> u64 {
        day_of(self.clock) - day_of(self.began) + 1
    }

    fn is_living(&self, situation: &Situation, place: PlaceId) -> bool {
        !self.holds(place) && (situation.has_people)(situation.world.place(place))
    }

    /// The places on the roads that have people.
    fn living_places(&self, situation: &Situation) -> Vec<PlaceId> {
        let all = situation.world.places.iter().map(|place| place.id);
        all.filter(|&id| situation.world.is_on_the_roads(id) && self.is_living(situation, id)).collect()
    }

    /// Finds the content that a loaded campaign names.
    pub fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        self.parties.iter_mut().try_for_each(|party| party.link(data))
    }

    /// Whether play in this world could have made it by now.
    pub fn belongs_in(&self, world: &World, now: Minute) -> bool {
        let is_place = |place: &PlaceId| usize::from(place.0) < world.places.len();
        self.began <= self.clock
            && self.clock <= now
            && self.last_fall <= self.clock
            && self.parties_made.max(self.places_lost) < u32::MAX / 2
            && self.parties.iter().all(|party| party.belongs_in(world))
            && self.sieges.iter().all(|siege| siege.belongs_in(self))
            && self.held.keys().all(|place| is_place(place) && *place != PlaceId::HOME)
            && self.defences.keys().all(is_place)
            && self.chronicle.belongs_in(world)
    }
}
