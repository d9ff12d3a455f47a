//! Which events and scenes fit a town as it is.

use super::Query;
use crate::data::{Circumstance, TimeOfDay};
use crate::holdout::life::Encounter;
use crate::holdout::{Pace, Place, Seat, Thirst};

impl Query<'_> {
    /// Those of a citizen hold only if `seat` names one.
    pub fn holds(self, circumstance: &Circumstance, seat: Option<Seat>) -> bool {
        let Query { data, state } = self;
        let town = &state.town;
        let holdout = &data.holdout;
        let rations_each = || town.well as f32 / state.living_count().max(1) as f32;
        let stands = |name| holdout.constructions.named(name).and_then(|id| town.site(id)).map(|it| it.built);
        let zone = seat.map(|seat| state.zone_of(seat));
        let last_night = state.nights.last();
        match *circumstance {
            Circumstance::FromDay(day) => state.day >= day,
            Circumstance::UntilDay(day) => state.day <= day,
            Circumstance::WellBelow(days) => rations_each() < days,
            Circumstance::WellAbove(days) => rations_each() > days,
            Circumstance::MoraleBelow(morale) => town.affairs.morale < morale,
            Circumstance::MoraleAbove(morale) => town.affairs.morale > morale,
            Circumstance::Built(ref name) => stands(name) == Some(true),
            Circumstance::Unbuilt(ref name) => stands(name) == Some(false),
            Circumstance::Banked(ref name, count) => {
                holdout.supplies.named(name).is_some_and(|id| town.bank.count(id) >= count)
            }
            Circumstance::Trait(ref name) => town.affairs.town_trait.as_deref() == Some(name.as_str()),
            Circumstance::AliveBelow(count) => state.living_count() < count,
            Circumstance::Mourning(count) => {
                let deaths = state.citizens.iter().filter_map(|it| it.death);
                deaths.filter(|death| death.day + 1 == state.day).count() >= count.into()
            }
            Circumstance::Breached => last_night.is_some_and(|night| night.attack > night.defence),
            Circumstance::Held => last_night.is_some_and(|night| night.attack <= night.defence),
            Circumstance::Rained => last_night.is_some_and(|night| night.rain > 0),
            Circumstance::Short => self.defence().total() < self.attack_range().least,
            Circumstance::GhoulAbout => !town.affairs.clues.is_empty(),
            Circumstance::Distance(zones) => {
                zone.is_some_and(|it| state.bounds.distance_home(it) >= zones.into())
            }
            Circumstance::ZombiesHere(count) => zone.is_some_and(|it| state[it].zombies >= count.into()),
            Circumstance::PickedOver => zone.is_some_and(|it| state[it].is_searched_out()),
            Circumstance::Leading(count) => seat.is_some_and(|it| state.followers(it).len() >= count.into()),
            Circumstance::Alone => seat.is_some_and(|it| !state.has_company(it)),
            Circumstance::InTown => seat.is_some_and(|it| state[it].is_in_town()),
            Circumstance::Shunned => seat.is_some_and(|it| state[it].is_shunned(self.rules())),
            Circumstance::Ailing => seat.is_some_and(|it| state[it].is_hurt()),
            Circumstance::Thirsty => seat.is_some_and(|it| state[it].thirst != Thirst::Quenched),
        }
    }

    /// What a citizen's last search ended in, or else the scene of the ruin where they stand.
    pub fn encounter(self, seat: Seat) -> Option<Encounter> {
        let citizen = &self.state[seat];
        let Place::Desert(zone) = citizen.place else { return None };
        if let Some(encounter) = &citizen.life.encounter {
            return Some(encounter.clone());
        }
        let zone = &self.state[zone];
        let holdout = &self.data.holdout;
        let scene = holdout.scenes.named(holdout.ruins[zone.ruin.as_ref()?].scene.as_ref()?)?;
        let tries = zone.tried_by.len();
        (zone.buried == 0 && !zone.tried_by.contains(seat) && tries < holdout.life.ruin_tries).then(|| {
            Encounter {
                scene: holdout.scenes[scene].id.clone(),
                follower: self.state.followers(seat).first().copied(),
                earlier_tries: Some(tries as u8),
            }
        })
    }

    /// Who is at a person's door, while they are in town to answer it.
    pub fn caller(self, seat: Seat) -> Option<Encounter> {
        let citizen = &self.state[seat];
        let is_at_home = citizen.is_alive() && citizen.is_in_town() && !self.state.is_under_attack();
        let caller = citizen.life.caller.as_ref().filter(|_| is_at_home)?;
        let is_too_late =
            self.data.holdout.scenes.get(&caller.scene)?.is_for_the_ailing() && !citizen.is_hurt();
        (self.state[caller.follower?].is_alive() && !is_too_late).then(|| caller.clone())
    }

    /// When the day's vote closes. A slow town's people come at any hour, so there it stays open until the attack.
    pub fn poll_closes(self) -> TimeOfDay {
        let day = &self.rules().day;
        if self.state.has_pace(Pace::Slow) {
            day.attack
        } else {
            self.data.holdout.life.events.closes.clamp(day.dawn, day.attack)
        }
    }
}
