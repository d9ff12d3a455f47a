//! `outmarch bot`: a player that reads only the hero's view, and gives only ordinary commands.

mod errands;
mod fight;
mod kit;
mod shopping;
#[cfg(test)]
mod tests;

use super::Failure;
use crate::adventure::{Beginning, Command, Ending, Game, Refusal, View, Walk};
use crate::base::GridPos;
use crate::data::{Class, Id, Premises};
use crate::storage::Recorder;
use crate::world::{FloorId, PlaceId, World};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Commands that may go by with no time passing, before the bot is taken to be stuck.
const PATIENCE: u32 = 400;

#[derive(Default)]
pub struct Bot {
    /// The walk in hand, and where it is going.
    walk: Option<(Walk, Option<GridPos>)>,
    /// Goals that turned out to have no way to them, each with the turn to try again.
    unreachable: BTreeMap<GridPos, u64>,
    explored: BTreeSet<FloorId>,
    /// The doors gone in at since the hero was last underground.
    called_at: Vec<(PlaceId, Id<Premises>)>,
    wants_town: bool,
    /// The turn on which the hero last came to this floor or left a town.
    arrived: (Option<FloorId>, u64),
    /// The end of the road being followed into the unknown, and the grids that have been tried.
    frontier: Option<GridPos>,
    tried: BTreeSet<GridPos>,
    /// The steps taken toward enemies since the last blow, and the turn until which that is given up.
    chasing: (u32, u64),
    boldness: u8,
    refused: bool,
}

impl Bot {
    pub fn decide(&mut self, view: View) -> Command {
        if self.arrived.0 != view.floor() {
            (self.arrived, self.walk) = ((view.floor(), view.clock.turn()), None);
            self.unreachable.clear();
        }
        if self.refused {
            self.walk = None;
            return Command::Wait;
        }
        if let Some(dialog) = view.dialog() {
            return self.deal(view, &dialog).unwrap_or(Command::Leave);
        }
        if let Some(command) = self.fight(view) {
            self.walk = None;
            return command;
        }
        kit::tend(view).or_else(|| self.go_on(view)).unwrap_or(Command::Wait)
    }

    /// The next step of a walk to `goal`. None on arriving, or if there is no way.
    fn walk_to(&mut self, view: View, goal: GridPos) -> Option<Command> {
        if self.unreachable.get(&goal).is_some_and(|&until| until > view.clock.turn()) {
            return None;
        }
        let step = self.follow(view, Some(goal), || Walk::to(view, goal).ok());
        if step.is_none() && view.hero.pos != goal {
            self.unreachable.insert(goal, view.clock.turn() + 150);
        }
        step
    }

    fn follow(
        &mut self,
        view: View,
        goal: Option<GridPos>,
        start: impl Fn() -> Option<Walk>,
    ) -> Option<Command> {
        let held = self
            .walk
            .as_mut()
            .filter(|(_, bound)| *bound == goal)
            .and_then(|(walk, _)| walk.next(view).ok()?);
        held.or_else(|| {
            self.walk = start().map(|walk| (walk, goal));
            match self.walk.as_mut()?.0.next(view) {
                Ok(step) => step,
                Err(_) => Some(Command::Wait),
            }
        })
    }
}

/// Plays until the life ends or `goes_on` says to stop, telling `record` each command that was carried out.
pub fn play(
    game: &mut Game,
    goes_on: impl Fn(View) -> bool,
    mut record: impl FnMut(&Game, &Command),
) -> Result<(), Failure> {
    let (mut bot, mut idle) = (Bot::default(), 0);
    while game.view().ending().is_none() && goes_on(game.view()) {
        let (command, before) = (bot.decide(game.view()), game.view().clock);
        let (command, outcome) = match game.apply(&command) {
            // It never robs the rilmani, but a fight is not given up because one of them is in the way.
            Err(Refusal::WouldAnger(_)) => {
                let insisted = Command::Insist(command.into());
                let outcome = game.apply(&insisted);
                (insisted, outcome)
            }
            outcome => (command, outcome),
        };
        let was_refused = std::mem::replace(&mut bot.refused, outcome.is_err());
        if !bot.refused {
            record(game, &command);
        }
        // The wait that follows a refusal is not progress.
        idle = if game.view().clock == before { idle + 1 } else { idle * u32::from(was_refused) };
        if idle > PATIENCE {
            return Err(Failure::Other(format!(
                "the bot is stuck on turn {}, at {command:?}",
                before.turn()
            )));
        }
    }
    Ok(())
}

/// With no class named, the seed chooses. It always chooses the people.
pub fn begin(world: World, class: Option<Id<Class>>) -> Option<Game> {
    let (data, seed) = (world.data.clone(), world.spec.seed.0 as usize);
    let class = class.or(data.classes.iter().nth(seed % data.classes.len()).map(|(id, _)| id))?;
    let (people, _) = data.peoples.iter().nth(seed / data.classes.len() % data.peoples.len())?;
    let beginning = Beginning { world: world.spec, name: "Bot".into(), class, people, wizard: false };
    Some(Game::begin_in(world.into(), &beginning).0)
}

pub fn report(
    world: World,
    class: Option<Id<Class>>,
    turns: u64,
    record: Option<&Path>,
) -> Result<Value, Failure> {
    let mut game = begin(world, class).ok_or(Failure::Other("the data has no heroes".into()))?;
    let mut recorder = record.map(|path| Recorder::new(path.into(), &game));
    // First, so that a file that cannot be written is known of at once. Later failures are tried again at the end.
    recorder.iter_mut().try_for_each(|it| it.flush(&game))?;
    let played = play(&mut game, |view| view.clock.turn() < turns, |game, command| _ = recorder.as_mut().map(|it| it.record(command, game)));
    recorder.iter_mut().try_for_each(|it| it.flush(&game))?;
    played?;
    let view = game.view();
    Ok(json!({
        "outcome": super::outcome(view), "turns": view.clock.turn(), "level": view.sheet.level,
        "class": view.hero.class.name(), "gold": view.hero.gold,
        "max_depth": view.greatest_depth(), "places_visited": view.places_visited().count(),
        "cause": if let Some(Ending::Killed(cause)) = view.ending() { Some(cause) } else { None },
        "hash": format!("{:016x}", game.hash()),
    }))
}
