//! The numbers of `holdout_life.ron`. Chances are in percent.

use super::factors::ByFactor;
use super::{Modifier, Supply, TimeOfDay};
use crate::data::Span;
use crate::data::table::{Fault, Name};
use serde::{Deserialize, Serialize};

/// Something that a town must see to, and that its citizens may neglect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Concern {
    Water,
    Walls,
    Watch,
    Houses,
    Scavenging,
}

impl Concern {
    pub const ALL: [Concern; 5] = [Self::Water, Self::Walls, Self::Watch, Self::Houses, Self::Scavenging];
}

/// The numbers of the night, the vote, and the citizens' dealings with each other.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LifeRules {
    pub night: NightRules,
    pub events: EventRules,
    pub morale: MoraleRules,
    pub vices: ViceRules,
    pub maze: MazeRules,
    pub wishes: WishRules,
    pub greed: GreedRules,
    pub score: ScoreRules,
    pub minds: MindRules,
    /// The modifiers of a small, a distant and a hardcore town.
    pub hardships: [Vec<Modifier>; 3],
    /// The days on whose mornings a hero may pick another skill.
    pub skill_days: Vec<u16>,
    /// How many citizens can try one ruin's scene.
    pub ruin_tries: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NightRules {
    /// The percentage of the attack in the first wave, and in the second. The third has the rest.
    pub shares: [u8; 2],
    /// The chance that a wave after the first does not come from where the tower said.
    pub veer_chance: f32,
    /// The percentage of a watcher's strength that is left with no battlements, or after a run to another wall.
    pub hampered: u32,
    /// What a watcher mends with bare hands, and with a building material.
    pub mending: (u32, u32),
    /// A watcher's chance of being seized in a wave that is stopped, as a percentage of the watch's `death_chance`.
    pub risk_if_held: f32,
    /// The same in one that breaks in.
    pub risk_if_breached: f32,
    /// The chance that being seized, or reached by climbers, kills one of the computer's citizens who is not hurt.
    pub fatal_chance: f32,
    /// The chance that some of a wave climb a wall where nobody fights.
    pub climb_chance: f32,
    /// The percentage of the wave that then do.
    pub climbers: u32,
    /// The zombies that go to one door on the first night, on average, and what each later night adds.
    pub pack: (f32, f32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventRules {
    /// The chance that a morning brings one.
    pub chance: f32,
    /// When the vote closes, if a person has not voted.
    pub closes: TimeOfDay,
    /// What each circumstance that an event asks for adds to its weight, as a percentage.
    pub aptness: f32,
    /// The percentage of its weight that an event or a caller keeps, if the player met it in their last few towns.
    pub familiarity: f32,
    /// The most callers that a person has in a day.
    pub callers: u8,
    /// How many a town has in a day.
    pub odd_jobs: u8,
    /// The action points that arguing for a choice takes, and the voters that it wins over.
    pub arguing: (u8, u8),
}

/// Morale is from 0 to 100.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoraleRules {
    pub start: Span,
    /// Below the first, everyone has an action point fewer. From the second, they have one more.
    pub thresholds: (u8, u8),
    /// What these add.
    pub held: i8,
    pub breached: i8,
    pub death: i8,
    pub dry_well: i8,
    /// A well that is not dry, but has under so many days of water.
    pub low_well: (u8, i8),
    pub wish: i8,
    /// A call to the walls, or for all hands.
    pub summons: i8,
}

impl MoraleRules {
    pub fn is_well_low(&self, days_of_water: Option<f32>) -> bool {
        days_of_water.is_some_and(|days| days < self.low_well.0.into())
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ViceRules {
    pub drunk: Vec<Modifier>,
    pub hungover: Vec<Modifier>,
    /// The chance of dependence, for each dose taken before.
    pub dependence_chance: f32,
    /// The day after a day with no dose. A second such day kills.
    pub withdrawal: Vec<Modifier>,
    /// The chance that poison kills in the night. Otherwise it infects.
    pub poison_chance: f32,
    pub ghoul: Vec<Modifier>,
    /// The action points that it takes a ghoul to plant a clue.
    pub framing: u8,
}

/// The great ruins of generator 2.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MazeRules {
    pub air: u16,
    /// The grids that a citizen sees.
    pub sight: u8,
    pub zombies: Span,
    /// How many steps away a zombie hears a citizen.
    pub hearing: u8,
    /// The air that a zombie takes by seizing a citizen, and the chance that it wounds.
    pub struggle: (u16, f32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WishRules {
    pub supplies: Vec<Name<Supply>>,
    /// The chance that a wish is for a building.
    pub site_chance: f32,
    /// The standing that granting one earns.
    pub credit: u8,
}

/// When citizens mind what somebody takes from the bank.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GreedRules {
    /// So many things in a day, by one who has given less than they took.
    pub withdrawals: u8,
    /// So much more taken than given.
    pub debt: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreRules {
    pub night_inside: u8,
    pub night_outside: u8,
    /// The zombies that a watcher must stop to earn a point of standing.
    pub kills_a_point: std::num::NonZeroU8,
}

/// How the computer's citizens differ from town to town.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MindRules {
    /// The share of its worth that a town sees in what it neglects.
    pub neglect: f32,
    /// The share by which a town's taste may raise or lower what a site seems worth.
    pub taste: f32,
    /// How far either way a citizen may misjudge a choice, in defence.
    pub misjudgement: f32,
    /// What a trusted person's vote adds to a choice, in defence.
    pub deference: f32,
    /// What each point of morale above or below 50 adds to the chance of going out, as a percentage of it.
    pub zeal: f32,
    /// The nights ahead that a citizen counts, and that a good player does.
    pub horizon: (f32, f32),
    /// How many times more a citizen minds what befalls themselves.
    pub selfishness: f32,
    /// The chance of joining the watch unasked on a night that the walls may not hold, at a morale of 50.
    pub volunteer_chance: f32,
    /// The chance that a builder, at a decision, looks for something to make.
    pub tinker_chance: f32,
    pub worths: Worths,
}

/// What things are worth to a town, in lasting defence.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Worths {
    pub life: f32,
    pub wound: f32,
    pub infection: f32,
    pub terror: f32,
    pub morale: f32,
    pub action_point: f32,
    /// A good find in a zone near the town.
    pub find: f32,
    pub zombie: f32,
    pub recipe: f32,
    pub ruin: f32,
    /// What an event's coming back is feared to cost, for each night of the horizon.
    pub sequel: f32,
    /// The defence that a town builds in a day.
    pub daily_building: f32,
    /// A common blueprint's site. Each rarer kind adds as much again.
    pub blueprint: f32,
    /// A point of a town's factor, for one night.
    pub factors: ByFactor,
}

impl LifeRules {
    pub(in crate::data) fn check(&mut self) -> Result<(), Fault> {
        let [first, second] = self.night.shares.map(u32::from);
        Fault::ensure(first + second <= 100, "shares", "two waves are at most the whole attack")
    }
}
