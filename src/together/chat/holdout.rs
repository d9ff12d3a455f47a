//! Viewers in a holdout: seats, standing orders, and the day's vote on what to build.

use super::words::{Wish, meant};
use super::{Chat, INTERVAL, Poll};
use crate::data::Construction;
use crate::holdout::{Controller, Input, Newcomer, Order, Phase, SeatView, best_sites};
use crate::session::HoldoutSession;

/// Until a shared town starts, so many seats are kept for people.
const KEPT_FOR_PEOPLE: usize = 8;
const SITES_OFFERED: usize = 3;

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
fn order_for(view: &SeatView, wish: &Wish) -> Option<Order> {
    Some(match wish {
        Wish::Scavenge => Order::Scavenge,
        Wish::Watch => Order::Watch,
        Wish::Home => Order::Home,
        Wish::Build(wanted) => {
            let open = view.sites().filter(|(_, site)| view.is_open(site));
            let names = open.flat_map(|(it, _)| [(&it.id, it.name.as_str()), (&it.id, it.id.as_str())]);
            Order::Build(meant(wanted, names).cloned())
        }
        Wish::Accuse(wanted) => {
            let living = view.roll.iter().filter(|it| it.is_alive());
            Order::Accuse(meant(wanted, living.map(|it| (it.seat, view.name(it.seat))))?)
        }
        Wish::Join | Wish::Vote(_) => return None,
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
        for ((key, _), wish) in std::mem::take(&mut self.orders) {
            if let Some(seat) = town.state().seat_of(&key)
                && let Some(order) = order_for(&town.view_of(seat), &wish)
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
            let newcomer = Newcomer { key, name, profession: None, controller: Controller::Viewer };
            town.apply(&Input::Seat(seat, newcomer)).is_err()
        });
    }

    /// Each day's poll closes a set time after its first vote, or else with the day.
    fn hold_poll(&mut self, town: &mut HoldoutSession) {
        let today = Some((town.key().to_string(), town.state().day));
        let is_same_town = self.asked.as_ref().is_some_and(|(id, _)| id == town.key());
        let length = f64::from(town.data().sharing.poll_seconds);
        let is_due =
            |poll: &mut Poll| self.asked != today || poll.begun_at.is_some_and(|at| self.now >= at + length);
        if let Some(poll) = self.poll.take_if(is_due).filter(|_| is_same_town)
            && let Some(index) = poll.leader()
        {
            let data = town.data().clone();
            if let Some((_, site)) =
                data.holdout.constructions.iter().find(|(_, it)| label(it) == poll.options[index])
            {
                let _ = town.apply(&Input::Acclaim(site.id.clone()));
            }
        }
        if self.asked != today {
            self.asked = today;
            let view = town.view();
            let name_of = |id: &String| view.sites().find(|(it, _)| it.id == *id).map(|(it, _)| label(it));
            let options: Vec<String> = best_sites(&view, SITES_OFFERED).iter().filter_map(name_of).collect();
            self.poll = (options.len() > 1).then(|| Poll::new("What should be built first?".into(), options));
        }
    }
}
