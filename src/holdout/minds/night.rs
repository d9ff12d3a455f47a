//! Standing the watch.

use super::planning::shortfall;
use super::standing_in::order_of;
use super::{Mind, may_withdraw};
use crate::data::{Concern, Id, Minutes, Supply, Temperament};
use crate::holdout::{Call, Command, Order, SeatView, Side, WatchOrder};

/// How long before the attack the watch is set, when the day's work is known.
const WATCH_IS_SET: Minutes = Minutes(100);
// The nights without a rest after which a citizen will not go up.
const MOST_NIGHTS_IF_MUSTERED: u8 = 3;
const MOST_NIGHTS_UNASKED: u8 = 2;
const MOST_WEAPONS: usize = 2;

/// The wall with most zombies expected for each watcher. With no forecast, it is the one by their own house.
pub(super) fn best_post(view: &SeatView) -> Side {
    let Some(sides) = view.sighted else { return view.side_of(view.seat) };
    let [first, second] = view.data.holdout.life.night.shares.map(usize::from);
    let shares = [first, second, 100 - first - second];
    let need = |side: &Side| {
        let expected: usize =
            sides.iter().zip(shares).filter(|(it, _)| *it == side).map(|(_, share)| share).sum();
        let watchers = view.watchers_on(*side).count();
        // Any wall that is attacked needs one, and after that the first wave's is best: its watchers can then move.
        if watchers == 0 { 100 * expected } else { expected * if *side == sides[0] { 30 } else { 1 } }
    };
    Side::ALL.into_iter().max_by_key(need).unwrap_or_default()
}

/// Takes the bank's best weapon for the wall.
pub(super) fn arm(view: &SeatView) -> Option<Command> {
    let carried = view.me.bag.supplies(&view.data).filter(|it| it.effect.is_weapon()).count();
    if carried >= MOST_WEAPONS || !may_withdraw(view) {
        return None;
    }
    let weapons = view.town.bank.supplies(&view.data).filter(|it| it.effect.is_weapon() && view.can_lift(it));
    weapons.max_by_key(|it| it.kills_if_thrown()).map(|it| Command::Take(it.id.clone()))
}

impl Mind {
    /// Daredevils go up most nights, and others on a bad one. Nearly all do when somebody whom they trust asks.
    pub(super) fn stand_watch(&mut self, view: &SeatView) -> Option<Command> {
        let me = &view.me;
        if view.time_left() >= WATCH_IS_SET || me.terrified || view.is_shunned() {
            return None;
        }
        if me.today.is_on_watch {
            return arm(view);
        }
        let is_mustered =
            view.calls().any(|(post, call)| *call == Call::Muster && self.trusts(view, post.seat));
        if me.is_hurt()
            || me.nights_watched >= if is_mustered { MOST_NIGHTS_IF_MUSTERED } else { MOST_NIGHTS_UNASKED }
        {
            return None;
        }
        let has_considered = std::mem::replace(&mut self.plan.has_considered_watch, true);
        let chance = match me.temperament {
            Temperament::Daredevil if shortfall(view) > 0 => 100.0,
            Temperament::Daredevil => 2.0 * view.data.holdout.life.minds.volunteer_chance,
            Temperament::Builder | Temperament::Scavenger if shortfall(view) > 0 => {
                view.data.holdout.life.minds.volunteer_chance
            }
            _ => 0.0,
        };
        let volunteers = !has_considered && self.random.percent(chance * self.zeal(view, Concern::Watch));
        (is_mustered || volunteers).then(|| Command::Guard(best_post(view)))
    }

    /// A viewer's standing order is left to stand.
    pub fn order_for_wave(&self, view: &SeatView) -> Option<Command> {
        let me = &view.me;
        let battle = view.battle().filter(|it| !it.waves.is_empty())?;
        let coming = battle.coming?;
        if let Some(&Order::Watch(_, Some(order))) = order_of(view) {
            return Some(Command::Order(order));
        }
        let will_break_in = coming.zombies > battle.walls_left + view.defence.watch / 2;
        let is_timid =
            matches!(me.temperament, Temperament::Hoarder | Temperament::Shirker | Temperament::Thief);
        if will_break_in && (me.is_hurt() || (is_timid && !self.is_far_sighted)) {
            return Some(Command::Order(WatchOrder::FallBack));
        }
        let is_at_wave = me.today.post == coming.side;
        let is_unwatched = view.watchers_on(coming.side).next().is_none();
        if coming.zombies <= battle.walls_left && !is_unwatched {
            return Some(Command::Order(if is_at_wave { WatchOrder::Hold } else { WatchOrder::Mend }));
        }
        let is_single_use = |id: Id<Supply>| {
            view.data.holdout.supplies[id].effect.weapon().is_some_and(|it| it.break_chance >= 100)
        };
        let worth = |order: &WatchOrder| match (*order, view.watcher().effect_of(*order, is_at_wave)) {
            (WatchOrder::Throw, (kills, missile)) if will_break_in && missile.is_some_and(is_single_use) => {
                kills
            }
            (WatchOrder::Throw, _) => 0,
            (WatchOrder::Move, (kills, _)) if is_unwatched => 2 * kills,
            (_, (amount, _)) => amount,
        };
        [WatchOrder::Throw, WatchOrder::Move, WatchOrder::Mend]
            .into_iter()
            .max_by_key(worth)
            .map(Command::Order)
    }
}
