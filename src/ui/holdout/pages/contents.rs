//! Finds what a page holds.

use super::entry::PageContents;
use super::{crafts, evening, forum, outside, roll, supplies, town, watch, works};
use crate::holdout::SeatView;
use crate::ui::holdout::action::Page;

pub fn contents(page: Page, view: &SeatView) -> PageContents {
    match page {
        Page::Well => supplies::well(view),
        Page::Bank if view.me.is_in_town() => supplies::bank(view),
        Page::Bank => supplies::ground(view),
        Page::Bag => supplies::bag(view),
        Page::House => supplies::house(view),
        Page::Works(_) => works::works(view),
        Page::OddJobs => super::odd_jobs::odd_jobs(view),
        Page::Proposal => works::proposal(view),
        Page::Forum => forum::forum(view),
        Page::Roll(_) => roll::roll(view),
        Page::Gate => outside::gate(view),
        Page::Zone => outside::zone(view),
        Page::Evening | Page::Watch => evening::evening(view),
        Page::Upgrades => watch::upgrades(view),
        Page::Recipes => crafts::recipes(view),
        Page::Skills => crafts::skills(view),
        Page::Town => town::town(view),
    }
}

/// The key of the entry that a page opens at. If it is empty, that is the top one.
pub fn first_key(page: Page, view: &SeatView) -> String {
    match page {
        Page::Works(Some(index)) => view.sites().nth(index).map(|(it, _)| it.id.clone()).unwrap_or_default(),
        Page::Roll(seat) => roll::key(seat),
        Page::Watch => watch::POST.into(),
        _ => String::new(),
    }
}
