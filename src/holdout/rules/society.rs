//! Friends, grudges and wishes, and the clues to a ghoul.

use super::{Context, Outcome, crime, forum};
use crate::data::{Concern, Minutes, Tally};
use crate::holdout::affairs::{Clue, Mark, Story};
use crate::holdout::event::Audience;
use crate::holdout::generator::layout::Spot;
use crate::holdout::town::Remark;
use crate::holdout::{Event, Refusal, Seat, Side, Wish};

/// One citizen in so many starts with a grudge.
const ONE_GRUDGE_IN: usize = 5;
/// A name with more letters than this is long.
const SHORT_NAME: usize = 4;
/// The wishes that are told on the forum each morning.
const WISHES_TOLD: usize = 2;

/// Gives the town its morale and its blind spot, and each of the computer's citizens a friend and a wish.
pub fn establish(ctx: &mut Context) {
    let holdout = &ctx.data.holdout;
    let rules = &holdout.life;
    let state = &mut *ctx.state;
    let mut random = state.charter.seed.part("society").stream();
    state.town.affairs.neglects = random.pick(&Concern::ALL).copied();
    state.town.affairs.morale = 0;
    state.town.affairs.change_morale(random.within(rules.morale.start.ends()));

    let mut seats = state.living(|it| !it.controller.is_for_person());
    random.shuffle(&mut seats);
    for pair in seats.chunks_exact(2) {
        state[pair[0]].ties.friend = Some(pair[1]);
        state[pair[1]].ties.friend = Some(pair[0]);
    }
    for (&seat, &enemy) in seats.iter().zip(seats.iter().skip(2)).step_by(ONE_GRUDGE_IN) {
        state[seat].ties.grudges.insert(enemy);
    }

    let supplies: Vec<_> =
        rules.wishes.supplies.iter().filter_map(|name| holdout.supplies.named(name)).collect();
    let sites = state.town.sites.iter().filter(|site| site.unlocked && !site.built);
    let sites: Vec<String> = sites.map(|site| site.kind.name().into()).collect();
    for seat in seats {
        let wish = if random.percent(rules.wishes.site_chance) {
            random.pick(&sites).cloned().map(Wish::Site)
        } else {
            random.pick(&supplies).map(|&id| Wish::Supply(holdout.supplies[id].id.clone()))
        };
        state.town.affairs.wishes.extend(wish.map(|wish| (seat, wish)));
    }

    for seat in ctx.state.living(|it| it.life.met_in.is_some()) {
        let citizen = &ctx.state[seat];
        let town = citizen.life.met_in.clone().unwrap_or_default();
        forum::mention(
            ctx,
            seat,
            Remark::Remembers { town, is_fondly: citizen.friend_of.contains(Seat::FOUNDER) },
        );
    }
}

/// A few citizens speak of what they long for, taking turns from day to day.
pub fn tell_wishes(ctx: &mut Context) {
    let wishes = ctx.state.town.affairs.wishes.iter().map(|(&seat, wish)| (seat, wish.clone()));
    let told: Vec<_> = wishes.skip(WISHES_TOLD * usize::from(ctx.state.day - 1)).take(WISHES_TOLD).collect();
    for (seat, wish) in told {
        forum::mention(ctx, seat, Remark::Wishes(wish));
    }
}

/// One of the computer's citizens becomes a person's friend, and forgives them.
pub fn befriend(ctx: &mut Context, seat: Seat, benefactor: Seat) {
    if ctx.state[benefactor].is_person() && !ctx.state[seat].is_person() {
        ctx.state[seat].friend_of.insert(benefactor);
    }
    ctx.state[seat].ties.grudges.remove(benefactor);
}

pub fn resent(ctx: &mut Context, seat: Seat, offender: Seat) {
    let citizen = &mut ctx.state[seat];
    if seat != offender
        && citizen.is_alive()
        && !citizen.is_person()
        && !citizen.ties.grudges.contains(offender)
    {
        citizen.ties.grudges.insert(offender);
        citizen.friend_of.remove(offender);
        ctx.tell(offender, Event::Resented(seat));
    }
}

/// The victim of a wrong and their friend both hold it against whoever did it.
pub fn offend(ctx: &mut Context, victim: Seat, offender: Seat) {
    for seat in [victim].into_iter().chain(ctx.state[victim].ties.friend) {
        resent(ctx, seat, offender);
    }
}

/// As if enough of the computer's citizens had complained.
pub fn shun(ctx: &mut Context, seat: Seat) {
    for complainant in ctx.state.living(|it| !it.controller.is_for_person()) {
        if complainant != seat && !ctx.state[seat].is_shunned(ctx.rules) {
            ctx.state[seat].complaints.insert(complainant);
            crime::judge(ctx, seat);
        }
    }
}

pub fn offer(ctx: &mut Context, seat: Seat, wisher: Seat) -> Outcome {
    let Some(Wish::Supply(wanted)) = ctx.state.town.affairs.wishes.get(&wisher) else {
        return Err(Refusal::NoWishForSupply);
    };
    ctx.consume(seat, ctx.supply(wanted)?)?;
    grant_wish(ctx, wisher, seat);
    Ok(Minutes(10))
}

/// It wins the wisher over, and their friend too.
pub fn grant_wish(ctx: &mut Context, wisher: Seat, by: Seat) {
    let rules = &ctx.data.holdout.life;
    let Some(wish) = ctx.state.town.affairs.wishes.remove(&wisher) else { return };
    ctx.state.town.affairs.change_morale(rules.morale.wish.into());
    if by == wisher {
        return;
    }
    ctx.state[by].given += u32::from(rules.wishes.credit);
    ctx.state[by].count(Tally::Wishes, 1);
    for seat in [wisher].into_iter().chain(ctx.state[wisher].ties.friend) {
        if seat != by && ctx.state[seat].is_alive() {
            befriend(ctx, seat, by);
            ctx.tell(by, Event::Befriended(seat));
        }
    }
    ctx.record(Story::Wish { who: by, other: wisher, wish: wish.clone() });
    forum::mention(ctx, wisher, Remark::WasGranted { by, wish });
}

/// All that anybody could tell of a citizen.
fn marks(ctx: &Context, seat: Seat) -> [Option<Mark>; 6] {
    let citizen = &ctx.state[seat];
    [
        Some(Mark::LivesBy(Side::nearest(Spot::House(seat).pos(ctx.plan())))),
        Some(Mark::House(citizen.house)),
        Some(Mark::Seems(citizen.seeming_temperament())),
        Some(Mark::LongName(citizen.name.chars().count() > SHORT_NAME)),
        Some(Mark::Withdrew(citizen.today.withdrawn > 0)),
        citizen.today.choice.map(|choice| Mark::Voted { day: ctx.state.day, choice }),
    ]
}

/// The town learns something that is true of this citizen, and takes it to be true of the ghoul.
pub fn leave_clue(ctx: &mut Context, seat: Seat) {
    let known = &ctx.state.town.affairs.clues;
    let clue = |mark| Clue {
        mark,
        fits: ctx.state.seats().filter(|&it| marks(ctx, it).contains(&Some(mark))).collect(),
    };
    let is_fresh = |mark: &Mark| known.iter().all(|it| it.mark != *mark);
    let mut fresh: Vec<Clue> = marks(ctx, seat).into_iter().flatten().filter(is_fresh).map(clue).collect();
    // What is true of nearly everyone tells nothing.
    let is_telling = |clue: &Clue| clue.fits.len() * 3 <= ctx.state.citizens.len() * 2;
    if fresh.iter().any(is_telling) {
        fresh.retain(is_telling);
    }
    let Some(clue) = ctx.state.random.pick(&fresh).cloned() else { return };
    let mark = clue.mark;
    ctx.state.town.affairs.clues.push(clue);
    ctx.record(Story::Clue(mark));
    ctx.emit(Audience::Town, Event::ClueFound(mark));
}

pub fn frame(ctx: &mut Context, seat: Seat, scapegoat: Seat) -> Outcome {
    ctx.spend(seat, ctx.data.holdout.life.vices.framing)?;
    ctx.state[seat].today.has_framed = true;
    leave_clue(ctx, scapegoat);
    Ok(Minutes(30))
}
