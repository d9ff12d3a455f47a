//! Stream mode, the feed, the timer, the card and viewers' names.

use super::harness::Player;
use super::tour::{SEED, Tour};
use crate::adventure::Wizard;
use crate::base::{Dir, Seed};
use crate::holdout::{Command, Kind};
use crate::session;
use crate::session::RunningSession;
use crate::ui::Key;
use crate::ui::toolkit::theme;
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;

/// The screens that show, or whose feed holds, the seed, the daily seed or the home's path.
fn leaking_screens(settings: &str) -> BTreeSet<String> {
    let mut player = Player::with_files(&[("settings.ron", settings.as_bytes())]);
    let mut screens = BTreeSet::new();
    let folder = player.home.path().file_name().unwrap().to_string_lossy().into_owned();
    let secrets = [SEED.to_string(), theme::grouped(SEED.0), session::daily_seed().to_string(), folder];
    let mut look = |screen: &str, player: &mut Player| {
        let feed = fs::read_dir(player.home.path().join("feed")).into_iter().flatten().flatten();
        let feed = feed.filter_map(|file| fs::read_to_string(file.path()).ok());
        let all: String = feed.chain([player.text(), player.list().captions.join(" ")]).collect();
        screens.extend(secrets.iter().any(|secret| all.contains(secret)).then(|| screen.into()));
    };
    Tour { player: &mut player, look: &mut look }.take();
    assert!(player.home.path().join("feed/status.json").exists());
    screens
}

#[test]
#[ignore = "long"]
fn in_stream_mode_no_frame_and_no_feed_file_holds_a_seed_or_a_path() {
    assert_eq!(leaking_screens("(stream_mode: true, feed: true)"), BTreeSet::new());
}

#[test]
#[ignore = "long"]
fn out_of_stream_mode_the_same_tour_does_show_them() {
    let screens = leaking_screens("(feed: true)");
    for screen in ["the menu", "a death", "a seed typed", "saved games", "the end of a stay"] {
        assert!(screens.contains(screen), "{screen} is not in {screens:?}");
    }
}

#[test]
fn a_mistake_in_the_settings_leaves_stream_mode_on_and_shows_no_path() {
    let player = Player::with_files(&[("settings.ron", b"(stream_mode: true, volume: 101)")]);
    let folder = player.home.path().file_name().unwrap().to_str().unwrap();
    assert!(player.app.ui.settings.stream_mode);
    assert!(player.text().contains("settings.ron:1: ") && !player.text().contains(folder));
}

#[test]
fn turning_on_viewers_names_makes_their_file() {
    let mut player = Player::at_title();
    player.app.ui.settings.viewers = true;
    player.send([]);
    assert_eq!(player.read("viewers.txt"), b"");
}

/// Ending the program waits for the feed's thread.
fn status_after(mut player: Player) -> (Player, Value) {
    player.wait(0.6);
    let player = player.restarted();
    let status = serde_json::from_slice(&player.read("feed/status.json")).unwrap();
    (player, status)
}

#[test]
fn the_feed_follows_the_hero() {
    let mut player = Player::with_files(&[("settings.ron", b"(feed: true)")]);
    player.begin("warrior", Seed(1));
    player.wait(0.6);
    player.wizard(Wizard::Gold(777));
    player.wizard(Wizard::Level(6));
    let place = player.view().place().unwrap().name.clone();
    let (player, status) = status_after(player);
    assert_eq!((&status["gold"], &status["splits"][0]["name"]), (&777.into(), &"Level 5".into()));
    for (file, text) in [("place", place.as_str()), ("level", "6"), ("gold", "777"), ("jobs", "")] {
        assert_eq!(player.read(&format!("feed/{file}.txt")), text.as_bytes());
    }
    assert_eq!(player.read("feed/last_event.txt"), status["last_event"].as_str().unwrap().as_bytes());
    let map = image::load_from_memory(&player.read("feed/map.png")).unwrap().into_rgba8();
    assert!(map.pixels().map(|it| it.0).collect::<BTreeSet<_>>().len() > 10);
}

#[test]
fn only_a_hardcore_towns_feed_omits_the_zone_and_the_defence() {
    for kind in Kind::ALL {
        let mut player = Player::with_files(&[("settings.ron", b"(feed: true)")]);
        player.join(kind, Seed(1));
        for command in [Command::Gate, Command::Leave, Command::Go(Dir::E)] {
            player.holdout().order(command).unwrap();
        }
        let (_, status) = status_after(player);
        let told = [
            status.get("defence").is_some(),
            status.get("zone").is_some(),
            status.to_string().contains("east"),
        ];
        assert_eq!(told, [kind != Kind::Hardcore; 3], "{status}");
    }
}

#[test]
fn the_timer_outlasts_a_sitting_and_stops_at_the_end_whose_card_can_be_saved() {
    let mut player = Player::at_home();
    player.wait(3.0);
    player.press(Key::Ctrl('s'));
    let mut player = player.restarted();
    player.press(Key::Enter);
    player.wizard(Wizard::Hurt(999));
    player.wait(3.0);
    assert_eq!(player.session().timer().seconds.round(), 3.0);
    player.click_on("Save this card");
    let card = image::load_from_memory(&player.read("pictures/card-1.png")).unwrap();
    assert!((500..1280).contains(&card.width()) && (300..720).contains(&card.height()));
}

fn join_with_viewers(list: &[u8]) -> Player {
    let mut player = Player::with_files(&[("settings.ron", b"(viewers: true)"), ("viewers.txt", list)]);
    player.click_on("The holdout");
    player.press(Key::Enter);
    player.put_off();
    player
}

#[test]
fn citizens_take_viewers_names_however_the_list_was_saved() {
    let text = "\u{feff}李Жé\r\n\r\n  {name} \r\n李Жé\r\nx_y/z";
    for list in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()] {
        let mut player = join_with_viewers(&list);
        let view = player.holdout().view();
        let names: Vec<&str> = view.roll.iter().map(|it| view.name(it.seat)).collect();
        assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), 40);
        assert!(["李Жé", "{name}", "x_y/z"].iter().all(|name| names.contains(name)), "{names:?}");
    }
    join_with_viewers(format!("Ann\n{}", "n".repeat(41)).as_bytes()).assert_shows("line 2 of viewers.txt");
}
