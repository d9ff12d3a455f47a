use super::*;
use crate::data::{Band, Rung, Terrain};
use crate::world::sites::population_around;
use crate::world::{Landmark, PlaceId};

#[test]
fn there_are_twelve_places_or_more_in_proportion_to_the_width() {
    in_every_world(|world| {
        let wanted = match world.spec.blocks {
            257 => 24,
            513 => 48,
            _ => 12,
        };
        ensure!(world.places.len() == wanted, "{} places", world.places.len());
        Ok(())
    });
}

#[test]
fn centres_are_at_least_12_blocks_apart() {
    in_every_place(|world, place| {
        for other in world.places.iter().filter(|other| other.id != place.id) {
            let grids = other.rect.centre().distance(place.rect.centre());
            ensure!(grids >= 12.0 * 16.0, "{grids} grids from {}", other.name);
        }
        Ok(())
    });
}

#[test]
fn no_part_of_a_place_lies_in_water_swamp_or_mountains() {
    in_every_place(|world, place| {
        for block in place.rect.blocks() {
            let terrain = world.land.cell(block).terrain;
            ensure!(
                !matches!(terrain, Terrain::Ocean | Terrain::Swamp | Terrain::Mountains),
                "on {terrain:?}"
            );
            let wild = world.wild_block(block);
            let flooded = block.rect().intersection(place.rect).grids().any(|pos| {
                world.masks.has(crate::world::masks::Mask::River, pos)
                    || world.data.countries[wild.at(pos).country].terrain == Terrain::Ocean
            });
            ensure!(!flooded, "built over water in {block:?}");
        }
        let tiles = world.tiles(place.rect.grown(1));
        ensure!(tiles.values().iter().all(|tile| !tile.kind.is_water()), "water within the walls");
        Ok(())
    });
}

#[test]
fn many_places_lie_beside_water() {
    let beside = all_places().map(|(world, place)| {
        let mut near = place.rect.grown(32).blocks().map(|block| world.land.cell(block));
        near.any(|cell| cell.river || cell.terrain == Terrain::Ocean)
    });
    assert_within("places within 2 blocks of water %", percent(beside), 33.0..=90.0);
}

#[test]
fn places_take_populous_and_orderly_sites() {
    let cells = || all_places().map(|(world, place)| cell_of(world, place));
    assert_within("population at places", mean(cells().map(|cell| cell.population)), 0.75..=1.0);
    assert_within("law at places", mean(cells().map(|cell| cell.law.into())), 150.0..=255.0);
}

#[test]
fn a_band_sets_the_size_and_the_number_of_trades() {
    in_every_place(|world, place| {
        let (size, trades) = [((66, 22), 3..=4), ((88, 26), 5..=6), ((110, 30), 6..=7), ((132, 34), 7..=8)]
            [place.band as usize]
            .clone();
        ensure!((place.rect.w, place.rect.h) == size, "a {:?} of {:?}", place.band, place.rect);
        let kept =
            place.establishments.iter().filter(|e| world.data.premises[e.premises].service().is_none());
        ensure!(trades.contains(&kept.count()), "a {:?} with {:?}", place.band, premises_of(world, place));
        Ok(())
    });
}

#[test]
fn bands_come_in_their_shares() {
    for (band, wanted) in Band::ALL.into_iter().zip([25.0, 35.0, 25.0, 15.0]) {
        let share = percent(all_places().map(|(_, place)| place.band == band));
        assert_within(&format!("{band:?} %"), share, wanted - 2.0..=wanted + 2.0);
    }
}

#[test]
fn a_larger_band_has_more_people_around_it_apart_from_home_and_its_neighbour() {
    in_every_world(|world| {
        let people = |place: &Place| population_around(&world.land, place.rect.centre().block());
        for (a, b) in world.places[2..].iter().flat_map(|a| world.places[2..].iter().map(move |b| (a, b))) {
            ensure!(a.band <= b.band || people(a) >= people(b), "{} outranks {}", a.name, b.name);
        }
        Ok(())
    });
}

#[test]
fn home_is_a_peopled_village_on_the_most_orderly_ground() {
    in_every_world(|world| {
        let home = world.home();
        ensure!(home.band == Band::Village && !home.inhabitants.is_fallen(), "{:?}", home.inhabitants);
        let law = cell_of(world, home).law;
        let as_orderly = world.land.cells.values().iter().filter(|cell| cell.law >= law).count();
        ensure!(as_orderly == 1, "{as_orderly} blocks are as orderly as home");
        Ok(())
    });
}

#[test]
fn home_keeps_exactly_its_five_doors_and_its_shops_are_plain() {
    in_every_world(|world| {
        let mut kept = premises_of(world, world.home());
        kept.sort();
        ensure!(kept == ["alchemist", "bookseller", "general_store", "house", "magetower"], "{kept:?}");
        let mut rungs = world.home().establishments.iter().filter_map(|shop| shop.rung);
        ensure!(rungs.all(|rung| rung == Rung::Plain), "a shop is above plain");
        Ok(())
    });
}

#[test]
fn only_home_has_a_staircase_and_travellers_arrive_on_it_in_the_middle() {
    in_every_place(|world, place| {
        let tiles = world.tiles(place.rect);
        let stairs: Vec<_> = tiles.positions().filter(|&pos| tiles[pos].kind == TileKind::WayDown).collect();
        if place.id == PlaceId::HOME {
            ensure!(stairs == [place.rect.centre()], "stairs at {stairs:?}");
            ensure!(place.layout.meeting_point == stairs[0], "the hero starts off the stairs");
        } else {
            ensure!(stairs.is_empty(), "stairs at {stairs:?}");
        }
        Ok(())
    });
}

#[test]
fn the_place_nearest_home_by_road_has_people_an_armoury_and_a_weaponsmith() {
    in_every_world(|world| {
        let by_road =
            |place: &&Place| world.road_distance(Landmark::Place(PlaceId::HOME), Landmark::Place(place.id));
        let nearest = world.places[1..].iter().min_by_key(by_road).unwrap();
        ensure!(nearest.id == world.first_road.place, "the first road does not lead to {}", nearest.name);
        ensure!(!nearest.inhabitants.is_fallen(), "{} has fallen", nearest.name);
        let kept = premises_of(world, nearest);
        ensure!(kept.contains(&"armoury") && kept.contains(&"weaponsmith"), "it keeps {kept:?}");
        Ok(())
    });
}

#[test]
fn danger_on_and_beside_the_first_road_is_at_most_3() {
    in_every_world(|world| {
        let road: Vec<_> =
            world.first_road.segments.iter().flat_map(|&segment| &world.segments[segment].grids).collect();
        ensure!(road.len() > 100, "the road is {} grids long", road.len());
        for block in road.iter().flat_map(|grid| grid.block().around(1)) {
            ensure!(world.danger(block) <= 3, "danger {} at {block:?}", world.danger(block));
        }
        Ok(())
    });
}

#[test]
fn a_great_city_has_people() {
    in_every_world(|world| {
        let stands = |place: &Place| place.band == Band::GreatCity && !place.inhabitants.is_fallen();
        ensure!(world.places.iter().any(stands), "none has");
        Ok(())
    });
}

#[test]
fn a_name_is_from_the_list_for_its_fate_and_is_not_repeated() {
    in_every_place(|world, place| {
        let names = &world.data.names;
        let list = if place.inhabitants.is_fallen() { &names.fallen } else { &names.peopled };
        ensure!(list.contains(&place.name), "not a name for {:?}", place.inhabitants);
        ensure!(world.places.iter().filter(|other| other.name == place.name).count() == 1, "repeated");
        Ok(())
    });
}
