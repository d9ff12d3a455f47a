//! Who comes along when the hero leaves a floor or a place.

use super::harness::Trial;
use super::laboratory::said;
use crate::adventure::actors::movement;
use crate::adventure::{ActorId, Command, HERO, Mood, Order, Wizard};
use crate::base::{Dir, GridPos};
use crate::data::Status;

fn free_grid(trial: &Trial, steps: i32) -> GridPos {
    let spots = movement::reachable_spots(trial.game.read(), trial.pos(), 8);
    spots.into_iter().find(|pos| pos.steps_to(trial.pos()) == steps).unwrap()
}

fn hunter(trial: &mut Trial, species: &str, steps: i32) -> ActorId {
    let id = trial.spawn(species, free_grid(trial, steps));
    trial.game.state.actors[id].hunt(HERO, u64::MAX);
    id
}

fn ids(trial: &Trial) -> Vec<ActorId> {
    trial.living().map(|actor| actor.id).collect()
}

#[track_caller]
fn assert_at_hand(trial: &Trial, ally: ActorId) {
    assert!(trial.pos_of(ally).steps_to(trial.pos()) <= 3);
    assert_eq!(trial.game.state.actors.at(trial.pos_of(ally)).map(|actor| actor.id), Some(ally));
}

#[test]
fn only_an_enemy_that_is_beside_the_hero_and_free_to_come_follows_by_the_stair() {
    let mut trial = Trial::peaceful(1);
    trial.toughen();
    let pursuer = hunter(&mut trial, "wolf", 1);
    hunter(&mut trial, "wolf", 2);
    let held = hunter(&mut trial, "wolf", 1);
    trial.game.state.actors[held].statuses.add(Status::Held, 5);
    let sleeper = hunter(&mut trial, "wolf", 1);
    trial.game.state.actors[sleeper].calm(Mood::Asleep);
    hunter(&mut trial, "old_reeve", 1);

    let log = said(&trial.apply(Command::Descend).unwrap());
    assert!(log.contains("The grey wolf follows you by the stair."), "{log}");
    assert_eq!(ids(&trial), [pursuer]);
    assert_eq!(trial.pos_of(pursuer).steps_to(trial.pos()), 1);

    trial.apply(Command::Ascend).unwrap();
    assert!(trial.view().floor().is_none() && trial.is_hunting(pursuer));
    assert!(trial.game.state.floors.values().all(|floor| floor.creatures.is_empty()));
}

#[test]
fn a_companion_comes_by_stair_and_recall_whatever_its_order_and_is_the_same_after_a_reload() {
    let mut trial = Trial::peaceful(1);
    let ally = trial.recruit("hired_pikeman", free_grid(&trial, 6));
    let name = trial.name_of(ally);
    trial.undergo(r#"CallAlly("ally_decoy", 99)"#);
    trial.apply(Command::Order(Order::Hold(None), None)).unwrap();
    trial.apply(Command::Descend).unwrap();
    assert_eq!(ids(&trial), [ally]);
    assert_at_hand(&trial, ally);

    let mut trial = trial.reloaded();
    trial.undergo("Recall");
    trial.wait(25);
    assert!(trial.view().floor().is_none());
    assert_at_hand(&trial, ally);
    assert_eq!(trial.name_of(ally), name);
}

#[test]
fn a_companion_comes_by_magetower() {
    let mut trial = Trial::inside("magetower");
    trial.wizard(Wizard::Reveal);
    let ally = trial.recruit("hired_archer", free_grid(&trial, 2));
    let from = trial.pos();
    trial.apply(Command::Choose(trial.options().len() - 1)).unwrap();
    assert!(trial.pos().steps_to(from) > 20);
    assert_at_hand(&trial, ally);
}

#[test]
fn a_slow_companion_keeps_up_on_a_long_walk_and_one_left_holding_is_not_lost_with_the_window() {
    let mut trial = Trial::peaceful(1);
    let follower = trial.recruit("ally_bear", free_grid(&trial, 1));
    let sentry = trial.recruit("hired_archer", free_grid(&trial, 1));
    trial.apply(Command::Order(Order::Hold(None), Some(sentry))).unwrap();
    let start = trial.pos();
    for pos in trial.first_road().concat() {
        let Some(dir): Option<Dir> = trial.pos().dir_to(pos) else { continue };
        trial.step(dir);
        assert!(trial.pos_of(follower).steps_to(trial.pos()) <= 6);
        if !trial.window().contains(start) {
            return assert_at_hand(&trial, sentry);
        }
    }
    panic!("the road is too short");
}
