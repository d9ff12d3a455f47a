//! A citizen's number in the town, and who decides for that citizen.

use crate::data::MAX_CITIZENS;
use serde::{Deserialize, Serialize};

/// One citizen's place in the town's roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seat(pub u8);

impl Seat {
    /// The seat of the person whose arrival founded the town. The save, and any inn's job, are theirs.
    pub const FOUNDER: Seat = Seat(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Who gives a seat's commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Controller {
    /// The seat's mind decides whenever the town's clock reaches it.
    #[default]
    Computer,
    /// Commands come from outside the game, and the seat's events are delivered.
    Person,
    /// The seat's mind decides, under the orders of somebody in a stream's chat.
    Viewer,
    /// The seat's mind looks after it for a person who is away.
    Caretaker,
}

impl Controller {
    /// Whether a person has the seat, though they may be away.
    pub fn is_for_person(self) -> bool {
        matches!(self, Controller::Person | Controller::Caretaker)
    }

    /// What scripts and the feed call it.
    pub fn word(self) -> &'static str {
        match self {
            Controller::Person => "person",
            Controller::Viewer => "viewer",
            Controller::Computer | Controller::Caretaker => "computer",
        }
    }
}

/// A set of seats, stored as a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Seat>", into = "Vec<Seat>")]
pub struct SeatSet(u64);

impl SeatSet {
    pub fn of(seat: Seat) -> SeatSet {
        SeatSet(1 << seat.0)
    }

    pub fn contains(self, seat: Seat) -> bool {
        seat.0 < MAX_CITIZENS && self.0 >> seat.0 & 1 == 1
    }

    pub fn insert(&mut self, seat: Seat) {
        self.0 |= SeatSet::of(seat).0;
    }

    pub fn remove(&mut self, seat: Seat) {
        self.0 &= !SeatSet::of(seat).0;
    }

    /// The lowest seat in it.
    pub fn first(self) -> Option<Seat> {
        (self.0 != 0).then(|| Seat(self.0.trailing_zeros() as u8))
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        SeatSet(seats.into_iter().fold(0, |bits, seat| bits | SeatSet::of(seat).0))
    }
}

impl TryFrom<Vec<Seat>> for SeatSet {
    type Error = String;
    fn try_from(seats: Vec<Seat>) -> Result<Self, String> {
        let mut set = SeatSet::default();
        for seat in seats {
            if seat.0 >= MAX_CITIZENS {
                return Err(format!("there is no seat {}", seat.0));
            }
            set.insert(seat);
        }
        Ok(set)
    }
}

impl From<SeatSet> for Vec<Seat> {
    fn from(set: SeatSet) -> Self {
        (0..MAX_CITIZENS).map(Seat).filter(|&seat| set.contains(seat)).collect()
    }
}
