//! Every file that the data is read from, and which of them nothing reads.

use super::{Mod, ModInfo, PATCH_SUFFIX};
use crate::base::Fingerprint;
use crate::data::{Atlas, DataError, GameData};
use image::RgbaImage;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Each is a file's name and its text.
const BUILT_IN_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/gamedata.rs"));
pub const BUILT_IN_PATCHES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/patches.rs"));

impl GameData {
    /// The names of the whole files that a mod may replace.
    pub fn file_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN_FILES.iter().map(|(name, _)| *name)
    }

    pub fn built_in_text(file: &str) -> &'static str {
        BUILT_IN_FILES.iter().find(|(name, _)| *name == file).map_or("", |(_, text)| text)
    }

    /// Differs between two builds whose own data does.
    pub fn built_in_fingerprint() -> u64 {
        let texts = BUILT_IN_FILES.iter().chain(BUILT_IN_PATCHES);
        // A checkout on Windows may have other line ends.
        Fingerprint::of(&texts.map(|(_, text)| text.replace('\r', "")).collect::<String>())
    }
}

/// A whole file or a patch.
pub struct Source {
    /// Its place among the [`Sources`].
    pub index: usize,
    pub name: String,
    /// What a message calls it.
    pub label: String,
    pub text: Cow<'static, str>,
    /// The index of its mod; none if it is built in.
    pub owner: Option<usize>,
}

impl Source {
    pub fn is_built_in(&self) -> bool {
        self.owner.is_none()
    }

    pub fn is_patch(&self) -> bool {
        self.name.ends_with(PATCH_SUFFIX)
    }

    /// The line, counted from 1, that a byte of the text is on.
    pub fn line_at(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    pub fn error_at(&self, offset: usize, cause: String) -> DataError {
        DataError { file: self.label.clone(), line: self.line_at(offset), cause }
    }
}

/// The built-in files and then each mod's, so that a later one wins.
pub struct Sources {
    all: Vec<Source>,
    mod_names: Vec<String>,
    /// The mods' tiles, by sprite name.
    pub(super) tiles: BTreeMap<String, RgbaImage>,
    /// A sentence on each file of a mod that nothing reads.
    pub(super) unused: Vec<String>,
}

impl Sources {
    pub fn new(built_in_patches: &[(&str, &'static str)], mods: Vec<Mod>) -> Sources {
        let mod_names = mods.iter().map(|it| it.name.clone()).collect();
        let mut sources = Sources { all: Vec::new(), mod_names, tiles: BTreeMap::new(), unused: Vec::new() };
        for &(name, text) in BUILT_IN_FILES.iter().chain(built_in_patches) {
            sources.add(name.into(), text.into(), None);
        }
        let mut tile_owners = BTreeMap::new();
        for (owner, Mod { texts, tiles, other_files, .. }) in mods.into_iter().enumerate() {
            for (name, text) in texts {
                sources.add(name, text.into(), Some(owner));
            }
            for (sprite, tile) in tiles {
                if let Some(earlier) = tile_owners.insert(sprite.clone(), owner) {
                    sources.note_unused(earlier, &format!("{sprite}.png"), "a later mod replaces it");
                }
                sources.tiles.insert(sprite, tile);
            }
            for name in other_files {
                sources.note_unused(owner, &name, "only .ron and .png files are read, and no folders");
            }
        }
        for (sprite, owner) in tile_owners {
            if !sources.names_sprite(&sprite) {
                sources.note_unused(owner, &format!("{sprite}.png"), "nothing has a sprite of that name");
            }
        }
        sources
    }

    fn add(&mut self, name: String, text: Cow<'static, str>, owner: Option<usize>) {
        let replaced = self.all.iter().rfind(|it| it.name == name && !it.is_patch());
        if let Some(earlier) = replaced.and_then(|it| it.owner) {
            self.note_unused(earlier, &name, "a later mod replaces it");
        }
        self.all.push(Source { index: self.all.len(), label: self.label(owner, &name), name, text, owner });
    }

    /// A file's name, after its mod's if there are several.
    fn label(&self, owner: Option<usize>, file: &str) -> String {
        match owner {
            Some(owner) if self.mod_names.len() > 1 => format!("{}/{file}", self.mod_names[owner]),
            _ => file.into(),
        }
    }

    fn note_unused(&mut self, owner: usize, file: &str, why: &str) {
        self.unused.push(format!("{} is unused: {why}", self.label(Some(owner), file)));
    }

    fn names_sprite(&self, sprite: &str) -> bool {
        let quoted = format!("\"{}\"", Atlas::family_of(sprite));
        Atlas::has_built_in(sprite) || self.all.iter().any(|source| source.text.contains(&quoted))
    }

    pub(super) fn get(&self, index: usize) -> &Source {
        &self.all[index]
    }

    /// The last whole file of this name.
    pub(super) fn whole_file(&self, name: &str) -> &Source {
        self.all
            .iter()
            .rfind(|source| source.name == name)
            .expect("the code reads only files that are built in")
    }

    pub(super) fn patches(&self) -> impl Iterator<Item = &Source> {
        self.all.iter().filter(|source| source.is_patch())
    }

    /// The mods' files, less those that a later mod replaces.
    pub(super) fn of_mods(&self) -> impl Iterator<Item = &Source> {
        let is_read = |it: &Source| it.is_patch() || self.whole_file(&it.name).index == it.index;
        self.all.iter().filter(move |it| !it.is_built_in() && is_read(it))
    }

    pub(super) fn describe_mods(&self, changes_land: impl Fn(&Source) -> bool) -> Vec<ModInfo> {
        let mut mods = Vec::new();
        for (owner, name) in self.mod_names.iter().enumerate() {
            let files: Vec<&Source> = self.of_mods().filter(|it| it.owner == Some(owner)).collect();
            if files.is_empty() {
                continue;
            }
            // Line by line, so that a checkout with other line ends is the same mod.
            let mut print = Fingerprint::new();
            for line in files.iter().flat_map(|file| file.name.lines().chain(file.text.lines())) {
                print.add(line);
                print.add("\n");
            }
            let changes_land = files.into_iter().any(&changes_land);
            mods.push(ModInfo { name: name.clone(), fingerprint: print.finish(), changes_land });
        }
        mods
    }
}
