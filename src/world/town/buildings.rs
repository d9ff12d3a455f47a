//! Shops along the streets, then dwellings wherever a footpath can reach.

use super::{Builder, Building, Usage};
use crate::base::{Array2, Dir, GridPos, Rect};
use crate::data::Premises;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const LONGEST_FOOTPATH: usize = 16;

impl Builder<'_> {
    /// The free grids just north of a street or path, row by row.
    fn frontage(&self) -> Vec<GridPos> {
        let is_free =
            |&pos: &GridPos| self.usage(pos) == Usage::Free && self.usage(pos.step(Dir::S)) == Usage::Way;
        self.wayside.iter().copied().filter(is_free).collect()
    }

    pub(super) fn add_premises(&mut self, premises: &Premises, open: bool) -> Option<()> {
        let (w, h) = premises.size;
        // A tower stands on the square if it can, and the rest spread out along the streets.
        let spread = if premises.tower.is_some() { 2.0 } else { self.walls.w as f32 / 2.0 };
        let centre = self.square.centre();
        let mut doors: BinaryHeap<_> = (self.frontage().into_iter())
            .map(|door| Reverse(((door.distance(centre) + self.random.fraction() * spread) as u32, door)))
            .collect();
        let mut anywhere = std::iter::from_fn(|| doors.pop())
            .map(|Reverse((_, door))| door)
            .chain(self.walls.grown(-2).grids());
        let door = anywhere.find(|&door| self.try_building(door, w, h, w / 2))?;
        let parts = &self.data.generator.parts;
        self.put(door, if open { &parts.door } else { &parts.boarded_door });
        Some(())
    }

    /// Gives each quarter of the length a building before the yards can take all of it.
    pub(super) fn settle_each_quarter(&mut self) {
        let walls = self.walls;
        let quarter_of = |door: GridPos| (door.x - walls.x) * 4 / walls.w;
        for quarter in 0..4 {
            if self.buildings.iter().all(|building| quarter_of(building.door) != quarter) {
                let mut doors = self.frontage();
                self.random.shuffle(&mut doors);
                let w = self.random.within(self.band.dwelling_width.ends());
                let anywhere = doors.into_iter().chain(walls.grown(-2).grids());
                anywhere
                    .filter(|&door| quarter_of(door) == quarter)
                    .any(|door| self.try_building(door, w, 3, w / 2));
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
            let (w, h) = (self.random.within(self.band.dwelling_width.ends()), self.random.between(3, 4));
            if !self.random.percent(self.band.crowding) {
                // Taking one grid keeps the plot around it green.
                self.plots[door.offset(0, -1)].usage = Usage::Taken;
                continue;
            }
            let door_column = self.random.between(1, w - 2);
            let door = door.offset(door_column - 1, 0);
            let sizes = [(w, h), (w, 3), (door_column + 2, h), (door_column + 2, 3)];
            sizes.into_iter().any(|(w, h)| self.try_building(door, w, h, door_column));
        }
    }

    fn try_building(&mut self, door: GridPos, w: i32, h: i32, door_column: i32) -> bool {
        let rect = Rect::at(door.offset(-door_column, 1 - h), w, h);
        if !self.has_room(rect) || !self.lay_footpath(door.step(Dir::S), rect) {
            return false;
        }
        rect.grids().for_each(|pos| self.put(pos, &self.data.generator.parts.building));
        let roof = self.look.roofs[self.random.below(self.look.roofs.len())].id();
        let front = self.look.fronts[self.random.below(self.look.fronts.len())].id();
        self.buildings.push(Building { rect, door, roof, front });
        true
    }

    /// Joins `start` to the nearest street or path without crossing `avoiding`, if that is not far.
    pub(super) fn lay_footpath(&mut self, start: GridPos, avoiding: Rect) -> bool {
        // Each entry is a grid, the entry that it was reached from, and its distance.
        let mut trail = Vec::with_capacity(64);
        trail.push((start, 0, 0));
        let reach = Rect::at(start, 1, 1).grown(LONGEST_FOOTPATH as i32);
        let mut tried = Array2::filled(reach.origin(), reach.w, reach.h, false);
        let mut next = 0;
        while let Some(&(pos, _, distance)) = trail.get(next) {
            if self.usage(pos) == Usage::Way {
                while next != 0 {
                    next = trail[next].1;
                    let (plot, north) = (&mut self.plots[trail[next].0], trail[next].0.step(Dir::N));
                    if let Err(at) = self.wayside.binary_search_by_key(&(north.y, north.x), |it| (it.y, it.x))
                    {
                        self.wayside.insert(at, north);
                    }
                    (plot.ground, plot.usage) = (Some(self.data.generator.parts.path.id()), Usage::Way);
                }
                return true;
            }
            for step in [Dir::S, Dir::E, Dir::W, Dir::N].map(|dir| pos.step(dir)) {
                let passable = self.usage(step) != Usage::Taken && !avoiding.contains(step);
                if passable && distance < LONGEST_FOOTPATH && !std::mem::replace(&mut tried[step], true) {
                    trail.push((step, next, distance + 1));
                }
            }
            next += 1;
        }
        false
    }
}
