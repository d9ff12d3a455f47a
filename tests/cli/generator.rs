//! `--generator` and `floor`.

use crate::common::{Home, number, position, world};

fn run(line: &str) -> crate::Outcome {
    Home::new().run(&line.split(' ').collect::<Vec<_>>(), "")
}

#[test]
fn a_world_names_its_generator_which_is_the_newest_by_default() {
    let named = run("world --seed 1 --generator 2").json();
    assert_eq!(named["generator"], 2);
    assert!(named == world("1"));
}

#[test]
fn both_generators_make_the_same_surface() {
    let mut first = run("world --seed 1 --generator 1").json();
    assert_eq!(first["generator"], 1);
    assert_eq!(first["points_of_interest"], serde_json::json!([]));
    first["generator"] = 2.into();
    first["points_of_interest"] = world("1")["points_of_interest"].clone();
    assert!(first == world("1"));
}

#[test]
fn every_command_that_takes_a_seed_refuses_an_unknown_generator() {
    for line in [
        "new",
        "world",
        "grids --rect 0,0,1,1",
        "floor --dungeon barrow --depth 1",
        "map --out map.png",
        "script",
        "script --holdout small",
        "bot",
        "holdout-sim --kind small",
    ] {
        run(&format!("{line} --seed 1 --generator 99")).assert_refused(2, "there is no generator 99");
    }
    run("world --seed 1 --generator 0").assert_refused(2, "there is no generator 0");
    run("world --seed 1 --generator new").assert_refused(2, "expected a number");
    run("script --load Ada --generator 1").assert_refused(2, "cannot be used with");
}

#[test]
fn floor_prints_the_floor_that_a_hero_arrives_on() {
    let floor = run("floor --seed 7 --dungeon Barrow --depth 2").success();
    let rows: Vec<&str> = floor.lines().collect();
    assert!(rows.len() == 36 && rows.iter().all(|row| row.len() == 57), "{floor}");
    assert_eq!([floor.matches('<').count(), floor.matches('>').count()], [1, 1]);

    let reply = Home::new().play(&["--seed", "7", "--wizard"], "wizard delve barrow 2");
    let (x, y) = position(&reply);
    assert_eq!((number(&reply["depth"]), rows[y as usize].as_bytes()[x as usize]), (2, b'<'));
}

#[test]
fn floor_says_which_dungeons_and_depths_there_are() {
    run("floor --seed 7 --dungeon burrow --depth 1").assert_refused(2, "choose from barrow, hollow");
    run("floor --seed 7 --dungeon barrow --depth 5").assert_refused(2, "barrow has depths 1 to 4, not 5");
}
