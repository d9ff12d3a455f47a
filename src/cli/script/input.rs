//! Turns a stream of bytes into a script's lines, as soon as each has arrived.

use crate::base::names;
use encoding_rs::Decoder;
use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver};

/// The most bytes of text in a line, as UTF-8 and without its end.
const LONGEST_LINE: usize = 64 << 10;

/// A line of a script.
#[derive(Debug, PartialEq)]
pub enum Line {
    /// Its text, trimmed and never empty.
    Text(String),
    /// It is over the limit. This comes as soon as that is known, and the rest of the line is thrown away.
    TooLong,
}

impl Line {
    /// Or why it is refused.
    pub fn text(&self) -> Result<&str, String> {
        match self {
            Line::Text(text) => Ok(text),
            Line::TooLong => Err(format!("A line is at most {} KiB.", LONGEST_LINE >> 10)),
        }
    }
}

/// Standard input's lines, for a program that has other things to do while it waits for them.
pub fn lines_in_background() -> Receiver<io::Result<Line>> {
    let (sender, lines) = mpsc::sync_channel(1);
    std::thread::spawn(move || {
        for line in Lines::new(io::stdin().lock()) {
            let has_failed = line.is_err();
            if sender.send(line).is_err() || has_failed {
                break;
            }
        }
    });
    lines
}

/// The lines of a stream that is UTF-8 or, with a byte-order mark, UTF-16. Blank lines are left out.
pub struct Lines<R> {
    bytes: R,
    /// None once the stream has ended.
    decoder: Option<Decoder>,
    /// Text that has been decoded and not yet returned.
    text: String,
    /// Whether `text` starts within a line that was too long.
    is_skipping: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(bytes: R) -> Self {
        Lines {
            bytes,
            decoder: Some(encoding_rs::UTF_8.new_decoder()),
            text: String::new(),
            is_skipping: false,
        }
    }

    /// Waits for more bytes, and adds them to the text.
    fn decode_more(&mut self, mut decoder: Decoder) -> io::Result<()> {
        let bytes = self.bytes.fill_buf()?;
        let is_last = bytes.is_empty();
        self.text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(LONGEST_LINE));
        let (_, read, _) = decoder.decode_to_string(bytes, &mut self.text, is_last);
        self.bytes.consume(read);
        if is_last {
            self.text.push('\n');
        } else {
            self.decoder = Some(decoder);
        }
        Ok(())
    }

    /// The next line that the text decoded so far can give.
    fn take_line(&mut self) -> Option<Line> {
        while let Some(end) = self.text.find('\n') {
            let line: String = self.text.drain(..=end).collect();
            let was_skipping = std::mem::take(&mut self.is_skipping);
            if was_skipping {
                continue;
            } else if line.trim_end_matches(['\r', '\n']).len() > LONGEST_LINE {
                return Some(Line::TooLong);
            }
            let text = names::trim(&line);
            if !text.is_empty() {
                return Some(Line::Text(text.into()));
            }
        }
        if self.is_skipping {
            self.text.clear();
        } else if self.text.len() > LONGEST_LINE + "\r".len() {
            self.is_skipping = true;
            return Some(Line::TooLong);
        }
        None
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        loop {
            if let Some(line) = self.take_line() {
                return Some(Ok(line));
            }
            let decoder = self.decoder.take()?;
            if let Err(error) = self.decode_more(decoder) {
                return Some(Err(error));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{BufReader, Read};

    fn lines(bytes: &[u8], bytes_per_read: usize) -> Vec<Line> {
        Lines::new(BufReader::with_capacity(bytes_per_read, bytes)).map(Result::unwrap).collect()
    }

    #[test]
    fn every_encoding_gives_the_same_lines_however_the_bytes_arrive() {
        // In UTF-16, 上 holds the byte of a line's end.
        let text = "\u{feff}wait\r\n\r\n travel 上𝔚 \r\n\u{feff}up";
        let little_endian = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [Vec::from(text), Vec::from(&text[3..]), little_endian, big_endian] {
            for bytes_per_read in [1, 3, 8192] {
                let expected = ["wait", "travel 上𝔚", "up"].map(|text| Line::Text(text.into()));
                assert_eq!(lines(&bytes, bytes_per_read), expected);
            }
        }
    }

    #[test]
    fn a_line_over_the_limit_is_refused_once_and_the_next_is_read() {
        let longest = "x".repeat(LONGEST_LINE);
        let text = format!("{longest}\r\n{longest}x\n{longest}{longest}{longest}\nwait");
        let expected = [Line::Text(longest), Line::TooLong, Line::TooLong, Line::Text("wait".into())];
        assert!(lines(text.as_bytes(), 8192) == expected);
    }

    #[test]
    fn a_line_with_no_end_is_refused_without_waiting_for_one() {
        let endless = BufReader::new(b"wait\n".chain(io::repeat(b'x')));
        let first_two: Vec<Line> = Lines::new(endless).take(2).map(Result::unwrap).collect();
        assert_eq!(first_two, [Line::Text("wait".into()), Line::TooLong]);
    }
}
