//! The computer's citizens, and what the player can ask of them.

use super::harness::*;
use crate::holdout::minds::Mind;

/// A town whose citizens think well of the player, or ill.
fn led(seed: u64, is_trusted: bool) -> Game {
    let mut game = lively(Small, seed);
    *if is_trusted { &mut game.state[ME].given } else { &mut game.state[ME].taken } = 100;
    assert_eq!(game.me().trusted_by(), if is_trusted { 39 } else { 0 });
    game
}

/// The total over several towns, for a player who is not trusted and for one who is.
fn by_trust(measure: impl Fn(Game) -> u32) -> [u32; 2] {
    [false, true].map(|is_trusted| (1..=8).map(|seed| measure(led(seed, is_trusted))).sum())
}

#[test]
fn they_build_what_a_trusted_player_proposes() {
    let built = by_trust(|mut game| {
        game.stock("wood", 6);
        game.stock("metal", 4);
        game.apply(ME, &Post(Call::Propose("gallows".into()))).unwrap();
        game.apply(ME, &Wait(400)).unwrap();
        game.works("gallows").built.into()
    });
    assert_eq!(built, [0, 8]);
}

#[test]
fn they_ration_water_when_a_trusted_player_asks() {
    let [ignored, heeded] = by_trust(|mut game| {
        game.apply(ME, &Post(Call::Ration(true))).unwrap();
        game.apply(ME, &Wait(800)).unwrap();
        game.state.citizens.iter().map(|it| u32::from(it.today.drawn)).sum()
    });
    assert!(heeded * 2 < ignored, "{heeded} rations against {ignored}");
}

#[test]
fn four_follow_a_trusted_player_out() {
    let followers = by_trust(|mut game| {
        game.apply(ME, &Post(Call::Expedition)).unwrap();
        game.apply(ME, &Wait(30)).unwrap();
        game.me().roll().filter(|it| it.leader == Some(ME)).count() as u32
    });
    assert_eq!(followers, [0, 4 * 8]);
}

#[test]
fn they_shun_an_idler_whom_a_trusted_player_accuses() {
    let shunned = by_trust(|mut game| {
        game.state[ANN].taken = 30;
        game.apply(ME, &Post(Call::Accuse(ANN))).unwrap();
        game.apply(ME, &Wait(60)).unwrap();
        game.is_shunned(ANN).into()
    });
    assert_eq!(shunned, [0, 8]);
}

#[test]
fn they_come_for_a_player_who_is_pinned_and_calls() {
    for seed in 1..=8 {
        let mut game = lively(Distant, seed);
        game.strand(&[ME], 2, 5);
        game.apply(ME, &Post(Call::Rescue(ME))).unwrap();
        let is_freed = (0..30).any(|_| game.apply(ME, &Wait(10)).is_ok() && !game.me().is_pinned());
        assert!(is_freed, "seed {seed}");
    }
}

#[test]
fn left_alone_they_scavenge_build_vote_and_talk() {
    let mut game = lively(Distant, 1);
    (0..2).for_each(|_| _ = game.apply(ME, &Sleep).unwrap());
    let view = game.me();
    assert!(view.town.chart.len() > 10 && view.sites().filter(|(_, site)| site.built).count() > 2);
    assert!(view.town.officers.iter().all(Option::is_some));
    assert!(view.town.forum.len() > 5 && view.town.forum.iter().all(|post| !post.text.contains('{')));
}

#[test]
fn a_citizen_goes_through_a_great_ruin_and_comes_out_with_loot() {
    let mut game = town(Distant);
    let zone = game.state.all_zones().find(|&zone| !game.state[zone].rooms.is_empty()).unwrap();
    (game.state[ANN].place, game.state[zone].zombies) = (Place::Desert(zone), 0);
    game.does(ANN, Explore);
    let mut mind = Mind::new(Seed(1));
    while game.state[ANN].place == Place::Ruin(zone) {
        game.does(ANN, mind.decide(game.view(ANN)));
    }
    assert!(!game.state[ANN].wounded && game.state[ANN].bag.len() > 1);
}

#[test]
fn a_whole_day_on_a_distant_map_takes_under_twenty_milliseconds() {
    let mut game = lively(Distant, 1);
    let start = cpu_time::ThreadTime::now();
    (0..4).for_each(|_| _ = game.apply(ME, &Sleep).unwrap());
    assert!(start.elapsed().as_millis() < 4 * 20, "four days took {:?}", start.elapsed());
}
