//! Offering, doing and paying for jobs.

use super::harness::{Trial, seeds};
use super::laboratory::{edited, world_with};
use crate::adventure::town::jobs::Terms;
use crate::adventure::{Command, Deal, Job, Refusal, Task, Wizard};
use crate::base::Dir;

fn offer(trial: &Trial) -> Option<Job> {
    trial
        .options()
        .into_iter()
        .next()
        .and_then(|it| if let Deal::Accept(job) = it.deal { Some(job) } else { None })
}

/// Goes on to the next morning, with no host to take the inns.
fn wait_a_day(trial: &mut Trial) {
    trial.game.state.campaign.put_off_the_war();
    trial.set_time(23, 0);
    trial.set_time(8, 0);
}

/// Takes and abandons jobs at inns, until it holds one that is `wanted`.
pub fn holding(wanted: fn(&Task) -> bool) -> Trial {
    let mut trial = Trial::lively(1);
    trial.toughen();
    let world = trial.world.clone();
    for place in trial.open_inns(&world).into_iter().take(2).cycle().take(200) {
        trial.call_at(place, "inn");
        trial.choose("Take the job");
        if wanted(&trial.view().jobs()[0].task) {
            return trial;
        }
        trial.apply(Command::Abandon(0)).unwrap();
        wait_a_day(&mut trial);
    }
    panic!("no such job is ever offered");
}

/// Comes upon the job's country afresh, and kills one of its quarry. Returns whether there was one.
fn cull(trial: &mut Trial) -> bool {
    let job = trial.view().jobs().last().unwrap().clone();
    trial.goto(job.at.offset(if job.at.x > 1000 { -300 } else { 300 }, 0));
    trial.goto(job.at.offset(0, 40));
    let is_quarry = |it: &crate::adventure::actors::Actor| {
        it.species_id() == job.quarry() && it.pos().steps_to(job.at) < 48
    };
    trial.find(is_quarry).map(|id| trial.kill(id)).is_some()
}

#[test]
fn each_kind_of_job_survives_a_reload_halfway_and_pays_once_at_another_inn() {
    let kinds: [fn(&Task) -> bool; 4] = [
        |it| matches!(it, Task::Bounty(_)),
        |it| matches!(it, Task::Hunt(quarry) if crate::data::GameData::built_in().species[quarry].keeps.is_none()),
        |it| matches!(it, Task::Fetch(_)),
        |it| matches!(it, Task::Letter(_)),
    ];
    for wanted in kinds {
        let mut trial = holding(wanted);
        let world = trial.world.clone();
        let job = trial.view().jobs()[0].clone();
        assert_eq!(
            trial.refusal(Command::Choose(trial.option(&trial.view().narrator().job_title(&job)))),
            Refusal::Unfinished
        );
        while !trial.view().jobs()[0].is_done() {
            trial = trial.reloaded();
            match job.task {
                Task::Bounty(_) | Task::Hunt(_) => assert!(cull(&mut trial), "{job:?}"),
                Task::Letter(_) => trial.goto(job.at),
                Task::Restore(_) | Task::Search(_) | Task::Relieve(_) | Task::Rout(_) => {
                    unreachable!("other tests do these")
                }
                Task::Fetch(floor) => {
                    trial.delve(&world.dungeon(floor.mouth).id, floor.depth);
                    trial = trial.reloaded();
                    trial.wizard(Wizard::Reveal);
                    trial.stand_on(trial.view().parcel().unwrap().0);
                }
            }
        }
        let mut trial = trial.reloaded();
        trial.call_at(trial.open_inns(&world).last().unwrap(), "inn");
        assert_eq!(trial.choose("Collect"), -i64::from(job.pay));
        assert!(
            trial.view().jobs().is_empty()
                && trial.offers().iter().all(|(label, _)| !label.starts_with("Collect"))
        );
    }
}

#[test]
fn an_inns_first_offer_is_a_bounty_on_three_to_seven_of_something_that_is_there() {
    let mut offers = 0;
    let mut found = 0;
    for mut trial in seeds(12).map(Trial::lively) {
        let world = trial.world.clone();
        trial.toughen();
        for place in trial.open_inns(&world) {
            trial.call_at(place, "inn");
            let job = offer(&trial)
                .unwrap_or_else(|| panic!("{} of seed {} has no work", place.name, world.spec.seed));
            assert!(
                matches!(job.task, Task::Bounty(_))
                    && (3..=7).contains(&job.progress.needed)
                    && trial.view().narrator().job_terms(&job).contains("about ")
            );
            trial.call_at(place, "inn");
            assert_eq!(offer(&trial), Some(job), "the offer stands for the day");
            trial.choose("Take the job");
            offers += 1;
            found += u32::from(cull(&mut trial));
            trial.apply(Command::Abandon(0)).unwrap();
        }
    }
    assert!(offers > 50 && found == offers, "quarry was found for {found} of {offers}");
}

#[test]
fn eight_jobs_can_be_held_at_once_and_any_abandoned() {
    let mut trial = Trial::peaceful(1);
    let world = trial.world.clone();
    let mut inns = trial.open_inns(&world).into_iter().cycle();
    for _ in 0..8 {
        trial.call_at(inns.next().unwrap(), "inn");
        trial.choose("Take the job");
        wait_a_day(&mut trial);
    }
    trial.call_at(inns.next().unwrap(), "inn");
    assert_eq!(trial.refusal(Command::Choose(trial.option("Take the job"))), Refusal::TooManyJobs(8));
    let mut expected = trial.view().jobs().to_vec();
    expected.remove(3);
    trial.apply(Command::Abandon(3)).unwrap();
    assert_eq!(trial.view().jobs(), expected);
}

#[test]
fn one_line_of_data_makes_the_magetower_hire() {
    let mut trial = Trial::inside("magetower");
    assert_eq!(offer(&trial), None);
    let world =
        world_with([edited("premises.ron", "(id: \"magetower\",", "(id: \"magetower\", hiring: true,")], 1);
    trial = Trial::begin(world.clone(), "warrior", true);
    trial.goto(world.places[1].rect.centre());
    trial.call_at(world.home(), "magetower");
    assert!(
        matches!(trial.options()[..], [ref first, ref second] if matches!((&first.deal, &second.deal), (Deal::Accept(_), Deal::Journey(_))))
    );
    trial.choose("Take the job");
    assert_eq!(trial.view().jobs().len(), 1);
}

#[test]
fn an_inn_has_one_job_a_day_whatever_is_taken_abandoned_or_reloaded() {
    let mut trial = Trial::peaceful(1);
    let world = trial.world.clone();
    let place = trial.open_inns(&world)[0];
    let mut offers: Vec<Job> = Vec::new();
    for _ in 0..5 {
        trial.call_at(place, "inn");
        let job = offer(&trial).unwrap();
        trial = trial.copy();
        trial.call_at(place, "inn");
        assert_eq!(offer(&trial).as_ref(), Some(&job));

        trial.choose("Take the job");
        trial.apply(Command::Abandon(0)).unwrap();
        trial = trial.copy();
        trial.call_at(place, "inn");
        assert_eq!(offer(&trial), None);
        offers.push(job);
        wait_a_day(&mut trial);
    }
    assert!(offers.iter().any(|job| *job != offers[0]));
}

#[test]
fn the_danger_stated_for_a_fallen_place_covers_its_gates_its_streets_and_those_who_hold_it() {
    let mut places_tried = 0;
    for seed in seeds(8) {
        let mut trial = Trial::lively(seed);
        trial.toughen();
        let world = trial.world.clone();
        let inn = trial.open_inns(&world)[0];
        trial.game.state.last_hired.insert(inn.id, 0);
        let restoring = (0..60).find_map(|_| {
            wait_a_day(&mut trial);
            trial.call_at(inn, "inn");
            offer(&trial).filter(|job| matches!(job.task, Task::Restore(_)))
        });
        let Some(
            job @ Job { task: Task::Restore(id), terms: Terms::Offered { danger: Some(stated), .. }, .. },
        ) = &restoring
        else {
            assert!(world.places.iter().all(|place| !place.inhabitants.is_fallen()), "seed {seed}");
            continue;
        };
        assert!(trial.view().narrator().job_terms(job).contains(&format!("{})", stated.worst)));
        let place = world.place(*id);
        let gates = Dir::CARDINAL.into_iter().enumerate().map(|(side, dir)| place.gate(side)[0].step(dir));
        for pos in gates.chain([job.at]) {
            trial.goto(pos);
            let met = trial.game.read().danger_at(pos.block());
            assert!((stated.least..=stated.worst).contains(&met), "seed {seed}: {met} in {stated:?}");
        }
        let holders = trial
            .game
            .state
            .actors
            .creatures()
            .filter(|it| it.post.is_some_and(|post| place.rect.contains(post)));
        for species in holders.filter_map(|it| it.species_id()).filter(|&id| id != world.data.roles.den.id())
        {
            assert!(world.data.species[species].level <= stated.worst, "seed {seed}");
        }
        places_tried += 1;
    }
    assert!(places_tried >= 6);
}
