//! The keeper's lair, built from its plan in a corner of the last floor.

use super::{Floor, FloorBuilder, FloorCell, SpawnKind};
use crate::base::{GridPos, Rect};
use crate::data::{GameData, Lair};

/// The grids between a lair and the edge of the floor, which leave room for the passage round it.
const MARGIN: i32 = 2;

/// A lair, and where it is on its floor.
#[derive(Clone, Copy)]
pub(super) struct PlacedLair<'a> {
    plan: &'a Lair,
    pub room: Rect,
}

impl PlacedLair<'_> {
    pub fn letters(self) -> impl Iterator<Item = (GridPos, char)> {
        self.plan.letters_in(self.room)
    }

    pub fn keeper(self) -> GridPos {
        self.letters().find(|&(_, letter)| letter == 'K').map_or(self.room.centre(), |(pos, _)| pos)
    }

    /// Puts its own furniture in place of the dungeon's.
    pub fn furnish(self, data: &GameData, floor: &mut Floor) {
        for (pos, _) in self.letters().filter(|&(_, letter)| letter == 'F') {
            floor.tiles[pos] = floor.tiles[pos].with(data, Some(self.plan.furniture.id()));
        }
    }
}

impl<'a> FloorBuilder<'a> {
    /// In a corner, so that the rest of the floor has room for its usual shape.
    pub(super) fn place_lair(&mut self, plan: &'a Lair) {
        let Rect { w, h, .. } = plan.rect();
        let x = [MARGIN, self.rect.w - MARGIN - w][self.random.below(2)];
        let y = [MARGIN, self.rect.h - MARGIN - h][self.random.below(2)];
        let lair = PlacedLair { plan, room: Rect::new(x, y, w, h) };
        self.reserve(lair.room);
        for (pos, letter) in lair.letters() {
            self.cells[pos] = match letter {
                '#' => FloorCell::Solid,
                ',' => FloorCell::Earth,
                '+' => FloorCell::Door,
                'O' | 'F' => FloorCell::Pillar,
                'L' => FloorCell::Lamp,
                '~' => FloorCell::Pool,
                '-' => FloorCell::PoolEdge,
                _ => FloorCell::Paved,
            };
            match letter {
                '$' => self.spawns.push((pos, SpawnKind::Treasure)),
                'M' => self.spawns.push((pos, SpawnKind::Guard)),
                _ => {}
            }
        }
        self.lair = Some(lair);
    }

    /// Keeps only the grids that are far from any lair.
    pub(super) fn keep_far_from_lair(&self, grids: &mut Vec<GridPos>) {
        let Some(lair) = self.lair else { return };
        let distance = |pos: &GridPos| pos.steps_to(lair.room.centre());
        let furthest = grids.iter().map(distance).max().unwrap_or(0);
        grids.retain(|pos| distance(pos) * 3 >= furthest * 2);
    }
}
