//! The day's event, and the votes on it and on the upgrade.

use super::harness::*;
use crate::data::Consequence;
use crate::holdout::affairs::Sequel;
use std::collections::BTreeSet;

const FLOOD: &str = r#"(events: [
    (id: "flood", name: "A flood", sprite: "holdout_well", weight: 0, text: "{who} is wet.", choices: [
        (label: "Bail", costs: [Pour(20), Spend("wood", 2)], then: [Say("{who} bails."), Morale(10), Sequel("damp", 2)]),
        (label: "Dive", then: [Chance(50, [Say("Up."), Well(30)], [Say("Down."), Die]), To(Backers, [Points(-8)])]),
        (label: "Shrug", then: [Lasting(Defence, 40, 2), To(Lot(2), [Wound]), Resent])]),
    (id: "damp", name: "Damp", sprite: "holdout_well", weight: 0, text: "{who} again.", choices: [
        (label: "Air it", then: [Well(-1)]), (label: "Leave it", then: [Well(1)])]),
])"#;

/// On the morning of day 2, with the flood put to a vote. It is about Ann.
fn flooded(mut game: Game) -> Game {
    game.data = GameData::with_patch(FLOOD);
    game.state.sequels = vec![Sequel { day: 2, event: "flood".into(), who: ANN, other: BOB }];
    game.night_of(0);
    game.state.sequels.clear();
    game
}

fn decided(game: &Game) -> Option<u8> {
    Some(game.state.town.affairs.ballots.last()?.decision.as_ref()?.choice)
}

#[test]
fn arguing_takes_points_and_wins_voters_from_the_leading_choice_for_good() {
    let mut game = flooded(new_game(Small, 1));
    let votes = |game: &Game| [1, 2].map(|choice| game.me().votes_for(choice));
    let unpopular = if votes(&game)[0] < votes(&game)[1] { 1 } else { 2 };
    let (before, points) = (game.me().votes_for(unpopular), game.me().me.action_points);
    game.turn(Argue(unpopular));
    assert_eq!((game.me().votes_for(unpopular), game.me().me.action_points), (before + 4, points - 2));
    while game.me().votes_for(unpopular) <= 20 {
        game.state[ME].action_points = 2;
        game.turn(Argue(unpopular));
    }
    game.state[ME].action_points = 1;
    game.assert_refuses(ME, Argue(unpopular), "action point");
    game.turn(Cast(unpopular));
    assert_eq!(decided(&game), Some(unpopular));
}

#[test]
#[ignore = "long"]
fn every_morning_brings_an_event_and_towns_meet_different_ones() {
    let mut met = BTreeSet::new();
    for seed in 1..=60 {
        let mut game = new_game(Small, seed);
        while game.state.town.fell_on.is_none() && game.me().alive > 5 {
            let view = game.me();
            let (ballot, event) =
                view.open_event().unwrap_or_else(|| panic!("seed {seed}, day {}", view.day));
            assert!(!text::Parties::of_ballot(&view, ballot).fill(&event.text).contains('{'));
            met.insert(event.id.clone());
            game.turn(Sleep);
        }
        let is_drawn = |id: &&String| game.data.holdout.events.get(id).is_some_and(|it| it.weight > 0.0);
        let ids: Vec<_> =
            game.state.town.affairs.ballots.iter().map(|it| &it.event).filter(is_drawn).collect();
        assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), ids.len(), "seed {seed} had one twice");
    }
    let all = GameData::built_in().holdout.events.len();
    assert!(all >= 60 && met.len() * 4 >= all * 3, "{} of {all}", met.len());
}

#[test]
fn events_grow_from_the_state_of_the_town() {
    let asks_for_drought = |well: u32| {
        let mornings = (1..=80).map(|seed| {
            let mut game = without_minds(new_game(Small, seed));
            game.state.day = 3;
            game.state[ANN].given = 20;
            game.state.change_well(well as i32 - game.state.town.well as i32);
            game.night_of(0);
            let view = game.me();
            view.open_event()
                .unwrap()
                .1
                .when
                .iter()
                .any(|it| matches!(it, crate::data::Circumstance::WellBelow(_)))
        });
        mornings.filter(|&is_of_drought| is_of_drought).count()
    };
    let (dry, full) = (asks_for_drought(5), asks_for_drought(900));
    assert!(dry >= 10 && full == 0, "{dry} and {full}");
}

#[test]
fn every_choice_says_what_it_stakes_and_what_came_of_it() {
    let view = new_game(Small, 1).me();
    let holdout = &view.data.holdout;
    let events = holdout.events.iter().map(|(_, it)| (&it.id, &it.choices));
    for (id, choices) in events.chain(holdout.scenes.iter().map(|(_, it)| (&it.id, &it.choices))) {
        for choice in choices {
            assert!(
                !(choice.costs.is_empty()
                    && text::Parties::own(&view, Some(ANN)).stakes(&choice.then).is_empty()),
                "{id}: {}",
                choice.label
            );
            let says =
                Consequence::flattened(&choice.then).iter().any(|it| matches!(it, Consequence::Say(_)));
            assert!(says, "{id}: {}", choice.label);
        }
    }
}

#[test]
fn a_vote_closes_with_the_last_persons_and_is_paid_for_from_the_well_and_the_bank() {
    let mut game = flooded(still_town(Small));
    game.assert_refuses(ME, Cast(0), "lacks 2 × plank");
    game.assert_refuses(ME, Cast(3), "no such choice");
    game.put_in_bank("wood", 3);
    let (well, morale) = (game.state.town.well, game.state.town.affairs.morale);
    assert!(game.turn(Choose(0)).contains(&Event::Decided { day: 2 }));
    assert_eq!(
        (game.state.town.well, game.banked("wood"), game.state.town.affairs.morale),
        (well - 20, 1, morale + 10)
    );
    let line = text::sentence(&game.me(), &Event::Decided { day: 2 }).unwrap().text;
    assert!(
        line.contains(&format!("{} bails", game.me().name(ANN))) && line.contains("+10 morale"),
        "{line}"
    );
    game.assert_refuses(ME, Cast(1), "no such choice");

    game.night_of(0);
    assert_ne!(game.me().open_event().unwrap().1.id, "damp");
    game.night_of(0);
    let view = game.me();
    assert_eq!(view.open_event().map(|(ballot, event)| (ballot.who, event.id.as_str())), Some((ANN, "damp")));
}

#[test]
fn a_chance_falls_as_stated_and_points_that_a_backer_lacks_are_taken_tomorrow() {
    let mut game = flooded(still_town(Small));
    game.assert_odds(50.0, |game| {
        game.turn(Cast(1));
        game.died_of(ANN) == Some(DeathCause::Misadventure)
    });
    let usual = game.state[ME].action_points;
    game.turn(Cast(1));
    assert_eq!((game.state[ME].action_points, game.state[BOB].action_points), (0, usual));
    game.night_of(0);
    assert_eq!(game.state[ME].action_points, game.me().max_action_points() - (8 - usual));
}

#[test]
fn a_modifier_lasts_its_nights_and_those_wronged_remember_who_voted() {
    let mut game = flooded(still_town(Small));
    let before = game.me().defence.total();
    game.turn(Cast(2));
    assert_eq!(game.state.living(|it| it.wounded).len(), 2);
    assert!(game.me().neighbour(ANN).is_resentful);
    game.data = GameData::with_patch("(holdout_life: (events: (chance: 0)))");
    assert_eq!([(); 3].map(|()| game.night_of(0).defence - before), [40, 40, 0]);
}

#[test]
fn an_unanswered_event_blocks_nothing_and_goes_the_towns_way_at_noon() {
    let mut game = flooded(new_game(Small, 3));
    let view = game.me();
    assert_eq!((0..3).map(|choice| view.votes_for(choice)).sum::<usize>(), view.alive as usize - 1);
    game.turn(Draw);
    game.turn(Wait(view.poll_closes - game.state.time - Minutes(1)));
    assert_eq!(decided(&game), None);
    game.turn(Wait(Minutes(1)));
    let choice = decided(&game).unwrap();
    assert!((0..3).all(|other| view.votes_for(other) <= view.votes_for(choice)));
}

#[test]
fn a_trusted_player_often_turns_the_vote_and_a_distrusted_one_does_not() {
    let turned = |given, taken| {
        let turns = (1..=40).filter(|&seed| {
            let mut game = new_game(Small, seed);
            (game.state[ME].given, game.state[ME].taken) = (given, taken);
            let view = game.me();
            let mut choices: Vec<u8> = (0..4).filter(|&it| check(&view, &Cast(it)).is_ok()).collect();
            choices.sort_by_key(|&it| std::cmp::Reverse(view.votes_for(it)));
            game.turn(Cast(choices[1]));
            decided(&game) == Some(choices[1])
        });
        turns.count()
    };
    assert!(turned(100, 0) >= 28 && turned(0, 100) <= 4, "{} and {}", turned(100, 0), turned(0, 100));
}

#[test]
fn the_building_with_most_votes_gains_a_level_each_night_until_it_has_all() {
    let mut game = still_town(Small);
    game.assert_refuses(ME, Back("moat".into()), "cannot be upgraded");
    game.finish_site("moat");
    let before = game.me().defence.total();
    for level in 1..=3 {
        game.perform(ME, Back("watchtower".into()));
        for seat in [ANN, BOB] {
            game.perform(seat, Back("moat".into()));
        }
        let upgrade = game.data.holdout.constructions.get("moat").unwrap().upgrade.as_ref().unwrap().defence;
        assert_eq!(game.night_of(0).defence, before + level * u32::from(upgrade));
    }
    game.assert_refuses(ME, Back("moat".into()), "cannot be upgraded");
}
