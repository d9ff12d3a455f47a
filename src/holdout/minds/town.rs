//! A citizen's day in town.

use super::appraisal::{Appraiser, Regard};
use super::planning::rations_each;
use super::standing_in::obey;
use super::work::wants_better_house;
use super::{Mind, use_carried, with_a_point, withdraw};
use crate::data::{Concern, Consequence, Id, Minutes, Supply, SupplyEffect, Temperament};
use crate::holdout::{Command, SeatView, Thirst, check};

// How long before the attack things are done.
const SHUT_GATE_IF_ALL_IN: Minutes = Minutes(90);
const SHUT_GATE_REGARDLESS: Minutes = Minutes(28);
const LAST_OUTING: Minutes = Minutes(420);
const LAST_RESCUE: Minutes = Minutes(150);
const STOP_WAITING_FOR_LEADER: Minutes = Minutes(210);
const LAST_DRINK: Minutes = Minutes(120);

/// The fewest action points that make an outing worth while.
const OUTING_POINTS: i32 = 3;
/// The percent chance that a hoarder or a thief keeps a find.
const HOARD_CHANCE: f32 = 55.0;
/// What gear must be worth, if everybody had it, to be worth a place in the bag.
const KEPT_GEAR_MARGIN: f32 = 8.0;

pub(super) fn treat_ailments(view: &SeatView) -> Option<Command> {
    let me = &view.me;
    let cures = [
        (me.wounded, SupplyEffect::Bandage),
        (me.infected, SupplyEffect::Medicine),
        (me.terrified, SupplyEffect::Calm),
    ];
    let mut needed = cures.into_iter().filter(|(ails, _)| *ails);
    let cure = needed
        .find_map(|(_, cure)| use_carried(view, cure).or_else(|| withdraw(view, |it| it.effect == cure)));
    let craves = me.vices.is_dependent && !me.vices.has_dosed_today;
    let is_remedy = |supply: &Supply| {
        supply.then.iter().any(|it| match it {
            Consequence::Dose | Consequence::Purge => craves,
            Consequence::Heal => me.is_hurt(),
            Consequence::Calm => {
                me.terrified && supply.effect == SupplyEffect::Usable && !me.vices.is_hungover
            }
            _ => false,
        })
    };
    if cure.is_some() || !(craves || me.is_hurt() || me.terrified) {
        return cure;
    }
    let carried = me.bag.supplies(&view.data).find(|it| is_remedy(it)).map(|it| Command::Use(it.id.clone()));
    carried.or_else(|| withdraw(view, is_remedy))
}

fn is_reckless(view: &SeatView) -> bool {
    matches!(view.me.temperament, Temperament::Daredevil | Temperament::Thief) && !view.me.is_person()
}

/// Takes a meal and a weapon from the bank. The reckless do not ask what dried meat was.
fn pack_for_outing(view: &SeatView) -> Option<Command> {
    let lacks_meal = !view.me.today.ate && !view.carries(SupplyEffect::Food);
    let is_meal = |it: &Supply| {
        it.effect == SupplyEffect::Food
            || (it.effect == SupplyEffect::Flesh && it.worth > 0 && is_reckless(view))
    };
    let meal = if lacks_meal { withdraw(view, is_meal) } else { None };
    if meal.is_some() || view.is_armed() { meal } else { withdraw(view, |it| it.effect.is_weapon()) }
}

impl Mind {
    /// The first of these that has anything to do.
    pub(super) fn decide_in_town(&mut self, view: &SeatView) -> Option<Command> {
        self.answer_calls(view)
            .or_else(|| treat_ailments(view))
            .or_else(|| obey(view))
            .or_else(|| self.get_water(view))
            .or_else(|| self.unpack(view))
            .or_else(|| self.shut_gate(view))
            .or_else(|| self.act_as_ghoul(view))
            .or_else(|| self.stand_watch(view))
            .or_else(|| self.do_duty(view))
            .or_else(|| self.set_out(view))
            .or_else(|| self.misbehave(view))
            .or_else(|| self.work(view))
    }

    /// Left to themselves, people go without only once the bottom of the well is in sight.
    pub(super) fn fears_drought(&self, view: &SeatView) -> bool {
        let is_careless = view.town.affairs.neglects == Some(Concern::Water);
        let care = if is_careless { view.data.holdout.life.minds.neglect } else { 1.0 };
        rations_each(view) < view.rules().habits.water.ration_below * care
    }

    pub(super) fn get_water(&self, view: &SeatView) -> Option<Command> {
        let me = &view.me;
        let is_rationing =
            self.fears_drought(view) || self.rationing_caller.is_some_and(|caller| self.trusts(view, caller));
        let means_to_drink = !me.today.drank && (me.thirst > Thirst::Quenched || !is_rationing);
        let needs_ration = means_to_drink && !view.carries(SupplyEffect::Water);
        let hoards = me.temperament == Temperament::Hoarder
            && me.tenant.is_none()
            && !is_rationing
            && me.today.drawn < view.rations_allowed();

        if ((needs_ration && me.today.drawn == 0) || hoards) && view.town.well > 0 && view.has_room() {
            return Some(Command::Draw);
        }
        if needs_ration
            && view.has_room()
            && let Some(water) = me.chest.first_with(&view.data, SupplyEffect::Water)
        {
            return Some(Command::Fetch(water.id.clone()));
        }
        let cannot_wait = view.time_left() < LAST_DRINK || me.thirst == Thirst::Dehydrated;
        if means_to_drink && cannot_wait { use_carried(view, SupplyEffect::Water) } else { None }
    }

    fn unpack(&mut self, view: &SeatView) -> Option<Command> {
        view.me.bag.ids().find_map(|id| self.dispose_of(view, id))
    }

    /// Keeps a drink, a meal and a weapon for the road. The rest goes to the bank, or into a hoarder's chest.
    fn dispose_of(&mut self, view: &SeatView, id: Id<Supply>) -> Option<Command> {
        let me = &view.me;
        let supply = &view.data.holdout.supplies[id];
        let carried = me.bag.count(id);
        let is_leaving = (self.plan.goes_out && !self.plan.has_been_out) || me.today.leader.is_some();
        let keeps_finds =
            matches!(me.temperament, Temperament::Hoarder | Temperament::Thief) && !self.is_far_sighted;
        let appraiser = || Appraiser::new(view, self.is_far_sighted);
        let is_better_used = || {
            appraiser().consequences(&supply.then, Regard::of_subject(1.0)) > appraiser().supply(supply)
                && check(view, &Command::Use(supply.id.clone())).is_ok()
        };
        // One piece of gear is kept, by those who go out.
        let is_gear = |it: &&Supply| !it.carried.is_empty() && it.banked.is_empty() && !it.effect.is_weapon();
        let is_kept = || {
            (self.plan.goes_out || me.today.is_on_watch)
                && me
                    .bag
                    .supplies(&view.data)
                    .find(is_gear)
                    .is_some_and(|it| it.id == supply.id && carried == 1)
                && appraiser().modifiers(&supply.carried) > appraiser().supply(supply) + KEPT_GEAR_MARGIN
        };
        if let Some(friend) = me.ties.friend.filter(|&friend| check(view, &Command::Offer(friend)).is_ok()) {
            return Some(Command::Offer(friend));
        }
        let is_for_house = || {
            let house = view.next_house().filter(|_| wants_better_house(view));
            house
                .is_some_and(|it| it.needs.iter().any(|need| need.supply.id() == id && carried <= need.count))
        };
        let command = match supply.effect {
            SupplyEffect::Blueprint(_) | SupplyEffect::Chest(_) => Command::Use,
            SupplyEffect::Water if carried == 1 && !me.today.drank => return None,
            SupplyEffect::Food if carried == 1 && !me.today.ate => return None,
            SupplyEffect::Weapon(_) if is_leaving || me.today.is_on_watch => return None,
            SupplyEffect::Flesh if me.is_ghoul() || (!me.today.ate && is_reckless(view)) => Command::Use,
            SupplyEffect::Usable if is_better_used() => Command::Use,
            SupplyEffect::Poison if Mind::poison_target(view).is_some() => return None,
            SupplyEffect::Soul => Command::Give,
            _ if is_for_house() || is_kept() => return None,
            _ if keeps_finds && self.random.percent(HOARD_CHANCE) => Command::Stow,
            _ => Command::Give,
        };
        Some(command(supply.id.clone()))
    }

    pub(super) fn shut_gate(&self, view: &SeatView) -> Option<Command> {
        if !self.plan.minds_the_gate || !view.town.gate_open || view.town.fell_on.is_some() {
            return None;
        }
        let are_all_in = || view.roll.iter().all(|it| it.is_inside || !it.is_alive());
        let left = view.time_left();
        let is_due = left <= SHUT_GATE_REGARDLESS || (left <= SHUT_GATE_IF_ALL_IN && are_all_in());
        if is_due { with_a_point(view, Command::Gate) } else { None }
    }

    fn set_out(&self, view: &SeatView) -> Option<Command> {
        let me = &view.me;
        let left = view.time_left();
        if me.today.leader.is_some() {
            if left < STOP_WAITING_FOR_LEADER {
                return Some(Command::Follow(None));
            }
            return pack_for_outing(view).or(Some(Command::Wait(Minutes(10))));
        }
        let has_time = left > if self.plan.goal.is_some() { LAST_RESCUE } else { LAST_OUTING };
        let means_to_go = self.plan.goes_out && !self.plan.has_been_out && has_time;
        if !means_to_go || me.terrified || me.wounded || view.points_in_reach() < OUTING_POINTS {
            return None;
        }
        let way_out = if view.town.gate_open { Command::Leave } else { with_a_point(view, Command::Gate)? };
        pack_for_outing(view).or(Some(way_out))
    }
}
