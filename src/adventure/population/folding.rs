//! The one way out of the live window and back. Whoever matters is folded into a few saved facts, and the rest are dropped.

use super::{spawn, uniques};
use crate::adventure::actors::{Actor, ActorId, Mood, movement};
use crate::adventure::context::Context;
use crate::adventure::frontier::settlers;
use crate::adventure::parties;
use crate::adventure::town::jobs;
use crate::base::{BlockPos, GridPos, Rect};
use crate::campaign::{Member, Rank};

/// Quarry that was left turns up within this many grids of where it was.
const STRAYING: i32 = 6;

/// Takes a creature out of play, and returns what is kept of it.
pub fn fold(cx: &mut Context, id: ActorId) -> Option<Member> {
    let actor = &mut cx.state.actors[id];
    let lost = i64::from(actor.max_health - actor.health) * 100 / i64::from(actor.max_health.max(1));
    let species = cx.data.species.refer(actor.species_id().filter(|_| actor.is_alive())?);
    actor.dismiss();
    Some(Member { species, rank: Rank::Follower, wounds: lost.clamp(0, 99) as u8 })
}

/// Puts one back in play, with the health of a level.
pub fn unfold<'c>(cx: &'c mut Context, member: &Member, level: u8, pos: GridPos) -> &'c mut Actor {
    let full = cx.data.rules.vitals_at(&cx.data.species[&member.species], level).health;
    let actor = spawn(cx, member.species.id(), pos, Mood::Idle);
    actor.max_health = full;
    actor.health = (full - (i64::from(full) * i64::from(member.wounds) / 100) as i32).max(1);
    actor
}

/// Folds or drops everyone outside `window`.
pub fn fold_outside(cx: &mut Context, window: Rect) {
    settlers::leave_behind(cx, window);
    parties::folding::fold_where(cx, |actor| !window.contains(actor.pos()));
    for id in
        cx.state.actors.select(|actor| !window.contains(actor.pos()) && !actor.travels_with_hero(cx.data))
    {
        let actor = &cx.state.actors[id];
        let pos = actor.pos();
        let is_wounded_quarry = actor.health < actor.max_health
            && !(actor.is_unique(cx.data) || actor.is_summoned || actor.post.is_some())
            && actor.species_id().is_some_and(|species| jobs::is_quarry(cx.state, species));
        uniques::remember_if_wounded(cx, id);
        if let Some(member) = fold(cx, id).filter(|_| is_wounded_quarry) {
            cx.state.wounded_quarry.insert(pos, member);
        }
    }
}

/// Brings back the uniques and the quarry that were left in a block, out of the hero's sight.
pub fn return_to_block(cx: &mut Context, block: BlockPos) {
    uniques::return_to_block(cx, block);
    let left: Vec<GridPos> =
        cx.state.wounded_quarry.keys().copied().filter(|pos| pos.block() == block).collect();
    for near in left {
        let Some(member) = cx.state.wounded_quarry.remove(&near) else { continue };
        let species = &cx.data.species[&member.species];
        let spot =
            movement::spot_for(cx.read(), species, near, STRAYING).filter(|&pos| !cx.map.is_visible(pos));
        if let Some(pos) = spot.filter(|_| jobs::is_quarry(cx.state, member.species.id())) {
            unfold(cx, &member, species.level, pos);
        }
    }
}
