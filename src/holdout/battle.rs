//! A night's attack, wave by wave.

use super::Seat;
use super::town::BreakIn;
use crate::base::{Dir, GridPos};
use crate::data::TOWN;
use serde::{Deserialize, Serialize};

pub const WAVES: usize = 3;

/// One of the town's four walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Side {
    North,
    East,
    /// The gate's.
    #[default]
    South,
    West,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

    pub fn dir(self) -> Dir {
        Dir::CARDINAL[self as usize]
    }

    /// How many grids inside this wall a grid is.
    pub fn depth_of(self, pos: GridPos) -> i32 {
        match self {
            Side::North => pos.y,
            Side::East => TOWN.w - 1 - pos.x,
            Side::South => TOWN.h - 1 - pos.y,
            Side::West => pos.x,
        }
    }

    pub fn nearest(pos: GridPos) -> Side {
        Side::ALL.into_iter().min_by_key(|side| side.depth_of(pos)).unwrap_or_default()
    }

    /// From its name or its initial, in lower case.
    pub fn named(word: &str) -> Option<Side> {
        Side::ALL.into_iter().find(|side| [side.dir().name(), &side.dir().name()[..1]].contains(&word))
    }
}

/// What a watcher does about the next wave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum WatchOrder {
    /// Fights it, if it comes to their wall.
    #[default]
    Hold,
    /// Runs to its wall, and fights it out of breath.
    Move,
    /// Throws the best thing in the bag, from any wall, and then fights on if it comes to theirs.
    Throw,
    /// Adds to the walls, in safety.
    Mend,
    /// Leaves the watch, and defends their own door.
    FallBack,
}

impl WatchOrder {
    pub const ALL: [WatchOrder; 5] = [Self::Hold, Self::Move, Self::Throw, Self::Mend, Self::FallBack];

    /// What scripts and chat call it.
    pub fn word(self) -> &'static str {
        ["hold", "move", "throw", "mend", "fallback"][self as usize]
    }

    pub fn named(word: &str) -> Option<WatchOrder> {
        Self::ALL.into_iter().find(|order| order.word() == word)
    }
}

/// A wave that has not reached the wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Approach {
    pub side: Side,
    pub zombies: u32,
}

/// The attack that is under way, or else the last one.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub day: u16,
    pub gate_was_open: bool,
    /// The defence at dusk, less the watch. Each zombie that it stops uses a point of it up.
    pub walls: u32,
    pub walls_left: u32,
    /// Those that have been fought.
    pub waves: Vec<Wave>,
    /// None once it is over.
    pub coming: Option<Approach>,
}

/// What came of one wave.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wave {
    pub approach: Approach,
    pub watchers: Vec<Stand>,
    /// The zombies that each building stopped, by the index of its site.
    pub buildings: Vec<(u8, u32)>,
    /// Those that all else stopped: the fence, the houses and the bank's objects.
    pub rest: u32,
    pub broke_in: u32,
    /// Those that climbed a wall where nobody fought, and whose door they came to.
    pub climbers: Option<BreakIn>,
}

/// What one watcher did in a wave.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stand {
    pub seat: Seat,
    pub post: Side,
    pub order: WatchOrder,
    /// The zombies killed, or the defence mended.
    pub amount: u32,
    /// The id of the supply that they fought with, threw or mended with.
    pub supply: Option<String>,
    pub was_seized: bool,
}

impl Wave {
    pub fn kills(&self) -> u32 {
        self.watchers.iter().filter(|it| it.order != WatchOrder::Mend).map(|it| it.amount).sum()
    }

    pub fn mended(&self) -> u32 {
        self.watchers.iter().filter(|it| it.order == WatchOrder::Mend).map(|it| it.amount).sum()
    }

    /// The zombies that the walls stopped.
    pub fn absorbed(&self) -> u32 {
        self.buildings.iter().map(|(_, stopped)| stopped).sum::<u32>() + self.rest
    }
}

impl Battle {
    pub fn attack(&self) -> u32 {
        self.waves.iter().map(|wave| wave.approach.zombies).sum()
    }

    pub fn broke_in(&self) -> u32 {
        self.waves.iter().map(|wave| wave.broke_in).sum()
    }

    /// What stopped zombies, and what was left to.
    pub fn defence(&self) -> u32 {
        let stopped = self.attack().saturating_sub(self.broke_in());
        if self.broke_in() > 0 { stopped } else { stopped + self.walls_left }
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> {
        self.waves
            .iter()
            .flat_map(|wave| wave.watchers.iter().map(|it| it.seat).chain(wave.climbers.map(|it| it.seat)))
    }

    /// Every number in it, for checking one that has been read.
    pub(super) fn counts(&self) -> impl Iterator<Item = u32> {
        let of_waves = self.waves.iter().flat_map(|wave| {
            let own = [wave.approach.zombies, wave.rest, wave.broke_in];
            let stopped = wave.buildings.iter().map(|(_, stopped)| *stopped);
            own.into_iter().chain(stopped).chain(wave.watchers.iter().map(|it| it.amount))
        });
        of_waves.chain([self.walls, self.walls_left]).chain(self.coming.map(|it| it.zombies))
    }
}
