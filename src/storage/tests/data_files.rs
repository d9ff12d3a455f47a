//! Files that people edit by hand.

use crate::data::GameData;
use crate::storage::{LARGEST_FILE, load_data};
use std::fs;
use tempfile::TempDir;

/// The built-in rules with a word changed, to show that the file was read and read rightly.
fn rules() -> String {
    include_str!("../../../lib/gamedata/rules.ron").replace("\r\n", "\n").replace("Orderly", "Ruhig ü 李")
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

/// The file must be left as it was.
fn load(name: &str, bytes: &[u8]) -> Result<GameData, String> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    let loaded = load_data(&[folder.path().into()]).map_err(|error| error.to_string());
    assert!(fs::read(folder.path().join(name)).unwrap() == bytes);
    loaded
}

#[test]
fn a_data_file_may_have_a_byte_order_mark_crlf_or_utf_16() {
    for bytes in encodings(&rules()) {
        assert_eq!(load("rules.ron", &bytes).unwrap().rules.order_word(0), "Ruhig ü 李");
    }
}

#[test]
fn so_may_a_patch_and_its_name_may_be_in_capitals() {
    for bytes in encodings("// Quiet.\n(rules: (\n order: [(255, \"Ruhig ü 李\")], // everywhere\n))") {
        assert_eq!(load("Calm.PATCH.ron", &bytes).unwrap().rules.order_word(40), "Ruhig ü 李");
    }
}

#[test]
fn a_mistake_gives_file_line_and_cause_in_every_encoding() {
    let text = rules().replace("day_sight:", "day_site:");
    let line = text.lines().position(|line| line.contains("day_site")).unwrap() + 1;
    for bytes in encodings(&text) {
        let error = load("rules.ron", &bytes).err().unwrap();
        assert!(error.starts_with(&format!("rules.ron:{line}: ")) && error.contains("day_site"), "{error}");
    }
}

#[test]
fn a_file_in_an_old_code_page_is_refused_at_its_line() {
    let error = load("rules.ron", b"// one\n// gr\xfcn\n()").err().unwrap();
    assert!(error.contains("rules.ron:2: ") && error.contains("UTF-8"), "{error}");
}

#[test]
fn a_misspelt_file_name_is_refused_and_other_kinds_of_file_are_named_as_unused() {
    let error = load("rulez.ron", b"()").err().unwrap();
    assert!(error.contains("rulez.ron") && error.contains("rules.ron"), "{error}");
    let notices = load("peoples.ron.txt", b"[]").unwrap().warnings;
    assert!(notices.len() == 1 && notices[0].starts_with("peoples.ron.txt is unused"), "{notices:?}");
    assert_eq!(load(".DS_Store", b"").unwrap().warnings, [""; 0]);
}

#[test]
fn a_data_file_over_64_mib_is_refused() {
    let folder = TempDir::new().unwrap();
    fs::File::create(folder.path().join("rules.ron")).unwrap().set_len(LARGEST_FILE + 1).unwrap();
    let error = load_data(&[folder.path().into()]).err().unwrap().to_string();
    assert!(error.contains("rules.ron") && error.contains("64 MiB"), "{error}");
}
