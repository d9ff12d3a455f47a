//! Choosing a journey, its forecast, and going on with one that was stopped.

use super::harness::{Player, WORLD};
use crate::adventure::Wizard;
use crate::ui::Key;
use crate::ui::toolkit::input::Input;

/// In the open, with the neighbouring place found, and home the nearer of the two.
fn between_two_places() -> Player {
    let mut player = Player::at_home();
    player.wizard(Wizard::Peace);
    player.wizard(Wizard::Goto(WORLD.place(WORLD.first_road.place).layout.meeting_point));
    player.wizard(Wizard::Goto(WORLD.home().gate(0)[0].offset(0, -6)));
    player
}

#[test]
fn a_journey_shows_its_length_and_danger_first_and_when_stopped_goes_on_with_enter() {
    let mut player = between_two_places();
    let neighbour = WORLD.place(WORLD.first_road.place);
    player.write("T");
    player.press(Key::Arrow(crate::base::Dir::S));
    player.assert_shows(" turns");
    player.assert_shows("country at worst (danger");

    let start = player.pos();
    player.send([Input::Press(Key::Enter)]);
    while player.pos().steps_to(start) < 3 && !player.text().contains("Go and look") {
        player.send([]);
    }
    player.press(Key::Escape);
    assert!(player.view().place().is_none());

    player.write("T");
    player.assert_shows(&format!("Go on to {}", neighbour.name));
    player.press(Key::Enter);
    player.walk_on();
    assert_eq!(player.pos(), neighbour.layout.meeting_point);
    player.write("T");
    assert!(!player.text().contains("Go on to"));
}

#[test]
fn the_map_forecasts_the_journey_to_the_chosen_place_by_either_way() {
    let mut player = between_two_places();
    player.write("M");
    player.press(Key::Tab);
    player.press(Key::Tab);
    player.assert_shows("country at worst (danger");
    player.write("R");
    player.assert_shows("You know of no way there.");
}
