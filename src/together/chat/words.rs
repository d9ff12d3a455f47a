//! What a line of chat asks for, and the name that its writer is shown by.

use crate::base::{Fingerprint, names};
use crate::net::ChatMessage;
use ab_glyph::{Font, FontRef, GlyphId};
use std::sync::LazyLock;

/// In characters. It is Twitch's own limit.
const LONGEST_NAME: usize = 25;
/// Of what follows a command.
const LONGEST_ARGUMENT: usize = 60;

/// Something that a viewer asks for. Any text in it has been folded.
#[derive(Debug, PartialEq)]
pub enum ChatCommand {
    Join,
    Vote(String),
    Scavenge,
    /// Empty for whatever is needed.
    Build(String),
    /// Any of a side and an order.
    Watch(String),
    Home,
    Accuse(String),
}

impl ChatCommand {
    pub fn read(text: &str) -> Option<ChatCommand> {
        // Chat programs add one of these to a line so that it can be sent twice.
        let text = text.replace(['\u{e0000}', '\u{34f}'], "");
        let text = names::fold(names::trim(&text).strip_prefix('!')?);
        let (word, rest) = text.split_once(' ').unwrap_or((&text, ""));
        let rest: String = rest.trim_start_matches(['@', '#']).chars().take(LONGEST_ARGUMENT).collect();
        Some(match word {
            "join" => ChatCommand::Join,
            "vote" => ChatCommand::Vote(rest),
            "scavenge" => ChatCommand::Scavenge,
            "build" => ChatCommand::Build(rest),
            "watch" => ChatCommand::Watch(rest),
            "home" => ChatCommand::Home,
            "accuse" => ChatCommand::Accuse(rest),
            _ => return None,
        })
    }
}

/// The one of `options` that a folded word or words mean: the same name, or else the first that holds them.
pub fn best_match<'a, T>(wanted: &str, options: impl IntoIterator<Item = (T, &'a str)>) -> Option<T> {
    let mut holding: Vec<(T, String)> =
        options.into_iter().map(|(it, name)| (it, names::fold(name))).collect();
    holding.retain(|(_, name)| !wanted.is_empty() && name.contains(wanted));
    holding.into_iter().min_by_key(|(_, name)| name != wanted).map(|(it, _)| it)
}

/// It cannot be taken for a person's key.
pub fn key_of(user: &str) -> String {
    format!("chat:{user}")
}

pub struct Viewer {
    pub key: String,
    pub name: String,
}

fn can_be_shown(name: &str) -> bool {
    static FONT: LazyLock<FontRef> = LazyLock::new(|| {
        FontRef::try_from_slice(dejavu::sans::regular()).expect("the embedded font is sound")
    });
    names::is_one_line(name, LONGEST_NAME) && name.chars().all(|letter| FONT.glyph_id(letter) != GlyphId(0))
}

impl Viewer {
    pub fn of(message: &ChatMessage) -> Viewer {
        let mut names = [&message.name, &message.login].into_iter().map(|name| names::straighten(name));
        let number = || format!("Viewer {}", Fingerprint::of(&message.user) % 10_000);
        Viewer {
            key: key_of(&message.user),
            name: names.find(|name| can_be_shown(name)).unwrap_or_else(number),
        }
    }
}
