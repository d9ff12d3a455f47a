//! The rule of the dungeon that the hero is in: when its clauses go off, and for whom.

pub mod shifts;
mod strikes;

pub use strikes::Impending;

use super::actors::{Actor, ActorId, HERO, Mood};
use super::context::{Context, Reader};
use super::event::DungeonEvent;
use super::powers::reactions::{self, Occasion};
use super::powers::requirements;
use crate::base::GridPos;
use crate::data::{Clause, DungeonRule, Moment, Reach, Tract, When, Who};
use strikes::Strike;

/// None on the surface, and on a floor of generator 1.
#[inline]
pub fn current<'a>(cx: Reader<'a>) -> Option<&'a DungeonRule> {
    cx.map.tracts.as_ref().map(|tracts| &cx.data.dungeon_rules[tracts.rule])
}

/// The same, for a caller that goes on to change the game.
#[inline]
fn in_force<'a>(cx: &Context<'a>) -> Option<&'a DungeonRule> {
    let data = cx.data;
    cx.map.tracts.as_ref().map(|tracts| &data.dungeon_rules[tracts.rule])
}

pub fn tract_at<'a>(cx: Reader<'a>, pos: GridPos) -> Option<&'a Tract> {
    current(cx)?.tract(cx.map.tracts.as_ref()?.letter_at(pos)?)
}

/// The known tract on a grid, if the hero would not step on it unasked.
pub fn shunned_at<'a>(cx: Reader<'a>, pos: GridPos) -> Option<&'a Tract> {
    tract_at(cx, pos).filter(|tract| tract.shunned && cx.map.flags_at(pos).is_known && !cx.sheet.floats())
}

/// The strikes whose grids have been marked.
pub fn impending<'a>(cx: Reader<'a>) -> &'a [Impending] {
    let floor = cx.state.floor().and_then(|id| cx.state.floors.get(&id));
    floor.map_or(&[], |floor| &floor.impending)
}

/// The hero has come onto a floor.
pub fn arrive(cx: &mut Context, is_new_dungeon: bool) {
    let Some(rule) = in_force(cx) else { return };
    if is_new_dungeon && let Some(tracts) = &cx.map.tracts {
        let id = tracts.rule;
        cx.emit(DungeonEvent::RuleTold(id));
        cx.emit(DungeonEvent::LessonGiven(id));
    }
    shifts::put_ashore(cx);
    strikes::forget(cx);
    let now = cx.state.clock.turn();
    for (index, clause) in rule.clauses.iter().enumerate() {
        let turns_left = match clause.when {
            Moment::Arrival => Some(clause.delay),
            // Its warning came before the hero did.
            Moment::Beat(beat) if matches!(clause.reach, Reach::Tract(_)) => {
                (1..=clause.delay).find(|&turns| rule.beat(now + u64::from(turns)) == beat)
            }
            _ => None,
        };
        if let Some(turns_left) = turns_left {
            set_off_for_all(cx, index, clause, turns_left);
        }
    }
}

/// A turn has passed on the floor.
pub fn tick(cx: &mut Context, turn: u64) {
    let Some(rule) = in_force(cx) else { return };
    strikes::count_down(cx, rule);
    for (index, clause) in rule.clauses.iter().enumerate() {
        let is_due = match clause.when {
            Moment::Beat(beat) => rule.beat(turn + u64::from(clause.delay)) == beat,
            Moment::EachTurn => clause.holds_on(rule.beat(turn)),
            Moment::Arrival | Moment::On(_) => false,
        };
        if is_due {
            set_off_for_all(cx, index, clause, clause.delay);
        }
    }
    reactions::resolve(cx);
}

/// Lets the rule answer an actor's coming onto a grid.
#[inline]
pub fn note_move(cx: &mut Context, id: ActorId) {
    // A creature that has noticed no enemy knows where to tread.
    if cx.map.tracts.is_some() && !cx.state.actors[id].is_unwary() {
        cx.reactions.push_back(Occasion::of(When::Moves, id));
    }
}

/// Sets off the clauses that answer an occasion.
pub fn answer(cx: &mut Context, occasion: &Occasion) {
    let Some(rule) = in_force(cx) else { return };
    let beat = rule.beat(cx.state.clock.turn());
    for (index, clause) in rule.clauses.iter().enumerate() {
        if clause.when != Moment::On(occasion.when) || !clause.holds_on(beat) {
            continue;
        }
        let applies = roll_for_subject(cx, clause, occasion);
        if applies {
            let subject = if clause.reach == Reach::Other { occasion.other } else { Some(occasion.owner) };
            let strike = Strike::aim(cx.read(), clause, Vec::from_iter(subject));
            // The turn that is ending does not count toward the delay.
            strikes::begin(cx, index, clause, strike, clause.delay.saturating_add(1));
        }
    }
}

fn set_off_for_all(cx: &mut Context, index: usize, clause: &Clause, turns_left: u8) {
    let mut subjects = Vec::new();
    if !matches!(clause.reach, Reach::Tract(_)) {
        let candidates = cx.state.actors.select(|actor| is_subject(cx.read(), clause, actor));
        for id in std::iter::once(HERO).chain(candidates) {
            let applies = roll_for_subject(cx, clause, &Occasion::of(When::Turn, id));
            if applies {
                subjects.push(id);
            }
        }
    }
    let strike = Strike::aim(cx.read(), clause, subjects);
    strikes::begin(cx, index, clause, strike, turns_left);
}

/// Whether a clause is meant for an actor where it stands, its requirements aside.
pub fn is_subject(cx: Reader, clause: &Clause, actor: &Actor) -> bool {
    let letter = || cx.map.tracts.as_ref().and_then(|tracts| tracts.letter_at(actor.pos()));
    let is_meant = || match clause.who {
        Who::Anyone => true,
        Who::Hero => actor.id == HERO,
        Who::Enemies => actor.is_hostile(cx.data),
        Who::Fighters if actor.id == HERO => cx.threats().any(|threat| !threat.is_unwary()),
        Who::Fighters => matches!(actor.mood, Mood::Hunting(_) | Mood::Fleeing(_)),
    };
    clause.on.is_none_or(|on| letter() == Some(on))
        && clause.off.is_none_or(|off| letter() != Some(off))
        && is_meant()
        && !strikes::is_spared(cx, clause, actor)
}

fn roll_for_subject(cx: &mut Context, clause: &Clause, occasion: &Occasion) -> bool {
    is_subject(cx.read(), clause, &cx.state.actors[occasion.owner])
        && requirements::are_met(cx, &clause.requires, occasion.circumstances())
}
