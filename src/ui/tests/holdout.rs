//! The holdout through its screens.

use super::harness::{Player, WORLD};
use crate::adventure::{Ending, Wizard};
use crate::base::{Dir, Seed};
use crate::data::Minutes;
use crate::holdout::{Call, Charter, Command, GoodPlayer, Kind, Place, Seat};
use crate::session::joining::Applicant;
use crate::session::{AnySession, HoldoutSession};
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
    assert_eq!((player.holdout().view().kind, player.holdout().view().alive), (Kind::Small, 40));

    let mut player = Player::in_a_holdout(Kind::Small);
    player.assert_shows("press [w] or click the well");
    walk_to(&mut player, "w");
    player.press_each([Key::Enter, Key::Escape]);
    player.assert_shows("[o] walks you to the gate");
    walk_to(&mut player, "o");
    while player.holdout().view().me.place == Place::Town {
        // The first row opens the gate if it is shut, and otherwise goes out.
        player.press_each([Key::Arrow(Dir::NW), Key::Enter]);
    }
    player.assert_shows("pick a zone on the map with [M]");
    player.write("M66");
    player.press(Key::Enter);
    player.settle();
    player.assert_shows("[s] searches this zone");
    for _ in 0..4 {
        player.write("s");
        player.put_off();
    }
    walk_to(&mut player, "o");
    player.click_on("Go in");
    player.press(Key::Enter);
    player.assert_shows("Give what you found to the bank with [b]");
    walk_to(&mut player, "b");
    player.press_each([Key::Enter, Key::Escape]);
    assert!(player.holdout().view().me.given > 0);
    player.write("z");
    player.press(Key::Enter);
    player.assert_shows("Any key skips");
    player.settle();
    let night = player.holdout().view().nights[0].clone();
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
    if !player.holdout().view().town.gate_open {
        player.click_on("Open the gate");
    }
    player.click_on("Go out");
    player.press(Key::Enter);
    let centre = player.holdout().view().town_zone();
    assert_eq!(player.holdout().view().me.place, Place::Desert(centre));
    player.click_on("Zone");
    player.click_on("Go to the next zone");
    let east = player.list().texts.iter().find(|(text, _)| text.starts_with("Go east")).unwrap().0.clone();
    player.click_on(&east);
    player.click_on("Close");
    let before = player.holdout().view().time;
    player.click_on("Search");
    let view = player.holdout().view();
    assert_eq!(
        (view.me.place, view.time - before),
        (Place::Desert(centre.step(Dir::E)), view.rules().search.duration)
    );
}

#[test]
fn a_journey_that_runs_out_of_points_offers_the_ration_and_goes_on() {
    let mut player = Player::in_a_holdout(Kind::Small);
    let there_and_back = [Dir::E, Dir::W, Dir::E, Dir::W, Dir::E].map(Command::Go);
    for command in [Command::Draw, Command::Gate, Command::Leave].into_iter().chain(there_and_back) {
        player.holdout().order(command).unwrap();
    }
    player.put_off();
    walk_to(&mut player, "o");
    player.assert_shows("Refill them with your water ration?");
    walk_to(&mut player, "y");
    player.assert_shows("Go in");
    assert_eq!(player.holdout().view().me.action_points, 5);
}

#[test]
fn a_command_that_cannot_be_done_says_what_is_missing_and_costs_nothing() {
    let mut player = Player::in_a_holdout(Kind::Small);
    walk_to(&mut player, "c");
    let before = player.holdout().hash();
    player.click_on("lacks materials");
    player.assert_shows("The bank lacks");
    player.press(Key::Enter);
    assert_eq!(player.holdout().hash(), before);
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
    player.press_each([Key::Backspace, Key::Enter]);
    assert_eq!(*player.holdout().charter(), charter);
}

fn on_an_inns_job() -> Player {
    let mut player = Player::at_home();
    player.go_to_the_capital();
    player.wizard(Wizard::Gold(0));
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
    let mut player = on_an_inns_job();
    player.holdout().order(Command::Wait(Minutes(30))).unwrap();
    let before = player.holdout().hash();
    let mut player = player.restarted();
    player.press(Key::Enter);
    let session = player.holdout();
    let mut good_player = GoodPlayer::new(Seed(1));
    assert_eq!((session.hash(), session.view().me.name.as_str()), (before, "Tester"));
    let nights = u32::from(session.view().nights_agreed.unwrap());
    while !session.is_due_back() {
        session
            .order(good_player.decide(&session.view()))
            .or_else(|_| session.order(Command::Wait(Minutes(10))))
            .unwrap();
    }
    assert!(session.view().is_job_done, "{:?}", session.view().me.death);

    // Before the hero has been told, which must pay neither twice nor never.
    for _ in 0..2 {
        player = player.restarted();
        player.press(Key::Enter);
        assert_eq!(player.view().hero.gold, 600 * nights);
    }
    assert_eq!(player.home.profile().soul_points(), nights * (nights + 1) / 2);
    let view = player.view();
    let station = view.found().find(|it| WORLD.landmarks().all(|old| old != it.landmark)).unwrap();
    let square = station.arrival;
    player.wizard(Wizard::Goto(square));
    player.enter("inn");
    player.press(Key::Escape);
    player.enter("magetower");
}

#[test]
fn death_on_an_inns_job_is_death() {
    let mut player = on_an_inns_job();
    for command in [Command::Gate, Command::Leave, Command::Sleep] {
        player.holdout().order(command).unwrap();
    }
    player.settle();
    player.press(Key::Enter);
    player.click_on("Back to the adventure");
    assert!(
        matches!(player.view().ending(), Some(Ending::Killed(death)) if death.words(&crate::data::GameData::built_in()).contains("holding a desert town"))
    );
}

fn begin(player: &Player, charter: Charter) -> HoldoutSession {
    let arrival = Applicant { name: "Tester".into(), ..Applicant::default() }.arrival(&player.home, charter);
    HoldoutSession::join(&player.home, player.app.data().clone(), &arrival).unwrap()
}

fn join(mut player: Player, charter: Charter) -> Player {
    let session = begin(&player, charter);
    player.app.play(AnySession::Holdout(session.into()));
    player.put_off();
    player
}

/// Opens the roll at somebody who is in town, and assaults them.
fn assault_somebody(player: &mut Player) -> Seat {
    walk_to(player, "r");
    let view = player.holdout().view();
    let mut others = view.roll.iter().filter(|it| it.seat != view.seat && it.is_here());
    let victim = others.find(|it| player.text().contains(view.name(it.seat))).unwrap().seat;
    player.click_on(view.name(victim));
    player.assert_shows("Assault");
    assert!(!player.text().contains("ghoul"), "the button tells whether there is one");
    player.write("Xy");
    victim
}

#[test]
fn in_a_small_town_only_trying_an_assault_tells_that_there_is_no_ghoul() {
    let mut player = Player::in_a_holdout(Kind::Small);
    let victim = assault_somebody(&mut player);
    player.assert_shows("nobody raises a hand");
    let view = player.holdout().view();
    assert!(view.me.complaints.contains(victim) && view.me.action_points == 6);
}

#[test]
fn an_assaults_result_is_told_on_the_roll() {
    let mut player = Player::in_a_holdout(Kind::Distant);
    let victim = assault_somebody(&mut player);
    let is_hurt = player.holdout().view().neighbour(victim).is_hurt;
    player.assert_shows("The roll");
    player.assert_shows(if is_hurt { "They are wounded" } else { "They are unhurt" });
}

#[test]
fn enter_after_propose_a_site_proposes_one() {
    let mut player = Player::in_a_holdout(Kind::Small);
    walk_to(&mut player, "f");
    player.click_on("Propose a site");
    player.press(Key::Enter);
    player.assert_shows("Propose it on the forum");
    player.press(Key::Enter);
    let view = player.holdout().view();
    assert!(view.calls().any(|(post, call)| post.seat == view.seat && matches!(call, Call::Propose(_))));
    assert_eq!(view.me.action_points, 6);
}

#[test]
fn arguing_moves_votes_while_the_vote_stays_open() {
    let mut player = Player::in_a_holdout(Kind::Small);
    let points = player.holdout().view().me.action_points;
    player.press(Key::Char('v'));
    let view = player.holdout().view();
    let index = (0..4).find(|&it| crate::holdout::check(&view, &Command::Argue(it)).is_ok()).unwrap();
    player.click_on(&format!("Argue for {}", index + 1));
    player.assert_shows("how the town leans");
    assert_eq!(player.holdout().view().me.action_points, points - 2);
}

#[test]
fn an_odd_job_is_found_at_the_works_and_done_there() {
    let mut player = Player::in_a_holdout(Kind::Small);
    walk_to(&mut player, "c");
    player.click_on("Odd jobs");
    player.press(Key::Enter);
    player.assert_shows("Takes");
    player.press(Key::Enter);
    let view = player.holdout().view();
    assert!(view.odd_jobs().count() == 4 && view.me.action_points < 6);
}

#[test]
fn the_wells_forecast_counts_what_the_town_loses_each_night() {
    let mut player = join(Player::at_title(), Charter::usual(Kind::Small, Seed(425516826)));
    let view = player.holdout().view();
    assert_eq!((view.town.well, view.alive, view.factors[crate::data::Factor::Water]), (159, 40, -5));
    player.assert_shows("159, for 3.5 days");
}

#[test]
fn the_sidebar_warns_of_a_low_well_when_the_walls_will_hold() {
    let warns = |water| {
        let charter = Charter { water, attack: 1, ..Charter::usual(Kind::Small, Seed(1)) };
        let mut player = join(Player::at_title(), charter);
        assert!(player.holdout().view().will_walls_hold());
        player.text().contains("Safe, but short of water")
    };
    assert!(warns(1) && !warns(10));
}

#[test]
fn a_new_towns_well_is_clear_of_its_hint_and_no_walls_label_is_cut() {
    for seed in 0..12 {
        let mut player = Player::at_title();
        player.join(Kind::Small, Seed(seed));
        player.assert_shows("click the well");
        let areas = |words: &[&str]| -> Vec<_> {
            let found =
                player.list().texts.iter().filter(|(text, _)| words.iter().any(|it| text.contains(it)));
            found.map(|&(_, area)| player.app.ui.in_pixels(area)).collect()
        };
        let hint = areas(&["every night", "today's water", "drink it"]);
        let is_covered = areas(&["Well"]).iter().any(|&well| hint.iter().any(|line| line.overlaps(well)));
        assert!(!hint.is_empty() && !is_covered, "seed {seed}");
        let scene = player.scene();
        let is_whole = areas(&["watcher"]).iter().all(|it| it.x >= scene.x && it.right() <= scene.right());
        assert!(is_whole, "seed {seed}");
    }
}

#[test]
fn the_first_days_hint_to_draw_water_is_shown_neither_at_a_dry_well_nor_on_a_later_day() {
    let hint = "today's water";
    let mut player = Player::in_a_holdout(Kind::Small);
    player.assert_shows(hint);

    let mut later = Player::at_title();
    let mut session = begin(&later, Charter::usual(Kind::Small, Seed(1)));
    for command in [Command::Draw, Command::Use("water".into()), Command::Sleep] {
        session.order(command).unwrap();
    }
    session.take_events();
    later.app.play(AnySession::Holdout(session.into()));
    later.put_off();
    later.assert_shows("Day 2");
    assert!(!later.text().contains(hint) && !later.text().contains("cannot build until"));

    player = join(Player::at_title(), Charter { water: 0, ..Charter::usual(Kind::Small, Seed(1)) });
    assert!(!player.text().contains(hint));
    walk_to(&mut player, "w");
    player.assert_shows("There is none to draw");
}

#[test]
fn a_tent_stops_one_zombie_that_breaks_in() {
    let mut player = Player::in_a_holdout(Kind::Small);
    walk_to(&mut player, "h");
    player.assert_shows("1 zombie that breaks in");
}

#[test]
fn one_who_dies_outside_is_told_so_and_not_that_the_walls_held() {
    let mut player = Player::in_a_holdout(Kind::Small);
    for command in [Command::Gate, Command::Leave, Command::Sleep] {
        player.holdout().order(command).unwrap();
    }
    let night = player.holdout().view().nights[0].clone();
    assert!(night.attack <= night.defence);
    player.wait(5.0);
    for screen in ["Any key skips", "The Gazette"] {
        player.assert_shows(screen);
        let shown = player.text() + &player.list().captions.join(" ");
        assert!(shown.contains("You died outside the walls") && !shown.contains("The walls h"), "{shown}");
        player.press(Key::Char(' '));
    }
}

#[test]
fn the_feed_tells_a_nights_result_only_once_the_screen_has() {
    for (seconds_shown, day) in [(3.0, 1), (25.0, 2)] {
        let mut player = Player::with_files(&[("settings.ron", b"(feed: true)")]);
        player.join(Kind::Small, Seed(1));
        player.wait(0.6);
        player.write("z");
        player.press(Key::Enter);
        player.wait(seconds_shown);
        assert_eq!(player.holdout().view().day, 2);
        // Ending the program waits for the feed's thread.
        let status: serde_json::Value =
            serde_json::from_slice(&player.restarted().read("feed/status.json")).unwrap();
        assert_eq!(status["day"], day);
    }
}

#[test]
fn a_hero_whose_inns_holdout_is_damaged_returns_alive_and_unpaid() {
    let player = on_an_inns_job();
    for town in std::fs::read_dir(player.home.path().join("holdouts")).unwrap() {
        for file in std::fs::read_dir(town.unwrap().path()).unwrap().map(Result::unwrap) {
            if file.file_name() != "lock" {
                std::fs::write(file.path(), "rubbish").unwrap();
            }
        }
    }
    let mut player = player.restarted();
    player.press(Key::Enter);
    assert!(player.session().log().iter().any(|line| line.text.contains("the job has failed")));
    let view = player.view();
    assert!(view.ending().is_none() && view.posting().is_none() && view.hero.gold == 0);
}
