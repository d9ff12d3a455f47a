//! `outmarch bot`: lets the bot play one game, and reports how it went.

use super::Failure;
use crate::adventure::Ending;
use crate::bot::{begin, play};
use crate::data::{Class, Id};
use crate::storage::Recorder;
use crate::world::World;
use serde_json::{Value, json};
use std::num::NonZeroUsize;
use std::path::Path;

pub fn report(
    world: World,
    class: Option<Id<Class>>,
    turns: u64,
    record: Option<&Path>,
    snapshot_every: Option<NonZeroUsize>,
) -> Result<Value, Failure> {
    let mut game = begin(world, class).ok_or(Failure::Other("the data has no heroes".into()))?;
    let mut recorder = record.map(|path| Recorder::new(path, &game).with_snapshot_every(snapshot_every));
    // First, so that a file that cannot be written is known of at once. Later failures are tried again at the end.
    recorder.iter_mut().try_for_each(|it| it.flush(&game))?;
    let played = play(
        &mut game,
        |view| view.clock.turn() < turns,
        |game, command| _ = recorder.as_mut().map(|it| it.record(command, game)),
    );
    recorder.iter_mut().try_for_each(|it| it.flush(&game))?;
    let stats = played?;
    let view = game.view();
    Ok(json!({
        "outcome": super::outcome(view), "turns": view.clock.turn(), "level": view.sheet.level,
        "class": view.hero.class.name(), "gold": view.hero.gold,
        "max_depth": view.greatest_depth(), "places_visited": view.places_visited().count(),
        "cause": if let Some(Ending::Killed(death)) = view.ending() { Some(death.words(view.data)) } else { None },
        "gold_by_level": stats.gold_by_level, "longest_lull": stats.longest_lull,
        "keepers_killed": view.bestiary().iter().filter(|(it, kills)| it.keeps.is_some() && *kills > 0).count(),
        "hash": format!("{:016x}", game.hash()),
    }))
}
