//! What a town holds when other people have its seats.

use super::{Command, Controller, Profession, Seat, SeatView, Side, WatchOrder};
use serde::{Deserialize, Serialize};

/// The most characters that a person may say at once.
pub const LONGEST_SAYING: usize = 200;

/// How long a shared town's day takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Pace {
    #[default]
    Brisk,
    Slow,
}

/// Whether a shared town's clock runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// People are arriving, and the first day has not begun.
    Gathering,
    Running,
    Paused,
}

/// What a host has chosen for their town.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub pace: Pace,
    pub forbids_theft: bool,
    pub forbids_assault: bool,
    pub forbids_late_gate: bool,
}

/// What everyone in a shared town knows of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sharing {
    pub terms: Terms,
    pub phase: Phase,
}

/// A person or a viewer who is to have a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Newcomer {
    /// What they are known by when they come back: a public key, or an id in chat.
    pub key: String,
    pub name: String,
    pub profession: Option<Profession>,
    pub controller: Controller,
    pub days_as_hero: u32,
}

/// The person or viewer whose seat it is, whether or not they are there.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tenant {
    pub key: String,
    /// The citizen's name before they came.
    pub(super) former_name: String,
    /// The day on which they came.
    pub since: u16,
    /// The number of their last command that was carried out.
    pub last_request: u64,
    pub(super) order: Option<Order>,
    /// Whether the town has been told that the order was carried out.
    pub(super) has_obeyed: bool,
    pub(super) suspect: Option<Seat>,
    pub(super) deed: Option<Deed>,
}

/// What a viewer tells their citizen to do. All but an accusation and a vote stand until the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Scavenge,
    /// A site's id, or whatever the town needs.
    Build(Option<String>),
    /// On that wall, and with that standing order. What is not given is left to the citizen.
    Watch(Option<Side>, Option<WatchOrder>),
    Home,
    Accuse(Seat),
    /// A vote on the day's event.
    Cast(u8),
}

/// Something that a viewer's citizen has done in the sight of the town.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    WentOut,
    CameHome,
    /// The index of the site.
    Built(u8),
    StoodWatch,
    Accused(Seat),
    DrewWater,
    Banked,
}

impl Deed {
    pub(super) fn of(view: &SeatView, command: &Command) -> Option<Deed> {
        Some(match command {
            Command::Leave => Deed::WentOut,
            Command::Enter => Deed::CameHome,
            Command::Build(id, _) => Deed::Built(view.sites().position(|(it, _)| it.id == *id)? as u8),
            Command::Watch(true) | Command::Guard(_) => Deed::StoodWatch,
            Command::Complain(seat) => Deed::Accused(*seat),
            Command::Draw => Deed::DrewWater,
            Command::Give(_) if view.me.is_in_town() => Deed::Banked,
            _ => return None,
        })
    }

    pub(super) fn carries_out(self, order: &Order) -> bool {
        matches!(
            (self, order),
            (Deed::WentOut, Order::Scavenge)
                | (Deed::CameHome, Order::Home)
                | (Deed::Built(_), Order::Build(_))
                | (Deed::StoodWatch, Order::Watch(..))
        )
    }

    pub(super) fn named_seat(self) -> Option<Seat> {
        if let Deed::Accused(seat) = self { Some(seat) } else { None }
    }
}

/// Where a person's own words go. Those of the dead go only to the dead, or on their grave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Channel {
    Forum,
    /// Under the post that has this number.
    Reply(u32),
    /// To those in the same place.
    Nearby,
    /// As their last words.
    Grave,
}
