//! Carries out what a choice, a supply, a recipe or a feat does.

use super::{Context, forum, health, movement, society, supplies};
use crate::base::BlockPos;
use crate::data::{Choice, Consequence, Id, Minutes, Name, Price, Supply, Tally, Whom};
use crate::holdout::affairs::{Lasting, Luck, Sequel};
use crate::holdout::citizen::MOST_POINTS;
use crate::holdout::event::Audience;
use crate::holdout::life::DiaryEntry;
use crate::holdout::{DeathCause, Event, Place, Refusal, Seat, Source, Thirst};

/// The most action points that a morning can be short of.
const MOST_FATIGUE: u8 = 4;

/// The citizens that some consequences can name.
pub struct Participants {
    /// Whom they befall, unless they say otherwise.
    pub subject: Seat,
    /// An event's other citizen, or a scene's follower.
    pub other: Option<Seat>,
    /// Those who chose them.
    pub backers: Vec<Seat>,
    /// The zone that "here" is.
    pub zone: BlockPos,
}

struct Run<'a, 'b> {
    ctx: &'a mut Context<'b>,
    participants: &'a Participants,
    luck: Luck,
    /// The time that they take from the subject.
    delay: Minutes,
}

pub fn apply(
    ctx: &mut Context,
    participants: &Participants,
    consequences: &[Consequence],
) -> (Luck, Minutes) {
    let mut run = Run { ctx, participants, luck: Luck::default(), delay: Minutes::ZERO };
    run.all(participants.subject, consequences, true);
    (run.luck, run.delay)
}

/// Those of a citizen's own act. They are told what came of it before they are told of any wound or find.
pub fn befall(
    ctx: &mut Context,
    seat: Seat,
    (source, follower): (Source, Option<Seat>),
    consequences: &[Consequence],
) -> Minutes {
    if consequences.is_empty() {
        return Minutes::ZERO;
    }
    let participants =
        Participants { subject: seat, other: follower, backers: vec![seat], zone: ctx.state.zone_of(seat) };
    let told = ctx.outbox.len();
    let (luck, delay) = apply(ctx, &participants, consequences);
    if let Source::Scene(scene, choice) = &source
        && ctx.state[seat].is_person()
    {
        let entry = DiaryEntry {
            day: ctx.state.day,
            scene: scene.clone(),
            follower,
            choice: *choice,
            luck: luck.clone(),
        };
        ctx.state[seat].life.diary.push(entry);
    }
    let details = ctx.outbox.split_off(told);
    ctx.tell(seat, Event::Befell { source, follower, luck });
    ctx.outbox.extend(details);
    delay
}

/// Takes a choice's costs from a citizen.
pub fn pay(ctx: &mut Context, seat: Seat, choice: &Choice) -> Result<(), Refusal> {
    for price in &choice.costs {
        match *price {
            Price::Effort(points) => ctx.spend(seat, points)?,
            Price::Spend(ref name, count) => {
                let id = ctx.supply(name.as_str())?;
                (0..count).try_for_each(|_| ctx.consume(seat, id))?;
            }
            Price::Tool(_) | Price::Pour(_) | Price::Armed | Price::Company(_) => {}
        }
    }
    Ok(())
}

impl Run<'_, '_> {
    /// What each of a crowd rolls is not noted, since the report does not go into it.
    fn all(&mut self, seat: Seat, consequences: &[Consequence], is_noted: bool) {
        for consequence in consequences {
            match *consequence {
                Consequence::Chance(percent, ref won, ref lost) => {
                    let has_won = self.ctx.state.random.percent(percent.into());
                    self.luck.rolls.extend(is_noted.then_some(has_won));
                    self.all(seat, if has_won { won } else { lost }, is_noted);
                }
                Consequence::To(whom, ref inner) => {
                    let seats = self.seats_of(whom);
                    if is_noted && matches!(whom, Whom::Lot(_)) {
                        self.luck.lots.push(seats.clone());
                    }
                    for seat in seats {
                        self.all(seat, inner, is_noted && whom.is_one());
                    }
                }
                _ if consequence.befalls_town() => self.on_town(consequence),
                _ if self.ctx.state[seat].is_alive() => self.on_citizen(seat, consequence),
                _ => {}
            }
        }
    }

    fn seats_of(&mut self, whom: Whom) -> Vec<Seat> {
        let state = &mut *self.ctx.state;
        match whom {
            Whom::Other | Whom::Follower => Vec::from_iter(self.participants.other),
            Whom::Backers => self.participants.backers.clone(),
            Whom::Everyone => state.living(|_| true),
            Whom::Followers => state.followers(self.participants.subject),
            Whom::Lot(count) => {
                let mut seats = state.living(|it| it.is_in_town() && !it.controller.is_for_person());
                seats.retain(|&seat| seat != self.participants.subject);
                state.random.shuffle(&mut seats);
                seats.truncate(count.into());
                seats
            }
        }
    }

    fn supply(&self, name: &Name<Supply>) -> Option<Id<Supply>> {
        self.ctx.data.holdout.supplies.named(name)
    }

    fn zones_within(&self, reach: u8) -> Vec<BlockPos> {
        let bounds = self.ctx.state.bounds;
        let is_near = |zone| crate::holdout::zones_apart(zone, self.participants.zone) <= reach.into();
        bounds.zones().filter(|&zone| zone != bounds.town_zone() && is_near(zone)).collect()
    }

    fn on_town(&mut self, consequence: &Consequence) {
        let (data, day) = (self.ctx.data, self.ctx.state.day);
        match *consequence {
            Consequence::Well(rations) => self.ctx.state.change_well(rations.into()),
            Consequence::Morale(change) => self.ctx.state.town.affairs.change_morale(change.into()),
            Consequence::Stock(ref name, change) => {
                if let Some(id) = self.supply(name) {
                    supplies::change_bank(self.ctx, id, change.into());
                }
            }
            Consequence::Spoil(percent) => {
                let state = &mut *self.ctx.state;
                let lost = state.town.bank.remove_where(|_| state.random.percent(percent.into()));
                state.items_used += lost.len() as u32;
            }
            Consequence::Lasting(factor, amount, nights) => {
                let until = nights.checked_sub(1).map(|later| day + u16::from(later));
                self.ctx.state.town.affairs.lasting.push(Lasting { factor, amount, until });
            }
            Consequence::Reserve(more) => {
                let reserve = &mut self.ctx.state.town.affairs.reserve;
                *reserve = reserve.saturating_add(more);
            }
            Consequence::Damage(percent) => {
                let standing = self.ctx.state.town.sites.iter_mut().filter(|site| site.built);
                if let Some(site) = standing.max_by_key(|site| site.defence(data)) {
                    site.damage = site.damage.saturating_add(percent).min(100);
                }
            }
            Consequence::Unlock(rarity) => {
                let unlocked = supplies::unlock_site(self.ctx, rarity);
                self.ctx.emit(Audience::Town, Event::ReadBlueprint { unlocked });
            }
            Consequence::Teach => self.teach(),
            Consequence::Reveal(count) => self.reveal(count),
            Consequence::Finds(change, reach) => {
                for zone in self.zones_within(reach) {
                    let finds = &mut self.ctx.state[zone].finds;
                    *finds = finds.saturating_add_signed(change);
                    // Otherwise nobody would go back to look.
                    if let Some(note) = self.ctx.state.town.map.get_mut(&zone).filter(|_| change > 0) {
                        note.searched_out = false;
                    }
                }
            }
            Consequence::Zombies(change, reach) => {
                for zone in self.zones_within(reach) {
                    let zombies = &mut self.ctx.state[zone].zombies;
                    *zombies = zombies.saturating_add_signed(change.into());
                }
            }
            Consequence::Sequel(ref event, days) => {
                let who = self.participants.subject;
                let other = self.participants.other.unwrap_or(who);
                let sequel = Sequel { day: day + u16::from(days), event: event.as_str().into(), who, other };
                self.ctx.state.sequels.push(sequel);
            }
            Consequence::Clue => {
                if let Some(&ghoul) = self.ctx.state.living(|it| it.is_ghoul()).first() {
                    society::leave_clue(self.ctx, ghoul);
                }
            }
            _ => {}
        }
    }

    fn teach(&mut self) {
        let recipes = self.ctx.data.holdout.recipes.iter().map(|(_, recipe)| recipe);
        let unknown: Vec<_> = recipes.filter(|recipe| !self.ctx.state.town.knows(recipe)).collect();
        if let Some(recipe) = self.ctx.state.random.pick(&unknown) {
            self.ctx.state.town.affairs.recipes.push(recipe.id.clone());
            self.ctx.emit(Audience::Town, Event::RecipeLearnt { recipe: recipe.id.clone() });
        }
    }

    fn reveal(&mut self, count: u8) {
        let state = &*self.ctx.state;
        let is_unknown =
            |zone: &BlockPos| state[*zone].landmark().is_some() && !state.town.map.contains_key(zone);
        let mut ruins: Vec<BlockPos> = state.bounds.zones().filter(is_unknown).collect();
        ruins.sort_by_key(|&zone| state.bounds.distance_home(zone));
        for zone in ruins.into_iter().take(count.into()) {
            forum::put_on_map(self.ctx, zone);
            self.ctx.emit(Audience::Town, Event::RuinMapped { zone });
        }
    }

    fn on_citizen(&mut self, seat: Seat, consequence: &Consequence) {
        let is_own_act = self.participants.backers == [seat];
        let highest_house = self.ctx.rules.houses.len() - 1;
        let citizen = &mut self.ctx.state[seat];
        match *consequence {
            Consequence::Points(change) => {
                let unpaid = change.min(0).unsigned_abs().saturating_sub(citizen.action_points);
                citizen.fatigue = citizen.fatigue.saturating_add(unpaid).min(MOST_FATIGUE);
                citizen.action_points = citizen.action_points.saturating_add_signed(change).min(MOST_POINTS);
            }
            Consequence::Delay(minutes) if is_own_act => self.delay = self.delay + minutes.into(),
            Consequence::Delay(minutes) => {
                citizen.busy_until = (citizen.busy_until + minutes.into()).min(self.ctx.rules.day.attack);
            }
            Consequence::Standing(change) if change < 0 => citizen.taken += u32::from(change.unsigned_abs()),
            Consequence::Standing(change) => citizen.given += change as u32,
            Consequence::Gain(ref name, count) => {
                let Some(id) = self.supply(name) else { return };
                let left_over = (0..count).filter(|_| !supplies::gain(self.ctx, seat, id)).count();
                if left_over > 0 && !self.ctx.state[seat].is_in_town() {
                    self.ctx.tell(seat, Event::Found { supply: self.ctx.supply_id(id), fits_in_bag: false });
                }
            }
            Consequence::Loot(ref table) => {
                let name =
                    self.ctx.state.random.pick_weighted(table.iter().map(|(name, weight)| (name, *weight)));
                if let Some(id) = name.and_then(|name| self.supply(name)) {
                    let fits_in_bag = supplies::gain(self.ctx, seat, id);
                    self.ctx.tell(seat, Event::Found { supply: self.ctx.supply_id(id), fits_in_bag });
                }
            }
            Consequence::Drop(count) => {
                let mut carried: Vec<_> = citizen.bag.ids().collect();
                self.ctx.state.random.shuffle(&mut carried);
                for id in carried.into_iter().take(count.into()) {
                    // It was in the bag a moment ago.
                    let _ = self.ctx.consume(seat, id);
                }
            }
            Consequence::House(change) => {
                citizen.house = citizen.house.saturating_add_signed(change).min(highest_house as u8);
            }
            Consequence::Edge(factor, amount) => citizen.life.edges.push((factor, amount)),
            Consequence::Wound => health::wound(self.ctx, seat),
            Consequence::Infect => citizen.infected = true,
            Consequence::Terrify => {
                citizen.terrified = true;
                citizen.today.is_on_watch = false;
            }
            Consequence::Parch if citizen.thirst == Thirst::Quenched => citizen.thirst = Thirst::Thirsty,
            Consequence::Parch => citizen.thirst = Thirst::Dehydrated,
            // A vote can name a person only when there is nobody else.
            Consequence::Die if citizen.controller.is_for_person() && !is_own_act => {
                health::maul(self.ctx, seat, DeathCause::Misadventure);
            }
            Consequence::Die => {
                let friend = citizen.ties.friend;
                health::kill(self.ctx, seat, DeathCause::Misadventure);
                if let Some(friend) = friend {
                    self.on_citizen(friend, &Consequence::Resent);
                }
            }
            Consequence::Pardon => {
                (citizen.complaints, citizen.witnesses, citizen.crime) = Default::default()
            }
            Consequence::Shun => society::shun(self.ctx, seat),
            Consequence::Heal => (citizen.wounded, citizen.infected) = (false, false),
            Consequence::Calm => citizen.terrified = false,
            Consequence::Quench => {
                citizen.thirst =
                    if citizen.thirst == Thirst::Dehydrated { Thirst::Thirsty } else { Thirst::Quenched };
                citizen.today.is_quenched = true;
            }
            Consequence::Refresh => supplies::refill_action_points(self.ctx, seat),
            Consequence::Drunk => {
                citizen.vices.is_drunk = true;
                citizen.count(Tally::Drinks, 1);
            }
            Consequence::Dose => health::dose(self.ctx, seat),
            Consequence::Purge => {
                let vices = &mut citizen.vices;
                (vices.doses, vices.is_dependent, vices.is_in_withdrawal, vices.is_poisoned) =
                    (0, false, false, false);
            }
            Consequence::Home if matches!(citizen.place, Place::Desert(_)) => {
                movement::bring_to_gate(self.ctx, seat)
            }
            Consequence::Befriend => {
                self.participants.backers.iter().for_each(|&it| society::befriend(self.ctx, seat, it))
            }
            Consequence::Resent => {
                let people = self
                    .participants
                    .backers
                    .iter()
                    .filter(|&&it| self.ctx.state[it].controller.is_for_person());
                for person in people.copied().collect::<Vec<_>>() {
                    society::resent(self.ctx, seat, person);
                }
            }
            _ => {}
        }
    }
}
