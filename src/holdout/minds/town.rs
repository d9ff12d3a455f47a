//! A citizen's day in town.

use super::planning::{self, EVENING, SiteAppraiser, days_of_water};
use super::standing_in::{obey, order_of};
use super::{Mind, refill, use_carried, with_a_point, withdraw};
use crate::data::{BuildingEffect, Construction, Id, Minutes, Supply, SupplyEffect, Temperament};
use crate::holdout::{Call, Command, Neighbour, Order, Seat, SeatView, Thirst};

// How long before the attack things are done.
const SHUT_GATE_IF_ALL_IN: Minutes = Minutes(90);
const SHUT_GATE_REGARDLESS: Minutes = Minutes(28);
const LAST_OUTING: Minutes = Minutes(420);
const LAST_RESCUE: Minutes = Minutes(150);
const STOP_WAITING_FOR_LEADER: Minutes = Minutes(210);
const LAST_DRINK: Minutes = Minutes(120);
const GHOULS_HUNT: Minutes = Minutes(180);
const WORK_ON_HOUSE: Minutes = Minutes(300);

/// The hunger at which a ghoul hunts.
const HUNTING_HUNGER: u8 = 65;
/// The fewest action points that make an outing worth while.
const OUTING_POINTS: i32 = 3;
/// The most action points that go into one command to build.
const BUILDING_SHIFT: u8 = 3;
/// The defence that an action point adds to a new site. Repairs that add less can wait.
const DEFENCE_PER_POINT: f32 = 0.8;

// Percent chances, at each decision where they apply.
const HOARD_CHANCE: f32 = 55.0;
const THEFT_CHANCE: f32 = 15.0;
const LOOT_THE_DEAD_CHANCE: f32 = 4.0;
const SHIRK_CHANCE: f32 = 70.0;
const PROPOSE_CHANCE: f32 = 12.0;

pub(super) fn treat_ailments(view: &SeatView) -> Option<Command> {
    let me = &view.me;
    let cures = [
        (me.wounded, SupplyEffect::Bandage),
        (me.infected, SupplyEffect::Medicine),
        (me.terrified, SupplyEffect::Calm),
    ];
    let mut needed = cures.into_iter().filter(|(ails, _)| *ails);
    needed.find_map(|(_, cure)| use_carried(view, cure).or_else(|| withdraw(view, |it| it == cure)))
}

/// Takes a meal and a weapon from the bank.
fn pack_for_outing(view: &SeatView) -> Option<Command> {
    let lacks_meal = !view.me.today.ate && view.me.bag.first_with(&view.data, SupplyEffect::Food).is_none();
    let meal = if lacks_meal { withdraw(view, |it| it == SupplyEffect::Food) } else { None };
    if meal.is_some() || view.is_armed() { meal } else { withdraw(view, SupplyEffect::is_weapon) }
}

fn wants_better_house(view: &SeatView) -> bool {
    let wanted_level = match view.me.temperament {
        Temperament::Hoarder | Temperament::Thief | Temperament::Shirker => 4,
        _ if view.day > 3 => 2,
        _ => 1,
    };
    view.me.house < wanted_level
}

/// Upgrades the house, or fetches what that takes from the chest.
fn improve_house(view: &SeatView, spare_points: u8) -> Option<Command> {
    let house = view.next_house().filter(|_| wants_better_house(view) && view.time_left() < WORK_ON_HOUSE)?;
    match house.needs.iter().find(|need| view.me.bag.count(need.supply.id()) < need.count) {
        None if spare_points >= house.labour => Some(Command::Upgrade),
        Some(need) if view.me.chest.count(need.supply.id()) > 0 && view.has_room() => {
            Some(Command::Fetch(need.supply.name().into()))
        }
        _ => None,
    }
}

/// Whether a site that was proposed today is still to be built.
fn has_standing_proposal(view: &SeatView) -> bool {
    let is_unbuilt = |id: &str| view.sites().any(|(construction, site)| !site.built && construction.id == id);
    view.calls().any(|(_, call)| matches!(call, Call::Propose(id) if is_unbuilt(id)))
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
            .or_else(|| self.do_duty(view))
            .or_else(|| self.set_out(view))
            .or_else(|| self.misbehave(view))
            .or_else(|| self.work(view))
    }

    pub(super) fn get_water(&self, view: &SeatView) -> Option<Command> {
        let me = &view.me;
        // Left to themselves, people go without only once the bottom of the well is in sight.
        let is_rationing = days_of_water(view) < view.rules().habits.water.ration_below
            || self.rationing_caller.is_some_and(|caller| self.trusts(view, caller));
        let means_to_drink = !me.today.drank && (me.thirst > Thirst::Quenched || !is_rationing);
        let needs_ration = means_to_drink && me.bag.first_with(&view.data, SupplyEffect::Water).is_none();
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
        let is_greedy = matches!(me.temperament, Temperament::Hoarder | Temperament::Thief);
        let is_reckless = matches!(me.temperament, Temperament::Daredevil | Temperament::Thief);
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
            SupplyEffect::Flesh if me.is_ghoul() || (!me.today.ate && is_reckless) => Command::Use,
            SupplyEffect::Soul => Command::Give,
            _ if is_for_house() => return None,
            _ if is_greedy && self.random.percent(HOARD_CHANCE) => Command::Stow,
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

    fn pick_victim(&mut self, view: &SeatView, is_suitable: impl Fn(&Neighbour) -> bool) -> Option<Seat> {
        let others = view.roll.iter().filter(|it| it.seat != view.seat && is_suitable(it));
        let seats: Vec<Seat> = others.map(|it| it.seat).collect();
        self.random.pick(&seats).copied()
    }

    fn misbehave(&mut self, view: &SeatView) -> Option<Command> {
        let me = &view.me;
        if me.ghoul_hunger >= Some(HUNTING_HUNGER) && view.time_left() < GHOULS_HUNT {
            return self.pick_victim(view, Neighbour::is_here).map(Command::Devour);
        }
        match me.temperament {
            // A viewer would be blamed for what they never ordered.
            _ if me.tenant.is_some() => None,
            Temperament::Thief if view.has_room() && !me.today.stole && self.random.percent(THEFT_CHANCE) => {
                self.pick_victim(view, |it| !it.is_inside || !it.is_alive()).map(Command::Steal)
            }
            Temperament::Thief if me.today.withdrawn < 2 && self.random.percent(THEFT_CHANCE) => {
                withdraw(view, |it| matches!(it, SupplyEffect::Material | SupplyEffect::Food))
            }
            // What the dead leave is anybody's, and sometimes it is the dead themselves.
            Temperament::Daredevil | Temperament::Scavenger
                if view.has_room() && self.random.percent(LOOT_THE_DEAD_CHANCE) =>
            {
                self.pick_victim(view, |it| !it.is_alive()).map(Command::Steal)
            }
            _ => None,
        }
    }

    /// The site that was ordered, or chat's choice, or the latest that someone trusted has proposed, or else the best as
    /// this citizen sees it.
    fn choose_site<'a>(&mut self, view: &'a SeatView) -> Option<&'a Construction> {
        let habits = &view.rules().habits;
        let is_short = planning::shortfall(view) > 0;
        let can_wait_for_materials = !is_short || view.time_left() > EVENING;
        let is_feasible = |construction| can_wait_for_materials || view.can_afford(construction);

        let ordered = if let Some(Order::Build(site)) = order_of(view) { site.as_ref() } else { None };
        for id in ordered.into_iter().chain(&view.town.acclaimed) {
            let found =
                view.sites().find(|(it, site)| it.id == *id && view.is_open(site) && view.can_afford(it));
            if let Some((construction, _)) = found {
                return Some(construction);
            }
        }

        for (post, call) in view.calls() {
            if let Call::Propose(id) = call
                && self.trusts(view, post.seat)
                && let Some((construction, _)) =
                    view.sites().find(|(it, site)| view.is_open(site) && it.id == *id)
                && is_feasible(construction)
            {
                return Some(construction);
            }
        }

        let is_dry = days_of_water(view) < habits.water.build_below && !is_short;
        let ration_value = if is_dry { habits.ration_value.when_dry } else { habits.ration_value.usual };
        let appraiser = SiteAppraiser::new(view, ration_value);
        let mut best = None;
        for (construction, site) in planning::candidate_sites(view).filter(|(it, _)| is_feasible(it)) {
            let progress = f32::from(site.labour) / f32::from(construction.labour.max(1));
            let score =
                appraiser.priority(site) + 2.0 * progress + self.random.jitter(habits.site_choice.error);
            if score > habits.site_choice.least_worth && best.is_none_or(|(_, best)| score >= best) {
                best = Some((construction, score));
            }
        }
        best.map(|(construction, _)| construction)
    }

    pub(super) fn work(&mut self, view: &SeatView) -> Option<Command> {
        let me = &view.me;
        let shirks = me.temperament == Temperament::Shirker
            && me.tenant.is_none()
            && self.random.percent(SHIRK_CHANCE);
        if shirks || view.points_in_reach() == 0 {
            return None;
        }
        let spare_points = me.action_points.saturating_sub(self.plan.minds_the_gate.into());
        if let Some(command) = improve_house(view, spare_points) {
            return Some(command);
        }
        if view.is_shunned() {
            return None;
        }
        let if_able = |needed: u8, command| if spare_points >= needed { Some(command) } else { refill(view) };
        let build =
            |it: &Construction| if_able(1, Command::Build(it.id.clone(), spare_points.min(BUILDING_SHIFT)));

        let chosen = self.choose_site(view);
        let damaged = planning::best_repair(view);
        let repaired_share = f32::from(view.rules().building_damage.repair.get()) / 100.0;
        if let Some(building) =
            damaged.filter(|it| f32::from(it.defence) * repaired_share >= DEFENCE_PER_POINT)
        {
            return build(building);
        }
        if let Some(site) = chosen.filter(|it| view.can_afford(it)) {
            // One proposal at a time, so that a builder does not talk over whoever is leading.
            let proposes = me.temperament == Temperament::Builder
                && me.tenant.is_none()
                && !has_standing_proposal(view)
                && self.random.percent(PROPOSE_CHANCE);
            return if proposes { Some(Command::Post(Call::Propose(site.id.clone()))) } else { build(site) };
        }
        let can_convert = view.has(BuildingEffect::Workshop)
            && view.town.bank.first_with(&view.data, SupplyEffect::Scrap).is_some();
        let material = if can_convert { planning::scarcest_material(view, chosen) } else { None };
        let conversion =
            material.and_then(|id| if_able(view.rules().convert_cost, Command::Convert(id.into())));
        conversion.or_else(|| build(damaged?))
    }
}
