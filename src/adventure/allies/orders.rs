//! The hero's orders to allies. Giving one takes no time.

use super::{AllyEvent, Duty, announce};
use crate::adventure::Refusal;
use crate::adventure::actors::{Actor, ActorId, movement};
use crate::adventure::clock::Ticks;
use crate::adventure::context::{Context, Reader};
use crate::base::GridPos;
use crate::data::{GameData, Habit};
use serde::{Deserialize, Serialize};

/// An ally can be sent to hold a grid this far from the hero.
const FURTHEST_POST: i32 = 20;
/// Allies who are sent to one grid stand within this many of it.
const POST_SPREAD: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Follow,
    /// A grid, or wherever each one stands.
    Hold(Option<GridPos>),
    /// The enemy on a grid, or any in sight.
    Attack(Option<GridPos>),
}

/// Whether allies can be set on a creature.
pub fn is_fair_game(data: &GameData, actor: &Actor) -> bool {
    actor.is_alive() && !actor.is_ally() && (actor.is_hostile(data) || !actor.stolen.is_empty())
}

/// Gives an order to one ally, or to all.
pub fn give(cx: &mut Context, order: Order, to: Option<ActorId>) -> Result<Ticks, Refusal> {
    let allies = cx.state.actors.select(|actor| actor.is_ally() && to.is_none_or(|id| id == actor.id));
    if allies.is_empty() {
        return Err(Refusal::NoAlly);
    }
    let duties = match order {
        Order::Follow => vec![Duty::Follow; allies.len()],
        Order::Hold(None) => allies.iter().map(|&id| Duty::Hold(cx.state.actors[id].pos())).collect(),
        Order::Hold(Some(pos)) => posts_round(cx.read(), &allies, pos)?.into_iter().map(Duty::Hold).collect(),
        Order::Attack(None) => vec![Duty::Attack(None); allies.len()],
        Order::Attack(Some(pos)) => vec![Duty::Attack(Some(enemy_at(cx.read(), pos)?)); allies.len()],
    };
    for (id, duty) in allies.into_iter().zip(duties) {
        cx.state.actors[id].set_duty(duty);
        let answer = match duty {
            Duty::Follow => AllyEvent::Follows,
            Duty::Hold(_) => AllyEvent::Holds,
            Duty::Attack(enemy) => AllyEvent::Attacks(enemy.map(|enemy| cx.participant(enemy))),
        };
        announce(cx, id, answer);
    }
    Ok(Ticks::NONE)
}

fn enemy_at(cx: Reader, pos: GridPos) -> Result<ActorId, Refusal> {
    let perceived = cx.state.actors.creature_at(pos).filter(|actor| cx.perceives(actor));
    perceived.filter(|actor| is_fair_game(cx.data, actor)).map(|actor| actor.id).ok_or(Refusal::NoEnemyThere)
}

/// A known grid for each ally: the first has `centre`, and the rest the nearest to it on their own side.
fn posts_round(cx: Reader, allies: &[ActorId], centre: GridPos) -> Result<Vec<GridPos>, Refusal> {
    let is_open = |pos| cx.map.flags_at(pos).is_known && movement::is_walkable(cx, pos);
    if !cx.map.rect.contains(centre) || centre.steps_to(cx.state.hero_pos()) > FURTHEST_POST {
        return Err(Refusal::OutOfReach);
    }
    if !is_open(centre) {
        return Err(Refusal::NoFooting);
    }
    let mut posts = Vec::new();
    for &id in allies {
        let from = cx.state.actors[id].pos();
        let free = centre.around(POST_SPREAD).filter(|pos| is_open(*pos) && !posts.contains(pos));
        let nearest = free.min_by_key(|pos| (pos.steps_to(centre), pos.steps_to(from)));
        posts.push(nearest.filter(|_| !cx.stats(id).has_habit(Habit::Rooted)).unwrap_or(from));
    }
    Ok(posts)
}
