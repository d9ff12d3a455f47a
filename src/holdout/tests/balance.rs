//! How long towns last, over the first hundred seeds of each kind.

use super::harness::*;
use crate::cli::holdout_sim::{self, Player};
use std::sync::OnceLock;

/// How a hundred towns ended.
#[derive(Default)]
struct Outcome {
    /// The day on which each fell, sorted.
    days: Vec<u16>,
    /// The towns in which thirst killed more than any other cause.
    ended_by_thirst: usize,
    ended_by_horde: usize,
}

fn outcome(kind: Kind, player: Player) -> Outcome {
    let mut outcome = Outcome::default();
    for mut game in (1..=100).map(|seed| new_game(kind, seed)) {
        holdout_sim::play(&mut game, player);
        outcome.days.push(holdout_sim::last_day(&game.me()));
        let (worst, _) = holdout_sim::deaths(&game.me()).into_iter().max_by_key(|&(_, count)| count).unwrap();
        outcome.ended_by_thirst += usize::from(worst == DeathCause::Thirst);
        outcome.ended_by_horde += usize::from(worst == DeathCause::Horde);
    }
    outcome.days.sort();
    outcome
}

fn passive(kind: Kind) -> &'static Outcome {
    static OUTCOMES: [OnceLock<Outcome>; 3] = [const { OnceLock::new() }; 3];
    OUTCOMES[kind as usize].get_or_init(|| outcome(kind, Player::Passive))
}

#[test]
fn with_a_passive_player_small_towns_last_longest_and_hardcore_least() {
    let [small, distant, hardcore] = Kind::ALL.map(|kind| passive(kind).days[50]);
    assert!((6..=10).contains(&small) && (5..=9).contains(&distant) && (3..=7).contains(&hardcore));
    assert!(small > distant && distant > hardcore, "{small}, {distant} and {hardcore}");
}

#[test]
fn neither_thirst_nor_zombies_end_more_than_three_towns_in_four() {
    for kind in Kind::ALL.into_iter().rev() {
        let endings = [passive(kind).ended_by_thirst, passive(kind).ended_by_horde];
        assert!(endings.iter().all(|count| (1..=75).contains(count)), "{kind:?}: {endings:?}");
    }
}

#[test]
fn the_simulation_reports_every_night_up_to_the_fall() {
    let report = |player| holdout_sim::report(GameData::built_in(), Charter::usual(Distant, Seed(1)), player);
    for player in [Player::Passive, Player::Good] {
        let it = report(player);
        let nights = it["nights"].as_array().unwrap();
        let dead: u64 = it["deaths"].as_object().unwrap().values().map(|it| it.as_u64().unwrap()).sum();
        assert_eq!(it["fell_on_day"], nights.len());
        assert_eq!(nights.last().unwrap()["alive"], 40 - dead);
        assert_eq!(it, report(player));
    }
}

fn assert_a_good_player_adds_a_day(kind: Kind) {
    let total = |outcome: &Outcome| f32::from(outcome.days.iter().sum::<u16>());
    let gain = (total(&outcome(kind, Player::Good)) - total(passive(kind))) / 100.0;
    assert!(gain >= 1.0, "{gain} days");
}

#[test]
fn a_good_player_adds_a_day_to_a_small_town() {
    assert_a_good_player_adds_a_day(Small);
}

#[test]
fn a_good_player_adds_a_day_to_a_distant_town() {
    assert_a_good_player_adds_a_day(Distant);
}

#[test]
fn a_good_player_adds_a_day_to_a_hardcore_town() {
    assert_a_good_player_adds_a_day(Hardcore);
}
