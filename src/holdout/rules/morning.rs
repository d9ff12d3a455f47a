//! The start of a day.

use super::consequences::{self, Participants};
use super::{Context, ballots, callers, forum, odd_jobs, society};
use crate::data::{Minutes, SupplyEffect};
use crate::holdout::citizen::Today;
use crate::holdout::generator::layout::Spot;
use crate::holdout::town::Remark;
use crate::holdout::{Office, Profession, Seat, Side};

/// The least and most minutes after dawn at which a computer citizen wakes.
const WAKING_DELAY: (i32, i32) = (2, 110);
/// The most deaths that are mourned on the forum in one morning.
const MAX_MOURNED: usize = 3;

/// Gives a new town what its trait starts it with, and then its first morning.
pub fn first_dawn(ctx: &mut Context) {
    if let Some(town_trait) = ctx.state.town.town_trait(ctx.data) {
        let participants = Participants {
            subject: Seat::FOUNDER,
            other: None,
            backers: Vec::new(),
            zone: ctx.state.bounds.town_zone(),
        };
        consequences::apply(ctx, &participants, &town_trait.start);
    }
    dawn(ctx);
}

/// Starts a day: draws its attack, wakes everyone, and brings its event.
pub fn dawn(ctx: &mut Context) {
    let range = ctx.query().attack_range();
    ctx.state.attack =
        range.least + ctx.state.random.below(range.most.saturating_sub(range.least) as usize + 1) as u32;
    // From the seed, so that everybody who plays a town meets the same.
    let mut random = ctx.state.charter.seed.part("waves").at((ctx.state.day.into(), 0)).stream();
    ctx.state.wave_sides = std::array::from_fn(|_| Side::ALL[random.below(Side::ALL.len())]);
    ctx.state.time = ctx.rules.day.dawn;
    ctx.state.town.scans = 0;
    if ctx.state.town.affairs.neglects.is_none() {
        society::establish(ctx);
    }
    for citizen in &mut ctx.state.citizens {
        citizen.today.is_ready = false;
    }
    for seat in ctx.state.living(|_| true) {
        wake(ctx, seat);
    }
    if ctx.kind.souls && ctx.state.town.officers[Office::Shaman].is_some() {
        mark_souls_on_map(ctx);
    }
    post_morning_news(ctx);
    society::tell_wishes(ctx);
    ballots::open(ctx);
    odd_jobs::post(ctx);
    for seat in ctx.state.living(|it| it.controller.is_for_person()) {
        callers::begin_day(ctx, seat);
    }
}

fn wake(ctx: &mut Context, seat: Seat) {
    // Drawn for people too, so that who plays a seat moves no other draw.
    let delay = Minutes(ctx.state.random.within(WAKING_DELAY));
    let (rules, plan) = (ctx.rules, ctx.plan());
    // Views share `life`, so even an empty write would copy it.
    if !ctx.state[seat].life.edges.is_empty() {
        ctx.state[seat].life.edges.clear();
    }
    let factors = ctx.query().factors(seat);
    let citizen = &mut ctx.state[seat];
    let fatigue = std::mem::take(&mut citizen.fatigue);
    citizen.action_points = citizen.max_action_points(rules, &factors).saturating_sub(fatigue);
    citizen.today = Today::default();
    if citizen.profession == Some(Profession::Technician) {
        citizen.today.building_points = rules.professions.technician;
    }
    if citizen.is_person() {
        citizen.busy_until = rules.day.dawn;
        return;
    }
    citizen.busy_until = rules.day.dawn + delay;
    if citizen.is_in_town() {
        citizen.pos = Spot::House(seat).doorstep(plan);
    }
}

/// The shaman senses where they are.
fn mark_souls_on_map(ctx: &mut Context) {
    for zone in ctx.state.bounds.zones() {
        if ctx.state[zone].ground_items.first_with(ctx.data, SupplyEffect::Soul).is_some() {
            forum::put_on_map(ctx, zone);
        }
    }
}

/// The computer's citizens take turns to mourn the dead, and to warn of the gate and the defence.
fn post_morning_news(ctx: &mut Context) {
    let state = &*ctx.state;
    let mut news = Vec::new();
    for seat in state.seats() {
        if let Some(death) = state[seat].death
            && death.day + 1 == state.day
            && news.len() < MAX_MOURNED
        {
            news.push(Remark::Mourns { seat, cause: death.cause });
        }
    }
    if state.nights.last().is_some_and(|night| night.gate_was_open) {
        news.push(Remark::GateWasOpen);
    }
    let defence = ctx.query().defence().total();
    if let Some(estimate) = ctx.query().estimate()
        && estimate.most > defence
    {
        news.push(Remark::DefenceIsShort { by: estimate.most - defence });
    }
    let speakers = state.living(|it| !it.is_person()).into_iter().cycle().skip(state.day.into()).step_by(3);
    let grieving = state.living(|it| !it.is_person()).into_iter().filter_map(|seat| {
        let friend = state[seat].ties.friend?;
        (state[friend].death?.day + 1 == state.day).then_some((Remark::Grieves(friend), seat))
    });
    for (remark, speaker) in
        grieving.take(MAX_MOURNED).chain(news.into_iter().zip(speakers)).collect::<Vec<_>>()
    {
        forum::mention(ctx, speaker, remark);
    }
}
