//! All that opens a socket: links between games, and a stream's chat. It carries bytes, and knows no rules.
//!
//! Everything else is handed a [`Network`], so that a test can be given one that is only memory.

mod chat;
mod irc;
mod keys;
mod link;
mod memory;
mod quic;

pub use chat::{Channel, ChatEvent, ChatLink, ChatMessage, ChatServer, ChatState};
pub use keys::{PublicKey, SecretKey, random_bytes};
pub use link::{Link, LinkError};
pub use memory::Memory;
pub use quic::{Relay, Sockets};

use serde::{Deserialize, Serialize};
use std::net::SocketAddr;
use std::sync::mpsc::Receiver;

/// The most bytes in a message to a host, and in one from a host.
pub const LONGEST_TO_HOST: usize = 2 << 10;
pub const LONGEST_FROM_HOST: usize = 4 << 20;

/// Where a host can be reached, and how to know that it is that host.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub key: PublicKey,
    pub sockets: Vec<SocketAddr>,
    pub relay: Option<Relay>,
}

/// Accepts guests' connections until it is dropped.
pub struct Listener {
    pub address: Address,
    /// The socket that it is on.
    pub bound: SocketAddr,
    /// The links of those who have come.
    pub arrivals: Receiver<Link>,
    _open: Box<dyn Send>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot open {socket} for guests: {cause}")]
pub struct ListenError {
    socket: SocketAddr,
    cause: String,
}

/// A way to reach other computers. It contacts nobody until one of these is called.
pub trait Network: Send + Sync {
    /// `last` is where this host listened before, which the invites that it gave out hold.
    fn listen(
        &self,
        key: &SecretKey,
        last: Option<SocketAddr>,
        relay: Option<&Relay>,
    ) -> Result<Listener, ListenError>;
    /// Returns at once. A failure comes through the link.
    fn dial(&self, key: &SecretKey, address: &Address) -> Link;
    /// Reads a channel until the link is dropped, and comes back by itself after any failure.
    fn read_chat(&self, channel: &Channel) -> ChatLink;
    /// The relay that the command line named.
    fn own_relay(&self) -> Option<&Relay>;
}
