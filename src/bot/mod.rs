//! A player that reads only the hero's view, and gives only ordinary commands.

mod delving;
mod fight;
mod gear;
mod kit;
mod progress;
mod roads;
mod roaming;
mod shopping;
mod survival;
#[cfg(test)]
mod tests;
mod ways;

use crate::adventure::{ActorId, Beginning, Command, Game, Refusal, View};
use crate::base::GridPos;
use crate::data::{Class, Id};
use crate::world::{MouthId, World};
use progress::Rut;
use std::collections::{BTreeMap, BTreeSet};

/// Commands that may go by with no time passing, before the bot is taken to be stuck.
const PATIENCE: u32 = 400;
/// Turns that may go by with no new ground trodden, likewise.
const ENDURANCE: u64 = 20_000;
/// Turns for which enemies and wounds are ignored, to get out of a rut.
const BREAKING_OUT: u64 = 150;

#[derive(Default)]
pub struct Bot {
    way: ways::Way,
    stay: delving::Stay,
    trip: roaming::Trip,
    journey: Option<roaming::Journey>,
    progress: progress::Progress,
    tending: kit::Tending,
    last_stood: Option<GridPos>,
    /// The deepest floor finished with in each dungeon.
    cleared: BTreeMap<MouthId, u8>,
    /// How often it has gone to each keeper's floor.
    attempts: BTreeMap<MouthId, u8>,
    /// Mouths that it found no way to, and the ends of roads and the loot that it has been to or given up.
    out_of_reach: BTreeSet<MouthId>,
    tried: BTreeSet<GridPos>,
    /// The turns spent on each enemy, and where the one being chased was last seen.
    spent: BTreeMap<ActorId, u32>,
    quarry: Option<GridPos>,
    /// The least that its nerve can be. It rises each time that the bot runs out of things that it dares.
    dared: u8,
    heedless_until: u64,
    refused: bool,
}

impl Bot {
    pub fn decide(&mut self, view: View) -> Command {
        self.take_bearings(view);
        if self.refused {
            return if view.is_indoors() { Command::Leave } else { Command::Wait };
        }
        if let Some(dialog) = view.dialog() {
            self.tending = Default::default();
            return self.deal(view, &dialog).unwrap_or(Command::Leave);
        }
        let is_drowning = ways::is_deep(view, view.pos) && !view.sheet.can_swim();
        (is_drowning.then(|| self.way.step(view, ways::Goal::Land)).flatten())
            .or_else(|| self.retire(view))
            .or_else(|| self.fight(view))
            .or_else(|| self.tending.tend(view))
            .or_else(|| self.rest(view))
            .or_else(|| self.pursue(view))
            .or_else(|| self.go_on(view))
            .unwrap_or(Command::Wait)
    }

    fn go_on(&mut self, view: View) -> Option<Command> {
        match view.floor() {
            Some(floor) => self.delve(view, floor),
            // Ending one journey takes no turn, so the next is begun at once.
            None => self.roam(view).or_else(|| self.roam(view)),
        }
    }

    fn take_bearings(&mut self, view: View) {
        let came_from = self.last_stood.replace(view.pos);
        if self.stay.floor != view.floor() {
            if self.stay.floor.is_none() {
                self.trip.end(view);
                self.out_of_reach.clear();
            }
            self.begin_stay(view);
            (self.way, self.journey, self.quarry, self.spent) = Default::default();
        } else if came_from.is_some_and(|pos| pos.steps_to(view.pos) > 12) {
            self.quarry = None;
            self.rejoin(view);
        }
        let Some(rut) = self.progress.note(view) else { return };
        self.heedless_until = view.clock.turn() + BREAKING_OUT;
        (self.way, self.journey, self.quarry) = Default::default();
        self.give_up_floor(view);
        if let Rut::Circling = rut {
            (self.tried, self.out_of_reach) = Default::default();
            self.grow_bolder(view);
        }
    }
}

/// The bot can make no progress. The text says where.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Stuck(String);

/// What is measured of a run as it goes.
#[derive(Default)]
pub struct Tally {
    /// The gold held on first reaching each level, from level 1.
    pub purses: Vec<u32>,
    /// The most turns in a row with no new ground trodden.
    pub longest_lull: u64,
}

/// Plays until the life ends or `goes_on` says to stop, telling `record` each command that was carried out.
pub fn play(
    game: &mut Game,
    goes_on: impl Fn(View) -> bool,
    mut record: impl FnMut(&Game, &Command),
) -> Result<Tally, Stuck> {
    let (mut bot, mut idle, mut tally) = (Bot::default(), 0, Tally::default());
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
        let view = game.view();
        tally.purses.resize(tally.purses.len().max(view.sheet.level.into()), view.hero.gold);
        tally.longest_lull = tally.longest_lull.max(bot.progress.lull(view));
        if idle > PATIENCE || tally.longest_lull > ENDURANCE {
            return Err(Stuck(format!("the bot is stuck on turn {}, at {command:?}", before.turn())));
        }
    }
    Ok(tally)
}

/// With no class named, the seed chooses. It always chooses the people.
pub fn begin(world: World, class: Option<Id<Class>>) -> Option<Game> {
    let (data, seed) = (world.data.clone(), world.spec.seed.0 as usize);
    let class = class.or(data.classes.iter().nth(seed % data.classes.len()).map(|(id, _)| id))?;
    let (people, _) = data.peoples.iter().nth(seed / data.classes.len() % data.peoples.len())?;
    let beginning = Beginning { world: world.spec, name: "Bot".into(), class, people, wizard: false };
    Some(Game::begin_in(world.into(), &beginning).0)
}
