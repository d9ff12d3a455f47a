//! What the citizens mind: the bank, the well, violence, each other and a ghoul. And what sets towns apart.

use super::harness::*;
use crate::data::Temperament;
use crate::holdout::layout::{Spot, TOWN};
use crate::holdout::town::{Charge, Remark};
use std::collections::BTreeSet;

fn remarks(game: &Game) -> Vec<Remark> {
    game.state.town.forum.iter().filter_map(|post| Some(post.speech.clone()?.remark)).collect()
}

fn is_denounced(game: &Game, seat: Seat, charge: Charge) -> bool {
    let view = game.me();
    let says_so = |post: &&crate::holdout::Post| {
        post.speech.as_ref().is_some_and(|it| it.remark == Remark::Denounces { seat, charge })
    };
    view.town.forum.iter().find(says_so).is_some_and(|post| text::post(&view, post).contains(view.name(seat)))
}

#[test]
fn whoever_empties_the_bank_is_named_and_shunned_if_they_go_on() {
    for seed in 1..=6 {
        let mut game = new_game(Small, seed);
        while !game.me().is_shunned() {
            assert!(game.state.day < 5, "seed {seed}");
            game.put_in_bank("machete", 5);
            for _ in 0..5 {
                game.perform(ME, Take("machete".into()));
                game.perform(ME, Stow("machete".into()));
            }
            game.turn(Wait(Minutes(300)));
            assert!(is_denounced(&game, ME, Charge::Greed), "seed {seed}");
            game.night_of(0);
        }
    }
}

#[test]
fn an_honest_newcomer_is_left_alone_for_days() {
    for seed in 1..=6 {
        let mut game = new_game(Small, seed);
        for _ in 0..3 {
            game.put_in_bank("tin", 1);
            game.perform(ME, Take("tin".into()));
            game.night_of(0);
        }
        assert_eq!(game.state[ME].complaints.len(), 0, "seed {seed}");
    }
}

#[test]
fn one_who_strikes_a_neighbour_is_named_and_loses_them_and_their_friend() {
    let mut game = new_game(Distant, 1);
    game.state[ME].given = 100;
    game.state[ANN].ties.friend = Some(BOB);
    game.turn(Assault(ANN));
    game.turn(Wait(Minutes(200)));
    assert!(is_denounced(&game, ME, Charge::Violence));
    let view = game.me();
    assert!(
        view.neighbour(ANN).is_resentful && view.neighbour(view.neighbour(ANN).friend.unwrap()).is_resentful
    );
}

#[test]
fn they_argue_for_water_and_build_for_it_when_the_well_is_low() {
    let towns = |well: i32| {
        let digs = (1..=12).filter(|&seed| {
            let mut game = new_game(Small, seed);
            game.finish_site("pump");
            game.finish_site("wall");
            game.state.change_well(well - game.state.town.well as i32);
            game.put_in_bank("wood", 12);
            game.put_in_bank("metal", 12);
            game.turn(Wait(Minutes(500)));
            let has_dug = game.state.town.buildings(&game.data).any(|it| it.gives_water() && it.id != "pump");
            has_dug && remarks(&game).iter().any(|it| matches!(it, Remark::FearsDrought { .. }))
        });
        digs.count()
    };
    assert!(towns(20) >= 6 && towns(600) == 0, "{} and {}", towns(20), towns(600));
}

#[test]
fn a_wish_that_is_granted_wins_the_wisher_and_their_friend() {
    let mut game = new_game(Small, 1);
    game.state[ME].taken = 100;
    (game.state[ANN].ties.friend, game.state[BOB].ties.friend) = (Some(BOB), Some(ANN));
    game.state.town.affairs.wishes.insert(ANN, Wish::Supply("mirror".into()));
    game.assert_refuses(ME, Offer(ANN), "lacks a mirror");
    game.put_in_bag(ME, "mirror");
    game.turn(Offer(ANN));
    assert_eq!((game.me().trusted_by, game.friends_of(ME).len()), (Some(2), 2));
    game.assert_refuses(ME, Offer(ANN), "wish for nothing");
}

#[test]
fn morale_falls_as_the_well_runs_low_and_further_once_it_is_dry() {
    let [full, low, dry] = [100, 10, 0].map(|rations| {
        let mut game = still_town(Small);
        game.state.town.gate_open = false;
        game.state.town.well = rations;
        game.state.attack = 0;
        game.turn(Sleep);
        game.state.town.affairs.morale
    });
    assert!(full > low && low > dry, "{full} {low} {dry}");
}

#[test]
fn a_low_well_that_fills_faster_than_it_is_drunk_has_no_end() {
    let mut game = still_town(Small);
    game.state.town.well = 10;
    let mut factors = crate::data::Factors::default();
    assert_eq!(game.state.town.days_of_water(40, &factors), Some(0.25));
    factors.add(crate::data::Factor::Water, 20);
    assert_eq!([40, 20].map(|alive| game.state.town.days_of_water(alive, &factors)), [Some(0.5), None]);
}

#[test]
fn a_trusted_call_mans_the_walls_or_empties_the_town_and_costs_morale() {
    let count = |call: Option<Call>, minutes, counts: fn(&Citizen) -> bool| {
        let in_town = |seed| {
            let mut game = new_game(Small, seed);
            game.state[ME].given = 100;
            let morale = game.state.town.affairs.morale;
            if let Some(call) = call.clone() {
                game.turn(Post(call));
                assert!(game.state.town.affairs.morale < morale);
            }
            game.turn(Wait(Minutes(minutes)));
            game.state.living(counts).len()
        };
        (1..=6).map(in_town).sum::<usize>()
    };
    let watches = |it: &Citizen| it.today.is_on_watch;
    assert!(count(Some(Call::Muster), 880, watches) > 5 * count(None, 880, watches).max(20));
    let is_out = |it: &Citizen| !it.is_in_town();
    assert!(count(Some(Call::AllHands), 200, is_out) > count(None, 200, is_out) + 40);
}

#[test]
fn poison_is_hidden_from_its_victim_and_kills_or_infects_in_the_night() {
    let mut game = still_town(Small);
    game.assert_refuses(ANN, Poison(ME), "no poison");
    game.put_in_bag(ANN, "rat_poison");
    game.perform(ANN, Poison(ME));
    assert!(!game.me().me.vices.is_poisoned);
    game.assert_odds(game.data.holdout.life.vices.poison_chance, |game| {
        game.night_of(0);
        assert!(game.state[ME].infected || !game.state[ME].is_alive());
        game.died_of(ME) == Some(DeathCause::Poison)
    });
}

#[test]
fn a_ghouls_meals_leave_true_clues_and_it_can_plant_a_false_one() {
    let mut game = still_town(Small);
    game.state[ANN].ghoul_hunger = Some(50);
    for victim in [10, 11] {
        game.state[ANN].ghoul_hunger = Some(50);
        game.perform(ANN, Devour(Seat(victim)));
    }
    let suspects = game.me().suspects();
    assert!(game.state.town.affairs.clues.len() == 4 && suspects.contains(&ANN) && suspects.len() < 10);
    let before = game.state.town.affairs.clues_against(BOB);
    game.perform(ANN, Frame(BOB));
    assert_eq!(game.state.town.affairs.clues_against(BOB), before + 1);
    game.assert_refuses(ANN, Frame(BOB), "One false trail");
    game.assert_refuses(BOB, Frame(ANN), "no ghoul");
    game.perform(ME, Assault(ANN));
    assert!(game.me().suspects().is_empty());
}

#[test]
fn the_town_usually_finds_a_ghoul_out_before_it_has_eaten_four() {
    let found = (1..=20).filter(|&seed| {
        let mut game = new_game(Small, seed);
        game.state[ANN].ghoul_hunger = Some(70);
        game.state.fill_well(500);
        while game.state[ANN].is_alive() && game.state.day < 7 {
            game.night_of(0);
        }
        game.died_of(ANN) == Some(DeathCause::ExposedAsGhoul)
    });
    assert!(found.count() >= 12);
}

#[test]
fn friends_and_enemies_from_earlier_towns_turn_up_and_say_so() {
    let known = |name: &str, is_enemy| {
        let citizen = Friend { name: name.into(), face: 3, temperament: Temperament::Builder, points: 0 };
        Acquaintance { citizen, town: "Old Ditch".into(), is_enemy }
    };
    let past = Past {
        met: Vec::new(),
        days_as_hero: 0,
        acquaintances: vec![known("Odalys", false), known("Brannock", true)],
    };
    let game =
        Game::begin(GameData::built_in(), &Arrival { past, ..arrival(Charter::usual(Small, Seed(1)), None) });
    let view = game.me();
    let named = |name| view.roll.iter().find(|it| view.name(it.seat) == name).unwrap();
    assert!(named("Odalys").is_fond && named("Brannock").is_resentful);
    assert_eq!(
        view.town.forum.iter().filter(|post| text::post(&view, post).contains("Old Ditch")).count(),
        2
    );
}

#[test]
fn towns_differ_in_plan_trait_and_blind_spot_and_no_two_citizens_look_alike() {
    let towns: Vec<SeatView> = (1..=120).map(|seed| new_game(Small, seed).me()).collect();
    let kinds = |of: fn(&SeatView) -> String| towns.iter().map(of).collect::<BTreeSet<_>>().len();
    let holdout = &towns[0].data.holdout;
    assert_eq!(kinds(|it| it.plan().id.clone()), holdout.plans.len());
    assert_eq!(kinds(|it| format!("{:?}", it.town.affairs.town_trait)), holdout.traits.len());
    assert_eq!(kinds(|it| format!("{:?}", it.town.affairs.neglects)), 5);
    for view in &towns {
        let looks = view.data.sprites[&view.data.kit.citizen].len();
        assert_eq!(
            view.roll.iter().map(|it| usize::from(it.face) % looks).collect::<BTreeSet<_>>().len(),
            40
        );
    }
}

#[test]
fn in_every_plan_each_doorstep_can_be_walked_to_from_the_gate_and_each_inside_site_has_a_plot() {
    let data = GameData::built_in();
    for plan in data.holdout.plans.iter().map(|(_, plan)| plan).chain([&data.holdout.first_plan]) {
        let mut reached = vec![Spot::Gate.doorstep(plan)];
        let mut next = 0;
        while let Some(&pos) = reached.get(next) {
            let fresh: Vec<_> =
                pos.around(1).filter(|&it| plan.is_open(it) && !reached.contains(&it)).collect();
            reached.extend(fresh);
            next += 1;
        }
        for spot in TOWN.grids().filter_map(|pos| Spot::at(plan, pos)) {
            assert!(reached.contains(&spot.doorstep(plan)), "{spot:?} in {}", plan.name);
        }
        for (id, site) in data.holdout.constructions.iter().filter(|_| !plan.id.is_empty()) {
            let is_inside = !matches!(site.ward, crate::data::Ward::Wall | crate::data::Ward::Field);
            assert_eq!(plan.plot(id.index()).is_some(), is_inside, "{} in {}", site.id, plan.name);
        }
    }
}
