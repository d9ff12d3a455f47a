//! Searching, control, camping, ruins and the professions.

use super::harness::*;
use crate::holdout::ground::{RUIN_DOOR, ruin_room};

fn finds_something(game: &mut Game) -> bool {
    game.does(ME, Search);
    game.state[ME].bag.len() > 0
}

#[test]
fn a_search_succeeds_three_times_in_five_and_a_scavengers_four() {
    for (mut game, percent) in [(town(Small), 60.0), (town_with(Small, Profession::Scavenger), 80.0)] {
        game.refuses(ME, Search, "desert");
        game.strand(&[ME], 2, 0);
        game.assert_odds(percent, finds_something);
    }
}

#[test]
fn half_of_good_finds_are_wood_or_metal_and_a_tenth_foul_water() {
    let mut game = town(Small);
    game.strand(&[ME], 2, 0);
    for (ids, percent) in [(&["wood", "metal"][..], 50.0), (&["foul_water"], 10.0)] {
        game.assert_odds(percent, |game| {
            while !finds_something(game) {}
            ids.iter().any(|id| game.carried(ME, id) > 0)
        });
    }
}

#[test]
fn a_zone_has_four_to_eight_good_finds_and_then_only_scrap() {
    let mut game = town(Distant);
    let desert = game.state.all_zones().filter(|&zone| zone != game.state.centre());
    let counts: std::collections::BTreeSet<u8> = desert.map(|zone| game.state[zone].finds).collect();
    assert_eq!(counts, (4..=8).collect());
    let zone = game.strand(&[ME], 2, 0);
    (0..60).for_each(|_| game.does(ME, Search));
    let (bag, lying) = (&game.state[ME].bag, &game.state[zone].lying);
    let scrap = game.supply("scrap").unwrap();
    assert_eq!(bag.len(), game.rules().bag);
    let found: Vec<bool> = bag.iter().chain(lying.iter()).map(|id| id == scrap).collect();
    assert!(found.len() > 15 && found[..5] == [false; 5] && found[5..].iter().all(|&is_scrap| is_scrap));
}

#[test]
fn every_desert_hides_five_chests_and_two_sealed_ones() {
    for (kind, seed) in Kind::ALL.into_iter().flat_map(|kind| (1..=60).map(move |seed| (kind, seed))) {
        let mut game = lively(kind, seed);
        assert_eq!([game.anywhere("chest"), game.anywhere("sealed_chest")], [5, 2], "{kind:?} {seed}");
    }
}

#[test]
fn the_chests_unlock_five_rare_sites_and_two_very_rare() {
    use crate::data::Rarity;
    let mut game = town(Distant);
    let hides = |zone: &BlockPos| game.state[*zone].ruin.is_none() && game.state[*zone].hidden.len() > 0;
    for zone in game.state.all_zones().filter(hides).collect::<Vec<_>>() {
        game.state[ME].place = Place::Desert(zone);
        while !finds_something(&mut game) {}
        game.state[ME].place = Place::Town;
        // The chest, and then the blueprint that was in it.
        for _ in 0..2 {
            game.does(ME, Use(game.state[ME].bag.0[0].name().into()));
        }
    }
    let known =
        |rarity| game.me().sites().filter(|(it, site)| site.unlocked && it.blueprint == Some(rarity)).count();
    assert_eq!([Rarity::Rare, Rarity::VeryRare].map(known), [5, 2]);
}

#[test]
fn a_buried_ruin_gives_nothing_until_it_is_dug_out() {
    let mut game = town(Distant);
    let zone = game.state.all_zones().find(|&zone| game.state[zone].buried > 0).unwrap();
    game.state[ME].place = Place::Desert(zone);
    let (sand, loot) = (game.state[zone].buried, game.state[zone].hidden.len());
    for _ in 0..sand {
        assert!(matches!(game.me().landmark(zone), Some(Landmark::Mound(_))) && !finds_something(&mut game));
    }
    assert_eq!(game.state[ME].points, 6 - sand);
    while !finds_something(&mut game) {}
    assert_eq!(game.state[zone].hidden.len(), loot - 1);
}

#[test]
fn each_zone_entered_costs_a_point() {
    let mut game = town(Distant);
    game.state.zones.iter_mut().for_each(|it| it.zombies = 0);
    game.refuses(ME, Leave, "shut");
    game.does(ANN, Gate);
    game.does(ME, Leave);
    (0..6).for_each(|_| game.does(ME, Go(Dir::N)));
    assert_eq!(game.me().zone(), game.state.centre().offset(0, -6));
    game.refuses(ME, Go(Dir::S), "you have 0");
}

#[test]
fn the_outnumbered_are_pinned_until_they_kill_or_are_relieved() {
    let mut game = town(Distant);
    game.strand(&[ME], 2, 2);
    assert!(!game.me().is_pinned());
    game.strand(&[ME], 2, 3);
    game.refuses(ME, Go(Dir::W), "3 zombies against your side's control of 2");

    let mut armed = game.clone();
    armed.hand(ME, "pipe");
    armed.does(ME, Fight);
    armed.does(ME, Go(Dir::W));

    game.strand(&[ANN], 1, 0);
    game.does(ANN, Go(Dir::E));
    assert_eq!(game.me().control(), (4, 3));
    game.does(ME, Go(Dir::W));
    // The rescuer can slip away behind, but not after stopping to search.
    game.clone().does(ANN, Go(Dir::W));
    game.does(ANN, Search);
    game.refuses(ANN, Go(Dir::W), "pinned");
}

#[test]
fn fleeing_always_gets_away_and_risks_a_wound() {
    let mut game = town(Small);
    let zone = game.strand(&[ME], 2, 9);
    game.assert_odds(50.0, |game| {
        game.does(ME, Flee(Dir::W));
        assert_eq!(game.me().zone(), zone.step(Dir::W));
        game.state[ME].wounded
    });
}

#[test]
fn the_terrified_hold_nothing_and_cannot_fight_until_calmed() {
    let mut game = town(Small);
    game.strand(&[ME], 2, 1);
    game.state[ME].terrified = true;
    assert_eq!(game.me().control(), (0, 1));
    game.refuses(ME, Fight, "terrified");
    game.uses_new(ME, "draught");
    assert_eq!(game.me().control(), (2, 1));
}

#[test]
fn a_guardian_counts_four_and_a_scout_slips_past() {
    let mut guardian = town_with(Small, Profession::Guardian);
    guardian.strand(&[ME], 2, 5);
    guardian.refuses(ME, Go(Dir::W), "control of 4");
    let mut scout = town_with(Small, Profession::Scout);
    scout.strand(&[ME], 2, 20);
    scout.does(ME, Go(Dir::W));
}

#[test]
fn a_tamers_dog_banks_the_loot_once_a_day() {
    let mut game = town_with(Small, Profession::Tamer);
    game.strand(&[ME, ANN], 3, 0);
    ["wood", "wood", "water"].into_iter().for_each(|id| game.hand(ME, id));
    game.does(ME, Knack);
    assert_eq!((game.banked("wood"), game.carried(ME, "wood"), game.carried(ME, "water")), (2, 0, 1));
    game.refuses(ME, Knack, "today");
    game.refuses(ANN, Knack, "Only a tamer");
}

#[test]
fn a_survivalist_finds_water_and_camps_better() {
    let mut game = town_with(Distant, Profession::Survivalist);
    game.strand(&[ME, ANN], 5, 0);
    assert_eq!([ME, ANN].map(|seat| game.view(seat).camping_chance()), [95, 80]);
    game.assert_odds(70.0, |game| {
        game.does(ME, Knack);
        game.carried(ME, "water") == 1
    });
}

#[test]
fn a_technician_has_six_more_points_for_building_only() {
    let mut game = town_with(Small, Profession::Technician);
    ["wood", "metal"].into_iter().for_each(|id| game.stock(id, 10));
    game.state[ME].points = 0;
    game.refuses(ME, Gate, "you have 0");
    game.state[ME].points = 6;
    game.does(ME, Build("wall".into(), 12));
    assert_eq!(game.works("wall").labour, 12);
    game.refuses(ME, Build("wall".into(), 1), "you have 0");
}

#[test]
fn a_camper_lives_four_times_in_five_and_anyone_else_outside_dies() {
    let mut game = town(Small);
    game.strand(&[ME, ANN], 5, 0);
    game.does(ME, Camp);
    game.assert_odds(80.0, |game| {
        game.night_of(0);
        assert_eq!(game.died_of(ANN), Some("a night in the open"));
        assert_eq!(game.state[ME].nights_camped, 1);
        game.died_of(ME).is_none()
    });
}

#[test]
fn camping_depends_on_use_cover_distance_and_zombies() {
    let chance = |east, zombies, change: fn(&mut Game)| {
        let mut game = town(Distant);
        game.strand(&[ME], east, zombies);
        change(&mut game);
        game.me().camping_chance()
    };
    let used = chance(5, 0, |game| game.state[ME].nights_camped = 1);
    assert!([used, chance(1, 0, |_| ()), chance(5, 3, |_| ())].iter().all(|&it| it < 80));
    assert!(chance(5, 0, |game| game.hand(ME, "tarpaulin")) > 80);
}

fn in_great_ruin() -> (Game, BlockPos) {
    let mut game = town(Distant);
    let zone = game.state.all_zones().find(|&zone| !game.state[zone].rooms.is_empty()).unwrap();
    (game.state[ME].place, game.state[zone].zombies) = (Place::Desert(zone), 0);
    game.does(ME, Explore);
    (game, zone)
}

#[test]
fn a_great_ruins_locked_room_takes_a_key() {
    let (mut game, zone) = in_great_ruin();
    let locked = game.state[zone].rooms.iter().position(|it| it.locked).unwrap();
    assert_eq!(
        usize::from(game.anywhere("key")),
        game.state[zone].rooms.iter().filter(|it| it.locked).count()
    );
    game.state[ME].pos = ruin_room(locked).1.step(Dir::S);
    game.refuses(ME, Step(Dir::N), "locked");
    game.hand(ME, "key");
    (0..2).for_each(|_| game.does(ME, Step(Dir::N)));
    assert_eq!((game.carried(ME, "key"), game.me().at_hand().unwrap().len()), (0, 2));
}

#[test]
fn whoever_runs_out_of_air_wakes_outside_wounded_and_without_their_bag() {
    let (mut game, zone) = in_great_ruin();
    game.hand(ME, "wood");
    let mut prudent = game.clone();
    assert_eq!(prudent.state[ME].pos.step(Dir::S), RUIN_DOOR);
    prudent.does(ME, Step(Dir::S));
    (0..game.rules().great_ruin.air)
        .for_each(|step| game.does(ME, Step([Dir::N, Dir::S][usize::from(step % 2)])));
    let outcome = |game: &Game| (game.state[ME].place, game.state[ME].wounded, game.carried(ME, "wood"));
    assert_eq!(
        [outcome(&prudent), outcome(&game)],
        [(Place::Desert(zone), false, 1), (Place::Desert(zone), true, 0)]
    );
}

#[test]
fn up_to_four_follow_a_leader_and_the_dead_do_not() {
    let mut game = town(Small);
    (1..=4).for_each(|seat| game.does(Seat(seat), Follow(Some(ME))));
    game.refuses(Seat(5), Follow(Some(ME)), "four");
    let zone = game.strand(&[], 1, 10);
    [Gate, Leave, Go(Dir::E)].into_iter().for_each(|command| game.does(ME, command));
    assert_eq!(game.me().control(), (10, 10));
    game.die(ANN, "thirst");
    game.does(ME, Flee(Dir::W));
    assert_eq!((game.state[ANN].place, game.state[ANN].today.leader), (Place::Desert(zone), None));
}

#[test]
fn followers_keep_within_the_desert_along_its_edge() {
    let mut game = town(Small);
    let party: Vec<Seat> = (0..=4).map(Seat).collect();
    let zone = game.strand(&party, 1, 0);
    party[1..].iter().for_each(|&seat| game.does(seat, Follow(Some(ME))));
    let edge = BlockPos::new(zone.x, 0);
    game.state[edge].zombies = 0;
    for &seat in &party {
        (game.state[seat].place, game.state[seat].pos) = (Place::Desert(edge), edge.origin());
    }
    for _ in 0..10 {
        game.does(ME, Step(Dir::E));
        Game::resume(game.data.clone(), game.state.clone()).unwrap();
    }
    assert!(party.iter().all(|&seat| game.state[seat].pos.steps_to(game.state[ME].pos) <= 2));
}
