//! Names, folders and locks.

use super::harness::{Disk, NAME, name_of, play};
use crate::storage::{StorageError, entries_of};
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
    assert_eq!(disk.home.free_name::<crate::adventure::Game>(NAME), format!("{NAME} 2"));
}

#[test]
fn any_name_works_under_any_home_and_never_reaches_a_file_name_unescaped() {
    let (disk, longest) = (Disk::under("Spiele ü/存档"), "𝔚".repeat(40));
    let mut names = ["Who?", "Who*", "who?", "a/b:c", "CON", "../x", "李Жé", ".", "\" \\", &longest];
    let hashes = names.map(|name| {
        let mut session = disk.begin_as(name).unwrap();
        session.save().unwrap();
        play(&mut session, 2)[1]
    });
    assert_eq!(names.map(|name| disk.resume_as(name).unwrap().hash()), hashes);

    let heroes: Vec<_> =
        disk.home.games::<crate::adventure::Game>().into_iter().map(Result::unwrap).collect();
    let mut listed: Vec<_> = heroes.iter().map(|hero| name_of(&hero.state)).collect();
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
    for name in ["", "  ", "a\nb", "a\0", &"x".repeat(41)] {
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
    assert!(disk.home.games::<crate::adventure::Game>().is_empty());
}

#[test]
fn stray_files_among_the_heroes_are_ignored() {
    let disk = Disk::new();
    let hash = disk.begin().hash();
    fs::write(disk.folder().with_file_name(".DS_Store"), "x").unwrap();
    fs::create_dir(disk.folder().with_file_name("empty")).unwrap();
    fs::write(disk.folder().join("save-x.ron.gz"), "x").unwrap();
    assert!(matches!(disk.home.games::<crate::adventure::Game>()[..], [Ok(_)]));
    assert_eq!(disk.resume().hash(), hash);
}
