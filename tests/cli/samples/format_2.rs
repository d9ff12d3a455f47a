//! Games that release 2 stored open whole, and play on. See the README beside the samples.

use super::comparing::{assert_same_reply, assert_values_kept, saved_state};
use crate::common::{Home, list, number};
use crate::talker::Talker;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

fn folder_of(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/format-2-games").join(name)
}

fn read_json(name: &str, file: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(folder_of(name).join(file)).unwrap()).unwrap()
}

/// Loads a game twice, so that the second time is from a save in today's format. Then plays `later` on it.
fn assert_opens_and_plays_on(name: &str, later: &str) {
    let home = Home::copy_of(&folder_of(name).join("home"));
    let old = read_json(name, "state.json");
    let mod_folder = folder_of(name).join("mod");
    let mut args = vec!["--load", old.get("id").unwrap_or(&old["name"]).as_str().unwrap()];
    if mod_folder.exists() {
        args.extend(["--data", mod_folder.to_str().unwrap()]);
    }
    let is_all_saved = name != "pending-journal";
    let saved = saved_state(&home);
    for _ in 0..2 {
        assert_same_reply(&home.play(&args, "state"), &old);
    }
    home.play(&args, "save");
    if is_all_saved {
        assert_values_kept(name, &saved_state(&home), &saved);
    }
    assert!(number(&home.play(&args, later)["turn"]) > number(&old["turn"]));
    assert!(home.named("damaged-").is_empty());
}

#[test]
fn a_hero_with_talents_and_places_won_opens_and_plays_on() {
    assert_opens_and_plays_on("veteran", "wait\nwait");
}

#[test]
fn a_hero_among_allies_and_fires_in_a_set_piece_opens_and_plays_on() {
    assert_opens_and_plays_on("set-piece", "wizard heal\nwait\nwait");
}

#[test]
fn a_hero_at_a_siege_opens_and_plays_on() {
    assert_opens_and_plays_on("siege", "wizard heal\nwait\nwizard days 10");
}

#[test]
fn a_hero_killed_with_a_journal_pending_opens_with_their_mod_and_all_of_it_played() {
    assert_opens_and_plays_on("pending-journal", "wait");
}

#[test]
fn a_holdout_between_two_waves_opens_and_plays_on() {
    assert_opens_and_plays_on("vigil", "sleep");
}

#[test]
fn a_hosted_town_opens_with_its_invite_and_gives_a_guest_their_seat() {
    let old = read_json("hosted", "state.json");
    let [home, guests_home] = ["home", "guest"].map(|it| Home::copy_of(&folder_of("hosted").join(it)));
    let (mut host, invite, _) = Talker::serve(&home, &["--load", old["id"].as_str().unwrap()]);
    assert_eq!(invite, read_json("hosted", "invite.json")["invite"]);
    let mut guest = Talker::start(&guests_home, &["script", "--join", &invite]);
    let new = guest.ask("state");
    for key in ["seat", "name", "day", "bag", "forum", "sites", "well"] {
        assert_eq!(new[key], old[key], "{key}");
    }
    assert_eq!(list(&host.ask("state")["citizens"]).len(), 40);
}
