//! A stream's viewers: who is waiting to play, what they have asked for, and how they have voted.

mod adventure;
mod holdout;
mod poll;
mod words;

pub use poll::Poll;

use crate::net::{Channel, ChatEvent, ChatLink, ChatMessage, ChatState, Network};
use crate::storage::{Home, Inbox};
use std::collections::{BTreeMap, VecDeque};
use words::{ChatCommand, Viewer};

/// The most viewers in the queue, and the most orders and bans that wait to be carried out.
const LONGEST_QUEUE: usize = 500;
const MOST_WAITING: usize = 2000;
/// The most lines that are taken from a channel at one call.
const LINES_AT_ONCE: usize = 1024;
/// The inbox is read, and commands are carried out, at most this often, in seconds.
const INTERVAL: f64 = 0.25;

pub struct Chat {
    channel: Option<(Channel, ChatLink)>,
    inbox: Inbox,
    /// When the inbox was last read, and when a town was last served.
    read_at: f64,
    served_at: f64,
    now: f64,
    has_heard: bool,
    queue: VecDeque<Viewer>,
    /// Each viewer's latest order, and their latest accusation.
    orders: BTreeMap<(String, bool), ChatCommand>,
    /// The keys of those who have been banned or timed out, and may still be in the game.
    removed: Vec<String>,
    poll: Option<Poll>,
    /// The town and the day that were last asked about.
    asked: Option<(String, u16)>,
    /// What a holdout's poll is about.
    question: holdout::Question,
}

impl Chat {
    /// It reads only the inbox until it is given a channel.
    pub fn new(home: &Home) -> Chat {
        Chat {
            channel: None,
            inbox: Inbox::open(home),
            read_at: f64::MIN,
            served_at: f64::MIN,
            now: 0.0,
            has_heard: false,
            queue: VecDeque::new(),
            orders: BTreeMap::new(),
            removed: Vec::new(),
            poll: None,
            asked: None,
            question: holdout::Question::default(),
        }
    }

    pub fn set_channel(&mut self, network: &dyn Network, wanted: Option<Channel>) {
        if self.channel.as_ref().map(|(channel, _)| channel) != wanted.as_ref() {
            self.channel = wanted.map(|channel| (channel.clone(), network.read_chat(&channel)));
        }
    }

    pub fn channel(&self) -> Option<(&Channel, ChatState)> {
        self.channel.as_ref().map(|(channel, link)| (channel, link.state()))
    }

    /// Whether there is anybody to take part.
    pub fn is_live(&self) -> bool {
        self.channel.is_some() || self.has_heard
    }

    /// The names of those who are waiting, from the first.
    pub fn queue(&self) -> impl ExactSizeIterator<Item = &str> {
        self.queue.iter().map(|viewer| viewer.name.as_str())
    }

    pub fn poll(&self) -> Option<&Poll> {
        self.poll.as_ref()
    }

    /// Takes in what has been typed. `now` is in seconds since any start.
    pub fn listen(&mut self, now: f64) {
        self.now = now;
        let mut events: Vec<ChatEvent> =
            self.channel.iter().flat_map(|(_, link)| link.events()).take(LINES_AT_ONCE).collect();
        if now >= self.read_at + INTERVAL {
            self.read_at = now;
            events.extend(self.inbox.read().into_iter().map(ChatEvent::Said));
        }
        for event in events {
            self.hear(event);
        }
    }

    pub(super) fn hear(&mut self, event: ChatEvent) {
        match event {
            ChatEvent::Said(message) => self.hear_command(&message),
            ChatEvent::Removed(user) => {
                let key = words::key_of(&user);
                self.queue.retain(|viewer| viewer.key != key);
                if let Some(poll) = &mut self.poll {
                    poll.withdraw(&key);
                }
                if self.removed.len() < MOST_WAITING {
                    self.removed.push(key);
                }
            }
        }
    }

    fn hear_command(&mut self, message: &ChatMessage) {
        let Some(command) = ChatCommand::read(&message.text) else { return };
        let key = words::key_of(&message.user);
        self.has_heard = true;
        match command {
            ChatCommand::Join
                if self.queue.len() >= LONGEST_QUEUE || self.queue.iter().any(|it| it.key == key) => {}
            ChatCommand::Join => self.queue.push_back(Viewer::of(message)),
            ChatCommand::Vote(choice) => {
                if let Some(poll) = &mut self.poll {
                    poll.vote(key, &choice, self.now);
                }
            }
            _ if self.orders.len() >= MOST_WAITING => {}
            order => _ = self.orders.insert((key, matches!(order, ChatCommand::Accuse(_))), order),
        }
    }
}
