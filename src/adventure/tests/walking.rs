//! Walks over drawn maps, and the one rule that stops them all.

use super::harness::Trial;
use crate::adventure::walk::Alarm;
use crate::adventure::{Event, Refusal, Walk, Watch, Wizard};
use crate::base::Dir;
use crate::data::TileKind;
use crate::world::{Landmark, PlaceId};

#[test]
fn a_walk_is_the_same_as_its_steps_taken_by_hand() {
    let mut walker = Trial::peaceful(1);
    let mut stepper = walker.copy();
    for pos in walker.walk_to(walker.world.home().gate(1)[0].offset(1, 0)) {
        stepper.step(stepper.pos().dir_to(pos).unwrap());
    }
    assert_eq!(walker.place(), None);
    assert_eq!(walker.hash(), stepper.hash());
}

#[test]
fn a_walk_prefers_a_road_to_a_shorter_way() {
    let mut trial = Trial::on(
        "..===========..
         .=...........=.
         @.............a",
    );
    let trail = trial.walk_to(trial.mark('a'));
    assert!(trail[..trail.len() - 1].iter().all(|&pos| trial.kind(pos) == TileKind::Road));
    assert_eq!(trial.pos(), trial.mark('a'));
}

#[test]
fn a_walk_goes_round_lava_and_deep_water() {
    for hazard in ["!", "~"] {
        let mut trial = Trial::on(&"..XX..\n..XX..\n@.XX.a\n..XX..\n..XX..".replace('X', hazard));
        let trail = trial.walk_to(trial.mark('a'));
        assert!(trail.iter().all(|&pos| trial.kind(pos) == TileKind::Open), "through {hazard}");
        assert_eq!(trial.pos(), trial.mark('a'));
    }
}

#[test]
fn a_walk_into_the_unknown_finds_its_way_out_of_a_dead_end() {
    let mut trial = Trial::on(
        "...#######..
         .........#..
         @..T.....#.a
         .........#..
         ...#######..",
    );
    assert!(!trial.knows(trial.mark('a')));
    trial.walk_to(trial.mark('a'));
    assert_eq!(trial.pos(), trial.mark('a'));
}

#[test]
fn a_walk_to_something_solid_ends_beside_it() {
    let mut trial = Trial::on("@.....^");
    trial.walk_to(trial.mark('^'));
    assert_eq!(trial.pos().steps_to(trial.mark('^')), 1);
}

#[test]
fn a_walk_with_nowhere_to_go_is_refused() {
    let trial = Trial::on("@..ooo\n...oao\n...ooo");
    assert_eq!(Walk::to(trial.view(), trial.mark('a')).err(), Some(Refusal::NoRoute));
    assert_eq!(Walk::to(trial.view(), trial.pos()).err(), Some(Refusal::AlreadyThere));
}

#[test]
fn a_walk_goes_round_an_animal_and_does_not_strike_it() {
    let mut trial = Trial::on("@.........a");
    let mut walk = Walk::to(trial.view(), trial.mark('a')).unwrap();
    trial.spawn("hare", walk.ahead().next().unwrap());
    while let Some(command) = walk.next(trial.view()).unwrap() {
        assert!(
            !trial.game.apply(&command).unwrap().iter().any(|event| matches!(event, Event::Swung { .. }))
        );
    }
    assert!(trial.pos().steps_to(trial.mark('a')) <= 1);
}

#[test]
fn a_run_over_open_country_stops_where_something_changes() {
    for (map, steps) in [("@......^", 6), ("@......!", 6), ("@......-", 6), ("@......=..", 7)] {
        let mut trial = Trial::on(map);
        trial.run(Dir::E);
        assert_eq!(trial.pos(), trial.mark('@').offset(steps, 0), "{map}");
    }
}

#[test]
fn a_trip_half_walked_by_hand_goes_on_from_where_the_hero_stands() {
    let mut trial = Trial::on("@.............................a");
    let mut planned = Walk::to(trial.view(), trial.mark('a')).unwrap();
    let goal = trial.mark('a');
    trial.advance(&mut planned, 3).unwrap();
    for _ in 0..12 {
        trial.step(Dir::E);
    }
    assert_eq!(Walk::to(trial.view(), goal).unwrap().ahead().count(), 15);
    assert_eq!(trial.follow(planned).len(), 15);
    assert_eq!(trial.pos(), goal);
}

#[test]
fn resting_ends_at_full_light_and_is_refused_beside_an_enemy() {
    let mut trial = Trial::on("@.a");
    assert_eq!(Walk::rest(trial.view()).err(), Some(Refusal::NoNeedToRest));
    trial.set_time(2, 0);
    trial.follow(Walk::rest(trial.view()).unwrap());
    assert_eq!(trial.view().clock.to_string(), "06:00");
    trial.set_time(2, 0);
    trial.spawn("wolf", trial.mark('a'));
    assert_eq!(Walk::rest(trial.view()).err(), Some(Refusal::EnemyNear));
}

/// A run along a road, a run over open country, a click, and a pick on the map, each three steps in.
fn walks_under_way() -> Vec<(Trial, Walk)> {
    let on_road = || {
        let mut trial = Trial::peaceful(1);
        let road = trial.first_road().into_iter().max_by_key(Vec::len).unwrap();
        trial.goto(road[road.len() / 2]);
        let onward = Dir::nearest(road[road.len() / 2 + 8].vec() - trial.pos().vec());
        (trial, onward)
    };
    let (runner, onward) = on_road();
    let traveller = on_road().0;
    let meadow = Trial::on("@");
    let lawn = Trial::on("@...................a");
    let mut walks = vec![
        (Walk::run(runner.view(), onward), runner),
        (Walk::run(meadow.view(), Dir::E), meadow),
        (Walk::to(lawn.view(), lawn.mark('a')).unwrap(), lawn),
        (traveller.journey_to(Landmark::Place(PlaceId::HOME)), traveller),
    ];
    for (walk, trial) in &mut walks {
        assert_eq!(trial.advance(walk, 3).unwrap().len(), 3);
    }
    walks.into_iter().map(|(walk, trial)| (trial, walk)).collect()
}

#[test]
fn every_way_of_walking_stops_when_a_threat_appears() {
    for (mut trial, mut walk) in walks_under_way() {
        let mut held_key = Watch::new(trial.view());
        trial.spawn("wild_dog", trial.pos().offset(0, 1));
        assert!(matches!(walk.next(trial.view()), Err(Alarm::Threat(name)) if name.contains("dog")));
        assert!(matches!(held_key.check(trial.view()), Err(Alarm::Threat(_))));
    }
}

#[test]
fn every_way_of_walking_stops_when_the_hero_is_hurt() {
    for (mut trial, mut walk) in walks_under_way() {
        let mut held_key = Watch::new(trial.view());
        trial.wizard(Wizard::Hurt(1));
        assert_eq!(walk.next(trial.view()), Err(Alarm::Hurt));
        assert_eq!(held_key.check(trial.view()), Err(Alarm::Hurt));
    }
}

#[test]
fn no_way_of_walking_stops_for_the_harmless() {
    for (mut trial, mut walk) in walks_under_way() {
        let mut held_key = Watch::new(trial.view());
        trial.spawn("hare", trial.pos().offset(0, 1));
        trial.spawn("villager", trial.pos().offset(0, -1));
        assert_eq!(trial.advance(&mut walk, 3).unwrap().len(), 3);
        assert_eq!(held_key.check(trial.view()), Ok(()));
    }
}

#[test]
fn the_hero_can_run_from_a_known_threat_until_it_catches_up() {
    let mut trial = Trial::on("a...@");
    trial.toughen();
    let wolf = trial.spawn("wolf", trial.mark('a'));
    let mut walk = Walk::run(trial.view(), Dir::E);
    assert_eq!(trial.advance(&mut walk, 2).unwrap().len(), 2);
    assert!(trial.advance(&mut walk, 50).is_err());
    assert_eq!(trial.pos_of(wolf).steps_to(trial.pos()), 1);
}

#[test]
fn an_enemy_out_of_sight_stops_nothing() {
    let mut trial = Trial::on("...###..\n...#b#..\n...###..\n@......a");
    trial.spawn("wolf", trial.mark('b'));
    trial.walk_to(trial.mark('a'));
    assert_eq!(trial.pos(), trial.mark('a'));
}
