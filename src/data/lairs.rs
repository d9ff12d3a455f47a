//! Each keeper's room, its words, and the phases of its fight.

use super::checks::checker_for;
use super::defaults::hundred;
use super::table::{Fault, Ref, Table, entry};
use super::{Ability, Dungeon, Feature, Power};
use crate::base::{GridPos, Rect};
use serde::Deserialize;
use std::collections::BTreeSet;

/// The letters of a plan that cannot be walked on.
const SOLID: &str = "#OLF~";
const WALKABLE: &str = ".,-+K$M";

/// Where a dungeon's keeper waits, from generator 2. Its id is the dungeon's.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lair {
    pub id: String,
    /// `#` is wall, `.` paving, `,` earth, `+` a door, `O` a pillar, `L` a lamp, `F` its furniture, `~` a pool, `-` a
    /// pool's edge, `$` an item, `M` a guard and `K` the keeper. A small letter is a tract of the dungeon's rule.
    pub rows: Vec<String>,
    pub furniture: Ref<Feature>,
    /// The percentage of its species' health that the keeper has here.
    #[serde(default = "hundred")]
    pub health: u16,
    pub phases: Vec<Phase>,
    pub last_words: String,
}
entry!(Lair, "lair");

/// One of a keeper's ways of fighting.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// It begins at this percentage of full health. The first begins with the fight.
    #[serde(default = "hundred")]
    pub at: u16,
    /// Said as it begins, which takes the keeper's turn.
    pub says: String,
    /// Used as it begins.
    pub then: Option<Power>,
    /// Left out, the keeper has its species'.
    #[serde(rename = "talents")]
    pub abilities: Option<Vec<Ability>>,
    /// Whether it backs away to use them. Left out, as its species does.
    pub keeps_range: Option<bool>,
    /// Said whenever an attack that it gave warning of hurts the hero.
    pub rebuke: Option<String>,
}

pub(super) fn check_phases(id: &str, phases: &[Phase]) -> Result<(), Fault> {
    let check = checker_for(id);
    check(
        (1..=16).contains(&phases.len()) && phases.is_sorted_by(|first, second| first.at > second.at),
        "it has 1 to 16 phases, each at less health than the last",
    )?;
    let mut abilities = phases.iter().flat_map(|phase| phase.abilities.iter().flatten());
    check(abilities.all(|ability| ability.one_in > 0), "one_in is at least 1")
}

impl Lair {
    /// With its top left corner at the origin.
    pub fn rect(&self) -> Rect {
        Rect::new(0, 0, self.rows.first().map_or(0, String::len) as i32, self.rows.len() as i32)
    }

    /// Each letter of the plan, on its grid of a room of the plan's size.
    pub fn letters_in(&self, room: Rect) -> impl Iterator<Item = (GridPos, char)> {
        room.grids().zip(self.rows.iter().flat_map(|row| row.chars()))
    }

    pub(super) fn link(&mut self, dungeons: &Table<Dungeon>, features: &Table<Feature>) -> Result<(), Fault> {
        features.link([&mut self.furniture])?;
        let check = checker_for(&self.id);
        let rect = self.rect();
        let is_known =
            |letter: char| SOLID.contains(letter) || WALKABLE.contains(letter) || letter.is_ascii_lowercase();
        check(dungeons.find(&self.id).is_some(), "a lair has the id of its dungeon")?;
        check(
            self.rows.iter().all(|row| row.len() == rect.w as usize && row.chars().all(is_known)),
            &format!("rows are of one length, in {SOLID}{WALKABLE} and a to z"),
        )?;
        check((3..=23).contains(&rect.w) && (3..=15).contains(&rect.h), "a lair is 3×3 to 23×15")?;
        check(self.letters_in(rect).filter(|&(_, letter)| letter == 'K').count() == 1, "it has one K")?;
        check(
            self.letters_in(rect).all(|(pos, letter)| !rect.on_border(pos) || "#+".contains(letter)),
            "its border is walls and doors",
        )?;
        check(self.is_connected(), "all of its floor can be reached from a door")?;
        check((1..=1000).contains(&self.health), "its health is from 1 to 1000")?;
        check_phases(&self.id, &self.phases)
    }

    fn is_connected(&self) -> bool {
        let rect = self.rect();
        let walkable = self.letters_in(rect).filter(|&(_, letter)| !SOLID.contains(letter));
        let (mut edge, inside): (Vec<GridPos>, Vec<GridPos>) =
            walkable.map(|(pos, _)| pos).partition(|&pos| rect.on_border(pos));
        let mut unreached = BTreeSet::from_iter(inside);
        while let Some(pos) = edge.pop() {
            for next in pos.around(1) {
                if unreached.remove(&next) {
                    edge.push(next);
                }
            }
        }
        unreached.is_empty()
    }
}
