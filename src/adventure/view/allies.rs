//! What the hero knows of those on their side, and of who would follow them.

use super::{Creature, View};
use crate::adventure::allies::{self, friendly_fire};
use crate::adventure::following;
use crate::base::GridPos;
use crate::data::{Aim, Power, Species};

/// The hero's allies.
#[derive(Clone, Copy)]
pub struct Allies<'a>(View<'a>);

/// What a companion of some species would be, if it joined now.
pub struct Figures {
    pub health: i32,
    /// The percentage of its dice that it would do.
    pub strength: i32,
    /// For a day, if it were hired.
    pub wage: u32,
}

impl<'a> Allies<'a> {
    pub fn of(view: View<'a>) -> Self {
        Allies(view)
    }

    /// The companions, wherever they are, and the charmed creatures in sight.
    pub fn all(self) -> impl Iterator<Item = Creature<'a>> {
        let cx = self.0.cx();
        let known = cx.state.actors.creatures().filter(move |actor| actor.is_ally() && cx.perceives(actor));
        known.filter_map(move |actor| Creature::of(cx, actor))
    }

    /// In the order that they came into the world.
    pub fn companions(self) -> impl Iterator<Item = Creature<'a>> {
        self.all().filter(|ally| ally.given_name().is_some())
    }

    /// The grids of those that a shot would hit.
    pub fn in_the_way(self, aim: Aim, at: GridPos) -> Vec<GridPos> {
        let cx = self.0.cx();
        friendly_fire::in_the_way(cx, aim, at).into_iter().map(|id| cx.state.actors[id].pos()).collect()
    }

    /// Whether a power would be unwelcome to one that it reached.
    pub fn would_mind(self, power: &Power) -> bool {
        friendly_fire::is_harmful(self.0.data, power)
    }

    pub fn figures_for(self, species: &Species) -> Figures {
        let rules = &self.0.data.allies;
        let level = allies::level_for(self.0.cx());
        Figures {
            health: rules.full_health(species, level),
            strength: rules.strength(species, level),
            wage: rules.wage(species, level),
        }
    }
}

impl Creature<'_> {
    /// Whether it would follow the hero by a stair, from where they both stand.
    pub fn would_pursue(self, view: View) -> bool {
        following::would_pursue(view.cx(), &view.cx().state.actors[self.id])
    }
}
