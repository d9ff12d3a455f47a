//! Mods that add and change single entries, alone and together.

use super::*;
use crate::data::mods::patch;
use crate::data::mods::sources::{BUILT_IN_PATCHES, Sources};
use crate::data::{Cue, GeneratorVersion, Status};
use std::collections::BTreeSet;

#[test]
fn two_mods_that_each_add_a_creature_both_load() {
    let hounds = format!("(creatures: [{HOUND}])");
    let hares = hounds.replace("hound", "hare");
    let mods = vec![mod_of("a", &[("new.patch.ron", &hounds)]), mod_of("b", &[("new.patch.ron", &hares)])];
    let data = GameData::with_mods(mods).unwrap();
    assert_eq!(data.species.len(), GameData::built_in().species.len() + 2);
    assert_eq!(
        [&creature(&data, "fen_hound").name, &creature(&data, "fen_hare").name],
        ["fen hound", "fen hare"]
    );
    assert_eq!(data.warnings, [""; 0]);
}

#[test]
fn a_change_keeps_the_other_fields_and_the_last_mod_wins() {
    let mods = vec![
        mod_of("a", &[("a.patch.ron", r#"(creatures: [(id: "wolf", speed: 150, health: 77)])"#)]),
        mod_of(
            "b",
            &[("b.patch.ron", r#"(creatures: [(id: "wolf", speed: 160), (id: "plumach", health: 9)])"#)],
        ),
    ];
    let data = GameData::with_mods(mods).unwrap();
    let wolf = creature(&data, "wolf");
    assert_eq!((wolf.speed, wolf.health), (160, 77));
    assert_eq!(wolf.description, creature(&GameData::built_in(), "wolf").description);
    assert_eq!(creature(&data, "plumach").health, 9, "one of another file of the same table");
}

#[test]
fn a_patch_applies_over_another_mods_whole_file_in_either_order() {
    let rules = GameData::built_in_text("rules.ron").replace("skyline: 3", "skyline: 1");
    let whole = || mod_of("whole", &[("rules.ron", &rules)]);
    let patch = || mod_of("patch", &[("a.patch.ron", "(rules: (life: (townsfolk: 1)))")]);
    for mods in [vec![whole(), patch()], vec![patch(), whole()]] {
        let rules = GameData::with_mods(mods).unwrap().rules;
        assert_eq!((rules.skyline, rules.life.townsfolk, rules.day_sight), (1, 1, 34));
    }
}

#[test]
fn every_shape_of_value_can_be_patched() {
    let built_in = GameData::built_in();
    let data = GameData::with_patch(
        r#"#![enable(implicit_some)]
        (
            names: (heroes: Add(["Zed"])), /* a comment */
            rules: (order: [(255, "Calm")], trade: (rungs: ((), (level: 19), (), ()))),
            statuses: [(status: Blind, word: "sightless")],
            manual: (hints: {"hurt": "Ow.", "new": "New."}, pages: [(title: "Fens", text: ["Wet."])]),
            sounds: (cues: [(Step, (peak: 0.5))]),
            creatures: [(id: "wolf", immune: Add([Blind]))],
            kit: (),
        )"#,
    );
    assert_eq!(data.names.heroes, [&built_in.names.heroes[..], &["Zed".into()]].concat());
    assert_eq!(data.rules.order_word(0), "Calm");
    assert_eq!(data.rules.trade.rungs.each_ref().map(|rung| rung.level), [8, 19, 30, 44]);
    assert_eq!(data.status(Status::Blind).word, "sightless");
    assert_eq!([&data.manual.hints["hurt"], &data.manual.hints["new"]], ["Ow.", "New."]);
    assert_eq!(data.manual.hints["enemy"], built_in.manual.hints["enemy"]);
    assert_eq!(data.manual.pages.len(), built_in.manual.pages.len() + 1);
    assert_eq!(data.sounds.cues[Cue::Step as usize].1.peak, 0.5);
    assert_eq!(creature(&data, "wolf").immune, [Status::Blind]);
}

#[test]
fn a_copy_of_any_whole_file_is_a_patch_that_changes_nothing() {
    let sections = GameData::file_names()
        .map(|file| format!("{}: {}\n,", file.trim_end_matches(".ron"), GameData::built_in_text(file)));
    let data = GameData::with_patch(&format!("({})", sections.collect::<String>()));
    let counts = |data: &GameData| {
        [
            data.species.len(),
            data.items.len(),
            data.towns.yards.len(),
            data.names.fallen.len(),
            data.manual.pages.len(),
        ]
    };
    assert_eq!(counts(&data), counts(&GameData::built_in()));
    assert_eq!(data.warnings, [""; 0]);
}

#[test]
fn a_mistake_in_a_patch_gives_its_own_file_line_and_cause() {
    let hound = |from, to| format!("(creatures: [\n{}])", HOUND.replace(from, to));
    for (patch, line, cause) in [
        ("(rules: (\nskyline: 1\nday_sight: 9))".into(), 3, "comma"),
        ("(\n\nrulez: ())".into(), 3, "there is no rulez.ron to patch"),
        ("(rules: (\nskyline:\u{a0}1))".into(), 2, "no-break space"),
        ("(roles: (\nden: “den”))".into(), 2, "curly quote"),
        ("\n[]".into(), 2, "a patch names the files"),
        ("(rules: (life: (\n\nnite: 2)))".into(), 3, "nite"),
        ("(rules: (\nskyline: \"far\"))".into(), 2, "integer"),
        ("(rules: (\nskyline: Add([1])))".into(), 2, "integer"),
        ("(rules: (\n\nslow_step: 5))".into(), 3, "at least 100"),
        ("(creatures: [\n(id: \"wolff\", speed: 9)])".into(), 2, "missing field"),
        ("(creatures: [\n\n(id: \"wolf\", speed: 9)])".into(), 3, "a speed of 10 to 400"),
        ("(creatures: [(id: \"wolf\",\nsprite: \"wulf\")])".into(), 2, "no sprite called \"wulf\""),
        (hound("grotto", "grot"), 3, "no dungeon called \"grot\""),
        (hound("Swamp", "Swomp"), 3, "Swomp"),
        ("(names: (peopled: Add([\"Newtown\",\n\"Amberwick\"])))".into(), 2, "listed twice"),
    ] {
        let message = refusal_of(&patch);
        assert!(
            message.starts_with(&format!("a.patch.ron:{line}: ")) && message.contains(cause),
            "{patch}\n{message}"
        );
    }
}

#[test]
fn a_mistake_in_a_whole_file_keeps_its_line_under_a_patch_and_names_its_mod() {
    let text = GameData::built_in_text("creatures.ron").replacen("sprite: \"boar\"", "sprite: \"bore\"", 1);
    let line = text.lines().position(|line| line.contains("\"bore\"")).unwrap() + 1;
    let patch = format!("(creatures: [{HOUND}])");
    let mods = vec![mod_of("a", &[("creatures.ron", &text)]), mod_of("b", &[("b.patch.ron", &patch)])];
    let message = GameData::with_mods(mods).err().unwrap().to_string();
    assert!(message.starts_with(&format!("a/creatures.ron:{line}: ")), "{message}");
}

#[test]
fn a_whole_file_can_name_what_a_patch_adds_even_for_generator_1() {
    let settlements = GameData::built_in_text("settlements.ron").replace("\"plumach\"", "\"fen_hound\"");
    let patch = format!("(creatures: [{HOUND}])");
    let data =
        GameData::with_mods(vec![mod_of("a", &[("settlements.ron", &settlements), ("a.patch.ron", &patch)])]);
    let data = data.unwrap();
    let frozen = data.for_generator(GeneratorVersion::V1);
    assert_eq!(frozen.species.find("fen_hound"), data.species.find("fen_hound"));
    assert!(frozen.species.iter().all(|(_, it)| it.id != "fen_hound"));
}

#[test]
fn files_that_nothing_reads_are_named() {
    let peoples = GameData::built_in_text("peoples.ron");
    let mut first = mod_of("a", &[("peoples.ron", peoples)]);
    first.other_files.push("peoples.ron.txt".into());
    for sprite in ["wolf", "oak_9", "wulf"] {
        first.tiles.insert(sprite.into(), image::RgbaImage::new(16, 16));
    }
    let data = GameData::with_mods(vec![first, mod_of("b", &[("peoples.ron", peoples)])]).unwrap();
    let unused: Vec<_> = data.warnings.iter().map(|it| it.split_once(" is unused: ").unwrap().0).collect();
    assert_eq!(unused, ["a/peoples.ron.txt", "a/peoples.ron", "a/wulf.png"]);
}

#[test]
fn an_addition_that_generator_1_never_picks_is_named() {
    let data = GameData::with_patch(
        "(\nvaults: [(id: \"cell\", from_depth: 1, rows: [\"#+#\", \"#$#\", \"###\"])])",
    );
    let [notice] = &data.warnings[..] else { panic!("{:?}", data.warnings) };
    assert!(notice.starts_with("test.patch.ron:2: generator 1 never picks"), "{notice}");
}

#[test]
fn a_mod_is_known_by_its_text_whatever_its_line_ends() {
    let info =
        |file, text: &str| GameData::with_mods(vec![mod_of("a", &[(file, text)])]).unwrap().mods.remove(0);
    let patch = "(rules: (\nskyline: 1))\n";
    assert_eq!(info("a.patch.ron", patch), info("a.patch.ron", &patch.replace('\n', "\r\n")));
    assert_ne!(info("a.patch.ron", patch), info("a.patch.ron", &patch.replace('1', "2")));
    assert_eq!(GameData::built_in().mods, []);

    let edited = |file, from, to| info(file, &GameData::built_in_text(file).replace(from, to)).changes_land;
    assert!(
        edited("generator.ron", "count: 10", "count: 9") && edited("rules.ron", "vault: 50", "vault: 60")
    );
    assert!(!edited("generator.ron", "\n", "\r\n") && !edited("rules.ron", "skyline: 3", "skyline: 1"));
    let patched = |text| info("a.patch.ron", text).changes_land;
    assert!(patched("(generator: (rivers: (count: 9)))") && patched("(rules: (loot: (vault: 60)))"));
    assert!(!patched(patch) && !patched(r#"(interiors: [(id: "barrow", plans: Add([Caverns]))])"#));
}

/// The second would silently change the first.
#[test]
fn no_two_built_in_patches_define_the_same_entry() {
    let sources = Sources::new(BUILT_IN_PATCHES, Vec::new());
    let mut defined = BTreeSet::new();
    for section in sources.patches().flat_map(|source| patch::sections(source).unwrap()) {
        for entry in section.node.children() {
            if let (Some(id), Some(_)) = (entry.node.field("id"), entry.node.field("name")) {
                assert!(defined.insert((section.file.clone(), id.text)), "{} in {}", id.text, section.file);
            }
        }
    }
    assert!(defined.len() > 200);
}
