//! Private towns, and the codes that carry them.

use super::harness::*;
use crate::data::GeneratorVersion;
use crate::holdout::code::BadCode;

fn charters() -> impl Iterator<Item = Charter> {
    let seeds = [0, 1, 77, u64::MAX].into_iter().chain((0..20).map(|it| Seed(it).part("code").0));
    seeds.zip(0_u8..).map(|(seed, index)| Charter {
        kind: Kind::ALL[usize::from(index % 3)],
        seed: Seed(seed),
        water: 1 + index,
        attack: 30 - index,
        theme: index % 4,
        name: ["", "Dry Gulch"][usize::from(index % 2)].into(),
        citizens: ["Ada", "Zoë"][..usize::from(index / 2 % 3)].iter().map(|&it| it.into()).collect(),
        generator: GeneratorVersion::NEWEST,
    })
}

#[test]
fn a_code_gives_a_friend_the_same_town() {
    let begin = |charter| Game::begin(GameData::built_in(), &arrival(charter, None)).hash();
    for charter in charters() {
        let read = Charter::from_code(&format!(" {}\n", charter.code())).unwrap();
        assert_eq!(read, charter);
        assert_eq!(begin(read), begin(charter));
    }
}

#[test]
fn a_codes_case_and_dashes_do_not_matter() {
    let charter = Charter::usual(Hardcore, Seed(123_456));
    assert_eq!(Charter::from_code(&charter.code().to_lowercase().replace('-', "")), Ok(charter));
}

#[test]
fn every_slip_of_one_character_is_refused() {
    for charter in charters() {
        let code: Vec<char> = charter.code().chars().collect();
        let refuse = |at: std::ops::Range<usize>, typed: &[char]| {
            let typo: String = [&code[..at.start], typed, &code[at.end..]].concat().into_iter().collect();
            assert!(Charter::from_code(&typo).is_err(), "{typo} passes for {}", charter.code());
        };
        for at in 0..=code.len() {
            for typed in ('0'..='9').chain('A'..='Z').chain(['é', '?']) {
                refuse(at..at, &[typed]);
                if code.get(at).is_some_and(|&it| it != typed) {
                    refuse(at..at + 1, &[typed]);
                }
            }
            if code.get(at).is_some_and(|&it| it != '-') {
                refuse(at..at + 1, &[]);
            }
        }
    }
}

#[test]
fn nonsense_is_not_a_code() {
    for text in ["", "/", "----", "0", "/Dry Gulch", "V1.", "V.", "V99999999999.A", &"Z".repeat(500)] {
        assert!(Charter::from_code(text).is_err(), "{text}");
    }
}

#[test]
fn a_charter_sets_the_name_water_attack_and_citizens() {
    let usual = new_game(Small, 5);
    let name = "Dry Gulch".to_string();
    let citizens = vec!["Ada".to_string()];
    let charter = Charter { water: 20, attack: 30, name, citizens, ..Charter::usual(Small, Seed(5)) };
    let game = Game::begin(GameData::built_in(), &arrival(charter, None));
    assert_eq!((game.me().town.name.as_str(), game.me().name(ANN)), ("Dry Gulch", "Ada"));
    assert_eq!(game.me().town.well, 2 * usual.me().town.well);
    assert!((3 * 26..=3 * 38).contains(&game.state.attack));
}

#[test]
fn a_code_names_its_generator_and_one_that_does_not_means_the_first() {
    let charter =
        Charter { name: "Dry Wit".into(), generator: GeneratorVersion::V1, ..Charter::usual(Small, Seed(7)) };
    assert_eq!(charter.code(), "V1.Q4QT-0AA7/Dry Wit");
    assert_eq!(Charter::from_code("Q4QT-0AA7/Dry Wit"), Ok(charter));
}

#[test]
fn a_code_from_a_later_generator_is_refused_by_its_number() {
    let error = Charter::from_code("V57.Q4QT-0AA7/Dry Wit").unwrap_err();
    assert_eq!(error, BadCode::UnknownVersion(57));
    assert!(error.to_string().contains("generator 57") && error.to_string().contains("update the game"));
}
