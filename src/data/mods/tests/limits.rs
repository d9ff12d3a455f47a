//! Numbers that would stall or overflow the game.

use super::*;

#[test]
fn one_in_a_whole_file_is_refused_at_its_line() {
    for (file, from, to, cause) in [
        (
            "rules.ron",
            "groups: [(1, 13)",
            "groups: [(1, 4000000000)",
            "4000000000 is out of range in `groups`",
        ),
        ("generator.ron", "width: (6.3,", "width: (4000000000,", "expected from 2 to 12"),
        ("generator.ron", "meander: 7", "meander: -1e9", "expected from -200 to 200"),
        ("rules.ron", "night: 1.6", "night: NaN", "NaN is out of range"),
        ("towns.ron", "rung_luck: 0.2", "rung_luck: inf", "inf is out of range"),
        ("holdout.ron", "soul: 2", "soul: 0xffff_ffff", "expected from 0 to 10000"),
        ("items.ron", "\"2d6+1\"", "\"255d65535\"", "dice that roll at most 100000"),
        ("constructions.ron", "(\"wood\", 4)", "(\"wood\", 65535)", "in `needs`"),
    ] {
        let text = GameData::built_in_text(file);
        let line = text.lines().position(|line| line.contains(from)).expect(from) + 1;
        let edited = text.replacen(from, to, 1);
        let message = GameData::with_mods(vec![mod_of("a", &[(file, &edited)])]).err().expect(to).to_string();
        assert!(message.starts_with(&format!("{file}:{line}: ")) && message.contains(cause), "{message}");
    }
}

#[test]
fn so_is_one_in_a_patch_however_it_is_wrapped() {
    for patch in [
        "(rules: (life: (groups: [(1, 1),\n(2, 1001)])))",
        "(rules: (life: (groups: Add([\n(99, 1001)]))))",
        "(classes: [(id: \"mage\", magic: Some(Magic(school: Arcane, stat: Wits,\nmana: (1, 1e9))))])",
    ] {
        let message = refusal_of(patch);
        assert!(message.starts_with("a.patch.ron:2: ") && message.contains("out of range"), "{message}");
    }
    let names: String = (0..=10_000).map(|number| format!("\"{number}\",")).collect();
    assert!(refusal_of(&format!("(names: (heroes: [{names}]))")).contains("at most 10000 items"));
    assert!(refusal_of(&format!("({})", " ".repeat(1 << 20))).contains("at most 1 MiB"));
}

#[test]
fn a_huge_number_that_does_no_harm_is_allowed() {
    let data = GameData::with_patch("(rules: (hero: (pack_lines: 4000000000, fuel: 999999999)))");
    assert_eq!(data.rules.hero.pack_lines, 4_000_000_000);
}
