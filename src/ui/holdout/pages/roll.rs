//! The roll of citizens.

use super::entry::{Entry, PageContents};
use crate::data::words::{counted, with_article, word};
use crate::data::{Factor, SupplyEffect};
use crate::holdout::{Call, Command, Controller, Neighbour, Office, Seat, SeatView, Wish, text};
use crate::ui::holdout::action::UiAction;
use crate::ui::holdout::sprites::face;
use crate::ui::holdout::words::Verdict;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{Card, FACT, FLAVOUR, Line, Row};
use std::cmp::Reverse;

/// The key of a citizen's entry.
pub fn key(seat: Seat) -> String {
    seat.0.to_string()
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
    } else if citizen.post.is_some() {
        Verdict::new("on watch", theme::GOLD)
    } else if citizen.is_hurt {
        Verdict::new("hurt", theme::ORANGE)
    } else {
        Verdict::new("in", theme::QUIET)
    }
}

/// Their friend, enemy and wish, how they feel about the reader, and what is said of them.
fn ties(view: &SeatView, citizen: &Neighbour) -> Vec<Line> {
    let affairs = &view.town.affairs;
    let friend = citizen.friend.map(|seat| format!("Friend: {}.", view.name(seat)));
    let enemy = citizen
        .enemy
        .filter(|&seat| seat != view.seat)
        .map(|seat| format!("Cannot abide {}.", view.name(seat)));
    let wish = affairs.wishes.get(&citizen.seat).map(|wish| format!("Longs for {}.", text::wish(view, wish)));
    let mut lines = vec![([friend, enemy, wish].into_iter().flatten().collect::<Vec<_>>().join(" "), FACT)];
    lines.extend(
        citizen
            .is_fond
            .then(|| ("Your friend, who will always heed you.".into(), FACT.coloured(theme::GREEN))),
    );
    lines.extend(
        citizen.is_resentful.then(|| ("Has a grudge against you.".into(), FACT.coloured(theme::RED))),
    );
    let clues = affairs.clues_against(citizen.seat);
    lines.extend((clues > 0).then(|| {
        (
            format!("Fits {clues} of {} to the ghoul.", counted(affairs.clues.len(), "clue")),
            FACT.coloured(theme::ORANGE),
        )
    }));
    lines
}

/// Whether the reader has it, or the bank does, or it could be built now.
pub fn is_within_reach(view: &SeatView, wish: &Wish) -> bool {
    match wish {
        Wish::Supply(id) => view
            .data
            .holdout
            .supplies
            .find(id)
            .is_some_and(|id| view.me.bag.count(id) + view.town.bank.count(id) > 0),
        Wish::Site(id) => {
            view.sites().any(|(it, site)| it.id == *id && view.is_open(site) && view.can_afford(it))
        }
    }
}

/// It takes from the bank what the bag lacks.
fn add_wish_button(view: &SeatView, entry: &mut Entry, seat: Seat, wish: &Wish) {
    let what = text::wish(view, wish);
    match wish {
        Wish::Site(id) => {
            entry.add_button('O', format!("Propose {what}"), Command::Post(Call::Propose(id.clone())))
        }
        Wish::Supply(id)
            if view.me.is_in_town()
                && view.neighbour(seat).is_here()
                && view.me.bag.supplies(&view.data).all(|it| it.id != *id) =>
        {
            let commands = vec![Command::Take(id.clone()), Command::Offer(seat)];
            entry.add_button('O', format!("Give them {what} from the bank"), UiAction::Send(commands));
        }
        Wish::Supply(_) => entry.add_button('O', format!("Give them {what}"), Command::Offer(seat)),
    }
}

pub fn wish_entry(view: &SeatView, seat: Seat, wish: &Wish) -> Entry {
    let row = Row::new(format!("{} longs for {}", view.name(seat), text::wish(view, wish)))
        .with_icon(face(view, seat));
    let row = if is_within_reach(view, wish) {
        row.noted("within reach", theme::GREEN)
    } else {
        row.coloured(theme::QUIET)
    };
    let mut entry = Entry::new(key(seat), row, card(view, view.neighbour(seat)));
    entry.card.lines.push(("Grant it, and they and their friend will heed you for good.".into(), FLAVOUR));
    add_wish_button(view, &mut entry, seat, wish);
    entry
}

pub fn card(view: &SeatView, citizen: &Neighbour) -> Card {
    let house = with_article(&view.rules().houses[usize::from(citizen.house)].name);
    let mut lines = vec![(
        format!(
            "Has given {} and taken {}. Lives in {house} by the {} wall.",
            citizen.given,
            citizen.taken,
            view.side_of(citizen.seat).dir().name()
        ),
        FACT,
    )];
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
            (Controller::Computer, _) => {
                format!("{} {}.", view.name(citizen.seat), text::reputation(citizen.temperament))
            }
            (Controller::Person, _) => "Played by a person.".into(),
            (Controller::Caretaker, _) => "A person who is away.".into(),
            (Controller::Viewer, Some(deed)) => format!("From chat. Last {}.", text::deed(view, deed)),
            (Controller::Viewer, None) => "From chat.".into(),
        };
        lines.push((about, FLAVOUR));
        lines.extend(ties(view, citizen));
    }
    let grave = view.town.affairs.grave_of(citizen.seat);
    lines.extend(
        grave.and_then(|grave| text::last_words(view, grave)).map(|words| (format!("“{words}”"), FLAVOUR)),
    );
    let mut subtitle = status(view, citizen).text;
    for office in Office::ALL {
        if view.town.officers[office] == Some(citizen.seat) {
            subtitle += &format!(", {}", word(office));
        }
    }
    Card {
        icon: Some(face(view, citizen.seat)),
        title: text::titled(view, citizen.seat),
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
        let chance = view.factors.chance(Factor::Witnesses, view.rules().witnesses.chance);
        let question = format!(
            "You will be seen {chance:.0} times in 100. Hoarders and thieves have most in their chests. Rob {name}?"
        );
        let robbery = UiAction::confirm(question, Command::Steal(seat));
        entry.add_button('T', "Rob their house", robbery);
    }
    if citizen.is_here() {
        let cost = counted(view.rules().assault_cost, "action point");
        let question = format!(
            "It takes {cost}, and unless they are a ghoul they will complain, and so may all who see it. Attack {name}?"
        );
        entry.add_button('X', "Assault", UiAction::confirm(question, Command::Assault(seat)));
    }
    if view.me.is_in_town() && view.carries(SupplyEffect::Poison) {
        entry.add_button(
            'P',
            "Poison their water",
            UiAction::confirm(format!("You may be seen. Poison {name}?"), Command::Poison(seat)),
        );
    }
    if view.me.is_in_town() && view.me.is_ghoul() {
        entry.add_button('M', "Plant a clue that fits them", Command::Frame(seat));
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
    if let Some(wish) = view.town.affairs.wishes.get(&seat).filter(|wish| is_within_reach(view, wish)) {
        add_wish_button(view, &mut entry, seat, wish);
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
