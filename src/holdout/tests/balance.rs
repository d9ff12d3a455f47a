//! How towns fare, over the first hundred seeds of each kind.

use super::harness::*;
use crate::cli::holdout_sim::{self, Player};
use std::sync::OnceLock;

const TOWNS: usize = 100;

/// The founder's view of each town at its end.
fn endings(kind: Kind, player: Player) -> &'static [SeatView] {
    static ENDINGS: [[OnceLock<Vec<SeatView>>; 3]; 3] = [const { [const { OnceLock::new() }; 3] }; 3];
    let ending = |seed| {
        let mut game = new_game(kind, seed);
        holdout_sim::play(&mut game, player);
        game.me()
    };
    ENDINGS[kind as usize][player as usize].get_or_init(|| (1..=TOWNS as u64).map(ending).collect())
}

/// The day on which each fell, sorted.
fn days(kind: Kind, player: Player) -> Vec<u16> {
    let mut days: Vec<u16> = endings(kind, player).iter().map(holdout_sim::last_day).collect();
    days.sort();
    days
}

fn deaths(view: &SeatView) -> impl Iterator<Item = Death> {
    view.roll.iter().filter_map(|it| it.death)
}

#[test]
#[ignore = "long"]
fn with_a_passive_player_small_towns_last_longest_and_hardcore_least() {
    let [small, distant, hardcore] = Kind::ALL.map(|kind| days(kind, Player::Passive)[TOWNS / 2]);
    assert!((6..=10).contains(&small) && (5..=9).contains(&distant) && (3..=7).contains(&hardcore));
    assert!(small > distant && distant > hardcore, "{small}, {distant} and {hardcore}");
}

#[test]
#[ignore = "long"]
fn thirst_kills_from_a_tenth_to_a_quarter_of_a_small_town_and_the_horde_most() {
    let all: Vec<Death> = endings(Small, Player::Passive).iter().flat_map(deaths).collect();
    let percent = |cause| 100 * all.iter().filter(|it| it.cause == cause).count() / all.len();
    assert!((10..25).contains(&percent(DeathCause::Thirst)) && percent(DeathCause::Horde) > 50);
}

#[test]
#[ignore = "long"]
fn most_small_towns_lose_somebody_by_night_3_and_few_lose_more_than_three() {
    let early =
        || endings(Small, Player::Passive).iter().map(|view| deaths(view).filter(|it| it.day <= 3).count());
    assert!(early().filter(|&dead| dead > 0).count() >= 70 && early().filter(|&dead| dead > 3).count() <= 15);
}

#[test]
#[ignore = "long"]
fn small_towns_fall_over_a_spread_of_days() {
    let days = days(Small, Player::Passive);
    assert!(days[3 * TOWNS / 4] - days[TOWNS / 4] >= 3, "{days:?}");
}

#[test]
#[ignore = "long"]
fn few_constructions_stand_in_nearly_every_town() {
    let towns = endings(Small, Player::Passive);
    let stands_in = |index: usize| towns.iter().filter(|view| view.town.sites[index].built).count();
    assert!((0..towns[0].town.sites.len()).filter(|&index| stands_in(index) > 90).count() <= 6);
}

#[test]
#[ignore = "long"]
fn idling_and_then_camping_scores_under_half_of_leading() {
    let score = |player| endings(Small, player).iter().map(|view| view.neighbour(ME).score).sum::<u32>();
    assert!(2 * score(Player::Camper) < score(Player::Good));
    assert!(
        endings(Small, Player::Camper).iter().filter(|view| view.me.nights_camped > 0).count() > TOWNS / 2
    );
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

fn assert_a_good_player_adds(kind: Kind, least: f32) {
    let total = |player| f32::from(days(kind, player).iter().sum::<u16>());
    let gain = (total(Player::Good) - total(Player::Passive)) / TOWNS as f32;
    assert!(gain >= least, "{gain} days");
}

#[test]
#[ignore = "long"]
fn a_good_player_adds_three_days_to_a_small_town() {
    assert_a_good_player_adds(Small, 3.0);
}

#[test]
#[ignore = "long"]
fn a_good_player_adds_a_day_to_a_distant_town() {
    assert_a_good_player_adds(Distant, 1.0);
}

#[test]
#[ignore = "long"]
fn a_good_player_adds_a_day_to_a_hardcore_town() {
    assert_a_good_player_adds(Hardcore, 1.0);
}
