//! The window's size and place, from one run to the next.

use crate::common::Home;
use crate::harness::Display;
use crate::picture::Area;
use std::fs;

const USUAL: Area = Area::new(0, 0, 1280, 720);

#[test]
fn the_window_opens_where_it_was_closed_unless_given_a_size() {
    let display = Display::large();
    let home = Home::new();
    let new_game = ["new", "--seed", "1"];
    let window = display.open(&home, &new_game);
    assert_eq!(window.area(), USUAL);
    window.resize(900, 600);
    window.move_to(120, 80);
    window.quit();

    let window = display.open(&home, &["--size", "800x500", "new", "--seed", "2"]);
    assert_eq!(window.area(), Area::new(0, 0, 800, 500));
    window.quit();
    assert_eq!(display.open(&home, &[]).area(), Area::new(120, 80, 900, 600));
}

#[test]
fn a_stored_place_off_the_screen_or_unreadable_does_no_harm() {
    let display = Display::start("us");
    let home = Home::new();
    fs::create_dir_all(&home.path).unwrap();
    let on_a_lost_screen = "(bounds: (x: 4000, y: -900, width: 1200, height: 5000), is_maximised: false)";
    for (stored, area) in [(on_a_lost_screen, Area::new(80, 0, 1200, 720)), ("(bounds: (x", USUAL)] {
        fs::write(home.path.join("window.ron"), stored).unwrap();
        assert_eq!(display.open(&home, &[]).area(), area);
    }
}

#[test]
fn the_first_size_follows_the_desktops_scale() {
    assert_eq!(Display::scaled().open(&Home::new(), &[]).area(), Area::new(0, 0, 1920, 1080));
}
