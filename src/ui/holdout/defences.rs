//! Where the constructions that have no plot are shown: on the wall, or outside it.

use crate::base::GridPos;
use crate::data::{Construction, Ward};
use crate::holdout::Side;
use crate::holdout::layout::along_wall;

/// Deals out places on one side of the town, from its middle outward.
pub struct Perimeter {
    side: Side,
    on_wall: i32,
    in_field: i32,
}

/// To one side of a wall's middle and then the other, which leaves the gate clear.
fn alternating_offset(index: i32, first: i32, spacing: i32) -> i32 {
    (first + spacing * (index / 2)) * if index % 2 == 0 { 1 } else { -1 }
}

impl Perimeter {
    pub fn of(side: Side) -> Perimeter {
        Perimeter { side, on_wall: 0, in_field: 0 }
    }

    /// A screen shows less of the east and west walls, so their rows are shorter.
    pub fn place(&mut self, construction: &Construction) -> GridPos {
        let is_long = matches!(self.side, Side::North | Side::South);
        if construction.ward == Ward::Wall {
            self.on_wall += 1;
            return along_wall(
                self.side,
                alternating_offset(self.on_wall - 1, if is_long { 4 } else { 2 }, 3),
                0,
            );
        }
        let (in_row, first) = if is_long { (6, 3) } else { (4, 2) };
        self.in_field += 1;
        let (row, index) = ((self.in_field - 1) / in_row, (self.in_field - 1) % in_row);
        along_wall(
            self.side,
            alternating_offset(index, first + row % 2, first + 1),
            4 + 2 * row + i32::from(self.side == Side::South),
        )
    }
}

/// Whether it goes all the way round the town.
pub fn rings_town(construction: &Construction) -> bool {
    matches!(construction.ward, Ward::Wall | Ward::Field)
}
