//! `--data`: each release's files as mods, and mods together.

use crate::common::{Home, number};
use std::fs;
use std::path::{Path, PathBuf};

fn data_of_release(release: u8) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/samples/release-{release}-data"))
}

/// Writes a file of a mod, in the folder that the program is run from.
fn write(home: &Home, path: &str, text: impl AsRef<[u8]>) {
    let path = home.scratch.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

#[test]
fn each_data_file_of_release_1_loads_and_plays_as_a_mod() {
    assert_each_file_plays(1, 37);
}

#[test]
#[ignore = "long"]
fn each_data_file_of_release_2_loads_and_plays_as_a_mod() {
    assert_each_file_plays(2, 146);
}

fn assert_each_file_plays(release: u8, count: usize) {
    let files: Vec<_> = fs::read_dir(data_of_release(release)).unwrap().map(Result::unwrap).collect();
    assert_eq!(files.len(), count);
    for file in files {
        let home = Home::new();
        let name = file.file_name().into_string().unwrap();
        write(&home, &format!("old/{name}"), fs::read(file.path()).unwrap());
        let adventure = home.run(&["--data", "old", "bot", "--seed", "1", "--turns", "150"], "").json();
        assert!(number(&adventure["turns"]) >= 150, "{name}: {adventure}");
        let holdout = home.play(&["--data", "old", "--holdout", "small", "--seed", "1"], "draw\nsleep");
        assert_eq!(holdout["day"], 2, "{name}");
    }
}

#[test]
fn all_of_a_releases_files_together_play_in_its_world() {
    assert_all_files_play(1);
    assert_all_files_play(2);
}

fn assert_all_files_play(release: u8) {
    let home = Home::new();
    let folder = data_of_release(release);
    let with_them =
        |args: &[&str]| home.run(&[&["--data", folder.to_str().unwrap()], args].concat(), "").json();
    let world = ["world", "--seed", "1", "--generator", &release.to_string()];
    assert!(with_them(&world) == home.run(&world, "").json());
    let adventure = with_them(&["bot", "--seed", "1", "--turns", "3000"]);
    assert!(number(&adventure["level"]) > 1 && number(&adventure["max_depth"]) > 0, "{adventure}");
    let holdout = with_them(&["holdout-sim", "--kind", "small", "--seed", "1", "--player", "good"]);
    assert!(number(&holdout["fell_on_day"]) > 1, "{holdout}");
}

#[test]
fn data_repeats_on_both_sides_of_the_command_and_unused_files_are_named() {
    let home = Home::new();
    for id in ["a", "b", "c"] {
        let creature = format!(
            r#"(id: "{id}", name: "{id}", description: "", sprite: "wolf", kin: Beast, level: 1, habitat: [Wild(Swamp)])"#
        );
        write(&home, &format!("{id}/new.patch.ron"), format!("(creatures: [{creature}])"));
    }
    write(&home, "b/peoples.ron.txt", "[]");
    let outcome =
        home.run(&["--data", "a", "--data", "b", "check-data", "--data", "c", "--data", "./b/"], "");
    assert!(
        outcome.err.starts_with("outmarch: b/peoples.ron.txt is unused") && outcome.err.lines().count() == 1,
        "{}",
        outcome.err
    );
    let counts = outcome.json();
    assert_eq!(number(&counts["creatures"]), number(&home.run(&["check-data"], "").json()["creatures"]) + 3);
}

#[test]
fn the_worked_example_does_what_the_page_says() {
    let page = include_str!("../../docs/modding.md").replace("\r\n", "\n");
    let home = Home::new();
    // Each block of RON follows the name of its file.
    for (start, fence) in page.match_indices("```ron\n") {
        let file = page[..start].rsplit('`').find(|it| it.ends_with(".patch.ron")).unwrap();
        write(&home, file, page[start + fence.len()..].split("```").next().unwrap());
    }
    let line =
        page.lines().find(|line| line.starts_with("outmarch ") && line.ends_with("check-data")).unwrap();
    let words: Vec<&str> = line.split(' ').skip(1).collect();
    let outcome = home.run(&[&words[..], &["--data", "more"]].concat(), "");
    assert_eq!(outcome.err, "");
    let counts = outcome.json();
    let usual = home.run(&["check-data"], "").json();
    for kind in ["creatures", "items", "spells", "constructions"] {
        assert_eq!(number(&counts[kind]), number(&usual[kind]) + 1, "{kind}");
    }

    let args = [&words[..words.len() - 1], &["--seed", "1", "--wizard"]].concat();
    let replies = home.replies(&args, "state\nenter general_store\nleave\nwizard spawn fen_hound");
    assert!(replies[0]["time"] == "06:00" && replies[0]["gold"] == 500, "{}", replies[0]);
    assert!(replies[1]["dialog"].to_string().contains("boar knife"), "{}", replies[1]);
    assert!(replies[3]["creatures"].to_string().contains("fen_hound"), "{}", replies[3]);
}

#[test]
fn a_mod_with_its_numbers_at_their_limits_plays() {
    let home = Home::new();
    let patch = r#"(
        rules: (
            skyline: 64, jobs: (reach: 500), hero: (stat_worth: 10000, healing: (10000, 10000), fists: "100d1000"),
            combat: (skill_a_plus: 10000, trap_growth: 10000), life: (groups: [(1, 1000)], notice: 1000000),
        ),
        generator: (rivers: (width: (12, 12), meander: 200)),
        holdout: (scans: 200, soul: 10000, professions: (control: (1000, 1000))),
    )"#;
    write(&home, "wide/limits.patch.ron", patch);
    let reply =
        home.play(&["--data", "wide", "--seed", "1", "--wizard"], "wait\nwizard delve barrow 1\nwait\nwait");
    assert_eq!(reply["depth"], 1);
    let reply = home.play(&["--data", "wide", "--holdout", "small", "--seed", "1"], "draw\nsleep");
    assert_eq!(reply["day"], 2);
}

#[test]
fn the_holdouts_example_adds_an_event() {
    let page = include_str!("../../docs/holdout-modding.md").replace("\r\n", "\n");
    let home = Home::new();
    write(&home, "bucket/bucket.patch.ron", page.split("```").nth(1).unwrap().trim_start_matches("ron"));
    let events = |args: &[&str]| number(&home.run(args, "").json()["events"]);
    assert_eq!(events(&["--data", "bucket", "check-data"]), events(&["check-data"]) + 1);
}
