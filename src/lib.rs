//! Outmarch, an open-world roguelike. The library exists so that the game can be tested; its one public
//! function is the program. `docs/architecture.md` explains the modules, which are listed here in order. The first
//! six are the rules, which must not use what `clippy.toml` lists.

#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod base;

#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod data;

#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod world;

#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod campaign;

#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod adventure;

#[cfg_attr(not(test), deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types))]
mod holdout;

mod net;

mod storage;

mod session;

mod together;

mod ui;

mod platform;

mod bot;

mod cli;

pub use cli::run;
