//! The conditions that triggers, perks and effects can depend on, and their words.

use super::descriptions::hazard_name;
use super::words::{counted, listed, with_article, word};
use super::{Category, Element, GameData, Hazard, Kin, Name, Status};
use serde::Deserialize;

/// Something that must hold of an owner, the other party, or what passed between them.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Requirement {
    /// About one time in so many.
    OneIn(u16),
    /// The owner was not bred, split off or summoned.
    NotSummoned,
    /// Nor was the other party.
    OtherNotSummoned,
    Owner(Situation),
    Other(Situation),
    /// The other party is at most this many grids away.
    Within(u8),
    /// The other party is more than this many grids away.
    Beyond(u8),
    /// How the damage or the kill was done.
    With(Means),
    /// The damage's element.
    Of(Element),
}

/// A way of doing damage.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Means {
    Melee,
    Missile,
    /// The hero's spell, or a creature's ability.
    Spell,
    /// Poison or bleeding.
    Wasting,
    /// A hazard, a prop, or what a push ends against.
    Ground,
}

/// Something that is true or false of one actor.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Situation {
    Has(Status),
    /// In percent of full health.
    HealthBelow(u8),
    Unhurt,
    Dead,
    Kin(Kin),
    On(Name<Hazard>),
    /// At least this many of its enemies are beside it.
    Surrounded(u8),
    /// One of its own side is beside it.
    Supported,
    /// At most four of the grids round it can be stood on.
    InCorridor,
    /// A grid beside it cannot be stood on.
    ByWall,
    Unwary,
    /// It has given warning of an ability.
    WindingUp,
    Not(Box<Situation>),

    // The rest are true only of the hero.
    /// Has not moved in this turn or the last.
    Still,
    Wearing(Category),
    /// In percent of full mana.
    ManaBelow(u8),
}

impl Situation {
    /// Whether it depends on the walls round a grid.
    pub fn is_of_ground(&self) -> bool {
        match self {
            Situation::InCorridor | Situation::ByWall => true,
            Situation::Not(situation) => situation.is_of_ground(),
            _ => false,
        }
    }

    /// What follows "you are" or "it is".
    fn words(&self, data: &GameData) -> String {
        match self {
            Situation::Has(status) => data.status(*status).word.clone(),
            Situation::HealthBelow(percent) => format!("below {percent}% health"),
            Situation::Unhurt => "unhurt".into(),
            Situation::Dead => "killed".into(),
            Situation::Kin(kin) => word(kin),
            Situation::On(hazard) => format!("in {}", hazard_name(data, hazard)),
            Situation::Surrounded(1) => "beside an enemy".into(),
            Situation::Surrounded(count) => format!("beside {count} or more enemies"),
            Situation::Supported => "beside an ally".into(),
            Situation::InCorridor => "in a corridor or a doorway".into(),
            Situation::ByWall => "beside a wall".into(),
            Situation::Unwary => "unwary".into(),
            Situation::WindingUp => "readying a great attack".into(),
            Situation::Not(situation) if **situation == Situation::Still => "on the move".into(),
            Situation::Not(situation) if **situation == Situation::ByWall => "clear of all walls".into(),
            Situation::Not(situation) => format!("not {}", situation.words(data)),
            Situation::Still => "standing still".into(),
            Situation::Wearing(category) => format!("using {}", with_article(&word(category))),
            Situation::ManaBelow(percent) => format!("below {percent}% mana"),
        }
    }
}

impl Requirement {
    /// Whether it is a matter of chance, and if so, one in how many.
    pub fn odds(&self) -> Option<u16> {
        if let Requirement::OneIn(times) = self { Some(*times) } else { None }
    }

    /// The clauses that qualify a rule, each after a space or a comma. `owner` is "you are" or "it is".
    pub fn clauses(all: &[Requirement], data: &GameData, owner: &str) -> String {
        let mut manner = String::new();
        let mut conditions = Vec::new();
        let mut odds = String::new();
        for requirement in all {
            match requirement {
                Requirement::OneIn(times) => odds = format!(", one time in {times}"),
                Requirement::NotSummoned | Requirement::OtherNotSummoned => {}
                Requirement::Owner(situation) => {
                    conditions.push(format!("{owner} {}", situation.words(data)))
                }
                Requirement::Other(situation) => {
                    conditions.push(format!("the enemy is {}", situation.words(data)));
                }
                Requirement::Within(grids) => manner += &format!(" within {}", counted(*grids, "grid")),
                Requirement::Beyond(grids) => manner += &format!(" from over {}", counted(*grids, "grid")),
                Requirement::With(Means::Melee) => manner += " in melee",
                Requirement::With(Means::Missile) => manner += " by missiles",
                Requirement::With(Means::Spell) => manner += " by spells",
                Requirement::With(Means::Wasting) => manner += " by poison or bleeding",
                Requirement::With(Means::Ground) => manner += " by hazards and collisions",
                Requirement::Of(element) => manner += &format!(" of {}", word(element)),
            }
        }
        if !conditions.is_empty() {
            manner += &format!(" if {}", listed(conditions));
        }
        manner + &odds
    }
}
