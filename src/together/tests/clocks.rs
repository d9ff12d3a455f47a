//! The two paces, and absence.

use super::harness::Table;
use crate::data::Minutes;
use crate::holdout::{Command, Controller, Pace, Refusal, Side, WatchOrder};

const HOUR: f64 = 3600.0;

fn pass_by_seconds(table: &mut Table, seconds: u32) {
    for _ in 0..seconds {
        table.step(1.0);
    }
}

#[test]
fn a_brisk_day_takes_ten_minutes_less_any_pause() {
    let mut table = Table::of(Pace::Brisk, &["Ann"]);
    pass_by_seconds(&mut table, 590);
    table.town().set_paused(true).unwrap();
    pass_by_seconds(&mut table, 100);
    assert_eq!(table.state().day, 1);
    table.town().set_paused(false).unwrap();
    pass_by_seconds(&mut table, 15);
    assert_eq!(table.state().day, 2);
}

#[test]
fn the_attack_comes_when_everybody_is_ready_and_no_sooner() {
    let mut table = Table::of(Pace::Brisk, &["Ann", "Bo"]);
    table.ask(0, Command::Sleep).unwrap();
    table.ask(0, Command::Draw).unwrap();
    table.ask(1, Command::Sleep).unwrap();
    table.run(2.0);
    assert_eq!(table.state().day, 1);
    table.ask(0, Command::Sleep).unwrap();
    table.run(0.5);
    assert_eq!((table.view(0).day, table.view(1).day), (2, 2));
}

#[test]
fn one_who_runs_far_ahead_waits_for_the_others_unless_they_are_alone() {
    let wait = Command::Wait(Minutes(300));
    let mut table = Table::of(Pace::Brisk, &["Ann", "Bo"]);
    table.ask(0, wait.clone()).unwrap();
    assert!(matches!(table.ask(0, Command::Draw), Err(Refusal::Ahead(_))));
    table.ask(1, wait).unwrap();
    assert_eq!(table.ask(0, Command::Draw), Ok(()));
}

#[test]
fn after_a_minute_s_absence_a_caretaker_plays_the_seat_and_gives_it_back() {
    let mut table = Table::of(Pace::Brisk, &["Ann", "Bo"]);
    let bo = table.seat(1);
    table.guests.pop();
    pass_by_seconds(&mut table, 58);
    assert_eq!(table.state()[bo].controller, Controller::Person);
    pass_by_seconds(&mut table, 5);
    assert_eq!(table.state()[bo].controller, Controller::Caretaker);
    table.sleep_until(|table| table.state().day == 4);
    assert!(table.state()[bo].is_alive() && table.state()[bo].is_in_town());
    let back = table.join("Bo");
    assert_eq!((table.seat(back), table.citizen(back).controller), (bo, Controller::Person));
}

#[test]
fn a_slow_town_is_attacked_at_23_00_and_one_visit_can_spend_a_day() {
    let mut table = Table::of(Pace::Slow, &["Ann"]);
    table.ask(0, Command::Wait(Minutes(600))).unwrap();
    table.ask(0, Command::Draw).unwrap();
    table.ask(0, Command::Sleep).unwrap();
    table.step(11.0 * HOUR - 30.0);
    pass_by_seconds(&mut table, 20);
    assert_eq!(table.state().day, 1);
    pass_by_seconds(&mut table, 20);
    assert_eq!(table.state().day, 2);
}

#[test]
fn a_slow_town_s_caretaker_drinks_only_late_in_the_day() {
    let mut table = Table::of(Pace::Slow, &["Ann"]);
    let ann = table.seat(0);
    table.guests.pop();
    for (minutes, has_drunk) in [(6 * 60, false), (4 * 60 + 50, true)] {
        for _ in 0..minutes {
            table.step(60.0);
        }
        assert_eq!((table.state().day, table.state()[ann].today.drank), (1, has_drunk));
    }
}

#[test]
fn after_days_of_downtime_one_night_is_put_off_and_none_is_made_up() {
    let mut table = Table::of(Pace::Slow, &["Ann"]);
    table.kill_host();
    table.pass(3.0 * 24.0 * HOUR);
    table.restart_host();
    pass_by_seconds(&mut table, 10);
    assert_eq!(table.state().day, 1);
    for _ in 0..12 * 60 {
        table.step(60.0);
    }
    assert_eq!(table.state().day, 2);
}

#[test]
fn a_brisk_wave_waits_for_a_watchers_order_and_not_for_ever() {
    let mut table = Table::of(Pace::Brisk, &["Ann"]);
    pass_by_seconds(&mut table, 560);
    table.ask(0, Command::Guard(Side::North)).unwrap();
    pass_by_seconds(&mut table, 50);
    assert_eq!(table.state().waves_fought(), Some(1));
    table.ask(0, Command::Order(WatchOrder::Mend)).unwrap();
    pass_by_seconds(&mut table, 20);
    assert_eq!(table.state().waves_fought(), Some(2));
    pass_by_seconds(&mut table, 10);
    assert_eq!(table.state().day, 2);
}
