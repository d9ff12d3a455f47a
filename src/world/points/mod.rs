//! Points of interest: set pieces that stand in the open country of generator 2.

mod caves;
mod siting;

pub(super) use caves::{Cave, dig_all};
pub(super) use siting::place_all;

use super::masks::Mask;
use super::{Tile, World, cover};
use crate::base::{GridPos, Rect};
use crate::data::{GameData, Id, SetPiece, TALLEST_PLAN};

/// An index into [`World::points_of_interest`]. A mod can move them all, so it is never saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PointId(pub u32);

/// A set piece on the surface.
#[derive(Clone, Copy, Debug)]
pub struct PointOfInterest {
    pub id: PointId,
    pub kind: Id<SetPiece>,
    pub rect: Rect,
    /// The level of its goods and creatures: the danger that its block began with.
    pub level: u8,
    /// The strip that joins it to its road, or to the shore.
    path: Option<Rect>,
}

/// One that is this near is noticed in the dark or through trees, so nobody on its road walks past it.
pub const EARSHOT: i32 = 12;
/// No path leads further than this from its point.
const LONGEST_PATH: i32 = 20;
/// A plot for a grave is sought this many grids away, which is outside any place.
const PLOT_REACH: i32 = 90;

impl PointOfInterest {
    /// All the grids that it changes.
    pub(super) fn clearing(&self) -> Rect {
        self.path.map_or(self.rect, |path| path.union(self.rect)).grown(1)
    }
}

impl World {
    pub fn point(&self, id: PointId) -> &PointOfInterest {
        &self.points_of_interest[id.0 as usize]
    }

    /// Those that overlap `rect`.
    pub fn points_in(&self, rect: Rect) -> impl Iterator<Item = &PointOfInterest> {
        let first = self.points_of_interest.partition_point(|point| point.rect.y + TALLEST_PLAN <= rect.y);
        let rows = self.points_of_interest[first..].iter().take_while(move |it| it.rect.y < rect.bottom());
        rows.filter(move |point| point.rect.overlaps(rect))
    }

    /// Those that change any grid of `rect`.
    pub(super) fn points_clearing(&self, rect: Rect) -> impl Iterator<Item = &PointOfInterest> {
        self.points_in(rect.grown(LONGEST_PATH)).filter(move |point| point.clearing().overlaps(rect))
    }

    /// There is always a way round one, and a way to it.
    pub(super) fn with_point(&self, point: &PointOfInterest, pos: GridPos, tile: Tile) -> Tile {
        let parts = &self.tables().generator.parts;
        let is_within = point.rect.grown(1).contains(pos);
        let is_on_path = !is_within && point.path.is_some_and(|path| path.contains(pos));
        let levelled = match tile {
            _ if !is_within && !is_on_path => return tile,
            _ if self.is_at_sea(tile) => self.with_ground(tile, parts.shallows.id(), None),
            _ if self.masks.has(Mask::River, pos) => tile,
            _ if is_on_path => self.with_ground(tile, parts.path.id(), None),
            _ => self.cleared(tile),
        };
        let piece = &self.data.set_pieces[point.kind];
        match piece.letter_at(point.rect.origin(), pos) {
            Some(letter) if letter != '.' => levelled.lettered_outdoors(&self.data, piece, letter),
            _ => levelled,
        }
    }

    /// The top left of about the nearest plot for a plan that is on firm, unbuilt ground, and that `is_free` accepts.
    pub fn free_plot(
        &self,
        piece: &SetPiece,
        near: GridPos,
        is_free: impl Fn(Rect) -> bool,
    ) -> Option<GridPos> {
        let suits = |&origin: &GridPos| {
            let plot = piece.rect(origin).grown(1);
            self.bounds().encloses(plot)
                && is_free(plot)
                && self.built_on().all(|built| !built.overlaps(plot))
                && self.points_clearing(plot).next().is_none()
                && !self.masks.touches(&siting::WAYS, plot)
                && self.tiles(plot).values().iter().all(|tile| tile.kind.is_firm() && !tile.kind.is_water())
        };
        let rings = (1..=PLOT_REACH).step_by(2).map(|reach| Rect::at(near, 1, 1).grown(reach));
        rings.flat_map(|ring| ring.border().step_by(2)).find(suits)
    }

    /// The ground of each place, mouth and settlement, with its apron.
    fn built_on(&self) -> impl Iterator<Item = Rect> {
        let places = self.places.iter().map(|place| place.rect);
        let mouths = self.mouths.iter().map(|mouth| mouth.clearing());
        places.chain(mouths).chain(self.settlements.iter().map(|it| it.rect)).map(|rect| rect.grown(2))
    }
}

impl Tile {
    /// What a letter of a point of interest makes of it. The land's own ground shows unless the legend gives one.
    pub fn lettered_outdoors(self, data: &GameData, piece: &SetPiece, letter: char) -> Tile {
        let part = piece.part(letter);
        let ground = part.and_then(|part| part.ground.as_ref()).map_or(self.ground, |ground| ground.id());
        let feature = part.and_then(|part| part.feature.as_ref()).map(|feature| feature.id());
        cover::tile(data, self.country, ground, feature)
    }
}
