//! A seat's view hides what the seat cannot know.

use super::harness::*;
use crate::base::to_ron;
use crate::data::Temperament;
use crate::holdout::minds::Mind;

/// The whole of a view, as it would cross a wire.
fn serialised(game: &Game, seat: Seat) -> String {
    to_ron(&game.view(seat)).unwrap()
}

/// Changes all that `seat` has no way of knowing.
pub(super) fn change_secrets(game: &mut Game, seat: Seat) {
    let here = game.view(seat).zone();
    let far_away = if here == BlockPos::new(0, 0) { BlockPos::new(1, 0) } else { BlockPos::new(0, 0) };
    let data = game.data.clone();
    let wood =
        || Inventory::from_iter([data.holdout.supplies.refer(data.holdout.supplies.find("wood").unwrap())]);
    let state = &mut game.state;

    state.random = Seed(99).stream();
    state.items_made += 1;
    state.id.push('x');
    state[seat].witnesses.insert(ANN);
    state[seat].vices.is_poisoned ^= true;
    state.sequels.clear();
    state.later_waves.iter_mut().for_each(|wave| wave.zombies += 1);
    if state.town.scans == 0 {
        // The estimate is then the day's whole range, or there is none.
        state.attack += 1;
        state.charter.seed.0 ^= 1;
    }

    let my_place = state[seat].place;
    let is_person = state[seat].is_person();
    for other in state.seats().filter(|&it| it != seat) {
        let them = &mut state[other];
        them.ghoul_hunger = Some(50);
        them.thirst = Thirst::Dehydrated;
        them.action_points += 1;
        them.soul_points += 1;
        them.chest = wood();
        them.bag.append(wood());
        them.notes.clear();
        them.vices.doses += 1;
        them.life.encounter = None;
        them.today.stole ^= true;
        them.today.is_camping ^= true;
        them.today.votes[Office::Guide] = Some(other);
        them.busy_until = them.busy_until + Minutes(1);
        // A person is told how many trust them, which depends on the others' minds and temperaments.
        if !is_person {
            them.mind = Some(Mind::new(Seed(5)));
            them.temperament = match them.temperament {
                Temperament::Hoarder => Temperament::Thief,
                Temperament::Thief => Temperament::Hoarder,
                same => same,
            };
        }
        if them.place != my_place && them.place != Place::Desert(here) {
            them.terrified ^= true;
            them.pos = them.pos.offset(1, 0);
            if !them.is_in_town() {
                them.place = Place::Desert(far_away);
            }
        }
    }

    for pos in state.bounds.zones() {
        let zone = &mut state[pos];
        if !zone.hidden.is_empty() {
            zone.hidden.append(wood());
        }
        if zone.finds > 0 {
            zone.finds += 1;
        }
        if pos != here {
            zone.zombies += 7;
            zone.finds = 0;
            zone.hidden = wood();
            zone.ground_items = wood();
        }
        if pos.steps_to(here) > 1 {
            zone.buried += 1;
            zone.rooms.clear();
        }
    }
}

#[test]
fn secrets_change_neither_a_view_nor_what_a_citizen_decides() {
    let mut seen_outside = 0;
    for kind in [Small, Distant] {
        let mut game = new_game(kind, 3);
        for _ in 0..8 {
            for seat in game.state.living(|_| true).into_iter().step_by(3) {
                let mut changed = game.clone();
                change_secrets(&mut changed, seat);
                assert!(serialised(&changed, seat) == serialised(&game, seat), "{seat:?} sees a secret");
                if let Some(mind) = &game.state[seat].mind {
                    assert_eq!(
                        mind.clone().decide(&changed.view(seat)),
                        mind.clone().decide(&game.view(seat))
                    );
                }
                seen_outside += u32::from(!game.state[seat].is_in_town());
            }
            game.turn(Wait(Minutes(250)));
        }
    }
    assert!(seen_outside > 10);
}

#[test]
fn a_view_holds_no_seed_and_no_dice() {
    let seed = 8_675_309_424_242;
    let mut game = new_game(Small, seed);
    game.turn(Wait(Minutes(400)));
    let whole = to_ron(game.state()).unwrap();
    for secret in [&seed.to_string(), "increment"] {
        assert!(whole.contains(secret));
        assert!([ME, ANN].iter().all(|&seat| !serialised(&game, seat).contains(secret)), "{secret}");
    }
}

#[test]
fn a_view_is_whole_after_crossing_a_wire_and_outlives_changes_to_the_game() {
    let mut game = new_game(Distant, 1);
    game.turn(Sleep);
    game.turn(Wait(Minutes(300)));
    let view = game.view(ANN);
    let sent = serialised(&game, ANN);
    assert!(to_ron(&SeatView::from_ron(game.data.clone(), &sent)).unwrap() == sent);
    game.turn(Sleep);
    assert!(to_ron(&view).unwrap() == sent);
}

#[test]
fn a_great_ruins_loot_is_known_only_in_its_own_room() {
    let mut game = still_town(Distant);
    let zone = game.state.bounds.zones().find(|&zone| !game.state[zone].rooms.is_empty()).unwrap();
    game.state[ME].place = Place::Ruin(zone);
    game.state[ME].pos = layout::RuinShape::Halls.room_floor(0).centre();
    let before = serialised(&game, ME);
    for (room, is_seen) in [(1, false), (0, true)] {
        let extra = game.state[zone].rooms[room].loot.clone();
        game.state[zone].rooms[room].loot.append(extra);
        assert_eq!(serialised(&game, ME) != before, is_seen);
    }
}

/// Every estimate that the town is told, with no scans and then after each, if so many will attack.
fn estimates(game: &Game, attack: u32) -> Vec<AttackRange> {
    let mut game = game.clone();
    game.state.attack = attack;
    let mut estimates = Vec::new();
    for scans in 0..=15 {
        game.state.town.scans = scans;
        estimates.push(game.me().estimate.unwrap());
    }
    estimates
}

#[test]
fn the_estimate_narrows_round_the_attack_and_cannot_be_solved_for_it() {
    let AttackRange { least, most } = AttackRange::of_day(6);
    let attack = least + (most - least) / 3;
    let mut game = still_town(Small);
    game.state.day = 6;
    let told = estimates(&game, attack);
    let narrowest = told[15];
    assert_eq!(told[0], AttackRange { least, most });
    assert!(told.windows(2).all(|pair| pair[0].least <= pair[1].least && pair[1].most <= pair[0].most));
    assert!(told.iter().all(|it| (it.least..=it.most).contains(&attack)));
    assert!((narrowest.most - narrowest.least).abs_diff((most - least) * 3 / 16) <= 2);

    // Somebody who knows the rules, but not the seed, can rule out neither end.
    for other_attack in [narrowest.least, narrowest.most] {
        let could_be = |seed| {
            game.state.charter.seed = Seed(seed);
            game.state.attack = other_attack;
            game.state.town.scans = 15;
            game.me().estimate == Some(narrowest)
        };
        assert!((0..200).any(could_be), "{other_attack} is ruled out");
    }
}

#[test]
fn what_one_sees_reaches_the_towns_map_only_on_coming_home() {
    let mut game = still_town(Distant);
    let zone = game.put_in_desert(&[], 1, 2);
    for command in [Gate, Leave, Go(Dir::E), Go(Dir::W)] {
        game.perform(ANN, command);
    }
    assert!(game.view(ANN).note(zone).is_some() && game.me().note(zone).is_none());
    game.perform(ANN, Enter);
    game.state[zone].zombies = 9;
    assert_eq!(game.me().note(zone).map(|it| it.zombies), Some(2));
}

#[test]
fn far_ruins_and_far_citizens_are_unseen() {
    let mut game = still_town(Distant);
    game.put_in_desert(&[ANN], 2, 0);
    let view = game.me();
    assert_eq!(view.bounds.zones().filter(|&zone| view.landmark(zone).is_some()).count(), 1);
    assert!(!view.neighbour(ANN).is_here() && view.neighbour(BOB).is_here());
}
