//! What lies on a grid and acts on whoever is there, the props that spill it, and what each dungeon starts with.

use super::positional::positional;
use super::table::{Fault, Name, Ref, Table, entry};
use super::{Cue, Dungeon, Effect, Element, Feature, Ground, Rgb, Span, SpriteSet, TileKind};
use serde::Deserialize;

/// A kind of thing that covers a grid, such as fire or smoke.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    pub id: String,
    /// With no article, as in "You walk into tall grass."
    pub name: String,
    pub description: String,
    pub sprite: Ref<SpriteSet>,
    /// Whether its sprites are frames, and not a choice for each grid.
    #[serde(default)]
    pub moves: bool,
    pub glyph: char,
    pub colour: Rgb,
    /// Heard when it is laid.
    pub sound: Option<Cue>,
    #[serde(default)]
    pub height: Height,
    /// The turns that it lasts, unless a floor began with it.
    pub lasts: u16,
    /// What takes its place then.
    pub leaves: Option<Name<Hazard>>,
    /// To whoever it is laid under, is thrown into it, or ends a turn in it. Poison harms only the living.
    pub harm: Option<Harm>,
    /// On whoever comes into it. Having caught someone, it lasts only `tears_after` turns more.
    #[serde(default)]
    pub effects: Vec<Effect>,
    pub tears_after: Option<u16>,
    #[serde(default)]
    pub footing: Footing,
    /// Whoever is in it is seen only from close by.
    #[serde(default)]
    pub hides: bool,
    /// It stops sight, but not shots.
    #[serde(default)]
    pub blocks_sight: bool,
    /// It can be seen in the dark.
    #[serde(default)]
    pub glows: bool,
    /// Shallow and deep water count as this.
    #[serde(default)]
    pub is_water: bool,
    /// Water under it is firm ground.
    #[serde(default)]
    pub bridges: bool,
    pub conducts: Option<Conduction>,
    /// The grids by which a cloud widens after it is laid, one each turn.
    #[serde(default)]
    pub billows: u8,
    pub spreads: Option<Spread>,
    #[serde(default)]
    pub reactions: Vec<HazardReaction>,
}
entry!(Hazard, "hazard");

/// Where on a grid a hazard is. A grid holds one in the air, and one of the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Height {
    /// It does nothing to one who floats.
    #[default]
    Flat,
    Tall,
    Air,
}

/// How well feet hold on a hazard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Footing {
    #[default]
    Firm,
    /// A push carries on across it.
    Slick,
    /// So does a step.
    Sliding,
}

positional! {
    /// Damage that keeps pace with its victim: some points, and a percentage of full health.
    #[derive(Clone, Copy, Default)]
    pub struct Harm {
        pub element: Element,
        pub points: u16,
        pub percent: u8,
    }
}

positional! {
    /// Damage of an element passes to all who stand in the same stretch, within so many steps.
    #[derive(Clone, Copy)]
    pub struct Conduction {
        pub element: Element,
        pub steps: u8,
    }
}

/// How a hazard acts on the grids round it, as fire does.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spread {
    /// What it touches hazards and props with.
    pub element: Element,
    /// The turns before it reaches its neighbours.
    pub delay: u8,
    /// On the surface, the most grids that it travels from where it began. Tinder counts as two or three.
    pub range: u8,
    /// Tinder: the grounds and features of the wild that it takes hold in.
    pub grounds: Vec<Ref<Ground>>,
    pub features: Vec<Ref<Feature>>,
}

/// What an element does to a hazard.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HazardReaction {
    pub to: Element,
    /// What takes its place.
    pub leaves: Vec<Name<Hazard>>,
    /// How long those last, if not as usual.
    pub lasts: Option<u16>,
    /// It runs at once through this many steps of the same hazard.
    #[serde(default)]
    pub chain: u8,
    /// A hazard that spreads sets it off from the next grid.
    #[serde(default)]
    pub nearby: bool,
    /// On whoever stands there.
    #[serde(default)]
    pub effects: Vec<Effect>,
    /// What follows its name, as in "The oil goes up."
    pub text: String,
    pub sound: Option<Cue>,
}

impl Hazard {
    pub fn reaction_to(&self, element: Element) -> Option<&HazardReaction> {
        self.reactions.iter().find(|reaction| reaction.to == element)
    }

    /// Whether anyone would rather not step in it.
    pub fn is_risky(&self) -> bool {
        self.harm.is_some() || !self.effects.is_empty()
    }

    pub(super) fn link(
        &mut self,
        sprites: &Table<SpriteSet>,
        grounds: &Table<Ground>,
        features: &Table<Feature>,
    ) -> Result<(), Fault> {
        sprites.link([&mut self.sprite])?;
        if let Some(spread) = &mut self.spreads {
            grounds.link(&mut spread.grounds)?;
            features.link(&mut spread.features)?;
        }
        Fault::ensure(self.lasts > 0, &format!("\"{}\"", self.id), "a hazard lasts at least a turn")
    }
}

/// A feature that can be kicked or set off, such as a barrel.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub id: String,
    pub features: Vec<Ref<Feature>>,
    pub description: String,
    /// The grids that a kick rolls it. With none it cannot be shoved, and tips over where it stands.
    #[serde(default)]
    pub rolls: u8,
    pub set_off_by: Vec<Element>,
    /// What it covers the grids within `radius` with.
    pub spills: Name<Hazard>,
    pub radius: u8,
    /// To all on those grids.
    pub blast: Option<Harm>,
    /// What is left where it stood.
    pub wreck: Option<Ref<Feature>>,
    /// What follows its name, as in "The barrel of oil bursts."
    pub text: String,
    pub sound: Option<Cue>,
}
entry!(Prop, "prop");

impl Prop {
    pub(super) fn link(&mut self, features: &Table<Feature>) -> Result<(), Fault> {
        features.link(self.features.iter_mut().chain(&mut self.wreck))?;
        let near = format!("\"{}\"", self.id);
        let wreck_light = self.wreck.as_ref().map_or(0, |wreck| features[wreck].light);
        for feature in self.features.iter().map(|feature| &features[feature]) {
            Fault::ensure(feature.kind == Some(TileKind::Fixture), &near, "a prop's feature is a Fixture")?;
            // The light of a floor is worked out once, so play must not change it.
            let keeps_light = feature.light == wreck_light && (self.rolls == 0 || feature.light == 0);
            Fault::ensure(
                keeps_light,
                &near,
                "a prop that gives light cannot roll, and its wreck gives as much",
            )?;
        }
        Ok(())
    }
}

positional! {
    /// How many stretches of a hazard a floor has, and the grids in each.
    pub struct Stretches {
        pub hazard: Ref<Hazard>,
        pub count: Span,
        pub size: Span,
    }
}

/// What the floors of a dungeon start with, from generator 2 on.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FloorHazards {
    pub id: String,
    pub dungeons: Vec<Ref<Dungeon>>,
    pub stretches: Vec<Stretches>,
    /// Features that are props, each with how many.
    pub props: Vec<(Ref<Feature>, Span)>,
}
entry!(FloorHazards, "set of floor hazards");

impl FloorHazards {
    pub(super) fn link(
        &mut self,
        dungeons: &Table<Dungeon>,
        hazards: &Table<Hazard>,
        features: &Table<Feature>,
    ) -> Result<(), Fault> {
        dungeons.link(&mut self.dungeons)?;
        hazards.link(self.stretches.iter_mut().map(|stretches| &mut stretches.hazard))?;
        features.link(self.props.iter_mut().map(|(feature, _)| feature))
    }
}

/// What a push costs when something stops it.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PushRules {
    /// Against anything solid. An actor who is in the way takes it too, as does one whom a barrel rolls into.
    pub slam: Harm,
    /// At the brink of lava.
    pub lava: Harm,
}
