//! The timings that a benchmark takes.

use cpu_time::{ProcessTime, ThreadTime};
use serde_json::Value;
use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Duration;

#[derive(Default)]
pub struct Samples {
    milliseconds: BTreeMap<&'static str, Vec<f64>>,
}

impl Samples {
    /// Over all threads.
    pub fn time<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let start = ProcessTime::now();
        let result = black_box(work());
        self.add(name, start.elapsed());
        result
    }

    /// On this thread alone, as the window's frames would feel it.
    pub fn time_this_thread<T>(&mut self, name: &'static str, work: impl FnOnce() -> T) -> T {
        let start = ThreadTime::now();
        let result = black_box(work());
        self.add(name, start.elapsed());
        result
    }

    fn add(&mut self, name: &'static str, took: Duration) {
        self.milliseconds.entry(name).or_default().push(took.as_secs_f64() * 1000.0);
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.milliseconds.keys().copied()
    }

    pub fn percentile(&self, name: &str, percent: usize) -> Value {
        let mut samples = self.milliseconds.get(name).cloned().unwrap_or_default();
        samples.sort_by(f64::total_cmp);
        samples
            .get((samples.len() * percent / 100).min(samples.len().saturating_sub(1)))
            .map(|ms| (ms * 1e4).round() / 1e4)
            .into()
    }
}
