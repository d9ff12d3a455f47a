//! Winning a place: who leads those that hold it, and what its people build afterwards.

use super::checks::checker_for;
use super::hazards::Stretches;
use super::lairs::check_phases;
use super::table::{Fault, Ref, Table, entry};
use super::{Effect, Feature, Hazard, Inhabitants, Name, Perk, Phase, Span, Species};
use serde::Deserialize;

/// `winning.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WinningRules {
    /// What chiefs are called.
    pub chief_names: Vec<String>,
    /// The percentage of their damage that those do whose chief is dead.
    pub leaderless: u8,
    /// Who speaks for a place that has been won, and what she says before anything is built, while it is being
    /// built, and afterwards.
    pub elder: Name<Species>,
    pub asks: String,
    pub promises: String,
    pub remembers: String,
    /// Said in its streets, and as the hero comes in at its gate. In all of these lines, `{hero}`, `{place}`,
    /// `{day}` and `{chief}` are filled in. One with `{chief}` is said only where a chief was killed.
    pub thanks: Vec<String>,
    pub welcomes: Vec<String>,
    /// The chance in percent that a host sets out for a place as its people return.
    pub counter_attack: u8,
    /// Dues mount up for at most this many days.
    pub dues_days: u8,
}

impl WinningRules {
    pub(super) fn check(&mut self) -> Result<(), Fault> {
        let has_names = (1..=10_000).contains(&self.chief_names.len());
        Fault::ensure(has_names, "chief_names", "there are 1 to 10,000 names for chiefs")
    }
}

/// A kind of captain or brood-mother. The seed gives each held place one, and the creature that plays the part.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chief {
    pub id: String,
    /// `{}` stands for its own name.
    pub title: String,
    /// `Monsters` or `Beasts`.
    pub leads: Inhabitants,
    /// How it fights, as the hero is told at the gate.
    pub help: String,
    /// As a keeper's, but `says` is a whole line of the log, in which `{}` stands for its title.
    pub phases: Vec<Phase>,
    pub dies: String,
    /// What lies round it: hazards, and features that are props, each with how many.
    #[serde(default)]
    pub stretches: Vec<Stretches>,
    #[serde(default)]
    pub props: Vec<(Ref<Feature>, Span)>,
}
entry!(Chief, "chief");

impl Chief {
    pub(super) fn link(&mut self, hazards: &Table<Hazard>, features: &Table<Feature>) -> Result<(), Fault> {
        hazards.link(self.stretches.iter_mut().map(|stretches| &mut stretches.hazard))?;
        features.link(self.props.iter_mut().map(|(feature, _)| feature))?;
        let leads_holders = self.leads.is_held();
        checker_for(&self.id)(leads_holders, "a chief leads Monsters or Beasts")?;
        check_phases(&self.id, &self.phases)
    }
}

/// What the people of a place that has been won may build first.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Work {
    pub id: String,
    /// With its article, as in "Build a market".
    pub name: String,
    /// What it does, for the player.
    pub help: String,
    /// What the elder says of it once it stands.
    pub remark: String,
    /// What it puts in the square.
    pub features: Vec<Ref<Feature>>,
    /// The hero has these for life, once for each place.
    pub boon: Vec<Perk>,
    #[serde(default)]
    pub defence: Option<Defence>,
    /// The percentage that the place's shops take off for the hero.
    #[serde(default)]
    pub discount: u8,
    /// What the hero is owed each day, in percent of a heap of gold at the place's first danger.
    #[serde(default)]
    pub dues: u16,
    /// Asked of the elder, at most once a day.
    pub kindness: Option<Kindness>,
}
entry!(Work, "work");

/// What a work does in the campaign.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Defence {
    /// They are raised so many times, as far as they can be.
    Walls(u8),
    Watch,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kindness {
    pub label: String,
    /// They happen to the hero.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// The places and settlements within this many blocks go on the map.
    #[serde(default)]
    pub maps: u8,
}

impl Work {
    const GREATEST_DISCOUNT: u8 = 50;

    pub(super) fn link(&mut self, features: &Table<Feature>) -> Result<(), Fault> {
        features.link(&mut self.features)?;
        checker_for(&self.id)(self.discount <= Self::GREATEST_DISCOUNT, "a discount is at most 50")
    }
}
