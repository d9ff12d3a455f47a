//! Keys are pressed by their position, so the game gets what a player with that keyboard would send.

use crate::common::{Home, position};
use crate::harness::{Display, HERO};
use crate::screen;

/// X key codes. Shift is 50, and both layouts have `<` and `>` on the key beside it.
const LESS: &str = "94";
const GREATER: &str = "50+94";

/// `digit` gives the keys for 1 to 9, whose codes are 10 to 18.
fn keys_do_what_the_help_says(layout: &str, question: &str, digit: fn(u8) -> String) {
    let display = Display::start(layout);
    let home = Home::new();
    let digits: Vec<String> = (1..=9).map(digit).collect();
    let window = display.open(&home, &[]);
    window.await_picture("the title", screen::is_title);
    window.keys(&format!("Return {LESS} {GREATER} {question} {} Return", digits.join(" ")));
    window.await_picture("the street", screen::is_street);
    window.quit();
    assert_eq!(home.state("<>?123456789")["name"], "<>?123456789");

    // `await_state` follows a home's only hero.
    let home = Home::new();
    let (x, y) = position(&home.play(&["--seed", "1", "--name", HERO, "--wizard"], "wizard peace"));
    let window = display.resume(&home);
    let walk = [
        (8, 0, -1),
        (3, 1, 0),
        (1, 0, 1),
        (7, -1, 0),
        (9, 0, -1),
        (2, 0, 0),
        (6, 1, 0),
        (5, 1, 0),
        (4, 0, 0),
    ];
    for (turn, (key, east, south)) in (1..).zip(walk) {
        window.keys(&digits[key - 1]);
        let state = window.await_state(&format!("the turn for {key}"), |state| state["turn"] == turn);
        assert_eq!(position(&state), (x + east, y + south), "after {key}");
    }

    window.keys(question);
    window.await_picture("the help", screen::has_dialog);
    window.keys("Escape");
    window.await_picture("the street", screen::is_street);
    window.keys(GREATER);
    window.await_state("the first floor", |state| state["depth"] == 1);
    window.keys(LESS);
    window.await_state("the surface", |state| state["depth"] == 0);
    window.quit();
}

#[test]
fn azerty() {
    keys_do_what_the_help_says("fr", "50+58", |digit| format!("50+{}", 9 + digit));
}

#[test]
fn qwertz() {
    keys_do_what_the_help_says("de", "50+20", |digit| (9 + digit).to_string());
}
