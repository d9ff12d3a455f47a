//! The points of interest on the hero's map.

use super::View;
use super::set_pieces::KnownPiece;
use crate::adventure::points::{self, graves::Remains};
use crate::adventure::set_pieces::{PlacedPiece, choices};
use crate::adventure::{Destination, Journey, Refusal, Walk};
use crate::base::{GridPos, Rect};
use crate::data::{CENTREPIECE, GameData, SetPiece, Sprite};

/// A point of interest is near within this many steps, which is as far as it can be seen.
const NEAR: i32 = 40;

/// A point of interest that the hero has seen or heard of.
#[derive(Clone, Copy)]
pub struct KnownPoint<'a> {
    placed: &'a PlacedPiece,
    pub piece: &'a SetPiece,
    pub rect: Rect,
    is_spent: bool,
}

/// How far the hero has got with a point of interest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Acquaintance {
    Rumoured,
    Seen,
    /// The hero has looked at its choices, and some are left.
    Visited,
    Spent,
}

impl<'a> KnownPoint<'a> {
    fn of(view: View<'a>, placed: &'a PlacedPiece) -> KnownPoint<'a> {
        KnownPoint {
            placed,
            piece: &view.data.set_pieces[&placed.piece],
            rect: placed.rect(view.data),
            is_spent: points::is_spent(view.cx(), placed),
        }
    }

    /// In the order that they were learned of.
    pub fn all(view: View<'a>) -> impl Iterator<Item = KnownPoint<'a>> {
        view.cx().state.surface.set_pieces.iter().map(move |placed| KnownPoint::of(view, placed))
    }

    /// Those that overlap some grids of the surface.
    pub fn within(view: View<'a>, rect: Rect) -> impl Iterator<Item = KnownPoint<'a>> {
        let near = view.cx().state.surface.set_pieces.near(rect);
        near.map(move |(_, placed)| KnownPoint::of(view, placed)).filter(move |it| it.rect.overlaps(rect))
    }

    /// Those that may be near enough to see.
    pub fn round_hero(view: View<'a>) -> impl Iterator<Item = KnownPoint<'a>> {
        KnownPoint::within(view, Rect::at(view.surface_pos(), 1, 1).grown(NEAR))
    }

    pub fn at(view: View<'a>, pos: GridPos) -> Option<KnownPoint<'a>> {
        KnownPoint::within(view, Rect::at(pos, 1, 1)).next()
    }

    /// Of those near the hero that have been seen and are not spent, the nearest. One not yet visited comes first.
    pub fn nearby(view: View<'a>) -> Option<KnownPoint<'a>> {
        let steps = |known: &KnownPoint| known.rect.centre().steps_to(view.pos);
        let near = KnownPoint::round_hero(view).filter(|known| known.is_near(view));
        let open = near.filter(|it| matches!(it.acquaintance(), Acquaintance::Seen | Acquaintance::Visited));
        open.min_by_key(|known| (known.is_visited(), steps(known)))
    }

    pub fn is_near(self, view: View) -> bool {
        view.floor().is_none() && self.rect.centre().steps_to(view.pos) <= NEAR
    }

    /// Of the choices that it offers now, each once.
    pub fn labels(self, data: &GameData) -> Vec<&'a str> {
        let offered =
            self.piece.choices.iter().filter(|choice| choices::is_offered(data, self.placed, choice));
        let mut labels: Vec<&str> = offered.map(|choice| choice.label.as_str()).collect();
        labels.dedup();
        labels
    }

    pub fn acquaintance(self) -> Acquaintance {
        match self.placed {
            _ if self.is_spent => Acquaintance::Spent,
            placed if placed.approach.is_some() => Acquaintance::Visited,
            placed if placed.is_seen => Acquaintance::Seen,
            _ => Acquaintance::Rumoured,
        }
    }

    /// Whether the hero has ever stepped up to it.
    pub fn is_visited(self) -> bool {
        self.placed.approach.is_some()
    }

    /// The level of its goods and creatures, once it has been seen.
    pub fn level(self) -> Option<u8> {
        self.placed.level.filter(|_| self.placed.is_seen)
    }

    pub fn description(self, data: &'a GameData) -> &'a str {
        self.placed.description(data)
    }

    pub fn icon(self, data: &GameData) -> Option<Sprite> {
        let feature = self.piece.part(CENTREPIECE)?.feature.as_ref()?;
        Some(data.sprites[data.features[feature].sprite.as_ref()?].first())
    }

    /// Its centrepiece, or else its nearest part that has choices, if the hero is near.
    pub fn part(self, view: View) -> Option<GridPos> {
        let known = KnownPiece::all(view).find(|known| view.floor().is_none() && known.rect == self.rect)?;
        let is_centrepiece = |part| self.piece.letter_at(self.rect.origin(), part) == Some(CENTREPIECE);
        known.parts().min_by_key(|&part| (!is_centrepiece(part), part.steps_to(view.pos)))
    }

    /// Where a walk to it ends.
    pub fn goal(self, view: View) -> GridPos {
        self.part(view).unwrap_or(self.piece.doorstep(self.rect.origin()))
    }

    pub fn journey(self, view: View) -> Journey {
        Journey::new(self.piece.name.as_str(), Destination::Grid(self.goal(view)))
    }
}

impl Walk {
    /// Up to the point of interest that is nearby. It is no journey, so the one that it interrupts is not forgotten.
    pub fn to_nearby_point(view: View) -> Result<Walk, Refusal> {
        Walk::to(view, KnownPoint::nearby(view).ok_or(Refusal::NothingToVisit)?.goal(view))
    }
}

impl Remains {
    /// What the hero leaves, once they are dead.
    pub fn left_by(view: View) -> Option<Remains> {
        Remains::of(view.cx())
    }
}
