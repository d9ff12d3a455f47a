//! Outmarch, an open-world roguelike. The library exists so that the game can be tested; its one public
//! function is the program. `docs/architecture.md` explains the modules, which are listed here in order.

mod base;

mod data;

mod world;

mod adventure;

mod holdout;

mod storage;

mod session;

mod ui;

mod platform;

mod bot;

mod cli;

pub use cli::run;
