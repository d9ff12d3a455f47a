//! The holdout's state and rules. Every citizen, the player included, acts by a [`Command`] addressed to a seat, and
//! knows only that seat's [`View`].

mod body;
mod charter;
mod checksum;
mod command;
mod desert;
mod forum;
mod founding;
pub mod ground;
mod loading;
mod minds;
mod night;
mod ruin;
mod state;
#[cfg(test)]
pub mod tests;
mod town;
mod view;

pub use charter::{Arrival, Charter, Friend, Kind, Profession, soul_points_for};
pub use command::{Call, Command, Event, Office, Refusal};
pub use forum::Post;
pub use founding::distance as zones_apart;
pub use minds::Steward;
pub use night::Night;
pub use state::{Citizen, Heap, Place, Seat, Site, State, Thirst};
pub use view::{Landmark, Neighbour, View};

use crate::base::{BlockPos, Fingerprint};
use crate::data::words::Tone;
use crate::data::{Does, Fault, GameData, HoldoutRules, Id, KindRules, Supply};
use std::sync::Arc;

/// How long a citizen whose command was refused stands about.
const PUZZLED_FOR: u16 = 20;

#[derive(Clone)]
pub struct Game {
    data: Arc<GameData>,
    state: State,
    events: Vec<Event>,
}

impl Game {
    pub fn begin(data: Arc<GameData>, arrival: &Arrival) -> Game {
        let mut game = Game { state: State::found(&data, arrival), data, events: Vec::new() };
        game.dawn();
        game
    }

    pub fn resume(data: Arc<GameData>, mut state: State) -> Result<Game, Fault> {
        state.link(&data)?;
        Ok(Game { data, state, events: Vec::new() })
    }

    /// Carries out a person's command, and lets the computer's citizens act for as long as it takes. A refused
    /// command changes nothing.
    pub fn apply(&mut self, seat: Seat, command: &Command) -> Result<Vec<Event>, Refusal> {
        let minutes = match (self.state.citizens.get(seat.index()), command) {
            _ if self.view(Seat::PLAYER).is_over() => return Err(Refusal::Over),
            (None, _) => return Err(Refusal::NoSuch("seat")),
            // The town goes on after a death, for anyone who cares to watch.
            (Some(_), Command::Sleep) => u16::MAX,
            (Some(_), _) => self.perform(seat, command)?,
        };
        self.pass(minutes);
        self.state.commands += 1;
        Ok(std::mem::take(&mut self.events))
    }

    /// Returns the minutes that it takes.
    fn perform(&mut self, seat: Seat, command: &Command) -> Result<u16, Refusal> {
        if self.state[seat].death.is_some() {
            return Err(Refusal::Dead);
        }
        match *command {
            Command::Step(dir) => self.step(seat, dir),
            Command::Go(dir) => self.go(seat, dir, false),
            Command::Flee(dir) => self.go(seat, dir, true),
            Command::Leave => self.leave(seat),
            Command::Enter => self.enter(seat),
            Command::Wait(minutes) => Ok(minutes.max(1)),
            Command::Sleep => Ok(u16::MAX),
            Command::Use(ref id) => self.use_supply(seat, self.supply(id)?),
            Command::Give(ref id) => self.give(seat, self.supply(id)?),
            Command::Take(ref id) => self.take(seat, self.supply(id)?),
            Command::Stow(ref id) => self.stow(seat, self.supply(id)?, true),
            Command::Fetch(ref id) => self.stow(seat, self.supply(id)?, false),
            Command::Convert(ref id) => self.convert(seat, self.supply(id)?),
            Command::Build(ref id, points) => self.build(seat, self.site(id)?, points),
            Command::Draw => self.draw(seat),
            Command::Upgrade => self.upgrade(seat),
            Command::Scan => self.scan(seat),
            Command::Watch(stands) => self.watch(seat, stands),
            Command::Gate => self.work_gate(seat),
            Command::Steal(from) => self.steal(seat, self.other(seat, from)?),
            Command::Complain(of) => self.complain(seat, self.living(self.other(seat, of)?)?),
            Command::Assault(on) => self.assault(seat, self.beside(seat, on)?),
            Command::Devour(whom) => self.devour(seat, self.beside(seat, whom)?),
            Command::Cure(whom) => {
                self.cure(seat, if whom == seat { seat } else { self.beside(seat, whom)? })
            }
            Command::Rain => self.call_rain(seat),
            Command::Vote(office, candidate) => self.vote(seat, office, self.living(candidate)?),
            Command::Post(ref call) => self.post(seat, call),
            Command::Follow(leader) => self.follow(seat, leader.map(|it| self.beside(seat, it)).transpose()?),
            Command::Search => self.search(seat),
            Command::Fight => self.fight(seat),
            Command::Camp => self.camp(seat),
            Command::Explore => self.explore(seat),
            Command::Knack => self.knack(seat),
        }
    }

    /// Runs the computer's citizens in order of time, and the night if it comes.
    fn pass(&mut self, minutes: u16) {
        let attack = self.rules().day.1;
        let until = self.state.minute.saturating_add(minutes).min(attack);
        loop {
            let waiting = self
                .state
                .seats()
                .filter(|&seat| self.state[seat].mind.is_some() && self.state[seat].death.is_none());
            let Some(seat) = waiting
                .min_by_key(|&seat| self.state[seat].free_at)
                .filter(|&seat| self.state[seat].free_at < until)
            else {
                break;
            };
            self.state.minute = self.state.minute.max(self.state[seat].free_at);
            let Some(mut mind) = self.state[seat].mind.take() else { break };
            let command = mind.decide(self.view(seat));
            self.state[seat].mind = Some(mind);
            let minutes = self.perform(seat, &command).unwrap_or(PUZZLED_FOR);
            self.state[seat].free_at = self.state.minute.saturating_add(minutes.max(1));
        }
        self.state.minute = until;
        if until == attack {
            self.night();
        }
    }

    pub fn view(&self, seat: Seat) -> View<'_> {
        View::of(self, seat)
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Ordinary and great, found or not.
    pub fn ruin_counts(&self) -> (usize, usize) {
        let zones = || self.state.zones.iter();
        (zones().filter(|it| it.ruin.is_some()).count(), zones().filter(|it| !it.rooms.is_empty()).count())
    }

    pub fn hash(&self) -> u64 {
        let mut print = Fingerprint::new();
        ron::ser::to_writer(&mut print, &self.state)
            .expect("the state is plain data, and hashing cannot fail");
        print.finish()
    }

    fn rules(&self) -> &HoldoutRules {
        &self.data.holdout.rules
    }

    fn kind(&self) -> &KindRules {
        &self.rules().kinds[self.state.charter.kind as usize]
    }

    fn supply(&self, id: &str) -> Result<Id<Supply>, Refusal> {
        self.data.holdout.supplies.find(id).ok_or(Refusal::NoSuch("supply"))
    }

    fn site(&self, id: &str) -> Result<Id<crate::data::Construction>, Refusal> {
        self.data.holdout.constructions.find(id).ok_or(Refusal::NoSuch("site"))
    }

    /// The first supply that does it.
    fn that_does(&self, does: Does) -> Option<Id<Supply>> {
        self.data.holdout.supplies.iter().find(|(_, it)| it.does == does).map(|(id, _)| id)
    }

    fn other(&self, seat: Seat, other: Seat) -> Result<Seat, Refusal> {
        (other != seat && other.index() < self.state.citizens.len())
            .then_some(other)
            .ok_or(Refusal::NoSuch("other citizen"))
    }

    fn living(&self, seat: Seat) -> Result<Seat, Refusal> {
        self.state
            .citizens
            .get(seat.index())
            .filter(|it| it.death.is_none())
            .map(|_| seat)
            .ok_or(Refusal::NoSuch("living citizen"))
    }

    fn beside(&self, seat: Seat, other: Seat) -> Result<Seat, Refusal> {
        let other = self.living(self.other(seat, other)?)?;
        (self.state[other].place == self.state[seat].place).then_some(other).ok_or(Refusal::Elsewhere)
    }

    fn in_town(&self, seat: Seat) -> Result<(), Refusal> {
        (self.state[seat].place == Place::Town).then_some(()).ok_or(Refusal::NotInTown)
    }

    fn zone_of(&self, seat: Seat) -> Result<BlockPos, Refusal> {
        if let Place::Desert(zone) = self.state[seat].place { Ok(zone) } else { Err(Refusal::NotInDesert) }
    }

    /// The last check before anything changes.
    fn spend(&mut self, seat: Seat, needed: u8) -> Result<(), Refusal> {
        let points = &mut self.state[seat].points;
        *points = points.checked_sub(needed).ok_or(Refusal::Tired { needed, has: *points })?;
        Ok(())
    }

    fn tell(&mut self, seat: Seat, tone: Tone, text: impl Into<String>) {
        if seat == Seat::PLAYER {
            self.events.push(Event::Said(tone, text.into()));
        }
    }
}
