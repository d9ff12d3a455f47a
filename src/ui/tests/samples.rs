//! What each released version stored must still open whole. The samples are never remade.

use super::harness::Player;
use crate::adventure;
use crate::base::{Dir, Seed, to_ron};
use crate::holdout::{self, Charter, Kind};
use crate::session::RunningSession;
use crate::ui::Key;
use crate::ui::toolkit::keymap::Action;
use flate2::read::GzDecoder;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|it| if it.is_dir() { files_under(&it) } else { vec![it] }).collect()
}

fn format_1() -> Player {
    in_home("format-1")
}

fn in_home(sample: &str) -> Player {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(sample);
    let read =
        |path: &PathBuf| (path.strip_prefix(&folder).unwrap().display().to_string(), fs::read(path).unwrap());
    let files: Vec<_> = files_under(&folder).iter().map(read).collect();
    Player::with_files(&files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect::<Vec<_>>())
}

fn load(player: &mut Player, name: &str) {
    player.click_on("Saved games");
    player.click_on(name);
    player.press(Key::Enter);
}

/// Every word and number of some RON that is not the name of a field, in sorted order.
fn values_of(ron: &str) -> Vec<&str> {
    let words = ron.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let values = words
        .filter(|word| !word.ends_with(':'))
        .map(|word| word.trim_end_matches(|letter: char| !letter.is_alphanumeric()));
    let mut values: Vec<&str> = values.filter(|word| !word.is_empty()).collect();
    values.sort_unstable();
    values
}

/// A later release may add to what it saves and move it about, but must keep every value.
#[test]
fn every_part_of_every_save_is_kept() {
    fn assert_kept<M: crate::storage::Mode>(folder: &Path) {
        let saves: Vec<_> = files_under(folder)
            .into_iter()
            .filter(|it| it.extension().is_some_and(|it| it == "gz"))
            .collect();
        assert!(saves.len() >= 2);
        for path in saves {
            let old = std::io::read_to_string(GzDecoder::new(File::open(&path).unwrap())).unwrap();
            let new = to_ron(&crate::storage::read_save::<M>(&path).unwrap()).unwrap();
            let mut kept = values_of(&new).into_iter();
            // Format 1 counted a place's jobs only to seed its next offer, which the day now does.
            let old = old.replace("jobs_taken:{2:1}", "jobs_taken:{2:0}");
            for value in values_of(old.split_once("state:").unwrap().1) {
                assert!(kept.any(|it| it == value), "{value} in {path:?}");
            }
        }
    }
    for player in [format_1(), in_home("format-2")] {
        assert_kept::<adventure::Game>(&player.home.path().join("heroes"));
        assert_kept::<holdout::Game>(&player.home.path().join("holdouts"));
    }
}

#[test]
fn a_hero_opens_in_the_same_world_with_the_journal_played() {
    let mut player = format_1();
    load(&mut player, "Ada");
    assert!(player.session().log().is_empty() && player.session().timer().seconds > 0.0);
    let view = player.view();
    assert_eq!((view.hero.gold, view.world().seed, view.jobs().len()), (777, Seed(1), 1));
    assert_eq!((view.pos, view.place().unwrap().name.as_str()), ((1844, 1159).into(), "Little Plenty"));
}

#[test]
fn a_holdout_opens_with_its_journal_played_and_its_night_still_to_come() {
    let mut player = format_1();
    load(&mut player, "Di of Broken Pickings");
    let view = player.holdout().view();
    assert_eq!((view.day, view.me.today.drawn, view.kind), (3, 1, Kind::Distant));
    player.holdout().order(holdout::Command::Sleep).unwrap();
}

#[test]
fn the_settings_the_hints_the_hall_the_profile_and_a_towns_code_are_read() {
    let mut player = format_1();
    let settings = &player.app.ui.settings;
    let profile = player.home.profile();
    assert_eq!(
        (settings.volume.value, settings.timer, settings.keys.key(Action::Run)),
        (60, true, Key::Char('y'))
    );
    assert!(player.app.ui.hints.seen.contains("book"));
    assert_eq!((profile.soul_points(), profile.unreadable.len()), (3, 0));
    player.click_on("Hall of fame");
    player.assert_shows("Bea");
    let charter = Charter::from_code("Q4QT-0AA7/Dry Wit").unwrap();
    let generator = crate::data::GeneratorVersion::V1;
    assert_eq!(
        charter,
        Charter { name: "Dry Wit".into(), generator, ..Charter::usual(Kind::Small, Seed(7)) }
    );
}

#[test]
fn release_2s_settings_hints_hall_and_profile_are_read() {
    let mut player = in_home("format-2");
    let settings = &player.app.ui.settings;
    assert_eq!((settings.volume.value, settings.reduced_motion), (50, true));
    assert!(player.app.ui.hints.seen.contains("thirsty"));
    let hall = player.home.hall();
    assert!(hall.len() == 1 && hall[0].name == "Bea" && hall[0].remains.is_some());
    let profile = player.home.profile();
    assert_eq!((profile.soul_points(), profile.stays[0].score, profile.unreadable.len()), (1, 10, 0));
    player.click_on("The holdout");
    player.click_on("Past towns");
    player.press(Key::Enter);
    player.click_on("Read its story");
    player.assert_shows("Go in for the safe");
}

#[test]
fn a_backups_row_opens_the_backup_and_continuing_opens_the_original() {
    let mut player = Player::at_home();
    player.wizard(adventure::Wizard::Gold(1));
    let heroes = player.home.path().join("heroes");
    let files = files_under(&heroes).into_iter().filter(|path| !path.ends_with("lock"));
    let backup: Vec<_> =
        files.map(|path| (path.file_name().unwrap().to_owned(), fs::read(&path).unwrap())).collect();
    player.wizard(adventure::Wizard::Gold(2));
    let player = player.restarted();
    fs::create_dir(heroes.join("backup")).unwrap();
    for (name, bytes) in backup {
        fs::write(heroes.join("backup").join(name), bytes).unwrap();
    }

    let mut player = player.restarted();
    player.press(Key::Enter);
    assert_eq!(player.view().hero.gold, 2);
    let mut player = player.restarted();
    load(&mut player, "Tester (in backup)");
    assert_eq!(player.view().hero.gold, 1);
}

#[test]
fn emptied_entries_of_the_hall_and_the_profile_are_rebuilt_from_their_games() {
    let player = format_1();
    let hall = player.home.hall();
    for file in ["hall", "profile"].iter().flat_map(|folder| files_under(&player.home.path().join(folder))) {
        fs::write(file, "").unwrap();
    }
    let player = player.restarted();
    let profile = player.home.profile();
    assert_eq!((profile.soul_points(), profile.unreadable.len()), (3, 0));
    let mut rebuilt = player.home.hall();
    // Release 1's entry had nothing to make a grave of.
    assert!(rebuilt[0].remains.take().is_some());
    assert!(hall.len() == 1 && rebuilt == hall);
}

#[test]
fn every_recording_and_report_plays_to_its_end() {
    assert_all_play(format_1(), 5);
    assert_all_play(in_home("format-2"), 3);
    assert_all_play(in_home("format-2-games/veteran/home"), 1);
    assert_all_play(in_home("format-2-games/vigil/home"), 1);
    assert_all_play(in_home("format-2-games/hosted/home"), 1);
}

fn assert_all_play(mut player: Player, count: usize) {
    let mut paths = files_under(player.home.path());
    paths.retain(|it| it.extension().is_some_and(|it| it == "omr" || it == "zip"));
    assert_eq!(paths.len(), count);
    for path in paths {
        player.app.watch(path.clone().into()).unwrap();
        player.press(Key::Arrow(Dir::NW));
        let start = player.watched();
        player.press(Key::Arrow(Dir::SW));
        assert!(player.watched() != start && !player.text().contains("damaged"), "{path:?}");
    }
}
