//! A citizen's day in the desert.

use super::{Mind, budget, refill};
use crate::base::{BlockPos, Dir};
use crate::data::{Does, Temperament};
use crate::holdout::founding::distance;
use crate::holdout::view::Landmark;
use crate::holdout::{Call, Command, View};

/// Minutes allowed for each zone of the way home, and to spare before the attack.
const PACE: i32 = 20;
const MARGIN: i32 = 130;

/// By the side that has the fewest zombies known.
fn toward(view: View, goal: BlockPos) -> Option<Dir> {
    let (here, crowd) = (view.zone(), |zone| view.note(zone).map_or(1, |note| note.zombies));
    Dir::CARDINAL
        .into_iter()
        .filter(|&dir| distance(here.step(dir), goal) < distance(here, goal))
        .min_by_key(|&dir| crowd(here.step(dir)))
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
    /// The most promising zone that there are points to reach and come home from.
    fn choose_goal(&mut self, view: View, party: i32) -> Option<BlockPos> {
        let (here, points, nerve) = (
            view.zone(),
            budget(view),
            if view.me.temperament == Temperament::Daredevil { 4 } else { 2 } + 2 * party,
        );
        let in_reach = here.around(points / 2 + 1).filter(|&zone| {
            view.holds(zone)
                && zone != view.centre()
                && distance(here, zone) + view.distance_home(zone) <= points
        });
        let promise = |zone: BlockPos| {
            let ruin = if matches!(view.landmark(zone), Some(Landmark::Ruin(_) | Landmark::Mound(_))) {
                3
            } else {
                0
            };
            let (finds, zombies) = view.note(zone).map_or((5, view.distance_home(zone) / 2), |it| {
                (if it.searched_out { 0 } else { 5 + ruin } + i32::from(it.lying.min(3)), it.zombies.into())
            });
            4 * finds - 8 * (zombies - nerve).max(0) - distance(here, zone)
        };
        let scored: Vec<_> = in_reach.map(|zone| (promise(zone) + self.random.between(0, 6), zone)).collect();
        scored.into_iter().max().map(|(_, zone)| zone)
    }

    pub(super) fn outside(&mut self, view: View) -> Option<Command> {
        let (me, here, home) = (view.me, view.zone(), view.centre());
        let (away, left) = (view.distance_home(here), i32::from(view.rules.day.1 - view.minute));
        let is_late = left < MARGIN + PACE * away;
        let was_out = std::mem::replace(&mut self.plan.has_been_out, true);
        let go = |goal, flees: bool| match toward(view, goal)? {
            _ if me.points == 0 => refill(view),
            dir => Some(if flees { Command::Flee(dir) } else { Command::Go(dir) }),
        };
        if view.is_pinned() {
            let is_armed = me.bag.find(view.data, |it| matches!(it, Does::Weapon(..))).is_some();
            let has_called = view.calls().any(|(post, _)| post.seat == view.seat && post.zone == Some(here));
            let fights =
                !me.terrified && (is_armed || (budget(view) > away + 1 && me.points > 0 && !is_late));
            return match () {
                () if fights => Some(Command::Fight),
                () if is_late => go(home, true),
                () if !has_called
                    && view
                        .calls()
                        .all(|(post, call)| post.seat != view.seat || *call != Call::Rescue(view.seat)) =>
                {
                    Some(Command::Post(Call::Rescue(view.seat)))
                }
                () => trade_up(view).or(Some(Command::Search)),
            };
        }
        let party = view.roll().filter(|it| it.leader == Some(view.seat)).count() as i32;
        let has_finds = view.note(here).is_some_and(|it| !it.searched_out) && here != home;
        if let Some(command) = trade_up(view).filter(|_| here != home) {
            return Some(command);
        } else if me.today.leader.is_some() {
            let must_turn = is_late
                || budget(view) < away
                || me.today.leader.is_some_and(|it| view.neighbour(it).pos.is_none());
            return Some(if must_turn {
                Command::Follow(None)
            } else if here == home {
                Command::Wait(5)
            } else {
                self.rummage(view, away)
            });
        }
        let is_laden = me.bag.len() >= view.rules.bag
            && me.bag.find(view.data, |it| it == Does::Scrap && has_finds).is_none();
        if is_late || (is_laden && was_out && (me.points > 0 || refill(view).is_none())) {
            self.plan.goal = None;
            return match here == home {
                _ if budget(view) < away => (!me.today.camps).then_some(Command::Camp),
                true if view.town.gate_open => Some(Command::Enter),
                true if me.points > 0 => Some(Command::Gate),
                true => refill(view).or((left < 30 && !me.today.camps).then_some(Command::Camp)),
                false => go(home, false),
            };
        }
        if self.plan.goal.is_none()
            || (self.plan.goal == Some(here) && !has_finds && self.random.percent(50.0))
        {
            self.plan.goal = self.choose_goal(view, party).or(Some(home));
        }
        match self.plan.goal? {
            goal if goal == home && here == home => {
                Some(if view.town.gate_open { Command::Enter } else { Command::Gate })
            }
            goal if goal == here
                || (here != home && budget(view) < distance(here, goal) + view.distance_home(goal)) =>
            {
                Some(self.rummage(view, away))
            }
            goal => go(goal, false),
        }
    }

    /// Searching a buried ruin digs, which takes points that may be needed to get home.
    fn rummage(&self, view: View, away: i32) -> Command {
        let digs = matches!(view.landmark(view.zone()), Some(Landmark::Mound(_))) && view.me.points > 0;
        if digs && budget(view) <= away { Command::Wait(40) } else { Command::Search }
    }
}
