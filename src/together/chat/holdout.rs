//! Viewers in a holdout: seats, standing orders, and the day's three polls.

use super::words::{ChatCommand, best_match};
use super::{Chat, INTERVAL, Poll};
use crate::data::Construction;
use crate::holdout::text::Parties;
use crate::holdout::{
    Controller, Input, Newcomer, Order, Phase, SeatView, Side, WatchOrder, best_sites, best_upgrades,
};
use crate::session::HoldoutSession;

/// Until a shared town starts, so many seats are kept for people.
const KEPT_FOR_PEOPLE: usize = 8;
const SITES_OFFERED: usize = 3;

/// A day's polls, in the order that they are put. Each holds the ids that its options stand for.
#[derive(Default)]
pub enum Question {
    #[default]
    Event,
    Site(Vec<String>),
    Upgrade(Vec<String>),
    NoMore,
}

fn is_gathering(town: &HoldoutSession) -> bool {
    town.state().sharing.is_some_and(|it| it.phase == Phase::Gathering)
}

/// Its name, with the most that it gives.
fn label(site: &Construction) -> String {
    match (site.water, site.defence) {
        (0, 0) => site.name.clone(),
        (0, defence) => format!("{} +{defence} defence", site.name),
        (water, _) => format!("{} +{water} water", site.name),
    }
}

/// A name that means nothing is passed over, but `!build` with one builds whatever is needed.
fn order_for(view: &SeatView, command: &ChatCommand) -> Option<Order> {
    Some(match command {
        ChatCommand::Scavenge => Order::Scavenge,
        ChatCommand::Watch(words) => {
            Order::Watch(words.split(' ').find_map(Side::named), words.split(' ').find_map(WatchOrder::named))
        }
        ChatCommand::Home => Order::Home,
        ChatCommand::Build(wanted) => {
            let open = view.sites().filter(|(_, site)| view.is_open(site));
            let names = open.flat_map(|(it, _)| [(&it.id, it.name.as_str()), (&it.id, it.id.as_str())]);
            Order::Build(best_match(wanted, names).cloned())
        }
        ChatCommand::Accuse(wanted) => {
            let living = view.roll.iter().filter(|it| it.is_alive());
            Order::Accuse(best_match(wanted, living.map(|it| (it.seat, view.name(it.seat))))?)
        }
        ChatCommand::Join | ChatCommand::Vote(_) => return None,
    })
}

impl Chat {
    /// Carries out all that is due. Chat cannot be answered, so what the town refuses is dropped.
    pub fn serve_town(&mut self, town: &mut HoldoutSession) {
        if !self.is_live() || self.now < self.served_at + INTERVAL {
            return;
        }
        self.served_at = self.now;
        for key in std::mem::take(&mut self.removed) {
            if let Some(seat) = town.state().seat_of(&key) {
                let name = town.state()[seat].name.to_string();
                let _ = town.apply(&Input::Unseat(seat));
                town.forget(&name);
            }
        }
        if town.state().is_over() {
            self.poll = None;
            return self.orders.clear();
        }
        self.fill_seats(town);
        for ((key, _), command) in std::mem::take(&mut self.orders) {
            if let Some(seat) = town.state().seat_of(&key)
                && let Some(order) = order_for(&town.view_of(seat), &command)
            {
                let _ = town.apply(&Input::Order(seat, order));
            }
        }
        if !is_gathering(town) {
            self.hold_poll(town);
        }
    }

    /// One who has died here waits for the next town.
    fn fill_seats(&mut self, town: &mut HoldoutSession) {
        let kept = if is_gathering(town) { KEPT_FOR_PEOPLE } else { 0 };
        let mut free = town.state().free_seats();
        // People take seats from the front.
        let mut free = free.split_off(kept.min(free.len()));
        free.reverse();
        self.queue.retain(|viewer| {
            if town.state().banned.contains(&viewer.key) {
                return false;
            }
            if let Some(seat) = town.state().seat_of(&viewer.key) {
                return !town.state()[seat].is_alive();
            }
            let Some(seat) = free.pop() else { return true };
            let (key, name) = (viewer.key.clone(), viewer.name.clone());
            let newcomer =
                Newcomer { key, name, profession: None, controller: Controller::Viewer, days_as_hero: 0 };
            town.apply(&Input::Seat(seat, newcomer)).is_err()
        });
    }

    /// A poll closes a set time after its first vote, or else with the day. One on the event closes with the town's.
    fn hold_poll(&mut self, town: &mut HoldoutSession) {
        let today = Some((town.key().to_string(), town.state().day));
        let is_same_town = self.asked.as_ref().is_some_and(|(id, _)| id == town.key());
        let is_new_day = self.asked != today;
        let is_on_event = matches!(self.question, Question::Event);
        if is_on_event && !is_new_day {
            self.pass_votes_on(town);
        }
        let length = f64::from(town.data().sharing.poll_seconds);
        let is_over = is_new_day || (is_on_event && !town.state().is_voting());
        let is_due = |poll: &mut Poll| is_over || poll.begun_at.is_some_and(|at| self.now >= at + length);
        let leader = self.poll.take_if(is_due).filter(|_| is_same_town).and_then(|poll| poll.leader());
        let acclaim = leader.and_then(|index| match &self.question {
            Question::Site(ids) => ids.get(index).cloned().map(Input::Acclaim),
            Question::Upgrade(ids) => ids.get(index).cloned().map(Input::AcclaimUpgrade),
            Question::Event | Question::NoMore => None,
        });
        if let Some(input) = acclaim {
            let _ = town.apply(&input);
        }
        if is_new_day {
            (self.asked, self.question) = (today, Question::Event);
            self.poll = event_poll(&town.view());
        }
        while self.poll.is_none() && !matches!(self.question, Question::NoMore) {
            self.ask_next(&town.view());
        }
    }

    /// A viewer with a seat votes from it. The choice that leads in chat sways the computer's citizens.
    fn pass_votes_on(&self, town: &mut HoldoutSession) {
        let Some(poll) = self.poll.as_ref().filter(|_| town.state().is_voting()) else { return };
        for seat in town.state().seats() {
            let citizen = &town.state()[seat];
            let choice =
                citizen.tenant.as_ref().and_then(|tenant| poll.choice_of(&tenant.key)).map(|it| it as u8);
            if let Some(choice) =
                choice.filter(|_| !citizen.today.is_choice_ordered || choice != citizen.today.choice)
            {
                let _ = town.apply(&Input::Order(seat, Order::Cast(choice)));
            }
        }
        if let Some(leader) =
            poll.leader().map(|it| it as u8).filter(|&it| town.state().acclaimed_choice() != Some(it))
        {
            let _ = town.apply(&Input::AcclaimChoice(leader));
        }
    }

    fn ask_next(&mut self, view: &SeatView) {
        let ids = |sites: &[&Construction]| sites.iter().map(|it| it.id.clone()).collect();
        let (question, text, options): (_, _, Vec<String>) = match self.question {
            Question::Event => {
                let sites = best_sites(view, SITES_OFFERED);
                (
                    Question::Site(ids(&sites)),
                    "What should be built first?",
                    sites.into_iter().map(label).collect(),
                )
            }
            Question::Site(_) => {
                let sites = best_upgrades(view, SITES_OFFERED);
                (
                    Question::Upgrade(ids(&sites)),
                    "What should be upgraded tonight?",
                    sites.iter().map(|it| it.name.clone()).collect(),
                )
            }
            Question::Upgrade(_) | Question::NoMore => (Question::NoMore, "", Vec::new()),
        };
        self.question = question;
        self.poll = (options.len() > 1).then(|| Poll::new(text.into(), options));
    }
}

fn event_poll(view: &SeatView) -> Option<Poll> {
    let (ballot, event) = view.open_event()?;
    let labels = event.choices.iter().map(|choice| Parties::of_ballot(view, ballot).fill(&choice.label));
    Some(Poll::new(event.name.clone(), labels.collect()))
}
