//! Ground that changes with the beat, such as the tide. It follows from the clock, so none of it is saved.

use crate::adventure::actors::{ActorId, HERO, movement};
use crate::adventure::context::{Context, Reader};
use crate::adventure::live_map::LiveMap;
use crate::adventure::{Clock, Event};
use crate::base::GridPos;
use crate::data::{GameData, TileKind};
use crate::world::Tile;

/// How far one who is flooded out may be carried.
const FURTHEST_SHORE: i32 = 12;

/// Gives each tract the ground that it has at this time. Returns whether any changed.
pub fn update_ground(map: &mut LiveMap, data: &GameData, clock: Clock) -> bool {
    let Some(tracts) = &map.tracts else { return false };
    let rule = &data.dungeon_rules[tracts.rule];
    let mut changes = Vec::new();
    for tract in rule.tracts.iter().filter(|tract| tract.shift.is_some()) {
        let Some(ground) = tract.ground_on(rule.beat(clock.turn())) else { continue };
        for pos in tracts.grids_of(tract.letter) {
            let tile = map.tiles[pos];
            // All of a tract shifts together.
            if tile.ground == ground.id() {
                break;
            }
            changes.push((pos, Tile { ground: ground.id(), ..tile }.with(data, tile.feature)));
        }
    }
    for &(pos, tile) in &changes {
        map.set_tile(pos, tile);
    }
    !changes.is_empty()
}

/// Brings the floor's ground up to the clock.
pub fn catch_up(cx: &mut Context) {
    let has_changed = update_ground(cx.map, cx.data, cx.state.clock);
    if has_changed {
        put_ashore(cx);
    }
}

fn has_footing(cx: Reader, id: ActorId, pos: GridPos) -> bool {
    let is_out_of_depth = id == HERO && cx.map.kind(pos) == TileKind::Deep && !cx.sheet.floats();
    movement::can_stand(cx, id, pos) && !is_out_of_depth
}

/// Moves whoever has lost their footing on a tract to the nearest grid where they have it.
pub fn put_ashore(cx: &mut Context) {
    for id in std::iter::once(HERO).chain(cx.state.actors.select(|_| true)) {
        let from = cx.state.actors[id].pos();
        let is_shifting = super::tract_at(cx.read(), from).is_some_and(|tract| tract.shift.is_some());
        if !is_shifting || !cx.state.is_in_play(id) || has_footing(cx.read(), id, from) {
            continue;
        }
        let is_shore = |&pos: &GridPos| {
            cx.state.actors.is_vacant(pos)
                && has_footing(cx.read(), id, pos)
                && !cx.map.is_opaque(pos)
                && cx.map.has_line(from, pos)
        };
        let Some(to) = from.nearest(FURTHEST_SHORE, is_shore) else { continue };
        if id == HERO || cx.map.is_visible(to) {
            cx.emit(Event::Moved { actor: id, from, to });
        }
        movement::displace(cx, id, to, None);
    }
}
