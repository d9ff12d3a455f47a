//! Comparing what a sample gives today with what the release that made it gave.

use crate::common::{Home, list};
use flate2::read::GzDecoder;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs::File;

/// The state of a home's newest save, as RON.
pub fn saved_state(home: &Home) -> String {
    let save = home.named("save-").into_iter().max_by_key(|it| (it.as_os_str().len(), it.clone())).unwrap();
    let text = std::io::read_to_string(GzDecoder::new(File::open(save).unwrap())).unwrap();
    text.split_once("state:").unwrap().1.into()
}

/// How often each string, number and variant's name occurs. Field names are left out.
fn values_of(ron: &str) -> BTreeMap<&str, u32> {
    let mut counts = BTreeMap::new();
    for word in ron.split(|letter: char| "()[]{},:".contains(letter)) {
        let is_field_name = word.starts_with(|letter: char| letter.is_ascii_lowercase());
        if !is_field_name && !["", "Some", "None"].contains(&word) {
            *counts.entry(word).or_default() += 1;
        }
    }
    counts
}

/// A later release may add to what it saves and move it about, but must keep every value.
#[track_caller]
pub fn assert_values_kept(name: &str, new: &str, old: &str) {
    let new = values_of(new);
    for (value, count) in values_of(old) {
        let kept = new.get(value).copied().unwrap_or(0);
        assert!(kept >= count, "{name} had {value} {count} times, and has it {kept} times");
    }
}

/// Whether `new` has all that `old` has. Objects may have gained keys, and lists may be in another order.
fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| includes(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && old.iter().all(|old| new.iter().any(|new| includes(new, old)))
        }
        _ => new == old,
    }
}

#[track_caller]
pub fn assert_same_reply(new: &Value, old: &Value) {
    for (key, old) in old.as_object().unwrap() {
        // The hash is of the stored form, which each format changes.
        assert!(key == "hash" || includes(&new[key], old), "{key} was {old}, and is {}", new[key]);
    }
    let names = |reply: &Value| {
        let pack = reply.get("pack").map_or(&[][..], list);
        pack.iter().map(|it| it["name"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(names(new), names(old), "scripts name items by their place in the pack");
}
