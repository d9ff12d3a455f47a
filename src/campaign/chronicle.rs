//! What has happened in the campaign, whether or not the hero has heard of it.

use super::{Campaign, Captain, Minute, Party, PartyId, TIME_LIMIT};
use crate::base::GridPos;
use crate::data::Role;
use crate::world::{MouthId, PlaceId, World};
use serde::{Deserialize, Serialize};

/// How many happenings are kept: of sieges and their ends, and of all else.
const MOST_GREAT: usize = 120;
const MOST_SMALL: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Happening {
    /// They count up from 1.
    pub number: u32,
    pub at: Minute,
    pub what: What,
    /// The place that it befell, or that the party was bound for.
    pub place: PlaceId,
    pub pos: GridPos,
    /// The party that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub party: Option<PartyId>,
    /// The captain of any warband that had a part in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub captain: Option<Captain>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum What {
    /// A host has set out from a dungeon.
    Mustered(MouthId),
    RaidersCamped,
    /// Raiders, or a host that had yet to lay its siege.
    WarbandBroken {
        by_hero: bool,
    },
    SiegeBegan,
    SiegeLifted(Relief),
    PlaceFell,
    PlaceRegained,
    Arrived(Role),
    Lost(Role),
}

/// How a siege came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Relief {
    Unaided,
    /// By walls or guards that the hero paid for.
    Paid,
    CaptainSlain,
    CampBroken,
    GateHeld,
}

impl Relief {
    /// Whether the hero was there.
    pub fn is_in_person(self) -> bool {
        !matches!(self, Relief::Unaided | Relief::Paid)
    }
}

impl What {
    /// Whether it changes how a place stands.
    pub fn is_great(self) -> bool {
        matches!(self, What::SiegeBegan | What::SiegeLifted(_) | What::PlaceFell | What::PlaceRegained)
    }

    /// What scripts call it.
    pub fn word(self) -> String {
        match self {
            What::Mustered(_) => "warband_mustered".into(),
            What::RaidersCamped => "warband_camped".into(),
            What::WarbandBroken { .. } => "warband_broken".into(),
            What::SiegeBegan => "siege_began".into(),
            What::SiegeLifted(_) => "siege_lifted".into(),
            What::PlaceFell => "place_fell".into(),
            What::PlaceRegained => "place_regained".into(),
            What::Arrived(role) => format!("{}_arrived", role.word()),
            What::Lost(role) => format!("{}_lost", role.word()),
        }
    }
}

impl Happening {
    pub fn belongs_in(&self, world: &World) -> bool {
        usize::from(self.place.0) < world.places.len()
            && world.bounds().contains(self.pos)
            && self.at < TIME_LIMIT
            && !matches!(self.what, What::Mustered(mouth) if usize::from(mouth.0) >= world.mouths.len())
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Chronicle {
    /// Oldest first.
    happenings: Vec<Happening>,
    written: u32,
}

impl Chronicle {
    pub fn belongs_in(&self, world: &World) -> bool {
        self.written < u32::MAX / 2 && self.happenings.iter().all(|happening| happening.belongs_in(world))
    }

    /// Numbers it, and forgets the oldest of its sort if there are too many.
    fn add(&mut self, happening: Happening) {
        let is_great = happening.what.is_great();
        let is_alike = |other: &Happening| other.what.is_great() == is_great;
        let most = if is_great { MOST_GREAT } else { MOST_SMALL };
        if self.happenings.iter().filter(|other| is_alike(other)).count() >= most
            && let Some(oldest) = self.happenings.iter().position(is_alike)
        {
            self.happenings.remove(oldest);
        }
        self.written += 1;
        self.happenings.push(Happening { number: self.written, ..happening });
    }
}

impl Campaign {
    /// Oldest first. Small happenings are kept for a few days, and great ones for a whole game.
    pub fn chronicle(&self) -> &[Happening] {
        &self.chronicle.happenings
    }

    /// The number of the latest happening.
    pub fn written(&self) -> u32 {
        self.chronicle.written
    }

    /// The happenings after the one of this number.
    pub fn since(&self, number: u32) -> &[Happening] {
        let all = self.chronicle();
        &all[all.partition_point(|happening| happening.number <= number)..]
    }

    pub(super) fn record_at(&mut self, world: &World, what: What, place: PlaceId, captain: Option<Captain>) {
        let pos = world.place(place).rect.centre();
        self.chronicle.add(Happening { number: 0, at: self.clock, what, place, pos, party: None, captain });
    }

    pub(super) fn record(&mut self, world: &World, what: What, party: &Party, captain: Option<Captain>) {
        self.chronicle.add(Happening {
            number: 0,
            at: self.clock,
            what,
            place: party.to,
            pos: party.pos(world),
            party: Some(party.id),
            captain,
        });
    }
}
