//! What each of a holdout's keys means where the citizen stands, and which are worth showing.

use super::action::{Page, UiAction};
use super::pages;
use crate::data::Minutes;
use crate::holdout::layout::{RUIN_STAIR, Spot};
use crate::holdout::{Channel, Command, Place, SeatView};
use crate::ui::toolkit::keymap::Action;

/// What the key that waits waits for.
const WAIT: Minutes = Minutes(15);

/// The key bar of a replay.
pub const IN_A_REPLAY: [Action; 4] =
    [Action::Map, Action::Visit(Spot::Forum), Action::Visit(Spot::Roll), Action::Gazette];

/// None for a key that opens no page and moves nobody. For one who only looks, a page opens with no walk to it.
pub fn meaning(view: &SeatView, action: Action, only_looks: bool) -> Option<UiAction> {
    let walks_in_town = view.me.is_in_town() && !only_looks;
    Some(match action {
        Action::Visit(spot) if walks_in_town => UiAction::Visit(spot),
        Action::Home if walks_in_town => UiAction::Visit(Spot::House(view.seat)),
        Action::PickUp if walks_in_town => UiAction::Visit(Spot::Bank),
        Action::Visit(Spot::Gate) | Action::Home => match view.me.place {
            Place::Ruin(_) => UiAction::WalkTo(RUIN_STAIR),
            _ => UiAction::TravelTo(view.town_zone()),
        },
        Action::Visit(spot) => UiAction::Open(Page::of(view, spot)),
        Action::PickUp => UiAction::Open(Page::Bank),
        Action::Bag => UiAction::Open(Page::Bag),
        Action::Craft => UiAction::Open(Page::Recipes),
        Action::OddJobs => UiAction::Open(Page::OddJobs),
        Action::Town => UiAction::Open(Page::Town),
        Action::Skills => UiAction::Open(Page::Skills),
        Action::Deeds if view.caller.is_some() => UiAction::Meet,
        Action::Deeds => UiAction::Open(Page::Zone),
        Action::EndDay => UiAction::Open(Page::Evening),
        Action::Say if view.sharing.is_some() => UiAction::Write(Channel::Nearby),
        Action::People if view.sharing.is_none() => UiAction::Open(Page::Roll(view.seat)),
        Action::Search => Command::Search.into(),
        Action::Fight => pages::outside::fight(view),
        Action::Wait => Command::Wait(WAIT).into(),
        _ => return None,
    })
}

/// The key bar's actions, which follow what could be done here.
pub fn useful_here(view: &SeatView) -> Vec<Action> {
    let mut actions = Vec::new();
    if view.sharing.is_some() {
        actions.extend([Action::Say, Action::People, Action::EndDay]);
    }
    if !view.me.is_alive() {
        actions.extend(IN_A_REPLAY.into_iter().chain([Action::Menu]));
        return actions;
    }
    match view.me.place {
        Place::Town => {
            actions.extend(
                [Spot::Well, Spot::Bank, Spot::Works, Spot::Forum, Spot::Roll, Spot::Gate].map(Action::Visit),
            );
            actions.extend([Action::Home, Action::Craft, Action::Town]);
        }
        Place::Desert(zone) => {
            if zone != view.town_zone() {
                actions.push(Action::Search);
            }
            if view.zombies() > 0 {
                actions.push(Action::Fight);
            }
            if view.at_hand.as_ref().is_some_and(|items| !items.is_empty()) {
                actions.push(Action::PickUp);
            }
            actions.extend([
                Action::Deeds,
                Action::Map,
                Action::Visit(Spot::Gate),
                Action::Visit(Spot::Forum),
            ]);
        }
        Place::Ruin(_) => actions.extend([Action::PickUp, Action::Visit(Spot::Gate)]),
    }
    actions.push(Action::Bag);
    actions.extend(view.sharing.is_none().then_some(Action::EndDay));
    actions.extend([Action::Menu, Action::Help]);
    actions
}
