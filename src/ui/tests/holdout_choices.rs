//! The holdout's decisions through its screens.

use super::harness::Player;
use crate::base::{Dir, Seed};
use crate::data::Minutes;
use crate::holdout::{Command, Kind, Side, WatchOrder};
use crate::ui::Key;

#[test]
fn the_gazette_leads_to_the_vote_and_the_vote_to_its_result() {
    let mut player = Player::at_title();
    player.arrive(Kind::Small, Seed(1));
    player.assert_shows("Welcome to");
    player.press(Key::Enter);
    let event = player.holdout().view().open_event().unwrap().1.name.clone();
    player.assert_shows(&event);
    player.press(Key::Escape);
    player.click_on(&format!("v   Vote by 12:00: {event}"));
    player.write("2");
    assert_eq!(player.holdout().view().me.today.choice, Some(1));
    assert!(["The town went with you", "You were outvoted"].iter().any(|it| player.text().contains(it)));
}

#[test]
fn a_votes_result_says_what_the_town_paid() {
    let mut paid = 0;
    for seed in 0..6 {
        let mut player = Player::at_title();
        player.arrive(Kind::Small, Seed(seed));
        player.press(Key::Enter);
        player.write("1");
        let shown = player.text();
        let view = player.holdout().view();
        let ballot = &view.town.affairs.ballots[0];
        let choices = &view.data.holdout.events.get(&ballot.event).unwrap().choices;
        let has_costs = !choices[usize::from(ballot.decision.as_ref().unwrap().choice)].costs.is_empty();
        assert_eq!(shown.contains("Took "), has_costs, "{shown}");
        paid += u32::from(has_costs);
    }
    assert!(paid > 0);
}

#[test]
fn a_watcher_gives_an_order_before_each_later_wave() {
    let mut player = Player::in_a_holdout(Kind::Small);
    for command in [Command::Draw, Command::Guard(Side::North), Command::Vigil] {
        player.holdout().order(command).unwrap();
    }
    player.send([]);
    for _ in 0..2 {
        player.write(" ");
        player.assert_shows("The walls can stop");
        player.click_on("4  Mend");
    }
    player.write(" ");
    player.assert_shows("The Gazette");
    let view = player.holdout().view();
    let own =
        |wave: &crate::holdout::Wave| wave.watchers.iter().find(|it| it.seat == view.seat).unwrap().order;
    let orders: Vec<WatchOrder> = view.town.affairs.battle.as_ref().unwrap().waves.iter().map(own).collect();
    assert_eq!(orders, [WatchOrder::Hold, WatchOrder::Mend, WatchOrder::Mend]);
}

#[test]
fn a_failed_search_opens_a_scene_which_can_be_put_off_and_tells_what_came_of_it() {
    let mut player = Player::in_a_holdout(Kind::Small);
    for command in [Command::Gate, Command::Leave, Command::Go(Dir::E)] {
        player.holdout().order(command).unwrap();
    }
    while player.holdout().view().scene().is_none() {
        assert!(player.holdout().view().time_left() > Minutes(120), "no scene all day");
        player.put_off();
        player.write("s");
    }
    let scene = player.holdout().view().scene().unwrap().name.clone();
    player.click_on("Leave it for now");
    player.click_on(&format!("a   {scene}"));
    for digit in ["1", "2", "3"] {
        player.write(digit);
    }
    player.assert_shows("Go on");
    assert!(player.holdout().view().scene().is_none());
}

#[test]
fn the_dead_leave_last_words_and_see_the_towns_story_its_ranking_and_its_cemetery() {
    let mut player = Player::in_a_holdout(Kind::Small);
    for command in [Command::Gate, Command::Leave, Command::Sleep] {
        player.holdout().order(command).unwrap();
    }
    player.settle();
    player.press(Key::Enter);
    player.click_on("Last words");
    player.write("Shut the gate");
    player.press(Key::Enter);
    for (tab, words) in [("The town's story", "Day 1."), ("Ranking", "40. "), ("Cemetery", "“Shut the gate”")]
    {
        player.click_on(tab);
        if tab == "Ranking" {
            player.press(Key::Arrow(Dir::SW));
        }
        player.assert_shows(words);
    }
}

#[test]
fn the_daily_town_is_the_same_for_everyone() {
    let charters = [Player::at_title(), Player::at_title()].map(|mut player| {
        player.click_on("The holdout");
        player.click_on("The daily town");
        player.press(Key::Enter);
        player.holdout().charter().clone()
    });
    assert_eq!(charters[0], charters[1]);
}
