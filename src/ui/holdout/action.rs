//! What the player can ask of a holdout's screen.

use crate::base::{BlockPos, GridPos};
use crate::holdout::layout::Spot;
use crate::holdout::{Channel, Command, Seat, SeatView};
use crate::ui::toolkit::keymap::Action;

/// Something that the player has asked for, by a key or a click.
#[derive(Clone)]
pub enum UiAction {
    Key(Action),
    /// Closes the overlay.
    Close,
    /// Sends commands in order, until one is refused. An open page stays open.
    Send(Vec<Command>),
    /// Closes the overlay, and sends a command.
    CloseAndSend(Command),
    /// Asks the player first.
    Confirm {
        question: String,
        on_yes: Box<UiAction>,
    },
    Open(Page),
    /// Opens the scene that the citizen can answer.
    Meet,
    /// Opens the line for typing.
    Write(Channel),
    /// Puts the last card away, to watch a shared town from among the dead.
    Spectate,
    /// Walks up to something in town, and opens its page.
    Visit(Spot),
    WalkTo(GridPos),
    /// Walks to the middle of a zone, and opens the gate's page if it is the town's.
    TravelTo(BlockPos),
    /// Drinks or eats a supply, and then goes on to any zone that was being travelled to.
    Refill {
        supply: String,
        destination: Option<BlockPos>,
    },
    LeaveToTitle,
    ReturnToAdventure,
}

impl UiAction {
    pub fn confirm(question: impl Into<String>, on_yes: impl Into<UiAction>) -> UiAction {
        UiAction::Confirm { question: question.into(), on_yes: Box::new(on_yes.into()) }
    }

    /// The first command that it would send.
    pub fn command(&self) -> Option<&Command> {
        match self {
            UiAction::Send(commands) => commands.first(),
            UiAction::CloseAndSend(command) => Some(command),
            UiAction::Confirm { on_yes, .. } => on_yes.command(),
            _ => None,
        }
    }
}

impl From<Action> for UiAction {
    fn from(action: Action) -> UiAction {
        UiAction::Key(action)
    }
}

impl From<Command> for UiAction {
    fn from(command: Command) -> UiAction {
        UiAction::Send(vec![command])
    }
}

/// A list of things and of what can be done with each. `pages` has what each one holds.
#[derive(Clone, Copy)]
pub enum Page {
    Well,
    /// The bank in town, and the ground outside.
    Bank,
    Bag,
    House,
    /// With the index of the site to start at.
    Works(Option<usize>),
    /// The sites that can be proposed on the forum.
    Proposal,
    Forum,
    /// With the citizen to start at.
    Roll(Seat),
    Gate,
    Zone,
    Evening,
    /// The same, at the entry for choosing a wall.
    Watch,
    Upgrades,
    OddJobs,
    Recipes,
    Skills,
    Town,
}

impl Page {
    pub fn of(view: &SeatView, spot: Spot) -> Page {
        match spot {
            Spot::Well => Page::Well,
            Spot::Bank => Page::Bank,
            Spot::Works => Page::Works(None),
            Spot::Site(index) => Page::Works(Some(index)),
            Spot::Forum => Page::Forum,
            Spot::Gate => Page::Gate,
            Spot::House(owner) if owner == view.seat => Page::House,
            Spot::House(owner) => Page::Roll(owner),
            Spot::Post(_) => Page::Watch,
            Spot::Roll => Page::Roll(view.seat),
        }
    }
}
