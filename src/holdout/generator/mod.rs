//! From a charter to a town, its desert and their grids.
//!
//! A town's code and its save both rely on this giving the same result for ever, so nothing here may change for a
//! released generator, and it reads only that generator's frozen data. `tests/golden.rs` pins it.

mod founding;
pub mod layout;
mod scenery;

pub(super) use founding::{found, new_mind};
pub use scenery::Scenery;
