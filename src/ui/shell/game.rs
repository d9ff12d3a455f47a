//! The shell round a game of either mode: the order of drawing and input, the key bar, the log, the menu, questions,
//! saving and leaving.

use super::dialogs::{self, DialogResult};
use super::layout::Layout;
use super::mode::{Cover, KeyBar, LocalScreen, ModeScreen, ShellRequest};
use super::{Exit, Next, log, run_info};
use crate::data::words::Tone;
use crate::session::Session;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::Input;
use crate::ui::toolkit::keymap::{Action, Scope};
use crate::ui::toolkit::widgets::{Corner, List, Ui};
use crate::ui::toolkit::{Request, theme};

/// A dialog that both modes have. It lies over any overlay of the mode's own.
enum ShellDialog<A> {
    Menu(List),
    Log(log::History),
    Confirm {
        question: String,
        on_yes: A,
    },
    /// The game could not be saved on the way out.
    Unsaved(Exit),
}

/// A whole game screen: one mode's part, inside all that the modes share.
pub struct Shell<S: ModeScreen> {
    pub mode: S,
    dialog: Option<ShellDialog<S::UiAction>>,
    log_corner: Corner,
}

impl<S: LocalScreen> Shell<S> {
    pub fn new(session: Session<S::Mode>) -> Self {
        Shell::around(S::new(session))
    }

    /// Drops all that was worked out from the game, which has been replaced.
    pub fn reset(&mut self) {
        self.dialog = None;
        self.mode.reset();
    }
}

impl<S: ModeScreen> Shell<S> {
    pub fn around(mode: S) -> Self {
        Shell { mode, dialog: None, log_corner: log::USUAL_CORNER }
    }

    /// Whether nothing at all lies over the scene.
    pub fn is_clear(&self) -> bool {
        self.dialog.is_none() && self.mode.cover() == Cover::Nothing
    }

    /// Whether something that the player can close is open over the scene.
    pub fn has_closable_overlay(&self) -> bool {
        self.dialog.is_some() || self.mode.has_overlay()
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Next> {
        if ui.input == Some(Input::Close) {
            // A second request to close the window, after a failed save, is obeyed.
            let has_been_warned = matches!(self.dialog, Some(ShellDialog::Unsaved(_)));
            return if has_been_warned { Some(Next::Quit) } else { self.leave(Exit::Quit) };
        }
        let request = self.mode.update(ui, self.dialog.is_some());
        if let Some(next) = request.and_then(|request| self.perform(ui, request)) {
            return Some(next);
        }
        self.mode.running_mut().tick();

        let layout = Layout::of(ui);
        if self.dialog.is_some() {
            ui.behind(|ui| self.show_surroundings(ui, layout));
            return self.show_dialog(ui, layout);
        }
        let action = match self.mode.cover() {
            Cover::Nothing => self.show_surroundings(ui, layout),
            Cover::Part => {
                ui.behind(|ui| self.show_surroundings(ui, layout));
                self.mode.show_overlay(ui, layout)
            }
            Cover::All => {
                ui.make_room_for_a_screen();
                self.mode.show_overlay(ui, Layout::of(ui))
            }
        };
        self.handle(ui, action?)
    }

    /// Shows the scene and all that surrounds it.
    fn show_surroundings(&mut self, ui: &mut Ui, layout: Layout) -> Option<S::UiAction> {
        self.mode.draw_scene(ui, layout);
        let session = self.mode.running();
        log::recent(ui, layout.scene, session, &mut self.log_corner);
        run_info::timer(ui, layout.scene, session);
        if self.is_clear() && !session.is_watched() {
            self.mode.show_hint(ui, layout);
        }
        let from_panels = self.mode.show_panels(ui, layout);
        let from_keys = self.show_key_bar(ui, layout).or_else(|| take_action(ui, S::SCOPE, layout.scene));
        from_keys.map(S::UiAction::from).or(from_panels).or_else(|| self.mode.point(ui, layout))
    }

    fn show_key_bar(&self, ui: &mut Ui, layout: Layout) -> Option<Action> {
        ui.fill(layout.key_bar, theme::PANEL);
        match self.mode.key_bar() {
            KeyBar::Actions(actions) => ui.key_bar(&mut layout.key_row(), actions),
            KeyBar::Status(status) => {
                ui.label(layout.key_row(), status, theme::BODY.coloured(theme::GOLD));
                None
            }
            KeyBar::Blank => None,
        }
    }

    fn show_dialog(&mut self, ui: &mut Ui, layout: Layout) -> Option<Next> {
        let session = self.mode.running();
        let result = match self.dialog.as_mut()? {
            ShellDialog::Menu(list) => {
                let footnote = run_info::seed_line(ui, self.mode.seed());
                dialogs::menu(ui, layout.main, list, &self.mode.menu_entries(), &footnote)?
            }
            ShellDialog::Log(history) => {
                history.show(ui, layout.main, session).then_some(DialogResult::Close)?
            }
            ShellDialog::Unsaved(exit) => {
                dialogs::unsaved(ui, layout.main, *exit, &session.trouble().unwrap_or_default())?
            }
            ShellDialog::Confirm { question, .. } => {
                let agrees = dialogs::confirm(ui, layout.main, question)?;
                return match self.dialog.take() {
                    Some(ShellDialog::Confirm { on_yes, .. }) if agrees => self.handle(ui, on_yes),
                    _ => None,
                };
            }
        };
        self.dialog = None;
        match result {
            DialogResult::Close => None,
            DialogResult::Key(action) => self.handle(ui, action.into()),
            DialogResult::SaveAndLeave(exit) => self.leave(exit),
            DialogResult::LeaveUnsaved(exit) => Some(exit.into()),
        }
    }

    fn handle(&mut self, ui: &mut Ui, action: S::UiAction) -> Option<Next> {
        let request = self.mode.handle(ui, action)?;
        self.perform(ui, request)
    }

    fn perform(&mut self, ui: &mut Ui, request: ShellRequest<S::UiAction>) -> Option<Next> {
        let scene = Layout::of(ui).scene;
        match request {
            ShellRequest::Go(next) => return Some(next),
            ShellRequest::Leave(exit) => return self.leave(exit),
            ShellRequest::Key(Action::SaveAndQuit) => return self.leave(Exit::Quit),
            ShellRequest::Confirm { question, on_yes } => {
                self.dialog = Some(ShellDialog::Confirm { question, on_yes });
            }
            ShellRequest::Key(Action::Menu) => self.dialog = Some(ShellDialog::Menu(List::default())),
            ShellRequest::Key(Action::Log) => self.dialog = Some(ShellDialog::Log(log::History::default())),
            ShellRequest::Key(Action::ZoomIn) => self.mode.camera().zoom(ui, scene, 1),
            ShellRequest::Key(Action::ZoomOut) => self.mode.camera().zoom(ui, scene, -1),
            ShellRequest::Key(Action::Save) => self.save(),
            ShellRequest::Key(action) => ui.request = Some(Request::Act(action)),
        }
        None
    }

    fn save(&mut self) {
        let session = self.mode.running_mut();
        if session.is_watched() {
            return;
        }
        match session.save() {
            Ok(()) => session.say(Tone::Good, "Saved.".into()),
            Err(error) => session.say(Tone::Danger, format!("Not saved: {error}.")),
        }
    }

    /// Saves and leaves, or asks what to do if the save fails.
    fn leave(&mut self, exit: Exit) -> Option<Next> {
        let saved = self.mode.running_mut().save();
        if saved.is_err() {
            self.dialog = Some(ShellDialog::Unsaved(exit));
            return None;
        }
        Some(exit.into())
    }
}

/// Takes the input if it is a bound key, or the wheel over the scene. Only waiting goes on while its key is held.
fn take_action(ui: &mut Ui, scope: Scope, scene: Area) -> Option<Action> {
    let action = match ui.input {
        Some(Input::Press(key)) => ui.settings.keys.action(scope, key)?,
        Some(Input::Repeat(key)) => {
            ui.settings.keys.action(scope, key).filter(|&action| action == Action::Wait)?
        }
        _ => match ui.wheel(scene) {
            0 => return None,
            1.. => Action::ZoomIn,
            _ => Action::ZoomOut,
        },
    };
    ui.input = None;
    Some(action)
}
