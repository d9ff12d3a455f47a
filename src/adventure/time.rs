//! The one way that the clock moves, and all that catches up with it.

use super::clock::{PartOfDay, Ticks};
use super::context::Context;
use super::event::TravelEvent;
use super::hero::{growth, upkeep};
use super::items::ground;
use super::outdoors::weather;
use super::war::{self, Presence};
use super::{Clock, ai, dungeon_rule, gates, hazards, parties, population, set_pieces, sight};

#[derive(Clone, Copy)]
pub enum Elapse {
    /// Every actor has its turns, and every turn its effects.
    Played(Ticks),
    /// The hero is out of reach, so nobody acts and nothing is used up.
    Skipped(Ticks),
    /// The same, but the hero hears any news as it comes.
    Idled(Ticks),
    /// The hands move on to this minute of the day, and no turn passes.
    ToMinute(u16),
}

pub fn advance_time(cx: &mut Context, elapse: Elapse) {
    let before = cx.state.clock;
    let vantage = sight::Vantage::of(cx.read());
    match elapse {
        Elapse::Played(ticks) => {
            cx.state.clock.advance(ticks);
            play_turns_since(cx, before);
        }
        Elapse::Skipped(ticks) | Elapse::Idled(ticks) => {
            // An escort waits for a hero who sleeps.
            let waiting = parties::escort::followers(cx.state)
                .filter(|_| ticks < Ticks::DAY)
                .map(|(party, _)| party.id);
            parties::folding::hand_back(cx, |actor| waiting.is_none_or(|party| !actor.is_in(party)));
            cx.state.clock.advance(ticks);
            let now = cx.state.clock.ticks();
            for creature in cx.state.actors.creatures_mut() {
                creature.acts_at = now;
            }
            hazards::expire(cx, cx.state.clock.turn());
        }
        Elapse::ToMinute(minute) => cx.state.clock.set_minute(minute),
    }
    let presence = match elapse {
        Elapse::Played(_) | Elapse::ToMinute(_) => Presence::About,
        Elapse::Skipped(_) => Presence::Absent,
        Elapse::Idled(_) => Presence::Idle,
    };
    war::catch_up(cx, presence);
    if !cx.state.is_underground() {
        catch_up_surface(cx, before, presence != Presence::About);
    }
    dungeon_rule::shifts::catch_up(cx);
    ground::scavenge(cx);
    growth::recompute_stats(cx);
    cx.map.is_sight_stale |= vantage != sight::Vantage::of(cx.read());
}

fn play_turns_since(cx: &mut Context, before: Clock) {
    ai::take_turns(cx);
    for turn in before.turn() + 1..=cx.state.clock.turn() {
        if cx.state.ending.is_none() {
            upkeep::tick_hero(cx);
            ai::tick_creatures(cx);
            set_pieces::tick(cx);
            parties::tick(cx, turn);
            hazards::tick(cx, turn);
            weather::tick(cx, turn);
            dungeon_rule::tick(cx, turn);
        }
        if cx.state.is_underground() && turn.is_multiple_of(cx.data.rules.life.newcomer_every.into()) {
            population::dungeon::add_newcomer(cx);
        }
    }
}

fn catch_up_surface(cx: &mut Context, before: Clock, was_skipped: bool) {
    let rules = &cx.data.rules;
    let now = cx.state.clock;
    if was_skipped || before.is_dark(rules) != now.is_dark(rules) {
        population::surface::replace_idle(cx);
    }
    let part = now.part_of_day(rules);
    let is_news = matches!(part, PartOfDay::Dawn | PartOfDay::Dusk | PartOfDay::Night);
    if is_news && !was_skipped && part != before.part_of_day(rules) {
        cx.emit(TravelEvent::PartOfDayBegan(part));
    }
    gates::close_due(cx);
}
