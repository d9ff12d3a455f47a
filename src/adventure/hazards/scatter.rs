//! The hazards and props that a new floor or a chief starts with. They are saved, so no generator is bound to them.

use super::laying::lay_lasting;
use super::props;
use crate::adventure::context::{Context, Reader};
use crate::adventure::dungeon_rule;
use crate::adventure::set_pieces;
use crate::base::{Dir, GridPos, Random};
use crate::data::{Feature, Hazard, Id, Ref, Span, Stretches, TileKind};
use crate::world::{Floor, FloorId};

/// Nothing is put within this many grids of a stair, or of the far end of a last floor, where its keeper waits.
const STAIR_CLEARANCE: i32 = 2;
const LAIR_CLEARANCE: i32 = 8;
/// The chance in percent that a stretch starts by a prop, and how near.
const PAIRING_CHANCE: f32 = 50.0;
const PAIRING_STEPS: i32 = 3;
const START_TRIES: usize = 4;

pub fn stock(cx: &mut Context, id: FloorId, floor: &Floor) {
    for &(pos, kind) in &floor.hazards {
        lay_lasting(cx, pos, kind);
    }
    if cx.world.spec.generator.is_first() {
        return;
    }
    let data = cx.data;
    let dungeon = cx.world.mouth(id.mouth).dungeon;
    let mut random = cx.world.floor_seed(id).part("hazards").stream();
    let mut free = free_grids(cx.read(), id, floor);
    let mut placed = Vec::new();
    let sets = data.floor_hazards.iter().map(|(_, set)| set);
    for set in sets.filter(|set| set.dungeons.iter().any(|own| own.id() == dungeon)) {
        place_props(cx, &mut free, &mut placed, &set.props, &mut random);
        lay_stretches(cx, &mut free, &placed, &set.stretches, &mut random);
    }
}

/// Puts one set of props and hazards on some free grids.
pub fn strew(
    cx: &mut Context,
    mut free: Vec<GridPos>,
    props: &[(Ref<Feature>, Span)],
    stretches: &[Stretches],
    random: &mut Random,
) {
    let mut placed = Vec::new();
    place_props(cx, &mut free, &mut placed, props, random);
    lay_stretches(cx, &mut free, &placed, stretches, random);
}

/// Props come first, since they need the most room.
fn place_props(
    cx: &mut Context,
    free: &mut Vec<GridPos>,
    placed: &mut Vec<GridPos>,
    wanted: &[(Ref<Feature>, Span)],
    random: &mut Random,
) {
    for (feature, count) in wanted {
        for _ in 0..random.within(count.ends()) {
            let Some(pos) = spot_for_prop(cx.read(), free, random) else { continue };
            free.retain(|&other| other != pos);
            props::set_feature(cx, pos, Some(feature.id()));
            placed.push(pos);
        }
    }
}

fn lay_stretches(
    cx: &mut Context,
    free: &mut Vec<GridPos>,
    props: &[GridPos],
    wanted: &[Stretches],
    random: &mut Random,
) {
    for stretches in wanted {
        for _ in 0..random.within(stretches.count.ends()) {
            let size = random.within(stretches.size.ends()) as usize;
            let kind = stretches.hazard.id();
            let grids = grow_stretch(&grids_for(cx.read(), free, kind), props, size, random);
            free.retain(|pos| !grids.contains(pos));
            for pos in grids {
                lay_lasting(cx, pos, kind);
            }
        }
    }
}

/// The plain floor that is away from the stairs, and that nothing else starts on.
fn free_grids(cx: Reader, id: FloorId, floor: &Floor) -> Vec<GridPos> {
    let is_last = cx.world.floor_beside(id, 1).is_none();
    let far_clearance = if is_last { LAIR_CLEARANCE } else { STAIR_CLEARANCE };
    let is_free = |&pos: &GridPos| {
        pos.steps_to(floor.up) > STAIR_CLEARANCE
            && pos.steps_to(floor.far_end) > far_clearance
            && !cx.map.flags_at(pos).hazards.has_any()
            && !cx.state.area().traps.contains_key(&pos)
            && props::has_room(cx, pos)
            && dungeon_rule::tract_at(cx, pos).is_none()
            && !set_pieces::covers(cx, pos)
    };
    floor.rect.grids().filter(is_free).collect()
}

/// Whether there is safe floor all round a grid, so that whatever is put there leaves a way past.
fn is_in_the_open(cx: Reader, pos: GridPos) -> bool {
    let is_plain =
        |kind| matches!(kind, TileKind::Open | TileKind::Road | TileKind::Slow | TileKind::Shallows);
    let stays_safe =
        |near| dungeon_rule::tract_at(cx, near).is_none_or(|it| it.shift.is_none() && !it.shunned);
    let has_trap = |near| cx.state.area().traps.contains_key(&near);
    pos.around(1).all(|near| is_plain(cx.map.kind(near)) && stays_safe(near) && !has_trap(near))
}

/// The dry grids that a hazard may start on. One that anyone would go round keeps to the open.
fn grids_for(cx: Reader, free: &[GridPos], kind: Id<Hazard>) -> Vec<GridPos> {
    let is_risky = cx.data.hazards[kind].is_risky();
    let suits = |&pos: &GridPos| !cx.map.kind(pos).is_water() && (!is_risky || is_in_the_open(cx, pos));
    free.iter().copied().filter(suits).collect()
}

/// A ragged stretch of `allowed` grids. It starts where it has most room, out of a few tries, and often by a prop.
fn grow_stretch(allowed: &[GridPos], props: &[GridPos], size: usize, random: &mut Random) -> Vec<GridPos> {
    let is_paired = |pos: &GridPos| props.iter().any(|prop| prop.steps_to(*pos) <= PAIRING_STEPS);
    let paired: Vec<GridPos> = allowed.iter().copied().filter(is_paired).collect();
    let wants_pairing = random.percent(PAIRING_CHANCE);
    let starts = if wants_pairing && !paired.is_empty() { &paired } else { allowed };
    let room_at = |start: &GridPos| allowed.iter().filter(|pos| pos.steps_to(*start) <= 2).count();
    let start = (0..START_TRIES).filter_map(|_| random.pick(starts).copied()).max_by_key(room_at);
    let mut grids = Vec::new();
    let mut edge = Vec::from_iter(start);
    while grids.len() < size && !edge.is_empty() {
        // The older part of the edge is likelier to be taken, which keeps the stretch round.
        let pos = edge.remove(random.below(edge.len().div_ceil(2)));
        grids.push(pos);
        for near in Dir::CARDINAL.map(|dir| pos.step(dir)) {
            if allowed.contains(&near) && !grids.contains(&near) && !edge.contains(&near) {
                edge.push(near);
            }
        }
    }
    grids
}

fn spot_for_prop(cx: Reader, free: &[GridPos], random: &mut Random) -> Option<GridPos> {
    let is_clear = |pos: GridPos| pos.around(1).all(|near| !cx.map.flags_at(near).hazards.is_risky());
    let open: Vec<GridPos> =
        free.iter().copied().filter(|&pos| is_in_the_open(cx, pos) && is_clear(pos)).collect();
    random.pick(&open).copied()
}
