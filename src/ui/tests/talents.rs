//! Picking talents, making moves, and arranging the quick bar.

use super::harness::Player;
use crate::adventure::{Shortcut, TalentView, Wizard};
use crate::ui::Key;

fn picked(player: &mut Player) -> Vec<String> {
    player.view().hero.talents.picked.iter().map(|talent| talent.name().into()).collect()
}

fn at_level(level: u8) -> Player {
    let mut player = Player::at_home();
    player.wizard(Wizard::Level(level));
    player.settle();
    player
}

#[test]
fn the_card_says_what_rose_and_a_talent_is_picked_by_keys_or_by_mouse() {
    for by_mouse in [false, true] {
        let mut player = at_level(2);
        player.assert_shows("Level 2: pick a talent");
        player.assert_shows("+1 might");
        player.press(Key::Enter);
        assert_eq!(picked(&mut player), [""; 0], "nothing was selected");
        if by_mouse {
            player.click_on("Parry");
            player.click_on("Take Parry");
        } else {
            player.write("b");
            player.press(Key::Enter);
        }
        assert_eq!(picked(&mut player), ["parry"]);
        player.settle();
        assert!(!player.text().contains(": pick a talent"));
    }
}

#[test]
fn a_pick_that_is_put_off_is_not_asked_for_again_and_each_that_is_owed_follows_the_last() {
    let mut player = at_level(2);
    player.press(Key::Escape);
    player.wizard(Wizard::Level(5));
    player.settle();
    player.assert_shows("talent to pick");
    assert!(!player.text().contains(": pick a talent"));
    player.write("Pa");
    player.press(Key::Enter);
    player.assert_shows("Level 5: pick a talent");
}

#[test]
fn a_move_is_aimed_and_made_by_its_key_and_then_shows_its_cooldown() {
    let mut player = at_level(30);
    player.write("Pa");
    player.press_each([Key::Enter, Key::Escape]);
    player.wizard(Wizard::Spawn("ettin".into()));
    player.write("ss");
    player.assert_shows("You use Charge.");
    player.skip(1.0);
    player.write("s");
    player.assert_shows("It will be ready again in");
}

#[test]
fn a_key_is_given_to_a_move_in_the_list() {
    let mut player = at_level(2);
    player.write("a");
    player.press(Key::Enter);
    player.settle();
    player.write("Ps");
    player.assert_shows("Talents");
    let bar = TalentView::of(player.view()).shortcuts();
    assert_eq!(bar, ["charge", "shove"].map(|id| Shortcut::Move(id.into())));
}
