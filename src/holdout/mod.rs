//! The holdout's state and rules.
//!
//! Every citizen has a [`Seat`], acts by a [`Command`] and knows only that seat's [`SeatView`], whether a person or the
//! computer plays it. A command is tested by [`check`], which reads only the view, and carried out by `rules`, which
//! read only the state. People then get [`Event`]s, which [`text`] turns into sentences.

mod affairs;
mod battle;
mod charter;
mod check;
mod checksum;
mod citizen;
mod code;
mod command;
mod desert;
mod event;
mod game;
mod generator;
mod inventory;
mod life;
mod loading;
mod minds;
mod query;
mod refusal;
mod rules;
mod seat;
mod shared;
mod sharing;
mod state;
mod stored;
#[cfg(test)]
pub mod tests;
pub mod text;
mod town;
mod view;
mod watch;

pub use affairs::{Ballot, Grave, LastWords};
pub use battle::{Approach, Battle, Side, Stand, WAVES, WatchOrder, Wave};
pub use charter::{Acquaintance, Arrival, Charter, Friend, Kind, Past, Profession, soul_points_for};
pub use check::check;
pub use citizen::{Citizen, Death, DeathCause, Place, Thirst};
pub use command::{Call, Command, Input, Office};
pub use desert::{Landmark, ZoneNote, zones_apart};
pub use event::{Delivery, Event, Source};
pub use game::Game;
pub use generator::{Scenery, layout};
pub use inventory::Inventory;
pub use life::Wish;
pub use minds::{GoodPlayer, best_sites, best_upgrades, camp_out};
pub use query::AttackRange;
pub use refusal::{Refusal, Unknown};
pub use seat::{Controller, Seat, SeatSet};
pub use sharing::{Channel, Deed, LONGEST_SAYING, Newcomer, Order, Pace, Phase, Sharing, Terms};
pub use state::State;
pub use town::{LogSection, Night, Post, Site};
pub use view::{Common, Neighbour, Own, SeatView};
