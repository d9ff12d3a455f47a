//! Causes of death and of harm. These look content up by name, so that a save can be described without being resumed.

use crate::adventure::combat::{Death, Source};
use crate::data::words::with_article;
use crate::data::{Entry, GameData, Ref, Table};

/// An entry in words, or its id if the data lacks it.
fn named<T: Entry>(table: &Table<T>, reference: &Ref<T>, words: impl Fn(&T) -> String) -> String {
    table.find(reference.name()).map_or_else(|| reference.name().into(), |id| words(&table[id]))
}

impl Death {
    /// What follows "killed by".
    pub fn words(&self, data: &GameData) -> String {
        match &self.killer {
            Some(killer) => named(&data.species, killer, |species| species.a()),
            None => self.source.words(data),
        }
    }
}

impl Source {
    /// What harmed the hero, where no creature did.
    pub(super) fn words(&self, data: &GameData) -> String {
        match self {
            Source::Trap(trap) => named(&data.traps, trap, |trap| with_article(&trap.name)),
            Source::SetPiece(piece) => named(&data.set_pieces, piece, |piece| piece.name.clone()),
            Source::Spell(spell) => named(&data.spells, spell, |spell| spell.name.clone()),
            Source::Talent(talent) => named(&data.talents, talent, |talent| talent.name.clone()),
            Source::Item(item) => match &item.artifact {
                Some(artifact) => named(&data.artifacts, artifact, |artifact| artifact.name.clone()),
                None => named(&data.items, &item.kind, |kind| with_article(&kind.name)),
            },
            Source::Missile(kind) => named(&data.items, kind, |kind| with_article(&kind.name)),
            Source::Holdout(cause) => format!("{cause}, holding a desert town for the inn"),
            Source::Recorded(cause) | Source::DungeonRule(cause) => cause.clone(),
            Source::Weapon { .. } | Source::Blow { .. } | Source::Ability => "something".into(),
            Source::Reaction => "a fit".into(),
            Source::Hazard(hazard) => named(&data.hazards, hazard, |hazard| hazard.name.clone()),
            Source::Prop(feature) => named(&data.features, feature, |feature| with_article(&feature.name)),
            Source::Collision => "a sudden stop".into(),
            Source::Lava => "lava".into(),
            Source::Poison => "poison".into(),
            Source::Bleeding => "loss of blood".into(),
            Source::Hunger => "hunger".into(),
            Source::Drowning => "drowning".into(),
            Source::BloodMagic => "a bad bargain".into(),
            Source::Wizard => "a wizard's whim".into(),
        }
    }
}
