//! The real window, driven by keys and mouse. These need Xvfb, xdotool, setxkbmap and xrdb, and run only
//! by `cargo test --test window`.

mod business;
#[path = "../common/mod.rs"]
mod common;
mod harness;
mod journey;
mod layouts;
mod scale;
mod screen;
mod to_a_shop;
