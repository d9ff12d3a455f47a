//! What a citizen gathers over their stay: skills, vices, ties and a record.

use super::affairs::Luck;
use super::{Seat, SeatSet};
use crate::base::{BlockPos, GridSet};
use crate::data::{Factor, Tally};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The part of a citizen that only they know, and that seldom changes.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Life {
    /// The days that they had played as a hero, on arriving.
    pub days_as_hero: u32,
    /// The ids of their hero skills, and of those whose feats they have used.
    pub skills: Vec<String>,
    pub feats_used: Vec<String>,
    /// Modifiers that last until morning.
    pub edges: Vec<(Factor, i16)>,
    pub tallies: BTreeMap<Tally, u32>,
    /// The ids of what they earned, once their stay has ended.
    pub distinctions: Vec<String>,
    /// What their last search ended in, until they choose or move on.
    pub encounter: Option<Encounter>,
    /// The ids of the scenes that their searches have ended in, and of the callers that they have answered.
    pub scenes_met: Vec<String>,
    /// The ids of the events and scenes of their last few towns.
    pub met_before: Vec<String>,
    /// Who is waiting at their door, as the scene's follower.
    pub caller: Option<Encounter>,
    /// How many callers they have answered today.
    pub callers_answered: u8,
    /// What a person has chosen in scenes, for the town's story.
    pub diary: Vec<DiaryEntry>,
    pub survey: Option<Survey>,
    /// The name of the earlier town in which they knew the founder.
    pub met_in: Option<String>,
}

impl Life {
    /// All that it names.
    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> {
        let encounters = self.encounter.iter().chain(&self.caller).map(|it| it.follower);
        let in_diary = self.diary.iter().flat_map(|it| it.luck.seats().chain(it.follower));
        encounters.flatten().chain(in_diary)
    }
}

/// A scene that a citizen can answer now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub scene: String,
    /// The follower whom it is about.
    pub follower: Option<Seat>,
    /// How many have tried it before, if it is a ruin's.
    pub earlier_tries: Option<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DiaryEntry {
    pub day: u16,
    pub scene: String,
    pub follower: Option<Seat>,
    pub choice: u8,
    pub luck: Luck,
}

/// What a citizen has seen of the last maze that they were in.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Survey {
    pub zone: BlockPos,
    pub seen: GridSet,
    /// Those of them that are not wall.
    pub floor: GridSet,
}

/// What drink, drugs and poison have done to a citizen.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Vices {
    pub is_drunk: bool,
    pub is_hungover: bool,
    pub has_dosed_today: bool,
    /// Since the last purge.
    pub doses: u8,
    pub is_dependent: bool,
    /// They went without yesterday, and another such day kills.
    pub is_in_withdrawal: bool,
    /// They do not know it.
    pub is_poisoned: bool,
}

/// Whom one of the computer's citizens cares about.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ties {
    pub friend: Option<Seat>,
    pub grudges: SeatSet,
}

/// What a citizen longs for. It is named by its id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wish {
    Supply(String),
    Site(String),
}
