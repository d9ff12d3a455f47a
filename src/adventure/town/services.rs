//! The six services of the towns, and the rilmani's temple.

use super::{Choice, Deal, dreams, hiring};
use crate::adventure::actors::HERO;
use crate::adventure::allies;
use crate::adventure::clock::Ticks;
use crate::adventure::combat::damage;
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::TownEvent;
use crate::adventure::frontier::waystations;
use crate::adventure::hero::growth;
use crate::adventure::powers::effects;
use crate::adventure::time::{self, Elapse};
use crate::adventure::{Event, Item, Refusal, Slot, Statuses, surface};
use crate::base::{Dir, GridPos};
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

/// The most offerings that a temple takes at one go.
const MOST_OFFERINGS: u32 = 10;
/// The statuses that the healer cures.
pub const AILMENTS: [Status; 5] =
    [Status::Poisoned, Status::Cut, Status::Stunned, Status::Blind, Status::Confused];
const ENCHANTMENTS: [Enchantment; 3] = [Enchantment::Accuracy, Enchantment::Damage, Enchantment::Armour];

/// A service's options.
pub(super) fn choices(cx: Reader, service: Service) -> Vec<Choice> {
    let data = cx.data;
    let hero = &cx.state.hero;
    let on_items = |fee, suits: &dyn Fn(&Item) -> bool, deal: fn(Slot) -> Deal| {
        let suited = hero.pack.iter().filter(|(_, item)| suits(item));
        suited.map(|(slot, _)| Choice::priced(cx, fee, deal(slot))).collect()
    };
    match service {
        Service::Magetower { fare_a_block } => {
            cx.state.place(cx.world).map(|place| journeys_from(cx, place, fare_a_block)).unwrap_or_default()
        }
        Service::Inn { bed, .. } => {
            let mut sleep = Choice::priced(cx, bed, Deal::Sleep);
            if cx.daylight() == 1.0 {
                sleep.refusal = Some(Refusal::Daytime(bed));
            }
            [sleep].into_iter().chain(waystations::holdout_choice(cx)).chain(hiring::choices(cx)).collect()
        }
        Service::Healer { a_hit_point, ailments, stats, levels } => {
            let actor = cx.state.actors.hero();
            let wounds = (actor.max_health - actor.health) as u32;
            let mut choices = Vec::new();
            if wounds > 0 {
                choices.push(Choice::priced(
                    cx,
                    wounds.saturating_mul(a_hit_point),
                    Deal::Heal(Need::Wounds),
                ));
            }
            if AILMENTS.into_iter().any(|status| actor.statuses.has(status)) {
                choices.push(Choice::priced(cx, ailments, Deal::Heal(Need::Ailments)));
            }
            if hero.drained != [0; 5] {
                choices.push(Choice::priced(cx, stats, Deal::Heal(Need::Stats)));
            }
            if hero.experience < hero.peak_experience {
                choices.push(Choice::priced(cx, levels, Deal::Heal(Need::Levels)));
            }
            choices
        }
        Service::Magesmith { fee } => {
            let suits =
                |item: &Item| ENCHANTMENTS.iter().any(|&enchantment| item.can_take(data, enchantment));
            on_items(fee, &suits, Deal::Enchant)
        }
        Service::Recharger { fee } => on_items(fee, &|item| item.category(data).is_charged(), Deal::Recharge),
        Service::Temple { offering, turns } => blessing(cx, offering, turns).into_iter().collect(),
        Service::ChaosTower { fee } => {
            (0..hero.mutations.len()).map(|index| Choice::priced(cx, fee, Deal::Unmutate(index))).collect()
        }
    }
}

/// None if the hero could not be blessed for any longer.
fn blessing(cx: Reader, price: u32, turns: u16) -> Option<Choice> {
    let room = Statuses::LONGEST.saturating_sub(cx.state.actors.hero().statuses.turns_left(Status::Blessed));
    let most = u32::from(room / turns.max(1)).min(MOST_OFFERINGS);
    (most > 0).then(|| Choice { most, ..Choice::priced(cx, price, Deal::Offering(turns)) })
}

/// To home, the places stood in, and the mouths seen.
fn journeys_from(cx: Reader, here: &Place, fare_a_block: u32) -> Vec<Choice> {
    let knowledge = &cx.state.knowledge;
    let is_served = |landmark: &&Landmark| match **landmark {
        Landmark::Place(id) => id != here.id && knowledge.stood_in.contains(&id),
        Landmark::Mouth(_) => !knowledge.dreamed.contains(landmark),
    };
    let journey = |&destination: &Landmark| {
        let blocks = here.rect.centre().block().distance(cx.world.extent_of(destination).centre().block());
        let fare = fare_a_block.saturating_mul((blocks + 0.5) as u32);
        Choice::priced(cx, fare, Deal::Journey(destination))
    };
    knowledge.found.iter().filter(is_served).map(journey).collect()
}

/// The magetower carries the hero off. The fare has been paid.
pub fn journey(cx: &mut Context, destination: Landmark, fare: u32) -> Ticks {
    cx.state.visiting = None;
    cx.emit(TownEvent::PaidFare(fare));
    surface::carry_to(cx, landing_at(cx.read(), destination));
    Ticks::MOVE
}

/// At the door of the destination's magetower, if it has one.
fn landing_at(cx: Reader, destination: Landmark) -> GridPos {
    let is_tower =
        |id: Id<Premises>| matches!(cx.data.premises[id].service(), Some(Service::Magetower { .. }));
    let tower = match destination {
        Landmark::Place(id) => {
            cx.world.place(id).doors().find(|(establishment, _)| is_tower(establishment.premises))
        }
        Landmark::Mouth(_) => None,
    };
    tower.map_or(cx.world.arrival_at(destination), |(_, door)| door.step(Dir::S))
}

/// The night is not played out: nothing can reach a paying guest, and supper is included.
pub fn sleep(cx: &mut Context, inn: Option<Service>, price: u32) {
    cx.state.visiting = None;
    cx.emit(TownEvent::PaidForBed(price));
    time::advance_time(cx, Elapse::Skipped(cx.state.clock.until_day(&cx.data.rules)));
    growth::refresh(cx);
    allies::upkeep::refresh_all(cx);
    let dream = cx.state.place(cx.world).zip(inn).and_then(|(place, inn)| dreams::roll(cx, place, inn));
    cx.emit(Event::Slept(dream));
}

/// The healer sees to one need.
pub fn treat(cx: &mut Context, need: Need) {
    cx.emit(Event::Sparkle(cx.state.hero_pos()));
    match need {
        Need::Wounds => {
            damage::heal(cx, HERO, cx.sheet.max_health);
            cx.emit(TownEvent::WoundsHealed);
        }
        Need::Ailments => effects::cure(cx, HERO, &AILMENTS),
        Need::Stats => growth::restore_stats(cx),
        Need::Levels => growth::restore_experience(cx),
    }
}

/// Lengthens the hero's blessing.
pub fn bless(cx: &mut Context, turns: i32) {
    let statuses = &mut cx.state.actors.hero_mut().statuses;
    statuses.add(Status::Blessed, i32::from(statuses.turns_left(Status::Blessed)) + turns);
    cx.emit(Event::Sparkle(cx.state.hero_pos()));
    cx.emit(TownEvent::Blessed);
}

/// The magesmith adds every plus that an item can take.
pub fn enchant(cx: &mut Context, slot: Slot) {
    for enchantment in ENCHANTMENTS {
        cx.state.hero.pack[slot].enchant(cx.data, enchantment);
    }
    cx.emit(TownEvent::Forged(cx.named(&cx.state.hero.pack[slot])));
}

pub fn remove_mutation(cx: &mut Context, index: usize) {
    let mutation = cx.state.hero.mutations.remove(index);
    cx.emit(TownEvent::MutationRemoved(mutation.id()));
}
