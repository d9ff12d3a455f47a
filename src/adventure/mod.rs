//! The adventure's state and rules. A [`Command`] is checked, then changes the [`State`] and gives
//! [`Event`]s. Everything outside reads the game through a [`View`] of what the hero knows.

mod clock;
mod combat;
mod command;
mod creatures;
mod dialog;
mod event;
mod hero;
mod population;
mod sight;
mod stage;
mod state;
mod surface;
#[cfg(test)]
pub mod tests;
mod view;
mod walk;
mod wizard;

pub use clock::Clock;
pub use command::{Command, Refusal, Wizard};
pub use dialog::{Choice, Dialog};
pub use event::{Actor, Event, Tone};
pub use state::{Creature, CreatureId, Hero, Mood, State};
pub use view::{Found, FoundKind, View};
pub use walk::{Walk, Watch};

use crate::base::{Fingerprint, GridSet};
use crate::data::{Class, Fault, GameData, Id};
use crate::world::{Blocks, World, WorldError, WorldSpec};
use stage::Stage;
use std::sync::Arc;

/// The choices that begin a game.
#[derive(Clone)]
pub struct Beginning {
    pub world: WorldSpec,
    pub name: String,
    pub class: Id<Class>,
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
    events: Vec<Event>,
}

impl Game {
    pub fn begin(data: Arc<GameData>, beginning: &Beginning) -> Result<(Game, Vec<Event>), WorldError> {
        Ok(Game::begin_in(World::generate(data, beginning.world)?.into(), beginning))
    }

    pub fn begin_in(world: Arc<World>, beginning: &Beginning) -> (Game, Vec<Event>) {
        let mut seen = GridSet::default();
        world.home().rect.grids().for_each(|pos| seen.insert(pos));
        let mut game = Game::assemble(State::new(&world, beginning, seen), world);
        game.welcome();
        let events = std::mem::take(&mut game.events);
        game.populate_window();
        game.look_around();
        game.events.clear();
        (game, events)
    }

    pub fn resume(data: Arc<GameData>, mut state: State) -> Result<Game, ResumeError> {
        let world = World::generate(data, state.world)?;
        state.link(&world).map_err(ResumeError::Content)?;
        Ok(Game::assemble(state, world.into()))
    }

    fn assemble(state: State, world: Arc<World>) -> Game {
        let mut game = Game {
            data: world.data.clone(),
            stage: Stage::of_surface(&world, state.window, &state, None),
            from_travelled: world.land.cells.map(|_, _| f32::MAX),
            events: Vec::new(),
            world,
            state,
        };
        for block in game.state.knowledge.travelled.clone() {
            game.chart_around(block);
        }
        game.look_around();
        game.events.clear();
        game
    }

    /// A refused command changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<Vec<Event>, Refusal> {
        if self.state.hero.killed_by.is_some() {
            return Err(Refusal::Dead);
        }
        let ticks = match command {
            Command::Step(dir) => self.step(*dir)?,
            Command::Wait => clock::MOVE,
            Command::Descend => return Err(self.sealed_way()),
            Command::Choose(index) => self.choose(*index)?,
            Command::Leave => self.state.visiting.take().map(|_| 0).ok_or(Refusal::NotInside)?,
            Command::Wizard(wish) => self.grant(wish).map(|()| 0)?,
        };
        self.look_around();
        if ticks > 0 {
            self.state.visiting = None;
            self.pass(ticks);
        }
        self.state.commands += 1;
        Ok(std::mem::take(&mut self.events))
    }

    /// Lets the world act for as long as the hero's action took.
    fn pass(&mut self, ticks: u64) {
        let before = self.state.clock;
        self.state.clock.advance(ticks);
        self.move_creatures();
        self.heal(before);
        self.announce_hour(before);
        if self.close_gates() || self.sight_radius(before) != self.sight_radius(self.state.clock) {
            self.look_around();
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

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}
