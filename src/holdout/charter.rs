//! What decides a town, and who arrives in it.

use crate::base::Seed;
use crate::data::{GameData, GeneratorVersion, KindRules, Temperament};
use serde::{Deserialize, Serialize};

/// The usual amount of water or zombies, in a charter's tenths.
pub const USUAL_TENTHS: u8 = 10;

/// The size and difficulty of a town.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Small,
    Distant,
    Hardcore,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Small, Kind::Distant, Kind::Hardcore];

    pub fn rules(self, data: &GameData) -> &KindRules {
        &data.holdout.rules.kinds[self as usize]
    }
}

/// The speciality of a citizen who joined as a hero.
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
}

/// The settings that a town is founded from. The same charter always founds the same town.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charter {
    pub kind: Kind,
    pub seed: Seed,
    /// The well's first rations, in tenths of the usual.
    pub water: u8,
    /// Each night's zombies, in tenths of the usual.
    pub attack: u8,
    /// An index into the rules' themes.
    pub theme: u8,
    /// If it is empty, the seed chooses.
    pub name: String,
    /// Names for the first of the computer's citizens. The seed chooses the rest.
    pub citizens: Vec<String>,
    #[serde(default)]
    pub generator: GeneratorVersion,
}

impl Charter {
    /// A public town, made by the newest generator.
    pub fn usual(kind: Kind, seed: Seed) -> Charter {
        Charter {
            kind,
            seed,
            water: USUAL_TENTHS,
            attack: USUAL_TENTHS,
            theme: 0,
            name: String::new(),
            citizens: Vec::new(),
            generator: GeneratorVersion::NEWEST,
        }
    }
}

/// A computer citizen who has befriended a player, and can come with them to another town.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Friend {
    pub name: String,
    pub face: u8,
    pub temperament: Temperament,
    /// Their soul points.
    pub points: u32,
}

/// One of the computer's citizens who knew a player in an earlier town.
#[derive(Clone)]
pub struct Acquaintance {
    pub citizen: Friend,
    /// That town's name.
    pub town: String,
    pub is_enemy: bool,
}

/// What a player's earlier towns mean for a new one.
#[derive(Clone, Default)]
pub struct Past {
    pub days_as_hero: u32,
    /// Those who turn up again.
    pub acquaintances: Vec<Acquaintance>,
    /// The ids of the events and scenes of their last few towns.
    pub met: Vec<String>,
}

/// The person who founds a town, and all that they bring to it.
#[derive(Clone)]
pub struct Arrival {
    /// What the game is stored under.
    pub id: String,
    pub charter: Charter,
    pub name: String,
    /// A resident has none.
    pub profession: Option<Profession>,
    pub friends: Vec<Friend>,
    /// The nights agreed, if this is an inn's job.
    pub nights: Option<u16>,
    pub past: Past,
}

impl Arrival {
    /// A resident with no friends and no past.
    pub fn of_stranger(id: String, charter: Charter, name: String) -> Arrival {
        Arrival {
            id,
            charter,
            name,
            profession: None,
            friends: Vec::new(),
            nights: None,
            past: Past::default(),
        }
    }
}

/// The first night survived earns one, the second two more, and so on.
pub fn soul_points_for(nights: u32) -> u32 {
    nights * (nights + 1) / 2
}
