//! What the bot picks up, wears, uses up and drops.

use super::{gear, powers};
use crate::adventure::{Command, Item, Target, View, Wanted};
use crate::base::GridPos;
use crate::data::{Aim, Category, Effect, Status};

/// Times that it picks up on one grid. What it drops there is not to be picked up for ever.
const MOST_PICKUPS_ON_A_GRID: u8 = 2;
/// The pack is looked over at least this often, in turns.
const REVIEW_INTERVAL: u64 = 64;

pub fn has_effect(view: View, item: &Item, is_wanted: impl Fn(&Effect) -> bool) -> bool {
    item.power(view.data).is_some_and(|(power, _)| power.effects.iter().any(is_wanted))
}

/// How many of the known things carried have such an effect.
pub fn count_with(view: View, is_wanted: impl Fn(&Effect) -> bool) -> u32 {
    let items = view.hero.pack.iter().map(|(_, item)| item);
    items
        .filter(|item| view.names().is_known(item) && has_effect(view, item, &is_wanted))
        .map(|item| item.count)
        .sum()
}

fn is_harmful(view: View, effect: &Effect) -> bool {
    match effect {
        Effect::Inflict(status, _) => view.data.status(*status).harmful,
        Effect::Mutate
        | Effect::Summon(..)
        | Effect::Alarm(_)
        | Effect::Damage(..)
        | Effect::Descend
        | Effect::Sleep
        | Effect::DrainExperience(_) => true,
        _ => false,
    }
}

/// Whether it is a helpful status that the bot does not know how to gain by.
pub fn is_unused(status: Status) -> bool {
    matches!(status, Status::Levitating | Status::Sensing | Status::Veiled)
}

/// Whether the bot would carry a potion, a scroll or food for this effect.
fn is_worth_carrying(view: View, effect: &Effect) -> bool {
    match effect {
        Effect::Inflict(status, _) => !is_unused(*status),
        Effect::RestoreMana(_) => view.sheet.max_mana > 3 * i32::from(view.sheet.level),
        Effect::Enchant(enchantment) => gear::best_to_enchant(view, *enchantment).is_some(),
        Effect::Heal(dice) => dice.mean() > 15.0,
        Effect::Illuminate(_)
        | Effect::Map(_)
        | Effect::Dig
        | Effect::NewLife
        | Effect::Recharge
        | Effect::Cure(_) => false,
        _ => true,
    }
}

fn helps_in_a_fight(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Damage(..)
            | Effect::Leech(_)
            | Effect::Heal(_)
            | Effect::Teleport(_)
            | Effect::Inflict(Status::Hasted, _)
    )
}

/// Whether the bot would ever use it.
pub fn is_useful(view: View, item: &Item) -> bool {
    if item.worn || !view.names().is_known(item) {
        return true;
    }
    let data = view.data;
    let pack = &view.hero.pack;
    let kind = &data.items[&item.kind];
    match kind.category {
        Category::Book => {
            let first_copy = pack.iter().find(|(_, carried)| carried.kind == item.kind);
            let is_spare = first_copy.is_some_and(|(_, carried)| !std::ptr::eq(carried, item));
            !is_spare && kind.spells.iter().any(|spell| view.hero.can_learn(data, spell.id()))
        }
        Category::Ammunition => {
            pack.loaded(data).is_some_and(|(launcher, _)| data.items[&launcher.kind].shot == kind.shot)
        }
        Category::Missile => kind.power.is_none() && view.sheet.level < 12,
        Category::Wand | Category::Staff => {
            item.charges > 0
                && kind.level + 25 > view.greatest_depth()
                && has_effect(view, item, helps_in_a_fight)
        }
        Category::Scroll if kind.power.as_ref().is_some_and(|power| power.aim == Aim::Sight) => {
            !has_effect(view, item, |effect| *effect == Effect::Sleep)
        }
        Category::Potion | Category::Scroll | Category::Food => {
            has_effect(view, item, |effect| is_worth_carrying(view, effect))
                && !has_effect(view, item, |effect| is_harmful(view, effect))
        }
        Category::Tool => has_effect(view, item, |effect| *effect == Effect::Ascend),
        _ => gear::gain(view, item) > 1.0,
    }
}

/// Whether the hero is too weak to trust to rest: wasting away, or underground, where something may come along.
fn needs_cure_now(view: View) -> bool {
    view.health * 3 < view.sheet.max_health
        && (view.floor().is_some() || view.statuses.wasting(view.data) > 0.0)
}

/// Whether there is nothing to gain by keeping this effect for later.
fn is_best_used_now(view: View, effect: &Effect) -> bool {
    let hero = view.hero;
    match effect {
        Effect::GainStat(_) | Effect::GainExperience(_) | Effect::Enchant(_) | Effect::Acquire => true,
        Effect::Identify => hero.pack.iter().any(|(_, item)| !view.names().is_known(item)),
        Effect::RestoreLife => hero.level_at(view.data, hero.peak_experience) > view.sheet.level,
        Effect::RestoreStats => hero.drained.iter().sum::<i16>() > 1,
        Effect::Cure(statuses) => {
            let is_wasting_from =
                |&status: &Status| view.statuses.has(status) && view.data.status(status).wastes > 0.0;
            view.health * 2 < view.sheet.max_health && statuses.iter().any(is_wasting_from)
        }
        _ => false,
    }
}

/// Uses what is best used at once, in a quiet moment. With health to spare, it tries an unknown thing.
fn use_consumable(view: View) -> Option<Command> {
    for usable in powers::usable(view) {
        let is_due = usable.power.effects.iter().any(|effect| is_best_used_now(view, effect))
            || (needs_cure_now(view) && usable.is_safe_cure(view));
        if !is_due {
            continue;
        }
        if let [Effect::Enchant(enchantment)] = usable.power.effects[..] {
            if let Some(target) = gear::best_to_enchant(view, enchantment) {
                return Some(usable.command(Target::Item(target.slot)));
            }
        } else if matches!(view.wanted_by(usable.power), Wanted::Nothing) {
            return Some(usable.command(Target::Nothing));
        }
    }
    if view.health * 10 < view.sheet.max_health * 9 {
        return None;
    }
    let (slot, _) = view
        .hero
        .pack
        .iter()
        .find(|(slot, item)| !view.names().is_known(item) && view.can_use(*slot).is_ok())?;
    Some(Command::Use(slot, Target::Nothing))
}

/// How much an item is worth keeping. The fields are in the order that items are ranked by.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct KeepRank {
    is_useful: bool,
    is_essential: bool,
    /// For each pound if the pack is too heavy, and otherwise for its line.
    value: u32,
}

/// Drops the least of what is carried, if the pack is nearly full or too heavy.
fn drop_surplus(view: View) -> Option<Command> {
    let data = view.data;
    let pack = &view.hero.pack;
    let is_heavy = view.sheet.load > view.sheet.capacity;
    if pack.lines() + 1 < data.rules.hero.pack_lines && !is_heavy {
        return None;
    }
    let rank = |item: &Item| {
        let is_essential = matches!(item.category(data), Category::Book | Category::Ammunition)
            || has_effect(view, item, |it| {
                matches!(it, Effect::Nourish(3000..) | Effect::Refuel(_) | Effect::Recall)
            });
        let saves_life = has_effect(view, item, |it| matches!(it, Effect::Heal(_) | Effect::Teleport(_)));
        let bulk = if is_heavy { data.items[&item.kind].weight.max(0.1) } else { 1.0 / item.count as f32 };
        let value = (item.value(data) as f32 / bulk) as u32 * if saves_life { 4 } else { 1 };
        let is_useful = is_useful(view, item);
        KeepRank { is_useful, is_essential: is_useful && is_essential, value }
    };
    let (slot, least) = pack.iter().filter(|(_, item)| !item.worn).min_by_key(|(_, item)| rank(item))?;
    Some(Command::Drop(slot, if is_heavy { least.count.div_ceil(3) } else { least.count }))
}

fn wear_upgrade(view: View) -> Option<Command> {
    // What comes off needs a line.
    let has_room = view.hero.pack.lines() < view.data.rules.hero.pack_lines;
    if has_room { gear::carried_upgrade(view).map(Command::Wear) } else { None }
}

/// Whether there is a chest, better gear or something to sell underfoot, and it is nobody's.
fn is_worth_picking_up(view: View) -> bool {
    let data = view.data;
    let pile: Vec<&Item> =
        view.loot().filter(|(pos, _)| *pos == view.pos).map(|(_, lying)| &lying.item).collect();
    let weight: f32 = pile.iter().map(|item| data.items[&item.kind].weight * item.count as f32).sum();
    let is_light = view.sheet.load as f32 + weight < view.sheet.capacity as f32 - 1.0;
    let has_room = view.hero.pack.lines() + pile.len() + 1 < data.rules.hero.pack_lines;
    let is_wanted = |item: &&Item| {
        item.category(data) == Category::Chest
            || gear::is_upgrade(view, item)
            || (is_light && has_room && item.value(data) > 60 + 15 * u32::from(view.sheet.level))
    };
    pile.iter().any(is_wanted) && !view.is_guarded(view.pos)
}

/// Enough of the hero's state to tell that the pack needs another look.
#[derive(Clone, Copy, PartialEq)]
struct PackSummary {
    items: u32,
    level: u8,
}

/// What the care of the pack remembers between commands.
#[derive(Default)]
pub struct PackCare {
    /// As things were when there was last nothing to do.
    in_order: Option<PackSummary>,
    last_pickup: Option<GridPos>,
    pickups_there: u8,
}

impl PackCare {
    /// Wears, uses, drops or picks up something, if any of them is called for.
    pub fn next_command(&mut self, view: View) -> Option<Command> {
        let items = view.hero.pack.iter().map(|(_, item)| item.count).sum();
        let summary = PackSummary { items, level: view.sheet.level };
        let needs_review = self.in_order != Some(summary)
            || view.clock.turn().is_multiple_of(REVIEW_INTERVAL)
            || view.statuses.wasting(view.data) > 0.0
            || needs_cure_now(view);
        if needs_review {
            if let Some(command) =
                wear_upgrade(view).or_else(|| use_consumable(view)).or_else(|| drop_surplus(view))
            {
                self.in_order = None;
                return Some(command);
            }
            self.in_order = Some(summary);
        }
        let pickups = if self.last_pickup == Some(view.pos) { self.pickups_there } else { 0 };
        if pickups >= MOST_PICKUPS_ON_A_GRID || !is_worth_picking_up(view) {
            return None;
        }
        self.last_pickup = Some(view.pos);
        self.pickups_there = pickups + 1;
        Some(Command::PickUp)
    }
}
