//! What generator 2 adds to a town: a plan, a trait, a face for everyone, and people who remember the founder.

use crate::data::GameData;
use crate::holdout::{Arrival, Seat, SeatSet, State};

pub fn give(data: &GameData, arrival: &Arrival, state: &mut State) {
    let holdout = &data.holdout;
    let mut random = arrival.charter.seed.part("character").stream();
    let plans: Vec<_> = holdout.plans.iter().map(|(_, plan)| plan).collect();
    let traits: Vec<_> = holdout.traits.iter().map(|(_, it)| it).collect();
    let town_trait = random.pick(&traits).copied();
    state.town.affairs.plan = random.pick(&plans).map(|plan| plan.id.clone());
    state.town.affairs.town_trait = town_trait.map(|it| it.id.clone());

    let mut strangers: Vec<Seat> = state.seats().skip(1 + arrival.friends.len()).collect();
    if let Some((temperament, count)) = town_trait.and_then(|it| it.people) {
        let mut others: Vec<Seat> = strangers.clone();
        others.retain(|&seat| state[seat].temperament != temperament);
        random.shuffle(&mut others);
        for seat in others.into_iter().take(count.into()) {
            state[seat].temperament = temperament;
        }
    }

    for acquaintance in &arrival.past.acquaintances {
        let known = &acquaintance.citizen;
        let namesake = state.seats().find(|&seat| *state[seat].name == known.name);
        // A Mayor's names are left alone.
        let spare = strangers.last().copied().filter(|seat| seat.index() > arrival.charter.citizens.len());
        let Some(seat) = namesake.or(spare).filter(|&seat| seat != Seat::FOUNDER) else { continue };
        strangers.retain(|&it| it != seat);
        let citizen = &mut state[seat];
        citizen.name = known.name.clone().into();
        citizen.face = known.face;
        citizen.temperament = known.temperament;
        citizen.life.met_in = Some(acquaintance.town.clone());
        let founder = SeatSet::of(Seat::FOUNDER);
        if acquaintance.is_enemy {
            citizen.ties.grudges = founder;
        } else {
            citizen.friend_of = founder;
        }
    }

    let looks = data.sprites[&data.kit.citizen].len().clamp(1, u8::MAX.into()) as u8;
    let mut faces: Vec<u8> = (0..looks).collect();
    faces.retain(|face| {
        state.seats().all(|seat| strangers.contains(&seat) || state[seat].face % looks != *face)
    });
    random.shuffle(&mut faces);
    for (seat, face) in strangers.into_iter().zip(faces) {
        state[seat].face = face;
    }
}
