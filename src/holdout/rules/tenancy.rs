//! People and viewers taking seats, leaving them and giving orders.

use super::Context;
use crate::base::names;
use crate::data::Minutes;
use crate::holdout::event::Audience;
use crate::holdout::refusal::Unknown;
use crate::holdout::sharing::Tenant;
use crate::holdout::{Controller, Deed, Event, Newcomer, Order, Pace, Profession, Refusal, Seat, State};

/// `wanted`, with a number if another citizen has that name.
fn free_name(state: &State, seat: Seat, wanted: &str) -> String {
    let is_free = |name: &String| {
        state.seats().all(|other| other == seat || names::fold(&state[other].name) != names::fold(name))
    };
    let numbered = (2..).map(|number| format!("{wanted} {number}"));
    std::iter::once(wanted.to_string()).chain(numbered).find(is_free).unwrap_or_default()
}

/// Gives a seat to a newcomer, or changes the name and profession of the one who has it.
pub fn seat(ctx: &mut Context, seat: Seat, newcomer: &Newcomer) {
    let name = free_name(ctx.state, seat, &newcomer.name);
    let (since, now) = (ctx.state.day, ctx.state.time);
    let citizen = &mut ctx.state[seat];
    let former_name = std::mem::replace(&mut citizen.name, name.into()).to_string();
    let is_new = citizen.tenant.is_none();
    citizen.tenant.get_or_insert(Tenant {
        key: newcomer.key.clone(),
        former_name,
        since,
        last_request: 0,
        order: None,
        has_obeyed: false,
        suspect: None,
        deed: None,
    });
    citizen.profession = newcomer.profession;
    citizen.life.days_as_hero = newcomer.days_as_hero;
    let is_technician = newcomer.profession == Some(Profession::Technician);
    citizen.today.building_points = if is_technician { ctx.rules.professions.technician } else { 0 };
    if is_new {
        citizen.today.leader = None;
        citizen.busy_until = citizen.busy_until.min(now);
        if newcomer.controller == Controller::Person {
            // They start with a clean sheet, and a vote of their own.
            citizen.taken = citizen.taken.min(citizen.given);
            (citizen.witnesses, citizen.complaints, citizen.ties, citizen.today.choice) = Default::default();
            ctx.state.town.affairs.wishes.remove(&seat);
        }
        ctx.emit(Audience::Town, Event::Arrived(seat));
    }
    hand_over(ctx, seat, newcomer.controller);
}

/// The computer has the seat again, under its old name.
pub fn unseat(ctx: &mut Context, seat: Seat) -> Result<Tenant, Refusal> {
    let tenant = ctx.state[seat].tenant.take().ok_or(Refusal::NoSuch(Unknown::Tenant))?;
    ctx.state[seat].name = free_name(ctx.state, seat, &tenant.former_name).into();
    ctx.state[seat].profession = None;
    ctx.state[seat].life.skills.clear();
    hand_over(ctx, seat, Controller::Computer);
    Ok(tenant)
}

/// In a slow town a person's day is their own, so the caretaker's time is not taken from it.
pub fn hand_over(ctx: &mut Context, seat: Seat, controller: Controller) {
    let is_slow = ctx.state.has_pace(Pace::Slow);
    let now = ctx.state.time;
    let day = &ctx.rules.day;
    let citizen = &mut ctx.state[seat];
    let before = std::mem::replace(&mut citizen.controller, controller);
    if before == controller {
        return;
    }
    citizen.today.is_ready = false;
    if is_slow {
        let own_time = (day.dawn + citizen.today.spent.min(Minutes::DAY)).min(day.attack);
        citizen.busy_until = if controller == Controller::Person { own_time } else { now };
    }
    if citizen.is_alive() && (controller == Controller::Caretaker || before == Controller::Caretaker) {
        let has_left_for_good = controller == Controller::Computer;
        if !has_left_for_good && !is_slow {
            ctx.emit(Audience::Town, Event::Away { seat, is_away: controller == Controller::Caretaker });
        }
    }
}

pub fn give_order(ctx: &mut Context, seat: Seat, order: &Order) -> Result<(), Refusal> {
    match order {
        Order::Accuse(other)
            if *other == seat || ctx.state.citizen(*other).is_none_or(|it| !it.is_alive()) =>
        {
            return Err(Refusal::NoSuch(Unknown::LivingCitizen));
        }
        Order::Build(Some(site)) => _ = ctx.construction(site)?,
        Order::Cast(choice) => has_choice(ctx, *choice)?,
        _ => {}
    }
    let soon = ctx.state.time + Minutes(1);
    let home = ctx.state.bounds.town_zone();
    let citizen = &mut ctx.state[seat];
    if !citizen.is_alive() {
        return Err(Refusal::Dead);
    }
    let is_in_town = citizen.is_in_town();
    let tenant = citizen.tenant.as_mut().ok_or(Refusal::NoSuch(Unknown::Tenant))?;
    match order {
        Order::Accuse(suspect) if tenant.suspect != Some(*suspect) => tenant.suspect = Some(*suspect),
        Order::Accuse(_) => return Err(Refusal::AlreadySaid),
        Order::Cast(choice) => {
            (citizen.today.choice, citizen.today.is_choice_ordered) = (Some(*choice), true)
        }
        _ if tenant.order.as_ref() == Some(order) => return Err(Refusal::AlreadySaid),
        _ => {
            tenant.order = Some(order.clone());
            tenant.has_obeyed = false;
            if let Some(mind) = &mut citizen.mind {
                mind.take_order(order, (!is_in_town).then_some(home));
            }
        }
    }
    // Nobody outside is interrupted, since a search that was cut short would keep its find.
    if is_in_town {
        citizen.busy_until = citizen.busy_until.min(soon);
    }
    Ok(())
}

/// The town hears of the first deed that carries out each order, and of every accusation.
pub fn note_deed(ctx: &mut Context, seat: Seat, deed: Deed) {
    let Some(tenant) = &mut ctx.state[seat].tenant else { return };
    tenant.deed = Some(deed);
    let obeys = !tenant.has_obeyed && tenant.order.as_ref().is_some_and(|order| deed.carries_out(order));
    tenant.has_obeyed |= obeys;
    if obeys || deed.named_seat().is_some_and(|accused| tenant.suspect == Some(accused)) {
        ctx.emit(Audience::Town, Event::Obeyed { seat, deed });
    }
}

/// Chat's choice of site, which the computer's citizens then build first.
pub fn acclaim(ctx: &mut Context, site: &str) -> Result<(), Refusal> {
    ctx.construction(site)?;
    ctx.state.town.acclaimed = Some(site.into());
    ctx.emit(Audience::Town, Event::Acclaimed { site: site.into() });
    Ok(())
}

fn has_choice(ctx: &Context, choice: u8) -> Result<(), Refusal> {
    let event = ctx.state.town.affairs.open_ballot().and_then(|it| ctx.data.holdout.events.get(&it.event));
    event.and_then(|it| it.choices.get(usize::from(choice))).map(drop).ok_or(Refusal::NoSuch(Unknown::Choice))
}

/// Chat's choice in the day's event, which the computer's citizens heed as they do a person whom they trust.
pub fn acclaim_choice(ctx: &mut Context, choice: u8) -> Result<(), Refusal> {
    has_choice(ctx, choice)?;
    if let Some(ballot) = ctx.state.town.affairs.ballots.last_mut() {
        ballot.acclaimed = Some(choice);
    }
    Ok(())
}

/// The same for tonight's upgrade.
pub fn acclaim_upgrade(ctx: &mut Context, site: &str) -> Result<(), Refusal> {
    ctx.construction(site)?;
    ctx.state.town.affairs.acclaimed_upgrade = Some(site.into());
    ctx.emit(Audience::Town, Event::Acclaimed { site: site.into() });
    Ok(())
}
