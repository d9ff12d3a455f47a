//! Asks about the ground, as it is or as the hero believes it to be, so that a rule and its preview share their code.

use crate::adventure::actors::Actor;
use crate::adventure::context::Reader;
use crate::base::{Dir, GridPos, sight};
use crate::data::{Element, Feature, Footing, Hazard, Height, Id, Prop, TileKind};
use std::collections::BTreeSet;

/// A reader of hazards, props and actors.
#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub cx: Reader<'a>,
    /// It finds only what the hero knows of.
    is_preview: bool,
}

/// A prop where it stands.
#[derive(Clone, Copy)]
pub struct PlacedProp {
    pub pos: GridPos,
    pub id: Id<Prop>,
    pub feature: Id<Feature>,
}

impl<'a> Probe<'a> {
    pub fn real(cx: Reader<'a>) -> Self {
        Probe { cx, is_preview: false }
    }

    pub fn preview(cx: Reader<'a>) -> Self {
        Probe { cx, is_preview: true }
    }

    pub fn knows(self, pos: GridPos) -> bool {
        !self.is_preview || self.cx.map.flags_at(pos).is_known
    }

    fn laid_at(self, pos: GridPos, height: Height) -> Option<Id<Hazard>> {
        if !self.cx.map.flags_at(pos).hazards.has_any() {
            return None;
        }
        let patch = self.cx.state.area().overlay.get(pos, height)?;
        (patch.is_seen || !self.is_preview).then(|| patch.kind.id())
    }

    /// The hazard that natural water stands for, if the grid is that.
    pub fn natural_at(self, pos: GridPos) -> Option<Id<Hazard>> {
        if !self.cx.map.kind(pos).is_water() || !self.knows(pos) {
            return None;
        }
        self.cx.data.hazards.iter().find(|(_, hazard)| hazard.is_water).map(|(id, _)| id)
    }

    pub fn ground_at(self, pos: GridPos) -> Option<Id<Hazard>> {
        self.laid_at(pos, Height::Flat).or_else(|| self.natural_at(pos))
    }

    pub fn hazards_at(self, pos: GridPos) -> impl Iterator<Item = Id<Hazard>> + use<> {
        self.ground_at(pos).into_iter().chain(self.laid_at(pos, Height::Air))
    }

    pub fn footing_at(self, pos: GridPos) -> Option<(Id<Hazard>, Footing)> {
        let id = self.laid_at(pos, Height::Flat)?;
        Some((id, self.cx.data.hazards[id].footing)).filter(|(_, footing)| *footing != Footing::Firm)
    }

    pub fn actor_at(self, pos: GridPos) -> Option<&'a Actor> {
        let is_known = |actor: &&Actor| actor.species_id().is_none() || self.cx.perceives(actor);
        self.cx.state.actors.at(pos).filter(|actor| !self.is_preview || is_known(actor))
    }

    pub fn has_trap(self, pos: GridPos) -> bool {
        self.cx.state.area().traps.get(&pos).is_some_and(|trap| trap.is_known || !self.is_preview)
    }

    pub fn prop_at(self, pos: GridPos) -> Option<PlacedProp> {
        let tile =
            self.cx.map.tiles.get(pos).filter(|tile| tile.kind == TileKind::Fixture && self.knows(pos))?;
        let feature = tile.feature?;
        let mut props = self.cx.data.props.iter();
        let (id, _) = props.find(|(_, prop)| prop.features.iter().any(|own| own.id() == feature))?;
        Some(PlacedProp { pos, id, feature })
    }

    /// Whether a hazard of this height could be on a grid. None is ever on a wall, a building or a shut door.
    pub fn has_room_for(self, pos: GridPos, height: Height) -> bool {
        let map = self.cx.map;
        let kind = map.kind(pos);
        let is_open = kind.can_be_stood_on() || (height == Height::Air && !kind.blocks_sight());
        is_open && !map.is_shut(pos) && self.knows(pos) && self.cx.bounds().contains(pos)
    }

    /// Whether a hazard would stay on a grid. Natural water takes only what bridges it, and what is in the air.
    pub fn fits(self, pos: GridPos, kind: Id<Hazard>) -> bool {
        let Reader { data, map, .. } = self.cx;
        let hazard = &data.hazards[kind];
        let is_over_water = || map.tiles[pos].with(data, map.tiles[pos].feature).kind.is_water();
        self.has_room_for(pos, hazard.height)
            && (hazard.height == Height::Air || hazard.bridges || !is_over_water())
    }

    /// The hazard that an element starts on a grid of bare tinder. Nothing in a place or a settlement is tinder.
    pub fn kindled_at(self, pos: GridPos, element: Element) -> Option<Id<Hazard>> {
        let cx = self.cx;
        let tile =
            cx.map.tiles.get(pos).filter(|tile| matches!(tile.kind, TileKind::Open | TileKind::Slow))?;
        let (id, _) = cx.data.hazards.iter().find(|(_, hazard)| {
            hazard.spreads.as_ref().is_some_and(|spread| {
                spread.element == element
                    && (spread.grounds.iter().any(|ground| ground.id() == tile.ground)
                        || spread.features.iter().any(|feature| Some(feature.id()) == tile.feature))
            })
        })?;
        let is_wild = || cx.world.place_at(pos).is_none() && cx.world.settlement_at(pos).is_none();
        let is_bare = self.knows(pos) && self.ground_at(pos).is_none();
        (is_bare && (cx.state.is_underground() || is_wild())).then_some(id)
    }

    /// The grids of a hazard that join `starts` within so many steps, each with its steps from them.
    pub fn stretch(self, starts: &[GridPos], hazard: Id<Hazard>, steps: u8) -> Vec<(GridPos, u8)> {
        let mut reached: BTreeSet<GridPos> = starts.iter().copied().collect();
        let mut grids: Vec<(GridPos, u8)> = starts.iter().map(|&pos| (pos, 0)).collect();
        let mut next = 0;
        while let Some(&(pos, taken)) = grids.get(next).filter(|(_, taken)| *taken < steps) {
            next += 1;
            for near in Dir::ALL.map(|dir| pos.step(dir)) {
                if !reached.contains(&near) && self.hazards_at(near).any(|other| other == hazard) {
                    reached.insert(near);
                    grids.push((near, taken + 1));
                }
            }
        }
        grids
    }

    /// The grids within `radius` that nothing solid shelters.
    pub fn burst(self, centre: GridPos, radius: u8) -> Vec<GridPos> {
        let mut grids = BTreeSet::new();
        sight::cast(centre, radius.into(), |pos| {
            let is_opaque = self.knows(pos) && self.cx.map.is_opaque(pos);
            if !is_opaque || self.cx.map.kind(pos) == TileKind::Tree {
                grids.insert(pos);
            }
            is_opaque
        });
        grids.into_iter().collect()
    }
}
