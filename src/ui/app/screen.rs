//! The screen in use.

use crate::data::Reference;
use crate::session::RunningSession;
use crate::ui::adventure::AdventureScreen;
use crate::ui::holdout::HoldoutScreen;
use crate::ui::shell::Next;
use crate::ui::shell::game::Shell;
use crate::ui::shell::mode::ModeScreen;
use crate::ui::title::TitleScreen;
use crate::ui::together::SharedScreen;
use crate::ui::toolkit::widgets::Ui;
use crate::ui::viewer::Viewer;

/// Any of the screens that can fill the window.
pub enum Screen {
    Title(Box<TitleScreen>),
    Adventure(Box<Shell<AdventureScreen>>),
    Holdout(Box<Shell<HoldoutScreen>>),
    Shared(SharedScreen),
    AdventureReplay(Box<Viewer<AdventureScreen>>),
    HoldoutReplay(Box<Viewer<HoldoutScreen>>),
    /// The player has quit.
    Closed,
}

impl Screen {
    /// The game that is being played, as opposed to watched.
    pub fn running(&mut self) -> Option<&mut dyn RunningSession> {
        match self {
            Screen::Adventure(shell) => Some(shell.mode.running_mut()),
            Screen::Holdout(shell) => Some(shell.mode.running_mut()),
            Screen::Shared(shared) => shared.guest().map(|guest| guest as _),
            _ => None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        match self {
            Screen::Title(title) => title.show(ui),
            Screen::Adventure(shell) => shell.show(ui),
            Screen::Holdout(shell) => shell.show(ui),
            Screen::Shared(shared) => shared.show(ui),
            Screen::AdventureReplay(viewer) => viewer.show(ui),
            Screen::HoldoutReplay(viewer) => viewer.show(ui),
            Screen::Closed => None,
        }
    }

    /// The table of keys that the manual opens at from here.
    pub fn key_table(&self) -> Option<Reference> {
        match self {
            Screen::Adventure(_) | Screen::AdventureReplay(_) => Some(Reference::AdventureKeys),
            Screen::Holdout(_) | Screen::Shared(_) | Screen::HoldoutReplay(_) => Some(Reference::HoldoutKeys),
            Screen::Title(_) | Screen::Closed => None,
        }
    }
}
