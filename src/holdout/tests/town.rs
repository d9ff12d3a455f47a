//! The well, the bank, houses, sites, justice and elections.

use super::harness::*;
use crate::data::SupplyCount;

#[test]
fn the_well_gives_one_ration_a_day_or_two_with_the_pump_and_logs_them() {
    let mut game = still_town(Small);
    let well = game.state.town.well;
    game.perform(ME, Draw);
    game.assert_refuses(ME, Draw, "today");
    game.finish_site("pump");
    game.perform(ME, Draw);
    game.assert_refuses(ME, Draw, "today");
    assert_eq!((game.state.town.well, game.carried(ME, "water")), (well - 2, 2));
    assert_eq!(
        text::log(&game.view(ANN), LogSection::Well).next().unwrap(),
        "Day 1, 08:00  You drew a second ration"
    );
    game.state.town.well = 0;
    game.assert_refuses(ANN, Draw, "dry");
}

#[test]
fn the_bank_caps_and_logs_withdrawals_and_the_roll_shows_them() {
    let mut game = still_town(Small);
    game.assert_refuses(ME, Take("wood".into()), "The bank lacks");
    game.put_in_bank("wood", 9);
    for _ in 0..game.rules().withdrawals {
        game.perform(ME, Take("wood".into()));
        game.perform(ME, Stow("wood".into()));
    }
    game.assert_refuses(ME, Take("wood".into()), "all that the bank allows");
    assert_eq!(
        text::log(&game.view(ANN), LogSection::Bank)
            .filter(|line| line.ends_with("You took a plank"))
            .count(),
        5
    );
    assert!(game.view(ANN).neighbour(ME).standing < 0);
}

#[test]
fn a_house_rises_through_nine_levels() {
    let mut game = still_town(Small);
    let data = game.data.clone();
    let houses = &data.holdout.rules.houses;
    assert_eq!(houses.iter().map(|it| it.defence).collect::<Vec<_>>(), [0, 1, 3, 6, 10, 15, 25, 35, 55]);
    for house in &houses[1..] {
        game.state[ME].action_points = 6;
        for SupplyCount { supply, count } in &house.needs {
            game.assert_refuses(ME, Upgrade, &format!("{count} × {}", data.holdout.supplies[supply].name));
            for _ in 0..*count {
                game.put_in_bag(ME, supply.name());
            }
        }
        game.perform(ME, Upgrade);
        assert_eq!((game.state[ME].bag.len(), game.state[ME].action_points), (0, 6 - house.labour));
    }
    game.assert_refuses(ME, Upgrade, "No house is stronger");
}

#[test]
fn a_site_takes_pooled_labour_and_the_banks_materials() {
    let mut game = still_town(Distant);
    game.assert_refuses(ME, Build("moat".into(), 1), "not built the wall");
    game.put_in_bank("wood", 7);
    let metal = game.data.holdout.supplies[game.supply("metal")].name.clone();
    game.assert_refuses(ME, Build("wall".into(), 1), &format!("lacks 4 × {metal}"));
    game.put_in_bank("metal", 4);
    for seat in (0..5).map(Seat) {
        assert_eq!(game.me().defence.total(), 10);
        game.perform(seat, Build("wall".into(), 6));
    }
    assert_eq!((game.me().defence.total(), game.banked("wood"), game.banked("metal")), (40, 1, 0));
}

#[test]
fn sites_that_dig_for_water_fill_the_well() {
    let mut game = still_town(Small);
    assert!(game.me().sites().count() >= 40 && game.me().sites().filter(|(it, _)| it.water > 0).count() >= 6);
    for id in ["wood", "metal"] {
        game.put_in_bank(id, 20);
    }
    for (id, rations) in [("pump", 5), ("drilling_rig", 40)] {
        let well = game.state.town.well;
        game.state[ME].action_points = 200;
        game.perform(ME, Build(id.into(), 200));
        assert_eq!(game.state.town.well, well + rations);
    }
}

#[test]
fn the_workshop_makes_scrap_into_wood_or_metal_for_three_points() {
    let mut game = still_town(Distant);
    game.put_in_bank("scrap", 2);
    game.assert_refuses(ME, Convert("wood".into()), "workshop");
    game.finish_site("workshop");
    game.assert_refuses(ME, Convert("water".into()), "cannot be made");
    for id in ["wood", "metal"] {
        game.perform(ME, Convert(id.into()));
    }
    assert_eq!(
        (["wood", "metal", "scrap"].map(|id| game.banked(id)), game.state[ME].action_points),
        ([1, 1, 0], 0)
    );
}

#[test]
fn the_portal_lock_keeps_the_gate_shut_just_before_the_attack() {
    let mut locked = still_town(Small);
    let mut unlocked = still_town(Distant);
    for game in [&mut locked, &mut unlocked] {
        game.turn(Wait(game.me().time_left() - Minutes(15)));
    }
    locked.assert_refuses(ME, Gate, "portal lock");
    unlocked.perform(ME, Gate);
    locked.state.town.gate_open = true;
    locked.perform(ME, Gate);
}

#[test]
fn a_thief_needs_an_empty_house_and_may_be_seen() {
    let mut game = still_town(Small);
    game.put_in_bag(ANN, "water");
    game.perform(ANN, Stow("water".into()));
    game.assert_refuses(ME, Steal(ANN), "at home");
    game.put_in_desert(&[ANN], 1, 0);
    game.assert_odds(game.rules().witnesses.chance, |game| {
        game.perform(ME, Steal(ANN));
        assert_eq!((game.carried(ME, "water"), game.state[ANN].chest.len()), (1, 0));
        game.state.seats().any(|seat| game.view(seat).neighbour(ME).seen_at_crime)
    });
}

#[test]
fn eight_complaints_from_different_citizens_shun() {
    let mut game = still_town(Small);
    game.put_in_bank("wood", 1);
    for seat in 1..=7 {
        game.perform(Seat(seat), Complain(ME));
    }
    game.assert_refuses(ANN, Complain(ME), "already");
    assert!(!game.me().neighbour(ME).is_shunned);
    game.perform(Seat(8), Complain(ME));
    for command in [Take("wood".into()), Build("wall".into(), 1), Scan, Complain(ANN)] {
        game.assert_refuses(ME, command, "shunned");
    }
    game.perform(ME, Draw);
}

#[test]
fn a_gallows_hangs_the_next_to_be_shunned() {
    let mut game = still_town(Small);
    game.finish_site("gallows");
    for accused in [ME, ANN] {
        for seat in 2..10 {
            game.perform(Seat(seat), Complain(accused));
        }
    }
    assert_eq!([ME, ANN].map(|seat| game.died_of(seat)), [Some(DeathCause::Gallows), None]);
}

#[test]
fn the_elected_guide_adds_control_and_the_shaman_calls_rain() {
    let mut game = still_town(Distant);
    game.assert_refuses(BOB, Rain, "Only the shaman");
    for (voter, guide, shaman) in [(0, ANN, ANN), (1, ANN, ANN), (2, ME, BOB)] {
        game.perform(Seat(voter), Vote(Office::Guide, guide));
        game.perform(Seat(voter), Vote(Office::Shaman, shaman));
    }
    game.night_of(0);
    assert_eq!(
        Office::ALL.map(|office| game.state.town.officers[office]),
        [Some(ANN), Some(BOB)],
        "nobody holds both"
    );
    game.assert_refuses(ME, Vote(Office::Guide, ME), "filled");
    game.put_in_desert(&[ME, ANN], 2, 0);
    assert_eq!(game.me().control, 6);
    let well = game.state.town.well;
    let chance = game.rules().called_rain.chance;
    let rations = game.rules().called_rain.rations;
    game.assert_odds(chance, |game| {
        game.perform(BOB, Rain);
        game.state.town.well == well + rations
    });
    game.kill(BOB);
    assert_eq!(Office::ALL.map(|office| game.state.town.officers[office]), [Some(ANN), None]);
}

#[test]
fn the_dead_have_no_vote() {
    let mut game = still_town(Distant);
    game.perform(ANN, Vote(Office::Guide, BOB));
    game.kill(ANN);
    game.night_of(0);
    assert_eq!(Office::ALL.map(|office| game.state.town.officers[office]), [None, None]);
}

#[test]
fn a_save_made_before_a_construction_was_added_gains_it() {
    let game = still_town(Small);
    let mut older = game.state().clone();
    older.town.sites.retain(|site| site.kind.name() != "scarecrows");
    assert_eq!(Game::resume(GameData::built_in(), older).unwrap().hash(), game.hash());
}

#[test]
fn a_thief_with_a_load_leaves_another_load_in_the_chest() {
    let mut game = still_town(Small);
    for supply in ["water", "sandbags"] {
        game.put_in_bag(ANN, supply);
        game.perform(ANN, Stow(supply.into()));
    }
    game.put_in_desert(&[ANN], 1, 0);
    game.put_in_bag(ME, "barricade");
    game.perform(ME, Steal(ANN));
    assert_eq!((game.carried(ME, "water"), game.carried(ME, "sandbags")), (1, 0));
}
