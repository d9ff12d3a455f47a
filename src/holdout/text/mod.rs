//! Every sentence about a holdout's events, refusals, posts and log. The rules make none, and compare none.

mod events;
mod forum;
mod refusals;

pub use events::{Message, Sentence, narrate, sentence};
pub use forum::post;

use super::town::{LogEntry, LoggedAction};
use super::{DeathCause, Deed, LogSection, Profession, SeatView};
use crate::base::BlockPos;
use crate::data::words::{listed, with_article};

impl Profession {
    pub fn help(self) -> &'static str {
        match self {
            Self::Scavenger => "Searches succeed 20 points more often.",
            Self::Guardian => "Counts 4 for control outside, and adds 5 to the defence inside.",
            Self::Scout => "Slips past zombies that would pin anyone else.",
            Self::Tamer => "Has a dog that carries the bag's loot to the bank, once a day.",
            Self::Technician => "Has 6 more points each day, for building only.",
            Self::Survivalist => "Finds food or water outside once a day, and camps 15 points more safely.",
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
    }
}

/// As in "Died of thirst on day 4."
pub fn death(death: super::Death) -> String {
    format!("Died of {} on day {}.", cause(death.cause), death.day)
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
        LoggedAction::Withdrew { supply } => format!("took {}", with_article(supply_name(view, supply))),
        LoggedAction::OpenedGate => "opened the gate".into(),
        LoggedAction::ShutGate => "shut the gate".into(),
    };
    format!("Day {}, {}  {} {action}", entry.day, entry.time, view.name(entry.seat))
}

// An old post can name something that the data no longer has. Its id then stands in for its name.

fn supply_name<'a>(view: &'a SeatView, id: &'a str) -> &'a str {
    let supplies = &view.data.holdout.supplies;
    supplies.find(id).map_or(id, |found| &supplies[found].name)
}

fn site_name<'a>(view: &'a SeatView, id: &'a str) -> &'a str {
    let constructions = &view.data.holdout.constructions;
    constructions.find(id).map_or(id, |found| &constructions[found].name)
}

fn ruin_name<'a>(view: &'a SeatView, id: &'a str) -> &'a str {
    let ruins = &view.data.holdout.ruins;
    ruins.find(id).map_or(id, |found| &ruins[found].name)
}
