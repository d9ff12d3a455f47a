//! Comparing names as people type and paste them.

/// Whether a character takes no room, or shows nothing.
fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
            | '\u{e0000}'..='\u{e001f}'
    )
}

/// Whether a character only changes the look of the one before it, as in some emoji.
fn is_modifier(letter: char) -> bool {
    matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{e0020}'..='\u{e01ef}')
}

/// The text without spaces or invisible characters at its ends.
pub fn trim(text: &str) -> &str {
    let is_blank = |letter: char| letter.is_whitespace() || is_invisible(letter);
    text.trim_start_matches(|letter| is_blank(letter) || is_modifier(letter)).trim_end_matches(is_blank)
}

/// Whether the text is from 1 to `longest` characters, on one line.
pub fn is_one_line(text: &str, longest: usize) -> bool {
    let breaks_line = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    (1..=longest).contains(&text.chars().count()) && !text.contains(breaks_line)
}

/// The text with straight quotes and hyphens, single spaces between its words, and nothing invisible.
pub fn straighten(text: &str) -> String {
    let straight = text.chars().filter(|&letter| !is_invisible(letter)).map(|letter| match letter {
        '\u{2018}' | '\u{2019}' | '\u{2bc}' | '\u{2032}' | '\u{b4}' | '`' => '\'',
        '\u{201c}' | '\u{201d}' => '"',
        '\u{2010}'..='\u{2014}' => '-',
        other => other,
    });
    straight.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A form in which two spellings of one name are equal: straightened, and in lower case.
pub fn fold(text: &str) -> String {
    straighten(text).to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_alike() {
        for typed in ["Linnet’s Rest", " LINNET‘S\u{a0} rest\u{200b}", "\u{feff}Lin\u{ad}net`s\tRest"] {
            assert_eq!(fold(typed), "linnet's rest");
        }
    }

    #[test]
    fn trimming_keeps_what_joins_or_styles_the_letters_of_a_name() {
        assert_eq!(trim("\u{200b} a\u{200d}b ❤\u{fe0f}\u{3164}"), "a\u{200d}b ❤\u{fe0f}");
        assert_eq!(trim("\u{200b}\u{fe0f} \u{2060}"), "");
    }
}
