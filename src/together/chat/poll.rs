//! A question that viewers vote on.

use super::words::best_match;
use std::collections::BTreeMap;

/// Later voters are not counted.
const MOST_VOTERS: usize = 20_000;

pub struct Poll {
    pub question: String,
    pub options: Vec<String>,
    /// Each voter's latest choice, and how many have chosen each option.
    votes: BTreeMap<String, usize>,
    counts: Vec<u32>,
    /// When the first vote came.
    pub(super) begun_at: Option<f64>,
}

impl Poll {
    pub(super) fn new(question: String, options: Vec<String>) -> Poll {
        Poll { question, counts: vec![0; options.len()], options, votes: BTreeMap::new(), begun_at: None }
    }

    /// `choice` is an option's number, from 1, or part of its name.
    pub(super) fn vote(&mut self, key: String, choice: &str, now: f64) {
        let index = match choice.parse::<usize>() {
            Ok(number) => number.checked_sub(1).filter(|&index| index < self.options.len()),
            Err(_) => best_match(choice, self.options.iter().map(String::as_str).enumerate()),
        };
        let Some(index) = index else { return };
        self.withdraw(&key);
        if self.votes.len() < MOST_VOTERS {
            self.votes.insert(key, index);
            self.counts[index] += 1;
            self.begun_at.get_or_insert(now);
        }
    }

    pub(super) fn withdraw(&mut self, key: &str) {
        if let Some(index) = self.votes.remove(key) {
            self.counts[index] -= 1;
        }
    }

    pub(super) fn choice_of(&self, key: &str) -> Option<usize> {
        self.votes.get(key).copied()
    }

    pub fn tally(&self) -> impl Iterator<Item = (&str, u32)> {
        self.options.iter().map(String::as_str).zip(self.counts.iter().copied())
    }

    /// The index of the option with most votes, and of equals the first.
    pub fn leader(&self) -> Option<usize> {
        (0..self.counts.len())
            .rev()
            .filter(|&index| self.counts[index] > 0)
            .max_by_key(|&index| self.counts[index])
    }
}
