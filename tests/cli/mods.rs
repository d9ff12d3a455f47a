//! `--data`: release 1's files as mods, and mods together.

use crate::common::{Home, number};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

fn release_1_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/release-1-data")
}

/// Writes a file of a mod, in the folder that the program is run from.
fn write(home: &Home, path: &str, text: impl AsRef<[u8]>) {
    let path = home.scratch.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

#[track_caller]
fn json(home: &Home, args: &[&str]) -> Value {
    serde_json::from_str(&home.run(args, "").success()).unwrap()
}

#[test]
fn each_data_file_of_release_1_loads_and_plays_as_a_mod() {
    let files: Vec<_> = fs::read_dir(release_1_folder()).unwrap().map(Result::unwrap).collect();
    assert_eq!(files.len(), 37);
    for file in files {
        let home = Home::new();
        let name = file.file_name().into_string().unwrap();
        write(&home, &format!("old/{name}"), fs::read(file.path()).unwrap());
        let adventure = json(&home, &["--data", "old", "bot", "--seed", "1", "--turns", "150"]);
        assert!(number(&adventure["turns"]) >= 150, "{name}: {adventure}");
        let holdout = home.play(&["--data", "old", "--holdout", "small", "--seed", "1"], "draw\nsleep");
        assert_eq!(holdout["day"], 2, "{name}");
    }
}

#[test]
fn all_of_them_together_play_in_the_same_world() {
    let home = Home::new();
    let folder = release_1_folder();
    let with_them = |args: &[&str]| json(&home, &[&["--data", folder.to_str().unwrap()], args].concat());
    let world = ["world", "--seed", "1", "--generator", "1"];
    assert!(with_them(&world) == json(&home, &world));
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
    let counts: Value = serde_json::from_str(&outcome.success()).unwrap();
    assert_eq!(number(&counts["creatures"]), number(&json(&home, &["check-data"])["creatures"]) + 3);
}
