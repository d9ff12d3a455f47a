//! A won place's elder, the work that is built first, and what that does for the hero.

use super::{WinningEvent, Won, kept, resettled};
use crate::adventure::actors::{Actor, HERO, Mood, movement};
use crate::adventure::combat::Source;
use crate::adventure::context::{Context, Reader};
use crate::adventure::hazards::props;
use crate::adventure::outdoors::terrain;
use crate::adventure::powers::{Cause, effects};
use crate::adventure::{Event, population};
use crate::base::{BLOCK, GridPos, Rect, along_curve};
use crate::data::{Defence, Id, Work};
use crate::world::Place;

const ELDER_REACH: i32 = 5;

/// The place that an actor speaks for, if it is an elder.
pub fn spoken_for<'a>(cx: Reader<'a>, actor: &Actor) -> Option<&'a Place> {
    let is_elder = actor.species(cx.data).is_some_and(|it| it.id == cx.data.winning.elder.as_str());
    let place = cx.world.place_at(actor.pos()).filter(|_| is_elder && !cx.state.is_underground())?;
    kept(cx, place).map(|_| place)
}

/// Puts a place's elder near a grid, unless she is about already. Returns whether she came.
pub(super) fn spawn_elder(cx: &mut Context, place: &Place, near: GridPos) -> bool {
    let Some(elder) = cx.data.species.named(&cx.data.winning.elder) else { return false };
    let is_about =
        |it: &Actor| it.is_alive() && it.species_id() == Some(elder) && place.rect.contains(it.pos());
    if cx.state.actors.creatures().any(is_about) {
        return false;
    }
    let suits = |&pos: &GridPos| {
        pos != near && place.rect.grown(-1).contains(pos) && !cx.map.flags_at(pos).hazards.is_risky()
    };
    let spot = movement::reachable_spots(cx.read(), near, ELDER_REACH).into_iter().find(suits);
    spot.map(|pos| population::spawn(cx, elder, pos, Mood::Idle)).is_some()
}

/// The grids of part of a place where something could be put, off the way that journeys take.
pub(super) fn free_grids(cx: Reader, place: &Place, area: Rect) -> Vec<GridPos> {
    let through =
        cx.world.segments.iter().filter(|it| it.grids.first().is_some_and(|&pos| place.rect.contains(pos)));
    let way: Vec<GridPos> =
        through.flat_map(|segment| &segment.grids).copied().filter(|&pos| area.contains(pos)).collect();
    let is_free = |&pos: &GridPos| {
        props::has_room(cx, pos) && !way.contains(&pos) && pos.steps_to(place.layout.meeting_point) > 1
    };
    area.grids().filter(is_free).collect()
}

/// Gives a won place its elder, and its work once the people are back, if its square is in the window.
pub(super) fn furnish(cx: &mut Context, place: &Place) {
    let square = place.layout.square;
    if square.grown(1).intersection(cx.map.rect) != square.grown(1) {
        return;
    }
    if !cx.state.peace {
        spawn_elder(cx, place, place.layout.meeting_point);
    }
    let is_raised = cx.state.winnings.of(place.id).is_some_and(|won| won.is_raised);
    let Some(work) = standing(cx.read(), place).filter(|_| !is_raised) else { return };
    let mut free = free_grids(cx.read(), place, square.grown(1));
    free.sort_by_key(|pos| pos.steps_to(place.layout.meeting_point));
    for feature in &cx.data.works[work].features {
        // With open ground all round it, it can shut nobody in.
        let is_clear = |pos: &&GridPos| pos.around(1).all(|near| cx.map.kind(near).can_be_stood_on());
        if let Some(&pos) = free.iter().find(is_clear) {
            props::set_feature(cx, pos, Some(feature.id()));
        }
    }
    change(cx, place, |won| won.is_raised = true);
}

fn change(cx: &mut Context, place: &Place, change: impl FnOnce(&mut Won)) {
    if let Some(won) = cx.state.winnings.places.get_mut(&place.id) {
        change(won);
    }
}

/// The work of a place whose people are back.
pub fn standing(cx: Reader, place: &Place) -> Option<Id<Work>> {
    Some(resettled(cx, place)?.work.as_ref()?.id())
}

/// The hero chooses what is built first.
pub fn choose(cx: &mut Context, place: &Place, work: Id<Work>) {
    let has_boon = kept(cx.read(), place).is_some_and(|won| !won.has_given);
    let chosen = cx.data.works.refer(work);
    if has_boon {
        cx.state.hero.boons.push(chosen.clone());
    }
    let day = cx.state.clock.day();
    change(cx, place, |won| *won = Won { work: Some(chosen), has_given: true, paid_day: day, ..won.clone() });
    match cx.data.works[work].defence {
        Some(Defence::Walls(times)) => {
            (0..times).for_each(|_| cx.state.campaign.raise_walls(cx.data, place.id))
        }
        Some(Defence::Watch) => cx.state.campaign.set_watch(place.id),
        None => {}
    }
    cx.emit(WinningEvent::Chose { place: place.id, work, has_boon });
    furnish(cx, place);
}

/// The percentage that the shops of the hero's place take off.
pub fn discount(cx: Reader) -> u8 {
    cx.state
        .place(cx.world)
        .and_then(|place| standing(cx, place))
        .map_or(0, |work| cx.data.works[work].discount)
}

/// The gold that a day's dues come to.
pub fn daily_dues(cx: Reader, place: &Place, work: &Work) -> u32 {
    let heap = along_curve(&cx.data.rules.loot.gold, cx.world.danger(place.rect.centre().block()).into());
    (heap * f32::from(work.dues) / 100.0) as u32
}

pub fn dues_owed(cx: Reader, place: &Place) -> u32 {
    let Some((work, won)) = standing(cx, place).zip(kept(cx, place)) else { return 0 };
    let days = cx.state.clock.day().saturating_sub(won.paid_day).min(cx.data.winning.dues_days.into());
    daily_dues(cx, place, &cx.data.works[work]).saturating_mul(days as u32)
}

pub fn pay_dues(cx: &mut Context, place: &Place) {
    let owed = dues_owed(cx.read(), place);
    let day = cx.state.clock.day();
    change(cx, place, |won| won.paid_day = day);
    cx.state.hero.gold = cx.state.hero.gold.saturating_add(owed);
    cx.emit(WinningEvent::PaidDues(owed));
}

pub fn has_had_kindness(cx: Reader, place: &Place) -> bool {
    kept(cx, place).is_some_and(|won| won.kindness_day == Some(cx.state.clock.day()))
}

pub fn do_kindness(cx: &mut Context, place: &Place) {
    let Some(kindness) = standing(cx.read(), place).and_then(|work| cx.data.works[work].kindness.as_ref())
    else {
        return;
    };
    let day = cx.state.clock.day();
    change(cx, place, |won| won.kindness_day = Some(day));
    cx.emit(Event::Sparkle(cx.state.hero_pos()));
    effects::apply_all(cx, &Cause::by(cx.read(), HERO, Source::Ability), HERO, &kindness.effects);
    terrain::survey(cx, i32::from(kindness.maps) * BLOCK);
}
