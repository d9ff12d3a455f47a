//! A host: its listener, the links that are yet to say hello, and its town or its lobby.

use super::clock::Moment;
use super::connection::Connection;
use super::invite::Invite;
use super::lobby::Lobby;
use super::protocol::{self, Hello, Introduction, RELEASE};
use super::town::SharedTown;
use crate::base::{Seed, names};
use crate::data::GameData;
use crate::holdout::{Charter, Kind, Pace, Terms};
use crate::net::{self, Link, ListenError, Listener, Network, Relay, SecretKey};
use crate::session::{HoldoutSession, SessionError};
use crate::storage::{self, Home, HostRecord, StorageError};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

/// What a lobby is stored under.
const LOBBY_ID: &str = "lobby";
/// The seconds that a new link has to say hello in.
const HELLO_SECONDS: f64 = 10.0;
/// The most links that may be yet to say hello, and the most hellos that are read at one poll.
const MOST_AWAITING_HELLO: usize = 512;
const HELLOS_AT_ONCE: usize = 8;
/// A lobby with this many towns offers no new one until another has fallen.
const MOST_TOWNS: usize = 64;
/// The seconds after failing to found a town before a lobby tries again.
const RETRY_SECONDS: f64 = 10.0;
/// The pause between polls.
const IDLE_PAUSE: Duration = Duration::from_millis(20);
const BUSY_PAUSE: Duration = Duration::from_millis(3);

/// What a host is to run.
pub enum Plan {
    /// With no seed, it is one that nobody could guess.
    Town {
        kind: Kind,
        seed: Option<Seed>,
        terms: Terms,
    },
    /// It carries on with any towns that a lobby has had in this home.
    Lobby(Pace),
    Load(String),
}

#[derive(Clone, Default)]
pub struct Settings {
    pub relay: Option<Relay>,
    /// In place of the length of the day that a town's pace gives.
    pub day_seconds: Option<f64>,
    /// In place of the usual wait for a lobby's town to fill.
    pub wait_seconds: Option<f64>,
}

#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error(transparent)]
    Session(#[from] SessionError),
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error(transparent)]
    Listen(#[from] ListenError),
    #[error("no shared town has the id {0}")]
    NoSuchTown(String),
}

pub struct Server {
    home: Home,
    data: Arc<GameData>,
    settings: Settings,
    id: String,
    record: HostRecord,
    listener: Listener,
    /// Those who have not said hello, and when each came.
    awaiting_hello: Vec<(Connection, f64)>,
    /// Without a lobby there is exactly one.
    towns: Vec<SharedTown>,
    lobby: Option<Lobby>,
    next_founding_at: f64,
    fingerprint: u64,
}

fn new_id() -> String {
    format!("town-{}", data_encoding::HEXLOWER.encode(&net::random_bytes::<5>()))
}

fn unguessable_seed() -> Seed {
    Seed(u64::from_be_bytes(net::random_bytes()))
}

impl Server {
    pub fn open(
        network: &dyn Network,
        home: &Home,
        data: Arc<GameData>,
        plan: Plan,
        settings: Settings,
    ) -> Result<Server, HostError> {
        let id = match &plan {
            Plan::Town { .. } => new_id(),
            Plan::Lobby(_) => LOBBY_ID.into(),
            Plan::Load(id) => id.clone(),
        };
        let stored = home.host_record(&id)?;
        let mut sessions = Vec::new();
        let plan = match (plan, &stored) {
            (Plan::Load(_), None) => return Err(HostError::NoSuchTown(id)),
            (Plan::Load(_), Some(record)) if id == LOBBY_ID => Plan::Lobby(record.pace),
            (plan @ Plan::Load(_), Some(_)) => {
                sessions.push(HoldoutSession::open(home, data.clone(), &id)?);
                plan
            }
            (plan, _) => plan,
        };
        let mut record = stored.unwrap_or_else(|| HostRecord {
            key: SecretKey::generate(),
            password: net::random_bytes(),
            socket: None,
            relay: None,
            pace: Pace::Brisk,
            towns: Vec::new(),
            banned: Default::default(),
        });
        for town in &record.towns {
            match HoldoutSession::open(home, data.clone(), town) {
                Err(error @ SessionError::Storage(StorageError::InUse(_))) => return Err(error.into()),
                Err(error) => tracing::error!(town, %error, "a town could not be opened"),
                Ok(session) => sessions.push(session),
            }
        }
        let listener = network.listen(&record.key, record.socket, settings.relay.as_ref())?;
        record.socket = Some(listener.bound);
        record.relay = settings.relay.clone();
        let mut lobby = None;
        match plan {
            Plan::Town { kind, seed, terms } => {
                let charter = Charter::usual(kind, seed.unwrap_or_else(unguessable_seed));
                sessions.push(HoldoutSession::share(home, data.clone(), id.clone(), charter, terms)?);
            }
            Plan::Lobby(pace) => {
                record.pace = pace;
                lobby = Some(Lobby::new(home.clone(), data.clone(), settings.wait_seconds));
            }
            Plan::Load(_) => {}
        }
        home.save_host_record(&id, &record)?;
        let mut server = Server {
            towns: sessions
                .into_iter()
                .map(|session| SharedTown::new(session, settings.day_seconds))
                .collect(),
            fingerprint: protocol::fingerprint(&data),
            home: home.clone(),
            awaiting_hello: Vec::new(),
            next_founding_at: 0.0,
            data,
            settings,
            id,
            record,
            listener,
            lobby,
        };
        server.renew_towns()?;
        Ok(server)
    }

    /// What `serve --load` knows it by.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn invite(&self) -> Invite {
        Invite { address: self.listener.address.clone(), password: self.record.password }
    }

    pub fn is_lobby(&self) -> bool {
        self.lobby.is_some()
    }

    pub fn towns(&mut self) -> &mut [SharedTown] {
        &mut self.towns
    }

    /// Whether anybody is waiting on it, so that it should be polled often.
    pub fn is_busy(&self) -> bool {
        self.lobby.is_some()
            || !self.awaiting_hello.is_empty()
            || self.towns.iter().any(SharedTown::has_guests)
    }

    /// Waits until it is time to poll again.
    pub fn pause(is_busy: bool) {
        thread::sleep(if is_busy { BUSY_PAUSE } else { IDLE_PAUSE });
    }

    /// Takes in a link, which is yet to say hello.
    pub fn receive(&mut self, link: Link, now: Moment) {
        if self.awaiting_hello.len() < MOST_AWAITING_HELLO {
            self.awaiting_hello.push((Connection::new(link), now.seconds));
        }
    }

    /// Does all that is due. It never waits for a guest.
    pub fn poll(&mut self, now: Moment) {
        while let Ok(link) = self.listener.arrivals.try_recv() {
            self.receive(link, now);
        }
        self.read_hellos(now);
        if let Some(lobby) = &mut self.lobby {
            lobby.poll(&mut self.towns, now);
        }
        for town in &mut self.towns {
            town.poll(now);
        }
        if now.seconds >= self.next_founding_at
            && let Err(error) = self.renew_towns()
        {
            tracing::error!(%error, "a town could not be founded");
            self.next_founding_at = now.seconds + RETRY_SECONDS;
        }
    }

    pub fn save(&mut self) -> Result<(), StorageError> {
        let outcomes: Vec<_> = self.towns.iter_mut().map(|town| town.session.save()).collect();
        outcomes.into_iter().collect()
    }

    fn read_hellos(&mut self, now: Moment) {
        let mut read = 0;
        for (mut connection, came_at) in std::mem::take(&mut self.awaiting_hello) {
            let hello = if read < HELLOS_AT_ONCE { connection.receive_hello() } else { Ok(None) };
            match hello {
                Ok(Some(bytes)) => {
                    read += 1;
                    self.admit(connection, &bytes);
                }
                Ok(None) if now.seconds < came_at + HELLO_SECONDS => {
                    self.awaiting_hello.push((connection, came_at))
                }
                _ => {}
            }
        }
    }

    fn admit(&mut self, connection: Connection, hello: &[u8]) {
        let key = connection.key().to_string();
        let is_banned = self
            .towns
            .iter()
            .map(|it| &it.state().banned)
            .chain([&self.record.banned])
            .any(|it| it.contains(&key));
        match (self.introduction_in(hello), &mut self.lobby) {
            (Ok(_), _) if is_banned => connection.refuse("the host has banned you"),
            (Err(reason), _) => connection.refuse(reason),
            (Ok(introduction), Some(lobby)) => lobby.admit(&mut self.towns, connection, introduction),
            (Ok(introduction), None) => self.towns[0].admit(connection, introduction),
        }
    }

    /// Or why the one who sent it is refused.
    fn introduction_in(&self, hello: &[u8]) -> Result<Introduction, String> {
        let unreadable = "the host could not read this game's greeting";
        let (release, _) = postcard::take_from_bytes::<&str>(hello).map_err(|_| unreadable)?;
        if release != RELEASE {
            return Err(format!("the host has another release: Outmarch {RELEASE}. Both must have the same"));
        }
        let Hello { data, password, mut introduction, .. } = protocol::decode(hello).ok_or(unreadable)?;
        if password != self.record.password {
            return Err("that invite is not this host's".into());
        }
        if data != self.fingerprint {
            let mods: Vec<&str> = self.data.mods.iter().map(|it| it.name.as_str()).collect();
            let mods =
                if mods.is_empty() { "no mods".into() } else { format!("the mods {}", mods.join(", ")) };
            return Err(format!("the host has other data, with {mods}. Both must have the same"));
        }
        introduction.name = storage::clean_name(&introduction.name).map_err(|error| error.to_string())?;
        introduction.coalition =
            introduction.coalition.as_deref().map(names::fold).filter(|it| !it.is_empty());
        Ok(introduction)
    }

    /// In a lobby: closes the towns that have fallen and been left, and founds those that the offer lacks.
    fn renew_towns(&mut self) -> Result<(), HostError> {
        let Some(lobby) = &mut self.lobby else { return Ok(()) };
        let is_done = |town: &SharedTown| town.state().is_over() && !town.has_guests();
        if self.towns.iter().any(is_done) {
            lobby.record_stays(&self.towns);
            for mut town in self.towns.extract_if(.., |town| is_done(town)) {
                self.record.banned.extend(town.state().banned.iter().cloned());
                // Its journal is whole, whether or not this works.
                let _ = town.session.save();
            }
        }
        while let Some(kind) = lobby.lacks(&self.towns).filter(|_| self.towns.len() < MOST_TOWNS) {
            let charter = Charter::usual(kind, unguessable_seed());
            let terms = Terms { pace: self.record.pace, ..Terms::default() };
            let session = HoldoutSession::share(&self.home, self.data.clone(), new_id(), charter, terms)?;
            self.towns.push(SharedTown::new(session, self.settings.day_seconds));
        }
        if !self.towns.iter().map(|town| town.session.key()).eq(&self.record.towns) {
            self.record.towns = self.towns.iter().map(|town| town.session.key().into()).collect();
            self.home.save_host_record(&self.id, &self.record)?;
        }
        Ok(())
    }
}
