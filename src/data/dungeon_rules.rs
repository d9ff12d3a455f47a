//! The rule that sets each dungeon apart: tracts of its own ground, a cycle of turns, and clauses that act on them.

use super::checks::checker_for;
use super::defaults::one;
use super::table::{Fault, Ref, Table, entry};
use super::{Cue, Dungeon, Effect, Element, Feature, Ground, Requirement, Span, SpriteSet, Status, When};
use crate::base::Dir;
use serde::Deserialize;

/// The furthest that a clause reaches round an actor.
const WIDEST_REACH: u8 = 12;
const MOST_CLAUSES: usize = 64;

/// What holds on every floor of one dungeon, from generator 2. Its id is the dungeon's.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DungeonRule {
    pub id: String,
    pub name: String,
    /// What it does, as told at the door.
    pub told: String,
    /// How to turn it on the inhabitants.
    pub lesson: String,
    /// The turns in its cycle, which are its *beats* and count from 0.
    #[serde(default = "one")]
    pub cycle: u8,
    /// The sidebar counts down to the next of these beats, after its words.
    #[serde(default)]
    pub countdowns: Vec<(u8, String)>,
    #[serde(default)]
    pub tracts: Vec<Tract>,
    #[serde(default)]
    pub clauses: Vec<Clause>,
}
entry!(DungeonRule, "dungeon rule");

/// The grids of a floor that a rule gives one look and one meaning.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tract {
    /// Lower case. Clauses and the plan of a lair name it by this.
    pub letter: char,
    pub name: String,
    pub help: String,
    pub pattern: Pattern,
    /// Left out, the floor's own ground stays.
    pub ground: Option<Ref<Ground>>,
    pub feature: Option<Ref<Feature>>,
    pub shift: Option<Shift>,
    /// Walks go round it, and the hero is asked before a step onto it, as for a known trap.
    #[serde(default)]
    pub shunned: bool,
}

/// Where the generator lays a tract.
#[derive(Clone, Copy, Deserialize)]
pub enum Pattern {
    /// So many patches, of up to so many grids each.
    Patches(u8, u8),
    /// So many straight runs from wall to wall, east to west.
    Rows(u8),
    /// The same, north to south.
    Columns(u8),
    /// This percentage of the grids round an earlier tract.
    Beside(char, u8),
}

/// The ground that a tract has for part of the cycle. Whoever cannot stand on it is put ashore.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shift {
    pub during: Span,
    pub ground: Ref<Ground>,
}

/// One thing that a rule does: when, to whom, and what.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clause {
    pub when: Moment,
    /// The beats on which it holds. Left out, all of them.
    pub during: Option<Span>,

    // These choose its subjects.
    #[serde(default)]
    pub who: Who,
    /// A tract that the subject must be on, and one that it must not.
    pub on: Option<char>,
    pub off: Option<char>,
    #[serde(rename = "if", default)]
    pub requires: Vec<Requirement>,

    #[serde(default)]
    pub reach: Reach,
    /// The turns for which its grids are marked before it strikes them.
    #[serde(default)]
    pub delay: u8,
    /// It passes under whatever flies or levitates.
    #[serde(default)]
    pub spares_fliers: bool,

    // These happen to each one that it reaches.
    pub harm: Option<ClauseHarm>,
    /// A percentage of full health, which is scaled as harm is.
    #[serde(default)]
    pub mend: u8,
    /// A status for so many turns, with no saving throw.
    pub gives: Option<(Status, u8)>,
    /// `Lay`, `Clear` and `Summon` act on the grids that it reaches.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// The way that `Push` and `runs` go.
    pub toward: Option<Dir>,

    /// Whole sentences, said as the grids are marked and as it strikes. In `text`, `{}` is the one that it reaches.
    pub warning: Option<String>,
    pub text: Option<String>,
    pub cue: Option<Cue>,
    /// Is seen to run along each straight stretch of the grids.
    pub runs: Option<Ref<SpriteSet>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Moment {
    /// As the hero comes onto the floor.
    Arrival,
    /// It strikes on this beat, so any warning comes before.
    Beat(u8),
    EachTurn,
    /// Whenever a trigger with this occasion would go off, for anyone.
    On(When),
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Who {
    #[default]
    Anyone,
    Hero,
    /// Creatures that would attack the hero.
    Enemies,
    /// Creatures that hunt or flee, and a hero who has a threat in sight.
    Fighters,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Reach {
    #[default]
    Subject,
    /// The other party to the occasion, such as the killer.
    Other,
    /// The grids within this many of the subject.
    Around(u8),
    /// All of a tract, whoever is on it.
    Tract(char),
}

/// A loss of health that is as much a threat on the last floor as on the first.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClauseHarm {
    /// Of full health, for the hero's side. Other creatures lose twice as much, and uniques a third.
    pub percent: u8,
    /// Left out, nothing resists it.
    pub element: Option<Element>,
    /// What follows "killed by".
    pub cause: String,
}

impl DungeonRule {
    pub fn beat(&self, turn: u64) -> u8 {
        (turn % u64::from(self.cycle)) as u8
    }

    pub fn tract(&self, letter: char) -> Option<&Tract> {
        self.tracts.iter().find(|tract| tract.letter == letter)
    }

    /// The words of the next countdown to end, and the turns until it does.
    pub fn countdown(&self, turn: u64) -> Option<(&str, u16)> {
        let cycle = u16::from(self.cycle);
        let now = u16::from(self.beat(turn));
        let turns_until = |beat: u8| (u16::from(beat) + cycle - now - 1) % cycle + 1;
        let all = self.countdowns.iter().map(|(beat, words)| (words.as_str(), turns_until(*beat)));
        all.min_by_key(|&(_, turns)| turns)
    }

    pub(super) fn link(
        &mut self,
        dungeons: &Table<Dungeon>,
        grounds: &Table<Ground>,
        features: &Table<Feature>,
        sprites: &Table<SpriteSet>,
    ) -> Result<(), Fault> {
        for tract in &mut self.tracts {
            grounds
                .link(tract.ground.iter_mut().chain(tract.shift.as_mut().map(|shift| &mut shift.ground)))?;
            features.link(&mut tract.feature)?;
        }
        sprites.link(self.clauses.iter_mut().filter_map(|clause| clause.runs.as_mut()))?;
        let check = checker_for(&self.id);
        check(dungeons.find(&self.id).is_some(), "a rule has the id of its dungeon")?;
        check(
            self.countdowns.iter().all(|(beat, _)| *beat < self.cycle),
            "a countdown ends within the cycle",
        )?;
        check(self.cycle > 0, "a cycle is at least 1")?;
        check(self.clauses.len() <= MOST_CLAUSES, &format!("a rule has at most {MOST_CLAUSES} clauses"))?;
        for (index, tract) in self.tracts.iter().enumerate() {
            self.check_tract(tract, &self.tracts[..index], grounds, features)?;
        }
        self.clauses.iter().try_for_each(|clause| self.check_clause(clause))
    }

    fn check_tract(
        &self,
        tract: &Tract,
        earlier: &[Tract],
        grounds: &Table<Ground>,
        features: &Table<Feature>,
    ) -> Result<(), Fault> {
        let check = checker_for(&self.id);
        let is_earlier = |letter| earlier.iter().any(|other| other.letter == letter);
        check(
            tract.letter.is_ascii_lowercase() && !is_earlier(tract.letter),
            "each tract has its own letter, from a to z",
        )?;
        if let Pattern::Beside(letter, _) = tract.pattern {
            check(is_earlier(letter), "`Beside` names an earlier tract")?;
        }
        check(
            tract.ground.as_ref().is_none_or(|ground| grounds[ground].kind.is_firm())
                && tract.feature.as_ref().and_then(|it| features[it].kind).is_none_or(|kind| kind.is_firm()),
            "a tract's ground and feature must be walkable",
        )?;
        let Some(shift) = &tract.shift else { return Ok(()) };
        // Lamps are placed once for a floor, and a reload must find the same grids lit and in sight.
        let shifted = &grounds[&shift.ground];
        let looks_alike = |usual: &Ground| {
            usual.light == shifted.light && usual.kind.blocks_sight() == shifted.kind.blocks_sight()
        };
        check(
            tract.ground.as_ref().is_some_and(|ground| looks_alike(&grounds[ground])),
            "a tract that shifts needs a ground of its own, which gives and stops as much light as the other",
        )
    }

    fn check_clause(&self, clause: &Clause) -> Result<(), Fault> {
        let check = checker_for(&self.id);
        let reached = if let Reach::Tract(letter) = clause.reach { Some(letter) } else { None };
        for letter in [clause.on, clause.off, reached].into_iter().flatten() {
            check(self.tract(letter).is_some(), &format!("it has no tract '{letter}'"))?;
        }
        check(
            !matches!(clause.when, Moment::Beat(beat) if beat >= self.cycle),
            "a beat is within the cycle",
        )?;
        check(
            !matches!(clause.reach, Reach::Around(radius) if radius > WIDEST_REACH),
            &format!("a clause reaches at most {WIDEST_REACH} grids round"),
        )?;
        check(
            clause.delay == 0 || matches!(clause.reach, Reach::Around(_) | Reach::Tract(_)),
            "only a clause that reaches grids can have a delay",
        )
    }
}

impl Tract {
    /// The ground that it has on a beat, if it has one of its own.
    pub fn ground_on(&self, beat: u8) -> Option<&Ref<Ground>> {
        let shift = self.shift.as_ref().filter(|shift| shift.during.includes(beat));
        shift.map(|shift| &shift.ground).or(self.ground.as_ref())
    }

    /// Whether a walk ever has to go round it.
    pub fn ever_bars_the_way(&self, grounds: &Table<Ground>) -> bool {
        self.shunned || self.shift.as_ref().is_some_and(|shift| !grounds[&shift.ground].kind.is_firm())
    }
}

impl Clause {
    pub fn holds_on(&self, beat: u8) -> bool {
        self.during.is_none_or(|during| during.includes(beat))
    }
}
