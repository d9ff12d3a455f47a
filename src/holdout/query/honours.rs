//! The distinctions that a citizen has earned.

use super::Query;
use crate::data::{Distinction, Merit, Tally};
use crate::holdout::Seat;

impl<'a> Query<'a> {
    fn tally(self, seat: Seat, tally: Tally) -> u32 {
        let citizen = &self.state[seat];
        match tally {
            Tally::Nights => citizen.own_nights(self.state.day).into(),
            Tally::Score => citizen.score(self.data, self.state.day),
            Tally::House => citizen.house.into(),
            _ => citizen.life.tallies.get(&tally).copied().unwrap_or(0),
        }
    }

    fn has_merit(self, seat: Seat, merit: &Merit) -> bool {
        let state = self.state;
        let citizen = &state[seat];
        match *merit {
            Merit::AtLeast(tally, count) => self.tally(seat, tally) >= count,
            Merit::AtMost(tally, count) => self.tally(seat, tally) <= count,
            Merit::DiedOf(ref cause) => citizen.death.is_some_and(|death| death.cause.id() == cause),
            Merit::FirstToDie => citizen.death.is_some_and(|own| {
                state.citizens.iter().filter_map(|it| it.death).all(|death| death.day >= own.day)
            }),
            Merit::LastStanding => state.living_count() == 0,
            Merit::Shunned => citizen.is_shunned(self.rules()),
            Merit::Ghoul => citizen.is_ghoul(),
            Merit::Dependent => citizen.vices.is_dependent,
            Merit::Officer => state.town.officers.contains(seat),
        }
    }

    /// As they stand at the moment when the citizen's stay ends, in the table's order.
    pub fn distinctions(self, seat: Seat) -> impl Iterator<Item = &'a Distinction> {
        let all = self.data.holdout.distinctions.iter().map(|(_, distinction)| distinction);
        all.filter(move |it| it.when.iter().all(|merit| self.has_merit(seat, merit)))
    }
}
