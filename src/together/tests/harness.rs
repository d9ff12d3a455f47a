//! A host, and any number of guests.

use crate::base::Seed;
use crate::data::GameData;
use crate::holdout::{Citizen, Command, Kind, Pace, Refusal, Seat, SeatView, State, Terms};
use crate::net::{Link, Memory, Network, SecretKey};
use crate::session::{HoldoutClient, RunningSession, Update};
use crate::storage::Home;
use crate::together::protocol::{self, Hello, RELEASE};
use crate::together::{Guest, Introduction, Invite, Moment, Plan, Server, Settings, SharedTown, Stage};
use std::sync::Arc;
use tempfile::TempDir;

pub const SEED: Seed = Seed(0x1234_5678_9abc_def0);
const TICK: f64 = 0.05;
const SECONDS_PER_DAY: f64 = 86_400.0;

pub struct Table {
    pub network: Arc<Memory>,
    /// None while it is dead.
    pub server: Option<Server>,
    pub invite: Invite,
    pub guests: Vec<Guest>,
    pub now: Moment,
    id: String,
    settings: Settings,
    folder: TempDir,
}

impl Table {
    /// It is noon.
    pub fn open(plan: Plan, settings: Settings) -> Table {
        let (network, folder) = (Arc::new(Memory::default()), TempDir::new().unwrap());
        let home = Home::at(Some(folder.path().join("host"))).unwrap();
        let server = Server::open(&*network, &home, GameData::built_in(), plan, settings.clone()).unwrap();
        let (invite, id) = (server.invite(), server.id().into());
        let now = Moment { seconds: 1000.0, time_of_day: SECONDS_PER_DAY / 2.0 };
        Table { network, server: Some(server), invite, guests: Vec::new(), now, id, settings, folder }
    }

    pub fn gathering(terms: Terms) -> Table {
        Table::open(Plan::Town { kind: Kind::Small, seed: Some(SEED), terms }, Settings::default())
    }

    /// A small town that has started, with these people in it.
    pub fn of(pace: Pace, names: &[&str]) -> Table {
        Table::gathering(Terms { pace, ..Terms::default() }).started_with(names)
    }

    pub fn started_with(mut self, names: &[&str]) -> Table {
        for name in names {
            self.join(name);
        }
        let now = self.now;
        self.town().start(now).unwrap();
        self.run(0.5);
        self
    }

    pub fn home(&self, name: &str) -> Home {
        Home::at(Some(self.folder.path().join(name))).unwrap()
    }

    /// The same name has the same home, and so the same key.
    pub fn guest(&self, name: &str) -> Guest {
        let home = self.home(name);
        let key = home.player_key().unwrap();
        let introduction = Introduction { name: name.into(), ..Introduction::default() };
        Guest::new(self.network.clone(), (home, key), GameData::built_in(), self.invite.clone(), introduction)
    }

    /// Returns the guest's index.
    pub fn add(&mut self, guest: Guest) -> usize {
        self.guests.push(guest);
        self.wait_for(self.guests.len() - 1);
        self.guests.len() - 1
    }

    pub fn join(&mut self, name: &str) -> usize {
        self.add(self.guest(name))
    }

    pub fn hello(&self, name: &str) -> Hello {
        Hello {
            release: RELEASE.into(),
            data: protocol::fingerprint(&GameData::built_in()),
            password: self.invite.password,
            introduction: Introduction { name: name.into(), ..Introduction::default() },
        }
    }

    /// A bare link that has sent this as its hello.
    pub fn dial(&self, key: &SecretKey, hello: &Hello) -> Link {
        let link = self.network.dial(key, &self.invite.address);
        link.send(protocol::encode(hello)).unwrap();
        link
    }

    /// It gets no chance to save.
    pub fn kill_host(&mut self) {
        self.server = None;
    }

    pub fn restart_host(&mut self) {
        let plan = Plan::Load(self.id.clone());
        let server = Server::open(
            &*self.network,
            &self.home("host"),
            GameData::built_in(),
            plan,
            self.settings.clone(),
        );
        assert_eq!(self.server.insert(server.unwrap()).invite(), self.invite);
    }

    pub fn pass(&mut self, seconds: f64) {
        self.now = Moment {
            seconds: self.now.seconds + seconds,
            time_of_day: (self.now.time_of_day + seconds) % SECONDS_PER_DAY,
        };
    }

    pub fn poll_host(&mut self) {
        if let Some(server) = &mut self.server {
            server.poll(self.now);
        }
    }

    pub fn step(&mut self, seconds: f64) {
        self.pass(seconds);
        self.poll_host();
        for guest in &mut self.guests {
            guest.exchange(self.now.seconds);
        }
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds / TICK).round() as u32 {
            self.step(TICK);
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, guest: usize) {
        let is_answered = (0..200).any(|_| {
            self.step(TICK);
            !self.guests[guest].is_waiting()
        });
        assert!(is_answered, "there was no answer in ten seconds");
    }

    pub fn answers(&mut self, guest: usize) -> Vec<Result<(), Refusal>> {
        let updates = self.guests[guest].poll().into_iter();
        updates
            .filter_map(|update| if let Update::Answer(answer) = update { Some(answer) } else { None })
            .collect()
    }

    #[track_caller]
    pub fn ask(&mut self, guest: usize, command: Command) -> Result<(), Refusal> {
        self.guests[guest].send(command);
        self.wait_for(guest);
        self.answers(guest).pop().unwrap()
    }

    pub fn town(&mut self) -> &mut SharedTown {
        &mut self.server.as_mut().unwrap().towns()[0]
    }

    pub fn state(&mut self) -> &State {
        self.town().state()
    }

    #[track_caller]
    pub fn view(&self, guest: usize) -> &SeatView {
        self.guests[guest].view().unwrap()
    }

    pub fn seat(&self, guest: usize) -> Seat {
        self.view(guest).seat
    }

    /// As the host has them.
    pub fn citizen(&mut self, guest: usize) -> &Citizen {
        let seat = self.seat(guest);
        &self.state()[seat]
    }

    pub fn has_heard(&self, guest: usize, words: &str) -> bool {
        self.guests[guest].log().iter().any(|line| line.text.contains(words))
    }

    #[track_caller]
    pub fn assert_ended(&self, guest: usize, words: &str) {
        let stage = self.guests[guest].stage();
        assert!(matches!(stage, Stage::Ended(reason) if reason.contains(words)), "{stage:?}");
    }

    /// Everybody is ready each day, until `is_done`.
    pub fn sleep_until(&mut self, is_done: impl Fn(&mut Table) -> bool) {
        for _ in 0..2000 {
            if is_done(self) {
                return;
            }
            for guest in &mut self.guests {
                guest.send(Command::Sleep);
            }
            self.step(1.0);
            self.step(1.0);
        }
        panic!("it never came to pass");
    }
}
