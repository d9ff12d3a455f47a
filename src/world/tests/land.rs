use super::*;
use crate::base::{BLOCK, BlockPos, Rect};
use crate::data::{Field, Terrain};
use crate::world::water::Water;

fn all_cells() -> impl Iterator<Item = &'static Cell> {
    numbered_worlds().iter().flat_map(|world| world.land.cells.values())
}

#[test]
fn ocean_is_22_to_28_percent_of_each_world() {
    in_every_world(|world| {
        let share = percent(world.land.cells.values().iter().map(|cell| cell.terrain == Terrain::Ocean));
        ensure!((22.0..=28.0).contains(&share), "{share}% is ocean");
        Ok(())
    });
}

#[test]
fn each_terrain_is_at_least_3_percent() {
    for terrain in Terrain::ALL {
        let share = percent(all_cells().map(|cell| cell.terrain == terrain));
        assert_within(&format!("{terrain:?} %"), share, 3.0..=30.0);
    }
}

#[test]
fn each_world_has_at_least_24_countries_each_on_its_own_terrain() {
    in_every_world(|world| {
        let mut blocks = vec![0; world.data.countries.len()];
        for cell in world.land.cells.values() {
            let country = &world.data.countries[cell.country()];
            ensure!(country.terrain == cell.terrain, "{} on {:?}", country.id, cell.terrain);
            blocks[cell.country().index()] += 1;
        }
        let sizeable = blocks.iter().filter(|&&count| count >= 20).count();
        ensure!(sizeable >= 24, "only {sizeable} countries cover 20 blocks");
        Ok(())
    });
}

#[test]
fn every_country_in_the_data_occurs_in_most_worlds() {
    let data = GameData::built_in();
    for promised in
        ["snowfield", "glacier", "tundra", "taiga", "desert", "savanna", "jungle_thicket", "lava_field"]
    {
        assert!(data.countries.find(promised).is_some(), "there is no {promised}");
    }
    for (id, country) in data.countries.iter() {
        let has_it = |world: &World| world.land.cells.values().iter().any(|cell| cell.country() == id);
        let share = percent(numbered_worlds().iter().map(has_it));
        assert!(share > 50.0, "{} is in {share}% of worlds", country.id);
    }
}

#[test]
fn fields_are_smooth() {
    for field in [Field::Height, Field::Warmth, Field::Rain, Field::Magic, Field::Population, Field::Law] {
        let steps = numbered_worlds().iter().flat_map(|world| {
            let pairs = world.land.cells.values().windows(2);
            let on_land = pairs.filter(|pair| pair.iter().all(|cell| cell.water == Water::None));
            on_land.map(|pair| (pair[0].field(field) - pair[1].field(field)).abs())
        });
        // Unrelated neighbours would differ by a third.
        assert_within(&format!("{field:?} step"), mean(steps), 0.005..=0.08);
    }
}

#[test]
fn lakes_never_meet_the_sea() {
    in_every_world(|world| {
        let land = &world.land;
        for block in land.cells.positions().filter(|&block| land.cell(block).water == Water::Lake) {
            ensure!(
                block.around(1).all(|near| land.cell(near).water != Water::Sea),
                "they meet at {block:?}"
            );
        }
        Ok(())
    });
}

fn count_lakes(world: &World) -> usize {
    // Each block stands in for a grid.
    let is_lake = |pos: GridPos| world.land.cell(BlockPos::new(pos.x, pos.y)).water == Water::Lake;
    let mut lakes: Vec<GridSet> = Vec::new();
    for pos in Rect::new(0, 0, world.spec.blocks, world.spec.blocks).grids().filter(|&pos| is_lake(pos)) {
        if !lakes.iter().any(|lake| lake.contains(pos)) {
            lakes.push(flood(pos, is_lake));
        }
    }
    lakes.len()
}

#[test]
fn lakes_come_of_four_tries_in_proportion_to_the_width() {
    in_every_world(|world| {
        let lakes = count_lakes(world);
        let tries = (4.0 * world.spec.blocks as f32 / 129.0).round() as usize;
        ensure!((tries / 5..=tries).contains(&lakes), "{lakes} lakes of {tries} tries");
        Ok(())
    });
    assert_within("lakes", mean(numbered_worlds().iter().map(|world| count_lakes(world) as f32)), 2.5..=4.0);
}

#[test]
fn lakes_lie_in_low_ground() {
    let heights = all_cells().filter(|cell| cell.water == Water::Lake).map(|cell| cell.height);
    assert_within("lake height", mean(heights), 0.0..=0.25);
}

#[test]
fn land_ends_two_blocks_before_the_edge_and_the_sea_runs_on_past_it() {
    in_every_world(|world| {
        let inner = world.bounds().grown(-2 * BLOCK);
        for block in world.bounds().grown(BLOCK).blocks().filter(|block| !inner.contains(block.origin())) {
            let tiles = world.block(block).rows;
            let at_sea = |tile: &Tile| world.data.grounds[tile.ground].kind.is_water();
            ensure!(tiles.as_flattened().iter().all(at_sea), "land in {block:?}");
        }
        Ok(())
    });
}

#[test]
fn no_coast_runs_straight_along_the_edge_for_a_quarter_of_it() {
    in_every_world(|world| {
        let width = world.spec.blocks;
        for side in 0..4 {
            let first_land = |along: i32| {
                (0..width).find(|&deep| {
                    let far = width - 1 - deep;
                    let block = [(along, deep), (far, along), (along, far), (deep, along)][side];
                    world.land.cell(block.into()).water != Water::Sea
                })
            };
            let depths: Vec<i32> = (0..width).filter_map(first_land).collect();
            let straight = |run: &[i32]| run.iter().max().unwrap() - run.iter().min().unwrap() <= 1;
            ensure!(!depths.windows(width as usize / 4).any(straight), "side {side} is straight");
        }
        Ok(())
    });
}

#[test]
#[ignore = "long"]
fn country_and_ground_change_no_more_often_on_block_borders_than_on_other_lines() {
    // By country or ground, by axis, and by place in the block.
    let mut changes = [[[0; BLOCK as usize]; 2]; 2];
    let area = Rect::new(4 * BLOCK, 52 * BLOCK, 60 * BLOCK, 24 * BLOCK);
    for world in numbered_worlds() {
        let tiles = world.tiles(area.grown(1));
        for pos in area.grids() {
            let (column, row) = pos.in_block();
            for (axis, (before, line)) in [(Dir::W, column), (Dir::N, row)].into_iter().enumerate() {
                let here = tiles[pos];
                let there = tiles[pos.step(before)];
                changes[0][axis][line] += i32::from(here.country != there.country);
                changes[1][axis][line] += i32::from(here.ground != there.ground);
            }
        }
    }
    for (what, axes) in ["country", "ground"].into_iter().zip(changes) {
        for lines in axes {
            let usual = mean(lines.map(|count| count as f32));
            assert_within(&format!("{what} changes on a border"), lines[0] as f32 / usual, 0.95..=1.05);
            let even = lines.iter().all(|&count| (count as f32 / usual - 1.0).abs() < 0.1);
            assert!(even, "{what} changes show the block grid: {lines:?}");
        }
    }
}

#[test]
#[ignore = "long"]
fn a_block_is_the_same_whether_built_alone_or_with_others_in_any_order() {
    in_every_world(|world| {
        let mut random = world.spec.seed.stream();
        for landmark in world.landmarks().step_by(6) {
            let area = world.extent_of(landmark).grown(21);
            let together = world.tiles(area);
            let mut blocks: Vec<BlockPos> = area.blocks().collect();
            random.shuffle(&mut blocks);
            for block in blocks {
                let alone = world.block(block);
                let same = block.rect().intersection(area).grids().all(|pos| alone.at(pos) == together[pos]);
                ensure!(same, "{block:?} differs");
            }
        }
        Ok(())
    });
}

#[test]
fn each_terrain_is_made_of_what_its_name_promises() {
    let mut kinds = Terrain::ALL.map(|_| Vec::new());
    for world in numbered_worlds() {
        for block in world.land.cells.positions().step_by(211) {
            for tile in world.wild_block(block).rows.as_flattened() {
                kinds[world.data.countries[tile.country].terrain as usize].push(tile.kind);
            }
        }
    }
    let check = |terrain: Terrain, what: &[TileKind], range| {
        let share = percent(kinds[terrain as usize].iter().map(|kind| what.contains(kind)));
        assert_within(&format!("{what:?} in {terrain:?} %"), share, range);
    };
    check(Terrain::Ocean, &[TileKind::Deep], 85.0..=99.0);
    check(Terrain::Shore, &[TileKind::Open], 85.0..=100.0);
    check(Terrain::Grassland, &[TileKind::Open], 85.0..=99.0);
    check(Terrain::Forest, &[TileKind::Tree], 20.0..=40.0);
    check(Terrain::Swamp, &[TileKind::Slow, TileKind::Shallows], 55.0..=90.0);
    check(Terrain::Wasteland, &[TileKind::Slow], 10.0..=40.0);
    check(Terrain::Mountains, &[TileKind::Rock], 35.0..=65.0);
}
