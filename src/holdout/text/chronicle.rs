//! A town's whole story: what undid it, the reader's part, and each day.

use super::{Parties, cause, outcome};
use crate::data::Tally;
use crate::data::words::{counted, listed};
use crate::holdout::{Death, DeathCause, Night, Seat, SeatView};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The most of one day's dead of one cause who are named.
const MOST_NAMED: usize = 3;
/// The most of the reader's deeds that are told.
const MOST_DEEDS: usize = 3;
/// The most of their choices in one day.
const MOST_CHOICES: usize = 2;

/// A town's story in words, which the profile keeps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chronicle {
    pub title: String,
    /// Its trait, what undid it, and the reader's part.
    pub summary: String,
    pub days: Vec<String>,
}

impl Chronicle {
    /// Begins each line of a day that tells of the reader's own choice.
    const BULLET: &str = "• ";

    pub fn is_own_choice(line: &str) -> bool {
        line.starts_with(Self::BULLET)
    }
}

pub fn chronicle(view: &SeatView) -> Chronicle {
    let (name, why) = undoing(view);
    let town_trait = view.town.town_trait(&view.data).map_or(String::new(), |it| format!("{}. ", it.name));
    Chronicle {
        title: format!("{}, the town {name}", view.town.name),
        summary: format!("{town_trait}{why}{} {}", ghouls(view), own_part(view)),
        days: days(view),
    }
}

fn deaths(view: &SeatView) -> impl Iterator<Item = (Seat, Death)> {
    view.roll.iter().filter_map(|it| Some((it.seat, it.death?)))
}

/// The winning choice of the day on which most died by misadventure.
fn deadliest_vote(view: &SeatView) -> Option<String> {
    let toll =
        |day| deaths(view).filter(|(_, it)| it.day == day && it.cause == DeathCause::Misadventure).count();
    let ballots = view.town.affairs.ballots.iter().filter(|it| toll(it.day) > 0);
    Some(outcome(view, ballots.max_by_key(|it| toll(it.day))?)?.0)
}

fn ghouls(view: &SeatView) -> String {
    let names: Vec<String> =
        view.roll.iter().filter(|it| it.was_ghoul).map(|it| view.name(it.seat).into()).collect();
    match names.len() {
        0 => String::new(),
        1 => format!(" The ghoul was {}.", listed(names)),
        _ => format!(" The ghouls were {}.", listed(names)),
    }
}

/// The first sentence.
fn opening(text: &str) -> &str {
    text.split_inclusive(". ").next().unwrap_or(text).trim_end()
}

/// The last few things that the reader chose on a day.
fn own_choices(view: &SeatView, day: u16) -> Vec<String> {
    let told = view.me.life.diary.iter().filter(|it| it.day == day).filter_map(|entry| {
        let scene = view.data.holdout.scenes.get(&entry.scene)?;
        let choice = scene.choices.get(usize::from(entry.choice)).filter(|_| !scene.odd_job)?;
        let parties = Parties::own(view, entry.follower);
        let outcome = parties.report(&choice.then, &entry.luck).story.join(" ");
        Some(format!("{} “{}”: {outcome}", parties.fill(opening(&scene.text)), parties.fill(&choice.label)))
    });
    let mut told: Vec<String> = told.collect();
    told.split_off(told.len().saturating_sub(MOST_CHOICES))
}

/// What the town will be remembered for, and why: the way of dying that most exceeded its usual toll.
fn undoing(view: &SeatView) -> (String, String) {
    use DeathCause::*;
    let by_vote =
        deadliest_vote(view).map_or("that took its chances".into(), |label| format!("that voted “{label}”"));
    let by_ghoul = match view.roll.iter().find(|it| it.was_ghoul) {
        Some(ghoul) => format!("that fed {}", view.name(ghoul.seat)),
        None => "that ate itself".into(),
    };
    let toll = |causes: &[DeathCause]| deaths(view).filter(|(_, it)| causes.contains(&it.cause)).count();
    let in_night =
        |night: &Night| deaths(view).filter(|(_, it)| it.day == night.day && it.cause == Horde).count();
    let worst = view.nights.iter().map(in_night).max().unwrap_or(0);
    let by_gate =
        view.nights.iter().filter(|it| it.gate_was_open && view.town.fell_on.is_none_or(|day| it.day <= day));
    let candidates = [
        (
            "that left its gate open",
            by_gate.map(in_night).sum(),
            3,
            "died behind walls that were never tried",
        ),
        ("that drank its well", toll(&[Thirst]), 9, "died of thirst"),
        (
            by_ghoul.as_str(),
            toll(&[EatenByGhoul, GhoulHunger, ExposedAsGhoul]),
            4,
            "ate their neighbours, or were eaten",
        ),
        (
            "that turned on its own",
            toll(&[Gallows, Poison]),
            2,
            "were hanged or poisoned by their neighbours",
        ),
        ("that sickened", toll(&[Infection, Withdrawal]), 5, "died in their beds, with no zombie near"),
        (by_vote.as_str(), toll(&[Misadventure]), 4, "died of something that had seemed a good idea"),
        ("that stayed out late", toll(&[NightOutside]), 3, "were still in the desert when the horde came"),
        ("that died on its walls", toll(&[Watch]), 3, "were dragged off the watch"),
        ("that fell in one night", worst, 26, "died in a single attack"),
    ];
    let notable = candidates.into_iter().filter(|&(_, dead, usual, _)| dead >= usual);
    match notable.max_by_key(|&(_, dead, usual, _)| 100 * dead / usual) {
        Some((name, dead, _, how)) => (name.into(), format!("{dead} {how}.")),
        None if view.town.fell_on.is_none() => {
            ("that goes on".into(), format!("It has {} left.", counted(view.alive, "citizen")))
        }
        None => {
            let breaches = view.nights.iter().filter(|it| in_night(it) > 0).count();
            (
                "that was worn down".into(),
                format!("The horde took it house by house, over {}.", counted(breaches, "night")),
            )
        }
    }
}

/// The reader's most unusual deeds.
fn own_part(view: &SeatView) -> String {
    let deeds = [
        (Tally::Devoured, 1, "ate", "neighbour"),
        (Tally::Poisonings, 1, "poisoned", "neighbour"),
        (Tally::GhoulsKilled, 1, "killed", "ghoul"),
        (Tally::Assaults, 1, "struck", "neighbour"),
        (Tally::Rescues, 2, "rescued", "neighbour"),
        (Tally::Thefts, 2, "robbed", "house"),
        (Tally::NightsOutside, 2, "lay out for", "night"),
        (Tally::Wishes, 3, "granted", "wish"),
        (Tally::WatchKills, 30, "killed", "zombie"),
        (Tally::Finished, 4, "finished", "building"),
        (Tally::Crafts, 5, "made", "thing"),
        (Tally::Scenes, 6, "took", "chance"),
        (Tally::Banked, 25, "banked", "find"),
        (Tally::VotesWon, 12, "won", "vote"),
        (Tally::VotesLost, 12, "lost", "vote"),
    ];
    let count = |tally| view.me.life.tallies.get(&tally).copied().unwrap_or(0);
    let mut done: Vec<_> = deeds.into_iter().filter(|&(tally, ..)| count(tally) > 0).collect();
    done.sort_by_key(|&(tally, usual, ..)| std::cmp::Reverse(100 * u64::from(count(tally)) / usual));
    let told = done
        .into_iter()
        .take(MOST_DEEDS)
        .map(|(tally, _, verb, noun)| format!("{verb} {}", counted(count(tally), noun)));
    let told = Some(listed(told)).filter(|it| !it.is_empty()).unwrap_or("kept out of it".into());
    format!("{} {told}{}.", view.name(view.seat), if view.is_shunned() { ", and was shunned" } else { "" })
}

fn breach(night: &Night) -> Option<String> {
    match night.attack.saturating_sub(night.defence) {
        0 => None,
        zombies if night.gate_was_open => Some(format!("The gate was left open, and {zombies} walked in.")),
        zombies => Some(format!("Of the {} who came that night, {zombies} broke in.", night.attack)),
    }
}

/// A sentence for each cause. The reader and other people are named first.
fn obituaries(view: &SeatView, day: u16) -> impl Iterator<Item = String> {
    let mut by_cause = BTreeMap::<DeathCause, Vec<Seat>>::new();
    for (seat, death) in deaths(view).filter(|(_, death)| death.day == day) {
        by_cause.entry(death.cause).or_default().push(seat);
    }
    by_cause.into_iter().map(move |(killer, mut seats)| {
        seats.sort_by_key(|&seat| (seat != view.seat, !view.neighbour(seat).controller.is_for_person()));
        let rest = seats.len().saturating_sub(MOST_NAMED);
        let names = seats.iter().take(MOST_NAMED).map(|&seat| view.name(seat).to_string());
        format!(
            "{} died of {}.",
            listed(names.chain((rest > 0).then(|| format!("{rest} more")))),
            cause(killer)
        )
    })
}

/// For each day, a line on what the town chose, one on each of the reader's choices, and one on who died.
fn days(view: &SeatView) -> Vec<String> {
    let line = |day: u16| {
        let ballot = view.town.affairs.ballots.iter().find(|ballot| ballot.day == day);
        let event = ballot.and_then(|ballot| {
            let (label, report) = outcome(view, ballot)?;
            let name = &view.data.holdout.events.get(&ballot.event)?.name;
            Some(format!("{name}: “{label}”. {}", report.story.join(" ")))
        });
        let is_standing = view.town.fell_on.is_none_or(|last| day <= last);
        let night = view.nights.iter().find(|night| night.day == day && is_standing).and_then(breach);
        let fall = (view.town.fell_on == Some(day)).then(|| "The town fell.".to_string());
        let toll: Vec<_> = night.into_iter().chain(obituaries(view, day)).chain(fall).collect();
        let toll = (!toll.is_empty()).then(|| toll.join(" "));
        let own = own_choices(view, day).into_iter().map(|choice| format!("{}{choice}", Chronicle::BULLET));
        event.into_iter().chain(own).chain(toll).collect::<Vec<_>>().join("\n")
    };
    let told = (1..=view.day).map(|day| (day, line(day))).filter(|(_, text)| !text.is_empty());
    told.map(|(day, text)| format!("Day {day}. {text}")).collect()
}
