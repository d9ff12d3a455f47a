//! A whole game played by the bot.

use super::{Bot, Skill};
use crate::adventure::{Beginning, Command, Game, Refusal, View};
use crate::data::{Class, Id, Talent};
use crate::world::World;

/// Commands that may go by with no time passing, before the bot is taken to be stuck.
const MOST_IDLE_COMMANDS: u32 = 400;
/// Turns that may go by with no new block entered, likewise.
const LONGEST_LULL: u64 = 20_000;

/// The bot can make no progress.
#[derive(Debug, thiserror::Error)]
pub enum Stuck {
    #[error("the bot is stuck on turn {turn}, at {command:?}")]
    Repeating { turn: u64, command: Command },
    #[error("the bot is stuck on turn {0}, with no new ground for {LONGEST_LULL} turns")]
    Circling(u64),
}

/// How the bot is to play.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub skill: Skill,
    /// With none, the seed chooses.
    pub path: Option<Id<Talent>>,
}

/// What is measured of a run as it goes.
#[derive(Default)]
pub struct RunStats {
    /// The gold held on first reaching each level, from level 1.
    pub gold_by_level: Vec<u32>,
    /// The most turns in a row with no new block entered.
    pub longest_lull: u64,
}

/// A new game for the bot. With no class named, the seed chooses. It always chooses the people.
pub fn begin(world: World, class: Option<Id<Class>>) -> Option<Game> {
    let data = world.data.clone();
    let seed = world.spec.seed.0 as usize;
    let class = class.or(data.classes.iter().nth(seed.checked_rem(data.classes.len())?).map(|(id, _)| id))?;
    let (people, _) =
        data.peoples.iter().nth((seed / data.classes.len()).checked_rem(data.peoples.len())?)?;
    let beginning = Beginning { world: world.spec, name: "Bot".into(), class, people, wizard: false };
    let (game, _) = Game::begin_in(world.into(), &beginning);
    Some(game)
}

/// Plays until the life ends or `goes_on` says to stop, telling `record` each command that was carried out.
pub fn play(
    game: &mut Game,
    style: Style,
    goes_on: impl Fn(View) -> bool,
    mut record: impl FnMut(&Game, &Command),
) -> Result<RunStats, Stuck> {
    let mut bot = Bot { skill: style.skill, chosen_path: style.path, ..Bot::default() };
    let mut stats = RunStats::default();
    let mut idle_commands = 0;
    while game.view().ending().is_none() && goes_on(game.view()) {
        let before = game.view().clock;
        let mut command = bot.decide(game.view());
        let mut outcome = game.apply(&command);
        // It never robs the rilmani, but a fight is not given up because one of them is in the way.
        if matches!(outcome, Err(Refusal::WouldAnger(_))) {
            command = Command::Insist(command.into());
            outcome = game.apply(&command);
        }
        if outcome.is_ok() {
            record(game, &command);
        }
        let view = game.view();
        // The wait that follows a refusal is not progress.
        if view.clock == before {
            idle_commands += 1;
        } else if !bot.was_refused {
            idle_commands = 0;
        }
        bot.was_refused = outcome.is_err();

        let levels = stats.gold_by_level.len().max(view.sheet.level.into());
        stats.gold_by_level.resize(levels, view.hero.gold);
        stats.longest_lull = stats.longest_lull.max(bot.progress.lull(view));
        if idle_commands > MOST_IDLE_COMMANDS {
            return Err(Stuck::Repeating { turn: before.turn(), command });
        }
        if stats.longest_lull > LONGEST_LULL {
            return Err(Stuck::Circling(before.turn()));
        }
    }
    Ok(stats)
}
