//! What the scene shows of enemies, of the hero and of unknown ground.

use super::harness::Player;
use crate::adventure::{Command, Wizard};
use crate::base::{Dir, GridPos, Rect, Seed, Vec2};
use crate::ui::shell::layout::Layout;
use crate::ui::toolkit::camera::{FollowCamera, middle};
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::widgets::{BUTTON_STRIP, Corner};
use crate::ui::{Key, Texture};
use crate::world::World;

/// The pixels that the next frame sends to a texture.
fn next_patch(player: &mut Player, texture: Texture) -> Vec<[u8; 4]> {
    let list = player.app.frame(Vec::new(), Vec2::new(1280.0, 720.0), player.app.ui.seconds).unwrap();
    list.patches.iter().find(|patch| patch.texture == texture).unwrap().pixels.clone()
}

#[test]
fn whatever_can_strike_from_any_side_is_in_view_at_every_size_and_zoom() {
    let mut player = Player::at_title();
    let hero = GridPos::new(100, 100);
    for (width, height) in [(1024.0, 600.0), (1280.0, 720.0), (3840.0, 2160.0)] {
        player.resize(width, height);
        let ui = &mut player.app.ui;
        ui.settings.reduced_motion = true;
        let scene = Layout::of(ui).scene;
        for (zoom, ways) in
            (0..4).flat_map(|zoom| Dir::ALL.map(|dir| (zoom, [dir, Dir::ALL[zoom as usize * 2]])))
        {
            ui.settings.zoom.value = zoom;
            let grids = ways.map(|dir| hero.offset(8 * dir.delta().0, 8 * dir.delta().1));
            let subject = grids.iter().fold(Rect::at(hero, 1, 1), |all, &pos| all.union(Rect::at(pos, 1, 1)));
            let mut camera = FollowCamera::at(middle(hero));
            camera.is_close = true;
            let goal = camera.frame(ui, scene, middle(hero), Some(subject));
            camera.follow(ui, goal, true);
            let mut open = scene;
            open.cut_top(BUTTON_STRIP);
            let shown = camera.fitted_to(ui, scene).area_of(subject).inset(1.5, 1.5);
            assert_eq!(shown.kept_in(ui.in_pixels(open)), shown, "{ways:?} at {width}, zoom {zoom}");
        }
    }
}

#[test]
fn a_panel_keeps_its_corner_until_that_would_cover_someone() {
    let mut player = Player::at_title();
    let ui = &mut player.app.ui;
    let scene = Area::new(0.0, 0.0, 900.0, 600.0);
    let usual = ui.in_corner(scene, Corner::BottomLeft, 300.0, 100.0);
    assert!(usual.x < 10.0 && usual.bottom() > 590.0);

    let enemy = Area::new(40.0, 540.0, 32.0, 32.0);
    ui.kept_clear = vec![enemy];
    let moved = ui.in_corner(scene, Corner::BottomLeft, 300.0, 100.0);
    let next = ui.in_corner(scene, Corner::BottomRight, 300.0, 100.0);
    assert!(moved.y == usual.y && !moved.overlaps(enemy) && !next.overlaps(moved) && !next.overlaps(enemy));
}

#[test]
fn a_toast_leaves_the_sidebars_title_clear_at_every_text_size() {
    let mut player = Player::at_home();
    let title = |player: &Player| {
        let sidebar = Layout::of(&player.app.ui).sidebar;
        player.list().texts.iter().find(|(_, area)| sidebar.contains(area.centre())).unwrap().0.clone()
    };
    for scale in [100, 150] {
        player.app.ui.settings.scale.value = scale;
        player.wait(10.0);
        assert!(!player.text().contains("Saved as"));
        let before = title(&player);
        player.press(Key::Function(12));
        player.app.receive_picture(image::RgbaImage::new(1, 1));
        player.send([]);
        player.assert_shows("Saved as");
        assert_eq!(title(&player), before, "at {scale}%");
    }
}

#[test]
fn the_sidebar_lists_the_deadliest_enemy_first_with_its_odds_and_leaves_out_hens() {
    let mut player = Player::at_home();
    for id in ["hen", "stoat", "ettin"] {
        player.wizard(Wizard::Spawn(id.into()));
    }
    let text = player.text();
    let listed = text.split_once("IN SIGHT").unwrap().1;
    let [deadly, ettin, easy, stoat] =
        ["deadly", "Ettin", "easy", "Stoat"].map(|it| listed.find(it).expect(listed));
    assert!(deadly < ettin && ettin < easy && easy < stoat && !listed.contains("Hen"), "{listed}");
    let danger = player.view().danger_here();
    player.assert_shows(&format!("danger {danger}"));
}

#[test]
fn the_sidebar_shows_a_full_purse_whole_in_the_worst_country() {
    let mut player = Player::at_home();
    let world = World::generate(player.app.data().clone(), player.view().world()).unwrap();
    let worst = world.bounds().blocks().max_by_key(|&block| world.danger(block)).unwrap();
    player.wizard(Wizard::Goto(worst.centre()));
    player.wizard(Wizard::Gold(88_888));
    player.assert_shows("Forsaken, danger");
    assert!(player.list().texts.iter().any(|(text, _)| text == "88,888"), "{}", player.text());
}

#[test]
fn the_heros_figure_changes_with_their_class_and_with_what_they_wear() {
    let mut player = Player::at_home();
    let dressed = next_patch(&mut player, Texture::Atlas);
    let worn: Vec<_> =
        player.view().hero.pack.iter().filter(|(_, it)| it.worn).map(|(slot, _)| slot).collect();
    player.session().apply(&Command::Remove(worn[0])).unwrap();
    let undressed = next_patch(&mut player, Texture::Atlas);
    player.begin("mage", Seed(1));
    let mage = next_patch(&mut player, Texture::Atlas);
    assert!(dressed != undressed && mage != dressed && mage != undressed);
}

#[test]
fn unknown_ground_is_hazy_on_the_surface_and_dark_underground() {
    let mut player = Player::at_home();
    assert!(next_patch(&mut player, Texture::Haze).iter().all(|pixel| pixel[3] == 255));
    let data = player.app.data().clone();
    let (_, dungeon) = data.dungeons.iter().next().unwrap();
    player.wizard(Wizard::Delve(dungeon.id.clone(), dungeon.depths.min));
    assert!(next_patch(&mut player, Texture::Haze).iter().all(|pixel| pixel[3] == 0));
}

#[test]
fn a_living_place_is_all_known_on_entering_it() {
    let mut player = Player::at_home();
    player.go_to_the_capital();
    let view = player.view();
    assert!(view.place().unwrap().rect.grids().all(|pos| view.tile(pos).is_some()));
}

#[test]
fn the_first_map_names_the_place_that_the_first_road_leads_to() {
    let mut player = Player::at_home();
    let neighbour = player.view().first_road().1.unwrap().name.clone();
    player.write("M");
    assert!(player.list().captions.contains(&neighbour), "{:?}", player.list().captions);
}

#[test]
fn the_keys_can_be_searched_and_listed_by_section() {
    let mut player = Player::at_title();
    player.press_each([Key::Function(2), Key::Tab, Key::Tab, Key::Arrow(Dir::E), Key::Arrow(Dir::E)]);
    assert!(player.text().contains("Cast a spell") && !player.text().contains("Rest until"));
    player.press_each([Key::Arrow(Dir::W), Key::Arrow(Dir::W)]);
    player.write("/save");
    assert!(player.text().contains("Save and quit") && !player.text().contains("Cast a spell"));
}

#[test]
fn no_part_of_the_heros_figure_cuts_a_hole_in_another() {
    let mut player = Player::at_home();
    let pixels = next_patch(&mut player, Texture::Atlas);
    assert!(pixels.iter().any(|pixel| pixel[3] == 255));
    assert!(pixels.iter().all(|pixel| pixel[3] > 0 || *pixel == [0; 4]));
}

#[test]
fn the_map_explains_the_weather_and_asks_where_to_walk() {
    let mut player = Player::at_home();
    player.write("M");
    player.assert_shows("weather");
    player.press(Key::Enter);
    player.assert_shows("Choose where to walk first");
    player.press(Key::Tab);
    assert!(!player.text().contains("Choose where to walk first"));
}

#[test]
fn the_log_stays_in_the_corner_that_it_has_moved_to() {
    let mut player = Player::at_title();
    let ui = &mut player.app.ui;
    let scene = Area::new(0.0, 0.0, 900.0, 600.0);
    let enemy = Area::new(40.0, 540.0, 32.0, 32.0);
    let mut corner = Corner::BottomLeft;
    ui.kept_clear = vec![enemy];
    let moved = ui.in_last_corner(scene, &mut corner, 300.0, 100.0);
    assert!(!moved.overlaps(enemy));
    ui.kept_clear.clear();
    assert_eq!(ui.in_last_corner(scene, &mut corner, 300.0, 100.0), moved);
}

#[test]
fn no_passage_or_card_hides_the_hero_at_any_text_size() {
    let assert_hero_is_clear = |player: &mut Player| {
        for scale in [100, 120, 130, 150] {
            player.app.ui.settings.scale.value = scale;
            player.settle();
            let hero = player.hero_grid().inset(2.0, 2.0);
            let ui = &player.app.ui;
            let over = |area: &&Area| ui.in_pixels(**area).overlaps(hero) && area.w > 200.0;
            assert_eq!(ui.kept_clear.iter().find(over), None, "at {scale}%: {}", player.text());
        }
    };
    let mut player = Player::at_home();
    player.assert_shows("reads it again");
    assert_hero_is_clear(&mut player);
    player.write("T");
    player.click_on("follow the signs");
    for _ in 0..2 {
        player.settle();
        player.assert_shows("Go and look");
        assert_hero_is_clear(&mut player);
        player.app.ui.settings.scale.value = 100;
        player.write(" ");
    }
}
