//! What a holdout adds to the profile, and who may join which town.

use super::HoldoutSession;
use super::holdout::stay_of;
use super::joining::{Applicant, Barred, offers};
use crate::base::Seed;
use crate::data::{GameData, Minutes, Temperament};
use crate::holdout::{Charter, Command, Controller, Friend, Game, Input, Kind, Profession, Refusal, Seat};
use crate::storage::{Home, Profile, Stay};
use std::fs;
use tempfile::TempDir;

fn home() -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    let home = Home::at(Some(folder.path().into())).unwrap();
    (folder, home)
}

fn applicant(profession: Option<Profession>) -> Applicant {
    Applicant { name: "Tester".into(), profession, friends: Vec::new() }
}

fn join(home: &Home, applicant: &Applicant, charter: Charter) -> HoldoutSession {
    HoldoutSession::join(home, GameData::built_in(), &applicant.arrival(home, charter)).unwrap()
}

/// The stay of one who dies on that day, as the last one standing or not.
fn stay(kind: Kind, profession: Option<Profession>, day: u16, is_last: bool) -> Stay {
    let (_folder, home) = home();
    let arrival = applicant(profession).arrival(&home, Charter::usual(kind, Seed(1)));
    let mut game = Game::begin(GameData::built_in(), &arrival);
    game.end_for_the_founder(day, is_last);
    stay_of(&game.view(Seat::FOUNDER), "town").unwrap()
}

fn profile_of(stay: Stay) -> Profile {
    Profile { stays: vec![stay], unreadable: Vec::new() }
}

fn with_points(soul_points: u32) -> Profile {
    profile_of(Stay { soul_points, ..stay(Kind::Small, None, 1, false) })
}

#[test]
fn each_night_survived_earns_soul_points_and_a_hero_day_and_a_hero_spends_one_a_day() {
    let rules = &GameData::built_in().holdout.rules;
    let [resident, hero] =
        [None, Some(Profession::Scout)].map(|it| profile_of(stay(Kind::Small, it, 8, false)));
    assert_eq!((Profile::default().hero_days(rules), resident.soul_points()), (10, 28));
    assert_eq!((resident.hero_days(rules), hero.hero_days(rules)), (17, 9));
    let [nearly, mayor] =
        [29, 30].map(|day| profile_of(stay(Kind::Small, Some(Profession::Scout), day, false)));
    assert!(!nearly.is_mayor(rules) && mayor.is_mayor(rules));
}

#[test]
fn the_last_one_standing_earns_1_to_10_hero_days_from_night_5_and_double_in_hardcore() {
    let prize = |kind, day| {
        stay(kind, None, day, true).hero_days_earned - stay(kind, None, day, false).hero_days_earned
    };
    for (kind, prizes) in Kind::ALL.into_iter().zip([[0, 1, 10, 10], [0, 1, 10, 10], [0, 2, 20, 20]]) {
        assert_eq!([4, 5, 14, 20].map(|day| prize(kind, day)), prizes);
        assert_eq!(stay(kind, None, 5, true).distinctions.len(), usize::from(kind == Kind::Hardcore));
    }
}

#[test]
fn only_a_hero_in_a_small_town_earns_guide_points_and_only_after_day_8() {
    let points = |kind, profession, day| {
        profile_of(stay(kind, profession, day, false)).distinctions().get("Spiritual guide").copied()
    };
    let hero = Some(Profession::Tamer);
    assert_eq!([points(Kind::Small, hero, 8), points(Kind::Small, hero, 11)], [None, Some(3)]);
    assert_eq!(
        [points(Kind::Small, None, 11), points(Kind::Distant, hero, 11), points(Kind::Hardcore, hero, 11)],
        [None; 3]
    );
}

#[test]
fn the_menu_offers_two_small_three_distant_and_one_hardcore_and_replaces_one_that_fills() {
    let (_folder, home) = home();
    let data = GameData::built_in();
    let before = offers(&home, &data, Seed(1));
    join(&home, &applicant(None), before[3].clone());
    let after = offers(&home, &data, Seed(1));
    for menu in [&before, &after] {
        assert_eq!(Kind::ALL.map(|kind| menu.iter().filter(|it| it.kind == kind).count()), [2, 3, 1]);
    }
    assert_eq!((0..6).filter(|&slot| before[slot] != after[slot]).collect::<Vec<_>>(), [3]);
}

#[test]
fn distant_and_hardcore_towns_take_100_points_which_one_friend_can_bring() {
    let data = GameData::built_in();
    let poor = with_points(99);
    let rich = with_points(100);
    let resident = applicant(None);
    let hero = applicant(Some(Profession::Guardian));
    let picks = |applicant: &Applicant, profile| {
        Kind::ALL.map(|kind| applicant.may_pick(&data, profile, kind).is_ok())
    };
    assert_eq!(
        [resident.sent_to(&data, &poor), resident.sent_to(&data, &rich)],
        [Kind::Small, Kind::Distant]
    );
    assert_eq!([picks(&resident, &poor), picks(&resident, &rich)], [[false; 3], [false, false, true]]);
    assert_eq!([picks(&hero, &poor), picks(&hero, &rich)], [[true, false, false], [true; 3]]);

    let friend = Friend { name: "Odalys".into(), face: 1, temperament: Temperament::Builder, points: 100 };
    let coalition = Applicant { friends: vec![friend], ..hero.clone() };
    assert_eq!(picks(&coalition, &poor), [true; 3]);
    let (_folder, home) = home();
    let session = join(&home, &coalition, Charter::usual(Kind::Distant, Seed(1)));
    assert_eq!(session.view().name(Seat(1)), "Odalys");

    let spent = profile_of(Stay { hero_days_spent: 10, ..poor.stays[0].clone() });
    assert_eq!(hero.may_pick(&data, &spent, Kind::Small), Err(Barred::NoHeroDays));
}

#[test]
fn a_crash_before_or_after_the_profile_is_written_neither_loses_nor_doubles_points() {
    let (_folder, home) = home();
    let mut session = join(&home, &applicant(None), Charter::usual(Kind::Small, Seed(1)));
    while session.view().me.death.is_none() {
        assert_eq!(home.profile().soul_points(), 0);
        session.order(Command::Sleep).unwrap();
    }
    let id = session.key().to_string();
    let earned = session.stay().unwrap().soul_points;
    assert!(earned > 0);
    drop(session);
    fs::remove_dir_all(home.path().join("profile")).unwrap();
    for _ in 0..3 {
        HoldoutSession::open(&home, GameData::built_in(), &id).unwrap().order(Command::Sleep).unwrap();
        assert_eq!(home.profile().soul_points(), earned);
    }
}

#[test]
fn every_kind_of_input_outlasts_a_crash_and_the_log_holds_only_the_founders_lines() {
    let (_folder, home) = home();
    let guest = Seat(1);
    let mut session = join(&home, &applicant(None), Charter::usual(Kind::Small, Seed(1)));
    for input in [
        Input::SetController(guest, Controller::Person),
        Input::Act(guest, Command::Draw),
        Input::Act(guest, Command::Gate),
        Input::Advance(Minutes(1)),
    ] {
        session.apply(&input).unwrap();
    }
    let has_logged = |words| session.log().iter().any(|line| line.text.contains(words));
    assert!(has_logged("opened the gate") && !has_logged("You draw a ration"));
    // It is refused, and yet its victim complains.
    assert_eq!(session.order(Command::Assault(guest)), Err(Refusal::NoGhoulAbout));

    let id = session.key().to_string();
    let hash = session.hash();
    drop(session);
    let recovered = HoldoutSession::open(&home, GameData::built_in(), &id).unwrap();
    assert_eq!(recovered.hash(), hash);
    assert!(recovered.view().me.complaints.contains(guest) && recovered.log().is_empty());
}
