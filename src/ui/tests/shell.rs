//! What the shell and the movement controller do alike in both modes.

use super::harness::Player;
use crate::base::{Dir, GridPos};
use crate::holdout::Kind;
use crate::ui::{Input, Key};

fn both_modes() -> [Player; 2] {
    [Player::at_home(), Player::in_a_holdout(Kind::Small)]
}

fn position(player: &mut Player) -> GridPos {
    if player.app.session().is_some() { player.pos() } else { player.holdout().view().me.pos }
}

#[test]
fn a_held_key_keeps_walking_until_it_is_let_go() {
    for mut player in both_modes() {
        let start = position(&mut player);
        player.send([Input::Press(Key::Arrow(Dir::E))]);
        assert_eq!(position(&mut player), start.offset(1, 0));
        player.wait(0.25);
        assert_eq!(position(&mut player), start.offset(2, 0));
        player.send([Input::Release(Some(Dir::E))]);
        player.settle();
        assert_eq!(position(&mut player), start.offset(2, 0));
    }
}

#[test]
fn the_menu_leads_to_the_log_and_keys_under_a_dialog_move_nobody() {
    for mut player in both_modes() {
        let start = position(&mut player);
        player.press(Key::Ctrl('s'));
        player.press(Key::Escape);
        player.click_on("Messages");
        player.write("saved");
        player.press(Key::Arrow(Dir::E));
        player.assert_shows("Messages saved Saved.");
        assert_eq!(position(&mut player), start);
    }
}

/// Windows does not let a folder be removed while a file in it is open.
#[cfg(unix)]
#[test]
fn closing_the_window_asks_first_if_the_save_fails_and_obeys_a_second_time() {
    for (mut player, games) in both_modes().into_iter().zip(["heroes", "holdouts"]) {
        player.press(Key::Arrow(Dir::E));
        let folder = player.home.path().join(games);
        std::fs::remove_dir_all(&folder).unwrap();
        std::fs::write(&folder, "a file in the folder's place").unwrap();

        player.send([Input::Close]);
        player.assert_shows("The game could not be saved");
        player.click_on("Play on");
        player.send([Input::Close]);
        assert!(!player.has_quit);
        player.send([Input::Close]);
        assert!(player.has_quit);
    }
}
