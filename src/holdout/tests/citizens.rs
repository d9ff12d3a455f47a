//! The computer's citizens, and what the player can ask of them.

use super::harness::*;
use crate::holdout::minds::Mind;

/// A town whose citizens think well of the player, or ill.
fn town_that_trusts(seed: u64, is_trusted: bool) -> Game {
    let mut game = new_game(Small, seed);
    if is_trusted {
        game.state[ME].given = 100;
    } else {
        game.state[ME].taken = 100;
    }
    assert_eq!(game.me().trusted_by, Some(if is_trusted { 39 } else { 0 }));
    game
}

/// The total over several towns, for a player who is not trusted and for one who is.
fn by_trust(measure: impl Fn(Game) -> u32) -> [u32; 2] {
    [false, true].map(|is_trusted| (1..=8).map(|seed| measure(town_that_trusts(seed, is_trusted))).sum())
}

#[test]
fn they_build_what_a_trusted_player_proposes() {
    let built = by_trust(|mut game| {
        game.put_in_bank("wood", 6);
        game.put_in_bank("metal", 4);
        game.turn(Post(Call::Propose("gallows".into())));
        game.turn(Wait(Minutes(400)));
        game.site_mut("gallows").built.into()
    });
    assert_eq!(built, [0, 8]);
}

#[test]
fn they_ration_water_when_a_trusted_player_asks() {
    let [ignored, heeded] = by_trust(|mut game| {
        game.turn(Post(Call::Ration(true)));
        game.turn(Wait(Minutes(800)));
        game.state.citizens.iter().map(|it| u32::from(it.today.drawn)).sum()
    });
    assert!(heeded * 2 < ignored, "{heeded} rations against {ignored}");
}

#[test]
fn four_follow_a_trusted_player_out() {
    let followers = by_trust(|mut game| {
        game.turn(Post(Call::Expedition));
        game.turn(Wait(Minutes(30)));
        game.me().roll.iter().filter(|it| it.leader == Some(ME)).count() as u32
    });
    assert_eq!(followers, [0, 4 * 8]);
}

#[test]
fn they_shun_an_idler_whom_a_trusted_player_accuses() {
    let shunned = by_trust(|mut game| {
        // Too little for them to denounce it unprompted.
        game.state[ANN].taken = 8;
        game.turn(Post(Call::Accuse(ANN)));
        game.turn(Wait(Minutes(60)));
        game.me().neighbour(ANN).is_shunned.into()
    });
    assert_eq!(shunned, [0, 8]);
}

#[test]
fn they_come_for_a_player_who_is_pinned_and_calls() {
    for seed in 1..=8 {
        let mut game = new_game(Distant, seed);
        game.put_in_desert(&[ME], 2, 5);
        game.turn(Post(Call::Rescue(ME)));
        for _ in 0..30 {
            if game.me().is_pinned {
                game.turn(Wait(Minutes(10)));
            }
        }
        assert!(!game.me().is_pinned, "seed {seed}");
    }
}

#[test]
fn left_alone_they_scavenge_build_vote_and_talk() {
    let mut game = new_game(Distant, 1);
    for _ in 0..2 {
        game.turn(Sleep);
    }
    let view = game.me();
    assert!(view.town.map.len() > 10 && view.sites().filter(|(_, site)| site.built).count() > 2);
    assert!(view.town.officers.seats().count() == 2);
    assert!(
        view.town.forum.len() > 5
            && view.town.forum.iter().all(|post| !text::post(&view, post).contains('{'))
    );
}

#[test]
fn a_citizen_goes_through_a_great_ruin_and_comes_out_with_loot() {
    let mut game = still_town(Distant);
    let zone = game.state.bounds.zones().find(|&zone| !game.state[zone].rooms.is_empty()).unwrap();
    game.state[ANN].place = Place::Desert(zone);
    game.state[zone].zombies = 0;
    game.perform(ANN, Explore);
    let mut mind = Mind::new(Seed(1));
    while game.state[ANN].place == Place::Ruin(zone) {
        game.perform(ANN, mind.decide(&game.view(ANN)));
    }
    assert!(!game.state[ANN].wounded && game.state[ANN].bag.len() > 1);
}

#[test]
fn whoever_minds_the_gate_comes_home_with_a_point_to_shut_it() {
    for seed in 1..=10 {
        // Nobody else will shut it, and no zombie takes a point.
        let mut game = new_game(Small, seed);
        for citizen in &mut game.state.citizens {
            citizen.mind = None;
        }
        for zone in &mut game.state.zones {
            zone.zombies = 0;
        }
        game.state.town.affairs.ballots.clear();
        game.state[ME].action_points = 3;
        game.state[ME].today.ate = true;
        let mut player = GoodPlayer::new(Seed(seed));
        let mut commands = Vec::new();
        while game.state.day == 1 {
            let command = player.decide(&game.me());
            commands.push(command.clone());
            game.turn(command);
        }
        assert!(commands.contains(&Leave) && game.state[ME].is_in_town(), "seed {seed}: {commands:?}");
        assert!(!game.state.nights[0].gate_was_open, "seed {seed}");
    }
}
