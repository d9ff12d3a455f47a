//! Hazards and props in the window: questions, tooltips and previews.

use super::harness::Player;
use crate::adventure::Wizard;
use crate::base::Dir;
use crate::data::Category;
use crate::ui::Key;

/// At home in peace, with a hazard or a prop to the east.
fn beside(id: &str) -> Player {
    let mut player = Player::at_home();
    player.wizard(Wizard::Peace);
    let east = player.pos().step(Dir::E);
    player.wizard(Wizard::Hazard(id.into(), east));
    player
}

#[test]
fn a_step_into_fire_asks_first_and_escape_spends_nothing() {
    let mut player = beside("fire");
    let hash = player.session().hash();
    player.press(Key::Arrow(Dir::E));
    player.assert_shows("That would take you into the fire");
    player.press(Key::Escape);
    assert_eq!(player.session().hash(), hash);
}

#[test]
fn a_kick_is_shown_first_and_made_with_the_same_key() {
    let mut player = beside("brazier");
    player.write("K");
    player.assert_shows("Fire covers");
    assert_eq!(player.view().hazards().known().count(), 0);
    player.write("K");
    assert!(player.view().hazards().known().any(|hazard| hazard.kind.id == "fire"));
}

#[test]
fn aiming_says_what_would_catch() {
    let mut player = beside("oil");
    player.wizard(Wizard::Give("flask_fire".into(), 1));
    let view = player.view();
    let potions =
        view.hero.pack.iter().filter(|(_, item)| item.category(view.data) == Category::Potion).count();
    player.write(&format!("v{}", char::from(b'a' + potions as u8)));
    player.press(Key::Arrow(Dir::E));
    player.assert_shows("The oil goes up");
    player.assert_shows("You would be caught in it");
}
