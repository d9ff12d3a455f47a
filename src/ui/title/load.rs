//! The list of stored games, of both modes.

use super::action::UiAction;
use crate::adventure::{self, Ending};
use crate::base::Seed;
use crate::data::words::{capitalised, word};
use crate::data::{GameData, Sprite};
use crate::holdout::{self, Seat};
use crate::session::{AnySession, HoldoutSession, Session, SessionError};
use crate::storage::{GameFolder, Home, SavedState, StorageError, Summary};
use crate::ui::shell::run_info;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Row, Ui};
use std::sync::Arc;
use std::time::SystemTime;

/// A game in the home, or why it cannot be read.
pub type SavedGame = Result<Listing, StorageError>;

/// What the list shows of a game, and where to open it.
pub struct Listing {
    pub name: String,
    is_holdout: bool,
    /// The id of a shared town.
    hosted: Option<String>,
    icon: Option<Sprite>,
    about: String,
    seed: Option<Seed>,
    day: u64,
    ending: Option<Outcome>,
    played: SystemTime,
    folder: GameFolder,
    /// The folder's name, if it is a copy or has been renamed.
    folder_name: Option<String>,
}

/// How a game that is over ended.
#[derive(Clone, Copy)]
enum Outcome {
    Dead,
    Won,
    /// A hero lived through the nights agreed on.
    Held,
}

impl Listing {
    pub fn resume_label(&self) -> String {
        if self.hosted.is_some() {
            format!("Host {} again", self.name)
        } else {
            format!("Continue as {}", self.name)
        }
    }

    pub fn resume(&self, home: &Home, data: &Arc<GameData>) -> UiAction {
        self.hosted.clone().map_or_else(|| UiAction::Start(self.open(home, data)), UiAction::HostAgain)
    }

    fn open(&self, home: &Home, data: &Arc<GameData>) -> Result<AnySession, SessionError> {
        let folder = self.folder.clone();
        Ok(if self.is_holdout {
            AnySession::Holdout(HoldoutSession::open_folder(home, data.clone(), folder)?.into())
        } else {
            AnySession::Adventure(Session::open_folder(home, data.clone(), folder)?.into())
        })
    }
}

/// Names the mods that a game was last played with, after a space. Empty if there were none.
fn mods_sentence(summary: &Summary<impl SavedState>) -> String {
    let names: Vec<&str> = summary.origin.mods.iter().map(|it| it.name.as_str()).collect();
    if names.is_empty() { String::new() } else { format!(" Mods: {}.", names.join(", ")) }
}

fn list_hero(data: &GameData, summary: Summary<adventure::State>) -> Listing {
    let folder_name = summary.unusual_folder_name();
    let mods = mods_sentence(&summary);
    let Summary { state, played, folder, .. } = summary;
    let fate = if let Some(Ending::Killed(death)) = &state.ending {
        format!(" Killed by {}.", death.words(data))
    } else {
        String::new()
    };
    Listing {
        icon: data
            .classes
            .find(state.hero.class.name())
            .map(|class| data.sprites[&data.classes[class].sprite].first()),
        about: format!(
            "{}, in a world {} blocks wide.{fate}{mods}",
            capitalised(state.hero.class.name()),
            state.world.blocks
        ),
        ending: state
            .ending
            .as_ref()
            .map(|ending| if *ending == Ending::Won { Outcome::Won } else { Outcome::Dead }),
        name: state.hero.name,
        is_holdout: false,
        hosted: None,
        seed: Some(state.world.seed),
        day: state.clock.day(),
        played,
        folder,
        folder_name,
    }
}

fn list_citizen(data: &GameData, summary: Summary<holdout::State>) -> Option<Listing> {
    let folder_name = summary.unusual_folder_name();
    let mods = mods_sentence(&summary);
    let Summary { state, played, folder, .. } = summary;
    let me = state.citizen(Seat::FOUNDER)?;
    let town = state.charter.town_name(data);
    let has_held = state.nights_agreed.is_some_and(|nights| state.day > nights);
    let is_shared = state.sharing.is_some();
    let is_lost = if is_shared { state.is_over() } else { me.death.is_some() };
    Some(Listing {
        name: if is_shared { town.to_string() } else { format!("{} of {town}", me.name) },
        is_holdout: true,
        hosted: is_shared.then(|| state.key().into()),
        icon: Some(data.sprites[&data.kit.citizen].member(me.face.into())),
        about: format!("A {} holdout.{mods}", word(state.charter.kind)),
        seed: Some(state.charter.seed).filter(|_| !is_shared),
        day: state.day.into(),
        ending: if is_lost { Some(Outcome::Dead) } else { has_held.then_some(Outcome::Held) },
        played,
        folder,
        folder_name,
    })
}

/// The games of both modes, most recently played first.
pub fn saved_games(home: &Home, data: &GameData) -> Vec<SavedGame> {
    let heroes =
        home.games::<adventure::Game>().into_iter().map(|read| read.map(|summary| list_hero(data, summary)));
    let citizens = home
        .games::<holdout::Game>()
        .into_iter()
        .filter_map(|read| read.map(|summary| list_citizen(data, summary)).transpose());
    let mut all: Vec<SavedGame> = heroes.chain(citizens).collect();
    all.sort_by_key(|game| std::cmp::Reverse(game.as_ref().ok().map(|listing| listing.played)));
    all
}

/// The most recently played game that has not ended. A copy beside its original is a backup, however new its files are.
pub fn latest(games: &[SavedGame]) -> Option<&Listing> {
    let listings = || games.iter().flatten();
    let is_backup = |copy: &Listing| {
        copy.folder_name.is_some() && listings().any(|it| it.folder_name.is_none() && it.name == copy.name)
    };
    listings().find(|it| it.ending.is_none() && !is_backup(it))
}

fn row(game: &SavedGame) -> Row {
    let Ok(listing) = game else { return Row::new("A game that cannot be opened").coloured(theme::RED) };
    let label = match &listing.folder_name {
        Some(folder) => format!("{} (in {folder})", listing.name),
        None => listing.name.clone(),
    };
    let row = Row { icon: listing.icon, ..Row::new(label) };
    match listing.ending {
        Some(Outcome::Dead) => row.coloured(theme::QUIET).noted("dead", theme::RED),
        Some(Outcome::Won) => row.coloured(theme::GOLD).noted("won", theme::GOLD),
        Some(Outcome::Held) => row.coloured(theme::GOLD).noted("held", theme::GOLD),
        None => row.noted(format!("day {}", listing.day), theme::QUIET),
    }
}

pub fn show(
    ui: &mut Ui,
    list: &mut List,
    games: &[SavedGame],
    home: &Home,
    data: &Arc<GameData>,
) -> Option<UiAction> {
    let mut dialog = ui.dialog(ui.screen, (700.0, 540.0), "Saved games");
    let mut about = dialog.body.cut_bottom(70.0);
    list.selects_first = true;
    let chosen = list.show(ui, dialog.body, &games.iter().map(row).collect::<Vec<_>>());
    let opens = ui.button(&mut dialog.keys, Key::Enter, "Load") || chosen.is_some();
    let watches = ui.button(&mut dialog.keys, Key::Char('W'), "Watch its recording");
    if ui.button(&mut dialog.keys, Key::Escape, "Back") {
        return Some(UiAction::Back);
    }
    let listing = match games.get(list.selected)? {
        Ok(listing) => listing,
        Err(error) => {
            ui.paragraph(&mut about, &error.to_string(), theme::SMALL.coloured(theme::RED));
            return None;
        }
    };
    let text = format!("{} {}.", listing.about, run_info::seed_line(ui, listing.seed));
    ui.paragraph(&mut about, &text, theme::NOTE);
    if opens {
        Some(listing.resume(home, data))
    } else if watches {
        Some(UiAction::Watch(listing.folder.recording()))
    } else {
        None
    }
}
