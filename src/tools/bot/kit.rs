//! What the bot makes of its pack and its spells.

use crate::adventure::{Command, Hero, Item, Sheet, Slot, Target, View, Wanted};
use crate::data::{Aim, Category, Effect, Perk, Power, Status};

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
        if self.power.0 == Aim::Oneself { self.power.1.iter().map(healed).sum() } else { 0.0 }
    }
}

pub fn means(view: View) -> Vec<Means> {
    let (data, hero) = (view.data, view.hero);
    let castable = hero.spells(data).into_iter().filter(|&id| {
        view.can_cast(id).is_ok_and(|blood| blood == 0 || hero.health - blood > view.sheet.max_health / 2)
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
    item.power(view.data).is_some_and(|(power, _)| power.1.iter().any(wanted))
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

/// How well a hero would fight: about the damage dealt before dying.
fn prowess(view: View, hero: &Hero) -> f32 {
    let (data, sheet) = (view.data, Sheet::of(view.data, hero));
    let level = f32::from(view.sheet.level) * 1.5;
    let [armour, skill] = [&data.rules.life.armour, &data.rules.life.skill]
        .map(|curve| crate::base::along_curve(curve, level) as i32);
    let keen = |attack: &crate::adventure::Attack| {
        let extras = attack.traits.gifts.iter().map(|it| if let Perk::Brand(_) = it { 0.3 } else { 0.04 });
        attack.mean_damage() * data.rules.odds(attack.skill, armour) / 100.0 * (1.0 + extras.sum::<f32>())
    };
    let shot = hero
        .pack
        .loaded(data)
        .and_then(|(launcher, slot)| Some(keen(&sheet.shot(data, hero, [launcher, &hero.pack[slot?]]))))
        .unwrap_or(0.0);
    let offence = keen(&sheet.melee).max(shot)
        + 0.3 * keen(&sheet.melee).min(shot)
        + sheet.max_mana as f32 * sheet.spell_power as f32 / 130.0;
    let taken =
        data.rules.odds(skill, sheet.armour) * sheet.exposure(data, Default::default()) as f32 / 10_000.0;
    let burden = 1.0 - (sheet.load as f32 / sheet.capacity as f32 - 0.8).max(0.0) * 0.2;
    offence * sheet.max_health as f32 / taken
        * (sheet.speed * sheet.speed) as f32
        * burden
        * (10 + sheet.light.min(6)) as f32
}

/// What wearing it would multiply the hero's prowess by.
pub fn gain(view: View, item: &Item) -> f32 {
    if item.worn || !item.category(view.data).is_worn() {
        1.0
    } else {
        prowess(view, &view.hero.wearing(view.data, item)) / prowess(view, view.hero)
    }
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
        Effect::Illuminate(_)
        | Effect::Dig
        | Effect::Ascend
        | Effect::RestoreMana(_)
        | Effect::NewLife
        | Effect::Recharge => false,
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
        Category::Potion | Category::Scroll | Category::Food => {
            does(view, item, is_wanted) && !does(view, item, |it| is_harmful(view, it))
        }
        Category::Tool => false,
        _ => gain(view, item) > 1.0,
    }
}

/// Uses what is best used at once, in a quiet moment.
fn use_up(view: View) -> Option<Command> {
    let (hero, is_well) = (view.hero, view.hero.health * 10 >= view.sheet.max_health * 9);
    let is_new_floor = view.floor().is_some()
        && view.hero.pos.around(30).step_by(7).filter(|&pos| view.tile(pos).is_some()).count() < 25;
    let helps = |effect: &Effect| match effect {
        Effect::GainStat(_) | Effect::GainExperience(_) | Effect::Enchant(_) | Effect::Acquire => true,
        Effect::Identify => hero.pack.iter().any(|(_, it)| !view.names().is_known(it)),
        Effect::RestoreLife => hero.level_at(view.data, hero.peak_experience) > view.sheet.level,
        Effect::RestoreStats => hero.drained.iter().sum::<i16>() > 1,
        Effect::Map(reach) => is_new_floor && *reach > 40,
        Effect::Cure(statuses) => {
            hero.health * 2 < view.sheet.max_health
                && statuses.iter().any(|&it| hero.statuses.has(it) && view.data.status(it).wastes > 0.0)
        }
        _ => false,
    };
    let dying = hero.health * 4 < view.sheet.max_health && hero.statuses.wasting(view.data) > 0.0;
    let known = means(view)
        .into_iter()
        .filter(|it| it.power.1.iter().any(helps) || (dying && it.healing(view) > 0.0))
        .find_map(|means| match view.wanted_by(means.power) {
            Wanted::Item(_, slots) => slots
                .into_iter()
                .filter(|&slot| hero.pack[slot].worn)
                .max_by_key(|&slot| view.data.items[&hero.pack[slot].kind].price)
                .map(|slot| means.at(Target::Item(slot))),
            _ => Some(means.at(Target::Nothing)),
        });
    let unknown = hero
        .pack
        .iter()
        .find(|(slot, it)| is_well && !view.names().is_known(it) && view.can_use(*slot).is_ok());
    known.or(unknown.map(|(slot, _)| Command::Use(slot, Target::Nothing)))
}

/// Wears, gathers, uses and drops.
pub fn tend(view: View) -> Option<Command> {
    let (data, pack) = (view.data, &view.hero.pack);
    let is_crowded = pack.lines() + 1 >= data.rules.hero.pack_lines || view.sheet.load > view.sheet.capacity;
    if is_crowded {
        let loose = pack.iter().filter(|(_, it)| !it.worn);
        let is_vital = |it: &Item| {
            it.category(data) == Category::Book
                || does(view, it, |it| {
                    matches!(it, Effect::Nourish(2000..) | Effect::Refuel(_) | Effect::Recall)
                })
        };
        let worth = |it: &Item| {
            (
                has_use(view, it),
                is_vital(it),
                (it.value(data) as f32 / data.items[&it.kind].weight.max(1.0)) as u32,
            )
        };
        return loose.min_by_key(|(_, it)| worth(it)).map(|(slot, it)| Command::Drop(slot, it.count));
    }
    let underfoot = || view.loot().filter(|(pos, _)| *pos == view.hero.pos).map(|(_, lying)| &lying.item);
    let weight: f32 = underfoot().map(|it| data.items[&it.kind].weight * it.count as f32).sum();
    let fits = pack.lines() + underfoot().count() + 1 < data.rules.hero.pack_lines
        && view.sheet.load as f32 + weight < view.sheet.capacity as f32 - 1.0;
    let is_prize = |it: &Item| {
        gain(view, it) > 1.01
            || (it.category(data).is_worn() && it.value(data) > 100 + 20 * u32::from(view.sheet.level))
    };
    if !view.is_guarded(view.hero.pos)
        && underfoot().any(|it| it.category(data) == Category::Chest || (fits && is_prize(it)))
    {
        return Some(Command::PickUp);
    }
    let better = pack.iter().find(|(_, it)| gain(view, it) > 1.01).map(|(slot, _)| Command::Wear(slot));
    better.or_else(|| use_up(view))
}
