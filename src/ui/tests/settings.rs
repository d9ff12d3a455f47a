//! The settings, in the window and in their file.

use super::harness::Player;
use crate::base::{Dir, Seed};
use crate::ui::toolkit::keymap::{Action, BINDINGS, Keymap, Preset, Scope};
use crate::ui::toolkit::theme;
use crate::ui::{Input, Key, Paint};

fn playing_with(settings: &[u8]) -> Player {
    let mut player = Player::with_files(&[("settings.ron", settings)]);
    player.begin("warrior", Seed(1));
    player
}

#[test]
fn a_key_rebound_in_the_window_works_shows_everywhere_and_is_kept() {
    let mut player = Player::at_home();
    player.press(Key::Function(2));
    player.click_on("Keys");
    player.click_on("Go down, or walk to the way down");
    player.write("i");
    player.assert_shows("Down is now i. Pack is now e.");
    player.press(Key::Escape);
    player.assert_shows("[i] goes down");

    let mut player = player.restarted();
    player.press(Key::Enter);
    player.write(">");
    assert_eq!(player.view().floor(), None);
    player.write("i");
    assert!(player.view().floor().is_some());
}

#[test]
fn vi_keys_step_and_no_preset_gives_one_key_two_meanings() {
    let mut player = playing_with(b"(keys: (preset: Vi))");
    for (letter, dir) in
        "kjulbhny".chars().zip([Dir::N, Dir::S, Dir::NE, Dir::E, Dir::SW, Dir::W, Dir::SE, Dir::NW])
    {
        let from = player.pos();
        player.press(Key::Char(letter));
        assert_eq!(player.pos(), from.step(dir), "{letter}");
    }
    for preset in [Preset::Angband, Preset::Vi] {
        assert_every_action_has_its_own_keys(&Keymap::of(preset));
    }
}

#[test]
fn a_preset_asks_before_it_replaces_the_players_own_keys() {
    let mut player = playing_with(br#"(keys: (bound: {"map": ["F5"]}))"#);
    player.press(Key::Function(2));
    player.click_on("Keys");
    for (answer, map_key) in [(Key::Escape, Key::Function(5)), (Key::Char('y'), Key::Char('M'))] {
        player.write("a");
        player.assert_shows("Angband keys will replace the keys that you chose for 1 action.");
        player.press(answer);
        assert_eq!(player.app.ui.settings.keys.key(Action::Map), map_key);
    }
    player.write("v");
    player.assert_shows("Vi keys are in use.");
}

#[test]
fn a_key_of_another_script_is_text_in_a_field_and_a_command_outside_unless_it_is_bound() {
    let typed = |text, command| Input::Typed { text, command, is_repeat: false };
    let mut player = playing_with(r#"(keys: (bound: {"wait": ["б"]}))"#.as_bytes());
    player.app.take_window_requests();
    player.send([typed('Ю', '>')]);
    assert!(player.view().floor().is_some());
    assert!(player.app.take_window_requests().caret.is_none());

    player.press(Key::Function(1));
    player.send([typed('ш', 'i'), typed('R', 'r'), Input::Press(Key::Char('a'))]);
    player.assert_shows("шRa");
    assert!(player.app.take_window_requests().caret.is_some());

    assert_eq!(player.app.ui.resolve(typed('б', ',')), Input::Press(Key::Char('б')));
}

fn assert_every_action_has_its_own_keys(keymap: &Keymap) {
    for scope in [Scope::Adventure, Scope::Holdout] {
        for binding in BINDINGS.iter().filter(|it| it.scope.meets(scope)) {
            for key in keymap.keys(binding.action) {
                assert_eq!(keymap.action(scope, key), Some(binding.action), "{key}");
            }
        }
    }
}

#[test]
fn no_run_of_rebindings_leaves_an_action_without_a_key() {
    let mut keymap = Keymap::default();
    let mut random = Seed(1).stream();
    let actions: Vec<Action> = BINDINGS.iter().map(|it| it.action).filter(|&it| it != Action::Menu).collect();
    for _ in 0..200 {
        keymap.bind(*random.pick(&actions).unwrap(), Key::Char((b'a' + random.below(26) as u8).into()));
        assert_every_action_has_its_own_keys(&keymap);
    }
}

#[test]
fn the_file_may_have_a_byte_order_mark_crlf_or_utf_16() {
    let text = "\u{feff}(\r\n  volume: 30, // für mich\r\n  keys: (bound: {\"map\": [\"é\"]}),\r\n)\r\n";
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()] {
        let settings = Player::with_files(&[("settings.ron", &bytes)]).app.ui.settings;
        assert_eq!((settings.volume.value, settings.keys.key(Action::Map)), (30, Key::Char('é')));
    }
}

#[test]
fn a_broken_file_names_its_line_and_cause_and_is_never_overwritten() {
    let mistakes = [
        ("volume: 300", "300 is not from 0 to 100"),
        ("volum: 3", "volum"),
        ("keys: (bound: {\"mop\": []})", "\"mop\" is not an action"),
    ];
    for (mistake, cause) in mistakes {
        let text = format!("(\n  hints: false,\n  {mistake},\n)");
        let mut player = Player::with_files(&[("settings.ron", text.as_bytes())]);
        player.assert_shows("settings.ron:3: ");
        player.assert_shows(cause);
        assert!(player.app.ui.settings.hints);
        player.press(Key::Function(11));
        player.assert_shows("The change holds only until you quit");
        assert!(player.app.ui.settings.fullscreen && player.read("settings.ron") == text.as_bytes());
    }
}

#[test]
fn glyph_mode_draws_no_standing_sprites() {
    let stands = |player: Player| {
        player.list().batches().any(|(batch, quads)| batch.paint == Paint::Standing && !quads.is_empty())
    };
    assert!(stands(playing_with(b"()")) && !stands(playing_with(b"(glyphs: true)")));
}

#[test]
fn the_red_green_palette_draws_neither_the_usual_red_nor_the_usual_green() {
    for (settings, is_drawn) in [("()", true), ("(palette: RedGreen)", false)] {
        let mut player = Player::with_files(&[("settings.ron", settings.as_bytes())]);
        // The vote has gains and losses side by side.
        player.arrive(crate::holdout::Kind::Small, Seed(1));
        player.press(Key::Enter);
        for colour in [theme::RED, theme::GREEN] {
            assert_eq!(player.list().quads.iter().any(|quad| quad.colour == colour), is_drawn);
        }
    }
}

#[test]
fn with_reduced_motion_a_step_is_at_rest_at_once() {
    for (settings, slides) in [("()", true), ("(reduced_motion: true)", false)] {
        let mut player = playing_with(settings.as_bytes());
        player.settle();
        player.press(Key::Arrow(Dir::E));
        assert_eq!(player.app.is_animating(), slides);
    }
}
