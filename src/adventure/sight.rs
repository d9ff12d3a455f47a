//! What the hero sees, and so comes to know.

use super::{Game, Tone};
use crate::base::{BlockPos, GridPos, Rect, lerp, sight};
use crate::data::{Status, TileKind};
use crate::world::Landmark;

impl Game {
    /// How far the hero sees without the help of lamps.
    pub(super) fn sight_radius(&self) -> i32 {
        (lerp(self.sheet.light as f32, self.data.rules.day_sight.into(), self.view().daylight()) as i32)
            .min(self.sight_limit())
    }

    /// How far the hero sees what is lit.
    pub(super) fn sight_limit(&self) -> i32 {
        if self.state.hero.statuses.has(Status::Blind) { 1 } else { self.line_limit() }
    }

    fn line_limit(&self) -> i32 {
        if self.state.delve.is_some() { self.data.rules.dungeon_sight } else { self.data.rules.day_sight }
            .into()
    }

    pub(super) fn illuminate(&mut self, reach: i32) {
        let hero = self.state.hero.pos;
        let Some(level) = self.state.level_mut() else { return };
        for pos in hero.around(reach).filter(|&pos| pos.distance(hero) <= reach as f32 + 0.5) {
            if let Some(sighting) = self.stage.sight.get_mut(pos).filter(|sighting| sighting.in_line) {
                sighting.lit = true;
                level.lit.insert(pos);
            }
        }
    }

    pub(super) fn look_around(&mut self) {
        let (eye, limit, radius) = (self.state.hero.pos, self.line_limit(), self.sight_radius());
        let sees_lamps = self.sight_limit() == limit;
        self.sight_is_stale = false;
        let stage = &mut self.stage;
        if radius < limit {
            stage.place_lights(&self.data);
        }
        let last = stage.last_look;
        for y in (last.y..last.bottom()).filter(|_| last.w > 0) {
            for sighting in stage.sight.run_mut(GridPos::new(last.x, y), last.w as usize) {
                (sighting.in_line, sighting.visible) = (false, false);
            }
        }
        stage.last_look = Rect::at(eye, 1, 1).grown(limit).intersection(stage.rect);

        let mut fresh = Vec::new();
        sight::cast(eye, limit, |pos| {
            let Some(sighting) = stage.sight.get_mut(pos) else { return true };
            let (dx, dy) = (pos.x - eye.x, pos.y - eye.y);
            sighting.in_line = true;
            sighting.visible = dx * dx + dy * dy <= radius * radius + radius || (sighting.lit && sees_lamps);
            if sighting.visible && !sighting.seen_closely {
                sighting.seen_closely = true;
                fresh.push(pos);
            }
            sighting.opaque
        });
        let mut learned = Vec::new();
        fresh.into_iter().for_each(|pos| self.take_in(pos, &mut learned));
        self.note_landmarks(&learned);
    }

    /// Learns a grid that is in sight, with whatever shows over it: the rest of a building, or more treetops.
    fn take_in(&mut self, pos: GridPos, learned: &mut Vec<GridPos>) {
        let alone = Rect::at(pos, 1, 1);
        let (area, tall_only) = match self.stage.kind(pos) {
            _ if self.state.delve.is_some() => (alone, false),
            TileKind::Wall | TileKind::Gate if self.settlement_at(pos).is_some() => {
                return self.take_in_room(pos, learned);
            }
            TileKind::Tree | TileKind::Rock => (alone.grown(self.data.rules.skyline.into()), true),
            TileKind::Wall | TileKind::Door => {
                let buildings =
                    self.world.place_at(pos).into_iter().flat_map(|place| &place.layout.buildings);
                (
                    buildings.map(|building| building.rect).find(|rect| rect.contains(pos)).unwrap_or(alone),
                    false,
                )
            }
            _ => (alone, false),
        };
        for near in area.intersection(self.stage.rect).grids() {
            let shows = !tall_only || matches!(self.stage.tiles[near].kind, TileKind::Tree | TileKind::Rock);
            if shows {
                self.come_to_know(near, learned);
            }
        }
    }

    /// A settlement's rooms have no roofs, so the whole shape of one is plain from outside.
    fn take_in_room(&mut self, pos: GridPos, learned: &mut Vec<GridPos>) {
        let walls = self
            .settlement_at(pos)
            .and_then(|it| it.room_at(pos))
            .map_or(Rect::at(pos, 1, 1), |room| room.inside.grown(1));
        walls.intersection(self.stage.rect).grids().for_each(|near| self.come_to_know(near, learned));
    }

    /// Adds it to `learned` if it is a new grid of the surface.
    fn come_to_know(&mut self, pos: GridPos, learned: &mut Vec<GridPos>) {
        if std::mem::replace(&mut self.stage.sight[pos].known, true) {
        } else if let Some(level) = self.state.level_mut() {
            level.seen.insert(pos);
        } else {
            self.state.knowledge.seen.insert(pos);
            learned.push(pos);
        }
    }

    /// Shows the ground, traps and treasure round the hero.
    pub(super) fn reveal(&mut self, reach: i32) {
        let (hero, mut learned) = (self.state.hero.pos, Vec::new());
        let near = |pos: GridPos| pos.distance(hero) <= reach as f32;
        for pos in
            Rect::at(hero, 1, 1).grown(reach).intersection(self.stage.rect).grids().filter(|&pos| near(pos))
        {
            let is_face = || {
                pos.around(1)
                    .any(|beside| !matches!(self.stage.kind(beside), TileKind::Wall | TileKind::Rock))
            };
            if self.state.delve.is_none() || is_face() {
                self.come_to_know(pos, &mut learned);
            }
        }
        self.note_landmarks(&learned);
        let piles = self.state.piles_mut().iter_mut().filter(|(pos, _)| near(**pos));
        piles.flat_map(|(_, pile)| pile).for_each(|lying| lying.seen = true);
        let traps = self.state.level_mut().into_iter().flat_map(|level| &mut level.traps);
        traps.for_each(|(&pos, snare)| snare.known |= near(pos));
    }

    /// Remembers the things and creatures that are in sight.
    pub(super) fn take_note(&mut self) {
        let stage = &self.stage;
        let piles = self.state.piles_mut().iter_mut().filter(|(pos, _)| stage.sighting(**pos).visible);
        piles.flat_map(|(_, pile)| pile).for_each(|lying| lying.seen = true);
        for index in 0..self.state.creatures.len() {
            let species = &self.data.species[&self.state.creatures[index].species];
            if self.is_seen(index) && !self.state.knowledge.kills.contains_key(&species.id) {
                self.state.knowledge.kills.insert(species.id.clone(), 0);
                if species.unique {
                    self.say(
                        Tone::Danger,
                        super::capitalised(&format!("{} is here. {}", species.name, species.description)),
                    );
                }
            }
        }
    }

    fn note_landmarks(&mut self, learned: &[GridPos]) {
        let Some(area) = learned.iter().map(|&pos| Rect::at(pos, 1, 1)).reduce(Rect::union) else { return };
        self.note_settlements(area, learned);
        let world = self.world.clone();
        for landmark in world.landmarks() {
            let extent = world.extent_of(landmark);
            if extent.overlaps(area)
                && learned.iter().any(|&pos| extent.contains(pos))
                && (self.state.knowledge.dreamed.remove(&landmark)
                    | self.state.knowledge.found.insert(landmark))
            {
                let name = world.name_of(landmark);
                let sight =
                    if let Landmark::Place(_) = landmark { "see the walls" } else { "find the mouth" };
                self.say(Tone::Notable, format!("You {sight} of {name}."));
            }
        }
    }

    pub(super) fn chart_around(&mut self, block: BlockPos) {
        for near in block.around(i32::from(self.data.rules.charting) + 2) {
            if let Some(distance) = self.from_travelled.get_mut(near) {
                *distance = distance.min(near.distance(block));
            }
        }
    }
}
