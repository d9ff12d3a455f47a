//! What the hero knows of the rule of the dungeon that they are in.

use super::View;
use crate::adventure::context::Reader;
use crate::adventure::dungeon_rule;
use crate::base::GridPos;
use crate::data::{DungeonRule, Moment, Reach, Tract, When};

#[derive(Clone, Copy)]
pub struct RuleView<'a> {
    cx: Reader<'a>,
    pub rule: &'a DungeonRule,
}

impl<'a> RuleView<'a> {
    /// None on the surface, and on a floor that has no rule.
    #[inline]
    pub fn of(view: View<'a>) -> Option<Self> {
        let cx = view.cx();
        dungeon_rule::current(cx).map(|rule| RuleView { cx, rule })
    }

    /// The words of its next countdown, and the turns that are left.
    pub fn countdown(self) -> Option<(&'a str, u16)> {
        self.rule.countdown(self.cx.state.clock.turn())
    }

    pub fn tract_at(self, pos: GridPos) -> Option<&'a Tract> {
        dungeon_rule::tract_at(self.cx, pos).filter(|_| self.cx.map.flags_at(pos).is_known)
    }

    /// The known grids that the hero would be asked about before a step onto them.
    pub fn shunned(self) -> impl Iterator<Item = GridPos> {
        let letters = self.rule.tracts.iter().filter(|tract| tract.shunned).map(|tract| tract.letter);
        let grids =
            letters.flat_map(move |letter| self.cx.map.tracts.iter().flat_map(move |it| it.grids_of(letter)));
        grids.filter(move |&pos| dungeon_rule::shunned_at(self.cx, pos).is_some())
    }

    /// The known grids that are about to be struck, each with the turns until it is. Those where the strike would pass
    /// the hero by are left out.
    pub fn marked(self) -> impl Iterator<Item = (GridPos, u8)> {
        let strikes = dungeon_rule::impending(self.cx).iter();
        let strikes = strikes.filter_map(move |strike| Some((strike, self.rule.clauses.get(strike.clause)?)));
        strikes.filter(move |(_, clause)| !(clause.spares_fliers && self.cx.sheet.floats())).flat_map(
            move |(strike, clause)| {
                // The hero knows a tract's times, but not who has set something off out of sight.
                let is_known = move |pos: &&GridPos| match clause.reach {
                    Reach::Tract(_) => self.cx.map.flags_at(**pos).is_known,
                    _ => self.cx.map.is_visible(**pos),
                };
                strike.grids.iter().filter(is_known).map(move |&pos| (pos, strike.turns_left))
            },
        )
    }

    /// Whether the rule would harm the hero for doing this now, wherever they did it.
    pub fn forbids(self, deed: When) -> bool {
        let beat = self.rule.beat(self.cx.state.clock.turn());
        self.rule.clauses.iter().any(|clause| {
            clause.when == Moment::On(deed)
                && clause.harm.is_some()
                && clause.reach == Reach::Subject
                && clause.on.is_none()
                && clause.holds_on(beat)
                && dungeon_rule::is_subject(self.cx, clause, self.cx.state.actors.hero())
        })
    }
}
