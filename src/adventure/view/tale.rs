//! The hero's story, and the people who have names.

use super::View;
use crate::adventure::tale::epilogue::{self, Epilogue};
use crate::adventure::tale::next::{self, NextStep};
use crate::adventure::tale::{self, Telling};
use crate::adventure::town::townsfolk::{self, Shopkeeper};
use crate::adventure::{Destination, Journey};
use crate::data::Favour;

#[derive(Clone, Copy)]
pub struct TaleView<'a>(View<'a>);

impl<'a> TaleView<'a> {
    pub fn of(view: View<'a>) -> Self {
        TaleView(view)
    }

    pub fn next_step(self) -> NextStep {
        next::step(self.0.cx())
    }

    /// The walk to where the next step leads. None underground.
    pub fn journey(self) -> Option<Journey> {
        let step = self.0.floor().is_none().then(|| self.next_step())?;
        Some(Journey::new("the next step", Destination::Grid(step.pos)))
    }

    /// The passages that have been told, in that order.
    pub fn told(self) -> Vec<Telling> {
        tale::told(self.0.cx()).collect()
    }

    pub fn favours(self) -> &'a [Favour] {
        &self.0.cx().state.boards.favours
    }

    pub fn shopkeeper(self) -> Option<Shopkeeper> {
        townsfolk::shopkeeper(self.0.cx())
    }

    pub fn epilogue(self) -> Option<Epilogue> {
        epilogue::of(self.0.cx())
    }
}
