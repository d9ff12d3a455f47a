//! The live window moves, and nobody can tell.

use super::harness::{Trial, seeds};
use crate::base::Dir;
use crate::world::{Landmark, PlaceId};

#[test]
fn a_recentre_in_trees_on_gold_while_chased_changes_nothing() {
    let woods = "T".repeat(30);
    let mut trial = Trial::on(&format!("..{woods}\na@{woods}\n..{woods}"));
    trial.toughen();
    let wolf = trial.spawn("wolf", trial.mark('a'));
    let start = trial.pos();
    let window = trial.window();
    let aside = start.offset(12, 1);
    let purse = trial.gold();
    trial.drop_gold(aside, 77);
    for steps in 1..=20 {
        trial.drop_gold(start.offset(steps, 0), 1);
        let before = trial.pos_of(wolf);
        trial.step(Dir::E);
        assert_eq!((trial.pos(), trial.turn()), (start.offset(steps, 0), steps as u64));
        assert_eq!((trial.gold(), trial.gold_at(aside)), (purse + steps as u32, Some(77)));
        assert!(trial.is_hunting(wolf) && trial.pos_of(wolf).steps_to(before) <= 2);
    }
    assert_ne!(trial.window(), window);
}

#[test]
fn a_recentre_keeps_every_creature_that_is_still_inside_the_window() {
    let mut recentres = 0;
    let mut kept = 0;
    for seed in seeds(3) {
        let mut trial = Trial::lively(seed);
        for pos in trial.first_road().concat().into_iter().step_by(9) {
            // Being carried takes no time, so nothing has a reason to move.
            let before = trial.creatures();
            let window = trial.window();
            trial.goto(pos);
            recentres += usize::from(trial.window() != window);
            for creature in before.iter().filter(|(_, at)| trial.window().contains(*at)) {
                assert!(trial.creatures().contains(creature), "seed {seed}: {creature:?}");
                kept += 1;
            }
        }
    }
    assert!(recentres > 10 && kept > 100);
}

#[test]
fn the_window_is_nine_blocks_and_its_edge_is_never_within_the_widest_zoom() {
    for dir in Dir::ALL {
        let mut trial = Trial::on("@");
        for _ in 0..60 {
            trial.step(dir);
            assert_eq!((trial.window().w, trial.window().h), (144, 144));
            assert!(trial.window().grown(-49).contains(trial.pos()));
        }
    }
}

#[test]
fn home_is_all_still_there_after_it_has_left_the_window() {
    for seed in seeds(3) {
        let mut trial = Trial::peaceful(seed);
        let world = trial.world.clone();
        let home = world.home();
        let neighbour = world.place(world.first_road.place);
        let before = trial.view().tiles(home.rect);
        trial.walk_to(neighbour.layout.meeting_point);
        assert_eq!(trial.place(), Some(neighbour.id));
        assert!(!trial.window().contains(home.rect.centre()));
        trial.enter("armoury");

        trial.follow(trial.journey_to(Landmark::Place(PlaceId::HOME)));
        assert!(trial.view().tiles(home.rect).values() == before.values(), "seed {seed}");
        for premises in ["general_store", "alchemist", "bookseller", "house", "magetower"] {
            trial.enter(premises);
            trial.apply(crate::adventure::Command::Leave).unwrap();
        }
    }
}

#[test]
fn home_has_people_again_when_the_hero_comes_back() {
    let mut trial = Trial::lively(1);
    let home = trial.world.home().rect;
    let square = trial.pos();
    let townsfolk = |trial: &Trial| trial.creatures().iter().filter(|(_, at)| home.contains(*at)).count();
    assert!(townsfolk(&trial) > 0);
    trial.goto(trial.world.places[1].layout.meeting_point);
    trial.goto(square);
    assert!(townsfolk(&trial) > 0);
}
