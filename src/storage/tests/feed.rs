//! Replacing the feed's files while other programs use them.

use super::harness::Disk;
use crate::storage::Bulletin;
use crate::storage::feed::FeedFolder;
use image::RgbaImage;
use serde_json::json;
use std::fs;

fn bulletin() -> Bulletin {
    Bulletin {
        status: json!({ "place": "Goodmorrow", "gold": 7 }),
        citizens: json!({}),
        map: Box::new(|| RgbaImage::new(1, 1)),
    }
}

/// A folder in a file's place cannot be replaced on any system, just as an open file cannot on Windows.
#[test]
fn a_file_that_is_busy_for_a_moment_is_tried_again_and_holds_up_no_other() {
    let disk = Disk::new();
    let place = disk.home.path().join("feed/place.txt");
    fs::create_dir_all(&place).unwrap();
    let mut feed = FeedFolder::new(&disk.home);

    let failure = feed.publish(bulletin(), || ()).unwrap_err().to_string();
    assert!(failure.starts_with("cannot write feed/place.txt: "), "{failure}");
    assert_eq!(fs::read(place.with_file_name("gold.txt")).unwrap(), b"7");

    feed.publish(bulletin(), || fs::remove_dir(&place).unwrap()).unwrap();
    assert_eq!(fs::read(&place).unwrap(), b"Goodmorrow");
    assert_eq!(fs::read_dir(place.parent().unwrap()).unwrap().count(), 11, "no temporary file is left");
}

#[cfg(unix)]
#[test]
fn its_files_get_the_permissions_of_any_other_new_file() {
    let disk = Disk::new();
    FeedFolder::new(&disk.home).publish(bulletin(), || ()).unwrap();
    let ordinary = disk.root.path().join("ordinary");
    fs::write(&ordinary, "").unwrap();
    let permissions = |path| fs::metadata(path).unwrap().permissions();
    assert_eq!(permissions(disk.home.path().join("feed/status.json")), permissions(ordinary));
}
