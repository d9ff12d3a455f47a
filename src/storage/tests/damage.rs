//! Saves and journals that are damaged, or from a newer release.

use super::harness::{Disk, edit_file, log, pack, play, unpack};
use crate::storage::{LARGEST_FILE, StorageError};
use std::fs;

/// The hero must come back whole from the save before, with a notice, and only once.
#[track_caller]
fn assert_falls_back(damage: impl FnOnce(&std::path::Path)) {
    let disk = Disk::new();
    let hashes = disk.crash_after_a_save();
    damage(&disk.newest("save-"));
    let damaged = fs::read(disk.newest("save-")).unwrap();
    assert!(disk.home.games::<crate::adventure::Game>()[0].is_ok(), "the title still lists the hero");

    let mut session = disk.resume();
    assert_eq!(session.hash(), hashes[10]);
    assert!(log(&session).contains("The last save is damaged"));
    let last = play(&mut session, 3)[2];
    drop(session);

    let mut session = disk.resume();
    assert_eq!((session.hash(), log(&session)), (last, String::new()));
    for _ in 0..3 {
        session.save().unwrap();
    }
    assert!(disk.kept_aside() == [damaged]);
}

#[test]
fn a_cut_save_falls_back() {
    assert_falls_back(|save| _ = edit_file(save, |bytes| bytes.truncate(bytes.len() / 2)));
    assert_falls_back(|save| _ = edit_file(save, |bytes| _ = bytes.pop()));
}

#[test]
fn a_garbled_save_falls_back() {
    assert_falls_back(|save| _ = edit_file(save, |bytes| bytes[200] ^= 0x10));
    assert_falls_back(|save| _ = edit_file(save, |bytes| bytes.fill(0)));
    assert_falls_back(|save| pack(save, "(format:1,generator:1,state:(what:\"ever\"))"));
}

#[test]
fn an_empty_save_falls_back() {
    assert_falls_back(|save| _ = edit_file(save, Vec::clear));
}

#[test]
fn a_save_nested_too_deeply_falls_back() {
    for bracket in ["[", "(", "Some("] {
        assert_falls_back(|save| {
            pack(save, &format!("(format:1,generator:1,state:{}", bracket.repeat(50_000)))
        });
    }
}

#[test]
fn a_save_is_read_up_to_64_mib_unpacked_and_no_further() {
    assert_eq!(LARGEST_FILE, 64 * 1024 * 1024);
    let disk = Disk::new();
    let hash = disk.begin().hash();
    fs::remove_file(&disk.files("save-")[0]).unwrap();
    let save = disk.newest("save-");
    let mut text = unpack(&save);
    text += &" ".repeat(LARGEST_FILE as usize - text.len());
    pack(&save, &text);
    assert_eq!(disk.resume().hash(), hash);
    pack(&save, &(text + " "));
    assert!(disk.refusal().to_string().contains("64 MiB"));
}

#[test]
fn a_second_damaged_save_does_not_replace_the_first_that_was_kept() {
    let disk = Disk::new();
    let hash = disk.begin().hash();
    for rubbish in ["first", "second"] {
        fs::write(disk.newest("save-"), rubbish).unwrap();
        assert_eq!(disk.resume().hash(), hash);
    }
    assert_eq!(disk.kept_aside(), [b"first".to_vec(), b"second".to_vec()]);
}

#[test]
fn with_every_save_damaged_the_hero_is_refused_and_nothing_is_touched() {
    let disk = Disk::new();
    disk.crash_after_a_save();
    for save in disk.files("save-") {
        edit_file(&save, Vec::clear);
    }
    assert!(matches!(disk.refusal(), StorageError::Damaged { .. }));
    assert!(matches!(disk.home.games::<crate::adventure::Game>()[..], [Err(StorageError::Damaged { .. })]));
}

#[test]
fn a_save_from_a_newer_release_is_refused_and_left_untouched() {
    for versions in ["format:999,generator:1", "format:1,generator:999"] {
        let disk = Disk::new();
        disk.crash_after_a_save();
        pack(
            &disk.newest("save-"),
            &format!("({versions},novel:[1],state:(shape:Unknown(3),of:{{1:\"a\"}}))"),
        );
        assert!(matches!(disk.refusal(), StorageError::Newer(_)));
        assert!(matches!(disk.home.games::<crate::adventure::Game>()[..], [Err(StorageError::Newer(_))]));
    }
}

#[test]
fn a_save_that_names_missing_content_is_refused_and_says_what() {
    let disk = Disk::new();
    drop(disk.begin());
    let save = disk.newest("save-");
    pack(&save, &unpack(&save).replace("\"mage\"", "\"juggler\""));
    assert!(disk.refusal().to_string().contains("juggler"));
}

#[test]
fn a_torn_last_line_of_the_journal_loses_only_that_command() {
    for cut in [1, 6] {
        let disk = Disk::new();
        let hashes = disk.crash_after_a_save();
        edit_file(&disk.newest("journal-"), |bytes| bytes.truncate(bytes.len() - cut));
        let mut session = disk.resume();
        assert_eq!(session.hash(), hashes[9]);

        let last = play(&mut session, 3)[2];
        drop(session);
        let session = disk.resume();
        assert_eq!((session.hash(), log(&session)), (last, String::new()));
    }
}

#[test]
fn a_garbled_journal_is_followed_up_to_the_damage_with_a_notice_and_kept_aside() {
    // The first line is the header.
    let changes: [fn(&mut Vec<String>); 3] = [
        |lines| lines[5] = "\0\0\u{fffd}".into(),
        |lines| lines[5] = format!("{} Descend", lines[5].rsplit_once(' ').unwrap().0),
        |lines| _ = lines.remove(5),
    ];
    for change in changes {
        let disk = Disk::new();
        let hashes = disk.crash_after_a_save();
        let garbled = edit_file(&disk.newest("journal-"), |bytes| {
            let mut lines = str::from_utf8(bytes).unwrap().lines().map(String::from).collect();
            change(&mut lines);
            *bytes = (lines.join("\n") + "\n").into();
        });
        let mut session = disk.resume();
        assert_eq!(session.hash(), hashes[4]);
        assert!(log(&session).contains("The journal is damaged"));
        assert_eq!(disk.kept_aside(), [garbled]);

        let last = play(&mut session, 3)[2];
        drop(session);
        assert_eq!(disk.resume().hash(), last);
    }
}

#[test]
fn a_damaged_save_whose_earlier_journal_is_gone_is_made_up_for_by_the_recording() {
    let disk = Disk::new();
    let hashes = disk.crash_after_a_save();
    edit_file(&disk.newest("save-"), Vec::clear);
    fs::remove_file(&disk.files("journal-")[0]).unwrap();
    let session = disk.resume();
    assert_eq!(session.hash(), hashes[10]);
    assert!(log(&session).contains("The recording reaches further"));
}

#[test]
fn with_the_recording_gone_too_it_says_that_turns_were_lost() {
    let disk = Disk::new();
    disk.crash_after_a_save();
    edit_file(&disk.newest("save-"), Vec::clear);
    fs::remove_file(&disk.files("journal-")[0]).unwrap();
    fs::remove_file(disk.newest("recording")).unwrap();
    assert!(log(&disk.resume()).contains("after turn 0 is lost"));
}

#[test]
fn a_journal_zeroed_by_a_power_cut_is_told_and_kept_aside() {
    for sound_lines in [0, 5] {
        let disk = Disk::new();
        let hashes = disk.crash_after_a_save();
        let zeroed = edit_file(&disk.newest("journal-"), |bytes| {
            let sound: usize =
                bytes.split_inclusive(|&byte| byte == b'\n').take(sound_lines).map(<[u8]>::len).sum();
            bytes[sound..].fill(0);
        });
        let session = disk.resume();
        assert_eq!(session.hash(), hashes[sound_lines.saturating_sub(1)]);
        assert!(log(&session).contains("The journal is damaged"));
        assert_eq!(disk.kept_aside(), [zeroed]);
    }
}
