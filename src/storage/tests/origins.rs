//! Games that are opened with other data than they were played with.

use super::harness::{Disk, NAME, kill, log, play, unpack, wizard};
use crate::adventure::Wizard;
use crate::data::GameData;
use crate::storage::StorageError;
use std::fs;

const PIE: &str = r#"(items: [(id: "pie", name: "pie", category: Food, sprite: "item_dagger", description: "Hot.",
    level: 1, price: 1, weight: 1, power: (Oneself, [Nourish(300)]))])"#;
const TOUGH_WOLVES: &str = r#"(creatures: [(id: "wolf", health: 250)])"#;
const WIDE_SEA: &str = "(generator: (sea: (share: (33, 34))))";

#[test]
fn a_save_and_its_journal_name_their_format_generator_release_and_mods() {
    let disk = Disk::new();
    play(&mut disk.begin_with(disk.data_with_mod("bakery", PIE), NAME).unwrap(), 1);
    let release = env!("CARGO_PKG_VERSION");
    let header = format!("(format:2,generator:2,origin:(release:\"{release}\",mods:[(name:\"bakery\"");
    assert!(unpack(&disk.newest("save-")).starts_with(&header));
    assert!(fs::read_to_string(disk.newest("journal-")).unwrap()[9..].starts_with(&header));
}

#[test]
fn a_journal_that_needs_a_missing_mod_refuses_the_hero_until_the_mod_is_back() {
    let disk = Disk::new();
    let bakery = disk.data_with_mod("bakery", PIE);
    let mut session = disk.begin_with(bakery.clone(), NAME).unwrap();
    play(&mut session, 1);
    wizard(&mut session, Wizard::Give("pie".into(), 1));
    let last = play(&mut session, 4)[3];
    drop(session);

    assert!(matches!(disk.refusal(), StorageError::MissingMod { name, .. } if name == "bakery"));
    let edited = disk.refusal_with(disk.data_with_mod("bakery", TOUGH_WOLVES));
    assert!(edited.to_string().contains("no item called \"pie\""), "{edited}");
    let session = disk.resume_with(bakery).unwrap();
    assert_eq!((session.hash(), log(&session)), (last, String::new()));
}

#[test]
fn a_journal_that_plays_differently_is_followed_only_up_to_that_command() {
    let disk = Disk::new();
    let mut session = disk.begin();
    let before_the_wolf = play(&mut session, 5)[4];
    wizard(&mut session, Wizard::Spawn("wolf".into()));
    play(&mut session, 2);
    drop(session);
    let journal = fs::read(disk.newest("journal-")).unwrap();

    let tough = disk.data_with_mod("tough", TOUGH_WOLVES);
    let session = disk.resume_with(tough.clone()).unwrap();
    assert_eq!(session.hash(), before_the_wolf);
    assert!(log(&session).contains("under other rules") && !log(&session).contains("damaged"));
    assert_eq!(disk.kept_aside(), [journal]);
    drop(session);
    assert_eq!(log(&disk.resume_with(tough).unwrap()), "");
}

#[test]
fn a_journal_that_plays_the_same_without_its_mod_is_followed_whole_and_the_mod_is_named() {
    let disk = Disk::new();
    let last = play(&mut disk.begin_with(disk.data_with_mod("tough", TOUGH_WOLVES), NAME).unwrap(), 5)[4];
    let session = disk.resume();
    assert_eq!(session.hash(), last);
    assert!(log(&session).contains("the mod \"tough\", which is not loaded"));
    assert!(disk.kept_aside().is_empty());
}

#[test]
fn a_real_death_that_is_only_in_the_journal_stands() {
    let disk = Disk::new();
    kill(&mut disk.begin());
    fs::remove_file(disk.newest("save-")).unwrap();
    assert!(disk.resume().view().ending().is_some());
}

#[test]
fn a_hero_on_modded_land_needs_that_mod_under_any_name() {
    let disk = Disk::new();
    let hash = disk.begin_with(disk.data_with_mod("isles", WIDE_SEA), NAME).unwrap().hash();
    assert!(matches!(disk.refusal(), StorageError::MissingMod { name, .. } if name == "isles"));
    assert_eq!(disk.resume_with(disk.data_with_mod("renamed", WIDE_SEA)).unwrap().hash(), hash);
}

#[test]
fn a_game_that_was_ever_modded_is_marked_in_its_record() {
    let disk = Disk::new();
    let mut session = disk.begin();
    session.reload(disk.data_with_mod("tough", TOUGH_WOLVES)).unwrap();
    session.reload(GameData::built_in()).unwrap();
    drop(session);
    kill(&mut disk.resume());
    let record = fs::read_dir(disk.home.path().join("records")).unwrap().next().unwrap().unwrap();
    assert!(fs::read_to_string(record.path()).unwrap().contains("Mods\n  tough\n"));
}
