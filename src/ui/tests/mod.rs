//! Whole screens with no display: inputs go in, and the draw list is read.

mod allies;
mod business;
mod fighting;
mod ground;
mod harness;
mod holdout;
mod holdout_choices;
mod layout;
mod magetower;
mod monkey;
mod playtesting;
mod points;
mod readability;
mod samples;
mod scene;
mod screens;
mod set_pieces;
mod settings;
mod shell;
mod sieges;
mod streaming;
mod tale;
mod talents;
mod together;
mod tour;
mod travel;
