//! The tale's panel and page, the next step, and the epilogue.

use super::harness::{Player, WORLD};
use crate::adventure::{TaleView, Wizard};
use crate::ui::toolkit::input::Key;

const CHARGE: &str = "Nobody mends the roads";

#[test]
fn the_reeves_charge_takes_no_key_goes_at_a_click_and_can_be_read_again() {
    let mut player = Player::at_home();
    player.assert_shows(CHARGE);
    player.write(",");
    assert_eq!(player.view().clock.turn(), 1);
    player.click_on("Hester Quill, the reeve");
    assert!(!player.text().contains(CHARGE));
    assert_eq!(player.view().clock.turn(), 1);
    player.write("Wb");
    player.assert_shows(CHARGE);
}

#[test]
fn a_click_on_the_next_step_offers_the_walk_there() {
    let mut player = Player::at_home();
    let stair = player.pos();
    player.wizard(Wizard::Goto(stair.offset(6, 0)));
    player.click_on("NEXT");
    player.click_on("Walk there");
    player.settle();
    assert_eq!(player.pos(), stair);
}

#[test]
fn the_summary_of_a_life_has_the_epilogue_and_then_the_journey() {
    let mut player = Player::at_home();
    player.wizard(Wizard::Hurt(u32::MAX));
    player.settle();
    player.assert_shows("never fell");
    player.press(Key::Tab);
    assert!(!player.text().contains("never fell"));
}

#[test]
fn a_passage_is_put_away_on_going_indoors_or_to_another_floor() {
    let mut player = Player::at_home();
    player.assert_shows(CHARGE);
    player.enter("general_store");
    player.press(Key::Escape);
    assert!(!player.view().is_indoors() && !player.text().contains(CHARGE));

    let mut player = Player::at_home();
    let data = player.app.data().clone();
    let (_, dungeon) = data.dungeons.iter().next().unwrap();
    player.wizard(Wizard::Delve(dungeon.id.clone(), dungeon.depths.min));
    assert!(!player.text().contains(CHARGE));
}

#[test]
fn the_summary_names_every_place_in_fewer_sentences_and_opens_the_recording() {
    let mut player = Player::at_home();
    player.wizard(Wizard::Hurt(u32::MAX));
    player.settle();
    let brief = TaleView::of(player.view()).epilogue().unwrap().places_in_brief;
    assert!(brief.len() < WORLD.places.len() && brief[0].contains(&WORLD.home().name), "{brief:?}");
    assert!(WORLD.places.iter().all(|place| brief.concat().contains(&place.name)), "{brief:?}");
    player.skip(1.0);
    player.write("W");
    player.assert_shows("Step back");
}
