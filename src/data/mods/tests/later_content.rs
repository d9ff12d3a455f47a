//! Whatever a later release adds in built-in patches, a mod that loaded before still loads.

use super::*;
use crate::data::{GeneratorVersion, MAX_SITES};

const ADDITIONS: &str = include_str!("additions.patch.ron");

/// As a release with these built-in patches would load a mod of these files.
fn load(patches: &[&'static str], files: &[(&str, &str)]) -> Result<GameData, String> {
    let names = ["a.patch.ron", "b.patch.ron", "c.patch.ron", "d.patch.ron"];
    let patches: Vec<_> = names.into_iter().zip(patches.iter().copied()).collect();
    let mods = if files.is_empty() { Vec::new() } else { vec![mod_of("old", files)] };
    GameData::from_sources(Sources::new(&patches, mods)).map_err(|error| error.to_string())
}

fn release_1_file(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/samples/release-1-data/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn it_is_laid_over_a_mods_whole_files() {
    let data = load(&[ADDITIONS], &[("creatures.ron", &release_1_file("creatures.ron"))]).unwrap();
    assert_eq!(creature(&data, "new_beast").level, 1);
    assert_eq!(data.warnings, [""; 0]);
}

#[test]
fn an_entry_that_names_what_the_mod_lacks_is_left_out_and_so_is_one_that_names_it() {
    let patch = r#"(
        spells: [(id: "gust", name: "Gust", description: "", sprite: "solid", school: Wild, level: 1, mana: 1,
                  power: (Bolt, [Push(1)]))],
        books: [
            (id: "tome", name: "Tome", description: "", category: Book, sprite: "solid", level: 1, price: 1, weight: 1,
             spells: ["flying_tack"]),
            (id: "leaflet", name: "Leaflet", description: "", category: Book, sprite: "solid", level: 1, price: 1, weight: 1,
             spells: ["gust"]),
        ],
        artifacts: [(id: "first_tome", name: "", description: "", kind: "tome", sprite: "solid", level: 1, price: 1, plus: 0,
                     perks: [])],
    )"#;
    assert!(load(&[patch], &[]).unwrap().artifacts.find("first_tome").is_some());

    let [spells, books] =
        ["spells.ron", "books.ron"].map(|it| release_1_file(it).replace("\"flying_tack\"", "\"tack\""));
    let data = load(&[patch], &[("spells.ron", &spells), ("books.ron", &books)]).unwrap();
    assert!(data.items.find("tome").is_none() && data.artifacts.find("first_tome").is_none());
    assert!(data.items.find("leaflet").is_some());
    assert_eq!(data.for_generator(GeneratorVersion::V1).items.find("leaflet"), data.items.find("leaflet"));
    assert!(data.warnings.len() == 1 && data.warnings[0].contains("a.patch.ron"), "{:?}", data.warnings);
}

#[test]
fn it_never_changes_what_a_mods_whole_file_says() {
    let patch = r#"(rules: (skyline: 9), creatures: [(id: "wolf", speed: 399, unique: true), (id: "gone", speed: 50)])"#;
    let files =
        [("rules.ron", &*release_1_file("rules.ron")), ("creatures.ron", &*release_1_file("creatures.ron"))];
    let data = load(&[patch], &files).unwrap();
    let wolf = creature(&data, "wolf");
    assert!(data.rules.skyline == 3 && wolf.speed < 399 && !wolf.unique);
}

#[test]
fn its_changes_reach_play_but_not_generator_1() {
    let data = load(&["(rules: (loot: (vault: 100)))"], &[]).unwrap();
    assert_eq!(
        (data.rules.loot.vault, data.for_generator(GeneratorVersion::V1).rules.loot.vault),
        (100.0, 50.0)
    );
}

/// A `constructions.ron` with no room left, and a patch that adds to it.
fn full_table_and_one_more() -> (String, &'static str) {
    let site = |id: &str| {
        format!(r#"(id: "{id}", name: "", description: "", sprite: "solid", labour: 1, needs: []),"#)
    };
    let file = release_1_file("constructions.ron");
    let more: String = (file.matches("(id: ").count()..MAX_SITES).map(|it| site(&it.to_string())).collect();
    let full = file.replacen("\n[", &format!("\n[{more}"), 1);
    (full, format!("(constructions: [{}])", site("one_too_many")).leak())
}

#[test]
fn a_patch_that_overfills_a_mods_table_is_left_out_and_the_others_are_kept() {
    let (full, one_more) = full_table_and_one_more();
    let data = load(&[one_more, ADDITIONS], &[("constructions.ron", &full)]).unwrap();
    assert_eq!(data.holdout.constructions.len(), MAX_SITES);
    assert!(data.species.find("new_beast").is_some());
}

#[test]
fn a_mod_that_needs_one_patch_and_has_no_room_for_the_next_loads() {
    let (full, one_more) = full_table_and_one_more();
    let files =
        [("constructions.ron", &*full), ("old.patch.ron", r#"(creatures: [(id: "new_beast", speed: 50)])"#)];
    assert!(load(&[], &files).is_err());
    for patches in [[ADDITIONS, one_more, "()", "()"], ["()", "()", ADDITIONS, one_more]] {
        let data = load(&patches, &files).unwrap();
        assert_eq!((creature(&data, "new_beast").speed, data.holdout.constructions.len()), (50, MAX_SITES));
    }
}

#[test]
fn a_mistake_in_it_is_an_error_with_no_mod_and_hides_none_of_a_mods() {
    let error = load(&["(creatures: [\n(id: \"gone\", speed: 50)])"], &[]).err().unwrap();
    assert!(error.starts_with("a.patch.ron:2: "), "{error}");
    let roles = "(\nden: \"denn\", settler: \"settler\")";
    let error = load(&[ADDITIONS], &[("roles.ron", roles)]).err().unwrap();
    assert!(error.starts_with("roles.ron:2: "), "{error}");
}

/// Guards real later content too: this mod has none of the ids that it could name.
#[test]
fn a_mod_that_renames_every_entry_of_release_1_loads() {
    let folder = format!("{}/tests/samples/release-1-data", env!("CARGO_MANIFEST_DIR"));
    let names = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let texts: Vec<(String, String)> = names.map(|name| (name.clone(), release_1_file(&name))).collect();
    let sprites = &GameData::built_in().sprites;
    let ids: std::collections::BTreeSet<&str> = (texts.iter())
        .flat_map(|(_, text)| text.split("id: \"").skip(1).map(|rest| rest.split('"').next().unwrap()))
        .collect();
    let rename = |piece: &str| if ids.contains(piece) { format!("my_{piece}") } else { piece.into() };
    let renamed = || {
        let mut renamed = Mod::default();
        for (name, text) in &texts {
            renamed.texts.insert(name.clone(), text.split('"').map(rename).collect::<Vec<_>>().join("\""));
        }
        for id in ids.iter().filter(|id| sprites.find(id).is_some()) {
            renamed.tiles.insert(format!("my_{id}"), image::RgbaImage::new(16, 16));
        }
        vec![renamed]
    };
    assert!(GameData::with_mods(renamed()).unwrap().species.find("my_wolf").is_some());
    let data = GameData::from_sources(Sources::new(&[("later.patch.ron", ADDITIONS)], renamed())).unwrap();
    assert!(data.species.find("wolf").is_none() && data.species.find("my_wolf").is_some());
}
