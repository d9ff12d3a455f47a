//! What each turn does to creatures.

use crate::adventure::actors::{Actor, ActorId};
use crate::adventure::allies;
use crate::adventure::combat::{Source, damage};
use crate::adventure::context::Context;
use crate::adventure::powers::Cause;
use crate::adventure::powers::reactions::{self, Occasion};
use crate::data::{GameData, Habit, Status, When};

/// How much faster than the hero a creature wastes. A unique's health is several creatures' worth, and poison is
/// not to scale with that.
const WASTING: f32 = 2.0;
const UNIQUE_WASTING: f32 = 0.5;

pub fn tick_creatures(cx: &mut Context) {
    let data = cx.data;
    for id in
        cx.state.actors.select(|actor| is_unwell(actor) || actor.is_ally() || has_own_triggers(data, actor))
    {
        let actor = &cx.state.actors[id];
        if actor.is_alive() && is_unwell(actor) {
            heal_or_waste(cx, id);
        }
        if cx.state.is_in_play(id) {
            allies::upkeep::tick(cx, id);
        }
        cx.reactions.push_back(Occasion::of(When::Turn, id));
        reactions::resolve(cx);
    }
}

fn is_unwell(actor: &Actor) -> bool {
    actor.health != actor.max_health || !actor.statuses.is_empty()
}

fn has_own_triggers(data: &GameData, actor: &Actor) -> bool {
    actor.species(data).is_some_and(|species| !species.triggers.is_empty())
}

fn heal_or_waste(cx: &mut Context, id: ActorId) {
    let healing = &cx.data.rules.life.healing;
    let actor = &cx.state.actors[id];
    let regenerates =
        cx.read().stats(id).has_habit(Habit::Regenerates) || actor.statuses.has(Status::Regenerating);
    let percent = match actor.statuses.wasting(cx.data) {
        0.0 if regenerates => healing.regenerating,
        0.0 => healing.usual,
        wasting if actor.is_unique(cx.data) => -wasting * UNIQUE_WASTING,
        wasting => -wasting * WASTING,
    };
    let change = (actor.max_health as f32 * percent / 100.0 + cx.state.random.fraction()).floor() as i32;
    let credit = actor.afflicted_by.filter(|&afflicter| cx.state.actors.get(afflicter).is_some());
    let cause = Cause { credit, ..Cause::impersonal(Source::of_wasting(&actor.statuses), actor.pos(), 0) };

    let actor = &mut cx.state.actors[id];
    actor.statuses.tick();
    if actor.statuses.wasting(cx.data) == 0.0 {
        actor.afflicted_by = None;
    }
    if change < 0 {
        damage::damage(cx, &cause, id, None, -change);
    } else {
        actor.health = (actor.health + change).min(actor.max_health);
    }
}
