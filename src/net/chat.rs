//! What comes from a stream's chat, and where it is read from.

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// The events that can wait to be read. Beyond that, the connection waits.
const QUEUE_LENGTH: usize = 4096;
const LONGEST_CHANNEL: usize = 25;

/// A channel's name, in lower case and with no `#`.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel(String);

/// It may be typed with `#` or `@`, or pasted as the address of its page.
impl FromStr for Channel {
    type Err = String;
    fn from_str(text: &str) -> Result<Channel, String> {
        let text = crate::base::names::trim(text).to_lowercase();
        let path = text.split_once("twitch.tv/").map_or(&text[..], |(_, path)| path);
        let name = path.split(['/', '?']).next().unwrap_or_default().trim_start_matches(['#', '@']);
        let is_valid = (1..=LONGEST_CHANNEL).contains(&name.len())
            && name.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'_');
        let rule = format!("a channel's name is 1 to {LONGEST_CHANNEL} letters, digits and underscores");
        if is_valid { Ok(Channel(name.into())) } else { Err(rule) }
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// An IRC server.
#[derive(Clone)]
pub struct ChatServer {
    pub(super) host: String,
    pub(super) port: u16,
    pub(super) is_secure: bool,
    /// Trusted in place of the usual authorities, if there are any.
    pub(super) authorities: Vec<CertificateDer<'static>>,
}

impl ChatServer {
    pub fn twitch() -> ChatServer {
        ChatServer { host: "irc.chat.twitch.tv".into(), port: 6697, is_secure: true, authorities: Vec::new() }
    }

    pub fn trusting(self, file: &Path) -> Result<ChatServer, String> {
        let read = CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        match read {
            Ok(authorities) if authorities.is_empty() => {
                Err(format!("{} holds no certificate", file.display()))
            }
            Ok(authorities) => Ok(ChatServer { authorities, ..self }),
            Err(error) => Err(format!("cannot read {}: {error}", file.display())),
        }
    }
}

impl FromStr for ChatServer {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<ChatServer, Self::Err> {
        let read = |url: url::Url| {
            let is_secure = ["irc", "ircs"].iter().position(|&scheme| scheme == url.scheme())? == 1;
            let host = url.host_str()?.trim_matches(['[', ']']).into();
            Some(ChatServer { host, port: url.port()?, is_secure, authorities: Vec::new() })
        };
        text.parse().ok().and_then(read).ok_or("expected irc://HOST:PORT or ircs://HOST:PORT")
    }
}

/// A line that somebody typed.
#[derive(Clone, Debug, PartialEq)]
pub struct ChatMessage {
    /// The same for one viewer, whatever they call themselves.
    pub user: String,
    pub login: String,
    /// The name that they show.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ChatEvent {
    Said(ChatMessage),
    /// This user has been banned or timed out.
    Removed(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ChatState {
    #[default]
    Connecting,
    /// The server has said nothing of the channel, as it does of one that does not exist.
    Unanswered,
    Reading,
    /// It will be tried again.
    Failed(String),
}

impl fmt::Display for ChatState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ChatState::Connecting => f.write_str("connecting"),
            ChatState::Unanswered => f.write_str("no answer; is that its name?"),
            ChatState::Reading => f.write_str("connected"),
            ChatState::Failed(cause) => write!(f, "trying again: {cause}"),
        }
    }
}

/// A channel that is being read.
pub struct ChatLink {
    events: Receiver<ChatEvent>,
    state: Arc<Mutex<ChatState>>,
}

/// The other end of a [`ChatLink`].
pub(super) struct ChatSource {
    pub events: SyncSender<ChatEvent>,
    state: Weak<Mutex<ChatState>>,
}

impl ChatLink {
    pub(super) fn open() -> (ChatLink, ChatSource) {
        let (sender, events) = mpsc::sync_channel(QUEUE_LENGTH);
        let state = Arc::default();
        let source = ChatSource { events: sender, state: Arc::downgrade(&state) };
        (ChatLink { events, state }, source)
    }

    pub fn state(&self) -> ChatState {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn events(&self) -> impl Iterator<Item = ChatEvent> {
        self.events.try_iter()
    }
}

impl ChatSource {
    pub fn is_wanted(&self) -> bool {
        self.state.strong_count() > 0
    }

    pub fn set_state(&self, new: ChatState) {
        if let Some(state) = self.state.upgrade() {
            *state.lock().unwrap_or_else(PoisonError::into_inner) = new;
        }
    }
}
