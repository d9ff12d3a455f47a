//! A network that is only this process's memory.

use super::{
    Address, Channel, ChatLink, Link, LinkError, ListenError, Listener, Network, PublicKey, Relay, SecretKey,
};
use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, PoisonError};

/// For tests and the benchmark. Those who share one can reach each other, and nobody else.
#[derive(Default)]
pub struct Memory {
    hosts: Mutex<BTreeMap<PublicKey, Sender<Link>>>,
}

impl Network for Memory {
    fn listen(
        &self,
        key: &SecretKey,
        _: Option<SocketAddr>,
        relay: Option<&Relay>,
    ) -> Result<Listener, ListenError> {
        let (acceptor, arrivals) = mpsc::channel();
        let key = key.public();
        self.hosts.lock().unwrap_or_else(PoisonError::into_inner).insert(key, acceptor);
        let bound = (Ipv4Addr::LOCALHOST, 1).into();
        let address = Address { key, sockets: vec![bound], relay: relay.cloned() };
        Ok(Listener { address, bound, arrivals, _open: Box::new(()) })
    }

    fn dial(&self, key: &SecretKey, address: &Address) -> Link {
        let (own, hosts_end) = Link::pair(key.public(), address.key);
        let hosts = self.hosts.lock().unwrap_or_else(PoisonError::into_inner);
        let unanswered = match hosts.get(&address.key) {
            Some(acceptor) => acceptor.send(hosts_end).err().map(|unsent| unsent.0),
            None => Some(hosts_end),
        };
        if let Some(link) = unanswered {
            link.fail(LinkError::Unreachable);
        }
        own
    }

    /// It never connects.
    fn read_chat(&self, _: &Channel) -> ChatLink {
        ChatLink::open().0
    }

    fn own_relay(&self) -> Option<&Relay> {
        None
    }
}
