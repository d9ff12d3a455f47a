//! The holdout through its screens.

use super::harness::{Player, WORLD};
use crate::adventure::{Ending, Wizard};
use crate::base::{Dir, Seed};
use crate::holdout::{Charter, Command, Kind, Place, Steward};
use crate::ui::{Input, Key};

fn walk_to(player: &mut Player, key: &str) {
    player.write(key);
    player.settle();
}

#[test]
fn a_first_day_is_played_by_following_its_hints() {
    let mut player = Player::at_title();
    player.click_on("The holdout");
    player.press(Key::Enter);
    assert_eq!((player.holding().view().charter().kind, player.holding().view().alive()), (Kind::Small, 40));

    let mut player = Player::in_a_holdout(Kind::Small);
    player.assert_shows("press [w] or click the well");
    walk_to(&mut player, "w");
    [Key::Enter, Key::Escape].into_iter().for_each(|key| player.press(key));
    player.assert_shows("[o] walks you to the gate");
    walk_to(&mut player, "o");
    while player.holding().view().me.place == Place::Town {
        // The first row opens the gate if it is shut, and otherwise goes out.
        [Key::Arrow(Dir::NW), Key::Enter].into_iter().for_each(|key| player.press(key));
    }
    player.assert_shows("pick a zone on the map with [M]");
    player.write("M66");
    player.press(Key::Enter);
    player.settle();
    player.assert_shows("[s] searches this zone");
    player.write("ssss");
    walk_to(&mut player, "o");
    player.click_on("Go in");
    player.press(Key::Enter);
    player.assert_shows("Give what you found to the bank with [b]");
    walk_to(&mut player, "b");
    [Key::Enter, Key::Escape].into_iter().for_each(|key| player.press(key));
    assert!(player.holding().view().me.given > 0);
    player.write("z");
    player.press(Key::Enter);
    player.assert_shows("Any key skips");
    player.settle();
    let night = player.holding().view().nights()[0].clone();
    player.assert_shows(&format!(
        "{} came in the night, against a defence of {}.",
        night.attack, night.defence
    ));
}

#[test]
fn a_zone_is_reached_searched_and_left_by_mouse_alone() {
    let mut player = Player::in_a_holdout(Kind::Small);
    player.click_on("Gate");
    player.settle();
    if !player.holding().view().town.gate_open {
        player.click_on("Open the gate");
    }
    player.click_on("Go out");
    player.press(Key::Enter);
    let centre = player.holding().view().centre();
    assert_eq!(player.holding().view().me.place, Place::Desert(centre));
    player.click_on("Zone");
    player.click_on("Go to the next zone");
    let east = player.list().texts.iter().find(|(text, _)| text.starts_with("Go east")).unwrap().0.clone();
    player.click_on(&east);
    player.click_on("Close");
    let before = player.holding().view().minute;
    player.click_on("Search");
    let view = player.holding().view();
    assert_eq!(
        (view.me.place, view.minute - before),
        (Place::Desert(centre.step(Dir::E)), view.rules.search.1)
    );
}

#[test]
fn a_trek_that_runs_out_of_points_offers_the_ration_and_goes_on() {
    let mut player = Player::in_a_holdout(Kind::Small);
    let there_and_back = [Dir::E, Dir::W, Dir::E, Dir::W, Dir::E].map(Command::Go);
    for command in [Command::Draw, Command::Gate, Command::Leave].into_iter().chain(there_and_back) {
        player.holding().order(command).unwrap();
    }
    walk_to(&mut player, "o");
    player.assert_shows("Refill them with your water ration?");
    walk_to(&mut player, "y");
    player.assert_shows("Go in");
    assert_eq!(player.holding().view().me.points, 5);
}

#[test]
fn a_deed_that_cannot_be_done_says_what_is_missing_and_costs_nothing() {
    let mut player = Player::in_a_holdout(Kind::Small);
    walk_to(&mut player, "c");
    let before = player.holding().hash();
    player.click_on("lacks materials");
    player.assert_shows("The bank lacks");
    player.press(Key::Enter);
    assert_eq!(player.holding().hash(), before);
}

#[test]
fn a_friends_code_gives_their_town_and_a_mistyped_one_is_refused() {
    let charter = Charter { name: "Dry Wit".into(), water: 20, ..Charter::usual(Kind::Distant, Seed(77)) };
    let mut player = Player::at_title();
    player.click_on("The holdout");
    player.click_on("A friend's town");
    player.press(Key::Enter);
    player.send([Input::Paste(charter.code() + "s")]);
    player.press(Key::Enter);
    player.assert_shows("That is not a town's code");
    [Key::Backspace, Key::Enter].into_iter().for_each(|key| player.press(key));
    assert_eq!(*player.holding().view().charter(), charter);
}

fn enlisted() -> Player {
    let mut player = Player::at_home();
    player.go_to_the_capital();
    player.wish(Wizard::Gold(0));
    player.enter("inn");
    let job = player
        .list()
        .texts
        .iter()
        .find(|(text, _)| text.starts_with("Hold a desert town"))
        .unwrap()
        .0
        .clone();
    player.click_on(&job);
    player.press(Key::Enter);
    player.write("y");
    player.send([]);
    player
}

#[test]
fn an_inns_job_outlasts_a_crash_and_ends_in_pay_and_a_waystation() {
    let mut player = enlisted();
    player.holding().order(Command::Wait(30)).unwrap();
    let before = player.holding().hash();
    let mut player = player.restarted();
    player.press(Key::Enter);
    let (holding, mut steward) = (player.holding(), Steward::new(Seed(1)));
    assert_eq!((holding.hash(), holding.view().me.name.as_str()), (before, "Tester"));
    let nights = u32::from(holding.view().nights_agreed().unwrap());
    while !holding.is_due_back() {
        holding.order(steward.decide(holding.view())).or_else(|_| holding.order(Command::Wait(10))).unwrap();
    }
    assert!(holding.view().has_held(), "{:?}", holding.view().me.death);

    // Before the hero has been told, which must pay neither twice nor never.
    for _ in 0..2 {
        player = player.restarted();
        player.press(Key::Enter);
        assert_eq!(player.view().hero.gold, 600 * nights);
    }
    assert_eq!(player.home.profile().soul_points(), nights * (nights + 1) / 2);
    let view = player.view();
    let station = view.found().find(|it| WORLD.landmarks().all(|old| old != it.landmark)).unwrap();
    let square = view.whereabouts(&station).1;
    player.wish(Wizard::Goto(square));
    player.enter("inn");
    player.press(Key::Escape);
    player.enter("magetower");
}

#[test]
fn death_on_an_inns_job_is_death() {
    let mut player = enlisted();
    [Command::Gate, Command::Leave, Command::Sleep]
        .into_iter()
        .for_each(|it| player.holding().order(it).unwrap());
    player.settle();
    player.press(Key::Enter);
    player.click_on("Back to the adventure");
    assert!(
        matches!(player.view().ending(), Some(Ending::Killed(death)) if death.words(&crate::data::GameData::built_in()).contains("holding a desert town"))
    );
}
