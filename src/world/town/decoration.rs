//! What makes a place look lived in, or left: yards, stalls, lamps, clutter, trees and decay.

use super::{TownBuilder, Usage};
use crate::base::{Dir, GridPos, Rect};
use crate::data::{Feature, Fence, Id, Inhabitants, Scatter, TileKind, Yard};
use crate::world::{PlaceId, cover};

const LAMP_SPACING: i32 = 8;

impl TownBuilder<'_> {
    /// From 0 to 100.
    fn roll(&mut self) -> f32 {
        self.random.fraction() * 100.0
    }

    fn draw_from(&mut self, scatter: &Scatter) -> Option<Id<Feature>> {
        cover::scattered(scatter, self.roll())
    }

    #[inline]
    fn is_street(&self, pos: GridPos) -> bool {
        self.plots.get(pos).is_some_and(|plot| plot.ground == Some(self.look.street.id()))
    }

    #[inline]
    fn beside(&self, pos: GridPos, dirs: &[Dir], test: impl Fn(GridPos) -> bool) -> bool {
        dirs.iter().any(|&dir| self.plots.contains(pos.step(dir)) && test(pos.step(dir)))
    }

    pub(super) fn add_yards(&mut self) {
        let yards = &self.data.towns.yards;
        let mut chosen: Vec<&Yard> = yards.iter().filter(|yard| yard.always).collect();
        for _ in chosen.len() as i32..self.random.within(self.band.yards.ends()) {
            chosen.extend(self.random.pick_weighted(yards.iter().map(|yard| (yard, yard.weight))));
        }
        for yard in chosen {
            let w = self.random.within(yard.width.ends());
            let h = self.random.within(yard.height.ends());
            let walls = self.walls;
            for _ in 0..300 {
                let x = self.random.between(walls.x + 2, walls.right() - 2 - w);
                let rect = Rect::new(x, self.random.between(walls.y + 2, walls.bottom() - 2 - h), w, h);
                if self.has_room(rect) {
                    self.fill_yard(yard, rect);
                    break;
                }
            }
        }
    }

    pub(super) fn add_wells(&mut self) {
        let mut spots: Vec<GridPos> =
            self.walls.grown(-2).grids().filter(|&p| self.usage(p) == Usage::Free).collect();
        for _ in 0..self.walls.w / 40 {
            self.random.shuffle(&mut spots);
            let by_a_street =
                |&pos: &GridPos| self.is_street(pos.step(Dir::N)) && self.has_room(Rect::at(pos, 1, 1));
            if let Some(spot) = spots.iter().copied().find(by_a_street) {
                self.put(spot, &self.data.generator.parts.well);
            }
        }
    }

    fn fill_yard(&mut self, yard: &Yard, rect: Rect) {
        let gap = GridPos::new(rect.centre().x, rect.bottom() - 1);
        for pos in rect.grids() {
            let border = yard.border.as_ref().filter(|_| rect.on_border(pos));
            let feature = match border {
                Some(Fence { across, along, standing }) => {
                    let piece = if pos.y == rect.y || pos.y == gap.y { across } else { along };
                    if pos != gap && self.random.percent(*standing) { Some(piece.id()) } else { None }
                }
                None => self.draw_from(&yard.scatter),
            };
            let ground = yard.ground.as_ref().filter(|_| border.is_none()).map(|ground| ground.id());
            self.plots[pos] = super::Plot { ground, feature, usage: Usage::Taken };
        }
    }

    /// Returns the grid where travellers arrive. All stands two grids apart, so the street stays two wide.
    pub(super) fn furnish_square(&mut self, place: PlaceId) -> GridPos {
        let centre = self.square.centre();
        let inner = self.square.grown(-2);
        let at_home = place == PlaceId::HOME;
        self.put(centre, if at_home { &self.data.generator.parts.stair } else { &self.band.centrepiece });
        let rows = if inner.h >= 7 { vec![inner.y, inner.bottom() - 1] } else { vec![inner.y] };
        for y in rows {
            for x in (inner.x..inner.right()).filter(|x| x != &centre.x && (x - centre.x) % 3 == 0) {
                self.plots[GridPos::new(x, y)].feature = self.draw_from(&self.data.towns.market);
            }
        }
        if at_home { centre } else { centre.offset(0, 2) }
    }

    pub(super) fn add_lamps(&mut self, inhabitants: Inhabitants) {
        let parts = &self.data.generator.parts;
        let lamp = if inhabitants.is_fallen() { &parts.dead_lamp } else { &parts.lamp };
        let mut lamps: Vec<GridPos> = Vec::new();
        for pos in self.walls.grown(-1).grids() {
            if self.usage(pos) == Usage::Free
                && self.beside(pos, &[Dir::S, Dir::E, Dir::W], |near| self.is_street(near))
                && lamps.iter().rev().all(|lamp| lamp.steps_to(pos) >= LAMP_SPACING)
            {
                self.put(pos, lamp);
                lamps.push(pos);
            }
        }
    }

    pub(super) fn add_greenery(&mut self, greenery: &Scatter) {
        let building = Some(self.data.generator.parts.building.id());
        for pos in self.walls.grown(-1).grids() {
            if self.usage(pos) != Usage::Free {
                continue;
            }
            let clutter_roll = self.roll();
            let growth = self.draw_from(greenery);
            let by_a_house =
                self.beside(pos, &[Dir::N, Dir::E, Dir::W], |near| self.plots[near].feature == building);
            let clutter =
                if by_a_house { cover::scattered(&self.data.towns.clutter, clutter_roll) } else { None };
            // A tree's crown would hide a front or a street to its north.
            let hides = || {
                [1, 2].map(|up| pos.offset(0, -up)).iter().any(|&north| {
                    self.plots.get(north).is_some_and(|plot| plot.feature == building)
                        || self.is_street(north)
                })
            };
            let is_tree = |feature: &Id<Feature>| self.data.features[*feature].kind == Some(TileKind::Tree);
            self.plots[pos].feature = clutter.or(growth.filter(|feature| !(is_tree(feature) && hides())));
        }
    }

    pub(super) fn add_decay(&mut self, inhabitants: Inhabitants) {
        let Some((_, scatter)) = self.data.towns.decay.iter().find(|(who, _)| *who == inhabitants) else {
            return;
        };
        for pos in self.walls.grown(-1).grids() {
            let plot = self.plots[pos];
            let roll = self.roll();
            let is_passable = |feature: &Id<Feature>| self.data.features[*feature].kind.is_none();
            if plot.feature.is_none() {
                self.plots[pos].feature = cover::scattered(scatter, roll)
                    .filter(|feature| plot.usage != Usage::Way || is_passable(feature));
            }
        }
    }
}
