//! Theft, violence, and the complaints that punish them.

use super::{Context, Outcome, callers, health, society};
use crate::data::{BuildingEffect, Bulk, Factor, Minutes, SupplyEffect, Tally};
use crate::holdout::affairs::Story;
use crate::holdout::event::{AssaultOutcome, Audience, Crime};
use crate::holdout::generator::layout::Spot;
use crate::holdout::{Citizen, DeathCause, Event, Refusal, Seat};

/// What a town learns of a ghoul from each of its meals there.
const CLUES_A_MEAL: usize = 2;
/// What killing a ghoul counts as, on the roll.
const GHOUL_CREDIT: u32 = 20;

/// Takes the last thing put in the victim's chest that the thief can lift. Taking from the dead is no crime.
pub fn steal(ctx: &mut Context, seat: Seat, victim: Seat) -> Outcome {
    let is_laden = ctx.state[seat].load(ctx.data).is_some();
    let supplies = &ctx.data.holdout.supplies;
    let item = ctx.state[victim].chest.pop_where(|id| !is_laden || supplies[id].bulk == Bulk::Light);
    ctx.tell(seat, Event::Stole { supply: item.as_ref().map(|it| it.name().into()) });
    if let Some(item) = item {
        ctx.state[seat].bag.push(item);
    }
    ctx.stand_at(seat, Spot::House(victim));
    if ctx.state[victim].is_alive() {
        ctx.state[seat].today.stole = true;
        ctx.state[seat].count(Tally::Thefts, 1);
        risk_witnesses(ctx, seat, victim, Crime::Theft);
    }
    Ok(Minutes(15))
}

/// A meal outside leaves one clue fewer.
pub fn devour(ctx: &mut Context, seat: Seat, victim: Seat) -> Outcome {
    ctx.state[seat].ghoul_hunger = Some(0);
    health::kill(ctx, victim, DeathCause::EatenByGhoul);
    risk_witnesses(ctx, seat, victim, Crime::Devouring);
    ctx.state[seat].count(Tally::Devoured, 1);
    for _ in usize::from(!ctx.state[seat].is_in_town())..CLUES_A_MEAL {
        society::leave_clue(ctx, seat);
    }
    Ok(Minutes(30))
}

/// It works in the night, and the victim does not know of it.
pub fn poison(ctx: &mut Context, seat: Seat, victim: Seat) -> Outcome {
    let poison = ctx.state[seat].bag.first_id_with(ctx.data, SupplyEffect::Poison);
    ctx.consume(seat, poison.ok_or(Refusal::NoPoison)?)?;
    ctx.state[victim].vices.is_poisoned = true;
    ctx.state[seat].count(Tally::Poisonings, 1);
    ctx.stand_at(seat, Spot::House(victim));
    ctx.tell(seat, Event::Poisoned(victim));
    risk_witnesses(ctx, seat, victim, Crime::Poisoning);
    Ok(Minutes(15))
}

fn risk_witnesses(ctx: &mut Context, culprit: Seat, victim: Seat, crime: Crime) {
    let place = ctx.state[culprit].place;
    let mut bystanders = ctx.state.living(|it| it.place == place);
    ctx.state.random.shuffle(&mut bystanders);
    bystanders.retain(|&seat| seat != culprit);
    let chance = ctx.query().factors(culprit).chance(Factor::Witnesses, ctx.rules.witnesses.chance);
    if bystanders.is_empty() || !ctx.state.random.percent(chance) {
        return;
    }
    ctx.state[culprit].crime = Some(crime);
    society::offend(ctx, victim, culprit);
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
    match outcome {
        AssaultOutcome::Stopped => ctx.tell(attacker, Event::Failed(Refusal::NoGhoulAbout)),
        AssaultOutcome::Unhurt => {}
        AssaultOutcome::Wounded => health::wound(ctx, victim),
        AssaultOutcome::KilledGhoul => {
            ctx.state[attacker].count(Tally::GhoulsKilled, 1);
            ctx.state[attacker].given += GHOUL_CREDIT;
            health::kill(ctx, victim, DeathCause::ExposedAsGhoul);
        }
    }
    let is_stopped = outcome == AssaultOutcome::Stopped;
    if !is_stopped {
        ctx.spend(attacker, ctx.rules.assault_cost)?;
    }
    if outcome != AssaultOutcome::KilledGhoul {
        take_offence(ctx, attacker, victim, outcome);
        let was_shunned = ctx.state[attacker].is_shunned(ctx.rules);
        ctx.state[attacker].complaints.insert(victim);
        if !was_shunned {
            judge(ctx, attacker);
        }
    }
    Ok(if is_stopped { Minutes::ZERO } else { Minutes(10) })
}

/// Those who see it call it a crime, unless the clues to a ghoul pointed that way.
fn take_offence(ctx: &mut Context, attacker: Seat, victim: Seat, outcome: AssaultOutcome) {
    if outcome != AssaultOutcome::Stopped {
        ctx.state[attacker].count(Tally::Assaults, 1);
    }
    society::offend(ctx, victim, attacker);
    let affairs = &mut ctx.state.town.affairs;
    let had_cause = affairs.clues_against(victim) > 1;
    if outcome != AssaultOutcome::Stopped && !affairs.clues.is_empty() {
        affairs.cleared.insert(victim);
    }
    if !had_cause {
        ctx.state[attacker].crime = Some(Crime::Assault);
        let place = ctx.state[attacker].place;
        let bystanders = ctx.state.living(|it| it.place == place).into_iter().filter(|&it| it != attacker);
        for witness in bystanders.take(ctx.rules.witnesses.count) {
            ctx.state[attacker].witnesses.insert(witness);
        }
    }
}

pub fn complain(ctx: &mut Context, seat: Seat, accused: Seat) -> Outcome {
    ctx.state[accused].complaints.insert(seat);
    ctx.state[seat].count(Tally::Complaints, 1);
    ctx.tell(accused, Event::ComplainedOf { by: seat });
    society::resent(ctx, accused, seat);
    judge(ctx, accused);
    Ok(Minutes(5))
}

/// To be called after each complaint.
pub fn judge(ctx: &mut Context, accused: Seat) {
    if ctx.state[accused].is_shunned(ctx.rules) {
        ctx.emit(Audience::Town, Event::Shunned(accused));
        ctx.record(Story::Shunned { who: accused });
        if ctx.state[accused].is_person() {
            callers::send(ctx, accused);
        }
        if ctx.state[accused].is_in_town() {
            hang_if_gallows_stands(ctx, accused);
        }
    }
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
