//! The script's words for journeys.

use crate::common::{Home, home_of, position, world};

#[test]
fn a_journey_is_forecast_and_when_stopped_is_taken_up_again_by_resume() {
    let world = world("1");
    let home = home_of(&world)["name"].as_str().unwrap();
    let (x, y) = position(&world["places"][1]);
    let lines = [
        "wizard peace".into(),
        "resume".into(),
        "wizard level 40".into(),
        format!("wizard goto {} {}", x - 4, y - 4),
        format!("route {home}"),
        "wizard spawn wolf".into(),
        format!("travel {home}"),
        "wizard peace".into(),
        "resume".into(),
        "resume".into(),
    ];
    let replies = Home::new().replies(&["--seed", "1", "--wizard"], lines.join("\n"));
    let [_, too_soon, _, _, route, _, stopped, _, resumed, too_late] = &replies[..] else {
        panic!("{replies:?}")
    };
    let forecast = route["messages"][0].as_str().unwrap();
    assert!(forecast.contains(" turns, through ") && forecast.contains("(danger "), "{forecast}");
    assert_eq!(route["turn"], 0);
    assert!(stopped["error"].as_str().unwrap().starts_with("You stop"), "{stopped}");
    assert_eq!(resumed["ok"], true, "{resumed}");
    assert_eq!(resumed["place"], home);
    for reply in [too_soon, too_late] {
        assert_eq!(reply["error"], "You have no journey to go on with.");
    }
}
