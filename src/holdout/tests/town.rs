//! The well, the bank, houses, sites, justice and elections.

use super::harness::*;

#[test]
fn the_well_gives_one_ration_a_day_or_two_with_the_pump_and_logs_them() {
    let mut game = town(Small);
    let well = game.state.town.well;
    game.does(ME, Draw);
    game.refuses(ME, Draw, "today");
    game.raise("pump");
    game.does(ME, Draw);
    game.refuses(ME, Draw, "today");
    assert_eq!((game.state.town.well, game.carried(ME, "water")), (well - 2, 2));
    assert!(game.view(ANN).town.log.last().unwrap().ends_with("You drew a second ration"));
    game.state.town.well = 0;
    game.refuses(ANN, Draw, "dry");
}

#[test]
fn the_bank_caps_and_logs_withdrawals_and_the_roll_shows_them() {
    let mut game = town(Small);
    game.refuses(ME, Take("wood".into()), "The bank lacks");
    game.stock("wood", 9);
    for _ in 0..game.rules().withdrawals {
        game.does(ME, Take("wood".into()));
        game.does(ME, Stow("wood".into()));
    }
    game.refuses(ME, Take("wood".into()), "all that the bank allows");
    assert_eq!(game.state.town.log.iter().filter(|line| line.contains("You took")).count(), 5);
    assert!(game.view(ANN).neighbour(ME).standing < 0);
}

#[test]
fn a_house_rises_through_nine_levels() {
    let mut game = town(Small);
    let data = game.data.clone();
    let houses = &data.holdout.rules.houses;
    assert_eq!(houses.iter().map(|it| it.defence).collect::<Vec<_>>(), [0, 1, 3, 6, 10, 15, 25, 35, 55]);
    for house in &houses[1..] {
        game.state[ME].points = 6;
        for (it, count) in &house.needs {
            game.refuses(ME, Upgrade, &format!("{count} × {}", data.holdout.supplies[it].name));
            (0..*count).for_each(|_| game.hand(ME, it.name()));
        }
        game.does(ME, Upgrade);
        assert_eq!((game.state[ME].bag.len(), game.state[ME].points), (0, 6 - house.labour));
    }
    game.refuses(ME, Upgrade, "No house is stronger");
}

#[test]
fn a_site_takes_pooled_labour_and_the_banks_materials() {
    let mut game = town(Distant);
    game.refuses(ME, Build("moat".into(), 1), "not built the wall");
    game.stock("wood", 7);
    let metal = &game.data.holdout.supplies[game.supply("metal").unwrap()].name;
    game.refuses(ME, Build("wall".into(), 1), &format!("lacks 4 × {metal}"));
    game.stock("metal", 4);
    for seat in (0..5).map(Seat) {
        assert_eq!(game.me().defence(), 10);
        game.does(seat, Build("wall".into(), 6));
    }
    assert_eq!((game.me().defence(), game.banked("wood"), game.banked("metal")), (40, 1, 0));
}

#[test]
fn sites_that_dig_for_water_fill_the_well() {
    let mut game = town(Small);
    assert!(game.me().sites().count() >= 40 && game.me().sites().filter(|(it, _)| it.water > 0).count() >= 6);
    ["wood", "metal"].into_iter().for_each(|id| game.stock(id, 20));
    for (id, rations) in [("pump", 5), ("drilling_rig", 40)] {
        let well = game.state.town.well;
        game.state[ME].points = 200;
        game.does(ME, Build(id.into(), 200));
        assert_eq!(game.state.town.well, well + rations);
    }
}

#[test]
fn the_workshop_makes_scrap_into_wood_or_metal_for_three_points() {
    let mut game = town(Distant);
    game.stock("scrap", 2);
    game.refuses(ME, Convert("wood".into()), "workshop");
    game.raise("workshop");
    game.refuses(ME, Convert("water".into()), "cannot be made");
    ["wood", "metal"].into_iter().for_each(|id| game.does(ME, Convert(id.into())));
    assert_eq!((["wood", "metal", "scrap"].map(|id| game.banked(id)), game.state[ME].points), ([1, 1, 0], 0));
}

#[test]
fn the_portal_lock_keeps_the_gate_shut_just_before_the_attack() {
    let [mut locked, mut unlocked] = [town(Small), town(Distant)];
    (locked.state.minute, unlocked.state.minute) = (22 * 60 + 45, 22 * 60 + 45);
    locked.refuses(ME, Gate, "portal lock");
    unlocked.does(ME, Gate);
    locked.state.town.gate_open = true;
    locked.does(ME, Gate);
}

#[test]
fn a_thief_needs_an_empty_house_and_may_be_seen() {
    let mut game = town(Small);
    game.hand(ANN, "water");
    game.does(ANN, Stow("water".into()));
    game.refuses(ME, Steal(ANN), "at home");
    game.strand(&[ANN], 1, 0);
    game.assert_odds(game.rules().witnesses.0, |game| {
        game.does(ME, Steal(ANN));
        assert_eq!((game.carried(ME, "water"), game.state[ANN].chest.len()), (1, 0));
        game.state.seats().any(|seat| game.view(seat).neighbour(ME).seen_stealing)
    });
}

#[test]
fn eight_complaints_from_different_citizens_shun() {
    let mut game = town(Small);
    game.stock("wood", 1);
    (1..=7).for_each(|seat| game.does(Seat(seat), Complain(ME)));
    game.refuses(ANN, Complain(ME), "already");
    assert!(!game.me().neighbour(ME).is_shunned);
    game.does(Seat(8), Complain(ME));
    for command in [Take("wood".into()), Build("wall".into(), 1), Scan, Complain(ANN)] {
        game.refuses(ME, command, "shunned");
    }
    game.does(ME, Draw);
}

#[test]
fn a_gallows_hangs_the_next_to_be_shunned() {
    let mut game = town(Small);
    game.raise("gallows");
    for accused in [ME, ANN] {
        (2..10).for_each(|seat| game.does(Seat(seat), Complain(accused)));
    }
    assert_eq!([ME, ANN].map(|seat| game.died_of(seat)), [Some("the gallows"), None]);
}

#[test]
fn the_elected_guide_adds_control_and_the_shaman_calls_rain() {
    let mut game = town(Distant);
    game.refuses(BOB, Rain, "Only the shaman");
    for (voter, guide, shaman) in [(0, ANN, ANN), (1, ANN, ANN), (2, ME, BOB)] {
        game.does(Seat(voter), Vote(Office::Guide, guide));
        game.does(Seat(voter), Vote(Office::Shaman, shaman));
    }
    game.night_of(0);
    assert_eq!(game.state.town.officers, [Some(ANN), Some(BOB)], "nobody holds both");
    game.refuses(ME, Vote(Office::Guide, ME), "filled");
    game.strand(&[ME, ANN], 2, 0);
    assert_eq!(game.me().control().0, 6);
    let (well, (chance, rations)) = (game.state.town.well, game.rules().called_rain);
    game.assert_odds(chance, |game| {
        game.does(BOB, Rain);
        game.state.town.well == well + rations
    });
    game.die(BOB, "thirst");
    assert_eq!(game.state.town.officers, [Some(ANN), None]);
}

#[test]
fn the_dead_have_no_vote() {
    let mut game = town(Distant);
    game.does(ANN, Vote(Office::Guide, BOB));
    game.die(ANN, "thirst");
    game.night_of(0);
    assert_eq!(game.state.town.officers, [None, None]);
}

#[test]
fn every_doorstep_can_be_walked_to_from_the_gate() {
    use crate::holdout::ground::{Spot, is_open_in_town};
    let (mut reached, mut next) = (std::collections::BTreeSet::new(), vec![Spot::Gate.doorstep()]);
    while let Some(pos) = next.pop() {
        next.extend(
            Dir::CARDINAL
                .map(|dir| pos.step(dir))
                .into_iter()
                .filter(|&it| is_open_in_town(it) && reached.insert(it)),
        );
    }
    Spot::all().for_each(|spot| assert!(reached.contains(&spot.doorstep()), "{spot:?}"));
}

#[test]
fn a_save_made_before_a_construction_was_added_gains_it() {
    let game = town(Small);
    let mut older = game.state().clone();
    older.town.sites.retain(|site| site.kind.name() != "scarecrows");
    assert_eq!(Game::resume(GameData::built_in(), older).unwrap().hash(), game.hash());
}
