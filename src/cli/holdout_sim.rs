//! `outmarch holdout-sim`: the computer plays a holdout to its end.

use crate::base::Seed;
use crate::data::{Does, GameData};
use crate::holdout::{Arrival, Charter, Command, Game, Kind, Seat, Steward, View};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Player {
    /// Stays at home, and drinks
    Passive,
    /// Works, and leads
    Good,
}

pub fn begin(data: Arc<GameData>, kind: Kind, seed: Seed) -> Game {
    let arrival = Arrival {
        id: String::new(),
        charter: Charter::usual(kind, seed),
        name: "You".into(),
        profession: None,
        friends: Vec::new(),
        nights: None,
    };
    Game::begin(data, &arrival)
}

fn passive(view: View) -> Command {
    match view.me.bag.find(view.data, |it| it == Does::Water) {
        _ if view.me.today.drank => Command::Sleep,
        Some(water) => Command::Use(water.id.clone()),
        None if view.town.well > 0 => Command::Draw,
        None => Command::Sleep,
    }
}

/// Until the town is devastated. It goes on after the player dies.
pub fn play(game: &mut Game, player: Player) {
    let mut steward = Steward::new(game.state().charter.seed);
    while game.view(Seat::PLAYER).town.fell_on.is_none() {
        let view = game.view(Seat::PLAYER);
        let command = match player {
            _ if view.me.death.is_some() => Command::Sleep,
            Player::Passive => passive(view),
            Player::Good => steward.decide(view),
        };
        let waits = if player == Player::Good { Command::Wait(10) } else { Command::Sleep };
        if game.apply(Seat::PLAYER, &command).or_else(|_| game.apply(Seat::PLAYER, &waits)).is_err() {
            break;
        }
    }
}

/// The day on which the town fell, or on which its last citizen died.
pub fn last_day(view: View) -> u16 {
    view.town.fell_on.unwrap_or(view.day)
}

pub fn deaths<'a>(view: View<'a>) -> BTreeMap<&'a str, u32> {
    let mut deaths = BTreeMap::new();
    view.roll()
        .filter_map(|it| it.death)
        .for_each(|(_, cause)| *deaths.entry(cause.as_str()).or_default() += 1);
    deaths
}

pub fn report(data: Arc<GameData>, kind: Kind, seed: Seed, player: Player) -> Value {
    let mut game = begin(data, kind, seed);
    let start = game.clone();
    play(&mut game, player);
    let (start, end, (ruins, great_ruins)) =
        (start.view(Seat::PLAYER), game.view(Seat::PLAYER), start.ruin_counts());
    let nights = end
        .nights()
        .iter()
        .map(|it| json!({ "day": it.day, "attack": it.attack, "defence": it.defence, "alive": it.alive }));
    json!({
        "name": start.town.name, "zones_a_side": start.side(), "citizens": start.alive(), "ruins": ruins,
        "explorable_ruins": great_ruins,
        "prebuilt": start.sites().filter(|(_, site)| site.built).map(|(it, _)| it.id.as_str()).collect::<Value>(),
        "well": start.town.well, "fell_on_day": last_day(end), "nights": nights.collect::<Value>(),
        "deaths": deaths(end),
        "built": end.sites().filter(|(_, site)| site.built).map(|(it, _)| it.id.as_str()).collect::<Value>(),
    })
}
