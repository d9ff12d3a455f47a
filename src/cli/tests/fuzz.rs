//! Every loader is given damaged files. It may refuse one or accept it, but never panic.

use super::effort;
use crate::adventure::{self, Command};
use crate::base::{Dir, Random, Seed, from_ron, to_ron};
use crate::bot;
use crate::cli::{holdout_sim, verify};
use crate::data::GameData;
use crate::holdout::{self, Charter, Kind, Seat};
use crate::session::{HoldoutSession, Session};
use crate::storage::{self, GameFiles, Home, Mode, Report};
use crate::world::{World, WorldSpec};
use std::collections::BTreeMap;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const NUMBERS: [&str; 12] = [
    "0",
    "1",
    "2",
    "-1",
    "41",
    "255",
    "256",
    "65535",
    "2147483647",
    "4294967295",
    "18446744073709551615",
    "-2147483648",
];

/// Changes a text, and says how. It mostly still parses, so that the checks behind the parser are reached.
fn mutate_text(text: &str, random: &mut Random) -> (String, String) {
    // Chosen among the names of fields, or long lists of numbers would get all of the attention.
    let mut colons_by_field = BTreeMap::<&str, Vec<usize>>::new();
    for (at, _) in text.match_indices(':') {
        let field = text[..at].rsplit(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap();
        colons_by_field.entry(field).or_default().push(at);
    }
    let name = random.pick(&colons_by_field.keys().copied().collect::<Vec<_>>()).copied();
    let colons = name.map_or(&[][..], |name| &colons_by_field[name]);
    let at = random.pick(colons).copied().unwrap_or(0);
    let span = |opens: fn(char) -> bool, closes: fn(char) -> bool| {
        let start = at + text[at..].find(opens)?;
        Some(start..start + 1 + text[start + 1..].find(closes)?)
    };
    let (range, new) = match random.below(10) {
        0..7 => (span(|it| it.is_ascii_digit(), |it| !it.is_ascii_digit()), *random.pick(&NUMBERS).unwrap()),
        7 => (span(|it| it == '[', |it| it == ']'), "["),
        8 => (span(|it| it == '"', |it| it == '"'), *random.pick(&["\"", "\"李 {x}"]).unwrap()),
        _ => (span(|it| it == ',', |it| it == ','), ""),
    };
    let range = range.unwrap_or(at..text.len());
    ([&text[..range.start], new, &text[range.end..]].concat(), format!("{new} after {name:?}"))
}

fn mutate_bytes(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    if bytes.is_empty() {
        return Vec::new();
    }
    // Headers are at the ends.
    let near = random.below(bytes.len().min(200));
    let mut bytes = bytes.to_vec();
    let anywhere = random.below(bytes.len());
    let at = *random.pick(&[near, bytes.len() - 1 - near, anywhere]).unwrap();
    match random.below(4) {
        0 => bytes.truncate(at),
        1 => bytes[at] ^= 1 << random.below(8),
        2 => {
            let end = bytes.len().min(at + 8);
            bytes[at..end].fill(255);
        }
        _ => _ = bytes.splice(at..at, bytes[anywhere..].to_vec()),
    }
    bytes
}

/// `load` damages a file, describes the damage in its string, and returns whether the file was accepted. Some must be
/// refused.
fn fuzz(name: &str, cases: u64, mut load: impl FnMut(&mut Random, &mut String) -> bool) {
    let mut accepted = 0;
    let mut panics = Vec::new();
    for case in 0..cases {
        let mut random = Seed(case).part(name).stream();
        let mut done = String::new();
        match catch_unwind(AssertUnwindSafe(|| load(&mut random, &mut done))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => panics.push(format!("case {case}: {done}")),
        }
    }
    println!("{name}: {cases} cases, {accepted} accepted");
    assert!(panics.is_empty() && accepted < cases, "{panics:#?}");
}

fn adventure_after(turns: u64) -> adventure::Game {
    let mut game =
        bot::begin(World::generate(GameData::built_in(), WorldSpec::of(Seed(3))).unwrap(), None).unwrap();
    bot::play(&mut game, bot::Style::default(), |view| view.clock.turn() < turns, |_, _| ()).unwrap();
    game
}

fn holdout_on_day_3() -> holdout::Game {
    let mut game = holdout_sim::begin(GameData::built_in(), Kind::Distant, Seed(3));
    for command in [holdout::Command::Sleep, holdout::Command::Sleep, holdout::Command::Wait(300.into())] {
        game.apply(&holdout::Input::Turn(Seat::FOUNDER, command)).unwrap();
    }
    game
}

/// Restores changed states. One that is accepted must also be playable.
fn fuzz_states<M: Mode>(name: &str, cases: u64, games: &[M], commands: &[M::Command]) {
    let texts: Vec<String> = games.iter().map(|it| to_ron(it.state()).unwrap()).collect();
    fuzz(name, cases, |random, done| {
        let text;
        (text, *done) = mutate_text(random.pick(&texts).unwrap(), random);
        let game = from_ron(&text).ok().and_then(|state| M::restore(GameData::built_in(), state).ok());
        let Some(mut game) = game else { return false };
        for command in commands {
            let _ = game.carry_out(command);
        }
        true
    });
}

#[test]
fn heroes_saves() {
    let commands =
        [Command::Wait, Command::Step(Dir::N), Command::Step(Dir::E), Command::PickUp, Command::Wait];
    fuzz_states("heroes' saves", effort(80), &[20, 900, 6000].map(adventure_after), &commands);
}

#[test]
#[ignore = "long"]
fn holdouts_saves() {
    let commands =
        [holdout::Command::Draw, holdout::Command::Sleep].map(|it| holdout::Input::Turn(Seat::FOUNDER, it));
    fuzz_states("holdouts' saves", effort(200), &[holdout_on_day_3()], &commands);
}

/// A save, a journal, a recording and a report of a game, with what each file holds.
fn stored<M: Mode>(home: &Home, mut game: M, command: M::Command) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = GameFiles::create(home, &game).unwrap();
    for _ in 0..20 {
        if game.carry_out(&command).is_ok() {
            files.record(&command, &game).unwrap();
        }
    }
    let report =
        files.write_report(&Report { note: "A note", screenshot: None, is_panic: false }, &game).unwrap();
    let folder = fs::read_dir(home.path().join(M::FOLDER)).unwrap().next().unwrap().unwrap().path();
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).chain([report.path().into()]).collect();
    paths.sort();
    paths.retain(|path| !path.ends_with("lock"));
    paths.into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

fn fuzz_files(name: &str, cases: u64, files: &[(PathBuf, Vec<u8>)], resume: impl Fn() -> bool) {
    let is_replayed = |path: &Path| path.extension().is_some_and(|it| it == "omr" || it == "zip");
    fuzz(name, cases, |random, done| {
        let (first, _) = &files[0];
        let folder = first.parent().unwrap();
        fs::remove_dir_all(folder).unwrap();
        fs::create_dir(folder).unwrap();
        for (path, bytes) in files {
            fs::write(path, bytes).unwrap();
        }
        let (path, bytes) = random.pick(files).unwrap();
        *done = path.display().to_string();
        fs::write(path, mutate_bytes(bytes, random)).unwrap();
        let is_verified = !is_replayed(path) || verify::verify(GameData::built_in(), path).is_ok();
        assert!(resume(), "one damaged file has lost the game");
        is_verified
    });
}

#[test]
fn saves_journals_recordings_and_reports() {
    let folder = TempDir::new().unwrap();
    let data = GameData::built_in();
    let home = Home::at(Some(folder.path().into())).unwrap();
    let files = stored(&home, adventure_after(0), Command::Wait);
    fuzz_files("a hero's files", effort(30), &files, || <Session>::open(&home, data.clone(), "Bot").is_ok());
    let files = stored(
        &home,
        holdout_on_day_3(),
        holdout::Input::Turn(Seat::FOUNDER, holdout::Command::Wait(5.into())),
    );
    fuzz_files("a holdout's files", effort(40), &files, || {
        HoldoutSession::open(&home, data.clone(), "").is_ok()
    });
}

#[test]
#[ignore = "long"]
fn mods() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("lib/gamedata");
    let names: Vec<&str> = GameData::file_names().collect();
    let tile = storage::png(&image::RgbaImage::new(16, 16));
    fuzz("mods", effort(80), |random, done| {
        let folder = TempDir::new().unwrap();
        let name = *random.pick(&names).unwrap();
        let (text, what) = mutate_text(&fs::read_to_string(source.join(name)).unwrap(), random);
        let (name, bytes) = match random.below(10) {
            0 => ("wolf.png", mutate_bytes(&tile, random)),
            1 => (name, mutate_bytes(text.as_bytes(), random)),
            _ => (name, text.into_bytes()),
        };
        *done = format!("{name}: {what}");
        fs::write(folder.path().join(name), bytes).unwrap();
        storage::load_data(&[folder.path().into()]).is_ok()
    });
}

#[test]
fn town_codes() {
    let charter = Charter {
        name: "Dry Wit".into(),
        citizens: vec!["李Жé".into()],
        ..Charter::usual(Kind::Hardcore, Seed(u64::MAX))
    };
    fuzz("town codes", effort(2000), |random, done| {
        *done = String::from_utf8_lossy(&mutate_bytes(charter.code().as_bytes(), random)).into();
        Charter::from_code(done).inspect(|read| assert_eq!(*read, charter)).is_ok()
    });
}
