//! Shops along the streets, then dwellings wherever a footpath can reach.

use super::{Building, TownBuilder, Usage};
use crate::base::{Array2, Dir, GridPos, Rect};
use crate::data::{Footprint, Premises};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const LONGEST_FOOTPATH: usize = 16;

/// A grid that the search for a footpath has reached.
#[derive(Clone, Copy)]
struct Reached {
    pos: GridPos,
    /// The index of the one that it was reached from.
    parent: usize,
    distance: usize,
}

impl TownBuilder<'_> {
    /// The free grids just north of a street or path, row by row.
    fn frontage(&self) -> Vec<GridPos> {
        let is_free =
            |&pos: &GridPos| self.usage(pos) == Usage::Free && self.usage(pos.step(Dir::S)) == Usage::Way;
        self.wayside.iter().copied().filter(is_free).collect()
    }

    pub(super) fn add_premises(&mut self, premises: &Premises, open: bool) -> Option<()> {
        let Footprint { w, h } = premises.size;
        // A tower stands on the square if it can, and the rest spread out along the streets.
        let spread = if premises.tower.is_some() { 2.0 } else { self.walls.w as f32 / 2.0 };
        let centre = self.square.centre();
        let mut doors: BinaryHeap<_> = (self.frontage().into_iter())
            .map(|door| Reverse(((door.distance(centre) + self.random.fraction() * spread) as u32, door)))
            .collect();
        let best_first = std::iter::from_fn(|| doors.pop()).map(|Reverse((_, door))| door);
        let door = self.build_at_first(best_first.chain(self.walls.grown(-2).grids()), w, h)?;
        let parts = &self.data.generator.parts;
        self.put(door, if open { &parts.door } else { &parts.boarded_door });
        Some(())
    }

    /// Gives each quarter of the length a building before the yards can take all of it.
    pub(super) fn build_in_each_quarter(&mut self) {
        let walls = self.walls;
        let quarter_of = |door: GridPos| (door.x - walls.x) * 4 / walls.w;
        for quarter in 0..4 {
            if self.buildings.iter().all(|building| quarter_of(building.door) != quarter) {
                let mut doors = self.frontage();
                self.random.shuffle(&mut doors);
                let w = self.random.within(self.band.dwelling_width.ends());
                let anywhere = doors.into_iter().chain(walls.grown(-2).grids());
                self.build_at_first(anywhere.filter(|&door| quarter_of(door) == quarter), w, 3);
            }
        }
    }

    pub(super) fn add_dwellings(&mut self) {
        let mut rows: Vec<i32> = (self.walls.y + 4..self.walls.bottom() - 2).collect();
        self.random.shuffle(&mut rows);
        let columns = self.walls.x + 2..self.walls.right() - 2;
        let back_land = rows.into_iter().flat_map(|y| columns.clone().map(move |x| GridPos::new(x, y)));
        for door in self.frontage().into_iter().chain(back_land) {
            if self.usage(door) != Usage::Free || !self.has_room(Rect::at(door.offset(-1, -2), 3, 3)) {
                continue;
            }
            let w = self.random.within(self.band.dwelling_width.ends());
            let h = self.random.between(3, 4);
            if !self.random.percent(self.band.crowding) {
                // Taking one grid keeps the plot around it green.
                self.plots[door.offset(0, -1)].usage = Usage::Taken;
                continue;
            }
            let door_column = self.random.between(1, w - 2);
            let door = door.offset(door_column - 1, 0);
            let sizes = [(w, h), (w, 3), (door_column + 2, h), (door_column + 2, 3)];
            for (w, h) in sizes {
                if self.try_building(door, w, h, door_column) {
                    break;
                }
            }
        }
    }

    /// Builds at the first of `doors` that has room, and returns it.
    fn build_at_first(
        &mut self,
        mut doors: impl Iterator<Item = GridPos>,
        w: i32,
        h: i32,
    ) -> Option<GridPos> {
        doors.find(|&door| self.try_building(door, w, h, w / 2))
    }

    fn try_building(&mut self, door: GridPos, w: i32, h: i32, door_column: i32) -> bool {
        let rect = Rect::at(door.offset(-door_column, 1 - h), w, h);
        if !self.has_room(rect) || !self.try_footpath(door.step(Dir::S), rect) {
            return false;
        }
        for pos in rect.grids() {
            self.put(pos, &self.data.generator.parts.building);
        }
        let roof = self.look.roofs[self.random.below(self.look.roofs.len())].id();
        let front = self.look.fronts[self.random.below(self.look.fronts.len())].id();
        self.buildings.push(Building { rect, door, roof, front });
        true
    }

    /// Joins `start` to the nearest street or path without crossing `avoiding`, if that is not far.
    fn try_footpath(&mut self, start: GridPos, avoiding: Rect) -> bool {
        let mut trail = Vec::with_capacity(64);
        trail.push(Reached { pos: start, parent: 0, distance: 0 });
        let reach = Rect::at(start, 1, 1).grown(LONGEST_FOOTPATH as i32);
        let mut tried = Array2::filled(reach.origin(), reach.w, reach.h, false);
        let mut index = 0;
        while let Some(&Reached { pos, distance, .. }) = trail.get(index) {
            if self.usage(pos) == Usage::Way {
                while index != 0 {
                    index = trail[index].parent;
                    self.pave_footpath(trail[index].pos);
                }
                return true;
            }
            for next in [Dir::S, Dir::E, Dir::W, Dir::N].map(|dir| pos.step(dir)) {
                let is_passable = self.usage(next) != Usage::Taken && !avoiding.contains(next);
                if is_passable && distance < LONGEST_FOOTPATH && !tried[next] {
                    tried[next] = true;
                    trail.push(Reached { pos: next, parent: index, distance: distance + 1 });
                }
            }
            index += 1;
        }
        false
    }

    fn pave_footpath(&mut self, pos: GridPos) {
        let plot = &mut self.plots[pos];
        plot.ground = Some(self.data.generator.parts.path.id());
        plot.usage = Usage::Way;
        let north = pos.step(Dir::N);
        if let Err(index) = self.wayside.binary_search_by_key(&(north.y, north.x), |it| (it.y, it.x)) {
            self.wayside.insert(index, north);
        }
    }
}
