//! Heroes across separate runs of the program: resuming, kills, damage and names.

use crate::common::{Home, list, number};
use crate::talker::Talker;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::Value;
use std::fs;
use std::io::{BufRead, Read};
use std::time::Duration;

const NEW: &[&str] = &["--seed", "1", "--name", "Ada"];
const LOAD: &[&str] = &["--load", "Ada"];

/// A script that is still reading. Dropping it kills it, with no chance to save.
fn start_script(home: &Home, args: &[&str]) -> Talker {
    Talker::start(home, &[&["script"], args].concat())
}

#[test]
fn a_game_played_in_two_sittings_is_the_same_as_in_one() {
    let half = "wait\n".repeat(30);
    let home = Home::new();
    let paused = home.play(NEW, &half);
    assert_eq!(home.state("Ada")["hash"], paused["hash"]);
    let finished = home.play(LOAD, &half);
    assert_ne!(finished["hash"], paused["hash"]);
    assert_eq!(finished["hash"], Home::new().play(NEW, &half.repeat(2))["hash"]);
}

#[test]
fn a_second_copy_is_refused_until_the_first_is_killed_and_then_nothing_is_lost() {
    let home = Home::new();
    let mut first = start_script(&home, NEW);
    first.tell("x");
    assert_eq!(first.read()["ok"], false, "even the shortest first line is answered at once");
    first.ask("wait");
    home.run(&["script", "--load", "Ada"], "wait").assert_refused(1, "another copy");
    assert_eq!(home.play(&["--seed", "1", "--name", "Bea"], "wait")["turn"], 1);
    let shown = first.ask("wait");
    assert_eq!(shown["turn"], 2);
    drop(first);
    assert_eq!(home.state("Ada")["hash"], shown["hash"]);
}

/// Gold counts the commands. Kills fall while loading, playing, saving and adding to the recording.
#[test]
fn kills_at_random_moments_lose_nothing_that_was_shown() {
    let home = Home::new();
    let mut random = Pcg32::seed_from_u64(1);
    let rounds = 20 * std::env::var("OUTMARCH_EFFORT").map_or(1, |times| times.parse().unwrap());
    let mut gold = number(&home.play(&[NEW, &["--wizard"]].concat(), "wizard peace\nwizard gold 0")["gold"]);
    for round in 0..rounds {
        let mut game = start_script(&home, LOAD);
        let mut lines = String::new();
        for more in 1..=150 {
            let other = ["wait", "save"][random.next_u32() as usize % 2];
            lines += &format!("wizard gold {}\n{other}\n", gold + more);
        }
        game.tell(&lines);
        let mut replies = String::new();
        let awaited = if round % 4 == 0 { 0 } else { random.next_u32() % 40 };
        for _ in 0..awaited {
            game.replies.read_line(&mut replies).unwrap();
        }
        let longest_delay = if awaited == 0 { 200_000 } else { 5000 };
        std::thread::sleep(Duration::from_micros((random.next_u32() % longest_delay).into()));
        game.child.kill().unwrap();
        game.replies.read_to_string(&mut replies).unwrap();
        drop(game);
        let shown = replies
            .lines()
            .rev()
            .find_map(|line| serde_json::from_str::<Value>(line).ok())
            .map_or(gold, |it| number(&it["gold"]));
        let after = home.state("Ada");
        gold = number(&after["gold"]);
        assert!(
            (shown..=shown + 1).contains(&gold) && list(&after["messages"]).is_empty(),
            "{shown} was shown: {after}"
        );
    }
    let recording = home.named("recording").remove(0);
    let verified = home.run(&["replay", recording.to_str().unwrap(), "--verify"], "").json();
    assert_eq!(verified["hash"], home.state("Ada")["hash"]);
    println!("{rounds} kills");
}

#[test]
fn a_save_cut_in_half_falls_back_says_so_and_is_kept() {
    let home = Home::new();
    let before = home.play(NEW, "wait\nsave\nwait\nwait");
    let newest = home.named("save-").pop().unwrap();
    let mut bytes = fs::read(&newest).unwrap();
    bytes.truncate(bytes.len() / 2);
    fs::write(&newest, &bytes).unwrap();

    let after = home.state("Ada");
    assert_eq!(after["hash"], before["hash"]);
    assert!(after["messages"].to_string().contains("damaged"), "{after}");
    assert_eq!(fs::read(&home.named("damaged-")[0]).unwrap(), bytes);
}

#[test]
fn a_recording_that_cannot_be_opened_is_kept_and_a_new_one_starts() {
    let home = Home::new();
    let before = home.play(NEW, "wait\nsave\nwait");
    let recording = home.named("recording").remove(0);
    let mut bytes = fs::read(&recording).unwrap();
    bytes.fill(b'?');
    fs::write(&recording, &bytes).unwrap();

    let after = home.state("Ada");
    assert!(
        after["hash"] == before["hash"] && after["messages"].to_string().contains("recording"),
        "{after}"
    );
    assert_eq!(fs::read(&home.named("damaged-")[0]).unwrap(), bytes);
    home.run(&["replay", recording.to_str().unwrap(), "--verify"], "").success();
}

#[test]
fn with_every_save_damaged_the_hero_is_refused_and_no_file_changes() {
    let home = Home::new();
    home.play(NEW, "wait");
    for save in home.named("save-") {
        fs::write(save, "rubbish").unwrap();
    }
    let before = home.contents();
    home.run(&["script", "--load", "Ada"], "wait").assert_refused(1, "damaged");
    assert_eq!(home.contents(), before);
}

#[test]
fn a_missing_hero_and_a_taken_name_are_refused() {
    let home = Home::new();
    home.run(&["script", "--load", "Ada"], "").assert_refused(1, "no hero called Ada");
    let before = home.play(NEW, "wait");
    home.run(&["script", "--seed", "2", "--name", "Ada"], "").assert_refused(1, "already a hero called Ada");
    assert_eq!(home.state("Ada")["hash"], before["hash"]);
}

#[test]
fn any_name_saves_and_loads_under_any_home() {
    let home = Home::under("Spiele ü/存档");
    let names = ["Who?", "李Жé", "a/b:c", "CON", "../x"];
    let saved = names.map(|name| home.play(&["--seed", "1", "--name", name], "wait"));
    for (name, saved) in names.into_iter().zip(saved) {
        let loaded = home.state(name);
        assert_eq!((&loaded["hash"], loaded["name"].as_str()), (&saved["hash"], Some(name)));
    }
    assert_eq!(fs::read_dir(home.path.join("heroes")).unwrap().count(), names.len());
    assert_eq!(fs::read_dir(home.path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn a_name_is_trimmed_and_one_that_cannot_be_seen_is_refused() {
    let home = Home::new();
    assert_eq!(home.play(&["--seed", "1", "--name", " Ada "], "wait")["name"], "Ada");
    assert_eq!(home.state(" Ada ")["turn"], 1);
    home.run(&[&["script"], NEW].concat(), "").assert_refused(1, "already a hero called Ada");
    home.run(&["script", "--seed", "1", "--name", "\u{200b}"], "").assert_refused(2, "1 to 40 characters");
}

#[test]
fn a_holdouts_journal_outlives_a_kill() {
    let home = Home::new();
    let mut game = start_script(&home, &["--holdout", "small", "--seed", "1"]);
    game.ask("draw");
    let shown = game.ask("wait 90");
    drop(game);
    let after = home.state(shown["id"].as_str().unwrap());
    assert!(after["hash"] == shown["hash"] && list(&after["messages"]).is_empty(), "{after}");
}
