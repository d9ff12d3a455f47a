//! Points of interest in the window: the pause, the two keys, and the map.

use super::harness::{Player, WORLD};
use crate::adventure::{Acquaintance, Dilemma, KnownPoint, Talk, Wizard};
use crate::data::words::capitalised;
use crate::ui::Key;

#[test]
fn a_journey_pauses_for_a_new_one_and_goes_on_after_a_visit() {
    let mut player = Player::at_home();
    let neighbour = WORLD.place(WORLD.first_road.place);
    player.write("T");
    player.click_on("follow the signs");
    player.settle();
    assert!(!neighbour.rect.contains(player.pos()));
    let point = KnownPoint::nearby(player.view()).unwrap();
    let (name, rect) = (capitalised(&point.piece.name), point.rect);
    player.assert_shows(&name);

    player.press(Key::Escape);
    assert!(!player.text().contains("Play on") && !player.text().contains(", level "));

    player.click_on("Go and look");
    player.settle();
    assert!(Dilemma::is_open(player.view()) && rect.grown(1).contains(player.pos()));
    player.press(Key::Escape);
    player.walk_on();
    assert!(neighbour.rect.contains(player.pos()));
}

#[test]
fn the_key_on_a_card_goes_to_the_one_that_it_shows() {
    let mut player = Player::at_home();
    player.write("T");
    player.click_on("follow the signs");
    player.settle();
    let passed: Vec<_> = KnownPoint::all(player.view()).map(|it| it.rect).collect();
    player.write(" ");
    player.settle();
    let shown = KnownPoint::all(player.view()).find(|it| !passed.contains(&it.rect)).unwrap().rect;
    player.write("G");
    player.settle();
    assert!(Dilemma::is_open(player.view()) && shown.grown(1).contains(player.pos()));
}

#[test]
fn one_that_was_sighted_between_walks_is_shown_when_the_next_begins() {
    let mut scout = Player::at_home();
    scout.write("T");
    scout.click_on("follow the signs");
    let mut before = scout.pos();
    for _ in 0..10_000 {
        if KnownPoint::nearby(scout.view()).is_none() {
            before = scout.pos();
            scout.send([]);
        }
    }
    let name = capitalised(&KnownPoint::nearby(scout.view()).unwrap().piece.name);

    let mut player = Player::at_home();
    player.wizard(Wizard::Goto(before));
    for _ in 0..before.steps_to(scout.pos()) {
        let dir = player.pos().dir_to(scout.pos()).unwrap();
        player.press(Key::Arrow(dir));
    }
    assert!(KnownPoint::nearby(player.view()).is_some() && !player.text().contains(", level "));
    player.write("T");
    player.click_on("follow the signs");
    player.settle();
    assert!(player.pos().steps_to(scout.pos()) <= 3);
    player.assert_shows(&name);
    player.assert_shows(", level ");
}

#[test]
fn a_journey_pauses_on_the_card_of_travellers_with_a_trouble_and_its_key_opens_their_answers() {
    let mut player = Player::at_title();
    player.begin_lively("warrior", WORLD.spec.seed);
    player.wizard(Wizard::Level(40));
    player.write("T");
    player.click_on("follow the signs");
    player.settle();
    let data = player.view().data.troubles.iter();
    let labels: Vec<String> = data.map(|(_, trouble)| trouble.answers[0].label.clone()).collect();
    let on_card = |player: &Player| labels.iter().find(|label| player.text().contains(&format!("• {label}")));
    for _ in 0..30 {
        if on_card(&player).is_none() {
            player.write(" ");
            player.settle();
        }
    }
    let label = on_card(&player).expect("nobody hailed the hero");
    player.write("c");
    assert_eq!(&Talk::open(player.view()).unwrap().speech.options[0].label, label);
}

#[test]
fn one_that_is_spent_changes_its_mark_and_leaves_the_travel_list() {
    let mut player = Player::at_home();
    player.wizard(Wizard::Piece("wayside_shrine".into()));
    player.write("T");
    player.assert_shows("A wayside shrine");
    player.press(Key::Escape);
    let stars = |player: &Player| player.list().captions.iter().filter(|it| *it == "✦").count();
    let before = stars(&player);
    player.write("G");
    player.settle();
    player.assert_shows("Leave a coin");
    player.press(Key::Enter);
    player.settle();
    assert!(KnownPoint::all(player.view()).any(|point| point.acquaintance() == Acquaintance::Spent));
    assert_eq!(stars(&player), before - 1);
    player.assert_shows("Saint's Medal");
    player.write("T");
    assert!(!player.text().contains("A wayside shrine"));
}

#[test]
fn one_whose_detour_is_interrupted_is_shown_again_when_the_journey_goes_on() {
    let mut player = Player::at_home();
    player.wizard(Wizard::Level(40));
    player.write("T");
    player.click_on("follow the signs");
    player.settle();
    let shown = KnownPoint::nearby(player.view()).unwrap().rect;
    player.write("G");
    player.wizard(Wizard::Spawn("giant_rat".into()));
    player.settle();
    assert!(!Dilemma::is_open(player.view()) && !player.text().contains("Go and look"));
    for _ in 0..20 {
        if player.view().threats().next().is_some() {
            player.press(Key::Tab);
        }
    }
    player.write(" ");
    player.settle();
    player.assert_shows("Go and look");
    assert!(KnownPoint::nearby(player.view()).is_some_and(|point| point.rect == shown));
}
