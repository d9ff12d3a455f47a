//! Saves hold only a seed, so these hashes must not change within a released generator version.

use super::*;
use crate::base::Fingerprint;
use crate::data::{Band, Entry, Feature, GeneratorVersion, Ground, Id};
use crate::world::{Floor, FloorId, PlaceId};
use std::fmt::{Debug, Write};
use std::sync::Arc;

type Hash = fn(&World, &mut Fingerprint);

const FEATURES: [(&str, Hash); 11] = [
    ("land", land),
    ("rivers", rivers),
    ("countries", countries),
    ("sites", sites),
    ("mouths", mouths),
    ("roads", roads),
    ("law", law),
    ("place_specs", place_specs),
    ("layouts", layouts),
    ("settlements", settlements),
    ("grids", grids),
];

fn add(print: &mut Fingerprint, value: impl Debug) {
    write!(print, "{value:?};").unwrap();
}

fn xy(pos: GridPos) -> (i32, i32) {
    pos.into()
}

/// By name, so that a new entry in a table changes no hash.
fn add_cover(
    print: &mut Fingerprint,
    data: &GameData,
    ground: Option<Id<Ground>>,
    feature: Option<Id<Feature>>,
) {
    print.add(ground.map_or("", |id| &data.grounds[id].id));
    print.add(",");
    print.add(feature.map_or("", |id| &data.features[id].id));
    print.add(";");
}

fn land(world: &World, print: &mut Fingerprint) {
    for cell in world.land.cells.values() {
        add(
            print,
            (cell.water, [cell.height, cell.warmth, cell.rain, cell.magic, cell.coast].map(f32::to_bits)),
        );
    }
}

fn rivers(world: &World, print: &mut Fingerprint) {
    for disc in super::rivers::trace(world).iter().flatten() {
        add(print, [disc.centre.x, disc.centre.y, disc.width, disc.bank].map(f32::to_bits));
        add(print, disc.channel.map(|(centre, width)| [centre.x, centre.y, width].map(f32::to_bits)));
    }
}

fn countries(world: &World, print: &mut Fingerprint) {
    for cell in world.land.cells.values() {
        let countries = [cell.dry_country, cell.wet_country].map(|id| &world.data.countries[id].id);
        add(print, (cell.terrain, countries, cell.population.to_bits()));
    }
}

fn sites(world: &World, print: &mut Fingerprint) {
    for place in &world.places {
        add(print, (xy(place.rect.origin()), place.rect.w, place.rect.h, place.band));
    }
}

fn mouths(world: &World, print: &mut Fingerprint) {
    for mouth in &world.mouths {
        add(print, (&world.data.dungeons[mouth.dungeon].id, xy(mouth.pos)));
    }
}

fn roads(world: &World, print: &mut Fingerprint) {
    for segment in &world.segments {
        add(print, segment.grids.iter().copied().map(xy).collect::<Vec<_>>());
    }
}

fn law(world: &World, print: &mut Fingerprint) {
    for cell in world.land.cells.values() {
        add(print, cell.law);
    }
}

fn place_specs(world: &World, print: &mut Fingerprint) {
    for place in &world.places {
        add(print, (&place.name, place.inhabitants, premises_of(world, place)));
        for kept in &place.establishments {
            add(print, kept.rung);
        }
    }
}

fn layouts(world: &World, print: &mut Fingerprint) {
    for layout in world.places.iter().map(|place| &place.layout) {
        for plot in layout.plots.values() {
            add_cover(print, &world.data, plot.ground, plot.feature);
        }
        for building in &layout.buildings {
            add(print, xy(building.door));
        }
        add(print, (layout.gates.map(xy), xy(layout.meeting_point)));
    }
}

fn settlements(world: &World, print: &mut Fingerprint) {
    for room in world.settlements.iter().flat_map(|settlement| &settlement.rooms) {
        let contents = world.contents(room);
        let data = &world.data;
        add(
            print,
            (&data.room(room.kind).id, xy(room.inside.origin()), room.inside.w, room.inside.h, xy(room.door)),
        );
        add(print, room.business.as_ref().map(|it| &data.premises[it.premises].id));
        for &(pos, it) in &contents.creatures {
            add(print, (xy(pos), &data.species[it].id));
        }
        for &(pos, it) in &contents.goods {
            add(print, (xy(pos), it));
        }
    }
}

/// Every block with a road, and a sample of the rest.
fn grids(world: &World, print: &mut Fingerprint) {
    for block in world.land.cells.positions().step_by(17).chain(world.road_blocks()) {
        for tile in world.block(block).rows.as_flattened() {
            print.add(&world.data.countries[tile.country].id);
            add_cover(print, &world.data, Some(tile.ground), tile.feature);
        }
    }
}

/// The roof and the front of every building.
fn facades(world: &World, print: &mut Fingerprint) {
    for building in world.places.iter().flat_map(|place| &place.layout.buildings) {
        let sprites = [building.roof, building.front].map(|id| world.data.sprites[id].id());
        add(print, (xy(building.rect.origin()), building.rect.w, building.rect.h, sprites));
    }
}

/// Every floor of every dungeon and cave.
fn floors(world: &World, print: &mut Fingerprint) {
    for mouth in world.mouth_ids() {
        let (first, last) = world.dungeon(mouth).depths.ends();
        for depth in first..=last {
            add_floor(print, &world.data, &world.floor(FloorId { mouth, depth: depth as u8 }));
        }
    }
    for id in world.cave_floors() {
        add_floor(print, &world.data, &world.floor(id));
    }
}

fn add_floor(print: &mut Fingerprint, data: &GameData, floor: &Floor) {
    for tile in floor.tiles.values() {
        add_cover(print, data, Some(tile.ground), tile.feature);
        print.add(tile.kind.symbol().encode_utf8(&mut [0; 4]));
    }
    add(print, (floor.rect.w, floor.rect.h, [floor.up, floor.far_end, floor.fetch_spot].map(xy)));
    for room in floor.lit_rooms.iter().chain(&floor.lair) {
        add(print, (xy(room.origin()), room.w, room.h));
    }
    for &(pos, kind) in &floor.spawns {
        add(print, (xy(pos), kind as u8));
    }
    for site in &floor.set_pieces {
        add(print, (&data.set_pieces[site.piece].id, xy(site.origin)));
    }
    for &(pos, hazard) in &floor.hazards {
        add(print, (xy(pos), &data.hazards[hazard].id));
    }
    if let Some(tracts) = &floor.tracts {
        add(print, floor.rect.grids().map(|pos| tracts.letter_at(pos).unwrap_or(' ')).collect::<String>());
    }
}

fn points_of_interest(world: &World, print: &mut Fingerprint) {
    for point in &world.points_of_interest {
        let rect = point.rect;
        add(print, (&world.data.set_pieces[point.kind].id, xy(rect.origin()), rect.w, rect.h, point.level));
        for tile in world.tiles(rect.grown(1)).values() {
            add_cover(print, &world.data, Some(tile.ground), tile.feature);
        }
    }
}

fn regions(world: &World, print: &mut Fingerprint) {
    for region in world.regions() {
        add(print, world.region_name(region));
    }
    for block in world.land.cells.positions().step_by(17) {
        add(print, world.region_name(world.region_at(block.origin())));
    }
}

/// Saves name the dead of a fallen place by the grids that they stood on.
fn posts(world: &World, print: &mut Fingerprint) {
    for place in &world.places {
        for count in [3, 18, 53] {
            add(print, world.occupant_posts(place, count).into_iter().map(xy).collect::<Vec<_>>());
        }
    }
}

/// The waystation of every city, as if each had been earned.
fn waystations(world: &World, print: &mut Fingerprint) {
    let cities = world.places.iter().filter(|place| place.band >= Band::City).map(|place| place.id);
    let cities: Vec<PlaceId> = cities.filter(|&city| world.waystation_site(city).is_some()).collect();
    assert!(!cities.is_empty());
    let grown = World::generate(world.data.clone(), world.spec).unwrap().with_waystations(&cities).unwrap();
    for station in &grown.places[world.places.len()..] {
        add(print, (&station.name, xy(station.rect.origin()), premises_of(&grown, station)));
        add(print, station.doors().map(|(_, door)| xy(door)).collect::<Vec<_>>());
        for tile in grown.tiles(station.rect.grown(3)).values() {
            add_cover(print, &world.data, Some(tile.ground), tile.feature);
        }
    }
}

fn hash_of(hash: Hash, world: &World) -> u64 {
    let mut print = Fingerprint::new();
    hash(world, &mut print);
    print.finish()
}

pub fn hashes(world: &World) -> [u64; FEATURES.len()] {
    FEATURES.map(|(_, hash)| hash_of(hash, world))
}

fn worlds_of(generator: GeneratorVersion) -> &'static [World; 4] {
    static WORLDS: [OnceLock<[World; 4]>; 2] = [const { OnceLock::new() }; 2];
    WORLDS[generator.number() as usize - 1].get_or_init(|| {
        [(0, 129), (1, 129), (u64::MAX, 129), (257, 257)]
            .map(|(seed, blocks)| generate(WorldSpec { seed: Seed(seed), blocks, generator }))
    })
}

fn golden_worlds() -> &'static [World; 4] {
    worlds_of(GeneratorVersion::V1)
}

#[track_caller]
fn assert_frozen(generator: GeneratorVersion, hash: Hash, golden: u64) {
    let mut print = Fingerprint::new();
    for world in worlds_of(generator) {
        hash(world, &mut print);
    }
    assert!(print.finish() == golden, "the hash was {golden:#018x} and is now {:#018x}", print.finish());
}

macro_rules! frozen {
    ($generator:ident; $($test:ident: $hash:ident = $golden:literal,)*) => {
        $(#[test]
        fn $test() {
            assert_frozen(GeneratorVersion::$generator, $hash, $golden);
        })*
    };
}

frozen! {
    V1;
    the_land_is_frozen: land = 0x11b4_792e_2e90_08bb,
    the_rivers_are_frozen: rivers = 0x6d85_e6e3_d43a_237f,
    the_countries_are_frozen: countries = 0xd9d4_42e8_1490_a716,
    the_sites_are_frozen: sites = 0x5827_f432_62be_620e,
    the_mouths_are_frozen: mouths = 0x2e42_f194_062f_bd27,
    the_roads_are_frozen: roads = 0x8380_9e80_59aa_6626,
    the_law_is_frozen: law = 0x96db_10ba_569e_8910,
    the_inhabitants_trades_and_names_are_frozen: place_specs = 0x3e50_87e4_1176_bdb3,
    the_town_layouts_are_frozen: layouts = 0xb699_960a_cfe9_75cc,
    the_settlements_are_frozen: settlements = 0xae8a_b53e_3884_2116,
    the_grids_are_frozen: grids = 0xf980_9b49_14ca_452d,
    the_facades_are_frozen: facades = 0x7292_5260_b6c2_becc,
    the_floors_are_frozen: floors = 0xad64_2f80_33f1_8a9f,
    the_posts_are_frozen: posts = 0x6aa1_7024_c874_bc8e,
    the_waystations_are_frozen: waystations = 0x9b6c_7b60_1803_6270,
}

// `points.rs` checks that its land, places, roads and mouths are generator 1's.
frozen! {
    V2;
    generator_2s_grids_are_frozen: grids = 0x7e21_1cce_ca22_13c0,
    generator_2s_floors_are_frozen: floors = 0x94d3_ff5b_24c5_c4b9,
    generator_2s_points_of_interest_are_frozen: points_of_interest = 0x857e_66a6_1847_22cd,
    generator_2s_regions_are_frozen: regions = 0x62f7_804b_61a5_8a38,
    generator_2s_waystations_are_frozen: waystations = 0xd392_251f_e907_6243,
}

fn features_moved_by(data: Arc<GameData>) -> Vec<&'static str> {
    let before = &golden_worlds()[1];
    let after = World::generate(data, before.spec).unwrap();
    let pairs = hashes(before).into_iter().zip(hashes(&after));
    FEATURES.iter().zip(pairs).filter(|(_, (was, is))| was != is).map(|((name, _), _)| *name).collect()
}

#[test]
fn nothing_that_a_patch_adds_changes_a_world() {
    for data in GameData::with_additions() {
        assert!(data.vaults.len() > GameData::built_in().vaults.len());
        let after = World::generate(data.clone(), golden_worlds()[1].spec).unwrap();
        for hash in [facades, floors, posts, waystations] {
            assert_eq!(hash_of(hash, &after), hash_of(hash, &golden_worlds()[1]));
        }
        assert_eq!(features_moved_by(data), [""; 0]);
    }
}

#[test]
fn a_whole_file_with_one_more_vault_changes_the_floors() {
    let vault = r####"[(id: "cell", from_depth: 1, rows: ["#+#", "#$#", "###"]),"####;
    let vaults = GameData::built_in_text("vaults.ron").replacen('[', vault, 1);
    let data = GameData::load(&[("vaults.ron".into(), vaults)].into()).unwrap();
    let after = World::generate(data.into(), golden_worlds()[1].spec).unwrap();
    assert_ne!(hash_of(floors, &after), hash_of(floors, &golden_worlds()[1]));
}

#[test]
fn changing_the_clutter_moves_only_the_layouts_and_their_grids() {
    let data = GameData::with_patch(r#"(towns: (clutter: [("cart", 9), ("barrel", 9)]))"#);
    assert_eq!(features_moved_by(data), ["layouts", "grids"]);
}

#[test]
fn changing_names_or_rungs_moves_only_the_place_specs() {
    let names = GameData::built_in_text("names.ron").replacen("\"Amberwick\", ", "", 1);
    let data = GameData::load(&[("names.ron".into(), names)].into()).unwrap();
    assert_eq!(features_moved_by(data.into()), ["place_specs"]);
    assert_eq!(features_moved_by(GameData::with_patch("(towns: (rung_luck: 0.6))")), ["place_specs"]);
}

#[test]
fn changing_the_mouths_moves_only_them_their_roads_and_what_lay_in_the_way() {
    let data = GameData::with_patch("(generator: (mouths: (from_places: (6, 16))))");
    assert_eq!(features_moved_by(data), ["mouths", "roads", "settlements", "grids"]);
}

#[test]
fn changing_the_fords_moves_only_the_rivers_and_their_grids() {
    let data = GameData::with_patch("(generator: (rivers: (fords: (40, 190))))");
    assert_eq!(features_moved_by(data), ["rivers", "grids"]);
}

#[test]
fn new_grounds_and_features_move_nothing_even_at_the_head_of_their_tables() {
    let files = [("grounds.ron", r#"sprite: "solid", colour: "000000""#), ("features.ron", "kind: Wall")];
    let files = files.map(|(file, fields)| {
        let text = GameData::built_in_text(file);
        (file.to_string(), text.replacen("\n[", &format!("\n[(id: \"new\", name: \"new\", {fields}),"), 1))
    });
    let data = GameData::load(&files.into()).unwrap();
    assert!(data.grounds.find("new").is_some() && data.features.find("new").is_some());
    assert_eq!(features_moved_by(data.into()), [""; 0]);
}
