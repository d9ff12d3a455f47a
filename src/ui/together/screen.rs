//! A guest's screen, from the first attempt to connect to the town's fall.

use super::people::PeopleDialog;
use super::waiting::Waiting;
use crate::together::{Guest, Stage};
use crate::ui::holdout::HoldoutScreen;
use crate::ui::shell::Next;
use crate::ui::shell::game::Shell;
use crate::ui::toolkit::Request;
use crate::ui::toolkit::input::Input;
use crate::ui::toolkit::keymap::Action;
use crate::ui::toolkit::widgets::Ui;

/// The host has one too, and is a guest of their own town.
pub enum SharedScreen {
    /// The guest is None only while it is being moved out.
    Waiting(Option<Box<Guest>>, Box<Waiting>),
    Playing(Box<Shell<HoldoutScreen<Guest>>>, Option<PeopleDialog>),
}

impl SharedScreen {
    pub fn new(mut guest: Box<Guest>) -> SharedScreen {
        guest.foresees = true;
        let waiting = Waiting::new(guest.data().clone());
        SharedScreen::Waiting(Some(guest), waiting.into())
    }

    pub fn guest(&mut self) -> Option<&mut Guest> {
        match self {
            SharedScreen::Waiting(guest, _) => guest.as_deref_mut(),
            SharedScreen::Playing(shell, _) => Some(&mut shell.mode.client),
        }
    }

    pub fn playing(&self) -> Option<&Shell<HoldoutScreen<Guest>>> {
        if let SharedScreen::Playing(shell, _) = self { Some(shell) } else { None }
    }

    pub fn has_dialog(&self) -> bool {
        matches!(self, SharedScreen::Playing(_, Some(_)))
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        let guest = self.guest()?;
        guest.exchange(ui.seconds);
        if let Stage::Ended(reason) = guest.stage() {
            let outcome =
                if guest.id().is_empty() { "You could not join" } else { "You are out of the town" };
            return Some(Next::Warn(format!("{outcome}: {reason}.")));
        }
        match self {
            SharedScreen::Waiting(guest, waiting) => {
                if let Some(view) = guest.as_ref()?.view().filter(|view| view.has_started()).cloned() {
                    let screen = HoldoutScreen::with_client(*guest.take()?, view);
                    *self = SharedScreen::Playing(Shell::around(screen).into(), None);
                    return self.show(ui);
                }
                let exit = waiting.show(ui, guest.as_mut()?)?;
                guest.take()?.leave();
                Some(exit.into())
            }
            SharedScreen::Playing(shell, Some(dialog)) if ui.input != Some(Input::Close) => {
                let next = ui.behind(|ui| shell.show(ui));
                let is_night = shell.mode.revealed_view().is_none();
                if (is_night || dialog.show(ui, &mut shell.mode.client))
                    && let SharedScreen::Playing(_, dialog) = self
                {
                    *dialog = None;
                }
                next
            }
            SharedScreen::Playing(shell, dialog) => {
                let next = shell.show(ui);
                let is_asked_for =
                    ui.request.take_if(|it| matches!(it, Request::Act(Action::People))).is_some();
                *dialog = is_asked_for.then(PeopleDialog::default);
                next
            }
        }
    }
}
