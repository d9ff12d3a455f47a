//! Where places stand, and how large they are.

use super::{Blocks, Cell, Land, PlaceId, WorldError, law, terrain};
use crate::base::{BlockPos, Random, Rect, Seed};
use crate::data::{Band, Footprint, GameData, Neighbour, scale_to_width};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Grids between a wall and the edge of the blocks that a place keeps to itself.
const GROUNDS: i32 = 4;

/// Where a place will be built.
#[derive(Clone, Copy)]
pub struct Site {
    pub id: PlaceId,
    pub block: BlockPos,
    pub band: Band,
    pub rect: Rect,
}

impl Site {
    /// No road passes through the blocks that this touches, except by a gate.
    pub fn grounds(&self) -> Rect {
        self.rect.grown(GROUNDS)
    }
}

/// A block that could still be chosen for a place.
struct Candidate {
    block: BlockPos,
    appeal: f32,
    /// Blocks to the nearest place chosen so far.
    nearest: f32,
}

fn walls(data: &GameData, block: BlockPos, band: Band) -> Rect {
    let Footprint { w, h } = data.band(band).size;
    Rect::centred(block.centre(), w, h)
}

/// Home comes first. Choosing it also settles the law.
pub fn choose(data: &GameData, seed: Seed, land: &mut Land) -> Result<Vec<Site>, WorldError> {
    let buildable = land.cells.map(|block, _| terrain::is_building_land(land, block));
    let has_room = |block, band| fits(&buildable, walls(data, block, band));
    let sites: Vec<BlockPos> = buildable.positions().filter(|&block| buildable[block]).collect();
    let large_sites: Vec<BlockPos> =
        sites.iter().copied().filter(|&it| has_room(it, Band::GreatCity)).collect();
    let no_room = || WorldError::NoRoom("all of its places".into());

    // The first journey must be short, so home needs ground for a neighbour within reach.
    let rules = &data.generator.places;
    let Neighbour { reach, lead } = rules.neighbour;
    let in_reach = |home: BlockPos, site: BlockPos| (rules.spacing..=reach).contains(&home.distance(site));
    // Law and then population, in one number that the heap compares quickly.
    let merit = |(index, &block): (usize, &BlockPos)| {
        let Cell { law, population, .. } = land.cells[block];
        (u32::from(law) << 16 | (population * 1e3) as u32, Reverse(index as u32))
    };
    let mut homes: BinaryHeap<_> = sites.iter().enumerate().map(merit).collect();
    let suits = |&home: &BlockPos| {
        has_room(home, Band::Village) && large_sites.iter().any(|&site| in_reach(home, site))
    };
    let home = std::iter::from_fn(|| homes.pop())
        .map(|(_, Reverse(index))| sites[index as usize])
        .find(suits)
        .ok_or_else(no_room)?;
    law::centre_on_home(data, land, home);

    let candidate =
        |block| Candidate { block, appeal: land.cells[block].score(&rules.appeal), nearest: f32::MAX };
    let mut candidates: Vec<Candidate> = large_sites.into_iter().map(candidate).collect();
    let mut chosen = vec![home];
    while chosen.len() < scale_to_width(rules.count, land.width()) {
        let newest = chosen[chosen.len() - 1];
        let from_home = chosen.get(1).map_or(0.0, |neighbour| neighbour.distance(home) + lead);
        for it in &mut candidates {
            it.nearest = it.nearest.min(it.block.distance(newest));
        }
        candidates.retain(|it| it.nearest >= rules.spacing && it.block.distance(home) >= from_home);
        let crowding = rules.crowding;
        let worth =
            |it: &Candidate| it.appeal - crowding.penalty * (1.0 - it.nearest / crowding.range).max(0.0);
        let eligible = candidates.iter().filter(|it| chosen.len() > 1 || in_reach(home, it.block));
        let best = eligible.map(|it| (it.block, worth(it))).max_by(|(_, a), (_, b)| a.total_cmp(b));
        let (block, _) = best.ok_or_else(no_room)?;
        chosen.push(block);
    }

    let bands = assign_bands(data, &mut seed.part("bands").stream(), land, &chosen);
    let site = |(id, (block, band))| Site { id: PlaceId(id), block, band, rect: walls(data, block, band) };
    Ok((0..).zip(chosen.into_iter().zip(bands)).map(site).collect())
}

fn fits(buildable: &Blocks<bool>, walls: Rect) -> bool {
    let (first, last) = walls.grown(GROUNDS).corner_blocks();
    let row = |y| buildable.run(BlockPos::new(first.x, y), (last.x - first.x + 1) as usize);
    buildable.contains(first)
        && buildable.contains(last)
        && (first.y..=last.y).all(|y| !row(y).contains(&false))
}

pub fn population_around(land: &Land, block: BlockPos) -> f32 {
    block.around(2).map(|near| land.cell(near).population).sum::<f32>() / 25.0
}

/// Deals the bands out in their shares, the largest to the most populous.
fn assign_bands(data: &GameData, random: &mut Random, land: &Land, sites: &[BlockPos]) -> Vec<Band> {
    let mut by_population: Vec<usize> = (1..sites.len()).collect();
    let population = |&site: &usize| population_around(land, sites[site]);
    by_population.sort_by(|a, b| population(b).total_cmp(&population(a)));

    let mut bands = vec![Band::Village; sites.len()];
    let mut share = 0.0;
    let mut dealt = 0;
    for band in [Band::GreatCity, Band::City, Band::Town] {
        share += data.band(band).share / 100.0;
        let until = ((share * sites.len() as f32 + random.fraction()) as usize).max(dealt + 1);
        // Home's neighbour must have a magetower to go home by, so it is never left to be a village.
        if band == Band::Town
            && let Some(rank) = by_population.iter().position(|&site| site == 1).filter(|&rank| rank >= until)
        {
            by_population[until - 1..=rank].rotate_right(1);
        }
        for &site in by_population.iter().take(until).skip(dealt) {
            bands[site] = band;
        }
        dealt = until;
    }
    bands
}
