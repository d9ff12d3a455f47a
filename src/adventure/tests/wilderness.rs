//! Life on the surface, measured over many worlds.

use super::harness::{Trial, seeds};
use crate::adventure::actors::Actor;
use crate::adventure::items::ground;
use crate::adventure::{ActorId, Command, HERO, Item, Mood};
use crate::base::{BlockPos, Dir, GridPos};
use crate::data::{Habit, Habitat, Inhabitants, Species, Terrain};
use crate::world::Cell;

struct Sighting<'a> {
    species: &'a Species,
    cell: &'a Cell,
    danger: u8,
}

/// Sets a hero down all over several worlds at this hour, and shows `note` each creature of the country. Returns
/// the country's `life` for each block that was peopled.
fn census(hour: u16, mut note: impl FnMut(Sighting)) -> Vec<u8> {
    let mut blocks = Vec::new();
    for seed in seeds(7) {
        let mut trial = Trial::lively(seed);
        let world = trial.world.clone();
        trial.set_time(hour, 0);
        for centre in world
            .bounds()
            .blocks()
            .filter(|it| it.x % 10 == 5 && it.y % 10 == 5 && world.land.cell(*it).mainland)
        {
            trial.goto(centre.centre());
            let is_counted = |block: BlockPos| {
                block.steps_to(centre) >= 3 && world.places.iter().all(|it| !it.rect.overlaps(block.rect()))
            };
            blocks.extend(
                centre
                    .around(4)
                    .filter(|&it| is_counted(it))
                    .map(|it| world.data.countries[world.land.cell(it).country()].life),
            );
            for creature in trial.living().filter(|it| is_counted(it.pos().block()) && it.post.is_none()) {
                let block = creature.pos().block();
                note(Sighting {
                    species: trial.species_of(creature),
                    cell: world.land.cell(block),
                    danger: world.danger(block),
                });
            }
        }
    }
    blocks
}

#[test]
fn danger_follows_the_law() {
    let mut levels = vec![Vec::new(); 7];
    census(12, |it| {
        levels[usize::from(it.danger + 6) / 10]
            .extend((it.species.level > 0).then_some((it.species.level, it.danger)))
    });
    for band in levels.iter().filter(|band| band.len() > 30) {
        let mean = |pick: fn(&(u8, u8)) -> u8| {
            band.iter().map(|it| f32::from(pick(it))).sum::<f32>() / band.len() as f32
        };
        let level = mean(|it| it.0);
        let danger = mean(|it| it.1);
        println!("danger {danger:.1}: mean level {level:.1} of {} creatures", band.len());
        assert!((0.6 * danger..=danger).contains(&level), "{level} at {danger}");
    }
    assert!(levels.iter().filter(|band| band.len() > 30).count() >= 6);
    for seed in seeds(12) {
        let trial = Trial::ordinary(seed);
        let near_home = trial.living().filter(|it| it.pos().steps_to(trial.pos()) < 56);
        assert!(near_home.into_iter().all(|it| trial.species_of(it).level <= 1), "seed {seed}");
    }
}

#[test]
fn numbers_rise_by_about_three_fifths_after_dark_and_some_walk_only_then() {
    let [(day, by_day), (night, by_night)] = [12, 0].map(|hour| {
        let mut all = 0.0_f32;
        let mut nocturnal = 0;
        census(hour, |it| {
            (all, nocturnal) = (all + 1.0, nocturnal + u32::from(it.species.has(Habit::Nocturnal)))
        });
        (all, nocturnal)
    });
    println!("{day} creatures by day and {night} by night: ×{:.2}", night / day);
    assert!((1.45..1.8).contains(&(night / day)) && by_day * 20 < by_night);
}

#[test]
fn rich_country_holds_more_than_waste_and_creatures_suit_it() {
    let mut rich = 0.0;
    let mut poor = 0.0;
    let mut suited = 0;
    let mut all = 0;
    let data = crate::data::GameData::built_in();
    let blocks = census(12, |it| {
        let life = data.countries[it.cell.country()].life;
        rich += f32::from(life >= 30);
        poor += f32::from((1..=12).contains(&life));
        suited += u32::from(it.species.habitat.contains(&Habitat::Wild(it.cell.terrain)));
        all += 1;
    });
    let rich = rich / blocks.iter().filter(|&&life| life >= 30).count() as f32;
    let poor = poor / blocks.iter().filter(|life| (1..=12).contains(*life)).count() as f32;
    println!("{rich:.2} a block in rich country, {poor:.2} in poor; {suited} of {all} in their habitat");
    // Escorts, and packs that spill over a border, are the rest.
    assert!(rich > 2.5 * poor && suited * 10 > all * 9);
    assert!(data.countries.iter().all(|(_, it)| it.terrain != Terrain::Wasteland || it.life <= 12));
}

#[test]
fn few_cross_deep_water_and_none_in_orderly_country() {
    let mut crossers = 0;
    let mut all = 0;
    census(12, |it| {
        assert!(it.danger > 3 || !it.species.enters_deep_water(), "{}", it.species.id);
        crossers += u32::from(it.species.enters_deep_water());
        all += 1;
    });
    println!("{crossers} of {all} cross deep water");
    assert!(crossers > 0 && crossers * 10 <= all);
}

#[test]
fn nothing_appears_within_sight_by_day_or_as_night_falls() {
    for seed in seeds(5) {
        let mut trial = Trial::lively(seed);
        trial.toughen();
        trial.set_time(19, 0);
        for goal in trial.first_road().concat() {
            let Some(dir) = trial.pos().dir_to(goal) else { continue };
            let made = trial.game.state.actors.created();
            let _ = trial.apply(Command::Step(dir));
            let new = trial.living().filter(|it| it.id.number() > made && !it.is_summoned);
            assert!(new.into_iter().all(|it| !trial.sees(it.pos())), "seed {seed}");
        }
    }
}

#[test]
fn townsfolk_never_leave_though_the_gate_stands_open_and_fewer_are_out_at_night() {
    let mut trial = Trial::lively(1);
    trial.toughen();
    let home = trial.world.clone();
    let home = home.home();
    let folk = |trial: &Trial| -> Vec<GridPos> {
        trial
            .living()
            .filter(|it| trial.species_of(it).habitat.contains(&Habitat::Streets))
            .map(|it| it.pos())
            .collect()
    };
    let by_day = folk(&trial).len();
    trial.walk_to(home.gate(0)[0]);
    for _ in 0..950 {
        trial.wait(1);
        assert!(folk(&trial).into_iter().all(|pos| home.rect.grown(-1).contains(pos)));
    }
    assert!(
        by_day >= 8 && folk(&trial).len() < by_day * 3 / 4,
        "{by_day} by day, {} by night",
        folk(&trial).len()
    );
}

pub fn occupants(trial: &Trial, place: &crate::world::Place) -> Vec<ActorId> {
    let is_posted = |it: &Actor| it.post.is_some_and(|post| place.rect.contains(post));
    trial.game.state.actors.select(is_posted)
}

#[test]
fn a_garrison_is_a_third_of_a_population_and_its_dead_stay_dead() {
    let (mut density, mut taken) = ([(0, 0); 4], 0);
    for seed in seeds(12) {
        let mut trial = Trial::lively(seed);
        let world = trial.world.clone();
        for place in &world.places[1..] {
            trial.goto(place.rect.centre());
            let (count, area) = &mut density[place.inhabitants as usize];
            let before = occupants(&trial, place);
            *count += before.len() as i32;
            *area += place.rect.w * place.rect.h;
            if place.inhabitants == Inhabitants::Monsters {
                taken += 1;
                for _ in 0..3 {
                    while let Some(&holder) = occupants(&trial, place).first() {
                        trial.toughen();
                        trial.kill(holder);
                    }
                    trial.goto(world.home().rect.centre());
                    trial.goto(place.rect.origin().offset(place.rect.w / 2, -9));
                }
                trial = trial.copy();
                trial.goto(world.home().rect.centre());
                trial.goto(place.rect.centre());
                assert_eq!(occupants(&trial, place), []);
            }
        }
    }
    let [people, beasts, monsters, nobody] = density.map(|(count, area)| count as f32 / area as f32);
    println!("a garrison is {:.2} of a population", monsters / people);
    assert!(taken >= 5 && (0.25..0.42).contains(&(monsters / people)) && beasts > 0.0 && nobody == 0.0);
}

/// A hero outside home, with a unique beside them that has lost this much health.
fn with_unique(wound: i32) -> (Trial, GridPos) {
    let mut trial = Trial::lively(1);
    trial.toughen();
    trial.goto(trial.world.home().gate(0)[0].offset(0, -12));
    trial.keep_only(|_| false);
    let spot =
        trial.pos().nearest(5, |&pos| pos != trial.pos() && trial.kind(pos).can_be_stood_on()).unwrap();
    trial.spawn("second_helpings", spot);
    trial.subject_mut(0).health -= wound;
    trial.subject_mut(0).flee(HERO, u64::MAX);
    trial.goto(spot.offset(200, 0));
    (trial, spot)
}

fn uniques(trial: &Trial) -> Vec<Actor> {
    trial.living().filter(|it| trial.species_of(it).id == "second_helpings").cloned().collect()
}

#[test]
fn a_wounded_unique_heals_with_time_and_turns_up_near_where_it_was() {
    let (mut trial, spot) = with_unique(200);
    assert!(uniques(&trial).is_empty());
    trial.game.state.clock.advance(crate::adventure::clock::Ticks(200 * 100));
    let mut trial = trial.reloaded();
    trial.goto(spot.offset(50, 0));
    let [unique] = &uniques(&trial)[..] else { panic!("there is not just one") };
    assert_eq!((unique.max_health - unique.health, unique.mood), (200 - unique.max_health / 5, Mood::Idle));
    assert!((1..=12).contains(&unique.pos().steps_to(spot)));
}

#[test]
fn an_unhurt_unique_is_left_behind_and_leaves_no_record() {
    let (mut trial, spot) = with_unique(0);
    assert!(trial.game.state.uniques.is_empty());
    trial.goto(spot.offset(50, 0));
    assert!(uniques(&trial).is_empty());
}

#[test]
fn a_wounded_unique_that_is_met_underground_has_left_the_wilderness() {
    let (mut trial, spot) = with_unique(200);
    assert!((0..60).any(|visit| {
        trial.delve("barrow", 1 + visit % 3);
        uniques(&trial).len() == 1
    }));
    trial.goto(spot.offset(50, 0));
    assert!(uniques(&trial).is_empty());
}

/// The share of 2,000 dropped things that is left after `turns`, where the population is as given.
fn share_left(population: std::ops::Range<f32>, turns: u64, looks: u64) -> f32 {
    let mut trial = Trial::peaceful(1);
    let world = trial.world.clone();
    let suits = |block: &BlockPos| {
        world.land.cell(*block).mainland && population.contains(&world.land.cell(*block).population)
    };
    let spot = world.bounds().blocks().find(suits).unwrap().centre();
    let dagger = Item::plain(&world.data, world.data.items.find("dagger").unwrap(), 1);
    trial.goto(spot);
    let spot = trial.pos();
    for _ in 0..2000 {
        ground::put_down(&mut trial.game.context(), dagger.clone());
    }
    trial.goto(spot.offset(60, 0));
    for _ in 0..looks {
        trial.game.state.clock.advance(crate::adventure::clock::Ticks((turns / looks - 1) * 100));
        trial.wait(1);
        trial.goto(spot);
        trial.goto(spot.offset(60, 0));
        trial = trial.copy();
    }
    trial.game.state.surface.piles.get(&spot).map_or(0, Vec::len) as f32 / 2000.0
}

#[test]
fn dropped_things_have_a_half_life_that_looking_and_reloading_do_not_change() {
    let busy = share_left(0.9..1.1, 120, 1);
    let waste = share_left(0.0..0.1, 14_400, 1);
    println!("left after two hours by a town: {busy}; after ten days in a waste: {waste}");
    assert!((0.46..0.54).contains(&busy) && (0.46..0.54).contains(&waste));
    assert!((0.21..0.29).contains(&share_left(0.9..1.1, 240, 1)));
    assert_eq!(share_left(0.9..1.1, 120, 10), busy);
}

#[test]
fn what_the_hero_sees_or_stands_on_is_never_taken() {
    let mut trial = Trial::peaceful(1);
    for id in ["javelin", "oil"] {
        trial.step(Dir::S);
        trial.apply(Command::Drop(trial.slot(id), 1)).unwrap();
    }
    trial.game.state.clock.advance(crate::adventure::clock::Ticks(200 * 1440 * 100));
    trial.wait(2);
    assert_eq!(trial.view().loot().count(), 2);
    let dropped = [trial.pos(), trial.pos().step(Dir::N)];
    let are_left = |trial: &Trial| dropped.map(|pos| trial.game.state.surface.piles.contains_key(&pos));
    assert_eq!(are_left(&trial), [true; 2]);
    trial.goto(trial.pos().offset(60, 0));
    trial.wait(1);
    assert_eq!(are_left(&trial), [false; 2]);
}
