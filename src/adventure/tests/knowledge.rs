//! What the hero knows of the surface.

use super::harness::{Trial, seeds};
use crate::base::{GridPos, Rect};
use crate::data::TileKind;
use crate::world::{Landmark, PlaceId};

fn known_in(trial: &Trial, rect: Rect) -> Vec<GridPos> {
    let tiles = trial.view().tiles(rect);
    rect.grids().filter(|&pos| tiles[pos].is_some()).collect()
}

#[test]
fn the_hero_starts_on_the_stair_and_knows_all_of_home_and_nothing_beyond() {
    for seed in seeds(10) {
        let trial = Trial::ordinary(seed);
        let home = trial.world.home().rect;
        assert_eq!((trial.turn(), trial.kind(trial.pos())), (0, TileKind::WayDown));
        assert_eq!(known_in(&trial, home.grown(40)), home.grids().collect::<Vec<_>>(), "seed {seed}");
        let found: Vec<_> = trial.view().found().map(|found| found.landmark).collect();
        assert_eq!(found, [Landmark::Place(PlaceId::HOME)]);
    }
}

#[test]
fn what_was_seen_stays_known_across_recentres_and_saves() {
    let mut trial = Trial::peaceful(1);
    let mut seen = std::collections::BTreeSet::new();
    for pos in trial.first_road().concat() {
        if pos != trial.pos() {
            trial.walk_to(pos);
        }
        seen.extend(pos.around(34).filter(|&near| trial.sees(near)));
    }
    let route = seen.iter().map(|&pos| Rect::at(pos, 1, 1)).reduce(Rect::union).unwrap();
    let known = known_in(&trial, route);
    assert!(seen.is_subset(&known.iter().copied().collect()));
    assert!(known.len() < route.grids().count(), "what was not seen is not known");

    trial.goto(GridPos::new(0, 0));
    assert_eq!(known_in(&trial, route), known, "outside the window");
    let mut trial = trial.reloaded();
    assert_eq!(known_in(&trial, route), known, "after a save");
    trial.goto(trial.world.home().layout.meeting_point);
    assert_eq!(known_in(&trial, route), known, "back in the window");
}

#[test]
fn a_place_is_found_by_seeing_its_walls() {
    let mut trial = Trial::peaceful(1);
    let world = trial.world.clone();
    let place = world.place(world.first_road.place);
    let is_found = |trial: &Trial| trial.view().found().any(|found| found.name == place.name);
    assert!(!is_found(&trial));
    trial.goto(place.gate(0)[0].offset(0, -2));
    assert!(is_found(&trial));
    assert!(!trial.knows(place.layout.meeting_point), "the walls hide the streets");
}

#[test]
fn the_map_charts_only_country_travelled_near() {
    let mut trial = Trial::peaceful(1);
    let home = trial.pos().block();
    let far = trial.world.places[1].rect.centre();
    assert!(trial.view().survey(home.offset(2, 0)).is_some());
    assert!(trial.view().survey(far.block()).is_none());
    trial.goto(far);
    let trial = trial.copy();
    assert!(trial.view().survey(far.block()).is_some() && trial.view().survey(home).is_some());
}
