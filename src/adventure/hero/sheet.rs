//! The character sheet: the hero's figures, worked out from class, people, level, gear, mutations and statuses.

use super::{Hero, Traits};
use crate::adventure::actors::ActorStats;
use crate::adventure::{Item, Statuses};
use crate::base::{Dice, along_curve};
use crate::data::{Category, Element, GameData, Id, Perk, Ref, Spell, Stat, Status, Talent};

/// An ordinary person's stat.
const USUAL_STAT: i32 = 10;
/// The most that a heavy pack takes from speed, in percent.
const MOST_BURDEN: i32 = 50;
/// The least that a cooldown can be brought to, in percent.
const LEAST_COOLDOWN: i32 = 40;

/// The percentage of an element's damage that gets through.
pub fn exposure(resists: bool, is_weak: bool) -> i32 {
    (if resists { 33 } else { 100 }) * (if is_weak { 3 } else { 2 }) / 2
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

/// The figures of the hero's melee, or of one kind of shot.
#[derive(Clone, Default)]
pub struct Attack {
    pub skill: i32,
    pub dice: Vec<Dice>,
    pub plus: i32,
    /// The percentage of the damage rolled that it does.
    pub power: i32,
    /// In percent of one blow a turn.
    pub blows: i32,
    pub traits: Traits,
}

impl Attack {
    /// The mean damage of a turn in which every blow lands.
    pub fn mean_damage(&self) -> f32 {
        let blow = self.dice.iter().map(|dice| dice.mean()).sum::<f32>() + self.plus as f32;
        blow.max(1.0) * (self.power * self.blows) as f32 / 10_000.0
    }

    /// Its power with the best of its slays and brands that tells against a defender.
    pub(in crate::adventure) fn power_against(&self, defender: ActorStats) -> i32 {
        let bonuses = self.traits.flags.iter().map(|perk| match *perk {
            Perk::Slay(kin) if kin == defender.kin() => 100,
            Perk::Brand(element) if defender.exposure(element) >= 100 => defender.exposure(element) / 2,
            _ => 0,
        });
        self.power * (100 + bonuses.max().unwrap_or(0)) / 100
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
    /// Those of level 1, those picked, and those that perks grant.
    pub talents: Vec<Id<Talent>>,
    /// The percentage of its dice that a talent does.
    pub talent_strength: i32,
}

fn list_talents(data: &GameData, hero: &Hero, traits: &Traits) -> Vec<Id<Talent>> {
    let first = data.talents.iter().filter(|(_, it)| it.level == 1 && hero.can_have(it));
    let mut talents: Vec<_> =
        first.map(|(id, _)| id).chain(hero.talents.picked.iter().map(Ref::id)).collect();
    for perk in &traits.flags {
        if let Perk::Talent(name) = perk {
            talents.extend(data.talents.named(name).filter(|id| !talents.contains(id)));
        }
    }
    talents
}

fn sum_traits(data: &GameData, hero: &Hero, statuses: &Statuses, level: u8) -> Traits {
    let class_perks = data.classes[&hero.class].perks.iter().filter(|(from, _)| *from <= level);
    let mut traits = Traits::default()
        .with(class_perks.map(|(_, perk)| perk))
        .with(&data.peoples[&hero.people].perks)
        .with(hero.mutations.iter().flat_map(|mutation| &data.mutations[mutation].perks))
        .with(hero.boons.iter().flat_map(|work| &data.works[work].boon))
        .with(hero.keepsakes.perks(data))
        .with(statuses.perks(data));
    for (_, item) in hero.pack.iter() {
        let kind = &data.items[&item.kind];
        let is_out_of_fuel = kind.burns && hero.fuel <= 0;
        if (item.worn || kind.category == Category::Tool) && !is_out_of_fuel {
            traits = traits
                .with(item.perks(data).filter(|perk| !(kind.category.is_weapon() && is_for_attack(perk))));
        }
        if item.worn {
            traits.armour += i32::from(kind.armour) + i32::from(item.armour);
        }
    }
    traits
}

fn sum_stat(data: &GameData, hero: &Hero, traits: &Traits, level: u8, stat: Stat) -> i32 {
    let class = &data.classes[&hero.class];
    let index = stat as usize;
    let rises =
        class.growth.iter().cycle().take(usize::from(level / 2)).filter(|&&grown| grown == stat).count();
    let own = i32::from(class.stats[index]) + i32::from(hero.gained[index]) - i32::from(hero.drained[index]);
    (own + rises as i32 + traits.stats[index]).max(Sheet::LEAST_STAT)
}

impl Sheet {
    pub const LEAST_STAT: i32 = 3;

    pub fn of(data: &GameData, hero: &Hero, statuses: &Statuses) -> Sheet {
        let class = &data.classes[&hero.class];
        let rules = &data.rules.hero;
        let level = hero.level_at(data, hero.experience);
        let traits = sum_traits(data, hero, statuses, level);
        let talents = list_talents(data, hero, &traits);
        let buffs = hero.talents.buffs.iter().flat_map(|active| &data.talents[&active.talent].buff);
        let traits = traits
            .with(talents.iter().flat_map(|&id| &data.talents[id].perks))
            .with(buffs.flat_map(|buff| &buff.perks));
        let stats = Stat::ALL.map(|stat| sum_stat(data, hero, &traits, level, stat));
        let above_usual = |stat: Stat| stats[stat as usize] - USUAL_STAT;
        let percent =
            |stat, perks: i32| (100.0 + above_usual(stat) as f32 * rules.stat_worth + perks as f32).max(20.0);
        let load = hero.pack.weight(data).round() as i32;
        let strength = rules.carrying.base + rules.carrying.per_might * stats[Stat::Might as usize] as f32;
        let capacity = (strength as i32 + traits.carrying).max(1);
        let burden = ((load - capacity).saturating_mul(100) / capacity).clamp(0, MOST_BURDEN);
        let magic = class.magic.as_ref();
        let mut sheet = Sheet {
            level,
            stats,
            max_health: ((class.health.at(level) * percent(Stat::Vigour, traits.health) / 100.0) as i32)
                .max(1),
            max_mana: magic
                .map_or(0, |magic| (magic.mana.at(level) * percent(magic.stat, traits.mana) / 100.0) as i32),
            armour: (rules.bare_armour + traits.armour + above_usual(Stat::Grace)).max(0),
            speed: (100 + traits.speed - burden).clamp(25, 300),
            spell_power: percent(magic.map_or(Stat::Wits, |magic| magic.stat), traits.spell_power) as i32,
            saving: traits.saving + 2 * above_usual(Stat::Spirit),
            light: if statuses.has(Status::Blind) { 1 } else { traits.light.max(1) },
            load,
            capacity,
            traits,
            melee: Attack::default(),
            talents,
            talent_strength: 100 + i32::from(rules.talent_growth) * i32::from(level - 1),
        };
        if magic.is_some() {
            sheet.talent_strength = sheet.talent_strength.saturating_mul(sheet.spell_power) / 100;
        }
        let weapon = hero.pack.worn(data, Category::Weapon).map(|(_, item)| item);
        sheet.melee = sheet.attack(data, class.melee_skill.at(level), Stat::Might, weapon);
        sheet.melee.blows = (class.blows.at(level) as i32 + sheet.melee.traits.blows).max(50);
        if sheet.melee.dice.is_empty() {
            sheet.melee.dice.push(rules.fists);
        }
        sheet
    }

    /// `damage_stat` is the stat that adds to its damage.
    fn attack<'a>(
        &self,
        data: &GameData,
        skill: f32,
        damage_stat: Stat,
        arms: impl IntoIterator<Item = &'a Item>,
    ) -> Attack {
        let mut traits = self.traits.clone();
        let mut dice = Vec::new();
        for item in arms {
            traits = traits.with(item.perks(data).filter(|perk| is_for_attack(perk)));
            traits.accuracy += i32::from(item.accuracy);
            traits.damage += i32::from(item.damage);
            dice.extend(data.items[&item.kind].damage);
        }
        Attack {
            skill: skill as i32 + self.stat(Stat::Grace) - USUAL_STAT
                + traits.accuracy * data.rules.combat.skill_a_plus,
            dice,
            plus: traits.damage + (self.stat(damage_stat) - USUAL_STAT) / 2,
            power: 100,
            blows: 100,
            traits,
        }
    }

    /// The attack of a missile thrown, or of a launcher and its ammunition together.
    pub fn shot<'a>(&self, data: &GameData, hero: &Hero, arms: impl IntoIterator<Item = &'a Item>) -> Attack {
        let attack =
            self.attack(data, data.classes[&hero.class].missile_skill.at(self.level), Stat::Grace, arms);
        Attack { power: (100 + attack.traits.archery).max(10), ..attack }
    }

    pub fn stat(&self, stat: Stat) -> i32 {
        self.stats[stat as usize]
    }

    /// The percentage of its dice that a spell does.
    pub fn strength_of(&self, spell: &Spell) -> i32 {
        (100 + i32::from(spell.growth) * i32::from(self.level.saturating_sub(spell.level))) * self.spell_power
            / 100
    }

    /// The mana that a spell takes.
    pub fn cost_of(&self, spell: &Spell) -> i32 {
        (i32::from(spell.mana) * (100 + self.traits.spell_cost).max(0) + 50) / 100
    }

    /// In turns.
    pub fn cooldown_of(&self, talent: &Talent) -> u64 {
        let percent = (100 + self.traits.cooldowns).max(LEAST_COOLDOWN) as u64;
        (u64::from(talent.cooldown) * percent).div_ceil(100)
    }

    /// The percentage of an element's damage that gets through. Armour softens force.
    pub fn exposure(&self, data: &GameData, element: Element) -> i32 {
        let soak = if element == Element::Force {
            along_curve(&data.rules.combat.soak, self.armour as f32)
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
