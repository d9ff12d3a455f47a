//! The set pieces that the hero has found, and the choices that are open at one.

use super::View;
use crate::adventure::context::Reader;
use crate::adventure::narration::set_pieces::{Stakes, forcing};
use crate::adventure::set_pieces::PlacedPiece;
use crate::adventure::set_pieces::choices::{self, Course};
use crate::adventure::{Item, Refusal, Slot, Tone};
use crate::base::{GridPos, Rect};
use crate::data::{Outcome, PieceChoice, SetPiece, Species, Timing};

/// A set piece that the hero has seen on this floor, or in the live window.
#[derive(Clone, Copy)]
pub struct KnownPiece<'a> {
    cx: Reader<'a>,
    placed: &'a PlacedPiece,
    pub piece: &'a SetPiece,
    pub rect: Rect,
}

/// The choices that are open at a part of a set piece.
pub struct Dilemma<'a> {
    pub at: KnownPiece<'a>,
    pub options: Vec<Alternative<'a>>,
}

/// One option of a dilemma.
#[derive(Default)]
pub struct Alternative<'a> {
    pub label: String,
    /// What its stakes are written from. None for forcing a way out.
    pub choice: Option<&'a PieceChoice>,
    pub price: Option<u32>,
    /// Why it cannot be chosen now.
    pub refusal: Option<Refusal>,
    /// All that it costs and does, in sentences.
    pub stakes: Vec<(Tone, String)>,
    /// The hero's item that it would be done with.
    pub pick: Option<&'a Item>,
    /// What it could win, and whom it could release.
    pub goods: Vec<&'a Item>,
    pub creatures: Vec<&'a Species>,
}

impl<'a> KnownPiece<'a> {
    fn of(cx: Reader<'a>, placed: &'a PlacedPiece) -> Self {
        KnownPiece { cx, placed, piece: &cx.data.set_pieces[&placed.piece], rect: placed.rect(cx.data) }
    }

    pub fn all(view: View<'a>) -> impl Iterator<Item = KnownPiece<'a>> {
        let cx = view.cx();
        let seen = cx
            .state
            .area()
            .set_pieces
            .near(cx.map.rect)
            .map(|(_, placed)| placed)
            .filter(|placed| placed.is_seen);
        seen.map(move |placed| KnownPiece::of(cx, placed)).filter(move |it| it.rect.overlaps(cx.map.rect))
    }

    /// The one whose room a known grid is in.
    pub fn at(view: View<'a>, pos: GridPos) -> Option<KnownPiece<'a>> {
        KnownPiece::all(view).find(|known| known.rect.contains(pos) && known.is_known(pos))
    }

    pub fn description(self) -> &'a str {
        self.placed.description(self.cx.data)
    }

    fn is_known(self, pos: GridPos) -> bool {
        self.cx.map.flags_at(pos).is_known
    }

    pub fn goods(self) -> impl Iterator<Item = (GridPos, &'a Item)> {
        self.placed.goods.iter().map(|(&pos, item)| (pos, item)).filter(move |(pos, _)| self.is_known(*pos))
    }

    /// The creatures that have yet to be released.
    pub fn idle(self) -> impl Iterator<Item = (GridPos, &'a Species)> {
        let idle = self.placed.idle.iter().filter(move |(pos, _)| self.is_known(**pos));
        idle.map(move |(&pos, species)| (pos, &self.cx.data.species[species]))
    }

    /// Whether stepping up to a grid would open any choices.
    pub fn offers_at(self, pos: GridPos) -> bool {
        self.is_known(pos) && !choices::courses(self.cx, self.placed, pos).is_empty()
    }

    /// The grids at which there is something to choose.
    pub fn parts(self) -> impl Iterator<Item = GridPos> {
        self.rect.grids().filter(move |&pos| self.offers_at(pos))
    }

    pub fn has_ended(self) -> bool {
        self.placed.stage.is_none()
    }

    /// What is going to happen by itself, in sentences.
    pub fn pending(self) -> Vec<(Tone, String)> {
        Stakes::of(self.cx, self.placed, None).pending()
    }

    /// The turns until the next thing that it does by the clock.
    pub fn countdown(self) -> Option<u16> {
        let waits = self.placed.pending(self.cx.data).filter_map(|event| match event.on {
            Timing::After(turns) => Some(turns - self.placed.turns_in_stage),
            Timing::Cleared | Timing::Left => None,
        });
        waits.min()
    }

    fn alternative(self, course: Course) -> Alternative<'a> {
        match course {
            Course::Choice(index, pick) => self.choice(&self.piece.choices[index], pick),
            Course::ForceOut => {
                let (label, stakes) = forcing();
                Alternative { label, stakes, ..Alternative::default() }
            }
        }
    }

    fn choice(self, choice: &'a PieceChoice, pick: Option<Slot>) -> Alternative<'a> {
        let stakes = Stakes::of(self.cx, self.placed, pick);
        let mut alternative = Alternative {
            label: stakes.label(choice),
            choice: Some(choice),
            price: choices::price(self.cx, self.placed, choice),
            refusal: choices::check(self.cx, self.placed, choice, pick).err(),
            stakes: stakes.of_choice(choice),
            pick: pick.and_then(|slot| self.cx.state.hero.pack.get(slot)),
            ..Alternative::default()
        };
        self.gather(&choice.then, &mut alternative);
        for outcome in &choice.then {
            let Outcome::Stage(stage) = outcome else { continue };
            for event in self.piece.events_in(stage) {
                self.gather(&event.then, &mut alternative);
            }
        }
        alternative.creatures.dedup_by_key(|species| species.id.clone());
        alternative
    }

    fn gather(self, outcomes: &[Outcome], into: &mut Alternative<'a>) {
        let data = self.cx.data;
        for outcome in outcomes {
            match outcome {
                Outcome::Give(letters) | Outcome::Release(letters, _) => {
                    into.goods.extend(self.placed.goods_at(data, letters));
                    into.creatures
                        .extend(self.placed.idle_at(data, letters).into_iter().map(|id| &data.species[id]));
                }
                Outcome::Chance(_, first, second) => {
                    self.gather(first, into);
                    self.gather(second, into);
                }
                _ => {}
            }
        }
    }
}

impl<'a> Dilemma<'a> {
    /// The one that the hero has just stepped up to.
    pub fn open(view: View<'a>) -> Option<Dilemma<'a>> {
        let cx = view.cx();
        let (index, pos) = choices::approached(cx)?;
        let at = KnownPiece::of(cx, &cx.state.area().set_pieces[index]);
        let options = choices::courses(cx, at.placed, pos).into_iter().map(|course| at.alternative(course));
        Some(Dilemma { at, options: options.collect() })
    }

    pub fn is_open(view: View) -> bool {
        choices::approached(view.cx()).is_some()
    }
}
