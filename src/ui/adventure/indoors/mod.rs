//! Inside a shop or a service.

mod counter;
mod dialog;
mod magetower;
mod offer;

pub use dialog::Indoors;
