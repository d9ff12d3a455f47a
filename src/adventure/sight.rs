//! What the hero sees, and so comes to know.

use super::{Clock, Game, Tone};
use crate::base::{BlockPos, GridPos, Rect, lerp, sight};
use crate::data::TileKind;
use crate::world::Landmark;

impl Game {
    /// How far the hero sees without the help of lamps.
    pub(super) fn sight_radius(&self, clock: Clock) -> i32 {
        let rules = &self.data.rules;
        lerp(rules.lantern.into(), rules.day_sight.into(), clock.daylight(rules)) as i32
    }

    pub(super) fn look_around(&mut self) {
        let (eye, limit) = (self.state.hero.pos, i32::from(self.data.rules.day_sight));
        let radius = self.sight_radius(self.state.clock);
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
            sighting.visible = dx * dx + dy * dy <= radius * radius + radius || sighting.lit;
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
            if shows && !std::mem::replace(&mut self.stage.sight[near].known, true) {
                self.state.knowledge.seen.insert(near);
                learned.push(near);
            }
        }
    }

    fn note_landmarks(&mut self, learned: &[GridPos]) {
        let Some(area) = learned.iter().map(|&pos| Rect::at(pos, 1, 1)).reduce(Rect::union) else { return };
        let world = self.world.clone();
        for landmark in world.landmarks() {
            let extent = world.extent_of(landmark);
            if extent.overlaps(area)
                && learned.iter().any(|&pos| extent.contains(pos))
                && self.state.knowledge.found.insert(landmark)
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
