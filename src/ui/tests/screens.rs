//! The title, the sidebar, the manual and the map.

use super::harness::{Player, WORLD};
use crate::adventure::{Command, Wizard};
use crate::base::{Dir, Seed};
use crate::data::Inhabitants;
use crate::holdout::Kind;
use crate::ui::Key;
use crate::ui::toolkit::keymap::{Action, BINDINGS, Scope};
use crate::world::Landmark;

#[test]
fn a_game_is_begun_from_words_left_and_continued_through_the_menus() {
    let mut player = Player::at_title();
    player.click_on("New game");
    player.assert_shows("12% less experience");
    player.write("李Жé");
    player.click_on("Seed");
    player.write("Amber Road");
    player.click_on("Begin");
    assert_eq!(player.view().world().seed, Seed::from_text("amber road"));
    player.write(",,");
    let left = player.session().hash();

    player.press(Key::Escape);
    player.click_on("Save and go to the title");
    player.click_on("Continue as 李Жé");
    assert_eq!(player.session().hash(), left);
    player.press(Key::Ctrl('x'));
    assert!(player.has_quit);
}

#[test]
fn the_sidebar_names_the_place_its_band_and_its_fate_or_the_wild_country() {
    let mut player = Player::at_home();
    assert!(WORLD.places.iter().any(|place| place.inhabitants.is_fallen()));
    for place in &WORLD.places {
        player.wizard(Wizard::Goto(place.layout.meeting_point));
        let fate = match place.inhabitants {
            Inhabitants::Villagers => "",
            Inhabitants::Monsters => " taken",
            Inhabitants::Beasts => " wild",
            Inhabitants::Nobody => " empty",
        };
        let time = player.view().clock;
        player.assert_shows(&format!("{} {}{fate}", place.name, place.band.name()));
        player.assert_shows(&time.to_string());
    }
    player.wizard(Wizard::Goto(WORLD.home().rect.origin().offset(-2, -2)));
    let pos = player.pos();
    let country = player.view().tile(pos).unwrap().country;
    let region = crate::data::words::capitalised(&WORLD.region_name(WORLD.region_at(player.view().pos)));
    player.assert_shows(&format!("{region} {}", WORLD.data.countries[country].name));
}

#[test]
fn the_manual_opens_at_the_keys_of_the_mode_and_is_searched() {
    for (mut player, scope) in
        [(Player::at_home(), Scope::Adventure), (Player::in_a_holdout(Kind::Small), Scope::Holdout)]
    {
        player.write("?");
        let listed = BINDINGS.iter().filter(|it| {
            it.scope.meets(scope) && !matches!(it.action, Action::Step(_) | Action::Shortcut(_))
        });
        assert_eq!(
            player.text().contains("z s Z S X D F V The quick bar's buttons"),
            scope == Scope::Adventure
        );
        for binding in listed {
            player.assert_shows(binding.help);
        }
        player.write("for a bed");
        player.assert_shows("25 gold for a bed");
    }
}

#[test]
fn a_hint_is_shown_until_it_is_dismissed_and_never_again() {
    let mut player = Player::at_home();
    player.assert_shows("The stair beneath you leads into the first dungeon: [>] goes down.");
    player.click_on("✕");
    let mut player = player.restarted();
    player.press(Key::Enter);
    assert!(player.view().place().is_some() && !player.text().contains("The stair beneath you"));
}

#[test]
fn digits_step_as_on_a_numpad() {
    let mut player = Player::at_home();
    let ways = [Dir::N, Dir::S, Dir::NE, Dir::SW, Dir::E, Dir::W, Dir::SE, Dir::NW];
    for (digit, dir) in "82916437".chars().zip(ways) {
        let from = player.pos();
        player.press(Key::Char(digit));
        assert_eq!(player.pos(), from.step(dir), "{digit}");
    }
}

#[test]
fn the_greater_than_sign_tries_the_way_down() {
    let mut player = Player::at_home();
    let mut twin = Player::at_home();
    let before = player.text();
    player.write(">");
    twin.session().apply(&Command::Descend).unwrap();
    twin.send([]);
    assert_ne!(player.text(), before);
    assert_eq!((player.text(), player.session().hash()), (twin.text(), twin.session().hash()));
}

#[test]
fn a_place_picked_on_the_map_shows_its_card_and_is_walked_to() {
    let mut player = Player::at_home();
    let town = WORLD.place(WORLD.first_road.place);
    player.wizard(Wizard::Goto(town.layout.meeting_point));
    player.write("M");
    player.press(Key::Tab);
    player.assert_shows(&format!("{} village, visited", WORLD.home().name));
    player.press(Key::Enter);
    player.walk_on();
    assert_eq!(player.pos(), WORLD.home().layout.meeting_point);
}

#[test]
fn a_wide_world_shows_its_progress_and_then_begins() {
    let mut player = Player::at_title();
    player.click_on("New game");
    player.click_on("World");
    player.press_each([Key::Arrow(Dir::E), Key::Enter]);
    player.assert_shows("Making the world");
    while player.text().contains("Making the world") {
        player.send([]);
    }
    assert_eq!(player.view().world().blocks, 193);
}

/// The window then sleeps between frames, which is what keeps an idle game cool.
#[test]
fn left_for_a_minute_no_screen_asks_for_quick_frames_or_plays_on() {
    for mut player in [Player::at_title(), Player::at_home(), Player::in_a_holdout(Kind::Small)] {
        player.settle();
        let before = player.app.session().map(|it| it.hash());
        for _ in 0..60 {
            player.skip(1.0);
            assert!(!player.app.is_animating(), "{}", player.text());
        }
        assert_eq!(player.app.session().map(|it| it.hash()), before);
    }
}

#[test]
fn the_signs_are_followed_from_home_to_a_town_not_yet_found() {
    for seed in (1..=6).map(Seed) {
        let mut player = Player::at_title();
        player.begin("warrior", seed);
        let (neighbour, name) = player
            .view()
            .signposted()
            .into_iter()
            .find(|(it, _)| matches!(it, Landmark::Place(_)))
            .map(|(it, name)| (it, name.to_string()))
            .unwrap();
        player.write("T");
        player.press(Key::Arrow(Dir::SW));
        player.click_on(&name);
        player.walk_on();
        assert_eq!(player.view().place().map(|it| Landmark::Place(it.id)), Some(neighbour), "seed {seed}");
    }
}

#[test]
fn underground_the_map_key_shows_the_floor_and_then_the_world() {
    let mut player = Player::at_home();
    player.write(">M");
    player.assert_shows("Barrow, depth 1");
    player.write("M");
    assert!(player.list().captions.contains(&WORLD.home().name));
}
