//! `viewers.txt`: names for a holdout's citizens, typed a line each or exported as a table.

use super::files::{read_bytes, write_file};
use super::{Home, LONGEST_NAME, StorageError, clean_name};
use crate::base::names;
use csv::StringRecord;
use std::collections::BTreeSet;

const VIEWERS: &str = "viewers.txt";
/// What exports call their column of names, in lower case and with only its letters.
const HEADERS: [&str; 7] =
    ["username", "userlogin", "login", "displayname", "name", "nickname", "twitchusername"];
/// These head a list too, but elsewhere in a table they may be somebody's role.
const FIRST_FIELD_HEADERS: [&str; 12] = [
    "names",
    "usernames",
    "user",
    "users",
    "viewer",
    "viewers",
    "follower",
    "followers",
    "subscriber",
    "subscribers",
    "member",
    "members",
];
/// A table's header is looked for in this many rows, since a title may stand above it.
const HEADER_ROWS: usize = 10;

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
    let mut outside_quotes = text.split('"').step_by(2).flat_map(str::bytes);
    outside_quotes.find(|byte| b"\t;,".contains(byte)).unwrap_or(b',')
}

fn is_among(headers: &[&str], field: &str) -> bool {
    let letters: String = field.chars().filter(|letter| letter.is_alphanumeric()).collect();
    headers.contains(&letters.to_lowercase().as_str())
}

/// Where the names are in a file.
struct Layout {
    first_row: usize,
    column: usize,
}

impl Layout {
    /// The first column, unless a table's header names another.
    fn of(first_rows: &[StringRecord]) -> Layout {
        for (index, row) in first_rows.iter().enumerate().filter(|(_, row)| row.len() > 1) {
            if index == 0 && is_among(&FIRST_FIELD_HEADERS, &row[0]) {
                break;
            } else if let Some(column) = row.iter().position(|field| is_among(&HEADERS, field)) {
                return Layout { first_row: index + 1, column };
            }
        }
        let first_field = first_rows.first().and_then(|row| row.get(0)).unwrap_or_default();
        let has_header = is_among(&HEADERS, first_field) || is_among(&FIRST_FIELD_HEADERS, first_field);
        Layout { first_row: usize::from(has_header), column: 0 }
    }
}

fn parse(text: &str, wanted: usize) -> Viewers {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter(text));
    // Text in memory with rows of any length gives no errors.
    let all_rows = builder.from_reader(text.as_bytes()).into_records().flatten();
    let mut rows = all_rows.filter(|row| row.iter().any(|field| !names::trim(field).is_empty()));
    let first_rows: Vec<StringRecord> = rows.by_ref().take(HEADER_ROWS).collect();
    let layout = Layout::of(&first_rows);

    let mut viewers = Viewers::default();
    let mut seen = BTreeSet::new();
    let mut bad_names = Vec::new();
    for row in first_rows.into_iter().chain(rows).skip(layout.first_row) {
        let field = names::trim(row.get(layout.column).unwrap_or_default());
        if viewers.names.len() == wanted {
            break;
        } else if field.is_empty() {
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
