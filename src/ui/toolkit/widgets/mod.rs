//! The immediate-mode widgets. A screen is laid out in one pass for each input, and in one more to be shown.
//! Areas here are in points, which are pixels in a 1280×720 window.

mod card;
mod context;
mod controls;
mod dialog;
mod field;
mod form;
mod list;
mod placing;
mod reader;
mod scaling;
mod shapes;
mod text;

pub use card::{Card, Change, FACT, FLAVOUR, gap, split};
pub use context::Ui;
pub use dialog::Dialog;
pub use form::Form;
pub use list::{List, Row};
pub use placing::{BUTTON_STRIP, Corner};
pub use reader::Reader;
pub use text::{Align, Line};
