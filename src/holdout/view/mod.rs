//! What one seat knows. A screen, a script and the computer's citizens can reach nothing else.

mod build;
mod derived;
mod parts;

pub(super) use build::build;
pub use parts::{Common, Own};

use super::desert::DesertBounds;
use super::life::Encounter;
use super::query::{AttackRange, Defence};
use super::shared::Shared;
use super::town::Town;
use super::{
    Citizen, Controller, Death, Deed, Inventory, Kind, Landmark, Night, Profession, Seat, Sharing, Side,
    WAVES, ZoneNote,
};
use crate::base::GridPos;
use crate::data::{Factors, GameData, GeneratorVersion, Temperament, TimeOfDay};
use serde::{Deserialize, Serialize};
use std::ops::Deref;
use std::sync::Arc;

/// One seat's knowledge at one moment, with the game's data to read it by. It borrows nothing from the game, and
/// serialises as its [`Knowledge`].
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct SeatView {
    #[serde(skip)]
    pub data: Arc<GameData>,
    knowledge: Knowledge,
}

impl Deref for SeatView {
    type Target = Knowledge;
    fn deref(&self) -> &Knowledge {
        &self.knowledge
    }
}

/// All that a seat may know. Only [`build`] makes one, so that function is the one place to audit for secrets.
#[derive(Clone, Serialize, Deserialize)]
pub struct Knowledge {
    /// Grows with every change to the game.
    pub revision: u64,
    pub seat: Seat,
    pub kind: Kind,
    pub generator: GeneratorVersion,
    /// An index into the rules' themes.
    pub theme: u8,
    pub bounds: DesertBounds,
    pub day: u16,
    /// The town's clock.
    pub time: TimeOfDay,
    /// The nights to be survived, if the town is an inn's job.
    pub nights_agreed: Option<u16>,
    pub is_job_done: bool,
    /// Whether nothing more can happen in the town.
    pub is_over: bool,
    /// None in a town that one person plays.
    pub sharing: Option<Sharing>,

    /// This seat's citizen, less who has seen them at a crime and any poison in them.
    pub me: Citizen,
    /// Every citizen, this one included, by seat.
    pub roll: Vec<Neighbour>,
    /// Every citizen's name, by seat.
    names: Shared<Vec<String>>,
    /// How many citizens are alive.
    pub alive: u32,
    /// How many of the computer's citizens would do as this one asks. Only a person is told.
    pub trusted_by: Option<u32>,

    pub town: Shared<Town>,
    pub nights: Shared<Vec<Night>>,
    pub defence: Defence,
    /// The charter's strength of attack, in tenths of the usual.
    attack_strength: u8,
    /// What can come tonight, if the town knows.
    pub estimate: Option<AttackRange>,
    /// The sides that the waves are making for, if the town knows.
    pub sighted: Option<[Side; WAVES]>,
    /// When the vote on the day's event closes.
    pub poll_closes: TimeOfDay,
    /// The town's modifiers, with this citizen's own.
    pub factors: Factors,

    /// The zone stood in, as it is now. In town it is the town's zone.
    here: ZoneNote,
    /// The landmarks of that zone and the eight round it, row by row.
    nearby_landmarks: [Option<Landmark>; 9],
    /// What the citizens in that zone count for against its zombies.
    pub control: u16,
    pub is_pinned: bool,
    /// The percent chance of living through a night in that zone.
    pub camping_chance: i32,
    /// What can be taken from here: the bank, the ground, or a room's loot. A ruin's corridor has none.
    pub at_hand: Option<Inventory>,
    /// The rooms of the great ruin that the citizen is inside, if any.
    pub rooms: Vec<RoomView>,
    /// None unless the citizen is in a maze.
    pub maze: Option<MazeView>,
    pub encounter: Option<Encounter>,
    pub caller: Option<Encounter>,
}

/// A citizen as the roll shows them. Their belongings, their zone, their thirst and any ghoulishness are not here.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Neighbour {
    pub seat: Seat,
    pub controller: Controller,
    /// Told only of the people in a shared town, as is whether they are ready for the attack.
    pub profession: Option<Profession>,
    pub is_ready: bool,
    /// Whether a person in a brisk town can do nothing more until the clock has caught up.
    pub is_ahead: bool,
    /// The last that a viewer's citizen was seen to do.
    pub deed: Option<Deed>,
    pub face: u8,
    /// A thief passes for a hoarder.
    pub temperament: Temperament,
    pub death: Option<Death>,
    pub is_inside: bool,
    /// Whether they are wounded or infected.
    pub is_hurt: bool,
    pub is_shunned: bool,
    /// Their wall, if they are on the watch.
    pub post: Option<Side>,
    /// An index into the rules' houses.
    pub house: u8,
    pub given: u32,
    pub taken: u32,
    /// How many have complained of them.
    pub complaints: u8,
    pub standing: i32,
    /// Whom they follow.
    pub leader: Option<Seat>,
    /// Their grid, if they are alive and in the same place as this seat.
    pub pos: Option<GridPos>,
    /// Terror shows only to those in the same place.
    pub looks_terrified: bool,
    /// Whether this seat has seen them at a crime.
    pub seen_at_crime: bool,
    /// Whether this seat has complained of them.
    pub complained_of: bool,
    /// What a person's belongings and skills add to their standing, when they ask to be trusted.
    pub sway: i16,
    /// The nights that they have lived through since they came.
    pub nights: u16,
    pub score: u32,
    /// The things that they have taken from the bank today.
    pub withdrawn: u8,
    /// Their votes today: on the event, and for the index of the site to upgrade.
    pub choice: Option<u8>,
    pub upgrade: Option<u8>,
    pub friend: Option<Seat>,
    /// One of those whom they have a grudge against.
    pub enemy: Option<Seat>,
    /// How they feel about this seat.
    pub is_fond: bool,
    pub is_resentful: bool,
    /// It is told only once the town has fallen.
    pub was_ghoul: bool,
}

impl Neighbour {
    /// Whether the town would mind what they have taken from it.
    pub fn is_greedy(&self, data: &GameData) -> bool {
        let rules = &data.holdout.life.greed;
        let debt = self.taken.saturating_sub(self.given);
        debt >= rules.debt || (debt > 0 && self.withdrawn >= rules.withdrawals)
    }

    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    /// Whether they are alive and in the same place as the seat whose view this is.
    pub fn is_here(&self) -> bool {
        self.pos.is_some()
    }
}

/// What a citizen in a maze sees now. What they have seen before is their survey.
#[derive(Clone, Serialize, Deserialize)]
pub struct MazeView {
    pub lit: Vec<GridPos>,
    pub zombies: Vec<GridPos>,
    /// How many more are near enough to be heard.
    pub heard: u8,
}

/// A great ruin's room, as it is seen from the corridor. One that has not been seen is open and empty.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct RoomView {
    pub locked: bool,
    pub has_loot: bool,
}

#[cfg(test)]
impl SeatView {
    /// Reads a serialised view back, as another computer would.
    pub fn from_ron(data: Arc<GameData>, text: &str) -> SeatView {
        let (own, common) =
            SeatView { data: data.clone(), knowledge: crate::base::from_ron(text).unwrap() }.into_parts();
        SeatView::from_parts(data, own, common).unwrap()
    }
}
