//! The holdout's data: its tables, its ruins and its words.

mod choices;
mod factors;
mod honours;
mod life;
mod plans;
mod rules;
mod supplies;
mod time;
mod works;

pub use choices::{Choice, Circumstance, Consequence, Price, Role as EventRole, Scene, TownEvent, Whom};
pub use factors::{Factor, Factors, Modifier};
pub use honours::{Distinction, HeroSkill, Merit, Tally};
pub use life::{Concern, LifeRules, Worths};
pub use plans::{GATE, TOWN, TownPlan};
pub use rules::{DayRules, HoldoutRules, House, KindRules};
pub(super) use supplies::check_supplies;
pub use supplies::{Bulk, LootEntry, Recipe as SupplyRecipe, Supply, SupplyCount, SupplyEffect};
pub use time::{Minutes, TimeOfDay};
pub(super) use works::link_constructions;
pub use works::{BuildingEffect, Construction, MAX_SITES, Strike, Ward};

use super::SpriteSet;
use super::positional::positional;
use super::table::{Fault, Id, Name, Ref, Table, entry};
use super::tale::check_lines;
use serde::{Deserialize, Serialize};

/// The houses that a town has.
pub const MAX_CITIZENS: u8 = 40;

/// All of the holdout's data.
pub struct Holdout {
    pub supplies: Table<Supply>,
    pub constructions: Table<Construction>,
    pub ruins: Table<Ruin>,
    pub rules: HoldoutRules,
    pub words: HoldoutWords,
    pub life: LifeRules,
    pub recipes: Table<SupplyRecipe>,
    pub events: Table<TownEvent>,
    pub scenes: Table<Scene>,
    pub traits: Table<TownTrait>,
    pub plans: Table<TownPlan>,
    /// The plan of generator 1's towns.
    pub first_plan: TownPlan,
    pub skills: Table<HeroSkill>,
    pub distinctions: Table<Distinction>,
    pub gazette: Table<Angle>,
}

impl Holdout {
    /// The first supply that has this effect.
    pub fn supply_with(&self, effect: SupplyEffect) -> Option<Id<Supply>> {
        self.supplies.iter().find(|(_, supply)| supply.effect == effect).map(|(id, _)| id)
    }
}

/// How hard a blueprint is to find.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Rarity {
    Common,
    Uncommon,
    Rare,
    VeryRare,
}

/// A kind of ruin that stands in a zone of the desert.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruin {
    pub id: String,
    pub name: String,
    pub sprite: Ref<SpriteSet>,
    /// Added to a camper's percent chance of living through the night.
    pub cover: u8,
    pub loot: Vec<LootEntry>,
    /// What a citizen meets there, once it has been dug out.
    pub scene: Option<Name<Scene>>,
}
entry!(Ruin, "ruin");

/// What sets one town apart.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownTrait {
    pub id: String,
    pub name: String,
    pub description: String,
    #[serde(default)]
    pub modifiers: Vec<Modifier>,
    /// What befalls the town on its first morning.
    #[serde(default)]
    pub start: Vec<Consequence>,
    /// So many more of its citizens have this temperament.
    pub people: Option<(Temperament, u8)>,
}
entry!(TownTrait, "trait");

/// The gazette's ways of telling one kind of story. `docs/holdout-modding.md` lists the ids.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Angle {
    pub id: String,
    #[serde(default)]
    pub headlines: Vec<String>,
    pub lines: Vec<String>,
}
entry!(Angle, "angle");

impl Angle {
    pub(super) fn check(&mut self) -> Result<(), Fault> {
        check_lines(self.headlines.iter().chain(&self.lines), &["who", "other", "what", "side", "town"])
    }
}

/// How a computer citizen tends to behave, and the voice in which any citizen posts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Temperament {
    Builder,
    Scavenger,
    Hoarder,
    Shirker,
    Daredevil,
    Thief,
}

/// What a forum post is about. Each has its own lines in `holdout_words.ron`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Topic {
    Find,
    Ruin,
    Horde,
    Propose,
    Second,
    Doubt,
    Built,
    Ration,
    Plenty,
    Help,
    Coming,
    Thanks,
    Accuse,
    Mourn,
    Gate,
    Short,
    Join,
    Greed,
    Violence,
    Suspect,
    Drought,
    Wish,
    Granted,
    Remembers,
    Resents,
    Grieves,
    Muster,
    AllHands,
    Argues,
    LastWords,
}

positional! {
    /// A town's name is a word from each list.
    pub struct TownNames {
        pub first: Vec<String>,
        pub second: Vec<String>,
    }
}

positional! {
    /// One way of saying something. `{what}` and `{who}` in it are filled in.
    pub struct ForumLine {
        pub voice: Temperament,
        pub template: String,
    }
}

positional! {
    /// The ways of talking about one topic.
    pub struct TopicLines {
        pub topic: Topic,
        pub lines: Vec<ForumLine>,
    }
}

/// The names of towns and citizens, and the forum's sentences.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoldoutWords {
    pub towns: TownNames,
    pub citizens: Vec<String>,
    pub talk: Vec<TopicLines>,
}
