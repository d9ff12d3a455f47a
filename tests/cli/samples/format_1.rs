//! Heroes that release 1 stored open whole, in the same world, and play on. See the README beside the samples.

use super::comparing::{assert_same_reply, assert_values_kept, saved_state};
use crate::common::{Home, number, position};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A copy of one sample's home.
struct Sample {
    home: Home,
    folder: PathBuf,
    hero: &'static str,
    mod_folder: Option<String>,
}

impl Sample {
    fn copy(name: &str, hero: &'static str) -> Sample {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/format-1-heroes").join(name);
        let mod_folder = Some(folder.join("mod")).filter(|it| it.exists()).map(|it| it.display().to_string());
        Sample { home: Home::copy_of(&folder.join("home")), folder, hero, mod_folder }
    }

    fn load_args(&self) -> Vec<&str> {
        let mut args = vec!["--load", self.hero];
        if let Some(mod_folder) = &self.mod_folder {
            args.extend(["--data", mod_folder]);
        }
        args
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.join(file)).unwrap()
    }

    /// Release 1's reply to `state`.
    fn old_reply(&self) -> Value {
        serde_json::from_str(&self.read("state.json")).unwrap()
    }
}

type Offset = (i64, i64);

/// Steps that try every grid of a map, each with the offset from the start where it should leave the hero.
struct Tour {
    grids: BTreeMap<Offset, char>,
    tried: BTreeSet<Offset>,
    steps: Vec<(&'static str, Offset)>,
}

impl Tour {
    fn of(map: &str) -> Tour {
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(map.lines()) {
            cells.extend((0..).zip(row.chars()).map(|(x, symbol)| (x, y, symbol)));
        }
        let &(start_x, start_y, _) = cells.iter().find(|(_, _, symbol)| *symbol == '@').unwrap();
        let grids = cells.into_iter().map(|(x, y, symbol)| ((x - start_x, y - start_y), symbol)).collect();
        let mut tour = Tour { grids, tried: BTreeSet::new(), steps: Vec::new() };
        tour.explore((0, 0));
        tour
    }

    fn explore(&mut self, (x, y): Offset) {
        let ways = [("n", "s", 0, -1), ("e", "w", 1, 0), ("s", "n", 0, 1), ("w", "e", -1, 0)];
        for (out, back, dx, dy) in ways {
            let next = (x + dx, y + dy);
            let is_new = self.tried.insert(next);
            match self.grids.get(&next) {
                Some('.') if is_new => {
                    self.steps.push((out, next));
                    self.explore(next);
                    self.steps.push((back, (x, y)));
                }
                Some('#' | '^') if is_new => self.steps.push((out, (x, y))),
                _ => {}
            }
        }
    }
}

fn assert_same_grids(sample: &Sample) {
    let tour = Tour::of(&sample.read("grids.txt"));
    assert!(tour.steps.len() > 50);
    let steps: String = tour.steps.iter().map(|(way, _)| format!("step {way}\n")).collect();
    let replies = sample.home.replies(&sample.load_args(), format!("wizard peace\nwizard heal\n{steps}"));
    assert_eq!(replies.len(), tour.steps.len() + 2);
    let (x, y) = position(&replies[0]);
    for ((way, (dx, dy)), reply) in tour.steps.iter().zip(&replies[2..]) {
        assert_eq!(position(reply), (x + dx, y + dy), "after step {way}: {}", reply["error"]);
    }
}

/// Loads the hero twice, so that the second time is from a save in today's format.
fn assert_opens_and_plays_on(sample: &Sample) {
    let old = sample.old_reply();
    for _ in 0..2 {
        assert_same_reply(&sample.home.play(&sample.load_args(), "state"), &old);
    }
    let later = sample.home.play(&sample.load_args(), "wizard heal\nwait\nwait\nwait");
    assert!(later["outcome"] == "alive" && number(&later["turn"]) > number(&old["turn"]), "{later}");
    assert_same_grids(sample);
}

#[test]
fn a_hero_deep_in_a_dungeon_opens_and_plays_on() {
    assert_opens_and_plays_on(&Sample::copy("dungeon", "Delver"));
}

#[test]
fn a_hero_who_has_won_a_place_back_opens_and_can_shop_there() {
    let sample = Sample::copy("won-back", "Reeve");
    assert_opens_and_plays_on(&sample);
    let inside = sample.home.play(&sample.load_args(), "step e\nstep e\nenter general_store");
    assert!(inside["place"] == "False Dawn" && inside["dialog"].is_object(), "{inside}");
}

#[test]
fn a_hero_on_modded_land_opens_and_plays_on_with_the_mod() {
    assert_opens_and_plays_on(&Sample::copy("modded", "Islander"));
}

#[test]
fn a_hero_killed_with_a_journal_pending_opens_with_all_of_it_played() {
    assert_opens_and_plays_on(&Sample::copy("pending-journal", " Pending "));
}

/// Covers what no reply shows: moods, statuses, unseen creatures, other floors and open gates.
#[test]
fn saving_again_keeps_every_value_that_release_1_saved() {
    for (name, hero) in [("dungeon", "Delver"), ("won-back", "Reeve"), ("modded", "Islander")] {
        let sample = Sample::copy(name, hero);
        // Format 1 counted a place's jobs only to seed its next offer, which the day now does.
        let state = || saved_state(&sample.home).replace("jobs_taken:{1:1}", "jobs_taken:{1}");
        let old = state();
        sample.home.play(&sample.load_args(), "save");
        assert_values_kept(name, &state(), &old);
    }
}

#[test]
fn a_name_that_has_spaces_round_it_is_also_found_without_them() {
    assert_eq!(Sample::copy("pending-journal", "Pending").home.state("Pending")["name"], " Pending ");
}

/// Loads the pending sample under a mod that changes the wolf of its journal, and checks that this is told.
fn load_with_other_wolves(fields: &str) -> Value {
    let sample = Sample::copy("pending-journal", " Pending ");
    let journal = fs::read(sample.home.named("journal-").pop().unwrap()).unwrap();
    let patch = format!("(creatures: [(id: \"wolf\", {fields})])");
    fs::write(sample.home.scratch.path().join("wolves.patch.ron"), patch).unwrap();
    let reply = sample.home.play(&["--load", " Pending ", "--data", "."], "state");
    assert!(reply["messages"].to_string().contains("under other rules"), "{reply}");
    assert_eq!(fs::read(&sample.home.named("damaged-")[0]).unwrap(), journal);
    reply
}

#[test]
fn a_release_1_journal_never_kills_its_hero_under_other_rules() {
    let reply = load_with_other_wolves(r#"health: 250, speed: 200, blows: [(verb: "bites", damage: "9d9")]"#);
    assert_eq!((&reply["outcome"], &reply["hp"]), (&"alive".into(), &reply["max_hp"]));
}

#[test]
fn a_release_1_journal_that_names_missing_content_refuses_the_hero_and_changes_no_file() {
    let sample = Sample::copy("pending-journal", " Pending ");
    let creatures =
        include_str!("../../../lib/gamedata/creatures.ron").replace("id: \"wolf\"", "id: \"hound\"");
    fs::write(sample.home.scratch.path().join("creatures.ron"), creatures).unwrap();
    let before = sample.home.contents();
    let outcome = sample.home.run(&["script", "--load", " Pending ", "--data", "."], "wait");
    outcome.assert_refused(
        1,
        "journal-3.txt does not fit this game's data: There is no creature called \"wolf\"",
    );
    assert!(sample.home.contents() == before);
}

#[test]
fn a_release_1_recording_verifies_by_its_snapshots_and_then_by_hashes_once_play_has_gone_on() {
    let sample = Sample::copy("dungeon", "Delver");
    let recording = sample.home.named("recording").remove(0);
    // The recording ends in a fight, so creatures must hit, and the hero be hurt, as in release 1.
    let classes = include_str!("../../samples/release-1-data/classes.ron");
    fs::write(sample.home.scratch.path().join("classes.ron"), classes).unwrap();
    let rules = sample.home.scratch.path().join("rules.patch.ron");
    fs::write(&rules, "(rules: (life: (ferocity: [(0, 0), (60, 0)])))").unwrap();
    let verify = ["replay", recording.to_str().unwrap(), "--verify", "--data", "."];
    let checked = || {
        let report: Value = sample.home.run(&verify, "").json();
        let counts = ["by_hash", "by_checksum", "by_nothing"].map(|key| number(&report["checked"][key]));
        assert_eq!(counts.iter().sum::<i64>(), number(&report["commands"]));
        counts
    };
    let [by_hash, by_checksum, by_nothing] = checked();
    assert!(by_hash == 0 && by_checksum > 0 && by_nothing > 0);
    sample.home.play(&["--load", "Delver", "--data", "."], "wait\nwait");
    assert_eq!(checked(), [2, by_checksum + by_nothing, 0]);

    fs::write(&rules, "(rules: (life: (ferocity: [(0, 0), (60, 0)], asleep: 0)))").unwrap();
    sample.home.run(&verify, "").assert_refused(1, "no longer matches");
}
