//! The notices on an inn's board: their pay, their twists, and what the campaign does to them.

use super::harness::{Trial, seeds};
use super::laboratory::said;
use crate::adventure::town::board::{self, twists::Secret};
use crate::adventure::{
    Allies, Command, Deal, Destination, Job, Journey, Refusal, Reward, TaleView, Talk, Task, Wizard, war,
};
use crate::campaign::Relief;
use crate::data::{Favour, Upshot};
use std::collections::BTreeSet;

fn posted(trial: &Trial) -> Vec<Job> {
    let notice = |deal| if let Deal::Answer(job) = deal { Some(job) } else { None };
    trial.options().into_iter().filter_map(|choice| notice(choice.deal)).collect()
}

fn kind(job: &Job) -> &str {
    job.commission.as_ref().unwrap().notice.name()
}

/// Calls at every inn, day after day, and takes the first notice of a kind.
#[track_caller]
fn answer(trial: &mut Trial, wanted: &str) -> Job {
    let world = trial.world.clone();
    for _ in 0..40 {
        for place in world.places.iter() {
            let is_open = !trial.game.state.inhabitants(place).is_fallen();
            let Some(door) = trial.door_of(place, "inn").filter(|_| is_open) else { continue };
            let offer = board::notices(trial.game.read(), place, door, None);
            if offer.iter().any(|job| kind(job) == wanted) {
                trial.call_at(place, "inn");
                let is_wanted = |deal: &Deal| matches!(deal, Deal::Answer(job) if kind(job) == wanted);
                if let Some(index) = trial.options().iter().position(|it| is_wanted(&it.deal)) {
                    trial.apply(Command::Choose(index)).unwrap();
                    return trial.view().jobs().last().unwrap().clone();
                }
            }
        }
        trial.wizard(Wizard::Days(1));
    }
    panic!("{wanted} is never posted");
}

fn sturdy() -> Trial {
    let mut trial = Trial::lively(1);
    trial.toughen();
    trial
}

/// Holds a notice's job, with the twist that `is_wanted` picks, or with none.
fn holding(notice: &str, is_wanted: fn(&Upshot) -> bool) -> (Trial, Job) {
    let mut trial = sturdy();
    let job = answer(&mut trial, notice);
    let data = trial.world.data.clone();
    let commission = trial.game.state.jobs[0].commission.as_mut().unwrap();
    let twist = data.board[&commission.notice].twists.iter().position(|it| is_wanted(&it.then));
    commission.twist = twist.map_or(Secret::None, |index| Secret::Hidden(index as u8));
    (trial.copy(), job)
}

fn go_to(trial: &mut Trial, job: &Job) -> String {
    said(&trial.apply(Command::Wizard(Wizard::Goto(job.at))).unwrap())
}

fn go_to_an_inn(trial: &mut Trial) {
    let world = trial.world.clone();
    trial.call_at(trial.open_inns(&world)[0], "inn");
}

#[test]
fn a_board_has_three_jobs_that_change_with_the_days_and_its_notices_come_last() {
    let mut kinds = BTreeSet::new();
    let (mut all, mut with_goods, mut with_twists) = (0, 0, 0);
    for mut trial in seeds(3).map(Trial::peaceful) {
        for _ in 0..12 {
            go_to_an_inn(&mut trial);
            let mut options = trial.options();
            options.retain(|it| !matches!(it.deal, Deal::Fortify(_)));
            assert!(matches!(options[0].deal, Deal::Accept(_)));
            assert!(options[options.len() - 2..].iter().all(|it| matches!(it.deal, Deal::Answer(_))));
            for job in posted(&trial) {
                assert!(!trial.view().narrator().job_terms(&job).contains(['{', '}']) && job.pay > 0);
                kinds.insert(kind(&job).to_string());
                all += 1;
                with_goods += u32::from(job.reward().is_some());
                with_twists += u32::from(job.commission.unwrap().twist != Secret::None);
            }
            trial.set_time(23, 0);
            trial.set_time(8, 0);
        }
    }
    assert!(kinds.len() >= 12, "{kinds:?}");
    for share in [with_goods, with_twists].map(|count| 100 * count / all) {
        assert!((20..=75).contains(&share), "{with_goods} and {with_twists} of {all}");
    }
}

#[test]
fn a_notice_that_is_taken_down_stays_down_for_the_day_and_leaves_the_days_job() {
    let mut trial = Trial::inside("inn");
    let before = posted(&trial);
    trial = trial.copy();
    trial.choose("Answer the notice");
    assert_eq!(trial.view().jobs(), &before[..1]);
    trial.apply(Command::Abandon(0)).unwrap();
    trial = trial.copy();
    go_to_an_inn(&mut trial);
    assert_eq!(posted(&trial), &before[1..]);
    trial.choose("Take the job");
}

#[test]
fn gear_is_what_was_shown_and_waits_for_room_in_the_pack() {
    let (mut trial, job) = holding("pelts", |_| false);
    let Some(Reward::Gear(gear)) = job.reward() else { panic!("{job:?}") };
    trial.game.state.jobs[0].progress.done = job.progress.needed;
    go_to_an_inn(&mut trial);
    let mut laden = trial.copy();
    laden.fill_pack();
    assert_eq!(laden.refusal(Command::Choose(laden.option("Collect"))), Refusal::PackFull);
    assert_eq!(trial.choose("Collect"), -i64::from(job.pay));
    assert!(trial.hero().pack.iter().any(|(_, item)| item == gear));
}

#[test]
fn a_favour_pays_for_one_deal_of_its_kind() {
    let (mut trial, job) = holding("proposal", |_| false);
    go_to(&mut trial, &job);
    go_to_an_inn(&mut trial);
    trial.choose("Collect");
    trial = trial.copy();
    assert_eq!(TaleView::of(trial.view()).favours(), [Favour::Journey]);
    assert!(trial.options().iter().all(|it| it.price != Some(0)));
    let world = trial.world.clone();
    trial.wizard(Wizard::Gold(10_000));
    let fares = [(); 2].map(|()| {
        trial.call_at(world.home(), "magetower");
        trial.choose("")
    });
    assert!(fares[0] == 0 && fares[1] > 0, "{fares:?}");
}

#[test]
fn a_search_can_lead_further_and_then_pays_more() {
    let (mut trial, job) = holding("apprentice", |it| matches!(it, Upshot::Further));
    assert!(go_to(&mut trial, &job).contains("The trail leads"));
    let onward = trial.view().jobs()[0].clone();
    assert!(!onward.is_done() && onward.at != job.at && onward.pay == job.pay + job.pay / 2);
    go_to(&mut trial, &onward);
    assert!(trial.view().jobs()[0].is_done());
}

#[test]
fn an_ambush_springs_once_and_the_job_still_pays() {
    let (mut trial, job) = holding("picnic", |it| matches!(it, Upshot::Ambush(..)));
    assert!(go_to(&mut trial, &job).contains("Then it is not"));
    assert!(trial.living().filter(|it| trial.is_hunting(it.id)).count() >= 3);
    assert!(!go_to(&mut trial, &job).contains("Then it is not"));
    go_to_an_inn(&mut trial);
    assert_eq!(trial.choose("Collect"), -i64::from(job.pay));
}

#[test]
fn a_plea_is_a_choice_between_the_pay_and_the_offer_and_can_be_walked_away_from() {
    let (mut trial, job) = holding("apprentice", |it| matches!(it, Upshot::Plea { .. }));
    go_to(&mut trial, &job);
    let [mut kind, mut strict, mut absent] = [(); 3].map(|()| trial.copy());
    kind.speak_to("stray");
    kind.reply("Agree").unwrap();
    assert!(kind.view().jobs().is_empty() && Allies::of(kind.view()).all().count() == 1);

    strict.speak_to("stray");
    strict.reply("Say").unwrap();
    assert!(!Talk::is_open(strict.view()) && Allies::of(strict.view()).all().count() == 0);
    for trial in [&mut strict, &mut absent] {
        go_to_an_inn(trial);
        assert_eq!(trial.choose("Collect"), -i64::from(job.pay));
    }
}

#[test]
fn a_siege_is_posted_and_pays_if_the_hero_lifts_it_and_lapses_if_the_place_falls() {
    let mut trial = sturdy();
    let world = trial.world.clone();
    trial.wizard(Wizard::Days(12));
    let job = answer(&mut trial, "relief");
    let Task::Relieve(place) = job.task else { panic!("{job:?}") };
    trial.goto(world.home().layout.meeting_point);

    let mut saved = trial.copy();
    saved.act(|cx| war::change(cx, |campaign, _| campaign.lift(&world, place, Relief::CampBroken)));
    saved.goto(job.at);
    assert!(saved.view().jobs()[0].is_done());

    trial.act(|cx| war::change(cx, |campaign, situation| campaign.storm(situation, place)));
    trial = trial.copy();
    assert_eq!(trial.view().jobs().len(), 1, "the hero has not heard");
    assert!(trial.game.state.campaign.holds(place));
    let seen = go_to(&mut trial, &job) + &said(&trial.apply(Command::Wait).unwrap());
    assert!(seen.contains("has lapsed") && trial.view().jobs().is_empty(), "{seen}");
}

#[test]
fn raiders_are_posted_and_pay_only_if_the_hero_breaks_them() {
    let mut trial = sturdy();
    let world = trial.world.clone();
    let job = answer(&mut trial, "raiders");
    let Task::Rout(party) = job.task else { panic!("{job:?}") };
    for by_hero in [true, false] {
        let mut trial = trial.copy();
        trial.act(|cx| war::change(cx, |campaign, _| campaign.break_warband(&world, party, by_hero)));
        go_to(&mut trial, &job);
        assert_eq!(trial.view().jobs().first().map(Job::is_done), by_hero.then_some(true));
    }
}

#[test]
fn a_wreck_is_paid_for_once_and_a_lost_place_is_posted_for_retaking() {
    let mut trial = sturdy();
    let job = answer(&mut trial, "wreck");
    trial.game.state.jobs[0].commission.as_mut().unwrap().twist = Secret::None;
    go_to(&mut trial, &job);
    go_to_an_inn(&mut trial);
    trial.choose("Collect");
    assert_ne!(answer(&mut trial, "wreck").at, job.at);

    trial.goto(trial.world.home().layout.meeting_point);
    let lost = trial.await_fall();
    trial.goto(trial.world.place(lost).layout.meeting_point);
    assert!(trial.game.state.story.told.contains(&"first_lost".into()));
    let job = answer(&mut trial, "keys");
    assert!(trial.view().narrator().job_terms(&job).contains("Kill the captain"));
}

#[test]
fn every_search_can_be_walked_to() {
    let mut searches = 0;
    for seed in seeds(2) {
        let mut trial = Trial::peaceful(seed);
        let job = answer(&mut trial, "debtor");
        trial.apply(Command::Leave).unwrap();
        let journey = Journey::new("there", Destination::Grid(job.at));
        trial.game.state.jobs[0].commission.as_mut().unwrap().twist = Secret::None;
        for _ in 0..20 {
            if !trial.view().jobs()[0].is_done() {
                let _ = trial.advance(&mut journey.walk(trial.view()).unwrap(), 1000);
            }
        }
        searches += u32::from(trial.view().jobs()[0].is_done());
    }
    assert_eq!(searches, 3);
}
