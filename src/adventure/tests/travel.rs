//! Journeys across real worlds: how long they take, what is forecast, and going on with one that was stopped.

use super::harness::{Trial, seeds};
use crate::adventure::walk::Alarm;
use crate::adventure::{Destination, Forecast, Itinerary, Journey, Preference, Refusal, Walk};
use crate::base::{Dir, GridPos, Seed};
use crate::world::{Landmark, PlaceId};

/// Two routes of about one length differ by this many percent, for the trees and pools that each happens to meet.
const NOISE: u64 = 3;
/// A hero who knows less can be lucky: they may guess the better way past a river whose end neither has seen. That may
/// happen on one journey in so many, and gain at most so many percent.
const LUCKY_ONE_IN: usize = 20;
const MOST_LUCK: u64 = 25;

/// The ways in which a hero comes to know more than a fresh one.
#[derive(Clone, Copy, Debug)]
enum Tour {
    /// Round by three dungeon mouths, so that the known way home is far longer than the straight one.
    RoundAbout,
    /// The whole road from home.
    ByRoad,
    /// Straight out from home.
    Outward,
}

fn homeward() -> Journey {
    Journey::new("home", Destination::Landmark(Landmark::Place(PlaceId::HOME)))
}

fn forecast_of(trial: &Trial, journey: &Journey) -> Forecast {
    journey.forecast(trial.view(), &journey.walk(trial.view()).unwrap())
}

/// Shows the hero the country along straight lines through `stops`, more quickly than by walking.
fn fly_over(trial: &mut Trial, stops: &[GridPos]) {
    for &stop in stops {
        let from = trial.pos();
        let hops = from.steps_to(stop) / 24 + 1;
        for hop in 1..=hops {
            trial.goto(from.vec().lerp(stop.vec(), hop as f32 / hops as f32).round());
        }
    }
}

/// The turns from `start` to home, setting out at dawn.
fn turns_home(trial: &mut Trial, start: GridPos) -> u64 {
    trial.goto(start);
    trial.set_time(6, 0);
    let before = trial.turn();
    trial.follow(homeward().walk(trial.view()).unwrap());
    assert_eq!(trial.pos(), trial.world.home().layout.meeting_point);
    trial.turn() - before
}

#[test]
#[ignore = "long"]
fn knowing_more_does_not_make_the_way_home_longer() {
    let mut fresh_total = 0;
    let mut toured_total = 0;
    let mut journeys = 0;
    let mut longer = Vec::new();
    for seed in seeds(15) {
        let mut random = Seed(seed).stream();
        for tour in [Tour::RoundAbout, Tour::ByRoad, Tour::Outward] {
            let mut fresh = Trial::peaceful(seed);
            let world = fresh.world.clone();
            // Half of the heroes are too laden to swim, and must find fords and bridges.
            let is_laden = random.below(2) == 0;
            while is_laden && fresh.sheet().can_swim() {
                fresh.give("ration", 1);
            }
            let mut toured = fresh.copy();
            let place = &world.places[1 + random.below(world.places.len() - 1)];
            let start = place.layout.meeting_point;
            match tour {
                Tour::RoundAbout => {
                    let [a, b, c] = [(); 3].map(|()| world.mouths[random.below(world.mouths.len())].pos);
                    fly_over(&mut toured, &[a, b, c, start]);
                }
                Tour::ByRoad => {
                    for pos in world.road_home(place.id).step_by(16) {
                        toured.goto(pos);
                    }
                }
                Tour::Outward => fly_over(&mut toured, &[start]),
            }
            let fresh_turns = turns_home(&mut fresh, start);
            let toured_turns = turns_home(&mut toured, start);
            assert!(
                toured_turns * 100 <= fresh_turns * (100 + MOST_LUCK),
                "seed {seed}, {tour:?}: {toured_turns} turns, and {fresh_turns} for a fresh hero"
            );
            if toured_turns * 100 > fresh_turns * (100 + NOISE) {
                longer.push((seed, tour));
            }
            journeys += 1;
            fresh_total += fresh_turns;
            toured_total += toured_turns;
        }
    }
    assert!(longer.len() * LUCKY_ONE_IN <= journeys, "of {journeys}, these were longer: {longer:?}");
    assert!(toured_total < fresh_total, "{toured_total} turns in all, and {fresh_total} for fresh heroes");
}

#[test]
fn a_hero_who_has_walked_a_long_arc_cuts_straight_home() {
    let mut toured = Trial::peaceful(4242);
    toured.give("ration", 9);
    let mut fresh = toured.copy();
    for stop in [(1350, 648), (1140, 1096), (1470, 1370), (1730, 1480), (1890, 1048)] {
        toured.walk_to(stop.into());
    }
    let start = toured.pos();
    assert!(turns_home(&mut toured, start) <= turns_home(&mut fresh, start));
}

#[test]
#[ignore = "long"]
fn going_back_the_way_takes_about_the_turns_forecast_and_meets_no_worse_danger() {
    for seed in seeds(5) {
        let mut trial = Trial::peaceful(seed);
        trial.walk_to(trial.world.places[5].layout.meeting_point);
        let forecast = forecast_of(&trial, &homeward());
        let before = trial.turn();
        let trail = trial.follow(homeward().walk(trial.view()).unwrap());
        let turns = (trial.turn() - before) as u32;
        let worst = trail.iter().map(|pos| trial.world.danger(pos.block())).max().unwrap();
        assert!(forecast.turns.unwrap().abs_diff(turns) * 10 <= turns, "seed {seed}: {turns} turns");
        assert!(worst <= forecast.worst_danger.unwrap() + 2, "seed {seed}: danger {worst}");
    }
}

#[test]
fn a_forecast_tells_nothing_of_country_that_is_not_on_the_map() {
    for seed in seeds(5) {
        let trial = Trial::peaceful(seed);
        let view = trial.view();
        let worst_mouth =
            trial.world.mouths.iter().max_by_key(|it| trial.world.danger(it.pos.block())).unwrap();
        let forecast = forecast_of(&trial, &Journey::new("there", Destination::Grid(worst_mouth.pos)));
        let charted = view.bounds().blocks().filter(|&block| view.charted(block) >= 0.0);
        let worst_charted = charted.map(|block| trial.world.danger(block)).max();
        assert!(forecast.crosses_unknown && forecast.worst_danger <= worst_charted, "seed {seed}");

        // Beyond the map nothing is in the way, whatever really lies there.
        let unmapped: Vec<_> =
            forecast.steps.iter().filter(|pos| view.charted(pos.block()) <= -2.0).collect();
        assert_eq!(unmapped.len() as i32, unmapped[0].steps_to(worst_mouth.pos) + 1, "seed {seed}");
    }
}

#[test]
fn the_forecast_for_following_signs_holds_only_the_road_seen() {
    let trial = Trial::peaceful(1);
    let (landmark, name) = trial.view().signposted()[0];
    let forecast = forecast_of(&trial, &Journey::new(name, Destination::Signposted(landmark)));
    assert!(forecast.crosses_unknown && forecast.turns.is_none());
    assert!(!forecast.steps.is_empty() && forecast.steps.iter().all(|&pos| trial.knows(pos)));
}

#[test]
fn a_journey_by_road_needs_a_way_that_has_been_seen() {
    let mut trial = Trial::peaceful(1);
    trial.goto(trial.world.places[5].layout.meeting_point);
    let by_road = Journey { preference: Preference::Roads, ..homeward() };
    assert_eq!(by_road.walk(trial.view()).err(), Some(Refusal::NoRoute));
}

#[test]
fn a_walk_that_finds_its_goal_shut_in_says_so() {
    let mut trial = Trial::on(
        "........#####
         @.......#.a.#
         ........#####",
    );
    let mut walk = Walk::to(trial.view(), trial.mark('a')).unwrap();
    assert_eq!(trial.advance(&mut walk, 100), Err(Alarm::NoWayOn));
}

#[test]
fn a_stopped_journey_outlasts_a_side_trip_and_a_dungeon_and_ends_on_arriving() {
    let mut trial = Trial::peaceful(1);
    let mut itinerary = Itinerary::default();
    trial.goto(trial.world.place(trial.world.first_road.place).layout.meeting_point);
    let mut walk = itinerary.set_out(trial.view(), &homeward()).unwrap();
    trial.advance(&mut walk, 5).unwrap();

    let aside = trial.world.place(trial.world.first_road.place).layout.meeting_point;
    let side_trip = Journey::new("the square", Destination::Grid(aside));
    trial.follow(itinerary.set_out(trial.view(), &side_trip).unwrap());
    itinerary.update(trial.view());
    assert_eq!(itinerary.to_resume(trial.view()), Some(&homeward()));

    let mut below = trial.copy();
    below.delve("barrow", 1);
    itinerary.update(below.view());
    assert_eq!(itinerary.to_resume(below.view()), None);

    let journey = itinerary.to_resume(trial.view()).unwrap().clone();
    trial.follow(itinerary.set_out(trial.view(), &journey).unwrap());
    itinerary.update(trial.view());
    trial.step(Dir::S);
    assert_eq!(trial.place(), Some(PlaceId::HOME));
    assert_eq!(itinerary.to_resume(trial.view()), None);
}
