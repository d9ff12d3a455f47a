//! What a citizen does for the town's sake: answering calls, voting, the watch and justice.

use super::Mind;
use super::chores::borrow;
use super::judgement::{days_of_water, shortfall};
use crate::base::BlockPos;
use crate::data::{Does, Gift, Temperament};
use crate::holdout::body::EATEN;
use crate::holdout::desert::MOST_FOLLOWERS;
use crate::holdout::forum::{Post, has_said};
use crate::holdout::founding::distance;
use crate::holdout::{Call, Command, Office, Place, Seat, View};

/// The minutes for which a call to an expedition, and a call for help, are answered.
const FRESH: (u16, u16) = (40, 180);
/// Minutes before the attack. Votes wait for the evening, when the day's work is known.
const POLLS_OPEN: u16 = 180;
const WATCH_IS_SET: u16 = 100;

fn backers(view: View, call: &Call) -> usize {
    view.calls().filter(|(_, it)| *it == call).count()
}

/// Whether too few have said that they are in that zone or on their way, and enough could be found.
pub(super) fn needs_hands(view: View, call: &Call, zone: BlockPos) -> bool {
    let needed = view.note(zone).map_or(0, |it| usize::from(it.zombies.div_ceil(2)));
    backers(view, call) <= needed && needed <= 1 + MOST_FOLLOWERS
}

fn may_complain(view: View, of: Seat) -> bool {
    let it = view.neighbour(of);
    of != view.seat
        && view.me.place == Place::Town
        && it.death.is_none()
        && !(it.is_shunned || it.complained_of || view.neighbour(view.seat).is_shunned)
}

impl Mind {
    /// Answers the calls made since the last look.
    pub(super) fn read_forum(&mut self, view: View) -> Option<Command> {
        while let Some((post, call)) =
            view.calls().take_while(|(post, _)| post.number > self.plan.read).last()
        {
            self.plan.read = post.number;
            if let answer @ Some(_) = self.answer(view, post, call) {
                return answer;
            }
        }
        None
    }

    fn answer(&mut self, view: View, post: &Post, call: &Call) -> Option<Command> {
        let (me, trusts) = (view.me, self.trusts(view, post.seat));
        let is_free = me.today.leader.is_none() && !me.terrified && !me.wounded;
        // A call to ration is remembered even from a nobody, who may yet earn a hearing.
        if let Call::Ration(starts) = *call
            && (trusts || (starts && self.rationer.is_none()))
        {
            self.rationer = starts.then_some(post.seat);
        }
        match *call {
            _ if post.seat == view.seat => None,
            Call::Expedition => {
                let has_room = view.roll().filter(|it| it.leader == Some(post.seat)).count() < MOST_FOLLOWERS;
                let is_at_hand = me.place == Place::Town && view.neighbour(post.seat).pos.is_some();
                let is_idle = !self.plan.goes_out && !self.plan.has_been_out && view.points_in_reach() >= 4;
                (trusts
                    && is_free
                    && has_room
                    && is_at_hand
                    && is_idle
                    && view.minute < post.minute + FRESH.0)
                    .then_some(Command::Follow(Some(post.seat)))
            }
            Call::Accuse(who) if may_complain(view, who) => {
                let it = view.neighbour(who);
                let is_likely = it.complaints > 1 || it.standing < 4 * i32::from(view.day);
                (it.seen_stealing || (trusts && is_likely)).then_some(Command::Complain(who))
            }
            Call::Rescue(who) if who != view.seat && is_free && view.minute < post.minute + FRESH.1 => {
                let zone = post.zone.filter(|&zone| zone != view.zone() && needs_hands(view, call, zone))?;
                let way = distance(view.zone(), zone);
                // A cry moves the bold and the near. The rest go when someone they trust takes it up.
                let is_moved = me.temperament == Temperament::Daredevil
                    || (way <= 1 && me.place != Place::Town)
                    || (trusts && post.seat != who);
                let steps = way + view.distance_home(zone);
                let is_able = steps <= view.points_in_reach()
                    && i32::from(view.minute) + 20 * steps + 90 < view.rules.day.1.into()
                    && !view.is_pinned()
                    && view.calls().all(|(post, _)| post.seat != view.seat || post.zone.is_none());
                (is_moved && is_able).then(|| {
                    (self.plan.goal, self.plan.goes_out, self.plan.has_been_out) = (Some(zone), true, false);
                    self.plan.home_by = view.rules.habits.home_by.ends().0;
                    Command::Post(call.clone())
                })
            }
            Call::Propose(_) | Call::Ration(_) if me.place == Place::Town => {
                let answer = Call::Answer(post.number, trusts);
                (backers(view, &answer) < 2 && self.random.percent(25.0)).then_some(Command::Post(answer))
            }
            _ => None,
        }
    }

    pub(super) fn do_duty(&mut self, view: View) -> Option<Command> {
        let me = view.me;
        if me.temperament == Temperament::Shirker || view.neighbour(view.seat).is_shunned {
            return None;
        }
        if view.holds_office(Office::Shaman) && view.has_rite_left() {
            let patient = view.roll().find(|it| it.is_hurt && it.pos.is_some() && !view.kind.one_rite);
            // Rain waits for the evening, in case somebody comes home hurt.
            let dances = view.minute + POLLS_OPEN > view.rules.day.1 || view.kind.one_rite;
            if let rite @ Some(_) =
                patient.map(|it| Command::Cure(it.seat)).or(dances.then_some(Command::Rain))
            {
                return rite;
            }
        }
        if !me.today.scanned && view.town.scans < view.rules.scans + 6 && view.has(Gift::Watchtower) {
            return Some(Command::Scan);
        }
        let warns = me.temperament == Temperament::Builder
            && days_of_water(view) < view.rules.habits.water.0
            && self.rationer.is_none()
            && !has_said(view, &Call::Ration(true));
        if warns {
            return Some(Command::Post(Call::Ration(true)));
        }
        self.vote(view).or_else(|| self.stand_watch(view)).or_else(|| self.seek_justice(view))
    }

    fn vote(&mut self, view: View) -> Option<Command> {
        let is_due = |office: Office| {
            view.minute + POLLS_OPEN > view.rules.day.1
                && view.town.officers[office as usize].is_none()
                && view.me.today.votes[office as usize].is_none()
        };
        let offices = [(Office::Guide, Temperament::Scavenger), (Office::Shaman, Temperament::Builder)];
        let (office, suited) = offices.into_iter().find(|&(office, _)| is_due(office))?;
        let standing = view.roll().filter(|it| {
            let seat = Some(it.seat);
            it.death.is_none() && !view.town.officers.contains(&seat) && !view.me.today.votes.contains(&seat)
        });
        let favourite = standing.max_by_key(|it| {
            it.standing + 10 * i32::from(it.temperament == suited) + self.random.between(0, 6)
        })?;
        Some(Command::Vote(office, favourite.seat))
    }

    /// Daredevils volunteer on a bad night. Other honest folk do once someone who gives orders is up there too.
    fn stand_watch(&self, view: View) -> Option<Command> {
        let is_needed = view.minute + WATCH_IS_SET > view.rules.day.1
            && !view.me.terrified
            && view.has(Gift::Battlements)
            && shortfall(view) > 0;
        let has_example = || {
            view.calls().any(|(post, call)| {
                matches!(call, Call::Propose(_) | Call::Ration(_) | Call::Expedition)
                    && view.neighbour(post.seat).watches
                    && self.trusts(view, post.seat)
            })
        };
        match view.me.temperament {
            _ if !is_needed => None,
            _ if view.me.today.watches => borrow(view, |it| matches!(it, Does::Weapon(..))),
            Temperament::Daredevil => Some(Command::Watch(true)),
            Temperament::Builder | Temperament::Scavenger => has_example().then_some(Command::Watch(true)),
            _ => None,
        }
    }

    /// While a ghoul is feeding, anyone who has been seen creeping about is set upon.
    fn seek_justice(&mut self, view: View) -> Option<Command> {
        let suspect = view.roll().find(|it| it.seen_stealing && it.death.is_none() && !it.complained_of)?;
        let is_hunt =
            view.roll().filter_map(|it| it.death).any(|(day, cause)| cause == EATEN && day + 1 >= view.day);
        let can_strike = view.me.points >= view.rules.assault && !view.me.terrified && suspect.pos.is_some();
        if is_hunt && can_strike && !std::mem::replace(&mut self.plan.has_struck, true) {
            return Some(Command::Assault(suspect.seat));
        }
        let accusation = Call::Accuse(suspect.seat);
        may_complain(view, suspect.seat).then(|| match backers(view, &accusation) {
            0 => Command::Post(accusation),
            _ => Command::Complain(suspect.seat),
        })
    }
}
