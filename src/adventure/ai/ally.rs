//! What an ally does with its turn, under its order.

use super::{BACK_OFF_CHANCE, FOLLOW_DISTANCE, abilities, awareness};
use crate::adventure::actors::{Actor, ActorId, Mood, movement};
use crate::adventure::allies::{Duty, orders};
use crate::adventure::combat::melee;
use crate::adventure::context::{Context, Reader};
use crate::adventure::dungeon_rule;
use crate::adventure::hazards::caution;
use crate::base::{Dir, GridPos, path, sight};
use crate::data::{Habit, Species};

/// A hireling or a freed captive that is following goes for enemies this near to the hero.
const GUARD_DISTANCE: i32 = 4;
/// Further than this from the hero, it breaks off a fight to come back. An ally that will not last goes this far for one.
const LEASH: i32 = 7;
/// With one part in this many of its health left, a hireling or a freed captive hangs back.
const HANGS_BACK_AT: i32 = 3;
/// Grids searched for a way.
const SEARCH_LIMIT: usize = 700;
const STEP: u32 = 10;
/// It goes this far round to pass someone, rather than queue behind them.
const PAST_ACTOR: u32 = 4 * STEP;
const THROUGH_HAZARD: u32 = 8 * STEP;

fn duty_of(actor: &Actor) -> Duty {
    actor.ally.map_or(Duty::Follow, |ally| ally.duty)
}

/// Brings an ally's target up to date with its order. Once the enemy that it was set on is gone, it follows.
pub fn choose_target(cx: &mut Context, id: ActorId) {
    let actor = &cx.state.actors[id];
    if matches!(actor.mood, Mood::Fleeing(until) if until >= cx.state.clock.turn()) {
        return;
    }
    let is_fair_game =
        |enemy| cx.state.actors.get(enemy).is_some_and(|enemy| orders::is_fair_game(cx.data, enemy));
    let target = match duty_of(actor) {
        Duty::Attack(Some(enemy)) if is_fair_game(enemy) => Some(enemy),
        Duty::Attack(Some(_)) => {
            cx.state.actors[id].set_duty(Duty::Follow);
            nearest_enemy(cx.read(), id)
        }
        _ => nearest_enemy(cx.read(), id),
    };
    let deadline = awareness::hunt_deadline(cx.read());
    match target {
        Some(target) => cx.state.actors[id].hunt(target, deadline),
        None => cx.state.actors[id].calm(Mood::Idle),
    }
}

/// Of equals, the most hurt. Only an order to attack wakes what has noticed nobody.
fn nearest_enemy(cx: Reader, id: ActorId) -> Option<ActorId> {
    let actor = &cx.state.actors[id];
    let starts_fights = matches!(duty_of(actor), Duty::Attack(_));
    let range = i32::from(cx.data.rules.combat.range.creature);
    let enemies = cx.state.actors.creatures().filter(|other| {
        other.pos().steps_to(actor.pos()) <= range
            && other.is_hostile(cx.data)
            && other.mood != Mood::Lurking
            && (starts_fights || !other.is_unwary())
            && awareness::has_line(cx, actor.pos(), other)
    });
    enemies.min_by_key(|enemy| (enemy.pos().steps_to(actor.pos()), enemy.health)).map(|enemy| enemy.id)
}

/// Whether it is running to make up ground on the hero.
pub fn is_hurrying(cx: Reader, actor: &Actor) -> bool {
    actor.is_ally()
        && actor.target.is_none()
        && !matches!(duty_of(actor), Duty::Hold(_))
        && actor.pos().steps_to(cx.state.hero_pos()) > FOLLOW_DISTANCE + 1
}

/// Does what it can from where it stands, and returns any step that it wants to take.
pub fn act(cx: &mut Context, id: ActorId, species: &Species) -> Option<GridPos> {
    let actor = &cx.state.actors[id];
    let duty = duty_of(actor);
    let target = actor.target;
    let surroundings = Surroundings::of(cx.read(), id);
    if let Some(step) = surroundings.urgent_step(duty) {
        return Some(step);
    }
    let Some(target) = target else { return surroundings.step_to_station(duty) };

    let is_beside = actor.pos().steps_to(cx.state.actors[target].pos()) == 1;
    let hangs_back =
        duty == Duty::Follow && actor.is_lasting_ally() && actor.health * HANGS_BACK_AT <= actor.max_health;
    let may_move = !matches!(duty, Duty::Hold(_));
    let way_out = if is_beside && may_move { surroundings.step_out_of_reach() } else { None };
    if way_out.is_some()
        && (hangs_back || (species.has(Habit::KeepsRange) && cx.state.random.percent(BACK_OFF_CHANCE)))
    {
        return way_out;
    }
    if let Some(ability) = abilities::choose(cx, id, target) {
        abilities::begin(cx, id, ability, target);
        return None;
    }
    if is_beside {
        melee::strike(cx, id, target);
        let steps_back = may_move && species.has(Habit::HitAndRun);
        return if steps_back { Surroundings::of(cx.read(), id).step_out_of_reach() } else { None };
    }
    if may_move && !hangs_back { step_to_fight(cx.read(), id, species, target) } else { None }
}

/// The step that brings it to bear on an enemy that it cannot strike yet.
fn step_to_fight(cx: Reader, id: ActorId, species: &Species, target: ActorId) -> Option<GridPos> {
    let surroundings = Surroundings::of(cx, id);
    let enemy = cx.state.actors[target].pos();
    let is_following = duty_of(surroundings.actor) == Duty::Follow;
    let keeps_range = species.has(Habit::KeepsRange);
    if keeps_range && abilities::has_shot(cx, id, target) {
        return None;
    }
    let shoots = species.abilities.iter().any(|ability| ability.power.aim.needs_target());
    if keeps_range
        && shoots
        && let Some(step) = surroundings.step_to_clear_shot(enemy)
    {
        return Some(step);
    }
    let guarded = if surroundings.actor.is_lasting_ally() { GUARD_DISTANCE } else { LEASH };
    if is_following && (keeps_range || enemy.steps_to(cx.state.hero_pos()) > guarded) {
        surroundings.step_to_station(Duty::Follow)
    } else {
        surroundings.step_toward(enemy, 1)
    }
}

/// The ground round an ally, as it judges it.
struct Surroundings<'a> {
    cx: Reader<'a>,
    actor: &'a Actor,
    /// The grids that creatures or the dungeon have given warning of striking.
    menaced: Vec<GridPos>,
}

impl<'a> Surroundings<'a> {
    fn of(cx: Reader<'a>, id: ActorId) -> Self {
        let menaced = cx.state.actors.creatures().flat_map(|other| abilities::threatened_grids(cx, other));
        let marked = dungeon_rule::impending(cx).iter().flat_map(|strike| strike.grids.iter().copied());
        Surroundings { cx, actor: &cx.state.actors[id], menaced: menaced.chain(marked).collect() }
    }

    /// Whether it would ever set foot there.
    fn is_passable(&self, pos: GridPos) -> bool {
        let is_trapped = self.cx.state.area().traps.get(&pos).is_some_and(|placed| placed.is_known)
            || dungeon_rule::tract_at(self.cx, pos).is_some_and(|tract| tract.shunned);
        movement::can_stand(self.cx, self.actor.id, pos)
            && (!is_trapped || self.cx.stats(self.actor.id).floats())
    }

    /// Whether it would step there now, if its way led there.
    fn is_bearable_step(&self, pos: GridPos) -> bool {
        self.is_passable(pos)
            && self.cx.state.actors.is_vacant(pos)
            && !self.menaced.contains(&pos)
            && !caution::is_worth_waiting_out(self.cx, self.actor.id, pos)
    }

    fn is_safe_step(&self, pos: GridPos) -> bool {
        self.is_bearable_step(pos) && !caution::shuns(self.cx, self.actor.id, pos)
    }

    /// Of the safe steps that `suits` accepts, the one nearest to the hero.
    fn best_step(&self, suits: impl Fn(GridPos) -> bool) -> Option<GridPos> {
        let steps = Dir::ALL.into_iter().map(|dir| self.actor.pos().step(dir));
        let suited = steps.filter(|&pos| self.is_safe_step(pos) && suits(pos));
        suited.min_by_key(|pos| pos.steps_to(self.cx.state.hero_pos()))
    }

    /// A step that comes before any fighting: to its post, out of a warned attack, or back to the hero.
    fn urgent_step(&self, duty: Duty) -> Option<GridPos> {
        let pos = self.actor.pos();
        match duty {
            Duty::Hold(_) => self.step_to_station(duty),
            _ if self.menaced.contains(&pos) => {
                self.best_step(|_| true).or_else(|| self.step_toward_safety())
            }
            Duty::Follow if pos.steps_to(self.cx.state.hero_pos()) > LEASH && self.actor.target.is_some() => {
                self.step_to_station(duty)
            }
            _ => None,
        }
    }

    /// From the middle of more menaced grids than one step would clear.
    fn step_toward_safety(&self) -> Option<GridPos> {
        let from = self.actor.pos();
        let safety = from.nearest(LEASH, |&pos| self.is_safe_step(pos) && self.cx.map.has_line(from, pos))?;
        let is_open = |&pos: &GridPos| self.is_passable(pos) && self.cx.state.actors.is_vacant(pos);
        from.around(1).filter(is_open).find(|pos| pos.steps_to(safety) < from.steps_to(safety))
    }

    fn step_to_station(&self, duty: Duty) -> Option<GridPos> {
        match duty {
            Duty::Hold(post) => self.step_toward(post, 0),
            _ => self.step_toward(self.cx.state.hero_pos(), FOLLOW_DISTANCE),
        }
    }

    fn step_out_of_reach(&self) -> Option<GridPos> {
        let holds_enemy = |pos| self.cx.state.actors.at(pos).is_some_and(|it| it.is_hostile(self.cx.data));
        self.best_step(|pos| !pos.around(1).any(holds_enemy))
    }

    fn step_to_clear_shot(&self, enemy: GridPos) -> Option<GridPos> {
        let is_clear = |pos: &GridPos| {
            *pos == enemy || (self.cx.state.actors.is_vacant(*pos) && !self.cx.map.is_opaque(*pos))
        };
        let in_range = 2..=i32::from(self.cx.data.rules.combat.range.creature);
        self.best_step(|from| {
            let distance = from.steps_to(enemy);
            in_range.contains(&distance)
                && sight::lines(from, enemy, distance).any(|line| line.iter().all(is_clear))
        })
    }

    /// The first step of the way to within `reach` of a grid. None if it is there, or must wait.
    fn step_toward(&self, goal: GridPos, reach: i32) -> Option<GridPos> {
        let from = self.actor.pos();
        let mut search = Search { surroundings: self, goal, reach };
        if path::Map::is_goal(&search, from) {
            return None;
        }
        let way = path::find(&mut search, [(from, 0)], SEARCH_LIMIT)?;
        way.get(1).copied().filter(|&pos| self.is_bearable_step(pos))
    }
}

/// A search for an ally's way to somewhere.
struct Search<'a> {
    surroundings: &'a Surroundings<'a>,
    goal: GridPos,
    reach: i32,
}

impl path::Map for Search<'_> {
    type Node = GridPos;

    fn moves(&mut self, from: GridPos, reach: &mut impl FnMut(GridPos, u32)) {
        for dir in Dir::ALL {
            let to = from.step(dir);
            if self.surroundings.is_passable(to) {
                let crowding = if self.surroundings.cx.state.actors.is_vacant(to) { 0 } else { PAST_ACTOR };
                let risk = if caution::shuns(self.surroundings.cx, self.surroundings.actor.id, to) {
                    THROUGH_HAZARD
                } else {
                    0
                };
                reach(to, STEP + risk + crowding + u32::from(dir.is_diagonal()));
            }
        }
    }

    fn estimate(&self, from: GridPos) -> u32 {
        (from.steps_to(self.goal) - self.reach).max(0) as u32 * STEP
    }

    /// The far side of a wall is no place to stop.
    fn is_goal(&self, pos: GridPos) -> bool {
        pos.steps_to(self.goal) <= self.reach
            && (pos.steps_to(self.goal) <= 1 || self.surroundings.cx.map.has_line(pos, self.goal))
    }
}
