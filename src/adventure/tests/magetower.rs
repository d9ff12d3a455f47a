//! The magetower's destinations and fares.

use super::harness::{Trial, seeds};
use crate::adventure::{Command, Refusal, Wizard};
use crate::base::GridPos;
use crate::world::{Place, PlaceId};

fn offers(trial: &Trial) -> Vec<(String, u32)> {
    let options = trial.view().dialog().unwrap().options;
    options.into_iter().map(|option| (option.label, option.price.unwrap())).collect()
}

/// In home's magetower, having been at each of `spots`.
fn in_tower_after(trial: &mut Trial, spots: impl IntoIterator<Item = GridPos>) {
    let square = trial.world.home().layout.meeting_point;
    for spot in spots.into_iter().chain([square]) {
        trial.goto(spot);
    }
    trial.enter("magetower");
}

fn square(place: &Place) -> GridPos {
    place.layout.meeting_point
}

#[test]
fn the_tower_goes_to_places_stood_in_and_mouths_seen_but_not_to_places_only_seen() {
    let mut trial = Trial::peaceful(1);
    let world = trial.world.clone();
    in_tower_after(&mut trial, []);
    assert_eq!(offers(&trial), []);

    let visited = &world.places[1];
    let glimpsed = &world.places[2];
    let mouth = &world.mouths[3];
    in_tower_after(&mut trial, [square(visited), glimpsed.gate(0)[0].offset(0, -2), mouth.pos.offset(0, 2)]);
    assert!(trial.view().found().any(|found| found.name == glimpsed.name));
    let labels: Vec<_> = offers(&trial).into_iter().map(|(label, _)| label).collect();
    assert_eq!(labels, [visited.name.clone(), world.data.dungeons[mouth.dungeon].name.clone()]);
    assert_eq!(offers(&trial.reloaded()), offers(&trial));
}

#[test]
fn every_journey_costs_15_gold_a_block_and_ends_at_its_destination() {
    for seed in seeds(2) {
        let mut trial = Trial::peaceful(seed);
        let world = trial.world.clone();
        trial.wizard(Wizard::Gold(100_000));
        in_tower_after(&mut trial, world.landmarks().map(|landmark| world.arrival_at(landmark)));
        let options = trial.view().dialog().unwrap().options;
        assert_eq!(options.len(), 11 + 13);
        for (index, option) in options.iter().enumerate() {
            let crate::adventure::Deal::Journey(destination) = option.deal else {
                panic!("{}", option.label)
            };
            let extent = world.extent_of(destination);
            let price = option.price.unwrap();
            let blocks = world.home().rect.centre().block().distance(extent.centre().block());
            assert_eq!(price, 15 * blocks.round() as u32, "seed {seed}: {}", option.label);

            let mut trial = trial.copy();
            trial.apply(Command::Choose(index)).unwrap();
            assert_eq!(trial.gold(), 100_000 - price);
            assert!(extent.grown(2).contains(trial.pos()) && trial.kind(trial.pos()).can_be_stood_on());
            assert!(trial.view().dialog().is_none());
        }
    }
}

#[test]
fn every_other_tower_goes_home() {
    let mut trial = Trial::peaceful(1);
    let world = trial.world.clone();
    let towns: Vec<_> =
        world.places[1..].iter().filter(|it| trial.door_of(it, "magetower").is_some()).collect();
    assert!(!towns.is_empty());
    for town in towns {
        trial.goto(square(town));
        trial.enter("magetower");
        let offers = offers(&trial);
        assert!(offers.iter().all(|(label, _)| *label != town.name));
        let home = offers.iter().position(|(label, _)| *label == world.home().name).unwrap();
        trial.wizard(Wizard::Gold(offers[home].1));
        trial.apply(Command::Choose(home)).unwrap();
        assert_eq!(trial.place(), Some(PlaceId::HOME));
        assert_eq!(trial.gold(), 0);
    }
}

#[test]
fn a_refusal_names_the_price_and_neither_it_nor_leaving_costs_anything() {
    let mut trial = Trial::peaceful(1);
    let town = square(&trial.world.places[1]);
    in_tower_after(&mut trial, [town]);
    let price = offers(&trial)[0].1;
    trial.wizard(Wizard::Gold(price - 1));
    let before = (trial.pos(), trial.turn(), trial.gold());

    assert!(trial.refusal(Command::Choose(0)).to_string().contains(&price.to_string()));
    assert_eq!(trial.refusal(Command::Choose(usize::MAX)), Refusal::NoSuchOption(usize::MAX));
    trial.apply(Command::Leave).unwrap();
    assert_eq!((trial.pos(), trial.turn(), trial.gold()), before);

    trial.wizard(Wizard::Gold(price));
    assert_eq!(trial.refusal(Command::Choose(0)), Refusal::NotInside);
}

#[test]
fn after_five_shops_and_the_tower_leaving_once_is_back_in_the_street() {
    let mut trial = Trial::peaceful(1);
    for premises in ["general_store", "alchemist", "bookseller", "house", "general_store", "magetower"] {
        trial.enter(premises);
    }
    assert_eq!(trial.view().dialog().unwrap().title, "Magetower");
    trial.apply(Command::Leave).unwrap();
    assert!(trial.view().dialog().is_none());
    assert_eq!(trial.refusal(Command::Leave), Refusal::NotInside);
}
