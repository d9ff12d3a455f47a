//! What decides a town, the code that carries it to a friend, and who arrives in it.

use crate::base::{Fingerprint, Seed};
use crate::data::{GameData, Temperament};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Small,
    Distant,
    Hardcore,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Small, Kind::Distant, Kind::Hardcore];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Profession {
    Scavenger,
    Guardian,
    Scout,
    Tamer,
    Technician,
    Survivalist,
}

impl Profession {
    pub const ALL: [Profession; 6] =
        [Self::Scavenger, Self::Guardian, Self::Scout, Self::Tamer, Self::Technician, Self::Survivalist];

    pub fn help(self) -> &'static str {
        [
            "Searches succeed 20 points more often.",
            "Counts 4 for control outside, and adds 5 to the defence inside.",
            "Slips past zombies that would pin anyone else.",
            "Has a dog that carries the bag's loot to the bank, once a day.",
            "Has 6 more points each day, for building only.",
            "Finds food or water outside once a day, and camps 15 points more safely.",
        ][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charter {
    pub kind: Kind,
    pub seed: Seed,
    /// Percentages of the usual, in tens.
    pub water: u8,
    pub attack: u8,
    pub theme: u8,
    /// If empty, the seed chooses.
    pub name: String,
    pub citizens: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Friend {
    pub name: String,
    pub face: u8,
    pub temperament: Temperament,
    pub points: u32,
}

#[derive(Clone)]
pub struct Arrival {
    /// What the game is stored under.
    pub id: String,
    pub charter: Charter,
    pub name: String,
    /// A resident has none.
    pub profession: Option<Profession>,
    pub friends: Vec<Friend>,
    /// For an inn's job: the nights agreed.
    pub nights: Option<u16>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("that is not a town's code; check it letter by letter")]
pub struct BadCode;

/// With no I, L, O or U, which are too easily misread.
const LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CHECK_BITS: u32 = 20;

impl Charter {
    pub fn usual(kind: Kind, seed: Seed) -> Charter {
        Charter { kind, seed, water: 10, attack: 10, theme: 0, name: String::new(), citizens: Vec::new() }
    }

    pub fn town_name(&self, data: &GameData) -> String {
        let (halves, mut random) = (&data.holdout.words.towns, self.seed.part("town's name").stream());
        let [first, second] =
            [&halves.0, &halves.1].map(|words| random.pick(words).map_or("", String::as_str));
        if self.name.is_empty() { format!("{first} {second}") } else { self.name.clone() }
    }

    /// Any names follow the letters after a slash each, with the town's first.
    pub fn code(&self) -> String {
        let settings = [(self.attack, 5), (self.water, 5), (self.theme, 3), (self.kind as u8, 2)];
        let packed = settings.into_iter().fold(u128::from(self.seed.0), |bits, (value, width)| {
            bits << width | u128::from(value) & ((1 << width) - 1)
        });
        let names = std::iter::once(&self.name)
            .chain(&self.citizens)
            .map(|name| format!("/{}", name.replace('/', " ").trim()));
        let names = names.collect::<String>().trim_end_matches('/').to_string();
        let mut bits = packed << CHECK_BITS
            | u128::from(Fingerprint::of(&format!("{packed}{names}")) >> (64 - CHECK_BITS));
        let mut code = String::new();
        while bits > 0 {
            code.extend((code.len() % 5 == 4).then_some('-'));
            code.push(LETTERS[(bits & 31) as usize].into());
            bits >>= 5;
        }
        code + &names
    }

    pub fn from_code(code: &str) -> Result<Charter, BadCode> {
        let plain =
            |code: &str| code.split('/').next().unwrap_or_default().to_uppercase().replace(['-', ' '], "");
        let letters = plain(code.trim());
        let digit = |bits: u128, letter: u8| {
            Some(bits.checked_mul(32)? | LETTERS.iter().position(|&it| it == letter)? as u128)
        };
        let bits = letters.bytes().rev().try_fold(0, digit).ok_or(BadCode)? >> CHECK_BITS;
        let mut names = code.trim().split('/').skip(1).map(|name| name.trim().to_string());
        let charter = Charter {
            kind: *Kind::ALL.get((bits & 3) as usize).ok_or(BadCode)?,
            theme: (bits >> 2 & 7) as u8,
            water: (bits >> 5 & 31) as u8,
            attack: (bits >> 10 & 31) as u8,
            seed: Seed((bits >> 15) as u64),
            name: names.next().unwrap_or_default(),
            citizens: names.collect(),
        };
        if plain(&charter.code()) == letters { Ok(charter) } else { Err(BadCode) }
    }
}

/// The first night survived earns one, the second two more, and so on.
pub fn soul_points_for(nights: u32) -> u32 {
    nights * (nights + 1) / 2
}
