//! How well the bot plays.

/// The naive bot is the measure of what the game asks of a beginner.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Skill {
    /// Uses all that it knows how to
    #[default]
    Full,
    /// Explores, strikes, rests and drinks. It heeds no warning and never runs
    Naive,
}
