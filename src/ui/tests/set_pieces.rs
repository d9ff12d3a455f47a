//! Set pieces, by keyboard alone and by mouse alone.

use super::harness::Player;
use crate::adventure::{Dilemma, KnownPiece, Wizard};
use crate::base::{Dir, Vec2};
use crate::ui::Key;

fn at_the_oath_stone() -> Player {
    let mut player = Player::at_home();
    player.wizard(Wizard::Peace);
    player.wizard(Wizard::Piece("oath_stone".into()));
    player.settle();
    player
}

fn oaths(player: &mut Player) -> Vec<String> {
    player.view().hero.mutations.iter().map(|mutation| mutation.name().to_string()).collect()
}

#[test]
fn the_stakes_are_read_and_a_choice_is_made_by_keyboard_alone() {
    let mut player = at_the_oath_stone();
    assert!(player.list().captions.contains(&"An oath stone".to_string()));
    player.press_each([Key::Arrow(Dir::N), Key::Arrow(Dir::N)]);
    player.assert_shows("Vow of the Van (+20% blows; -6 stealth)");
    player.press(Key::Escape);
    assert!(!Dilemma::is_open(player.view()));
    player.press_each([Key::Arrow(Dir::N), Key::Char('b')]);
    player.assert_shows("Vow of the Hedge");
    assert!(oaths(&mut player).is_empty());
    player.press(Key::Enter);
    assert_eq!(oaths(&mut player), ["vow_of_the_hedge"]);
}

#[test]
fn one_click_walks_up_to_a_part_and_another_two_choose() {
    let mut player = at_the_oath_stone();
    let hero = player.pos();
    let stone = KnownPiece::at(player.view(), hero).unwrap().parts().next().unwrap();
    let grid = player.hero_grid();
    player.click(grid.centre() + Vec2::new(0.0, (stone.y - hero.y) as f32 * grid.h));
    player.settle();
    player.click_on("Swear to keep your distance");
    assert!(oaths(&mut player).is_empty());
    player.click_on("Choose");
    assert_eq!(oaths(&mut player), ["vow_of_the_candle"]);
}

#[test]
fn a_floors_map_marks_each_set_piece_that_is_known() {
    let mut player = at_the_oath_stone();
    assert!(player.view().floor().is_some());
    assert!(player.list().captions.iter().any(|it| it == "✦"), "{:?}", player.list().captions);
}
