//! `replay --verify`.

use crate::common::Home;
use serde_json::Value;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use zip::CompressionMethod::{Deflated, Stored};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

fn recording(home: &Home) -> PathBuf {
    home.named("recording").remove(0)
}

#[track_caller]
fn verified(home: &Home, path: &Path) -> Value {
    home.run(&["replay", path.to_str().unwrap(), "--verify"], "").json()
}

#[test]
fn five_hundred_free_actions_and_a_cancelled_prompt_replay_to_the_same_hash() {
    let home = Home::new();
    let free: String = (0..500).map(|gold| format!("wizard gold {gold}\n")).collect();
    let lines = format!("wait\n{free}enter alchemist\nleave\nwizard spawn plumach\nstep n\nwait");
    home.replies(&["--seed", "1", "--name", "Ada", "--wizard"], lines);
    let last = home.play(&["--load", "Ada"], "wait");
    assert_eq!(verified(&home, &recording(&home))["hash"], last["hash"]);
}

#[test]
fn a_holdout_and_a_bots_run_verify_too() {
    let home = Home::new();
    let last = home.play(&["--holdout", "distant", "--seed", "1"], "draw\nuse water\nsleep\nwait 90");
    assert_eq!(verified(&home, &recording(&home))["hash"], last["hash"]);
    let run = home.run(&["bot", "--seed", "3", "--turns", "1500", "--record", "run.omr"], "").json();
    assert_eq!(verified(&home, Path::new("run.omr"))["hash"], run["hash"]);
}

#[test]
fn other_rules_damage_and_other_files_fail_with_the_file_and_the_cause() {
    let home = Home::new();
    home.play(&["--seed", "1"], "down\nwait\nwait");
    let path = recording(&home);
    let scratch = home.scratch.path();
    let rules = include_str!("../../lib/gamedata/rules.ron");
    fs::write(scratch.join("rules.ron"), rules.replace(" asleep: ", " asleep: 0, // ")).unwrap();
    home.run(&["replay", path.to_str().unwrap(), "--verify", "--data", "."], "")
        .assert_refused(1, "no longer matches");

    let whole = fs::read(path).unwrap();
    let mut zeroed = whole.clone();
    zeroed[200..300].fill(0);
    let broken: [(&str, &[u8], &str); 4] = [
        ("zeroed.omr", &zeroed, "zeroed.omr is damaged"),
        ("cut.omr", &whole[..whole.len() - 9], "cut.omr is damaged: it ends"),
        ("text.omr", b"hello", "text.omr is damaged: it is not a recording"),
        ("report.zip", &whole, "report.zip is damaged"),
    ];
    for (name, bytes, words) in broken {
        fs::write(scratch.join(name), bytes).unwrap();
        home.run(&["replay", name, "--verify"], "").assert_refused(1, words);
    }
    home.run(&["replay", "absent.omr"], "").assert_refused(1, "absent.omr");
}

#[test]
fn a_recording_with_a_chunk_taken_out_does_not_verify() {
    let home = Home::new();
    home.run(&["bot", "--seed", "3", "--turns", "300", "--record", "run.omr", "--snapshot-every", "50"], "")
        .success();
    let path = home.scratch.path().join("run.omr");
    let mut bytes = fs::read(&path).unwrap();
    let after =
        |start: usize| start + 16 + u32::from_le_bytes(bytes[start + 12..][..4].try_into().unwrap()) as usize;
    let second = after(bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    bytes.drain(second..after(second));
    fs::write(&path, bytes).unwrap();
    home.run(&["replay", "run.omr", "--verify"], "").assert_refused(1, "no longer matches");
}

#[test]
fn a_report_that_was_unzipped_and_zipped_again_still_opens() {
    let home = Home::new();
    home.play(&["--seed", "1"], "wait\nwait");
    let original = recording(&home);
    let files = [("note.txt", b"A note".to_vec()), ("recording.omr", fs::read(&original).unwrap())];
    for (folder, method) in [("", Deflated), ("report-1/", Deflated), ("report-1\\", Stored)] {
        let mut zip = ZipWriter::new(File::create(home.scratch.path().join("again.zip")).unwrap());
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file("__MACOSX/._recording.omr", options).unwrap();
        for (name, bytes) in &files {
            zip.start_file(format!("{folder}{name}"), options).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap();
        assert_eq!(verified(&home, Path::new("again.zip")), verified(&home, &original));
    }
}
