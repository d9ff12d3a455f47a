//! What the bot makes of its pack and its spells.

use super::gear::{self, gain};
use crate::adventure::{Command, Item, Slot, Target, View, Wanted};
use crate::base::GridPos;
use crate::data::{Aim, Category, Effect, Power, Status};

/// A power that could be used this turn.
pub struct Means<'a> {
    pub power: &'a Power,
    pub strength: i32,
    /// Mana, or what the item is worth.
    pub cost: u32,
    source: Result<&'a str, Slot>,
}

impl Means<'_> {
    pub fn at(&self, target: Target) -> Command {
        self.source
            .map_or_else(|slot| Command::Use(slot, target), |spell| Command::Cast(spell.into(), target))
    }

    pub fn is_spell(&self) -> bool {
        self.source.is_ok()
    }

    pub fn healing(&self, view: View) -> f32 {
        let healed = |effect: &Effect| match *effect {
            Effect::Heal(dice) => dice.mean() * self.strength as f32 / 100.0,
            Effect::Mend(percent) => f32::from(percent) * view.sheet.max_health as f32 / 100.0,
            _ => 0.0,
        };
        if self.power.aim == Aim::Oneself { self.power.effects.iter().map(healed).sum() } else { 0.0 }
    }
}

pub fn means(view: View) -> Vec<Means> {
    let (data, hero) = (view.data, view.hero);
    let castable = hero.spells(data).into_iter().filter(|&id| {
        view.can_cast(id).is_ok_and(|blood| blood == 0 || view.health - blood > view.sheet.max_health / 2)
    });
    let spells = castable.map(|id| &data.spells[id]).map(|it| Means {
        power: &it.power,
        strength: view.sheet.strength_of(it),
        cost: it.mana.into(),
        source: Ok(&it.id),
    });
    let usable =
        hero.pack.iter().filter(|(slot, item)| view.names().is_known(item) && view.can_use(*slot).is_ok());
    spells
        .chain(usable.filter_map(|(slot, it)| {
            Some(Means { power: it.power(data)?.0, strength: 100, cost: it.value(data), source: Err(slot) })
        }))
        .collect()
}

pub fn does(view: View, item: &Item, wanted: impl Fn(&Effect) -> bool) -> bool {
    item.power(view.data).is_some_and(|(power, _)| power.effects.iter().any(wanted))
}

/// How many of the known things carried have such an effect.
pub fn count(view: View, wanted: impl Fn(&Effect) -> bool) -> u32 {
    view.hero
        .pack
        .iter()
        .filter(|(_, it)| view.names().is_known(it) && does(view, it, &wanted))
        .map(|(_, it)| it.count)
        .sum()
}

pub fn recall(view: View, target: Target) -> Option<Command> {
    let means = means(view).into_iter().find(|it| it.power.effects.contains(&Effect::Recall));
    means.filter(|_| view.hero.recall.is_none()).map(|means| means.at(target))
}

fn is_harmful(view: View, effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Mutate
            | Effect::Summon(..)
            | Effect::Alarm(_)
            | Effect::Damage(..)
            | Effect::Descend
            | Effect::Sleep
            | Effect::DrainExperience(_)
    ) || matches!(effect, Effect::Inflict(status, _) if view.data.status(*status).harmful)
}

/// Whether the bot would ever use it.
pub fn has_use(view: View, item: &Item) -> bool {
    let (data, hero, kind) = (view.data, view.hero, &view.data.items[&item.kind]);
    let is_wanted = |effect: &Effect| match effect {
        Effect::Inflict(status, _) => {
            !matches!(status, Status::Levitating | Status::Sensing | Status::Veiled)
        }
        Effect::RestoreMana(_) => view.sheet.max_mana > 3 * i32::from(view.sheet.level),
        Effect::Enchant(what) => gear::best_rune(view, &[*what]).is_some(),
        Effect::Heal(dice) => dice.mean() > 15.0,
        Effect::Illuminate(_)
        | Effect::Map(_)
        | Effect::Dig
        | Effect::NewLife
        | Effect::Recharge
        | Effect::Cure(_) => false,
        _ => true,
    };
    match kind.category {
        _ if item.worn || !view.names().is_known(item) => true,
        Category::Book => {
            let is_first = hero
                .pack
                .iter()
                .find(|(_, it)| it.kind == item.kind)
                .is_none_or(|(_, it)| std::ptr::eq(it, item));
            is_first
                && kind.spells.iter().any(|it| {
                    Some(data.spells[it].school)
                        == data.classes[&hero.class].magic.as_ref().map(|magic| magic.school)
                })
        }
        Category::Ammunition => {
            hero.pack.loaded(data).is_some_and(|(launcher, _)| data.items[&launcher.kind].shot == kind.shot)
        }
        Category::Missile => kind.power.is_none() && view.sheet.level < 12,
        Category::Wand | Category::Staff => {
            item.charges > 0
                && kind.level + 25 > view.greatest_depth()
                && does(view, item, |it| {
                    matches!(
                        it,
                        Effect::Damage(..)
                            | Effect::Leech(_)
                            | Effect::Heal(_)
                            | Effect::Teleport(_)
                            | Effect::Inflict(Status::Hasted, _)
                    )
                })
        }
        Category::Scroll if kind.power.as_ref().is_some_and(|it| it.aim == Aim::Sight) => {
            !does(view, item, |it| *it == Effect::Sleep)
        }
        Category::Potion | Category::Scroll | Category::Food => {
            does(view, item, is_wanted) && !does(view, item, |it| is_harmful(view, it))
        }
        Category::Tool => does(view, item, |it| *it == Effect::Ascend),
        _ => gain(view, item) > 1.0,
    }
}

/// Too weak to trust to rest: wasting away, or underground, where something may come round the corner.
fn is_failing(view: View) -> bool {
    view.health * 3 < view.sheet.max_health
        && (view.floor().is_some() || view.statuses.wasting(view.data) > 0.0)
}

/// Uses what is best used at once, in a quiet moment.
fn use_up(view: View) -> Option<Command> {
    let (hero, is_well) = (view.hero, view.health * 10 >= view.sheet.max_health * 9);
    let helps = |effect: &Effect| match effect {
        Effect::GainStat(_) | Effect::GainExperience(_) | Effect::Enchant(_) | Effect::Acquire => true,
        Effect::Identify => hero.pack.iter().any(|(_, it)| !view.names().is_known(it)),
        Effect::RestoreLife => hero.level_at(view.data, hero.peak_experience) > view.sheet.level,
        Effect::RestoreStats => hero.drained.iter().sum::<i16>() > 1,
        Effect::Cure(statuses) => {
            view.health * 2 < view.sheet.max_health
                && statuses.iter().any(|&it| view.statuses.has(it) && view.data.status(it).wastes > 0.0)
        }
        _ => false,
    };
    let is_cure = |it: &Means| it.healing(view) > 0.0 && !it.power.effects.contains(&Effect::Mutate);
    let known = means(view)
        .into_iter()
        .filter(|it| it.power.effects.iter().any(helps) || (is_failing(view) && is_cure(it)))
        .find_map(|means| match means.power.effects[..] {
            [Effect::Enchant(what)] => {
                gear::best_rune(view, &[what]).map(|(slot, _)| means.at(Target::Item(slot)))
            }
            _ => matches!(view.wanted_by(means.power), Wanted::Nothing).then(|| means.at(Target::Nothing)),
        });
    let unknown = hero
        .pack
        .iter()
        .find(|(slot, it)| is_well && !view.names().is_known(it) && view.can_use(*slot).is_ok());
    known.or(unknown.map(|(slot, _)| Command::Use(slot, Target::Nothing)))
}

/// Drops the least of what is carried, if the pack is nearly full or too heavy.
fn lighten(view: View) -> Option<Command> {
    let (data, pack) = (view.data, &view.hero.pack);
    let is_heavy = view.sheet.load > view.sheet.capacity;
    if pack.lines() + 1 < data.rules.hero.pack_lines && !is_heavy {
        return None;
    }
    let is_vital = |it: &Item| {
        matches!(it.category(data), Category::Book | Category::Ammunition)
            || does(view, it, |it| matches!(it, Effect::Nourish(3000) | Effect::Refuel(_) | Effect::Recall))
    };
    let worth = |it: &Item| {
        let bulk = if is_heavy { data.items[&it.kind].weight.max(0.1) } else { 1.0 / it.count as f32 };
        let saves = does(view, it, |it| matches!(it, Effect::Heal(_) | Effect::Teleport(_)));
        let is_used = has_use(view, it);
        (is_used, is_used && is_vital(it), (it.value(data) as f32 / bulk) as u32 * if saves { 4 } else { 1 })
    };
    let (slot, least) = pack.iter().filter(|(_, it)| !it.worn).min_by_key(|(_, it)| worth(it))?;
    Some(Command::Drop(slot, if is_heavy { least.count.div_ceil(3) } else { least.count }))
}

fn is_worth_lifting(view: View) -> bool {
    let data = view.data;
    let underfoot = || view.loot().filter(|(pos, _)| *pos == view.pos).map(|(_, lying)| &lying.item);
    let weight: f32 = underfoot().map(|it| data.items[&it.kind].weight * it.count as f32).sum();
    let is_light = view.sheet.load as f32 + weight < view.sheet.capacity as f32 - 1.0;
    let has_room = view.hero.pack.lines() + underfoot().count() + 1 < data.rules.hero.pack_lines;
    let is_prize = |it: &Item| {
        it.category(data) == Category::Chest
            || gain(view, it) > gear::WORTH_WEARING
            || (is_light && has_room && it.value(data) > 60 + 15 * u32::from(view.sheet.level))
    };
    underfoot().any(is_prize) && !view.is_guarded(view.pos)
}

/// The care of the pack.
#[derive(Default)]
pub struct Tending {
    /// The number of things carried and the level, when there was last nothing to do.
    settled: Option<(u32, u8)>,
    /// Where it last stooped, and how often. What it drops there is not to be picked up for ever.
    stooped: Option<(GridPos, u8)>,
}

impl Tending {
    /// Gathers, wears, uses and drops.
    pub fn tend(&mut self, view: View) -> Option<Command> {
        let (hero, here) = (view.hero, view.pos);
        let now = (hero.pack.iter().map(|(_, it)| it.count).sum(), view.sheet.level);
        let is_due = self.settled != Some(now)
            || view.clock.turn().is_multiple_of(64)
            || view.statuses.wasting(view.data) > 0.0
            || is_failing(view);
        if is_due {
            let better = hero.pack.iter().find(|(_, it)| gain(view, it) > gear::WORTH_WEARING);
            // What comes off needs a line.
            let better = better.filter(|_| hero.pack.lines() < view.data.rules.hero.pack_lines);
            let command = better
                .map(|(slot, _)| Command::Wear(slot))
                .or_else(|| use_up(view))
                .or_else(|| lighten(view));
            self.settled = command.is_none().then_some(now);
            if command.is_some() {
                return command;
            }
        }
        let times = self.stooped.filter(|it| it.0 == here).map_or(0, |it| it.1);
        (times < 2 && is_worth_lifting(view)).then(|| {
            self.stooped = Some((here, times + 1));
            Command::PickUp
        })
    }
}
