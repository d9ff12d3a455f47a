//! A server's lobby.

use super::harness::Table;
use crate::holdout::{Kind, Pace, Phase, Profession};
use crate::together::{Offer, Plan, Settings, Stage};

fn lobby() -> Table {
    Table::open(Plan::Lobby(Pace::Brisk), Settings::default())
}

fn offers(table: &Table, guest: usize) -> &[Offer] {
    let Stage::Lobby { offers, .. } = table.guests[guest].stage() else { panic!("not at the lobby") };
    offers
}

fn pick(table: &mut Table, guest: usize, index: u8) {
    table.guests[guest].join(index);
    table.wait_for(guest);
}

fn has_started(table: &Table, guest: usize) -> bool {
    table.view(guest).sharing.unwrap().phase == Phase::Running
}

#[test]
fn a_town_starts_when_forty_have_come_and_another_is_offered_in_its_place() {
    let mut table = lobby();
    let watcher = table.join("Watcher");
    for number in 1..=40 {
        assert!(number == 1 || !has_started(&table, 1));
        let guest = table.join(&format!("Guest {number}"));
        pick(&mut table, guest, number % 2);
    }
    table.run(2.0);
    assert!(has_started(&table, 1) && table.guests[1].id() == table.guests[40].id());
    let kinds: Vec<(Kind, u8)> = offers(&table, watcher).iter().map(|it| (it.kind, it.people)).collect();
    use Kind::{Distant, Hardcore, Small};
    assert_eq!(kinds, [Small, Small, Distant, Distant, Distant, Hardcore].map(|kind| (kind, 0)));
}

#[test]
fn a_town_that_does_not_fill_starts_after_the_wait_and_outlives_a_restart() {
    let mut table = lobby();
    let ann = table.join("Ann");
    pick(&mut table, ann, 0);
    table.run(110.0);
    assert!(!has_started(&table, ann));
    table.run(11.0);
    assert!(has_started(&table, ann));
    table.kill_host();
    table.restart_host();
    let again = table.join("Ann");
    assert_eq!((table.guests[again].id(), table.seat(again)), (table.guests[ann].id(), table.seat(ann)));
}

#[test]
fn the_joining_rules_go_by_the_profile_that_the_server_keeps() {
    let mut table = lobby();
    let ann = table.join("Ann");
    pick(&mut table, ann, 5);
    assert!(table.guests[ann].lobby_refusal.as_ref().unwrap().contains("soul points"));
    pick(&mut table, ann, 200);
    assert!(table.guests[ann].lobby_refusal.as_ref().unwrap().contains("0 to 5"));
    pick(&mut table, ann, 0);
    table.sleep_until(|table| !table.view(ann).me.is_alive());
    table.run(2.0);
    let earned = table.home("Ann").profile().soul_points();
    let again = table.join("Ann");
    assert!(
        matches!(table.guests[again].stage(), &Stage::Lobby { soul_points, .. } if soul_points == earned && earned > 0)
    );
}

#[test]
fn those_who_give_one_word_go_together_and_a_hero_picks_the_town() {
    let mut table = lobby();
    for (name, word) in [("Ann", "Owls"), ("Bo", "owls"), ("Cy", "cats")] {
        let mut guest = table.guest(name);
        guest.introduction.coalition = Some(word.into());
        guest.introduction.profession = Some(Profession::Scout);
        table.add(guest);
    }
    let wanted = offers(&table, 0)[1].name.clone();
    pick(&mut table, 0, 1);
    table.run(2.0);
    assert!(table.view(0).town.name == wanted && table.guests[0].id() == table.guests[1].id());
    assert_eq!(offers(&table, 2)[1].people, 2);
}
