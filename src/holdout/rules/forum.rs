//! The forum and elections. Every post is made from something that really happened.

use super::{Context, Outcome};
use crate::base::BlockPos;
use crate::data::Minutes;
use crate::holdout::affairs::Story;
use crate::holdout::event::{Audience, Crime};
use crate::holdout::generator::layout::Spot;
use crate::holdout::refusal::Unknown;
use crate::holdout::town::{Charge, Remark, Speech};
use crate::holdout::{Call, Controller, Event, Office, Post, Refusal, Seat};

/// The days for which a post stays up, counting its own.
const DAYS_KEPT: u16 = 2;

/// Has one of the computer's citizens post about something. A person posts only what they choose to.
pub fn mention(ctx: &mut Context, seat: Seat, remark: Remark) {
    if matches!(ctx.state[seat].controller, Controller::Computer | Controller::Viewer) {
        publish(ctx, seat, remark, None, None);
    }
}

/// What the accuser saw, or else what anybody can see.
fn accusation(ctx: &Context, accuser: Seat, seat: Seat) -> Remark {
    let accused = &ctx.state[seat];
    let charge = match accused.crime.filter(|_| accused.witnesses.contains(accuser)) {
        Some(Crime::Assault) => Charge::Violence,
        Some(Crime::Devouring) => Charge::Ghoulishness,
        Some(Crime::Theft | Crime::Poisoning) => return Remark::Accuses(seat),
        None if accused.taken > accused.given => Charge::Greed,
        None if ctx.state.town.affairs.clues_against(seat) > 1 => Charge::Ghoulishness,
        None => return Remark::Accuses(seat),
    };
    Remark::Denounces { seat, charge }
}

/// A site that gives water is argued for by the state of the well.
fn proposal(ctx: &Context, site: &str) -> Remark {
    let is_dry =
        (ctx.state.town.well as f32) < ctx.rules.habits.water.build_below * ctx.state.living_count() as f32;
    if is_dry && ctx.data.holdout.constructions.get(site).is_some_and(|it| it.gives_water()) {
        Remark::FearsDrought { site: site.into() }
    } else {
        Remark::Proposes { site: site.into() }
    }
}

/// A call carries from the desert too, by shouts and smoke.
pub fn post_call(ctx: &mut Context, seat: Seat, call: &Call) -> Outcome {
    let mut todays_calls = ctx.state.town.calls(ctx.state.day);
    let (mut help_zone, mut thread) = (None, None);
    let remark = match *call {
        Call::Propose(ref site) => proposal(ctx, site),
        Call::Ration(starts) => Remark::Rationing { starts, well: ctx.state.town.well },
        Call::Rescue(pinned) if pinned == seat => {
            let zone = ctx.state.zone_of(seat);
            help_zone = Some(zone);
            Remark::NeedsHelp { zone }
        }
        Call::Rescue(pinned) => {
            let (cry, _) = todays_calls.find(|(_, made)| *made == call).ok_or(Refusal::NoCryForHelp)?;
            (help_zone, thread) = (cry.zone, Some(cry.thread()));
            Remark::GoesToRescue(pinned)
        }
        Call::Accuse(accused) => {
            thread = todays_calls.find(|(_, made)| *made == call).map(|(post, _)| post.thread());
            accusation(ctx, seat, accused)
        }
        Call::Muster => Remark::Musters,
        Call::AllHands => Remark::CallsAllHands,
        Call::Expedition => Remark::SeeksFollowers,
        Call::Answer(number, agrees) => {
            let answered = todays_calls.find(|(post, _)| post.number == number);
            let (post, call) = answered.ok_or(Refusal::NoSuch(Unknown::Call))?;
            thread = Some(post.thread());
            Remark::Answers { author: post.seat, call: call.clone(), agrees }
        }
    };
    drop(todays_calls);
    if let Remark::NeedsHelp { zone } = remark {
        // So that rescuers know how many it will take.
        put_on_map(ctx, zone);
    }
    if matches!(call, Call::Muster | Call::AllHands) {
        ctx.state.town.affairs.change_morale(ctx.data.holdout.life.morale.summons.into());
    }
    if let (&Call::Accuse(who), None) = (call, thread) {
        ctx.record(Story::Denounced { who, other: seat });
    }
    publish(ctx, seat, remark, Some((call.clone(), help_zone)), thread);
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

/// The whole town is told of an urgent post. Of any other, only its author and whoever it names are. A call comes
/// with the zone where help is wanted, if any is. Returns the post's number.
pub(super) fn publish(
    ctx: &mut Context,
    seat: Seat,
    remark: Remark,
    call: Option<(Call, Option<BlockPos>)>,
    parent: Option<u32>,
) -> u32 {
    let is_urgent = matches!(
        remark,
        Remark::NeedsHelp { .. }
            | Remark::Rationing { starts: true, .. }
            | Remark::Proposes { .. }
            | Remark::FearsDrought { .. }
            | Remark::Accuses(_)
            | Remark::Denounces { .. }
            | Remark::Musters
            | Remark::CallsAllHands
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
        zone: call.as_ref().and_then(|(_, zone)| *zone),
        call: call.map(|(call, _)| call),
        parent,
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
    ctx.state.posts_made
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
