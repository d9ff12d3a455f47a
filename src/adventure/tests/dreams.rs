//! What a night at an inn brings.

use super::harness::{Trial, seeds};
use crate::adventure::{Command, Dream, Event, Message};
use crate::campaign::Campaign;
use crate::data::Status;
use crate::world::Place;

fn sleep(trial: &mut Trial, place: &Place) -> Option<Dream> {
    trial.hero_mut().gold = 25;
    trial.game.state.clock.set_minute(355);
    // A young campaign, or the inn would fall in so many nights.
    trial.game.state.campaign = Campaign::new(trial.world.spec.seed, trial.view().clock.minutes());
    if trial.place() != Some(place.id) {
        trial.goto(place.layout.meeting_point);
    }
    trial.game.state.visiting = Some(crate::adventure::town::Visit {
        door: trial.door_of(place, "inn").unwrap(),
        offer: None,
        notices: Vec::new(),
    });
    let slept = |message| match message {
        Message::Event(event) => {
            if let Event::Slept(dream) = *event {
                Some(dream)
            } else {
                None
            }
        }
        Message::Line(..) => None,
    };
    trial.apply(Command::Choose(0)).unwrap().into_iter().find_map(slept).unwrap()
}

fn having_met(seed: u64, species: &[&str]) -> Trial {
    let mut trial = Trial::peaceful(seed);
    trial.game.state.knowledge.kills = species.iter().map(|id| (id.to_string(), 0)).collect();
    trial
}

fn inns_by_law<'w>(trial: &Trial, world: &'w crate::world::World) -> Vec<(u8, &'w Place)> {
    let inns = trial.open_inns(world).into_iter();
    let mut inns: Vec<_> =
        inns.map(|place| (world.land.cell(place.rect.centre().block()).law, place)).collect();
    inns.sort_by_key(|(law, _)| *law);
    inns
}

#[test]
#[ignore = "long"]
fn the_odds_of_dreams_slide_with_the_law() {
    let mut counts = [[0.0_f32; 3]; 2];
    for mut trial in seeds(12).map(|seed| having_met(seed, &["wolf"])) {
        let world = trial.world.clone();
        let known = trial.game.state.knowledge.found.clone();
        let inns = inns_by_law(&trial, &world);
        let ends = [inns.first().filter(|(law, _)| *law < 220), inns.last().filter(|(law, _)| *law >= 220)];
        for (count, (_, place)) in counts.iter_mut().zip(ends).filter_map(|(count, inn)| Some((count, inn?)))
        {
            for _ in 0..500 {
                trial.game.state.knowledge.found = known.clone();
                count[match sleep(&mut trial, place) {
                    Some(Dream::True { .. }) => 0,
                    Some(Dream::Dark { .. }) => 1,
                    None => 2,
                }] += 1.0;
            }
        }
    }
    let [lawless, ordered] = counts.map(|count| count.map(|part| part / count.iter().sum::<f32>()));
    println!(
        "true, dark and no dream: {lawless:.3?} at the least orderly inn, {ordered:.3?} in good order; {counts:?}"
    );
    assert!((lawless[0] - 1.0 / 11.0).abs() < 0.015 && (lawless[1] - 0.25).abs() < 0.02);
    assert!((ordered[0] - 0.25).abs() < 0.025 && ordered[1] < 0.012);
}

#[test]
fn a_true_dream_maps_the_nearest_landmark_not_yet_found_until_there_are_none() {
    let mut trial = having_met(1, &["villager"]);
    let world = trial.world.clone();
    let inn = inns_by_law(&trial, &world)[0].1;
    let mut last = 0.0;
    for _ in 0..900 {
        match sleep(&mut trial, inn) {
            Some(dream @ Dream::True { of, .. }) => {
                let text = trial.view().narrator().dream(&dream);
                let distance = world.extent_of(of).centre().distance(trial.pos()).floor();
                assert!(
                    distance >= last
                        && text.contains(world.name_of(of))
                        && trial.view().found().any(|it| it.landmark == of)
                );
                last = distance;
            }
            dream => assert_eq!(dream, None, "nothing memorable has been met"),
        }
    }
    assert_eq!(trial.view().found().count(), world.landmarks().count());
}

#[test]
fn a_dark_dream_favours_the_strong_may_linger_and_takes_nothing() {
    let mut trial = having_met(1, &["wild_dog", "wolf"]);
    let world = trial.world.clone();
    trial.wizard(crate::adventure::Wizard::Level(4));
    let inn = inns_by_law(&trial, &world)[0].1;
    let experience = trial.hero().experience;
    let mut counts = [0.0_f32; 4];
    for _ in 0..2400 {
        if let Some(Dream::Dark { of, .. }) = sleep(&mut trial, inn) {
            let statuses = trial.view().statuses;
            let facts = [
                true,
                world.data.species[of].id == "wolf",
                statuses.has(Status::Afraid),
                statuses.has(Status::Confused),
            ];
            for (count, fact) in counts.iter_mut().zip(facts) {
                *count += f32::from(fact);
            }
        }
    }
    let [_, wolf, afraid, confused] = counts.map(|count| count / counts[0]);
    assert!(
        (0.69..0.81).contains(&wolf) && afraid > 0.2 && confused > 0.2 && afraid + confused < 0.8,
        "{counts:?}"
    );
    assert_eq!(trial.hero().experience, experience);
    assert_eq!(trial.hero().drained, [0; 5]);
    assert_eq!(trial.hero().mutations.len(), 0);
}
