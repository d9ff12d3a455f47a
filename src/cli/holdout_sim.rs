//! `outmarch holdout-sim`: the computer plays a holdout to its end.

use crate::base::Seed;
use crate::data::words::word;
use crate::data::{GameData, Minutes, SupplyEffect};
use crate::holdout::{
    Arrival, Charter, Command, DeathCause, Game, GoodPlayer, Input, Kind, Seat, SeatView, camp_out,
};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How the founder's seat is played.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Player {
    /// Stays at home, and drinks
    Passive,
    /// Works, and leads
    Good,
    /// Stays at home until the walls will not hold, and then camps
    Camper,
}

/// A public town, with a resident in the founder's seat.
pub fn begin(data: Arc<GameData>, kind: Kind, seed: Seed) -> Game {
    begin_with(data, Charter::usual(kind, seed))
}

fn begin_with(data: Arc<GameData>, charter: Charter) -> Game {
    Game::begin(data, &Arrival::of_stranger(String::new(), charter, "You".into()))
}

fn passive_command(view: &SeatView) -> Command {
    match view.me.bag.first_with(&view.data, SupplyEffect::Water) {
        _ if view.me.today.drank => Command::Sleep,
        Some(water) => Command::Use(water.id.clone()),
        None if view.town.well > 0 => Command::Draw,
        None => Command::Sleep,
    }
}

/// Plays until the town is devastated, which may be after the player dies. A camper plays on until they die.
pub fn play(game: &mut Game, player: Player) {
    let mut good_player = GoodPlayer::new(game.state().charter.seed);
    let if_refused = match player {
        Player::Passive | Player::Camper => Command::Sleep,
        Player::Good => Command::Wait(Minutes(10)),
    };
    loop {
        let view = game.view(Seat::FOUNDER);
        if view.is_over || (view.town.fell_on.is_some() && !(player == Player::Camper && view.me.is_alive()))
        {
            return;
        }
        let command = match player {
            _ if !view.me.is_alive() => Command::Sleep,
            Player::Passive => passive_command(&view),
            Player::Good => good_player.decide(&view),
            Player::Camper => camp_out(&view),
        };
        // While the view lives it shares the town, and the first change would copy it.
        drop(view);
        if game.apply(&Input::Turn(Seat::FOUNDER, command)).is_err() {
            game.apply(&Input::Turn(Seat::FOUNDER, if_refused.clone()))
                .expect("a living citizen can always wait");
        }
    }
}

/// The day on which the town fell, or on which its last citizen died.
pub fn last_day(view: &SeatView) -> u16 {
    view.town.fell_on.unwrap_or(view.day)
}

/// How many have died of each cause.
pub fn deaths(view: &SeatView) -> BTreeMap<DeathCause, u32> {
    let mut deaths = BTreeMap::new();
    for death in view.roll.iter().filter_map(|it| it.death) {
        *deaths.entry(death.cause).or_default() += 1;
    }
    deaths
}

pub fn report(data: Arc<GameData>, charter: Charter, player: Player) -> Value {
    let mut game = begin_with(data, charter);
    let start = game.view(Seat::FOUNDER);
    play(&mut game, player);
    let end = game.view(Seat::FOUNDER);
    let built = |view: &SeatView| view.town.buildings(&view.data).map(|it| it.id.as_str()).collect::<Value>();
    let nights =
        end.nights.iter().filter(|it| it.day <= last_day(&end)).map(
            |it| json!({ "day": it.day, "attack": it.attack, "defence": it.defence, "alive": it.alive }),
        );
    json!({
        "name": start.town.name, "zones_a_side": start.bounds.side, "citizens": start.alive,
        "ruins": game.ruin_count(), "explorable_ruins": game.great_ruin_count(), "prebuilt": built(&start),
        "well": start.town.well, "fell_on_day": last_day(&end), "nights": nights.collect::<Value>(),
        "deaths": deaths(&end), "built": built(&end),
        "events": end.town.affairs.ballots.iter().map(|ballot| ballot.event.as_str()).collect::<Value>(),
        "score": end.neighbour(end.seat).score, "nights_survived": end.nights_survived(),
        "plan": start.town.affairs.plan, "trait": start.town.affairs.town_trait,
        "neglects": start.town.affairs.neglects.map(word), "died_of": end.me.death.map(|death| death.cause),
    })
}
