//! Draws grids as tiles and sprites, for both modes and the title.

mod brush;
mod buildings;
mod data;
pub mod doll;
mod draw;
pub mod glyphs;
mod ground;
mod hazards;
mod light;
mod scenery;

pub use data::{Figure, Glyph, SceneData};
pub use draw::{Scene, WIDEST, reach, stamp};
