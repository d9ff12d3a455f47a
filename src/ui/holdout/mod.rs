//! A holdout in play: the town or the desert and the sidebar, with at most one overlay over them.
//!
//! All of it is drawn from the last view that the screen's client sent.

mod action;
mod choices;
mod defences;
mod ending;
mod fights;
mod gazette;
mod hints;
mod keys;
mod labels;
mod map;
mod mouse;
mod night;
mod page_dialog;
mod pages;
mod reminders;
mod routes;
mod scenes;
mod screen;
mod sidebar;
mod sounds;
mod sprites;
mod talk;
mod viewport;
mod words;

pub use map::zone_colour;
pub use screen::HoldoutScreen;
