//! The day's event and the vote on it, and the nightly vote on an upgrade.

use super::consequences::{self, Participants};
use super::{Context, Outcome, forum, supplies};
use crate::data::{
    Choice, Circumstance, Construction, EventRole, Id, Minutes, Price, Supply, Tally, TownEvent,
};
use crate::holdout::affairs::{Ballot, Decision, Story};
use crate::holdout::event::Audience;
use crate::holdout::town::Remark;
use crate::holdout::{Citizen, Controller, Event, Office, Seat, Thirst};

const ARGUING_TIME: Minutes = Minutes(10);

/// An event's two citizens, if anybody fits. `candidates` are in a random order.
pub fn pick_participants(ctx: &Context, role: EventRole, candidates: &[Seat]) -> Option<(Seat, Seat)> {
    let state = &*ctx.state;
    let first = |fits: &dyn Fn(&Citizen) -> bool| candidates.iter().copied().find(|&it| fits(&state[it]));
    let most = |amount: &dyn Fn(&Citizen) -> i64| {
        candidates.iter().copied().max_by_key(|&it| amount(&state[it])).filter(|&it| amount(&state[it]) > 0)
    };
    let pair = |partner: &dyn Fn(&Citizen) -> Option<Seat>| {
        candidates.iter().find_map(|&who| Some((who, partner(&state[who])?)))
    };
    let holder = |office| state.town.officers[office].filter(|seat| candidates.contains(seat));
    let has_just_died = |seat: &Seat| state[*seat].death.is_some_and(|death| death.day + 2 >= state.day);
    let who = match role {
        EventRole::Anyone => first(&|_| true),
        EventRole::Of(temperament) => first(&|it| it.temperament == temperament),
        EventRole::Hurt => first(&Citizen::is_hurt),
        EventRole::Terrified => first(&|it| it.terrified),
        EventRole::Thirsty => first(&|it| it.thirst != Thirst::Quenched),
        EventRole::Greediest => most(&|it| 2 * i64::from(it.taken) - i64::from(it.given)),
        EventRole::Worthiest => most(&|it| it.given.into()),
        EventRole::BestHoused => most(&|it| it.house.into()),
        EventRole::Accused => most(&|it| it.complaints.len() as i64),
        EventRole::Watcher => {
            let waves = state.town.affairs.battle.iter().flat_map(|battle| &battle.waves);
            waves.flat_map(|wave| &wave.watchers).map(|it| it.seat).find(|seat| candidates.contains(seat))
        }
        EventRole::Shaman => holder(Office::Shaman),
        EventRole::Guide => holder(Office::Guide),
        EventRole::Feuding => {
            return pair(&|it| candidates.iter().copied().find(|&foe| it.ties.grudges.contains(foe)));
        }
        EventRole::Friends => return pair(&|it| it.ties.friend.filter(|friend| candidates.contains(friend))),
        EventRole::Bereaved => return pair(&|it| it.ties.friend.filter(has_just_died)),
    }?;
    Some((who, candidates.iter().copied().find(|&other| other != who)?))
}

/// One that is due. Somebody else stands in for a citizen who has died since.
fn take_sequel(ctx: &mut Context, candidates: &[Seat]) -> Option<(String, Seat, Seat)> {
    let state = &mut *ctx.state;
    let index = state.sequels.iter().position(|sequel| sequel.day <= state.day)?;
    let sequel = state.sequels.remove(index);
    ctx.data.holdout.events.get(&sequel.event)?;
    let or_stand_in = |seat: Seat, not: Seat| {
        if state[seat].is_alive() && seat != not {
            Some(seat)
        } else {
            candidates.iter().copied().find(|&it| it != not)
        }
    };
    let who = or_stand_in(sequel.who, sequel.other)?;
    Some((sequel.event, who, or_stand_in(sequel.other, who)?))
}

/// What an event's or a scene's weight is multiplied by: more for each thing that it asks, and far less if this citizen
/// met it in an earlier town.
pub fn likelihood(ctx: &Context, seat: Seat, id: &str, when: &[Circumstance]) -> f32 {
    let rules = &ctx.data.holdout.life.events;
    let asked = when.iter().filter(|it| it.is_of_fortunes()).count();
    let is_familiar = ctx.state[seat].life.met_before.iter().any(|met| met == id);
    (1.0 + rules.aptness / 100.0 * asked as f32) * if is_familiar { rules.familiarity / 100.0 } else { 1.0 }
}

/// One that the town has not had, if any fits.
fn draw_event(ctx: &mut Context, candidates: &[Seat]) -> Option<(String, Seat, Seat)> {
    let holdout = &ctx.data.holdout;
    let events = holdout.events.iter().map(|(_, event)| event);
    let fitting =
        events.filter(|it| it.weight > 0.0 && it.when.iter().all(|when| ctx.query().holds(when, None)));
    let mut drawable: Vec<_> =
        fitting.filter_map(|event| Some((event, pick_participants(ctx, event.about, candidates)?))).collect();
    let is_new = |event: &TownEvent| ctx.state.town.affairs.ballots.iter().all(|it| it.event != event.id);
    if drawable.iter().any(|(event, _)| is_new(event)) {
        drawable.retain(|(event, _)| is_new(event));
    }
    let weight = |event: &TownEvent| event.weight * likelihood(ctx, Seat::FOUNDER, &event.id, &event.when);
    let weighted: Vec<_> = drawable.iter().map(|it| (it, weight(it.0))).collect();
    let &(event, (who, other)) = ctx.state.random.pick_weighted(weighted.into_iter())?;
    Some((event.id.clone(), who, other))
}

pub fn open(ctx: &mut Context) {
    if ctx.state.town.fell_on.is_some() || !ctx.state.random.percent(ctx.data.holdout.life.events.chance) {
        return;
    }
    let mut candidates = ctx.state.living(|it| it.is_in_town() && !it.controller.is_for_person());
    if candidates.len() < 2 {
        candidates = ctx.state.living(|_| true);
    }
    ctx.state.random.shuffle(&mut candidates);
    if let Some((event, who, other)) = take_sequel(ctx, &candidates).or_else(|| draw_event(ctx, &candidates))
    {
        let ballot = Ballot { day: ctx.state.day, event, who, other, acclaimed: None, decision: None };
        ctx.state.town.affairs.ballots.push(ballot);
    }
}

fn open_event<'a>(ctx: &Context<'a>) -> Option<&'a TownEvent> {
    ctx.data.holdout.events.get(&ctx.state.town.affairs.open_ballot()?.event)
}

/// One of each choice's backers speaks for it, in one thread.
pub fn debate(ctx: &mut Context) {
    let Some(event) = open_event(ctx) else { return };
    let mut thread = None;
    for choice in 0..event.choices.len() as u8 {
        let backers =
            ctx.state.living(|it| it.today.choice == Some(choice) && !it.controller.is_for_person());
        if let Some(&speaker) = ctx.state.random.pick(&backers) {
            let number = forum::publish(
                ctx,
                speaker,
                Remark::Argues { event: event.id.clone(), choice },
                None,
                thread,
            );
            thread.get_or_insert(number);
        }
    }
}

pub fn cast(ctx: &mut Context, seat: Seat, choice: u8) -> Outcome {
    ctx.state[seat].today.choice = Some(choice);
    Ok(Minutes::ZERO)
}

/// Each voter is taken from whichever other choice then has most votes, and does not think again.
pub fn argue(ctx: &mut Context, seat: Seat, choice: u8) -> Outcome {
    let (points, voters) = ctx.data.holdout.life.events.arguing;
    ctx.spend(seat, points)?;
    for _ in 0..voters {
        let state = &mut *ctx.state;
        let open =
            state.living(|it| it.controller == Controller::Computer && it.today.choice != Some(choice));
        let company = |voter: &Seat| state.living(|it| it.today.choice == state[*voter].today.choice).len();
        let Some(voter) = open.into_iter().max_by_key(company) else { break };
        let today = &mut state[voter].today;
        (today.choice, today.is_choice_ordered) = (Some(choice), true);
    }
    Ok(ARGUING_TIME)
}

/// What a price takes from the bank, or needs it to hold.
fn banked_part(ctx: &Context, price: &Price) -> Option<(Option<Id<Supply>>, u8)> {
    let supplies = &ctx.data.holdout.supplies;
    match *price {
        Price::Spend(ref name, count) => Some((supplies.named(name), count)),
        Price::Tool(ref name) => Some((supplies.named(name), 1)),
        _ => None,
    }
}

fn can_pay(ctx: &Context, choice: &Choice) -> bool {
    let town = &ctx.state.town;
    choice.costs.iter().all(|price| match (price, banked_part(ctx, price)) {
        (&Price::Pour(rations), _) => town.well >= rations.into(),
        (_, Some((id, count))) => id.is_some_and(|id| town.bank.count(id) >= count.into()),
        _ => false,
    })
}

/// The choice with most votes that the town can still pay for is carried out. Of equals it is the later.
pub fn close(ctx: &mut Context) {
    let Some(Ballot { day, who, other, .. }) = ctx.state.town.affairs.open_ballot().cloned() else { return };
    let choices = open_event(ctx).map_or(&[][..], |event| &event.choices);
    let backers_of =
        |ctx: &Context, index: usize| ctx.state.living(|it| it.today.choice == Some(index as u8));
    let tally: Vec<u8> = (0..choices.len()).map(|index| backers_of(ctx, index).len() as u8).collect();
    let payable = choices.iter().enumerate().filter(|(_, choice)| can_pay(ctx, choice));
    let Some((index, choice)) = payable.max_by_key(|&(index, _)| tally[index]) else {
        // The data has lost the event since it was saved.
        ctx.state.town.affairs.ballots.pop();
        return;
    };

    for seat in ctx.state.living(|it| it.today.choice.is_some()) {
        let has_won = ctx.state[seat].today.choice == Some(index as u8);
        ctx.state[seat].count(if has_won { Tally::VotesWon } else { Tally::VotesLost }, 1);
    }
    for price in &choice.costs {
        match (price, banked_part(ctx, price)) {
            (&Price::Pour(rations), _) => ctx.state.change_well(-i32::from(rations)),
            (Price::Spend(..), Some((Some(id), count))) => supplies::change_bank(ctx, id, -i32::from(count)),
            _ => {}
        }
    }
    ctx.emit(Audience::Town, Event::Decided { day });
    let zone = ctx.state.bounds.town_zone();
    let participants =
        Participants { subject: who, other: Some(other), backers: backers_of(ctx, index), zone };
    let (luck, _) = consequences::apply(ctx, &participants, &choice.then);
    if let Some(ballot) = ctx.state.town.affairs.ballots.last_mut() {
        ballot.decision = Some(Decision { choice: index as u8, tally, luck });
    }
}

pub fn back_upgrade(ctx: &mut Context, seat: Seat, id: Id<Construction>) -> Outcome {
    ctx.state[seat].today.upgrade = Some(id.index() as u8);
    Ok(Minutes::ZERO)
}

/// The building with most votes gains a level.
pub fn upgrade(ctx: &mut Context) {
    let state = &*ctx.state;
    let votes =
        |index: &usize| state.citizens.iter().filter(|it| it.today.upgrade == Some(*index as u8)).count();
    let candidates = (0..state.town.sites.len()).filter(|&it| state.town.sites[it].can_be_upgraded(ctx.data));
    let winner = candidates.filter(|index| votes(index) > 0).max_by_key(votes);
    ctx.state.town.affairs.acclaimed_upgrade = None;
    let Some(index) = winner else { return };
    let site = &mut ctx.state.town.sites[index];
    site.level += 1;
    let construction = &ctx.data.holdout.constructions[&site.kind];
    ctx.state.fill_well(construction.upgrade.as_ref().map_or(0, |it| it.water.into()));
    ctx.record(Story::Upgraded { site: construction.id.clone() });
    ctx.emit(Audience::Town, Event::SiteUpgraded { site: construction.id.clone() });
}
