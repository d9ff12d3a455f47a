//! What a clause does: it marks its grids, and then strikes whoever is on them.

use crate::adventure::actors::{Actor, ActorId, HERO};
use crate::adventure::ai::awareness;
use crate::adventure::combat::{Source, damage};
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::DungeonEvent;
use crate::adventure::hero::growth;
use crate::adventure::population::summoning;
use crate::adventure::powers::{Aiming, Cause, effects};
use crate::adventure::{Event, Projectile, hazards};
use crate::base::{Dir, GridPos};
use crate::data::{Clause, DungeonRule, Effect, Faction, Id, Reach, SpriteSet, Status};
use serde::{Deserialize, Serialize};

/// How much of a clause's harm falls on others than the hero's side, in percent. A unique's health is several
/// creatures' worth, and the rule is not to fight it for the hero.
const CREATURE_SHARE: i32 = 200;
const UNIQUE_SHARE: i32 = 33;
/// How much of it falls on the hero's side on a dungeon's first floor, where the rule is learned.
const FIRST_FLOOR_SHARE: i32 = 50;

/// A strike whose grids have been marked.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Impending {
    /// Its index among the rule's clauses.
    pub clause: usize,
    pub turns_left: u8,
    pub grids: Vec<GridPos>,
}

/// What a clause has been aimed at.
pub enum Strike {
    Actors(Vec<ActorId>),
    Grids(Vec<GridPos>),
}

impl Strike {
    pub fn aim(cx: Reader, clause: &Clause, subjects: Vec<ActorId>) -> Strike {
        match clause.reach {
            Reach::Subject | Reach::Other => Strike::Actors(subjects),
            Reach::Around(radius) => {
                let mut grids = Vec::new();
                for id in subjects {
                    let centre = cx.state.actors[id].pos();
                    grids.extend(Aiming::new(cx, id, centre).burst(centre, radius));
                }
                grids.sort();
                grids.dedup();
                Strike::Grids(grids)
            }
            Reach::Tract(letter) => {
                Strike::Grids(cx.map.tracts.iter().flat_map(|tracts| tracts.grids_of(letter)).collect())
            }
        }
    }
}

/// Out of sight, those who live here are taken to keep out of the rule's way, or it would empty the floor.
pub fn is_spared(cx: Reader, clause: &Clause, actor: &Actor) -> bool {
    (actor.is_unwary() && !cx.map.shows(actor))
        || actor.is_bystander(cx.data)
        || (clause.spares_fliers && cx.stats(actor.id).floats())
}

/// Strikes at once, or marks the grids for so many turns if the clause has a delay.
pub fn begin(cx: &mut Context, index: usize, clause: &Clause, strike: Strike, turns_left: u8) {
    match strike {
        Strike::Actors(victims) => strike_actors(cx, clause, victims),
        Strike::Grids(grids) if grids.is_empty() => {}
        Strike::Grids(grids) if clause.delay == 0 => strike_grids(cx, clause, &grids),
        Strike::Grids(grids) => {
            if let Some(text) = &clause.warning
                && grids.iter().any(|&pos| cx.map.is_visible(pos))
            {
                cx.emit(DungeonEvent::Warned { text: text.clone() });
            }
            if let Some(impending) = impending_mut(cx) {
                impending.push(Impending { clause: index, turns_left, grids });
            }
        }
    }
}

fn impending_mut<'a>(cx: &'a mut Context) -> Option<&'a mut Vec<Impending>> {
    let id = cx.state.floor()?;
    Some(&mut cx.state.floors.get_mut(&id)?.impending)
}

/// Drops the marks of an earlier visit.
pub fn forget(cx: &mut Context) {
    if let Some(impending) = impending_mut(cx) {
        impending.clear();
    }
}

/// Brings each marked strike a turn nearer, and lands those that are due.
pub fn count_down(cx: &mut Context, rule: &DungeonRule) {
    let Some(impending) = impending_mut(cx) else { return };
    for strike in impending.iter_mut() {
        strike.turns_left = strike.turns_left.saturating_sub(1);
    }
    let (due, later): (Vec<_>, _) = impending.drain(..).partition(|strike| strike.turns_left == 0);
    *impending = later;
    for Impending { clause, grids, .. } in due {
        // A mod may have taken the clause away since the game was saved.
        if let Some(clause) = rule.clauses.get(clause) {
            strike_grids(cx, clause, &grids);
        }
    }
}

fn strike_actors(cx: &mut Context, clause: &Clause, mut victims: Vec<ActorId>) {
    victims.retain(|&id| cx.state.is_in_play(id));
    if let Some(seen) = victims.iter().map(|&id| cx.participant(id)).find(|participant| participant.is_seen())
    {
        cx.emit(DungeonEvent::Struck { text: clause.text.clone(), cue: clause.cue, subject: Some(seen) });
    }
    for id in victims {
        affect(cx, clause, id);
        affect_grids(cx, clause, &[cx.state.actors[id].pos()]);
    }
}

fn strike_grids(cx: &mut Context, clause: &Clause, grids: &[GridPos]) {
    let seen: Vec<GridPos> = grids.iter().copied().filter(|&pos| cx.map.is_visible(pos)).collect();
    if let Some(&from) = seen.get(seen.len() / 2) {
        cx.emit(DungeonEvent::Struck { text: clause.text.clone(), cue: clause.cue, subject: None });
        if let Some(sprite) = &clause.runs {
            show_runs(cx, sprite.id(), clause.toward.unwrap_or(Dir::E), &seen);
        } else if let Some(harm) = &clause.harm {
            cx.emit(Event::Blast { element: harm.element, from, grids: seen });
        }
    }
    let caught = grids.iter().filter_map(|&pos| cx.state.actors.at(pos));
    let mut victims: Vec<ActorId> =
        caught.filter(|actor| !is_spared(cx.read(), clause, actor)).map(|actor| actor.id).collect();
    // Those in front are pushed first, to make room for those behind.
    if let Some((dx, dy)) = clause.toward.map(Dir::delta) {
        victims.sort_by_key(|&id| -(cx.state.actors[id].pos().x * dx + cx.state.actors[id].pos().y * dy));
    }
    for id in victims {
        affect(cx, clause, id);
    }
    affect_grids(cx, clause, grids);
}

fn show_runs(cx: &mut Context, sprite: Id<SpriteSet>, dir: Dir, seen: &[GridPos]) {
    for &from in seen.iter().filter(|pos| !seen.contains(&pos.step(dir.opposite()))) {
        let run = std::iter::successors(Some(from), |pos| Some(pos.step(dir)));
        if let Some(to) = run.take_while(|pos| seen.contains(pos)).skip(1).last() {
            cx.emit(Event::Flew { what: Projectile::Item(sprite), from, to });
        }
    }
}

/// The hero is credited with what the rule does to an enemy before their eyes.
fn cause_for(cx: Reader, clause: &Clause, actor: &Actor) -> Cause {
    let words = clause.harm.as_ref().map_or("the dungeon", |harm| &harm.cause);
    let from = clause.toward.map_or(actor.pos(), |dir| actor.pos().step(dir.opposite()));
    let credit = (actor.is_hostile(cx.data) && cx.map.shows(actor)).then_some(HERO);
    Cause { credit, ..Cause::impersonal(Source::DungeonRule(words.into()), from, cx.danger()) }
}

/// The health that a clause's percentage stands for, to one actor.
fn scaled(cx: Reader, actor: &Actor, percent: u8, heros_share: i32) -> i32 {
    let share = if actor.faction(cx.data) == Faction::Hero {
        heros_share
    } else if actor.is_unique(cx.data) {
        UNIQUE_SHARE
    } else {
        CREATURE_SHARE
    };
    let amount = i64::from(actor.max_health) * i64::from(percent) * i64::from(share) / 10_000;
    amount.clamp(1, i32::MAX.into()) as i32
}

/// The health that a clause would take from an actor, before any resistance.
fn harm_to(cx: Reader, clause: &Clause, actor: &Actor) -> i32 {
    let is_first_floor = cx.state.floor().is_some_and(|floor| cx.world.floor_beside(floor, -1).is_none());
    let heros_share = if is_first_floor { FIRST_FLOOR_SHARE } else { 100 };
    clause.harm.as_ref().map_or(0, |harm| scaled(cx, actor, harm.percent, heros_share))
}

fn affect(cx: &mut Context, clause: &Clause, id: ActorId) {
    if !cx.state.is_in_play(id) {
        return;
    }
    let cause = cause_for(cx.read(), clause, &cx.state.actors[id]);
    if let Some(harm) = &clause.harm {
        let amount = harm_to(cx.read(), clause, &cx.state.actors[id]);
        damage::damage(cx, &cause, id, harm.element, amount);
        if !cx.state.is_in_play(id) {
            return;
        }
        awareness::rouse(cx, id, HERO);
    }
    if clause.mend > 0 {
        let amount = scaled(cx.read(), &cx.state.actors[id], clause.mend, 100);
        damage::heal(cx, id, amount);
    }
    if let Some((status, turns)) = clause.gives {
        give_status(cx, id, status, turns);
    }
    for effect in clause.effects.iter().filter(|effect| !acts_on_grids(effect)) {
        effects::apply_effect(cx, &cause, id, effect);
    }
}

fn give_status(cx: &mut Context, id: ActorId, status: Status, turns: u8) {
    if cx.read().stats(id).is_immune(status) {
        return;
    }
    let participant = cx.participant(id);
    let statuses = &mut cx.state.actors[id].statuses;
    let is_new = !statuses.has(status);
    statuses.add(status, i32::from(turns) + 1);
    if is_new && participant.is_seen() {
        cx.emit(Event::StatusBegan { actor: participant, status });
    }
    if is_new && id == HERO {
        growth::recompute_stats(cx);
    }
}

fn acts_on_grids(effect: &Effect) -> bool {
    matches!(effect, Effect::Lay(_) | Effect::Clear(_) | Effect::Summon(..))
}

fn affect_grids(cx: &mut Context, clause: &Clause, grids: &[GridPos]) {
    let Some(&middle) = grids.get(grids.len() / 2) else { return };
    for effect in &clause.effects {
        match effect {
            Effect::Lay(name) => {
                let Some(kind) = cx.data.hazards.named(name) else { continue };
                for &pos in grids {
                    hazards::lay(cx, pos, kind, cx.map.is_visible(pos).then_some(HERO));
                }
            }
            Effect::Clear(name) => {
                let Some(kind) = cx.data.hazards.named(name) else { continue };
                for &pos in grids {
                    hazards::clear(cx, pos, kind);
                }
            }
            Effect::Summon(kin, count) => {
                let cause = cause_for(cx.read(), clause, cx.state.actors.hero());
                summoning::summon(cx, &cause, *kin, *count, middle);
            }
            _ => {}
        }
    }
}
