//! `world`, `grids`, `map`, `check-data` and `bench`.

use crate::common::{Home, home_of, list, number, position, world};
use serde_json::Value;
use std::collections::BTreeSet;
use std::io::Read;
use std::process::Stdio;

fn output(line: &str) -> String {
    Home::new().run(&line.split(' ').collect::<Vec<_>>(), "").success()
}

fn json(line: &str) -> Value {
    serde_json::from_str(&output(line)).unwrap()
}

#[track_caller]
fn assert_among(value: &Value, words: &str) {
    assert!(words.split(' ').any(|word| value == word), "{value} is not one of {words}");
}

#[test]
fn world_has_a_row_of_each_field_for_every_block() {
    for (line, blocks) in [("world --seed 1", 129), ("world --seed 1 --blocks 160", 160)] {
        let world = json(line);
        assert_eq!(world["blocks"], blocks);
        for field in ["terrain", "country", "law", "population"] {
            assert_eq!(list(&world[field]).len(), blocks, "{field}");
        }
        for row in 0..blocks {
            let terrain = world["terrain"][row].as_str().unwrap();
            assert!(terrain.len() == blocks && terrain.chars().all(|it| "osgfwxm".contains(it)), "{terrain}");
            let [country, law, population] = ["country", "law", "population"].map(|it| list(&world[it][row]));
            assert_eq!([country.len(), law.len(), population.len()], [blocks; 3]);
            assert!(country.iter().all(Value::is_string));
            assert!(law.iter().chain(population).all(|it| (0..=255).contains(&number(it))));
        }
        let roads: Vec<_> = list(&world["roads"]).iter().flat_map(list).map(number).collect();
        assert!(!roads.is_empty() && roads.iter().all(|at| (0..blocks as i64).contains(at)));
        assert!(world["settlements"].is_array());
    }
}

#[test]
fn world_describes_places_and_dungeons_in_the_agreed_words() {
    let world = world("1");
    let places = list(&world["places"]);
    let dungeons = list(&world["dungeons"]);
    assert_eq!((places.len(), dungeons.len()), (12, 13));
    assert_eq!(places.iter().filter(|place| place["home"] == true).count(), 1);
    for place in places {
        assert_among(&place["band"], "village town city great_city");
        assert_among(&place["inhabitants"], "villagers beasts monsters nobody");
        for shop in list(&place["shops"]) {
            let trades =
                "house general_store armoury weaponsmith bookseller alchemist magic_shop black_market";
            assert_among(&shop["trade"], trades);
            if shop["trade"] == "house" || shop["trade"] == "black_market" {
                assert_eq!(shop.get("rung"), Some(&Value::Null));
            } else {
                assert_among(&shop["rung"], "plain advanced expert arcane");
            }
        }
        for service in list(&place["services"]) {
            assert_among(&service["kind"], "magetower inn healer magesmith recharger chaos_tower");
            assert!(service["hiring"].is_boolean() && place["inhabitants"] == "villagers");
        }
    }
    for dungeon in dungeons {
        assert!(
            dungeon["name"].is_string() && number(&dungeon["min_depth"]) <= number(&dungeon["max_depth"])
        );
    }
}

#[test]
fn extreme_seeds_give_whole_worlds_that_repeat_and_differ_from_each_other() {
    let seeds = ["0", "1", "18446744073709551615", "18446744073709551616", "-1", "", "李Жé"];
    let mut distinct = BTreeSet::new();
    for seed in seeds {
        let first = world(seed);
        assert!(first == world(seed), "seed {seed} gave two worlds");
        assert_eq!((list(&first["places"]).len(), list(&first["dungeons"]).len()), (12, 13));
        assert_eq!(Home::new().play(&["--seed", seed], "wait")["place"], home_of(&first)["name"]);
        distinct.insert(first["terrain"].to_string());
    }
    assert_eq!(distinct.len(), seeds.len());
}

#[test]
fn words_as_a_seed_ignore_case_and_outer_spaces() {
    assert!(world("  Amber ROAD ") == world("amber road"));
}

#[test]
fn grids_of_the_whole_world_show_what_world_lists_and_any_part_is_the_same() {
    let world = world("1");
    let text = output("grids --seed 1 --rect 0,0,2064,2064");
    let rows: Vec<&str> = text.lines().collect();
    assert!(rows.len() == 2064 && rows.iter().all(|row| row.len() == 2064));
    assert!(text.chars().all(|symbol| ".=T,-~^!#G+>\n".contains(symbol)));
    let at = |(x, y): (i64, i64)| char::from(rows[y as usize].as_bytes()[x as usize]);
    for place in list(&world["places"]) {
        let (x, y) = position(place);
        assert_eq!([at((x, y)), at((x + number(&place["w"]) - 1, y + number(&place["h"]) - 1))], ['#'; 2]);
        for premises in list(&place["shops"]).iter().chain(list(&place["services"])) {
            assert_eq!(at((number(&premises["door"][0]), number(&premises["door"][1]))), '+');
        }
    }
    assert!(list(&world["dungeons"]).iter().all(|dungeon| at(position(dungeon)) == '>'));

    let (x, y) = position(home_of(&world));
    for (x, y, w, h) in [(x as usize - 7, y as usize - 5, 83, 37), (2063, 2063, 1, 1)] {
        let part: String = rows[y..y + h].iter().flat_map(|row| [&row[x..x + w], "\n"]).collect();
        assert_eq!(output(&format!("grids --seed 1 --rect {x},{y},{w},{h}")), part);
    }
}

#[test]
fn a_reader_that_stops_early_is_not_an_error() {
    let home = Home::new();
    let mut command = home.command(&["grids", "--seed", "1", "--rect", "0,0,2064,2064"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn map_draws_varied_land_in_a_blue_sea() {
    let home = Home::new();
    home.run(&["map", "--seed", "1", "--out", "m.png"], "").success();
    let picture = image::open(home.scratch.path().join("m.png")).unwrap().into_rgb8();
    assert!(picture.width() == picture.height() && picture.width() >= 1024);
    let [red, green, blue] = picture.get_pixel(2, 2).0;
    assert!(blue > red && blue > green);
    assert!(picture.pixels().map(|pixel| pixel.0).collect::<BTreeSet<_>>().len() > 1000);
}

#[test]
fn check_data_counts_every_kind_of_content() {
    let counts = json("check-data");
    for key in ["uniques", "items", "egos", "artifacts", "spells", "mutations", "peoples", "constructions"] {
        assert!(counts[key].is_u64(), "{key} in {counts}");
    }
    for (key, least) in [("creatures", 1), ("classes", 1), ("sprites", 1), ("countries", 24)] {
        assert!(number(&counts[key]) >= least, "{key} in {counts}");
    }
    assert_eq!(counts["dungeons"], 13);
}

#[test]
#[ignore = "long"]
fn bench_gives_every_figure_and_stores_nothing_in_the_home() {
    let home = Home::new();
    let figures: Value = home.run(&["bench"], "").json();
    for key in ["world_ms", "window_ms", "step_ms", "step_p99_ms", "frame_ms", "save_ms", "load_ms"] {
        assert!(figures[key].is_number(), "{key} in {figures}");
    }
    assert!(!home.path.exists());
}
