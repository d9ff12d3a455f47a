//! How the bot judges weapons, armour and enchantments.

use crate::adventure::{Attack, Hero, Item, Sheet, Slot, View};
use crate::base::along_curve;
use crate::data::{Category, Element, Enchantment, Id, Keepsake, Perk, Requirement};

/// The least gain for which it changes what it wears.
const LEAST_GAIN: f32 = 1.01;
/// The casts of its best spell that a caster would like to have mana for.
const CASTS_WANTED: f32 = 14.0;

/// The lowest grade of ammunition that a launcher shoots.
fn basic_ammunition(view: View, launcher: &Item) -> Option<Item> {
    let shot = view.data.items[&launcher.kind].shot;
    let kinds =
        view.data.items.iter().filter(|(_, kind)| kind.category == Category::Ammunition && kind.shot == shot);
    let (id, _) = kinds.min_by_key(|(_, kind)| kind.level)?;
    Some(Item::plain(view.data, id, 1))
}

/// The damage of a turn against so much armour: mostly by the best of melee, shot and spell, and a little by the rest.
fn offence(view: View, hero: &Hero, sheet: &Sheet, armour: i32) -> f32 {
    let data = view.data;
    let damage_of = |attack: &Attack| {
        let extras = attack.traits.flags.iter().map(|perk| match perk {
            Perk::Brand(_) => 0.3,
            Perk::Slay(_) | Perk::Cleave => 0.07,
            _ => 0.0,
        });
        attack.mean_damage() * data.rules.odds(attack.skill, armour) / 100.0 * (1.0 + extras.sum::<f32>())
    };
    // An empty launcher is judged with basic ammunition, or neither would ever be bought without the other.
    let shot = hero.pack.loaded(data).and_then(|(launcher, slot)| {
        let ammunition =
            slot.map(|slot| hero.pack[slot].clone()).or_else(|| basic_ammunition(view, launcher))?;
        Some(sheet.shot(data, hero, [launcher, &ammunition]))
    });
    let spells =
        hero.spells(data).into_iter().map(|id| &data.spells[id]).filter(|spell| spell.level <= sheet.level);
    let spell_damages = spells.map(|spell| {
        let mana_factor =
            (sheet.max_mana as f32 / sheet.cost_of(spell).max(1) as f32 / CASTS_WANTED).sqrt().min(1.1);
        spell.power.mean_damage() * sheet.strength_of(spell) as f32 / 100.0 * mana_factor
    });
    let damages =
        [damage_of(&sheet.melee), shot.as_ref().map_or(0.0, damage_of), spell_damages.fold(0.0, f32::max)];
    0.8 * damages.into_iter().fold(0.0, f32::max) + 0.2 * damages.into_iter().sum::<f32>()
}

/// How often a perk's requirements are taken to hold. The bot does not play to them, so a help counts for less than a harm.
fn share_of_time(is_help: bool, requires: &[Requirement]) -> f32 {
    match (requires, is_help) {
        ([], _) => 1.0,
        (_, true) => 0.25,
        (_, false) => 0.5,
    }
}

/// How well a hero would fight: about the damage dealt before dying.
fn combat_rating(view: View, hero: &Hero) -> f32 {
    let data = view.data;
    let sheet = Sheet::of(data, hero, view.statuses);
    let depth = f32::from(view.sheet.level) * 1.4;
    let enemy_armour = along_curve(&data.rules.life.armour, depth) as i32;
    let enemy_skill = along_curve(&data.rules.life.skill, depth) as i32;
    let share_taken =
        data.rules.odds(enemy_skill, sheet.armour) * sheet.exposure(data, Element::Force) as f32 / 10_000.0;
    let protections = sheet.traits.flags.iter().map(|perk| match perk {
        Perk::Resist(_) => 1.0 + depth / 600.0,
        Perk::Weakness(_) => 0.95,
        Perk::Deals(by, requires) => 1.0 + f32::from(*by) / 100.0 * share_of_time(*by > 0, requires),
        Perk::Takes(by, requires) => {
            1.0 / (1.0 + f32::from(*by) / 100.0 * share_of_time(*by < 0, requires)).max(0.1)
        }
        Perk::Immune(_) | Perk::HoldLife | Perk::Sustain => 1.025,
        _ => 1.0,
    });
    let encumbrance = 1.0 - (sheet.load as f32 / sheet.capacity as f32 - 0.8).max(0.0) * 0.2;
    // Armour does nothing against spells and breaths.
    offence(view, hero, &sheet, enemy_armour) * sheet.max_health as f32 / (share_taken + 0.15)
        * (sheet.speed * sheet.speed) as f32
        * protections.product::<f32>()
        * encumbrance
        * (10 + sheet.light.min(6)) as f32
}

/// What wearing it would multiply the hero's combat rating by.
pub fn gain(view: View, item: &Item) -> f32 {
    if item.worn || !item.category(view.data).is_worn() {
        1.0
    } else {
        combat_rating(view, &view.hero.wearing(view.data, item)) / combat_rating(view, view.hero)
    }
}

/// The same for taking a keepsake, and giving up any that it displaces.
pub fn keepsake_gain(view: View, id: Id<Keepsake>) -> f32 {
    let mut hero = view.hero.clone();
    hero.keepsakes.add(view.data, id);
    combat_rating(view, &hero) / combat_rating(view, view.hero)
}

pub fn is_upgrade(view: View, item: &Item) -> bool {
    gain(view, item) > LEAST_GAIN
}

/// The first thing in the pack that is better than what is worn.
pub fn carried_upgrade(view: View) -> Option<Slot> {
    view.hero.pack.iter().find(|(_, item)| is_upgrade(view, item)).map(|(slot, _)| slot)
}

fn plus_mut(item: &mut Item, enchantment: Enchantment) -> &mut i8 {
    match enchantment {
        Enchantment::Accuracy => &mut item.accuracy,
        Enchantment::Damage => &mut item.damage,
        Enchantment::Armour => &mut item.armour,
    }
}

/// What enchanting something worn would multiply the rating by. None if it would take none of the enchantments.
pub fn enchanting_gain(view: View, slot: Slot, enchantments: &[Enchantment]) -> Option<f32> {
    let item = view.hero.pack.get(slot).filter(|item| item.worn)?;
    let taken: Vec<Enchantment> =
        enchantments.iter().copied().filter(|&it| item.can_take(view.data, it)).collect();
    if taken.is_empty() {
        return None;
    }
    let mut hero = view.hero.clone();
    for enchantment in taken {
        *plus_mut(&mut hero.pack[slot], enchantment) += 1;
    }
    Some(combat_rating(view, &hero) / combat_rating(view, view.hero))
}

/// Something worn, and the gain from enchanting it.
pub struct EnchantingTarget {
    pub slot: Slot,
    pub gain: f32,
}

/// Of things that would gain alike, the dearest is chosen, as the likeliest to be kept.
pub fn best_to_enchant(view: View, enchantment: Enchantment) -> Option<EnchantingTarget> {
    let pack = &view.hero.pack;
    let targets = pack.iter().filter_map(|(slot, _)| {
        Some(EnchantingTarget { slot, gain: enchanting_gain(view, slot, &[enchantment])? })
    });
    targets.max_by_key(|target| ((target.gain * 2000.0) as u32, pack[target.slot].value(view.data)))
}

/// How many more such plusses the worn gear could take.
pub fn plusses_left(view: View, enchantment: Enchantment) -> u32 {
    let worn = view.hero.pack.iter().filter(|(_, item)| item.worn && item.can_take(view.data, enchantment));
    worn.map(|(_, item)| (view.data.rules.loot.most_plus - *plus_mut(&mut item.clone(), enchantment)) as u32)
        .sum()
}
