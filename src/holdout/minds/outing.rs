//! A citizen's day in the desert.

use super::{Mind, refill};
use crate::base::{BlockPos, Dir};
use crate::data::{Does, Gift, Temperament};
use crate::holdout::forum::has_said;
use crate::holdout::founding::distance;

use crate::holdout::view::Landmark;
use crate::holdout::{Call, Command, View};

/// Minutes allowed for each zone of the way home, and to spare when the only way home is to flee.
const PACE: i32 = 20;
const LAST_MOMENT: i32 = 70;
/// The minutes that a great ruin may take, and how many zones are weighed with the way to them.
const DELVING: i32 = 150;
const SHORTLIST: usize = 6;

/// A crowd has usually grown since it was seen, and unknown zones are worse further out.
fn expected_zombies(view: View, zone: BlockPos) -> i32 {
    view.note(zone).map_or((view.distance_home(zone) + i32::from(view.day)) / 3, |it| {
        i32::from(it.zombies) + if it.zombies > 1 { i32::from(view.day - it.day + 1) / 2 } else { 0 }
    })
}

/// The first step of the safest of the shortest ways, and how many zombies too many there are along it.
fn way(view: View, goal: BlockPos, nerve: i32) -> Option<(i32, Dir)> {
    let here = view.zone();
    let (east, south) = (goal.x - here.x, goal.y - here.y);
    let (across, down) = (if east > 0 { Dir::E } else { Dir::W }, if south > 0 { Dir::S } else { Dir::N });
    // Worked back from the goal, a row at a time.
    let mut row: Vec<Option<i32>> = vec![None; east.unsigned_abs() as usize + 2];
    for y in (0..=south.abs()).rev() {
        for x in (0..=east.abs()).rev() {
            let onward = [row[x as usize + 1].map(|it| (it, across)), row[x as usize].map(|it| (it, down))];
            let onward = onward.into_iter().flatten().min_by_key(|&(danger, _)| danger);
            if (x, y) == (0, 0) {
                return onward;
            }
            let zombies = expected_zombies(view, here.offset(x * east.signum(), y * south.signum()));
            row[x as usize] = Some(onward.map_or(0, |(danger, _)| danger) + (zombies - nerve).max(0));
        }
    }
    None
}

fn is_armed(view: View) -> bool {
    view.me.bag.find(view.data, |it| matches!(it, Does::Weapon(..))).is_some()
}

fn followers(view: View) -> i32 {
    view.roll().filter(|it| it.leader == Some(view.seat)).count() as i32
}

/// The zombies that one is ready to walk in on.
fn nerve(view: View) -> i32 {
    let boldness = i32::from(view.me.temperament == Temperament::Daredevil) + i32::from(is_armed(view));
    2 + boldness + 2 * followers(view)
}

fn go(view: View, goal: BlockPos) -> Option<Command> {
    match way(view, goal, nerve(view))? {
        _ if view.me.points == 0 => refill(view),
        (_, dir) if view.is_pinned() => Some(Command::Flee(dir)),
        (_, dir) => Some(Command::Go(dir)),
    }
}

/// Or camps, if the town cannot be reached.
fn head_home(view: View) -> Option<Command> {
    let (me, home, left) = (view.me, view.centre(), view.rules.day.1 - view.minute);
    let camp = (!me.today.camps).then_some(Command::Camp);
    match view.zone() == home {
        false if view.points_in_reach() < view.distance_home(view.zone()) => camp,
        false => go(view, home),
        true if view.town.gate_open => Some(Command::Enter),
        true if left <= view.rules.locked_for && view.has(Gift::PortalLock) => camp,
        true if me.points > 0 => Some(Command::Gate),
        true => refill(view).or(camp),
    }
}

/// Searching a buried ruin digs, which takes points that may be needed to get home.
fn can_search(view: View) -> bool {
    let digs = matches!(view.landmark(view.zone()), Some(Landmark::Mound(_))) && view.me.points > 0;
    view.zone() != view.centre() && (!digs || view.points_in_reach() > view.distance_home(view.zone()))
}

fn trade_up(view: View) -> Option<Command> {
    let supplies = &view.data.holdout.supplies;
    let best =
        view.at_hand()?.iter().map(|id| &supplies[id]).filter(|it| it.worth > 0).max_by_key(|it| it.worth)?;
    let spare = view
        .me
        .bag
        .iter()
        .map(|id| &supplies[id])
        .filter(|it| !matches!(it.does, Does::Water | Does::Food))
        .min_by_key(|it| it.worth);
    if view.me.bag.len() < view.rules.bag {
        Some(Command::Take(best.id.clone()))
    } else {
        spare.filter(|it| it.worth < best.worth).map(|it| Command::Give(it.id.clone()))
    }
}

impl Mind {
    fn would_delve(&self, view: View, zone: BlockPos) -> bool {
        matches!(view.landmark(zone), Some(Landmark::GreatRuin))
            && matches!(view.me.temperament, Temperament::Daredevil | Temperament::Scavenger)
            && !(view.me.wounded || view.me.terrified || self.plundered.contains(&zone))
    }

    /// The most promising zone that there are points to reach and come home from.
    fn choose_goal(&mut self, view: View, may_stay: bool) -> Option<BlockPos> {
        let (here, points, nerve) = (view.zone(), view.points_in_reach(), nerve(view));
        // Blueprints lie where nobody has been, and only the bold or the well escorted look there.
        let roams = view.me.temperament == Temperament::Daredevil || followers(view) > 1;
        let mut scored = Vec::new();
        for zone in here.around(points / 2 + 1).filter(|&zone| view.holds(zone) && zone != view.centre()) {
            let (far, note) = (view.distance_home(zone), view.note(zone));
            let spare = points - distance(here, zone) - far;
            if spare < 0 || (zone == here && !may_stay) {
                continue;
            }
            let ruin = match view.landmark(zone) {
                Some(Landmark::Ruin(_)) => 12,
                Some(Landmark::Mound(sand)) if spare >= sand.into() || roams => 8,
                Some(Landmark::GreatRuin) if spare > 0 && self.would_delve(view, zone) => 14,
                _ => 0,
            };
            let finds = note.map_or(20 + if roams { 2 * far.min(5) } else { 0 }, |it| {
                let lying = 2 * i32::from(it.lying.min(3)) + 14 * i32::from(it.has_soul);
                lying + if it.searched_out { 0 } else { 20 + ruin }
            });
            scored.push((finds - distance(here, zone) + self.random.between(0, 6), zone));
        }
        let crowd = |zone| 12 * (expected_zombies(view, zone) - nerve).max(0);
        scored.sort_by_cached_key(|&(promise, zone)| crowd(zone) - promise);
        let with_way =
            |&&(promise, zone): &&(i32, BlockPos)| promise - 12 * way(view, zone, nerve).map_or(0, |it| it.0);
        scored.iter().take(SHORTLIST).max_by_key(with_way).map(|&(_, zone)| zone)
    }

    /// Fights while that is free or affordable, calls for help, and flees only when the day is nearly gone.
    fn break_out(&self, view: View, away: i32, left: i32) -> Option<Command> {
        let (me, call, (control, zombies)) = (view.me, Call::Rescue(view.seat), view.control());
        let spare = left - LAST_MOMENT - PACE * away;
        let can_punch = view.points_in_reach() > away + 1 && zombies <= control + 2;
        let is_known = || {
            view.calls()
                .any(|(post, call)| post.zone == Some(view.zone()) && *call == Call::Rescue(post.seat))
        };
        match () {
            () if !me.terrified && is_armed(view) => Some(Command::Fight),
            () if spare > 0 && !is_known() && !has_said(view, &call) => Some(Command::Post(call)),
            () if spare > view.rules.search.1.into() && can_search(view) => {
                trade_up(view).or(Some(Command::Search))
            }
            () if spare > 60 => Some(Command::Wait(20)),
            () if !me.terrified && can_punch && spare > -20 => {
                if me.points > 0 {
                    Some(Command::Fight)
                } else {
                    refill(view)
                }
            }
            () if spare > 0 => Some(Command::Wait(10)),
            () => head_home(view),
        }
    }

    pub(super) fn outside(&mut self, view: View) -> Option<Command> {
        if let answer @ Some(_) = self.read_forum(view) {
            return answer;
        }
        self.plan.has_been_out = true;
        let (me, here, home) = (view.me, view.zone(), view.centre());
        let (away, left) = (view.distance_home(here), i32::from(view.rules.day.1 - view.minute));
        let (control, zombies) = view.control();
        if view.is_pinned() {
            return self.break_out(view, away, left);
        } else if let command @ Some(_) = trade_up(view).filter(|_| here != home) {
            return command;
        }
        let (may_stay, search) = (zombies <= control && can_search(view), i32::from(view.rules.search.1));
        if let Some(leader) = me.today.leader {
            let spare = left - LAST_MOMENT - PACE * away;
            return Some(match () {
                () if spare < 0 || view.neighbour(leader).pos.is_none() => Command::Follow(None),
                () if may_stay && spare > search => Command::Search,
                () => Command::Wait(10),
            });
        }
        let has_finds = view.note(here).is_some_and(|it| !it.searched_out);
        let is_laden = me.bag.len() >= view.rules.bag
            && me.bag.find(view.data, |it| it == Does::Scrap && has_finds).is_none();
        let is_rescuing =
            || view.calls().any(|(post, _)| post.seat == view.seat && post.zone == self.plan.goal);
        let is_bound = self.plan.goal.is_some_and(|it| it != here) && is_rescuing();
        let spare = left - self.plan.home_by - PACE * away;
        if spare < 0 || (!is_bound && here != home && (is_laden || spare < search)) {
            self.plan.goal = Some(home);
        }
        let is_out_of_reach = |goal| view.points_in_reach() < distance(here, goal) + view.distance_home(goal);
        if self.plan.goal.is_none_or(|goal| {
            goal != home && (is_out_of_reach(goal) || (goal == here && !(may_stay && has_finds)))
        }) {
            self.plan.goal = self.choose_goal(view, may_stay).or(Some(home));
        }
        let delves =
            self.would_delve(view, here) && view.points_in_reach() > away && spare > DELVING && zombies <= 2;
        match self.plan.goal? {
            goal if goal == home => head_home(view),
            _ if delves && followers(view) == 0 => {
                if me.points > 0 {
                    Some(Command::Explore)
                } else {
                    refill(view)
                }
            }
            goal if goal == here => Some(Command::Search),
            goal => go(view, goal),
        }
    }
}
