//! The names that players give, and the file names that stand for them.

use super::StorageError;
use crate::base::{Fingerprint, names};

/// In characters.
pub const LONGEST_NAME: usize = 40;
const LETTERS_IN_FILE_NAME: usize = 16;
const HASH_DIGITS: usize = 16;

/// The name without the blanks round it, if that is fit to be a name.
pub fn clean_name(name: &str) -> Result<String, StorageError> {
    let name = names::trim(name);
    if !names::is_one_line(name, LONGEST_NAME) {
        return Err(StorageError::BadName);
    }
    Ok(name.into())
}

/// The stem of a game's files. A few plain letters of its key help a person to find it, and the hash keeps all keys
/// apart, even where file names ignore case.
pub(super) fn file_stem(key: &str) -> String {
    let letters: String =
        key.chars().filter(char::is_ascii_alphanumeric).take(LETTERS_IN_FILE_NAME).collect();
    format!("{}_{:0HASH_DIGITS$x}", letters.to_lowercase(), Fingerprint::of(key))
}

/// The [`file_stem`] within a file's name, whatever a person or a syncing program has put round it.
pub(super) fn stem_within(file_name: &str) -> Option<&str> {
    file_name.match_indices('_').find_map(|(at, _)| {
        let end = at + 1 + HASH_DIGITS;
        let is_hash = file_name.get(at + 1..end)?.bytes().all(|digit| digit.is_ascii_hexdigit());
        let start = file_name[..at].trim_end_matches(|letter: char| letter.is_ascii_alphanumeric()).len();
        is_hash.then_some(&file_name[start..end])
    })
}
