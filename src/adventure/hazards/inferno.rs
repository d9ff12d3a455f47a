//! The scene that the benchmark times a step in.

use super::laying::{self, Origin};
use crate::adventure::actors::{HERO, Mood, movement};
use crate::adventure::context::Context;
use crate::adventure::{Game, population, turn};
use crate::base::GridPos;
use crate::data::{Habit, Height};

/// So that nobody dies, and the numbers hold for every step that is timed.
const ENDLESS_HEALTH: i32 = 1 << 28;
const REACH: i32 = 24;

impl Game {
    /// Tops up the creatures that hunt the hero, and the grids that burn round them with grass between, to these
    /// numbers. Returns whether there was room.
    pub fn stage_inferno(&mut self, creatures: usize, fires: usize) -> bool {
        let mut cx = self.context();
        let is_staged = add_hunters(&mut cx, creatures) && add_fires(&mut cx, fires);
        cx.map.is_sight_stale = true;
        turn::finish_command(&mut cx);
        cx.state.actors.hero_mut().health = cx.sheet.max_health;
        is_staged
    }
}

fn add_hunters(cx: &mut Context, count: usize) -> bool {
    let mut kinds = cx.data.species.iter();
    let Some((species, _)) = kinds.find(|(_, it)| it.can_be_summoned() && !it.has(Habit::Breeds)) else {
        return false;
    };
    let missing = count.saturating_sub(cx.state.actors.creatures().count());
    let spots = movement::reachable_spots(cx.read(), cx.state.hero_pos(), REACH);
    for pos in spots.into_iter().step_by(3).take(missing) {
        population::spawn(cx, species, pos, Mood::Idle);
    }
    for creature in cx.state.actors.creatures_mut() {
        creature.hunt(HERO, u64::MAX);
        creature.max_health = ENDLESS_HEALTH;
        creature.health = ENDLESS_HEALTH;
    }
    cx.state.actors.creatures().count() >= count
}

fn add_fires(cx: &mut Context, count: usize) -> bool {
    let (Some(fire), Some(grass)) = (cx.data.hazards.find("fire"), cx.data.hazards.find("grass")) else {
        return false;
    };
    let burning =
        |cx: &Context| cx.state.area().overlay.patches().filter(|(_, it)| it.kind.id() == fire).count();
    let is_unlit = |cx: &Context, pos: GridPos| {
        cx.state.area().overlay.get(pos, Height::Tall).is_none_or(|patch| patch.kind.id() != fire)
    };
    let origin = Origin::now(cx.read(), None);
    let mut missing = count.saturating_sub(burning(cx));
    for (index, pos) in
        movement::reachable_spots(cx.read(), cx.state.hero_pos(), REACH).into_iter().enumerate()
    {
        if missing == 0 {
            break;
        }
        if is_unlit(cx, pos) && !cx.map.kind(pos).is_water() {
            let kind = if index % 4 == 0 { grass } else { fire };
            laying::put(cx, pos, kind, origin);
            missing -= usize::from(kind == fire);
        }
    }
    burning(cx) >= count
}
