//! What the hero knows of chiefs, of the places that they have won, and of their account with the rilmani.

use super::{Creature, View};
use crate::adventure::narration::rilmani as words;
use crate::adventure::winning::{self, chiefs, works};
use crate::adventure::{State, rilmani};
use crate::data::Work;
use crate::world::Place;

/// The hero's account with the rilmani.
pub struct Standing<'a> {
    pub points: i16,
    pub grade: &'a str,
    /// What the errand in hand still asks.
    pub errand: Option<String>,
}

impl<'a> Standing<'a> {
    pub fn of(view: View<'a>) -> Self {
        let cx = view.cx();
        let account = &cx.state.rilmani;
        let errand = account.errand.as_ref().map(|errand| words::task(cx, errand));
        Standing { points: account.standing, grade: words::grade_name(view.data, rilmani::grade(cx)), errand }
    }
}

#[derive(Clone, Copy)]
pub struct WinningView<'a>(View<'a>);

impl<'a> WinningView<'a> {
    pub fn of(view: View<'a>) -> Self {
        WinningView(view)
    }

    fn state(self) -> &'a State {
        self.0.cx().state
    }

    /// How many places the hero has won, whether or not they were kept.
    pub fn count(self) -> usize {
        self.state().winnings.places().count()
    }

    /// The name of the living chief of a place that the hero has been in.
    pub fn chief_of(self, place: &Place) -> Option<String> {
        self.0.reclaiming(place)?;
        chiefs::living(self.0.cx(), place).map(|title| title.id().words(self.0.data))
    }

    /// What the hero chose for a place.
    pub fn work_of(self, place: &Place) -> Option<&'a Work> {
        Some(&self.0.data.works[winning::kept(self.0.cx(), place)?.work.as_ref()?])
    }

    /// Whether a place has been won, and the hero has yet to say what is built.
    pub fn awaits_choice(self, place: &Place) -> bool {
        winning::kept(self.0.cx(), place).is_some_and(|won| won.work.is_none()) && self.0.data.works.len() > 0
    }

    /// An elder in sight who is waiting for that.
    pub fn waiting_elder(self) -> Option<Creature<'a>> {
        let cx = self.0.cx();
        let place = self.0.place().filter(|place| self.awaits_choice(place))?;
        let is_elder =
            |actor| cx.map.shows(actor) && works::spoken_for(cx, actor).is_some_and(|it| it.id == place.id);
        Creature::of(cx, cx.state.actors.creatures().find(|&actor| is_elder(actor))?)
    }
}
