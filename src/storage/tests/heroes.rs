//! Names, folders and locks.

use super::harness::{Disk, NAME, log, play};
use crate::adventure::Game;
use crate::data::GameData;
use crate::session::Session;
use crate::storage::{SavedState, StorageError, entries_of};
use std::fs;

#[test]
fn a_hero_in_use_cannot_be_opened_until_it_is_let_go() {
    let disk = Disk::new();
    let mut first = disk.begin();
    let last = play(&mut first, 3)[2];
    assert!(matches!(disk.refusal(), StorageError::InUse(_)));
    assert!(disk.begin_as(NAME).is_err());
    assert!(disk.begin_as("Somebody else").is_ok());
    drop(first);

    let second = disk.resume();
    assert_eq!(second.hash(), last);
    assert!(matches!(disk.refusal(), StorageError::InUse(_)));
}

#[test]
fn a_new_hero_never_replaces_an_old_one() {
    let disk = Disk::new();
    let hashes = disk.crash_after_a_save();
    assert!(matches!(disk.begin_as(NAME), Err(StorageError::NameTaken(_))));
    assert_eq!(disk.resume().hash(), hashes[10]);
    assert_eq!(disk.home.free_name::<Game>(NAME), format!("{NAME} 2"));
}

#[test]
fn any_name_works_under_any_home_and_never_reaches_a_file_name_unescaped() {
    let disk = Disk::under("Spiele ü/存档");
    let longest = "𝔚".repeat(40);
    let mut names = ["Who?", "Who*", "who?", "a/b:c", "CON", "../x", "李Жé", ".", "\" \\", &longest];
    let hashes = names.map(|name| {
        let mut session = disk.begin_as(name).unwrap();
        session.save().unwrap();
        play(&mut session, 2)[1]
    });
    assert_eq!(names.map(|name| disk.resume_as(name).unwrap().hash()), hashes);

    let heroes: Vec<_> = disk.home.games::<Game>().into_iter().map(Result::unwrap).collect();
    let mut listed: Vec<_> = heroes.iter().map(|hero| hero.state.key()).collect();
    listed.sort();
    names.sort();
    assert_eq!(listed, names);

    let home = disk.root.path().join("Spiele ü/存档");
    assert_eq!(entries_of(home.parent().unwrap()).unwrap(), std::slice::from_ref(&home));
    let folders = entries_of(&home.join("heroes")).unwrap();
    assert_eq!(folders.len(), names.len());
    for folder in &folders {
        // Lower case alone, so that no two collide where file names ignore case.
        let name = folder.file_name().unwrap().to_str().unwrap();
        assert!(name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '_')) && name != "con");
    }
}

#[test]
fn a_blank_overlong_or_broken_name_is_refused_and_stores_nothing() {
    let disk = Disk::new();
    for name in ["", "  ", "\u{200b}", "\u{3164} \u{feff}", "a\u{2028}b", "a\nb", "a\0", &"x".repeat(41)] {
        assert!(matches!(disk.begin_as(name), Err(StorageError::BadName)), "{name:?}");
    }
    assert!(matches!(disk.resume_as("Nobody"), Err(StorageError::NoSuchHero(_))));
    assert!(entries_of(disk.root.path()).unwrap().is_empty());
}

#[test]
fn a_home_that_cannot_be_made_is_reported_without_its_path() {
    let disk = Disk::under("in the way/home");
    fs::write(disk.root.path().join("in the way"), "").unwrap();
    let error = disk.begin_as(NAME).err().unwrap();
    assert!(error.to_string().starts_with("cannot create heroes/tester_") && error.is_about_home());
    assert!(!error.to_string().contains("in the way"), "{error}");
    assert!(disk.home.games::<Game>().is_empty());
}

#[test]
fn stray_files_among_the_heroes_are_ignored() {
    let disk = Disk::new();
    let hash = disk.begin().hash();
    fs::write(disk.folder().with_file_name(".DS_Store"), "x").unwrap();
    fs::create_dir(disk.folder().with_file_name("empty")).unwrap();
    fs::write(disk.folder().join("save-x.ron.gz"), "x").unwrap();
    assert!(matches!(disk.home.games::<Game>()[..], [Ok(_)]));
    assert_eq!(disk.resume().hash(), hash);
}

#[test]
fn a_name_is_trimmed_and_found_again_however_it_is_typed() {
    let disk = Disk::new();
    assert_eq!(disk.begin_as(" O'Neil\u{200b} ").unwrap().key(), "O'Neil");
    assert!(matches!(disk.begin_as("O'Neil "), Err(StorageError::NameTaken(_))));
    for typed in ["O'Neil", " O'Neil ", "O’Neil"] {
        assert_eq!(disk.resume_as(typed).unwrap().key(), "O'Neil");
    }
}

#[test]
fn a_renamed_folder_opens_by_the_heros_name() {
    let disk = Disk::new();
    let hashes = disk.crash_after_a_save();
    fs::rename(disk.folder(), disk.folder().with_file_name("My best run")).unwrap();
    assert_eq!(disk.resume().hash(), hashes[10]);
    assert_eq!(disk.home.free_name::<Game>(NAME), format!("{NAME} 2"));
    assert!(!disk.folder().exists());
}

#[test]
fn each_listed_game_opens_its_own_folder_when_one_is_a_copy() {
    let disk = Disk::new();
    let backed_up = disk.crash_after_a_save()[10];
    let backup = disk.folder().with_file_name("backup");
    fs::create_dir(&backup).unwrap();
    for file in disk.files("") {
        fs::copy(&file, backup.join(file.file_name().unwrap())).unwrap();
    }
    let latest = play(&mut disk.resume(), 3)[2];

    let mut opened = Vec::new();
    for game in disk.home.games::<Game>().into_iter().map(Result::unwrap) {
        let name = game.unusual_folder_name();
        opened.push((
            name,
            Session::<Game>::open_folder(&disk.home, GameData::built_in(), game.folder).unwrap().hash(),
        ));
    }
    opened.sort();
    assert_eq!(opened, [(None, latest), (Some("backup".into()), backed_up)]);
    assert_eq!(disk.resume().hash(), latest);
}

#[test]
fn with_its_saves_moved_away_a_hero_keeps_the_name_and_is_restored_by_the_recording() {
    for prefixes in [&["save-"][..], &["save-", "journal-"]] {
        let disk = Disk::new();
        let hashes = disk.crash_after_a_save();
        for file in prefixes.iter().flat_map(|prefix| disk.files(prefix)) {
            fs::remove_file(file).unwrap();
        }
        let before = disk.contents();
        assert!(matches!(disk.begin_as(NAME), Err(StorageError::NameTaken(_))));
        assert!(disk.contents() == before);
        assert!(matches!(disk.home.games::<Game>()[..], [Ok(_)]));

        let session = disk.resume();
        let expected = if prefixes.contains(&"journal-") { hashes[0] } else { hashes[10] };
        assert_eq!(session.hash(), expected);
        assert!(log(&session).contains("restored from its recording"));
        drop(session);
        assert_eq!(log(&disk.resume()), "");
    }
}

#[test]
fn a_new_hero_keeps_aside_what_is_left_of_one_that_cannot_be_restored() {
    let disk = Disk::new();
    disk.crash_after_a_save();
    for save in disk.files("save-") {
        fs::remove_file(save).unwrap();
    }
    fs::write(disk.newest("recording"), "rubbish").unwrap();
    let mut leftovers: Vec<_> = disk.contents().into_values().collect();
    let hash = disk.begin().hash();
    let mut kept = disk.kept_aside();
    leftovers.sort();
    kept.sort();
    assert!(kept == leftovers && kept.len() == 3);
    assert_eq!(disk.resume().hash(), hash);
}
