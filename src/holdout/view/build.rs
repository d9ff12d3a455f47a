//! The one function through which knowledge leaves the game.
//!
//! No struct here is filled in with `..`, so a new field of the state is hidden until somebody decides to show it.

use super::{Knowledge, MazeView, Neighbour, RoomView, SeatView};
use crate::base::BlockPos;
use crate::data::{Factor, Factors};
use crate::holdout::generator::layout::RuinShape;
use crate::holdout::life::Vices;
use crate::holdout::query::Query;
use crate::holdout::{Citizen, Game, Landmark, Pace, Place, Seat, SeatSet, State};

pub fn build(game: &Game, seat: Seat) -> SeatView {
    let Game { data, state, names, .. } = game;
    let query = Query { data, state };
    let me = &state[seat];
    let zone = state.zone_of(seat);
    let roll = state.seats().zip(&state.citizens);
    let town_factors = query.town_factors();
    let factors = query.factors_with(town_factors, me);
    let control = query.control_with(&town_factors, zone);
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
        is_job_done: state.is_job_done(),
        is_over: state.is_over(),
        sharing: state.sharing,

        me: own_citizen(me),
        roll: roll
            .map(|(other, them)| neighbour(query, &town_factors, (seat, me.place), other, them))
            .collect(),
        names: names.clone(),
        alive: state.living_count(),
        trusted_by: me.is_person().then(|| query.trusted_by(seat)),

        town: state.town.clone(),
        nights: state.nights.clone(),
        defence: query.defence_with(&town_factors),
        attack_strength: state.charter.attack,
        estimate: query.estimate(),
        sighted: query.sighted_sides(),
        poll_closes: query.poll_closes(),
        factors,

        here: query.note(zone),
        nearby_landmarks: nearby_landmarks(query, zone),
        control,
        is_pinned: query.is_pinned_by(seat, || control),
        camping_chance: query.camping_chance(seat, &factors),
        at_hand: query.at_hand(seat).cloned(),
        rooms: rooms(state, me),
        maze: maze(query, me, &factors),
        encounter: query.encounter(seat),
        caller: query.caller(seat),
    };
    SeatView { data: data.clone(), knowledge }
}

fn own_citizen(me: &Citizen) -> Citizen {
    Citizen {
        // Nobody knows who saw them, and the mind's random stream would give the seed away.
        witnesses: SeatSet::default(),
        crime: None,
        mind: None,
        vices: Vices { is_poisoned: false, ..me.vices },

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
        life: me.life.clone(),
        ties: me.ties,
        fatigue: me.fatigue,
    }
}

/// The citizen in `seat`, as `observer` sees them from `place`.
fn neighbour(
    query: Query,
    town_factors: &Factors,
    (observer, place): (Seat, Place),
    seat: Seat,
    them: &Citizen,
) -> Neighbour {
    let Query { data, state } = query;
    let rules = &data.holdout.rules;
    let is_brisk = state.has_pace(Pace::Brisk);
    let is_here = them.place == place && them.is_alive();
    Neighbour {
        seat,
        controller: them.controller,
        profession: them.profession.filter(|_| them.tenant.is_some()),
        is_ready: them.today.is_ready,
        is_ahead: is_brisk && them.is_person() && them.busy_until > state.time + data.sharing.lead,
        deed: them.tenant.as_ref().and_then(|tenant| tenant.deed),
        face: them.face,
        temperament: them.seeming_temperament(),
        death: them.death,
        is_inside: them.is_in_town(),
        is_hurt: them.is_hurt(),
        is_shunned: them.is_shunned(rules),
        post: them.today.is_on_watch.then_some(them.today.post),
        house: them.house,
        given: them.given,
        taken: them.taken,
        complaints: them.complaints.len() as u8,
        standing: them.standing(),
        leader: them.today.leader,
        pos: is_here.then_some(them.pos),
        looks_terrified: is_here && them.terrified,
        seen_at_crime: them.witnesses.contains(observer),
        complained_of: them.complaints.contains(observer),
        sway: if them.is_person() { query.factors_with(*town_factors, them)[Factor::Sway] } else { 0 },
        nights: them.own_nights(state.day),
        score: them.score(data, state.day),
        withdrawn: them.today.withdrawn,
        choice: them.today.choice,
        upgrade: them.today.upgrade,
        friend: them.ties.friend,
        enemy: them.ties.grudges.first(),
        is_fond: them.friend_of.contains(observer),
        was_ghoul: state.town.fell_on.is_some() && !them.is_alive() && them.is_ghoul(),
        is_resentful: them.ties.grudges.contains(observer),
    }
}

fn nearby_landmarks(query: Query, here: BlockPos) -> [Option<Landmark>; 9] {
    std::array::from_fn(|index| {
        let zone = here.offset(index as i32 % 3 - 1, index as i32 / 3 - 1);
        if query.state.bounds.contains(zone) { query.landmark(zone) } else { None }
    })
}

fn rooms(state: &State, me: &Citizen) -> Vec<RoomView> {
    let Place::Ruin(zone) = me.place else { return Vec::new() };
    let survey = me.life.survey.as_ref().filter(|_| state[zone].maze.is_some());
    let is_seen = |pos| survey.is_none_or(|it| it.seen.contains(pos));
    let rooms = state[zone].rooms.iter().enumerate();
    rooms
        .map(|(index, room)| RoomView {
            locked: room.locked && is_seen(RuinShape::Maze.room_door(index)),
            has_loot: !room.loot.is_empty() && is_seen(RuinShape::Maze.room_door(index)),
        })
        .collect()
}

fn maze(query: Query, me: &Citizen, factors: &Factors) -> Option<MazeView> {
    let maze = query.maze(me.place)?;
    let sight = query.sight(factors);
    let near = maze.flood(me.pos, sight.max(query.data.holdout.life.maze.hearing.into()));
    let lit: Vec<_> = near.iter().filter(|(_, steps)| *steps <= sight).map(|(pos, _)| *pos).collect();
    let (zombies, heard): (Vec<_>, Vec<_>) = near
        .iter()
        .map(|(pos, _)| *pos)
        .filter(|pos| maze.zombies.contains(pos))
        .partition(|pos| lit.contains(pos));
    Some(MazeView { lit, zombies, heard: heard.len() as u8 })
}
