//! The digest that each line of a journal, and an older release's recording, is checked by.

use super::State;
use crate::base::Checksum;

impl State {
    /// A cheap digest of the dice, the clock, the stores and the citizens. Journals store it, so it is made of values
    /// and never of their stored form: a change to it would make every pending journal seem to have diverged.
    pub fn checksum(&self) -> u32 {
        let mut sum = Checksum::of_stream(&self.random)
            .and(self.day)
            .and(u16::from(self.time.since_midnight()))
            .and(self.town.well)
            .and(self.town.bank.len() as u64);
        for citizen in &self.citizens {
            sum = sum.at(citizen.pos).and(citizen.action_points).and(citizen.bag.len() as u64);
            sum = sum.and(citizen.death.is_some());
        }
        sum.finish()
    }
}
