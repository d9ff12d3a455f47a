//! A town hosted from a window: its server runs on a thread of its own, so that it waits for no frame.

use super::clock::Moment;
use super::invite::Invite;
use super::server::Server;
use super::town::SharedTown;
use crate::net::{Link, PublicKey};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

/// Dropping it saves the town and closes it.
pub struct Hosting {
    pub invite: Invite,
    /// None once it is being closed.
    server: Arc<Mutex<Option<Server>>>,
    thread: Option<JoinHandle<()>>,
}

fn locked(server: &Mutex<Option<Server>>) -> MutexGuard<'_, Option<Server>> {
    server.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Hosting {
    pub fn start(server: Server) -> Hosting {
        let invite = server.invite();
        let server = Arc::new(Mutex::new(Some(server)));
        let shared = server.clone();
        let poll = move || {
            let mut server = locked(&shared);
            server.as_mut()?.poll(Moment::now());
            server.as_ref().map(Server::is_busy)
        };
        let thread = thread::spawn(move || {
            while let Some(is_busy) = poll() {
                Server::pause(is_busy);
            }
        });
        Hosting { invite, server, thread: Some(thread) }
    }

    /// The host's own way in, which uses no socket.
    pub(super) fn dial(&self, key: PublicKey) -> Link {
        let (own, hosts_end) = Link::pair(key, self.invite.address.key);
        if let Some(server) = &mut *locked(&self.server) {
            server.receive(hosts_end, Moment::now());
        }
        own
    }

    pub fn with_town<T>(&self, act: impl FnOnce(&mut SharedTown) -> T) -> Option<T> {
        locked(&self.server).as_mut()?.towns().first_mut().map(act)
    }

    /// The same for every frame: it does nothing while the server is at work.
    pub fn with_town_if_free<T>(&self, act: impl FnOnce(&mut SharedTown) -> T) -> Option<T> {
        self.server.try_lock().ok()?.as_mut()?.towns().first_mut().map(act)
    }

    /// Whether its thread has met a fault.
    pub(super) fn has_failed(&self) -> bool {
        self.server.is_poisoned()
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        let server = locked(&self.server).take();
        // After a panic the state may be half changed. Either way the journal has all that was answered.
        if let Some(mut server) = server.filter(|_| !self.has_failed()) {
            let _ = server.save();
        }
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
