//! The gazette, the graves, the score and the distinctions.

use super::harness::*;
use crate::cli::holdout_sim::{self, Player};
use std::collections::BTreeSet;

#[test]
fn the_gazette_names_the_dead_and_no_two_mornings_read_alike() {
    let mut articles = BTreeSet::new();
    for seed in 1..=10 {
        let mut game = new_game(Small, seed);
        assert!(text::article(&game.me()).is_none());
        while game.state.town.fell_on.is_none() {
            game.turn(Sleep);
            let view = game.me();
            let article = text::article(&view).unwrap();
            let body = article.paragraphs.join("\n");
            assert!(
                !article.headline.is_empty()
                    && !body.contains('{')
                    && !body.contains("  ")
                    && body.len() < 1800,
                "{body}"
            );
            let dead: Vec<_> = view
                .roll
                .iter()
                .filter(|it| it.death.is_some_and(|death| death.day + 1 == view.day))
                .collect();
            assert!(dead.len() > 9 || dead.iter().all(|it| body.contains(view.name(it.seat))), "{body}");
            assert!(articles.insert(body));
        }
    }
}

#[test]
fn towns_end_with_different_stories_and_every_grave_has_a_title() {
    let mut chronicles = BTreeSet::new();
    let mut titles = BTreeSet::new();
    let mut undoings = BTreeSet::new();
    for seed in 1..=10 {
        let mut game = new_game(Small, seed);
        holdout_sim::play(&mut game, Player::Good);
        let view = game.me();
        let events: Vec<_> = view.town.affairs.ballots.iter().map(|it| it.event.clone()).collect();
        let chronicle = text::chronicle(&view);
        assert!(chronicle.days.len() >= events.len() && chronicles.insert(events));
        undoings.insert(chronicle.title.replace(view.town.name.as_str(), ""));
        assert!(!chronicle.summary.contains("kept out of it"));
        for grave in &view.town.affairs.graves {
            assert!(text::last_words(&view, grave).is_some() || grave.seat == ME);
            titles.insert(grave.distinction.clone().unwrap());
        }
    }
    assert!(undoings.len() >= 4, "{undoings:?}");
    assert!(titles.len() >= 15, "{titles:?}");
}

#[test]
fn a_person_says_their_last_words_once_even_when_the_town_is_gone() {
    let mut game = still_town(Small);
    let words = || Say(Channel::Grave, "{who} shut the gate".into());
    game.assert_refuses(ME, words(), "for the dead");
    game.night_of(50_000);
    let day = game.state.day;
    game.turn(words());
    game.assert_refuses(ME, words(), "said once");
    let mut view = game.me();
    let own = |view: &SeatView| {
        text::last_words(view, view.town.affairs.graves.iter().find(|it| it.seat == ME).unwrap())
    };
    assert_eq!((own(&view).as_deref(), view.day), (Some("{who} shut the gate"), day));
    view.hide_words_of(SeatSet::of(ME));
    assert_eq!(own(&view), None);
}

#[test]
fn the_score_counts_nights_in_town_above_nights_outside_and_all_that_was_given() {
    let mut game = still_town(Small);
    game.put_in_desert(&[BOB], 5, 0);
    game.put_in_bag(BOB, "tarpaulin");
    game.perform(BOB, Camp);
    game.put_in_bag(ANN, "parts");
    game.perform(ANN, Give("parts".into()));
    game.night_of(0);
    let [idler, giver, camper] = [ME, ANN, BOB].map(|seat| game.me().neighbour(seat).score);
    assert!(0 < camper && camper < idler && idler + 5 == giver);
}

#[test]
fn a_distinction_is_earned_by_what_was_done() {
    let patch = r#"(distinctions: [(id: "doorman", name: "Doorman", title: "the Doorman", description: "Shut it twice.",
        when: [AtLeast(GatesShut, 2), AtMost(Thefts, 0), DiedOf("thirst")])])"#;
    let mut game = still_town(Small);
    game.data = GameData::with_patch(patch);
    for (seat, moves) in [(ME, 4), (ANN, 2)] {
        (0..moves).for_each(|_| game.perform(seat, Gate));
        game.kill(seat);
    }
    assert_eq!(
        [ME, ANN].map(|seat| game.state[seat].life.distinctions.contains(&"doorman".into())),
        [true, false]
    );
}
