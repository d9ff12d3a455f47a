//! A drag that leaves the window.

use crate::common::Home;
use crate::harness::{Display, HERO, Window};
use crate::picture::Picture;
use crate::screen::{self, FIELD};

/// The least share of the map that changes when it moves. Only its marks and names show on unexplored land.
const MOVED: f32 = 0.003;

/// The map, once the game has handled all that was sent before. A dialog opened and closed shows that it has.
fn settled_map(window: &Window) -> Picture {
    window.keys("F2");
    window.await_picture("the settings", screen::has_dialog);
    window.keys("Escape");
    window.await_picture("the map", |it| screen::is_map(it) && !screen::has_dialog(it))
}

#[test]
fn the_map_is_let_go_when_the_button_is_released_outside_the_window() {
    let display = Display::large();
    let home = Home::new();
    home.play(&["--seed", "1", "--name", HERO, "--wizard"], "wizard peace\nwizard reveal");
    let window = display.resume(&home);
    window.keys("M");
    window.await_picture("the map", screen::is_map);
    window.scroll(screen::grid(0, 0), 3);
    let before = settled_map(&window);

    window.send("mousemove 500 300 mousedown 1 mousemove 700 400");
    // Not `settled_map`, since any key ends a drag.
    let dragged = window.await_still_picture("the map dragged", |it| it.change(FIELD, &before) > MOVED);
    window.send("mousemove 1500 900 mouseup 1 mousemove 300 200 mousemove 310 210");
    let change = settled_map(&window).change(FIELD, &dragged);
    assert!(change < MOVED, "the map followed the pointer: {change} of it changed");
}
