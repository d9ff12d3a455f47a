//! Which blocks the roads join.

use super::RoadNode;
use crate::base::{BLOCK, BlockPos, Dir, GridPos, Seed, hash_at, path};
use crate::data::{GameData, Terrain};
use crate::world::proximity::neighbours;
use crate::world::town::Streets;
use crate::world::{Blocks, Land, Mouth, MouthId, WorldError};
use std::collections::BTreeSet;

/// Costs are scaled so that a diagonal, and a little unevenness, are whole numbers.
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;
/// Blocks of road that a new fork must save, or each bend would get a short cut of its own.
const FORK: u32 = 4;

/// Where a road leaves a gate or a mouth.
#[derive(Clone, Copy)]
pub struct Terminus {
    pub end: RoadNode,
    /// The north-west grid of the first square of road.
    pub start: GridPos,
    pub outward: Dir,
    /// The first block beyond the grounds, where routing takes over.
    pub approach: BlockPos,
}

/// The roads, block by block.
pub struct Network {
    /// For each block, a bit for each direction in which a road leaves it.
    pub links: Blocks<u8>,
    /// Those that a road reaches.
    pub termini: Vec<Terminus>,
}

/// The search for each road in turn, which prefers the roads already laid.
struct Router {
    /// Of entering each block. None where roads may not go.
    costs: Blocks<Option<u32>>,
    rivers: Blocks<bool>,
    /// For each block, a bit for each direction in which a road may leave it.
    exits: Blocks<u8>,
    links: Blocks<u8>,
    on_road: u32,
    river: u32,
    /// Each place's four gates.
    gates: Vec<[Terminus; 4]>,
    is_approach: Blocks<bool>,
    /// The approaches of the place that is sought.
    goals: [BlockPos; 4],
    used: BTreeSet<RoadNode>,
}

pub fn connect(
    data: &GameData,
    seed: Seed,
    land: &Land,
    places: &[Streets],
    mouths: &[Mouth],
) -> Result<Network, WorldError> {
    let mut router = Router::new(data, seed, land, places, mouths);
    let apart = |a: usize, b: usize| places[a].site.block.distance(places[b].site.block);
    let shortest = |&(a, b): &(usize, usize), &(c, d): &(usize, usize)| apart(a, b).total_cmp(&apart(c, d));
    let pairs = || (0..places.len()).flat_map(|a| (0..a).map(move |b| (b, a)));

    let mut joined = vec![false; places.len()];
    joined[0] = true;
    let mut order = Vec::new();
    while let Some((a, b)) = pairs().filter(|&(a, b)| joined[a] != joined[b]).min_by(shortest) {
        joined[a] = true;
        joined[b] = true;
        order.push((a, b));
    }
    let near = |&(a, b): &(usize, usize)| {
        apart(a, b) <= data.generator.roads.direct_within && !order.contains(&(a, b))
    };
    let mut direct: Vec<_> = pairs().filter(near).collect();
    direct.sort_by(shortest);
    for (a, b) in order.into_iter().chain(direct) {
        router.lay(&router.gates[a].clone(), b)?;
    }

    let mut termini: Vec<Terminus> = router.gates.concat();
    for (id, mouth) in (0..).zip(mouths) {
        let block = mouth.pos.block();
        let end = RoadNode::Mouth(MouthId(id));
        let spur =
            Terminus { end, start: mouth.pos.offset(0, 1), outward: Dir::S, approach: block.step(Dir::S) };
        let distance = |&place: &usize| places[place].site.block.distance(block);
        router.lay(
            &[spur],
            (0..places.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0),
        )?;
        termini.push(spur);
    }
    termini.retain(|terminus| router.used.contains(&terminus.end));
    Ok(Network { links: router.links, termini })
}

fn gate_terminus(streets: &Streets, side: usize) -> Terminus {
    let gate = streets.gates[side];
    let outward = Dir::CARDINAL[side];
    let start = if matches!(outward, Dir::N | Dir::W) {
        gate.step(outward).step(outward)
    } else {
        gate.step(outward)
    };
    let mut approach = gate.block();
    while approach.rect().overlaps(streets.site.grounds()) {
        approach = approach.step(outward);
    }
    Terminus { end: RoadNode::Gate(streets.site.id, side), start, outward, approach }
}

impl Router {
    fn new(data: &GameData, seed: Seed, land: &Land, places: &[Streets], mouths: &[Mouth]) -> Self {
        let rules = &data.generator.roads;
        let Seed(salt) = seed.part("roads");
        let river = u32::from(rules.river) * 100;
        let mut costs = land.cells.map(|block, cell| {
            let &(_, cost) = rules.costs.iter().find(|(terrain, _)| *terrain == cell.terrain)?;
            // Up to a tenth more, so that of many equal routes a winding one is taken.
            Some(u32::from(cost) * (100 + (hash_at(salt, block) % 11) as u32) + river * u32::from(cell.river))
        });
        let kept_clear = places.iter().flat_map(|streets| streets.site.grounds().blocks());
        for block in kept_clear.chain(mouths.iter().map(|mouth| mouth.pos.block())) {
            costs[block] = None;
        }
        let gates: Vec<_> =
            places.iter().map(|streets| [0, 1, 2, 3].map(|side| gate_terminus(streets, side))).collect();
        let mut is_approach = costs.map(|_, _| false);
        for gate in gates.iter().flatten() {
            is_approach[gate.approach] = true;
        }
        Self {
            rivers: land.cells.map(|_, cell| cell.river),
            links: costs.map(|_, _| 0),
            on_road: u32::from(rules.on_road) * 100,
            river,
            exits: exits(
                &costs.map(|_, cost| cost.is_some()),
                &land.cells.map(|_, it| it.terrain == Terrain::Ocean),
            ),
            costs,
            gates,
            is_approach,
            goals: Default::default(),
            used: BTreeSet::new(),
        }
    }

    /// The cost of the way between a terminus and its approach, and on to the square.
    fn stub_cost(&self, terminus: &Terminus) -> u32 {
        let through_town = match terminus.end {
            RoadNode::Gate(place, side) => {
                self.gates[usize::from(place.0)][(side + 2) % 4].approach.steps_to(terminus.approach) as u32
                    / 2
            }
            _ => 0,
        };
        let new = if self.used.contains(&terminus.end) { 0 } else { self.on_road };
        (through_town * self.on_road + new) * STRAIGHT
    }

    fn lay(&mut self, from: &[Terminus], to_place: usize) -> Result<(), WorldError> {
        self.goals = self.gates[to_place].map(|gate| gate.approach);
        let first_block = |start: &Terminus| {
            let ground = self.approach_cost(start)?;
            Some((start.approach, self.stub_cost(start) + ground * STRAIGHT))
        };
        let starts: Vec<_> = from.iter().filter_map(first_block).collect();
        let corner = BlockPos::default();
        let width = self.links.width();
        let best_costs = Blocks::filled(corner, width, width, (u32::MAX, corner));
        let route = path::find_with(best_costs, self, starts, usize::MAX)
            .ok_or(WorldError::NoRoom("its roads".into()))?;

        let mut gates_at = vec![route[route.len() - 1]];
        self.used.extend(from.iter().filter(|start| start.approach == route[0]).map(|start| start.end));
        for pair in route.windows(2) {
            match pair[0].dir_to(pair[1]).filter(|_| pair[0].steps_to(pair[1]) == 1) {
                Some(dir) => {
                    self.link(pair[0], dir);
                    self.link(pair[1], dir.opposite());
                }
                None => gates_at.extend(pair),
            }
        }
        self.used.extend(
            self.gates.iter().flatten().filter(|gate| gates_at.contains(&gate.approach)).map(|g| g.end),
        );
        Ok(())
    }

    fn link(&mut self, from: BlockPos, dir: Dir) {
        self.links[from] |= 1 << dir as u8;
        // Two diagonals must not cross without a fork.
        if dir.is_diagonal() {
            self.exits[from.step(dir.turned(1))] &= !(1 << dir.turned(-2) as u8);
        }
    }

    /// In at the gate whose approach is `from`, along the streets, and out at another.
    fn moves_through_places(&self, from: BlockPos, reach: &mut impl FnMut(BlockPos, u32)) {
        for gates in &self.gates {
            for entry in gates.iter().filter(|gate| gate.approach == from) {
                for exit in gates.iter().filter(|exit| exit.approach.steps_to(from) > 1) {
                    let Some(ground) = self.approach_cost(exit) else { continue };
                    let length = (entry.start.steps_to(exit.start) / BLOCK) as u32;
                    let streets =
                        (self.stub_cost(entry) + self.stub_cost(exit)).max(length * self.on_road * STRAIGHT);
                    reach(exit.approach, streets + (ground + self.on_road) * STRAIGHT);
                }
            }
        }
    }

    /// The cost of entering a terminus's approach: nothing if a road is there, and none if no road may be.
    fn approach_cost(&self, terminus: &Terminus) -> Option<u32> {
        if self.links[terminus.approach] != 0 { Some(0) } else { *self.costs.get(terminus.approach)? }
    }
}

/// For each block, a bit for each direction in which a road may leave it.
fn exits(open: &Blocks<bool>, flooded: &Blocks<bool>) -> Blocks<u8> {
    let mut exits = neighbours(open);
    let flooded = neighbours(flooded);
    for (open, flooded) in exits.values_mut().iter_mut().zip(flooded.values()) {
        let on_both_sides = |bits: u8| bits.rotate_left(1) & bits.rotate_right(1);
        // A diagonal must not graze the grounds of a place, nor cross the strait between two blocks of water.
        *open &= Dir::CARDINAL_BITS | on_both_sides(*open) & !on_both_sides(*flooded);
    }
    exits
}

impl path::Map for Router {
    type Node = BlockPos;

    #[inline(always)]
    fn moves(&mut self, from: BlockPos, reach: &mut impl FnMut(BlockPos, u32)) {
        let exits = self.exits[from];
        let links = self.links[from];
        let off_a_bridge = if links != 0 && self.rivers[from] { self.river } else { 0 };
        let fork = if links != 0 { FORK * self.on_road * STRAIGHT } else { 0 };
        let length = |dir: Dir| if dir.is_diagonal() { DIAGONAL } else { STRAIGHT };
        for dir in Dir::among(links) {
            reach(from.step(dir), self.on_road * length(dir));
        }
        for dir in Dir::ALL {
            if (exits & !links) >> dir as u8 & 1 == 1
                && let Some(cost) = self.costs[from.step(dir)]
            {
                reach(from.step(dir), (cost + off_a_bridge) * length(dir) + fork);
            }
        }
        if self.is_approach[from] {
            self.moves_through_places(from, reach);
        }
    }

    #[inline]
    fn estimate(&self, from: BlockPos) -> u32 {
        let by_road = |goal: &BlockPos| {
            let dx = from.x.abs_diff(goal.x);
            let dy = from.y.abs_diff(goal.y);
            dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)
        };
        self.goals.iter().map(by_road).fold(u32::MAX, u32::min) * self.on_road
    }

    fn is_goal(&self, block: BlockPos) -> bool {
        self.is_approach[block] && self.goals.contains(&block)
    }
}
