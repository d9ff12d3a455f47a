//! The hazards and moved props of one area, which are saved, and how the live map shows them.

use crate::adventure::actors::ActorId;
use crate::adventure::area::within;
use crate::adventure::items::is_default;
use crate::adventure::live_map::LiveMap;
use crate::base::{GridPos, Rect};
use crate::data::{Fault, Feature, GameData, Hazard, Height, Ref};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A hazard on one grid.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub kind: Ref<Hazard>,
    /// The turn on which it was laid.
    #[serde(default, skip_serializing_if = "is_default")]
    pub since: u64,
    /// The turn on which it ends. With none, it lies until something changes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<u64>,
    /// How many grids further it may spread or billow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: u8,
    /// Who is credited with what it kills.
    #[serde(default, skip_serializing_if = "is_default")]
    pub credit: Option<ActorId>,
    #[serde(default, rename = "seen", skip_serializing_if = "is_default")]
    pub is_seen: bool,
}

impl Patch {
    pub fn is_over(&self, turn: u64) -> bool {
        self.until.is_some_and(|until| until <= turn)
    }
}

/// What is laid over an area's grids.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overlay {
    ground: BTreeMap<GridPos, Patch>,
    air: BTreeMap<GridPos, Patch>,
    /// What stands on each grid that a prop has come to or left.
    features: BTreeMap<GridPos, Option<Ref<Feature>>>,
}

/// What a grid's hazards mean for sight and paths, kept on the live map so that those need no look-up.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct HazardFlags(u8);

impl HazardFlags {
    const ANY: u8 = 1;
    const RISKY: u8 = 1 << 1;
    const HIDES: u8 = 1 << 2;
    const BLOCKS_SIGHT: u8 = 1 << 3;
    const GLOWS: u8 = 1 << 4;
    const BRIDGES: u8 = 1 << 5;
    const REACTS_NEARBY: u8 = 1 << 6;

    fn with(self, hazard: &Hazard) -> HazardFlags {
        let bits = [
            (Self::RISKY, hazard.is_risky()),
            (Self::HIDES, hazard.hides),
            (Self::BLOCKS_SIGHT, hazard.blocks_sight),
            (Self::GLOWS, hazard.glows),
            (Self::BRIDGES, hazard.bridges),
            (Self::REACTS_NEARBY, hazard.reactions.iter().any(|reaction| reaction.nearby)),
        ];
        let held = bits.into_iter().filter(|(_, holds)| *holds);
        HazardFlags(held.fold(self.0 | Self::ANY, |all, (bit, _)| all | bit))
    }

    #[inline]
    pub fn has_any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub fn is_risky(self) -> bool {
        self.0 & Self::RISKY != 0
    }

    #[inline]
    pub fn hides(self) -> bool {
        self.0 & Self::HIDES != 0
    }

    #[inline]
    pub fn blocks_sight(self) -> bool {
        self.0 & Self::BLOCKS_SIGHT != 0
    }

    #[inline]
    pub fn glows(self) -> bool {
        self.0 & Self::GLOWS != 0
    }

    /// Whether something that spreads could set it off from the next grid.
    #[inline]
    pub fn reacts_nearby(self) -> bool {
        self.0 & Self::REACTS_NEARBY != 0
    }

    pub fn bridges(self) -> bool {
        self.0 & Self::BRIDGES != 0
    }
}

impl Overlay {
    pub fn has_hazards(&self) -> bool {
        !self.ground.is_empty() || !self.air.is_empty()
    }

    /// Every patch: those on the ground, and then those in the air.
    pub fn patches(&self) -> impl Iterator<Item = (GridPos, &Patch)> {
        self.ground.iter().chain(&self.air).map(|(&pos, patch)| (pos, patch))
    }

    fn patches_mut(&mut self) -> impl Iterator<Item = (&GridPos, &mut Patch)> {
        self.ground.iter_mut().chain(&mut self.air)
    }

    /// Adds the patches on some grids to what the hero knows.
    pub fn mark_seen(&mut self, is_shown: impl Fn(GridPos) -> bool) {
        for (&pos, patch) in self.patches_mut() {
            patch.is_seen |= is_shown(pos);
        }
    }

    pub fn patches_at(&self, pos: GridPos) -> impl Iterator<Item = &Patch> {
        self.ground.get(&pos).into_iter().chain(self.air.get(&pos))
    }

    /// The patch that one of this height would replace.
    pub(super) fn get(&self, pos: GridPos, height: Height) -> Option<&Patch> {
        if height == Height::Air { self.air.get(&pos) } else { self.ground.get(&pos) }
    }

    pub(super) fn layer_mut(&mut self, height: Height) -> &mut BTreeMap<GridPos, Patch> {
        if height == Height::Air { &mut self.air } else { &mut self.ground }
    }

    pub(super) fn set_feature(&mut self, pos: GridPos, feature: Option<Ref<Feature>>) {
        self.features.insert(pos, feature);
    }

    /// Leaves a part of the area as the seed made it.
    pub fn forget(&mut self, rect: Rect) {
        self.ground.retain(|&pos, _| !rect.contains(pos));
        self.air.retain(|&pos, _| !rect.contains(pos));
        self.features.retain(|&pos, _| !rect.contains(pos));
    }

    pub fn link(&mut self, data: &GameData) -> Result<(), Fault> {
        data.features.link(self.features.values_mut().flatten())?;
        data.hazards.link(self.patches_mut().map(|(_, patch)| &mut patch.kind))
    }

    /// Lays all that is within `rect` over grids that have just been built.
    pub fn show_in(&self, data: &GameData, map: &mut LiveMap, rect: Rect) {
        for (pos, feature) in within(&self.features, rect) {
            map.set_feature(data, pos, feature.as_ref().map(Ref::id));
        }
        for (pos, _) in within(&self.ground, rect).chain(within(&self.air, rect)) {
            self.show(data, map, pos);
        }
    }

    /// Brings one grid of the live map up to date with its hazards.
    pub(super) fn show(&self, data: &GameData, map: &mut LiveMap, pos: GridPos) {
        let Some(flags) = map.flags.get_mut(pos) else { return };
        let hazards = self.patches_at(pos).map(|patch| &data.hazards[&patch.kind]);
        let new = hazards.fold(HazardFlags::default(), HazardFlags::with);
        let old = std::mem::replace(&mut flags.hazards, new);
        let changes_sight = old.blocks_sight() != new.blocks_sight() || old.glows() != new.glows();
        map.is_sight_stale |= changes_sight && flags.is_in_line;
        if old.bridges() != new.bridges() {
            let tile = map.tiles[pos];
            map.set_tile(pos, tile.with(data, tile.feature));
        }
    }
}
