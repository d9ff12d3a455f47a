//! Help, and mistakes on the command line.

use crate::common::Home;
use std::fs;
use std::path::MAIN_SEPARATOR;

#[test]
fn help_lists_every_command_and_version_gives_the_release() {
    let home = Home::new();
    let help = home.run(&["--help"], "").success();
    for command in ["new", "world", "grids", "map", "script", "check-data", "bench"] {
        assert!(help.contains(&format!("\n  {command} ")), "{command} is not in: {help}");
        assert!(home.run(&[command, "--help"], "").success().contains("--home"));
        assert!(home.run(&[command, "--version"], "").success().contains(env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn bad_usage_exits_2_names_the_mistake_and_stores_nothing() {
    let home = Home::new();
    for (line, words) in [
        ("--colour", "--colour"),
        ("conquer", "conquer"),
        ("world", "--seed"),
        ("world --seed 1 --blocks 128", "129 to 513"),
        ("world --seed 1 --blocks 514", "129 to 513"),
        ("grids --seed 1 --rect 1,2,3", "four whole numbers"),
        ("grids --seed 1 --rect 1,2,0,4", "at least 1"),
        ("map --seed 1", "--out"),
        ("script", "--seed"),
        ("script --seed 1 --load Ada", "--load"),
        ("script --seed 1 --class juggler", "warrior"),
        ("script --seed 1 --name=", "1 to 40 characters"),
        ("new --class juggler", "warrior"),
        ("--size 10x10", "1280x720"),
    ] {
        home.run(&line.split(' ').collect::<Vec<_>>(), "").assert_refused(2, words);
    }
    assert!(!home.path.exists());
}

#[test]
fn a_rectangle_outside_the_world_is_refused_with_the_worlds_size() {
    let most = i32::MAX;
    let huge = format!("{most},{most},{most},{most}");
    for rect in ["-1,0,4,4", "0,-1,4,4", "2061,0,4,4", "0,2061,4,4", "0,0,2065,1", &huge] {
        Home::new().run(&["grids", "--seed", "1", "--rect", rect], "").assert_refused(1, "2064");
    }
}

// Other systems always have a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_message_is_plain_and_no_hero_is_stored() {
    let home = Home::new();
    for args in [&[][..], &["new", "--seed", "1"]] {
        let outcome = home.run(args, "");
        outcome.assert_refused(1, "no display");
        assert_eq!(outcome.err.lines().count(), 1, "{}", outcome.err);
    }
    assert!(!home.path.exists());
}

#[test]
fn an_unwritable_home_is_reported_with_its_path() {
    // Permissions would not stop root, but a file in place of a folder does.
    let home = Home::under("obstacle/home");
    let obstacle = home.path.parent().unwrap();
    fs::write(obstacle, "mine").unwrap();
    home.run(&["script", "--seed", "1"], "wait").assert_refused(1, &format!("obstacle{MAIN_SEPARATOR}home"));
    assert_eq!(fs::read_to_string(obstacle).unwrap(), "mine");
}

#[test]
fn a_picture_that_cannot_be_written_is_reported_with_its_path() {
    Home::new().run(&["map", "--seed", "1", "--out", "absent/m.png"], "").assert_refused(1, "absent/m.png");
}

#[test]
fn a_mistake_in_replaced_data_is_reported_with_file_and_line() {
    let home = Home::new();
    home.run(&["check-data", "--data", "absent"], "").assert_refused(1, "absent");
    fs::write(home.scratch.path().join("rules.ron"), "(\n\n    start_minute: soon,\n)").unwrap();
    home.run(&["check-data", "--data", "."], "").assert_refused(1, "rules.ron:3");
}
