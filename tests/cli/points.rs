//! Points of interest by script.

use crate::common::Home;
use serde_json::Value;

pub fn state_of<'a>(reply: &'a Value, kind: &str) -> Option<&'a str> {
    reply["points_of_interest"].as_array()?.iter().find(|point| point["kind"] == kind)?["state"].as_str()
}

#[test]
fn a_script_walks_up_to_one_and_spends_it() {
    let lines = "wizard peace\nwizard piece wayside_shrine\napproach\nchoose 2";
    let replies = Home::new().replies(&["--seed", "1", "--wizard"], lines);
    let states: Vec<_> = replies.iter().map(|reply| state_of(reply, "wayside_shrine")).collect();
    assert_eq!(states[1..], [Some("seen"), Some("visited"), Some("spent")]);
    assert_eq!(replies[2]["dialog"]["options"][2]["label"], "Rob the box");
    assert!(replies[3]["gold"].as_u64() > replies[2]["gold"].as_u64());
}
