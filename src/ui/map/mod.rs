//! The world's map: on the screen as the hero knows it, and as a picture of everything.

mod chart;
pub mod marks;
pub mod outdoors;
mod paint;
mod picture;
pub mod war;

pub use chart::Chart;
pub use picture::picture;
