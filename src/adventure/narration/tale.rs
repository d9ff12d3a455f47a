//! Sentences for the tale, the next step and the news.

use super::Narrator;
use crate::adventure::tale::Telling;
use crate::adventure::tale::gossip::Gossip;
use crate::adventure::tale::next::Goal;
use crate::data::words::{capitalised, listed, word};
use crate::data::{Element, Species, Subject, filled};

/// A passage with its blanks filled.
pub struct Reading {
    pub from: String,
    pub lines: Vec<String>,
}

impl Narrator<'_> {
    pub fn reading(self, telling: &Telling) -> Reading {
        let passage = &self.data.passages[telling.passage];
        let fill =
            |text: &String| filled(text, &[("hero", &telling.hero), ("home", &self.world.home().name)]);
        Reading { from: fill(&passage.from), lines: passage.lines.iter().map(fill).collect() }
    }

    pub fn passage(self, telling: &Telling) -> String {
        let Reading { from, lines } = self.reading(telling);
        format!("{from}: {}", lines.join(" "))
    }

    /// As in "Kill Jack Slipknot, at depth 7 of Rootgallow Hollow".
    pub fn goal(self, goal: Goal) -> String {
        let world = self.world;
        match goal {
            Goal::BuyBook => "Buy your first spellbook from the bookseller".into(),
            Goal::CollectPay(place) => format!("Collect your pay at the inn in {}", world.place(place).name),
            Goal::Relieve(place) => format!("Lift the siege of {}", world.place(place).name),
            Goal::WinBack(place) => format!("Win back {}", world.place(place).name),
            Goal::Explore { mouth, depth } => {
                format!("Explore {}, down to depth {depth}", world.dungeon(mouth).name)
            }
            Goal::Slay { mouth, keeper } => {
                let dungeon = world.dungeon(mouth);
                let keeper = &self.data.species[keeper].name;
                format!("Kill {keeper}, at depth {} of {}", dungeon.depths.max, dungeon.name)
            }
            Goal::Climb { depth } => format!("Get out of here, and back to about depth {depth}"),
        }
    }

    /// Why that is the thing to do.
    pub fn reason(self, goal: Goal) -> &'static str {
        match goal {
            Goal::BuyBook => "Without one you have no spells.",
            Goal::CollectPay(_) => "A job is done, and any inn pays.",
            Goal::Relieve(_) => {
                "It may fall without you, there is time to get there, and its enemies suit your level."
            }
            Goal::WinBack(_) => "It is nearer than the next dungeon, and you are a match for what holds it.",
            Goal::Explore { .. } => "Those floors suit your level. Gain a few more before you face a keeper.",
            Goal::Slay { .. } => "You are about ready, and the law rises round a dungeon that has no keeper.",
            Goal::Climb { .. } => "What lives down here is well beyond your level.",
        }
    }

    /// As a crier gives it.
    pub fn headline(self, item: &Gossip) -> String {
        let place = self.world.name_of(item.at);
        let news = match (&item.happening, item.subject) {
            (Some(happening), _) => self.report(happening),
            (None, Subject::PlaceWon) => format!("{place} was won back."),
            (None, _) => format!("{} was killed at {place}.", item.name),
        };
        format!("Day {}. {news}", item.day)
    }

    /// What a veteran remembers of a keeper.
    pub fn counsel(self, keeper: &Species) -> String {
        let named = |elements: &[Element]| listed(elements.iter().map(word));
        let mut facts = vec![format!("{} is level {}.", capitalised(&keeper.name), keeper.level)];
        let by_blows = keeper.blows.iter().map(|blow| blow.element);
        let mut dealt: Vec<Element> = by_blows.filter(|&element| element != Element::default()).collect();
        dealt.dedup();
        if !dealt.is_empty() {
            facts.push(format!("Wear something against {}.", named(&dealt)));
        }
        if !keeper.abilities.is_empty() {
            facts.push(format!("It {}.", listed(keeper.abilities.iter().map(|it| it.text.clone()))));
        }
        if !keeper.resists.is_empty() {
            facts.push(format!("Do not bother with {}.", named(&keeper.resists)));
        }
        if !keeper.weak_to.is_empty() {
            facts.push(format!("Bring {}.", named(&keeper.weak_to)));
        }
        facts.join(" ")
    }
}
