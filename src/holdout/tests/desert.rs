//! Searching, control, camping, ruins and the professions.

use super::harness::*;
use crate::holdout::layout::{RUIN_STAIR, RuinShape};

fn finds_something(game: &mut Game) -> bool {
    game.perform(ME, Search);
    !game.state[ME].bag.is_empty()
}

#[test]
fn a_search_succeeds_three_times_in_five_and_a_scavengers_four() {
    for (mut game, percent) in
        [(still_town(Small), 60.0), (still_town_with(Small, Profession::Scavenger), 80.0)]
    {
        game.assert_refuses(ME, Search, "desert");
        game.put_in_desert(&[ME], 2, 0);
        game.assert_odds(percent, finds_something);
    }
}

#[test]
fn good_finds_come_as_often_as_their_table_says() {
    let mut game = still_town(Small);
    game.put_in_desert(&[ME], 2, 0);
    let data = game.data.clone();
    let table = &data.holdout.rules.finds;
    let weight = |wanted: &dyn Fn(&str) -> bool| {
        table
            .iter()
            .filter(|it| wanted(&data.holdout.supplies[&it.supply].id))
            .map(|it| it.weight)
            .sum::<f32>()
    };
    for ids in [&["wood", "metal"][..], &["foul_water"]] {
        let percent = 100.0 * weight(&|id| ids.contains(&id)) / weight(&|_| true);
        game.assert_odds(percent, |game| {
            while !finds_something(game) {}
            ids.iter().any(|id| game.carried(ME, id) > 0)
        });
    }
}

#[test]
fn a_zone_has_four_to_eight_good_finds_and_then_only_scrap() {
    let mut game = still_town(Distant);
    let desert = game.state.bounds.zones().filter(|&zone| zone != game.state.bounds.town_zone());
    let counts: std::collections::BTreeSet<u8> = desert.map(|zone| game.state[zone].finds).collect();
    assert_eq!(counts, (4..=8).collect());
    let zone = game.put_in_desert(&[ME], 2, 0);
    for _ in 0..60 {
        game.perform(ME, Search);
    }
    let bag = &game.state[ME].bag;
    let lying = &game.state[zone].ground_items;
    let scrap = game.supply("scrap");
    assert_eq!(bag.len(), game.rules().bag_size);
    let found: Vec<bool> = bag.ids().chain(lying.ids()).map(|id| id == scrap).collect();
    assert!(found.len() > 15 && found[..5] == [false; 5] && found[5..].iter().all(|&is_scrap| is_scrap));
}

#[test]
fn every_desert_hides_five_chests_and_two_sealed_ones() {
    for (kind, seed) in Kind::ALL.into_iter().flat_map(|kind| (1..=60).map(move |seed| (kind, seed))) {
        let mut game = new_game(kind, seed);
        assert_eq!(
            [game.count_everywhere("chest"), game.count_everywhere("sealed_chest")],
            [5, 2],
            "{kind:?} {seed}"
        );
    }
}

#[test]
fn the_chests_unlock_five_rare_sites_and_two_very_rare() {
    use crate::data::Rarity;
    let mut game = still_town(Distant);
    let hides = |zone: &BlockPos| game.state[*zone].ruin.is_none() && !game.state[*zone].hidden.is_empty();
    for zone in game.state.bounds.zones().filter(hides).collect::<Vec<_>>() {
        game.state[ME].place = Place::Desert(zone);
        while !finds_something(&mut game) {}
        game.state[ME].place = Place::Town;
        // The chest, and then the blueprint that was in it.
        for _ in 0..2 {
            let supply = game.state[ME].bag.supplies(&game.data).next().unwrap().id.clone();
            game.perform(ME, Use(supply));
        }
    }
    let known =
        |rarity| game.me().sites().filter(|(it, site)| site.unlocked && it.blueprint == Some(rarity)).count();
    assert_eq!([Rarity::Rare, Rarity::VeryRare].map(known), [5, 2]);
}

#[test]
fn a_buried_ruin_gives_nothing_until_it_is_dug_out() {
    let mut game = still_town(Distant);
    let zone = game.state.bounds.zones().find(|&zone| game.state[zone].buried > 0).unwrap();
    game.state[ME].place = Place::Desert(zone);
    let sand = game.state[zone].buried;
    let loot = game.state[zone].hidden.len();
    for _ in 0..sand {
        assert!(matches!(game.me().landmark(zone), Some(Landmark::Mound { .. })));
        assert!(!finds_something(&mut game));
    }
    assert_eq!(game.state[ME].action_points, 6 - sand);
    while !finds_something(&mut game) {}
    assert_eq!(game.state[zone].hidden.len(), loot - 1);
}

#[test]
fn each_zone_entered_costs_a_point() {
    let mut game = still_town(Distant);
    for zone in &mut game.state.zones {
        zone.zombies = 0;
    }
    game.assert_refuses(ME, Leave, "shut");
    game.perform(ANN, Gate);
    game.perform(ME, Leave);
    for _ in 0..6 {
        game.perform(ME, Go(Dir::N));
    }
    assert_eq!(game.me().zone(), game.state.bounds.town_zone().offset(0, -6));
    game.assert_refuses(ME, Go(Dir::S), "you have 0");
}

#[test]
fn the_outnumbered_are_pinned_until_they_kill_or_are_relieved() {
    let mut game = still_town(Distant);
    game.put_in_desert(&[ME], 2, 2);
    assert!(!game.me().is_pinned);
    game.put_in_desert(&[ME], 2, 3);
    game.assert_refuses(ME, Go(Dir::W), "3 zombies against your side's control of 2");

    let mut armed = game.clone();
    armed.put_in_bag(ME, "pipe");
    armed.perform(ME, Fight);
    armed.perform(ME, Go(Dir::W));

    game.put_in_desert(&[ANN], 1, 0);
    game.perform(ANN, Go(Dir::E));
    assert_eq!(game.control_and_zombies(), (4, 3));
    game.perform(ME, Go(Dir::W));
    // The rescuer can slip away behind, but not after stopping to search.
    game.clone().perform(ANN, Go(Dir::W));
    game.perform(ANN, Search);
    game.assert_refuses(ANN, Go(Dir::W), "pinned");
}

#[test]
fn fleeing_always_gets_away_and_risks_a_wound() {
    let mut game = still_town(Small);
    let zone = game.put_in_desert(&[ME], 2, 9);
    game.assert_odds(50.0, |game| {
        game.perform(ME, Flee(Dir::W));
        assert_eq!(game.me().zone(), zone.step(Dir::W));
        game.state[ME].wounded
    });
}

#[test]
fn the_terrified_hold_nothing_and_cannot_fight_until_calmed() {
    let mut game = still_town(Small);
    game.put_in_desert(&[ME], 2, 1);
    game.state[ME].terrified = true;
    assert_eq!(game.control_and_zombies(), (0, 1));
    game.assert_refuses(ME, Fight, "terrified");
    game.use_new(ME, "draught");
    assert_eq!(game.control_and_zombies(), (2, 1));
}

#[test]
fn a_guardian_counts_four_and_a_scout_slips_past() {
    let mut guardian = still_town_with(Small, Profession::Guardian);
    guardian.put_in_desert(&[ME], 2, 5);
    guardian.assert_refuses(ME, Go(Dir::W), "control of 4");
    let mut scout = still_town_with(Small, Profession::Scout);
    scout.put_in_desert(&[ME], 2, 20);
    scout.perform(ME, Go(Dir::W));
}

#[test]
fn a_tamers_dog_banks_the_loot_once_a_day() {
    let mut game = still_town_with(Small, Profession::Tamer);
    game.put_in_desert(&[ME, ANN], 3, 0);
    for id in ["wood", "wood", "water"] {
        game.put_in_bag(ME, id);
    }
    game.perform(ME, Knack);
    assert_eq!((game.banked("wood"), game.carried(ME, "wood"), game.carried(ME, "water")), (2, 0, 1));
    game.assert_refuses(ME, Knack, "today");
    game.assert_refuses(ANN, Knack, "Only a tamer");
}

#[test]
fn a_survivalist_finds_water_and_camps_better() {
    let mut game = still_town_with(Distant, Profession::Survivalist);
    game.put_in_desert(&[ME, ANN], 5, 0);
    assert_eq!([ME, ANN].map(|seat| game.view(seat).camping_chance), [95, 80]);
    game.assert_odds(70.0, |game| {
        game.perform(ME, Knack);
        game.carried(ME, "water") == 1
    });
}

#[test]
fn a_technician_has_six_more_points_for_building_only() {
    let mut game = still_town_with(Small, Profession::Technician);
    for id in ["wood", "metal"] {
        game.put_in_bank(id, 10);
    }
    game.state[ME].action_points = 0;
    game.assert_refuses(ME, Gate, "you have 0");
    game.state[ME].action_points = 6;
    game.perform(ME, Build("wall".into(), 12));
    assert_eq!(game.site_mut("wall").labour, 12);
    game.assert_refuses(ME, Build("wall".into(), 1), "you have 0");
}

#[test]
fn a_camper_lives_four_times_in_five_and_anyone_else_outside_dies() {
    let mut game = still_town(Small);
    game.put_in_desert(&[ME, ANN], 5, 0);
    game.perform(ME, Camp);
    game.assert_odds(80.0, |game| {
        game.night_of(0);
        assert_eq!(game.died_of(ANN), Some(DeathCause::NightOutside));
        assert_eq!(game.state[ME].nights_camped, 1);
        game.died_of(ME).is_none()
    });
}

#[test]
fn camping_depends_on_use_cover_distance_and_zombies() {
    let chance = |east, zombies, change: fn(&mut Game)| {
        let mut game = still_town(Distant);
        game.put_in_desert(&[ME], east, zombies);
        change(&mut game);
        game.me().camping_chance
    };
    let used = chance(5, 0, |game| game.state[ME].nights_camped = 1);
    assert!([used, chance(1, 0, |_| ()), chance(5, 3, |_| ())].iter().all(|&it| it < 80));
    assert!(chance(5, 0, |game| game.put_in_bag(ME, "tarpaulin")) > 80);
}

fn in_great_ruin() -> (Game, BlockPos) {
    let mut game = still_town(Distant);
    let zone = game.state.bounds.zones().find(|&zone| !game.state[zone].rooms.is_empty()).unwrap();
    game.state[ME].place = Place::Desert(zone);
    game.state[zone].zombies = 0;
    game.perform(ME, Explore);
    (game, zone)
}

#[test]
fn a_great_ruins_locked_room_takes_a_key() {
    let (mut game, zone) = in_great_ruin();
    let locked = game.state[zone].rooms.iter().position(|it| it.locked).unwrap();
    assert_eq!(
        usize::from(game.count_everywhere("key")),
        game.state[zone].rooms.iter().filter(|it| it.locked).count()
    );
    game.state[ME].pos = RuinShape::Halls.room_door(locked).step(Dir::S);
    game.assert_refuses(ME, Step(Dir::N), "locked");
    game.put_in_bag(ME, "key");
    for _ in 0..2 {
        game.perform(ME, Step(Dir::N));
    }
    assert_eq!((game.carried(ME, "key"), game.me().at_hand.as_ref().unwrap().len()), (0, 2));
}

#[test]
fn whoever_runs_out_of_air_wakes_outside_wounded_and_without_their_bag() {
    let (mut game, zone) = in_great_ruin();
    game.put_in_bag(ME, "wood");
    let mut prudent = game.clone();
    assert_eq!(prudent.state[ME].pos.step(Dir::S), RUIN_STAIR);
    prudent.perform(ME, Step(Dir::S));
    for step in 0..game.rules().great_ruin.air {
        game.perform(ME, Step([Dir::N, Dir::S][usize::from(step % 2)]));
    }
    let outcome = |game: &Game| (game.state[ME].place, game.state[ME].wounded, game.carried(ME, "wood"));
    assert_eq!(
        [outcome(&prudent), outcome(&game)],
        [(Place::Desert(zone), false, 1), (Place::Desert(zone), true, 0)]
    );
}

#[test]
fn up_to_four_follow_a_leader_and_the_dead_do_not() {
    let mut game = still_town(Small);
    for seat in 1..=4 {
        game.perform(Seat(seat), Follow(Some(ME)));
    }
    game.assert_refuses(Seat(5), Follow(Some(ME)), "four");
    let zone = game.put_in_desert(&[], 1, 10);
    for command in [Gate, Leave, Go(Dir::E)] {
        game.perform(ME, command);
    }
    assert_eq!(game.control_and_zombies(), (10, 10));
    game.kill(ANN);
    game.perform(ME, Flee(Dir::W));
    assert_eq!((game.state[ANN].place, game.state[ANN].today.leader), (Place::Desert(zone), None));
}

#[test]
fn followers_keep_within_the_desert_along_its_edge() {
    let mut game = still_town(Small);
    let party: Vec<Seat> = (0..=4).map(Seat).collect();
    let zone = game.put_in_desert(&party, 1, 0);
    for &seat in &party[1..] {
        game.perform(seat, Follow(Some(ME)));
    }
    let edge = BlockPos::new(zone.x, 0);
    game.state[edge].zombies = 0;
    for &seat in &party {
        game.state[seat].place = Place::Desert(edge);
        game.state[seat].pos = edge.origin();
    }
    for _ in 0..10 {
        game.perform(ME, Step(Dir::E));
        Game::resume(game.data.clone(), game.state.clone()).unwrap();
    }
    assert!(party.iter().all(|&seat| game.state[seat].pos.steps_to(game.state[ME].pos) <= 2));
}

#[test]
fn a_campers_old_notes_do_not_overwrite_newer_ones() {
    let mut game = still_town(Distant);
    let seen_twice = game.put_in_desert(&[], 1, 1);
    let seen_once = game.put_in_desert(&[], 2, 2);
    for command in [Gate, Leave, Go(Dir::E), Go(Dir::E), Go(Dir::W), Go(Dir::W)] {
        game.perform(ANN, command);
    }

    // Later on the same day, and then on the next.
    for day in [1, 2] {
        let mut game = game.clone();
        game.turn(Wait(Minutes(60)));
        game.state.day = day;
        game.state[seen_twice].zombies = 0;
        for command in [Leave, Go(Dir::E), Go(Dir::W), Enter] {
            game.perform(BOB, command);
        }
        assert_eq!(game.view(ANN).note(seen_twice).unwrap().zombies, 0, "she reads the town's map too");
        game.perform(ANN, Enter);
        let map = &game.state.town.map;
        assert_eq!((map[&seen_twice].zombies, map[&seen_twice].day), (0, day));
        assert_eq!((map[&seen_once].zombies, map[&seen_once].day), (2, 1));
    }
}
