//! Uniques: never two of one, and remembered once the hero has hurt them.

use crate::adventure::{Game, Item, Mood};
use crate::base::{BlockPos, GridPos, Rect};
use crate::data::{Id, Species};
use serde::{Deserialize, Serialize};

/// A remembered unique turns up this many grids from where it was.
const STRAYS: (i32, i32) = (3, 12);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fate {
    Slain,
    /// On the surface, outside the live window.
    Wounded {
        near: GridPos,
        health: i32,
        since: u64,
        stolen: Vec<Item>,
    },
}

impl Game {
    pub(in crate::adventure) fn exists(&self, species: Id<Species>) -> bool {
        let all =
            self.state.creatures.iter().chain(self.state.levels.values().flat_map(|level| &level.creatures));
        all.into_iter().any(|creature| creature.species.id() == species && creature.is_alive())
    }

    /// Whether a unique could be met anywhere that suits it.
    pub(in crate::adventure) fn is_at_large(&self, species: Id<Species>) -> bool {
        !self.state.uniques.contains_key(&self.data.species[species].id)
            && !self.exists(species)
            && !self.is_wanted(species)
    }

    /// Forgets the surface's creatures outside `kept`, but for wounded uniques.
    pub(in crate::adventure) fn forget_creatures(&mut self, kept: Rect) {
        self.leave_settlers(kept);
        self.forget_goods(kept);
        let since = self.state.clock.turn();
        for creature in self.state.creatures.iter_mut().filter(|it| it.is_alive() && !kept.contains(it.pos)) {
            let health = std::mem::take(&mut creature.health);
            if self.data.species[&creature.species].unique && health < creature.max_health {
                let fate = Fate::Wounded {
                    near: creature.pos,
                    health,
                    since,
                    stolen: std::mem::take(&mut creature.stolen),
                };
                self.state.uniques.insert(creature.species.name().into(), fate);
            }
        }
    }

    fn remembered(&self) -> Vec<(Id<Species>, GridPos)> {
        let wounded = |(id, fate): (&String, &Fate)| match fate {
            Fate::Wounded { near, .. } => Some((self.data.species.find(id)?, *near)),
            Fate::Slain => None,
        };
        self.state.uniques.iter().filter_map(wounded).collect()
    }

    fn revive(&mut self, species: Id<Species>, pos: GridPos) {
        if let Some(Fate::Wounded { health, since, stolen, .. }) =
            self.state.uniques.remove(&self.data.species[species].id)
        {
            let percent = self.state.clock.turn().saturating_sub(since)
                / u64::from(self.data.rules.life.unique_heals_every);
            let index = self.spawn(species, pos, Mood::Idle);
            let creature = &mut self.state.creatures[index];
            creature.health =
                (health + creature.max_health * percent.min(100) as i32 / 100).min(creature.max_health);
            creature.stolen = stolen;
        }
    }

    pub(super) fn bring_back_uniques(&mut self, block: BlockPos) {
        let data = self.data.clone();
        for (species, near) in self.remembered().into_iter().filter(|(_, near)| near.block() == block) {
            let mut spots = self.within_walk(near, STRAYS.1);
            spots.retain(|&pos| {
                pos.steps_to(near) >= STRAYS.0
                    && !self.stage.sighting(pos).visible
                    && self.suits(&data.species[species], pos)
            });
            if let Some(&pos) = self.state.random.pick(&spots) {
                self.revive(species, pos);
            }
        }
    }

    /// A wounded unique may be met on a floor instead. One with a price on its head stays where the job says.
    pub(in crate::adventure) fn bring_uniques_down(&mut self) {
        let data = self.data.clone();
        for (species, _) in self.remembered() {
            if !self.state.peace
                && !self.is_wanted(species)
                && self.state.random.percent(data.rules.life.unique_follows)
                && let Some(pos) =
                    (0..8).find_map(|_| self.starting_spot(&data.species[species], self.stage.rect))
            {
                self.revive(species, pos);
            }
        }
    }
}
