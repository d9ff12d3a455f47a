//! The tiles of the town, the desert and a great ruin. They are only drawn: `layout` decides where one can walk.

use super::layout::{GATE, RUIN, RUIN_STAIR, TOWN};
use crate::base::{GridPos, Seed, hash_at, lerp};
use crate::data::{BuildingEffect, Country, Feature, GameData, Ground, Id, Ref, TileKind, TownPlan};
use crate::holdout::{Place, SeatView};
use crate::world::Tile;

/// A zone fills the screen, so it has this many times the bones and scrub of the same country in the adventure.
const SCATTER_DENSITY: f32 = 3.0;

/// Smooth noise from 0 to 1, in patches of about `size` grids.
fn value_noise(salt: u64, pos: GridPos, size: i32) -> f32 {
    let cell = GridPos::new(pos.x.div_euclid(size), pos.y.div_euclid(size));
    let corner = |dx, dy| (hash_at(salt, cell.offset(dx, dy)) % 1000) as f32 / 1000.0;
    let east = pos.x.rem_euclid(size) as f32 / size as f32;
    let south = pos.y.rem_euclid(size) as f32 / size as f32;
    lerp(lerp(corner(0, 0), corner(1, 0), east), lerp(corner(0, 1), corner(1, 1), east), south)
}

/// Makes the tiles that one seat sees. What is built is looked up once, for whoever draws many.
pub struct Scenery<'a> {
    view: &'a SeatView,
    /// The generator's frozen data.
    data: &'a GameData,
    plan: &'a TownPlan,
    salt: u64,
    country: Id<Country>,
    ramparts: usize,
    has_moat: bool,
}

impl<'a> Scenery<'a> {
    /// `seed` places the clutter and the scrub. A view does not hold the town's, and any other looks as good.
    pub fn new(view: &'a SeatView, seed: Seed) -> Self {
        let data = view.data.for_generator(view.generator);
        let themes = &data.holdout.rules.themes;
        let buildings = view.town.buildings(&view.data);
        Scenery {
            view,
            data,
            plan: view.plan(),
            salt: seed.0,
            country: themes[usize::from(view.theme) % themes.len()].id(),
            ramparts: buildings.filter(|it| it.effect == Some(BuildingEffect::Rampart)).count(),
            has_moat: view.has(BuildingEffect::Moat),
        }
    }

    /// A grid in or round the town.
    pub fn town_tile(&self, pos: GridPos) -> Tile {
        let rules = &self.data.holdout.rules;
        let feature = self.town_feature(pos).map(Ref::id);
        let is_near_wall = TOWN.grown(3).contains(pos);
        if self.plan.is_street(pos) {
            return self.tile(&rules.street, feature);
        }
        if self.has_moat && is_near_wall && !TOWN.grown(1).contains(pos) {
            return self.tile(&rules.moat, None);
        }
        let ground = self.desert_tile(pos, is_near_wall);
        if feature.is_some() { ground.with(self.data, feature) } else { ground }
    }

    /// A grid of the desert or the ruin that the citizen is in. None where they know nothing.
    pub fn outside_tile(&self, pos: GridPos) -> Option<Tile> {
        let zone = pos.block();
        let is_near = match self.view.me.place {
            Place::Ruin(_) => return self.ruin_tile(pos),
            Place::Desert(here) => here.steps_to(zone) <= 1,
            Place::Town => false,
        };
        if !self.view.bounds.contains(zone) || !(is_near || self.view.note(zone).is_some()) {
            return None;
        }
        Some(self.desert_tile(pos, pos.steps_to(zone.centre()) <= 1))
    }

    fn tile(&self, ground: &Ref<Ground>, feature: Option<Id<Feature>>) -> Tile {
        let kind = feature.and_then(|it| self.data.features[it].kind).unwrap_or(TileKind::Open);
        Tile { kind, ground: ground.id(), feature, country: self.country }
    }

    fn town_feature(&self, pos: GridPos) -> Option<&'a Ref<Feature>> {
        let rules = &self.data.holdout.rules;
        let parts = &self.data.generator.parts;
        if pos == GATE[0] {
            Some(&parts.gate_west_leaf)
        } else if pos == GATE[1] {
            Some(&parts.gate_east_leaf)
        } else if TOWN.on_border(pos) {
            let wall = &rules.walls[self.ramparts.min(rules.walls.len() - 1)];
            let is_east_or_west = pos.x == 0 || pos.x == TOWN.w - 1;
            let is_north_or_south = pos.y == 0 || pos.y == TOWN.h - 1;
            Some(match (is_east_or_west, is_north_or_south) {
                (true, true) => &wall.corner,
                (_, true) => &wall.east_west,
                (_, false) => &wall.north_south,
            })
        } else if self.plan.is_cluttered(pos) {
            let index = hash_at(self.salt, pos) % rules.clutter.len().max(1) as u64;
            rules.clutter.get(index as usize)
        } else if self.plan.has_lamp(pos) {
            Some(&parts.lamp)
        } else {
            None
        }
    }

    /// In the manner of the theme's country, with nothing that would block the way.
    fn desert_tile(&self, pos: GridPos, is_bare: bool) -> Tile {
        let country = &self.data.countries[self.country];
        let broad = value_noise(self.salt, pos, 9);
        let fine = value_noise(!self.salt, pos, 3);
        let Some(patch) = country.zones.iter().find(|it| it.broad.holds(broad) && it.fine.holds(fine)) else {
            return self.tile(&country.turf, None);
        };
        let ground = patch.ground.as_ref().unwrap_or(&country.turf);
        let mut roll = (hash_at(self.salt, pos) % 10_000) as f32 / 100.0 / SCATTER_DENSITY;
        for (feature, share) in &patch.scatter {
            if !is_bare && self.data.features[feature].kind.is_none_or(TileKind::can_be_stood_on) {
                roll -= share;
                if roll < 0.0 {
                    return self.tile(ground, Some(feature.id()));
                }
            }
        }
        self.tile(ground, None)
    }

    fn ruin_tile(&self, pos: GridPos) -> Option<Tile> {
        let is_floor = |pos| self.view.is_walkable(pos);
        let is_seen = self.view.survey().is_none_or(|survey| survey.seen.contains(pos));
        if !RUIN.contains(pos) || !is_seen || !pos.around(1).any(is_floor) {
            return None;
        }
        let look = self.data.interior(self.data.holdout.rules.great_ruin_look.id());
        let parts = &self.data.generator.parts;
        let feature =
            match self.view.ruin_shape().room_with_door(pos).and_then(|index| self.view.rooms.get(index)) {
                Some(room) if room.locked => Some(&self.data.settlements.lock),
                Some(_) => Some(&parts.dungeon_door_open),
                None if pos == RUIN_STAIR => Some(&parts.stair_up),
                None if is_floor(pos) => None,
                None => Some(&look.wall),
            };
        Some(self.tile(&look.paving, feature.map(Ref::id)))
    }
}
