//! The viewer, bug reports, the wizard's menu and mods.

use super::harness::Player;
use crate::adventure::{Command, Wizard};
use crate::base::{Dir, Seed};
use crate::holdout::{self, Kind};
use crate::storage::png;
use crate::ui::Key;
use std::fs;
use std::io::Cursor;

fn open_the_report(player: Player) -> Player {
    let mut player = player.restarted();
    player.app.watch(player.home.path().join("reports/report-1.zip").into()).unwrap();
    player.wait(0.2);
    player
}

#[test]
fn a_forced_panic_says_where_its_report_is_which_replays_to_that_moment_and_loses_nothing() {
    let mut player = Player::at_home();
    player.write("66228,");
    let moment = player.session().hash();
    player.write("&panic");
    player.press(Key::Enter);
    player.assert_shows("a wizard asked for it");
    player.assert_shows("report-1.zip");
    let mut player = open_the_report(player);
    assert_eq!(player.watched(), moment);
    player.press(Key::Escape);
    player.press(Key::Enter);
    assert_eq!(player.session().hash(), moment);
}

#[test]
fn one_key_writes_a_report_with_the_note_a_screenshot_the_save_and_the_recording() {
    let mut player = Player::in_a_holdout(Kind::Small);
    player.holdout().order(holdout::Command::Wait(300.into())).unwrap();
    let moment = player.holdout().hash();
    player.press(Key::Function(8));
    player.write("the well is odd");
    player.press(Key::Enter);
    let zip = zip::ZipArchive::new(Cursor::new(player.read("reports/report-1.zip"))).unwrap();
    assert_eq!(zip.len(), 4);
    let mut player = open_the_report(player);
    assert_eq!(player.watched(), moment);
    player.assert_shows("the well is odd");
    player.assert_shows(&format!("Outmarch {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS));
}

#[test]
fn the_viewer_plays_pauses_steps_and_seeks_and_changes_no_file() {
    let mut player = Player::at_home();
    let mut hashes = vec![0, player.session().hash()];
    for gold in 0..900 {
        player.session().apply(&Command::Wizard(Wizard::Gold(gold))).unwrap();
        hashes.push(player.session().hash());
    }
    player.press(Key::Escape);
    player.click_on("Save and go to the title");
    player.click_on("Saved games");
    player.click_on("Watch its recording");
    player.wait(1.0);
    player.click_on("Pause");
    let paused = player.watched();
    let at = hashes.iter().position(|&hash| hash == paused).unwrap();
    assert!((10..=14).contains(&at), "{at} commands in a second");
    player.wait(1.0);
    for (button, goal) in [("Step", at + 1), ("On", at + 201), ("Finish", 901), ("Back", 701)] {
        player.click_on(button);
        assert_eq!(player.watched(), hashes[goal], "{button}");
    }
    player.write(",>");
    assert_eq!(player.watched(), hashes[701]);
    player.click_on("Leave");
    player.press(Key::Enter);
    assert_eq!(player.session().hash(), hashes[901]);
}

#[test]
fn the_wizards_menu_gives_spawns_and_sets_the_time() {
    let mut player = Player::at_home();
    for command in ["give wand_sparks", "spawn ettin", "time 21"] {
        player.write(&format!("&{command}"));
        player.press(Key::Enter);
    }
    let view = player.view();
    assert!(view.hero.pack.iter().any(|(_, it)| it.kind.name() == "wand_sparks"));
    assert_eq!((view.enemies().len(), view.clock.to_string()), (1, "21:00".into()));
}

#[test]
fn a_wizard_sees_a_mods_changes_live_and_a_mistake_in_it_stops_nothing() {
    let classes = include_str!("../../../lib/gamedata/classes.ron");
    let mut player = Player::with_files(&[("mod/classes.ron", classes.as_bytes())]);
    player.begin("warrior", Seed(1));
    player.press(Key::Arrow(Dir::E));
    let before = player.session().hash();
    let folder = player.home.path().join("mod");

    let sprite = player.app.data().classes.iter().next().unwrap().1.sprite.name().to_string();
    fs::write(
        folder.join(format!("{sprite}.png")),
        png(&image::RgbaImage::from_pixel(16, 16, [1, 2, 3, 255].into())),
    )
    .unwrap();
    fs::write(folder.join("classes.ron"), classes.replace("\"Warrior\"", "\"Bruiser\"")).unwrap();
    player.wait(1.1);
    player.assert_shows("Bruiser");
    assert!(player.app.data().atlas.picture().pixels().any(|pixel| pixel.0 == [1, 2, 3, 255]));

    fs::write(folder.join("classes.ron"), "[\n(id: 3)]").unwrap();
    player.wait(1.1);
    player.assert_shows("classes.ron:2: ");
    assert_eq!(player.session().hash(), before);
}

/// Paused at the start of a recording in which the hero goes down a floor at command 31, and nearly dies at 62.
fn watching_a_close_call() -> (Player, Vec<u64>) {
    let mut player = Player::at_home();
    let data = player.app.data().clone();
    let (_, dungeon) = data.dungeons.iter().next().unwrap();
    let mut hashes = vec![0, player.session().hash()];
    for number in 2..=80 {
        let command = match number {
            31 => Wizard::Delve(dungeon.id.clone(), dungeon.depths.min),
            62 => Wizard::Hurt(player.view().health as u32 - 1),
            _ => Wizard::Gold(number),
        };
        player.session().apply(&Command::Wizard(command)).unwrap();
        hashes.push(player.session().hash());
    }
    player.settle();
    player.press(Key::Escape);
    player.click_on("Save and go to the title");
    player.click_on("Saved games");
    player.click_on("Watch its recording");
    player.click_on("Pause");
    player.click_on("Finish");
    while player.text().contains("inding marks") {
        player.send([]);
    }
    player.click_on("Start");
    (player, hashes)
}

#[test]
fn the_viewer_goes_to_each_floor_and_to_just_before_a_near_death_and_steps_back() {
    let (mut player, hashes) = watching_a_close_call();
    for (button, goal) in [("Next mark", 31), ("Next mark", 50), ("Step back", 49), ("Last mark", 31)] {
        player.click_on(button);
        assert_eq!(player.watched(), hashes[goal], "{button}");
    }
    player.assert_shows("next: Near death");
}

#[test]
fn a_stretch_is_saved_as_a_gif_that_lasts_as_long_as_it_played() {
    let (mut player, hashes) = watching_a_close_call();
    player.resize(320.0, 180.0);
    player.write("]F]F");
    assert!((0..500).any(|_| {
        player.send([]);
        player.text().contains("film-1.gif")
    }));
    assert_eq!(player.watched(), hashes[50]);
    let bytes = player.read("pictures/film-1.gif");
    let film = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    assert_eq!((film.width(), film.height()), (320, 180));
    let frames = film.into_iter().map(Result::unwrap).count();
    // The harness draws every other frame: 19 commands at 12 a second, and then a hold.
    assert!((12..60).contains(&frames), "{frames} frames");
}
