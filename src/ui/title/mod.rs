//! The title screen and its pages: a new game, the holdout's lobby, saved games and the hall of fame.

mod action;
mod hall;
mod load;
mod lobby;
mod mayor;
mod new_game;
mod party;
mod past_towns;
mod screen;
mod world_job;

pub use screen::TitleScreen;
