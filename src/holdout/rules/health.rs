//! Wounds, cures and death.

use super::{Context, Outcome};
use crate::base::BlockPos;
use crate::data::{Minutes, SupplyEffect, Tally};
use crate::holdout::affairs::{Grave, LastWords};
use crate::holdout::event::Audience;
use crate::holdout::generator::layout::Spot;
use crate::holdout::{Death, DeathCause, Event, Inventory, Office, Place, Seat};

/// The most zones from the town that a soul wanders to.
const SOUL_RANGE: i32 = 3;

pub fn wound(ctx: &mut Context, seat: Seat) {
    ctx.state[seat].wounded = true;
    ctx.state[seat].count(Tally::Wounds, 1);
    ctx.tell(seat, Event::Wounded);
}

/// Kills one who is hurt already. It may kill one of the computer's citizens outright, but never a person.
pub fn maul(ctx: &mut Context, seat: Seat, cause: DeathCause) {
    let is_fatal = ctx.state.random.percent(ctx.data.holdout.life.night.fatal_chance);
    let citizen = &ctx.state[seat];
    if citizen.is_hurt() || (is_fatal && !citizen.controller.is_for_person()) {
        kill(ctx, seat, cause);
    } else {
        wound(ctx, seat);
    }
}

/// The first is safe, and each after it is likelier to bring dependence.
pub fn dose(ctx: &mut Context, seat: Seat) {
    let chance = ctx.data.holdout.life.vices.dependence_chance * f32::from(ctx.state[seat].vices.doses);
    let is_hooked = ctx.state.random.percent(chance);
    ctx.state[seat].count(Tally::Doses, 1);
    let vices = &mut ctx.state[seat].vices;
    (vices.doses, vices.has_dosed_today, vices.is_in_withdrawal) =
        (vices.doses.saturating_add(1), true, false);
    if is_hooked && !std::mem::replace(&mut vices.is_dependent, true) {
        ctx.tell(seat, Event::BecameDependent);
    }
}

/// Notes the distinctions of a citizen whose stay has just ended.
pub fn honour(ctx: &mut Context, seat: Seat) {
    let earned = ctx.query().distinctions(seat).map(|it| it.id.clone()).collect();
    ctx.state[seat].life.distinctions = earned;
}

fn bury(ctx: &mut Context, seat: Seat) {
    honour(ctx, seat);
    let citizen = &ctx.state[seat];
    let last_words = if citizen.controller.is_for_person() {
        LastWords::Unsaid
    } else {
        LastWords::InVoiceOf(citizen.temperament)
    };
    // A person has their rarest. Anybody else has whichever is on the fewest graves.
    let graves = &ctx.state.town.affairs.graves;
    let worn = |id: &&String| graves.iter().filter(|it| it.distinction.as_ref() == Some(*id)).count();
    let distinction =
        citizen.life.distinctions.iter().min_by_key(|id| if citizen.is_person() { 0 } else { worn(id) });
    let grave = Grave { seat, distinction: distinction.cloned(), last_words };
    let was_last_ghoul = citizen.is_ghoul() && ctx.state.living(|it| it.is_ghoul()).is_empty();
    let affairs = &mut ctx.state.town.affairs;
    affairs.graves.push(grave);
    affairs.wishes.remove(&seat);
    if was_last_ghoul {
        (affairs.clues, affairs.cleared) = Default::default();
    }
}

pub fn cure(ctx: &mut Context, shaman: Seat, seat: Seat) -> Outcome {
    ctx.state[shaman].today.rites += 1;
    let patient = &mut ctx.state[seat];
    patient.wounded = false;
    patient.infected = false;
    patient.terrified = false;
    ctx.tell(seat, Event::CuredByShaman);
    Ok(Minutes(20))
}

pub fn kill(ctx: &mut Context, seat: Seat, cause: DeathCause) {
    ctx.state[seat].death = Some(Death { day: ctx.state.day, cause });
    bury(ctx, seat);
    // The dead neither follow nor vote.
    ctx.state[seat].today = Default::default();
    leave_remains(ctx, seat);
    if ctx.kind.souls {
        release_soul(ctx);
    }
    for citizen in &mut ctx.state.citizens {
        if citizen.today.leader == Some(seat) {
            citizen.today.leader = None;
        }
    }
    for office in Office::ALL {
        if ctx.state.town.officers[office] == Some(seat) {
            ctx.state.town.officers[office] = None;
        }
    }
    if ctx.state.living_count() == 0 {
        ctx.state.town.last_standing = Some(seat);
    }
    ctx.tell(seat, Event::Died(cause));
    if ctx.state[seat].tenant.is_some() {
        ctx.emit(Audience::Town, Event::Fell { seat, cause });
        // The dead watch from the square.
        ctx.state[seat].place = Place::Town;
        ctx.state[seat].pos = Spot::Forum.doorstep(ctx.plan());
    }
}

/// The body and the bag stay where the citizen fell. In town they go to the bottom of their chest.
fn leave_remains(ctx: &mut Context, seat: Seat) {
    let mut remains = Inventory::default();
    if let Some(flesh) = ctx.data.holdout.supply_with(SupplyEffect::Flesh) {
        remains.push(ctx.state.create(ctx.data, flesh));
    }
    let citizen = &mut ctx.state[seat];
    remains.append(std::mem::take(&mut citizen.bag));
    match citizen.place {
        Place::Town => {
            remains.append(std::mem::take(&mut citizen.chest));
            citizen.chest = remains;
        }
        Place::Desert(zone) | Place::Ruin(zone) => ctx.state[zone].ground_items.append(remains),
    }
}

fn release_soul(ctx: &mut Context) {
    let Some(id) = ctx.data.holdout.supply_with(SupplyEffect::Soul) else { return };
    let bounds = ctx.state.bounds;
    let is_in_range =
        |zone: &BlockPos| bounds.contains(*zone) && (1..=SOUL_RANGE).contains(&bounds.distance_home(*zone));
    let zones: Vec<_> = bounds.town_zone().around(SOUL_RANGE).filter(is_in_range).collect();
    let zone = ctx.state.random.pick(&zones).copied().unwrap_or(bounds.town_zone());
    let soul = ctx.state.create(ctx.data, id);
    ctx.state[zone].ground_items.push(soul);
}
