//! How a citizen votes, and answers a scene.

use super::appraisal::{Appraiser, Regard};
use super::{Mind, signed_fraction};
use crate::base::hash_at;
use crate::data::{Choice, Consequence, Minutes, Price, SupplyEffect, Temperament};
use crate::holdout::{Command, Controller, Neighbour, Seat, SeatView, Site, check};

/// How much a citizen minds what befalls somebody whom they have a grudge against.
const SPITE: f32 = -0.5;
/// How many times more than a stranger's a citizen minds their own skin outside, unless they are a daredevil.
const CAUTION: f32 = 2.0;

/// What one more level of a building is worth.
pub(super) fn upgrade_worth(appraiser: Appraiser, site: &Site) -> f32 {
    appraiser.view.data.holdout.constructions[&site.kind].upgrade.as_ref().map_or(0.0, |upgrade| {
        f32::from(upgrade.defence)
            + appraiser.ration * f32::from(upgrade.water)
            + appraiser.modifiers(&upgrade.modifiers)
    })
}

/// The most action points and time that a choice can take.
fn worst_toll(choice: &Choice) -> (i32, Minutes) {
    Consequence::flattened(&choice.then).into_iter().fold(
        (choice.effort() as i32, Minutes::ZERO),
        |(points, time), it| match *it {
            Consequence::Points(change) => (points - i32::from(change.min(0)), time),
            Consequence::Delay(minutes) => (points, time + minutes.into()),
            _ => (points, time),
        },
    )
}

/// Whether a choice may take the food or water that the way home counts on, or make it refill less.
fn risks_refills(view: &SeatView, choice: &Choice) -> bool {
    let supplies = &view.data.holdout.supplies;
    let spends_one = choice.costs.iter().any(|price| {
        let Price::Spend(name, _) = price else { return false };
        supplies
            .named(name)
            .is_some_and(|id| matches!(supplies[id].effect, SupplyEffect::Water | SupplyEffect::Food))
    });
    let risks =
        |it: &&Consequence| matches!(it, Consequence::Drop(_) | Consequence::Wound | Consequence::Quench);
    spends_one || Consequence::flattened(&choice.then).iter().any(risks)
}

impl Mind {
    /// From -1 to 1. It is the same however often one question is put in a day.
    fn whim(&self, view: &SeatView, option: usize) -> f32 {
        let bits = hash_at(self.scepticism.to_bits().into(), (view.day.into(), option as i32));
        if self.is_far_sighted { 0.0 } else { signed_fraction(bits) }
    }

    /// What the votes of people add to an option: for it if they are trusted, and against it if they are resented.
    fn deference(&self, view: &SeatView, has_chosen: impl Fn(&Neighbour) -> bool, is_acclaimed: bool) -> f32 {
        let people =
            view.roll.iter().filter(|it| it.controller == Controller::Person && it.seat != view.seat);
        let sway = |it: &Neighbour| {
            f32::from(self.trusts(view, it.seat)) - f32::from(view.me.ties.grudges.contains(it.seat))
        };
        let swayed = people.filter(|it| has_chosen(it)).map(sway).sum::<f32>() + f32::from(is_acclaimed);
        // Some are far easier to lead than others, so nobody carries the whole town.
        let pliancy = (hash_at(self.scepticism.to_bits().into(), (0, 0)) % 101) as f32 / 100.0;
        view.data.holdout.life.minds.deference * pliancy * swayed.clamp(-1.0, 2.0)
    }

    /// A caretaker does not vote for anybody.
    pub fn vote_on_event(&self, view: &SeatView) -> Option<Command> {
        let me = &view.me;
        let (ballot, event) = view
            .open_event()
            .filter(|_| me.controller != Controller::Caretaker && !me.today.is_choice_ordered)?;
        let rules = &view.data.holdout.life.minds;
        let own = if self.is_far_sighted { 1.0 } else { rules.selfishness };
        let regard_for = |seat: Seat| match seat {
            _ if seat == view.seat || me.ties.friend == Some(seat) => own,
            _ if me.ties.grudges.contains(seat) => SPITE,
            _ => 1.0,
        };
        let regard = Regard { subject: regard_for(ballot.who), other: regard_for(ballot.other), own };
        let appraiser = Appraiser::new(view, self.is_far_sighted);
        let score = |index: u8| {
            appraiser.choice(&event.choices[usize::from(index)], regard)
                + rules.misjudgement * self.whim(view, index.into())
                + self.deference(view, |it| it.choice == Some(index), ballot.acclaimed == Some(index))
        };
        let payable =
            (0..event.choices.len() as u8).filter(|&index| check(view, &Command::Cast(index)).is_ok());
        let (best, _) = payable.map(|index| (index, score(index))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Command::Cast(best))
    }

    pub fn vote_on_upgrade(&self, view: &SeatView) -> Option<Command> {
        if view.me.controller == Controller::Caretaker {
            return None;
        }
        let appraiser = Appraiser::new(view, self.is_far_sighted);
        let acclaimed = view.town.affairs.acclaimed_upgrade.as_deref();
        let score = |index: usize, site: &Site| {
            upgrade_worth(appraiser, site) * self.taste_for(view, index)
                + view.data.holdout.life.minds.misjudgement * self.whim(view, index)
                + self.deference(
                    view,
                    |it| it.upgrade == Some(index as u8),
                    acclaimed == Some(site.kind.name()),
                )
        };
        let sites = view.town.sites.iter().enumerate().filter(|(_, site)| site.can_be_upgraded(&view.data));
        let (best, _) =
            sites.map(|(index, site)| (site, score(index, site))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Command::Back(best.kind.name().into()))
    }

    /// The best choice that leaves the points and the time to get home. Only the bold try a ruin's, and only first.
    pub(super) fn answer_scene(&self, view: &SeatView) -> Option<Command> {
        let is_bold = view.me.temperament == Temperament::Daredevil;
        let earlier_tries = view.encounter.as_ref()?.earlier_tries;
        if !self.is_far_sighted && earlier_tries.is_some_and(|tries| tries > 0 || !is_bold) {
            return None;
        }
        let appraiser = Appraiser::new(view, self.is_far_sighted);
        let regard = Regard::of_subject(if is_bold && !self.is_far_sighted { 1.0 } else { CAUTION });
        let spare_points = self.points_for_desert(view) - view.distance_home(view.zone());
        let is_affordable = |index: u8, choice| {
            let (points, time) = worst_toll(choice);
            let in_refills = view.points_in_reach() - i32::from(view.me.action_points);
            let is_stranding =
                risks_refills(view, choice) && in_refills > 0 && points + in_refills > spare_points;
            points <= spare_points.max(0)
                && !is_stranding
                && time <= super::desert::spare_time(view, self.plan.home_by).max(Minutes::ZERO)
                && check(view, &Command::Choose(index)).is_ok()
        };
        let choices =
            (0..).zip(&view.scene()?.choices).filter(|&(index, choice)| is_affordable(index, choice));
        let scored = choices.map(|(index, choice)| (index, appraiser.choice(choice, regard)));
        scored
            .filter(|(_, worth)| *worth > 0.0)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| Command::Choose(index))
    }
}
