//! The forum, and the calls that other pages offer too.

use super::entry::{Entry, PageContents};
use super::watch;
use crate::data::words::listed;
use crate::holdout::{Call, Channel, Command, Post, SeatView, text};
use crate::ui::holdout::action::{Page, UiAction};
use crate::ui::holdout::sprites::{face, sprite};
use crate::ui::holdout::words;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FLAVOUR, Row};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// In town, the call for an expedition; pinned outside, the call for help.
pub fn call_for_company(view: &SeatView) -> Option<Entry> {
    let icon = sprite(view, &view.data.kit.forum);
    if view.is_pinned {
        let about = "Then wait. Whether anyone comes depends on your standing, and on how far out you are.";
        let cry = UiAction::CloseAndSend(Command::Post(Call::Rescue(view.seat)));
        return Some(Entry::action(icon, "Call for help", about, cry));
    }
    if !view.me.is_in_town() {
        return None;
    }
    let mut about = String::from(
        "Up to four who trust you will follow you out, add to your control and search beside you. Ask early, before they make other plans.",
    );
    let followers = listed(view.followers_of(view.seat).map(|it| view.name(it.seat).into()));
    if !followers.is_empty() {
        about += &format!(" With you: {followers}.");
    }
    Some(Entry::action(icon, "Call for an expedition", about, Command::Post(Call::Expedition)))
}

pub fn rationing(view: &SeatView) -> Entry {
    let about = format!(
        "The well has {}. Those who trust you will go without every other day. They will have fewer points to spend, and the well will last longer.",
        words::water_left(view)
    );
    Entry::action(
        sprite(view, &view.data.kit.forum),
        "Call for rationing",
        about,
        Command::Post(Call::Ration(true)),
    )
    .with_button('E', "Call for an end to it", Command::Post(Call::Ration(false)))
}

fn post_card(view: &SeatView, post: &Post, text: String) -> Card {
    let answers =
        |agrees| view.calls().filter(|(_, call)| **call == Call::Answer(post.number, agrees)).count();
    let mut lines = vec![(text, theme::BODY)];
    if answers(true) + answers(false) > 0 {
        lines.push((format!("{} for, and {} against.", answers(true), answers(false)), FLAVOUR));
    }
    Card {
        icon: Some(face(view, post.seat)),
        title: view.name(post.seat).into(),
        subtitle: format!("day {}, {}; standing {}", post.day, post.time, view.neighbour(post.seat).standing),
        lines,
        ..Card::default()
    }
}

fn post_entry(view: &SeatView, post: &Post) -> Entry {
    let text = text::post(view, post);
    let call = post.call.as_ref().filter(|call| !matches!(call, Call::Answer(..)));
    let colour = match call {
        _ if post.day != view.day => theme::FAINT,
        Some(Call::Rescue(_)) => theme::ORANGE,
        Some(_) => theme::GOLD,
        None if post.is_written() => theme::SKY,
        None => theme::PARCHMENT,
    };
    let indent = if post.thread() == post.number { "" } else { "    ↳ " };
    let row = Row::new(format!("{indent}{}: {text}", view.name(post.seat)))
        .with_icon(face(view, post.seat))
        .coloured(colour);
    let entry = Entry::new(post.number.to_string(), row, post_card(view, post, text));
    if post.day != view.day || post.seat == view.seat {
        return entry;
    }
    let answer = |agrees| Command::Post(Call::Answer(post.number, agrees));
    match (call, post.zone) {
        (None, _) => entry,
        (Some(&Call::Rescue(pinned)), Some(zone)) => entry
            .with_button('R', "Call for a rescue", Command::Post(Call::Rescue(pinned)))
            .with_button('G', "Go there yourself", UiAction::TravelTo(zone)),
        (Some(&Call::Accuse(accused)), _) => entry
            .with_button('C', "Complain of them too", Command::Complain(accused))
            .with_button('N', "Speak against", answer(false)),
        (Some(_), _) => {
            entry.with_button('Y', "Speak for", answer(true)).with_button('N', "Speak against", answer(false))
        }
    }
}

/// The thread with the latest post comes first, and each is read from its start.
fn in_threads(posts: &[Post]) -> Vec<&Post> {
    let latest: BTreeMap<u32, usize> =
        posts.iter().enumerate().map(|(index, it)| (it.thread(), index)).collect();
    let mut sorted: Vec<&Post> = posts.iter().collect();
    sorted.sort_by_key(|post| Reverse(latest[&post.thread()]));
    sorted
}

pub fn forum(view: &SeatView) -> PageContents {
    let about = "In your own words, for the other people in town. The computer's citizens heed only calls.";
    let write =
        Entry::action(sprite(view, &view.data.kit.forum), "Write", about, UiAction::Write(Channel::Forum));
    let mut entries = Vec::from_iter(view.sharing.map(|_| write).into_iter().chain(call_for_company(view)));
    entries.push(Entry::action(
        sprite(view, &view.data.kit.works),
        "Propose a site",
        "Pick one from the list. Those who trust you will build it first.",
        UiAction::Open(Page::Proposal),
    ));
    entries.extend([rationing(view), watch::all_hands_entry(view), watch::muster_entry(view)]);
    for post in in_threads(&view.town.forum) {
        let mut entry = post_entry(view, post);
        if view.sharing.is_some() {
            entry.add_button('W', "Reply", UiAction::Write(Channel::Reply(post.number)));
        }
        entries.push(entry);
    }
    PageContents {
        title: "The forum".into(),
        note: format!("Trusted by {}", words::trusted_by(view)),
        entries,
        is_long: true,
        ..PageContents::default()
    }
}
