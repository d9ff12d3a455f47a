//! Which set pieces a floor has, and where. Each is a dead end off the floor's passages, so nothing that becomes of one
//! can cut the floor in two.

use super::{Floor, FloorBuilder, FloorCell, FloorId};
use crate::base::{Array2, Dir, GridPos, Rect};
use crate::data::{GameData, Id, Interior, SetPiece};
use crate::world::{Tile, World, cover};

/// The chance in percent that a floor has a second one. A keeper's floor never does.
const SECOND_CHANCE: f32 = 45.0;
/// A site keeps this far from the floor's edge and from other built things, so that a tunnel can always go round it.
const CLEARANCE: i32 = 2;

/// A set piece on a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PieceSite {
    pub piece: Id<SetPiece>,
    /// The top left of its plan.
    pub origin: GridPos,
}

impl World {
    /// The set pieces that each floor is to have. They are dealt through the whole world, so that one seldom comes
    /// again before the rest have been seen.
    pub fn deal_set_pieces(&self) -> Vec<(FloorId, Id<SetPiece>)> {
        let pieces = &self.data.set_pieces;
        let mut random = self.spec.seed.part("set pieces").stream();
        let mut times_dealt = vec![0.0_f32; pieces.len()];
        let mut deal = Vec::new();
        for mouth in self.mouth_ids() {
            let depths = self.dungeon(mouth).depths;
            let mut sequel = None;
            for depth in depths.min..=depths.max {
                let is_last = depth == depths.max;
                let wanted = 1 + usize::from(random.percent(SECOND_CHANCE) && !is_last);
                let mut hand: Vec<Id<SetPiece>> = sequel.take().into_iter().collect();
                while hand.len() < wanted {
                    let suited = self.data.floor_pieces().filter(|(id, piece)| {
                        let leads_on = piece.sequel.is_some() || piece.needs_floor_below;
                        piece.depths.includes(depth)
                            && piece.commonness > 0
                            && !hand.contains(id)
                            && !(leads_on && (is_last || sequel.is_some()))
                    });
                    let weighted = suited.map(|(id, piece)| {
                        (id, f32::from(piece.commonness) * libm::exp2f(-6.0 * times_dealt[id.index()]))
                    });
                    let Some(id) = random.pick_weighted(weighted) else { break };
                    sequel = sequel.or(pieces[id].sequel.as_ref().and_then(|sequel| pieces.find(sequel)));
                    times_dealt[id.index()] += 1.0;
                    hand.push(id);
                }
                deal.extend(hand.into_iter().map(|id| (FloorId { mouth, depth }, id)));
            }
        }
        deal
    }
}

impl FloorBuilder<'_> {
    /// Walls off a site for each of a floor's set pieces, mends the ways that it cuts, and tunnels to its door.
    pub(super) fn site_set_pieces(&mut self, world: &World, floor: FloorId) -> Vec<PieceSite> {
        let mut sites = Vec::new();
        let hand: Vec<Id<SetPiece>> = if floor.mouth.is_cave() {
            world.piece_in_cave(floor).into_iter().collect()
        } else {
            world
                .deal_set_pieces()
                .into_iter()
                .filter(|(dealt_to, _)| *dealt_to == floor)
                .map(|(_, id)| id)
                .collect()
        };
        for id in hand {
            let piece = &world.data.set_pieces[id];
            let Some(origin) = self.choose_site(piece) else { continue };
            for pos in piece.rect(origin).grids() {
                self.cells[pos] = FloorCell::Solid;
            }
            self.reserved.push(piece.rect(origin));
            sites.push(PieceSite { piece: id, origin });
        }
        self.join_regions();
        for site in &sites {
            let piece = &world.data.set_pieces[site.piece];
            self.open_door(piece.rect(site.origin), piece.door(site.origin));
        }
        sites
    }

    /// Of the sites that are clear, one that takes the least from what has been carved.
    fn choose_site(&mut self, piece: &SetPiece) -> Option<GridPos> {
        let inner = self.rect.grown(-CLEARANCE);
        let is_clear = |rect: Rect| {
            inner.encloses(rect) && !self.reserved.iter().any(|it| it.overlaps(rect.grown(CLEARANCE)))
        };
        let mut origins: Vec<GridPos> =
            inner.grids().filter(|&origin| is_clear(piece.rect(origin))).collect();
        self.random.shuffle(&mut origins);
        // The carved grids north-west of each corner, from which four look-ups count any rectangle.
        let mut sums = Array2::filled(self.rect.origin(), self.rect.w + 1, self.rect.h + 1, 0);
        for pos in self.rect.grids() {
            let own = i32::from(self.cells[pos] != FloorCell::Solid);
            sums[pos.offset(1, 1)] = own + sums[pos.offset(1, 0)] + sums[pos.offset(0, 1)] - sums[pos];
        }
        let Rect { w, h, .. } = piece.rect(GridPos::default());
        let carved = |&origin: &GridPos| {
            sums[origin.offset(w, h)] + sums[origin] - sums[origin.offset(w, 0)] - sums[origin.offset(0, h)]
        };
        origins.into_iter().min_by_key(carved)
    }

    fn open_door(&mut self, room: Rect, door: GridPos) {
        let outside = Dir::CARDINAL.map(|dir| door.step(dir)).into_iter().find(|&pos| !room.contains(pos));
        let Some(porch) = outside else { return };
        let open = self.rect.grids().filter(|&pos| self.can_dig(pos) && self.cells[pos].is_walkable());
        if let Some(nearest) = open.min_by_key(|pos| pos.steps_to(porch)) {
            self.tunnel(porch, nearest);
        }
        self.cells[porch] = FloorCell::Earth;
        self.cells[door] = FloorCell::Door;
    }
}

impl Floor {
    pub(super) fn build_set_pieces(&mut self, data: &GameData, interior: &Interior, sites: Vec<PieceSite>) {
        for site in &sites {
            let piece = &data.set_pieces[site.piece];
            for (pos, letter) in piece.grids(site.origin) {
                self.tiles[pos] = self.tiles[pos].lettered(data, interior, piece, letter);
            }
        }
        self.set_pieces = sites;
    }
}

impl Tile {
    /// What a letter of a set piece makes of it.
    pub fn lettered(self, data: &GameData, interior: &Interior, piece: &SetPiece, letter: char) -> Tile {
        let part = piece.part(letter);
        let ground = part.and_then(|part| part.ground.as_ref()).unwrap_or(&interior.paving);
        let feature = match letter {
            '#' => Some(&interior.wall),
            '+' => Some(&data.generator.parts.dungeon_door),
            'O' => Some(&interior.pillar),
            '*' => Some(&interior.lamp),
            _ => part.and_then(|part| part.feature.as_ref()),
        };
        cover::tile(data, self.country, ground.id(), feature.map(|feature| feature.id()))
    }
}
