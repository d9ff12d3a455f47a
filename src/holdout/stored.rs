//! The stored forms that release 1 chose and that a derive cannot give. None of them may change.

use super::town::{BreakIn, LogSection};
use super::{Command, Death, DeathCause, Input, Seat, SeatSet};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// They read as English, but are ids: what a player is shown is in `text`.
const DEATH_CAUSE_IDS: [(DeathCause, &str); 12] = [
    (DeathCause::EatenByGhoul, "a ghoul"),
    (DeathCause::GhoulHunger, "a ghoul's hunger"),
    (DeathCause::NightOutside, "a night in the open"),
    (DeathCause::ExposedAsGhoul, "being found out as a ghoul"),
    (DeathCause::Infection, "infection"),
    (DeathCause::Watch, "standing the watch"),
    (DeathCause::Gallows, "the gallows"),
    (DeathCause::Horde, "the horde"),
    (DeathCause::Thirst, "thirst"),
    (DeathCause::Misadventure, "misadventure"),
    (DeathCause::Poison, "poison"),
    (DeathCause::Withdrawal, "withdrawal"),
];

impl DeathCause {
    /// Its name in saves, and in the replies of `script` and `holdout-sim`.
    pub fn id(self) -> &'static str {
        let (_, id) = DEATH_CAUSE_IDS[self as usize];
        id
    }
}

impl Serialize for DeathCause {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id())
    }
}

impl<'de> Deserialize<'de> for DeathCause {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = String::deserialize(deserializer)?;
        match DEATH_CAUSE_IDS.into_iter().find(|(_, id)| *id == stored) {
            Some((cause, _)) => Ok(cause),
            None => Err(de::Error::custom(format!("\"{stored}\" is not a cause of death"))),
        }
    }
}

impl From<(u16, DeathCause)> for Death {
    fn from((day, cause): (u16, DeathCause)) -> Self {
        Death { day, cause }
    }
}

impl From<Death> for (u16, DeathCause) {
    fn from(death: Death) -> Self {
        (death.day, death.cause)
    }
}

impl From<(Seat, u32)> for BreakIn {
    fn from((seat, zombies): (Seat, u32)) -> Self {
        BreakIn { seat, zombies }
    }
}

impl From<BreakIn> for (Seat, u32) {
    fn from(break_in: BreakIn) -> Self {
        (break_in.seat, break_in.zombies)
    }
}

/// A line of the town's log as release 1 saved it, such as "Day 2, 08:15  Ada drew a ration".
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct OldLogLine {
    pub section: LogSection,
    pub text: String,
}

impl From<String> for OldLogLine {
    fn from(text: String) -> Self {
        let section = if text.ends_with(" drew a ration") || text.ends_with(" drew a second ration") {
            LogSection::Well
        } else if text.ends_with(" the gate") {
            LogSection::Gate
        } else {
            LogSection::Bank
        };
        OldLogLine { section, text }
    }
}

impl From<OldLogLine> for String {
    fn from(line: OldLogLine) -> Self {
        line.text
    }
}

/// Whose friend a citizen is. Release 1 stored only whether they were the founder's, and that is still the form
/// unless they are another person's.
pub mod friend_of {
    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Stored {
        OfFounder(bool),
        Of(SeatSet),
    }

    pub fn serialize<S: Serializer>(people: &SeatSet, serializer: S) -> Result<S::Ok, S::Error> {
        // An untagged form can be read back only from text.
        if !serializer.is_human_readable() {
            return people.serialize(serializer);
        }
        let stored = match people.len() {
            0 => Stored::OfFounder(false),
            1 if people.contains(Seat::FOUNDER) => Stored::OfFounder(true),
            _ => Stored::Of(*people),
        };
        stored.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SeatSet, D::Error> {
        if !deserializer.is_human_readable() {
            return SeatSet::deserialize(deserializer);
        }
        Ok(match Stored::deserialize(deserializer)? {
            Stored::OfFounder(false) => SeatSet::default(),
            Stored::OfFounder(true) => SeatSet::of(Seat::FOUNDER),
            Stored::Of(people) => people,
        })
    }
}

/// Release 1's journals and recordings hold only turns.
impl From<(Seat, Command)> for Input {
    fn from((seat, command): (Seat, Command)) -> Self {
        Input::Turn(seat, command)
    }
}
