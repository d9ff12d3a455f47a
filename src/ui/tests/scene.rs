//! The camera, and pointing at the scene.

use super::harness::{Player, WORLD};
use crate::adventure::Wizard;
use crate::base::{BLOCK, Dir, GridPos, Rect, Vec2};
use crate::data::TileKind;
use crate::ui::{Input, Key};

/// The middle of a stretch of country with nothing solid or wet in it.
fn clearing(w: i32, h: i32) -> GridPos {
    let is_clear = |&centre: &GridPos| {
        let rect = Rect::centred(centre, w, h);
        let easy = |kind| matches!(kind, TileKind::Open | TileKind::Tree | TileKind::Road);
        rect.intersection(WORLD.bounds()) == rect && WORLD.tiles(rect).values().iter().all(|it| easy(it.kind))
    };
    WORLD.bounds().blocks().map(|block| block.centre()).find(is_clear).unwrap()
}

#[test]
fn walking_due_west_over_recentres_never_moves_the_camera_north_or_south() {
    let mut player = Player::at_home();
    // The live window moves at least once in every two blocks walked. Starting off a block's middle row
    // makes it move on the other axis too, if it is going to.
    let start = clearing(5 * BLOCK, BLOCK).offset(2 * BLOCK, 6);
    player.wizard(Wizard::Goto(start.offset(0, -12)));
    for _ in 0..12 {
        player.press(Key::Arrow(Dir::S));
    }
    player.settle();
    assert_eq!(player.pos(), start);
    let rows = |player: &Player| (player.list().lighting.origin.y, player.list().lighting.noise_origin.y);
    let level = rows(&player);
    let mut hero = player.hero_grid();
    let resting = hero.y;

    player.send([Input::Press(Key::Arrow(Dir::W))]);
    let arrived = (0..2000).any(|_| {
        player.send([]);
        let before = std::mem::replace(&mut hero, player.hero_grid());
        assert_eq!(rows(&player), level, "the ground moved at {:?}", player.pos());
        // The hero bobs a little with each step.
        assert!((hero.y - resting).abs() <= hero.h / 8.0 && (hero.x - before.x).abs() < hero.w / 2.0);
        player.pos() == start.offset(-4 * BLOCK, 0)
    });
    assert!(arrived, "stopped at {:?}", player.pos());
}

#[test]
fn after_a_resize_a_click_in_any_corner_walks_to_the_tile_under_the_pointer() {
    let mut player = Player::at_home();
    let centre = clearing(52, 30);
    let usual = player.hero_grid().w;
    player.resize(1920.0, 1080.0);
    assert_eq!(player.hero_grid().w, usual * 1.5);

    // The usual window at 150%, and then dragged to sizes that halve badly.
    for (width, height) in [(1920.0, 1080.0), (2011.0, 1067.0), (1803.0, 1191.0)] {
        player.resize(width, height);
        for corner in player.scene().inset(1.5, 1.5).corners() {
            player.wizard(Wizard::Goto(centre));
            player.settle();
            let hero = player.hero_grid();
            let away = ((corner - Vec2::new(hero.x, hero.y)) * (1.0 / hero.w)).floor();
            player.click(corner);
            player.settle();
            assert_eq!(player.pos(), centre.offset(away.x, away.y), "{corner:?} of {width}×{height}");
        }
    }
}

#[test]
fn zooming_out_stops_at_96_grids_across() {
    let mut player = Player::at_home();
    for (width, height) in [(1280.0, 720.0), (1920.0, 1080.0), (3840.0, 2160.0)] {
        player.resize(width, height);
        player.write("++");
        let close = player.hero_grid().w;
        player.write("----------");
        let far = player.hero_grid().w;
        assert!(far < close && player.scene().w / far <= 96.0, "{far} pixels a grid at {width}");
    }
}

#[test]
fn any_key_stops_a_walk_and_does_nothing_else() {
    let mut player = Player::at_home();
    let centre = clearing(52, 30);
    player.wizard(Wizard::Goto(centre));
    player.click(player.scene().inset(2.0, 2.0).corners()[0]);
    player.press(Key::Arrow(Dir::E));
    player.settle();
    assert!(player.pos().x <= centre.x && player.pos().steps_to(centre) == 1, "{:?}", player.pos());
}

#[test]
fn a_key_pressed_the_moment_a_walk_arrives_is_obeyed() {
    let mut player = Player::at_home();
    let centre = clearing(52, 30);
    player.wizard(Wizard::Goto(centre));
    let hero = player.hero_grid();
    player.click(hero.moved(3.0 * hero.w, 0.0).centre());
    let arrived = (0..100).any(|_| {
        player.send([]);
        player.pos() == centre.offset(3, 0)
    });
    assert!(arrived);
    player.press(Key::Arrow(Dir::S));
    assert_eq!(player.pos(), centre.offset(3, 1));
}
