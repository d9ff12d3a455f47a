use super::sprite_text::{self, Palette};
use super::*;

/// Replaces the first `from` in a file, and expects loading to blame that line for `cause`.
#[track_caller]
fn assert_blamed(file: &str, (from, to): (&str, &str), cause: &str) {
    let text = GameData::built_in_text(file);
    let line = text.lines().position(|line| line.contains(from)).expect("the text to replace") + 1;
    let files = [(file.to_string(), text.replacen(from, to, 1))];
    let message = GameData::load(&files.into()).err().expect("an error").to_string();
    assert!(message.starts_with(&format!("{file}:{line}: ")) && message.contains(cause), "{message}");
}

#[test]
fn the_built_in_data_loads_with_its_references_linked() {
    let data = GameData::built_in();
    assert_eq!(data.grounds[&data.generator.parts.road].kind, TileKind::Road);
    assert_eq!(data.features[&data.generator.parts.stair].kind, Some(TileKind::WayDown));
    assert_eq!(data.countries[&data.generator.lakes.country].terrain, Terrain::Ocean);
}

#[test]
fn a_replacement_file_is_read_instead_of_the_built_in_one() {
    let grounds = GameData::built_in_text("grounds.ron");
    let files = [("grounds.ron".to_string(), grounds.replacen("\"bare rock\"", "\"living rock\"", 1))];
    let data = GameData::load(&files.into()).unwrap();
    assert_eq!(data.grounds[data.grounds.find("bedrock").unwrap()].name, "living rock");
}

#[test]
fn a_syntax_error_gives_file_line_and_cause() {
    assert_blamed("grounds.ron", ("(id: \"peat\",", "(id: \"peat\""), "comma");
}

#[test]
fn a_misspelt_field_gives_file_line_and_cause() {
    assert_blamed("grounds.ron", ("kind: Slow", "knid: Slow"), "knid");
}

#[test]
fn an_unknown_id_gives_file_line_and_cause() {
    let edit = ("turf: \"tundra\"", "turf: \"custard\"");
    assert_blamed("countries.ron", edit, "there is no ground called \"custard\"");
}

#[test]
fn a_missing_sprite_gives_file_line_and_cause() {
    let edit = ("sprite: \"birch\"", "sprite: \"undrawn\"");
    assert_blamed("features.ron", edit, "there is no sprite called \"undrawn\"");
}

#[test]
fn a_duplicate_id_gives_file_line_and_cause() {
    let twins = "(id: \"twin\", name: \"a\"), (id: \"twin\", name: \"b\"), (id: \"maple\",";
    assert_blamed("features.ron", ("(id: \"maple\",", twins), "\"twin\" is defined twice");
}

#[test]
fn a_malformed_value_gives_file_line_and_cause() {
    assert_blamed("grounds.ron", ("\"453f45\"", "\"grey\""), "\"grey\" is not a colour");
    assert_blamed("countries.ron", ("(84, 100)", "(100, 84)"), "runs backwards");
    assert_blamed("generator.ron", ("margin: 3", "margin: 0"), "at least 2 blocks");
}

#[test]
fn mistakes_in_the_adventures_content_give_file_line_and_cause() {
    assert_blamed("items.ron", ("\"2d6+1\"", "\"2x6\""), "\"2x6\" is not dice");
    assert_blamed(
        "creatures.ron",
        ("sprite: \"boar\"", "sprite: \"bore\""),
        "there is no sprite called \"bore\"",
    );
    assert_blamed(
        "creatures.ron",
        ("dungeons: [\"mine\"]", "dungeons: [\"yours\"]"),
        "there is no dungeon called \"yours\"",
    );
    assert_blamed("classes.ron", ("(\"mace\", 1)", "(\"maze\", 1)"), "there is no item called \"maze\"");
    assert_blamed("spells.ron", ("Teleport(8)", "Teleprot(8)"), "Teleprot");
}

#[test]
fn an_unknown_id_is_blamed_on_its_own_entry_though_the_word_comes_earlier() {
    assert_blamed("creatures.ron", ("keeps: \"tomb\"", "keeps: \"villager\""), "no dungeon called");
}

#[test]
fn a_layout_that_cannot_be_entered_or_does_not_fit_is_named() {
    let blamed = |edit, cause| assert_blamed("settlements.ron", edit, cause);
    blamed(("door: \"outland_door\"", "door: \"lead_wall\""), "the room homestead cannot be entered");
    blamed(("floor: \"outland_carpet\"", "floor: \"lava\""), "the room temple cannot be entered");
    blamed(("shack_size: (2, 2)", "shack_size: (1, 2)"), "the layout of villages cannot be entered");
    blamed(("shacks: (1, 5)", "shacks: (1, 9)"), "the layout of villages does not fit");
    blamed(("size: ((4, 6), (4, 6))", "size: ((4, 6), (4, 60))"), "the layout of towers does not fit");
    blamed(("rooms: (1, 7)", "rooms: (1, 70)"), "the layout of homesteads does not fit");
}

#[test]
fn more_dungeons_than_there_are_ids_for_are_refused() {
    let rest = r#"name: "Pit", description: "", depths: (1, 2), terrain: Forest, mouth: "mouth_hollow", countries: []"#;
    let pits: String = (0..=Dungeon::MOST).map(|number| format!("(id: \"pit_{number}\", {rest}),")).collect();
    let message = GameData::load(&[("dungeons.ron".to_string(), format!("[{pits}]"))].into()).err().unwrap();
    assert!(message.to_string().ends_with("there can be at most 128 dungeons"), "{message}");
}

#[test]
fn a_danger_level_with_no_creatures_is_named() {
    let text = GameData::built_in_text("creatures.ron").replace("level: 12,", "level: 13,");
    let message = GameData::load(&[("creatures.ron".to_string(), text)].into()).err().unwrap().to_string();
    assert!(
        message.starts_with("creatures.ron:") && message.ends_with("danger level 12 has no creatures"),
        "{message}"
    );
}

#[test]
fn there_is_as_much_content_as_promised() {
    let data = GameData::built_in();
    let uniques = data.species.iter().filter(|(_, it)| it.unique).count();
    let counts = [
        data.species.len(),
        uniques,
        data.items.len(),
        data.egos.len(),
        data.artifacts.len(),
        data.spells.len(),
        data.mutations.len(),
    ];
    assert!(
        counts.iter().zip([160, 26, 160, 25, 20, 48, 24]).all(|(&count, least)| count >= least),
        "{counts:?}"
    );
    for level in 1..=60 {
        let kinds = data.species.iter().filter(|(_, it)| it.level == level).count();
        assert!(kinds >= 2, "level {level} has {kinds}");
    }
    let in_a_book = |spell| data.items.iter().any(|(_, item)| item.spells.iter().any(|it| it.id() == spell));
    assert!(data.spells.iter().all(|(spell, _)| in_a_book(spell)));
}

#[test]
fn a_repeated_place_name_gives_file_line_and_cause() {
    let edit = ("\"Cobblewick\"", "\"Twinby\", \"Twinby\"");
    assert_blamed("names.ron", edit, "\"Twinby\" is listed twice");
}

#[test]
fn too_few_names_for_the_largest_world_is_an_error() {
    let files = [("names.ron".to_string(), r#"(peopled: ["A"], fallen: ["B"], heroes: ["C"])"#.to_string())];
    let message = GameData::load(&files.into()).err().unwrap().to_string();
    assert_eq!(message, "names.ron:1: the largest world needs 48 peopled names, and there are 1");
}

fn sprites(text: &str) -> Result<Vec<sprite_text::Sprite>, String> {
    let palette = Palette::parse("# outline\nk 000000\nR ff0000\nU 0000ff").unwrap();
    let mut sprites = Vec::new();
    sprite_text::parse(text, &palette, &mut sprites).map_err(|mistake| mistake.to_string())?;
    Ok(sprites)
}

#[test]
fn sprite_text_is_painted_outlined_and_recoloured() {
    let [dot, blue] = &sprites("== dot\nR..\n\n== blue = dot R>U").unwrap()[..] else {
        panic!("two sprites")
    };
    assert_eq!((dot.name.as_str(), dot.width, dot.height), ("dot", 3, 1));
    assert_eq!(dot.pixels, [[255, 0, 0, 255], [0, 0, 0, 255], [0; 4]]);
    assert_eq!(blue.pixels[0], [0, 0, 255, 255]);
}

/// `build.rs` puts the file's name before each.
#[test]
fn malformed_sprite_text_gives_line_and_cause() {
    for (text, message) in [
        ("RR", "1: expected a header such as `== name`"),
        ("== a\nRR\n# note\nR", "4: this row has 1 pixels and the first has 2"),
        ("== a\nRz", "2: 'z' is not in the palette"),
        ("== a\nR\n== b", "3: `b` has no rows"),
        ("== a\nR\n== a\nR", "3: `a` is drawn twice"),
        ("== Oak", "1: a name is lower case letters, digits and `_`"),
        ("== a = b", "1: `b` is not drawn earlier in this file"),
        ("== a\nR\n== b = a RU", "3: expected a swap such as `R>U`, found `RU`"),
        ("== a shiny", "1: expected `soft`, `plain` or `= other` after `a`"),
    ] {
        assert_eq!(sprites(text).err().as_deref(), Some(message));
    }
}

#[test]
fn a_malformed_palette_gives_line_and_cause() {
    let error = |text| Palette::parse(text).err().unwrap().to_string();
    assert_eq!(error("k 000000\nR red"), "2: expected a letter and six hex digits");
    assert_eq!(error("k 000000\n\nk ffffff"), "3: 'k' is defined twice");
}

#[test]
fn an_article_goes_by_the_sound_of_its_noun() {
    let named = ["usury wraith", "unpaid halberdier", "wolf"].map(super::words::with_article);
    assert_eq!(named, ["a usury wraith", "an unpaid halberdier", "a wolf"]);
}
