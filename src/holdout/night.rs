//! The attack, and all else that a night does.

use super::ground::Spot;
use super::state::Today;
use super::{Event, Game, Office, Place, Profession, Seat, Thirst};
use crate::base::Dir;
use crate::data::{Does, Gift, Topic};
use serde::{Deserialize, Serialize};

/// What the morning's gazette is written from.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Night {
    pub day: u16,
    pub attack: u32,
    pub defence: u32,
    pub gate_was_open: bool,
    /// How many came to each house.
    pub visits: Vec<(Seat, u32)>,
    pub rain: u32,
    pub alive: u32,
}

/// The least and most of a day's attack, before any scaling. This formula is fixed.
pub fn horde(day: u16) -> (u32, u32) {
    let (day, cube) = (f64::from(day), |root: f64| root * root * root);
    let rate = if day <= 3.0 { 0.75 } else { 1.1 };
    let least = rate * cube(0.75 * (day - 1.0).max(1.0) + 2.5);
    let most = if day == 1.0 { 0.5 } else { rate } * cube(0.75 * day + 3.5);
    (least.round() as u32, most.round() as u32)
}

impl Game {
    pub(super) fn attack_range(&self, day: u16) -> (u32, u32) {
        let ((least, most), tenths) = (horde(day), u32::from(self.state.charter.attack));
        (least.saturating_mul(tenths) / 10, most.saturating_mul(tenths) / 10)
    }

    /// Souls draw more, wherever they are, until they are washed.
    pub(super) fn with_souls(&self, attack: u32) -> u32 {
        let lost =
            self.state.citizens.iter().filter(|it| it.death.is_some() && self.kind().souls).count() as u32;
        attack
            + (u64::from(attack)
                * u64::from(self.rules().soul * lost.saturating_sub(self.state.town.souls_washed))
                / 100) as u32
    }

    pub(super) fn night(&mut self) {
        self.count_votes();
        self.wash_and_purify();
        let (day, attack, gate_was_open) =
            (self.state.day, self.with_souls(self.state.attack), self.state.town.gate_open);
        let defence = if gate_was_open { 0 } else { self.view(Seat::PLAYER).defence() };
        for seat in self.state.living(|place| place != Place::Town) {
            let chance = if self.state[seat].today.camps { self.view(seat).camping_chance() } else { 0 };
            self.state[seat].nights_camped += u8::from(self.state[seat].today.camps);
            if !self.state.random.percent(chance as f32) {
                self.die(seat, "a night in the open");
            }
        }
        self.state.living(|_| true).into_iter().for_each(|seat| self.waste(seat));
        let visits = self.break_in(attack.saturating_sub(defence));
        if self.kind().damages {
            self.batter(attack, defence);
        }
        if self.state.living(|place| place == Place::Town).is_empty() {
            self.state.town.fell_on.get_or_insert(day);
            self.state.town.gate_open = true;
        }
        let (rain, alive) = (self.weather(), self.view(Seat::PLAYER).alive());
        self.state.nights.push(Night { day, attack, defence, gate_was_open, visits, rain, alive });
        self.events.push(Event::Night);
        self.state.day += 1;
        self.dawn();
    }

    fn wash_and_purify(&mut self) {
        let (data, view) = (self.data.clone(), self.view(Seat::PLAYER));
        let [washes, purifies] = [Gift::Hammam, Gift::Purifier].map(|gift| view.has(gift));
        let (town, used) = (&mut self.state.town, &mut self.state.used);
        town.bank.0.retain(|it| {
            match data.holdout.supplies[it].does {
                Does::Soul if washes => (town.souls_washed, *used) = (town.souls_washed + 1, *used + 1),
                Does::FoulWater if purifies => town.well += 1,
                _ => return true,
            }
            false
        });
    }

    /// Thirst, wounds and a ghoul's hunger.
    fn waste(&mut self, seat: Seat) {
        let (fever, hunger) = (self.kind().infection, self.rules().ghoul.1);
        let is_nursed = self.in_town(seat).is_ok() && self.view(seat).has(Gift::Infirmary);
        let dies_of_fever = self.state[seat].infected && self.state.random.percent(fever);
        let it = &mut self.state[seat];
        it.infected |= it.wounded && !is_nursed;
        it.ghoul = it.ghoul.map(|was| was.saturating_add(hunger));
        match (it.today.drank, it.thirst) {
            _ if dies_of_fever => self.die(seat, "infection"),
            _ if it.ghoul >= Some(100) => self.die(seat, "a ghoul's hunger"),
            (true, _) => {}
            (_, Thirst::Quenched) => it.thirst = Thirst::Thirsty,
            (_, Thirst::Thirsty) => it.thirst = Thirst::Dehydrated,
            (_, Thirst::Dehydrated) => self.die(seat, "thirst"),
        }
    }

    /// Shares the excess unevenly among those inside. The least beset die last.
    fn break_in(&mut self, excess: u32) -> Vec<(Seat, u32)> {
        let (data, inside) = (self.data.clone(), self.state.living(|place| place == Place::Town));
        let luck: Vec<f32> = inside
            .iter()
            .map(|_| self.state.random.fraction() * self.state.random.fraction() + 0.04)
            .collect();
        let (total, mut so_far, mut dealt) = (luck.iter().sum::<f32>(), 0.0, 0);
        let shares = luck.iter().map(|luck| {
            so_far += luck;
            let upto = ((excess as f32 * so_far / total).round() as u32).clamp(dealt, excess);
            upto - std::mem::replace(&mut dealt, upto)
        });
        let mut visits: Vec<(Seat, u32)> = inside.into_iter().zip(shares).collect();
        visits.sort_by_key(|(_, zombies)| std::cmp::Reverse(*zombies));
        for &(seat, zombies) in &visits {
            let (rules, it) = (&data.holdout.rules, &mut self.state.citizens[seat.index()]);
            it.nights_watched += u8::from(it.today.watches);
            it.terrified |= zombies > 0;
            if zombies > rules.houses[usize::from(it.house)].defence.into() {
                self.die(seat, "the horde");
            } else if it.today.watches
                && self.state.random.percent(rules.watch.1 * f32::from(it.nights_watched))
            {
                self.die(seat, "standing the watch");
            }
        }
        visits.retain(|(_, zombies)| *zombies > 0);
        visits
    }

    fn batter(&mut self, attack: u32, defence: u32) {
        let (data, state) = (self.data.clone(), &mut self.state);
        let battering = &data.holdout.rules.battering;
        let strain = (attack as f32 / defence.max(1) as f32).min(1.0);
        for site in state
            .town
            .sites
            .iter_mut()
            .filter(|site| site.built && data.holdout.constructions[&site.kind].defence > 0)
        {
            site.damage = site
                .damage
                .saturating_add((state.random.within(battering.damage.ends()) as f32 * strain) as u8)
                .min(100);
        }
        let before = state.town.bank.len();
        state.town.bank.0.retain(|it| {
            data.holdout.supplies[it].does != Does::Defence || !state.random.percent(battering.breaks)
        });
        state.used += (before - state.town.bank.len()) as u32;
    }

    /// The desert's night. Returns the rations of rain.
    fn weather(&mut self) -> u32 {
        let (data, view, centre) = (self.data.clone(), self.view(Seat::PLAYER), self.state.centre());
        let (refills, gutters) = (view.has(Gift::SearchTower), view.has(Gift::Gutters));
        let harvest: u8 = view
            .sites()
            .filter_map(|(it, site)| {
                if let (true, Some(Gift::Harvest(count))) = (site.built, it.gives) {
                    Some(count)
                } else {
                    None
                }
            })
            .sum();
        let rules = &data.holdout.rules;
        let crowds: Vec<_> = self.state.all_zones().map(|zone| (zone, self.state[zone].zombies)).collect();
        for (zone, zombies) in crowds {
            let (next, random) =
                (zone.step(Dir::CARDINAL[self.state.random.below(4)]), &mut self.state.random);
            let [multiplies, spreads, fills] =
                [rules.growth.0, rules.growth.1, rules.refill].map(|chance| random.percent(chance));
            self.state[zone].zombies =
                self.state[zone].zombies.saturating_add(u16::from(zombies > 1 && multiplies));
            if zombies > 0 && spreads && self.state.holds(next) && next != centre {
                self.state[next].zombies = self.state[next].zombies.saturating_add(1);
            }
            if refills && fills && zone != centre && self.state[zone].finds == 0 {
                self.state[zone].finds = rules.good_finds.0;
            }
        }
        for food in std::iter::repeat_n(self.that_does(Does::Food), harvest.into()).flatten() {
            let food = self.state.make(&data, food);
            self.state.town.bank.0.push(food);
        }
        let (chance, rations) = rules.rain;
        let rain = if self.state.random.percent(chance) {
            self.state.random.within(rations.ends()) as u32 * (1 + u32::from(gutters))
        } else {
            0
        };
        self.state.fill_well(rain);
        rain
    }

    /// A shaman marks on the town's map where the souls are.
    fn divine_souls(&mut self) {
        if self.kind().souls && self.state.town.officers[Office::Shaman as usize].is_some() {
            let notes = self.state.all_zones().map(|zone| (zone, self.note_of(zone)));
            let haunted: Vec<_> = notes.filter(|(_, note)| note.has_soul).collect();
            self.state.town.chart.extend(haunted);
        }
    }

    pub(super) fn dawn(&mut self) {
        let ((least, most), morning) = (self.attack_range(self.state.day), self.rules().day.0);
        self.state.attack = least + self.state.random.below((most.saturating_sub(least) + 1) as usize) as u32;
        (self.state.minute, self.state.town.scans) = (morning, 0);
        let (living, skilled) = (self.state.living(|_| true), self.rules().professions.technician);
        for &seat in &living {
            let (points, lie_in) = (self.full_points(seat), self.state.random.between(2, 110) as u16);
            let it = &mut self.state[seat];
            let building_points = if it.profession == Some(Profession::Technician) { skilled } else { 0 };
            (it.points, it.free_at, it.today) =
                (points, morning + lie_in, Today { building_points, ..Today::default() });
            if it.place == Place::Town && seat != Seat::PLAYER {
                it.pos = Spot::House(seat).doorstep();
            }
        }
        self.divine_souls();
        let mut speakers = living.into_iter().skip(1).cycle().skip(self.state.day.into()).step_by(3);
        let last_night =
            |seat: &Seat| self.state[*seat].death.as_ref().is_some_and(|(day, _)| day + 1 == self.state.day);
        let dead = self
            .state
            .seats()
            .filter(last_night)
            .take(3)
            .filter_map(|seat| Some((Topic::Mourn, self.state[seat].death.clone()?.1, seat)));
        let gate = self
            .state
            .nights
            .last()
            .filter(|night| night.gate_was_open)
            .map(|_| (Topic::Gate, String::new(), Seat(1)));
        let view = self.view(Seat::PLAYER);
        let short = view
            .estimate()
            .and_then(|(_, most)| most.checked_sub(view.defence() + 1))
            .map(|short| (Topic::Short, (short + 1).to_string(), Seat(1)));
        for (topic, what, who) in dead.chain(gate).chain(short).collect::<Vec<_>>() {
            speakers.next().into_iter().for_each(|speaker| self.remark(speaker, topic, &what, who));
        }
    }
}
