//! Winning country back.

use super::harness::{Trial, seeds};
use super::laboratory::said;
use super::wilderness::occupants;
use crate::adventure::{Command, Reclaiming, Task, Walk, Wizard};
use crate::base::{Dir, GridPos};
use crate::data::{Band, Inhabitants};
use crate::world::{Landmark, Place, PlaceId};

/// A tough hero in the first fallen town or city of a kind that lies in dangerous country.
fn in_fallen(inhabitants: Inhabitants) -> (Trial, PlaceId) {
    let found = |mut trial: Trial| {
        let world = trial.world.clone();
        let place = world.places.iter().find(|it| {
            it.inhabitants == inhabitants
                && it.band >= Band::Town
                && world.danger(it.rect.centre().block()) >= 12
        })?;
        trial.toughen();
        trial.goto(place.layout.meeting_point);
        Some((trial, place.id))
    };
    seeds(40).map(Trial::lively).find_map(found).unwrap()
}

fn come_afresh(trial: &mut Trial, pos: GridPos) {
    trial.goto(pos.offset(if pos.x > 1000 { -400 } else { 400 }, 0));
    trial.goto(pos);
}

/// Of the hostile creatures in the country round a place, over many arrivals.
fn mean_level(trial: &Trial, place: &Place) -> f32 {
    let mut trial = trial.copy();
    let mut levels = Vec::new();
    for _ in 0..25 {
        come_afresh(&mut trial, place.layout.meeting_point);
        let wild = trial.living().filter(|it| it.post.is_none() && it.is_hostile(&trial.world.data));
        levels.extend(wild.map(|it| f32::from(trial.species_of(it).level)));
    }
    levels.iter().sum::<f32>() / levels.len() as f32
}

/// Does the deed, and checks all that should follow from it, before and after a reload.
fn assert_restored_by(inhabitants: Inhabitants, deed: impl Fn(&mut Trial, &Place)) {
    let (mut trial, id) = in_fallen(inhabitants);
    let world = trial.world.clone();
    let place = world.place(id);
    let before = mean_level(&trial, world.place(id));
    assert_eq!(trial.door_of(place, "inn"), None);
    deed(&mut trial, place);
    let Some(Reclaiming::Returning(turns)) = trial.view().reclaiming(place) else {
        panic!("{:?}", trial.view().reclaiming(place))
    };
    assert!(turns <= 2 * 1440 && trial.view().inhabitants(place).is_fallen());
    let mut trial = trial.reloaded();
    // Those still in the streets go on attacking, and poison takes a share of any health.
    for _ in 0..=turns {
        trial.wait(1);
        trial.wizard(Wizard::Heal);
    }

    for mut trial in [trial.reloaded(), trial] {
        assert_eq!(trial.view().inhabitants(place).label(), None);
        assert_eq!(trial.view().reclaiming(place), None);
        let boarded = world.data.generator.parts.boarded_door.id();
        assert!(
            place.doors().all(|(_, door)| trial
                .game
                .map
                .tiles
                .get(door)
                .is_none_or(|it| it.feature != Some(boarded)))
        );
        assert!(
            !occupants(&trial, place).is_empty()
                && occupants(&trial, place).into_iter().all(|it| trial.creature(it).makes_way(&world.data))
        );
        for service in ["magetower", "healer", "inn"] {
            trial.call_at(place, service);
        }
        assert!(trial.offers()[0].0.starts_with("Take the job"));

        let centre = place.rect.centre().block();
        let after = mean_level(&trial, place);
        println!("{inhabitants:?}: creatures round {} fell from level {before:.1} to {after:.1}", place.name);
        assert!(after < 0.75 * before);
        let rose = |block| trial.game.read().law.at(block) > world.land.cell(block).law;
        let road: Vec<_> = world.road_home(id).map(GridPos::block).collect();
        for block in
            centre.around(12).filter(|&it| world.land.cells.contains(it) && world.land.cell(it).law < 240)
        {
            assert!(rose(block) || block.distance(centre) > 8.0);
            assert!(
                !rose(block) || block.distance(centre) < 9.0 || road.iter().any(|it| it.steps_to(block) <= 1)
            );
        }
        assert!(road.iter().all(|&block| rose(block) || world.land.cell(block).law >= 250));
    }
}

#[test]
fn a_taken_place_is_won_back_by_killing_its_captain_and_all_its_garrison() {
    assert_restored_by(Inhabitants::Monsters, |trial, place| {
        assert_eq!(trial.living().filter(|it| it.is_captain).count(), 1);
        while let Some(Reclaiming::Garrison { left, .. }) = trial.view().reclaiming(place) {
            come_afresh(trial, place.layout.meeting_point);
            assert_eq!(trial.view().last_holders().is_empty(), left > 3);
            trial.kill(occupants(trial, place)[0]);
        }
    });
}

#[test]
fn a_wild_place_is_won_back_by_destroying_its_dens() {
    assert_restored_by(Inhabitants::Beasts, |trial, place| {
        while let Some(Reclaiming::Dens(left)) = trial.view().reclaiming(place) {
            let dens = trial.view().last_holders();
            assert_eq!(dens.len(), left);
            trial.kill(trial.find(|it| it.pos() == dens[0]).unwrap());
        }
    });
}

/// Walks all the way, with nothing hostile left to interrupt.
fn lead_to(trial: &mut Trial, place: &Place) {
    trial.wizard(Wizard::Peace);
    let road: Vec<GridPos> = trial.world.segments.iter().flat_map(|segment| segment.grids.clone()).collect();
    for pos in road.into_iter().flat_map(|pos| pos.around(2)) {
        trial.game.state.surface.seen.insert(pos);
    }
    *trial = trial.copy();
    trial.follow(Walk::to(trial.view(), place.layout.meeting_point).unwrap());
    trial.wait(15);
    trial.game.state.peace = false;
}

#[test]
fn an_empty_place_is_won_back_by_leading_settlers_to_it_on_foot() {
    assert_restored_by(Inhabitants::Nobody, |trial, place| {
        let home = trial.world.home().layout.meeting_point;
        let talk = |trial: &mut Trial| {
            trial.keep_only(|_| false);
            trial.spawn("settler", trial.pos().step(Dir::S));
            said(&trial.apply(Command::Talk(trial.pos().step(Dir::S))).unwrap())
        };
        trial.goto(home);
        assert!(talk(trial).contains("stands empty? Then walk ahead"));
        trial.goto(place.layout.meeting_point);
        assert_eq!(trial.view().reclaiming(place), Some(Reclaiming::Settlers), "they do not come by magic");
        *trial = trial.reloaded();
        trial.goto(trial.view().waiting_settlers().unwrap());
        lead_to(trial, place);
    });
}

#[test]
fn killing_a_keeper_raises_the_law_round_its_mouth() {
    let mut trial = Trial::lively(1);
    let world = trial.world.clone();
    let mouth = world.mouth_ids().find(|&id| world.dungeon(id).id == "tomb").unwrap();
    let block = world.mouth(mouth).pos.block();
    trial.toughen();
    trial.delve("tomb", 22);
    trial.kill(trial.find(|it| trial.species_of(it).id == "ninth_queen").unwrap());
    let trial = trial.reloaded();
    assert_eq!(trial.view().deeds().collect::<Vec<_>>(), [Landmark::Mouth(mouth)]);
    assert!(trial.game.read().danger_at(block) < world.danger(block));
    assert_eq!(trial.game.read().law.at(block.offset(9, 0)), world.land.cell(block.offset(9, 0)).law);
}

#[test]
fn winning_a_place_back_and_killing_a_keeper_are_offered_as_jobs_and_paid() {
    let kinds: [fn(&Task) -> bool; 2] = [
        |it| matches!(it, Task::Restore(_)),
        |it| matches!(it, Task::Hunt(quarry) if quarry.name() == "old_reeve"),
    ];
    for wanted in kinds {
        let trial = super::jobs::holding(wanted);
        let world = trial.world.clone();
        let inn = trial.place().unwrap();
        let job = trial.view().jobs()[0].clone();
        let mut trial = trial.reloaded();
        match job.task {
            Task::Restore(id) if world.place(id).inhabitants == Inhabitants::Nobody => {
                lead_to(&mut trial, world.place(id))
            }
            Task::Restore(id) => {
                trial.goto(job.at);
                while let Some(&index) = occupants(&trial, world.place(id)).first() {
                    trial.kill(index);
                }
            }
            _ => {
                trial.delve("barrow", 4);
                trial.kill(trial.find(|it| it.species_id() == job.quarry()).unwrap());
            }
        }
        trial.call_at(world.place(inn), "inn");
        assert_eq!(trial.choose("Collect"), -i64::from(job.pay));
    }
}
