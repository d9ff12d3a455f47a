//! A citizen's day in town.

use super::judgement::{self, EVENING, appeal, can_afford, days_of_water, prospects};
use super::{Mind, refill, use_one};
use crate::data::{Construction, Does, Gift, Temperament};
use crate::holdout::view::Neighbour;
use crate::holdout::{Call, Command, Seat, Thirst, View};

/// Minutes before the attack: the gate is shut from the first if everyone is in, and from the second regardless.
const GATE_TIMES: (u16, u16) = (90, 28);
/// Nobody sets out later than this many minutes before the attack.
const LAST_OUTING: u16 = 420;
/// The defence that an action point adds to a new site. Repairs that add less can wait.
const BUILDING_PACE: f32 = 0.8;

/// Takes one from the bank, if that is allowed.
pub(super) fn borrow(view: View, wanted: impl Fn(Does) -> bool) -> Option<Command> {
    let may = view.me.today.withdrawn < view.rules.withdrawals
        && view.me.bag.len() < view.rules.bag
        && !view.neighbour(view.seat).is_shunned;
    view.town.bank.find(view.data, wanted).filter(|_| may).map(|it| Command::Take(it.id.clone()))
}

fn obtain_and_use(view: View, does: Does) -> Option<Command> {
    use_one(view, does).or_else(|| borrow(view, |it| it == does))
}

impl Mind {
    pub(super) fn in_town(&mut self, view: View) -> Option<Command> {
        self.read_forum(view)
            .or_else(|| self.look_after_self(view))
            .or_else(|| self.unpack(view))
            .or_else(|| self.mind_the_gate(view))
            .or_else(|| self.do_duty(view))
            .or_else(|| self.set_out(view))
            .or_else(|| self.misbehave(view))
            .or_else(|| self.work(view))
    }

    fn look_after_self(&mut self, view: View) -> Option<Command> {
        let (me, has_room) = (view.me, view.me.bag.len() < view.rules.bag);
        let ills = [(me.wounded, Does::Bandage), (me.infected, Does::Medicine), (me.terrified, Does::Calm)];
        let cure =
            ills.into_iter().filter(|(ails, _)| *ails).find_map(|(_, does)| obtain_and_use(view, does));
        // Left to themselves, people go without only once the bottom of the well is in sight.
        let rations = days_of_water(view) < view.rules.habits.water.0
            || self.rationer.is_some_and(|it| self.trusts(view, it));
        let needs = !me.today.drank
            && use_one(view, Does::Water).is_none()
            && (me.thirst > Thirst::Quenched || !rations);
        let hoards = me.temperament == Temperament::Hoarder
            && !rations
            && me.today.drawn < 1 + u8::from(view.has(Gift::Pump));
        let draws = ((needs && me.today.drawn == 0) || hoards)
            && view.town.well > 0
            && has_room
            && !view.neighbour(view.seat).is_shunned | (me.today.drawn == 0);
        let stored = me
            .chest
            .find(view.data, |it| it == Does::Water)
            .filter(|_| needs && has_room)
            .map(|it| Command::Fetch(it.id.clone()));
        let is_late = view.minute + 120 > view.rules.day.1 || me.thirst == Thirst::Dehydrated;
        let drinks = use_one(view, Does::Water)
            .filter(|_| is_late && !me.today.drank && (me.thirst > Thirst::Quenched || !rations));
        cure.or(draws.then_some(Command::Draw)).or(stored).or(drinks)
    }

    /// Keeps a drink, a meal and a weapon for the road. The rest goes to the bank, or into a hoarder's chest.
    fn unpack(&mut self, view: View) -> Option<Command> {
        let (me, leaving) =
            (view.me, (self.plan.goes_out && !self.plan.has_been_out) || view.me.today.leader.is_some());
        let next_house =
            view.rules.houses.get(usize::from(me.house) + 1).filter(|_| self.wants_better_house(view));
        me.bag.iter().find_map(|id| {
            let (supply, is_only) = (&view.data.holdout.supplies[id], me.bag.count(id) == 1);
            let is_greedy = matches!(me.temperament, Temperament::Hoarder | Temperament::Thief);
            let is_reckless = matches!(me.temperament, Temperament::Daredevil | Temperament::Thief);
            match supply.does {
                Does::Blueprint(_) | Does::Chest(_) => Some(Command::Use(supply.id.clone())),
                Does::Water if is_only && !me.today.drank => None,
                Does::Food if is_only && !me.today.ate => None,
                Does::Weapon(..) if leaving || me.today.watches => None,
                Does::Flesh if me.ghoul.is_some() || (!me.today.ate && is_reckless) => {
                    Some(Command::Use(supply.id.clone()))
                }
                Does::Soul => Some(Command::Give(supply.id.clone())),
                _ if next_house.is_some_and(|it| {
                    it.needs.iter().any(|(it, count)| it.id() == id && me.bag.count(id) <= *count)
                }) =>
                {
                    None
                }
                _ if is_greedy && self.random.percent(55.0) => Some(Command::Stow(supply.id.clone())),
                _ => Some(Command::Give(supply.id.clone())),
            }
        })
    }

    fn mind_the_gate(&self, view: View) -> Option<Command> {
        let left = view.rules.day.1 - view.minute;
        let is_due = self.plan.minds_the_gate
            && view.town.gate_open
            && view.town.fell_on.is_none()
            && left <= GATE_TIMES.0;
        let all_in = || view.roll().all(|it| it.is_inside || it.death.is_some());
        (is_due && (left <= GATE_TIMES.1 || all_in()))
            .then(|| if view.me.points > 0 { Some(Command::Gate) } else { refill(view) })
            .flatten()
    }

    fn set_out(&mut self, view: View) -> Option<Command> {
        let (me, left) = (view.me, view.rules.day.1 - view.minute);
        let follows = me.today.leader.is_some();
        let is_fit =
            !me.terrified && !me.wounded && (left > LAST_OUTING || self.plan.goal.is_some() && left > 150);
        if follows && left < LAST_OUTING / 2 {
            return Some(Command::Follow(None));
        } else if !follows
            && (!self.plan.goes_out || self.plan.has_been_out || !is_fit || view.points_in_reach() < 3)
        {
            return None;
        }
        let lacks = |wanted: &dyn Fn(Does) -> bool| {
            me.bag.find(view.data, wanted).is_none().then(|| borrow(view, wanted)).flatten()
        };
        let kit = lacks(&|it| it == Does::Food && !me.today.ate)
            .or_else(|| lacks(&|it| matches!(it, Does::Weapon(..))));
        kit.or(Some(match view.town.gate_open {
            _ if follows => Command::Wait(10),
            true => Command::Leave,
            false if me.points > 0 => Command::Gate,
            false => refill(view)?,
        }))
    }

    fn misbehave(&mut self, view: View) -> Option<Command> {
        let others = |wanted: &dyn Fn(&Neighbour) -> bool| {
            view.roll()
                .filter(|it| it.seat != view.seat && wanted(it))
                .map(|it| it.seat)
                .collect::<Vec<Seat>>()
        };
        let has_room = view.me.bag.len() < view.rules.bag;
        match view.me.temperament {
            _ if view.me.ghoul >= Some(65) && view.minute + 180 > view.rules.day.1 => {
                self.random.pick(&others(&|it| it.pos.is_some())).map(|&it| Command::Devour(it))
            }
            Temperament::Thief if has_room && !view.me.today.stole && self.random.percent(15.0) => self
                .random
                .pick(&others(&|it| !it.is_inside || it.death.is_some()))
                .map(|&it| Command::Steal(it)),
            Temperament::Thief if view.me.today.withdrawn < 2 && self.random.percent(15.0) => {
                borrow(view, |it| matches!(it, Does::Material | Does::Food))
            }
            // What the dead leave is anybody's, and sometimes it is the dead themselves.
            Temperament::Daredevil | Temperament::Scavenger if has_room && self.random.percent(4.0) => {
                self.random.pick(&others(&|it| it.death.is_some())).map(|&it| Command::Steal(it))
            }
            _ => None,
        }
    }

    fn wants_better_house(&self, view: View) -> bool {
        let is_selfish =
            matches!(view.me.temperament, Temperament::Hoarder | Temperament::Thief | Temperament::Shirker);
        view.me.house < if is_selfish { 4 } else { 1 + u8::from(view.day > 3) }
    }

    /// A site that was called for, or else the best that the bank can pay for now or soon, as this one sees it.
    fn chosen_site<'a>(&mut self, view: View<'a>) -> Option<&'a Construction> {
        let open = || view.sites().filter(|(_, site)| view.is_open(site));
        let (habits, is_short) = (&view.rules.habits, judgement::shortfall(view) > 0);
        let can_wait = !is_short || view.minute + EVENING < view.rules.day.1;
        let called = self.heeded(view, |call| {
            let Call::Propose(id) = call else { return None };
            open().map(|(it, _)| it).find(|it| it.id == *id && (can_wait || can_afford(view, it)))
        });
        if called.is_some() {
            return called;
        }
        let is_dry = days_of_water(view) < habits.water.1 && !is_short;
        let a_ration = if is_dry { habits.ration.1 } else { habits.ration.0 };
        let begun = |it: &Construction, labour: u16| f32::from(labour) / f32::from(it.labour.max(1));
        let scored = prospects(view).filter(|(it, _)| can_wait || can_afford(view, it)).map(|(it, site)| {
            (
                it,
                appeal(view, it, a_ration)
                    + 2.0 * begun(it, site.labour)
                    + self.random.jitter(habits.worthwhile.1),
            )
        });
        scored
            .filter(|(_, score)| *score > habits.worthwhile.0)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(it, _)| it)
    }

    fn work(&mut self, view: View) -> Option<Command> {
        let me = view.me;
        let is_idle = me.temperament == Temperament::Shirker && self.random.percent(70.0);
        let spare = me.points.saturating_sub(self.plan.minds_the_gate.into());
        if is_idle || view.points_in_reach() == 0 {
            return None;
        }
        let effort = |needed: u8, command| if spare >= needed { Some(command) } else { refill(view) };
        if let Some(house) = view
            .rules
            .houses
            .get(usize::from(me.house) + 1)
            .filter(|_| self.wants_better_house(view) && view.minute > 1080)
        {
            match house.needs.iter().find(|(it, count)| me.bag.count(it.id()) < *count) {
                None if spare >= house.labour => return Some(Command::Upgrade),
                Some((it, _)) if me.chest.count(it.id()) > 0 && me.bag.len() < view.rules.bag => {
                    return Some(Command::Fetch(it.name().into()));
                }
                _ => {}
            }
        }
        if view.neighbour(view.seat).is_shunned {
            return None;
        }
        let (site, damaged) = (self.chosen_site(view), judgement::best_repair(view));
        let mends = f32::from(view.rules.battering.mends.get()) / 100.0;
        let urgent = damaged.filter(|it| f32::from(it.defence) * mends >= BUILDING_PACE);
        let labour = |it: &Construction| effort(1, Command::Build(it.id.clone(), spare.min(3)));

        // One proposal at a time, so that a builder does not talk over whoever is leading.
        let has_spoken = view.calls().any(|(_, call)| {
            matches!(call, Call::Propose(id) if view.sites().any(|(it, site)| !site.built && it.id == *id))
        });
        match urgent.or(site.filter(|it| can_afford(view, it))) {
            Some(it)
                if me.temperament == Temperament::Builder
                    && !has_spoken
                    && urgent.is_none()
                    && self.random.percent(12.0) =>
            {
                Some(Command::Post(Call::Propose(it.id.clone())))
            }
            Some(it) => labour(it),
            None => judgement::wanted_material(view, site)
                .and_then(|id| effort(view.rules.converting, Command::Convert(id)))
                .or_else(|| labour(damaged?)),
        }
    }
}
