//! The day's odd jobs.

use super::harness::*;

#[test]
fn an_odd_job_takes_points_and_is_done_once_for_the_whole_town() {
    let mut game = new_game(Small, 1);
    let jobs = game.me().town.affairs.odd_jobs.clone();
    assert_eq!(jobs.len(), 3);
    let points = game.me().me.action_points;
    game.assert_refuses(ME, OddJob(jobs[0].clone(), 2), "no such choice");
    game.perform(ME, OddJob(jobs[0].clone(), 0));
    assert!(game.me().me.action_points < points);
    game.assert_refuses(ANN, OddJob(jobs[0].clone(), 0), "no such odd job");
    game.put_in_desert(&[ANN], 2, 0);
    game.assert_refuses(ANN, OddJob(jobs[1].clone(), 0), "town");
}

#[test]
fn each_morning_has_odd_jobs_of_its_own() {
    let mut game = new_game(Small, 1);
    let mut mornings = std::collections::BTreeSet::new();
    for _ in 0..2 {
        let jobs = game.me().town.affairs.odd_jobs.clone();
        assert_eq!(jobs.len(), 3);
        game.perform(ME, OddJob(jobs[0].clone(), 0));
        mornings.insert(jobs);
        game.turn(Sleep);
    }
    assert_eq!(mornings.len(), 2);
}
