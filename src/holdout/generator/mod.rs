//! From a charter to a town, its desert and their grids.
//!
//! A town's code and its save both rely on this giving the same result for ever, so nothing here may change for a
//! released generator, and generator 1 reads only its frozen data. `tests/golden.rs` pins it.

mod character;
mod founding;
pub mod layout;
mod maze;
mod scenery;

pub(super) use founding::{found, new_mind};
pub use scenery::Scenery;
