//! The adventure's state and rules. A [`Command`] is checked, then changes the [`State`] and gives
//! [`Event`]s. Everything outside reads the game through a [`View`] of what the hero knows.

mod checksum;
mod clock;
mod combat;
mod command;
mod creatures;
mod delve;
mod event;
mod frontier;
mod hero;
mod items;
mod magic;
mod refusal;
mod sight;
mod stage;
mod state;
mod statuses;
mod surface;
#[cfg(test)]
pub mod tests;
mod town;
mod traps;
mod view;
mod walk;
mod wizard;

pub use crate::data::words::{Tone, capitalised, with_article};
pub use clock::Clock;
pub use command::{Command, Target, Wizard};
pub use creatures::{Creature, CreatureId, Mood};
pub use event::{Actor, Event, Flying};
pub use frontier::{Posting, Reclaiming};
pub use hero::{Attack, Hero, Sheet};
pub use items::{Item, Names, Slot};
pub use magic::Wanted;
pub use refusal::Refusal;
pub use state::{Ending, State};
pub use statuses::Statuses;
pub use town::{Choice, Deal, Dialog, Dream, Job, Need, Task};
pub use view::{Found, FoundKind, View};
pub use walk::{Destination, Forecast, Itinerary, Journey, Preference, Walk, Watch};

use crate::base::{BlockPos, Fingerprint, Rect};
use crate::data::{Class, Fault, GameData, Id, People};
use crate::world::{Blocks, World, WorldError, WorldSpec};
use delve::Passage;
use items::Looks;
use stage::Stage;
use std::sync::Arc;

/// The choices that begin a game.
#[derive(Clone)]
pub struct Beginning {
    pub world: WorldSpec,
    pub name: String,
    pub class: Id<Class>,
    pub people: Id<People>,
    pub wizard: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ResumeError {
    #[error(transparent)]
    World(#[from] WorldError),
    #[error("{}", .0.cause)]
    Content(Fault),
}

pub struct Game {
    data: Arc<GameData>,
    world: Arc<World>,
    state: State,
    /// The rest is worked out from the state, and never saved.
    stage: Stage,
    /// Blocks from each block to the nearest that the hero has stood in, where that is near.
    from_travelled: Blocks<f32>,
    law: Blocks<u8>,
    sheet: Sheet,
    looks: Looks,

    // These last only as long as one command.
    events: Vec<Event>,
    passage: Option<Passage>,
    unpeopled: Vec<BlockPos>,
    just_arrived: bool,
    insists: bool,
    sight_is_stale: bool,
}

impl Game {
    pub fn begin_in(world: Arc<World>, beginning: &Beginning) -> (Game, Vec<Event>) {
        let mut game = Game::assemble(State::new(&world, beginning), world);
        game.welcome();
        let events = std::mem::take(&mut game.events);
        (game.unpeopled, game.just_arrived) = (game.stage.rect.blocks().collect(), true);
        game.settle();
        game.events.clear();
        (game, events)
    }

    pub fn resume(data: Arc<GameData>, mut state: State) -> Result<Game, ResumeError> {
        let world = World::generate(data, state.world)?.with_waystations(&state.frontier.waystations)?;
        state.link(&world).map_err(ResumeError::Content)?;
        Ok(Game::assemble(state, world.into()))
    }

    fn assemble(state: State, world: Arc<World>) -> Game {
        let stage = match state.delve.zip(state.level()) {
            Some((delve, level)) => Game::floor_stage(&world.floor(delve.floor), level, &world.data),
            None => Stage::of_surface(&world, state.window, &state, None),
        };
        let mut game = Game {
            data: world.data.clone(),
            stage,
            from_travelled: world.land.cells.map(|_, _| f32::MAX),
            sheet: Sheet::of(&world.data, &state.hero),
            looks: Looks::deal(&world),
            events: Vec::new(),
            passage: None,
            unpeopled: Vec::new(),
            just_arrived: false,
            insists: false,
            law: world.land.cells.map(|_, cell| cell.law),
            sight_is_stale: false,
            world,
            state,
        };
        game.lay_down_law();
        for block in game.state.knowledge.travelled.clone() {
            game.chart_around(block);
        }
        game.look_around();
        game.events.clear();
        game
    }

    /// A refused command changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<Vec<Event>, Refusal> {
        match self.state.ending {
            Some(Ending::Killed(_)) => return Err(Refusal::Dead),
            Some(Ending::Won) => return Err(Refusal::Won),
            None if self.state.frontier.posting.is_some() && !matches!(command, Command::Return(_)) => {
                return Err(Refusal::Away);
            }
            None => {}
        }
        let speed = self.sheet.speed as u64;
        self.insists = false;
        let ticks = self.carry_out(command)?;
        self.sight_is_stale = true;
        self.settle();
        if ticks > 0 && self.state.ending.is_none() {
            self.state.visiting = None;
            self.pass(ticks * 100 / speed);
        }
        self.state.commands += 1;
        Ok(std::mem::take(&mut self.events))
    }

    /// Returns the ticks that it takes at ordinary speed.
    fn carry_out(&mut self, command: &Command) -> Result<u64, Refusal> {
        Ok(match *command {
            Command::Insist(ref command) => {
                self.insists = true;
                self.carry_out(command)?
            }
            Command::Step(dir) => self.step(dir)?,
            Command::Wait => clock::MOVE,
            Command::Descend => self.descend()?,
            Command::Ascend => self.ascend()?,
            Command::PickUp => self.pick_up()?,
            Command::Drop(slot, count) => self.drop_item(slot, count)?,
            Command::Wear(slot) => self.wear(slot)?,
            Command::Remove(slot) => self.remove(slot)?,
            Command::Use(slot, target) => self.use_item(slot, target)?,
            Command::Throw(slot, at) => self.throw(slot, at)?,
            Command::Fire(at) => self.fire(at)?,
            Command::Cast(ref spell, target) => self.cast(spell, target)?,
            Command::Talk(to) => self.talk(to)?,
            Command::Abandon(job) => self.abandon(job)?,
            Command::Choose(index) => self.choose(index, 1)?,
            Command::Trade(index, count) => self.choose(index, count)?,
            Command::Leave => self.state.visiting.take().map(|_| 0).ok_or(Refusal::NotInside)?,
            Command::Return(ref death) => self.come_back(death.as_deref()).map(|()| 0)?,
            Command::Wizard(ref wish) => self.grant(wish).map(|()| 0)?,
        })
    }

    /// Lets the world act for as long as the hero's action took.
    fn pass(&mut self, ticks: u64) {
        let (before, seen_from) =
            (self.state.clock, (self.state.hero.pos, self.sight_radius(), self.sight_limit()));
        self.state.clock.advance(ticks);
        self.move_creatures();
        for turn in before.turn() + 1..=self.state.clock.turn() {
            if self.state.ending.is_none() {
                self.keep_up();
                self.keep_creatures_up();
            }
            if self.state.delve.is_some() && turn.is_multiple_of(self.data.rules.life.newcomer_every.into()) {
                self.people_floor(usize::from(self.state.creatures.len() < 40), 0.0);
            }
        }
        self.mark_the_hour(before);
        self.close_gates();
        self.scavenge();
        self.reckon();
        self.sight_is_stale |= seen_from != (self.state.hero.pos, self.sight_radius(), self.sight_limit());
        self.settle();
    }

    /// Does what had to wait for indices and slots to be finished with, and brings all that is derived up to date.
    fn settle(&mut self) {
        self.state.hero.pack.tidy(&self.data);
        self.reckon();
        self.make_passage();
        if self.sight_is_stale {
            self.look_around();
        }
        self.honour_deeds();
        self.populate();
        if self.state.delve.is_none() && self.has_settlers() {
            self.lead_settlers();
        }
        self.just_arrived = false;
        self.state.creatures.retain(Creature::is_alive);
        self.take_note();
    }

    /// Of the surface, or of the hero's floor.
    fn bounds(&self) -> Rect {
        if self.state.delve.is_some() { self.stage.rect } else { self.world.bounds() }
    }

    /// The level of what lives here: the depth, or what the law allows.
    fn danger(&self) -> u8 {
        self.state
            .delve
            .map_or_else(|| self.danger_at(self.state.hero.pos.block()), |delve| delve.floor.depth)
    }

    fn names(&self) -> Names<'_> {
        Names {
            data: &self.data,
            looks: &self.looks,
            learned: &self.state.knowledge.learned,
            is_labelled: false,
        }
    }

    pub fn view(&self) -> View<'_> {
        View::of(self)
    }

    /// Builds the whole live window from nothing, for the benchmark to time.
    pub fn build_window(&self) -> impl Sized + use<> {
        Stage::of_surface(&self.world, self.state.window, &self.state, None)
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Of the whole state, as a save would hold it.
    pub fn hash(&self) -> u64 {
        let mut print = Fingerprint::new();
        ron::ser::to_writer(&mut print, &self.state)
            .expect("the state is plain data, and hashing cannot fail");
        print.finish()
    }

    fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.events.push(Event::Said(tone, text.into()));
    }
}
