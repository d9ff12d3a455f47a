//! The desert's zones, and what citizens note of them.

use super::{Inventory, SeatSet};
use crate::base::{BlockPos, GridPos, GridSet};
use crate::data::{Fault, GameData, Ref, Ruin, TimeOfDay};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The moves from one zone to another, which are never diagonal.
pub fn zones_apart(from: BlockPos, to: BlockPos) -> i32 {
    (from.x - to.x).abs() + (from.y - to.y).abs()
}

/// The extent of a square desert, whose middle zone holds the town.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DesertBounds {
    /// The zones along each side.
    pub side: i32,
}

impl DesertBounds {
    pub fn town_zone(self) -> BlockPos {
        BlockPos::new(self.side / 2, self.side / 2)
    }

    pub fn contains(self, zone: BlockPos) -> bool {
        (0..self.side).contains(&zone.x) && (0..self.side).contains(&zone.y)
    }

    pub fn distance_home(self, zone: BlockPos) -> i32 {
        zones_apart(zone, self.town_zone())
    }

    /// Every zone, row by row.
    pub fn zones(self) -> impl Iterator<Item = BlockPos> {
        (0..self.side * self.side).map(move |index| BlockPos::new(index % self.side, index / self.side))
    }
}

/// One block of the desert, as it really is.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub zombies: u16,
    /// The good finds that are left.
    pub finds: u8,
    pub ruin: Option<Ref<Ruin>>,
    /// The action points that digging the ruin out still takes.
    pub buried: u8,
    /// What the next successful searches find, before any of the good finds.
    pub hidden: Inventory,
    /// What anyone here can pick up.
    #[serde(rename = "lying")]
    pub ground_items: Inventory,
    /// The rooms of a great ruin. Other zones have none.
    pub rooms: Vec<Room>,
    /// What lies between them. Generator 1's have straight halls, and no zombies.
    #[serde(default)]
    pub maze: Option<Maze>,
    /// Those who have answered its ruin's scene.
    #[serde(default)]
    pub tried_by: SeatSet,
}

/// The corridors of a great ruin.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Maze {
    /// Rooms and doors included.
    pub floor: GridSet,
    pub zombies: Vec<GridPos>,
}

impl Maze {
    /// The floor that is within so many steps of a grid, nearest first, each with its steps.
    pub fn flood(&self, from: GridPos, reach: u32) -> Vec<(GridPos, u32)> {
        let mut found = vec![(from, 0)];
        let mut reached = GridSet::default();
        reached.insert(from);
        let mut next = 0;
        while let Some(&(pos, steps)) = found.get(next).filter(|(_, steps)| *steps < reach) {
            for to in pos.around(1) {
                if self.floor.contains(to) && !reached.contains(to) {
                    reached.insert(to);
                    found.push((to, steps + 1));
                }
            }
            next += 1;
        }
        found
    }
}

impl Zone {
    /// Whether only scrap is left to find.
    pub fn is_searched_out(&self) -> bool {
        self.finds == 0 && self.hidden.is_empty()
    }

    /// The ruin that stands here, as anyone nearby sees it.
    pub fn landmark(&self) -> Option<Landmark> {
        match &self.ruin {
            Some(_) if self.buried > 0 => Some(Landmark::Mound { digs: self.buried }),
            Some(ruin) => Some(Landmark::Ruin(ruin.clone())),
            None if self.rooms.is_empty() => None,
            None => Some(Landmark::GreatRuin),
        }
    }
}

/// A room of a great ruin.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub locked: bool,
    #[serde(rename = "cache")]
    pub loot: Inventory,
}

/// What stands in the middle of a zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Landmark {
    Town,
    /// A buried ruin, and the action points that digging it out takes.
    Mound {
        digs: u8,
    },
    Ruin(Ref<Ruin>),
    GreatRuin,
}

impl Landmark {
    pub(super) fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        match self {
            Landmark::Ruin(ruin) => data.holdout.ruins.link([ruin]),
            _ => Ok(()),
        }
    }
}

/// A zone as somebody last saw it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneNote {
    pub day: u16,
    pub zombies: u16,
    /// Whether only scrap is left to find.
    pub searched_out: bool,
    /// How many things lie on the ground.
    #[serde(rename = "lying")]
    pub ground_items: u8,
    pub has_soul: bool,
    #[serde(default)]
    pub time: TimeOfDay,
    #[serde(default)]
    pub landmark: Option<Landmark>,
}

impl ZoneNote {
    pub fn is_newer_than(&self, other: &ZoneNote) -> bool {
        (self.day, self.time) > (other.day, other.time)
    }
}

/// What is known of each zone that has been seen.
pub type ZoneNotes = BTreeMap<BlockPos, ZoneNote>;
