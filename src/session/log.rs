//! The messages of a game.

use crate::data::words::Tone;
use std::collections::VecDeque;
use std::ops::Deref;

/// The log keeps this many lines.
const LENGTH: usize = 500;

/// A message in the log.
pub struct LogLine {
    pub tone: Tone,
    pub text: String,
    /// How many times in a row it was said.
    pub repeats: u32,
    /// The turn on which it was last said.
    pub turn: u64,
}

/// The latest lines, oldest first.
#[derive(Default)]
pub struct Log(VecDeque<LogLine>);

impl Deref for Log {
    type Target = VecDeque<LogLine>;
    fn deref(&self) -> &VecDeque<LogLine> {
        &self.0
    }
}

impl Log {
    pub fn add(&mut self, tone: Tone, text: &str, turn: u64) {
        match self.0.back_mut() {
            Some(last) if last.text == text => {
                last.repeats += 1;
                last.turn = turn;
            }
            _ => self.0.push_back(LogLine { tone, text: text.into(), repeats: 1, turn }),
        }
        if self.0.len() > LENGTH {
            self.0.pop_front();
        }
    }

    /// Drops every line that holds a name. A sentence may have given it a capital.
    pub fn forget(&mut self, name: &str) {
        let name = name.to_lowercase();
        self.0.retain(|line| !line.text.to_lowercase().contains(&name));
    }
}
