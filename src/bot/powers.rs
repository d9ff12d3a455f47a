//! The spells and items that the bot could use this turn.

use crate::adventure::{Command, Slot, Target, View};
use crate::data::{Aim, Effect, Power};

/// Where a power comes from.
enum Source<'a> {
    /// By the spell's id.
    Spell(&'a str),
    Item(Slot),
}

/// A power that could be used this turn.
pub struct UsablePower<'a> {
    pub power: &'a Power,
    /// The percentage of its dice that it does.
    pub strength: i32,
    /// Mana, or what the item is worth.
    pub cost: u32,
    source: Source<'a>,
}

impl UsablePower<'_> {
    pub fn command(&self, target: Target) -> Command {
        match self.source {
            Source::Spell(id) => Command::Cast(id.into(), target),
            Source::Item(slot) => Command::Use(slot, target),
        }
    }

    pub fn is_spell(&self) -> bool {
        matches!(self.source, Source::Spell(_))
    }

    /// The mean health that it gives the hero.
    pub fn healing(&self, view: View) -> f32 {
        let healed = |effect: &Effect| match *effect {
            Effect::Heal(dice) => dice.mean() * self.strength as f32 / 100.0,
            Effect::Mend(percent) => f32::from(percent) * view.sheet.max_health as f32 / 100.0,
            _ => 0.0,
        };
        if self.power.aim == Aim::Oneself { self.power.effects.iter().map(healed).sum() } else { 0.0 }
    }

    /// Whether it heals, and does not mutate.
    pub fn is_safe_cure(&self, view: View) -> bool {
        self.healing(view) > 0.0 && !self.power.effects.contains(&Effect::Mutate)
    }
}

/// The spells first, less any that would cost too much health; then the known items.
pub fn usable(view: View) -> Vec<UsablePower> {
    let data = view.data;
    let mut usable = Vec::new();
    for id in view.hero.spells(data) {
        let is_affordable =
            |health_cost| health_cost == 0 || view.health - health_cost > view.sheet.max_health / 2;
        if view.can_cast(id).is_ok_and(is_affordable) {
            let spell = &data.spells[id];
            let strength = view.sheet.strength_of(spell);
            usable.push(UsablePower {
                power: &spell.power,
                strength,
                cost: view.sheet.cost_of(spell).unsigned_abs(),
                source: Source::Spell(&spell.id),
            });
        }
    }
    for (slot, item) in view.hero.pack.iter() {
        if view.names().is_known(item)
            && view.can_use(slot).is_ok()
            && let Some((power, _)) = item.power(data)
        {
            usable.push(UsablePower {
                power,
                strength: 100,
                cost: item.value(data),
                source: Source::Item(slot),
            });
        }
    }
    usable
}

/// Begins a recall, if the hero can and none is under way.
pub fn recall(view: View, target: Target) -> Option<Command> {
    if view.hero.recall.is_some() {
        return None;
    }
    let recall = usable(view).into_iter().find(|it| it.power.effects.contains(&Effect::Recall))?;
    Some(recall.command(target))
}
