//! Where points of interest lie: at bridges, evenly along the roads, and scattered over the rest of the land.

use super::caves::MOST_CAVES;
use super::{PointId, PointOfInterest};
use crate::base::{BLOCK, BlockPos, Dir, GridPos, Random, Rect};
use crate::data::{Id, SetPiece, Setting, Siting, Terrain};
use crate::world::land::Cell;
use crate::world::masks::Mask;
use crate::world::settlement::is_mostly_firm;
use crate::world::{Blocks, RoadNode, RoadSegment, World, clear_blocks, dangers_by_law, proximity};

/// What a point may not lie over or beside.
pub const WAYS: [Mask; 6] =
    [Mask::Verge, Mask::Road, Mask::BridgeAcross, Mask::BridgeAlong, Mask::Signpost, Mask::Bank];

/// The most grids of road to each point beside it, and how far one strays from its even share.
const ROAD_SHARE: usize = 90;
const ROAD_JITTER: i32 = 10;
/// A stretch between two forks that is shorter than this has none.
const SHORTEST_STRETCH: usize = 24;
/// Where there is no room, these many grids further along the road are tried.
const SHIFTS: [isize; 9] = [0, 6, -6, 12, -12, 20, -20, 30, -30];
/// Grids from the road to the near side of the plan.
const SET_BACKS: [i32; 2] = [4, 7];
/// Off the roads, there is one to each square of this many blocks a side.
const SQUARE: i32 = 4;
const TRIES_IN_A_SQUARE: usize = 4;
/// In blocks from the nearest road.
const WILD: f32 = 2.0;
const REMOTE: f32 = 7.0;
/// Every block of road is to have a point within this many blocks.
const COVER: i32 = 3;
/// Grids kept clear round a point.
const CLEARANCE: i32 = 8;
/// The most of the ground round a point in the mountains that may be impassable, in percent.
const MOST_BARRED: i32 = 20;
/// A kind is unlikely within this many blocks of one of it, and likelier until the world has one.
const KIND_SPACING: u16 = 22;
/// By how many of it are that near.
const REPEAT_WEIGHTS: [f32; 7] = [1.0, 2e-2, 4e-4, 8e-6, 1.6e-7, 3.2e-9, 6.4e-11];
/// Within this many blocks, where one walk would pass both, a kind comes again only if nothing else suits.
const CLOSE_SPACING: u16 = 8;
const CLOSE_WEIGHT: f32 = 1e-14;
const UNPLACED_WEIGHT: f32 = 6.0;

/// A kind of point, and how it has been dealt so far.
struct Kind<'a> {
    id: Id<SetPiece>,
    piece: &'a SetPiece,
    site: &'a Siting,
    /// The blocks that have one, in narrow numbers so that many are compared at once.
    placed: Vec<[i16; 2]>,
    /// A bit for each of its settings.
    settings: u8,
}

fn bits_of(settings: &[Setting]) -> u8 {
    settings.iter().fold(0, |bits, &setting| bits | 1 << setting as u8)
}

impl Kind<'_> {
    #[inline]
    fn suits(&self, cell: &Cell, level: u8) -> bool {
        self.piece.depths.includes(level) && self.site.allows(cell.terrain) && cell.meets(&self.site.when)
    }
}

struct Placer<'a> {
    world: &'a World,
    kinds: Vec<Kind<'a>>,
    dangers: [u8; 256],
    /// The blocks with no place, mouth, settlement or other point.
    vacant: Blocks<bool>,
    points: Vec<PointOfInterest>,
    /// How many of them have a cave.
    caves: usize,
    random: Random,
}

/// From north to south. Generator 1 has none.
pub fn place_all(world: &World) -> Vec<PointOfInterest> {
    if world.spec.generator.is_first() {
        return Vec::new();
    }
    let seed = world.spec.seed.part("points of interest");
    let mut placer = Placer::new(world, seed.part("bridges").stream());
    let is_street = |segment: &RoadSegment| segment.ends.iter().any(|end| matches!(end, RoadNode::Square(_)));
    let roads = || world.segments.iter().filter(|segment| !is_street(segment)).map(|it| &it.grids[..]);
    for road in roads() {
        placer.put_at_bridges(road);
    }
    placer.random = seed.part("roadside").stream();
    let at_bridges = placer.points.clone();
    for road in roads().filter(|road| road.len() >= SHORTEST_STRETCH) {
        placer.line_road(road, &at_bridges);
    }
    let road_blocks = world.road_blocks();
    placer.random = seed.part("wild").stream();
    placer.scatter(&road_blocks);
    placer.random = seed.part("gaps").stream();
    placer.fill_gaps(&road_blocks);

    let mut points = placer.points;
    points.sort_by_key(|point| (point.rect.y, point.rect.x));
    for (index, point) in (0..).zip(&mut points) {
        point.id = PointId(index);
    }
    points
}

impl<'a> Placer<'a> {
    fn new(world: &'a World, random: Random) -> Self {
        let kinds = world.data.set_pieces.iter().filter_map(|(id, piece)| {
            let site = piece.site.as_ref()?;
            Some(Kind { id, piece, site, placed: Vec::new(), settings: bits_of(&site.settings) })
        });
        let width = world.land.width();
        let mut vacant = Blocks::filled(BlockPos::default(), width, width, true);
        for built in world.built_on() {
            clear_blocks(&mut vacant, built);
        }
        let dangers = dangers_by_law(world.tables());
        Placer { world, kinds: kinds.collect(), dangers, vacant, points: Vec::new(), caves: 0, random }
    }

    fn put_at_bridges(&mut self, road: &[GridPos]) {
        let world = self.world;
        let is_bridge =
            |index: usize| world.land.cell(road[index].block()).river && world.masks.has_bridge(road[index]);
        for start in (1..road.len()).filter(|&index| is_bridge(index) && !is_bridge(index - 1)) {
            self.put_along(road, start, &[-4, -7, -10], Setting::Bridge);
        }
    }

    fn line_road(&mut self, road: &[GridPos], at_bridges: &[PointOfInterest]) {
        let count = road.len().div_ceil(ROAD_SHARE);
        for number in 0..count {
            let even = (2 * number + 1) * road.len() / (2 * count);
            let jitter = self.random.between(-ROAD_JITTER, ROAD_JITTER);
            let index = even.saturating_add_signed(jitter as isize).min(road.len() - 1);
            if at_bridges.iter().all(|point| !point.rect.grown(BLOCK + 4).contains(road[index])) {
                self.put_along(road, index, &SHIFTS, Setting::Roadside);
            }
        }
    }

    /// Puts one beside the road, at the first of these distances from `index` that has room.
    fn put_along(&mut self, road: &[GridPos], index: usize, shifts: &[isize], setting: Setting) {
        for at in shifts.iter().filter_map(|&shift| index.checked_add_signed(shift)) {
            if at < road.len()
                && let Some((kind, point)) = self.plot_beside(road, at, setting)
            {
                return self.add(kind, point);
            }
        }
    }

    fn plot_beside(
        &mut self,
        road: &[GridPos],
        index: usize,
        setting: Setting,
    ) -> Option<(usize, PointOfInterest)> {
        let grid = road[index];
        if !self.vacant[grid.block()] {
            return None;
        }
        let kind = self.deal(grid.block(), &[setting])?;
        let size = self.kinds[kind].piece.rect(GridPos::default());
        let heading = road[(index + 4).min(road.len() - 1)].vec() - road[index.saturating_sub(4)].vec();
        let mut sides = if heading.x.abs() > heading.y.abs() { [Dir::N, Dir::S] } else { [Dir::E, Dir::W] };
        self.random.shuffle(&mut sides);
        let mut spots = SET_BACKS.into_iter().flat_map(|set_back| {
            sides
                .map(Dir::delta)
                .map(|(x, y)| grid.offset(x * (set_back + size.w / 2), y * (set_back + size.h / 2)))
        });
        spots.find_map(|centre| self.plot(kind, centre, Some(grid))).map(|point| (kind, point))
    }

    fn scatter(&mut self, road_blocks: &[BlockPos]) {
        let mut is_road = self.vacant.map(|_, _| false);
        for &block in road_blocks {
            is_road[block] = true;
        }
        let from_road = proximity::distance_to(&is_road);
        let squares = Rect::new(0, 0, is_road.width() / SQUARE, is_road.width() / SQUARE);
        // Shuffled, or the north would have all of the kinds that are rationed.
        let mut squares: Vec<GridPos> = squares.grids().collect();
        self.random.shuffle(&mut squares);
        for square in squares {
            for _ in 0..TRIES_IN_A_SQUARE {
                let x = square.x * SQUARE + self.random.between(0, SQUARE - 1);
                let y = square.y * SQUARE + self.random.between(0, SQUARE - 1);
                let block = BlockPos::new(x, y);
                let settings: &[Setting] = match from_road[block] {
                    distance if distance >= REMOTE => &[Setting::Wild, Setting::Remote],
                    distance if distance >= WILD => &[Setting::Wild],
                    _ => continue,
                };
                if let Some((kind, point)) = self.plot_in(block, settings) {
                    self.add(kind, point);
                    break;
                }
            }
        }
    }

    /// Adds one near any road that is still far from them all, as a city's streets are.
    fn fill_gaps(&mut self, road_blocks: &[BlockPos]) {
        let is_near = |first: BlockPos, second: BlockPos| first.distance(second) <= COVER as f32 + 0.2;
        let mut has_point = self.vacant.map(|_, _| false);
        for point in &self.points {
            has_point[point.rect.centre().block()] = true;
        }
        for &road in road_blocks {
            let around = || road.around(COVER).filter(|&block| is_near(block, road));
            if around().any(|block| has_point.get(block) == Some(&true)) {
                continue;
            }
            let settings = [Setting::Roadside, Setting::Wild];
            if let Some((kind, point)) = around().find_map(|block| self.plot_in(block, &settings)) {
                has_point[point.rect.centre().block()] = true;
                self.add(kind, point);
            }
        }
    }

    /// At sea, it is in the middle of a block that touches the shore, to which it gets a causeway.
    fn plot_in(&mut self, block: BlockPos, settings: &[Setting]) -> Option<(usize, PointOfInterest)> {
        let land = &self.world.land;
        let cell = land.cell(block);
        let is_shunned =
            || self.world.tables().settlements.shunned.iter().any(|it| it.id() == cell.dry_country);
        if self.vacant.get(block) != Some(&true) || cell.coast < -2.0 || is_shunned() {
            return None;
        }
        let (centre, shore) = if cell.terrain == Terrain::Ocean {
            let shore =
                Dir::CARDINAL.map(|dir| block.step(dir)).into_iter().find(|&it| land.cell(it).mainland)?;
            (block.centre(), Some(shore.centre()))
        } else if cell.mainland {
            (block.centre().offset(self.random.between(-4, 4), self.random.between(-4, 4)), None)
        } else {
            return None;
        };
        let kind = self.deal(block, settings)?;
        self.plot(kind, centre, shore).map(|point| (kind, point))
    }

    fn level(&self, block: BlockPos) -> u8 {
        self.dangers[usize::from(self.world.land.cell(block).law)]
    }

    /// The index of a kind for a block.
    fn deal(&mut self, block: BlockPos, settings: &[Setting]) -> Option<usize> {
        let cell = self.world.land.cell(block);
        let level = self.level(block);
        let settings = bits_of(settings);
        let is_eligible = |kind: &Kind| {
            kind.settings & settings != 0
                && kind.suits(cell, level)
                && kind.site.most.is_none_or(|most| kind.placed.len() < most.into())
                && (kind.site.caves.is_empty()
                    || (kind.placed.len() < kind.site.caves.len() && self.caves < MOST_CAVES))
        };
        let blocks_to = |&[x, y]: &[i16; 2]| x.abs_diff(block.x as i16).max(y.abs_diff(block.y as i16));
        let weight = |kind: &Kind| {
            let (near, nearest) =
                kind.placed.iter().map(blocks_to).fold((0, u16::MAX), |(near, nearest), blocks| {
                    (near + u16::from(blocks <= KIND_SPACING), nearest.min(blocks))
                });
            match nearest {
                u16::MAX => UNPLACED_WEIGHT,
                ..=CLOSE_SPACING => CLOSE_WEIGHT * f32::from(1 + nearest * nearest),
                _ => REPEAT_WEIGHTS[usize::from(near).min(REPEAT_WEIGHTS.len() - 1)],
            }
        };
        let mut weighted = Vec::with_capacity(self.kinds.len());
        for (index, kind) in self.kinds.iter().enumerate().filter(|(_, kind)| is_eligible(kind)) {
            weighted.push((index, f32::from(kind.piece.commonness) * weight(kind)));
        }
        self.random.pick_weighted(weighted.iter().copied())
    }

    /// The point that a kind would make here, with a path from `from`, if there is room.
    fn plot(&self, kind: usize, centre: GridPos, from: Option<GridPos>) -> Option<PointOfInterest> {
        let world = self.world;
        let kind = &self.kinds[kind];
        let size = kind.piece.rect(GridPos::default());
        let rect = Rect::centred(centre, size.w, size.h);
        let path = from.map(|from| Rect::at(from, 1, 1).union(Rect::at(centre, 1, 1)));
        let point =
            PointOfInterest { id: PointId(0), kind: kind.id, rect, level: self.level(centre.block()), path };

        let cell = world.land.cell(centre.block());
        let apron = rect.grown(1);
        let is_dry = || {
            let corners = [(0, 0), (apron.w - 1, 0), (0, apron.h - 1), (apron.w - 1, apron.h - 1)];
            let mut grids = corners.into_iter().map(|(x, y)| apron.origin().offset(x, y));
            cell.coast > 2.0 || grids.all(|pos| world.ground_cover.coast_at(&world.land, pos) > 1.0)
        };
        // Only one with no path can be walled in.
        let is_in_the_open = || {
            path.is_some()
                || cell.terrain != Terrain::Mountains
                || is_mostly_firm(world, rect.grown(4), MOST_BARRED)
        };
        let has_room = kind.suits(cell, point.level)
            && point.clearing().blocks().all(|block| self.vacant.get(block) == Some(&true))
            && !world.masks.touches(&WAYS, apron)
            && (cell.terrain == Terrain::Ocean || is_dry())
            && is_in_the_open();
        has_room.then_some(point)
    }

    fn add(&mut self, kind: usize, point: PointOfInterest) {
        clear_blocks(&mut self.vacant, point.rect.grown(CLEARANCE));
        let block = point.rect.centre().block();
        self.kinds[kind].placed.push([block.x as i16, block.y as i16]);
        self.points.push(point);
        self.caves += usize::from(!self.kinds[kind].site.caves.is_empty());
    }
}
