//! The one vocabulary that items, spells, traps, creatures and mutations are all written in.

use super::{Hazard, Name, Requirement, Span, Species, Talent, Trigger, When};
use crate::base::Dice;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Element {
    /// Blades, teeth and falling rock. Only armour softens it.
    #[default]
    Force,
    Fire,
    Cold,
    Shock,
    Acid,
    /// Also poisons, unless resisted.
    Poison,
    /// Holy light. The undead and demons take double.
    Light,
    /// Also drains the hero's experience, unless resisted. It does nothing to the undead.
    Nether,
    /// May also mutate the hero or confuse a creature, unless resisted.
    Chaos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Stat {
    Might,
    Wits,
    Spirit,
    Grace,
    Vigour,
}

impl Stat {
    pub const ALL: [Stat; 5] = [Stat::Might, Stat::Wits, Stat::Spirit, Stat::Grace, Stat::Vigour];
}

/// A state that passes. `statuses.ron` gives each its words and perks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Status {
    /// Loses health each turn, and does not heal.
    Poisoned,
    /// The same.
    Cut,
    /// Sometimes fumbles a spell.
    Stunned,
    /// Sees only what is within reach, and cannot read or cast.
    Blind,
    /// Stumbles at random, and cannot read or cast.
    Confused,
    /// Will not strike in melee; a creature runs.
    Afraid,
    Slowed,
    /// Cannot move, but can still fight.
    Held,
    Hasted,
    Blessed,
    Shielded,
    Raging,
    /// Resists fire, cold, shock, acid and poison.
    Warded,
    Levitating,
    Regenerating,
    /// Very stealthy, and hunters that are not adjacent lose the trail.
    Veiled,
    /// Has telepathy.
    Sensing,
    /// Takes more damage.
    Exposed,
    /// Deals less damage.
    Weakened,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Kin {
    Folk,
    Beast,
    Vermin,
    Plant,
    Ooze,
    Goblin,
    Giant,
    Fey,
    Undead,
    Construct,
    Elemental,
    Demon,
    Dragon,
    Horror,
}

/// Who is caught by a power.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Aim {
    #[default]
    Oneself,
    /// An adjacent grid.
    Touch,
    /// The first creature on a line.
    Bolt,
    /// Every creature on a line.
    Beam,
    /// Flies as a bolt, and bursts to this radius.
    Ball(u8),
    /// A quarter circle of this length.
    Cone(u8),
    /// Everything within this radius of the user.
    Burst(u8),
    /// One creature in sight, whatever stands between.
    Smite,
    /// Every enemy in sight.
    Sight,
    /// The user, and those within this radius who are not its enemies.
    Allies(u8),
    /// The first creature on a line, within this many grids. Unlike a bolt, it is never reflected.
    Near(u8),
    /// Every creature on a line of this length.
    Line(u8),
    /// The user lands up to the first number of grids away, and catches everything within the second.
    Leap(u8, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Enchantment {
    Accuracy,
    Damage,
    Armour,
}

/// Happens to each one caught.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Effect {
    Damage(Element, Dice),
    /// For a trigger: this percentage of the melee damage that set it off.
    Retaliate(u16),
    /// Wounds the living, and heals the user by as much.
    Leech(Dice),
    Heal(Dice),
    /// Heals this percentage of full health.
    Mend(u8),
    /// For so many turns. A harmful one allows a saving throw.
    Inflict(Status, Dice),
    Cure(Vec<Status>),
    /// To somewhere up to this many grids away.
    Teleport(u8),
    /// This many grids away from the user. If anything solid, lava or another actor stops it, that hurts.
    Push(u8),
    /// To beside the user.
    Pull,
    /// Brings hostile creatures of about the user's level.
    Summon(Kin, Span),
    /// Brings the hero an ally of this species, for so many turns.
    CallAlly(Name<Species>, u16),
    /// Turns an enemy into an ally for so many turns. It has a saving throw, and a unique is immune.
    Charm(u16),
    /// Wakes everything within this many grids, and sets it hunting.
    Alarm(u8),

    /// The user's melee attack, which cannot miss, at this percentage of its damage.
    Strike(u16),
    /// The same with the hero's launcher, or else a thing to throw. It uses no ammunition up.
    Shoot(u16),
    /// Kills one that is below this percentage of its health. For a unique, it is half of that.
    Execute(u8),
    /// The user runs up beside the one caught.
    Rush,
    /// The user jumps to its far side.
    Vault,
    /// The user changes places with it.
    Swap,
    /// The user springs this many grids away from it.
    Recoil(u8),
    /// Only if the requirements hold, of the user and the one caught.
    If(Vec<Requirement>, Vec<Effect>),
    /// These happen to the user instead.
    OnUser(Vec<Effect>),
    /// Takes this percentage of full health, but never the last point.
    Spend(u8),

    /// Only on a creature: it loses this many turns, and any ability that it had readied.
    Stagger(u8),
    /// Only on a creature: it is unwary, and loses a turn.
    Distract,
    /// Only on a creature, which has a saving throw.
    Sleep,
    /// Only on a creature: it runs for this many turns.
    Flee(u8),
    /// Only on a creature: it shares its health with a new half.
    Split,
    /// To the floor below. A creature that falls is gone, and a unique never falls.
    Descend,
    /// On the grids reached rather than on anyone: breaks dungeon wall.
    Dig,
    /// On the grids reached, or under the one whom a trigger, a blow or a trap catches: covers them with a hazard.
    Lay(Name<Hazard>),
    /// The same: takes a hazard off them.
    Clear(Name<Hazard>),

    // The rest act only on the hero.
    /// This percentage of it.
    DrainExperience(u8),
    DrainStat(Stat),
    DrainMana(Dice),
    /// The thief vanishes with it and runs, and drops it when killed.
    StealGold,
    StealItem,
    Mutate,
    /// Food for this many turns.
    Nourish(u16),
    /// Light for this many turns.
    Refuel(u16),
    RestoreMana(Dice),
    /// This percentage of full mana.
    RegainMana(u16),
    RestoreStats,
    /// Back to the most experience ever held.
    RestoreLife,
    GainStat(Stat),
    /// This percentage of a level.
    GainExperience(u8),
    /// Removes every mutation.
    NewLife,
    Recall,
    /// Shows the ground, traps and treasure within this many grids.
    Map(u8),
    /// Lights the ground in sight within this many grids, for good. Only underground.
    Illuminate(u8),
    /// Names every potion and scroll carried.
    Identify,
    /// Adds one to a chosen weapon or armour.
    Enchant(Enchantment),
    /// Adds charges to a chosen wand or staff, at a risk of destroying it.
    Recharge,
    /// Drops a fine item at the hero's feet.
    Acquire,
    /// Takes this many turns off the cooldown of every other talent.
    Refresh(u8),
    /// Ends a talent's cooldown.
    Ready(Name<Talent>),
    /// To the floor above, or out.
    Ascend,
}

/// What using something does.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "WrittenPower")]
pub struct Power {
    pub aim: Aim,
    pub effects: Vec<Effect>,
}

/// Data files write a power as a pair, with or without its name.
#[derive(Deserialize)]
#[serde(rename = "Power")]
struct WrittenPower(Aim, Vec<Effect>);

impl From<WrittenPower> for Power {
    fn from(WrittenPower(aim, effects): WrittenPower) -> Self {
        Power { aim, effects }
    }
}

/// A lasting trait of an item, people, class, mutation or status. Numbers add up, and may be negative.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Perk {
    Stat(Stat, i16),
    /// As a weapon's plus.
    Accuracy(i16),
    Damage(i16),
    Armour(i16),
    /// Each point is worth about a tenth of the range at which the hero is noticed.
    Stealth(i16),
    /// Grids of light.
    Light(i16),
    /// Pounds.
    Carrying(i16),

    // Percentages.
    Speed(i16),
    Blows(i16),
    /// Of the damage of all that is shot or thrown.
    Archery(i16),
    Health(i16),
    Mana(i16),
    SpellPower(i16),
    /// Of the chance of a saving throw.
    Saving(i16),
    /// Of the speed at which health and mana come back.
    Regeneration(i16),
    /// Of the speed at which food is used.
    Appetite(i16),
    /// More damage to a creature that is asleep or has not noticed the hero.
    Ambush(i16),
    /// Of melee damage, that comes back as health.
    Vampiric(i16),
    /// Of melee damage taken, that is dealt back.
    Thorns(i16),
    /// Of full mana, regained by each kill.
    SoulFeast(i16),
    /// Of the cooldowns of talents.
    Cooldowns(i16),
    /// Of the mana that spells take.
    SpellCost(i16),
    /// More damage dealt by the hero's allies. They take less, by half as much.
    Leadership(i16),
    /// More damage dealt, when the requirements hold. Several add up.
    Deals(i16, Vec<Requirement>),
    /// More damage taken, when the requirements hold. Several multiply, and -100 stops it all.
    Takes(i16, Vec<Requirement>),

    /// Takes a third of the damage, and none of its side effects.
    Resist(Element),
    /// Takes half as much again.
    Weakness(Element),
    Immune(Status),
    /// Half as much damage again, to what does not resist. On a launcher or a missile it is for shots.
    Brand(Element),
    /// Double damage.
    Slay(Kin),
    /// Crosses deep water and slow ground freely, and sets off no traps.
    Levitation,
    /// A hazard does nothing to its owner.
    Unharmed(Name<Hazard>),
    /// Halves the experience drained.
    HoldLife,
    /// Stats cannot be drained.
    Sustain,
    /// Senses creatures through walls.
    Telepathy,
    /// Slow ground is not slow.
    Surefooted,
    /// Sees every trap at once, and opens chests safely.
    Trapwise,
    /// Each attack also strikes a second adjacent enemy.
    Cleave,
    /// Pays for a spell in health when mana runs out.
    BloodMagic,
    /// About once in so many turns this happens to the hero, with this message.
    Fits(u16, Effect, String),
    Trigger(Box<Trigger>),
    /// Grants a talent.
    Talent(Name<Talent>),
}

impl Perk {
    /// Whether its owner would be better off without it.
    pub fn is_drawback(&self) -> bool {
        use Perk::*;
        match *self {
            Stat(_, by)
            | Accuracy(by)
            | Damage(by)
            | Armour(by)
            | Stealth(by)
            | Light(by)
            | Carrying(by)
            | Speed(by)
            | Blows(by)
            | Archery(by)
            | Health(by)
            | Mana(by)
            | SpellPower(by)
            | Saving(by)
            | Regeneration(by)
            | Leadership(by)
            | Deals(by, _) => by < 0,
            Appetite(by) | Cooldowns(by) | SpellCost(by) | Takes(by, _) => by > 0,
            Weakness(_) => true,
            _ => false,
        }
    }

    /// The trigger that it is or stands for, if that answers this occasion.
    pub fn trigger_on(&self, when: When) -> Option<Trigger> {
        match self {
            Perk::Trigger(trigger) if trigger.when == when => Some(Trigger::clone(trigger)),
            Perk::Fits(one_in, effect, text) if when == When::Turn => Some(Trigger {
                requires: vec![Requirement::OneIn(*one_in)],
                text: Some(text.clone()),
                ..Trigger::new(when, Power { aim: Aim::Oneself, effects: vec![effect.clone()] })
            }),
            _ => None,
        }
    }
}

impl Effect {
    /// Whether it acts on grids, and not on anyone.
    pub fn is_for_ground(&self) -> bool {
        matches!(self, Effect::Lay(_) | Effect::Clear(_))
    }

    /// Whether it takes the user to another grid.
    pub fn moves_user(&self) -> bool {
        matches!(self, Effect::Rush | Effect::Vault | Effect::Swap | Effect::Recoil(_))
    }
}

impl Kin {
    pub fn is_living(self) -> bool {
        !matches!(self, Kin::Undead | Kin::Construct | Kin::Elemental)
    }
}

impl Aim {
    pub fn needs_target(self) -> bool {
        !matches!(self, Aim::Oneself | Aim::Burst(_) | Aim::Sight | Aim::Allies(_))
    }
}

impl Power {
    /// Whether it does something where nobody stands.
    pub fn acts_on_grids(&self) -> bool {
        self.effects
            .iter()
            .any(|effect| matches!(effect, Effect::Dig | Effect::CallAlly(..)) || effect.is_for_ground())
    }

    /// Whether it is done with a weapon or the feet, and so shows no bolt or blast.
    pub fn is_physical(&self) -> bool {
        self.effects.iter().any(|it| it.moves_user() || matches!(it, Effect::Strike(_) | Effect::Shoot(_)))
    }

    /// The element that it looks like.
    pub fn element(&self) -> Option<Element> {
        self.effects.iter().find_map(|effect| match effect {
            Effect::Damage(element, _) => Some(*element),
            Effect::Leech(_) => Some(Element::Nether),
            _ => None,
        })
    }

    pub fn mean_damage(&self) -> f32 {
        let mean = |effect: &Effect| {
            if let Effect::Damage(_, dice) | Effect::Leech(dice) = effect { dice.mean() } else { 0.0 }
        };
        self.effects.iter().map(mean).sum()
    }
}
