//! Inside a shop or a service.

mod banner;
mod counter;
mod dialog;
mod magetower;
mod offer;

pub use dialog::Indoors;
