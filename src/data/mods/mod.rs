//! From the built-in files and any mods to the text that each table is parsed from.
//!
//! A *whole file*, such as `creatures.ron`, replaces the one of its name. A *patch*, `NAME.patch.ron`, then adds or
//! changes single entries and values. Content that is newer than release 1 is a built-in patch, so it too is laid
//! over a mod's whole files, and is left out wherever it does not fit them.

mod document;
mod land;
mod limits;
mod names;
mod node;
mod patch;
mod paths;
mod reader;
mod sources;
mod split;
#[cfg(test)]
mod tests;

pub(super) use reader::Reader;

use super::{Atlas, DataError, GameData};
use image::RgbaImage;
use patch::{Edit, View};
use serde::{Deserialize, Serialize};
use sources::{Source, Sources};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// How the name of a patch ends.
pub const PATCH_SUFFIX: &str = ".patch.ron";

/// The contents of a mod's folder.
#[derive(Default)]
pub struct Mod {
    /// The folder's own name, never a path.
    pub name: String,
    /// The text of each whole file and patch, by file name.
    pub texts: BTreeMap<String, String>,
    /// By sprite name.
    pub tiles: BTreeMap<String, RgbaImage>,
    /// The names of files that are neither.
    pub other_files: Vec<String>,
}

/// How a save names a mod. One that holds only tiles changes no game, and is not named.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModInfo {
    pub name: String,
    /// Of the names and text of its RON files.
    pub fingerprint: u64,
    /// Whether a seed may give other land, places or floors with it than without.
    pub changes_land: bool,
}

impl GameData {
    /// The built-in data with `mods` laid over it, each over those before.
    pub fn with_mods(mods: Vec<Mod>) -> Result<GameData, DataError> {
        GameData::from_sources(Sources::new(sources::BUILT_IN_PATCHES, mods))
    }

    /// With an entry added to every table and list that generator 1 reads: by a mod, and as if by a later release.
    #[cfg(test)]
    pub fn with_additions() -> [Arc<GameData>; 2] {
        let patch = include_str!("tests/additions.patch.ron");
        let later = GameData::from_sources(Sources::new(&[("later.patch.ron", patch)], Vec::new()));
        [GameData::with_patch(patch), later.unwrap().into()]
    }

    fn from_sources(mut sources: Sources) -> Result<GameData, DataError> {
        let atlas = Arc::new(Atlas::with(std::mem::take(&mut sources.tiles))?);
        for patch in sources.of_mods().filter(|it| it.is_patch()) {
            limits::check(patch)?;
        }
        let (mut data, reader) = load_what_fits(&sources, &atlas)?;
        // Only now, because parsing a whole file as its type words a mistake in it better.
        for source in sources.of_mods().filter(|it| !it.is_patch()) {
            limits::check(source)?;
        }
        for source in sources.of_mods() {
            names::check(source, &data)?;
        }
        data.warnings = sources.unused.clone();
        data.warnings.extend(left_out_notices(&sources, &reader));

        let mut frozen = reader.with_view(View::Generator1);
        if frozen.has_patches() {
            data.generator_1 = Some(Box::new(GameData::read(&mut frozen, &atlas)?));
            data.warnings.extend(land::notices(&sources, &frozen));
        }
        data.mods = sources.describe_mods(|source| land::is_changed_by(source, &frozen));
        Ok(data)
    }
}

/// A mod must load however much is added to the game after it was written. [`Reader`] leaves out single built-in
/// edits that it can blame for a mistake. Where no one edit is to blame, as when a table is left with too many
/// entries, this leaves out whole built-in patches.
fn load_what_fits<'a>(sources: &'a Sources, atlas: &Arc<Atlas>) -> Result<(GameData, Reader<'a>), DataError> {
    let load = |built_in: &[&'a Source]| {
        let patches = built_in.iter().copied().chain(sources.patches().filter(|it| !it.is_built_in()));
        let mut reader = Reader::new(sources, patches)?;
        Ok((GameData::read(&mut reader, atlas)?, reader))
    };
    let built_in: Vec<&Source> = sources.patches().filter(|it| it.is_built_in()).collect();
    let error = match load(&built_in) {
        Err(error) if sources.of_mods().next().is_some() => error,
        result => return result,
    };
    // A mistake of the mod's own would otherwise be found again for each built-in patch.
    let mistake = |count: usize| load(&built_in[..count]).err().map(|it: DataError| it.to_string());
    if mistake(0).is_some_and(|bare| all_fail((0, &bare), (built_in.len(), &error.to_string()), &mistake)) {
        return Err(error);
    }

    let fitting = (0..built_in.len()).rev().find_map(|count| Some((count, load(&built_in[..count]).ok()?)));
    let (count, mut loaded) = fitting.ok_or(error)?;
    let mut kept = built_in[..count].to_vec();
    for &patch in &built_in[count + 1..] {
        kept.push(patch);
        if let Ok(with_it) = load(&kept) {
            loaded = with_it;
        } else {
            kept.pop();
        }
    }
    Ok(loaded)
}

/// Whether a load fails with every count of built-in patches between two, each given with its mistake. A mistake that is
/// the same at both ends is taken to last throughout.
fn all_fail(low: (usize, &str), high: (usize, &str), mistake: &dyn Fn(usize) -> Option<String>) -> bool {
    let middle = low.0.midpoint(high.0);
    low.1 == high.1
        || middle == low.0
        || mistake(middle)
            .is_some_and(|it| all_fail((middle, &it), high, mistake) && all_fail(low, (middle, &it), mistake))
}

/// Names each built-in patch of which all or part was left out.
fn left_out_notices(sources: &Sources, reader: &Reader) -> Vec<String> {
    let partly: BTreeSet<usize> = reader.dropped.keys().map(|edit: &Edit| edit.source).collect();
    let left_out = sources.patches().filter(|patch| partly.contains(&patch.index) || !reader.uses(patch));
    left_out
        .map(|patch| {
            format!("what the built-in {} adds is left out where it does not fit the mod", patch.label)
        })
        .collect()
}
