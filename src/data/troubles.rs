//! What travellers stop the hero to ask.

use super::checks::checker_for;
use super::set_pieces::Named;
use super::table::{Fault, Ref, entry};
use super::{Favour, Keepsake, Prize, Role, Species};
use serde::Deserialize;

/// Something that a party on the road needs settled. The hero gives one of its answers, or none.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trouble {
    pub id: String,
    /// As in "They hail you about a lame mule."
    pub name: String,
    /// Of the parties that can have it.
    pub roles: Vec<Role>,
    pub text: String,
    pub answers: Vec<TroubleAnswer>,
}
entry!(Trouble, "trouble");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TroubleAnswer {
    pub label: String,
    /// In the campaign's purses, at the danger where it is told.
    #[serde(default)]
    pub price: f32,
    /// The hero gets these. They are rolled for that danger, and shown beforehand.
    pub goods: Option<Prize>,
    #[serde(default)]
    pub then: Vec<Term>,
    /// Said when it is given.
    pub text: String,
}

/// What else comes of an answer.
#[derive(Deserialize)]
pub enum Term {
    Keep(Ref<Keepsake>),
    /// A hireling joins the hero, with no fee but the usual wage.
    Hire(Ref<Species>),
    Owed(Favour),
    /// The walls of the place that the party is bound for are raised. It is not asked where they cannot be.
    Walls,
    /// No traveller deals with the hero for so many days.
    Shunned(u8),
}

impl Trouble {
    pub(super) fn link(&mut self, named: &Named) -> Result<(), Fault> {
        let check = checker_for(&self.id);
        check(self.roles.iter().all(|role| role.is_traffic()), "only travellers have troubles")?;
        check(!self.answers.is_empty(), "it needs an answer")?;
        for answer in &mut self.answers {
            check((0.0..=1000.0).contains(&answer.price), "a price is 0 to 1,000 purses")?;
            if let Some(Prize::Item(kind, _)) = &mut answer.goods {
                named.items.link([kind])?;
            }
            for term in &mut answer.then {
                match term {
                    Term::Keep(keepsake) => named.keepsakes.link([keepsake])?,
                    Term::Hire(species) => {
                        named.species.link([&mut *species])?;
                        check(
                            named.species[&*species].fee.is_some(),
                            "only a creature with a fee can be hired",
                        )?;
                    }
                    Term::Owed(_) | Term::Walls | Term::Shunned(_) => {}
                }
            }
        }
        Ok(())
    }

    pub fn raises_walls(&self) -> bool {
        self.answers.iter().flat_map(|answer| &answer.then).any(|term| matches!(term, Term::Walls))
    }
}
