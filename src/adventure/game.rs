//! A running adventure. It owns the state, and lends it to the rules for one command at a time.

use super::context::{Context, Deferred, Reader};
use super::frontier::{Law, waystations};
use super::items::Looks;
use super::live_map::LiveMap;
use super::points::graves::{self, Remains};
use super::set_pieces;
use super::sight::Chart;
use super::{Command, Ending, Event, Refusal, Sheet, State, View, sight, surface, turn};
use crate::base::digest;
use crate::data::{Class, Fault, GameData, Id, People};
use crate::world::{World, WorldError, WorldSpec};
use std::collections::VecDeque;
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

/// Only `state` is saved. The rest is worked out from it.
pub struct Game {
    pub(super) world: Arc<World>,
    pub(super) state: State,
    pub(super) map: LiveMap,
    chart: Chart,
    law: Law,
    sheet: Sheet,
    looks: Looks,
}

impl Game {
    pub fn begin_in(world: Arc<World>, beginning: &Beginning) -> (Game, Vec<Event>) {
        let mut game = Game::assemble(State::new(&world, beginning), world);
        let mut cx = game.context();
        let mut welcome = surface::welcome(cx.read());
        cx.deferred = Deferred::arrival(cx.map.rect);
        turn::finish_command(&mut cx);
        cx.events.clear();
        super::tale::begin(&mut cx);
        welcome.append(&mut cx.events);
        (game, welcome)
    }

    /// Buries the hero of an earlier game. It is no command, so it must come before the first save.
    pub fn lay_grave(&mut self, epitaph: &str, remains: &Remains) -> Vec<Event> {
        let mut cx = self.context();
        graves::lay(&mut cx, epitaph, remains);
        cx.events
    }

    pub fn resume(data: Arc<GameData>, mut state: State) -> Result<Game, ResumeError> {
        let world = World::generate(data, state.world)?.with_waystations(&state.frontier.waystations)?;
        state.prepare(&world).map_err(ResumeError::Content)?;
        Ok(Game::assemble(state, world.into()))
    }

    pub(super) fn assemble(mut state: State, world: Arc<World>) -> Game {
        let mut map = match state.floor() {
            Some(floor) => LiveMap::of_floor(&world.floor(floor), state.area(), &world.data),
            None => LiveMap::of_surface(&world, &state),
        };
        super::dungeon_rule::shifts::update_ground(&mut map, &world.data, state.clock);
        let sheet = Sheet::of(&world.data, &state.hero, &state.actors.hero().statuses);
        state.actors.hero_mut().max_health = sheet.max_health;
        state.actors.cover(map.rect);
        let mut game = Game {
            chart: Chart::of(&world, &state.knowledge.travelled),
            law: Law::of(&world, &state.frontier.deeds),
            looks: Looks::deal(&world),
            map,
            sheet,
            world,
            state,
        };
        set_pieces::restore_tiles(&mut game.context());
        sight::update(&mut game.context());
        game
    }

    pub fn set_lent_names(&mut self, names: Vec<super::LentName>) {
        self.looks.lent_names = names;
    }

    /// A refused command changes nothing.
    pub fn apply(&mut self, command: &Command) -> Result<Vec<Event>, Refusal> {
        let is_away = self.state.frontier.posting.is_some();
        match (&self.state.ending, command) {
            (Some(Ending::Killed(_)), _) => return Err(Refusal::Dead),
            (Some(Ending::Won), _) => return Err(Refusal::Won),
            // The rules only borrow the world, so the one command that adds to it does that first.
            (None, Command::Return(None)) => {
                if let Some(world) = waystations::found(&self.world, &mut self.state.frontier) {
                    self.world = world.into();
                }
            }
            (None, Command::Return(_) | Command::ReturnUnpaid) => {}
            (None, _) if is_away => return Err(Refusal::Away),
            (None, _) => {}
        }
        let mut cx = self.context();
        turn::play(&mut cx, command)?;
        Ok(cx.events)
    }

    pub(super) fn context(&mut self) -> Context<'_> {
        Context {
            data: &self.world.data,
            world: &self.world,
            looks: &self.looks,
            state: &mut self.state,
            map: &mut self.map,
            chart: &mut self.chart,
            law: &mut self.law,
            sheet: &mut self.sheet,
            events: Vec::new(),
            reactions: VecDeque::new(),
            deferred: Deferred::default(),
        }
    }

    #[inline]
    pub(super) fn read(&self) -> Reader<'_> {
        Reader {
            data: &self.world.data,
            world: &self.world,
            looks: &self.looks,
            state: &self.state,
            map: &self.map,
            chart: &self.chart,
            law: &self.law,
            sheet: &self.sheet,
        }
    }

    pub fn view(&self) -> View<'_> {
        View::of(self)
    }

    /// Builds the whole live window from nothing, for the benchmark to time.
    pub fn build_window(&self) -> impl Sized + use<> {
        LiveMap::of_surface(&self.world, &self.state)
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// A hash of the whole state, as a save would hold it.
    pub fn hash(&self) -> u64 {
        digest(&self.state)
    }
}
