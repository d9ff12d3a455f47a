//! `inbox.txt`, to which another program appends the lines of a chat, each as `NAME: text`.

use super::{Home, NamedPath};
use crate::base::names;
use crate::net::ChatMessage;
use encoding_rs::{Decoder, Encoding};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

/// The most bytes read at one look.
const MOST_AT_ONCE: u64 = 32 << 10;
/// In bytes. A longer line is passed over.
const LONGEST_LINE: usize = 2 << 10;

/// Reads what is added to the file, and never writes it. What was there when it was opened is left unread.
pub struct Inbox {
    path: NamedPath,
    /// The bytes that have been read.
    position: u64,
    decoder: Option<Decoder>,
    /// A line whose end has not been written yet.
    unfinished: String,
}

impl Inbox {
    pub fn open(home: &Home) -> Inbox {
        let path = home.entry("inbox.txt");
        let position = path.path().metadata().map_or(0, |file| file.len());
        Inbox { path, position, decoder: None, unfinished: String::new() }
    }

    /// The lines added since the last call. A file that is missing or locked has none, for now.
    pub fn read(&mut self) -> Vec<ChatMessage> {
        if self.read_more().is_err() {
            return Vec::new();
        }
        let whole = self.unfinished.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let lines: String = self.unfinished.drain(..whole).collect();
        if self.unfinished.len() > LONGEST_LINE {
            // Keeps the line too long, so that its end is passed over too, and takes no more memory.
            self.unfinished = " ".repeat(LONGEST_LINE + 1);
        }
        lines.split(['\n', '\r']).filter(|line| line.len() <= LONGEST_LINE).filter_map(message).collect()
    }

    fn read_more(&mut self) -> io::Result<()> {
        let mut file = File::open(&self.path).inspect_err(|error| {
            if error.kind() == io::ErrorKind::NotFound {
                self.start_again();
            }
        })?;
        let length = file.metadata()?.len();
        if length < self.position {
            self.start_again();
        }
        if length == self.position {
            return Ok(());
        }
        let mut bytes = Vec::new();
        file.by_ref().take(3).read_to_end(&mut bytes)?;
        let encoding = Encoding::for_bom(&bytes).map_or(encoding_rs::UTF_8, |(encoding, _)| encoding);
        bytes.clear();
        file.seek(SeekFrom::Start(self.position))?;
        self.position += file.take(MOST_AT_ONCE).read_to_end(&mut bytes)? as u64;
        let decoder = self.decoder.get_or_insert_with(|| encoding.new_decoder());
        self.unfinished.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let _ = decoder.decode_to_string(&bytes, &mut self.unfinished, false);
        Ok(())
    }

    /// The file has been emptied or removed.
    fn start_again(&mut self) {
        self.position = 0;
        self.decoder = None;
        self.unfinished.clear();
    }
}

fn message(line: &str) -> Option<ChatMessage> {
    let (name, text) = line.split_once(':')?;
    let name = names::trim(name).trim_start_matches('@');
    let user = format!("inbox:{}", names::fold(name));
    Some(ChatMessage { user, login: name.into(), name: name.into(), text: text.into() })
}
