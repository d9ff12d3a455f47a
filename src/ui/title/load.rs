//! The list of stored games, of both modes.

use super::UiAction;
use crate::adventure::{self, Ending, capitalised};
use crate::base::Seed;
use crate::data::words::word;
use crate::data::{GameData, Sprite};
use crate::holdout::{self, Seat};
use crate::session::{HoldoutSession, Playing, Session, SessionError};
use crate::storage::{GameFolder, Home, SavedState, StorageError, Summary};
use crate::ui::shell::frame;
use crate::ui::toolkit::input::Key;
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::{List, Row, Ui};
use std::sync::Arc;
use std::time::SystemTime;

pub type Stored = Result<Listing, StorageError>;

pub struct Listing {
    pub name: String,
    is_holdout: bool,
    icon: Option<Sprite>,
    about: String,
    seed: Seed,
    day: u64,
    /// In a word.
    ending: Option<&'static str>,
    played: SystemTime,
    folder: GameFolder,
    /// The folder's name, if it is a copy or has been renamed.
    folder_name: Option<String>,
}

impl Listing {
    pub fn resume(&self, home: &Home, data: &Arc<GameData>) -> Result<Playing, SessionError> {
        let folder = self.folder.clone();
        Ok(if self.is_holdout {
            Playing::Holdout(HoldoutSession::open_folder(home, data.clone(), folder)?.into())
        } else {
            Playing::Adventure(Session::open_folder(home, data.clone(), folder)?.into())
        })
    }
}

/// Names the mods that a game was last played with, after a space. Empty if there were none.
fn mods_sentence(summary: &Summary<impl SavedState>) -> String {
    let names: Vec<&str> = summary.origin.mods.iter().map(|it| it.name.as_str()).collect();
    if names.is_empty() { String::new() } else { format!(" Mods: {}.", names.join(", ")) }
}

fn hero(data: &GameData, summary: Summary<adventure::State>) -> Listing {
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
        ending: state.ending.as_ref().map(|it| if *it == Ending::Won { "won" } else { "dead" }),
        name: state.hero.name,
        is_holdout: false,
        seed: state.world.seed,
        day: state.clock.day(),
        played,
        folder,
        folder_name,
    }
}

fn citizen(data: &GameData, summary: Summary<holdout::State>) -> Option<Listing> {
    let folder_name = summary.unusual_folder_name();
    let mods = mods_sentence(&summary);
    let Summary { state, played, folder, .. } = summary;
    let (me, town) = (state.citizen(Seat::FOUNDER)?, state.charter.town_name(data));
    let has_held = state.nights_agreed.is_some_and(|nights| state.day > nights);
    Some(Listing {
        name: format!("{} of {town}", me.name),
        is_holdout: true,
        icon: Some(data.sprites[&data.kit.citizen].member(me.face.into())),
        about: format!("A {} holdout.{mods}", word(state.charter.kind)),
        seed: state.charter.seed,
        day: state.day.into(),
        ending: me.death.as_ref().map(|_| "dead").or(has_held.then_some("held")),
        played,
        folder,
        folder_name,
    })
}

/// Most recently played first.
pub fn stored(home: &Home, data: &GameData) -> Vec<Stored> {
    let heroes = home.games::<adventure::Game>().into_iter().map(|it| it.map(|it| hero(data, it)));
    let citizens =
        home.games::<holdout::Game>().into_iter().filter_map(|it| it.map(|it| citizen(data, it)).transpose());
    let mut all: Vec<Stored> = heroes.chain(citizens).collect();
    all.sort_by_key(|it| std::cmp::Reverse(it.as_ref().ok().map(|it| it.played)));
    all
}

/// Of those that have not ended.
pub fn latest(stored: &[Stored]) -> Option<&Listing> {
    stored.iter().flatten().find(|it| it.ending.is_none())
}

fn row(stored: &Stored) -> Row {
    let Ok(it) = stored else { return Row::new("A game that cannot be opened").coloured(theme::RED) };
    let label = match &it.folder_name {
        Some(folder) => format!("{} (in {folder})", it.name),
        None => it.name.clone(),
    };
    let row = Row { icon: it.icon, ..Row::new(label) };
    match it.ending {
        Some("dead") => row.coloured(theme::QUIET).noted("dead", theme::RED),
        Some(ending) => row.coloured(theme::GOLD).noted(ending, theme::GOLD),
        None => row.noted(format!("day {}", it.day), theme::QUIET),
    }
}

pub fn show(
    ui: &mut Ui,
    list: &mut List,
    stored: &[Stored],
    home: &Home,
    data: &Arc<GameData>,
) -> Option<UiAction> {
    let mut dialog = ui.dialog(ui.screen, (700.0, 540.0), "Saved games");
    let mut about = dialog.body.cut_bottom(70.0);
    list.careful = true;
    let chosen = list.show(ui, dialog.body, &stored.iter().map(row).collect::<Vec<_>>());
    let opens = ui.hint(&mut dialog.keys, Key::Enter, "Load") || chosen.is_some();
    let watches = ui.hint(&mut dialog.keys, Key::Char('W'), "Watch its recording");
    if ui.hint(&mut dialog.keys, Key::Escape, "Back") {
        return Some(UiAction::Back);
    }
    let it = stored
        .get(list.selected)?
        .as_ref()
        .map_err(|error| ui.paragraph(&mut about, &error.to_string(), theme::SMALL.coloured(theme::RED)))
        .ok()?;
    ui.paragraph(&mut about, &format!("{} {}.", it.about, frame::seed_line(ui, it.seed)), theme::NOTE);
    opens
        .then(|| UiAction::Start(it.resume(home, data)))
        .or(watches.then(|| UiAction::Watch(it.folder.recording())))
}
