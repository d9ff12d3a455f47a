//! Saving, journalling and resuming, and writes that fail.

use super::harness::{Disk, is_dead, kill, log, play, unpack};
use crate::storage::journal::Syncer;
use std::fs;
use std::sync::mpsc;
use std::time::Duration;

#[test]
fn a_saved_game_resumes_exactly_and_goes_on_the_same() {
    let disks = [Disk::new(), Disk::new()];
    let [mut session, mut twin] = disks.each_ref().map(Disk::begin);
    let disk = &disks[0];
    assert_eq!(play(&mut session, 30), play(&mut twin, 30));
    session.save().unwrap();
    drop(session);
    for journal in disk.files("journal-") {
        fs::remove_file(journal).unwrap();
    }

    let mut session = disk.resume();
    assert_eq!((session.hash(), log(&session)), (twin.hash(), String::new()));
    assert_eq!(play(&mut session, 30), play(&mut twin, 30));
}

#[test]
fn a_save_is_versioned_ron_that_names_content_by_id_and_holds_no_terrain() {
    let disk = Disk::new();
    drop(disk.begin());
    let text = unpack(&disk.newest("save-"));
    assert!(text.starts_with("(format:") && text.contains("generator:") && text.contains("\"mage\""));
    assert!(text.len() < 144 * 144 * 4, "{} bytes is room enough for the live window", text.len());
}

#[test]
fn the_journal_brings_back_every_command_after_crash_upon_crash() {
    let disk = Disk::new();
    let mut session = disk.begin();
    for _ in 0..3 {
        let last = play(&mut session, 15).pop().unwrap();
        drop(session);
        session = disk.resume();
        assert_eq!((session.hash(), log(&session)), (last, String::new()));
    }
}

#[test]
fn only_the_last_save_and_the_one_before_are_kept() {
    let disk = Disk::new();
    let mut session = disk.begin();
    for _ in 0..12 {
        play(&mut session, 2);
        session.save().unwrap();
    }
    play(&mut session, 2);
    assert_eq!((disk.files("save-").len(), disk.files("journal-").len()), (2, 2));
}

#[test]
fn a_crash_during_a_save_loses_nothing_and_its_litter_is_cleared() {
    let disk = Disk::new();
    let hashes = disk.crash_after_a_save();
    let whole = fs::read(disk.newest("save-")).unwrap();
    let half = disk.folder().join(".tmpAb12Cd");
    fs::write(&half, &whole[..whole.len() / 2]).unwrap();
    let mut session = disk.resume();
    assert_eq!((session.hash(), log(&session)), (hashes[10], String::new()));
    session.save().unwrap();
    assert!(!half.exists());
}

#[test]
fn death_is_saved_at_once() {
    let disk = Disk::new();
    kill(&mut disk.begin());
    assert!(is_dead(&disk.home.games::<crate::adventure::Game>().pop().unwrap().unwrap().state));
}

#[cfg(unix)]
#[test]
fn a_failed_save_is_reported_and_the_old_one_stays_whole_while_play_goes_on() {
    let disk = Disk::new();
    let mut session = disk.begin();
    let saved = play(&mut session, 5).pop().unwrap();
    session.save().unwrap();
    let before = disk.contents();

    disk.block();
    assert!(session.save().unwrap_err().to_string().starts_with("cannot write"));
    assert!(session.save_failure().is_some());
    assert!(!play(&mut session, 5).contains(&saved));
    assert_eq!(log(&session).matches("not being saved").count(), 1);
    drop(session);

    disk.unblock();
    assert!(disk.contents() == before);
    assert_eq!(disk.resume().hash(), saved);
}

#[cfg(unix)]
#[test]
fn commands_that_could_not_be_journalled_are_written_when_the_disk_comes_back() {
    let disk = Disk::new();
    let mut session = disk.begin();
    disk.block();
    play(&mut session, 5);
    assert!(session.save_failure().is_some());
    disk.unblock();
    let last = play(&mut session, 1)[0];
    drop(session);
    assert_eq!(disk.resume().hash(), last);
}

#[cfg(unix)]
#[test]
fn a_good_save_ends_the_warning() {
    let disk = Disk::new();
    let mut session = disk.begin();
    disk.block();
    assert!(session.save().is_err());
    disk.unblock();
    session.save().unwrap();
    assert_eq!(session.save_failure(), None);
}

/// The test holds the syncing thread inside its first sync, and so would hang if a request waited for one.
#[test]
fn requests_to_sync_never_wait_and_those_made_meanwhile_share_one_sync() {
    let (started, syncs) = mpsc::channel();
    let (release, gate) = mpsc::channel::<()>();
    let syncer = Syncer::start(Duration::ZERO, move || {
        started.send(()).unwrap();
        let _ = gate.recv();
        Ok(())
    })
    .unwrap();
    syncer.request().unwrap();
    syncs.recv().unwrap();
    for _ in 0..100 {
        syncer.request().unwrap();
    }
    drop(syncer);
    drop(release);
    assert_eq!(syncs.iter().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_failed_write_names_its_file_from_the_home_whatever_the_home_is_called() {
    let disk = Disk::under("C:\\Users\\Alice Smith\\home");
    let mut session = disk.begin();
    disk.block();
    play(&mut session, 1);
    let journal_failure = session.save_failure().unwrap().to_string();
    let save_failure = session.save().unwrap_err().to_string();
    for folder in ["hall", "pictures"] {
        fs::write(disk.home.path().join(folder), "").unwrap();
    }
    let life = crate::storage::Life { seed: 987654, ..session.life() };
    let failures = [
        (journal_failure, "/journal-2.txt"),
        (save_failure, "cannot write heroes/tester_"),
        (disk.home.enter_hall(&life).unwrap_err().to_string(), "a file in hall"),
        (disk.home.save_picture("card", "png", b"").unwrap_err().to_string(), "pictures/card-1.png"),
    ];
    for (message, name) in failures {
        assert!(
            message.contains(name) && !message.contains("Alice") && !message.contains("987654"),
            "{message}"
        );
    }
}
