//! The notices that grow out of the campaign, and what becomes of them as it goes on.

use super::Opening;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::TownEvent;
use crate::adventure::town::{jobs, offers};
use crate::adventure::{Job, Task, news};
use crate::base::{BLOCK, GridPos};
use crate::campaign::{Captain, Happening, Relief, What};
use crate::data::Role;
use crate::world::{Landmark, PlaceId};

/// An inn hears of what is on the roads within this many blocks.
const HEARD_WITHIN: i32 = 40;
/// A wreck is worth going to only if it is at least this many blocks away.
const NEAREST_WRECK: i32 = 2;
/// Each of these errands pays as so many kills.
const RELIEF_HEADS: u32 = 12;
const ROUT_HEADS: u32 = 9;
const SALVAGE_HEADS: u32 = 5;
/// An empty camp is plain from this many steps.
const CAMP_SEEN_FROM: i32 = 12;

fn opening(cx: Reader, job: Job, captain: Option<Captain>, place: PlaceId) -> Opening {
    let name = captain.map(|captain| captain.name(cx.data).into());
    Opening { job, name, place: Some(Landmark::Place(place)) }
}

fn is_heard_of(from: GridPos, pos: GridPos) -> bool {
    from.steps_to(pos) <= HEARD_WITHIN * BLOCK
}

/// For the nearest siege.
pub(super) fn relief(cx: Reader, from: GridPos) -> Option<Opening> {
    let sieges = cx.state.campaign.sieges().iter().filter_map(|siege| news::survey(cx, siege));
    let siege = sieges.min_by_key(|siege| siege.post.steps_to(from))?;
    let pay = offers::pay_for(cx, RELIEF_HEADS, siege.level);
    let job = offers::new_job(Task::Relieve(siege.place), from, siege.post, pay);
    Some(opening(cx, job, Some(siege.captain), siege.place))
}

/// For the nearest raiders who have camped.
pub(super) fn rout(cx: Reader, from: GridPos) -> Option<Opening> {
    let camped = cx.state.campaign.parties().iter().filter(|it| it.role == Role::Raiders && it.has_halted());
    let raiders = camped.min_by_key(|party| party.pos(cx.world).steps_to(from))?;
    let at = Some(raiders.pos(cx.world)).filter(|&pos| is_heard_of(from, pos))?;
    let job =
        offers::new_job(Task::Rout(raiders.id), from, at, offers::pay_for(cx, ROUT_HEADS, raiders.level));
    Some(opening(cx, job, raiders.captain, raiders.to))
}

/// For the latest caravan to be lost hereabouts, if nobody has been to look.
pub(super) fn salvage(cx: Reader, from: GridPos) -> Option<Opening> {
    let is_wreck = |it: &&Happening| {
        it.what == What::Lost(Role::Caravan)
            && is_heard_of(from, it.pos)
            && it.pos.steps_to(from) >= NEAREST_WRECK * BLOCK
            && !cx.state.boards.searched.contains(&it.pos)
    };
    let loss = cx.state.campaign.chronicle().iter().rfind(is_wreck)?;
    let pay = offers::pay_for(cx, SALVAGE_HEADS, cx.danger_at(loss.pos.block()));
    Some(opening(cx, offers::new_job(Task::Search(loss.pos), from, loss.pos, pay), None, loss.place))
}

/// For another place, on which a host is marching.
pub(super) fn warning(cx: Reader, from: GridPos) -> Option<Opening> {
    let campaign = &cx.state.campaign;
    let host = campaign.parties().iter().find(|party| {
        party.role == Role::Host
            && campaign.siege_by(party.id).is_none()
            && !cx.world.place(party.to).rect.contains(from)
    })?;
    Some(opening(cx, offers::letter_to(cx, from, cx.world.place(host.to)), host.captain, host.to))
}

/// For the nearest place that has fallen in the campaign.
pub(super) fn retaking(cx: Reader, from: GridPos) -> Option<Opening> {
    let falls = cx.state.campaign.chronicle().iter().rev().filter(|it| it.what == What::PlaceFell);
    let held = falls.filter(|it| {
        cx.state.campaign.holds(it.place)
            && !cx.state.news.is_fall_unheard(it.place)
            && offers::can_be_restored(cx, cx.world.place(it.place))
    });
    let fall = held.min_by_key(|it| it.pos.steps_to(from))?;
    Some(opening(cx, offers::restoring_of(cx, from, cx.world.place(fall.place)), fall.captain, fall.place))
}

/// Something has just been written in the chronicle.
pub fn happened(cx: &mut Context, happening: Happening) {
    let done = match (happening.what, happening.party) {
        (What::SiegeLifted(relief), _) if relief != Relief::Unaided => Task::Relieve(happening.place),
        (What::WarbandBroken { by_hero: true }, Some(party)) => Task::Rout(party),
        _ => return,
    };
    jobs::advance(cx, |job| job.task == done);
}

/// Whether a job can no longer be done, and the hero knows it.
fn has_lapsed(cx: Reader, job: &Job) -> bool {
    let state = cx.state;
    match job.task {
        _ if job.is_done() => false,
        Task::Relieve(place) => {
            state.campaign.siege_of(place).is_none() && state.news.sieges.iter().all(|it| it.place != place)
        }
        Task::Rout(party) => {
            let is_at_camp = !state.is_underground() && job.at.steps_to(state.hero_pos()) <= CAMP_SEEN_FROM;
            state.campaign.party(party).is_none()
                && (is_at_camp || !state.news.sightings.contains_key(&party))
        }
        _ => false,
    }
}

pub fn drop_lapsed(cx: &mut Context) {
    while let Some(index) = cx.state.jobs.iter().position(|job| has_lapsed(cx.read(), job)) {
        let job = cx.state.jobs.remove(index);
        cx.emit(TownEvent::JobLapsed(job));
    }
}
