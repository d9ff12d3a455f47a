//! The roll of citizens.

use super::entry::{Entry, PageContents};
use crate::data::Temperament;
use crate::data::words::{counted, with_article, word};
use crate::holdout::{Call, Command, Controller, Neighbour, Office, Seat, SeatView, text};
use crate::ui::holdout::action::UiAction;
use crate::ui::holdout::sprites::face;
use crate::ui::holdout::words::Verdict;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FACT, FLAVOUR, Row};
use std::cmp::Reverse;

/// The key of a citizen's entry.
pub fn key(seat: Seat) -> String {
    seat.0.to_string()
}

/// A temperament as neighbours would put it.
fn reputation(temperament: Temperament) -> &'static str {
    match temperament {
        Temperament::Builder => "Never far from a hammer.",
        Temperament::Scavenger => "Happiest outside the walls.",
        Temperament::Hoarder | Temperament::Thief => "Keeps things close.",
        Temperament::Shirker => "Has a bad back, on most days.",
        Temperament::Daredevil => "Goes further out than is wise.",
    }
}

fn status(view: &SeatView, citizen: &Neighbour) -> Verdict {
    if !citizen.is_alive() {
        Verdict::new("dead", theme::FAINT)
    } else if citizen.is_shunned {
        Verdict::new("shunned", theme::RED)
    } else if citizen.leader == Some(view.seat) {
        Verdict::new("with you", theme::GREEN)
    } else if !citizen.is_inside {
        Verdict::new("out", theme::GOLD)
    } else if citizen.is_on_watch {
        Verdict::new("on watch", theme::GOLD)
    } else if citizen.is_hurt {
        Verdict::new("hurt", theme::ORANGE)
    } else {
        Verdict::new("in", theme::QUIET)
    }
}

pub fn card(view: &SeatView, citizen: &Neighbour) -> Card {
    let house = with_article(&view.rules().houses[usize::from(citizen.house)].name);
    let mut lines =
        vec![(format!("Has given {} and taken {}. Lives in {house}.", citizen.given, citizen.taken), FACT)];
    if let Some(death) = citizen.death {
        lines.push((text::death(death), FACT.coloured(theme::RED)));
    }
    if citizen.complaints > 0 {
        let complaints = format!(
            "Complaints: {} of the {} that shun.",
            citizen.complaints,
            view.rules().complaints_to_shun
        );
        lines.push((complaints, FACT.coloured(theme::ORANGE)));
    }
    if citizen.seen_at_crime {
        lines.push(("You saw them at a crime.".into(), FACT.coloured(theme::RED)));
    }
    if citizen.seat != view.seat && citizen.is_alive() {
        let about = match (citizen.controller, citizen.deed) {
            (Controller::Computer, _) => reputation(citizen.temperament).into(),
            (Controller::Person, _) => "Played by a person.".into(),
            (Controller::Caretaker, _) => "A person who is away.".into(),
            (Controller::Viewer, Some(deed)) => format!("From chat. Last {}.", text::deed(view, deed)),
            (Controller::Viewer, None) => "From chat.".into(),
        };
        lines.push((about, FLAVOUR));
    }
    let mut subtitle = status(view, citizen).text;
    for office in Office::ALL {
        if view.town.officers[office] == Some(citizen.seat) {
            subtitle += &format!(", {}", word(office));
        }
    }
    Card {
        icon: Some(face(view, citizen.seat)),
        title: view.name(citizen.seat).into(),
        subtitle,
        lines,
        ..Card::default()
    }
}

/// What can be done against another living citizen.
fn add_hostile_buttons(view: &SeatView, entry: &mut Entry, citizen: &Neighbour) {
    let seat = citizen.seat;
    let name = view.name(seat);
    if view.me.is_in_town() && !citizen.complained_of {
        entry.add_button('C', "Complain", Command::Complain(seat));
    }
    entry.add_button('A', "Accuse on the forum", Command::Post(Call::Accuse(seat)));
    if view.me.is_in_town() && !citizen.is_inside {
        let robbery = UiAction::confirm(format!("You may be seen. Rob {name}?"), Command::Steal(seat));
        entry.add_button('T', "Rob their house", robbery);
    }
    if citizen.is_here() {
        let cost = counted(view.rules().assault_cost, "action point");
        let question =
            format!("It takes {cost}, and unless they are a ghoul they will complain. Attack {name}?");
        entry.add_button('X', "Assault", UiAction::confirm(question, Command::Assault(seat)));
    }
    if citizen.is_here() && view.me.is_ghoul() {
        entry.add_button(
            'F',
            "Feed",
            UiAction::confirm(format!("You may be seen. Eat {name}?"), Command::Devour(seat)),
        );
    }
}

fn entry(view: &SeatView, citizen: &Neighbour) -> Entry {
    let seat = citizen.seat;
    let status = status(view, citizen);
    let row = Row::new(view.name(seat))
        .with_icon(face(view, seat))
        .noted(format!("standing {}   {}", citizen.standing, status.text), status.colour)
        .coloured(match citizen.controller {
            _ if !citizen.is_alive() => theme::FAINT,
            Controller::Viewer => theme::PURPLE,
            Controller::Person | Controller::Caretaker if seat != view.seat => theme::SKY,
            _ => theme::PARCHMENT,
        });
    let mut entry = Entry::new(key(seat), row, card(view, citizen));
    if !citizen.is_alive() {
        if view.me.is_in_town() {
            entry.add_button('T', "Take from their house", Command::Steal(seat));
        }
        return entry;
    }
    for (office, letter) in [(Office::Guide, 'G'), (Office::Shaman, 'S')] {
        if view.me.is_in_town() && view.town.officers[office].is_none() {
            entry.add_button(letter, format!("Vote for as {}", word(office)), Command::Vote(office, seat));
        }
    }
    if citizen.is_here() && view.holds_office(Office::Shaman) {
        entry.add_button('U', "Cure", Command::Cure(seat));
    }
    if seat != view.seat {
        add_hostile_buttons(view, &mut entry, citizen);
    }
    entry
}

/// The living first, by standing.
pub fn roll(view: &SeatView) -> PageContents {
    let mut citizens: Vec<&Neighbour> = view.roll.iter().collect();
    citizens.sort_by_key(|it| (!it.is_alive(), Reverse(it.standing)));
    PageContents {
        title: "The roll".into(),
        note: format!("{} of {} alive", view.alive, citizens.len()),
        entries: citizens.into_iter().map(|citizen| entry(view, citizen)).collect(),
        is_long: true,
        ..PageContents::default()
    }
}
