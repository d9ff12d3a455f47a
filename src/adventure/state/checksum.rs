//! The digest that each line of a journal, and an older release's recording, is checked by.

use super::State;
use crate::base::Checksum;

impl State {
    /// A cheap digest of the dice, the clock, the hero and the creatures. Journals store it, so it is made of values and
    /// never of their stored form or order: a change to it would make every pending journal seem to have diverged.
    pub fn checksum(&self) -> u32 {
        let hero = &self.hero;
        let creatures = self.actors.creatures().map(|it| Checksum::default().at(it.pos()).and(it.health));
        let items = hero.pack.iter().map(|(_, it)| Checksum::default().text(it.kind.name()).and(it.count));
        Checksum::of_stream(&self.random)
            .and(self.clock.ticks().0)
            .at(self.hero_pos())
            .and(self.actors.hero().health)
            .and(hero.mana)
            .and(hero.gold)
            .and(hero.experience)
            .and(self.ending.is_some())
            .in_any_order(items)
            .in_any_order(creatures)
            .finish()
    }
}
