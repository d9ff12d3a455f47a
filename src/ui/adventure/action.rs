//! What the player can ask of the adventure's screen, and the overlays that it can open.

use super::route_preview::Preview;
use super::world_map::WorldMap;
use crate::adventure::{ActorId, Command, Dream, Journey, Slot, Walk};
use crate::base::GridPos;
use crate::data::{Aim, Id, Spell, Talent};
use crate::ui::shell::Exit;
use crate::ui::toolkit::draw::Area;
use crate::ui::toolkit::input::{Button, Key};
use crate::ui::toolkit::keymap::{Action, Purpose};
use crate::ui::toolkit::widgets::{List, Ui};
use crate::world::Landmark;

/// Something that the player asked for. Any of them closes the overlay that is open.
pub enum UiAction {
    Close,
    /// The action of a key, or of a button that stands for one.
    Key(Action),
    Command(Command),
    /// A command, and the overlay to show after it.
    CommandThen(Command, Overlay),
    /// A command that the player must agree to first.
    Confirm {
        question: String,
        command: Command,
    },
    Open(Overlay),
    Intend(Intent),
    Walk(Walk),
    WalkTo(GridPos),
    /// A walk that can be taken up again if it is stopped.
    Travel(Journey),
    Leave(Exit),
    /// To the viewer, with this game's recording.
    Watch,
}

impl From<Action> for UiAction {
    fn from(action: Action) -> UiAction {
        UiAction::Key(action)
    }
}

impl UiAction {
    /// Whether it would change the game, which is not allowed in a replay.
    pub fn changes_the_game(&self) -> bool {
        !matches!(self, UiAction::Close | UiAction::Key(_) | UiAction::Open(_) | UiAction::Leave(_))
    }
}

/// Something that the player means to do, which may still need a target.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Use(Slot),
    Throw(Slot),
    Cast(Id<Spell>),
    Perform(Id<Talent>),
    Fire,
}

/// A page or a cursor over the scene, with what it remembers between frames. An age is in seconds.
pub enum Overlay {
    WorldMap(Box<WorldMap>),
    FloorMap,
    /// With the cursor.
    Look(GridPos),
    /// With what is to be kicked.
    Kick(GridPos),
    Travel(List, Box<Preview>),
    Wizard {
        list: List,
        search: String,
    },
    Pack(Purpose, List),
    Spells(List),
    Talents(List),
    /// The card on which a talent is picked.
    Pick {
        selected: Option<usize>,
        age: f32,
    },
    /// With the cursor.
    Aim(Intent, Aim, GridPos),
    /// The list of items or dungeons that an intent could work on.
    Choose(Intent, List),
    /// With the one ally who is spoken to, or none for all, and the cursor.
    Orders(Option<ActorId>, GridPos),
    Character,
    Bestiary(List),
    Jobs(List, Box<Preview>),
    News(List, Box<Preview>),
    Tale(List, Box<Preview>),
    Dream {
        dream: Option<Dream>,
        age: f32,
    },
    /// The card for a deed that has taken effect.
    Deed {
        landmark: Landmark,
        age: f32,
    },
}

impl Overlay {
    /// The card for a pick, as it opens.
    pub const PICK: Overlay = Overlay::Pick { selected: None, age: 0.0 };
}

/// The button that ends most overlays.
pub fn close_button(ui: &mut Ui, keys: &mut Area) -> Option<UiAction> {
    ui.button(keys, Key::Escape, "Close").then_some(UiAction::Close)
}

/// As [`close_button`], for a cursor over the scene, which a right click closes too.
pub fn close_cursor(ui: &mut Ui, keys: &mut Area, scene: Area) -> Option<UiAction> {
    close_button(ui, keys).or(ui.clicked_with(Button::Right, scene).then_some(UiAction::Close))
}
