//! How a screen plays one seat of a holdout: it sends commands, and polls for what came of them.

use super::HoldoutSession;
use crate::holdout::text::Message;
use crate::holdout::{Command, Delivery, Event, Refusal, Seat, SeatView};
use crate::storage::Mode;

/// Something that a client has for its screen.
pub enum Update {
    /// Replaces the last view. It comes before the events and answers that led to it.
    View(Box<SeatView>),
    Event(Event),
    /// What came of the oldest command that has not been answered.
    Answer(Result<(), Refusal>),
}

/// One seat's link to a town. A screen must not expect a command to be answered by the next poll.
pub trait HoldoutClient {
    fn send(&mut self, command: Command);
    /// All that has come since the last poll, in order.
    fn poll(&mut self) -> Vec<Update>;
    /// What this computer keeps of the game: its log, its timer and its files.
    fn session(&self) -> &HoldoutSession;
    fn session_mut(&mut self) -> &mut HoldoutSession;
    fn into_session(self: Box<Self>) -> HoldoutSession;
}

/// The client of the founder's seat, in a town that runs in this process.
pub struct LocalClient {
    session: HoldoutSession,
    answers: Vec<Result<(), Refusal>>,
    /// The revision of the last view that was polled.
    revision: Option<u64>,
}

impl LocalClient {
    pub fn new(session: HoldoutSession) -> LocalClient {
        LocalClient { session, answers: Vec::new(), revision: None }
    }
}

impl HoldoutClient for LocalClient {
    fn send(&mut self, command: Command) {
        self.answers.push(self.session.order(command));
    }

    fn poll(&mut self) -> Vec<Update> {
        let mut updates = Vec::new();
        let revision = Some(self.session.game.commands());
        if self.revision != revision {
            self.revision = revision;
            updates.push(Update::View(self.session.view().into()));
        }
        for message in self.session.take_events() {
            if let Message::Event(Delivery { seat: Seat::FOUNDER, event }) = message {
                updates.push(Update::Event(event));
            }
        }
        updates.extend(self.answers.drain(..).map(Update::Answer));
        updates
    }

    fn session(&self) -> &HoldoutSession {
        &self.session
    }

    fn session_mut(&mut self) -> &mut HoldoutSession {
        &mut self.session
    }

    fn into_session(self: Box<Self>) -> HoldoutSession {
        self.session
    }
}
