//! The host's end of one guest's link, with the limits on what that guest may send.

use super::protocol::{ToGuest, ToHost, decode, encode};
use crate::net::{Link, LinkError, PublicKey};

/// Messages a second, and the most at once. The rest wait their turn.
const MESSAGES: (f64, f64) = (30.0, 30.0);
/// The same for talk. The rest is refused.
const TALK: (f64, f64) = (0.5, 5.0);

struct TokenBucket {
    a_second: f64,
    most: f64,
    left: f64,
    as_of: f64,
}

impl TokenBucket {
    fn new((a_second, most): (f64, f64)) -> TokenBucket {
        TokenBucket { a_second, most, left: most, as_of: 0.0 }
    }

    fn has_any(&mut self, now: f64) -> bool {
        let passed = (now - std::mem::replace(&mut self.as_of, now)).max(0.0);
        self.left = (self.left + passed * self.a_second).min(self.most);
        self.left >= 1.0
    }
}

pub struct Connection {
    link: Link,
    messages: TokenBucket,
    talk: TokenBucket,
}

impl Connection {
    pub fn new(link: Link) -> Connection {
        Connection { link, messages: TokenBucket::new(MESSAGES), talk: TokenBucket::new(TALK) }
    }

    pub fn key(&self) -> PublicKey {
        self.link.peer
    }

    pub fn send(&self, message: &ToGuest) -> Result<(), LinkError> {
        self.link.send(encode(message))
    }

    /// Ends the connection with a reason, which the guest shows.
    pub fn refuse(self, reason: impl Into<String>) {
        let reason = reason.into();
        tracing::info!(key = %self.key(), reason, "refused");
        let _ = self.send(&ToGuest::Refused(reason));
    }

    /// The first message, undecoded, since it may be from another release.
    pub fn receive_hello(&mut self) -> Result<Option<Vec<u8>>, LinkError> {
        self.link.receive()
    }

    /// The next message, if one has come and the guest is within its allowance. A guest who sends nonsense is told so,
    /// and is then as good as lost.
    pub fn receive(&mut self, now: f64) -> Result<Option<ToHost>, LinkError> {
        if !self.messages.has_any(now) {
            return Ok(None);
        }
        let Some(bytes) = self.link.receive()? else { return Ok(None) };
        self.messages.left -= 1.0;
        let message = decode(&bytes);
        if message.is_none() {
            self.send(&ToGuest::Refused("the host could not read a message from this game".into()))?;
        }
        message.map(Some).ok_or(LinkError::Lost)
    }

    /// Uses up some of the allowance for talk, if there is any.
    pub fn may_talk(&mut self, now: f64) -> bool {
        let may = self.talk.has_any(now);
        self.talk.left -= f64::from(may);
        may
    }
}
