//! The words and replies of `script`.

use crate::common::{Home, goto, home_of, list, middle, number, position, tower_town, world};
use serde_json::Value;

const WIZARD: &[&str] = &["--seed", "1", "--name", "Ada", "--wizard"];
const LOAD: &[&str] = &["--load", "Ada"];

#[test]
fn a_new_hero_stands_on_the_stair_at_home_and_the_reply_has_every_key() {
    let home = Home::new();
    let reply = home.play(&["--seed", "1"], "state");
    for key in "ok error turn x y depth place time hp max_hp gold messages hash dialog".split(' ') {
        assert!(reply.get(key).is_some(), "{key} in {reply}");
    }
    assert_eq!((number(&reply["turn"]), number(&reply["depth"])), (0, 0));
    assert_eq!((&reply["place"], &reply["hp"]), (&home_of(&world("1"))["name"], &reply["max_hp"]));
    let (x, y) = position(&reply);
    assert_eq!(home.run(&["grids", "--seed", "1", "--rect", &format!("{x},{y},1,1")], "").success(), ">\n");
}

#[test]
fn each_step_goes_its_way_and_takes_a_turn() {
    let home = Home::new();
    let start = home.play(WIZARD, "wizard peace");
    let (x, y) = position(&start);
    let ways = [("n", "s", 0, -1), ("ne", "sw", 1, -1), ("e", "w", 1, 0), ("se", "nw", 1, 1)];
    for (out, back, dx, dy) in ways {
        assert_eq!(position(&home.play(LOAD, &format!("step {out}"))), (x + dx, y + dy));
        assert_eq!(position(&home.play(LOAD, &format!("step {back}"))), (x, y));
    }
    assert_eq!(home.play(LOAD, "wait")["turn"], 9);
}

#[test]
fn a_bad_line_is_refused_with_a_reason_and_changes_nothing() {
    let bad: [&[u8]; 11] = [
        b"dance",
        b"step",
        b"step up",
        b"choose 0",
        b"choose -1",
        b"leave",
        b"enter nowhere",
        b"wizard goto -5 99999",
        b"wizard gold 99999999999999999999",
        b"wizard time 24:00",
        b"\xff\x00\xfe",
    ];
    let home = Home::new();
    let before = home.play(WIZARD, "state");
    let replies = home.replies(LOAD, bad.join(&b'\n'));
    assert_eq!(replies.len(), bad.len());
    for reply in replies {
        assert!(reply["ok"] == false && reply["error"].is_string(), "{reply}");
        assert_eq!(reply["hash"], before["hash"]);
    }
}

#[test]
fn a_byte_order_mark_crlf_and_blank_lines_are_accepted() {
    let replies = Home::new().replies(WIZARD, "\u{feff}wait\r\n\r\n  WAIT  \r\n");
    assert_eq!(replies.iter().map(|reply| number(&reply["turn"])).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_script_saved_by_powershell_plays_as_any_other() {
    let lines = "wait\r\nstep n\r\nwait\r\n";
    let utf_16: Vec<u8> = format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let replies = Home::new().replies(WIZARD, utf_16);
    assert_eq!((replies.len(), &replies[2]), (3, &Home::new().play(WIZARD, lines)));
}

#[test]
fn a_place_is_named_with_a_curly_apostrophe_as_with_a_straight_one() {
    let lines = "wizard peace\nwizard goto 400 950\ntravel Linnet’s Rest";
    assert_eq!(Home::new().play(&["--seed", "7", "--wizard"], lines)["place"], "Linnet's Rest");
}

#[test]
fn wizard_words_work_only_for_a_wizard() {
    let lines = "wizard peace\nwizard gold 77\nwizard hurt 3\nwizard time 23:05";
    let reply = Home::new().play(WIZARD, lines);
    assert_eq!((number(&reply["gold"]), number(&reply["max_hp"]) - number(&reply["hp"])), (77, 3));
    assert_eq!(reply["time"], "23:05");
    let replies = Home::new().replies(&["--seed", "1"], lines);
    assert_eq!(replies.iter().filter(|reply| reply["ok"] == false).count(), 4);
}

#[test]
fn replies_go_on_after_death() {
    let replies = Home::new().replies(WIZARD, "wizard hurt 100000\nwait\nstate");
    assert_eq!(replies.iter().map(|reply| &reply["ok"]).collect::<Vec<_>>(), [true, false, true]);
    assert!(number(&replies[2]["hp"]) <= 0);
}

#[test]
fn the_hero_walks_to_another_town_and_takes_its_magetower_home() {
    let home = Home::new();
    let world = world("1");
    let village = home_of(&world);
    let town = tower_town(&world);
    let name = town["name"].as_str().unwrap();
    let lines = format!("wizard peace\nwizard gold 9000\n{}\n{}\ntravel {name}", goto(town), goto(village));
    assert_eq!(home.play(WIZARD, &lines)["place"], name);

    let inside = home.play(LOAD, "enter magetower");
    let options = list(&inside["dialog"]["options"]);
    let leads_home = |it: &Value| it["label"].as_str().unwrap().contains(village["name"].as_str().unwrap());
    let index = options.iter().position(leads_home).unwrap();
    let (x, y) = middle(town);
    let (to_x, to_y) = middle(village);
    let fare = 15 * ((x / 16 - to_x / 16) as f64).hypot((y / 16 - to_y / 16) as f64).round() as i64;
    assert_eq!(options[index]["price"], fare);

    let arrived = home.play(LOAD, &format!("choose {index}"));
    assert_eq!((&arrived["place"], &arrived["dialog"]), (&village["name"], &Value::Null));
    assert_eq!(arrived["gold"], 9000 - fare);
}

#[test]
fn an_ally_has_a_name_and_a_faction_and_takes_orders() {
    let home = Home::new();
    assert_eq!(home.replies(WIZARD, "wizard peace\norder follow")[1]["ok"], false);
    let (x, y) = position(&home.play(LOAD, "wizard spawn hired_pikeman"));
    let ally =
        home.play(LOAD, &format!("order hold {x} {}\nwait\nwait\nwait\nwait", y + 2))["creatures"][0].clone();
    assert_eq!(position(&ally), (x, y + 2));
    assert!(ally["faction"] == "hero" && ally["order"] == "hold" && ally["name"] != "pikeman", "{ally}");
    assert_eq!(home.play(LOAD, "order attack")["creatures"][0]["order"], "attack");
    assert_eq!(home.replies(LOAD, "order dance")[0]["ok"], false);
}
