//! A point of interest's row in the travel list.

use super::words;
use crate::adventure::{KnownPoint, View};
use crate::data::words::{capitalised, word};
use crate::ui::toolkit::theme;
use crate::ui::toolkit::widgets::Row;

pub fn row(view: View, point: KnownPoint) -> Row {
    let note = format!("{}, {}", word(point.acquaintance()), words::bearing(view, point.rect.centre()));
    Row { icon: point.icon(view.data), ..Row::new(capitalised(&point.piece.name)) }.noted(note, theme::QUIET)
}
