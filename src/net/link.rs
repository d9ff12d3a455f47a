//! One end of a connection: a bounded queue of whole messages each way.

use super::PublicKey;
use tokio::sync::mpsc::{self, Receiver, Sender, error::TryRecvError, error::TrySendError};

/// The messages that can wait in each direction.
const QUEUE_LENGTH: usize = 64;

/// Why a link carries nothing more.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error(
        "nobody answers at that invite's address: the host is not running, cannot be reached from here, or has begun \
         another town since"
    )]
    Unreachable,
    #[error("cannot use the network: {0}")]
    Local(String),
    #[error("the connection was lost")]
    Lost,
    #[error("the other end has stopped reading")]
    Full,
}

type Delivery = Result<Vec<u8>, LinkError>;

/// Dropping it closes the connection, once what was sent has gone.
pub struct Link {
    /// Proved by the connection's handshake.
    pub peer: PublicKey,
    pub(super) outgoing: Sender<Delivery>,
    pub(super) incoming: Receiver<Delivery>,
}

impl Link {
    /// The two ends of a connection within this process: `first`'s, and `second`'s.
    pub fn pair(first: PublicKey, second: PublicKey) -> (Link, Link) {
        let (to_second, from_first) = mpsc::channel(QUEUE_LENGTH);
        let (to_first, from_second) = mpsc::channel(QUEUE_LENGTH);
        (
            Link { peer: second, outgoing: to_second, incoming: from_second },
            Link { peer: first, outgoing: to_first, incoming: from_first },
        )
    }

    pub fn send(&self, message: Vec<u8>) -> Result<(), LinkError> {
        self.outgoing.try_send(Ok(message)).map_err(|error| match error {
            TrySendError::Full(_) => LinkError::Full,
            TrySendError::Closed(_) => LinkError::Lost,
        })
    }

    /// The next message, if one has come.
    pub fn receive(&mut self) -> Result<Option<Vec<u8>>, LinkError> {
        match self.incoming.try_recv() {
            Ok(delivery) => delivery.map(Some),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(LinkError::Lost),
        }
    }

    pub(super) fn fail(self, error: LinkError) {
        // If the queue is full, the other end learns only that the link is lost.
        let _ = self.outgoing.try_send(Err(error));
    }
}
