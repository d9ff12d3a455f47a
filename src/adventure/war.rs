//! Keeps the campaign in step with the game: tells it the time and how things stand, and carries out what it decides.

use super::context::Context;
use super::frontier::Law;
use super::town::board::war_work;
use super::{news, population};
use crate::campaign::{Campaign, Hero, Minute, Situation, What};
use crate::data::Inhabitants;
use crate::world::{Landmark, PlaceId, danger_of};

/// What the hero is doing while the campaign's time passes.
#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    About,
    /// They do nothing, but hear what anyone would.
    Idle,
    /// They are asleep or away, and hear nothing until the end.
    Absent,
}

/// Plays the campaign up to the clock.
pub fn catch_up(cx: &mut Context, presence: Presence) {
    let now = cx.state.clock.minutes();
    if cx.state.campaign.is_due(now) && cx.state.ending.is_none() {
        change_while(cx, presence, |campaign, situation| campaign.advance(situation, now));
    }
}

/// The one way to change the campaign, if that may write in its chronicle.
pub fn change<T>(cx: &mut Context, act: impl FnOnce(&mut Campaign, &Situation) -> T) -> T {
    change_while(cx, Presence::About, act)
}

fn change_while<T>(
    cx: &mut Context,
    presence: Presence,
    act: impl FnOnce(&mut Campaign, &Situation) -> T,
) -> T {
    let world = cx.world;
    let state = &mut *cx.state;
    let away_until: Minute = if presence == Presence::Absent { state.clock.minutes() } else { 0 };
    let hero = Hero {
        pos: state.surface_pos(),
        level: cx.sheet.level,
        is_about: presence == Presence::About && !state.is_underground(),
        away_until,
        shelters: state
            .place(world)
            .filter(|_| state.peace && presence != Presence::Idle)
            .map(|place| place.id),
    };
    let frontier = &state.frontier;
    let law = &*cx.law;
    let situation = Situation {
        world,
        danger_at: &|block| danger_of(world.tables(), law.at(block)),
        has_people: &|place| !place.inhabitants.is_fallen() || frontier.is_restored(place.id),
        keeper_lives: &|mouth| frontier.deeds.iter().all(|deed| deed.at != Landmark::Mouth(mouth)),
        hero,
    };
    let written = state.campaign.written();
    let outcome = act(&mut state.campaign, &situation);
    for happening in state.campaign.since(written).to_vec() {
        if happening.what == What::PlaceFell {
            occupy(cx, happening.place);
        }
        news::happened(cx, happening);
        war_work::happened(cx, happening);
    }
    outcome
}

/// A place that has fallen loses its people and any law that the hero brought it, and gets a garrison.
fn occupy(cx: &mut Context, place: PlaceId) {
    let rect = cx.world.place(place).rect;
    let frontier = &mut cx.state.frontier;
    frontier.deeds.retain(|deed| deed.at != Landmark::Place(place));
    frontier.emptied.retain(|&post| !rect.contains(post));
    *cx.law = Law::of(cx.world, &frontier.deeds);
    if cx.state.is_underground() || !rect.overlaps(cx.map.rect) {
        return;
    }
    cx.state.visiting.take_if(|visit| rect.contains(visit.door));
    for townsman in
        cx.state.actors.creatures_mut().filter(|it| it.post.is_some_and(|post| rect.contains(post)))
    {
        townsman.dismiss();
    }
    super::surface::rebuild_window(cx);
    population::surface::replace_idle(cx);
}

/// Sends a host to take back a place that the hero has won, if a keeper lives to muster one. It is of a size that the
/// place may or may not hold off alone. Returns whether one set out.
pub fn counter_attack(cx: &mut Context, place: PlaceId) -> bool {
    let rules = &cx.data.campaign;
    let size = (f32::from(rules.guards_of(cx.world.place(place).band)) * rules.war.guard_worth) as usize;
    change(cx, |campaign, situation| campaign.muster(situation, place, size)).is_some()
}

impl super::State {
    /// Who lives in a place, as far as the hero knows.
    pub(super) fn known_inhabitants(&self, place: &crate::world::Place) -> Inhabitants {
        if self.news.is_fall_unheard(place.id) { Inhabitants::Villagers } else { self.inhabitants(place) }
    }
}
