//! The gates of a place: when they open and close, and who passes them.

use super::harness::{Trial, seeds};
use crate::base::{Dir, GridPos};
use crate::data::TileKind;
use crate::world::PlaceId;

/// Just inside a gate of home: the trial, the gate, and the way out.
fn at_each_gate() -> impl Iterator<Item = (Trial, GridPos, Dir)> {
    seeds(2).flat_map(|seed| {
        Dir::CARDINAL.into_iter().enumerate().map(move |(side, out)| {
            let mut trial = Trial::peaceful(seed);
            let gate = trial.world.home().gate(side)[0];
            trial.toughen();
            trial.goto(gate.step(out.opposite()));
            assert_eq!((trial.pos().step(out), trial.kind(gate)), (gate, TileKind::Gate));
            (trial, gate, out)
        })
    })
}

#[test]
fn a_shut_gate_blocks_sight_and_one_step_opens_it() {
    for (mut trial, gate, out) in at_each_gate() {
        assert!(!trial.is_open(gate) && !trial.sees(gate.step(out)));
        trial.step(out);
        assert_eq!((trial.pos(), trial.turn(), trial.is_open(gate)), (gate, 1, true));
        trial.step(out.opposite());
        assert!(trial.sees(gate.step(out)));
    }
}

#[test]
fn a_gate_closes_ten_moves_after_it_was_opened() {
    for (mut trial, gate, out) in at_each_gate() {
        trial.step(out);
        trial.step(out.opposite());
        trial.wait(8);
        assert!(trial.is_open(gate), "after nine moves");
        let mut reloaded = trial.copy();
        for trial in [&mut trial, &mut reloaded] {
            assert!(trial.sees(gate.step(out)));
            trial.wait(1);
            assert!(!trial.is_open(gate) && !trial.sees(gate.step(out)), "after ten moves");
        }
    }
}

#[test]
fn a_gate_stays_open_while_the_hero_stands_in_it() {
    for (mut trial, gate, out) in at_each_gate() {
        trial.step(out);
        trial.wait(30);
        assert!(trial.is_open(gate));
        trial.step(out);
        assert!(!trial.is_open(gate));
    }
}

#[test]
fn a_gate_stays_open_while_a_creature_stands_in_it() {
    for (mut trial, gate, out) in at_each_gate() {
        trial.step(out);
        trial.step(out.opposite());
        // Next to the hero, it has no reason to move.
        let wolf = trial.spawn("wolf", gate);
        trial.wait(30);
        assert_eq!((trial.pos_of(wolf), trial.is_open(gate)), (gate, true));
    }
}

#[test]
fn nothing_wanders_in_or_out_by_an_open_gate() {
    for (mut trial, gate, out) in at_each_gate() {
        trial.step(out);
        let home = trial.world.home().rect;
        let [_, other_leaf] = trial.world.home().gate_at(gate).unwrap();
        let hare = trial.spawn("hare", other_leaf.step(out));
        let villager = trial.spawn("villager", other_leaf.step(out.opposite()));
        for _ in 0..200 {
            trial.wait(1);
            assert!(!home.contains(trial.pos_of(hare)) && home.grown(-1).contains(trial.pos_of(villager)));
        }
    }
}

#[test]
fn a_frightened_animal_does_not_bolt_into_town() {
    for (mut trial, gate, out) in at_each_gate() {
        for _ in 0..3 {
            trial.step(out);
        }
        let hare = trial.spawn("hare", gate.step(out));
        for _ in 0..8 {
            trial.wait(1);
            assert!(!trial.world.home().rect.contains(trial.pos_of(hare)));
        }
    }
}

#[test]
fn a_hunter_follows_the_hero_through_an_open_gate() {
    for (mut trial, gate, out) in at_each_gate() {
        trial.step(out);
        let wolf = trial.spawn("wolf", gate.step(out).step(out));
        trial.wait(1);
        for _ in 0..3 {
            trial.step(out.opposite());
        }
        trial.wait(3);
        assert_eq!(trial.place(), Some(PlaceId::HOME));
        assert!(trial.is_hunting(wolf) && trial.world.home().rect.grown(-1).contains(trial.pos_of(wolf)));
    }
}

#[test]
fn a_shut_gate_keeps_a_hunter_out() {
    for (mut trial, gate, out) in at_each_gate() {
        trial.goto(gate.step(out));
        let wolf = trial.spawn("wolf", gate.step(out).step(out));
        trial.wait(2);
        assert!(trial.is_hunting(wolf));
        trial.goto(gate.step(out.opposite()));
        for _ in 0..60 {
            trial.wait(1);
            assert!(!trial.world.home().rect.contains(trial.pos_of(wolf)));
        }
    }
}
