//! The hero's figures, worked out from class, people, level, gear, mutations and statuses.

use super::Hero;
use crate::adventure::Item;
use crate::base::Dice;
use crate::data::{Category, Element, GameData, Perk, Spell, Stat, Status};

/// An ordinary person's stat.
const USUAL: i32 = 10;

/// Perks, summed.
#[derive(Clone, Default)]
pub struct Traits {
    stats: [i32; 5],
    pub accuracy: i32,
    pub damage: i32,
    pub armour: i32,
    pub stealth: i32,
    light: i32,
    carrying: i32,
    pub speed: i32,
    blows: i32,
    archery: i32,
    health: i32,
    mana: i32,
    spell_power: i32,
    saving: i32,
    pub regeneration: i32,
    pub appetite: i32,
    pub ambush: i32,
    pub vampiric: i32,
    pub thorns: i32,
    pub soul_feast: i32,
    /// The perks that are not numbers, each once.
    pub gifts: Vec<Perk>,
}

impl Traits {
    pub fn with<'a>(mut self, perks: impl IntoIterator<Item = &'a Perk>) -> Traits {
        for perk in perks {
            let (total, by) = match *perk {
                Perk::Stat(stat, by) => (&mut self.stats[stat as usize], by),
                Perk::Accuracy(by) => (&mut self.accuracy, by),
                Perk::Damage(by) => (&mut self.damage, by),
                Perk::Armour(by) => (&mut self.armour, by),
                Perk::Stealth(by) => (&mut self.stealth, by),
                Perk::Light(by) => (&mut self.light, by),
                Perk::Carrying(by) => (&mut self.carrying, by),
                Perk::Speed(by) => (&mut self.speed, by),
                Perk::Blows(by) => (&mut self.blows, by),
                Perk::Archery(by) => (&mut self.archery, by),
                Perk::Health(by) => (&mut self.health, by),
                Perk::Mana(by) => (&mut self.mana, by),
                Perk::SpellPower(by) => (&mut self.spell_power, by),
                Perk::Saving(by) => (&mut self.saving, by),
                Perk::Regeneration(by) => (&mut self.regeneration, by),
                Perk::Appetite(by) => (&mut self.appetite, by),
                Perk::Ambush(by) => (&mut self.ambush, by),
                Perk::Vampiric(by) => (&mut self.vampiric, by),
                Perk::Thorns(by) => (&mut self.thorns, by),
                Perk::SoulFeast(by) => (&mut self.soul_feast, by),
                _ if self.gifts.contains(perk) => continue,
                _ => {
                    self.gifts.push(perk.clone());
                    continue;
                }
            };
            *total += i32::from(by);
        }
        self
    }

    pub fn has(&self, perk: Perk) -> bool {
        self.gifts.contains(&perk)
    }
}

pub fn exposure(resists: bool, weak: bool) -> i32 {
    (if resists { 33 } else { 100 }) * (if weak { 3 } else { 2 }) / 2
}

/// On a weapon or a launcher, these help only attacks with that thing.
fn is_for_attack(perk: &Perk) -> bool {
    use Perk::*;
    matches!(
        perk,
        Accuracy(_)
            | Damage(_)
            | Blows(_)
            | Archery(_)
            | Ambush(_)
            | Vampiric(_)
            | Brand(_)
            | Slay(_)
            | Cleave
    )
}

#[derive(Clone, Default)]
pub struct Attack {
    pub skill: i32,
    pub dice: Vec<Dice>,
    pub plus: i32,
    /// Percentages: of the damage rolled, and of one blow a turn.
    pub force: i32,
    pub blows: i32,
    pub traits: Traits,
}

impl Attack {
    /// Of a turn in which every blow lands.
    pub fn mean_damage(&self) -> f32 {
        let blow = self.dice.iter().map(|dice| dice.mean()).sum::<f32>() + self.plus as f32;
        blow.max(1.0) * (self.force * self.blows) as f32 / 10_000.0
    }
}

#[derive(Clone, Default)]
pub struct Sheet {
    pub level: u8,
    pub stats: [i32; 5],
    pub max_health: i32,
    pub max_mana: i32,
    pub armour: i32,
    /// Percentages.
    pub speed: i32,
    pub spell_power: i32,
    pub saving: i32,
    /// Grids.
    pub light: i32,
    /// Pounds.
    pub load: i32,
    pub capacity: i32,
    pub traits: Traits,
    pub melee: Attack,
}

impl Sheet {
    pub fn of(data: &GameData, hero: &Hero) -> Sheet {
        let (class, rules) = (&data.classes[&hero.class], &data.rules.hero);
        let level = hero.level_at(data, hero.experience);
        let grown = |(first, each): (f32, f32)| first + each * f32::from(level - 1);
        let mut traits = Traits::default()
            .with(class.perks.iter().filter(|(from, _)| *from <= level).map(|(_, perk)| perk))
            .with(&data.peoples[&hero.people].perks)
            .with(hero.mutations.iter().flat_map(|mutation| &data.mutations[mutation].perks))
            .with(hero.statuses.perks(data));
        for (_, item) in hero.pack.iter() {
            let kind = &data.items[&item.kind];
            let in_use = (item.worn || kind.category == Category::Tool) && !(kind.burns && hero.fuel <= 0);
            traits = traits.with(
                item.perks(data).filter(|perk| in_use && !(kind.category.is_weapon() && is_for_attack(perk))),
            );
            traits.armour += if item.worn { i32::from(kind.armour) + i32::from(item.armour) } else { 0 };
        }

        let stats = Stat::ALL.map(|stat| {
            let rises =
                class.growth.iter().cycle().take(usize::from(level / 2)).filter(|&&it| it == stat).count();
            let i = stat as usize;
            (i32::from(class.stats[i]) + i32::from(hero.gained[i]) - i32::from(hero.drained[i])
                + rises as i32
                + traits.stats[i])
                .max(3)
        });
        let above = |stat: Stat| stats[stat as usize] - USUAL;
        let percent =
            |stat, perks: i32| (100.0 + above(stat) as f32 * rules.stat_worth + perks as f32).max(20.0);
        let load = hero.pack.weight(data).round() as i32;
        let capacity = ((rules.carrying.0 + rules.carrying.1 * stats[Stat::Might as usize] as f32) as i32
            + traits.carrying)
            .max(1);
        let burden = ((load - capacity).saturating_mul(100) / capacity).clamp(0, 50);
        let magic = class.magic.as_ref();
        let sheet = Sheet {
            level,
            stats,
            max_health: ((grown(class.health) * percent(Stat::Vigour, traits.health) / 100.0) as i32).max(1),
            max_mana: magic
                .map_or(0, |magic| (grown(magic.mana) * percent(magic.stat, traits.mana) / 100.0) as i32),
            armour: (rules.bare_armour + traits.armour + above(Stat::Grace)).max(0),
            speed: (100 + traits.speed - burden).clamp(25, 300),
            spell_power: percent(magic.map_or(Stat::Wits, |magic| magic.stat), traits.spell_power) as i32,
            saving: traits.saving + 2 * above(Stat::Spirit),
            light: if hero.statuses.has(Status::Blind) { 1 } else { traits.light.max(1) },
            load,
            capacity,
            traits,
            melee: Attack::default(),
        };
        let weapon = hero.pack.worn(data, Category::Weapon).map(|(_, item)| item);
        let mut melee = sheet.attack(data, grown(class.melee_skill), Stat::Might, weapon);
        melee.blows = (grown(class.blows) as i32 + melee.traits.blows).max(50);
        melee.dice.extend(melee.dice.is_empty().then_some(rules.fists));
        Sheet { melee, ..sheet }
    }

    fn attack<'a>(
        &self,
        data: &GameData,
        skill: f32,
        strength: Stat,
        arms: impl IntoIterator<Item = &'a Item>,
    ) -> Attack {
        let (mut traits, mut dice) = (self.traits.clone(), Vec::new());
        for item in arms {
            traits = traits.with(item.perks(data).filter(|perk| is_for_attack(perk)));
            traits.accuracy += i32::from(item.accuracy);
            traits.damage += i32::from(item.damage);
            dice.extend(data.items[&item.kind].damage);
        }
        let skill =
            skill as i32 + self.stat(Stat::Grace) - USUAL + traits.accuracy * data.rules.combat.skill_a_plus;
        Attack {
            skill,
            dice,
            plus: traits.damage + (self.stat(strength) - USUAL) / 2,
            force: 100,
            blows: 100,
            traits,
        }
    }

    /// Of a missile thrown, or of a launcher and its ammunition together.
    pub fn shot<'a>(&self, data: &GameData, hero: &Hero, arms: impl IntoIterator<Item = &'a Item>) -> Attack {
        let (first, each) = data.classes[&hero.class].missile_skill;
        let attack = self.attack(data, first + each * f32::from(self.level - 1), Stat::Grace, arms);
        Attack { force: (100 + attack.traits.archery).max(10), ..attack }
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        self.stats[stat as usize]
    }

    /// The percentage of its dice that a spell does.
    pub fn strength_of(&self, spell: &Spell) -> i32 {
        (100 + i32::from(spell.growth) * i32::from(self.level.saturating_sub(spell.level))) * self.spell_power
            / 100
    }

    /// The percentage of an element's damage that gets through. Armour softens force.
    pub fn exposure(&self, data: &GameData, element: Element) -> i32 {
        let soak = if element == Element::Force {
            crate::base::along_curve(&data.rules.combat.soak, self.armour as f32)
        } else {
            0.0
        };
        exposure(self.traits.has(Perk::Resist(element)), self.traits.has(Perk::Weakness(element)))
            * (100 - soak as i32)
            / 100
    }

    pub fn floats(&self) -> bool {
        self.traits.has(Perk::Levitation)
    }

    /// Whether deep water is safe.
    pub fn can_swim(&self) -> bool {
        self.floats() || self.load * 2 <= self.capacity
    }
}
