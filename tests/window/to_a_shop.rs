//! From the title to a purchase, with nothing set up beforehand and in a world chosen by chance.

use crate::common::{Home, list, number};
use crate::harness::{Display, Window};
use crate::screen;

/// `steps` begin a game, open the list of doors, choose the general store, and buy its first ware.
fn assert_buys_a_ration(layout: &str, steps: [&dyn Fn(&Window); 5]) {
    let display = Display::start(layout);
    let home = Home::new();
    let window = display.open(&home, &[]);
    window.await_picture("the title", screen::is_title);
    let [open_the_form, begin, list_the_doors, choose_the_store, buy] = steps;
    open_the_form(&window);
    window.await_picture("the form", |it| screen::has_dialog(it) && !screen::is_title(it));
    begin(&window);
    window.await_picture("the street", screen::is_street);
    let gold = number(&window.await_state("the new hero", |_| true)["gold"]);
    list_the_doors(&window);
    window.await_picture("the doors", screen::has_dialog);
    choose_the_store(&window);
    window.await_state("the store", |state| {
        state["dialog"]["options"][0]["label"].to_string().to_lowercase().contains("ration")
    });
    window.await_picture("the store", screen::is_indoors);
    buy(&window);
    let bought = window.await_state("a purchase", |state| number(&state["gold"]) < gold);
    assert!(
        list(&bought["pack"]).iter().any(|item| item["name"] == "ration" && item["count"] == 5),
        "{bought}"
    );
}

#[test]
fn by_mouse_alone() {
    let click = |at| move |window: &Window| window.click(at);
    let second_door = |window: &Window| {
        window.click(
            screen::next_row(&window.await_picture("a row", |it| screen::next_row(it).is_some())).unwrap(),
        )
    };
    let buy = |window: &Window| {
        window.click(screen::FIRST_WARE);
        window.click(screen::FIRST_WARE);
    };
    assert_buys_a_ration(
        "us",
        [&click(screen::NEW_GAME), &click(screen::BEGIN), &click(screen::TRAVEL), &second_door, &buy],
    );
}

fn by_keys(layout: &str, [new_game, travel, second_door]: [&'static str; 3]) {
    let keys = |keys| move |window: &Window| window.keys(keys);
    assert_buys_a_ration(
        layout,
        [&keys(new_game), &keys("Return"), &keys(travel), &keys(second_door), &keys("Return")],
    );
}

#[test]
fn by_keyboard_alone() {
    by_keys("us", ["Return", "T", "Down Return"]);
}

/// By X key codes: AZERTY has its A where QWERTY has Q.
#[test]
fn on_azerty() {
    by_keys("fr", ["24", "50+28", "56"]);
}
