//! A recording's chunks, and damage to them.

use super::harness::{Disk, edit_file, log, play};
use crate::adventure::Game;
use crate::data::GameData;
use crate::session::Replay;
use crate::storage::Recording;
use std::fs;
use std::ops::Range;

/// Leaves a recording of an empty chunk, then four of five commands each. Returns the hash at the end.
fn record_chunks(disk: &Disk) -> u64 {
    let mut session = disk.begin();
    for _ in 0..4 {
        play(&mut session, 5);
        session.save().unwrap();
    }
    session.hash()
}

fn open(disk: &Disk) -> Recording {
    Recording::open(&disk.newest("recording").into()).unwrap()
}

/// The number of the last command of each sound chunk.
fn chunk_ends(recording: &Recording) -> Vec<u64> {
    recording.frames.iter().map(|frame| frame.commands.end).collect()
}

/// Zeroes the bytes that `place` picks, given where the third chunk is. Then plays on, and returns the chunks left.
fn chunks_after_zeroing(place: impl Fn(Range<usize>) -> Range<usize>) -> Vec<u64> {
    let disk = Disk::new();
    let hash = record_chunks(&disk);
    let third = open(&disk).frames[2].bytes.clone();
    let zeroed = place(third.start as usize..third.end as usize);
    let damaged = edit_file(&disk.newest("recording"), |bytes| bytes[zeroed].fill(0));
    assert!(open(&disk).damage.is_some() && open(&disk).is_of::<Game>());

    let mut session = disk.resume();
    assert_eq!(session.hash(), hash);
    assert!(log(&session).contains("Part of the recording is damaged"));
    play(&mut session, 5);
    session.save().unwrap();
    drop(session);
    assert_eq!(log(&disk.resume()), "");
    assert_eq!(disk.kept_aside(), [damaged]);

    let mended = open(&disk);
    assert!(
        mended.damage.is_none() && (0..mended.frames.len()).all(|index| mended.chunk::<Game>(index).is_ok())
    );
    chunk_ends(&mended)
}

#[test]
fn damage_within_a_chunk_loses_only_that_chunk() {
    assert_eq!(chunks_after_zeroing(|third| third.start + 100..third.start + 200), [0, 5, 15, 20, 25]);
    assert_eq!(chunks_after_zeroing(|third| third.start..third.start + 8), [0, 5, 15, 20, 25]);
}

#[test]
fn damage_across_the_start_of_a_chunk_loses_only_the_two_that_it_touches() {
    assert_eq!(chunks_after_zeroing(|third| third.start - 100..third.start + 100), [0, 15, 20, 25]);
}

#[test]
fn a_damaged_first_line_loses_no_chunk() {
    assert_eq!(chunks_after_zeroing(|_| 0..10), [0, 5, 10, 15, 20, 25]);
}

#[test]
fn a_recording_that_has_lost_its_end_is_told_of() {
    let disk = Disk::new();
    record_chunks(&disk);
    edit_file(&disk.newest("recording"), |bytes| bytes.truncate(bytes.len() - 50));
    assert!(log(&disk.resume()).contains("Part of the recording is damaged"));
    assert_eq!(log(&disk.resume()), "");
}

#[test]
fn a_chunk_torn_by_a_crash_before_its_save_is_written_again_from_the_journal() {
    let disk = Disk::new();
    let hash = record_chunks(&disk);
    fs::remove_file(disk.newest("save-")).unwrap();
    edit_file(&disk.newest("recording"), |bytes| bytes.truncate(bytes.len() - 50));
    let mut session = disk.resume();
    session.save().unwrap();
    assert_eq!((session.hash(), log(&session)), (hash, String::new()));
    assert_eq!(chunk_ends(&open(&disk)), [0, 5, 10, 15, 20]);
}

#[test]
fn another_games_longer_recording_is_kept_aside_and_never_replaces_the_hero() {
    let other = Disk::new();
    record_chunks(&other);
    let disk = Disk::new();
    let mut session = disk.begin();
    play(&mut session, 3);
    session.save().unwrap();
    let hash = session.hash();
    drop(session);
    fs::copy(other.newest("recording"), disk.newest("recording")).unwrap();
    assert_eq!(disk.resume().hash(), hash);
    assert_eq!(disk.kept_aside(), [fs::read(other.newest("recording")).unwrap()]);
}

/// Records saves of one command each until snapshots have grown sparse. Returns the hash after each command.
fn record_until_sparse(disk: &Disk) -> Vec<u64> {
    let mut session = disk.begin();
    let mut hashes = vec![session.hash()];
    while open(disk).frames.iter().filter(|frame| !frame.has_snapshot).count() < 8 {
        hashes.extend(play(&mut session, 1));
        session.save().unwrap();
    }
    hashes
}

#[test]
fn chunks_with_no_snapshot_are_played_sought_in_and_restored_from() {
    let disk = Disk::new();
    let hashes = record_until_sparse(&disk);
    let (mut replay, mut session) = Replay::<Game>::open(open(&disk), GameData::built_in()).unwrap();
    while replay.step(&mut session).unwrap() {}
    assert_eq!((replay.mismatch, replay.checked.by_hash + 1), (None, hashes.len() as u64));
    for (goal, &hash) in hashes.iter().enumerate().rev().take(9) {
        replay.seek(&mut session, goal as u64).unwrap();
        assert_eq!(session.hash(), hash);
    }
    for file in [disk.files("save-"), disk.files("journal-")].concat() {
        fs::remove_file(file).unwrap();
    }
    assert_eq!(Some(&disk.resume().hash()), hashes.last());
}

#[test]
fn damage_to_a_chunk_with_no_snapshot_reaches_only_as_far_as_the_next_snapshot() {
    let disk = Disk::new();
    let last = record_until_sparse(&disk).len() as u64 - 1;
    // The first chunk after a game is opened always has one.
    let mut session = disk.resume();
    play(&mut session, 5);
    session.save().unwrap();
    drop(session);
    let frames = open(&disk).frames;
    let broken = &frames[frames.len() - 4];
    edit_file(&disk.newest("recording"), |bytes| bytes[broken.bytes.start as usize + 30] ^= 1);
    let ends = chunk_ends(&open(&disk));
    assert_eq!(ends[ends.len() - 2..], [last - 3, last + 5]);
}

#[test]
fn a_kill_before_a_background_save_is_written_loses_nothing() {
    let disk = Disk::new();
    let mut session = disk.begin();
    play(&mut session, 10);
    let before = disk.contents();
    session.autosave();
    let last = play(&mut session, 10)[9];
    drop(session);
    assert!(!before.contains_key(&disk.newest("save-")));
    fs::remove_file(disk.newest("save-")).unwrap();
    for (path, bytes) in before {
        fs::write(path, bytes).unwrap();
    }
    let session = disk.resume();
    assert_eq!((session.hash(), log(&session)), (last, String::new()));
}
