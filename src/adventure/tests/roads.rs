//! Running and travelling in real worlds.

use super::harness::{Trial, seeds};
use crate::adventure::{Command, Destination, Journey, Preference, Walk};
use crate::base::{Dir, GridPos, Rect};
use crate::data::TileKind;
use crate::world::{Landmark, PlaceId};

/// The key that points the way that a road sets off.
fn key_for(road: &[GridPos]) -> Dir {
    Dir::nearest(road[8.min(road.len() - 1)].vec() - road[0].vec())
}

fn kind_at(trial: &Trial, pos: GridPos) -> TileKind {
    trial.world.block(pos.block()).at(pos).kind
}

fn is_paved(trial: &Trial, pos: GridPos) -> bool {
    matches!(kind_at(trial, pos), TileKind::Road | TileKind::Gate | TileKind::WayDown)
}

/// Where two roads leave a fork close together, the key beside the obvious one may be needed.
fn run_segment(trial: &Trial, segment: &[GridPos]) -> Option<(Trial, Vec<GridPos>)> {
    [0, 1, -1].into_iter().find_map(|turn| {
        let mut trial = trial.copy();
        let mut walk = Walk::run(trial.view(), key_for(segment).turned(turn));
        let mut trail = Vec::new();
        while let Some(command) = walk.next(trial.view()).unwrap() {
            trial.apply(command).ok()?;
            trail.push(trial.pos());
        }
        (trail.last() == segment.last()).then_some((trial, trail))
    })
}

#[test]
#[ignore = "long"]
fn running_from_home_reaches_the_neighbour_stopping_only_at_forks_and_gates_and_travel_leads_back() {
    for seed in seeds(60) {
        let mut trial = Trial::peaceful(seed);
        let home = trial.pos();
        let mut steps = 0;
        for segment in trial.first_road() {
            let from = trial.pos();
            let to = segment[segment.len() - 1];
            let trail;
            (trial, trail) = run_segment(&trial, &segment)
                .unwrap_or_else(|| panic!("seed {seed}: no run from {from:?} to {to:?}"));
            let strays = trail.iter().filter(|&&pos| !is_paved(&trial, pos)).count();
            assert_eq!(strays, 0, "seed {seed}: the run from {from:?} left the road");
            steps += trail.len();
        }
        assert_eq!(trial.place(), Some(trial.world.first_road.place), "seed {seed}");

        let homeward = Journey::new("home", Destination::Landmark(Landmark::Place(PlaceId::HOME)));
        let by_road = Journey { preference: Preference::Roads, ..homeward };
        let back = trial.follow(by_road.walk(trial.view()).unwrap());
        assert_eq!(trial.pos(), home, "seed {seed}");
        let paved = back.iter().filter(|&&pos| is_paved(&trial, pos)).count();
        assert!(
            back.len() <= steps + 10 && paved * 10 >= back.len() * 8,
            "seed {seed}: {paved} of {}",
            back.len()
        );
    }
}

#[test]
#[ignore = "long"]
fn a_run_follows_winding_roads_through_woods_by_day_and_by_night() {
    let mut wooded_bends = 0;
    for seed in seeds(12) {
        let mut trial = Trial::peaceful(seed);
        let world = trial.world.clone();
        for (index, segment) in
            world.segments.iter().enumerate().filter(|(_, segment)| segment.grids.len() > 80)
        {
            let road = &segment.from(segment.ends[index % 2])[segment.grids.len() / 2..];
            trial.set_time(if index % 3 == 0 { 23 } else { 8 }, 0);
            trial.goto(road[0]);
            let trail = trial.run(key_for(road));
            assert_eq!(trail.last(), road.last(), "seed {seed}: from {:?}", road[0]);
            assert!(trail.len() <= road.len() + 3 && trail.iter().all(|&pos| is_paved(&trial, pos)));
            let is_wooded = |stretch: &[GridPos]| {
                let beside = world.tiles(Rect::at(stretch[0], 1, 1).grown(4));
                beside.values().iter().filter(|tile| tile.kind == TileKind::Tree).count() > 12
            };
            wooded_bends +=
                road.chunks(12).filter(|it| key_for(it) != key_for(road) && is_wooded(it)).count();
        }
    }
    assert!(wooded_bends > 20, "only {wooded_bends} bends in woods were tried");
}

#[test]
fn a_run_steps_round_an_animal_and_keeps_to_the_road() {
    for seed in seeds(10) {
        let mut trial = Trial::peaceful(seed);
        let road = trial
            .world
            .segments
            .iter()
            .map(|segment| &segment.grids)
            .max_by_key(|grids| grids.len())
            .unwrap();
        let road = road[20..].to_vec();
        trial.goto(road[0]);
        let mut walk = Walk::run(trial.view(), key_for(&road));
        assert_eq!(trial.advance(&mut walk, 10).unwrap().last(), Some(&road[10]));
        trial.spawn("hare", road[11]);
        for pos in trial.follow(walk) {
            assert!(road.iter().any(|on| on.steps_to(pos) <= 3), "seed {seed}: strayed to {pos:?}");
        }
        assert!(trial.pos().steps_to(road[road.len() - 1]) <= 1, "seed {seed}");
    }
}

#[test]
fn travel_begun_again_halfway_does_not_double_back() {
    for seed in seeds(5) {
        let mut trial = Trial::peaceful(seed);
        trial.walk_to(trial.world.place(trial.world.first_road.place).layout.meeting_point);
        let home = Landmark::Place(PlaceId::HOME);
        let way = trial.copy().follow(trial.journey_to(home));
        let (by_hand, rest) = way.split_at(way.len() / 2);
        for &pos in by_hand {
            trial.step(trial.pos().dir_to(pos).unwrap());
        }
        let trail = trial.follow(trial.journey_to(home));
        assert_eq!(trail.last(), rest.last());
        assert!(trail.iter().all(|pos| !by_hand.contains(pos)), "seed {seed}");
    }
}

#[test]
fn every_open_door_of_every_place_can_be_walked_to_from_its_gate() {
    for seed in seeds(3) {
        let mut trial = Trial::peaceful(seed);
        let world = trial.world.clone();
        for place in &world.places {
            trial.goto(place.gate(3)[0].offset(-1, 0));
            for (establishment, door) in
                place.doors().filter(|(it, _)| it.is_open(&world.data, place.inhabitants))
            {
                trial.walk_to(door);
                let inside = trial.view().dialog().map(|dialog| dialog.premises);
                assert_eq!(inside, Some(establishment.premises), "seed {seed}: {door:?}");
                trial.apply(Command::Leave).unwrap();
            }
        }
    }
}
