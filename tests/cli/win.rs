//! A whole game, won by the bot. `docs/cli.md` has the command that records it afresh.

use crate::common::{Home, number};

const WIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/win.omr");

/// Only a wizard's game obeys a wizard command, and a refused command fails the check.
#[test]
fn the_game_can_be_won_with_no_wizard_command() {
    let replayed = Home::new().run(&["replay", WIN, "--verify"], "").json();
    assert!(replayed["outcome"] == "won" && replayed["wizard"] == false, "{replayed}");

    // The first chunk counts the commands that came before it.
    let recording = std::fs::read(WIN).unwrap();
    let chunks = recording.splitn(2, |&byte| byte == b'\n').nth(1).unwrap();
    assert_eq!(chunks[..8], [0; 8], "it does not start at the beginning of the game");
}

#[test]
fn a_wizards_unfinished_game_is_not_taken_for_a_win() {
    let home = Home::new();
    home.play(&["--seed", "1", "--wizard"], "wait");
    let recording = home.named("recording").remove(0);
    let replayed = home.run(&["replay", recording.to_str().unwrap(), "--verify"], "").json();
    assert!(replayed["outcome"] == "alive" && replayed["wizard"] == true, "{replayed}");
}

#[test]
fn fewer_snapshots_make_a_smaller_recording_of_the_same_run() {
    let home = Home::new();
    let recorded = |every: &str| {
        let bot = ["bot", "--seed", "3", "--turns", "1500", "--record", "run.omr", "--snapshot-every", every];
        let run = home.run(&bot, "").json();
        let replayed = home.run(&["replay", "run.omr", "--verify"], "").json();
        assert!(run["hash"] == replayed["hash"] && number(&replayed["commands"]) > 1000);
        (replayed, home.scratch.path().join("run.omr").metadata().unwrap().len())
    };
    let (dense, dense_bytes) = recorded("100");
    let (sparse, sparse_bytes) = recorded("1000");
    assert_eq!(dense, sparse);
    assert!(sparse_bytes * 4 < dense_bytes, "{sparse_bytes} bytes against {dense_bytes}");
    home.run(&["bot", "--seed", "3", "--record", "run.omr", "--snapshot-every", "0"], "")
        .assert_refused(2, "--snapshot-every");
}
