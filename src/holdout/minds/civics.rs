//! What a citizen does for the town's sake: answering calls, voting, the watch and justice.

use super::planning::{days_of_water, shortfall};
use super::{Mind, withdraw};
use crate::base::BlockPos;
use crate::data::{BuildingEffect, Minutes, SupplyEffect, Temperament};
use crate::holdout::rules::MAX_FOLLOWERS;
use crate::holdout::{Call, Command, DeathCause, Neighbour, Office, Post, Seat, SeatView, zones_apart};

// How long after they are posted these calls are answered.
const EXPEDITION_OPEN_FOR: Minutes = Minutes(40);
const RESCUE_OPEN_FOR: Minutes = Minutes(180);
// How long before the attack these are done. They wait for the evening, when the day's work is known.
const POLLS_OPEN: Minutes = Minutes(180);
const RAIN_DANCE: Minutes = Minutes(180);
const WATCH_IS_SET: Minutes = Minutes(100);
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
fn backers(view: &SeatView, call: &Call) -> usize {
    view.calls().filter(|(_, made)| *made == call).count()
}

/// Whether too few have said that they are in that zone or on their way, and enough could be found.
pub(super) fn needs_rescuers(view: &SeatView, call: &Call, zone: BlockPos) -> bool {
    let needed = view.note(zone).map_or(0, |note| usize::from(note.zombies.div_ceil(2)));
    backers(view, call) <= needed && needed <= 1 + MAX_FOLLOWERS
}

fn may_complain_of(view: &SeatView, them: &Neighbour) -> bool {
    them.seat != view.seat
        && view.me.is_in_town()
        && them.is_alive()
        && !(them.is_shunned || them.complained_of || view.is_shunned())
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
            Call::Accuse(seat) => {
                let accused = view.neighbour(seat);
                let is_plausible = accused.complaints > 1 || accused.standing < 4 * i32::from(view.day);
                let believes = accused.seen_at_crime || (trusts_author && is_plausible);
                if believes && may_complain_of(view, accused) { Some(Command::Complain(seat)) } else { None }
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

    /// A cry moves the bold and the near. The rest go when someone whom they trust takes it up.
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
        let is_moved = view.me.temperament == Temperament::Daredevil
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
        if view.me.temperament == Temperament::Shirker || view.is_shunned() {
            return None;
        }
        perform_rite(view)
            .or_else(|| scan(view))
            .or_else(|| self.warn_of_drought(view))
            .or_else(|| self.vote(view))
            .or_else(|| self.stand_watch(view))
            .or_else(|| self.seek_justice(view))
    }

    fn warn_of_drought(&self, view: &SeatView) -> Option<Command> {
        let warning = Call::Ration(true);
        let warns = view.me.temperament == Temperament::Builder
            && days_of_water(view) < view.rules().habits.water.ration_below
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

    /// Daredevils volunteer on a bad night. Other honest folk do once someone who gives orders is up there too.
    fn stand_watch(&self, view: &SeatView) -> Option<Command> {
        let is_needed = view.time_left() < WATCH_IS_SET && shortfall(view) > 0;
        if !is_needed || view.me.terrified || !view.has(BuildingEffect::Battlements) {
            return None;
        }
        if view.me.today.is_on_watch {
            return withdraw(view, SupplyEffect::is_weapon);
        }
        let sets_example = |(post, call): (&Post, &Call)| {
            matches!(call, Call::Propose(_) | Call::Ration(_) | Call::Expedition)
                && view.neighbour(post.seat).is_on_watch
                && self.trusts(view, post.seat)
        };
        let volunteers = match view.me.temperament {
            Temperament::Daredevil => true,
            Temperament::Builder | Temperament::Scavenger => view.calls().any(sets_example),
            _ => false,
        };
        if volunteers { Some(Command::Watch(true)) } else { None }
    }

    /// Accuses anyone seen at a crime, and while a ghoul is feeding assaults them first.
    fn seek_justice(&mut self, view: &SeatView) -> Option<Command> {
        let suspect = view.roll.iter().find(|it| it.seen_at_crime && it.is_alive() && !it.complained_of)?;
        let mut deaths = view.roll.iter().filter_map(|it| it.death);
        let is_ghoul_feeding =
            deaths.any(|it| it.cause == DeathCause::EatenByGhoul && it.day + 1 >= view.day);
        let can_assault =
            view.me.action_points >= view.rules().assault_cost && !view.me.terrified && suspect.is_here();
        if is_ghoul_feeding && can_assault && !self.plan.has_assaulted {
            self.plan.has_assaulted = true;
            return Some(Command::Assault(suspect.seat));
        }
        may_complain_of(view, suspect).then(|| accuse_or_complain(view, suspect.seat))
    }
}

/// The first witness accuses on the forum, and then everyone complains.
fn accuse_or_complain(view: &SeatView, suspect: Seat) -> Command {
    let accusation = Call::Accuse(suspect);
    if backers(view, &accusation) == 0 { Command::Post(accusation) } else { Command::Complain(suspect) }
}
