//! The hero's casting, and what any power of theirs must be given to work on.

use super::reactions::Occasion;
use super::{Aiming, Cause, aiming, creature_aimed_at, use_power};
use crate::adventure::actors::HERO;
use crate::adventure::allies::{self, friendly_fire};
use crate::adventure::clock::Ticks;
use crate::adventure::combat::{Source, damage};
use crate::adventure::context::{Context, Reader};
use crate::adventure::event::HeroEvent;
use crate::adventure::frontier::outlands;
use crate::adventure::hero::refuse_while;
use crate::adventure::{Item, Refusal, Slot, Target};
use crate::data::{Aim, Effect, Enchantment, Id, Perk, Power, Spell, Status, When};
use crate::world::FloorId;

/// What must be chosen before a power is used.
pub enum Wanted {
    Nothing,
    Grid(Aim),
    /// The sort of item, and the things carried that would do.
    Item(ItemSort, Vec<Slot>),
    /// The deepest floor reached in each.
    Dungeon(Vec<FloorId>),
}

/// A sort of item that a power works on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ItemSort {
    Armour,
    Weapon,
    Charged,
}

pub fn wanted_by(cx: Reader, power: &Power) -> Wanted {
    if power.aim.needs_target() {
        return Wanted::Grid(power.aim);
    }
    let items = |sort, suits: &dyn Fn(&Item) -> bool| {
        let suited = cx.state.hero.pack.iter().filter(|(_, item)| suits(item));
        Wanted::Item(sort, suited.map(|(slot, _)| slot).collect())
    };
    let wanted = power.effects.iter().find_map(|effect| match *effect {
        Effect::Enchant(enchantment) => {
            let sort = if enchantment == Enchantment::Armour { ItemSort::Armour } else { ItemSort::Weapon };
            Some(items(sort, &|item| item.can_take(cx.data, enchantment)))
        }
        Effect::Recharge => Some(items(ItemSort::Charged, &|item| item.category(cx.data).is_charged())),
        Effect::Recall if !cx.state.is_underground() && cx.state.hero.recall.is_none() => {
            Some(Wanted::Dungeon(cx.state.deepest_floors()))
        }
        _ => None,
    });
    wanted.unwrap_or(Wanted::Nothing)
}

/// Refuses a power that cannot be used here, or on that.
pub fn check_target(cx: Reader, power: &Power, target: Target, is_confirmed: bool) -> Result<(), Refusal> {
    let is_for_dungeons = |effect: &Effect| {
        matches!(effect, Effect::Ascend | Effect::Descend | Effect::Dig | Effect::Illuminate(_))
    };
    let aimed_at = if let Target::Grid(pos) = target { Some(pos) } else { None };
    let digs_settlement = power.effects.contains(&Effect::Dig)
        && aimed_at.is_some_and(|pos| cx.world.settlement_at(pos).is_some());
    let is_only_for_dungeons = !power.effects.is_empty() && power.effects.iter().all(is_for_dungeons);
    if !cx.state.is_underground() && is_only_for_dungeons && !digs_settlement {
        return Err(Refusal::NotUnderground);
    }
    allies::check_room_to_call(cx, power)?;
    aiming::check(cx, power.aim, target)?;
    let reached = Aiming::new(cx, HERO, aimed_at.unwrap_or(cx.state.hero_pos())).reach(power.aim);
    outlands::confirm_attack_on_neutral(cx, &reached, is_confirmed)?;
    match (wanted_by(cx, power), target) {
        (Wanted::Nothing, Target::Nothing | Target::Grid(_)) | (Wanted::Grid(_), _) => Ok(()),
        (Wanted::Nothing, _) => Err(Refusal::Unsuited("use on that")),
        (Wanted::Item(_, slots), Target::Item(slot)) if slots.contains(&slot) => Ok(()),
        (Wanted::Item(sort, _), _) => Err(Refusal::NeedsItem(sort)),
        (Wanted::Dungeon(floors), Target::Dungeon(mouth))
            if floors.iter().any(|floor| floor.mouth == mouth) =>
        {
            Ok(())
        }
        (Wanted::Dungeon(floors), Target::Nothing) if !floors.is_empty() => Ok(()),
        (Wanted::Dungeon(_), _) => Err(Refusal::NoRecall),
    }
}

/// Refuses a spell that cannot be cast now, whatever it is aimed at. Otherwise returns the health that it will take.
pub fn check_cast(cx: Reader, id: Id<Spell>) -> Result<i32, Refusal> {
    let spell = &cx.data.spells[id];
    if !cx.state.hero.spells(cx.data).contains(&id) {
        return Err(Refusal::UnknownSpell);
    } else if spell.level > cx.sheet.level {
        return Err(Refusal::SpellTooHard(spell.level));
    }
    refuse_while(cx, &[Status::Blind, Status::Confused])?;
    let cost = cx.sheet.cost_of(spell);
    let mana = cx.state.hero.mana;
    let blood = (cost - mana).max(0) * cx.data.rules.hero.blood_price;
    let can_pay =
        cost <= mana || (cx.sheet.traits.has(Perk::BloodMagic) && blood < cx.state.actors.hero().health);
    if can_pay { Ok(blood) } else { Err(Refusal::NoMana { cost, mana }) }
}

pub fn cast(cx: &mut Context, id: &str, target: Target, is_confirmed: bool) -> Result<Ticks, Refusal> {
    let id = cx.data.spells.find(id).ok_or(Refusal::UnknownSpell)?;
    let spell = &cx.data.spells[id];
    let blood = check_cast(cx.read(), id)?;
    check_target(cx.read(), &spell.power, target, is_confirmed)?;
    friendly_fire::confirm_power(cx.read(), &spell.power, target, is_confirmed)?;
    cx.state.hero.mana = (cx.state.hero.mana - cx.sheet.cost_of(spell)).max(0);
    if blood > 0 {
        damage::hurt_hero(cx, Source::BloodMagic, blood);
    }
    let is_stunned = cx.state.actors.hero().statuses.has(Status::Stunned);
    let fumbles = is_stunned && cx.state.random.percent(cx.data.rules.combat.fumbling);
    if fumbles {
        cx.emit(HeroEvent::Fumbled(id));
    } else {
        cx.emit(HeroEvent::Cast(id));
        let other = creature_aimed_at(cx.read(), target);
        let cause = Cause::by(cx.read(), HERO, Source::Spell(cx.data.spells.refer(id)));
        use_power(cx, &Cause { target, strength: cx.sheet.strength_of(spell), ..cause }, &spell.power);
        cx.reactions.push_back(Occasion {
            other,
            element: spell.power.element(),
            ..Occasion::of(When::Casts, HERO)
        });
    }
    Ok(Ticks::MOVE)
}
