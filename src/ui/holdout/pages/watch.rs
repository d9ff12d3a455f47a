//! The night's decisions: a post, a standing order, a call to the walls, and the upgrade.

use super::entry::{Entry, PageContents};
use super::works;
use crate::data::words::{capitalised, counted};
use crate::holdout::{Call, Command, SeatView, Side, WatchOrder};
use crate::ui::holdout::action::{Page, UiAction};
use crate::ui::holdout::sprites::sprite;
use crate::ui::holdout::words;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{FACT, Row};

/// The key of the entry for choosing a post.
pub const POST: &str = "post";

/// What is expected at a wall, and who is on it.
fn wall_label(view: &SeatView, side: Side) -> String {
    let waves = view.sighted.map(|sides| {
        let numbers: Vec<String> = (1..)
            .zip(sides)
            .filter(|(_, it)| *it == side)
            .map(|(wave, _): (u8, _)| wave.to_string())
            .collect();
        if numbers.is_empty() { "no wave, ".into() } else { format!("wave {}, ", numbers.join(" and ")) }
    });
    let home = if view.side_of(view.seat) == side { ", your house" } else { "" };
    format!(
        "{}: {}{} on it{home}",
        capitalised(side.dir().name()),
        waves.unwrap_or_default(),
        view.watchers_on(side).count()
    )
}

/// The walls where most is expected come first.
pub fn post_entry(view: &SeatView) -> Entry {
    let today = &view.me.today;
    let hampered = if view.watcher().has_battlements { "" } else { " Battlements would nearly double it." };
    let about = format!(
        "You kill {} of a wave at your wall, and keep climbers off it. Weapons in your bag add to that, and the best may break in each wave.{hampered} Between waves you give an order.",
        view.watcher().strength()
    );
    let icon = sprite(view, &view.data.kit.shield);
    let card = Entry::described(icon, "Stand the watch", about).card;
    let note =
        if today.is_on_watch { format!("{} wall", today.post.dir().name()) } else { "choose a wall".into() };
    let mut entry =
        Entry::new(POST, Row::new("Stand the watch").with_icon(icon).noted(note, theme::GOLD), card);
    entry.card.lines.push((
        words::watch_risk(view) + " Each night without a rest adds to it.",
        FACT.coloured(theme::ORANGE),
    ));
    let mut sides = Side::ALL;
    sides.sort_by_key(|side| {
        std::cmp::Reverse(view.sighted.and_then(|sides| sides.iter().rposition(|it| it == side)))
    });
    for side in sides {
        entry.add_button(['N', 'E', 'S', 'W'][side as usize], wall_label(view, side), Command::Guard(side));
    }
    if today.is_on_watch {
        entry.add_button('L', "Leave the watch", Command::Watch(false));
    }
    entry
}

/// For one who will not be there to give orders.
pub fn standing_order_entry(view: &SeatView) -> Entry {
    let current = words::order(view.me.today.standing_order).to_lowercase();
    let about = format!(
        "What you do about the second and third waves, if you give no order then. Now it is: {current}."
    );
    let mut entry = Entry::described(sprite(view, &view.data.kit.banner), "Standing order", about);
    for (order, letter) in WatchOrder::ALL.into_iter().zip(['H', 'M', 'T', 'E', 'F']) {
        entry.add_button(letter, words::order(order), Command::Order(order));
    }
    entry
}

fn summons_cost(view: &SeatView) -> String {
    format!("It costs the town {} morale.", view.data.holdout.life.morale.summons.unsigned_abs())
}

pub fn muster_entry(view: &SeatView) -> Entry {
    let about = format!(
        "The {} who trust you will take the bank's weapons and stand the watch, unless they are hurt or worn out. Some may die of it. {}",
        view.trusted_by.unwrap_or(0),
        summons_cost(view)
    );
    Entry::action(
        sprite(view, &view.data.kit.forum),
        "Call everybody to the walls",
        about,
        Command::Post(Call::Muster),
    )
}

pub fn all_hands_entry(view: &SeatView) -> Entry {
    let about = format!(
        "Those who trust you will go out and search, even the builders. More is found and less is built. Ask in the morning. {}",
        summons_cost(view)
    );
    Entry::action(
        sprite(view, &view.data.kit.search),
        "Call all hands to the desert",
        about,
        Command::Post(Call::AllHands),
    )
}

/// None while nothing can be upgraded.
pub fn upgrade_entry(view: &SeatView) -> Option<Entry> {
    if !view.has_upgradable_site() {
        return None;
    }
    let own = view.me.today.upgrade.and_then(|index| view.sites().nth(index.into()));
    let (icon, name) = (sprite(view, &view.data.kit.works), "Vote on tonight's upgrade");
    let about =
        "At dusk one building gains a level, for nothing. Those who trust you will mostly vote as you do.";
    let entry = Entry::action(icon, name, about, UiAction::Open(Page::Upgrades));
    let row = Row::new(name).with_icon(icon).noted(own.map_or("not yet", |(it, _)| &it.name), theme::GOLD);
    Some(entry.with_row(row))
}

pub fn upgrades(view: &SeatView) -> PageContents {
    let mut entries = Vec::new();
    for (index, (construction, site)) in
        view.sites().enumerate().filter(|(_, (_, it))| it.can_be_upgraded(&view.data))
    {
        let votes = view.roll.iter().filter(|it| it.upgrade == Some(index as u8)).count();
        let is_own = view.me.today.upgrade == Some(index as u8);
        let name = construction.name.clone();
        let row = Row::new(name).with_icon(sprite(view, &construction.sprite));
        let row = if votes > 0 {
            row.noted(counted(votes, "vote"), if is_own { theme::GOLD } else { theme::QUIET })
        } else {
            row
        };
        let entry = Entry::new(&construction.id, row, works::card(view, construction, site));
        entries.push(entry.with_button('V', "Vote for it", Command::Back(construction.id.clone())));
    }
    let back = Entry::action(
        sprite(view, &view.data.kit.moon),
        "The end of the day",
        "Back to the watch, and to bed.",
        UiAction::Open(Page::Evening),
    );
    entries.push(back);
    PageContents {
        title: "Tonight's upgrade".into(),
        note: words::outlook(view).text,
        entries,
        ..PageContents::default()
    }
}
