//! The title screen and its pages: a new game, the holdout's lobby, hosting and joining, saved games and the hall of fame.

mod action;
mod applicant;
mod backdrop;
mod hall;
mod hosting;
mod joining;
mod load;
mod lobby;
mod mayor;
mod new_game;
mod past_towns;
mod screen;
mod world_job;

pub use backdrop::Backdrop;
pub use screen::TitleScreen;
