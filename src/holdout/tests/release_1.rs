//! A save that release 1 made, with its sentences and its one player.

use super::harness::*;
use crate::base::from_ron;
use crate::data::GeneratorVersion;
use flate2::read::GzDecoder;
use serde::Deserialize;

/// A distant town on the morning of day 3.
const SAVE: &[u8] =
    include_bytes!("../../../tests/samples/format-1/holdouts/town1eb7732772_25655e5ffe71c3f2/save-5.ron.gz");

#[derive(Deserialize)]
struct Snapshot {
    state: State,
}

fn saved_text() -> String {
    std::io::read_to_string(GzDecoder::new(SAVE)).unwrap()
}

fn loaded() -> Game {
    Game::resume(GameData::built_in(), from_ron::<Snapshot>(&saved_text()).unwrap().state).unwrap()
}

#[test]
fn it_has_generator_1_and_one_person_who_is_on_time() {
    let mut game = loaded();
    assert_eq!(game.state.charter.generator, GeneratorVersion::V1);
    assert_eq!(game.state.living(Citizen::is_person), [ME]);
    let before = game.state.time;
    game.turn(Draw);
    assert_eq!(game.state.time - before, Minutes(5));
    assert_eq!(game.reloaded().hash(), game.hash());
}

#[test]
fn its_posts_and_its_log_read_as_they_did_until_they_give_way_to_new_ones() {
    let mut game = loaded();
    let saved = saved_text().replace("\\'", "'");
    let view = game.me();
    assert!(view.town.forum.len() > 10);
    for post in &view.town.forum {
        assert!(saved.contains(&format!("text:\"{}\"", text::post(&view, post))));
    }
    let sections =
        [(LogSection::Well, " drew "), (LogSection::Bank, " took "), (LogSection::Gate, " the gate")];
    let mut total = 0;
    for (section, words) in sections {
        let lines: Vec<String> = text::log(&view, section).collect();
        assert!(lines.iter().all(|line| line.contains(words) && saved.contains(line)), "{lines:?}");
        total += lines.len();
    }
    assert_eq!(total, 60);

    game.turn(Draw);
    assert!(text::log(&game.me(), LogSection::Well).any(|line| line == "Day 3, 08:00  Di drew a ration"));
    for _ in 0..3 {
        game.night_of(0);
    }
    let town = &game.state.town;
    assert!(town.old_log.is_empty() && town.forum.iter().all(|post| post.text.is_empty()));
}

#[test]
fn its_map_gains_the_landmarks_of_the_zones_that_were_seen() {
    let game = loaded();
    let view = game.me();
    let seen: Vec<BlockPos> =
        view.town.map.keys().copied().filter(|&zone| game.state[zone].ruin.is_some()).collect();
    assert!(!seen.is_empty());
    for zone in seen {
        assert_eq!(view.landmark(zone), game.state[zone].landmark().as_ref());
    }
}

#[test]
fn each_cause_of_death_is_stored_as_release_1_stored_it() {
    for (stored, cause) in [
        ("a ghoul", DeathCause::EatenByGhoul),
        ("being found out as a ghoul", DeathCause::ExposedAsGhoul),
        ("the gallows", DeathCause::Gallows),
        ("a night in the open", DeathCause::NightOutside),
        ("infection", DeathCause::Infection),
        ("a ghoul's hunger", DeathCause::GhoulHunger),
        ("thirst", DeathCause::Thirst),
        ("the horde", DeathCause::Horde),
        ("standing the watch", DeathCause::Watch),
    ] {
        assert_eq!(from_ron::<Death>(&format!("(4,\"{stored}\")")).unwrap(), Death { day: 4, cause });
        assert_eq!(cause.id(), stored);
    }
    assert!(from_ron::<Death>("(4,\"boredom\")").unwrap_err().to_string().contains("boredom"));
}

#[test]
fn a_line_of_its_journal_is_a_turn() {
    let line: (Seat, Command) = from_ron("(0,Wait(300))").unwrap();
    assert_eq!(Input::from(line), Input::Turn(ME, Wait(Minutes(300))));
}
