//! The roll and the forum.

use super::{Entry, Page, Sheet, go_and_do, outings};
use crate::data::Temperament;
use crate::holdout::{Call, Command, Neighbour, Office, Place, Post, View};
use crate::ui::holdout::vistas::{face, sprite};
use crate::ui::holdout::{UiAction, words};
use crate::ui::toolkit::draw::Colour;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FACT, FLAVOUR, Row};

/// As neighbours would put it. A thief is not known for one until seen.
fn manner(temperament: Temperament) -> &'static str {
    match temperament {
        Temperament::Builder => "Never far from a hammer.",
        Temperament::Scavenger => "Happiest outside the walls.",
        Temperament::Hoarder | Temperament::Thief => "Keeps things close.",
        Temperament::Shirker => "Has a bad back, on most days.",
        Temperament::Daredevil => "Goes further out than is wise.",
    }
}

fn state(view: View, it: &Neighbour) -> (&'static str, Colour) {
    match () {
        () if it.death.is_some() => ("dead", theme::FAINT),
        () if it.is_shunned => ("shunned", theme::RED),
        () if it.leader == Some(view.seat) => ("with you", theme::GREEN),
        () if !it.is_inside => ("out", theme::GOLD),
        () if it.watches => ("on watch", theme::GOLD),
        () if it.is_hurt => ("hurt", theme::ORANGE),
        () => ("in", theme::QUIET),
    }
}

pub fn card(view: View, it: &Neighbour) -> Card {
    let offices = [Office::Guide, Office::Shaman]
        .into_iter()
        .filter(|&office| view.town.officers[office as usize] == Some(it.seat));
    let house = &view.rules.houses[usize::from(it.house)].name;
    let mut lines =
        vec![(format!("Has given {} and taken {}. Lives in a {house}.", it.given, it.taken), FACT)];
    lines.extend(
        it.death.map(|(day, cause)| (format!("Died of {cause} on day {day}."), FACT.coloured(theme::RED))),
    );
    lines.extend((it.complaints > 0).then(|| {
        (
            format!("Complaints: {} of the {} that shun.", it.complaints, view.rules.complaints),
            FACT.coloured(theme::ORANGE),
        )
    }));
    lines.extend(it.seen_stealing.then(|| ("You saw them at a crime.".into(), FACT.coloured(theme::RED))));
    lines.extend(
        (it.seat != view.seat && it.death.is_none()).then(|| (manner(it.temperament).into(), FLAVOUR)),
    );
    let subtitle = [state(view, it).0.to_string()]
        .into_iter()
        .chain(offices.map(crate::data::words::word))
        .collect::<Vec<_>>()
        .join(", ");
    Card {
        icon: Some(face(view, it.face)),
        title: (it.name.into(), None),
        subtitle,
        lines,
        ..Card::default()
    }
}

fn citizen(view: View, it: &Neighbour) -> Entry {
    let ((state, colour), seat) = (state(view, it), it.seat);
    let row = Row::new(it.name)
        .with_icon(face(view, it.face))
        .noted(format!("standing {}   {state}", it.standing), colour);
    let (lives, in_town) = (it.death.is_none(), view.me.place == Place::Town);
    let (is_other, is_here) = (lives && seat != view.seat, it.pos.is_some());
    let is_vacant = |office: Office| lives && in_town && view.town.officers[office as usize].is_none();
    let risk = |question: String, command: Command| UiAction::Risk(question, go_and_do(command).into());
    Entry::new(
        seat.0.to_string(),
        row.coloured(if lives { theme::PARCHMENT } else { theme::FAINT }),
        card(view, it),
    )
    .with_if(is_vacant(Office::Guide), 'G', "Vote for as guide", Command::Vote(Office::Guide, seat))
    .with_if(is_vacant(Office::Shaman), 'S', "Vote for as shaman", Command::Vote(Office::Shaman, seat))
    .with_if(lives && is_here && view.holds_office(Office::Shaman), 'U', "Cure", Command::Cure(seat))
    .with_if(is_other && in_town && !it.complained_of, 'C', "Complain", Command::Complain(seat))
    .with_if(is_other, 'A', "Accuse on the forum", Command::Post(Call::Accuse(seat)))
    .with_if(!lives && in_town, 'T', "Take from their house", Command::Steal(seat))
    .with_if(
        is_other && in_town && !it.is_inside,
        'T',
        "Rob their house",
        risk(format!("You may be seen. Rob {}?", it.name), Command::Steal(seat)),
    )
    .with_if(
        is_other && is_here,
        'X',
        "Assault",
        risk(
            format!("It takes {} action points. Attack {}?", view.rules.assault, it.name),
            Command::Assault(seat),
        ),
    )
    .with_if(
        is_other && is_here && view.me.ghoul.is_some(),
        'F',
        "Feed",
        risk(format!("You may be seen. Eat {}?", it.name), Command::Devour(seat)),
    )
}

pub fn roll(view: View) -> Sheet {
    let mut all: Vec<_> = view.roll().collect();
    all.sort_by_key(|it| (it.death.is_some(), -it.standing));
    let entries = all.iter().map(|it| citizen(view, it)).collect();
    Sheet {
        title: "The roll".into(),
        note: format!("{} of {} alive", view.alive(), all.len()),
        entries,
        is_long: true,
        ..Sheet::default()
    }
}

fn post(view: View, post: &Post) -> Entry {
    let (author, is_live) = (view.neighbour(post.seat), post.day == view.day && post.seat != view.seat);
    let call = post.call.as_ref().filter(|it| !matches!(it, Call::Answer(..)));
    let colour = match call {
        _ if post.day != view.day => theme::FAINT,
        Some(Call::Rescue(_)) => theme::ORANGE,
        Some(_) => theme::GOLD,
        None => theme::PARCHMENT,
    };
    let row = Row::new(format!("{}: {}", author.name, post.text))
        .with_icon(face(view, author.face))
        .coloured(colour);
    let [ayes, noes] = [true, false]
        .map(|agrees| view.calls().filter(|(_, it)| **it == Call::Answer(post.number, agrees)).count());
    let mut lines = vec![(post.text.clone(), theme::BODY)];
    lines.extend((ayes + noes > 0).then(|| (format!("{ayes} for, and {noes} against."), FLAVOUR)));
    let subtitle = format!(
        "day {}, {:02}:{:02}; standing {}",
        post.day,
        post.minute / 60,
        post.minute % 60,
        author.standing
    );
    let entry = Entry::new(
        post.number.to_string(),
        row,
        Card {
            icon: Some(face(view, author.face)),
            title: (author.name.into(), None),
            subtitle,
            lines,
            ..Card::default()
        },
    );
    let answer = |agrees| Command::Post(Call::Answer(post.number, agrees));
    match (call.filter(|_| is_live), post.zone) {
        (Some(&Call::Rescue(who)), Some(zone)) => entry
            .with('R', "Call for a rescue", Command::Post(Call::Rescue(who)))
            .with('G', "Go there yourself", UiAction::Trek(zone)),
        (Some(&Call::Accuse(who)), _) => entry
            .with('C', "Complain of them too", Command::Complain(who))
            .with('N', "Speak against", answer(false)),
        (Some(_), _) => entry.with('Y', "Speak for", answer(true)).with('N', "Speak against", answer(false)),
        _ => entry,
    }
}

pub fn forum(view: View) -> Sheet {
    let kit = &view.data.kit;
    let mut entries = Vec::from_iter(outings::party(view));
    entries.push(Entry::simple(
        sprite(view, &kit.works),
        "Propose a site",
        "Pick it at the works. Those who trust you will build it first.",
        UiAction::Open(Page::Works(None)),
    ));
    let about = format!(
        "The well has {}. Those who trust you will go without every other day.",
        words::water_left(view)
    );
    entries.push(
        Entry::simple(
            sprite(view, &kit.well),
            "Call for rationing",
            about,
            Command::Post(Call::Ration(true)),
        )
        .with('E', "Call for an end to it", Command::Post(Call::Ration(false))),
    );
    entries.extend(view.town.forum.iter().rev().map(|it| post(view, it)));
    let note = format!("Trusted by {} of {}", view.trusted_by(), view.alive().saturating_sub(1));
    Sheet { title: "The forum".into(), note, entries, is_long: true, ..Sheet::default() }
}
