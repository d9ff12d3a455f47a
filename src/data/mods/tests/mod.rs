mod later_content;
mod limits;
mod patches;

use super::{Mod, Sources};
use crate::data::{GameData, Species};

const HOUND: &str = r#"(id: "fen_hound", name: "fen hound", description: "Wet.", sprite: "wolf", kin: Beast, level: 8,
    habitat: [Wild(Swamp)], dungeons: ["grotto"])"#;

/// A mod of these files, each a name and its text.
fn mod_of(name: &str, files: &[(&str, &str)]) -> Mod {
    let texts = files.iter().map(|&(file, text)| (file.into(), text.into())).collect();
    Mod { name: name.into(), texts, ..Mod::default() }
}

/// The message that a mod of one patch is refused with.
#[track_caller]
fn refusal_of(patch: &str) -> String {
    GameData::with_mods(vec![mod_of("a", &[("a.patch.ron", patch)])]).err().expect("an error").to_string()
}

#[track_caller]
fn creature<'a>(data: &'a GameData, id: &str) -> &'a Species {
    &data.species[data.species.find(id).expect(id)]
}
