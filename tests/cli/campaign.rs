//! The campaign by `campaign-sim` and by script.

use crate::common::{Home, list, number};
use serde_json::Value;

fn is_of_a_siege(event: &&Value) -> bool {
    ["siege_began", "siege_lifted", "place_fell"].contains(&event["kind"].as_str().unwrap())
}

#[test]
fn a_hero_who_idles_hears_of_the_sieges_that_the_simulation_prints() {
    let home = Home::new();
    let simulated = home.run(&["campaign-sim", "--seed", "7", "--days", "30"], "").json();
    let events = list(&simulated["events"]);
    assert!(events.iter().any(|it| it["kind"] == "caravan_arrived"));
    let facts = |it: &Value| (it["kind"].clone(), it["place"].clone(), number(&it["day"]));
    let expected: Vec<_> = events.iter().filter(is_of_a_siege).map(facts).filter(|it| it.2 < 25).collect();
    assert!(expected.len() >= 3, "{expected:?}");

    let reply = home.play(&["--seed", "7", "--wizard"], "wizard peace\nwizard days 30\nenter magetower");
    let heard: Vec<_> = list(&reply["news"]).iter().filter(is_of_a_siege).map(facts).collect();
    assert_eq!(heard[..expected.len()], expected);
}

#[test]
fn a_party_is_met_once_and_has_a_faction_and_a_named_captain() {
    let home = Home::new();
    let besieged = home.replies(&["--seed", "7", "--name", "Ada", "--wizard"], "wizard days 1\n".repeat(8));
    let siege = &besieged.last().unwrap()["sieges"][0];
    let goto = |at: &Value| format!("wizard goto {} {}\n", at["x"], at["y"]);
    let replies = home.replies(&["--load", "Ada"], goto(siege) + "state\n" + &goto(&siege["camp"]));
    assert!(list(&replies[0]["met"]).contains(&"guards".into()) && list(&replies[1]["met"]).is_empty());
    let is_there = |reply: &Value, name: &Value, faction: &str| {
        list(&reply["creatures"]).iter().any(|it| it["name"] == *name && it["faction"] == faction)
    };
    assert!(
        is_there(&replies[0], &"guard".into(), "law") && is_there(&replies[2], &siege["captain"], "lawless")
    );
}
