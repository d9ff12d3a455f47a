//! Other people in a holdout's seats: a host, its guests, a lobby, and a stream's chat. `docs/together.md` describes it.
//!
//! The host's game is the only true one. A guest sends numbered commands, and gets only its own seat's view.

pub mod chat;
mod clock;
mod connection;
mod guest;
mod hosting;
mod invite;
mod lobby;
mod protocol;
mod server;
#[cfg(test)]
mod tests;
mod town;
mod views;

pub use clock::Moment;
pub use guest::{Guest, Stage};
pub use invite::Invite;
pub use protocol::{Introduction, Offer};
pub use server::{HostError, Plan, Server, Settings};
pub use town::SharedTown;
