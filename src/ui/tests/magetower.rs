//! The magetower's overlay, which is also the test of the widgets.

use super::harness::{Player, WORLD};
use crate::adventure::Wizard;
use crate::base::Dir;
use crate::ui::Key;
use crate::ui::toolkit::theme;

const PURSE: u32 = 50_000;

/// At home, having stood in two other places.
fn traveller() -> Player {
    let mut player = Player::at_home();
    player.wizard(Wizard::Gold(PURSE));
    for place in WORLD.places[..3].iter().rev() {
        player.wizard(Wizard::Goto(place.layout.meeting_point));
    }
    player
}

/// Goes in, and returns the name and fare of each destination. All must be on the screen.
fn enter(player: &mut Player) -> Vec<(String, u32)> {
    player.enter("magetower");
    let options = player.view().dialog().unwrap().options;
    let offers: Vec<_> = options.into_iter().map(|it| (it.label, it.price.unwrap())).collect();
    for (name, fare) in &offers {
        player.assert_shows(name);
        player.assert_shows(&theme::grouped(*fare));
    }
    offers
}

/// `choose` is given the second destination's name, and must take the hero there.
#[track_caller]
fn assert_travels(choose: impl FnOnce(&mut Player, &str)) {
    let mut player = traveller();
    let (name, fare) = enter(&mut player).swap_remove(1);
    choose(&mut player, &name);
    let view = player.view();
    assert_eq!((&view.place().unwrap().name, view.hero.gold), (&name, PURSE - fare));
    assert!(!view.is_indoors());
    player.assert_shows(&name);
}

#[test]
fn a_destination_is_chosen_by_arrows_and_enter() {
    assert_travels(|player, _| {
        player.press_each([Key::Arrow(Dir::S), Key::Enter]);
    });
}

#[test]
fn a_destination_is_chosen_by_its_letter() {
    assert_travels(|player, _| player.write("b"));
}

#[test]
fn a_destination_is_chosen_by_a_click() {
    assert_travels(|player, name| player.click_on(name));
}

#[test]
fn a_click_on_leave_costs_nothing() {
    let mut player = traveller();
    enter(&mut player);
    player.click_on("Leave");
    assert_eq!((player.view().is_indoors(), player.view().hero.gold), (false, PURSE));
}

#[test]
fn a_fare_that_is_too_dear_is_explained_and_cannot_be_paid() {
    let mut player = traveller();
    player.wizard(Wizard::Gold(1));
    let (name, fare) = enter(&mut player).swap_remove(0);
    player.assert_shows(&format!("costs {fare} gold"));
    let before = player.session().hash();
    player.press(Key::Enter);
    player.click_on(&name);
    assert_eq!(player.session().hash(), before);
}

#[test]
fn after_five_shops_and_the_tower_one_escape_is_back_in_the_street() {
    let mut player = traveller();
    for shop in ["general_store", "alchemist", "bookseller", "house", "general_store"] {
        player.enter(shop);
        player.press(Key::Escape);
    }
    enter(&mut player);
    let doorstep = player.pos();
    player.press(Key::Escape);
    assert!(!player.text().contains("Leave"), "{}", player.text());
    // Any overlay would swallow the key.
    player.press(Key::Arrow(Dir::S));
    assert_eq!((player.pos(), player.view().hero.gold), (doorstep.step(Dir::S), PURSE));
}
