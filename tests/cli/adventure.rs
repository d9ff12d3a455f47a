//! Items, dungeons, shops and the end of a life by script, and the bot.

use crate::common::{Home, list, number, world};
use serde_json::Value;

const MAGE: &[&str] = &["--seed", "1", "--name", "Ada", "--class", "mage", "--wizard"];
const LOAD: &[&str] = &["--load", "Ada"];

fn index_of(entries: &Value, key: &str, start: &str) -> usize {
    list(entries)
        .iter()
        .position(|it| it[key].as_str().unwrap().starts_with(start))
        .unwrap_or_else(|| panic!("no {start} in {entries}"))
}

#[test]
fn a_mage_buys_a_book_goes_down_and_casts_at_the_nearest_enemy() {
    let home = Home::new();
    let shop = home.play(MAGE, "wizard peace\nenter bookseller");
    let book = index_of(&shop["dialog"]["options"], "label", "Buy Apprentice");
    let below = home.play(
        LOAD,
        &format!(
            "choose {book}\nleave\nstairs down\ndown\nwizard spawn ettin\nwizard level 30\ncast flying_tack"
        ),
    );
    assert_eq!((number(&below["depth"]), number(&below["gold"]), &below["place"]), (1, 340, &Value::Null));
    assert!(below["messages"][1].as_str().unwrap().starts_with("The ettin takes"), "{below}");
    assert_eq!(home.play(LOAD, "wizard peace\nexplore\nstairs up\nup")["depth"], 0);
}

#[test]
fn items_are_named_by_their_line_of_the_pack_and_a_question_is_answered_by_insisting() {
    let home = Home::new();
    let pack = home.play(MAGE, "wizard peace\nwizard give scroll_enchant_damage")["pack"].clone();
    let scroll = index_of(&pack, "name", "scroll of Enchant");
    let dagger = index_of(&pack, "name", "dagger");
    let pack = home.play(LOAD, &format!("use {scroll} {dagger}"))["pack"].clone();
    let dagger = index_of(&pack, "name", "dagger (+0, +1)");
    assert_eq!(home.play(LOAD, &format!("drop {dagger}\npickup"))["loot"], Value::Array(vec![]));
    let replies = home.replies(LOAD, "wizard spawn plumach\nstep n\ninsist step n\nuse 99\nfire");
    assert_eq!(
        replies.iter().map(|it| it["ok"] == true).collect::<Vec<_>>(),
        [true, false, true, false, false]
    );
}

#[test]
fn a_death_writes_one_record_under_any_name_and_only_a_mortal_enters_the_hall_and_has_a_grave() {
    let home = Home::under("Spiele ü/存档");
    let in_folder = |folder: &str| {
        home.files().into_iter().filter(|it| it.parent().unwrap().ends_with(folder)).collect::<Vec<_>>()
    };
    assert_eq!(
        home.play(&["--seed", "1", "--name", "Who?", "--wizard"], "wizard hurt 999")["outcome"],
        "dead"
    );
    assert_eq!((in_folder("records").len(), in_folder("hall").len()), (1, 0));

    let waits = "down\n".to_string() + &"wait\n".repeat(19_000);
    assert_eq!(home.replies(&["--seed", "1", "--name", "李Жé"], waits).last().unwrap()["outcome"], "dead");
    home.state("李Жé");
    let records: Vec<String> =
        in_folder("records").iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert_eq!((records.len(), in_folder("hall").len()), (2, 1));
    for (seed, name, grave) in [("1", "Heir", Some("rumoured")), ("2", "Stranger", None)] {
        let reply = home.play(&["--seed", seed, "--name", name], "state");
        assert_eq!(crate::points::state_of(&reply, "heros_grave"), grave);
    }
    for name in ["Who?", "李Жé"] {
        assert!(records.iter().any(|text| text.starts_with(&format!("{name}, Marcher Warrior\nKilled by"))
            && text.contains("Short sword")));
    }
}

#[test]
fn the_bot_reports_the_same_run_each_time_and_stores_nothing() {
    let home = Home::new();
    let run = || home.run(&["bot", "--seed", "3", "--class", "priest", "--turns", "1500"], "").success();
    let [first, second] = [run(), run()];
    let report: Value = serde_json::from_str(&first).unwrap();
    for key in "outcome turns level max_depth places_visited cause hash".split(' ') {
        assert!(report.get(key).is_some(), "{key} in {report}");
    }
    assert!(first == second && home.files().is_empty() && number(&report["max_depth"]) > 0);
    home.run(&["bot", "--seed", "3", "--class", "jester"], "")
        .assert_refused(2, "there is no class called jester");
    home.run(&["bot", "--seed", "3", "--record", "no/such/folder"], "")
        .assert_refused(1, "cannot write no/such/folder");
}

#[test]
fn the_bot_takes_the_path_that_it_is_given() {
    let home = Home::new();
    let run = home.run(&["bot", "--seed", "3", "--path", "wrecker"], "").json();
    assert_eq!((&run["class"], &run["path"]), (&"warrior".into(), &"wrecker".into()));
    home.run(&["bot", "--seed", "3", "--class", "mage", "--path", "wrecker"], "")
        .assert_refused(2, "choose from firebrand, rimewright, stormcaller");
}

#[test]
fn a_script_picks_a_talent_and_makes_its_move() {
    let play = |script| Home::new().play(&["--seed", "1", "--wizard"], script);
    assert_eq!(play("wizard level 2")["offer"], serde_json::json!(["charge", "parry", "doorman"]));
    let reply = play("wizard level 2\nlearn parry\nperform parry");
    assert_eq!((list(&reply["offer"]).len(), list(&reply["talents"]).len()), (0, 2));
    assert_eq!(reply["moves"][1], serde_json::json!({ "id": "parry", "ready_in": 8 }));
}

#[test]
fn the_bot_can_be_naive_and_can_stop_at_the_first_keeper() {
    let run = |skill| Home::new().run(&["bot", "--seed", "3", "--skill", skill, "--first-keeper"], "");
    for skill in ["full", "naive"] {
        let report: Value = run(skill).json();
        assert!(report["skill"] == skill && number(&report["turns"]) < 20_000, "{report}");
        assert!(report["outcome"] == "dead" || report["first_keeper"] == "killed", "{report}");
    }
    run("middling").assert_refused(2, "full, naive");
}

#[test]
fn the_world_lists_its_settlements_room_by_room() {
    let world = world("1");
    let settlements = list(&world["settlements"]);
    for (kind, least) in [("homesteads", 40), ("tower", 15), ("village", 15)] {
        assert!(settlements.iter().filter(|it| it["kind"] == kind).count() >= least);
    }
    let rooms: Vec<&Value> = settlements.iter().flat_map(|it| list(&it["rooms"])).collect();
    let homestead = rooms.iter().find(|room| room["kind"] == "homestead").unwrap();
    let rect = format!("{},{},5,5", number(&homestead["x"]) - 1, number(&homestead["y"]) - 1);
    let grids = Home::new().run(&["grids", "--seed", "1", "--rect", &rect], "").success();
    assert_eq!(['#', 'G', '.'].map(|symbol| grids.matches(symbol).count()), [15, 1, 9]);
    assert_eq!(homestead["creatures"][0], "plumach");
    for category in ["weapon", "armour", "tool", "gold"] {
        assert!(rooms.iter().any(|room| list(&room["items"]).iter().any(|it| it == category)), "{category}");
    }
}
