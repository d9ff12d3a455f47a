//! The messages between a guest and a host, each encoded by postcard.
//!
//! Only equal releases play together. So that any two can tell, a [`Hello`] begins with its release and a refusal is the
//! first variant of [`ToGuest`], for ever.

use crate::base::Fingerprint;
use crate::data::GameData;
use crate::holdout::{Command, Event, Kind, Profession, Refusal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// What a person says of themselves.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Introduction {
    pub name: String,
    pub profession: Option<Profession>,
    /// At a lobby, those who give the same word go to a town together.
    pub coalition: Option<String>,
    /// It opens a hero's skills, and is taken on trust.
    pub days_as_hero: u32,
}

/// A guest's first message.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hello {
    pub release: String,
    pub data: u64,
    pub password: [u8; 8],
    pub introduction: Introduction,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ToHost {
    /// Its number is higher than any before, unless it is being sent again.
    Command(u64, Command),
    /// Asks for an update, and nothing else.
    Look,
    /// Before the town starts.
    Choose(Option<Profession>),
    /// Gives up a seat, before the town starts.
    Leave,
    /// At a lobby, the index of an offer.
    Join(u8),
}

/// A town that a lobby is filling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub name: String,
    pub kind: Kind,
    pub people: u8,
    /// Why this guest may not ask for it.
    pub barred: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub enum ToGuest {
    /// The last message. The guest is not to come back unless a person asks it to.
    Refused(String),
    /// It answers a hello, a look or a failed join, and comes again whenever the offers change.
    Lobby {
        offers: Vec<Offer>,
        soul_points: u32,
        answer: Option<Result<(), String>>,
    },
    /// The guest has a seat. A whole view follows.
    Welcome {
        id: String,
    },
    Update(Update),
}

#[derive(Serialize, Deserialize)]
pub struct Update {
    /// The two parts of the view, each as changes to the last that was sent. None if there are none.
    pub own: Option<Vec<u8>>,
    pub common: Option<Vec<u8>>,
    pub events: Vec<Event>,
    /// One for each command, look or choice since the last update, in order.
    pub answers: Vec<Result<(), Refusal>>,
    /// In a lobby's town that has not started, the most seconds until it does.
    pub starts_in: Option<u16>,
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a message is plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::take_from_bytes(bytes).ok().filter(|(_, rest)| rest.is_empty()).map(|(message, _)| message)
}

/// The same for two games only if their data is.
pub fn fingerprint(data: &GameData) -> u64 {
    static BUILT_IN: LazyLock<u64> = LazyLock::new(GameData::built_in_fingerprint);
    let mods: Vec<u64> = data.mods.iter().map(|it| it.fingerprint).collect();
    Fingerprint::of(&format!("{} {mods:?}", *BUILT_IN))
}
