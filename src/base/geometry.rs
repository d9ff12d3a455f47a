use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

/// Grids along one side of a block.
pub const BLOCK: i32 = 16;

/// The positions of a rectangle. A `for` loop over this is much quicker than one over a `flat_map`.
#[inline]
pub(super) fn row_by_row<P: From<(i32, i32)>>(
    left: i32,
    top: i32,
    width: i32,
    height: i32,
) -> impl Iterator<Item = P> {
    let (mut x, mut y) = (left, top);
    let next = move || {
        let pos = (x, y);
        x += 1;
        if x == left + width {
            (x, y) = (left, y + 1);
        }
        pos.into()
    };
    std::iter::repeat_with(next).take(width.max(0) as usize * height.max(0) as usize)
}

macro_rules! position {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(from = "(i32, i32)", into = "(i32, i32)")]
        pub struct $name {
            pub x: i32,
            pub y: i32,
        }

        impl $name {
            pub const fn new(x: i32, y: i32) -> Self {
                Self { x, y }
            }

            pub fn offset(self, dx: i32, dy: i32) -> Self {
                Self::new(self.x + dx, self.y + dy)
            }

            #[inline]
            pub fn step(self, dir: Dir) -> Self {
                let (dx, dy) = dir.delta();
                self.offset(dx, dy)
            }

            /// The distance in king's moves.
            pub fn steps_to(self, other: Self) -> i32 {
                (self.x - other.x).abs().max((self.y - other.y).abs())
            }

            #[inline]
            pub fn distance(self, other: Self) -> f32 {
                (self.vec() - other.vec()).length()
            }

            /// The first of the king's moves toward `other`.
            pub fn dir_to(self, other: Self) -> Option<Dir> {
                Dir::from_delta((other.x - self.x).signum(), (other.y - self.y).signum())
            }

            pub fn vec(self) -> Vec2 {
                Vec2::new(self.x as f32, self.y as f32)
            }

            /// Every position within `reach` king's moves, row by row.
            #[inline]
            pub fn around(self, reach: i32) -> impl Iterator<Item = Self> {
                let side = 2 * reach + 1;
                row_by_row(self.x - reach, self.y - reach, side, side)
            }
        }

        /// By column and then by row, as one number, which compares with no branch.
        impl Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                let key = |pos: &Self| (i64::from(pos.x) << 32) + i64::from(pos.y);
                key(self).cmp(&key(other))
            }
        }

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl From<(i32, i32)> for $name {
            fn from((x, y): (i32, i32)) -> Self {
                Self::new(x, y)
            }
        }

        impl From<$name> for (i32, i32) {
            fn from(pos: $name) -> Self {
                (pos.x, pos.y)
            }
        }
    };
}

position!(
    /// One grid, counted from the top left of the world.
    GridPos
);
position!(
    /// One square of 16×16 grids.
    BlockPos
);

impl GridPos {
    #[inline]
    pub fn block(self) -> BlockPos {
        BlockPos::new(self.x.div_euclid(BLOCK), self.y.div_euclid(BLOCK))
    }

    /// The nearest grid within `reach` that suits.
    pub fn nearest(self, reach: i32, suits: impl FnMut(&GridPos) -> bool) -> Option<GridPos> {
        self.around(reach).filter(suits).min_by_key(|near| (near.distance(self) * 100.0) as u32)
    }

    /// Column and row inside the block.
    #[inline]
    pub fn in_block(self) -> (usize, usize) {
        (self.x.rem_euclid(BLOCK) as usize, self.y.rem_euclid(BLOCK) as usize)
    }
}

impl BlockPos {
    pub fn origin(self) -> GridPos {
        GridPos::new(self.x * BLOCK, self.y * BLOCK)
    }

    pub fn centre(self) -> GridPos {
        self.origin().offset(BLOCK / 2, BLOCK / 2)
    }

    pub fn rect(self) -> Rect {
        Rect::at(self.origin(), BLOCK, BLOCK)
    }
}

/// A compass direction, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dir {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Dir {
    pub const ALL: [Dir; 8] = [Dir::N, Dir::NE, Dir::E, Dir::SE, Dir::S, Dir::SW, Dir::W, Dir::NW];
    pub const CARDINAL: [Dir; 4] = [Dir::N, Dir::E, Dir::S, Dir::W];
    pub const CARDINAL_BITS: u8 = 0b0101_0101;

    pub const fn delta(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    pub fn from_delta(dx: i32, dy: i32) -> Option<Dir> {
        Dir::ALL.into_iter().find(|dir| dir.delta() == (dx, dy))
    }

    /// Those whose bits are set, north's being the lowest.
    #[inline]
    pub fn among(mut bits: u8) -> impl Iterator<Item = Dir> {
        std::iter::from_fn(move || {
            let dir = *Dir::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(dir)
        })
    }

    /// The compass point nearest to a bearing.
    pub fn nearest(bearing: Vec2) -> Dir {
        Dir::ALL
            .into_iter()
            .max_by(|a, b| a.vec().dot(bearing).total_cmp(&b.vec().dot(bearing)))
            .unwrap_or(Dir::N)
    }

    /// Turns clockwise by eighths of a circle.
    #[inline]
    pub fn turned(self, eighths: i32) -> Dir {
        Dir::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    pub fn opposite(self) -> Dir {
        self.turned(4)
    }

    pub fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    pub fn vec(self) -> Vec2 {
        GridPos::from(self.delta()).vec().unit()
    }

    pub fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
            [self as usize]
    }
}

/// A rectangle of grids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub w: i32,
    pub h: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    pub fn at(origin: GridPos, w: i32, h: i32) -> Self {
        Self::new(origin.x, origin.y, w, h)
    }

    pub fn centred(centre: GridPos, w: i32, h: i32) -> Self {
        Self::at(centre.offset(-w / 2, -h / 2), w, h)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Rect) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    #[inline]
    pub fn intersection(self, other: Rect) -> Self {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    pub fn origin(self) -> GridPos {
        GridPos::new(self.x, self.y)
    }

    pub fn centre(self) -> GridPos {
        GridPos::new(self.x + self.w / 2, self.y + self.h / 2)
    }

    /// One past the last column.
    pub fn right(self) -> i32 {
        self.x + self.w
    }

    /// One past the last row.
    pub fn bottom(self) -> i32 {
        self.y + self.h
    }

    pub fn contains(self, pos: GridPos) -> bool {
        pos.x >= self.x && pos.x < self.right() && pos.y >= self.y && pos.y < self.bottom()
    }

    #[inline]
    pub fn encloses(self, other: Rect) -> bool {
        self.intersection(other) == other
    }

    pub fn on_border(self, pos: GridPos) -> bool {
        self.contains(pos) && !self.grown(-1).contains(pos)
    }

    pub fn grown(self, by: i32) -> Self {
        Self::new(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)
    }

    #[inline]
    pub fn grids(self) -> impl Iterator<Item = GridPos> {
        row_by_row(self.x, self.y, self.w, self.h)
    }

    /// The outermost grids, row by row.
    pub fn border(self) -> impl Iterator<Item = GridPos> {
        (self.y..self.bottom()).flat_map(move |y| {
            let gap = if y == self.y || y == self.bottom() - 1 { 1 } else { (self.w - 1).max(1) };
            (self.x..self.right()).step_by(gap as usize).map(move |x| GridPos::new(x, y))
        })
    }

    /// The north-west and south-east of the blocks that the rectangle touches.
    #[inline]
    pub fn corner_blocks(self) -> (BlockPos, BlockPos) {
        (self.origin().block(), GridPos::new(self.right() - 1, self.bottom() - 1).block())
    }

    /// The blocks that the rectangle touches.
    #[inline]
    pub fn blocks(self) -> impl Iterator<Item = BlockPos> {
        let (first, last) = self.corner_blocks();
        row_by_row(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1)
    }
}

/// A point or a direction, with y growing southward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

impl Vec2 {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Vec2) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Vec2 {
        self * (1.0 / self.length().max(1e-6))
    }

    pub fn perpendicular(self) -> Vec2 {
        Vec2::new(-self.y, self.x)
    }

    pub fn lerp(self, to: Vec2, share: f32) -> Vec2 {
        self + (to - self) * share
    }

    pub fn floor(self) -> GridPos {
        GridPos::new(self.x.floor() as i32, self.y.floor() as i32)
    }

    pub fn round(self) -> GridPos {
        (self + Vec2::new(0.5, 0.5)).floor()
    }
}

impl Add for Vec2 {
    type Output = Vec2;
    fn add(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Vec2;
    fn sub(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Vec2;
    fn mul(self, factor: f32) -> Vec2 {
        Vec2::new(self.x * factor, self.y * factor)
    }
}
