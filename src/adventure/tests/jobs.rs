use super::harness::{Trial, seeds};
use super::laboratory::{edited, world_with};
use crate::adventure::{Command, Deal, Job, Refusal, Task, Wizard};
use crate::world::Place;

fn offer(trial: &Trial) -> Option<Job> {
    trial
        .options()
        .into_iter()
        .next()
        .and_then(|it| if let Deal::Accept(job) = it.deal { Some(job) } else { None })
}

fn inns<'w>(trial: &Trial, world: &'w crate::world::World) -> Vec<&'w Place> {
    world.places.iter().filter(|place| trial.door_of(place, "inn").is_some()).collect()
}

/// Takes and abandons jobs at inns, until it holds one that is `wanted`.
pub fn holding(wanted: fn(&Task) -> bool) -> Trial {
    let mut trial = Trial::lively(1);
    trial.toughen();
    let world = trial.world.clone();
    for place in inns(&trial, &world).into_iter().take(2).cycle().take(200) {
        trial.call_at(place, "inn");
        trial.choose("Take the job");
        if wanted(&trial.view().jobs()[0].task) {
            return trial;
        }
        trial.apply(Command::Abandon(0)).unwrap();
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
        let (world, job) = (trial.world.clone(), trial.view().jobs()[0].clone());
        assert_eq!(trial.refusal(Command::Choose(trial.option(&job.title))), Refusal::Unfinished);
        while !trial.view().jobs()[0].is_done() {
            trial = trial.reloaded();
            match job.task {
                Task::Bounty(_) | Task::Hunt(_) => assert!(cull(&mut trial), "{}", job.terms),
                Task::Letter(_) => trial.goto(job.at),
                Task::Restore(_) => unreachable!("the frontier's tests do these"),
                Task::Fetch(floor) => {
                    trial.delve(&world.dungeon(floor.mouth).id, floor.depth);
                    trial = trial.reloaded();
                    trial.wizard(Wizard::Reveal);
                    trial.stand_on(trial.view().parcel().unwrap().0);
                }
            }
        }
        let mut trial = trial.reloaded();
        trial.call_at(inns(&trial, &world).last().unwrap(), "inn");
        assert_eq!(trial.choose("Collect"), -i64::from(job.pay));
        assert!(
            trial.view().jobs().is_empty()
                && trial.offers().iter().all(|(label, _)| !label.starts_with("Collect"))
        );
    }
}

#[test]
fn an_inns_first_offer_is_a_bounty_on_three_to_seven_of_something_that_is_there() {
    let (mut offers, mut found) = (0, 0);
    for mut trial in seeds(12).map(Trial::lively) {
        let world = trial.world.clone();
        trial.toughen();
        for place in inns(&trial, &world) {
            trial.call_at(place, "inn");
            let job = offer(&trial)
                .unwrap_or_else(|| panic!("{} of seed {} has no work", place.name, world.spec.seed));
            assert!(
                matches!(job.task, Task::Bounty(_))
                    && (3..=7).contains(&job.progress.1)
                    && job.terms.contains("blocks")
            );
            trial.call_at(place, "inn");
            assert_eq!(offer(&trial), Some(job), "the offer stands until it is taken");
            trial.choose("Take the job");
            (offers, found) = (offers + 1, found + u32::from(cull(&mut trial)));
            trial.apply(Command::Abandon(0)).unwrap();
        }
    }
    assert!(offers > 50 && found == offers, "quarry was found for {found} of {offers}");
}

#[test]
fn eight_jobs_can_be_held_at_once_and_any_abandoned() {
    let mut trial = Trial::peaceful(1);
    let world = trial.world.clone();
    let mut inns = inns(&trial, &world).into_iter().cycle();
    for _ in 0..8 {
        trial.call_at(inns.next().unwrap(), "inn");
        trial.choose("Take the job");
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
