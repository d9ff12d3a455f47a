//! Theft, violence, and the complaints that punish them.

use super::{Context, Outcome, health};
use crate::data::{BuildingEffect, Minutes};
use crate::holdout::event::{AssaultOutcome, Audience, Crime};
use crate::holdout::generator::layout::Spot;
use crate::holdout::{Citizen, DeathCause, Event, Refusal, Seat};

/// Takes what was last put in the victim's chest. Taking from the dead is no crime.
pub fn steal(ctx: &mut Context, seat: Seat, victim: Seat) -> Outcome {
    let item = ctx.state[victim].chest.pop();
    ctx.tell(seat, Event::Stole { supply: item.as_ref().map(|it| it.name().into()) });
    if let Some(item) = item {
        ctx.state[seat].bag.push(item);
    }
    ctx.stand_at(seat, Spot::House(victim));
    if ctx.state[victim].is_alive() {
        ctx.state[seat].today.stole = true;
        risk_witnesses(ctx, seat, victim, Crime::Theft);
    }
    Ok(Minutes(15))
}

pub fn devour(ctx: &mut Context, seat: Seat, victim: Seat) -> Outcome {
    ctx.state[seat].ghoul_hunger = Some(0);
    health::kill(ctx, victim, DeathCause::EatenByGhoul);
    risk_witnesses(ctx, seat, victim, Crime::Devouring);
    Ok(Minutes(30))
}

fn risk_witnesses(ctx: &mut Context, culprit: Seat, victim: Seat, crime: Crime) {
    let place = ctx.state[culprit].place;
    let mut bystanders = ctx.state.living(|it| it.place == place);
    ctx.state.random.shuffle(&mut bystanders);
    bystanders.retain(|&seat| seat != culprit);
    if !ctx.state.random.percent(ctx.rules.witnesses.chance) {
        return;
    }
    for witness in bystanders.into_iter().take(ctx.rules.witnesses.count) {
        ctx.state[culprit].witnesses.insert(witness);
        ctx.tell(witness, Event::SawCrime { culprit, victim, crime });
    }
}

/// Kills a ghoul. Anybody else complains, and may be wounded. Everyone in the place sees it.
///
/// A small town stops an assault unless it has a ghoul. That is a secret, so finding it out costs the same complaint.
pub fn assault(ctx: &mut Context, attacker: Seat, victim: Seat) -> Outcome {
    let has_ghoul = !ctx.state.living(Citizen::is_ghoul).is_empty();
    let outcome = if ctx.kind.assault_needs_ghoul && !has_ghoul {
        AssaultOutcome::Stopped
    } else if ctx.state[victim].is_ghoul() {
        AssaultOutcome::KilledGhoul
    } else if ctx.state.random.percent(ctx.kind.assault_wound_chance) {
        AssaultOutcome::Wounded
    } else {
        AssaultOutcome::Unhurt
    };
    ctx.emit(Audience::Place(ctx.state[attacker].place), Event::Assault { attacker, victim, outcome });
    if outcome != AssaultOutcome::KilledGhoul {
        ctx.state[attacker].complaints.insert(victim);
    }
    match outcome {
        AssaultOutcome::Stopped => {
            ctx.tell(attacker, Event::Failed(Refusal::NoGhoulAbout));
            return Ok(Minutes::ZERO);
        }
        AssaultOutcome::Unhurt => {}
        AssaultOutcome::Wounded => health::wound(ctx, victim),
        AssaultOutcome::KilledGhoul => health::kill(ctx, victim, DeathCause::ExposedAsGhoul),
    }
    ctx.spend(attacker, ctx.rules.assault_cost)?;
    Ok(Minutes(10))
}

pub fn complain(ctx: &mut Context, seat: Seat, accused: Seat) -> Outcome {
    ctx.state[accused].complaints.insert(seat);
    ctx.tell(accused, Event::ComplainedOf { by: seat });
    if ctx.state[accused].is_shunned(ctx.rules) {
        ctx.emit(Audience::Town, Event::Shunned(accused));
        if ctx.state[accused].is_in_town() {
            hang_if_gallows_stands(ctx, accused);
        }
    }
    Ok(Minutes(5))
}

/// A gallows serves once.
fn hang_if_gallows_stands(ctx: &mut Context, seat: Seat) {
    let constructions = &ctx.data.holdout.constructions;
    let mut built = ctx.state.town.sites.iter_mut().filter(|site| site.built);
    if let Some(gallows) =
        built.find(|site| constructions[&site.kind].effect == Some(BuildingEffect::Gallows))
    {
        gallows.built = false;
        gallows.labour = 0;
        health::kill(ctx, seat, DeathCause::Gallows);
    }
}
