//! The attack, the defence and the town's end.

use super::harness::*;

#[test]
fn the_attack_follows_the_fixed_formula() {
    let ranges = [1, 3, 4, 5, 10].map(AttackRange::of_day).map(|it| (it.least, it.most));
    assert_eq!(ranges, [(26, 38), (48, 143), (118, 302), (183, 419), (871, 1464)]);
}

#[test]
fn each_nights_attack_is_drawn_from_the_whole_range() {
    let attacks: Vec<u32> = (1..=150).map(|seed| new_game(Small, seed).state.attack).collect();
    assert_eq!((attacks.iter().min(), attacks.iter().max()), (Some(&26), Some(&38)));
    let mut game = still_town(Small);
    for day in 1..=12 {
        let AttackRange { least, most } = AttackRange::of_day(day);
        assert!((least..=most).contains(&game.state.attack));
        game.night_of(0);
    }
}

#[test]
fn the_attack_comes_at_eleven() {
    let mut game = still_town(Small);
    let until = Minutes(23 * 60) - game.state.time.since_midnight();
    assert!(!game.turn(Wait(until - Minutes(1))).contains(&Event::Night));
    assert!(game.turn(Wait(Minutes(1))).contains(&Event::Night));
    assert_eq!(game.state.day, 2);
}

#[test]
fn defence_is_the_sum_of_its_parts() {
    let mut game = still_town_with(Distant, Profession::Guardian);
    assert_eq!(game.me().defence.total(), 10 + 5);
    for id in ["wall", "moat", "battlements"] {
        game.finish_site(id);
    }
    game.put_in_bank("door", 3);
    game.put_in_bank("wood", 3);
    game.state[ANN].house = 8;
    game.state[BOB].house = 5;
    game.put_in_bag(ANN, "machete");
    game.perform(ANN, Watch(true));
    let watch = game.rules().watch.defence + 10;
    let all = 10 + (30 + 65 + 5) + 3 + 5 + watch + (55 + 15) * 40 / 100;
    assert_eq!(game.me().defence.total(), all);
    assert_eq!(game.clone().night_of(0).defence, all - watch);
    still_town(Small).assert_refuses(ME, Watch(true), "battlements");
    game.put_in_desert(&[ME, ANN], 1, 0);
    assert_eq!(game.me().defence.total(), all - 5 - watch);
}

#[test]
fn an_open_gate_cancels_the_defence() {
    let mut game = still_town(Distant);
    game.finish_site("moat");
    assert!(game.clone().night_of(75).break_ins.is_empty());
    game.perform(ME, Gate);
    assert_eq!(game.state[ME].action_points, 5);
    let night = game.night_of(75);
    assert!(night.gate_was_open && night.defence == 0 && night.alive < 40);
}

#[test]
fn the_excess_is_shared_unevenly_and_kills_or_terrifies_by_the_house() {
    let mut game = still_town(Small);
    for citizen in &mut game.state.citizens {
        citizen.house = 2;
    }
    let night = game.night_of(game.me().defence.total() + 120);
    assert_eq!(night.break_ins.iter().map(|it| it.zombies).sum::<u32>(), 120);
    let mut fates = [0; 3];
    for seat in game.state.seats() {
        let zombies = night.break_ins.iter().find(|it| it.seat == seat).map_or(0, |it| it.zombies);
        assert_eq!(game.died_of(seat) == Some(DeathCause::Horde), zombies > 3);
        assert_eq!(game.state[seat].terrified, (1..=3).contains(&zombies));
        fates[usize::from(zombies > 0) + usize::from(zombies > 3)] += 1;
    }
    assert!(fates.iter().all(|&count| count > 0), "{fates:?}");
}

#[test]
fn souls_strengthen_the_attack_until_they_are_washed() {
    let mut game = still_town(Distant);
    game.kill(ANN);
    let haunted = 1000 + 10 * game.rules().attack_per_soul;
    assert!(haunted > 1000 && game.clone().night_of(1000).attack == haunted);
    let holds_soul = |zone: &BlockPos| !game.state[*zone].ground_items.is_empty();
    game.state[ME].place = Place::Desert(game.state.bounds.zones().find(holds_soul).unwrap());
    game.perform(ME, Take("soul".into()));
    game.state[ME].place = Place::Town;
    game.perform(ME, Give("soul".into()));
    assert_eq!(game.clone().night_of(1000).attack, haunted);
    game.finish_site("hammam");
    assert_eq!((game.night_of(1000).attack, game.banked("soul")), (1000, 0));
}

#[test]
fn a_night_with_nobody_alive_inside_devastates_the_town_and_a_camper_stands_last() {
    let mut game = still_town(Distant);
    game.finish_site("wall");
    game.put_in_desert(&[ME], 5, 0);
    game.put_in_bag(ME, "tarpaulin");
    game.perform(ME, Camp);
    game.night_of(5000);
    let view = game.me();
    assert_eq!((view.alive, view.town.fell_on, view.defence.total()), (1, Some(1), 0));
    assert!(view.town.gate_open && !view.is_over && view.town.last_standing.is_none());
    game.state[ME].place = Place::Town;
    game.assert_refuses(ME, Gate, "hinges");
    assert_eq!(game.night_of(30).defence, 0);
    let view = game.me();
    assert_eq!((view.town.fell_on, view.town.last_standing, view.nights_survived()), (Some(1), Some(ME), 1));
    game.assert_refuses(ME, Sleep, "over");
}

#[test]
fn when_all_die_together_the_least_beset_stands_last() {
    let mut game = still_town(Small);
    let night = game.night_of(50_000);
    let last = night.break_ins.iter().find(|it| Some(it.seat) == game.state.town.last_standing).unwrap();
    assert!(night.break_ins.iter().all(|it| it.zombies >= last.zombies));
    assert!(game.me().is_over);
}

#[test]
fn a_job_is_done_after_the_nights_agreed() {
    let mut game = still_town(Small);
    game.state.nights_agreed = Some(2);
    game.night_of(0);
    assert!(!game.me().is_over);
    game.night_of(0);
    assert!(game.me().is_job_done && game.me().is_over);
}

#[test]
fn zombies_multiply_and_spread_but_never_onto_the_town() {
    let mut game = still_town(Small);
    for zone in &mut game.state.zones {
        zone.zombies = 0;
    }
    let nest = game.put_in_desert(&[], 1, 4);
    for _ in 0..25 {
        game.night_of(0);
    }
    assert!(game.state[nest].zombies > 4);
    assert!(game.state.zones.iter().filter(|it| it.zombies > 0).count() > 1);
    assert_eq!(game.state[game.state.bounds.town_zone()].zombies, 0);
}

#[test]
fn the_purifier_and_the_search_tower_work_by_night() {
    let mut game = still_town(Small);
    game.put_in_bank("foul_water", 3);
    for zone in &mut game.state.zones {
        zone.finds = 0;
    }
    game.night_of(0);
    assert!(game.banked("foul_water") == 3 && game.state.zones.iter().all(|it| it.finds == 0));
    for id in ["purifier", "search_tower"] {
        game.finish_site(id);
    }
    let well = game.state.town.well;
    let rain = game.night_of(0).rain;
    assert_eq!((game.banked("foul_water"), game.state.town.well), (0, well + rain + 3));
    assert!(game.state.zones.iter().any(|it| it.finds > 0));
}
