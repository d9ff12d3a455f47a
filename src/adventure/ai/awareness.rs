//! How creatures notice enemies, choose targets and raise the alarm.

use crate::adventure::State;
use crate::adventure::actors::{Actor, ActorId, HERO, Mood, factions};
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::CreatureEvent;
use crate::adventure::frontier::outlands;
use crate::adventure::outdoors::{self, terrain};
use crate::base::GridPos;
use crate::campaign::Rank;
use crate::data::{Faction, Habit, Status};

const AMBUSH_DISTANCE: i32 = 2;
/// How far a pack hears one of its own.
const PACK_CALL_RANGE: i32 = 6;
const LURE_RANGE: i32 = 6;

/// The actors who fight, sorted so that a creature need not look at its own side.
pub struct Fighters {
    by_faction: [Vec<ActorId>; Faction::ALL.len()],
    /// Those who are enemies of the hero's side whatever their faction.
    angered: Vec<ActorId>,
}

impl Fighters {
    pub fn of(cx: Reader) -> Fighters {
        let mut fighters = Fighters { by_faction: Default::default(), angered: Vec::new() };
        for actor in cx.state.actors.iter().filter(|actor| actor.is_fighter(cx.data)) {
            fighters.by_faction[actor.faction(cx.data) as usize].push(actor.id);
            if actor.is_angered {
                fighters.angered.push(actor.id);
            }
        }
        fighters
    }

    /// The nearest enemy within `range` that an actor has a line to.
    fn nearest_enemy<'a>(&self, cx: Reader<'a>, actor: &Actor, range: i32) -> Option<&'a Actor> {
        if !actor.is_fighter(cx.data) {
            return None;
        }
        let opposed = Faction::ALL.into_iter().filter(|&faction| actor.is_enemy_of(cx.data, faction));
        let angered = if actor.faction(cx.data) == Faction::Hero { &self.angered[..] } else { &[] };
        let mut nearest = None;
        let mut limit = 2 * range;
        for &id in opposed.flat_map(|faction| &self.by_faction[faction as usize]).chain(angered) {
            let enemy = &cx.state.actors[id];
            let distance = felt_distance(cx, actor, enemy);
            let is_there = enemy.is_alive() && enemy.mood != Mood::Lurking && id != actor.id;
            if distance <= limit
                && is_there
                && !is_veiled_from(enemy, actor)
                && !is_on_another_front(actor, enemy)
                && has_line(cx, actor.pos(), enemy)
            {
                nearest = Some(enemy);
                limit = distance - 1;
            }
        }
        nearest
    }
}

/// How far off an enemy seems, in half steps. A lure seems nearest of all, and an ally that is already being fought
/// is not left for a hero who is no nearer.
#[inline]
fn felt_distance(cx: Reader, actor: &Actor, enemy: &Actor) -> i32 {
    let steps = actor.pos().steps_to(enemy.pos());
    if !enemy.is_ally() {
        2 * steps
    } else if steps <= LURE_RANGE && cx.stats(enemy.id).has_habit(Habit::Lures) && !actor.is_unique(cx.data) {
        0
    } else {
        2 * steps - i32::from(actor.target == Some(enemy.id))
    }
}

/// Guards do not leave the gate for an arsonist, nor does an arsonist go looking for them.
fn is_on_another_front(actor: &Actor, enemy: &Actor) -> bool {
    actor.membership.is_some()
        && enemy.membership.is_some()
        && (actor.has_rank(Rank::Arsonist) || enemy.has_rank(Rank::Arsonist))
        && actor.pos().steps_to(enemy.pos()) > 1
}

/// Whom a creature has its mind on: its target, or else the hero.
pub fn focus<'a>(state: &'a State, actor: &Actor) -> &'a Actor {
    let target = actor.target.and_then(|id| state.actors.get(id)).filter(|target| target.is_alive());
    target.unwrap_or(state.actors.hero())
}

/// Whether nothing blocks the line from a grid to an actor, and nothing hides it. Lines to the hero are already known.
pub fn has_line(cx: Reader, from: GridPos, to: &Actor) -> bool {
    let is_clear = if to.id == HERO {
        cx.map.flags_at(from).is_in_line && !terrain::conceals_hero_from(cx, from)
    } else {
        cx.map.has_line(from, to.pos())
    };
    is_clear && !cx.map.hides(to.pos(), from)
}

/// Whether `viewer` can see a creature. Only the hero needs light.
pub fn is_in_view_of(cx: Reader, id: ActorId, viewer: ActorId) -> bool {
    let actor = &cx.state.actors[id];
    if viewer == HERO { cx.map.shows(actor) } else { has_line(cx, actor.pos(), &cx.state.actors[viewer]) }
}

fn is_veiled_from(actor: &Actor, viewer: &Actor) -> bool {
    actor.statuses.has(Status::Veiled) && actor.pos().steps_to(viewer.pos()) > 1
}

/// The turn on which a hunt that begins now is given up.
pub fn hunt_deadline(cx: Reader) -> u64 {
    cx.state.clock.turn() + u64::from(cx.data.rules.life.hunt_lasts)
}

/// Brings a creature's mood and target up to date. Returns whether it spends its turn on waking.
pub fn look_for_enemies(cx: &mut Context, fighters: &Fighters, id: ActorId) -> bool {
    let actor = &cx.state.actors[id];
    let mood = actor.mood;
    if let Mood::Hunting(until) | Mood::Fleeing(until) = mood {
        let target = actor.target.and_then(|target| cx.state.actors.get(target));
        let has_lost_it = target.is_none_or(|target| !target.is_alive() || is_veiled_from(target, actor));
        if has_lost_it || until < cx.state.clock.turn() {
            cx.state.actors[id].calm(Mood::Idle);
            return false;
        }
    }
    let range = (2 * cx.data.rules.life.notice).max(AMBUSH_DISTANCE);
    let enemy = fighters.nearest_enemy(cx.read(), &cx.state.actors[id], range);
    let Some(enemy) = enemy.map(|enemy| enemy.id) else { return false };
    let event = match mood {
        Mood::Fleeing(_) => return false,
        Mood::Hunting(_) => {
            let deadline = hunt_deadline(cx.read());
            cx.state.actors[id].hunt(enemy, deadline);
            return false;
        }
        Mood::Lurking => CreatureEvent::Ambushed,
        Mood::Asleep => CreatureEvent::Woke,
        Mood::Idle => CreatureEvent::Noticed(cx.participant(enemy)),
    };
    let has_noticed = roll_to_notice(cx, id, enemy);
    if has_noticed {
        rouse(cx, id, enemy);
        cx.emit_if_seen(id, event);
    }
    has_noticed && mood != Mood::Lurking
}

fn roll_to_notice(cx: &mut Context, id: ActorId, enemy: ActorId) -> bool {
    let life = &cx.data.rules.life;
    let distance = cx.state.actors[id].pos().steps_to(cx.state.actors[enemy].pos());
    // Allies tread where the hero does.
    let walker = if cx.state.actors[enemy].is_ally() { HERO } else { enemy };
    let noise = (10 - cx.read().stats(walker).stealth()).clamp(1, 15) as f32 / 10.0;
    let openness = outdoors::notice_percent(cx.read(), cx.state.actors[enemy].pos()) / 100.0;
    let range = life.notice as f32 * noise * openness;
    match cx.state.actors[id].mood {
        Mood::Lurking => distance <= AMBUSH_DISTANCE,
        _ if distance as f32 > range => false,
        Mood::Asleep => {
            cx.state.random.percent(life.waking * noise * noise * (1.0 - distance as f32 / (range + 2.0)))
        }
        _ => cx.state.random.percent(life.heeding * noise),
    }
}

/// Wakes a creature and any pack that it is one of. Those who would attack `cause` set off after it.
pub fn rouse(cx: &mut Context, id: ActorId, cause: ActorId) {
    let actor = &cx.state.actors[id];
    let Some(species) = actor.species(cx.data) else { return };
    let hunts_in_packs = species.habits.iter().any(|habit| matches!(habit, Habit::Pack(_)));
    let leads = species.habits.iter().any(|habit| matches!(habit, Habit::Escort(..)));
    let answers = |other: &Actor| {
        (leads || (hunts_in_packs && other.body == actor.body))
            && other.pos().steps_to(actor.pos()) <= PACK_CALL_RANGE
    };
    let deadline = hunt_deadline(cx.read());
    for roused in cx.state.actors.select(|other| other.is_unwary() && (other.id == id || answers(other))) {
        let actors = &mut cx.state.actors;
        if factions::would_attack(cx.data, &actors[roused], &actors[cause]) {
            actors[roused].hunt(cause, deadline);
        } else {
            actors[roused].calm(Mood::Idle);
        }
    }
}

/// Something with no doer has hurt a creature. It wakes, but hunts nobody.
pub fn stir(cx: &mut Context, id: ActorId) {
    let actor = &mut cx.state.actors[id];
    if actor.is_unwary() {
        actor.calm(Mood::Idle);
    }
}

/// A creature has been attacked, whether or not it was hurt.
pub fn provoke(cx: &mut Context, id: ActorId, attacker: ActorId) {
    let actors = &cx.state.actors;
    if actors[id].is_neutral(cx.data) && actors[attacker].faction(cx.data) == Faction::Hero {
        if let Some(post) = actors[id].post {
            outlands::anger_settlement(cx, post);
        }
        cx.state.actors[id].is_angered = true;
    }
    // One that is caught by its own side's blast blames the hero.
    let actors = &cx.state.actors;
    let is_enemy =
        actors[attacker].is_alive() && factions::are_enemies(cx.data, &actors[id], &actors[attacker]);
    rouse(cx, id, if is_enemy { attacker } else { HERO });
}

/// Wakes everything within `reach`, and sets the hero's enemies hunting.
pub fn raise_alarm(cx: &mut Context, from: GridPos, reach: i32) {
    for id in cx.state.actors.select(|actor| actor.pos().steps_to(from) <= reach) {
        rouse(cx, id, HERO);
    }
}
