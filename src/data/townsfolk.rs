//! The people in a place's square who have names.

use super::checks::checker_for;
use super::table::{Fault, Ref, Table, entry};
use super::tale::check_lines;
use super::{Species, Temper};
use serde::Deserialize;

/// One of the callings that such a person can have.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Townsperson {
    pub id: String,
    pub species: Ref<Species>,
    pub offers: Offering,
    /// For each answer.
    #[serde(default)]
    pub price: u32,
    pub greetings: Vec<String>,
}
entry!(Townsperson, "townsperson");

/// What a townsperson can tell the hero.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Offering {
    /// What the hero is for. Such a person is the reeve, and only home has one.
    Charge,
    /// What has happened lately.
    News,
    /// The way to places and mouths.
    Directions,
    /// How a keeper fights.
    Counsel,
    /// The way to what lies off the roads.
    Secrets,
}

impl Townsperson {
    pub(super) fn link(&mut self, species: &Table<Species>) -> Result<(), Fault> {
        species.link([&mut self.species])?;
        let check = checker_for(&self.id);
        check(species[&self.species].temper == Temper::Peaceful, "its creature must be `Peaceful`")?;
        check(!self.greetings.is_empty(), "it needs a greeting")?;
        check_lines(&self.greetings, &["hero"])
    }
}
