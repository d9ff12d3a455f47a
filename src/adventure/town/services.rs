//! The six services of the towns, and the rilmani's temple.

use super::{Choice, Deal};
use crate::adventure::magic::Who;
use crate::adventure::statuses::Statuses;
use crate::adventure::{Event, Game, Item, Refusal, Slot, Tone, clock};
use crate::base::{Dir, GridPos};
use crate::data::words::listed;
use crate::data::{Enchantment, Id, Premises, Service, Status};
use crate::world::{Landmark, Place};

/// What the healer can be paid to see to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Wounds,
    Ailments,
    Stats,
    Levels,
}

const MOST_OFFERINGS: u32 = 10;
const AILMENTS: [Status; 5] =
    [Status::Poisoned, Status::Cut, Status::Stunned, Status::Blind, Status::Confused];
const ENCHANTMENTS: [Enchantment; 3] = [Enchantment::Accuracy, Enchantment::Damage, Enchantment::Armour];

impl Game {
    /// With what to say if there are none.
    pub(super) fn service_choices(&self, service: Service) -> (Vec<Choice>, &'static str) {
        let (data, hero) = (&*self.data, &self.state.hero);
        let on_items = |verb: &str, fee, suits: &dyn Fn(&Item) -> bool, deal: fn(Slot) -> Deal| {
            let suited = hero.pack.iter().filter(|(_, item)| suits(item));
            suited
                .map(|(slot, item)| {
                    self.offer(format!("{verb} {}", self.names().bare(item)), fee, deal(slot))
                })
                .collect()
        };
        match service {
            Service::Magetower { fare_a_block } => (
                self.place().map(|place| self.journeys_from(place, fare_a_block)).unwrap_or_default(),
                "The warden can only send you to a place that you have stood in, or a dungeon mouth that you have seen.",
            ),
            Service::Inn { bed, .. } => {
                let choice = self.offer("Sleep until dawn", bed, Deal::Sleep);
                let by_day = (self.state.clock.daylight(&data.rules) == 1.0).then_some(Refusal::Daytime(bed));
                (
                    [Choice { refusal: by_day.or(choice.refusal), ..choice }]
                        .into_iter()
                        .chain(self.holdout_choice())
                        .collect(),
                    "",
                )
            }
            Service::Healer { a_hit_point, ailments, stats, levels } => {
                let wounds = (self.sheet.max_health - hero.health) as u32;
                let ills: Vec<String> = AILMENTS
                    .iter()
                    .filter(|&&it| hero.statuses.has(it))
                    .map(|&it| data.status(it).word.clone())
                    .collect();
                let needs = [
                    (
                        wounds > 0,
                        format!("Heal wounds ({wounds} health)"),
                        wounds.saturating_mul(a_hit_point),
                        Need::Wounds,
                    ),
                    (!ills.is_empty(), format!("Cure being {}", listed(ills)), ailments, Need::Ailments),
                    (hero.drained != [0; 5], "Restore drained stats".into(), stats, Need::Stats),
                    (
                        hero.experience < hero.peak_experience,
                        "Restore lost levels".into(),
                        levels,
                        Need::Levels,
                    ),
                ];
                let needed = needs
                    .into_iter()
                    .filter(|need| need.0)
                    .map(|(_, label, price, need)| self.offer(label, price, Deal::Heal(need)));
                (needed.collect(), "The healer looks you over, and finds nothing to charge for.")
            }
            Service::Magesmith { fee } => {
                let suits = |item: &Item| ENCHANTMENTS.iter().any(|&it| item.can_take(data, it));
                (
                    on_items("Enchant", fee, &suits, Deal::Enchant),
                    "You carry no weapon or armour that could take another rune.",
                )
            }
            Service::Recharger { fee } => (
                on_items("Recharge", fee, &|item| item.category(data).is_charged(), Deal::Recharge),
                "You carry no wand or staff.",
            ),
            Service::Temple { offering, turns } => {
                let choice = self.offer(
                    format!("Offer gold for {turns} turns of blessing"),
                    offering,
                    Deal::Offering(turns),
                );
                let room = Statuses::LONGEST.saturating_sub(hero.statuses.left(Status::Blessed));
                let most = u32::from(room / turns.max(1)).min(MOST_OFFERINGS);
                let choices = (most > 0).then_some(Choice { most, ..choice });
                (choices.into_iter().collect(), "You are as blessed as anyone can be.")
            }
            Service::ChaosTower { fee } => {
                let removals = hero.mutations.iter().enumerate().map(|(i, it)| {
                    self.offer(format!("Remove {}", data.mutations[it].name), fee, Deal::Unmutate(i))
                });
                (removals.collect(), "They count your fingers twice, and find no mutation to remove.")
            }
        }
    }

    /// Home, the places stood in, and the mouths seen.
    fn journeys_from(&self, here: &Place, fare_a_block: u32) -> Vec<Choice> {
        let knowledge = &self.state.knowledge;
        let served = |landmark: &&Landmark| match **landmark {
            Landmark::Place(id) => id != here.id && knowledge.stood_in.contains(&id),
            Landmark::Mouth(_) => !knowledge.dreamed.contains(landmark),
        };
        let journey = |&destination: &Landmark| {
            let blocks =
                here.rect.centre().block().distance(self.world.extent_of(destination).centre().block());
            self.offer(
                self.world.name_of(destination),
                fare_a_block.saturating_mul((blocks + 0.5) as u32),
                Deal::Journey(destination),
            )
        };
        knowledge.found.iter().filter(served).map(journey).collect()
    }

    pub(super) fn journey(&mut self, destination: Landmark, fare: u32) -> u64 {
        self.say(
            Tone::Notable,
            format!("You pay {fare} gold. The stair turns once too often, and lets you out."),
        );
        self.carry_to(self.landing_at(destination));
        clock::MOVE
    }

    /// At the door of the destination's magetower, if it has one.
    fn landing_at(&self, destination: Landmark) -> GridPos {
        let is_tower =
            |id: Id<Premises>| matches!(self.data.premises[id].service(), Some(Service::Magetower { .. }));
        let tower = match destination {
            Landmark::Place(id) => self.world.place(id).doors().find(|(found, _)| is_tower(found.premises)),
            Landmark::Mouth(_) => None,
        };
        tower.map_or(self.world.arrival_at(destination), |(_, door)| door.step(Dir::S))
    }

    /// The night is not played out: nothing can reach a paying guest, and supper is included.
    pub(super) fn sleep(&mut self, inn: Option<Service>, price: u32) {
        let place = self.state.visiting.take().and(self.place()).map(|place| place.id);
        self.state.clock.advance_to_day(&self.data.rules);
        self.forgo_turns();
        self.state.hero.statuses = Default::default();
        self.reckon();
        (self.state.hero.health, self.state.hero.mana) = (self.sheet.max_health, self.sheet.max_mana);
        self.say(Tone::Good, format!("You pay {price} gold, and sleep until dawn."));
        let dream = place.zip(inn).and_then(|(place, inn)| self.dream(place, inn));
        self.events.push(Event::Slept(dream));
        self.scavenge();
        self.change_shift();
    }

    pub(super) fn tend(&mut self, need: Need) {
        self.events.push(Event::Sparkle(self.state.hero.pos));
        match need {
            Need::Wounds => {
                self.heal(Who::Hero, self.sheet.max_health);
                self.say(Tone::Good, "Your wounds are washed, stitched and sung over.");
            }
            Need::Ailments => AILMENTS.into_iter().for_each(|status| self.cure(Who::Hero, status)),
            Need::Stats => self.restore_stats(),
            Need::Levels => self.restore_experience(),
        }
    }

    pub(super) fn make_offering(&mut self, turns: i32) {
        let statuses = &mut self.state.hero.statuses;
        statuses.add(Status::Blessed, i32::from(statuses.left(Status::Blessed)) + turns);
        self.events.push(Event::Sparkle(self.state.hero.pos));
        self.say(Tone::Good, "The scales dip, and come level. You are blessed.");
    }

    pub(super) fn forge(&mut self, slot: Slot) {
        ENCHANTMENTS.into_iter().for_each(|it| self.state.hero.pack[slot].enchant(&self.data, it));
        self.say(
            Tone::Good,
            format!(
                "The smith hammers in a rune, and hands you {}.",
                self.names().of(&self.state.hero.pack[slot])
            ),
        );
    }

    pub(super) fn unmutate(&mut self, index: usize) {
        let mutation = self.state.hero.mutations.remove(index);
        self.say(
            Tone::Good,
            format!(
                "It takes an hour that you do not remember. You are rid of {}.",
                self.data.mutations[&mutation].name
            ),
        );
    }
}
