//! Every sentence about a holdout's events, refusals, posts and log. The rules make none, and compare none.

mod chronicle;
mod consequences;
mod events;
mod forum;
mod gazette;
mod refusals;

pub use chronicle::{Chronicle, chronicle};
pub use consequences::{Parties, Report, factor, modifiers, outcome};
pub use events::{Message, Sentence, consequences_of, narrate, sentence};
pub use forum::post;
pub use gazette::{Article, article, last_words, titled};

use super::affairs::Mark;
use super::town::{LogEntry, LoggedAction};
use super::{DeathCause, Deed, LogSection, Profession, SeatView, Wish};
use crate::base::BlockPos;
use crate::data::words::{listed, with_article, with_article_or_some};
use crate::data::{Concern, GameData, Rarity, Temperament};

impl Profession {
    pub fn help(self, data: &GameData) -> String {
        let rules = &data.holdout.rules;
        let professions = &rules.professions;
        match self {
            Self::Scavenger => format!("Searches succeed {} points more often.", professions.scavenger),
            Self::Guardian => format!(
                "Counts {} for control outside, and adds {} to the defence inside.",
                professions.control.guardian, rules.guardian_defence
            ),
            Self::Scout => "Slips past zombies that would pin anyone else.".into(),
            Self::Tamer => "Has a dog that carries the bag's loot to the bank, once a day.".into(),
            Self::Technician => {
                format!("Has {} more points each day, for building only.", professions.technician)
            }
            Self::Survivalist => format!(
                "Finds food or water outside once a day, and camps {} points more safely.",
                professions.survivalist.camping_bonus
            ),
        }
    }
}

/// What follows "died of".
pub fn cause(cause: DeathCause) -> &'static str {
    match cause {
        DeathCause::EatenByGhoul => "a ghoul",
        DeathCause::GhoulHunger => "a ghoul's hunger",
        DeathCause::NightOutside => "a night in the open",
        DeathCause::ExposedAsGhoul => "being found out as a ghoul",
        DeathCause::Infection => "infection",
        DeathCause::Watch => "standing the watch",
        DeathCause::Gallows => "the gallows",
        DeathCause::Horde => "the horde",
        DeathCause::Thirst => "thirst",
        DeathCause::Misadventure => "misadventure",
        DeathCause::Poison => "poison",
        DeathCause::Withdrawal => "withdrawal",
    }
}

/// As in "Died of thirst on day 4."
pub fn death(death: super::Death) -> String {
    format!("Died of {} on day {}.", cause(death.cause), death.day)
}

pub fn rarity(rarity: Rarity) -> &'static str {
    ["common", "uncommon", "rare", "very rare"][rarity as usize]
}

/// A temperament as neighbours would put it. It follows a name.
pub fn reputation(temperament: Temperament) -> &'static str {
    match temperament {
        Temperament::Builder => "is never far from a hammer",
        Temperament::Scavenger => "is happiest outside the walls",
        Temperament::Hoarder | Temperament::Thief => "keeps things close",
        Temperament::Shirker => "has a bad back, on most days",
        Temperament::Daredevil => "goes further out than is wise",
    }
}

/// A town's blind spot.
pub fn neglect(concern: Concern) -> &'static str {
    match concern {
        Concern::Water => "Nobody here thinks about water until the bucket scrapes.",
        Concern::Walls => "People here would rather build anything than another wall.",
        Concern::Watch => "Few here will stand the watch unless they are asked.",
        Concern::Houses => "Nobody here sees to their own door.",
        Concern::Scavenging => "People here are slow to go out and search.",
    }
}

/// What follows "The ghoul".
pub fn mark(view: &SeatView, mark: Mark) -> String {
    match mark {
        Mark::LivesBy(side) => format!("lives by the {} wall", side.dir().name()),
        Mark::House(level) => {
            let house = view.rules().houses.get(usize::from(level)).map_or("house", |house| &house.name);
            format!("was sleeping in {}", with_article(house))
        }
        Mark::Seems(temperament) => reputation(temperament).into(),
        Mark::LongName(true) => "has a name of five letters or more".into(),
        Mark::LongName(false) => "has a name of four letters or fewer".into(),
        Mark::Withdrew(true) => "took from the bank that day".into(),
        Mark::Withdrew(false) => "took nothing from the bank that day".into(),
        Mark::Voted { day, choice } => {
            let ballot = view.town.affairs.ballots.iter().find(|ballot| ballot.day == day);
            let label = ballot.and_then(|ballot| choice_label(view, ballot, choice));
            format!("voted for “{}”", label.unwrap_or_default())
        }
    }
}

fn choice_label(view: &SeatView, ballot: &super::Ballot, choice: u8) -> Option<String> {
    let choice = view.data.holdout.events.get(&ballot.event)?.choices.get(usize::from(choice))?;
    Some(Parties::of_ballot(view, ballot).fill(&choice.label))
}

/// As in "a mirror" or "the tavern".
pub fn wish(view: &SeatView, wish: &Wish) -> String {
    match wish {
        Wish::Supply(id) => with_article_or_some(supply_name(view, id)),
        Wish::Site(id) => the_site(view, id),
    }
}

/// What follows a viewer's name.
pub fn deed(view: &SeatView, deed: Deed) -> String {
    match deed {
        Deed::WentOut => "went out to scavenge".into(),
        Deed::CameHome => "came home".into(),
        Deed::Built(index) => match view.sites().nth(index.into()) {
            Some((site, _)) => format!("worked on the {}", site.name.to_lowercase()),
            None => "worked".into(),
        },
        Deed::StoodWatch => "joined the watch".into(),
        Deed::Accused(seat) => format!("accused {}", view.name(seat)),
        Deed::DrewWater => "drew water".into(),
        Deed::Banked => "gave to the bank".into(),
    }
}

/// Where a zone is from the town, as in "2 east and 1 north".
pub fn bearing(view: &SeatView, zone: BlockPos) -> String {
    let town = view.town_zone();
    if zone == town {
        return "the gate".into();
    }
    let part = |offset: i32, positive: &str, negative: &str| {
        (offset != 0).then(|| format!("{} {}", offset.abs(), if offset > 0 { positive } else { negative }))
    };
    listed(
        [part(zone.x - town.x, "east", "west"), part(zone.y - town.y, "south", "north")]
            .into_iter()
            .flatten(),
    )
}

/// The lines of one section of the town's log, latest first.
pub fn log(view: &SeatView, section: LogSection) -> impl Iterator<Item = String> {
    let entries = view.town.log.iter().rev().filter(move |entry| entry.action.section() == section);
    let old_lines = view.town.old_log.iter().rev().filter(move |line| line.section == section);
    entries.map(|entry| log_line(view, entry)).chain(old_lines.map(|line| line.text.clone()))
}

fn log_line(view: &SeatView, entry: &LogEntry) -> String {
    let action = match &entry.action {
        LoggedAction::DrewRation => "drew a ration".into(),
        LoggedAction::DrewSecondRation => "drew a second ration".into(),
        LoggedAction::Withdrew { supply } => {
            format!("took {}", with_article_or_some(supply_name(view, supply)))
        }
        LoggedAction::OpenedGate => "opened the gate".into(),
        LoggedAction::ShutGate => "shut the gate".into(),
    };
    format!("Day {}, {}  {} {action}", entry.day, entry.time, view.name(entry.seat))
}

// An old post can name something that the data no longer has. Its id then stands in for its name.

fn supply_name<'a>(view: &'a SeatView, id: &'a str) -> &'a str {
    view.data.holdout.supplies.get(id).map_or(id, |it| &it.name)
}

fn site_name<'a>(view: &'a SeatView, id: &'a str) -> &'a str {
    view.data.holdout.constructions.get(id).map_or(id, |it| &it.name)
}

/// As in "the tavern".
fn the_site(view: &SeatView, id: &str) -> String {
    format!("the {}", site_name(view, id).to_lowercase())
}

fn ruin_name<'a>(view: &'a SeatView, id: &'a str) -> &'a str {
    view.data.holdout.ruins.get(id).map_or(id, |it| &it.name)
}
