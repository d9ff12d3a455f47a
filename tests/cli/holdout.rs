//! A holdout by script, and by the computer.

use crate::common::{Home, list, number};
use serde_json::{Value, json};

#[test]
fn a_script_plays_a_day_and_carries_on_by_its_id() {
    let home = Home::new();
    let new = ["--holdout", "small", "--seed", "1", "--name", "Ada"];
    let day = "draw\ngate\nleave\ngo e\nsearch\nuse water";
    let out = home.play(&new, day);
    assert_eq!((&out["place"], &out["action_points"], &out["hp"]), (&Value::Null, &json!(6), &json!(1)));
    let load = ["--load", out["id"].as_str().unwrap()];
    let replies = home.replies(&load, "draw\nbuild palace\ndance");
    assert!(replies.iter().all(|it| it["ok"] == false && it["hash"] == out["hash"]), "{replies:?}");
    assert_eq!(replies[0]["error"], "That can only be done in town.");

    let dead = home.play(&load, "sleep");
    assert_eq!((&dead["day"], &dead["hp"]), (&json!(2), &json!(0)));
    assert_eq!(Home::new().play(&new, &format!("{day}\nsleep"))["hash"], dead["hash"]);
}

#[test]
fn the_simulation_reports_the_same_town_each_time_and_stores_nothing() {
    let home = Home::new();
    let run = |kind| home.run(&["holdout-sim", "--kind", kind, "--seed", "5", "--player", "good"], "");
    let out = run("small").success();
    assert!(out == run("small").success() && home.files().is_empty());
    let town: Value = serde_json::from_str(&out).unwrap();
    assert_eq!([&town["citizens"], &town["ruins"], &town["explorable_ruins"]], [40, 7, 0]);
    assert!(
        (12..=14).contains(&number(&town["zones_a_side"])) && (90..=180).contains(&number(&town["well"]))
    );
    assert!(list(&town["prebuilt"]).len() == 3 && town["name"].is_string());
    let last = list(&town["nights"]).last().unwrap();
    assert!(last["day"] == town["fell_on_day"] && number(&last["attack"]) > 0 && last["alive"].is_u64());
    run("huge").assert_refused(2, "expected small, distant or hardcore");
}

#[test]
fn a_script_votes_takes_a_wall_and_gives_an_order_for_each_later_wave() {
    let new = ["--holdout", "small", "--seed", "1"];
    let replies = Home::new()
        .replies(&new, "draw\nchoose 9\nchoose 1\nguard up\nguard n\nvigil\norder mend\norder mend");
    let [drawn, wrong, voted, nowhere, posted, first, second, morning] = &replies[..] else {
        panic!("{replies:?}")
    };
    assert!(drawn["dialog"]["kind"] == "event" && list(&drawn["dialog"]["options"]).len() > 1);
    assert!(wrong["ok"] == false && wrong["hash"] == drawn["hash"] && voted["dialog"].is_null());
    assert!(nowhere["error"] == "\"up\" is not n, e, s or w." && posted["post"] == "north");
    assert_eq!([&first["attack"]["wave"], &second["attack"]["wave"], &morning["day"]], [2, 3, 2]);
    assert!(morning["attack"].is_null() && morning["gazette"].as_str().unwrap().lines().count() > 1);
}

#[test]
fn a_camper_scores_less_than_a_leader() {
    let score = |player| {
        let out = Home::new().run(&["holdout-sim", "--kind", "small", "--seed", "5", "--player", player], "");
        number(&out.json()["score"])
    };
    assert!(score("camper") < score("good"));
}
