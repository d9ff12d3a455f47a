//! The real window, driven by keys and mouse. These need Xvfb, xdotool, setxkbmap, xrdb and PulseAudio, and run only
//! by `cargo test --test window`.

mod business;
#[allow(dead_code, reason = "some of it is only for the command-line tests")]
#[path = "../common/mod.rs"]
mod common;
mod harness;
mod journey;
mod keyboard;
mod layouts;
mod picture;
mod placement;
mod pointer;
mod scale;
mod screen;
mod sound;
mod startup;
mod to_a_shop;
