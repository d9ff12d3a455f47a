//! Each system's events, in the order that it sends them. X11's own key events are tested in `native`.

use super::RawEvent::{self, Char};
use super::{System, Translator};
use crate::base::{Dir, Vec2};
use crate::ui::{Button, Input, Key};
use macroquad::miniquad::{KeyCode, KeyMods};

const SYSTEMS: [System; 3] = [System::X11, System::Windows, System::MacOs];
const PLAIN: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
const SHIFT: KeyMods = KeyMods { shift: true, ..PLAIN };
const CTRL: KeyMods = KeyMods { ctrl: true, ..PLAIN };
const ALT: KeyMods = KeyMods { alt: true, ..PLAIN };
const COMMAND: KeyMods = KeyMods { logo: true, ..PLAIN };

fn down(code: KeyCode, mods: KeyMods) -> RawEvent {
    RawEvent::KeyDown { code, mods, is_repeat: false }
}

fn up(code: KeyCode) -> RawEvent {
    RawEvent::KeyUp { code, mods: PLAIN }
}

fn translated(system: System, events: &[RawEvent]) -> Vec<Input> {
    Translator::new(system).translate(events)
}

/// The keys pressed, as a screen with no text field sees them.
fn commands(system: System, events: &[RawEvent]) -> Vec<Key> {
    let key = |input| match input {
        Input::Press(key) => Some(key),
        Input::Typed { command, .. } => Some(Key::Char(command)),
        _ => None,
    };
    translated(system, events).into_iter().filter_map(key).collect()
}

/// What a text field receives.
fn text(system: System, events: &[RawEvent]) -> String {
    let character = |input| match input {
        Input::Press(Key::Char(text)) | Input::Typed { text, .. } => Some(text),
        _ => None,
    };
    translated(system, events).into_iter().filter_map(character).collect()
}

fn wheel_steps(system: System, events: &[RawEvent]) -> Vec<i32> {
    let steps = |input| if let Input::Wheel(steps) = input { steps } else { panic!("{input:?}") };
    translated(system, events).into_iter().map(steps).collect()
}

#[track_caller]
fn assert_means(cases: &[(KeyCode, KeyMods, char, char)]) {
    for system in SYSTEMS {
        for &(code, mods, typed, command) in cases {
            let events = [down(code, mods), Char(typed), up(code)];
            assert_eq!(commands(system, &events), [Key::Char(command)], "{typed} on {system:?}");
            assert_eq!(text(system, &events), typed.to_string());
        }
    }
}

#[test]
fn other_scripts_give_the_latin_letter_as_a_command_and_their_own_as_text() {
    assert_means(&[
        (KeyCode::I, PLAIN, 'ш', 'i'),
        (KeyCode::R, SHIFT, 'К', 'R'),
        (KeyCode::Period, SHIFT, 'Ю', '>'),
        (KeyCode::Comma, PLAIN, 'б', ','),
        (KeyCode::O, PLAIN, 'ο', 'o'),
        (KeyCode::Q, PLAIN, ';', 'q'),
        (KeyCode::W, PLAIN, '\'', 'w'),
        (KeyCode::G, PLAIN, 'ע', 'g'),
    ]);
}

#[test]
fn latin_layouts_are_read_by_character_and_not_by_position() {
    assert_means(&[
        (KeyCode::Q, PLAIN, 'a', 'a'),
        (KeyCode::M, PLAIN, ',', ','),
        (KeyCode::Key2, PLAIN, 'é', 'é'),
        (KeyCode::Semicolon, PLAIN, 'ö', 'ö'),
        (KeyCode::Q, PLAIN, '\'', '\''),
        (KeyCode::Key7, SHIFT, '?', '?'),
    ]);
}

#[test]
fn caps_lock_changes_text_but_no_command() {
    assert_means(&[
        (KeyCode::R, PLAIN, 'R', 'r'),
        (KeyCode::R, SHIFT, 'r', 'R'),
        (KeyCode::R, PLAIN, 'К', 'r'),
        (KeyCode::Apostrophe, PLAIN, 'İ', 'i'),
        // An on-screen keyboard, which holds no Shift for a capital.
        (KeyCode::Unknown, PLAIN, 'R', 'R'),
    ]);
}

#[test]
fn ctrl_x_is_the_same_on_every_system_and_layout() {
    let cases = [
        (System::X11, CTRL, 'x'),
        (System::X11, CTRL, 'X'),
        (System::X11, CTRL, 'ч'),
        (System::Windows, CTRL, '\x18'),
        (System::MacOs, CTRL, '\x18'),
        (System::MacOs, COMMAND, 'x'),
        (System::MacOs, COMMAND, 'χ'),
    ];
    for (system, mods, typed) in cases {
        let events = [down(KeyCode::LeftControl, mods), down(KeyCode::X, mods), Char(typed)];
        assert_eq!(commands(system, &events), [Key::Ctrl('x')], "{typed:?} on {system:?}");
    }
}

#[test]
fn alt_gr_on_windows_types_and_is_no_shortcut() {
    let alt_gr = KeyMods { ctrl: true, ..ALT };
    assert_eq!(commands(System::Windows, &[down(KeyCode::Q, alt_gr), Char('@')]), [Key::Char('@')]);
}

#[test]
fn a_named_key_counts_once_whatever_character_comes_with_it() {
    for system in SYSTEMS {
        assert_eq!(commands(system, &[down(KeyCode::Enter, CTRL), Char('\n')]), [Key::Enter]);
        assert_eq!(commands(system, &[down(KeyCode::Escape, PLAIN), Char('\x1b')]), [Key::Escape]);
    }
    let events = [down(KeyCode::F2, PLAIN), Char('\u{f705}'), down(KeyCode::Delete, PLAIN), Char('\u{f728}')];
    assert_eq!(commands(System::MacOs, &events), [Key::Function(2)]);
}

#[test]
fn a_dead_key_on_windows_gives_only_the_composed_letter() {
    let events =
        [down(KeyCode::LeftBracket, PLAIN), up(KeyCode::LeftBracket), down(KeyCode::E, PLAIN), Char('ê')];
    assert_eq!(text(System::Windows, &events), "ê");
}

#[test]
fn the_enter_that_ends_a_composition_on_windows_gives_only_its_text() {
    let events = [
        down(KeyCode::K, PLAIN),
        down(KeyCode::Backspace, PLAIN),
        down(KeyCode::Enter, PLAIN),
        Char('李'),
        Char('白'),
    ];
    assert_eq!(commands(System::Windows, &events), [Key::Char('李'), Key::Char('白')]);
    assert_eq!(text(System::Windows, &[Char('李'), Char('白')]), "李白");
}

#[test]
fn the_numpad_steps_once_with_num_lock_on_or_off_and_its_5_waits() {
    for system in SYSTEMS {
        assert_eq!(commands(system, &[down(KeyCode::Kp8, PLAIN), Char('8')]), [Key::Char('8')]);
        assert_eq!(commands(system, &[down(KeyCode::Kp8, PLAIN)]), [Key::Arrow(Dir::N)]);
        assert_eq!(commands(system, &[down(KeyCode::Kp5, PLAIN), Char('5')]), [Key::Char('5')]);
        assert_eq!(commands(system, &[down(KeyCode::Kp5, PLAIN)]), [Key::Char('5')]);
        assert_eq!(translated(system, &[up(KeyCode::Kp8)]), [Input::Release(Some(Dir::N))]);
    }
}

#[test]
fn shift_with_the_numpad_runs_on_every_system() {
    let run = [Key::ShiftArrow(Dir::E)];
    for system in SYSTEMS {
        assert_eq!(commands(system, &[down(KeyCode::Kp6, SHIFT)]), run);
        assert_eq!(commands(system, &[down(KeyCode::Kp6, SHIFT), Char('6')]), run);
    }
    let with_num_lock = [
        RawEvent::NumLock(true),
        down(KeyCode::LeftShift, SHIFT),
        up(KeyCode::LeftShift),
        down(KeyCode::Kp6, PLAIN),
        up(KeyCode::Kp6),
        down(KeyCode::LeftShift, SHIFT),
    ];
    assert_eq!(commands(System::Windows, &with_num_lock), run);
    let unshifted =
        [RawEvent::NumLock(true), down(KeyCode::Kp6, PLAIN), Char('6'), down(KeyCode::Right, PLAIN)];
    assert_eq!(commands(System::Windows, &unshifted), [Key::Char('6'), Key::Arrow(Dir::E)]);
}

#[test]
fn ctrl_or_option_turns_an_arrow_into_a_diagonal() {
    assert_eq!(commands(System::Windows, &[down(KeyCode::Up, CTRL)]), [Key::Arrow(Dir::NE)]);
    assert_eq!(commands(System::MacOs, &[down(KeyCode::Left, ALT), Char('\u{f702}')]), [Key::Arrow(Dir::NW)]);
}

#[test]
fn a_held_key_repeats() {
    let repeat = RawEvent::KeyDown { code: KeyCode::Key5, mods: PLAIN, is_repeat: true };
    assert_eq!(translated(System::Windows, &[repeat, Char('5')]), [Input::Repeat(Key::Char('5'))]);
}

#[test]
fn a_button_let_go_outside_is_released_once_and_before_the_pointer_moves() {
    let back_inside = Vec2::new(5.0, 5.0);
    for ending in [RawEvent::AllButtonsUp, RawEvent::FocusLost] {
        let mut translator = Translator::new(System::X11);
        translator.translate(&[RawEvent::ButtonDown(Button::Left)]);
        let inputs =
            translator.translate(&[ending, RawEvent::Pointer(back_inside), RawEvent::ButtonUp(Button::Left)]);
        assert!(
            inputs.ends_with(&[Input::ButtonUp(Button::Left), Input::Pointer(back_inside)]),
            "{inputs:?}"
        );
        assert_eq!(translator.translate(&[RawEvent::AllButtonsUp]), []);
    }
}

#[test]
fn losing_the_focus_lets_go_of_every_key() {
    assert_eq!(translated(System::Windows, &[RawEvent::FocusLost]), [Input::Release(None)]);
}

#[test]
fn a_notch_is_a_step_on_every_system() {
    assert_eq!(wheel_steps(System::X11, &[1.0, 0.0, -1.0].map(RawEvent::Wheel)), [1, -1]);
    assert_eq!(wheel_steps(System::Windows, &[120.0, -240.0].map(RawEvent::Wheel)), [1, -2]);
    assert_eq!(wheel_steps(System::MacOs, &[0.1, 0.0, 4.7, -0.1].map(RawEvent::Wheel)), [1, 1, -1]);
}

#[test]
fn parts_of_a_notch_add_up_and_start_afresh_when_the_direction_changes() {
    assert_eq!(wheel_steps(System::Windows, &[30.0; 11].map(RawEvent::Wheel)), [1, 1]);
    assert_eq!(wheel_steps(System::Windows, &[90.0, -120.0].map(RawEvent::Wheel)), [-1]);
}

#[test]
fn a_trackpad_steps_with_the_fingers_and_a_flick_does_not_run_on() {
    let touch = |points| RawEvent::Trackpad { points, is_momentum: false };
    assert_eq!(wheel_steps(System::MacOs, &[touch(5.0); 25]), [1, 1, 1]);
    let mut flick = [4.0, 16.0, 30.0].map(touch).to_vec();
    flick.extend((1..60).rev().map(|speed| RawEvent::Trackpad { points: speed as f32, is_momentum: true }));
    assert_eq!(wheel_steps(System::MacOs, &flick), [1]);
}
