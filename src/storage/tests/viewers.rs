//! `viewers.txt`, as people type it and as programs export it.

use super::harness::Disk;
use crate::storage::viewers::Viewers;
use std::fs;

fn read(bytes: impl AsRef<[u8]>) -> Viewers {
    let disk = Disk::under("");
    fs::write(disk.home.path().join("viewers.txt"), bytes).unwrap();
    disk.home.viewers(40)
}

#[test]
fn an_exported_table_gives_its_first_column_with_no_header_at_signs_or_repeats() {
    let table = "Username|Followed at\n@alice|2024-01-01\n\"Smith, Bob\"|2024-01-02\n|\nALICE\n\n 李Жé |x";
    for delimiter in [",", "\t", ";"] {
        let plain = table.replace('|', delimiter);
        let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
        let utf_16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [plain.into_bytes(), windows.into_bytes(), utf_16] {
            let names = ["alice", "Smith, Bob", "李Жé"].map(String::from).into();
            assert_eq!(read(bytes), Viewers { names, notice: None });
        }
    }
}

#[test]
fn a_tables_header_is_found_below_a_title_and_picks_the_column() {
    assert_eq!(read("sep=,\nMy followers\n\nId,User name\n7,Ann\n8,Bob").names, ["Ann", "Bob"]);
    assert_eq!(read("Nick,subscriber\nBob,viewer").names, ["Nick", "Bob"]);
}

#[test]
fn only_the_first_line_of_a_plain_list_can_be_a_header() {
    assert_eq!(read("Ann\nName\nBo\"b\"").names, ["Ann", "Name", "Bo\"b\""]);
    assert_eq!(read("\n\"User Name\"\nAnn").names, ["Ann"]);
}

#[test]
fn a_bad_name_is_passed_over_with_a_notice_of_its_line() {
    let long = "n".repeat(41);
    for bad in [long.as_bytes(), b"gr\xfcn", b"@", b"a\x07b"] {
        let viewers = read([b"Ann\r\n\r\n", bad, b"\r\nBob"].concat());
        assert_eq!(viewers.names, ["Ann", "Bob"]);
        assert!(viewers.notice.as_ref().unwrap().contains("line 3 of viewers.txt"), "{viewers:?}");
    }
}

#[test]
fn names_past_those_that_are_wanted_are_not_looked_at() {
    let sound: String = (0..500).map(|number| format!("viewer{number}\n")).collect();
    let viewers = read(sound + &"n".repeat(41));
    assert_eq!((viewers.names.len(), viewers.notice), (40, None));
}

#[test]
fn a_missing_list_is_made_and_named() {
    let disk = Disk::new();
    assert_eq!(disk.home.viewers(40).notice.unwrap(), "There are no names in viewers.txt yet.");
    assert!(disk.home.path().join("viewers.txt").exists());
}
