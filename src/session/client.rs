//! How a screen plays one seat of a holdout: it sends commands, and polls for what came of them.

use super::{HoldoutSession, RunningSession};
use crate::base::Seed;
use crate::holdout::text::Message;
use crate::holdout::{Command, Event, Refusal, SeatView};
use crate::storage::{Mode, Stay};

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
    /// What this computer keeps of the game: its log, its timer and any files.
    fn running(&self) -> &dyn RunningSession;
    fn running_mut(&mut self) -> &mut dyn RunningSession;
    /// A guest never learns it.
    fn seed(&self) -> Option<Seed>;
    /// The stay, once it has ended, with the soul points that it really paid. It is not for every frame.
    fn paid_stay(&self) -> Option<Stay>;
}

/// The client of a town that runs in this process.
pub struct LocalClient {
    pub session: HoldoutSession,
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
            if let Message::Event(delivery) = message
                && delivery.seat == self.session.game.reader
            {
                updates.push(Update::Event(delivery.event));
            }
        }
        updates.extend(self.answers.drain(..).map(Update::Answer));
        updates
    }

    fn running(&self) -> &dyn RunningSession {
        &self.session
    }

    fn running_mut(&mut self) -> &mut dyn RunningSession {
        &mut self.session
    }

    fn seed(&self) -> Option<Seed> {
        Some(self.session.charter().seed)
    }

    fn paid_stay(&self) -> Option<Stay> {
        let stay = self.session.stay()?;
        Some(Stay { soul_points: self.session.soul_points_paid().unwrap_or(stay.soul_points), ..stay })
    }
}
