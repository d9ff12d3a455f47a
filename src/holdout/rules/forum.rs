//! The forum and elections. Every post is made from something that really happened.

use super::{Context, Outcome};
use crate::base::BlockPos;
use crate::data::Minutes;
use crate::holdout::event::Audience;
use crate::holdout::generator::layout::Spot;
use crate::holdout::refusal::Unknown;
use crate::holdout::town::{Remark, Speech};
use crate::holdout::{Call, Controller, Event, Office, Post, Refusal, Seat};

/// The days for which a post stays up, counting its own.
const DAYS_KEPT: u16 = 2;

/// Has one of the computer's citizens post about something. A person posts only what they choose to.
pub fn mention(ctx: &mut Context, seat: Seat, remark: Remark) {
    if matches!(ctx.state[seat].controller, Controller::Computer | Controller::Viewer) {
        publish(ctx, seat, remark, None, None);
    }
}

/// A call carries from the desert too, by shouts and smoke.
pub fn post_call(ctx: &mut Context, seat: Seat, call: &Call) -> Outcome {
    let mut todays_calls = ctx.state.town.calls(ctx.state.day);
    let mut help_zone = None;
    let remark = match *call {
        Call::Propose(ref site) => Remark::Proposes { site: site.clone() },
        Call::Ration(starts) => Remark::Rationing { starts, well: ctx.state.town.well },
        Call::Rescue(pinned) if pinned == seat => {
            let zone = ctx.state.zone_of(seat);
            help_zone = Some(zone);
            Remark::NeedsHelp { zone }
        }
        Call::Rescue(pinned) => {
            let (cry, _) = todays_calls.find(|(_, made)| *made == call).ok_or(Refusal::NoCryForHelp)?;
            help_zone = cry.zone;
            Remark::GoesToRescue(pinned)
        }
        Call::Accuse(accused) => Remark::Accuses(accused),
        Call::Expedition => Remark::SeeksFollowers,
        Call::Answer(number, agrees) => {
            let answered = todays_calls.find(|(post, _)| post.number == number);
            let (post, call) = answered.ok_or(Refusal::NoSuch(Unknown::Call))?;
            Remark::Answers { author: post.seat, call: call.clone(), agrees }
        }
    };
    drop(todays_calls);
    if let Remark::NeedsHelp { zone } = remark {
        // So that rescuers know how many it will take.
        put_on_map(ctx, zone);
    }
    publish(ctx, seat, remark, Some(call.clone()), help_zone);
    if ctx.state[seat].is_person() && !matches!(call, Call::Answer(..)) {
        interrupt_computer_citizens(ctx);
    }
    ctx.stand_at(seat, Spot::Forum);
    Ok(Minutes(10))
}

/// Puts a zone on the town's map as it is now.
pub fn put_on_map(ctx: &mut Context, zone: BlockPos) {
    let note = ctx.query().note(zone);
    ctx.state.town.map.insert(zone, note);
}

/// Those in town look up from what they are doing, so that a person's call is answered at once.
fn interrupt_computer_citizens(ctx: &mut Context) {
    let soon = ctx.state.time + Minutes(1);
    for citizen in ctx.state.citizens.iter_mut().filter(|it| it.is_in_town() && !it.is_person()) {
        citizen.busy_until = citizen.busy_until.min(soon);
    }
}

/// The whole town is told of an urgent post. Of any other, only its author and whoever it names are.
pub(super) fn publish(
    ctx: &mut Context,
    seat: Seat,
    remark: Remark,
    call: Option<Call>,
    zone: Option<BlockPos>,
) {
    let is_urgent = matches!(
        remark,
        Remark::NeedsHelp { .. }
            | Remark::Rationing { starts: true, .. }
            | Remark::Proposes { .. }
            | Remark::Accuses(_)
            | Remark::DefenceIsShort { .. }
            | Remark::Writes { .. }
    );
    let named = remark.named_seat().filter(|&named| named != seat);
    let day = ctx.state.day;
    ctx.state.posts_made += 1;
    let post = Post {
        number: ctx.state.posts_made,
        seat,
        day,
        time: ctx.state.time,
        text: String::new(),
        call,
        zone,
        speech: Some(Speech { voice: ctx.state[seat].temperament, remark }),
    };
    if is_urgent {
        ctx.emit(Audience::Town, Event::Posted(post.clone()));
    } else {
        for listener in [seat].into_iter().chain(named) {
            ctx.tell(listener, Event::Posted(post.clone()));
        }
    }
    let forum = &mut ctx.state.town.forum;
    let expired = forum.iter().take_while(|post| post.day.saturating_add(DAYS_KEPT) <= day).count();
    forum.drain(..expired);
    forum.push(post);
}

pub fn vote(ctx: &mut Context, seat: Seat, office: Office, candidate: Seat) -> Outcome {
    ctx.state[seat].today.votes[office] = Some(candidate);
    Ok(Minutes(2))
}

/// Fills empty offices from the day's votes. Nobody holds both.
pub fn count_votes(ctx: &mut Context) {
    let state = &mut *ctx.state;
    for office in Office::ALL {
        if state.town.officers[office].is_some() {
            continue;
        }
        let votes =
            |seat: &Seat| state.citizens.iter().filter(|it| it.today.votes[office] == Some(*seat)).count();
        let candidates =
            state.living(|_| true).into_iter().filter(|&seat| !state.town.officers.contains(seat));
        let winner = candidates.filter(|seat| votes(seat) > 0).max_by_key(votes);
        state.town.officers[office] = winner;
    }
}
