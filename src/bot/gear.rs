//! How the bot judges weapons, armour and runes.

use crate::adventure::{Attack, Hero, Item, Sheet, Slot, View};
use crate::base::along_curve;
use crate::data::{Category, Element, Enchantment, Perk};

/// The least gain for which it changes what it wears.
pub const WORTH_WEARING: f32 = 1.01;
/// The casts of its best spell that a caster would like to have mana for.
const CASTS: f32 = 14.0;

fn plainest_shot(view: View, launcher: &Item) -> Option<Item> {
    let shot = &view.data.items[&launcher.kind].shot;
    let kinds =
        view.data.items.iter().filter(|(_, it)| it.category == Category::Ammunition && it.shot == *shot);
    kinds.min_by_key(|(_, it)| it.level).map(|(id, _)| Item::plain(view.data, id, 1))
}

/// The damage of a turn, by the best means and a little by the others.
fn offence(view: View, hero: &Hero, sheet: &Sheet, armour: i32) -> f32 {
    let data = view.data;
    let keen = |attack: &Attack| {
        let extras = attack.traits.flags.iter().map(|perk| match perk {
            Perk::Brand(_) => 0.3,
            Perk::Slay(_) | Perk::Cleave => 0.07,
            _ => 0.0,
        });
        attack.mean_damage() * data.rules.odds(attack.skill, armour) / 100.0 * (1.0 + extras.sum::<f32>())
    };
    // An empty launcher is judged with the plainest shot, or neither would ever be bought without the other.
    let shot = hero.pack.loaded(data).and_then(|(launcher, slot)| {
        let ammunition =
            slot.map(|slot| hero.pack[slot].clone()).or_else(|| plainest_shot(view, launcher))?;
        Some(sheet.shot(data, hero, [launcher, &ammunition]))
    });
    let spells =
        hero.spells(data).into_iter().map(|id| &data.spells[id]).filter(|it| it.level <= sheet.level);
    let spells = spells.map(|spell| {
        let stamina = (sheet.max_mana as f32 / f32::from(spell.mana.max(1)) / CASTS).sqrt().min(1.1);
        spell.power.mean_damage() * sheet.strength_of(spell) as f32 / 100.0 * stamina
    });
    let means = [keen(&sheet.melee), shot.as_ref().map_or(0.0, keen), spells.fold(0.0, f32::max)];
    0.8 * means.into_iter().fold(0.0, f32::max) + 0.2 * means.into_iter().sum::<f32>()
}

/// How well a hero would fight: about the damage dealt before dying.
fn prowess(view: View, hero: &Hero) -> f32 {
    let (data, sheet) = (view.data, Sheet::of(view.data, hero, view.statuses));
    let depth = f32::from(view.sheet.level) * 1.4;
    let [armour, skill] =
        [&data.rules.life.armour, &data.rules.life.skill].map(|curve| along_curve(curve, depth) as i32);
    let blows = data.rules.odds(skill, sheet.armour) * sheet.exposure(data, Element::Force) as f32 / 10_000.0;
    let wards = sheet.traits.flags.iter().map(|perk| match perk {
        Perk::Resist(_) => 1.0 + depth / 600.0,
        Perk::Weakness(_) => 0.95,
        Perk::Immune(_) | Perk::HoldLife | Perk::Sustain => 1.025,
        _ => 1.0,
    });
    let burden = 1.0 - (sheet.load as f32 / sheet.capacity as f32 - 0.8).max(0.0) * 0.2;
    // Armour does nothing against spells and breaths.
    offence(view, hero, &sheet, armour) * sheet.max_health as f32 / (blows + 0.15)
        * (sheet.speed * sheet.speed) as f32
        * wards.product::<f32>()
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

fn plus(item: &mut Item, what: Enchantment) -> &mut i8 {
    match what {
        Enchantment::Accuracy => &mut item.accuracy,
        Enchantment::Damage => &mut item.damage,
        Enchantment::Armour => &mut item.armour,
    }
}

/// What runes on something worn would multiply it by. None if it would take none of them.
pub fn rune_gain(view: View, slot: Slot, runes: &[Enchantment]) -> Option<f32> {
    let item = view.hero.pack.get(slot).filter(|it| it.worn)?;
    let mut runes = runes.iter().filter(|&&what| item.can_take(view.data, what)).peekable();
    runes.peek()?;
    let mut hero = view.hero.clone();
    runes.for_each(|&what| *plus(&mut hero.pack[slot], what) += 1);
    Some(prowess(view, &hero) / prowess(view, view.hero))
}

/// Of things that would gain alike, the dearest is the likeliest to be kept.
pub fn best_rune(view: View, runes: &[Enchantment]) -> Option<(Slot, f32)> {
    let gains = view.hero.pack.iter().filter_map(|(slot, _)| Some((slot, rune_gain(view, slot, runes)?)));
    gains.max_by_key(|&(slot, gain)| ((gain * 2000.0) as u32, view.hero.pack[slot].value(view.data)))
}

pub fn room_for_runes(view: View, what: Enchantment) -> u32 {
    let worn = view.hero.pack.iter().filter(|(_, it)| it.worn && it.can_take(view.data, what));
    worn.map(|(_, it)| (view.data.rules.loot.most_plus - *plus(&mut it.clone(), what)) as u32).sum()
}
