//! Other scripts, the locks, dead keys and a lost focus. Keys are pressed by their X key codes, and are named here
//! as on a US keyboard.

use crate::common::{Home, number, position};
use crate::harness::{Display, HERO, Window};
use crate::screen;

const CTRL_X: &str = "37+53";
const SHIFT: &str = "50";
const CAPS_LOCK: &str = "66";
const NUM_LOCK: &str = "77";
const Q: &str = "24";
const E: &str = "26";
const R: &str = "27";
const I: &str = "31";
const LEFT_BRACKET: &str = "34";
const A: &str = "38";
const SEMICOLON: &str = "47";
const PERIOD: &str = "60";
const NUMPAD_5: &str = "84";
const NUMPAD_6: &str = "85";

fn home_with_hero() -> Home {
    let home = Home::new();
    home.play(&["--seed", "1", "--name", HERO, "--wizard"], "wizard peace");
    home
}

#[track_caller]
fn assert_opens_a_dialog(window: &Window, keys: &str) {
    window.keys(keys);
    window.await_picture(&format!("a dialog for {keys}"), screen::has_dialog);
    window.keys("Escape");
    window.await_picture("the street", screen::is_street);
}

/// Types a name for a new hero, who must then load by `name`. Returns the hero's home.
#[track_caller]
fn assert_types_a_name(display: &Display, keys: &[&str], name: &str) -> Home {
    let home = Home::new();
    let window = display.open(&home, &[]);
    window.await_picture("the title", screen::is_title);
    window.keys(&format!("Return {} Return", keys.join(" ")));
    window.await_picture("the street", screen::is_street);
    window.quit_by(CTRL_X);
    assert_eq!(home.state(name)["name"], name);
    home
}

fn letters_are_text_in_a_field_and_commands_outside(layout: &str, name_keys: &[&str], name: &str) {
    let display = Display::start(layout);
    let home = assert_types_a_name(&display, name_keys, name);
    let window = display.resume(&home);
    assert_opens_a_dialog(&window, I);
    assert_opens_a_dialog(&window, Q);
    window.keys(&format!("{SHIFT}+{PERIOD}"));
    window.await_state("the first floor", |state| state["depth"] == 1);
    window.quit_by(CTRL_X);
}

#[test]
fn russian() {
    letters_are_text_in_a_field_and_commands_outside("ru", &[&format!("{SHIFT}+{A}"), R, PERIOD], "Фкю");
}

#[test]
fn greek_with_its_dead_accent() {
    letters_are_text_in_a_field_and_commands_outside(
        "gr",
        &[&format!("{SHIFT}+{A}"), R, SEMICOLON, E],
        "Αρέ",
    );
}

#[test]
fn a_french_dead_key_composes_and_before_a_letter_that_takes_no_accent_loses_nothing() {
    let diaeresis = format!("{SHIFT}+{LEFT_BRACKET}");
    assert_types_a_name(&Display::start("fr"), &[R, LEFT_BRACKET, E, &diaeresis, I, LEFT_BRACKET, R], "rêïr");
}

#[test]
fn caps_lock_types_capitals_and_changes_no_command() {
    let display = Display::start("us");
    let home = assert_types_a_name(&display, &[CAPS_LOCK, A, R, E], "ARE");
    let window = display.resume(&home);
    assert_opens_a_dialog(&window, I);
    assert_eq!(window.await_state("the hero", |_| true)["turn"], 0);
    window.keys(&format!("{SHIFT}+{R}"));
    window.await_state("a rest", |state| number(&state["turn"]) > 1);
}

#[test]
fn the_numpad_waits_steps_and_runs_with_num_lock_off_and_on() {
    let display = Display::start("us");
    for _ in ["off", "on"] {
        let home = home_with_hero();
        let (x, y) = position(&home.state(HERO));
        let window = display.resume(&home);
        window.keys(NUMPAD_5);
        assert_eq!(position(&window.await_state("a wait", |state| state["turn"] == 1)), (x, y));
        window.keys(NUMPAD_6);
        assert_eq!(position(&window.await_state("a step", |state| state["turn"] == 2)), (x + 1, y));
        window.keys(&format!("{SHIFT}+{NUMPAD_6}"));
        window.await_state("a run", |state| number(&state["x"]) > x + 2);
        window.keys(NUM_LOCK);
    }
}

#[test]
fn a_key_let_go_in_another_window_works_at_its_next_press() {
    let display = Display::large();
    let home = home_with_hero();
    let window = display.resume(&home);
    window.send("keydown F2");
    window.await_picture("the settings", screen::has_dialog);
    window.unfocus();
    window.send("keyup F2");
    window.focus();
    window.keys("Escape");
    window.await_picture("the street", screen::is_street);
    assert_opens_a_dialog(&window, "F2");
}
