//! Resting: what is waited for, and when it has come.

use crate::adventure::{Allies, Creature, Mood, OutdoorView, Reclaiming, Refusal, View, WarView};

/// What a rest lasts until.
#[derive(Clone, Copy)]
pub enum RestUntil {
    Recovered,
    Dawn,
    Dusk,
    /// The gate of a place under assault gives way.
    Breach,
    /// The sky comes to be clear, or comes not to be.
    Weather {
        is_clear: bool,
    },
}

impl RestUntil {
    /// The breach, in an assault. Recovery, if the hero needs any. Otherwise dawn at night, dusk by day in a place,
    /// and in the open any change in the weather that can be seen coming.
    pub fn choose(view: View) -> Result<RestUntil, Refusal> {
        if WarView::of(view).awaits_breach() {
            Ok(RestUntil::Breach)
        } else if view.threats().any(|threat| threat.mood != Mood::Asleep) {
            Err(Refusal::EnemyNear)
        } else if needs_rest(view) {
            Ok(RestUntil::Recovered)
        } else if view.floor().is_none() && view.daylight() < 1.0 {
            Ok(RestUntil::Dawn)
        } else if view.place().is_some() {
            Ok(RestUntil::Dusk)
        } else if OutdoorView::of(view).next_change().is_some() {
            Ok(RestUntil::Weather { is_clear: OutdoorView::of(view).weather().is_some() })
        } else {
            Err(Refusal::NoNeedToRest)
        }
    }

    pub fn has_come(self, view: View) -> bool {
        match self {
            RestUntil::Recovered => !needs_rest(view),
            RestUntil::Breach => !WarView::of(view).awaits_breach(),
            RestUntil::Dawn => view.daylight() >= 1.0,
            RestUntil::Dusk => view.daylight() < 1.0,
            RestUntil::Weather { is_clear } => {
                OutdoorView::of(view).weather().is_none() == is_clear || view.daylight() < 1.0
            }
        }
    }
}

fn needs_rest(view: View) -> bool {
    let hero = view.hero;
    let can_heal = view.health < view.sheet.max_health && hero.food > 0.0;
    let is_ailing = view.statuses.iter().any(|(status, _)| view.data.status(status).harmful);
    let reclaiming = view.place().and_then(|place| view.reclaiming(place));
    let awaits_townsfolk = matches!(reclaiming, Some(Reclaiming::Returning(_)));
    let awaits_companion = Allies::of(view).companions().any(Creature::is_mending);
    can_heal
        || awaits_companion
        || hero.mana < view.sheet.max_mana
        || is_ailing
        || hero.recall.is_some()
        || awaits_townsfolk
}
