//! The one function through which knowledge leaves the game.
//!
//! No struct here is filled in with `..`, so a new field of the state is hidden until somebody decides to show it.

use super::{Knowledge, Neighbour, RoomView, SeatView};
use crate::base::BlockPos;
use crate::data::Temperament;
use crate::holdout::query::Query;
use crate::holdout::{Citizen, Game, Landmark, Pace, Place, Seat, SeatSet, State};

pub fn build(game: &Game, seat: Seat) -> SeatView {
    let Game { data, state, names, .. } = game;
    let query = Query { data, state };
    let me = &state[seat];
    let zone = state.zone_of(seat);
    let alive = state.living_count();
    let is_job_done = state.is_job_done();
    let roll = state.seats().zip(&state.citizens);
    let knowledge = Knowledge {
        revision: state.commands,
        seat,
        kind: state.charter.kind,
        generator: state.charter.generator,
        theme: state.charter.theme,
        bounds: state.bounds,
        day: state.day,
        time: state.time,
        nights_agreed: state.nights_agreed,
        is_job_done,
        is_over: is_job_done || alive == 0,
        sharing: state.sharing,

        me: own_citizen(me),
        roll: roll.map(|(other, them)| neighbour(query, seat, me.place, other, them)).collect(),
        names: names.clone(),
        alive,
        trusted_by: me.is_person().then(|| query.trusted_by(seat)),

        town: state.town.clone(),
        nights: state.nights.clone(),
        defence: query.defence(),
        usual_attack: query.attack_range(),
        estimate: query.estimate(),

        here: query.note(zone),
        nearby_landmarks: nearby_landmarks(query, zone),
        control: query.control(zone),
        is_pinned: query.is_pinned(seat),
        camping_chance: query.camping_chance(seat),
        at_hand: query.at_hand(seat).cloned(),
        rooms: rooms(state, me.place),
    };
    SeatView { data: data.clone(), knowledge }
}

fn own_citizen(me: &Citizen) -> Citizen {
    Citizen {
        // Nobody knows who saw them, and the mind's random stream would give the seed away.
        witnesses: SeatSet::default(),
        mind: None,

        name: me.name.clone(),
        face: me.face,
        temperament: me.temperament,
        profession: me.profession,
        soul_points: me.soul_points,
        place: me.place,
        pos: me.pos,
        action_points: me.action_points,
        bag: me.bag.clone(),
        chest: me.chest.clone(),
        house: me.house,
        thirst: me.thirst,
        wounded: me.wounded,
        infected: me.infected,
        terrified: me.terrified,
        ghoul_hunger: me.ghoul_hunger,
        death: me.death,
        nights_camped: me.nights_camped,
        nights_watched: me.nights_watched,
        today: me.today,
        given: me.given,
        taken: me.taken,
        complaints: me.complaints,
        friend_of: me.friend_of,
        notes: me.notes.clone(),
        busy_until: me.busy_until,
        controller: me.controller,
        tenant: me.tenant.clone(),
    }
}

/// The citizen in `seat`, as `viewer` sees them from `place`.
fn neighbour(query: Query, viewer: Seat, place: Place, seat: Seat, them: &Citizen) -> Neighbour {
    let Query { data, state } = query;
    let rules = &data.holdout.rules;
    let is_brisk = state.sharing.is_some_and(|it| it.terms.pace == Pace::Brisk);
    let is_here = them.place == place && them.is_alive();
    Neighbour {
        seat,
        controller: them.controller,
        profession: them.profession.filter(|_| them.tenant.is_some()),
        is_ready: them.today.is_ready,
        is_ahead: is_brisk && them.is_person() && them.busy_until > state.time + data.sharing.lead,
        deed: them.tenant.as_ref().and_then(|tenant| tenant.deed),
        face: them.face,
        temperament: match them.temperament {
            Temperament::Thief => Temperament::Hoarder,
            honest => honest,
        },
        death: them.death,
        is_inside: them.is_in_town(),
        is_hurt: them.wounded || them.infected,
        is_shunned: them.is_shunned(rules),
        is_on_watch: them.today.is_on_watch,
        house: them.house,
        given: them.given,
        taken: them.taken,
        complaints: them.complaints.len() as u8,
        standing: them.standing(),
        leader: them.today.leader,
        pos: is_here.then_some(them.pos),
        looks_terrified: is_here && them.terrified,
        seen_at_crime: them.witnesses.contains(viewer),
        complained_of: them.complaints.contains(viewer),
    }
}

fn nearby_landmarks(query: Query, here: BlockPos) -> [Option<Landmark>; 9] {
    std::array::from_fn(|index| {
        let zone = here.offset(index as i32 % 3 - 1, index as i32 / 3 - 1);
        if query.state.bounds.contains(zone) { query.landmark(zone) } else { None }
    })
}

fn rooms(state: &State, place: Place) -> Vec<RoomView> {
    let Place::Ruin(zone) = place else { return Vec::new() };
    state[zone]
        .rooms
        .iter()
        .map(|room| RoomView { locked: room.locked, has_loot: !room.loot.is_empty() })
        .collect()
}
