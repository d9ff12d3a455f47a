//! What a citizen does for the town's sake: answering calls, the tower, rites and elections.

use super::Mind;
use crate::base::BlockPos;
use crate::data::{BuildingEffect, Minutes, Temperament};
use crate::holdout::rules::MAX_FOLLOWERS;
use crate::holdout::{Call, Command, Office, Post, SeatView, zones_apart};

// How long after they are posted these calls are answered.
const EXPEDITION_OPEN_FOR: Minutes = Minutes(40);
const RESCUE_OPEN_FOR: Minutes = Minutes(180);
// How long before the attack these are done. They wait for the evening, when the day's work is known.
const POLLS_OPEN: Minutes = Minutes(180);
const RAIN_DANCE: Minutes = Minutes(180);
/// What a rescuer allows for each zone, and keeps in hand besides.
const RESCUE_PACE: Minutes = Minutes(20);
const RESCUE_MARGIN: Minutes = Minutes(90);
/// The fewest action points with which a citizen joins an expedition.
const EXPEDITION_POINTS: i32 = 4;
/// The scans beyond those that an estimate needs, after which nobody troubles to look.
const EXTRA_SCANS: u8 = 6;
/// The percent chance of speaking for or against a call, until two have said the same.
const COMMENT_CHANCE: f32 = 25.0;

/// How many have made this call today.
pub(super) fn backers(view: &SeatView, call: &Call) -> usize {
    view.calls().filter(|(_, made)| *made == call).count()
}

/// Whether too few have said that they are in that zone or on their way, and enough could be found.
pub(super) fn needs_rescuers(view: &SeatView, call: &Call, zone: BlockPos) -> bool {
    let needed = view.note(zone).map_or(0, |note| usize::from(note.zombies.div_ceil(2)));
    backers(view, call) <= needed && needed <= 1 + MAX_FOLLOWERS
}

fn is_free_to_help(view: &SeatView) -> bool {
    view.me.today.leader.is_none() && !view.me.terrified && !view.me.wounded
}

/// The shaman cures whoever is hurt, and keeps the dance for the evening in case somebody comes home hurt.
fn perform_rite(view: &SeatView) -> Option<Command> {
    if !view.holds_office(Office::Shaman) || !view.has_rite_left() {
        return None;
    }
    if view.kind_rules().one_rite {
        return Some(Command::Rain);
    }
    match view.roll.iter().find(|it| it.is_hurt && it.is_here()) {
        Some(patient) => Some(Command::Cure(patient.seat)),
        None if view.time_left() < RAIN_DANCE => Some(Command::Rain),
        None => None,
    }
}

fn scan(view: &SeatView) -> Option<Command> {
    let is_useful = view.town.scans < view.rules().scans_for_estimate.saturating_add(EXTRA_SCANS);
    if !view.me.today.scanned && is_useful && view.has(BuildingEffect::Watchtower) {
        Some(Command::Scan)
    } else {
        None
    }
}

impl Mind {
    /// Reads the calls made since the last look, oldest first, until one needs an answer.
    pub(super) fn answer_calls(&mut self, view: &SeatView) -> Option<Command> {
        loop {
            let unread = view.calls().take_while(|(post, _)| post.number > self.plan.last_post_read);
            let (post, call) = unread.last()?;
            self.plan.last_post_read = post.number;
            if let Some(command) = self.answer(view, post, call) {
                return Some(command);
            }
        }
    }

    fn answer(&mut self, view: &SeatView, post: &Post, call: &Call) -> Option<Command> {
        let trusts_author = self.trusts(view, post.seat);
        match *call {
            // A call to ration is remembered even from a nobody, who may yet earn a hearing.
            Call::Ration(true) if trusts_author || self.rationing_caller.is_none() => {
                self.rationing_caller = Some(post.seat);
            }
            Call::Ration(false) if trusts_author => self.rationing_caller = None,
            _ => {}
        }
        if post.seat == view.seat {
            return None;
        }
        match *call {
            Call::Expedition if trusts_author && self.would_join(view, post) => {
                Some(Command::Follow(Some(post.seat)))
            }
            Call::Accuse(seat) => self.answer_accusation(view, post.seat, seat),
            Call::AllHands if trusts_author && view.me.tenant.is_none() => {
                self.plan.goes_out = true;
                None
            }
            Call::Rescue(pinned) if pinned != view.seat => {
                self.answer_rescue(view, post, call, trusts_author)
            }
            Call::Propose(_) | Call::Ration(_) if view.me.is_in_town() => {
                let comment = Call::Answer(post.number, trusts_author);
                let speaks = backers(view, &comment) < 2 && self.random.percent(COMMENT_CHANCE);
                if speaks { Some(Command::Post(comment)) } else { None }
            }
            _ => None,
        }
    }

    fn would_join(&self, view: &SeatView, expedition: &Post) -> bool {
        let is_idle =
            !self.plan.goes_out && !self.plan.has_been_out && view.points_in_reach() >= EXPEDITION_POINTS;
        is_idle
            && is_free_to_help(view)
            && view.me.is_in_town()
            && view.neighbour(expedition.seat).is_here()
            && view.followers_of(expedition.seat).count() < MAX_FOLLOWERS
            && view.time - expedition.time < EXPEDITION_OPEN_FOR
    }

    /// A cry moves the bold, the near and friends. The rest go when someone whom they trust takes it up.
    fn answer_rescue(
        &mut self,
        view: &SeatView,
        post: &Post,
        call: &Call,
        trusts_author: bool,
    ) -> Option<Command> {
        if !is_free_to_help(view) || view.is_pinned || view.time - post.time >= RESCUE_OPEN_FOR {
            return None;
        }
        let zone = post.zone.filter(|&zone| zone != view.zone() && needs_rescuers(view, call, zone))?;
        let way_there = zones_apart(view.zone(), zone);
        let is_friend = |seat| view.me.ties.friend == Some(seat) || view.me.friend_of.contains(seat);
        let is_moved = view.me.temperament == Temperament::Daredevil
            || (post.is_cry_for_help() && is_friend(post.seat))
            || (way_there <= 1 && !view.me.is_in_town())
            || (trusts_author && !post.is_cry_for_help());
        let round_trip = way_there + view.distance_home(zone);
        let is_able = round_trip <= view.points_in_reach()
            && RESCUE_PACE * round_trip + RESCUE_MARGIN < view.time_left();
        let is_in_another_rescue =
            view.calls().any(|(post, _)| post.seat == view.seat && post.zone.is_some());
        if !is_moved || !is_able || is_in_another_rescue {
            return None;
        }
        let (latest_return, _) = view.rules().habits.home_by.ends();
        self.plan.goal = Some(zone);
        self.plan.goes_out = true;
        self.plan.has_been_out = false;
        self.plan.home_by = Minutes(latest_return);
        Some(Command::Post(call.clone()))
    }

    pub(super) fn do_duty(&mut self, view: &SeatView) -> Option<Command> {
        if (view.me.temperament == Temperament::Shirker && !self.is_far_sighted) || view.is_shunned() {
            return None;
        }
        perform_rite(view)
            .or_else(|| scan(view))
            .or_else(|| self.warn_of_drought(view))
            .or_else(|| self.vote(view))
            .or_else(|| self.seek_justice(view))
    }

    fn warn_of_drought(&self, view: &SeatView) -> Option<Command> {
        let warning = Call::Ration(true);
        let warns = view.me.temperament == Temperament::Builder
            && self.fears_drought(view)
            && self.rationing_caller.is_none()
            && !view.has_posted(&warning);
        if warns { Some(Command::Post(warning)) } else { None }
    }

    fn vote(&mut self, view: &SeatView) -> Option<Command> {
        if view.time_left() >= POLLS_OPEN {
            return None;
        }
        let officers = view.town.officers;
        let votes = view.me.today.votes;
        let office =
            Office::ALL.into_iter().find(|&office| officers[office].is_none() && votes[office].is_none())?;
        let suited = match office {
            Office::Guide => Temperament::Scavenger,
            Office::Shaman => Temperament::Builder,
        };
        let candidates = view
            .roll
            .iter()
            .filter(|it| it.is_alive() && !officers.contains(it.seat) && !votes.contains(it.seat));
        let favourite = candidates.max_by_key(|it| {
            it.standing + if it.temperament == suited { 10 } else { 0 } + self.random.between(0, 6)
        })?;
        Some(Command::Vote(office, favourite.seat))
    }
}
