//! Finds the values between a pair of brackets, in text that is known to be RON.
//!
//! `ron::value::RawValue` can do this, but it takes ten times as long as parsing the data does, on every start.

use std::ops::Range;

/// A value, and the text before its colon if it has one.
#[derive(Debug, PartialEq)]
pub struct Piece<'a> {
    pub key: Option<&'a str>,
    pub value: &'a str,
}

/// Without the space and comments round it.
pub fn trimmed(text: &str) -> &str {
    let span = tokens(text).reduce(|first, last| first.start..last.end);
    &text[span.unwrap_or_default()]
}

/// What lies directly inside the outermost brackets of a value.
pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut depth = 0;
    let mut key = None;
    let mut span: Option<Range<usize>> = None;
    for token in tokens(text) {
        let first = text.as_bytes()[token.start];
        match (depth, first) {
            (0, _) => {}
            (1, b':') => key = span.take().map(|span| &text[span]),
            (1, b',' | b')' | b']' | b'}') => {
                pieces.extend(span.take().map(|span| Piece { key: key.take(), value: &text[span] }));
            }
            _ => span = Some(span.map_or(token.start, |span| span.start)..token.end),
        }
        match first {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
    }
    pieces
}

/// The pieces of text that are not space or comment. A quoted literal is one, and so is each bracket, comma and colon.
#[inline(always)]
fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end;
            let rest = &text[start..];
            let (length, is_token) = match rest.as_bytes() {
                [] => return None,
                [b'(' | b')' | b'[' | b']' | b',' | b':', ..] => (1, true),
                [b'/', b'/', ..] => (rest.find('\n').unwrap_or(rest.len()), false),
                [b'/', b'*', ..] => (block_comment_length(rest), false),
                [b'"' | b'\'', ..] => (quoted_length(rest), true),
                [b'r', b'"' | b'#', ..] => (raw_string_length(rest).unwrap_or(1), true),
                bytes @ [b' ' | b'\n', ..] => (bytes.len() - bytes.trim_ascii_start().len(), false),
                // A `b` may begin a raw string of bytes.
                bytes @ [b'a' | b'c'..=b'z' | b'A'..=b'Z' | b'0'..=b'9', ..] => (
                    bytes.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count(),
                    true,
                ),
                _ => {
                    let first = rest.chars().next()?;
                    (first.len_utf8(), !first.is_whitespace() && !matches!(first, '\u{200e}' | '\u{200f}'))
                }
            };
            end += length;
            if is_token {
                return Some(start..end);
            }
        }
    })
}

/// They nest.
fn block_comment_length(text: &str) -> usize {
    let mut depth = 0;
    let mut end = 0;
    while end < text.len() {
        let (change, length) = match text.as_bytes()[end..] {
            [b'/', b'*', ..] => (1, 2),
            [b'*', b'/', ..] => (-1, 2),
            _ => (0, 1),
        };
        depth += change;
        end += length;
        if depth == 0 {
            break;
        }
    }
    end
}

/// Of a string or a character, with its quotes. What follows a character's opening quote never closes it.
fn quoted_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let mut end = if bytes.starts_with(b"''") { 2 } else { 1 };
    while bytes.get(end).is_some_and(|&byte| byte != bytes[0]) {
        end += if bytes[end] == b'\\' { 2 } else { 1 };
    }
    (end + 1).min(text.len())
}

/// None for a raw identifier, such as `r#if`.
fn raw_string_length(text: &str) -> Option<usize> {
    let hashes = &text[1..text.len() - text[1..].trim_start_matches('#').len()];
    let body = text[1 + hashes.len()..].strip_prefix('"')?;
    let closing = format!("\"{hashes}");
    Some(text.len() - body.len() + body.find(&closing)? + closing.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_commas_and_colons_in_strings_characters_and_comments_are_passed_over() {
        let text = r###"Name /* ( /* , */ ] */ ( a: "x\",)", // b: 1,
            r#if: [1, (2, 3)] , c : '"', d: '\'', e: r#"" ,"#, é: {"k": Ball(1)} /* z */, )"###;
        assert!(ron::from_str::<ron::Value>(text).is_ok());
        let found: Vec<_> = pieces(text).into_iter().map(|piece| (piece.key.unwrap(), piece.value)).collect();
        let expected = [
            ("a", r#""x\",)""#),
            ("r#if", "[1, (2, 3)]"),
            ("c", r#"'"'"#),
            ("d", r"'\''"),
            ("e", r##"r#"" ,"#"##),
            ("é", r#"{"k": Ball(1)}"#),
        ];
        assert_eq!(found, expected);
        assert_eq!(pieces("[ ]"), []);
        assert_eq!(trimmed("// a\n [1] /* b */\n"), "[1]");
    }
}
