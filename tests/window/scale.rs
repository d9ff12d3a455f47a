//! The pointer on a desktop scaled to 150%.

use crate::common::{Home, position};
use crate::harness::{Display, HERO};
use crate::picture::Area;
use crate::screen::{self, PANEL};

/// At 1920×1080: the scene's size, and a grid's, in pixels.
const FIELD_WIDTH: i64 = 1560;
const FIELD_HEIGHT: i64 = 1029;
const GRID: i64 = 48;

/// The middle of a screenful of country with nothing solid or wet in it.
fn clearing(home: &Home) -> (i64, i64) {
    let text = home.run(&["grids", "--seed", "1", "--rect", "0,0,2064,2064"], "").success();
    let rows: Vec<&str> = text.lines().collect();
    let is_easy = |row: &str| row.chars().all(|symbol| ".T=".contains(symbol));
    let is_clear =
        |&(x, y): &(usize, usize)| rows[y - 12..=y + 12].iter().all(|row| is_easy(&row[x - 17..=x + 17]));
    let along = || (32..2032).step_by(16);
    let (x, y) = along().flat_map(|y| along().map(move |x| (x, y))).find(is_clear).unwrap();
    (x as i64, y as i64)
}

#[test]
fn after_a_resize_a_click_in_any_corner_walks_to_the_tile_under_the_pointer() {
    let display = Display::scaled();
    let home = Home::new();
    let (x, y) = clearing(&home);
    home.play(&["--seed", "1", "--name", HERO, "--wizard"], "wizard peace");
    for (left, top) in
        [(2, 2), (FIELD_WIDTH - 3, 2), (2, FIELD_HEIGHT - 3), (FIELD_WIDTH - 3, FIELD_HEIGHT - 3)]
    {
        // A window just opened has its camera at rest on the hero.
        home.play(&["--load", HERO], &format!("wizard goto {x} {y}"));
        let window = display.open(&home, &["--size", "1280x720"]);
        window.await_picture("the title", screen::is_title);
        window.keys("Return");
        window.await_picture("the country", |it| !screen::is_title(it));
        window.resize(1920, 1080);
        window.await_picture("a larger key bar", |it| it.share(Area::new(0, 1030, 1560, 50), PANEL) > 0.4);

        let away = |pixel: i64, side: i64| (pixel - side / 2 + GRID / 2).div_euclid(GRID);
        let goal = (x + away(left, FIELD_WIDTH), y + away(top, FIELD_HEIGHT));
        window.click((left as usize, top as usize));
        window.await_state(&format!("a walk to {goal:?}"), |state| position(state) == goal);
        window.quit();
        assert_eq!(position(&home.state(HERO)), goal);
    }
}
