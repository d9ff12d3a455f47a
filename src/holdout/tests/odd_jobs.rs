//! The day's odd jobs.

use super::harness::*;
use crate::data::{Choice, Price};
use crate::holdout::rules;

#[test]
fn an_odd_job_takes_points_and_is_done_once_for_the_whole_town() {
    let mut game = new_game(Small, 1);
    let jobs = game.me().town.affairs.odd_jobs.clone();
    assert_eq!(jobs.len(), 5);
    let points = game.me().me.action_points;
    game.assert_refuses(ME, OddJob(jobs[0].clone(), 2), "no such choice");
    game.perform(ME, OddJob(jobs[0].clone(), 0));
    let spent = points - game.me().me.action_points;
    assert!(spent > 0 && game.me().me.life.tallies[&crate::data::Tally::Labour] == u32::from(spent));
    game.assert_refuses(ANN, OddJob(jobs[0].clone(), 0), "no such odd job");
    game.put_in_desert(&[ANN], 2, 0);
    game.assert_refuses(ANN, OddJob(jobs[1].clone(), 0), "town");
}

#[test]
fn each_morning_has_new_odd_jobs_that_take_more_points_than_a_day_gives() {
    let mut game = new_game(Small, 1);
    let mut posted = std::collections::BTreeSet::new();
    for _ in 0..3 {
        let view = game.me();
        let effort = |choice: &Choice| match choice.costs[..] {
            [Price::Effort(points)] => points,
            _ => 0,
        };
        let least: u8 = view.odd_jobs().filter_map(|job| job.choices.iter().map(effort).min()).sum();
        assert!(least > 18, "{least}");
        assert!(view.odd_jobs().all(|job| posted.insert(job.id.clone())));
        game.turn(Sleep);
    }
    assert_eq!(posted.len(), 15);
}

#[test]
fn a_reserve_is_used_only_as_far_as_a_night_needs_it() {
    let reserve_after = |shortfall: i32| {
        let mut game = new_game(Small, 1);
        game.state.town.affairs.reserve = 500;
        game.state.town.gate_open = false;
        game.state.attack = (game.me().defence.walls() - 500).saturating_add_signed(shortfall);
        let mut outbox = Vec::new();
        let mut ctx = game.context(&mut outbox);
        rules::dusk(&mut ctx);
        for _ in 0..3 {
            rules::fight_wave(&mut ctx);
        }
        rules::end_night(&mut ctx);
        game.state.town.affairs.reserve
    };
    assert_eq!([-5, 120, 900].map(reserve_after), [500, 380, 0]);
}
