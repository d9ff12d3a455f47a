//! The neighbours who come to a person's door.

use super::harness::*;
use std::collections::BTreeSet;

/// Gives the last choice, which is always free. Returns the scene's id.
fn answer(game: &mut Game) -> Option<String> {
    let view = game.me();
    let scene = view.callers_scene()?;
    game.perform(ME, Answer(scene.choices.len() as u8 - 1));
    Some(scene.id.clone())
}

#[test]
fn a_person_in_town_has_two_new_callers_a_day_and_choose_still_votes() {
    for seed in 1..=5 {
        let mut game = new_game(Small, seed);
        game.perform(ME, Choose(game.me().open_event().unwrap().1.choices.len() as u8 - 1));
        assert!(game.me().me.today.choice.is_some() && game.me().caller.is_some());
        let met: Vec<_> = std::iter::from_fn(|| answer(&mut game)).collect();
        assert_eq!(met.iter().collect::<BTreeSet<_>>().len(), 2, "{met:?}");
        game.assert_refuses(ME, Answer(0), "no such choice");
    }
}

#[test]
fn each_day_begins_with_a_weighty_caller_who_does_not_come_again_if_ignored() {
    for seed in 1..=5 {
        let mut game = new_game(Small, seed);
        let mut met = BTreeSet::new();
        for _ in 0..2 {
            let view = game.me();
            let scene = view.callers_scene().unwrap();
            assert!(scene.weighty && met.insert(scene.id.clone()));
            assert!(view.me.life.scenes_met.contains(&scene.id));
            game.turn(Sleep);
        }
    }
}

#[test]
fn the_second_caller_grows_from_how_things_stand() {
    let mut game = new_game(Small, 1);
    game.state.town.well = 10;
    answer(&mut game);
    let view = game.me();
    let scene = view.callers_scene().unwrap();
    assert!(scene.weighty && scene.when.iter().any(|it| it.is_of_fortunes()), "{}", scene.id);
}

#[test]
fn one_who_comes_with_a_cure_leaves_once_it_is_not_needed() {
    let mut game = new_game(Small, 1);
    game.state[ME].life.caller.as_mut().unwrap().scene = "kill_or_cure".into();
    game.state[ME].infected = true;
    assert!(game.me().caller.is_some());
    game.state[ME].infected = false;
    assert!(game.me().caller.is_none());
}

#[test]
fn nobody_calls_in_the_desert() {
    let mut game = new_game(Small, 1);
    game.put_in_desert(&[ME], 2, 0);
    assert!(game.me().caller.is_none());
}

#[test]
fn the_shunned_have_callers_of_their_own_and_can_earn_a_pardon() {
    let data = GameData::with_patch(
        r#"(scenes: [(id: "amends", name: "Amends", sprite: "holdout_cache", text: "{who} has a job.", weight: 1e6,
            when: [InTown, Shunned], choices: [(label: "Do it", then: [Pardon]), (label: "Do it well", then: [Pardon])])])"#,
    );
    let mut game =
        Game::begin(data, &arrival(crate::holdout::Charter::usual(Small, crate::base::Seed(1)), None));
    assert_ne!(game.me().callers_scene().unwrap().id, "amends");
    for accuser in 1..=game.data().holdout.rules.complaints_to_shun {
        game.perform(Seat(accuser as u8), Complain(ME));
    }
    assert!(game.me().is_shunned());
    assert_eq!(answer(&mut game).unwrap(), "amends");
    assert!(!game.me().is_shunned());
}

#[test]
fn a_town_seldom_brings_back_what_the_founder_met_in_the_last() {
    let first_events = |met: Vec<String>| -> Vec<String> {
        let first = |seed| {
            let mut arrival = arrival(crate::holdout::Charter::usual(Small, crate::base::Seed(seed)), None);
            arrival.past.met = met.clone();
            Game::begin(GameData::built_in(), &arrival).me().open_event().unwrap().1.id.clone()
        };
        (1..=30).map(first).collect()
    };
    let usual = first_events(Vec::new());
    let met = usual[..4].to_vec();
    let repeats = |events: &[String]| events.iter().filter(|it| met.contains(it)).count();
    assert!(repeats(&first_events(met.clone())) * 4 <= repeats(&usual));
}
