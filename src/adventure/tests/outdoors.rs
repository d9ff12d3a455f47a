//! Regions, each terrain's rule and forage, and the weather.

use super::harness::{Trial, seeds, world};
use super::laboratory::said;
use crate::adventure::outdoors::forage;
use crate::adventure::{Command, OutdoorView, Target, Wizard};
use crate::base::{Dir, GridPos};
use crate::data::{Faction, Status, Terrain};
use std::collections::BTreeSet;

/// A tough hero on a map whose every grid is of one terrain.
fn in_terrain(terrain: Terrain, map: &str) -> Trial {
    let mut trial = Trial::ground(map);
    let (country, _) = trial.world.data.countries.iter().find(|(_, it)| it.terrain == terrain).unwrap();
    for tile in trial.game.map.tiles.values_mut() {
        tile.country = country;
    }
    trial
}

fn in_weather(id: &str, map: &str) -> Trial {
    let mut trial = in_terrain(Terrain::Shore, map);
    trial.wizard(Wizard::Weather(id.into()));
    trial
}

#[test]
fn every_region_has_a_name_of_its_own_and_holds_its_heart() {
    for world in seeds(3).map(world) {
        let names: BTreeSet<String> = world.regions().map(|region| world.region_name(region)).collect();
        assert!(names.len() == 100 && world.regions().count() == 100);
        assert!(world.regions().all(|region| world.region_at(region.heart.centre()) == region));
    }
}

#[test]
fn all_five_weathers_occur_on_about_a_fifth_of_the_land_and_no_game_begins_in_one() {
    let mut kinds = BTreeSet::new();
    let (mut covered, mut all) = (0, 0);
    for world in seeds(6).map(world) {
        assert_eq!(
            world.weather_at(world.home().layout.meeting_point, world.data.rules.start_minute.into()),
            None
        );
        for block in world.bounds().blocks().step_by(7) {
            let weather = world.weather_at(block.centre(), 9000);
            kinds.extend(weather.map(|id| id.index()));
            covered += u32::from(weather.is_some());
            all += 1;
        }
    }
    assert!(kinds.len() == 5 && (15..30).contains(&(100 * covered / all)), "{covered} of {all}");
}

#[test]
fn weather_comes_when_it_was_foretold() {
    let mut trial = Trial::on("@");
    trial.wizard(Wizard::Weather("natural".into()));
    let coming = |trial: &Trial| {
        let outdoors = OutdoorView::of(trial.view());
        let change = outdoors.next_change().filter(|_| outdoors.weather().is_none())?;
        Some((change.turns, change.to?.begins.clone()))
    };
    let (turns, begins) = (0..100)
        .find_map(|half_days| {
            trial.set_time(half_days % 2 * 12, 0);
            coming(&trial)
        })
        .unwrap();
    assert!(trial.log_of_waiting(u32::try_from(turns).unwrap()).contains(&begins));
}

#[test]
fn a_change_in_the_weather_lasts_for_one_who_paces_at_its_edge() {
    let mut trial = Trial::peaceful(1);
    trial.wizard(Wizard::Weather("natural".into()));
    let weather = |trial: &Trial| OutdoorView::of(trial.view()).weather().map(|it| it.id.clone());
    let mut changes = Vec::new();
    for step in 0..6000 {
        let before = weather(&trial);
        trial.step(if step % 2 == 0 { Dir::S } else { Dir::N });
        changes.extend((weather(&trial) != before).then(|| trial.view().clock.minutes()));
    }
    assert!(changes.len() >= 2 && changes.windows(2).all(|pair| pair[1] - pair[0] >= 20), "{changes:?}");
}

#[test]
fn fog_shortens_sight_both_ways() {
    for (weather, sees) in [("clear", true), ("fog", false)] {
        let mut trial = in_weather(weather, "@.......x");
        let wolf = trial.spawn("wolf", trial.mark('x'));
        trial.game.state.actors[wolf].statuses.add(Status::Held, 50);
        trial.wait(30);
        assert_eq!([trial.sees(trial.mark('x')), trial.is_hunting(wolf)], [sees; 2], "{weather}");
    }
}

#[test]
fn rain_puts_a_fire_out_and_snow_slows_all_but_the_road() {
    let burns = |weather| {
        let mut trial = in_weather(weather, "@..f");
        trial.wait(3);
        trial.hazards_at(trial.mark('f')) == "fire"
    };
    assert_eq!(["clear", "rain"].map(burns), [true, false]);
    let turns = |(weather, map)| {
        let mut trial = in_weather(weather, map);
        let start = trial.turn();
        for _ in 0..4 {
            trial.step(Dir::E);
        }
        trial.turn() - start
    };
    assert_eq!([("clear", "@...."), ("snow", "@...."), ("snow", "@====")].map(turns), [4, 6, 4]);
}

#[test]
fn lightning_warns_strikes_whoever_stays_and_never_chooses_one_beside_a_wall() {
    for (map, steps_away, is_hurt) in [("@", false, true), ("@", true, false), ("@#", false, false)] {
        let mut trial = in_weather("storm", map);
        trial.game.state.peace = false;
        let is_warned = (0..12).any(|_| trial.log_of_waiting(1).contains("hair stands on end"));
        assert_eq!([is_warned, trial.view().menaced().contains(&trial.pos())], [map == "@"; 2]);
        let mut log = String::new();
        for _ in 0..5 {
            log +=
                &said(&trial.apply(if steps_away { Command::Step(Dir::W) } else { Command::Wait }).unwrap());
        }
        assert_eq!(log.contains("damage from lightning"), is_hurt, "{log}");
    }
}

#[test]
fn waiting_in_long_grass_hides_the_hero_and_a_waste_shows_them_from_afar() {
    let is_noticed = |terrain, distance| {
        let mut trial = in_terrain(terrain, "@");
        let wolf = trial.spawn("wolf", trial.pos().offset(distance, 0));
        trial.game.state.actors[wolf].statuses.add(Status::Held, 99);
        trial.wait(40);
        trial.is_hunting(wolf)
    };
    assert!(is_noticed(Terrain::Shore, 5) && !is_noticed(Terrain::Grassland, 5));
    assert!(!is_noticed(Terrain::Shore, 16) && is_noticed(Terrain::Wasteland, 16));
}

#[test]
fn a_tree_shields_in_a_forest_and_a_blow_mires_a_wader_in_a_swamp() {
    let harm = |terrain| {
        let mut trial = in_terrain(terrain, "@Tx");
        trial.spawn_tough("giant_rat", trial.mark('T'));
        let attacker = trial.spawn("giant_rat", trial.mark('x'));
        trial.game.state.actors[attacker].faction = Some(Faction::Law);
        trial.use_power(attacker, r#"(Smite, [Damage(Force, "100")])"#, Target::Grid(trial.mark('T')));
        trial.wounds()[0]
    };
    let [sheltered, bare] = [Terrain::Forest, Terrain::Shore].map(harm);
    assert!(bare >= 50 && (sheltered * 10 - bare * 7).abs() <= 5, "{sheltered} and {bare}");
    let is_mired = |terrain| {
        let mut trial = in_terrain(terrain, "@,");
        let rat = trial.spawn_tough("giant_rat", trial.mark(','));
        (0..12).any(|_| {
            trial.aim("(Smite, [Strike(10)])", ',');
            trial.creature(rat).statuses.has(Status::Held)
        })
    };
    assert!(is_mired(Terrain::Swamp) && !is_mired(Terrain::Shore));
}

#[test]
fn a_crag_maps_the_country_a_tide_leaves_one_thing_and_a_current_carries() {
    let mut trial = in_terrain(Terrain::Mountains, "@^");
    let mut misty = in_terrain(Terrain::Mountains, "@^");
    misty.wizard(Wizard::Weather("fog".into()));
    assert!(trial.log_of_waiting(1).contains("to your map") && !misty.log_of_waiting(1).contains("map"));

    let mut trial = in_terrain(Terrain::Shore, "@~");
    assert!(!trial.log_of_waiting(1).contains("tide"));
    trial.set_time(17, 30);
    assert_eq!([0, 1].map(|_| trial.log_of_waiting(1).contains("The tide has left")), [true, false]);

    let sea = "~~~~~~~~~~~\n".repeat(5);
    let mut trial = in_terrain(Terrain::Ocean, &format!("{sea}~~~~~@~~~~~\n{sea}"));
    let wind = trial.world.wind();
    trial.step(wind);
    let from = trial.pos();
    trial.wait(1);
    assert_eq!(trial.pos(), from.step(wind).step(wind).step(wind));
}

#[test]
fn each_terrain_has_forage_of_its_own_which_is_taken_only_once() {
    let lying =
        |trial: &Trial, pos: GridPos| Some(trial.game.state.surface.piles.get(&pos)?[0].item.kind.id());
    let mut kinds = BTreeSet::new();
    for terrain in Terrain::ALL {
        let found = |seed| {
            let trial = Trial::lively(seed);
            let hearts: Vec<GridPos> = trial.world.regions().map(|region| region.heart.centre()).collect();
            let pos =
                hearts.into_iter().find_map(|from| forage::nearest(trial.game.read(), from, terrain))?;
            Some((trial, pos))
        };
        let (mut trial, pos) = seeds(4).find_map(found).unwrap();
        let kind = forage::kind_of(&trial.world.data, terrain);
        assert_eq!(trial.world.data.items[kind.unwrap()].commonness, 0);
        kinds.insert(kind.unwrap().index());
        let far = pos.offset(if pos.x > 1000 { -400 } else { 400 }, 0);
        for expected in [kind, None] {
            for stop in [
                pos.offset(if pos.x > 1000 { -20 } else { 20 }, 0),
                far,
                pos.offset(0, if pos.y > 1000 { -20 } else { 20 }),
            ] {
                trial.goto(stop);
            }
            assert_eq!(lying(&trial, pos), expected, "{terrain:?}");
            trial.game.state.surface.piles.remove(&pos);
            trial = trial.copy();
        }
    }
    assert_eq!(kinds.len(), 7);
}
