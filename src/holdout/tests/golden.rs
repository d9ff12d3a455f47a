//! Pins each generator's towns. The hashes were taken from the release that brought it, and are never remade.
//!
//! They are of values and not of a stored form, so the state can change shape and still give them.

use super::harness::*;
use crate::base::{Fingerprint, Rect, from_ron};
use crate::data::GeneratorVersion;
use crate::holdout::layout::{RUIN, Spot, TOWN};
use serde::Deserialize;
use std::sync::Arc;

/// A kind and a seed, with the hashes of its town's founding and layout.
const GOLDEN: [(Kind, u64, u64, u64); 15] = [
    (Small, 1, 0x61e423d543438b17, 0x5045f4fa5790e737),
    (Small, 2, 0x078861f70248a2a3, 0x00a1a59603fe043d),
    (Small, 7, 0x00e018132c6d4690, 0x64fa080ff05c66fc),
    (Small, 4242, 0xf66bfa36fb3c05f3, 0x21997546e6d46f9e),
    (Small, 987654321, 0x175cf3cc3d335f52, 0xc0bc4df388163d83),
    (Distant, 1, 0xb43e92715dc49c9f, 0xecf55138ca465bec),
    (Distant, 2, 0x5f04c8ea2cfd7653, 0x74fa1e19cc4a6f67),
    (Distant, 7, 0xdfb29392e9957c41, 0x37bb860d6ff25d08),
    (Distant, 4242, 0xe323ddb174953bf2, 0x7dc5d111ff64ed0a),
    (Distant, 987654321, 0xbc439530c7a3bddf, 0x67cfd95b17e0ade0),
    (Hardcore, 1, 0xbfaa55550a2be40b, 0xecf55138ca465bec),
    (Hardcore, 2, 0x82afe8018a2dbe80, 0x74fa1e19cc4a6f67),
    (Hardcore, 7, 0xc0e480b64f2552fb, 0x37bb860d6ff25d08),
    (Hardcore, 4242, 0x91497314a037cfd6, 0x7dc5d111ff64ed0a),
    (Hardcore, 987654321, 0x58d86ac471f1c207, 0x67cfd95b17e0ade0),
];

/// The same for generator 2.
const GOLDEN_2: [(Kind, u64, u64, u64); 6] = [
    (Small, 1, 0xcf32_4fca_db9e_bd51, 0xa4e0_d2f5_a945_96eb),
    (Small, 7, 0xf116_e6de_e2e3_db61, 0x123b_fb0d_164d_63a9),
    (Small, 4242, 0x377c_32bc_af3a_0c1d, 0x918c_86f6_a849_a6a0),
    (Distant, 2, 0x16c5_d3a8_f1c8_729d, 0xce08_1f34_840b_820d),
    (Distant, 987654321, 0x5de1_150c_5db7_6b49, 0x7b62_384b_3b79_e6d8),
    (Hardcore, 3, 0x2dc3_5819_25ef_9b27, 0xd90d_b73a_e6d6_e6df),
];

/// An entry of the samples' file of codes.
#[derive(Deserialize)]
struct CodeSample {
    code: String,
    kind: Kind,
    seed: Seed,
    town: String,
    zones_a_side: i32,
    well: u32,
    first_attack: u32,
    neighbours: Vec<String>,
    founding_hash: u64,
    layout_hash: u64,
}

fn founding_hash(game: &Game) -> u64 {
    let state = &game.state;
    let ids = |inventory: &Inventory| inventory.supplies(&game.data).map(|it| &it.id).collect::<Vec<_>>();
    let mut hash = Fingerprint::new();
    hash.add(&format!("{} {} {} {}\n", state.town.name, state.bounds.side, state.town.well, state.attack));
    for Citizen { name, face, temperament, soul_points, pos, bag, .. } in &state.citizens {
        hash.add(&format!(
            "{name} {face} {temperament:?} {soul_points} {} {} {:?}\n",
            pos.x,
            pos.y,
            ids(bag)
        ));
    }
    let first_sites = game.data.for_generator(GeneratorVersion::V1).holdout.constructions.len();
    let (first, later) = state.town.sites.split_at(first_sites);
    assert!(later.iter().all(|site| !site.built), "a later construction stands in a new town");
    for (index, site) in first.iter().enumerate() {
        let plot = Spot::Site(index).pos(state.town.plan(&game.data));
        hash.add(&format!("{} {} {} {} {}\n", site.kind.name(), site.unlocked, site.built, plot.x, plot.y));
    }
    for zone in &state.zones {
        let ruin = zone.ruin.as_ref().map(|it| it.name());
        hash.add(&format!(
            "{} {} {ruin:?} {} {:?}\n",
            zone.zombies,
            zone.finds,
            zone.buried,
            ids(&zone.hidden)
        ));
        for room in &zone.rooms {
            hash.add(&format!("{} {:?}\n", room.locked, ids(&room.loot)));
        }
        for pos in zone.maze.iter().flat_map(|maze| &maze.zombies) {
            hash.add(&format!("{} {}\n", pos.x, pos.y));
        }
    }
    for id in state.town.affairs.plan.iter().chain(&state.town.affairs.town_trait) {
        hash.add(id);
    }
    hash.finish()
}

/// Adds the tiles that the founder sees from where they are, and whether each can be walked on.
fn add_grids(hash: &mut Fingerprint, game: &Game, rect: Rect) {
    let data = &game.data;
    let view = game.me();
    let scenery = Scenery::new(&view, game.state.charter.seed);
    for pos in rect.grids() {
        let tile =
            if view.me.is_in_town() { Some(scenery.town_tile(pos)) } else { scenery.outside_tile(pos) };
        let ids = tile.map(|tile| {
            let feature = tile.feature.map(|it| &data.features[it].id);
            (&data.grounds[tile.ground].id, feature, &data.countries[tile.country].id)
        });
        hash.add(&format!("{ids:?} {}\n", view.is_walkable(pos)));
    }
}

/// Covers the town before and after its wall and moat, the zones round it, and a great ruin outside and in.
fn layout_hash(game: &Game) -> u64 {
    let mut game = game.clone();
    let mut hash = Fingerprint::new();
    add_grids(&mut hash, &game, TOWN.grown(6));
    game.finish_site("wall");
    game.finish_site("moat");
    add_grids(&mut hash, &game, TOWN.grown(6));
    let great_ruin = game.state.bounds.zones().find(|&zone| !game.state[zone].rooms.is_empty());
    for zone in [game.state.bounds.town_zone()].into_iter().chain(great_ruin) {
        game.state[ME].place = Place::Desert(zone);
        add_grids(&mut hash, &game, zone.rect().grown(16));
    }
    if let Some(zone) = great_ruin {
        game.state[ME].place = Place::Ruin(zone);
        add_grids(&mut hash, &game, RUIN);
    }
    hash.finish()
}

fn assert_golden(data: &Arc<GameData>) {
    for (kind, seed, founding, layout) in GOLDEN {
        let charter = Charter { generator: GeneratorVersion::V1, ..Charter::usual(kind, Seed(seed)) };
        let game = Game::begin(data.clone(), &arrival(charter, None));
        assert_eq!(founding_hash(&game), founding, "the founding of {kind:?} {seed}");
        assert_eq!(layout_hash(&game), layout, "the layout of {kind:?} {seed}");
    }
}

const RELEASE_1_CODES: &str = include_str!("../../../tests/samples/format-1-town-codes.ron");
const RELEASE_2_CODES: &str = include_str!("../../../tests/samples/format-2-town-codes.ron");

fn assert_sample_codes(data: &Arc<GameData>, codes: &str, generator: GeneratorVersion) {
    let samples: Vec<CodeSample> = from_ron(codes).unwrap();
    assert_eq!(samples.len(), 5);
    for sample in samples {
        let charter = Charter::from_code(&sample.code).unwrap();
        assert_eq!((charter.kind, charter.seed, charter.generator), (sample.kind, sample.seed, generator));
        let game = Game::begin(data.clone(), &arrival(charter, None));
        let view = game.me();
        assert_eq!(view.town.name, sample.town);
        assert_eq!((view.bounds.side, view.town.well), (sample.zones_a_side, sample.well));
        assert_eq!(game.state.attack, sample.first_attack);
        assert_eq!(sample.neighbours, [1, 2, 3, 4].map(|seat| view.name(Seat(seat))));
        assert_eq!((founding_hash(&game), layout_hash(&game)), (sample.founding_hash, sample.layout_hash));
    }
}

#[test]
fn generator_1_founds_and_lays_out_the_towns_of_release_1() {
    assert_golden(&GameData::built_in());
}

#[test]
fn generator_2_founds_and_lays_out_the_towns_of_release_2() {
    let made = GOLDEN_2.map(|(kind, seed, ..)| {
        let charter = Charter { generator: GeneratorVersion::V2, ..Charter::usual(kind, Seed(seed)) };
        let game = Game::begin(GameData::built_in(), &arrival(charter, None));
        (kind, seed, founding_hash(&game), layout_hash(&game))
    });
    assert!(made == GOLDEN_2, "{made:x?}");
}

#[test]
fn each_releases_codes_give_the_towns_that_they_gave() {
    assert_sample_codes(&GameData::built_in(), RELEASE_1_CODES, GeneratorVersion::V1);
    assert_sample_codes(&GameData::built_in(), RELEASE_2_CODES, GeneratorVersion::V2);
}

#[test]
fn new_ruins_supplies_constructions_and_names_change_none_of_them() {
    let data = GameData::with_patch(
        r#"(
            supplies: [(id: "jerky", name: "jerky", sprite: "supply_tin", does: Food, worth: 2, description: "Tough.")],
            ruins: [(id: "silo", name: "silo", sprite: "ruin_tanker", cover: 5, loot: [("jerky", 1)])],
            constructions: [(id: "bell", name: "Bell", sprite: "site_workshop", description: "Rings.", labour: 5, needs: [])],
            holdout: (finds: Add([("jerky", 50)]), chests: Add([("jerky", 3)]), themes: Add(["taiga"]), clutter: Add(["cactus"])),
            holdout_words: (citizens: Add(["Zed"])),
        )"#,
    );
    assert_golden(&data);
    assert_sample_codes(&data, RELEASE_1_CODES, GeneratorVersion::V1);

    // What is new is still there to be built, on a spare plot or outside the wall.
    let mut game = Game::begin(data, &arrival(Charter::usual(Small, Seed(1)), None));
    game.perform(ME, Build("bell".into(), 5));
    assert!(game.site_mut("bell").built);
}

#[test]
fn a_mods_whole_file_replaces_generator_1s_table() {
    let ruins = r#"[(id: "silo", name: "silo", sprite: "ruin_tanker", cover: 5, loot: [("wood", 1)])]"#;
    let data = GameData::load(&[("ruins.ron".into(), ruins.into())].into()).unwrap();
    let charter = Charter { generator: GeneratorVersion::V1, ..Charter::usual(Small, Seed(1)) };
    let game = Game::begin(data.into(), &arrival(charter, None));
    let ruins: Vec<&str> =
        game.state.zones.iter().filter_map(|zone| Some(zone.ruin.as_ref()?.name())).collect();
    assert_eq!(ruins, ["silo"; 7]);
}
