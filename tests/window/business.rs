//! A shop, the healer and the inn. The magetower is in `journey`.

use crate::common::{Home, goto, list, number, tower_town, world};
use crate::harness::{Display, HERO};
use crate::screen;

#[test]
fn the_hero_buys_an_item_is_healed_and_sleeps() {
    let display = Display::start("us");
    let home = Home::new();
    let world = world("1");
    let set_up = format!("wizard peace\nwizard gold 900\n{}", goto(tower_town(&world)));
    home.play(&["--seed", "1", "--name", HERO, "--wizard"], &set_up);
    let go_in = |premises: &str, preparation: &str| {
        let town = tower_town(&world);
        let mut doors = list(&town["shops"]).iter().chain(list(&town["services"]));
        let door = &doors.find(|it| it["trade"] == premises || it["kind"] == premises).unwrap()["door"];
        let doorstep = format!("wizard goto {} {}", door[0], number(&door[1]) + 1);
        let before = home.play(&["--load", HERO], &format!("{doorstep}\n{preparation}"));
        let window = display.resume(&home);
        window.keys("Up");
        window.await_picture(premises, screen::is_indoors);
        (window, number(&before["gold"]))
    };

    let (window, gold) = go_in("general_store", "state");
    window.click(screen::FIRST_WARE);
    window.click(screen::FIRST_WARE);
    let bought = window.await_state("a purchase", |state| state["gold"] == gold - 5);
    assert!(list(&bought["pack"]).iter().any(|item| item["name"] == "ration" && item["count"] == 5));
    drop(window);

    let (window, gold) = go_in("healer", "wizard hurt 10");
    window.keys("Return");
    let healed = window.await_state("full health", |state| state["hp"] == state["max_hp"]);
    assert_eq!(healed["gold"], gold - 40);
    drop(window);

    let (window, gold) = go_in("inn", "wizard time 22:00");
    window.keys("Down Return");
    assert_eq!(window.await_state("dawn", |state| state["time"] == "06:00")["gold"], gold - 25);
    window.await_picture("the night", |it| !screen::is_street(it) && !screen::is_indoors(it));
    window.keys("Return");
    window.await_picture("the street", screen::is_street);
    window.quit();
}
