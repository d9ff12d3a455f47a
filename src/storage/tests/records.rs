//! The hall and the profile: copies, damage, and towns that are played again.

use super::harness::Disk;
use crate::holdout::Kind;
use crate::storage::{Life, Stay, entries_of};
use std::fs;

const TOWN: &str = "town-0123456789";

fn stay(soul_points: u32) -> Stay {
    Stay {
        town: "Dry Wit".into(),
        kind: Kind::Small,
        name: "Tester".into(),
        profession: None,
        nights: 3,
        fate: "Died of thirst on day 4.".into(),
        soul_points,
        hero_days_earned: 3,
        hero_days_spent: 0,
        distinctions: Vec::new(),
        friends: Vec::new(),
        town_id: Some(TOWN.into()),
        mods: Vec::new(),
        score: 0,
        enemies: Vec::new(),
        chronicle: None,
        met: Vec::new(),
    }
}

/// As release 1 stored it.
fn old_stay(soul_points: u32) -> Stay {
    Stay { town_id: None, ..stay(soul_points) }
}

/// Copies the folder's one file as people and syncing programs do, and adds what macOS leaves beside it.
fn add_copies(disk: &Disk, folder: &str) {
    let original = entries_of(&disk.home.path().join(folder)).unwrap().remove(0);
    let stem = original.file_stem().unwrap().to_str().unwrap();
    for copy in ["# (conflicted copy)", "Copy of #", "#.sync-conflict-20260101-ABC", "#-LAPTOP", "kept"] {
        fs::copy(&original, original.with_file_name(copy.replace('#', stem) + ".ron")).unwrap();
    }
    fs::write(original.with_file_name(format!("._{stem}.ron")), b"\0\x05\x16\x07").unwrap();
    fs::write(original.with_file_name(format!("{stem} 2.ron")), b"").unwrap();
}

#[test]
fn a_stay_counts_once_however_many_copies_of_its_file_there_are() {
    for stay in [stay(6), old_stay(6)] {
        let disk = Disk::new();
        disk.home.record_stay(TOWN, &stay).unwrap();
        add_copies(&disk, "profile");
        let profile = disk.home.profile();
        assert_eq!(profile.stays, [stay]);
        assert!(profile.unreadable.is_empty());
    }
}

#[test]
fn a_life_is_in_the_hall_once_however_many_copies_of_its_file_there_are() {
    let disk = Disk::new();
    let life = Life { mods: vec!["tough".into()], ..disk.begin().life() };
    disk.home.enter_hall(&life).unwrap();
    add_copies(&disk, "hall");
    assert_eq!(disk.home.hall(), [life]);
}

#[test]
fn a_town_pays_only_for_bettering_its_best() {
    let disk = Disk::new();
    let mut paid = Vec::new();
    for (number, worth) in [(2, 6), (3, 6), (4, 3), (5, 15)] {
        let id = format!("{TOWN} {number}");
        disk.home.record_stay(&id, &stay(worth)).unwrap();
        paid.push(disk.home.soul_points_paid_for(&id).unwrap());
    }
    assert_eq!(paid, [6, 0, 0, 9]);
    let other = "town-9876543210";
    disk.home.record_stay(other, &Stay { town_id: Some(other.into()), ..stay(6) }).unwrap();
    assert_eq!(disk.home.profile().soul_points(), 21);
}

#[test]
fn release_1s_stays_keep_their_points_and_set_the_best_to_beat() {
    let disk = Disk::new();
    disk.home.record_stay(TOWN, &old_stay(6)).unwrap();
    disk.home.record_stay(&format!("{TOWN} 2"), &old_stay(10)).unwrap();
    assert_eq!(disk.home.profile().soul_points(), 16);
    disk.home.record_stay(&format!("{TOWN} 3"), &stay(15)).unwrap();
    assert_eq!(disk.home.profile().soul_points(), 21);
}

#[test]
fn a_damaged_stay_is_reported_until_it_is_written_again_and_is_then_kept_aside() {
    let disk = Disk::new();
    disk.home.record_stay(TOWN, &stay(6)).unwrap();
    let folder = disk.home.path().join("profile");
    fs::write(&entries_of(&folder).unwrap()[0], "(town:").unwrap();
    assert!(disk.home.profile().unreadable[0].to_string().starts_with("the file profile/town0123456789_"));

    disk.home.record_stay(TOWN, &stay(6)).unwrap();
    let profile = disk.home.profile();
    assert_eq!((profile.soul_points(), profile.unreadable.len()), (6, 0));
    assert!(entries_of(&folder).unwrap().iter().any(|path| fs::read(path).unwrap() == b"(town:"));
}
