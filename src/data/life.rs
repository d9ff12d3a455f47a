//! The hero, creatures, and the rules of walking.

use super::table::{Ref, entry};
use super::{Family, Span, Terrain};
use crate::base::Dice;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub id: String,
    pub name: String,
    pub description: String,
    pub sprite: Ref<Family>,
    pub health: u16,
    pub damage: Dice,
    /// The chance in percent that a blow lands.
    pub accuracy: f32,
    pub gold: u32,
}
entry!(Class, "class");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    pub id: String,
    pub name: String,
    pub description: String,
    pub sprite: Ref<Family>,
    /// Found where the danger is at least this.
    pub level: u8,
    pub health: u16,
    /// In percent of the hero's.
    pub speed: u16,
    pub temper: Temper,
    pub habitat: Vec<Habitat>,
    /// Percentages of warmth.
    #[serde(default)]
    pub warmth: Span,
    pub gold: Option<Dice>,
}
entry!(Species, "creature");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Temper {
    /// Strolls about, and makes way for the hero.
    Peaceful,
    /// Runs from the hero.
    Shy,
    /// Hunts a hero seen within `notices` grids.
    Hostile { notices: u8, verb: String, damage: Dice, accuracy: f32 },
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Habitat {
    Wild(Terrain),
    /// A place with people.
    Streets,
}

/// Times are in moves, which are minutes; distances are in grids.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub start_minute: u16,
    /// Daylight from 0 to 1, by the minute of the day.
    pub daylight: Vec<(f32, f32)>,
    pub day_sight: u8,
    pub lantern: u8,
    /// Treetops and crags are made out this far behind one that is in sight.
    pub skyline: u8,
    /// In blocks.
    pub charting: u8,
    pub gate_closes_after: u16,
    /// What a step on slow ground or in water takes, in percent of a move.
    pub slow_step: u16,
    pub heals_every: u16,
    pub night_life: f32,
    pub townsfolk_a_block: Span,
    /// A hunter gives up after this long without sight of the hero.
    pub hunt_lasts: u16,
    /// A hostile creature this near interrupts a walk even if it has not seen the hero.
    pub alarm_distance: u8,
    /// Words for the country, each up to a danger level.
    pub order: Vec<(u8, String)>,
    pub autosave_seconds: u16,
}

impl Rules {
    /// The word for country of this danger level.
    pub fn order_word(&self, danger: u8) -> &str {
        self.order.iter().find(|(limit, _)| danger <= *limit).map_or("", |(_, word)| word)
    }
}
