//! `outmarch bot`: lets the bot play one game, and reports how it went.

use super::Failure;
use crate::adventure::{Ending, KnownPoint, TalentView, View, WinningView};
use crate::bot::{Style, begin, keeper_kills, play};
use crate::data::words::word;
use crate::data::{Class, GameData, Id, Talent};
use crate::storage::Recorder;
use crate::world::{MouthId, World};
use serde_json::{Value, json};
use std::num::NonZeroUsize;
use std::path::Path;

/// When a game that has not ended is stopped.
#[derive(Clone, Copy)]
pub struct Limit {
    pub turns: u64,
    pub stops_at_first_keeper: bool,
}

impl Limit {
    fn is_reached(self, view: View) -> bool {
        view.clock.turn() >= self.turns
            || (self.stops_at_first_keeper && first_keeper(view) == Meeting::Killed)
    }
}

/// How far the hero has got with a keeper.
#[derive(Debug, PartialEq)]
enum Meeting {
    Unmet,
    Met,
    Killed,
}

fn first_keeper(view: View) -> Meeting {
    match keeper_kills(view, MouthId::SHALLOWEST) {
        None => Meeting::Unmet,
        Some(0) => Meeting::Met,
        Some(_) => Meeting::Killed,
    }
}

/// The path of this id, and its class. If a class was asked for, it must be one of that class's.
pub fn path_named(
    data: &GameData,
    name: &str,
    class: Option<Id<Class>>,
) -> Result<(Id<Talent>, Id<Class>), Failure> {
    let paths = data.talents.iter().filter(|(_, talent)| talent.is_path);
    let paths = paths.filter_map(|(id, path)| Some((id, data.classes.named(path.class.as_ref()?)?)));
    let paths: Vec<_> = paths.filter(|&(_, own)| class.is_none_or(|class| class == own)).collect();
    paths.iter().copied().find(|&(id, _)| data.talents[id].id == name).ok_or_else(|| {
        let names: Vec<&str> = paths.iter().map(|&(id, _)| data.talents[id].id.as_str()).collect();
        Failure::Usage(format!("there is no path called \"{name}\"; choose from {}", names.join(", ")))
    })
}

pub fn report(
    world: World,
    class: Option<Id<Class>>,
    style: Style,
    limit: Limit,
    record: Option<&Path>,
    snapshot_every: Option<NonZeroUsize>,
) -> Result<Value, Failure> {
    let mut game = begin(world, class).ok_or(Failure::Other("the data has no heroes".into()))?;
    let mut recorder = record.map(|path| Recorder::new(path, &game).with_snapshot_every(snapshot_every));
    // First, so that a file that cannot be written is known of at once. Later failures are tried again at the end.
    recorder.iter_mut().try_for_each(|it| it.flush(&game))?;
    let played = play(
        &mut game,
        style,
        |view| !limit.is_reached(view),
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
        "points_of_interest": KnownPoint::all(view).filter(|point| point.is_visited()).count(),
        "gold_by_level": stats.gold_by_level, "longest_lull": stats.longest_lull,
        "keepers_killed": view.bestiary().iter().filter(|(it, kills)| it.keeps.is_some() && *kills > 0).count(),
        "places_won": WinningView::of(view).count(),
        "skill": word(style.skill), "first_keeper": word(first_keeper(view)),
        "talents": view.sheet.talents.iter().map(|&id| view.data.talents[id].id.as_str()).collect::<Value>(),
        "path": TalentView::of(view).path().map(|path| &path.id),
        "places_lost": game.state().places_lost(),
        "hash": format!("{:016x}", game.hash()),
    }))
}
