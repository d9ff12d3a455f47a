//! `viewers.txt`: names for a holdout's citizens, typed a line each or exported as a table.

use super::files::{read_bytes, write_file};
use super::{Home, LONGEST_NAME, StorageError, clean_name};
use crate::base::names;
use std::collections::BTreeSet;

const VIEWERS: &str = "viewers.txt";
/// What exports call their column of names, in lower case and with only its letters.
const HEADERS: [&str; 20] = [
    "name",
    "names",
    "user",
    "users",
    "username",
    "usernames",
    "userlogin",
    "login",
    "displayname",
    "nick",
    "nickname",
    "viewer",
    "viewers",
    "follower",
    "followers",
    "subscriber",
    "subscribers",
    "member",
    "chatter",
    "twitchusername",
];

/// The names read from the list.
#[derive(Debug, Default, PartialEq)]
pub struct Viewers {
    pub names: Vec<String>,
    /// A sentence for the player, if a name was passed over or there were none.
    pub notice: Option<String>,
}

impl Home {
    /// Makes an empty list for the player to fill, unless there is one.
    pub fn create_viewers_file(&self) -> Result<(), StorageError> {
        let path = self.entry(VIEWERS);
        if path.path().exists() { Ok(()) } else { write_file(&path, b"") }
    }

    /// Up to `wanted` names from the list. A town can do without them, so any trouble is only a notice.
    pub fn viewers(&self, wanted: usize) -> Viewers {
        match self.create_viewers_file().and_then(|()| read_bytes(&self.entry(VIEWERS))) {
            Ok(bytes) => parse(&encoding_rs::UTF_8.decode(&bytes).0, wanted),
            Err(error) => {
                Viewers { names: Vec::new(), notice: Some(format!("No viewers' names were used: {error}.")) }
            }
        }
    }
}

/// Whichever mark first parts two columns. Spreadsheets use a semicolon where the comma is the decimal point.
fn delimiter(text: &str) -> u8 {
    let outside_quotes = text.split('"').step_by(2).flat_map(str::bytes);
    outside_quotes.into_iter().find(|byte| b"\t;,".contains(byte)).unwrap_or(b',')
}

fn is_header(field: &str) -> bool {
    let letters: String = field.chars().filter(|letter| letter.is_alphanumeric()).collect();
    HEADERS.contains(&letters.to_lowercase().as_str())
}

fn parse(text: &str, wanted: usize) -> Viewers {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter(text));
    let mut viewers = Viewers::default();
    let mut seen = BTreeSet::new();
    let mut bad_names = Vec::new();
    let mut is_first = true;
    // Text in memory with rows of any length gives no errors.
    for row in builder.from_reader(text.as_bytes()).into_records().flatten() {
        let field = names::trim(row.get(0).unwrap_or_default());
        if viewers.names.len() == wanted {
            break;
        } else if field.is_empty() {
            continue;
        }
        let is_header_row = is_first && is_header(field);
        is_first = false;
        if is_header_row {
            continue;
        }
        match clean_name(field.trim_start_matches('@')) {
            Ok(name) if !name.contains(char::REPLACEMENT_CHARACTER) => {
                let is_new = seen.insert(names::fold(&name));
                if is_new {
                    viewers.names.push(name);
                }
            }
            _ => bad_names.push(row.position().map_or(0, |position| position.byte() as usize)),
        }
    }
    viewers.notice = match bad_names[..] {
        [] if viewers.names.is_empty() => Some(format!("There are no names in {VIEWERS} yet.")),
        [] => None,
        [first, ..] => Some(passed_over(bad_names.len(), line_at(text, first))),
    };
    viewers
}

/// The number of the first line from `offset` on that is not empty. `csv` counts a row from the end of the one before.
fn line_at(text: &str, offset: usize) -> usize {
    let rest = text.get(offset..).unwrap_or_default().trim_start_matches(['\r', '\n']);
    text[..text.len() - rest.len()].matches('\n').count() + 1
}

fn passed_over(count: usize, first_line: usize) -> String {
    let which = match count {
        1 => format!("The name on line {first_line} of {VIEWERS} was"),
        _ => format!("{count} names in {VIEWERS}, the first on line {first_line}, were"),
    };
    format!("{which} passed over. A name is 1 to {LONGEST_NAME} characters on one line, saved as UTF-8.")
}
