//! Whom the bot hires, and how it looks after them.

use super::supplies;
use crate::adventure::{Allies, View};
use crate::data::{Effect, Habit, Species};

/// Wages for more than this many would eat what it finds.
const MOST_HIRELINGS: usize = 2;
/// What a point of damage a turn is worth, against a percentage of ordinary toughness.
const WORTH_OF_DAMAGE: f32 = 12.0;
const WORTH_OF_HEALING: f32 = 100.0;

/// How much it wants a hireling. None if it cannot spare the fee, or the hireling's attacks would catch it.
pub fn worth(view: View, species: &Species, fee: u32) -> Option<f32> {
    let can_afford = view.hero.gold >= fee.saturating_add(supplies::gold_reserve(view));
    let is_reckless = species.abilities.iter().any(|ability| ability.warning.is_some());
    if !can_afford || is_reckless || Allies::of(view).companions().count() >= MOST_HIRELINGS {
        return None;
    }
    let toughness = if species.has(Habit::KeepsRange) { 0.0 } else { f32::from(species.health) };
    let abilities = species.abilities.iter().map(|ability| {
        let heals = ability.power.effects.iter().any(|effect| matches!(effect, Effect::Mend(_)));
        let damage = ability.power.mean_damage() / f32::from(ability.one_in);
        damage * WORTH_OF_DAMAGE + if heals { WORTH_OF_HEALING } else { 0.0 }
    });
    Some(toughness + abilities.sum::<f32>())
}

/// Whether a companion is hurt enough to wait for.
pub fn has_wounded(view: View) -> bool {
    Allies::of(view).companions().any(|ally| ally.is_mending() && ally.health * 10 < ally.max_health * 7)
}
