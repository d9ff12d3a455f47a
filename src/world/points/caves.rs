//! Caves: dungeons of one floor, entered from a point of interest. Each has a [`MouthId`], but is no landmark.

use super::PointOfInterest;
use crate::base::GridPos;
use crate::data::{Dungeon, Id, SetPiece, Span};
use crate::world::{FloorId, Mouth, MouthId, World};

/// The ids of caves begin here, above those of the dungeons.
const FIRST_ID: u8 = Dungeon::MOST;
/// As many as there are ids for.
pub(super) const MOST_CAVES: usize = (u8::MAX - FIRST_ID) as usize;

/// A cave, in the terms of a dungeon.
pub struct Cave {
    /// It is at the top left of its point, and names the dungeon whose walls and creatures the cave borrows.
    pub(in crate::world) mouth: Mouth,
    pub(in crate::world) dungeon: Dungeon,
}

impl MouthId {
    pub fn is_cave(self) -> bool {
        self.0 >= FIRST_ID
    }
}

/// One for each point of a kind that has caves.
pub fn dig_all(world: &World) -> Vec<Cave> {
    let mut caves = Vec::new();
    for (kind, piece) in world.data.point_kinds() {
        let names = piece.site.iter().flat_map(|site| &site.caves);
        let points = world.points_of_interest.iter().filter(|point| point.kind == kind);
        caves.extend(points.zip(names).filter_map(|(point, name)| dig(world, point, name)));
    }
    caves
}

fn dig(world: &World, point: &PointOfInterest, name: &str) -> Option<Cave> {
    let begun = world.tables().dungeons.iter().filter(|(_, dungeon)| dungeon.depths.min <= point.level);
    let (id, model) = begun.last().or(world.tables().dungeons.iter().next())?;
    let depth = point.level.max(model.depths.min).min(model.depths.max);
    let dungeon = Dungeon {
        id: format!("cave {name}"),
        name: name.into(),
        description: "It has one floor, and the way out is the way that you came in.".into(),
        depths: Span { min: depth, max: depth },
        terrain: model.terrain,
        countries: Vec::new(),
        mouth: model.mouth.clone(),
    };
    Some(Cave { mouth: Mouth { dungeon: id, pos: point.rect.origin() }, dungeon })
}

impl World {
    pub(in crate::world) fn cave(&self, id: MouthId) -> Option<&Cave> {
        self.caves.get(usize::from(id.0.checked_sub(FIRST_ID)?))
    }

    pub fn cave_floors(&self) -> impl Iterator<Item = FloorId> {
        let floor = |(cave, id): (&Cave, u8)| FloorId { mouth: MouthId(id), depth: cave.dungeon.depths.min };
        self.caves.iter().zip(FIRST_ID..=u8::MAX).map(floor)
    }

    /// The floor under the point of interest whose top left is `origin`.
    pub fn cave_under(&self, origin: GridPos) -> Option<FloorId> {
        self.cave_floors().find(|floor| self.mouth(floor.mouth).pos == origin)
    }

    /// A cave has one set piece, which needs no other floor.
    pub(in crate::world) fn piece_in_cave(&self, floor: FloorId) -> Option<Id<SetPiece>> {
        let suited = self.data.floor_pieces().filter(|(_, piece)| {
            piece.depths.includes(floor.depth) && piece.sequel.is_none() && !piece.needs_floor_below
        });
        let weighted = suited.map(|(id, piece)| (id, f32::from(piece.commonness)));
        self.floor_seed(floor).part("set piece").stream().pick_weighted(weighted)
    }
}
