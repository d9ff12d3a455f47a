//! The town itself: its character, its spirits, what lies on it, and what its people want.

use super::entry::{Entry, PageContents};
use super::roll;
use crate::data::words::{capitalised, listed};
use crate::holdout::{SeatView, text};
use crate::ui::holdout::sprites::sprite;
use crate::ui::holdout::words;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{FACT, Line};

fn with_lines(mut entry: Entry, lines: impl IntoIterator<Item = Line>) -> Entry {
    entry.card.lines.extend(lines);
    entry
}

fn ghoul_entry(view: &SeatView) -> Option<Entry> {
    let clues = &view.town.affairs.clues;
    let suspects = view.suspects();
    let about = "There is a ghoul, who may have planted some of these clues. An assault kills it, and clears anybody else.";
    let entry = (!clues.is_empty())
        .then(|| Entry::described(sprite(view, &view.data.kit.zombie), "The ghoul", about))?;
    let lines = clues
        .iter()
        .map(|clue| (format!("It {}.", text::mark(view, clue.mark)), FACT.coloured(theme::ORANGE)));
    let names = listed(suspects.into_iter().map(|seat| view.name(seat).into()));
    Some(with_lines(entry, lines.chain([(format!("Most clues fit {names}."), FACT.coloured(theme::RED))])))
}

pub fn town(view: &SeatView) -> PageContents {
    let (kit, affairs) = (&view.data.kit, &view.town.affairs);
    let mut entries = Vec::from_iter(ghoul_entry(view));
    let about = format!("It is laid out as {}.", view.plan().name);
    entries.push(with_lines(
        Entry::described(sprite(view, &kit.town), &view.town.name, about),
        words::character(view),
    ));
    entries.push(Entry::described(
        sprite(view, &kit.heart),
        &format!("Morale: {}", affairs.morale),
        words::morale_help(view),
    ));
    if !affairs.lasting.is_empty() {
        let lines = affairs.lasting.iter().map(|it| {
            let span = it.until.map_or("for good".into(), |night| format!("to night {night}"));
            let colour = if it.factor.is_welcome(it.amount) { theme::GREEN } else { theme::RED };
            (format!("{}, {span}.", capitalised(&text::factor(it.factor, it.amount))), FACT.coloured(colour))
        });
        entries.push(with_lines(
            Entry::described(sprite(view, &kit.law), "What its votes have left", "These hold now:"),
            lines,
        ));
    }
    let mut wishers: Vec<_> = affairs.wishes.iter().collect();
    wishers.sort_by_key(|(_, wish)| !roll::is_within_reach(view, wish));
    entries.extend(wishers.into_iter().map(|(&seat, wish)| roll::wish_entry(view, seat, wish)));
    PageContents {
        title: "The town".into(),
        note: format!("Trusted by {}", words::trusted_by(view)),
        entries,
        is_long: true,
        ..PageContents::default()
    }
}
