//! What a mod does, and does not do, to the worlds of generator 1.

use super::patch::EditKind;
use super::reader::{MetEdit, Reader};
use super::sources::{Source, Sources};
use crate::data::{GameData, parse};
use serde::Deserialize;

/// The files that land, places and floors are made from.
const LAND_FILES: [&str; 12] = [
    "countries.ron",
    "dungeons.ron",
    "features.ron",
    "generator.ron",
    "grounds.ron",
    "interiors.ron",
    "names.ron",
    "premises.ron",
    "settlements.ron",
    "styles.ron",
    "towns.ron",
    "vaults.ron",
];

/// What generator 2 adds to floors and to the land. It reads these with all that patches add.
const GENERATOR_2_FILES: [&str; 4] =
    ["dungeon_rules.ron", "lairs.ron", "set_pieces.ron", "points_of_interest.ron"];

/// Tables whose entries are used only where another value names them, so generator 1 can use one that a patch adds.
const NAMED_ONLY: [&str; 3] = ["features.ron", "grounds.ron", "styles.ron"];

/// The one number in `rules.ron` that moves a floor's walls.
#[derive(PartialEq, Deserialize)]
struct VaultChance {
    vault: f32,
}

/// Whether a mod's file may change the land. `frozen` has read generator 1's view.
pub fn is_changed_by(source: &Source, frozen: &Reader) -> bool {
    let patches_generator_2 =
        |it: &MetEdit| it.edit.source == source.index && GENERATOR_2_FILES.contains(&it.file.as_str());
    if GENERATOR_2_FILES.contains(&source.name.as_str()) || frozen.met.iter().any(patches_generator_2) {
        return true;
    }
    if source.is_patch() {
        let mut changes =
            frozen.met.iter().filter(|it| it.edit.source == source.index && it.edit.kind == EditKind::Change);
        return changes.any(|it| {
            LAND_FILES.contains(&it.file.as_str()) || it.file == "rules.ron" && it.field == "vault"
        });
    }
    let built_in = GameData::built_in_text(&source.name);
    if source.name == "rules.ron" {
        return vault_chance(&source.text) != vault_chance(built_in);
    }
    LAND_FILES.contains(&source.name.as_str()) && source.text.lines().ne(built_in.lines())
}

fn vault_chance(rules: &str) -> Option<VaultChance> {
    #[derive(Deserialize)]
    struct Rules {
        loot: VaultChance,
    }
    parse("", rules).ok().map(|rules: Rules| rules.loot)
}

/// Tells a mod's author of each edit that generator 1 passes over.
pub fn notices(sources: &Sources, frozen: &Reader) -> Vec<String> {
    let mut notices = Vec::new();
    let mut unused: Vec<&MetEdit> = frozen.met.iter().filter(|it| is_unused_addition(it)).collect();
    unused.dedup_by_key(|it| (it.edit.source, it.file.clone()));
    for MetEdit { edit, file, .. } in unused {
        let source = sources.get(edit.source);
        if !source.is_built_in() {
            let cause = format!(
                "generator 1 never picks what a patch adds to {file}; replace that file to change its worlds"
            );
            notices.push(source.error_at(edit.offset, cause).to_string());
        }
    }
    for (_, error) in frozen.dropped.iter().filter(|(edit, _)| !sources.get(edit.source).is_built_in()) {
        notices.push(format!("{error}, so generator 1 goes without this change"));
    }
    notices
}

fn is_unused_addition(MetEdit { edit, file, field }: &MetEdit) -> bool {
    let is_generated_from = LAND_FILES.contains(&file.as_str()) || file == "ruins.ron";
    let is_used_anyway = field.is_empty() && NAMED_ONLY.contains(&file.as_str()) || field == "heroes";
    edit.kind == EditKind::Addition && is_generated_from && !is_used_anyway
}
