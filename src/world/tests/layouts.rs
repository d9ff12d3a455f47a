use super::*;
use crate::base::Fingerprint;
use crate::data::Band;
use std::collections::BTreeSet;

#[test]
fn walls_are_whole_but_for_one_gate_of_two_grids_in_each_side() {
    in_every_place(|world, place| {
        let walls = place.rect;
        let tiles = world.tiles(place.rect);
        let gates = [0, 1, 2, 3].map(|side| place.gate(side));
        for pos in walls.grids() {
            let kind = tiles[pos].kind;
            let in_gate = gates.as_flattened().contains(&pos);
            ensure!((kind == TileKind::Gate) == in_gate, "{kind:?} at {pos:?}");
            ensure!(!walls.on_border(pos) || in_gate || kind == TileKind::Wall, "{kind:?} at {pos:?}");
        }
        for (gate, outward) in gates.into_iter().zip(Dir::CARDINAL) {
            for pos in gate {
                ensure!(!walls.contains(pos.step(outward)), "the {} gate is astray", outward.name());
                let inside = tiles[pos.step(outward.opposite())].kind;
                ensure!(inside == TileKind::Road, "no street meets the {} gate", outward.name());
            }
        }
        Ok(())
    });
}

#[test]
fn a_place_can_be_walked_round_outside_its_walls() {
    in_every_place(|world, place| {
        let tiles = world.tiles(place.rect.grown(1));
        for pos in tiles.positions().filter(|&pos| !place.rect.contains(pos)) {
            ensure!(tiles[pos].kind.can_be_stood_on(), "{:?} at {pos:?}", tiles[pos].kind);
        }
        Ok(())
    });
}

#[test]
fn every_place_has_dwellings_a_garden_a_well_and_a_ruin() {
    in_every_place(|world, place| {
        let dwellings = place.layout.buildings.len() - place.establishments.len();
        ensure!(dwellings >= 4, "{dwellings} dwellings");
        let features = place.layout.plots.values().iter().filter_map(|plot| plot.feature);
        let features: BTreeSet<&str> = features.map(|id| world.data.features[id].id.as_str()).collect();
        ensure!(features.contains("cabbages") || features.contains("pumpkins"), "no kitchen garden");
        ensure!(features.contains("well"), "no well");
        ensure!(features.contains("ruin_wall"), "no ruin");
        Ok(())
    });
}

#[test]
fn a_place_is_built_up_from_end_to_end() {
    in_every_place(|_, place| {
        let mut quarters = [false; 4];
        for building in &place.layout.buildings {
            ensure!(place.rect.grown(-2).contains(building.door), "a door at {:?}", building.door);
            quarters[((building.door.x - place.rect.x) * 4 / place.rect.w) as usize] = true;
        }
        ensure!(quarters == [true; 4], "buildings by quarter of its length: {quarters:?}");
        Ok(())
    });
}

#[test]
fn a_larger_band_has_more_buildings() {
    let buildings = Band::ALL.map(|band| {
        let of_band = all_places().filter(|(_, place)| place.band == band);
        mean(of_band.map(|(_, place)| place.layout.buildings.len() as f32))
    });
    assert!(buildings.is_sorted_by(|a, b| a * 1.2 < *b), "{buildings:?}");
}

#[test]
fn every_style_of_building_is_used() {
    for (id, style) in GameData::built_in().styles.iter() {
        let share = percent(all_places().map(|(_, place)| place.style == id));
        assert_within(&format!("{} style %", style.id), share, 1.0..=75.0);
    }
}

#[test]
fn no_two_places_have_their_buildings_in_the_same_spots() {
    let mut seen = BTreeSet::new();
    for (world, place) in all_places() {
        let corners =
            place.layout.buildings.iter().map(|b| (b.rect.x - place.rect.x, b.rect.y - place.rect.y));
        let plan = Fingerprint::of(&format!("{:?}", corners.collect::<BTreeSet<_>>()));
        assert!(seen.insert(plan), "{} of seed {} has a twin", place.name, world.spec.seed);
    }
}

#[test]
fn each_trade_and_service_has_one_door_which_is_boarded_only_when_it_is_shut() {
    in_every_place(|world, place| {
        let tiles = world.tiles(place.rect);
        let parts = &world.data.generator.parts;
        let doors = tiles.values().iter().filter(|tile| tile.kind == TileKind::Door).count();
        ensure!(doors == place.establishments.len(), "{doors} doors for {:?}", premises_of(world, place));
        for (kept, pos) in place.doors() {
            let door =
                if kept.is_open(&world.data, place.inhabitants) { &parts.door } else { &parts.boarded_door };
            ensure!(tiles[pos].feature == Some(door.id()), "the wrong door at {pos:?}");
        }
        Ok(())
    });
}
