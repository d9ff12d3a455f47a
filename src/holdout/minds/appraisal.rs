//! What things are worth to a town, in lasting defence, as one citizen sees it.

use super::planning::{rations_each, shortfall};
use crate::base::lerp;
use crate::data::{
    BuildingEffect, Choice, Concern, Consequence, Factor, Modifier, Name, Price, Supply, SupplyEffect, Whom,
    Worths,
};
use crate::holdout::SeatView;
use crate::holdout::affairs::HIGHEST_MORALE;

/// What defence that is only for tonight is worth besides, for each zombie that would otherwise break in.
const WORTH_OF_A_ZOMBIE_KEPT_OUT: f32 = 0.7;
/// The share of the living who are expected to have backed a choice.
const BACKERS: f32 = 0.45;
/// One citizen's modifier, as a share of the same for the whole town.
const ONE_CITIZEN: f32 = 0.12;
/// How many times its worth a lost ration counts for if it is the well's last, and the days' supply at which it is once.
const LAST_RATION_FACTOR: f32 = 4.0;
const SAFE_DAYS_OF_WATER: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Appraiser<'a> {
    pub view: &'a SeatView,
    worths: &'a Worths,
    /// The nights ahead that are counted.
    horizon: f32,
    neglects: Option<Concern>,
    /// What one ration is worth.
    pub ration: f32,
    shortfall: f32,
}

/// How much the citizens of a choice count for, where an ordinary one counts 1.
#[derive(Clone, Copy)]
pub struct Regard {
    pub subject: f32,
    pub other: f32,
    /// What the chooser adds to a crowd that they are in.
    pub own: f32,
}

impl Regard {
    pub const fn of_subject(subject: f32) -> Regard {
        Regard { subject, other: 1.0, own: 0.0 }
    }
}

impl<'a> Appraiser<'a> {
    /// One who is far-sighted counts more nights, and does not share the town's blind spot.
    pub fn new(view: &'a SeatView, is_far_sighted: bool) -> Self {
        let rules = &view.data.holdout.life.minds;
        let habits = &view.rules().habits;
        let plenty = (rations_each(view) / (2.0 * habits.water.build_below)).clamp(0.0, 1.0);
        let mut appraiser = Appraiser {
            view,
            worths: &rules.worths,
            horizon: if is_far_sighted { rules.horizon.1 } else { rules.horizon.0 },
            neglects: view.town.affairs.neglects.filter(|_| !is_far_sighted),
            ration: lerp(habits.ration_value.when_dry, habits.ration_value.usual, plenty),
            shortfall: shortfall(view).max(0) as f32,
        };
        appraiser.ration *= appraiser.care_for(Concern::Water);
        appraiser
    }

    /// The share of its worth that is seen in something.
    pub fn care_for(self, concern: Concern) -> f32 {
        if self.neglects == Some(concern) { self.view.data.holdout.life.minds.neglect } else { 1.0 }
    }

    /// Defence for tonight alone.
    pub fn stopgap(self, defence: f32) -> f32 {
        WORTH_OF_A_ZOMBIE_KEPT_OUT * defence.min(self.shortfall)
    }

    /// A modifier of the town, for so many nights or at 0 for good.
    pub fn modifier(self, factor: Factor, amount: f32, nights: u8) -> f32 {
        let nights = if nights == 0 { self.horizon } else { self.horizon.min(nights.into()) };
        let nightly = self.worths.factors[factor] * amount;
        match factor {
            Factor::Defence => nights * nightly + self.stopgap(amount.max(0.0)) / 2.0,
            Factor::Walls => {
                let grown =
                    self.view.defence.buildings as f32 + self.horizon * self.worths.daily_building / 2.0;
                nights * self.worths.factors[Factor::Defence] * grown * amount / 100.0
            }
            Factor::Water => nights * self.ration * amount,
            Factor::Watch | Factor::Danger | Factor::Mending => {
                nights * nightly * self.care_for(Concern::Watch)
            }
            Factor::Search | Factor::Control | Factor::Bag => {
                nights * nightly * self.care_for(Concern::Scavenging)
            }
            Factor::Door => nights * nightly * self.care_for(Concern::Houses),
            _ => nights * nightly,
        }
    }

    /// Of the town, for good.
    pub fn modifiers(self, modifiers: &[Modifier]) -> f32 {
        modifiers.iter().map(|it| self.modifier(it.factor, it.amount.into(), 0)).sum()
    }

    pub fn supply(self, supply: &Supply) -> f32 {
        let worth = f32::from(supply.worth);
        let is_staple = || self.view.rules().converts_to.iter().any(|it| it.name() == supply.id);
        let by_effect = match supply.effect {
            SupplyEffect::Water => self.ration,
            SupplyEffect::FoulWater if self.view.has(BuildingEffect::Purifier) => self.ration,
            SupplyEffect::FoulWater => self.ration / 2.0,
            SupplyEffect::Material if is_staple() => worth,
            SupplyEffect::Scrap => 1.5 * worth,
            SupplyEffect::Defence => 1.0,
            SupplyEffect::Weapon(stats) => {
                f32::from(stats.watch_defence) / 2.0 + supply.kills_if_thrown() as f32 / 8.0
            }
            SupplyEffect::Blueprint(rarity) | SupplyEffect::Chest(rarity) => {
                self.worths.blueprint * (rarity as u8 + 1) as f32
            }
            SupplyEffect::Part | SupplyEffect::Usable | SupplyEffect::Poison => 0.4 * worth,
            _ => 0.6 * worth,
        };
        by_effect + self.modifiers(&supply.banked).max(ONE_CITIZEN * self.modifiers(&supply.carried))
    }

    /// Even a town that neglects its water minds losing it, and the more so the less would be left.
    fn water_lost(self, rations: u16) -> f32 {
        let rations_left = rations_each(self.view) - f32::from(rations) / self.view.alive.max(1) as f32;
        let scarcity = lerp(LAST_RATION_FACTOR, 1.0, (rations_left / SAFE_DAYS_OF_WATER).clamp(0.0, 1.0));
        f32::from(rations) * self.ration / self.care_for(Concern::Water) * scarcity
    }

    fn named(self, name: &Name<Supply>) -> f32 {
        self.view.data.holdout.supplies.get(name.as_str()).map_or(0.0, |supply| self.supply(supply))
    }

    pub fn choice(self, choice: &Choice, regard: Regard) -> f32 {
        let cost = |price: &Price| match *price {
            Price::Spend(ref name, count) => f32::from(count) * self.named(name),
            Price::Pour(rations) => self.water_lost(rations),
            Price::Effort(points) => f32::from(points) * self.worths.action_point * regard.subject,
            Price::Tool(_) | Price::Armed | Price::Company(_) => 0.0,
        };
        self.consequences(&choice.then, regard) - choice.costs.iter().map(cost).sum::<f32>()
    }

    pub fn consequences(self, all: &[Consequence], regard: Regard) -> f32 {
        let alive = self.view.alive as f32;
        let one = |consequence: &Consequence| match *consequence {
            Consequence::Chance(percent, ref won, ref lost) => lerp(
                self.consequences(lost, regard),
                self.consequences(won, regard),
                f32::from(percent) / 100.0,
            ),
            Consequence::To(whom, ref inner) => {
                let subject = match whom {
                    Whom::Other | Whom::Follower => regard.other,
                    Whom::Backers => BACKERS * alive + regard.own,
                    Whom::Everyone => alive + regard.own,
                    Whom::Lot(count) => count.into(),
                    Whom::Followers => self.view.followers_of(self.view.seat).count() as f32,
                };
                self.consequences(inner, Regard { subject, ..regard })
            }
            Consequence::Gain(ref name, count) => f32::from(count) * self.named(name),
            Consequence::Loot(ref table) => {
                let total: f32 = table.iter().map(|(_, weight)| weight).sum();
                table.iter().map(|(name, weight)| self.named(name) * weight / total.max(f32::EPSILON)).sum()
            }
            _ if consequence.befalls_town() => self.for_town(consequence),
            _ => regard.subject * self.for_citizen(consequence),
        };
        all.iter().map(one).sum()
    }

    fn for_town(self, consequence: &Consequence) -> f32 {
        let (view, worths) = (self.view, self.worths);
        let zones_within =
            |reach: u8| f32::from(2 * u16::from(reach.min(4)) * u16::from(reach.min(4) + 1)).max(1.0);
        match *consequence {
            Consequence::Well(rations) if rations < 0 => -self.water_lost(rations.unsigned_abs()),
            Consequence::Well(rations) => f32::from(rations) * self.ration,
            Consequence::Morale(change) => {
                f32::from(change).min(f32::from(HIGHEST_MORALE - view.town.affairs.morale)) * worths.morale
            }
            Consequence::Stock(ref name, change) => f32::from(change) * self.named(name),
            Consequence::Spoil(percent) => {
                -view.town.bank.supplies(&view.data).map(|it| self.supply(it)).sum::<f32>()
                    * f32::from(percent)
                    / 100.0
            }
            Consequence::Lasting(factor, amount, nights) => self.modifier(factor, amount.into(), nights),
            Consequence::Reserve(more) => self.modifier(Factor::Defence, more.into(), 1),
            Consequence::Damage(percent) => {
                -f32::from(percent) / f32::from(view.rules().building_damage.repair.get())
                    * worths.action_point
            }
            Consequence::Unlock(rarity) => worths.blueprint * (rarity as u8 + 1) as f32,
            Consequence::Teach => worths.recipe,
            Consequence::Reveal(count) => f32::from(count) * worths.ruin,
            Consequence::Finds(change, reach) => {
                f32::from(change) * zones_within(reach) * worths.find * self.care_for(Concern::Scavenging)
            }
            Consequence::Zombies(change, reach) => -f32::from(change) * zones_within(reach) * worths.zombie,
            Consequence::Sequel(..) => -worths.sequel * self.horizon,
            Consequence::Clue if !view.town.affairs.clues.is_empty() => worths.life / 2.0,
            _ => 0.0,
        }
    }

    fn for_citizen(self, consequence: &Consequence) -> f32 {
        let worths = self.worths;
        match *consequence {
            Consequence::Points(change) => f32::from(change) * worths.action_point,
            Consequence::Refresh => 4.0 * worths.action_point,
            Consequence::Delay(minutes) => -f32::from(minutes) / 60.0 * worths.action_point,
            Consequence::Standing(change) => f32::from(change) * worths.action_point / 2.0,
            Consequence::Drop(count) => -f32::from(count) * worths.find,
            Consequence::House(change) => f32::from(change) * worths.find * self.care_for(Concern::Houses),
            Consequence::Edge(factor, amount) => {
                self.modifier(factor, amount.into(), 1) / self.view.alive.max(1) as f32
            }
            Consequence::Wound => -worths.wound,
            Consequence::Infect => -worths.infection,
            Consequence::Terrify => -worths.terror,
            Consequence::Parch => -self.ration,
            Consequence::Quench => self.ration,
            Consequence::Die => -worths.life,
            Consequence::Shun => -worths.life / 2.0,
            Consequence::Drunk | Consequence::Dose => -2.0 * worths.action_point,
            Consequence::Heal | Consequence::Calm | Consequence::Purge => worths.action_point,
            _ => 0.0,
        }
    }
}
