//! A citizen's day in town.

use super::judgement::{self, can_afford, days_of_water, merit};
use super::{Mind, budget, refill, use_one};
use crate::data::{Construction, Does, Gift, Temperament};
use crate::holdout::{Call, Command, Office, Seat, Thirst, View};

/// Minutes before the attack: the gate is shut from the first if everyone is in, and from the second regardless.
const GATE_TIMES: (u16, u16) = (90, 28);
/// Nobody sets out later than this many minutes before the attack.
const LAST_OUTING: u16 = 420;

/// Takes one from the bank, if that is allowed.
fn borrow(view: View, wanted: impl Fn(Does) -> bool) -> Option<Command> {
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
        self.look_after_self(view)
            .or_else(|| self.unpack(view))
            .or_else(|| self.mind_the_gate(view))
            .or_else(|| self.read_forum(view))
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
        let rations = self
            .heeded(view, |call| if let Call::Ration(starts) = call { Some(*starts) } else { None })
            .unwrap_or(days_of_water(view) < 1.0);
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
            match supply.does {
                Does::Blueprint(_) | Does::Chest(_) => Some(Command::Use(supply.id.clone())),
                Does::Water if is_only && !me.today.drank => None,
                Does::Food if is_only && !me.today.ate => None,
                Does::Weapon(..) if leaving || me.today.watches => None,
                Does::Flesh if !me.today.ate || me.ghoul.is_some() => Some(Command::Use(supply.id.clone())),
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

    /// Answers the calls made since the last look.
    fn read_forum(&mut self, view: View) -> Option<Command> {
        let is_free = !self.plan.has_been_out
            && view.me.today.leader.is_none()
            && !view.me.terrified
            && !view.me.wounded
            && view.me.points >= 4;
        while let Some((post, call)) =
            view.calls().take_while(|(post, _)| post.number > self.plan.read).last()
        {
            self.plan.read = post.number;
            let (trusts, is_fresh) = (self.trusts(view, post.seat), view.minute < post.minute + 40);
            let backers = |call: &Call| view.calls().filter(|(_, it)| *it == call).count();
            let answer = match *call {
                _ if post.seat == view.seat => None,
                Call::Expedition if trusts && is_free && is_fresh && !self.plan.goes_out => {
                    Some(Command::Follow(Some(post.seat)))
                }
                Call::Accuse(who) if who != view.seat => {
                    let it = view.neighbour(who);
                    (it.seen_stealing || (trusts && it.standing < 4 * i32::from(view.day)))
                        .then_some(Command::Complain(who))
                }
                Call::Rescue(who)
                    if who != view.seat
                        && backers(call) < 4
                        && (trusts || view.me.temperament == Temperament::Daredevil) =>
                {
                    let zone = post.zone.filter(|&zone| {
                        2 * view.distance_home(zone) <= budget(view)
                            && view.minute + 200 < view.rules.day.1
                            && !view.me.terrified
                    });
                    zone.map(|zone| {
                        (self.plan.goal, self.plan.goes_out, self.plan.has_been_out) =
                            (Some(zone), true, false);
                        Command::Post(call.clone())
                    })
                }
                Call::Propose(_) | Call::Ration(_)
                    if backers(&Call::Answer(post.number, trusts)) < 2 && self.random.percent(25.0) =>
                {
                    Some(Command::Post(Call::Answer(post.number, trusts)))
                }
                _ => None,
            };
            if answer.is_some() {
                return answer;
            }
        }
        None
    }

    /// What costs no action points.
    fn do_duty(&mut self, view: View) -> Option<Command> {
        let me = view.me;
        if me.temperament == Temperament::Shirker || view.neighbour(view.seat).is_shunned {
            return None;
        }
        for (office, suited) in
            [(Office::Guide, Temperament::Scavenger), (Office::Shaman, Temperament::Builder)]
        {
            if view.town.officers[office as usize].is_none() && me.today.votes[office as usize].is_none() {
                let standing = view
                    .roll()
                    .filter(|it| it.death.is_none() && !view.town.officers.contains(&Some(it.seat)));
                let favourite = standing.max_by_key(|it| {
                    it.standing + 10 * i32::from(it.temperament == suited) + self.random.between(0, 6)
                })?;
                return Some(Command::Vote(office, favourite.seat));
            }
        }
        if view.holds_office(Office::Shaman) && me.today.rites < if view.kind.one_rite { 1 } else { 3 } {
            return Some(
                view.roll()
                    .find(|it| it.is_hurt && it.pos.is_some() && !view.kind.one_rite)
                    .map_or(Command::Rain, |it| Command::Cure(it.seat)),
            );
        }
        if !me.today.scanned && view.town.scans < view.rules.scans + 6 && view.has(Gift::Watchtower) {
            return Some(Command::Scan);
        }
        let is_brave = matches!(me.temperament, Temperament::Daredevil | Temperament::Builder)
            && !me.terrified
            && view.minute + 150 > view.rules.day.1;
        if is_brave && view.has(Gift::Battlements) && judgement::shortfall(view, 0) > 0 {
            return if me.today.watches {
                borrow(view, |it| matches!(it, Does::Weapon(..)))
            } else {
                Some(Command::Watch(true))
            };
        }
        let thief = view
            .roll()
            .find(|it| it.seen_stealing && it.death.is_none() && !it.is_shunned && !it.complained_of)?;
        let is_accused = view.calls().any(|(_, call)| *call == Call::Accuse(thief.seat));
        Some(if is_accused { Command::Complain(thief.seat) } else { Command::Post(Call::Accuse(thief.seat)) })
    }

    fn set_out(&mut self, view: View) -> Option<Command> {
        let (me, left) = (view.me, view.rules.day.1 - view.minute);
        let follows = me.today.leader.is_some();
        let is_fit =
            !me.terrified && !me.wounded && (left > LAST_OUTING || self.plan.goal.is_some() && left > 200);
        if follows && left < LAST_OUTING / 2 {
            return Some(Command::Follow(None));
        } else if !follows && (!self.plan.goes_out || self.plan.has_been_out || !is_fit || budget(view) < 3) {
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
        let others = |wanted: &dyn Fn(&crate::holdout::view::Neighbour) -> bool| {
            view.roll()
                .filter(|it| it.seat != view.seat && wanted(it))
                .map(|it| it.seat)
                .collect::<Vec<Seat>>()
        };
        match view.me.temperament {
            _ if view.me.ghoul >= Some(65) && view.minute + 180 > view.rules.day.1 => {
                self.random.pick(&others(&|it| it.pos.is_some())).map(|&it| Command::Devour(it))
            }
            Temperament::Thief if !view.me.today.stole && self.random.percent(15.0) => self
                .random
                .pick(&others(&|it| !it.is_inside || it.death.is_some()))
                .map(|&it| Command::Steal(it)),
            Temperament::Thief if view.me.today.withdrawn < 2 && self.random.percent(15.0) => {
                borrow(view, |it| matches!(it, Does::Material | Does::Food))
            }
            // What the dead leave is anybody's, and only the reckless come back with the dead themselves.
            Temperament::Daredevil if view.day > 1 && self.random.percent(4.0) => {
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

    /// A site that was called for, or else the best that the bank can pay for, as this one sees it.
    fn chosen_site<'a>(&mut self, view: View<'a>) -> Option<&'a Construction> {
        let open = || view.sites().filter(|(_, site)| view.is_open(site));
        let called = self.heeded(view, |call| {
            open().map(|(it, _)| it).find(|it| matches!(call, Call::Propose(id) if *id == it.id))
        });
        let a_ration =
            if days_of_water(view) < 1.5 && judgement::shortfall(view, 0) <= 0 { 1.4 } else { 0.5 };
        let begun = |it: &Construction, labour: u16| f32::from(labour) / f32::from(it.labour.max(1));
        let scored = open().filter(|(it, _)| can_afford(view, it)).map(|(it, site)| {
            (it, merit(view, it, a_ration) + 2.0 * begun(it, site.labour) + self.random.jitter(0.7))
        });
        called
            .or(scored.filter(|(_, score)| *score > 1.6).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(it, _)| it))
    }

    fn work(&mut self, view: View) -> Option<Command> {
        let me = view.me;
        let is_idle = me.temperament == Temperament::Shirker && self.random.percent(70.0);
        let spare = me
            .points
            .saturating_sub(u8::from(self.plan.minds_the_gate && view.town.gate_open | (view.minute < 1200)));
        if is_idle || budget(view) == 0 {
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
        let (site, damaged) = (
            self.chosen_site(view),
            view.sites()
                .filter(|(_, site)| site.damage > 12)
                .max_by_key(|(it, site)| it.defence * u16::from(site.damage)),
        );
        let has_spoken = view
            .calls()
            .any(|(_, call)| matches!(call, Call::Propose(id) if site.is_some_and(|it| it.id == *id)));
        match damaged.map(|(it, _)| it).or(site.filter(|it| can_afford(view, it))) {
            Some(it)
                if me.temperament == Temperament::Builder
                    && !has_spoken
                    && damaged.is_none()
                    && self.random.percent(12.0) =>
            {
                Some(Command::Post(Call::Propose(it.id.clone())))
            }
            Some(it) => effort(1, Command::Build(it.id.clone(), spare.min(3))),
            None => effort(view.rules.converting, Command::Convert(judgement::wanted_material(view, site)?)),
        }
    }
}
