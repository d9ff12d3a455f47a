//! The attack, the defence and the town's end.

use super::harness::*;
use crate::holdout::night::horde;

#[test]
fn the_attack_follows_the_fixed_formula() {
    assert_eq!([1, 3, 4, 5, 10].map(horde), [(26, 38), (48, 143), (118, 302), (183, 419), (871, 1464)]);
}

#[test]
fn each_nights_attack_is_drawn_from_the_whole_range() {
    let attacks: Vec<u32> = (1..=150).map(|seed| lively(Small, seed).state.attack).collect();
    assert_eq!((attacks.iter().min(), attacks.iter().max()), (Some(&26), Some(&38)));
    let mut game = town(Small);
    for day in 1..=12 {
        assert!((horde(day).0..=horde(day).1).contains(&game.state.attack));
        game.night_of(0);
    }
}

#[test]
fn the_attack_comes_at_eleven() {
    let mut game = town(Small);
    let until = 23 * 60 - game.state.minute;
    assert!(!game.apply(ME, &Wait(until - 1)).unwrap().contains(&Event::Night));
    assert!(game.apply(ME, &Wait(1)).unwrap().contains(&Event::Night));
    assert_eq!(game.state.day, 2);
}

#[test]
fn defence_is_the_sum_of_its_parts() {
    let mut game = town_with(Distant, Profession::Guardian);
    assert_eq!(game.me().defence(), 10 + 5);
    ["wall", "moat", "battlements"].into_iter().for_each(|id| game.raise(id));
    game.stock("door", 3);
    game.stock("wood", 3);
    (game.state[ANN].house, game.state[BOB].house) = (8, 5);
    game.hand(ANN, "machete");
    game.does(ANN, Watch(true));
    let watch = game.rules().watch.0 + 10;
    let all = 10 + (30 + 65 + 5) + 3 + 5 + watch + (55 + 15) * 40 / 100;
    assert_eq!(game.me().defence(), all);
    assert_eq!(game.clone().night_of(0).defence, all);
    game.strand(&[ME, ANN], 1, 0);
    assert_eq!(game.me().defence(), all - 5 - watch);
}

#[test]
fn an_open_gate_cancels_the_defence() {
    let mut game = town(Distant);
    game.raise("moat");
    assert!(game.clone().night_of(75).visits.is_empty());
    game.does(ME, Gate);
    assert_eq!(game.state[ME].points, 5);
    let night = game.night_of(75);
    assert!(night.gate_was_open && night.defence == 0 && night.alive < 40);
}

#[test]
fn the_excess_is_shared_unevenly_and_kills_or_terrifies_by_the_house() {
    let mut game = town(Small);
    game.state.citizens.iter_mut().for_each(|it| it.house = 2);
    let night = game.night_of(game.me().defence() + 120);
    assert_eq!(night.visits.iter().map(|(_, zombies)| zombies).sum::<u32>(), 120);
    let mut fates = [0; 3];
    for seat in game.state.seats() {
        let zombies = night.visits.iter().find(|it| it.0 == seat).map_or(0, |it| it.1);
        assert_eq!(game.died_of(seat) == Some("the horde"), zombies > 3);
        assert_eq!(game.state[seat].terrified, zombies > 0);
        fates[usize::from(zombies > 0) + usize::from(zombies > 3)] += 1;
    }
    assert!(fates.iter().all(|&count| count > 0), "{fates:?}");
}

#[test]
fn the_watch_is_deadlier_each_night_that_it_is_stood() {
    let mut game = town(Small);
    game.refuses(ME, Watch(true), "battlements");
    game.raise("battlements");
    game.does(ME, Watch(true));
    for nights in [0, 2] {
        game.state[ME].nights_watched = nights;
        game.assert_odds(game.rules().watch.1 * f32::from(nights + 1), |game| {
            game.night_of(0);
            game.died_of(ME) == Some("standing the watch")
        });
    }
}

#[test]
fn souls_strengthen_the_attack_until_they_are_washed() {
    let mut game = town(Distant);
    game.die(ANN, "thirst");
    let haunted = 1000 + 10 * game.rules().soul;
    assert!(haunted > 1000 && game.clone().night_of(1000).attack == haunted);
    let holds_soul = |zone: &BlockPos| game.note_of(*zone).has_soul;
    game.state[ME].place = Place::Desert(game.state.all_zones().find(holds_soul).unwrap());
    game.does(ME, Take("soul".into()));
    game.state[ME].place = Place::Town;
    game.does(ME, Give("soul".into()));
    assert_eq!(game.clone().night_of(1000).attack, haunted);
    game.raise("hammam");
    assert_eq!((game.night_of(1000).attack, game.banked("soul")), (1000, 0));
}

#[test]
fn a_night_with_nobody_alive_inside_devastates_the_town_and_a_camper_stands_last() {
    let mut game = town(Distant);
    game.raise("wall");
    game.strand(&[ME], 5, 0);
    game.hand(ME, "tarpaulin");
    game.does(ME, Camp);
    game.night_of(5000);
    let view = game.me();
    assert_eq!((view.alive(), view.town.fell_on, view.defence()), (1, Some(1), 0));
    assert!(view.town.gate_open && !view.is_over() && view.town.last_standing.is_none());
    game.state[ME].place = Place::Town;
    game.refuses(ME, Gate, "hinges");
    assert_eq!(game.night_of(30).defence, 0);
    let view = game.me();
    assert_eq!((view.town.fell_on, view.town.last_standing, view.nights_survived()), (Some(1), Some(ME), 1));
    game.refuses(ME, Sleep, "over");
}

#[test]
fn when_all_die_together_the_least_beset_stands_last() {
    let mut game = town(Small);
    let night = game.night_of(50_000);
    assert_eq!(game.state.town.last_standing, night.visits.iter().min_by_key(|it| it.1).map(|it| it.0));
    assert!(game.me().is_over());
}

#[test]
fn a_job_is_done_after_the_nights_agreed() {
    let mut game = town(Small);
    game.state.nights_agreed = Some(2);
    game.night_of(0);
    assert!(!game.me().is_over());
    game.night_of(0);
    assert!(game.me().has_held() && game.me().is_over());
}

#[test]
fn zombies_multiply_and_spread_but_never_onto_the_town() {
    let mut game = town(Small);
    game.state.zones.iter_mut().for_each(|it| it.zombies = 0);
    let nest = game.strand(&[], 1, 4);
    (0..25).for_each(|_| _ = game.night_of(0));
    assert!(game.state[nest].zombies > 4);
    assert!(game.state.zones.iter().filter(|it| it.zombies > 0).count() > 1);
    assert_eq!(game.state[game.state.centre()].zombies, 0);
}

#[test]
fn the_purifier_and_the_search_tower_work_by_night() {
    let mut game = town(Small);
    game.stock("foul_water", 3);
    game.state.zones.iter_mut().for_each(|it| it.finds = 0);
    game.night_of(0);
    assert!(game.banked("foul_water") == 3 && game.state.zones.iter().all(|it| it.finds == 0));
    ["purifier", "search_tower"].into_iter().for_each(|id| game.raise(id));
    let well = game.state.town.well;
    let rain = game.night_of(0).rain;
    assert_eq!((game.banked("foul_water"), game.state.town.well), (0, well + rain + 3));
    assert!(game.state.zones.iter().any(|it| it.finds > 0));
}
