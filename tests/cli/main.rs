//! The built program, run as a script would run it.

mod adventure;
mod campaign;
#[path = "../common/mod.rs"]
mod common;
mod generator;
mod holdout;
#[cfg(target_os = "linux")]
mod limits;
mod mods;
mod points;
mod recordings;
mod samples;
mod saves;
mod script;
mod survey;
#[path = "../common/talker.rs"]
mod talker;
mod together;
mod travel;
mod usage;
mod win;

use common::Outcome;

impl Outcome {
    /// It exited with `code`, printed no result, and gave a message that holds `words`.
    #[track_caller]
    fn assert_refused(&self, code: i32, words: &str) {
        assert_eq!((self.code, self.out.as_str()), (Some(code), ""), "{}", self.err);
        assert!(self.err.contains(words), "\"{words}\" is not in: {}", self.err);
    }
}
