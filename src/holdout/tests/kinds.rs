//! What sets small, distant and hardcore towns apart.

use super::harness::*;
use std::collections::BTreeSet;

#[test]
fn each_kind_has_its_own_desert_well_and_buildings() {
    let small_start = vec!["workshop", "watchtower", "portal_lock"];
    for (kind, sides, ruins, well, prebuilt) in [
        (Small, [12, 13, 14], (7, 0), 90..=180, small_start),
        (Distant, [25, 26, 27], (20, 1), 90..=180, vec![]),
        (Hardcore, [25, 26, 27], (20, 2), 60..=90, vec![]),
    ] {
        let mut seen = BTreeSet::new();
        for game in (1..=60).map(|seed| new_game(kind, seed)) {
            let view = game.me();
            seen.insert(view.bounds.side);
            assert_eq!(view.alive, 40);
            assert_eq!((game.ruin_count(), game.great_ruin_count()), ruins);
            assert!(well.contains(&view.town.well));
            let built = view.sites().filter(|(_, site)| site.built).map(|(it, _)| it.id.as_str());
            assert_eq!(built.collect::<Vec<_>>(), prebuilt);
        }
        assert_eq!(seen, sides.into());
    }
}

#[test]
fn a_small_town_is_told_the_estimate_each_morning() {
    let mut game = still_town(Small);
    for _ in 0..6 {
        let AttackRange { least, most } = game.me().estimate.unwrap();
        assert!(least < most && (least..=most).contains(&game.state.attack));
        game.night_of(0);
    }
}

#[test]
fn other_towns_need_eight_scans_and_more_narrow_it() {
    for kind in [Distant, Hardcore] {
        let mut game = still_town(kind);
        game.assert_refuses(ME, Scan, "watchtower");
        game.finish_site("watchtower");
        for _ in 0..5 {
            game.night_of(0);
        }
        for seat in (0..8).map(Seat) {
            assert_eq!(game.me().estimate, None);
            game.perform(seat, Scan);
        }
        game.assert_refuses(ME, Scan, "other eyes");
        let wide = game.me().estimate.unwrap();
        for seat in 8..16 {
            game.perform(Seat(seat), Scan);
        }
        let narrow = game.me().estimate.unwrap();
        assert!(narrow.most - narrow.least < wide.most - wide.least);
        assert!((narrow.least..=narrow.most).contains(&game.state.attack));
        game.night_of(0);
        assert_eq!(game.me().estimate, None);
    }
}

#[test]
fn an_assault_costs_five_points_and_wounds_by_the_kind() {
    still_town(Small).assert_assault_is_stopped(ME, ANN);
    for (kind, percent) in [(Small, 12.5), (Distant, 50.0), (Hardcore, 75.0)] {
        let mut game = still_town(kind);
        game.state[BOB].ghoul_hunger = (kind == Small).then_some(0);
        game.assert_odds(percent, |game| {
            game.perform(ME, Assault(ANN));
            assert_eq!(game.state[ME].action_points, 1);
            game.state[ANN].wounded
        });
        game.put_in_desert(&[ANN], 1, 0);
        game.assert_refuses(ME, Assault(ANN), "not here");
        game.put_in_desert(&[ME], 1, 0);
        game.perform(ME, Assault(ANN));
    }
}

#[test]
fn only_small_towns_take_citizens_without_a_hundred_points() {
    for (kind, needed) in [(Small, 0), (Distant, 100), (Hardcore, 100)] {
        let game = still_town(kind);
        assert_eq!(game.me().kind_rules().points, needed);
        let least = game.state.citizens.iter().map(|it| it.soul_points).min().unwrap();
        assert!((needed..needed + 100).contains(&least));
    }
}

#[test]
fn a_small_town_needs_no_blueprint_for_the_search_tower_or_battlements() {
    for (kind, id) in Kind::ALL.into_iter().flat_map(|kind| [(kind, "search_tower"), (kind, "battlements")]) {
        let mut game = still_town(kind);
        game.finish_site("watchtower");
        for it in ["wood", "metal"] {
            game.put_in_bank(it, 10);
        }
        match kind {
            Small => game.perform(ME, Build(id.into(), 1)),
            _ => game.assert_refuses(ME, Build(id.into(), 1), "blueprint"),
        }
    }
}

#[test]
fn the_dead_of_a_small_town_leave_no_souls_and_its_hammam_just_defends() {
    for (kind, souls) in [(Small, 0), (Distant, 10), (Hardcore, 10)] {
        let mut game = still_town(kind);
        for seat in 1..=10 {
            game.kill(Seat(seat));
        }
        assert_eq!(game.count_everywhere("soul"), souls);
        let before = game.me().defence.total();
        game.finish_site("hammam");
        assert_eq!(game.me().defence.total(), before + 30);
        assert_eq!(game.night_of(100).attack > 100, souls > 0);
    }
}

#[test]
fn the_shaman_of_a_small_town_has_a_single_action() {
    for kind in Kind::ALL {
        let mut game = still_town(kind);
        game.state.town.officers[Office::Shaman] = Some(ME);
        game.state[ANN].wounded = true;
        if kind == Small {
            game.assert_refuses(ME, Cure(ANN), "only call for rain");
        } else {
            game.perform(ME, Cure(ANN));
            assert!(!game.state[ANN].wounded);
        }
        game.perform(ME, Rain);
        game.assert_refuses(ME, Rain, "enough");
    }
}

#[test]
fn the_kinds_tell_the_profile_and_the_overlay_how_to_treat_them() {
    let told = |kind| {
        let data = GameData::built_in();
        let it = Kind::rules(kind, &data);
        (it.guide_after, it.secretive, it.last_standing)
    };
    assert_eq!(Kind::ALL.map(told), [(Some(8), false, None), (None, false, None), (None, true, Some(2))]);
}

#[test]
fn only_hardcore_attacks_damage_buildings_and_break_objects() {
    for kind in Kind::ALL {
        let mut game = still_town(kind);
        game.finish_site("moat");
        game.put_in_bank("door", 30);
        let before = game.me().defence.total();
        game.night_of(before);
        let harm =
            [game.site_mut("moat").damage > 0, game.banked("door") < 30, game.me().defence.total() < before];
        assert_eq!(harm, [kind == Hardcore; 3]);
    }
}

#[test]
fn a_damaged_building_defends_in_proportion_until_it_is_repaired() {
    let mut game = still_town(Hardcore);
    game.finish_site("wall");
    game.site_mut("wall").damage = 50;
    assert_eq!(game.me().defence.total(), 10 + 15);
    for seat in (0..40).map(Seat) {
        if game.site_mut("wall").damage > 0 {
            game.perform(seat, Build("wall".into(), 6));
        }
    }
    assert_eq!(game.me().defence.total(), 10 + 30);
    game.assert_refuses(Seat(39), Build("wall".into(), 1), "sound");
    assert_eq!(Game::resume(game.data.clone(), game.state.clone()).unwrap().hash(), game.hash());
}

#[test]
fn hardcore_camping_is_seventy_points_worse() {
    let chance = |kind| {
        let mut game = still_town(kind);
        game.put_in_desert(&[ME], 5, 0);
        game.me().camping_chance
    };
    assert_eq!(Kind::ALL.map(chance), [80, 80, 10]);
}

#[test]
fn infection_kills_half_each_night_and_three_quarters_in_hardcore() {
    for (kind, percent) in [(Small, 50.0), (Distant, 50.0), (Hardcore, 75.0)] {
        let mut game = still_town(kind);
        game.state[ANN].infected = true;
        game.assert_odds(percent, |game| {
            game.night_of(0);
            game.died_of(ANN) == Some(DeathCause::Infection)
        });
    }
}
