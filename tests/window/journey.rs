//! From the title to another town and home again.

use crate::common::{Home, goto, home_of, list, number, position, tower_town, world};
use crate::harness::{Display, HERO};
use crate::screen::{self, FIELD, MINIMAP};
use std::cell::Cell;

#[test]
fn a_new_world_is_begun_walked_quit_and_resumed_exactly_there() {
    let display = Display::start("us");
    let home = Home::new();
    let window = display.open(&home, &[]);
    window.await_picture("the title", screen::is_title);
    window.keys("Return");
    window.await_picture("the form", screen::has_dialog);
    window.type_text(HERO);
    window.keys("Tab Tab Tab");
    window.type_text("Amber Road");
    window.keys("Return");
    window.await_picture("the street", screen::is_street);
    let start = window.await_state("the new hero", |_| true);
    assert_eq!(start["place"], home_of(&world("amber road"))["name"]);

    let (x, y) = position(&start);
    window.click(screen::grid(3, 0));
    window.await_state("a walk to the grid clicked", |state| position(state) == (x + 3, y));
    window.keys("Left Left Up");
    let left = window.await_state("three steps", |state| position(state) == (x + 1, y - 1));
    window.quit();
    assert_eq!(home.state(HERO)["hash"], left["hash"]);

    // The same commands with no window and no break must give the very same game.
    let steps = "step e\nstep e\nstep e\nstep w\nstep w\nstep n\nstep s";
    let unbroken = Home::new().play(&["--seed", "Amber Road", "--name", HERO], steps);
    let window = display.resume(&home);
    window.keys("Down");
    window.await_state("a step after resuming", |state| state["turn"] != left["turn"]);
    // Killed, so that only the journal has the step.
    drop(window);
    assert_eq!(home.state(HERO)["hash"], unbroken["hash"]);
}

#[test]
fn the_hero_walks_to_a_town_picked_on_the_map_and_takes_its_magetower_home() {
    let display = Display::start("us");
    let home = Home::new();
    let world = world("1");
    let village = home_of(&world);
    let town = tower_town(&world);
    let set_up = format!("wizard peace\nwizard gold 9000\n{}\n{}", goto(town), goto(village));
    home.play(&["--seed", "1", "--name", HERO, "--wizard"], &set_up);

    let window = display.resume(&home);
    window.click(MINIMAP);
    let fitted = window.await_picture("the map", screen::is_map);
    window.scroll(screen::grid(0, 0), 3);
    window.await_picture("the map zoomed", |it| screen::is_map(it) && it.change(FIELD, &fitted) > 0.3);
    window.keys("Escape");
    window.await_picture("the street", screen::is_street);
    // Home is the first place on the map, and the town the second.
    window.keys("M Tab Tab Return");
    // The walk pauses at each point of interest, and stays in one place until it is told to go on.
    let last_turn = Cell::new(None);
    window.await_state("the town", |state| {
        let has_arrived = state["place"] == town["name"];
        if !has_arrived && last_turn.replace(state["turn"].as_u64()) == state["turn"].as_u64() {
            window.keys("space");
        }
        has_arrived
    });
    // The first key stops the walk, if it has not ended.
    window.keys("space");
    window.quit();

    let inside = home.play(&["--load", HERO], "enter magetower");
    let fare = &list(&inside["dialog"]["options"])[0];
    assert_eq!(fare["label"], village["name"]);
    home.play(&["--load", HERO], "leave");

    let window = display.resume(&home);
    window.keys("Up");
    window.await_picture("the magetower", screen::is_indoors);
    window.keys("Escape");
    window.await_picture("the street", screen::is_street);
    window.keys("Up");
    window.await_picture("the magetower", screen::is_indoors);
    window.click(screen::FIRST_DESTINATION);
    let arrived = window.await_state("home", |state| state["place"] == village["name"]);
    assert_eq!(arrived["gold"], 9000 - number(&fare["price"]));
    window.quit();
    assert_eq!(home.state(HERO)["hash"], arrived["hash"]);
}
