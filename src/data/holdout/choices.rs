//! The events that a town votes on, the scenes that a citizen meets, and what a choice costs and does.

use super::{Construction, Factor, Rarity, Supply, Temperament, TownTrait};
use crate::data::SpriteSet;
use crate::data::table::{Fault, Name, Ref, Table, entry};
use crate::data::tale::check_lines;
use serde::Deserialize;

/// As many as a dialog has room for.
const MOST_CHOICES: usize = 4;

/// Something that a town votes on.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownEvent {
    pub id: String,
    pub name: String,
    pub sprite: Ref<SpriteSet>,
    /// `{who}` and `{other}` are the citizens that it is about, and `{town}` is the town.
    pub text: String,
    /// Among those whose circumstances hold. At 0 it comes only as a sequel.
    #[serde(default = "usual_weight")]
    pub weight: f32,
    #[serde(default)]
    pub when: Vec<Circumstance>,
    /// It comes only if somebody fits.
    #[serde(default)]
    pub about: Role,
    pub choices: Vec<Choice>,
}
entry!(TownEvent, "event");

/// Something that one citizen meets outside or, with `InTown`, that a neighbour brings to a person's door.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub id: String,
    pub name: String,
    pub sprite: Ref<SpriteSet>,
    /// `{who}` is that caller, or one of the citizen's followers if `when` asks for any.
    pub text: String,
    /// Among those whose circumstances hold, as the end of a search. At 0 it is only a ruin's.
    #[serde(default = "usual_weight")]
    pub weight: f32,
    #[serde(default)]
    pub when: Vec<Circumstance>,
    /// Who the caller is. It comes only if somebody fits.
    #[serde(default)]
    pub about: Role,
    /// Whether it is met by nobody, and posted at the works instead.
    #[serde(default)]
    pub odd_job: bool,
    /// Whether it is a caller with so much at stake that only one person in a town has such callers each day.
    #[serde(default)]
    pub weighty: bool,
    pub choices: Vec<Choice>,
}
entry!(Scene, "scene");

fn usual_weight() -> f32 {
    10.0
}

/// One way to answer an event or a scene.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub label: String,
    #[serde(default)]
    pub costs: Vec<Price>,
    pub then: Vec<Consequence>,
}

impl Choice {
    /// The action points that it costs.
    pub fn effort(&self) -> u32 {
        self.costs
            .iter()
            .map(|price| if let Price::Effort(points) = *price { points.into() } else { 0 })
            .sum()
    }
}

/// What a choice cannot be made without. A town pays from its bank, and a citizen from their bag.
#[derive(Deserialize)]
pub enum Price {
    Spend(Name<Supply>, u8),
    /// It is kept.
    Tool(Name<Supply>),
    /// Rations from the well. Only a town pays it.
    Pour(u16),
    /// Action points. Only a citizen pays these and the rest.
    Effort(u8),
    /// Any weapon, which is kept.
    Armed,
    /// So many followers at hand.
    Company(u8),
}

/// Whom a town's event is about. They are among the computer's citizens, unless said otherwise.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Role {
    /// `{who}` and `{other}` are any two in town.
    #[default]
    Anyone,
    Of(Temperament),
    /// Wounded or infected.
    Hurt,
    Terrified,
    Thirsty,
    /// Whoever has taken most, for what they have given.
    Greediest,
    /// Whoever has given most.
    Worthiest,
    /// Whoever has the best house.
    BestHoused,
    /// Whoever has most complaints against them.
    Accused,
    /// `{who}` has a grudge against `{other}`.
    Feuding,
    /// `{other}` is `{who}`'s friend.
    Friends,
    /// `{other}` was `{who}`'s friend, and is dead.
    Bereaved,
    /// `{who}` stood the watch last night.
    Watcher,
    Shaman,
    Guide,
}

/// Something that is true of a town or a citizen now.
#[derive(Deserialize)]
pub enum Circumstance {
    FromDay(u16),
    UntilDay(u16),
    /// In rations for each citizen alive.
    WellBelow(f32),
    WellAbove(f32),
    MoraleBelow(u8),
    MoraleAbove(u8),
    Built(Name<Construction>),
    Unbuilt(Name<Construction>),
    Banked(Name<Supply>, u16),
    Trait(Name<TownTrait>),
    AliveBelow(u32),
    /// At least so many died yesterday or last night.
    Mourning(u8),
    /// Zombies broke in last night.
    Breached,
    /// The walls held last night.
    Held,
    Rained,
    /// The defence is below the least that tonight can bring.
    Short,
    /// A ghoul has killed, and has not been found.
    GhoulAbout,

    // These are of the citizen in a scene.
    /// At least so many zones from the town.
    Distance(u8),
    /// At least so many are in the zone.
    ZombiesHere(u8),
    /// The zone has no good finds left. A scene without this needs some.
    PickedOver,
    /// At least so many follow them.
    Leading(u8),
    Alone,
    /// It is a caller's scene.
    InTown,
    /// A shunned person has only the callers whose scenes ask for this.
    Shunned,
    /// Wounded or infected.
    Ailing,
    Thirsty,
}

impl Circumstance {
    /// Whether it asks something of how the town or the citizen is faring.
    pub fn is_of_fortunes(&self) -> bool {
        !matches!(self, Self::FromDay(_) | Self::UntilDay(_) | Self::InTown)
    }
}

/// Those whom some consequences fall on.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Whom {
    /// An event's `{other}`.
    Other,
    /// Those who voted for the choice.
    Backers,
    /// So many of the computer's citizens in town, by lot.
    Lot(u8),
    Everyone,
    /// A scene's `{who}`.
    Follower,
    Followers,
}

impl Whom {
    pub fn is_one(self) -> bool {
        matches!(self, Self::Other | Self::Follower)
    }
}

/// Something that a choice, a supply, a recipe or a skill does.
#[derive(Deserialize)]
pub enum Consequence {
    /// Tells what happened. It has the blanks of its event or scene.
    Say(String),
    /// The first with this percent chance, and otherwise the second.
    Chance(u8, Vec<Consequence>, Vec<Consequence>),
    /// Without this, what befalls a citizen befalls an event's `{who}`, or else whoever acted.
    To(Whom, Vec<Consequence>),

    // What befalls the town.
    Well(i16),
    Morale(i8),
    /// Adds to the bank, or takes as many as it has.
    Stock(Name<Supply>, i8),
    /// The bank loses this percentage of its things.
    Spoil(u8),
    /// A modifier of the town for so many nights, or at 0 for good.
    Lasting(Factor, i16, u8),
    /// Defence that is kept until a night needs it, and is then used up.
    Reserve(u16),
    /// The strongest building loses this percentage until it is repaired.
    Damage(u8),
    /// Opens a site that needs such a blueprint.
    Unlock(Rarity),
    /// The town learns a recipe.
    Teach,
    /// The nearest so many unknown ruins go on the map.
    Reveal(u8),
    /// Each zone within so many of here gains or loses good finds.
    Finds(i8, u8),
    /// Each zone within so many of here gains or loses zombies.
    Zombies(i8, u8),
    /// This event comes so many days later, about the same citizens.
    Sequel(Name<TownEvent>, u8),
    /// The town learns something true of a ghoul, if there is one.
    Clue,

    // What befalls a citizen.
    /// Those that cannot be taken today are taken tomorrow.
    Points(i8),
    /// Minutes that it takes.
    Delay(u16),
    Standing(i8),
    Gain(Name<Supply>, u8),
    /// One of these, by weight.
    Loot(Vec<(Name<Supply>, f32)>),
    /// Loses so many things from the bag, by lot.
    Drop(u8),
    /// Levels gained or lost.
    House(i8),
    /// A modifier of the citizen until morning.
    Edge(Factor, i16),
    Wound,
    Infect,
    Terrify,
    /// A step thirstier.
    Parch,
    Die,
    Shun,
    /// Every complaint against them is dropped.
    Pardon,
    /// Cures wounds and infection.
    Heal,
    Calm,
    /// As a drink of water.
    Quench,
    /// Refills action points.
    Refresh,
    Drunk,
    /// A dose of a drug, which may bring dependence.
    Dose,
    /// Ends dependence.
    Purge,
    /// Is back at the gate.
    Home,
    /// Becomes the friend of the people who chose this.
    Befriend,
    /// Has a grudge against them.
    Resent,
}

impl Consequence {
    pub fn befalls_town(&self) -> bool {
        use Consequence::*;
        matches!(
            self,
            Well(_)
                | Morale(_)
                | Stock(..)
                | Spoil(_)
                | Lasting(..)
                | Reserve(_)
                | Damage(_)
                | Unlock(_)
                | Teach
                | Reveal(_)
                | Finds(..)
                | Zombies(..)
                | Sequel(..)
                | Clue
        )
    }

    /// Each of these and all that are within them.
    pub fn flattened(all: &[Consequence]) -> Vec<&Consequence> {
        let mut found = Vec::new();
        for consequence in all {
            found.push(consequence);
            match consequence {
                Consequence::Chance(_, won, lost) => {
                    found.extend([won, lost].into_iter().flat_map(|it| Consequence::flattened(it)));
                }
                Consequence::To(_, inner) => found.extend(Consequence::flattened(inner)),
                _ => {}
            }
        }
        found
    }
}

/// So that there is always a choice that can be made.
fn check_last_is_free(choices: &[Choice]) -> Result<(), Fault> {
    let is_free = choices.last().is_none_or(|it| it.costs.is_empty());
    Fault::ensure(is_free, "choices", "the last choice has no `costs`")
}

fn check_choices(text: &String, choices: &[Choice], blanks: &[&str]) -> Result<(), Fault> {
    let cause = format!("there are 2 to {MOST_CHOICES} choices");
    Fault::ensure((2..=MOST_CHOICES).contains(&choices.len()), "choices", cause)?;
    let consequences = choices.iter().flat_map(|it| Consequence::flattened(&it.then));
    let said = consequences.filter_map(|it| if let Consequence::Say(text) = it { Some(text) } else { None });
    check_lines(choices.iter().map(|it| &it.label).chain(said).chain([text]), blanks)
}

fn prices(choices: &[Choice]) -> impl Iterator<Item = &Price> {
    choices.iter().flat_map(|it| &it.costs)
}

impl TownEvent {
    pub(in crate::data) fn link(&mut self, sprites: &Table<SpriteSet>) -> Result<(), Fault> {
        sprites.link([&mut self.sprite])?;
        let town_can_pay =
            prices(&self.choices).all(|it| matches!(it, Price::Spend(..) | Price::Tool(_) | Price::Pour(_)));
        Fault::ensure(town_can_pay, "costs", "a town's costs are Spend, Tool and Pour")?;
        check_last_is_free(&self.choices)?;
        check_choices(&self.text, &self.choices, &["who", "other", "town"])
    }
}

impl Scene {
    pub fn is_a_callers(&self) -> bool {
        !self.odd_job && self.when.iter().any(|it| matches!(it, Circumstance::InTown))
    }

    pub fn is_for_the_ailing(&self) -> bool {
        self.when.iter().any(|it| matches!(it, Circumstance::Ailing))
    }

    pub(in crate::data) fn link(&mut self, sprites: &Table<SpriteSet>) -> Result<(), Fault> {
        sprites.link([&mut self.sprite])?;
        let pours = prices(&self.choices).any(|it| matches!(it, Price::Pour(_)));
        Fault::ensure(!pours, "Pour", "the well is too far from a scene")?;
        if self.odd_job {
            return check_choices(&self.text, &self.choices, &["town"]);
        }
        check_last_is_free(&self.choices)?;
        check_choices(&self.text, &self.choices, &["who", "town"])
    }
}
