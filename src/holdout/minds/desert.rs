//! A citizen's day in the desert.

use super::{Mind, with_a_point};
use crate::base::{BlockPos, Dir};
use crate::data::{Bulk, Minutes, Supply, SupplyEffect, Temperament};
use crate::holdout::{Call, Command, Landmark, Seat, SeatView, ZoneNote, zones_apart};

/// What a citizen allows for each zone of the way home.
pub(super) const PACE: Minutes = Minutes(20);
/// The least time to have in hand on getting home.
const LAST_MOMENT: Minutes = Minutes(70);
/// The time that a great ruin may take.
const EXPLORING_TIME: Minutes = Minutes(150);
/// How many of the most promising zones are weighed together with the way to them.
const SHORTLIST: usize = 6;
/// What each zombie too many takes off a zone's score.
const ZOMBIE_PENALTY: i32 = 12;

/// The start of a way to a zone.
#[derive(Clone, Copy)]
struct Route {
    first_step: Dir,
    /// How many zombies too many there are along it.
    danger: i32,
}

/// A zone that a citizen might make for.
struct Candidate {
    zone: BlockPos,
    /// What it promises, zombies aside.
    score: i32,
    zombies: i32,
}

/// A crowd has usually grown since it was seen, and unknown zones are worse further out.
fn expected_zombies(view: &SeatView, zone: BlockPos, note: Option<&ZoneNote>) -> i32 {
    match note {
        Some(note) if note.zombies > 1 => i32::from(note.zombies) + i32::from(view.day - note.day + 1) / 2,
        Some(note) => note.zombies.into(),
        None => (view.distance_home(zone) + i32::from(view.day)) / 3,
    }
}

/// The safest of the shortest ways. None if the citizen is there already.
fn safest_route(view: &SeatView, goal: BlockPos, tolerance: i32) -> Option<Route> {
    let here = view.zone();
    let east = goal.x - here.x;
    let south = goal.y - here.y;
    let across = if east > 0 { Dir::E } else { Dir::W };
    let down = if south > 0 { Dir::S } else { Dir::N };
    // The least danger from each zone onward, worked back from the goal a row at a time.
    let mut dangers: Vec<Option<i32>> = vec![None; east.unsigned_abs() as usize + 2];
    for y in (0..=south.abs()).rev() {
        for x in (0..=east.abs()).rev() {
            let by_column = dangers[x as usize + 1].map(|danger| Route { first_step: across, danger });
            let by_row = dangers[x as usize].map(|danger| Route { first_step: down, danger });
            let onward = by_column.into_iter().chain(by_row).min_by_key(|route| route.danger);
            if x == 0 && y == 0 {
                return onward;
            }
            let zone = here.offset(x * east.signum(), y * south.signum());
            let excess = (expected_zombies(view, zone, view.note(zone)) - tolerance).max(0);
            dangers[x as usize] = Some(onward.map_or(0, |route| route.danger) + excess);
        }
    }
    None
}

fn follower_count(view: &SeatView) -> i32 {
    view.followers_of(view.seat).count() as i32
}

/// The zombies that a citizen is ready to walk in on.
fn zombie_tolerance(view: &SeatView) -> i32 {
    let boldness = i32::from(view.me.temperament == Temperament::Daredevil) + i32::from(view.is_armed());
    2 + boldness + 2 * follower_count(view)
}

/// What would be left of the day after walking home, with `margin` kept in hand.
pub(super) fn spare_time(view: &SeatView, margin: Minutes) -> Minutes {
    view.time_left() - margin - PACE * view.distance_home(view.zone())
}

fn can_move(view: &SeatView, supply: &Supply) -> bool {
    supply.bulk != Bulk::ForTwo || view.can_haul()
}

fn go_toward(view: &SeatView, goal: BlockPos) -> Option<Command> {
    if let Some(load) = view.me.load(&view.data).filter(|it| !can_move(view, it)) {
        return Some(Command::Give(load.id.clone()));
    }
    let dir = safest_route(view, goal, zombie_tolerance(view))?.first_step;
    with_a_point(view, if view.is_pinned { Command::Flee(dir) } else { Command::Go(dir) })
}

/// Camps instead, if the town cannot be reached or entered.
pub(super) fn go_home(view: &SeatView) -> Option<Command> {
    let camp = if view.me.today.is_camping { None } else { Some(Command::Camp) };
    let way_home = view.distance_home(view.zone());
    if view.points_in_reach() < way_home {
        camp
    } else if way_home > 0 {
        go_toward(view, view.town_zone())
    } else if view.town.gate_open {
        Some(Command::Enter)
    } else if view.is_gate_locked() {
        camp
    } else {
        with_a_point(view, Command::Gate).or(camp)
    }
}

/// Searching a buried ruin digs, which takes points that may be needed to get home.
fn can_search(view: &SeatView, points: i32) -> bool {
    let zone = view.zone();
    let would_dig = matches!(view.landmark(zone), Some(Landmark::Mound { .. })) && view.me.action_points > 0;
    zone != view.town_zone() && (!would_dig || points > view.distance_home(zone))
}

/// Picks up the best thing on the ground, dropping something worth less if the bag is full.
fn pick_up_best(view: &SeatView) -> Option<Command> {
    let on_ground = view.at_hand.as_ref()?.supplies(&view.data);
    let best = on_ground
        .filter(|it| it.worth > 0 && view.can_lift(it) && can_move(view, it))
        .max_by_key(|it| it.worth)?;
    if view.has_room() {
        return Some(Command::Take(best.id.clone()));
    }
    let carried = view.me.bag.supplies(&view.data);
    let spare = carried
        .filter(|it| !matches!(it.effect, SupplyEffect::Water | SupplyEffect::Food) && it.carried.is_empty());
    let worst = spare.min_by_key(|it| it.worth).filter(|it| it.worth < best.worth)?;
    Some(Command::Give(worst.id.clone()))
}

/// Fights while that is free or affordable, calls for help, and flees only when the day is nearly gone.
pub(super) fn break_out(view: &SeatView) -> Option<Command> {
    let can_fight = !view.me.terrified;
    let spare = spare_time(view, LAST_MOMENT);
    let cry = Call::Rescue(view.seat);
    let is_help_called =
        || view.calls().any(|(post, _)| post.is_cry_for_help() && post.zone == Some(view.zone()));
    let can_fight_unarmed = can_fight
        && view.points_in_reach() > view.distance_home(view.zone()) + 1
        && view.zombies() <= view.control + 2;
    if can_fight && view.is_armed() {
        Some(Command::Fight)
    } else if spare > Minutes::ZERO && !is_help_called() {
        Some(Command::Post(cry))
    } else if spare > view.rules().search.duration && can_search(view, view.points_in_reach()) {
        pick_up_best(view).or(Some(Command::Search))
    } else if spare > Minutes(60) {
        Some(Command::Wait(Minutes(20)))
    } else if can_fight_unarmed && spare > Minutes(-20) {
        with_a_point(view, Command::Fight)
    } else if spare > Minutes::ZERO {
        Some(Command::Wait(Minutes(10)))
    } else {
        go_home(view)
    }
}

/// Searches beside the leader, and stops following when the leader has gone or the day has.
fn keep_with(view: &SeatView, leader: Seat, may_search: bool) -> Command {
    let spare = spare_time(view, LAST_MOMENT);
    if spare < Minutes::ZERO || !view.neighbour(leader).is_here() {
        Command::Follow(None)
    } else if may_search && spare > view.rules().search.duration {
        Command::Search
    } else {
        Command::Wait(Minutes(10))
    }
}

impl Mind {
    pub(super) fn decide_in_desert(&mut self, view: &SeatView) -> Option<Command> {
        if let Some(command) = self.answer_calls(view) {
            return Some(command);
        }
        self.plan.has_been_out = true;
        if view.is_pinned {
            return break_out(view);
        }
        if let Some(command) = self.answer_scene(view).or_else(|| self.act_as_ghoul(view)) {
            return Some(command);
        }
        let here = view.zone();
        if here != view.town_zone()
            && let Some(command) = pick_up_best(view)
        {
            return Some(command);
        }
        let may_search = view.zombies() <= view.control && can_search(view, self.points_for_desert(view));
        if let Some(leader) = view.me.today.leader {
            return Some(keep_with(view, leader, may_search));
        }

        let goal = self.review_goal(view, may_search);
        let explores = self.would_explore(view, here)
            && self.points_for_desert(view) > view.distance_home(here)
            && spare_time(view, self.plan.home_by) > EXPLORING_TIME
            && view.zombies() <= 2
            && follower_count(view) == 0;
        if goal == view.town_zone() {
            go_home(view)
        } else if explores {
            with_a_point(view, Command::Explore)
        } else if goal == here {
            Some(Command::Search)
        } else {
            go_toward(view, goal)
        }
    }

    /// Whoever minds the gate keeps a point back, to shut it with.
    pub(super) fn points_for_desert(&self, view: &SeatView) -> i32 {
        view.points_in_reach() - i32::from(self.plan.minds_the_gate)
    }

    /// Keeps the plan's goal, turns for home, or chooses another.
    fn review_goal(&mut self, view: &SeatView, may_search: bool) -> BlockPos {
        let here = view.zone();
        let home = view.town_zone();
        let has_finds = view.note(here).is_some_and(|note| !note.searched_out);
        let could_swap_scrap = has_finds && view.carries(SupplyEffect::Scrap);
        let is_laden = !view.has_room() && !could_swap_scrap;
        let is_rescuing = || {
            self.plan.goal.is_some_and(|goal| goal != here)
                && view.calls().any(|(post, _)| post.seat == view.seat && post.zone == self.plan.goal)
        };
        let spare = spare_time(view, self.plan.home_by);
        let is_done_searching = here != home && (is_laden || spare < view.rules().search.duration);
        let is_worth_keeping = |&goal: &BlockPos| {
            let is_in_reach =
                self.points_for_desert(view) >= zones_apart(here, goal) + view.distance_home(goal);
            goal == home || (is_in_reach && (goal != here || (may_search && has_finds)))
        };

        let goal = if spare < Minutes::ZERO || (is_done_searching && !is_rescuing()) {
            home
        } else if let Some(goal) = self.plan.goal.filter(is_worth_keeping) {
            goal
        } else {
            self.choose_goal(view, may_search).unwrap_or(home)
        };
        self.plan.goal = Some(goal);
        goal
    }

    fn would_explore(&self, view: &SeatView, zone: BlockPos) -> bool {
        matches!(view.me.temperament, Temperament::Daredevil | Temperament::Scavenger)
            && view.landmark(zone) == Some(&Landmark::GreatRuin)
            && !(view.me.wounded || view.me.terrified || self.emptied_ruins.contains(&zone))
    }

    /// The most promising zone that there are points to reach and come home from.
    fn choose_goal(&mut self, view: &SeatView, may_stay: bool) -> Option<BlockPos> {
        let here = view.zone();
        let points = self.points_for_desert(view);
        // Blueprints lie where nobody has been, and only the bold or the well escorted look there.
        let roams = view.me.temperament == Temperament::Daredevil || follower_count(view) > 1;
        let mut candidates = Vec::new();
        for zone in here.around(points / 2 + 1) {
            let way_there = zones_apart(here, zone);
            let way_home = view.distance_home(zone);
            let spare_points = points - way_there - way_home;
            if spare_points < 0 || way_home == 0 || (zone == here && !may_stay) || !view.bounds.contains(zone)
            {
                continue;
            }
            let note = view.note(zone);
            let promise = match note {
                Some(note) => self.promise_of(view, zone, note, spare_points, roams),
                None if roams => 20 + 2 * way_home.min(5),
                None => 20,
            };
            let score = promise - way_there + self.random.between(0, 6);
            candidates.push(Candidate { zone, score, zombies: expected_zombies(view, zone, note) });
        }
        let tolerance = zombie_tolerance(view);
        candidates.sort_by_key(|it| ZOMBIE_PENALTY * (it.zombies - tolerance).max(0) - it.score);
        let danger_on_way = |zone| safest_route(view, zone, tolerance).map_or(0, |route| route.danger);
        let best = candidates
            .iter()
            .take(SHORTLIST)
            .max_by_key(|it| it.score - ZOMBIE_PENALTY * danger_on_way(it.zone));
        best.map(|it| it.zone)
    }

    /// What a zone that has been seen promises, on a scale where an unknown one promises 20.
    fn promise_of(
        &self,
        view: &SeatView,
        zone: BlockPos,
        note: &ZoneNote,
        spare_points: i32,
        roams: bool,
    ) -> i32 {
        let on_ground = 2 * i32::from(note.ground_items.min(3)) + if note.has_soul { 14 } else { 0 };
        if note.searched_out {
            return on_ground;
        }
        let in_ruin = match note.landmark {
            Some(Landmark::Ruin(_)) => 12,
            Some(Landmark::Mound { digs }) if spare_points >= digs.into() || roams => 8,
            Some(Landmark::GreatRuin) if spare_points > 0 && self.would_explore(view, zone) => 14,
            _ => 0,
        };
        on_ground + 20 + in_ruin
    }
}
