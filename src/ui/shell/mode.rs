//! What a mode of the game gives the shell, and what it can ask of it.

use super::layout::Layout;
use super::{Exit, Next};
use crate::base::Seed;
use crate::session::{RunningSession, Session, SessionMode};
use crate::ui::toolkit::camera::FollowCamera;
use crate::ui::toolkit::keymap::{Action, Scope};
use crate::ui::toolkit::widgets::Ui;

/// What a mode asks the shell to do. `A` is the mode's own type of action.
pub enum ShellRequest<A> {
    /// A key's action that is the same in any game, such as the menu, saving or zooming.
    Key(Action),
    /// Asks the player first, and hands `on_yes` back if they agree.
    Confirm {
        question: String,
        on_yes: A,
    },
    /// Saves, and then leaves.
    Leave(Exit),
    Go(Next),
}

/// How much of the scene a mode's own overlay hides.
#[derive(Clone, Copy, PartialEq)]
pub enum Cover {
    /// There is no overlay, so the scene and the sidebar get the input.
    Nothing,
    /// The scene is drawn behind the overlay.
    Part,
    /// The overlay fills the window.
    All,
}

/// What the bar under the scene shows.
pub enum KeyBar {
    Actions(Vec<Action>),
    Status(&'static str),
    /// An overlay draws its own keys there.
    Blank,
}

/// The part of a game's screen that differs between modes. In each pass the shell calls `update`, then the
/// methods that draw, and then `handle` with whatever the player asked for.
pub trait ModeScreen {
    /// Something that the player asks for.
    type UiAction: From<Action>;
    /// The key bindings that apply.
    const SCOPE: Scope;

    fn running(&self) -> &dyn RunningSession;
    fn running_mut(&mut self) -> &mut dyn RunningSession;
    /// None in a shared town.
    fn seed(&self) -> Option<Seed>;
    fn camera(&mut self) -> &mut FollowCamera;
    fn cover(&self) -> Cover;
    /// Whether an overlay is open that the player can close. A replay waits while one is.
    fn has_overlay(&self) -> bool;
    fn key_bar(&self) -> KeyBar;
    /// The mode's own entries in the menu.
    fn menu_entries(&self) -> Vec<(&'static str, Action)>;

    /// Moves the player, and takes in what has happened. `has_dialog` is whether one of the shell's is open.
    fn update(&mut self, ui: &mut Ui, has_dialog: bool) -> Option<ShellRequest<Self::UiAction>>;
    fn draw_scene(&mut self, ui: &mut Ui, layout: Layout);
    /// Shows the first-time hint that applies, if any.
    fn show_hint(&self, ui: &mut Ui, layout: Layout);
    /// Shows the sidebar, and any buttons over the scene.
    fn show_panels(&mut self, ui: &mut Ui, layout: Layout) -> Option<Self::UiAction>;
    /// Explains what is under the mouse in the scene, and takes a click there.
    fn point(&mut self, ui: &mut Ui, layout: Layout) -> Option<Self::UiAction>;
    /// Called whenever `cover` is not [`Cover::Nothing`].
    fn show_overlay(&mut self, ui: &mut Ui, layout: Layout) -> Option<Self::UiAction>;
    fn handle(&mut self, ui: &mut Ui, action: Self::UiAction) -> Option<ShellRequest<Self::UiAction>>;
}

/// The screen of a game whose whole state is in this process, as a replay's is.
pub trait LocalScreen: ModeScreen {
    type Mode: SessionMode;

    fn new(session: Session<Self::Mode>) -> Self;
    fn session_mut(&mut self) -> &mut Session<Self::Mode>;
    /// Drops all that was worked out from the game, which has been replaced.
    fn reset(&mut self);

    /// Whether a recording may be watched through other eyes. `end` goes to its last moment.
    fn has_other_seats(
        _session: &mut Session<Self::Mode>,
        _end: impl FnOnce(&mut Session<Self::Mode>),
    ) -> bool {
        false
    }

    fn watch_next_seat(&mut self) {}
}
