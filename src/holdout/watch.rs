//! What a watcher can do to a wave, and at what risk. The rules and a seat's forecasts both use it.

use super::{Citizen, WatchOrder};
use crate::data::{Factor, Factors, GameData, Id, Supply, SupplyEffect};

/// A weapon that kills this many times more when thrown is not worn out by holding the wall.
const KEPT_FOR_THROWING: u32 = 5;

/// One citizen on the wall.
#[derive(Clone, Copy)]
pub struct Watcher<'a> {
    pub data: &'a GameData,
    pub citizen: &'a Citizen,
    pub factors: Factors,
    pub has_battlements: bool,
}

impl Watcher<'_> {
    fn hampered(self, strength: u32) -> u32 {
        (strength * self.data.holdout.life.night.hampered).div_ceil(100)
    }

    /// The zombies that they kill in a wave that comes to their wall.
    pub fn strength(self) -> u32 {
        let weapons = self.citizen.bag.supplies(self.data).filter_map(|it| it.effect.weapon());
        let armed = self.data.holdout.rules.watch.defence
            + weapons.map(|it| u32::from(it.watch_defence)).sum::<u32>();
        let strength = self.factors.added_to(Factor::Watch, armed);
        if self.has_battlements { strength } else { self.hampered(strength) }
    }

    fn best(self, merit: impl Fn(&Supply) -> u32) -> Option<Id<Supply>> {
        let merit = |id: &Id<Supply>| merit(&self.data.holdout.supplies[*id]);
        self.citizen.bag.ids().filter(|id| merit(id) > 0).max_by_key(merit)
    }

    /// What an order would kill or mend, and with what. `is_at_wave` is whether it comes to their wall.
    pub fn effect_of(self, order: WatchOrder, is_at_wave: bool) -> (u32, Option<Id<Supply>>) {
        let weapon = || {
            self.best(|it| {
                let in_hand = it.effect.weapon().map_or(0, |stats| stats.watch_defence.into());
                if it.kills_if_thrown() > KEPT_FOR_THROWING * in_hand { 0 } else { in_hand }
            })
        };
        match order {
            WatchOrder::Hold | WatchOrder::Move if is_at_wave => (self.strength(), weapon()),
            WatchOrder::Hold | WatchOrder::FallBack => (0, None),
            WatchOrder::Move => (self.hampered(self.strength()), weapon()),
            WatchOrder::Throw => {
                let missile = self.best(Supply::kills_if_thrown);
                let kills = missile.map_or(0, |id| self.data.holdout.supplies[id].kills_if_thrown());
                let by_hand = if is_at_wave { self.hampered(self.strength()) } else { 0 };
                (self.factors.scaled(Factor::Throwing, kills) + by_hand, missile)
            }
            WatchOrder::Mend => {
                let cheapness = |it: &Supply| {
                    u32::from(it.effect == SupplyEffect::Material) * (256 - u32::from(it.worth))
                };
                let material = self.best(cheapness);
                let (by_hand, with_material) = self.data.holdout.life.night.mending;
                let mended = if material.is_some() { with_material } else { by_hand };
                (self.factors.added_to(Factor::Mending, mended), material)
            }
        }
    }

    /// The same, against only so many zombies.
    pub fn effect_against(
        self,
        order: WatchOrder,
        is_at_wave: bool,
        zombies: u32,
    ) -> (u32, Option<Id<Supply>>) {
        let (most, supply) = self.effect_of(order, is_at_wave);
        (if order == WatchOrder::Mend { most } else { most.min(zombies) }, supply)
    }

    /// The percent chance of being seized at a wave's wall tonight. It grows with each night stood without a rest.
    pub fn risk(self, is_breach: bool) -> f32 {
        let holdout = &self.data.holdout;
        let share =
            if is_breach { holdout.life.night.risk_if_breached } else { holdout.life.night.risk_if_held };
        let nights = f32::from(self.citizen.nights_watched) + 1.0;
        let danger = self.factors.added_to(Factor::Danger, 100) as f32 / 100.0;
        (holdout.rules.watch.death_chance * nights * share / 100.0 * danger).min(100.0)
    }
}
