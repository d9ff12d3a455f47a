//! Lays the tracts of a dungeon's rule on a finished floor. However they shift, the rest of it stays connected.

use super::lair::PlacedLair;
use super::{Floor, SpawnKind};
use crate::base::{Array2, Dir, GridPos, Random, Rect};
use crate::data::{DungeonRule, GameData, Id, Pattern, TileKind, Tract};
use crate::world::cover;
use std::collections::{BTreeMap, BTreeSet};

/// A straight run is the longest of this many tried.
const RUN_TRIES: usize = 8;
/// On a dungeon's first floor, a piece of each tract starts this many steps from the way up, or as near as can be.
const SAMPLE_DISTANCE: i32 = 3;

/// A floor's rule, and the letter of the tract on each grid that has one.
#[derive(Clone)]
pub struct Tracts {
    pub rule: Id<DungeonRule>,
    letters: BTreeMap<GridPos, char>,
}

impl Tracts {
    pub fn letter_at(&self, pos: GridPos) -> Option<char> {
        self.letters.get(&pos).copied()
    }

    pub fn grids_of(&self, letter: char) -> impl Iterator<Item = GridPos> {
        self.letters.iter().filter(move |(_, it)| **it == letter).map(|(&pos, _)| pos)
    }
}

/// The tracts of one floor, while they are being laid.
pub(super) struct TractLayer<'a> {
    data: &'a GameData,
    floor: &'a mut Floor,
    tracts: Tracts,
    /// Where a tract may still go.
    is_free: Array2<GridPos, bool>,
    /// What can be walked on at every beat.
    is_open: Array2<GridPos, bool>,
    /// Where the way round might be through a trap or a locked door.
    must_stay_open: Array2<GridPos, bool>,
    random: Random,
}

impl<'a> TractLayer<'a> {
    pub fn new(
        data: &'a GameData,
        floor: &'a mut Floor,
        rule: Id<DungeonRule>,
        reserved: &[Rect],
        random: Random,
    ) -> Self {
        let is_reserved = |pos: GridPos| reserved.iter().any(|room| room.contains(pos));
        let is_open = floor.tiles.map(|_, tile| tile.kind.is_firm());
        let mut is_free = floor.tiles.map(|pos, tile| tile.kind == TileKind::Open && !is_reserved(pos));
        let by_stairs = floor.up.around(1).chain(floor.far_end.around(1));
        for pos in by_stairs.chain(floor.spawns.iter().map(|&(pos, _)| pos)).chain([floor.fetch_spot]) {
            if let Some(is_free) = is_free.get_mut(pos) {
                *is_free = false;
            }
        }
        let mut must_stay_open = is_open.map(|_, _| false);
        let traps = floor.spawns.iter().filter(|(_, kind)| *kind == SpawnKind::Trap).map(|&(pos, _)| pos);
        let doors =
            reserved.iter().flat_map(|room| room.border()).filter(|&pos| is_open.get(pos) == Some(&true));
        for pos in traps.chain(doors).flat_map(|pos| pos.around(1)) {
            if let Some(must_stay_open) = must_stay_open.get_mut(pos) {
                *must_stay_open = true;
            }
        }
        let tracts = Tracts { rule, letters: BTreeMap::new() };
        Self { data, floor, tracts, is_free, is_open, must_stay_open, random }
    }

    pub fn lay_all(mut self, lair: Option<PlacedLair>, is_first_floor: bool) -> Tracts {
        let rule = &self.data.dungeon_rules[self.tracts.rule];
        for (pos, letter) in lair.into_iter().flat_map(PlacedLair::letters) {
            if let Some(tract) = rule.tract(letter) {
                self.put(tract, pos);
            }
        }
        for tract in &rule.tracts {
            let sample = if is_first_floor { self.spot_near_stair(tract) } else { None };
            match tract.pattern {
                Pattern::Patches(count, size) => self.lay_patches(tract, count, size, sample),
                Pattern::Rows(count) => self.lay_runs(tract, count, Dir::E, sample),
                Pattern::Columns(count) => self.lay_runs(tract, count, Dir::S, sample),
                Pattern::Beside(letter, percent) => self.lay_fringe(tract, letter, percent),
            }
        }
        self.tracts
    }

    fn is_free(&self, pos: GridPos) -> bool {
        self.is_free.get(pos) == Some(&true)
    }

    fn fits(&self, tract: &Tract, pos: GridPos) -> bool {
        self.is_free(pos) && (!tract.ever_bars_the_way(&self.data.grounds) || self.has_way_round(pos))
    }

    /// Whether the open grids round one stay joined to each other without it.
    fn has_way_round(&self, pos: GridPos) -> bool {
        let neighbours = Dir::ALL.into_iter().map(|dir| pos.step(dir));
        let mut apart: Vec<GridPos> =
            neighbours.filter(|&near| self.is_open.get(near) == Some(&true)).collect();
        let mut edge = Vec::from_iter(apart.pop());
        while let Some(joined) = edge.pop() {
            edge.extend(apart.iter().filter(|near| near.steps_to(joined) == 1));
            apart.retain(|near| near.steps_to(joined) != 1);
        }
        apart.is_empty() && !self.must_stay_open[pos]
    }

    fn put(&mut self, tract: &Tract, pos: GridPos) {
        let tile = self.floor.tiles[pos];
        let ground = tract.ground.as_ref().map_or(tile.ground, |ground| ground.id());
        let feature = tract.feature.as_ref().map(|feature| feature.id());
        self.floor.tiles[pos] = cover::tile(self.data, tile.country, ground, feature);
        self.is_free[pos] = false;
        self.is_open[pos] = !tract.ever_bars_the_way(&self.data.grounds);
        self.tracts.letters.insert(pos, tract.letter);
    }

    fn put_where_it_fits(&mut self, tract: &Tract, grids: Vec<GridPos>) {
        for pos in grids {
            if self.fits(tract, pos) {
                self.put(tract, pos);
            }
        }
    }

    /// By the way that the hero would walk, so that it is in the same room if that has space.
    fn spot_near_stair(&self, tract: &Tract) -> Option<GridPos> {
        let mut is_reached = self.is_open.map(|pos, _| pos == self.floor.up);
        let mut grids = vec![self.floor.up];
        let mut next = 0;
        while let Some(&pos) = grids.get(next) {
            if pos.steps_to(self.floor.up) >= SAMPLE_DISTANCE && self.fits(tract, pos) {
                return Some(pos);
            }
            next += 1;
            for near in pos.around(1).filter(|&near| self.is_open.get(near) == Some(&true)) {
                if !is_reached[near] {
                    is_reached[near] = true;
                    grids.push(near);
                }
            }
        }
        None
    }

    /// The free grids that are not in a corridor.
    fn roomy_spots(&self) -> Vec<GridPos> {
        let is_roomy = |pos: GridPos| pos.around(1).filter(|&near| self.is_free(near)).count() >= 6;
        self.floor.rect.grids().filter(|&pos| self.is_free(pos) && is_roomy(pos)).collect()
    }

    fn lay_patches(&mut self, tract: &Tract, count: u8, size: u8, first: Option<GridPos>) {
        let mut starts = self.roomy_spots();
        self.random.shuffle(&mut starts);
        for start in first.into_iter().chain(starts).take(count.into()) {
            let mut edge = vec![start];
            let mut laid = 0;
            while laid < size && !edge.is_empty() {
                // The older half of the edge is nearer the start, which keeps the patch round.
                let pos = edge.remove(self.random.below(edge.len().div_ceil(2)));
                if self.fits(tract, pos) {
                    self.put(tract, pos);
                    laid += 1;
                    edge.extend(Dir::CARDINAL.map(|dir| pos.step(dir)));
                }
            }
        }
    }

    fn lay_fringe(&mut self, tract: &Tract, round: char, percent: u8) {
        let near = self.tracts.grids_of(round).flat_map(|pos| pos.around(1));
        let fringe: BTreeSet<GridPos> = near.filter(|&pos| self.is_free(pos)).collect();
        let mut fringe = Vec::from_iter(fringe);
        self.random.shuffle(&mut fringe);
        fringe.truncate(fringe.len() * usize::from(percent) / 100);
        self.put_where_it_fits(tract, fringe);
    }

    /// The free grids in line with one, for as far as there is somewhere to step aside to.
    fn run_through(&self, pos: GridPos, dir: Dir) -> Vec<GridPos> {
        let has_room = |pos: &GridPos| {
            let sides = [2, -2].map(|turn| pos.step(dir.turned(turn)));
            self.is_free(*pos)
                && sides.iter().any(|&side| self.is_open.get(side) == Some(&true))
                && sides.iter().all(|&side| self.tracts.letter_at(side).is_none())
        };
        let ray = |from: GridPos, dir: Dir| {
            std::iter::successors(Some(from), move |pos| Some(pos.step(dir))).take_while(has_room)
        };
        ray(pos, dir.opposite()).last().map_or(Vec::new(), |end| ray(end, dir).collect())
    }

    fn lay_runs(&mut self, tract: &Tract, count: u8, dir: Dir, first: Option<GridPos>) {
        let starts = self.roomy_spots();
        for index in 0..count {
            let tried: Vec<GridPos> = match first {
                Some(first) if index == 0 => vec![first],
                _ => (0..RUN_TRIES).filter_map(|_| self.random.pick(&starts).copied()).collect(),
            };
            let runs = tried.into_iter().map(|pos| self.run_through(pos, dir));
            let longest = runs.max_by_key(Vec::len);
            self.put_where_it_fits(tract, longest.unwrap_or_default());
        }
    }
}
