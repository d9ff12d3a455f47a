use super::*;
use crate::base::Vec2;
use crate::data::Terrain;
use crate::world::masks::Mask;
use crate::world::rivers::{Disc, courses};

/// Discs from its spring in which a river swells to its width.
const SPRING: usize = 6;

pub fn trace(world: &World) -> Vec<Vec<Disc>> {
    let (land, drainage) = crate::world::land::shape(world.tables(), world.spec);
    courses(world.tables(), world.spec.seed, &land, &drainage)
}

fn rivers_of(world: &World) -> &'static [Vec<Disc>] {
    static RIVERS: OnceLock<Vec<Vec<Vec<Disc>>>> = OnceLock::new();
    let index = every_world().iter().position(|other| other.spec == world.spec).unwrap();
    &RIVERS.get_or_init(|| every_world().iter().map(trace).collect())[index]
}

fn all_rivers() -> impl Iterator<Item = &'static Vec<Disc>> {
    numbered_worlds().iter().flat_map(rivers_of)
}

#[test]
fn every_world_has_rivers_that_rise_in_the_uplands() {
    in_every_world(|world| {
        ensure!(rivers_of(world).len() >= 5, "{} rivers", rivers_of(world).len());
        for spring in rivers_of(world).iter().map(|river| river[0].centre.round()) {
            ensure!(world.land.cell(spring.block()).height > 0.7, "a low spring at {spring:?}");
        }
        Ok(())
    });
}

#[test]
fn a_river_ends_in_the_sea_a_lake_or_an_earlier_river() {
    in_every_world(|world| {
        let rivers = rivers_of(world);
        let grids = Grids::of(world);
        for (index, river) in rivers.iter().enumerate() {
            let end = river[river.len() - 1].centre;
            let joins = rivers[..index].iter().flatten().any(|other| (other.centre - end).length() < 1.0);
            let at_sea = world.data.countries[grids.tile(end.round()).country].terrain == Terrain::Ocean;
            ensure!(joins || at_sea, "a river ends on land at {:?}", end.round());
        }
        Ok(())
    });
}

#[test]
fn a_river_is_6_to_8_grids_wide_with_shallows_on_both_sides_of_its_channel() {
    in_every_world(|world| {
        for disc in rivers_of(world).iter().flat_map(|river| &river[SPRING..]) {
            ensure!((6.0..=8.0).contains(&disc.width), "{} wide at {:?}", disc.width, disc.centre);
            if let Some((centre, width)) = disc.channel {
                let shallows = (disc.width - width) / 2.0 - (centre - disc.centre).length();
                ensure!(width >= 2.0 && shallows >= 1.0, "a channel {width} wide at {centre:?}");
            }
        }
        Ok(())
    });
}

#[test]
fn the_grids_of_a_river_span_6_to_8_across_its_flow() {
    let mut spans = Vec::new();
    for world in numbered_worlds() {
        for pair in rivers_of(world).iter().flat_map(|river| river[SPRING..].windows(2).step_by(9)) {
            let flow = (pair[1].centre - pair[0].centre).unit();
            // Grids can be counted straight across only where the flow is along an axis.
            if flow.x.abs().max(flow.y.abs()) > 0.99 {
                let (dx, dy) = Dir::nearest(flow.perpendicular()).delta();
                let at = |i: i32| pair[0].centre.round().offset(dx * i, dy * i);
                spans.push((-7..=7).filter(|&i| world.masks.has(Mask::River, at(i))).count());
            }
        }
    }
    assert!(spans.iter().all(|&span| span >= 6));
    // The rest are confluences and the insides of tight bends.
    assert_within("river 6-8 grids across %", percent(spans.iter().map(|&span| span <= 8)), 95.0..=100.0);
}

#[test]
fn a_river_is_unbroken_water_with_a_deep_channel() {
    in_every_world(|world| {
        let grids = Grids::of(world);
        let bed = |point: Vec2| world.data.grounds[grids.tile(point.round()).ground].kind;
        for disc in rivers_of(world).iter().flatten() {
            ensure!(bed(disc.centre).is_water(), "dry at {:?}", disc.centre);
            if let Some((centre, _)) = disc.channel {
                ensure!(bed(centre) == TileKind::Deep, "no channel at {centre:?}");
            }
        }
        Ok(())
    });
}

#[test]
fn rivers_have_occasional_fords_that_can_be_waded() {
    let lengths = all_rivers().flat_map(|river| &river[SPRING..]);
    assert_within("river that is ford %", percent(lengths.map(|s| s.channel.is_none())), 2.0..=10.0);

    let mut wadeable = Vec::new();
    for world in numbered_worlds() {
        let grids = Grids::of(world);
        let reaches = rivers_of(world)
            .iter()
            .flat_map(|river| river[SPRING..].chunk_by(|a, b| a.channel.is_some() == b.channel.is_some()));
        for ford in reaches.filter(|reach| reach[0].channel.is_none() && reach.len() > 4) {
            let middle = ford[ford.len() / 2].centre;
            let across = (ford[ford.len() - 1].centre - ford[0].centre).unit().perpendicular();
            wadeable
                .push((-4..=4).all(|i| grids.kind((middle + across * i as f32).round()) != TileKind::Deep));
        }
    }
    // The rest fall where a river has met other water.
    assert_within("fords that can be waded %", percent(wadeable), 90.0..=100.0);
}

#[test]
fn rivers_meander() {
    let winding = all_rivers().flat_map(|river| river.chunks_exact(64)).map(|reach| {
        let along: f32 = reach.windows(2).map(|pair| (pair[1].centre - pair[0].centre).length()).sum();
        along / (reach[63].centre - reach[0].centre).length()
    });
    assert_within("river length over distance", mean(winding), 1.08..=1.6);
}
