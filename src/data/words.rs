//! English grammar: articles, plurals, numbers with their nouns, and lists.

use std::fmt::{Debug, Display};

/// How a message is to be taken, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
pub enum Tone {
    Plain,
    Good,
    Notable,
    Danger,
    /// A passage of the tale, which the window shows in a panel of its own.
    Tale,
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn with_article(noun: &str) -> String {
    // A "usury wraith" or a "one-eyed bear" begins with a vowel only on paper.
    let is_vowel = noun.starts_with(|first: char| "aeiouAEIOU".contains(first))
        && !noun.starts_with("usu")
        && !noun.starts_with("one-");
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

/// The same for a noun that may be a plural: "some sandbags", but "a box of nails".
pub fn with_article_or_some(noun: &str) -> String {
    let head = noun.split(" of ").next().unwrap_or(noun);
    if head.ends_with('s') && !head.ends_with("ss") && !head.ends_with("us") {
        format!("some {noun}")
    } else {
        with_article(noun)
    }
}

/// The name of an enum's variant in lower case, such as an element, a stat or a kin.
pub fn word(name: impl Debug) -> String {
    format!("{name:?}").to_lowercase()
}

/// The regular plural of a noun.
pub fn plural(noun: &str) -> String {
    let ends_in_sibilant = ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending));
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ends_in_sibilant => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// Any type of number that can be counted in a sentence.
pub trait Count: Copy + Display + PartialEq + From<u8> {}

impl<T: Copy + Display + PartialEq + From<u8>> Count for T {}

/// The form of a verb, a pronoun or an irregular noun that agrees with `count`.
pub fn agreeing<'a>(count: impl Count, singular: &'a str, plural: &'a str) -> &'a str {
    if count == 1.into() { singular } else { plural }
}

/// A number and its noun: "1 turn", "2 turns".
pub fn counted(count: impl Count, noun: &str) -> String {
    format!("{count} {}", agreeing(count, noun, &plural(noun)))
}

/// A distance as the time that it takes on foot, since a step is a minute: "35 minutes", "1½ hours", "9 hours".
pub fn on_foot(blocks: impl Into<i64>) -> String {
    let minutes = blocks.into() * i64::from(crate::base::BLOCK);
    match (minutes + 15) / 30 {
        _ if minutes < 55 => counted((minutes + 2) / 5 * 5, "minute"),
        halves @ (3 | 5) => format!("{}½ hours", halves / 2),
        _ => counted((minutes + 30) / 60, "hour"),
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    listed_with("and", items)
}

pub fn listed_with(conjunction: &str, items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_distance_is_told_more_roughly_the_further_it_is() {
        let told = ["15 minutes", "50 minutes", "1 hour", "1½ hours", "2 hours", "3 hours", "27 hours"];
        assert_eq!([1, 3, 4, 6, 8, 12, 100].map(on_foot), told);
    }

    #[test]
    fn nouns_and_verbs_agree_with_their_numbers() {
        assert_eq!([0, 1, 2].map(|count| counted(count, "turn")), ["0 turns", "1 turn", "2 turns"]);
        assert_eq!(
            ["day", "city", "torch"].map(|noun| counted(3, noun)),
            ["3 days", "3 cities", "3 torches"]
        );
        assert_eq!([1.0, 1.5].map(|count| agreeing(count, "breaks", "break")), ["breaks", "break"]);
    }
}
