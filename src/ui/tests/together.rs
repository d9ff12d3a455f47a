//! Shared towns and a stream's chat, through their screens.

use super::harness::Player;
use crate::adventure::{TalentView, WarView, Wizard};
use crate::base::{Dir, Seed};
use crate::holdout::{Kind, SeatView};
use crate::together::Guest;
use crate::ui::app::screen::Screen;
use crate::ui::{Input, Key};
use std::io::Write;
use std::time::{Duration, Instant};

impl Player {
    fn guest(&mut self) -> Option<&mut Guest> {
        let Screen::Shared(shared) = &mut self.app.screen else { return None };
        shared.guest()
    }

    fn seat_view(&mut self) -> Option<&SeatView> {
        self.guest()?.view()
    }

    /// The host's server has a thread of its own, which takes real time.
    #[track_caller]
    fn wait_until(&mut self, is_so: impl Fn(&mut Player) -> bool) {
        let began = Instant::now();
        while !is_so(self) {
            assert!(began.elapsed() < Duration::from_secs(60), "it did not happen: {}", self.text());
            std::thread::sleep(Duration::from_millis(2));
            self.send([]);
        }
    }

    #[track_caller]
    fn wait_to_see(&mut self, words: &str) {
        self.wait_until(|player| player.text().contains(words));
    }

    fn get_chat(&mut self, lines: &str) {
        let path = self.home.path().join("inbox.txt");
        let mut file = std::fs::File::options().create(true).append(true).open(path).unwrap();
        file.write_all(lines.as_bytes()).unwrap();
        self.wait(1.0);
    }
}

/// Ann hosts, and Bo has joined her.
fn in_the_room() -> (Player, Player) {
    let mut ann = Player::at_title();
    ann.click_on("Host a town");
    ann.write("Ann");
    ann.press(Key::Enter);
    ann.wait_to_see("Ann (you)");
    ann.press(Key::Ctrl('c'));

    let mut bo = ann.friend();
    bo.click_on("Join");
    bo.send([Input::Paste(format!("here:\n{}\n", ann.clipboard))]);
    bo.assert_shows("and nobody else");
    bo.press(Key::Tab);
    bo.write("Bo");
    bo.press(Key::Enter);
    bo.wait_to_see("Waiting for the host");
    (ann, bo)
}

fn in_town() -> (Player, Player) {
    let (mut ann, mut bo) = in_the_room();
    ann.press(Key::Ctrl('g'));
    ann.wait_to_see("0 of 2");
    bo.wait_to_see("0 of 2");
    (ann, bo)
}

#[test]
fn friends_meet_in_the_room_and_stream_mode_hides_the_invite() {
    let (mut ann, mut bo) = in_the_room();
    bo.press(Key::Arrow(Dir::E));
    bo.write("hello all");
    bo.press(Key::Enter);
    ann.wait_to_see("Bo says: \"hello all\"");
    assert!(ann.seat_view().unwrap().roll.iter().any(|it| it.profession.is_some()));
    ann.assert_shows("outmarch1");
    ann.app.ui.settings.stream_mode = true;
    ann.send([]);
    assert!(!ann.text().contains("outmarch1"));
}

#[test]
fn a_guest_walks_to_the_well_and_draws_once_and_both_see_the_night() {
    let (mut ann, mut bo) = in_town();
    bo.write("w");
    bo.wait_to_see("The well");
    bo.press(Key::Enter);
    bo.wait_to_see("You draw a ration");
    bo.press(Key::Enter);
    // The page gives the reason before the host refuses, and a refusal cancels any command queued behind it.
    bo.wait_until(|bo| bo.guest().is_some_and(|guest| !guest.is_waiting()));
    bo.assert_shows("You have had your water for today");
    assert_eq!(bo.seat_view().unwrap().me.today.drawn, 1);
    bo.press(Key::Escape);
    for player in [&mut ann, &mut bo] {
        player.write("z");
        player.press(Key::Enter);
    }
    bo.wait_to_see("against a defence of");
    ann.wait_to_see("against a defence of");
}

#[test]
fn people_post_and_reply_and_point_and_the_host_pauses_and_bans() {
    let (mut ann, mut bo) = in_town();
    bo.write("t");
    bo.press(Key::Tab);
    bo.write("dig north");
    bo.press(Key::Enter);
    // A command is sent only once the last has been answered, and only in one of the sender's own frames.
    bo.wait_until(|bo| bo.seat_view().unwrap().town.forum.iter().any(|post| post.is_written()));
    bo.write("M8P");
    ann.wait_to_see("Bo points at the map: 1 north");
    ann.write("p");
    ann.write("P");
    ann.wait_to_see("The clock is paused");
    ann.press(Key::Escape);
    ann.write("f");
    ann.wait_to_see("The forum");
    ann.click_on("Bo: dig north");
    ann.press(Key::Enter);
    ann.write("why");
    ann.press(Key::Enter);
    ann.write("f");
    ann.wait_to_see("↳ Ann: why");
    ann.press(Key::Escape);
    ann.write("pbBy");
    bo.wait_to_see("the host has banned you");
    bo.assert_shows("Host a town");
}

#[test]
fn one_who_has_got_far_ahead_is_held_until_the_other_catches_up_and_then_goes_on() {
    let (mut ann, mut bo) = in_town();
    let spent = |player: &mut Player| player.seat_view().unwrap().me.today.spent.0;
    ann.write("pP");
    bo.wait_to_see("paused");
    while !bo.text().contains("You are ahead") {
        let before = spent(&mut bo);
        bo.write(",");
        bo.wait_until(|bo| spent(bo) > before || bo.text().contains("You are ahead"));
    }
    let before = spent(&mut bo);
    ann.wait_to_see("Kept waiting");
    ann.wait_to_see("The clock is paused");
    ann.write("P");
    ann.press(Key::Escape);
    ann.write(",,");
    ann.wait_until(|ann| spent(ann) == 30);
    bo.wait_until(|bo| spent(bo) == before + 15);
}

#[test]
fn a_host_who_comes_back_is_found_again_by_the_same_invite() {
    let (ann, mut bo) = in_town();
    let mut ann = ann.restarted();
    bo.wait_to_see("The connection is lost");
    ann.assert_shows(" again");
    ann.press_each([Key::Enter, Key::Enter]);
    ann.wait_to_see("0 of 2");
    bo.wait_until(|bo| !bo.text().contains("The connection is lost"));
    assert_eq!(*ann.seat_view().unwrap().me.name, "Ann");
}

#[test]
#[ignore = "long"]
fn no_key_or_click_in_a_shared_town_causes_a_panic() {
    let (_ann, mut bo) = in_town();
    let mut random = Seed(1).stream();
    let letters = "wbcfrohisazGtpMPWKBNny,12346789".chars().map(Key::Char);
    let keys: Vec<Key> = letters.chain([Key::Enter, Key::Enter, Key::Tab]).collect();
    for round in 0..3000 {
        match random.below(6) {
            0 => bo.click(crate::base::Vec2::new(random.below(1280) as f32, random.below(720) as f32)),
            1 if round % 2 == 0 => bo.press(Key::Escape),
            _ => bo.press(keys[random.below(keys.len())]),
        }
        assert!(!bo.text().contains("fault of its own"), "{}", bo.text());
        if bo.seat_view().is_none() {
            bo = bo.restarted();
            bo.click_on("Join");
            bo.press(Key::Enter);
            bo.wait_until(|bo| bo.seat_view().is_some());
        }
    }
}

#[test]
fn viewers_in_a_holdout_for_one_are_tagged_and_are_in_the_feed() {
    let mut player = Player::in_a_holdout(Kind::Small);
    player.app.ui.settings.feed = true;
    assert!(!player.text().contains("!join"));
    player.get_chat("<i>Zed</i>: !join\nMo: !vote 2\n");
    player.get_chat("Mo: !vote 2\n");
    let event = player.holdout().view().open_event().unwrap().1.name.clone();
    player.assert_shows(&event);
    assert!(player.list().captions.iter().any(|text| text == "<i>Zed</i>"));
    let player = player.restarted();
    let feed: serde_json::Value = serde_json::from_slice(&player.read("feed/citizens.json")).unwrap();
    let zed = feed["citizens"].as_array().unwrap().iter().find(|it| it["name"] == "<i>Zed</i>").unwrap();
    assert_eq!((&zed["controller"], &feed["poll"]["options"][1]["votes"]), (&"viewer".into(), &1.into()));
}

#[test]
fn in_the_adventure_a_viewer_names_a_captain_for_good_and_changes_no_rule() {
    let mut player = Player::at_title();
    player.begin_lively("warrior", Seed(1));
    while WarView::of(player.view()).sieges().is_empty() {
        player.wizard(Wizard::Days(1));
    }
    let hash = player.session().hash();
    player.get_chat("Zed: !join\n");
    player.assert_shows("is played by Zed, from chat");
    assert_eq!(player.session().hash(), hash);
    let mut player = player.restarted();
    player.press(Key::Enter);
    player.write("N");
    player.assert_shows("Zed");
}

#[test]
fn in_the_adventure_chat_votes_on_the_talent_to_pick() {
    let mut player = Player::at_home();
    player.wizard(Wizard::Level(5));
    player.get_chat("Zed: !vote 1\n");
    player.get_chat("Zed: !vote 2\nMo: !vote 2\n");
    let view = player.view();
    let second = view.data.talents[TalentView::of(view).offer()[1]].name.clone();
    player.assert_shows(&format!("2  {second}"));
    let texts: Vec<&str> = player.list().texts.iter().map(|(text, _)| text.as_str()).collect();
    let at = texts.iter().position(|text| text.starts_with("2  ")).unwrap();
    assert!(texts[at - 1..=at + 1].contains(&"2"), "{texts:?}");
}
